/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The runs that are most like the data are kept, and regression moves the values of each to what
 * they would have been, had its summaries been the data's. That is done to probits of the values'
 * places in their priors, so that none can leave its prior. */

#include "hol-adjustment.h"
#include "hol-ridge.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

#define KEPT_SHARE 0.1
#define MIN_KEPT 200
#define MAX_KEPT 1000

/* Those that are kept are chosen from so many times as many. */
#define SHORTLIST_RATIO 5

/* In that choice, what the error of counting weighs against a parameter. */
#define TAU_WEIGHT 0.5

/* Keeps a probit finite. */
#define LEAST_SHARE 1e-9

/* Of the mean size of the residuals. Added to each, it keeps those near 0 from ruling their
 * logarithms. */
#define SIZE_FLOOR 0.3

static HolFactor *
new_tau_prior (const HolCensus *census, guint index)
{
  const HolSeriesColumn *column = hol_series_get_column (census->data, index);
  HolFactor prior = { g_strconcat ("tau_", column->id, NULL),
                      g_strdup_printf (_ ("Counting error of %s"), column->label),
                      .high = census->max_tau };

  return g_memdup2 (&prior, sizeof prior);
}

static GPtrArray *
list_priors (const HolTrials *trials)
{
  GPtrArray *priors = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_factor_free);

  for (guint i = 0; i < trials->design->factors->len; i++)
    g_ptr_array_add (priors, hol_factor_copy (hol_design_get_factor (trials->design, i)));
  for (guint i = 0; i < trials->census->n_columns && trials->census->max_tau > 0; i++)
    g_ptr_array_add (priors, new_tau_prior (trials->census, i));
  return priors;
}

static double *
list_probits (const HolTrials *trials,
              const GPtrArray *priors,
              guint index,
              const HolCloudNeighbour *runs,
              guint n)
{
  guint n_params = trials->design->factors->len;
  double *probits = g_new (double, n);

  for (guint i = 0; i < n; i++)
    {
      guint point = runs[i].index;
      double value = index < n_params
                         ? hol_design_get_value (trials->design,
                                                 g_array_index (trials->runs, guint, point), index)
                         : g_array_index (trials->taus, double,
                                          point * trials->census->n_columns + index - n_params);
      double share = hol_factor_find_share (priors->pdata[index], value);

      probits[i] = gsl_cdf_ugaussian_Pinv (CLAMP (share, LEAST_SHARE, 1 - LEAST_SHARE));
    }
  return probits;
}

/* Much of the distance between summaries is chance. So of the nearest runs, those are kept whose
 * summaries point to the same values as the data's do. */
static HolCloudNeighbour *
choose_runs (const HolTrials *trials, const HolCloud *cloud, const GPtrArray *priors, guint n_kept)
{
  guint n = MIN (cloud->n_points, SHORTLIST_RATIO * n_kept);
  g_autofree HolCloudNeighbour *shortlist = hol_cloud_find_nearest (cloud, cloud->n_points, n);
  g_autoptr (HolRidge) ridge = hol_ridge_new (cloud, shortlist, n);
  g_autofree double *residuals = g_new (double, n);
  g_autofree double *gaps = g_new0 (double, (n + 1) * priors->len);
  HolCloudNeighbour *kept;

  for (guint j = 0; j < priors->len; j++)
    {
      g_autofree double *probits = list_probits (trials, priors, j, shortlist, n);
      double estimate = hol_ridge_fit (ridge, probits, residuals);
      double weight = j < trials->design->factors->len ? 1 : TAU_WEIGHT;

      for (guint i = 0; i < n; i++)
        gaps[i * priors->len + j] = weight * (probits[i] - residuals[i] - estimate);
    }

  kept = hol_cloud_find_nearest (&(HolCloud){ n, priors->len, gaps }, n, n_kept);
  for (guint i = 0; i < n_kept; i++)
    kept[i].index = shortlist[kept[i].index].index;
  return kept;
}

/* Some runs tell more than others, such as those with little error. This gives the residuals of
 * all the size that is expected for the data, but none outside what is expected for the runs. */
static void
even_out (const HolRidge *ridge, double *residuals, guint n)
{
  g_autofree double *sizes = g_new (double, n);
  g_autofree double *misses = g_new (double, n);
  double floor = G_MINDOUBLE, least = INFINITY, most = -INFINITY;
  double wanted;

  for (guint i = 0; i < n; i++)
    floor += SIZE_FLOOR * fabs (residuals[i]) / n;
  for (guint i = 0; i < n; i++)
    sizes[i] = hol_log (fabs (residuals[i]) + floor);

  wanted = hol_ridge_fit (ridge, sizes, misses);
  for (guint i = 0; i < n; i++)
    {
      sizes[i] -= misses[i];
      least = fmin (least, sizes[i]);
      most = fmax (most, sizes[i]);
    }
  for (guint i = 0; i < n; i++)
    residuals[i] *= hol_exp (CLAMP (wanted, least, most) - sizes[i]);
}

static HolMarginal *
adjust (const HolRidge *ridge, const HolFactor *prior, const double *probits, guint n)
{
  g_autofree double *residuals = g_new (double, n);
  GArray *draws = g_array_sized_new (FALSE, FALSE, sizeof (double), n);
  double centre = hol_ridge_fit (ridge, probits, residuals);

  even_out (ridge, residuals, n);
  for (guint i = 0; i < n; i++)
    {
      double draw = hol_factor_sample (prior, gsl_cdf_ugaussian_P (centre + residuals[i]));

      g_array_append_val (draws, draw);
    }
  return hol_marginal_new (hol_factor_copy (prior), draws);
}

GPtrArray *
hol_trials_estimate (const HolTrials *trials, const HolCloud *cloud)
{
  guint n =
      MIN (cloud->n_points, CLAMP ((guint) (KEPT_SHARE * cloud->n_points), MIN_KEPT, MAX_KEPT));
  g_autoptr (GPtrArray) priors = list_priors (trials);
  g_autofree HolCloudNeighbour *kept = choose_runs (trials, cloud, priors, n);
  g_autoptr (HolRidge) ridge = hol_ridge_new (cloud, kept, n);
  GPtrArray *marginals = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_marginal_free);

  for (guint i = 0; i < priors->len; i++)
    {
      g_autofree double *probits = list_probits (trials, priors, i, kept, n);

      g_ptr_array_add (marginals, adjust (ridge, priors->pdata[i], probits, n));
    }
  return marginals;
}
