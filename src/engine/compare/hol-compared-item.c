/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-compared-item.h"

#include <analysis/hol-populations.h>
#include <analysis/statistics/hol-cycle.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>

#define MAX_QUICK_CYCLES 40

void
hol_compared_item_clear (gpointer item)
{
  HolComparedItem *self = item;

  g_clear_pointer (&self->overlay, hol_overlay_unref);
  g_clear_pointer (&self->latest, hol_series_unref);
  g_clear_pointer (&self->series, hol_series_unref);
  g_clear_pointer (&self->model, hol_model_unref);
  g_clear_pointer (&self->populations, g_array_unref);
  g_clear_pointer (&self->verdict, g_free);
}

void
hol_series_move_times (HolSeries *series, double scale, double offset)
{
  if (scale == 1 && offset == 0)
    return;

  for (guint row = 0; row < hol_series_get_n_rows (series); row++)
    g_array_index (series->times, double, row) =
        hol_series_get_times (series)[row] * scale + offset;

  g_clear_pointer (&series->time_label, g_free);
  if (scale == 1)
    return;

  g_clear_pointer (&series->time_unit, g_free);
  series->time_label = g_strdup_printf (_ ("Time × %s"), hol_format_rounded (scale, 6).text);
}

static const double *
find_values (const HolSeries *series, const char *id)
{
  return id != NULL ? hol_series_column_get_values (hol_series_find_column (series, id)) : NULL;
}

static void
time_cycle (HolComparedItem *self, const HolSeries *series)
{
  const double *times = hol_series_get_times (series);
  const double *prey = find_values (series, self->choice.columns[0]);
  const double *predators = find_values (series, self->choice.columns[1]);
  guint n = hol_series_get_n_rows (series);

  self->period = prey != NULL ? hol_cycle_find_period_of_pair (times, prey, predators, n) : NAN;
  self->lag =
      predators != NULL ? hol_cycle_find_lag (times, prey, predators, n, self->period) : NAN;
}

static void
measure_populations (HolComparedItem *self)
{
  g_autoptr (GPtrArray) columns = hol_series_list_populations (self->series, self->choice.columns);

  self->populations = g_array_new (FALSE, FALSE, sizeof (HolComparedPopulation));
  for (guint i = 0; i < columns->len; i++)
    {
      HolComparedPopulation population = {
        columns->pdata[i], hol_statistics_compute (hol_series_get_times (self->series),
                                                   hol_series_column_get_values (columns->pdata[i]),
                                                   hol_series_get_n_rows (self->series))
      };

      g_array_append_val (self->populations, population);
    }
}

static void
measure (HolComparedItem *self)
{
  for (guint i = 0; i < 2; i++)
    {
      const double *values = find_values (self->series, self->choice.columns[i]);

      self->statistics[i] =
          hol_statistics_compute (hol_series_get_times (self->series), values,
                                  values != NULL ? hol_series_get_n_rows (self->series) : 0);
    }

  /* A sample is too sparse for a quick cycle, and the latest rows are too few for a slow one. */
  if (self->latest != NULL)
    time_cycle (self, self->latest);
  if (self->latest == NULL || isnan (self->period))
    time_cycle (self, self->series);
}

static void
fit (HolComparedItem *self,
     HolModel *ode,
     const double *values,
     gboolean is_thorough,
     GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;

  /* A model's own rates are on its own clock. */
  HolOverlayRequest request = {
    .schema = ode->schema,
    .system = ode->system,
    .mode = self->time_scale == 1 && values != NULL ? self->choice.mode : HOL_OVERLAY_FITTED,
    .data = self->series,
    .columns = { self->choice.columns[0], self->choice.columns[1] },
    .from = -INFINITY,
    .to = INFINITY,
    .until = -INFINITY,
    .is_thorough = is_thorough,
    .values = values,
    .run_schema = values != NULL ? self->model->schema : NULL,
  };

  self->overlay = hol_overlay_new (&request, cancellable, &error);
  self->verdict = self->overlay != NULL ? g_strdup (self->overlay->verdict)
                                        : g_strdup_printf (_ ("Not fitted: %s."), error->message);
}

/* A quick fit takes too few rows to follow many cycles, and would call the true model poor. */
static gboolean
can_fit (const HolComparedItem *self, gboolean is_thorough)
{
  const double *times = hol_series_get_times (self->series);
  guint n_rows = hol_series_get_n_rows (self->series);

  return n_rows > 0
         && (is_thorough || isnan (self->period)
             || times[n_rows - 1] - times[0] <= MAX_QUICK_CYCLES * self->period);
}

void
hol_compared_item_analyze (HolComparedItem *self,
                           HolModel *ode,
                           const double *values,
                           gboolean is_thorough,
                           GCancellable *cancellable)
{
  measure (self);
  measure_populations (self);
  if (ode != NULL && can_fit (self, is_thorough))
    fit (self, ode, values, is_thorough, cancellable);
}

/* To hundredths. Adding 0 turns -0 into 0. */
static HolNumberText
format_share (double share)
{
  return hol_format_rounded (round (100 * share) / 100 + 0.0, 2);
}

char *
hol_compared_item_format_r2 (const HolComparedItem *self)
{
  if (self->overlay == NULL)
    return NULL;
  if (self->choice.columns[1] == NULL)
    return g_strdup (format_share (self->overlay->r2[0]).text);
  return g_strdup_printf ("%s, %s", format_share (self->overlay->r2[0]).text,
                          format_share (self->overlay->r2[1]).text);
}
