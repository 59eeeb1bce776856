/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-table-page.h"
#include "hol-fit-controls.h"
#include "hol-fit-tables.h"
#include "hol-import-dialog.h"
#include "hol-import.h"

#include <app/charts/hol-chart-view.h>
#include <app/charts/hol-save-figure.h>
#include <app/widgets/hol-choose-file.h>
#include <app/widgets/hol-text-grid.h>
#include <app/widgets/hol-wrap-row.h>
#include <glib/gi18n.h>
#include <render/figures/hol-fit-figure.h>

#define PROGRESS_INTERVAL_MS 100
#define ROW_HEIGHT 170
#define STRIP_HEIGHT 50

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
  GtkWidget *run_button;
  GtkLabel *verdict;
  HolChartView *view;
  GtkLabel *finding;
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

static char *
join_remarks (const HolFit *fit)
{
  const GPtrArray *lists[] = { fit->warnings, fit->notes };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (guint j = 0; j < lists[i]->len; j++)
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n\n" : "",
                              (char *) lists[i]->pdata[j]);
  return g_string_free (text, FALSE);
}

static int
choose_height (const HolFit *fit)
{
  guint n_rows = fit->n_parts > 1 ? MIN (fit->n_parts, 6) / 2 + 1 : 2;

  return ROW_HEIGHT * (int) n_rows + STRIP_HEIGHT * ((int) MIN (fit->problem->maps->len, 5) - 1);
}

static void
show_report (HolTablePage *self, const HolFit *fit)
{
  g_autoptr (HolFigure) figure = fit != NULL ? hol_figure_new_for_fit (fit, FALSE) : NULL;
  g_autofree char *warnings = fit != NULL ? join_remarks (fit) : g_strdup ("");
  g_autofree char *finding = hol_fit_tables_show_ranking (
      self->ranking, fit != NULL ? hol_table_item_get_rivals (self->table) : NULL);

  hol_chart_view_set_figure (self->view, figure);
  gtk_widget_set_size_request (GTK_WIDGET (self->view), -1,
                               figure != NULL ? choose_height (fit) : -1);
  gtk_widget_set_visible (GTK_WIDGET (self->view), figure != NULL);
  hol_fit_tables_show_estimates (self->estimates, fit);
  hol_fit_tables_show_agreement (self->agreement, fit);
  gtk_label_set_text (self->warnings, warnings);
  gtk_widget_set_visible (GTK_WIDGET (self->warnings), *warnings != '\0');
  gtk_label_set_text (self->finding, finding != NULL ? finding : "");
  gtk_widget_set_visible (GTK_WIDGET (self->finding), finding != NULL);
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
  gtk_widget_set_sensitive (self->run_button, fit != NULL);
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
on_run_clicked (HolTablePage *self)
{
  hol_table_item_open_run (self->table);
}

static void
on_save_clicked (HolTablePage *self)
{
  hol_save_figure (GTK_WIDGET (self),
                   hol_figure_new_for_fit (hol_table_item_get_result (self->table), TRUE), "fit");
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

  g_type_ensure (HOL_TYPE_CHART_VIEW);
  g_type_ensure (HOL_TYPE_TEXT_GRID);
  g_type_ensure (HOL_TYPE_WRAP_ROW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/table/hol-table-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, heading);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, save_button);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, retry_button);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, progress_box);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, progress);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, run_button);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, verdict);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, view);
  gtk_widget_class_bind_template_child (widget_class, HolTablePage, finding);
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
  gtk_widget_class_bind_template_callback (widget_class, on_run_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_save_clicked);
}

static void
hol_table_page_init (HolTablePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
