/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-group.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>

/* A fixed initial value that is this close to the first of the data was copied from it. */
#define SAME_FIGURE 0.01

/* NaN if it is to be estimated, and infinite if a formula gives it. */
static double
get_fixed_start (const HolFitProblem *problem, guint state)
{
  const HolParam *initial = hol_system_get_initial_param (problem->system, state);

  return initial != NULL ? problem->settings[initial->name.index].fixed : INFINITY;
}

/* Someone who fixes an initial value means it for the first row, even if that is left out. */
static double
find_origin (const HolFitGroup *self, const HolFitProblem *problem, double first_value_time)
{
  guint row = hol_series_find_time (problem->data, problem->from);
  gboolean has_fixed = FALSE;

  if (isfinite (problem->origin))
    return problem->origin;

  for (guint i = 0; i < hol_system_get_n_states (problem->system); i++)
    has_fixed |= isfinite (get_fixed_start (problem, i));
  if (!has_fixed || problem->origin == HOL_ORIGIN_AT_FIRST_VALUE)
    return first_value_time;

  while (!hol_fit_problem_row_has_level (problem, row, self->level))
    row++;
  return hol_series_get_times (problem->data)[row];
}

/* A species whose cells are all empty was left out of the experiment. */
static gboolean
is_absent (const HolFitSamples *samples, guint group, guint state)
{
  for (guint row = samples->starts[group]; row < samples->starts[group + 1]; row++)
    if (!isnan (hol_fit_samples_get (samples, row, state)))
      return FALSE;
  return samples->spreads[state].n > 0;
}

/* A value that an estimate could match exactly would have an infinite density as τ went to 0. */
static HolOpening
choose_opening (const HolFitProblem *problem, const HolFitSamples *samples, guint i, double first)
{
  const HolLaw *law = &samples->spreads[i].law;
  gboolean has_density = law->kind != HOL_LAW_COUNT && (first != 0 || law->limit == 0);
  double fixed = i < samples->n_states ? get_fixed_start (problem, i) : INFINITY;
  gboolean can_start = first != 0
                       || (law->kind == HOL_LAW_RAW && i < samples->n_states
                           && !hol_system_is_non_negative (problem->system, i));

  if (isnan (first) || problem->noise == HOL_NOISE_OBSERVATION)
    return HOL_OPENING_COUNTED;
  if (isnan (fixed) && can_start)
    return HOL_OPENING_GIVEN;
  return has_density
                 && (problem->noise == HOL_NOISE_PROCESS || !isfinite (fixed)
                     || fabs (first - fixed) <= SAME_FIGURE * fabs (fixed))
             ? HOL_OPENING_PASSED
             : HOL_OPENING_COUNTED;
}

static void
open_quantities (HolFitGroup *self,
                 const HolFitProblem *problem,
                 const HolFitSamples *samples,
                 guint index)
{
  for (guint i = 0; i < samples->n_quantities; i++)
    {
      self->firsts[i] = NAN;
      for (guint row = samples->starts[index];
           row < samples->starts[index + 1] && samples->times[row] == self->origin
           && isnan (self->firsts[i]);
           row++)
        self->firsts[i] = hol_fit_samples_get (samples, row, i);
      self->openings[i] = choose_opening (problem, samples, i, self->firsts[i]);
    }
  for (guint i = 0; i < samples->n_states; i++)
    self->is_absent[i] = is_absent (samples, index, i);
}

