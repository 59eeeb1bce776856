/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-objective-private.h"

#include <gsl/gsl_math.h>
#include <gsl/gsl_statistics_double.h>

#define LONGEST_NUDGE 1e-4

/* A 0 draws the tether down only this far, on the warped scale, lest the population die out. */
#define WARPED_TRACE 0.4

/* Among walls, on the same scale: an ordinary residual, and one that is an event out of place. */
#define SOFT_RESIDUAL 0.1
#define JUMP 0.4

static HolObjective *
objective_new (const HolFitter *fitter,
               const HolFitSamples *samples,
               HolSearchStage stage,
               GCancellable *cancellable,
               guint n_lanes)
{
  HolObjective *self = g_new0 (HolObjective, 1);

  self->fitter = fitter;
  self->samples = samples;
  self->stage = stage;
  self->cancellable = cancellable;
  self->n_lanes = n_lanes;
  self->rates = g_new0 (double, fitter->n_states);
  self->stretches = g_new0 (double, fitter->n_states);
  self->last_slopes = g_new0 (double, ((gsize) fitter->n_states * n_lanes));
  self->residuals = g_new0 (double, (gsize) samples->n_values *n_lanes);

  if (stage.measure == HOL_MISFIT_DEVIANCE)
    {
      self->kalman = hol_kalman_new (fitter, n_lanes, stage.tolerance, cancellable);
      self->ensemble = hol_kalman_get_ensemble (self->kalman);
      self->innovations = g_new0 (HolInnovation, (gsize) samples->n_values * n_lanes);
    }
  else
    self->ensemble = hol_ensemble_new (fitter, n_lanes, 1, stage.tolerance, cancellable);
  return self;
}

HolObjective *
hol_objective_new (const HolFitter *fitter,
                   const HolFitSamples *samples,
                   HolSearchStage stage,
                   GCancellable *cancellable)
{
  return objective_new (fitter, samples, stage, cancellable, 1);
}

HolObjective *
hol_objective_new_bundle (const HolObjective *self, guint n_wanted, gboolean is_rough)
{
  HolSearchStage stage = self->stage;

  stage.tolerance = is_rough ? HOL_ROUGH_TOLERANCE : stage.tolerance;
  return objective_new (self->fitter, self->samples, stage, self->cancellable, n_wanted);
}

void
hol_objective_free (HolObjective *self)
{
  if (self->kalman != NULL)
    hol_kalman_free (self->kalman);
  else
    hol_ensemble_free (self->ensemble);
  g_free (self->rates);
  g_free (self->stretches);
  g_free (self->last_slopes);
  g_free (self->residuals);
  g_free (self->innovations);
  g_free (self);
}

static void
match_lane (HolObjective *self, gsize row, gsize first, guint lane, double *residuals)
{
  const HolFitSamples *samples = self->samples;
  gsize n = samples->n_quantities;
  gsize last = MAX (row, first + 1) - 1;
  double gap = samples->times[row] - samples->times[last];
  double *state = hol_ensemble_gather (self->ensemble, lane, 0);
  double *last_slopes = &self->last_slopes[(gsize) lane * samples->n_states];

  hol_ode_get_rates (hol_ensemble_get_ode (self->ensemble, lane), samples->times[row], state,
                     self->rates);
  for (gsize i = 0; i < samples->n_states; i++)
    {
      double slope = self->rates[i] * self->stretches[i];
      double rise = samples->warped[row * n + i] - samples->warped[last * n + i];

      if (!isnan (samples->values[row * n + i]))
        *residuals++ = row > first ? rise - gap * (slope + last_slopes[i]) / 2 : 0;
      last_slopes[i] = slope;
    }
  for (gsize i = samples->n_states; i < n; i++)
    if (!isnan (samples->values[row * n + i]))
      *residuals++ =
          samples->warped[row * n + i]
          - hol_spread_warp (&samples->spreads[i], hol_ensemble_derive (self->ensemble, lane, i));
}

