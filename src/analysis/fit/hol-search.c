/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The search goes in rounds. Each draws a set of starts, and takes them through a ladder of stages,
 * from the easiest measure to the true one. Starts join the ladder at different rungs, and between
 * rungs those that have met, or fallen far behind, are dropped. All drawing and sorting is done on
 * one thread, so the number of threads cannot change the result. */

#include "hol-search-private.h"

#include "hol-fences.h"
#include "hol-noises.h"

#define MAX_ROUNDS 10
#define N_FINALISTS 4

/* Of the data's variation: a fit that leaves more is poor. */
#define POOR_SHARE 0.5

/* A fall in the deviance that counts as progress, and a rise that leaves a minimum no chance. */
#define LEAST_FALL 0.01
#define FINALISTS_REACH 8

static void
add_stage (HolSearch *search, HolMisfit measure, double pull, double tolerance, guint n_iterations)
{
  search->stages[search->n_stages++] = (HolSearchStage){
    measure,
    pull,
    tolerance,
    n_iterations,
    hol_measure_level_line (search->samples, measure),
    hol_fitter_has_walls (search->fitter),
  };
}

/* The data's slopes are not the rates of a map, nor where events make it jump. */
static void
plan_slopes (HolSearch *search)
{
  gboolean is_all_observed = TRUE;

  for (guint i = 0; i < search->samples->n_states; i++)
    is_all_observed = is_all_observed && search->samples->spreads[i].n > 0;
  if (is_all_observed
      && hol_system_has (search->fitter->problem->system,
                         HOL_SYSTEM_EVENTLESS | HOL_SYSTEM_CONTINUOUS))
    add_stage (search, HOL_MISFIT_SLOPES, 0, 1e-6, 40);
}

static void
plan_one_step (HolSearch *search)
{
  plan_slopes (search);
  add_stage (search, HOL_MISFIT_TETHERED, 1, 1e-5, 20);
}

/* Before a likelihood, a tether with no pull stands for least squares, since it takes any zeros. */
static void
plan_trajectory (HolSearch *search)
{
  const HolFitSamples *samples = search->samples;
  guint n_rows = samples->n_rows / samples->n_groups;
  guint rows_per_swing = n_rows / MAX (samples->n_swings, 2);

  if (hol_system_has (search->fitter->problem->system, HOL_SYSTEM_CONTINUOUS)
      && !hol_fitter_has_walls (search->fitter))
    plan_slopes (search);
  else
    plan_one_step (search);

  /* The tether lets the solution run free for about so many rows. */
  for (guint slack = MAX (2, rows_per_swing / 3); slack < n_rows / 2; slack *= 3)
    add_stage (search, HOL_MISFIT_TETHERED, 1.0 / slack, 1e-5, 20);

  if (hol_fitter_has_walls (search->fitter))
    add_stage (search, HOL_MISFIT_TETHERED, 0, 1e-6, 50);
  add_stage (search, search->fitter->is_least_squares ? HOL_MISFIT_SQUARES : HOL_MISFIT_TETHERED, 0,
             1e-6, 50);
  search->stages[search->n_stages - 1].is_soft = FALSE;
}

/* In a large fit, only the starts that lead after a few steps go on. */
static void
plan_likelihood (HolSearch *search)
{
  gboolean is_large = hol_fitter_is_large (search->fitter);

  if (is_large)
    add_stage (search, HOL_MISFIT_DEVIANCE, 0, 1e-6, 5);
  add_stage (search, HOL_MISFIT_DEVIANCE, 0, 1e-6, 40);
  for (guint i = 0; is_large && i < search->n_stages; i++)
    search->stages[i].enough = LEAST_FALL / 2;
}

static gboolean
is_by_likelihood (const HolSearch *search)
{
  return search->stages[0].measure == HOL_MISFIT_DEVIANCE;
}

/* Descending */

