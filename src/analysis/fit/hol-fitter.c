/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fitter.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_math.h>
#include <holling/hol-machine-private.h>
#include <holling/host/hol-text.h>

/* Sets the value that @unknown has before the search. */
static gboolean
bound_param (HolFitter *self, HolUnknown *unknown, GError **error)
{
  const HolParam *param = unknown->param;
  const HolFitSetting *setting = &self->problem->settings[param->name.index];
  double given = isnan (setting->fixed) ? setting->start : setting->fixed;
  const HolSpread *spread = unknown->state >= 0 ? &self->samples->spreads[unknown->state] : NULL;

  unknown->low = fmax (setting->low, param->min);
  unknown->high = fmin (setting->high, param->max);
  if (unknown->low > unknown->high)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("the bounds of %s leave no value in its legal range, %s to %s"),
                   param->name.id, hol_format_number (param->min).text,
                   hol_format_number (param->max).text);
      return FALSE;
    }
  if (given < unknown->low || given > unknown->high)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("%s=%s is outside its bounds, %s to %s"),
                   param->name.id, hol_format_number (given).text,
                   hol_format_number (unknown->low).text, hol_format_number (unknown->high).text);
      return FALSE;
    }

  if (spread != NULL && setting->fixed <= 0 && self->groups[0].firsts[unknown->state] > 0
      && (spread->law.kind == HOL_LAW_LOG || spread->law.kind == HOL_LAW_COUNT))
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("%s cannot start at %s, which has no logarithm to compare with its data"),
                   param->name.id, hol_format_number (given).text);
      return FALSE;
    }

  if (spread != NULL && spread->n > 0 && unknown->high > 0 && spread->law.kind != HOL_LAW_RAW)
    unknown->low = fmax (unknown->low, 0);
  self->values[unknown->slot] =
      isnan (given) ? CLAMP (param->default_value, unknown->low, unknown->high) : given;
  return TRUE;
}

/* Whether no value that is fitted can depend on a state, as none does on a tally of the catch. */
static gboolean
is_idle (const HolFitter *self, guint state)
{
  const HolPieces *pieces = hol_system_get_pieces (self->problem->system);
  const GArray *triggers = hol_system_get_triggers (self->problem->system);
  g_autoptr (GArray) roots = g_array_new (FALSE, FALSE, sizeof (HolNodeId));

  if (self->samples->spreads[state].n > 0 || self->samples->n_quantities > self->n_states)
    return FALSE;

  for (guint i = 0; i < self->n_states; i++)
    if (i != state)
      g_array_append_val (roots, pieces->rates[i]);
  for (guint i = 0; i < triggers->len; i++)
    {
      const HolTrigger *trigger = &g_array_index (triggers, HolTrigger, i);

      g_array_append_val (roots, trigger->condition);
      for (guint j = 0; j < trigger->states->len; j++)
        if (g_array_index (trigger->states, guint, j) != state)
          g_array_append_val (roots, g_array_index (trigger->values, HolNodeId, j));
    }
  return !hol_tree_uses_leaf (pieces->tree, (HolNodeId *) roots->data, roots->len, HOL_OP_STATE,
                              state);
}

static gboolean
add_param (HolFitter *self, const HolParam *param, int state, GError **error)
{
  const HolFitSetting *setting = &self->problem->settings[param->name.index];
  guint n_groups = state >= 0 || setting->is_separate ? self->samples->n_groups : 1;

  for (guint group = 0; group < n_groups; group++)
    {
      HolUnknown unknown = { group == 0 ? param->name.index : self->n_slots++, param, state, group,
                             .is_date = hol_system_is_date (self->problem->system, param) };

      self->values = g_renew (double, self->values, self->n_slots);
      self->groups[group].slots[param->name.index] = unknown.slot;
      if (!bound_param (self, &unknown, error))
        return FALSE;

      if (state >= 0 && self->groups[group].is_absent[state])
        self->values[unknown.slot] = 0;
      else if (isnan (setting->fixed) && unknown.low < unknown.high
               && (state < 0 || self->is_least_squares || !is_idle (self, state)))
        {
          self->unknowns = g_renew (HolUnknown, self->unknowns, self->n_unknowns + 1);
          self->unknowns[self->n_unknowns++] = unknown;
        }
    }
  return TRUE;
}

