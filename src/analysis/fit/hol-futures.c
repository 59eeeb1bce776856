/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-futures.h"

#include "hol-objective.h"
#include "hol-swarm.h"
#include "hol-uncertainty.h"
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>

#define TOLERANCE 1e-6

/* Each point gets a batch of runs. A very long forecast takes fewer points. */
#define N_POINTS 128
#define LEAST_POINTS 8
#define MAX_POINT_ROWS 12800

#define MAX_HALVINGS 8

struct _HolFutures
{
  const HolFit *fit;
  GPtrArray *points; /* drawn about the estimates, once they are needed */
};

HolFutures *
hol_futures_new (const HolFit *fit)
{
  HolFutures *self = g_new (HolFutures, 1);

  *self = (HolFutures){ fit, g_ptr_array_new_with_free_func (g_free) };
  return self;
}

void
hol_futures_free (HolFutures *self)
{
  g_ptr_array_unref (self->points);
  g_free (self);
}

/* Moves the rates and initial values along their axes, by @scale times @factor times @shocks. */
static void
displace (
    const HolFit *fit, const double *factor, const double *shocks, double scale, double *point)
{
  gsize p = fit->fitter->n_unknowns;

  for (gsize k = 0; k < p; k++)
    {
      const HolUnknown *unknown = &fit->fitter->unknowns[k];
      double value = fit->doubted_point[unknown->slot], shift = 0;
      HolAxis axis = hol_unknown_get_axis (unknown, value);

      for (gsize j = 0; j <= k; j++)
        shift += scale * factor[k * p + j] * shocks[j];
      if (unknown->param != NULL && shift != 0)
        value = hol_axis_unwarp (&axis, hol_axis_warp (&axis, value)
                                            + shift / hol_axis_get_slope (&axis, value));
      point[unknown->slot] = CLAMP (value, unknown->low, unknown->high);
    }
}

/* They come in opposite pairs, from the estimates' normal law. Where the likelihood's ridge bends
 * away from that, a draw fits far worse than it should, and is pulled in until it does not. All
 * spreads are widened as Student's t widens a band. */
static void
draw_points (HolFutures *self, HolSwarm *swarm)
{
  const HolFit *fit = self->fit;
  const HolFitter *fitter = fit->fitter;
  guint p = fitter->n_unknowns;
  double z = gsl_cdf_ugaussian_Pinv (0.975),
         widening = hol_fitter_get_t (fitter) * sqrt (hol_fitter_get_bias (fitter)) / z;
  g_autoptr (HolObjective) objective = hol_objective_new (
      fitter, fitter->samples, hol_fitter_get_stage (fitter, TOLERANCE, 0), fitter->cancellable);
  double least = hol_objective_evaluate (objective, fit->doubted_point, NULL);
  double unit = (hol_fitter_get_threshold (fitter, least) - least) / (z * z);
  g_autofree double *factor =
      p > 0 ? hol_factorize_covariance (fit->doubted_covariance->data, p) : NULL;
  g_autofree double *shocks = g_new0 (double, p);

  while (self->points->len < N_POINTS)
    {
      double *point = hol_fitter_copy_values (fitter, fit->doubted_point);
      double allowed = least + unit * z * z;

      for (guint k = 0; k < p; k++)
        {
          shocks[k] = self->points->len % 2 == 0 ? hol_swarm_draw (swarm, 1) : -shocks[k];
          allowed += 3 * unit * shocks[k] * shocks[k];
        }
      for (int i = 0; p > 0 && i <= MAX_HALVINGS; i++)
        {
          displace (fit, factor, shocks, i < MAX_HALVINGS ? ldexp (widening, -i) : 0, point);
          if (hol_objective_evaluate (objective, point, NULL) <= allowed)
            break;
        }

      for (guint slot = hol_fitter_get_sigma_slot (fitter, 0);
           slot < hol_fitter_get_tau_slot (fitter, fit->n_agreements); slot++)
        point[slot] *= widening * widening;
      g_ptr_array_add (self->points, point);
    }
}

