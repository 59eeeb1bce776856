/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Dimensional analysis, done numerically. If state j is multiplied by S_j and time runs R times as
 * fast, the equations keep their form when parameter k is multiplied by R^b_k * prod S_j^a_kj. To
 * first order that is, for each rate f_i and at every state x,
 *
 *   sum_k b_k  p_k df_i/dp_k = f_i
 *   sum_k a_kj p_k df_i/dp_k = [i = j] f_i - x_j df_i/dx_j
 *
 * which is linear in the powers. They convert a model's defaults to the data's units. Where the
 * equations have too few parameters to absorb a change of units, least squares does what it can. */

#include "hol-objective.h"

#include <gsl/gsl_linalg.h>
#include <gsl/gsl_rng.h>
#include <holling/host/hol-values.h>
#include <solver/ode/hol-ode.h>

#define N_LOOKS 24
#define NUDGE 1e-4
#define MAX_POWER 4.0

/* A coefficient's axis is linear as far as where it would make this share of the data's change, but
 * for no more than so many times its typical size. */
#define LINEAR_SHARE 0.25
#define MOST_LINEAR 1000

typedef struct
{
  HolFitter *fitter;
  HolOde *ode;
  GPtrArray *rates_of; /* the HolUnknowns that are rates, each in its first group */
  double *values;      /* the defaults, with none of the unknown rates 0 */
  double *sizes;       /* of the states in a run with those values */
  double *state;
  double *rates;
  double *other_rates;
  double *jacobian;
} Model;

/* Whether a state could go below 0 from near where the model now is. */
static gboolean
can_cross_zero (Model *model, double time, guint state)
{
  double kept = model->state[state];

  model->state[state] = 0;
  hol_ode_get_rates (model->ode, time, model->state, model->rates);
  model->state[state] = kept;
  return kept < 0 || model->rates[state] < 0;
}

static void
measure_sizes (Model *model)
{
  HolFitter *fitter = model->fitter;
  const HolSchema *schema = fitter->problem->schema;
  double step = schema->duration / N_LOOKS;
  guint n_looks = 0;
  double time;

  hol_system_get_start (fitter->problem->system, model->values, model->state, 1);

  do
    {
      time = schema->start_time + step * n_looks++;
      for (guint i = 0; i < fitter->n_states; i++)
        {
          model->sizes[i] += fabs (model->state[i]);
          fitter->is_signed[i] |= can_cross_zero (model, time, i);
        }
    }
  while (n_looks < N_LOOKS && hol_ode_continue (model->ode, time, time + step, model->state, NULL));

  for (guint i = 0; i < fitter->n_states; i++)
    {
      HolSpread *spread = &fitter->samples->spreads[i];

      model->sizes[i] = isnormal (model->sizes[i]) ? model->sizes[i] / n_looks : 1;
      fitter->is_signed[i] =
          !hol_system_is_non_negative (fitter->problem->system, i)
          && (spread->n > 0 ? spread->law.kind == HOL_LAW_RAW : fitter->is_signed[i]);
      if (spread->n == 0)
        spread->law.kind = fitter->is_signed[i] ? HOL_LAW_RAW : HOL_LAW_LOG;
    }
}

/* Fills the rows from @first on with the equations above, at the model's present state. Returns the
 * mean square of how fast things change there. */
static double
add_equations (Model *model, gsl_matrix *effects, gsl_matrix *targets, gsize first)
{
  const HolFitter *fitter = model->fitter;
  guint n = fitter->n_states;
  double time = fitter->samples->first_time;
  double square = 0;

  hol_ode_set_values (model->ode, model->values);
  hol_ode_get_rates (model->ode, time, model->state, model->rates);
  hol_ode_get_jacobian (model->ode, time, model->state, model->jacobian);

  for (guint i = 0; i < n; i++)
    {
      double rate = model->rates[i] / model->sizes[i];

      gsl_matrix_set (targets, first + i, n, rate);
      square += rate * rate;
      for (guint j = 0; j < n; j++)
        {
          double pull = model->state[j] * model->jacobian[i * n + j] / model->sizes[i];

          gsl_matrix_set (targets, first + i, j, (i == j) * rate - pull);
          square += pull * pull;
        }
    }

  for (guint k = 0; k < effects->size2; k++)
    {
      const HolUnknown *unknown = model->rates_of->pdata[k];
      double *value = &model->values[unknown->slot];
      double kept = *value;

      *value = kept * exp (NUDGE);
      hol_ode_set_values (model->ode, model->values);
      hol_ode_get_rates (model->ode, time, model->state, model->rates);
      *value = kept * exp (-NUDGE);
      hol_ode_set_values (model->ode, model->values);
      hol_ode_get_rates (model->ode, time, model->state, model->other_rates);
      *value = kept;

      for (guint i = 0; i < n; i++)
        gsl_matrix_set (effects, first + i, k,
                        (model->rates[i] - model->other_rates[i]) / (2 * NUDGE * model->sizes[i]));
    }

  return square / n;
}

