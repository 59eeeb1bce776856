/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-calibrator.h"

#include <analysis/hol-scramble.h>
#include <gsl/gsl_sort_double.h>

/* The second lowest and highest of so many hold 95% of further runs. */
#define N_RUNS 79
#define TAIL 0.025

typedef struct
{
  const HolCalibrator *calibrator;
  const HolPosterior *posterior;
  const HolSweepOptions *options;
  HolPlan *plan;
  gsize size; /* of a run's values */

  guint next_run;
  HolSweepCount count;
  double *values[N_RUNS]; /* NULL for one that failed */
} Band;

/* The draws are in order of nearness to the data, so they are taken from all along. */
static double
get_draw (const HolPosterior *posterior, guint marginal, guint run)
{
  const GArray *draws = ((const HolMarginal *) posterior->marginals->pdata[marginal])->draws;

  return g_array_index (draws, double, run * draws->len / N_RUNS);
}

static HolPlan *
new_plan (const Band *self, GError **error)
{
  const HolCandidate *candidate = hol_calibrator_get_candidate (self->calibrator, 0);
  g_autoptr (GPtrArray) factors = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_factor_free);
  g_autoptr (HolDesign) design = NULL;
  guint n_params = self->posterior->n_params;

  for (guint i = 0; i < n_params; i++)
    {
      HolFactor *factor = hol_factor_copy (hol_design_get_factor (candidate->plan->design, i));

      factor->n_levels = N_RUNS;
      factor->values = g_new (double, N_RUNS);
      for (guint run = 0; run < N_RUNS; run++)
        factor->values[run] = get_draw (self->posterior, i, run);
      g_ptr_array_add (factors, factor);
    }

  design = hol_design_new (n_params > 0 ? HOL_DESIGN_POINTS : HOL_DESIGN_GRID, factors, 0,
                           n_params > 0 ? 1 : N_RUNS, self->calibrator->rules.seed - 1, error);
  return design != NULL ? hol_candidate_plan (candidate, design, &candidate->plan->protocol, error)
                        : NULL;
}

static gboolean
choose_next (gpointer data, guint *run, GError **error)
{
  Band *self = data;

  *run = self->next_run < N_RUNS ? self->next_run++ : HOL_NO_RUN;
  return TRUE;
}

static double *
observe (const Band *self, const HolResult *result)
{
  const HolCensus *census = self->calibrator->census;
  HolRandom random = hol_random_open (hol_scramble (~self->plan->design->seed), result->run);
  g_autofree double *values = g_new (double, self->size);
  double taus[HOL_CENSUS_MAX_COLUMNS] = { 0 };

  for (guint i = self->posterior->n_params; i < self->posterior->marginals->len; i++)
    taus[i - self->posterior->n_params] = get_draw (self->posterior, i, result->run);
  hol_candidate_read_run (hol_calibrator_get_candidate (self->calibrator, 0), census, self->plan,
                          result, values);
  return hol_census_take (census, &random, taus, values) ? g_steal_pointer (&values) : NULL;
}

static gboolean
take_run (gpointer data, const HolPoolReply *reply, GError **error)
{
  Band *self = data;

  if (!reply->result->has_failed)
    self->values[reply->result->run] = observe (self, reply->result);

  self->count.n_ok++;
  if (self->options->progress != NULL)
    self->options->progress (&self->count, reply->seconds * hol_sweep_count_get_left (&self->count),
                             self->options->user_data);
  return TRUE;
}

static void
find_quantiles (const Band *self, double **band)
{
  for (guint part = 0; part < HOL_BAND_N_PARTS; part++)
    band[part] = g_new (double, self->size);

  for (gsize i = 0; i < self->size; i++)
    {
      double sorted[N_RUNS] = { NAN };
      guint n = 0;

      for (guint run = 0; run < N_RUNS; run++)
        if (self->values[run] != NULL && isfinite (self->values[run][i]))
          sorted[n++] = self->values[run][i];

      n = MAX (n, 1);
      band[HOL_BAND_EXAMPLE][i] = sorted[0];
      gsl_sort (sorted, 1, n);
      band[HOL_BAND_LOW][i] = hol_find_quantile (sorted, n, TAIL);
      band[HOL_BAND_MEDIAN][i] = hol_find_quantile (sorted, n, 0.5);
      band[HOL_BAND_HIGH][i] = hol_find_quantile (sorted, n, 1 - TAIL);
    }
}

gboolean
hol_calibrator_add_band (const HolCalibrator *self,
                         HolCalibration *calibration,
                         const HolSweepOptions *options,
                         GCancellable *cancellable,
                         GError **error)
{
  guint n_jobs = options->n_jobs > 0 ? options->n_jobs : hol_pool_count_processors ();
  Band band = { self, hol_calibration_get_posterior (calibration, 0), options,
                .size = (gsize) self->census->n_rows * self->census->n_columns,
                .count = { N_RUNS } };
  g_autoptr (HolPlan) plan = band.plan = new_plan (&band, error);
  const HolPoolWork work = { plan,
                             .n_workers = MIN (n_jobs, N_RUNS),
                             .n_threads = MAX (options->n_threads, 1),
                             .patience = options->patience,
                             .choose = choose_next,
                             .take = take_run,
                             .user_data = &band };
  gboolean succeeded = plan != NULL && hol_pool_run (&work, cancellable, error);

  if (succeeded)
    find_quantiles (&band, calibration->band);
  for (guint run = 0; run < N_RUNS; run++)
    {
      calibration->n_band_failures += band.values[run] == NULL;
      g_free (band.values[run]);
    }
  return succeeded;
}