static void
descend (gpointer task, gpointer user_data)
{
  const HolFitter *fitter = user_data;
  HolSearchStart *start = task;
  HolMinimum *minimum = &start->minimum;
  g_autoptr (HolObjective) objective =
      hol_objective_new (fitter, start->samples, start->stage, fitter->cancellable);

  minimum->misfit = hol_objective_minimize (objective, minimum->values, NULL);
  if (start->stage.measure != HOL_MISFIT_SLOPES && start->stage.pull == 0
      && isfinite (minimum->misfit) && hol_objective_is_aliased (objective, minimum->values))
    minimum->misfit = INFINITY;
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  double first = (*(const HolSearchStart *const *) a)->minimum.misfit;
  double second = (*(const HolSearchStart *const *) b)->minimum.misfit;

  return (first > second) - (first < second);
}

gboolean
hol_fitter_have_met (const HolFitter *self, const double *first, const double *second)
{
  for (guint k = 0; k < self->n_unknowns; k++)
    {
      const HolUnknown *unknown = &self->unknowns[k];
      double a = first[unknown->slot];
      double b = second[unknown->slot];

      if (fabs (a - b) > 0.05 * (fabs (a) + fabs (b)) + 1e-3 * unknown->typical
          || (unknown->is_date && fabs (a - b) > 0.1 * self->samples->span))
        return FALSE;
    }

  return TRUE;
}

/* Sorts @starts, and keeps at most @n_kept that differ. */
static void
winnow (const HolFitter *fitter, GPtrArray *starts, guint n_kept)
{
  g_ptr_array_sort (starts, compare_starts);

  for (guint i = 0; i < starts->len;)
    {
      const HolMinimum *minimum = g_ptr_array_index (starts, i);
      gboolean is_kept = i < n_kept && isfinite (minimum->misfit);

      for (guint j = 0; j < i && is_kept; j++)
        is_kept = !hol_fitter_have_met (
            fitter, ((HolMinimum *) g_ptr_array_index (starts, j))->values, minimum->values);

      if (is_kept)
        i++;
      else
        g_ptr_array_remove_index (starts, i);
    }
}

static void
run_stage (HolSearch *search, GPtrArray *starts, const HolFitSamples *samples, HolSearchStage stage)
{
  for (guint i = 0; i < starts->len; i++)
    {
      HolSearchStart *start = g_ptr_array_index (starts, i);

      start->samples = samples;
      start->stage = stage;
    }

  hol_fitter_run_tasks (search->fitter, starts, descend, 0.2 / search->n_stages);
}

static double
get_least_misfit (const HolSearch *search)
{
  return search->found->len > 0 ? ((HolMinimum *) g_ptr_array_index (search->found, 0))->misfit
                                : INFINITY;
}

/* Drops the @starts, which are sorted, that are far behind the best that the stage has seen. */
static void
raise_bar (HolSearchStage *stage, GPtrArray *starts)
{
  for (guint i = 0; i < starts->len; i++)
    {
      const HolMinimum *minimum = g_ptr_array_index (starts, i);

      stage->sse_to_beat = fmin (stage->sse_to_beat, 1.5 * minimum->misfit);
      if (i > 0 && minimum->misfit > 2 * stage->sse_to_beat)
        g_ptr_array_set_size (starts, (int) i);
    }
}

/* Empties @waiting. Returns whether the round found a better minimum than any before. */
static gboolean
run_round (HolSearch *search, GPtrArray *waiting)
{
  GPtrArray *climbing = hol_search_starts_new ();
  double least = get_least_misfit (search);

  for (guint stage = 0; stage < search->n_stages; stage++)
    {
      for (guint i = waiting->len; i-- > 0;)
        if (((HolSearchStart *) g_ptr_array_index (waiting, i))->first_stage == stage)
          g_ptr_array_add (climbing, g_ptr_array_steal_index (waiting, i));
      run_stage (search, climbing, search->samples, search->stages[stage]);
      winnow (search->fitter, climbing, MAX (2, search->n_starts / 4));
      if (!is_by_likelihood (search) && !search->is_persisting)
        raise_bar (&search->stages[stage], climbing);
    }

  g_ptr_array_extend_and_steal (search->found, climbing);
  winnow (search->fitter, search->found, 2 * N_FINALISTS);
  return get_least_misfit (search)
         < (is_by_likelihood (search) ? least - LEAST_FALL : 0.999 * least);
}

