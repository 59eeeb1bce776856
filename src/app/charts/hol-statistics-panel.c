/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-statistics-panel.h"

#include <analysis/statistics/hol-profile.h>
#include <app/study/hol-plot-source.h>
#include <app/study/hol-recomputer.h>
#include <app/widgets/hol-text-grid.h>
#include <glib/gi18n.h>
#include <math.h>

#define UPDATE_INTERVAL_MS 1000
#define MAX_COLUMNS 30
#define COLUMNS_ABREAST 3
#define N_DIGITS 3

struct _HolStatisticsPanel
{
  HolPanel parent_instance;

  HolRecomputer *recomputer;

  GtkToggleButton *whole_button;
  GtkLabel *span;
  HolTextGrid *table;
  HolTextGrid *findings;
};

typedef struct
{
  HolPlotSource *source; /* NULL for a table */
  HolTimes times;
  HolSeries *series;
  HolProfile *profile;
} Job;

G_DEFINE_FINAL_TYPE (HolStatisticsPanel, hol_statistics_panel, HOL_TYPE_PANEL)

static void
add_block (HolStatisticsPanel *self,
           const HolSeries *series,
           const HolProfile *profile,
           guint first,
           guint n_columns)
{
  static const char *const labels[] = {
    N_ ("Mean"),  N_ ("SD"),        N_ ("CV"),     N_ ("Least"), N_ ("Greatest"),
    N_ ("Trend"), N_ ("Autocorr."), N_ ("Period"), N_ ("Peaks"), N_ ("Extinct at"),
  };
  const char *cells[COLUMNS_ABREAST + 2] = { "" };
  HolNumberText texts[COLUMNS_ABREAST][G_N_ELEMENTS (labels)];

  for (guint i = 0; i < n_columns; i++)
    {
      const HolColumnProfile *column = hol_profile_get_column (profile, first + i);
      const HolStatistics *s = &column->statistics;
      const double values[G_N_ELEMENTS (labels)] = {
        s->mean,
        s->sd,
        s->cv,
        s->min,
        s->max,
        s->trend,
        s->autocorrelation,
        column->period,
        isnan (column->period) ? (double) NAN : (double) column->peaks->len,
        s->extinction_time,
      };

      cells[i + 1] = hol_series_get_column (series, first + i)->label;
      for (guint row = 0; row < G_N_ELEMENTS (labels); row++)
        {
          texts[i][row] = hol_format_cell (values[row], N_DIGITS);
          if (isnan (values[row]) && g_str_equal (labels[row], "Period"))
            g_strlcpy (texts[i][row].text, _ ("no cycle"), sizeof texts[i][row].text);
        }
    }
  hol_text_grid_add_cells (self->table, TRUE, cells);

  for (guint row = 0; row < G_N_ELEMENTS (labels); row++)
    {
      cells[0] = _ (labels[row]);
      for (guint i = 0; i < n_columns; i++)
        cells[i + 1] = texts[i][row].text;
      hol_text_grid_add_cells (self->table, FALSE, cells);
    }
}

static void
show_findings (HolStatisticsPanel *self, const HolSeries *series, const HolProfile *profile)
{
  hol_text_grid_begin (self->findings);
  if (profile->phase != HOL_PHASE_NONE)
    hol_text_grid_add_row (self->findings, _ ("Phase of the cycle now"),
                           hol_phase_get_label (profile->phase));

  for (guint i = 0; i < profile->lags->len; i++)
    {
      const HolLag *lag = &g_array_index (profile->lags, HolLag, i);
      g_autofree char *name = g_strdup_printf (_ ("Lag of %s after %s"),
                                               hol_series_get_column (series, lag->follower)->label,
                                               hol_series_get_column (series, lag->leader)->label);

      hol_text_grid_add_row (self->findings, name,
                             isnan (lag->lag) ? _ ("no shared cycle")
                                              : hol_format_cell (lag->lag, N_DIGITS).text);
    }
  hol_text_grid_end (self->findings);
}

static void
show_profile (HolStatisticsPanel *self, const HolSeries *series, const HolProfile *profile)
{
  guint n_rows = hol_series_get_n_rows (series);
  guint n_columns = MIN (series->columns->len, MAX_COLUMNS);
  const double *times = hol_series_get_times (series);
  g_autofree char *span = g_strdup_printf (
      ngettext ("%u row, from time %s to %s. The trend is the change in one unit of time.",
                "%u rows, from time %s to %s. The trend is the change in one unit of time.",
                n_rows),
      n_rows, hol_format_cell (times[0], 6).text, hol_format_cell (times[n_rows - 1], 6).text);

  gtk_label_set_text (self->span, span);
  hol_text_grid_begin (self->table);
  for (guint first = 0; first < n_columns; first += COLUMNS_ABREAST)
    add_block (self, series, profile, first, MIN (COLUMNS_ABREAST, n_columns - first));
  hol_text_grid_end (self->table);
  show_findings (self, series, profile);
  hol_panel_set_note (HOL_PANEL (self), NULL);
}

static void
on_computed (gpointer self, gpointer data, const GError *error)
{
  const Job *job = data;

  if (error == NULL)
    show_profile (self, job->series, job->profile);
  else
    hol_panel_set_note (self, error->message);
}

