/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-noises.h"

#include "hol-objective.h"
#include <gsl/gsl_math.h>

/* Variances on the warped scale, where that of a logarithm is much the same. */
#define LEAST_VARIANCE 1e-10
#define USUAL_VARIANCE 0.1

/* Lowers each quantity's variance to that of its residuals at @values. */
static void
measure_residuals (const HolFitter *self, const double *values, double pull, double *variances)
{
  const HolFitSamples *samples = self->samples;
  g_autoptr (HolObjective) objective = hol_objective_new (
      self, samples, (HolSearchStage){ HOL_MISFIT_TETHERED, pull, 1e-8 }, self->cancellable);
  g_autofree double *residuals = g_new0 (double, samples->n_values);
  g_autofree double *sums = g_new0 (double, samples->n_quantities);
  const double *residual = residuals;

  if (isinf (hol_objective_evaluate (objective, values, residuals)))
    return;

  for (gsize cell = 0; cell < (gsize) samples->n_rows * samples->n_quantities; cell++)
    if (!isnan (samples->values[cell]))
      sums[cell % samples->n_quantities] += gsl_pow_2 (*residual++);
  for (guint i = 0; i < samples->n_quantities; i++)
    variances[i] = fmin (variances[i], sums[i] / samples->spreads[i].n);
}

/* A state that was not observed takes the mean of the rest. */
static double *
find_variances (const HolFitter *self, GPtrArray *points)
{
  const HolFitSamples *samples = self->samples;
  double *variances = g_new0 (double, samples->n_quantities);
  double log_sum = 0;
  guint n = 0;

  for (guint i = 0; i < samples->n_quantities; i++)
    variances[i] = NAN;
  for (guint i = 0; i < 2 * points->len; i++)
    measure_residuals (self, points->pdata[i / 2], i % 2, variances);

  for (guint i = 0; i < samples->n_quantities; i++)
    if (samples->spreads[i].n > 0)
      {
        variances[i] = isnan (variances[i]) ? USUAL_VARIANCE : MAX (variances[i], LEAST_VARIANCE);
        log_sum += log (variances[i]);
        n++;
      }
  for (guint i = 0; i < samples->n_quantities; i++)
    if (samples->spreads[i].n == 0)
      variances[i] = exp (log_sum / n);
  return variances;
}

static void
drop_given (HolFitter *self, GPtrArray *points)
{
  guint n_kept = 0;

  for (guint k = 0; k < self->n_unknowns; k++)
    {
      HolUnknown unknown = self->unknowns[k];

      if (!hol_fitter_is_given (self, &unknown))
        {
          self->unknowns[n_kept++] = unknown;
          continue;
        }
      self->values[unknown.slot] = self->groups[unknown.group].firsts[unknown.state];
      for (guint i = 0; i < points->len; i++)
        ((double *) points->pdata[i])[unknown.slot] = self->values[unknown.slot];
      g_free (unknown.powers);
    }
  self->n_unknowns = n_kept;
}

static void
add_noise (HolFitter *self, guint slot, double typical)
{
  if (!hol_fitter_lacks_noise (self, slot))
    return;

  self->unknowns = g_renew (HolUnknown, self->unknowns, self->n_unknowns + 1);
  self->unknowns[self->n_unknowns++] = (HolUnknown){
    .slot = slot,
    .state = -1,
    .high = INFINITY,
    .typical = typical,
    .powers = g_new0 (double, self->n_states),
  };
}

/* The noise of a state that nothing observed depends on, such as the recovered of an epidemic, is
 * left at 0 and not counted. */
static void
drop_idle_noises (HolFitter *self, const double *point)
{
  g_autoptr (HolObjective) objective = hol_objective_new (
      self, self->samples, hol_fitter_get_stage (self, 1e-6, 0), self->cancellable);
  g_autofree double *values = hol_fitter_copy_values (self, point);
  guint n_kept = 0;
  double usual;

  hol_fitter_share_noise (self, values, 0.5);
  usual = hol_objective_evaluate (objective, values, NULL);
  for (guint k = 0; k < self->n_unknowns; k++)
    {
      HolUnknown unknown = self->unknowns[k];
      guint state = unknown.slot - self->n_params;
      double kept = values[unknown.slot];

      values[unknown.slot] = 0;
      if (unknown.param == NULL && state < self->n_states && self->samples->spreads[state].n == 0
          && fabs (hol_objective_evaluate (objective, values, NULL) - usual) < 1e-9)
        g_free (unknown.powers);
      else
        self->unknowns[n_kept++] = unknown;
      values[unknown.slot] = kept;
    }
  self->n_unknowns = n_kept;
}

void
hol_fitter_take_up_noises (HolFitter *self, GPtrArray *points)
{
  const HolFitSamples *samples = self->samples;
  g_autofree double *variances = find_variances (self, points);

  drop_given (self, points);
  for (guint i = 0; i < self->n_states; i++)
    add_noise (self, hol_fitter_get_sigma_slot (self, i),
               variances[i] * (self->is_signed[i] ? gsl_pow_2 (self->sizes[i]) : 1)
                   / samples->interval);

  for (guint i = 0; i < samples->n_quantities; i++)
    {
      const HolSpread *spread = &samples->spreads[i];

      add_noise (self, hol_fitter_get_tau_slot (self, i),
                 variances[i]
                     * gsl_pow_2 (spread->law.kind == HOL_LAW_RAW     ? spread->mean
                                  : spread->law.kind == HOL_LAW_LOG1P ? MIN (spread->mean, 1)
                                                                      : 1));
    }
  drop_idle_noises (self, points->len > 0 ? points->pdata[0] : self->values);
}

static void
share (const HolFitter *self, const HolUnknown *unknown, double *values, double process_share)
{
  gboolean is_sigma = unknown->slot < hol_fitter_get_tau_slot (self, 0);

  if (unknown->param != NULL)
    return;

  if (self->problem->noise != HOL_NOISE_BOTH
      || unknown->slot >= hol_fitter_get_tau_slot (self, self->n_states))
    values[unknown->slot] = unknown->typical;
  else
    values[unknown->slot] = unknown->typical * (is_sigma ? process_share : 1 - process_share);
}

void
hol_fitter_share_noise (const HolFitter *self, double *values, double process_share)
{
  for (guint k = 0; k < self->n_unknowns; k++)
    share (self, &self->unknowns[k], values, process_share);
}

void
hol_fitter_shuffle_noise (const HolFitter *self, double *values, gsl_rng *random)
{
  g_autofree double *shares = g_new0 (double, self->n_states);

  for (guint k = 0; k < self->n_unknowns; k++)
    if (self->unknowns[k].param == NULL)
      {
        guint state = (self->unknowns[k].slot - self->n_params) % self->n_states;

        if (shares[state] == 0)
          shares[state] = gsl_rng_uniform (random) < 0.5 ? 0.02 : 0.95;
        share (self, &self->unknowns[k], values, shares[state]);
      }
}