static double *
match_slopes (HolObjective *self, guint group, double *residuals)
{
  const HolFitSamples *samples = self->samples;

  for (gsize row = samples->starts[group]; row < samples->starts[group + 1]; row++)
    {
      for (guint i = 0; i < samples->n_states; i++)
        {
          const HolSpread *spread = &samples->spreads[i];
          double value =
              hol_spread_unwarp (spread, samples->warped[row * samples->n_quantities + i]);

          self->stretches[i] = 1 / hypot (spread->knee, value);
          for (guint lane = 0; lane < self->n_lanes; lane++)
            *hol_ensemble_get_state (self->ensemble, lane, 0, i) = value;
        }

      hol_ensemble_jump (self->ensemble, samples->times[row]);
      for (gsize lane = 0; lane < self->n_lanes; lane++)
        match_lane (self, row, samples->starts[group], lane, &residuals[lane * samples->n_values]);
      for (guint i = 0; i < samples->n_quantities; i++)
        residuals += !isnan (hol_fit_samples_get (samples, row, i));
    }
  return residuals;
}

/* Cauchy's loss. An event on the wrong side of a row then costs little, and hides nothing else. */
static double
soften (double residual)
{
  return copysign (SOFT_RESIDUAL * sqrt (log1p (gsl_pow_2 (residual / SOFT_RESIDUAL))), residual);
}

static double
tether (HolObjective *self, gsize row, guint quantity, guint lane)
{
  const HolSpread *spread = &self->samples->spreads[quantity];
  gsize cell = row * self->samples->n_quantities + quantity;
  double solution = hol_ensemble_measure (self->ensemble, lane, 0, quantity);
  double target = self->samples->warped[cell];
  double warped = hol_spread_warp (spread, solution);

  if (target == 0 && spread->law.kind != HOL_LAW_RAW)
    target = MIN (warped, WARPED_TRACE);
  if (self->stage.is_soft && self->stage.pull < 1)
    target = warped + (target - warped) / (1 + gsl_pow_4 ((target - warped) / JUMP));
  if (quantity < self->samples->n_states)
    *hol_ensemble_get_state (self->ensemble, lane, 0, quantity) =
        hol_spread_unwarp (spread, warped + self->stage.pull * (target - warped));
  return self->stage.is_soft ? soften (self->samples->warped[cell] - warped)
                             : self->samples->warped[cell] - warped;
}

static void
observe (HolObjective *self, gsize row, guint quantity, double *residuals)
{
  const HolFitSamples *samples = self->samples;
  const HolLaw *law = &samples->spreads[quantity].law;
  gboolean is_tethered = self->stage.measure != HOL_MISFIT_SQUARES;
  double scaled =
      is_tethered ? 0 : hol_law_scale (law, hol_fit_samples_get (samples, row, quantity));

  for (gsize lane = 0; lane < self->n_lanes; lane++)
    residuals[lane * samples->n_values] =
        is_tethered
            ? tether (self, row, quantity, lane)
            : scaled
                  - hol_law_scale (law, hol_ensemble_measure (self->ensemble, lane, 0, quantity));
}

/* Returns the end of the group's residuals, or NULL. */
static double *
integrate (HolObjective *self, guint group, double *residuals)
{
  const HolFitSamples *samples = self->samples;

  for (gsize row = samples->starts[group]; row < samples->starts[group + 1]; row++)
    {
      if (!hol_ensemble_advance (self->ensemble, samples->times[row], NULL))
        return NULL;

      for (guint i = 0; i < samples->n_quantities; i++)
        if (!isnan (hol_fit_samples_get (samples, row, i)))
          observe (self, row, i, residuals++);
    }

  return residuals;
}

static double
sum_squares (HolObjective *self, const double *values, double *residuals)
{
  double *next = residuals;
  double sum = 0;

  for (guint group = 0; group < self->samples->n_groups; group++)
    {
      hol_ensemble_start (self->ensemble, group, values);
      next =
          (self->stage.measure == HOL_MISFIT_SLOPES ? match_slopes : integrate) (self, group, next);
      if (next == NULL)
        return INFINITY;
    }

  for (guint i = 0; i < self->samples->n_values * self->n_lanes; i++)
    sum += residuals[i] * residuals[i];
  return sum;
}

