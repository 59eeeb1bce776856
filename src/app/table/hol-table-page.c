/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-table-page.h"
#include "hol-fit-controls.h"
#include "hol-import-dialog.h"
#include "hol-import.h"

#include <analysis/fit/hol-ranking.h>
#include <app/charts/hol-save-figure.h>
#include <app/widgets/hol-choose-file.h>
#include <app/widgets/hol-text-grid.h>
#include <app/widgets/hol-wrap-row.h>
#include <glib/gi18n.h>
#include <math.h>
#include <render/figures/hol-fit-figure.h>

#define PROGRESS_INTERVAL_MS 100

struct _HolTablePage
{
  HolPage parent_instance;

  HolTableItem *table;

  guint progress_source;

  GtkLabel *heading;
  GtkWidget *save_button;
  GtkWidget *retry_button;
  GtkWidget *progress_box;
  GtkProgressBar *progress;
  GtkLabel *verdict;
  HolTextGrid *estimates;
  HolTextGrid *agreement;
  GtkLabel *warnings;
  HolTextGrid *ranking;
  GtkExpander *import_expander;
  GtkLabel *import_heading;
  GtkLabel *import_notes;
};

G_DEFINE_FINAL_TYPE (HolTablePage, hol_table_page, HOL_TYPE_PAGE)

static GtkWidget *
hol_table_page_create_controls (HolPage *page)
{
  HolTablePage *self = HOL_TABLE_PAGE (page);

  return hol_fit_controls_new (self->table);
}

static void
add_estimate (HolTextGrid *grid, const HolEstimate *estimate)
{
  g_autofree char *interval = g_strdup_printf ("%s – %s", hol_format_cell (estimate->low, 3).text,
                                               hol_format_cell (estimate->high, 3).text);
  gboolean has_interval = estimate->status == HOL_ESTIMATE_FOUND && !isnan (estimate->low);

  hol_text_grid_add_row (grid, estimate->param->name.id, hol_format_cell (estimate->value, 4).text,
                         hol_format_cell (estimate->se, 2).text,
                         has_interval ? interval
                                      : hol_estimate_status_get_label (estimate->status));
}

static void
add_estimates (HolTextGrid *grid, const HolFit *fit)
{
  /* xgettext:no-c-format */
  const char *interval = _ ("95% interval");

  hol_text_grid_add_heading (grid, _ ("Rates"), _ ("Value"), _ ("SE"), interval);
  for (guint i = 0; i < fit->n_estimates; i++)
    {
      if (fit->estimates[i].state != NULL && (i == 0 || fit->estimates[i - 1].state == NULL))
        hol_text_grid_add_heading (grid, _ ("Initial"));
      add_estimate (grid, &fit->estimates[i]);
    }
}

static void
add_agreement (HolTextGrid *grid, const HolFit *fit)
{
  for (guint i = 0; i < fit->n_states; i++)
    if (fit->agreements[i].column != NULL)
      {
        g_autofree char *name = g_strdup_printf (_ ("R² of %s"), fit->agreements[i].column->label);

        hol_text_grid_add_row (grid, name, hol_format_cell (fit->agreements[i].r2, 3).text);
      }

  hol_text_grid_add_row (grid, _ ("Values used"), hol_format_cell (fit->n, 9).text);
  hol_text_grid_add_row (grid, _ ("Sum of squares"), hol_format_cell (fit->sse, 6).text);
  hol_text_grid_add_row (grid, _ ("AICc"), hol_format_cell (fit->aicc, 4).text);
}

static void
add_ranking (HolTextGrid *grid, GPtrArray *fits)
{
  g_autoptr (GArray) ranks = hol_rank_fits (fits);

  if (ranks->len < 2)
    return;

  hol_text_grid_add_heading (grid, _ ("Models tried"), _ ("ΔAICc"), _ ("Weight"));
  for (guint i = 0; i < ranks->len; i++)
    {
      const HolRank *rank = &g_array_index (ranks, HolRank, i);

      hol_text_grid_add_row (grid, rank->fit->problem->schema->name,
                             hol_format_cell (rank->delta_aicc, 3).text,
                             hol_format_cell (rank->weight, 2).text);
    }
}

static void
show_report (HolTablePage *self, const HolFit *fit)
{
  HolTextGrid *grids[] = { self->estimates, self->agreement, self->ranking };
  g_autoptr (GString) warnings = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (grids); i++)
    hol_text_grid_begin (grids[i]);
  if (fit != NULL)
    {
      add_estimates (self->estimates, fit);
      add_agreement (self->agreement, fit);
      add_ranking (self->ranking, hol_table_item_get_rivals (self->table));
    }
  for (guint i = 0; i < G_N_ELEMENTS (grids); i++)
    hol_text_grid_end (grids[i]);

  for (guint i = 0; fit != NULL && i < fit->warnings->len; i++)
    g_string_append_printf (warnings, "%s%s", i > 0 ? "\n\n" : "",
                            (const char *) g_ptr_array_index (fit->warnings, i));
  gtk_label_set_text (self->warnings, warnings->str);
  gtk_widget_set_visible (GTK_WIDGET (self->warnings), warnings->len > 0);
}

static gboolean
show_progress (gpointer data)
{
  HolTablePage *self = data;

  gtk_progress_bar_set_fraction (self->progress, hol_table_item_get_progress (self->table));
  return G_SOURCE_CONTINUE;
}

