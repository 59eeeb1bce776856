/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-period.h"

#include "hol-forecast.h"
#include "hol-objective.h"
#include "hol-uncertainty.h"
#include <analysis/phase/hol-root-finder.h>
#include <analysis/phase/hol-stability.h>
#include <gsl/gsl_math.h>

/* Swings that shrink faster than this, against their angular speed, are not seen as a cycle. */
#define MAX_DAMPING 0.5

#define LOOKS_PER_CYCLE 16
#define MAX_LOOKS 10000

typedef struct
{
  HolOde *ode;
  gsize n;
  double *equilibrium; /* as last found, as is the next */
  double *orbit;
  double scale; /* of time */
  gboolean has_limit_cycle;
  gboolean is_cycling;
} Cycle;

/* Moves the orbit on to where its first state next rises through @level. Returns how long that
 * takes, or NaN. */
static double
go_round (Cycle *self, double level, guint *n_looks)
{
  g_autofree double *before = g_new (double, self->n);
  g_autofree double *rates = g_new (double, self->n);
  double step = self->scale / LOOKS_PER_CYCLE, time = 0;
  double low = 0, high = step, offset = step / 2;

  do
    {
      memcpy (before, self->orbit, self->n * sizeof *before);
      if ((*n_looks)++ > MAX_LOOKS || !hol_ode_continue (self->ode, 0, step, self->orbit, NULL))
        return NAN;
      time += step;
    }
  while (time == step || before[0] >= level || self->orbit[0] < level);

  for (guint i = 0; i < 60; i++)
    {
      double change;

      memcpy (self->orbit, before, self->n * sizeof *before);
      if (!hol_ode_continue (self->ode, 0, offset, self->orbit, NULL))
        return NAN;
      hol_ode_get_rates (self->ode, 0, self->orbit, rates);
      change = (level - self->orbit[0]) / rates[0];
      if (fabs (change) < 1e-11 * step)
        break;
      *(self->orbit[0] < level ? &low : &high) = offset;
      offset = offset + change > low && offset + change < high ? offset + change : (low + high) / 2;
    }
  return time - step + offset;
}

static double
time_limit_cycle (Cycle *self)
{
  double last = NAN, period = 0, change = NAN;
  guint n_looks = 0;

  while (!isnan (period))
    {
      change = fabs (period / last - 1);
      if (change < 1e-9)
        return period;
      last = period;
      period = go_round (self, self->equilibrium[0], &n_looks);
    }

  /* Close to its birth, a cycle draws orbits in very slowly. */
  return change < 1e-5 ? last : NAN;
}

static void
find_log_period (const HolFit *fit, const double *point, gpointer data, double *result)
{
  Cycle *self = data;
  g_autoptr (HolRootFinder) finder = hol_root_finder_new (self->ode, self->n, fit->fitter->sizes);
  g_autoptr (GArray) eigenvalues = NULL;
  const HolEigenvalue *leader;

  *result = NAN;
  hol_ode_set_values (self->ode, point);
  if ((point != fit->point && !self->is_cycling)
      || !hol_root_finder_solve_per_head (finder, self->equilibrium))
    return;
  for (guint i = 0; i < self->n; i++)
    if (self->equilibrium[i] < 0 && !fit->fitter->is_signed[i])
      return;

  /* A total that is conserved has an eigenvalue of 0, which is passed over. */
  eigenvalues = hol_find_eigenvalues (self->ode, 0, self->equilibrium, self->n);
  leader = NULL;
  for (guint i = 0; i < eigenvalues->len; i++)
    {
      const HolEigenvalue *value = &g_array_index (eigenvalues, HolEigenvalue, i);

      if (hypot (value->real, value->imaginary) * fit->fitter->samples->span > 1e-6
          && (leader == NULL || value->real > leader->real))
        leader = value;
    }
  if (leader == NULL)
    return;

  self->scale = 2 * G_PI / hypot (leader->real, leader->imaginary);
  if (point == fit->point)
    self->has_limit_cycle = leader->real * self->scale > 1e-6;
  if (self->has_limit_cycle)
    *result = log (time_limit_cycle (self));
  else if (point != fit->point || -leader->real < MAX_DAMPING * fabs (leader->imaginary))
    *result = log (2 * G_PI / fabs (leader->imaginary));
  self->is_cycling |= !isnan (*result);
}

static gboolean
has_own_rates (const HolFit *self)
{
  for (guint i = 0; i < self->fitter->n_params; i++)
    if (self->problem->settings[i].covariate != NULL
        || (self->problem->settings[i].is_separate && self->n_parts > 1))
      return FALSE;
  return self->n_states > 1
         && hol_system_has (self->problem->system,
                            HOL_SYSTEM_CONTINUOUS | HOL_SYSTEM_AUTONOMOUS | HOL_SYSTEM_EVENTLESS)
         && hol_system_get_method (self->problem->system, self->point) == HOL_METHOD_ADAPTIVE;
}

/* The mean of the fitted values is a good guess at the equilibrium, and the last at an orbit. */
static void
guess (const HolFit *self, Cycle *cycle)
{
  for (guint i = 0; i < self->n_states; i++)
    for (guint part = 0, n = 0; part < self->n_parts; part++)
      {
        const HolSeries *points = self->parts[part].points;
        const double *fitted = hol_agreement_get_values (&self->agreements[i], points, "_fitted");

        for (guint row = 0; row < hol_series_get_n_rows (points); row++)
          if (fabs (fitted[row]) > 0)
            {
              cycle->equilibrium[i] += (fitted[row] - cycle->equilibrium[i]) / ++n;
              cycle->orbit[i] = fitted[row];
            }
      }
}

void
hol_fit_find_period (HolFit *self)
{
  g_autoptr (HolOde) ode = hol_ode_new (self->problem->system);
  g_autofree double *equilibrium = g_new0 (double, self->n_states);
  g_autofree double *orbit = g_new0 (double, self->n_states);
  Cycle cycle = { ode, self->n_states, equilibrium, orbit };
  g_autofree double *variance = NULL;
  double logarithm, reach;

  if (!has_own_rates (self))
    return;

  guess (self, &cycle);
  hol_ode_set_effort (ode, HOL_FINAL_TOLERANCE, 1000);
  variance = hol_fit_propagate (self, find_log_period, &cycle, 1, &logarithm);
  if (isnan (logarithm))
    return;

  /* As many standard errors as a profile that is a parabola would reach. */
  reach = self->is_least_squares ? hol_fitter_get_t (self->fitter)
                                 : sqrt (hol_fitter_get_threshold (self->fitter, 0));
  self->has_limit_cycle = cycle.has_limit_cycle;
  self->period.value = exp (logarithm);
  if (*variance == 0)
    return;

  self->period.status = HOL_ESTIMATE_FOUND;
  self->period.se = self->period.value * sqrt (*variance);
  self->period.low = exp (logarithm - reach * sqrt (*variance));
  self->period.high = exp (logarithm + reach * sqrt (*variance));
  self->period.has_interval = TRUE;
}