static double
sum_deviances (HolObjective *self, const double *values, double *residuals)
{
  HolInnovation *next = self->innovations;
  double sum = 0;

  for (guint group = 0; group < self->samples->n_groups; group++)
    if (!hol_kalman_follow (self->kalman, self->samples, group, values, INFINITY, &next))
      return INFINITY;

  for (guint i = 0; i < self->samples->n_values * self->n_lanes; i++)
    {
      sum += self->innovations[i].deviance;
      residuals[i] = self->innovations[i].residual;
    }
  return sum;
}

double
hol_objective_evaluate (HolObjective *self, const double *values, double *residuals)
{
  double misfit = (self->kalman != NULL ? sum_deviances : sum_squares) (
      self, values, residuals != NULL ? residuals : self->residuals);

  return fabs (misfit) < HOL_REFUSED ? misfit : INFINITY;
}

double
hol_measure_level_line (const HolFitSamples *samples, HolMisfit measure)
{
  g_autofree double *values = g_new (double, samples->n_rows);
  gsize stride = samples->n_quantities;
  double sse = 0;

  if (measure == HOL_MISFIT_DEVIANCE)
    return samples->n_values;

  for (gsize i = 0; i < stride; i++)
    {
      gsize n = 0;

      for (gsize cell = i; cell < samples->n_rows * stride; cell += stride)
        if (!isnan (samples->values[cell]))
          values[n++] = measure == HOL_MISFIT_SQUARES
                            ? hol_law_scale (&samples->spreads[i].law, samples->values[cell])
                            : samples->warped[cell];
      sse += gsl_stats_tss (values, 1, n);
    }

  return sse;
}

gboolean
hol_objective_differentiate (
    HolObjective *self, const double *values, guint unknown, double least_step, double *slopes)
{
  const HolFitter *fitter = self->fitter;
  guint n = self->samples->n_values;
  const HolUnknown *bounds = &fitter->unknowns[unknown];
  guint slot = bounds->slot;
  HolAxis axis = hol_unknown_get_axis (bounds, values[slot]);
  double noise = 1e-10 * hol_measure_level_line (self->samples, self->stage.measure);
  g_autofree double *moved = hol_fitter_copy_values (fitter, values);
  g_autofree double *above = g_new0 (double, n);
  g_autofree double *below = g_new0 (double, n);
  double last_middle = NAN;

  for (int i = 0; LONGEST_NUDGE / gsl_pow_int (10, i) > least_step / 2; i++)
    {
      double nudge = LONGEST_NUDGE / gsl_pow_int (10, i);
      double step = nudge * hol_axis_get_slope (&axis, values[slot]);
      double middle = CLAMP (values[slot], bounds->low + step, bounds->high - step);
      double rise = 0, bend = 0;

      /* Past a bound, the residuals may jump. */
      if (2 * step > bounds->high - bounds->low)
        continue;
      if (middle != last_middle)
        {
          moved[slot] = last_middle = middle;
          if (isinf (hol_objective_evaluate (self, moved, NULL)))
            return FALSE;
        }

      moved[slot] = middle + step;
      if (isinf (hol_objective_evaluate (self, moved, above)))
        continue;
      moved[slot] = middle - step;
      if (isinf (hol_objective_evaluate (self, moved, below)))
        continue;

      for (guint j = 0; j < n; j++)
        {
          slopes[j] = (above[j] - below[j]) / (2 * nudge);
          rise += gsl_pow_2 (above[j] - below[j]);
          bend += gsl_pow_2 (above[j] - 2 * self->residuals[j] + below[j]);
        }
      if (bend <= 1e-4 * rise + noise)
        return TRUE;
    }

  return FALSE;
}

guint64
hol_objective_get_n_steps (const HolObjective *self)
{
  return hol_ensemble_get_n_steps (self->ensemble) + self->n_bundled_steps;
}