/* Each value holds until the next row, and the last for as long as the one before it did. */
static gboolean
add_covariate (HolFitGroup *self,
               const HolFitProblem *problem,
               const HolParam *param,
               double end,
               GError **error)
{
  const HolFitSetting *setting = &problem->settings[param->name.index];
  const HolSeries *series = setting->input != NULL ? setting->input : problem->data;
  const double *values = hol_series_column_get_values (setting->covariate);
  double first = INFINITY, until = -INFINITY, last_time = NAN;
  gboolean is_known = FALSE;

  for (guint row = 0; row < hol_series_get_n_rows (series); row++)
    {
      HolCovariateChange change = { hol_series_get_times (series)[row], param->name.index,
                                    values[row] };

      if (setting->input == NULL && !hol_fit_problem_row_has_level (problem, row, self->level))
        continue;
      if (change.time == last_time && (is_known || isnan (change.value)))
        continue;

      if (is_known)
        until = change.time;
      is_known = !isnan (change.value);
      if (is_known && !hol_param_check (param, change.value, error))
        {
          g_prefix_error (error, _ ("\"%s\" at time %s: "), setting->covariate->label,
                          hol_format_number (change.time).text);
          return FALSE;
        }
      if (is_known)
        {
          g_array_append_val (self->changes, change);
          first = MIN (first, change.time);
          until = change.time + fmax (change.time - last_time, 0);
        }
      self->n_held += !is_known && change.time >= self->origin && change.time < end;
      last_time = change.time;
    }

  if (until < self->known_until)
    {
      self->known_until = until;
      self->shortest = setting->covariate;
    }
  if (first > self->origin)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                 _ ("\"%s\" has no value yet at time %s, where the fit starts"),
                 setting->covariate->label, hol_format_number (self->origin).text);
  return first <= self->origin;
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  double first = ((const HolCovariateChange *) a)->time;
  double second = ((const HolCovariateChange *) b)->time;

  return (first > second) - (first < second);
}

gboolean
hol_fit_group_check_reach (const HolFitGroup *self, double time, GError **error)
{
  if (time <= self->known_until + 1e-9 * (self->known_until - self->origin))
    return TRUE;

  g_set_error (
      error, HOL_ERROR, HOL_ERROR_FAILED,
      _ ("\"%s\" runs out at time %s, before %s; add rows that give it, with the populations left empty"),
      self->shortest->label, hol_format_number (self->known_until).text,
      hol_format_number (time).text);
  return FALSE;
}

/* A map has no state between its steps. */
static gboolean
check_steps (const HolFitGroup *self,
             const HolFitProblem *problem,
             const HolFitSamples *samples,
             guint index,
             GError **error)
{
  g_autofree double *values = hol_values_new (problem->schema);
  double step = hol_system_get_time_step (problem->system, values);

  for (guint row = samples->starts[index]; row < samples->starts[index + 1]; row++)
    if (fabs (remainder ((samples->times[row] - self->origin) / step, 1)) > 1e-6)
      {
        g_set_error (
            error, HOL_ERROR, HOL_ERROR_FAILED,
            _ ("%s is a map, and time %s is not a whole number of its steps of %s after time %s"),
            problem->schema->id, hol_format_number (samples->times[row]).text,
            hol_format_number (step).text, hol_format_number (self->origin).text);
        return FALSE;
      }
  return TRUE;
}

gboolean
hol_fit_group_init (HolFitGroup *self,
                    const HolFitProblem *problem,
                    const HolFitSamples *samples,
                    guint index,
                    GError **error)
{
  guint n_params = hol_list_length (&problem->schema->params);
  double first_time = samples->times[samples->starts[index]];
  double last_time = samples->times[samples->starts[index + 1] - 1];

  *self = (HolFitGroup){
    .name = problem->groups != NULL ? problem->groups->levels[samples->levels[index]] : NULL,
    .level = samples->levels[index],
    .slots = g_new (guint, n_params),
    .is_absent = g_new0 (gboolean, samples->n_states),
    .openings = g_new0 (HolOpening, samples->n_quantities),
    .firsts = g_new0 (double, samples->n_quantities),
    .changes = g_array_new (FALSE, FALSE, sizeof (HolCovariateChange)),
    .known_until = INFINITY,
  };

  self->origin = find_origin (self, problem, first_time);
  if (self->origin > first_time)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("the origin, %s, is after the first value, at time %s"),
                   hol_format_number (self->origin).text, hol_format_number (first_time).text);
      return FALSE;
    }
  open_quantities (self, problem, samples, index);

  for (guint i = 0; i < n_params; i++)
    {
      self->slots[i] = i;
      if (problem->settings[i].covariate != NULL
          && !add_covariate (self, problem, hol_list_get (&problem->schema->params, i), last_time,
                             error))
        return FALSE;
    }
  g_array_sort (self->changes, compare_changes);

  return hol_fit_group_check_reach (self, last_time, error)
         && (hol_system_has (problem->system, HOL_SYSTEM_CONTINUOUS)
             || check_steps (self, problem, samples, index, error));
}

void
hol_fit_group_clear (HolFitGroup *self)
{
  g_free (self->slots);
  g_free (self->is_absent);
  g_free (self->openings);
  g_free (self->firsts);
  g_clear_pointer (&self->changes, g_array_unref);
}
