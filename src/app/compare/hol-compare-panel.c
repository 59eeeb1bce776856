/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-compare-panel.h"
#include "hol-compare-tables.h"
#include "hol-comparison-source.h"
#include "hol-member-row.h"

#include <app/study/hol-recomputer.h>
#include <engine/compare/hol-headlines.h>
#include <glib/gi18n.h>
#include <holling/host/hol-values.h>

#define UPDATE_INTERVAL_MS 1000

/* A period is not known more closely than this. */
#define SCALE_DIGITS 4

/* Periods as close as this are left alone, so that two branches of a run stay in step. */
#define SAME_PERIOD 0.02

typedef enum
{
  MEASURED_NOT,
  MEASURED_QUICKLY,
  MEASURED_THOROUGHLY,
} Measured;

typedef struct
{
  HolComparisonSource *source;
  gboolean is_thorough;
  GArray *items; /* HolComparedItem, once they are measured */
  char *findings;
} Job;

struct _HolComparePanel
{
  HolPanel parent_instance;

  HolStudy *study;
  HolComparison *comparison;

  /* The fits are quick while the runs move, and are done again in full once they rest. */
  Measured measured;
  HolRecomputer *recomputer;
  GHashTable *periods; /* by name */

  GtkListBox *list;
  GtkLabel *findings;
  GtkWidget *match_button;
  HolTextGrid *statistics;
  HolTextGrid *differences;
};

G_DEFINE_FINAL_TYPE (HolComparePanel, hol_compare_panel, HOL_TYPE_PANEL)

static gpointer
job_new (gpointer owner)
{
  HolComparePanel *self = owner;
  Job job = { hol_comparison_source_new (self->comparison, hol_study_get_catalog (self->study)),
              self->measured++ == MEASURED_QUICKLY };

  return g_memdup2 (&job, sizeof job);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->items, g_array_unref);
  g_free (job->findings);
  hol_comparison_source_free (job->source);
  g_free (job);
}

static gboolean
measure (gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;
  g_autoptr (GArray) headlines = NULL;

  job->items = hol_comparison_source_measure (job->source, job->is_thorough, cancellable, error);
  if (job->items == NULL)
    return FALSE;
  headlines =
      hol_compared_items_list_headlines ((HolComparedItem *) job->items->data, job->items->len);
  job->findings = hol_headlines_join (headlines, "\n");
  return TRUE;
}

/* Periods are kept on each page's own clock, where a change of scale leaves them true. */
static void
keep_periods (HolComparePanel *self, const GArray *items)
{
  g_hash_table_remove_all (self->periods);
  for (guint i = 0; i < items->len; i++)
    {
      const HolComparedItem *item = &g_array_index (items, HolComparedItem, i);
      double period = item->period / item->time_scale;

      if (period > 0)
        g_hash_table_insert (self->periods, g_strdup (item->name),
                             g_memdup2 (&period, sizeof period));
    }
  gtk_widget_set_sensitive (self->match_button, g_hash_table_size (self->periods) > 1);
}

/* The first is the one that must not be missed. */
static void
show_findings (HolComparePanel *self, const char *findings)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);

  bold->end_index = strcspn (findings, "\n");
  pango_attr_list_insert (attributes, bold);
  gtk_label_set_text (self->findings, findings);
  gtk_label_set_attributes (self->findings, attributes);
  gtk_widget_set_visible (GTK_WIDGET (self->findings), *findings != '\0');
}

static void
on_measured (gpointer owner, gpointer data, const GError *error)
{
  HolComparePanel *self = owner;
  const Job *job = data;

  if (error != NULL)
    {
      hol_panel_set_note (HOL_PANEL (self), error->message);
      return;
    }

  show_findings (self, job->findings);
  hol_text_grid_show_statistics (self->statistics, job->items);
  keep_periods (self, job->items);
  if (self->measured != MEASURED_THOROUGHLY)
    hol_panel_queue_update (HOL_PANEL (self));
}

static void
list_members (HolComparePanel *self)
{
  GPtrArray *members = hol_comparison_get_members (self->comparison);
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->list, (int) members->len)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));

  for (guint i = 0; i < members->len; i++)
    {
      if (gtk_list_box_get_row_at_index (self->list, (int) i) == NULL)
        gtk_list_box_append (self->list, g_object_new (HOL_TYPE_MEMBER_ROW, NULL));
      hol_member_row_show (HOL_MEMBER_ROW (gtk_list_box_get_row_at_index (self->list, (int) i)),
                           g_ptr_array_index (members, i));
    }
}