/* What might be observed of a true @value. */
static double
observe (const HolLaw *law, double value, double noise, HolSwarm *swarm)
{
  if (law->kind != HOL_LAW_COUNT)
    {
      value = hol_law_unscale (law, hol_law_scale (law, value) + hol_swarm_draw (swarm, noise));
      return law->limit > 0 && value < law->limit ? 0 : value;
    }

  value = fmax (value, 0) * (noise > 1e-12 ? gsl_ran_gamma (swarm->random, 1 / noise, noise) : 1);
  return value < 1e6 ? gsl_ran_poisson (swarm->random, value)
                     : round (value + hol_swarm_draw (swarm, value));
}

typedef struct
{
  const double *times;
  guint n_times;
  gsize stride; /* the room for runs */
  gsize n_runs;
  double *truths; /* [(row * n_agreements + quantity) * stride + run], as is the next */
  double *observations;
} Runs;

static void
record (Runs *self, const HolFit *fit, HolSwarm *swarm, gsize row)
{
  HolSwarmRow *quantities;

  for (guint i = 0; i < swarm->n_states; i++)
    hol_swarm_shake (swarm, 0, i, hol_swarm_get_debt (swarm, 0, i));

  quantities = hol_swarm_measure (swarm, 0);
  for (guint i = 0; i < fit->n_agreements; i++)
    for (gsize particle = 0; particle < HOL_SWARM_BATCH; particle++)
      {
        gsize at = (row * fit->n_agreements + i) * self->stride + self->n_runs + particle;

        self->truths[at] = quantities[i][particle];
        self->observations[at] =
            observe (&fit->agreements[i].law, self->truths[at],
                     swarm->point[hol_fitter_get_tau_slot (fit->fitter, i)], swarm);
      }
}

/* A batch counts only if it reaches the end. */
static void
run_batch (Runs *self, const HolFit *fit, HolSwarm *swarm, double time)
{
  for (gsize row = 0; row < self->n_times; time = self->times[row++])
    {
      if (!hol_swarm_advance (swarm, time, self->times[row], NULL))
        return;
      record (self, fit, swarm, row);
    }
  self->n_runs += swarm->n_particles;
}

/* NaN if any value is. */
static double
find_quantile (double *values, gsize n, double share)
{
  for (gsize i = 0; i < n; i++)
    if (isnan (values[i]))
      return NAN;
  return gsl_stats_select (values, 1, n, (gsize) (share * (double) n));
}

HolOutlook *
hol_futures_foresee (HolFutures *self, guint group, const double *times, guint n_times)
{
  const HolFit *fit = self->fit;
  const HolFitter *fitter = fit->fitter;
  gsize n = (gsize) n_times * fit->n_agreements;
  gsize n_points = CLAMP (MAX_POINT_ROWS / n_times, LEAST_POINTS, N_POINTS);
  Runs runs = { times, n_times, n_points * HOL_SWARM_BATCH };
  g_autoptr (HolSwarm) swarm = NULL;
  g_autoptr (HolKalman) kalman = NULL;
  g_autofree double *room = NULL;
  HolOutlook *outlooks;

  if (!hol_system_has (fitter->problem->system, HOL_SYSTEM_EVENTLESS))
    return NULL;

  swarm = hol_swarm_new (fitter, HOL_SWARM_BATCH, group);
  kalman = hol_kalman_new (fitter, 1, TOLERANCE, fitter->cancellable);
  runs.truths = room = g_new0 (double, (2 * n * runs.stride));
  runs.observations = room + n * runs.stride;
  if (self->points->len == 0)
    draw_points (self, swarm);

  for (guint i = 0; i < n_points; i++)
    if (hol_kalman_follow (kalman, fitter->samples, group, self->points->pdata[i], INFINITY, NULL))
      {
        hol_swarm_scatter (swarm, kalman, group, self->points->pdata[i]);
        run_batch (&runs, fit, swarm, fit->parts[group].end_time);
      }
  if (runs.n_runs < runs.stride / 2)
    return NULL;

  outlooks = g_new (HolOutlook, n);
  for (gsize i = 0; i < n; i++)
    outlooks[i] = (HolOutlook){
      find_quantile (&runs.truths[i * runs.stride], runs.n_runs, 0.5),
      find_quantile (&runs.observations[i * runs.stride], runs.n_runs, 0.025),
      find_quantile (&runs.observations[i * runs.stride], runs.n_runs, 0.975),
    };
  return outlooks;
}
