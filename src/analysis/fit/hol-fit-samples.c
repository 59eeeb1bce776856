/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-samples.h"

#include "hol-fit-laws.h"
#include <glib/gi18n-lib.h>
#include <gsl/gsl_statistics_double.h>
#include <holling/host/hol-text.h>

#define ROWS_PER_SWING 6

static HolFitSamples *
samples_alloc (guint n_states, guint n_quantities, guint max_groups, gsize max_rows)
{
  HolFitSamples *self = g_new0 (HolFitSamples, 1);

  self->n_states = n_states;
  self->n_quantities = n_quantities;
  self->times = g_new0 (double, max_rows);
  self->values = g_new0 (double, (max_rows * n_quantities));
  self->warped = g_new0 (double, (max_rows * n_quantities));
  self->spreads = g_new0 (HolSpread, n_quantities);
  self->levels = g_new0 (guint, max_groups);
  self->starts = g_new0 (guint, max_groups + 1);
  return self;
}

void
hol_fit_samples_free (HolFitSamples *self)
{
  g_free (self->times);
  g_free (self->values);
  g_free (self->warped);
  g_free (self->spreads);
  g_free (self->levels);
  g_free (self->starts);
  g_free (self);
}

gboolean
hol_fit_samples_would_use (const HolFitProblem *problem, double value)
{
  if (value == 0)
    return problem->residuals == HOL_RESIDUALS_RAW || problem->zeros != HOL_ZEROS_DROP;

  return isfinite (value);
}

/* Many a table has zeros for the species that an experiment left out. They are no measurements.
 * Counts of 0 say for themselves how rare a species was. */
static gboolean
is_left_out (const HolFitSamples *whole, const HolSeries *rows, guint quantity)
{
  const HolSpread *spread = &whole->spreads[quantity];
  const double *values = hol_series_column_get_values (hol_series_get_column (rows, quantity));

  for (guint row = 0; row < hol_series_get_n_rows (rows); row++)
    if (fabs (values[row]) > 0)
      return FALSE;
  return quantity < whole->n_states && spread->law.kind != HOL_LAW_COUNT
         && spread->n_zeros < spread->n;
}

/* @whole has every value, and its laws. It is NULL while that is being made. */
static void
add_group (HolFitSamples *self,
           const HolFitProblem *problem,
           const HolFitSamples *whole,
           guint level)
{
  g_autoptr (HolSeries) rows = hol_fit_problem_list_rows (problem, level, problem->from,
                                                          MIN (problem->to, problem->holdout));
  g_autofree gboolean *is_blank = g_new0 (gboolean, self->n_quantities);

  for (guint i = 0; whole != NULL && i < self->n_quantities; i++)
    is_blank[i] = is_left_out (whole, rows, i);

  for (guint row = 0; row < hol_series_get_n_rows (rows); row++)
    {
      double *cells = &self->values[(gsize) self->n_rows * self->n_quantities];
      guint n_before = self->n_values;

      for (guint i = 0; i < self->n_quantities; i++)
        {
          double value = is_blank[i]
                             ? NAN
                             : hol_series_column_get_values (hol_series_get_column (rows, i))[row];
          gboolean is_used = hol_fit_samples_would_use (problem, value);

          cells[i] = is_used ? value : NAN;
          self->spreads[i].n += is_used;
          self->spreads[i].n_zeros += value == 0;
          self->n_values += is_used;
        }
      if (self->n_values > n_before)
        self->times[self->n_rows++] = hol_series_get_times (rows)[row];
    }

  if (self->n_rows > self->starts[self->n_groups])
    {
      self->levels[self->n_groups++] = level;
      self->starts[self->n_groups] = self->n_rows;
    }
}

/* The empty cells of a group that has no value of a quantity are not missing. */
static void
count_missing (HolFitSamples *self, const HolFitProblem *problem, guint first, guint end)
{
  for (guint i = 0; i < problem->maps->len; i++)
    for (guint group = 0; group < self->n_groups; group++)
      {
        const HolFitMap *map = &g_array_index (problem->maps, HolFitMap, i);
        guint n_cells = 0, n_missing = 0;

        for (guint row = first; row < end; row++)
          if (hol_fit_problem_row_has_level (problem, row, self->levels[group]))
            {
              n_cells++;
              n_missing += !isfinite (hol_series_column_get_values (map->column)[row]);
            }
        self->spreads[map->quantity].n_missing += n_missing < n_cells ? n_missing : 0;
      }
}

static void
measure_times (HolFitSamples *self)
{
  g_autofree double *gaps = g_new (double, self->n_rows);
  double total = 0;
  guint n_gaps = 0;

  gsl_stats_minmax (&self->first_time, &self->last_time, self->times, 1, self->n_rows);
  for (guint group = 0; group < self->n_groups; group++)
    {
      guint first = self->starts[group], end = self->starts[group + 1];

      self->span = MAX (self->span, self->times[end - 1] - self->times[first]);
      total += self->times[end - 1] - self->times[first];
      for (guint row = first + 1; row < end; row++)
        if (self->times[row] > self->times[row - 1])
          gaps[n_gaps++] = self->times[row] - self->times[row - 1];
    }
  self->interval = n_gaps > 0 ? total / n_gaps : 1;
  self->usual_gap = n_gaps > 0 ? gsl_stats_select (gaps, 1, n_gaps, (n_gaps - 1) / 2) : 1;
}