static gboolean
add_params (HolFitter *self, GError **error)
{
  const HolFitProblem *problem = self->problem;

  for (guint i = 0; i < self->n_params; i++)
    {
      const HolParam *param = hol_list_get (&problem->schema->params, i);

      self->values[i] =
          isnan (problem->settings[i].fixed) ? param->default_value : problem->settings[i].fixed;
      if (hol_fit_problem_is_rate (problem, param) && hol_fit_problem_can_estimate (problem, param)
          && !add_param (self, param, -1, error))
        return FALSE;
    }

  for (guint i = 0; i < self->n_states; i++)
    {
      const HolParam *param = hol_system_get_initial_param (problem->system, i);

      if (param != NULL && !add_param (self, param, (int) i, error))
        return FALSE;
    }

  return TRUE;
}

/* A σ or a τ that the problem settles, or else NaN. */
static double
get_given_noise (const HolFitter *self, guint slot)
{
  const HolFitProblem *problem = self->problem;
  guint quantity = slot - hol_fitter_get_tau_slot (self, 0);
  const HolSpread *spread;

  if (slot < hol_fitter_get_tau_slot (self, 0))
    return problem->noise != HOL_NOISE_OBSERVATION ? problem->sigmas[slot - self->n_params] : 0;

  spread = &self->samples->spreads[quantity];
  if (spread->n == 0 || (problem->noise == HOL_NOISE_PROCESS && quantity < self->n_states)
      || (spread->law.kind == HOL_LAW_COUNT && problem->counts == HOL_COUNTS_POISSON))
    return 0;
  return problem->taus[quantity];
}

gboolean
hol_fitter_lacks_noise (const HolFitter *self, guint slot)
{
  return !self->is_least_squares && isnan (get_given_noise (self, slot));
}

gboolean
hol_fitter_is_given (const HolFitter *self, const HolUnknown *unknown)
{
  return unknown->state >= 0
         && self->groups[unknown->group].openings[unknown->state] == HOL_OPENING_GIVEN;
}

static gboolean
takes_least_squares (const HolFitter *self)
{
  for (guint i = 0; i < self->samples->n_quantities; i++)
    {
      const HolLaw *law = &self->samples->spreads[i].law;

      if (law->kind == HOL_LAW_COUNT || law->limit > 0 || !isnan (self->problem->taus[i]))
        return FALSE;
    }
  return self->problem->noise == HOL_NOISE_OBSERVATION;
}

static guint
count_values (const HolFitter *self)
{
  const HolFitSamples *samples = self->samples;
  guint n = 0;

  for (guint g = 0; g < samples->n_groups; g++)
    for (guint row = samples->starts[g]; row < samples->starts[g + 1]; row++)
      for (guint i = 0; i < samples->n_quantities; i++)
        n += !isnan (hol_fit_samples_get (samples, row, i))
             && (samples->times[row] > self->groups[g].origin
                 || self->groups[g].openings[i] == HOL_OPENING_COUNTED);
  return n;
}

/* Two values of one state at one time can differ only by the noise of observing them. */
static gboolean
check_replicates (const HolFitter *self, GError **error)
{
  const HolFitSamples *samples = self->samples;

  for (guint i = 0; i < self->n_states && self->problem->noise == HOL_NOISE_PROCESS; i++)
    for (guint g = 0; g < samples->n_groups && samples->spreads[i].law.kind != HOL_LAW_COUNT; g++)
      for (guint row = samples->starts[g] + 1; row < samples->starts[g + 1]; row++)
        if (samples->times[row] == samples->times[row - 1]
            && fabs (hol_fit_samples_get (samples, row, i)
                     - hol_fit_samples_get (samples, row - 1, i))
                   > 0)
          {
            g_set_error (
                error, HOL_ERROR, HOL_ERROR_INVALID,
                _ ("\"%s\" has two values at time %s, which process noise alone cannot explain; fit both noises, or put the rows in groups"),
                hol_fit_problem_get_column (self->problem, i, 0)->label,
                hol_format_number (samples->times[row]).text);
            return FALSE;
          }
  return TRUE;
}

static gboolean
check_unknowns (const HolFitter *self, GError **error)
{
  guint n = 0;

  for (guint k = 0; k < self->n_unknowns; k++)
    n += !hol_fitter_is_given (self, &self->unknowns[k]);
  if (n > HOL_FIT_MAX_UNKNOWNS)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   _ ("a fit estimates at most %d values, and %s has %u; fix some of them"),
                   HOL_FIT_MAX_UNKNOWNS, self->problem->schema->id, n);
      return FALSE;
    }

  for (guint slot = self->n_params;
       slot < hol_fitter_get_tau_slot (self, self->samples->n_quantities); slot++)
    n += hol_fitter_lacks_noise (self, slot);
  return n == 0 || hol_fit_samples_check (self->samples, self->problem, self->n_counted, n, error);
}