/* Running totals and the like have no cycle worth reading, so they give way to any populations. The
 * lag and the phase are those of the overlay's pair. */
static void
keep_populations (HolSeries *series, const char *const *pair)
{
  gboolean has_pair = pair[0] != NULL && pair[1] != NULL;
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  for (guint i = 0; i < series->columns->len; i++)
    {
      HolSeriesColumn *column = hol_series_get_column (series, i);
      HolRole role = g_strcmp0 (column->id, pair[0]) == 0   ? HOL_ROLE_PREY
                     : g_strcmp0 (column->id, pair[1]) == 0 ? HOL_ROLE_PREDATOR
                                                            : HOL_ROLE_NONE;

      if (column->role == HOL_ROLE_NONE && role == HOL_ROLE_NONE)
        g_ptr_array_add (others, column);
      if (has_pair)
        column->role = role;
    }

  if (others->len == series->columns->len)
    return;
  for (guint i = 0; i < others->len; i++)
    g_ptr_array_remove (series->columns, g_ptr_array_index (others, i));
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->profile, hol_profile_free);
  g_clear_pointer (&job->source, hol_plot_source_free);
  g_clear_pointer (&job->series, hol_series_unref);
  g_free (job);
}

static gboolean
read_run (Job *job, GCancellable *cancellable, GError **error)
{
  g_autoptr (HolExcerpt) excerpt = hol_plot_source_read (job->source, job->times, job->times,
                                                         HOL_KEEP_LATEST, cancellable, error);

  if (excerpt == NULL)
    return FALSE;

  /* A run that records seldom may have no row in its recent part. */
  if (hol_series_get_n_rows (excerpt->series) == 0 && isfinite (job->times.from))
    {
      job->times.from = -INFINITY;
      return read_run (job, cancellable, error);
    }

  job->series = hol_series_ref (excerpt->series);
  keep_populations (job->series, (const char *const *) job->source->pair);
  return TRUE;
}

static gboolean
compute (gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  if (job->source == NULL || read_run (job, cancellable, error))
    job->profile = hol_profile_new (job->series, cancellable, error);
  return job->profile != NULL;
}

static gpointer
job_new (gpointer owner)
{
  HolStatisticsPanel *self = owner;
  HolItem *item = hol_panel_get_item (self);
  HolPlotData data = hol_item_get_plot_data (item);
  Job job = { NULL };

  if (data.series == NULL || hol_series_get_n_rows (data.series) == 0)
    return NULL;

  if (data.run == NULL)
    job.series = hol_series_ref ((HolSeries *) data.series);
  else if ((job.source = hol_plot_source_new (item, &data)) == NULL)
    return NULL;
  else
    job.times = (HolTimes){
      gtk_toggle_button_get_active (self->whole_button) ? -INFINITY : data.recent_from,
      fmin (job.source->cursor, INFINITY),
    };
  return g_memdup2 (&job, sizeof job);
}

static void
hol_statistics_panel_update (HolPanel *panel, HolItem *item)
{
  HolStatisticsPanel *self = HOL_STATISTICS_PANEL (panel);

  gtk_widget_set_visible (GTK_WIDGET (self->whole_button),
                          hol_item_get_plot_data (item).run != NULL);
  hol_recomputer_queue (self->recomputer, 0);
}

static void
hol_statistics_panel_page_changed (HolPanel *panel)
{
  HolItem *item = hol_panel_get_item (panel);

  hol_recomputer_cancel (HOL_STATISTICS_PANEL (panel)->recomputer);
  if (item != NULL)
    hol_panel_set_note (panel,
                        hol_item_has_rows (item) ? _ ("Working…") : _ ("Select a run or a table"));
}

static void
hol_statistics_panel_finalize (GObject *object)
{
  hol_recomputer_free (HOL_STATISTICS_PANEL (object)->recomputer);

  G_OBJECT_CLASS (hol_statistics_panel_parent_class)->finalize (object);
}

static gboolean
hol_statistics_panel_suits (HolPanel *panel, HolItem *item)
{
  return hol_item_has_rows (item);
}

static void
hol_statistics_panel_class_init (HolStatisticsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HolPanelClass *panel_class = HOL_PANEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_statistics_panel_finalize;
  panel_class->page_changed = hol_statistics_panel_page_changed;
  panel_class->suits = hol_statistics_panel_suits;
  panel_class->update = hol_statistics_panel_update;
  panel_class->update_interval = UPDATE_INTERVAL_MS;

  g_type_ensure (HOL_TYPE_TEXT_GRID);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/holling/Holling/charts/hol-statistics-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HolStatisticsPanel, whole_button);
  gtk_widget_class_bind_template_child (widget_class, HolStatisticsPanel, span);
  gtk_widget_class_bind_template_child (widget_class, HolStatisticsPanel, table);
  gtk_widget_class_bind_template_child (widget_class, HolStatisticsPanel, findings);
  gtk_widget_class_bind_template_callback (widget_class, hol_panel_queue_update);
}

static void
hol_statistics_panel_init (HolStatisticsPanel *self)
{
  static const HolRecomputerFuncs funcs = { job_new, compute, on_computed, job_free };

  self->recomputer = hol_recomputer_new (&funcs, self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