static void
hol_compare_panel_update (HolPanel *panel, HolItem *item)
{
  HolComparePanel *self = HOL_COMPARE_PANEL (panel);

  list_members (self);
  hol_text_grid_show_differences (self->differences, self->comparison);
  if (hol_recomputer_get_job (self->recomputer) == NULL && self->measured != MEASURED_THOROUGHLY)
    hol_recomputer_restart (self->recomputer);
}

static void
hol_compare_panel_page_changed (HolPanel *panel)
{
  if (hol_panel_get_page (panel) == NULL)
    hol_recomputer_cancel (HOL_COMPARE_PANEL (panel)->recomputer);
}

static void
on_changed (HolComparePanel *self)
{
  if (self->measured == MEASURED_THOROUGHLY)
    hol_recomputer_cancel (self->recomputer);
  self->measured = MEASURED_NOT;
  hol_panel_queue_update (HOL_PANEL (self));
}

static void
tell_of_no_period (HolComparePanel *self, HolItem *member)
{
  g_autofree char *message = g_strdup_printf (
      _ ("“%s” has shown no cycle, so its time is left as it is"), hol_item_get_name (member));

  hol_study_notify (self->study, message);
}

static void
on_match_clicked (HolComparePanel *self)
{
  GPtrArray *members = hol_comparison_get_members (self->comparison);
  double wanted = NAN;

  for (guint i = 0; i < members->len; i++)
    {
      HolItem *member = g_ptr_array_index (members, i);
      const double *period = g_hash_table_lookup (self->periods, hol_item_get_name (member));
      double scaled_period;
      double scale;

      if (!hol_member_is_included (member))
        continue;
      if (period == NULL)
        {
          tell_of_no_period (self, member);
          continue;
        }

      scaled_period = *period * hol_member_get_scale (member);
      if (isnan (wanted))
        wanted = scaled_period;
      else if (fabs (scaled_period / wanted - 1) > SAME_PERIOD
               && hol_param_parse (&hol_time_scale_param,
                                   hol_format_rounded (wanted / *period, SCALE_DIGITS).text, &scale,
                                   NULL))
        hol_member_set_scale (member, scale);
    }
}

HolComparePanel *
hol_compare_panel_new (HolStudy *study)
{
  HolComparePanel *self = g_object_new (HOL_TYPE_COMPARE_PANEL, NULL);
  HolComparison *comparison = hol_study_get_comparison (study);

  self->study = study;
  self->comparison = comparison;

  g_signal_connect_object (comparison, "members-changed", G_CALLBACK (list_members), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (comparison, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  return self;
}

static void
hol_compare_panel_finalize (GObject *object)
{
  hol_recomputer_free (HOL_COMPARE_PANEL (object)->recomputer);
  g_hash_table_unref (HOL_COMPARE_PANEL (object)->periods);

  G_OBJECT_CLASS (hol_compare_panel_parent_class)->finalize (object);
}

static gboolean
hol_compare_panel_suits (HolPanel *panel, HolItem *item)
{
  return hol_comparison_get_members (HOL_COMPARE_PANEL (panel)->comparison)->len > 1;
}

static void
hol_compare_panel_class_init (HolComparePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HolPanelClass *panel_class = HOL_PANEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_compare_panel_finalize;
  panel_class->page_changed = hol_compare_panel_page_changed;
  panel_class->suits = hol_compare_panel_suits;
  panel_class->update = hol_compare_panel_update;
  panel_class->update_interval = UPDATE_INTERVAL_MS;
  panel_class->is_of_all_pages = TRUE;

  g_type_ensure (HOL_TYPE_TEXT_GRID);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/compare/hol-compare-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HolComparePanel, list);
  gtk_widget_class_bind_template_child (widget_class, HolComparePanel, findings);
  gtk_widget_class_bind_template_child (widget_class, HolComparePanel, match_button);
  gtk_widget_class_bind_template_child (widget_class, HolComparePanel, statistics);
  gtk_widget_class_bind_template_child (widget_class, HolComparePanel, differences);
  gtk_widget_class_bind_template_callback (widget_class, on_match_clicked);
}

static void
hol_compare_panel_init (HolComparePanel *self)
{
  static const HolRecomputerFuncs funcs = { job_new, measure, on_measured, job_free };

  self->recomputer = hol_recomputer_new (&funcs, self);
  self->periods = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
}