/* Goes on until @patience rounds in a row find nothing better. */
static void
run_rounds (HolSearch *search, guint patience)
{
  g_autoptr (GPtrArray) starts = hol_search_starts_new ();
  guint n_rounds = search->fitter->problem->effort == HOL_EFFORT_QUICK ? 1 : MAX_ROUNDS;
  guint n_idle = 0;

  if (!is_by_likelihood (search))
    hol_search_add_start (search, starts, search->fitter->values, search->n_stages - 1);

  for (guint round = 0; round < n_rounds && n_idle < patience; round++)
    {
      guint n_neighbours = search->found->len > 0 ? search->n_starts / 2 : 0;

      /* Without the easier measures, a fresh start among many unknowns gets nowhere. */
      if (is_by_likelihood (search) && hol_fitter_is_large (search->fitter) && n_neighbours > 0)
        n_neighbours = search->n_starts;

      hol_search_add_fresh_starts (search, starts, search->n_starts - n_neighbours);
      hol_search_add_neighbours (search, starts, n_neighbours);
      n_idle = run_round (search, starts) ? 0 : n_idle + 1;
    }
}

/* Where a model fits badly, the easier measures all lead to a curve that hardly moves. Its better
 * minima are narrow, and lie at the ends of long valleys. */
static void
persist (HolSearch *search)
{
  HolSearchStage *stage = search->stages;

  search->n_stages = 0;
  add_stage (search, HOL_MISFIT_SQUARES, 0, 1e-6, 30);
  add_stage (search, HOL_MISFIT_SQUARES, 0, 1e-6, 200);
  stage[0].sse_to_beat = stage[1].sse_to_beat = INFINITY;
  search->is_persisting = TRUE;
  run_rounds (search, 3);
}

static void
breed (HolSearch *search)
{
  g_autoptr (GPtrArray) starts = hol_search_starts_new ();
  g_autoptr (HolObjective) objective = NULL;
  g_autofree double *middle = NULL;

  if (search->found->len == 0 || search->fitter->problem->effort == HOL_EFFORT_QUICK
      || !hol_fitter_moves_events (search->fitter))
    return;

  /* The best minima may all be in a wrong room, which the stage before them cannot see. */
  objective = hol_objective_new (search->fitter, search->samples,
                                 search->stages[MAX (search->n_stages, 2) - 2],
                                 search->fitter->cancellable);
  middle =
      hol_fitter_copy_values (search->fitter, ((HolMinimum *) search->found->pdata[0])->values);
  hol_objective_minimize (objective, middle, NULL);
  hol_search_add_bred_start (search, starts, middle);
  hol_search_add_bred_start (search, starts, NULL);
  run_round (search, starts);
}

/* Takes those that may yet win, or rival the winner, to full precision on all the data. */
static void
polish (HolSearch *search)
{
  const HolFitter *fitter = search->fitter;
  double n_spare = fmax (1, (double) search->samples->n_values - fitter->n_unknowns);
  double reach = is_by_likelihood (search) ? get_least_misfit (search) + FINALISTS_REACH
                                           : get_least_misfit (search) * (1.05 + 8 / n_spare);
  HolSearchStage stage = hol_fitter_get_final_stage (fitter);
  guint n_finalists = 1;

  if (fitter->problem->effort == HOL_EFFORT_QUICK)
    stage = hol_fitter_get_stage (fitter, 1e-6, 30);
  else
    while (n_finalists < MIN (search->found->len, N_FINALISTS)
           && ((HolMinimum *) g_ptr_array_index (search->found, n_finalists))->misfit < reach)
      n_finalists++;

  winnow (fitter, search->found, n_finalists);
  run_stage (search, search->found, fitter->samples, stage);
  winnow (fitter, search->found, n_finalists);
}

/* Among many unknowns, no number of random starts covers the ground. It is the easier measures that
 * lead to the minimum, from almost any of them. */
static guint
count_starts (const HolFitter *fitter)
{
  return hol_fitter_is_large (fitter) ? 12 : MAX (12, 3 * fitter->n_unknowns);
}