HolFitter *
hol_fitter_new (const HolFitProblem *problem, GError **error)
{
  g_autoptr (HolFitter) self = g_new0 (HolFitter, 1);

  if (!hol_fit_check_system (problem->system, problem->schema->id, error))
    return NULL;

  self->problem = hol_fit_problem_copy (problem);
  self->samples = hol_fit_samples_new (problem, error);
  if (self->samples == NULL)
    return NULL;

  self->n_states = hol_system_get_n_states (problem->system);
  self->n_params = hol_list_length (&problem->schema->params);
  self->n_slots = hol_fitter_get_tau_slot (self, self->samples->n_quantities);
  self->values = g_new0 (double, self->n_slots);
  self->sizes = g_new0 (double, self->n_states);
  self->is_signed = g_new0 (gboolean, self->n_states);
  for (guint slot = self->n_params; slot < self->n_slots; slot++)
    self->values[slot] = gsl_pow_2 (fmax (get_given_noise (self, slot), 0));

  self->groups = g_new0 (HolFitGroup, self->samples->n_groups);
  for (guint i = 0; i < self->samples->n_groups; i++)
    if (!hol_fit_group_init (&self->groups[i], problem, self->samples, i, error))
      return NULL;

  self->is_least_squares = takes_least_squares (self);
  self->n_counted = count_values (self);
  if (!add_params (self, error) || !check_replicates (self, error) || !check_unknowns (self, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
hol_fitter_free (HolFitter *self)
{
  for (guint i = 0; i < self->n_unknowns; i++)
    g_free (self->unknowns[i].powers);
  for (guint i = 0; self->groups != NULL && i < self->samples->n_groups; i++)
    hol_fit_group_clear (&self->groups[i]);
  g_clear_pointer (&self->samples, hol_fit_samples_free);
  g_clear_pointer (&self->problem, hol_fit_problem_free);
  g_free (self->groups);
  g_free (self->values);
  g_free (self->unknowns);
  g_free (self->sizes);
  g_free (self->is_signed);
  g_free (self);
}

double *
hol_fitter_copy_values (const HolFitter *self, const double *values)
{
  return g_memdup2 (values, self->n_slots * sizeof *values);
}

typedef struct
{
  HolFitter *fitter;
  GFunc func;
  double step;
  GMutex lock;
} Batch;

static void
run_task (gpointer task, gpointer user_data)
{
  Batch *batch = user_data;
  HolFitter *fitter = batch->fitter;

  batch->func (task, fitter);

  g_mutex_lock (&batch->lock);
  fitter->fraction += batch->step;
  if (fitter->progress != NULL)
    fitter->progress (fitter->fraction, fitter->progress_data);
  g_mutex_unlock (&batch->lock);
}

void
hol_fitter_run_tasks (HolFitter *self, GPtrArray *tasks, GFunc func, double share)
{
  guint n_threads = self->problem->n_threads;
  Batch batch = { self, func, (1 - self->fraction) * share / MAX (tasks->len, 1) };

  if (n_threads == 0)
    n_threads = hol_count_processors ();

  g_mutex_init (&batch.lock);
  if (n_threads == 1)
    g_ptr_array_foreach (tasks, run_task, &batch);
  else
    {
      GThreadPool *pool = g_thread_pool_new (run_task, &batch, (int) n_threads, FALSE, NULL);

      for (guint i = 0; i < tasks->len; i++)
        g_thread_pool_push (pool, g_ptr_array_index (tasks, i), NULL);
      g_thread_pool_free (pool, FALSE, TRUE);
    }
  g_mutex_clear (&batch.lock);
}

HolAxis
hol_unknown_get_axis (const HolUnknown *self, double value)
{
  HolAxis axis = { 0 };

  if (self->low < 0 || self->param == NULL)
    axis.knee = fmax (fmax (fabs (value), self->typical / 50) / 4, self->least_knee);
  axis.low = hol_axis_warp (&axis, self->low);
  axis.high = hol_axis_warp (&axis, self->high);
  return axis;
}

double
hol_axis_warp (const HolAxis *self, double value)
{
  return self->knee > 0 ? asinh (value / self->knee) : log (value);
}

double
hol_axis_unwarp (const HolAxis *self, double warped)
{
  return self->knee > 0 ? self->knee * sinh (warped) : exp (warped);
}

double
hol_axis_get_slope (const HolAxis *self, double value)
{
  return hypot (self->knee, value);
}