static void
measure_spread (HolFitSamples *self, guint quantity)
{
  HolSpread *spread = &self->spreads[quantity];
  double least = INFINITY;

  for (guint row = 0; row < self->n_rows; row++)
    {
      double size = fabs (hol_fit_samples_get (self, row, quantity));

      if (size > 0)
        {
          spread->mean += size / spread->n;
          least = fmin (least, size);
        }
    }

  if (spread->mean == 0)
    spread->mean = least = 1;
  spread->knee = least;
}

/* Bridges a gap with a straight line, and an end with the nearest value. */
static void
warp_quantity (HolFitSamples *self, guint group, guint quantity)
{
  double *warped = &self->warped[quantity];
  gsize stride = self->n_quantities;
  guint first = self->starts[group], end = self->starts[group + 1];
  guint done = first;

  for (guint row = first; row < end; row++)
    {
      double value =
          hol_spread_warp (&self->spreads[quantity], hol_fit_samples_get (self, row, quantity));
      guint last = MAX (done, first + 1) - 1;
      double gap = self->times[row] - self->times[last];
      double slope = done > first && gap > 0 ? (value - warped[last * stride]) / gap : 0;

      for (; !isnan (value) && done <= row; done++)
        warped[done * stride] = value - slope * (self->times[row] - self->times[done]);
    }

  for (guint row = done; done > first && row < end; row++)
    warped[row * stride] = warped[(row - 1) * stride];
}

static guint
count_swings (const HolFitSamples *self, guint group, guint quantity)
{
  gsize stride = self->n_quantities;
  const double *warped = &self->warped[self->starts[group] * stride + quantity];
  guint n_rows = self->starts[group + 1] - self->starts[group];
  double mean = gsl_stats_mean (warped, stride, n_rows);
  double margin = gsl_stats_sd_m (warped, stride, n_rows, mean) / 2;
  guint n_swings = 0;
  double side = 0;

  for (guint row = 0; row < n_rows; row++)
    {
      double offset = warped[row * stride] - mean;

      if (fabs (offset) > margin)
        {
          n_swings += offset * side < 0;
          side = offset;
        }
    }

  return n_swings;
}

static gboolean
check_columns (const HolFitSamples *self, const HolFitProblem *problem, GError **error)
{
  for (guint i = 0; i < problem->maps->len; i++)
    {
      const HolFitMap *map = &g_array_index (problem->maps, HolFitMap, i);

      if (self->spreads[map->quantity].n > 0)
        continue;
      g_set_error (
          error, HOL_ERROR, HOL_ERROR_FAILED,
          self->spreads[map->quantity].n_zeros > 0
              ? _ ("\"%s\" is constant at 0 over the times used, so there is nothing to fit")
              : _ ("\"%s\" has no values at the times used"),
          map->column->label);
      return FALSE;
    }

  if (self->n_values == 0)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("no state of %s has a column of data"),
                 problem->schema->id);
  return self->n_values > 0;
}

static HolFitSamples *
alloc_for_problem (const HolFitProblem *problem, gsize n_rows)
{
  guint n_states = hol_system_get_n_states (problem->system);
  guint n_quantities = n_states;
  guint n_replicates = 1;

  for (guint i = 0; i < problem->maps->len; i++)
    {
      guint quantity = g_array_index (problem->maps, HolFitMap, i).quantity;

      if (quantity >= n_states)
        n_quantities = hol_fit_problem_get_n_quantities (problem);
      while (hol_fit_problem_get_column (problem, quantity, n_replicates) != NULL)
        n_replicates++;
    }
  return samples_alloc (n_states, n_quantities, hol_fit_problem_get_n_levels (problem),
                        n_rows * n_replicates);
}

static gboolean
check_size (const HolFitProblem *problem, guint first, guint end, GError **error)
{
  if (end <= first)
    g_set_error_literal (error, HOL_ERROR, HOL_ERROR_FAILED,
                         _ ("too few points: no row is within the times asked for"));
  else if (end - first > HOL_FIT_MAX_ROWS)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("a fit takes at most %d rows, and there are %u; choose a window of time"),
                 HOL_FIT_MAX_ROWS, end - first);
  else if (hol_fit_problem_get_n_levels (problem) > HOL_FIT_MAX_GROUPS)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("a fit takes at most %d groups, and \"%s\" has %u"), HOL_FIT_MAX_GROUPS,
                 problem->groups->label, hol_fit_problem_get_n_levels (problem));
  else
    return TRUE;
  return FALSE;
}