static void
search_init (HolSearch *self, HolFitter *fitter, void (*plan) (HolSearch *), guint n_rows)
{
  gboolean is_quick = fitter->problem->effort == HOL_EFFORT_QUICK;
  /* An event that moves past a row leaves a step in the sum of squares, which traps descents. */
  gboolean has_events = hol_fitter_moves_events (fitter);

  *self = (HolSearch){
    .fitter = fitter,
    .samples = hol_fit_samples_thin (fitter->samples, is_quick ? n_rows / 2 : n_rows),
    .n_starts = is_quick ? 6 : count_starts (fitter) * (has_events ? 3 : 1),
    .random = gsl_rng_alloc (gsl_rng_taus2),
    .found = hol_search_starts_new (),
  };
  plan (self);
}

static void
search_clear (HolSearch *self)
{
  g_clear_pointer (&self->found, g_ptr_array_unref);
  g_clear_pointer (&self->samples, hol_fit_samples_free);
  gsl_rng_free (self->random);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolSearch, search_clear)

static void
keep_best (GPtrArray *points, const HolSearch *search, guint n)
{
  for (guint i = 0; i < MIN (n, search->found->len); i++)
    g_ptr_array_add (points, hol_fitter_copy_values (
                                 search->fitter, ((HolMinimum *) search->found->pdata[i])->values));
}

/* A real series may fit no single trajectory, so steps from each row to the next are matched too.
 */
static GPtrArray *
find_noiseless_points (HolFitter *fitter)
{
  GPtrArray *points = g_ptr_array_new_with_free_func (g_free);
  g_auto (HolSearch) whole = { 0 };
  g_auto (HolSearch) stepwise = { 0 };

  if (fitter->n_unknowns == 0)
    {
      g_ptr_array_add (points, hol_fitter_copy_values (fitter, fitter->values));
      return points;
    }

  search_init (&whole, fitter, plan_trajectory, 80);
  run_rounds (&whole, fitter->problem->noise == HOL_NOISE_OBSERVATION ? 2 : 1);
  breed (&whole);
  keep_best (points, &whole, 3);
  search_init (&stepwise, fitter, plan_one_step, 300);
  run_rounds (&stepwise, 1);
  keep_best (points, &stepwise, 2);
  return points;
}

static GPtrArray *
search_likelihood (HolFitter *fitter)
{
  static const double shares[] = { 0.9, 0.05, 0 };
  /* Any process noise can carry a state across an event's threshold. */
  gboolean has_events = hol_fitter_moves_events (fitter);
  guint n_shares = has_events ? 3 : 2;
  g_autoptr (GPtrArray) points = find_noiseless_points (fitter);
  g_autoptr (GPtrArray) starts = hol_search_starts_new ();
  g_auto (HolSearch) search = { 0 };
  gboolean is_settled;

  hol_fitter_take_up_noises (fitter, points);
  search_init (&search, fitter, plan_likelihood, 300);
  for (guint i = 0; i < points->len * n_shares; i++)
    hol_fitter_share_noise (fitter,
                            hol_search_add_start (&search, starts, points->pdata[i / n_shares], 0),
                            shares[i % n_shares]);
  run_round (&search, starts);

  /* Where every start came to one minimum, there are seldom others. Among events, no descent finds
   * them. */
  is_settled = search.found->len == 1 || has_events;
  if (is_settled || hol_fitter_is_large (fitter))
    search.n_starts = hol_fitter_is_large (fitter) ? 4 : MAX (4, fitter->n_unknowns / 2);
  if (fitter->n_unknowns > 0)
    run_rounds (&search, is_settled ? 1 : 2);
  polish (&search);
  return g_steal_pointer (&search.found);
}

GPtrArray *
hol_fitter_search (HolFitter *self)
{
  g_auto (HolSearch) search = { 0 };

  if (!self->is_least_squares)
    return search_likelihood (self);

  search_init (&search, self, plan_trajectory, 80);
  run_rounds (&search, 2);
  if (self->problem->effort < HOL_EFFORT_BRIEF
      && get_least_misfit (&search)
             > POOR_SHARE * hol_measure_level_line (search.samples, HOL_MISFIT_SQUARES))
    persist (&search);
  breed (&search);
  polish (&search);
  return g_steal_pointer (&search.found);
}