static void
zero_what_is_not_finite (gsl_matrix *matrix)
{
  for (gsize i = 0; i < matrix->size1 * matrix->size2; i++)
    if (!isfinite (matrix->data[i]))
      matrix->data[i] = 0;
}

static double
tame (double power)
{
  return fabs (power) <= MAX_POWER ? power : 0;
}

/* States that must share a unit, as patches do, have no powers of their own, and the search for
 * them can run wild. Their total still holds, and to drop just one would spoil that. */
static void
drop_wild_powers (HolUnknown *unknown, guint n_states)
{
  gboolean is_wild = FALSE;
  double total = 0;

  unknown->time_power = tame (unknown->time_power);
  for (guint j = 0; j < n_states; j++)
    {
      total += unknown->powers[j];
      is_wild |= !(fabs (unknown->powers[j]) <= MAX_POWER);
    }
  for (guint j = 0; is_wild && j < n_states; j++)
    unknown->powers[j] = tame (total) / n_states;
}

/* Takes the least powers that will do, where the equations leave a choice. */
static void
solve_powers (const Model *model, gsl_matrix *effects, gsl_matrix *targets)
{
  const HolFitter *fitter = model->fitter;
  gsize n_rates = effects->size2;
  gsl_matrix *v = gsl_matrix_alloc (n_rates, n_rates);
  gsl_vector *singular = gsl_vector_alloc (n_rates);
  gsl_vector *powers = gsl_vector_alloc (n_rates);

  zero_what_is_not_finite (effects);
  zero_what_is_not_finite (targets);
  gsl_linalg_SV_decomp (effects, v, singular, powers);
  for (gsize k = 1; k < n_rates; k++)
    if (singular->data[k] < 1e-6 * singular->data[0])
      singular->data[k] = 0;

  for (guint j = 0; j <= fitter->n_states; j++)
    {
      gsl_vector_view target = gsl_matrix_column (targets, j);

      gsl_linalg_SV_solve (effects, v, singular, &target.vector, powers);
      for (gsize k = 0; k < n_rates; k++)
        {
          HolUnknown *unknown = model->rates_of->pdata[k];
          double *power = j < fitter->n_states ? &unknown->powers[j] : &unknown->time_power;

          *power = powers->data[k];
        }
    }
  for (gsize k = 0; k < n_rates; k++)
    drop_wild_powers (model->rates_of->pdata[k], fitter->n_states);

  gsl_vector_free (powers);
  gsl_vector_free (singular);
  gsl_matrix_free (v);
}

/* Finds the powers of the rates, and returns the model's own rate of change. */
static double
find_powers (Model *model)
{
  guint n_rates = model->rates_of->len;
  guint n = model->fitter->n_states;
  gsize n_looks = N_LOOKS + 2 * n_rates / n;
  gsl_matrix *effects = gsl_matrix_calloc (n_looks * n, n_rates);
  gsl_matrix *targets = gsl_matrix_calloc (n_looks * n, n + 1);
  gsl_rng *random = gsl_rng_alloc (gsl_rng_taus2);
  double square = 0;

  for (gsize look = 0; look < n_looks; look++)
    {
      for (guint i = 0; i < n; i++)
        model->state[i] = model->sizes[i] * exp (1.5 * gsl_rng_uniform (random) - 1);
      square += add_equations (model, effects, targets, look * n) / n_looks;
    }
  solve_powers (model, effects, targets);

  gsl_rng_free (random);
  gsl_matrix_free (targets);
  gsl_matrix_free (effects);
  return isnormal (square) ? sqrt (square) : 1;
}

/* By how much each state is larger in the data. One that was not observed goes with the rest. */
static double *
compare_sizes (const Model *model)
{
  const HolFitSamples *samples = model->fitter->samples;
  double *ratios = g_new0 (double, samples->n_states);
  double log_sum = 0;
  guint n_observed = 0;

  for (guint i = 0; i < samples->n_states; i++)
    if (samples->spreads[i].n > 0)
      {
        ratios[i] = samples->spreads[i].mean / model->sizes[i];
        log_sum += log (ratios[i]);
        n_observed++;
      }

  for (guint i = 0; i < samples->n_states; i++)
    if (samples->spreads[i].n == 0)
      ratios[i] = exp (log_sum / MAX (n_observed, 1));

  return ratios;
}