static void
on_table_changed (HolTablePage *self)
{
  const HolFit *fit = hol_table_item_get_result (self->table);
  const char *failure = hol_table_item_get_failure (self->table);
  gboolean is_running = hol_table_item_get_progress (self->table) >= 0;

  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (is_running)
    self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);

  if (hol_table_item_get_problem (self->table) == NULL)
    return;

  gtk_label_set_text (self->heading, hol_table_item_get_problem (self->table)->schema->name);
  gtk_label_set_text (self->verdict, fit != NULL       ? fit->verdict
                                     : failure != NULL ? failure
                                                       : _ ("Searching from many starts…"));
  gtk_progress_bar_set_fraction (self->progress, 0);
  gtk_widget_set_visible (self->progress_box, is_running);
  gtk_widget_set_visible (self->retry_button, failure != NULL);
  gtk_widget_set_sensitive (self->save_button, fit != NULL);
  show_report (self, fit);
}

static void
on_stop_clicked (HolTablePage *self)
{
  hol_table_item_cancel (self->table);
}

/* The action is for the selected item, and a click on a button selects none. */
static void
on_calibrate_clicked (HolTablePage *self)
{
  hol_study_select (hol_item_get_study (hol_page_get_item (self)), hol_page_get_item (self));
  gtk_widget_activate_action (GTK_WIDGET (self), "win.calibrate", NULL);
}

static void
on_retry_clicked (HolTablePage *self)
{
  hol_table_item_start (self->table);
}

static void
on_save_clicked (HolTablePage *self)
{
  hol_save_figure (GTK_WIDGET (self),
                   hol_figure_new_for_fit (hol_table_item_get_result (self->table)), "fit");
}

static void
copy_import_choice (gpointer key, gpointer text, gpointer choices)
{
  if (g_str_has_prefix (key, HOL_IMPORT_PREFIX))
    hol_dict_set (choices, "", key, text);
}

static void
show_import (HolTablePage *self, GHashTable *settings)
{
  const char *file = hol_import_get_choice (settings, "file");
  g_auto (GStrv) notes = hol_import_get_list (settings, "note");
  g_auto (GStrv) filters = hol_import_get_list (settings, "where");
  g_autofree char *heading = file != NULL ? g_strdup_printf (_ ("Imported from %s"), file) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; filters[i] != NULL; i++)
    g_string_append_printf (text, "• %s\n", filters[i]);
  for (guint i = 0; notes[i] != NULL; i++)
    g_string_append_printf (text, "• %s\n", notes[i]);
  gtk_label_set_text (self->import_heading, heading != NULL ? heading : "");
  gtk_label_set_text (self->import_notes, g_strchomp (text->str));
  gtk_widget_set_visible (GTK_WIDGET (self->import_notes), text->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->import_expander), file != NULL);
}

static void
on_imported (HolImportDialog *dialog, HolSeries *table, GHashTable *choices, HolWindow *window)
{
  HolTableItem *item = hol_table_item_new (table);

  g_hash_table_foreach (choices, copy_import_choice, hol_item_get_settings (item));
  hol_study_add (hol_window_get_study (window), item);
}

GtkWindow *
hol_table_page_import (HolWindow *window, GFile *file, GHashTable *choices)
{
  HolImportDialog *dialog = hol_import_dialog_new (GTK_WINDOW (window), file, choices);

  g_signal_connect_object (dialog, "imported", G_CALLBACK (on_imported), window, G_CONNECT_DEFAULT);
  gtk_window_present (GTK_WINDOW (dialog));
  return GTK_WINDOW (dialog);
}

static void
import_again (GtkWidget *page, const char *path, gpointer unused)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  hol_table_page_import (HOL_WINDOW (gtk_widget_get_root (page)), file,
                         hol_item_get_settings (hol_page_get_item (page)));
}

/* A study may be passed on, so it does not keep where the file was. */
static void
on_import_again_clicked (HolTablePage *self)
{
  hol_choose_file (GTK_WIDGET (self), _ ("Import a Table with the Same Choices"), import_again);
}

static void
hol_table_page_constructed (GObject *object)
{
  HolTablePage *self = HOL_TABLE_PAGE (object);

  G_OBJECT_CLASS (hol_table_page_parent_class)->constructed (object);

  self->table = hol_page_get_item (self);
  g_signal_connect_swapped (self->table, "changed", G_CALLBACK (on_table_changed), self);
  on_table_changed (self);
  show_import (self, hol_item_get_settings (self->table));
}

static void
hol_table_page_dispose (GObject *object)
{
  HolTablePage *self = HOL_TABLE_PAGE (object);

  g_clear_handle_id (&self->progress_source, g_source_remove);

  G_OBJECT_CLASS (hol_table_page_parent_class)->dispose (object);
}

static void
hol_table_page_class_init (HolTablePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hol_table_page_dispose;
  G_OBJECT_CLASS (klass)->constructed = hol_table_page_constructed;
  HOL_PAGE_CLASS (klass)->create_controls = hol_table_page_create_controls;

  g_type_ensure (HOL_TYPE_TEXT_GRID);
  g_type_ensure (HOL_TYPE_WRAP_ROW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/table/hol-table-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, heading);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, save_button);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, retry_button);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, progress_box);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, progress);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, verdict);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, estimates);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, agreement);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, warnings);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, ranking);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, import_expander);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, import_heading);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, import_notes);
  gtk_widget_class_bind_template_callback (widget_class, on_import_again_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_calibrate_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_retry_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_save_clicked);
}

static void
hol_table_page_init (HolTablePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
