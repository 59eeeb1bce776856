/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-odds.h"
#include "hol-ridge.h"

/* Of all the runs, this share is nearest to the data, within these limits. */
#define NEAR_SHARE 0.25
#define MIN_NEAR 200
#define MAX_NEAR 2000

/* And of those, this share has a vote. */
#define VOTING_SHARE 0.1
#define MIN_VOTERS 50

/* So that a model with no vote is not called impossible. */
#define PRIOR_VOTES 0.5

/* The runs of all the models that are nearest to the data. */
typedef struct
{
  const HolTrials *const *trials;
  guint n_models;
  guint n_runs;
  const HolCloudNeighbour *nearest;
  guint *models; /* of each */
  guint *runs;   /* its number there */
} Pool;

/* Makes one dimension of @cloud what the ridge predicts for each run, less that for the data. */
static void
project (const HolRidge *ridge, const double *values, HolCloud *cloud, guint dimension)
{
  g_autofree double *residuals = g_new (double, cloud->n_points);
  double estimate = hol_ridge_fit (ridge, values, residuals);

  for (guint i = 0; i < cloud->n_points; i++)
    cloud->points[i * cloud->n_dimensions + dimension] = values[i] - residuals[i] - estimate;
}

/* Its first dimensions are how much each run looks like each model. */
static HolCloud *
new_likenesses (const Pool *pool, const HolRidge *ridge, guint n_further)
{
  guint n_dimensions = pool->n_models + n_further;
  HolCloud cloud = { pool->n_runs, n_dimensions,
                     g_new0 (double, (pool->n_runs + 1) * n_dimensions) };
  g_autofree double *is_own = g_new0 (double, pool->n_runs);

  for (guint model = 0; model < pool->n_models; model++)
    {
      for (guint i = 0; i < pool->n_runs; i++)
        is_own[i] = pool->models[i] == model;
      project (ridge, is_own, &cloud, model);
    }
  return g_memdup2 (&cloud, sizeof cloud);
}

/* A model that is a special case of another lies in the middle of it, where no linear function can
 * tell them apart. So to the likenesses it adds what each parameter seems to be, and its square. */
static HolCloud *
new_signs (const Pool *pool, const HolRidge *ridge)
{
  g_autofree double *places = g_new0 (double, pool->n_runs);
  guint dimension = pool->n_models;
  guint n_factors = 0;
  HolCloud *signs;

  for (guint model = 0; model < pool->n_models; model++)
    n_factors += pool->trials[model]->design->factors->len;
  signs = new_likenesses (pool, ridge, 2 * n_factors);

  for (guint model = 0; model < pool->n_models; model++)
    for (guint factor = 0; factor < pool->trials[model]->design->factors->len; factor++)
      {
        const HolDesign *design = pool->trials[model]->design;

        for (guint i = 0; i < pool->n_runs; i++)
          places[i] =
              pool->models[i] != model
                  ? 0.5
                  : hol_factor_find_share (hol_design_get_factor (design, factor),
                                           hol_design_get_value (design, pool->runs[i], factor));
        project (ridge, places, signs, dimension);
        for (guint i = 0; i < pool->n_runs; i++)
          {
            double *sign = signs->points + i * signs->n_dimensions + dimension;

            sign[1] = sign[0] * sign[0];
          }
        dimension += 2;
      }
  return signs;
}

/* Most summaries say nothing of which model made them, and would swamp those that do. So regression
 * finds how much each run looks like each model, and those that look most as the data do vote for
 * their own. Every second run, from @first, may vote, and the regression learns from the others. So
 * it has seen the voters no more than it has the data. */
static void
vote (const Pool *pool, const HolCloud *cloud, guint first, guint n_voters, double *votes)
{
  guint n = pool->n_runs;
  g_autoptr (HolRidge) wide = hol_ridge_new_for_half (cloud, pool->nearest, n, first);
  g_autoptr (HolCloud) signs = new_signs (pool, wide);
  g_autofree HolCloudNeighbour *order = g_new (HolCloudNeighbour, n);
  g_autofree HolCloudNeighbour *likest = NULL;
  g_autoptr (HolRidge) narrow = NULL;
  g_autoptr (HolCloud) likenesses = NULL;

  for (guint i = 0; i < n; i++)
    order[i] = (HolCloudNeighbour){ i, pool->nearest[i].distance };
  narrow = hol_ridge_new_for_half (signs, order, n, first);
  likenesses = new_likenesses (pool, narrow, 0);
  likest = hol_cloud_find_nearest (likenesses, n, n);

  for (guint i = 0; i < n && n_voters > 0; i++)
    if (likest[i].index % 2 == first)
      {
        votes[pool->models[likest[i].index]]++;
        n_voters--;
      }
}

void
hol_weigh_models (const HolTrials *const *trials, guint n_models, double *probabilities)
{
  g_autoptr (HolCloud) cloud = hol_cloud_new (trials, n_models);
  guint n =
      MIN (cloud->n_points, CLAMP ((guint) (NEAR_SHARE * cloud->n_points), MIN_NEAR, MAX_NEAR));
  guint n_voters = MAX ((guint) (VOTING_SHARE * n), MIN_VOTERS) / 2;
  g_autofree HolCloudNeighbour *nearest = hol_cloud_find_nearest (cloud, cloud->n_points, n);
  g_autofree guint *models = g_new0 (guint, n);
  g_autofree guint *runs = g_new (guint, n);

  for (guint i = 0; i < n; i++)
    {
      guint point = nearest[i].index;

      for (; point >= trials[models[i]]->runs->len; models[i]++)
        point -= trials[models[i]]->runs->len;
      runs[i] = g_array_index (trials[models[i]]->runs, guint, point);
    }

  for (guint model = 0; model < n_models; model++)
    probabilities[model] = PRIOR_VOTES;
  for (guint half = 0; half < 2; half++)
    vote (&(Pool){ trials, n_models, n, nearest, models, runs }, cloud, half, n_voters,
          probabilities);
  for (guint model = 0; model < n_models; model++)
    probabilities[model] /= 2 * n_voters + PRIOR_VOTES * n_models;
}