/* A map's steps are what they are, however fast the data change. */
static void
convert_defaults (const Model *model, double model_rate)
{
  const HolFitter *fitter = model->fitter;
  g_autofree double *ratios = compare_sizes (model);
  gboolean has_rates = hol_system_has (fitter->problem->system, HOL_SYSTEM_CONTINUOUS);

  for (guint i = 0; i < fitter->n_states; i++)
    fitter->sizes[i] = model->sizes[i] * ratios[i];

  for (guint k = 0; k < fitter->n_unknowns; k++)
    {
      HolUnknown *unknown = &fitter->unknowns[k];
      double size = unknown->state >= 0 ? model->sizes[unknown->state]
                                        : fabs (model->values[unknown->param->name.index]);

      if (k > 0 && unknown->param == unknown[-1].param)
        {
          unknown->time_power = unknown[-1].time_power;
          memcpy (unknown->powers, unknown[-1].powers, fitter->n_states * sizeof (double));
        }
      if (!has_rates)
        unknown->time_power = 0;

      size *= pow (fitter->typical_rate / model_rate, unknown->time_power);
      for (guint j = 0; j < fitter->n_states; j++)
        size *= pow (ratios[j], unknown->powers[j]);
      unknown->typical = isnormal (size) ? size : 1;
    }
}

/* The most that a unit of a parameter changes the rate of a state, relative to that state's size.
 */
static double
measure_effect (Model *model, const HolUnknown *unknown, gsl_rng *random)
{
  const HolFitter *fitter = model->fitter;
  double kept = model->values[unknown->param->name.index], most = 0;
  double time = fitter->samples->first_time + gsl_rng_uniform (random) * fitter->samples->span;

  for (guint i = 0; i < fitter->n_states; i++)
    model->state[i] = fitter->sizes[i] * (0.5 + gsl_rng_uniform (random));
  for (guint side = 0; side < 2; side++)
    {
      model->values[unknown->param->name.index] = kept * (side == 0 ? 1 + NUDGE : 1);
      hol_ode_set_values (model->ode, model->values);
      hol_ode_get_rates (model->ode, time, model->state,
                         side == 0 ? model->other_rates : model->rates);
    }

  for (guint i = 0; i < fitter->n_states; i++)
    most = fmax (most, fabs ((model->other_rates[i] - model->rates[i]) / fitter->sizes[i]));
  return most / fabs (NUDGE * kept);
}

/* On a logarithmic axis, a coefficient that starts small or with the wrong sign creeps to 0 and
 * stays there. Among a few, some start has every sign right; in a community matrix none has. */
static void
find_knees (Model *model)
{
  const HolFitter *fitter = model->fitter;
  double pace =
      hol_system_has (fitter->problem->system, HOL_SYSTEM_CONTINUOUS) ? fitter->typical_rate : 1;
  gsl_rng *random = gsl_rng_alloc (gsl_rng_taus2);

  for (guint k = 0; k < model->rates_of->len; k++)
    {
      const HolUnknown *unknown = model->rates_of->pdata[k];

      model->values[unknown->slot] = copysign (unknown->typical, model->values[unknown->slot]);
    }

  for (HolUnknown *unknown = fitter->unknowns; unknown < fitter->unknowns + fitter->n_unknowns;
       unknown++)
    {
      double effect = 0;

      for (guint look = 0; look < 4 && unknown->state < 0 && !unknown->is_date; look++)
        effect = fmax (effect, measure_effect (model, unknown, random));
      if (effect > 0)
        unknown->least_knee = fmin (LINEAR_SHARE * pace / effect, MOST_LINEAR * unknown->typical);
    }
  gsl_rng_free (random);
}

/* Many a model leaves its weather at 0, where no coefficient of it would have any effect. */
static void
use_covariates (const HolFitter *fitter, double *values)
{
  const GArray *changes = fitter->groups[0].changes;

  for (guint i = 0; i < changes->len; i++)
    {
      const HolCovariateChange *change = &g_array_index (changes, HolCovariateChange, i);

      if (values[change->param] == 0)
        values[change->param] = change->value;
    }
}

void
hol_fitter_find_units (HolFitter *self)
{
  gsize n = self->n_states;
  g_autoptr (HolOde) ode = hol_ode_new (self->problem->system);
  g_autoptr (GPtrArray) rates = g_ptr_array_new ();
  g_autofree double *values = hol_values_new (self->problem->schema);
  g_autofree double *room = g_new0 (double, (4 + n) * n);
  Model model = {
    self, ode, rates, values, room, room + n, room + 2 * n, room + 3 * n, room + 4 * n
  };

  self->typical_rate = G_PI * MAX (self->samples->n_swings, 1.5)
                       / MAX (self->samples->span, self->samples->interval);

  hol_ode_set_effort (ode, 1e-4, 1000);
  hol_ode_set_values (ode, values);
  measure_sizes (&model);
  use_covariates (self, values);

  for (guint k = 0; k < self->n_unknowns; k++)
    {
      HolUnknown *unknown = &self->unknowns[k];

      unknown->powers = g_new0 (double, n);
      if (unknown->state >= 0)
        unknown->powers[unknown->state] = 1;
      else if (unknown->group == 0)
        {
          if (values[unknown->slot] == 0)
            values[unknown->slot] = 0.1;
          g_ptr_array_add (rates, unknown);
        }
    }

  convert_defaults (&model, rates->len > 0 ? find_powers (&model) : 1);
  if (hol_fitter_is_large (self))
    find_knees (&model);
}