static HolFitSamples *
gather (const HolFitProblem *problem, const HolFitSamples *whole, GError **error)
{
  double to = MIN (problem->to, problem->holdout);
  guint first = hol_series_find_time (problem->data, problem->from);
  guint end = hol_series_find_time (problem->data, nextafter (to, INFINITY));
  g_autoptr (HolFitSamples) self = NULL;

  if (!check_size (problem, first, end, error))
    return NULL;

  self = alloc_for_problem (problem, end - first);
  for (guint level = 0; level < hol_fit_problem_get_n_levels (problem); level++)
    add_group (self, problem, whole, level);
  if (!check_columns (self, problem, error))
    return NULL;

  count_missing (self, problem, first, end);
  measure_times (self);
  for (guint i = 0; i < self->n_quantities; i++)
    measure_spread (self, i);
  if (!hol_fit_samples_choose_laws (self, problem, error))
    return NULL;

  for (guint i = 0; i < self->n_quantities; i++)
    for (guint group = 0; self->spreads[i].n > 0 && group < self->n_groups; group++)
      {
        warp_quantity (self, group, i);
        self->n_swings = MAX (self->n_swings, count_swings (self, group, i));
      }

  return g_steal_pointer (&self);
}

HolFitSamples *
hol_fit_samples_new (const HolFitProblem *problem, GError **error)
{
  g_autoptr (HolFitSamples) whole = gather (problem, NULL, error);

  if (whole == NULL || whole->n_groups == 1)
    return g_steal_pointer (&whole);
  return gather (problem, whole, error);
}

/* Each quantity is thinned by itself, so that one that was seldom counted keeps its values. */
static void
thin_group (const HolFitSamples *self, guint group, guint n_wanted, HolFitSamples *thin)
{
  gsize n = self->n_quantities;
  g_autofree guint *n_values = g_new0 (guint, n);
  g_autofree guint *n_seen = g_new0 (guint, n);

  for (gsize cell = self->starts[group] * n; cell < self->starts[group + 1] * n; cell++)
    n_values[cell % n] += !isnan (self->values[cell]);

  for (guint row = self->starts[group]; row < self->starts[group + 1]; row++)
    {
      guint n_before = thin->n_values;

      for (guint i = 0; i < n; i++)
        {
          double value = self->values[row * n + i];
          gboolean is_kept = !isnan (value) && n_seen[i]++ % MAX (1, n_values[i] / n_wanted) == 0;

          thin->values[thin->n_rows * n + i] = is_kept ? value : NAN;
          thin->warped[thin->n_rows * n + i] = self->warped[row * n + i];
          thin->n_values += is_kept;
        }

      if (thin->n_values > n_before)
        thin->times[thin->n_rows++] = self->times[row];
    }
  thin->levels[thin->n_groups++] = self->levels[group];
  thin->starts[thin->n_groups] = thin->n_rows;
}

HolFitSamples *
hol_fit_samples_thin (const HolFitSamples *self, guint n_rows)
{
  HolFitSamples *thin =
      samples_alloc (self->n_states, self->n_quantities, self->n_groups, self->n_rows);

  thin->n_swings = self->n_swings;
  memcpy (thin->spreads, self->spreads, self->n_quantities * sizeof *self->spreads);
  for (guint group = 0; group < self->n_groups; group++)
    thin_group (self, group, MAX (n_rows, ROWS_PER_SWING * self->n_swings), thin);
  measure_times (thin);
  return thin;
}

/* Returns NaN unless the quantity has one value, several times over. */
static double
find_constant (const HolFitSamples *self, guint quantity)
{
  double least = NAN;
  double most = NAN;

  for (guint row = 0; row < self->n_rows; row++)
    {
      least = fmin (least, hol_fit_samples_get (self, row, quantity));
      most = fmax (most, hol_fit_samples_get (self, row, quantity));
    }

  return least == most && self->spreads[quantity].n > 1 ? least : NAN;
}

gboolean
hol_fit_samples_check (const HolFitSamples *self,
                       const HolFitProblem *problem,
                       guint n_values,
                       guint n_unknowns,
                       GError **error)
{
  if (n_values <= n_unknowns)
    {
      g_set_error (
          error, HOL_ERROR, HOL_ERROR_FAILED,
          _ ("too few points: it takes at least %u values to estimate %u, and the data have %u that can be used"),
          n_unknowns + 1, n_unknowns, n_values);
      return FALSE;
    }
  if (self->first_time == self->last_time)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                   _ ("too few points: every value is at time %s; check which column is the time"),
                   hol_format_number (self->first_time).text);
      return FALSE;
    }

  for (guint i = 0; i < self->n_quantities; i++)
    {
      double constant = find_constant (self, i);

      if (!isnan (constant))
        {
          g_set_error (
              error, HOL_ERROR, HOL_ERROR_FAILED,
              _ ("\"%s\" is constant at %s over the times used, so it says nothing of the rates"),
              hol_fit_problem_get_column (problem, i, 0)->label,
              hol_format_rounded (constant, 6).text);
          return FALSE;
        }
    }

  return TRUE;
}
