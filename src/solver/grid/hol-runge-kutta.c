/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-runge-kutta.h"

#include <holling/host/hol-grid-memory.h>

#define BLOCK_CELLS 512
#define CELLS_PER_PART 32768

struct _HolRungeKutta
{
  const HolSystem *system;
  HolWorld *world;
  HolOccupancy *occupancy;
  guint n_states;
  HolType type; /* of the world's states */
  HolGridShape shape;
  const HolBlockFuncs *block_funcs;
  const HolBlendFuncs *blend_funcs;

  /* Sets of grids. The world's stay as they are until the whole of its step has succeeded. */
  gpointer *start; /* the world's, or else the next */
  GPtrArray *accepted;
  GPtrArray *stages[HOL_N_STAGES];

  const HolYardstick *yardsticks;
  HolErrors *errors; /* for each part of the cells and each state */
  gsize n_parts;

  HolExtent extents[HOL_MAX_GRID_STATES]; /* of the last try */
  gboolean are_world_extents;
};

G_STATIC_ASSERT (HOL_N_STAGES + 1 == HOL_SPLITTING_GRIDS);

static const HolErrors no_errors = { .extent = { INFINITY, -INFINITY } };

HolRungeKutta *
hol_runge_kutta_new (const HolSystem *system,
                     HolWorld *world,
                     HolOccupancy *occupancy,
                     HolEuler *euler,
                     GError **error)
{
  HolRungeKutta *self = g_new0 (HolRungeKutta, 1);
  gboolean has_room;

  self->system = system;
  self->world = world;
  self->occupancy = occupancy;
  self->n_states = hol_system_get_n_states (system);
  self->type = hol_system_get_state (system, 0)->type;
  self->shape = hol_get_grid_shape (world);
  self->block_funcs = hol_block_get_funcs (HOL_TYPE_F64, hol_detect_vectors ());
  self->blend_funcs = HOL_PICK_VECTORS (hol_blend_funcs, hol_detect_vectors ());
  self->start = g_new0 (gpointer, self->n_states);
  self->n_parts = (world->n_cells + CELLS_PER_PART - 1) / CELLS_PER_PART;
  self->errors = g_new (HolErrors, self->n_parts * self->n_states);

  has_room = (self->accepted = hol_euler_new_grids (euler, error)) != NULL;
  for (guint i = 0; has_room && i < HOL_N_STAGES; i++)
    has_room = (self->stages[i] = hol_euler_new_grids (euler, error)) != NULL;

  if (!has_room)
    g_clear_pointer (&self, hol_runge_kutta_free);
  return self;
}

void
hol_runge_kutta_free (HolRungeKutta *self)
{
  for (guint i = 0; i < HOL_N_STAGES; i++)
    g_clear_pointer (&self->stages[i], g_ptr_array_unref);
  g_clear_pointer (&self->accepted, g_ptr_array_unref);
  g_free (self->errors);
  g_free (self->start);
  g_free (self);
}

void
hol_runge_kutta_load (HolRungeKutta *self)
{
  self->are_world_extents = FALSE;
}

static double *
get_start (const HolRungeKutta *self, guint state, gsize first)
{
  return (double *) self->start[state] + first;
}

static double *
get_stage (const HolRungeKutta *self, HolStage stage, guint state, gsize first)
{
  return (double *) self->stages[stage]->pdata[state] + first;
}

static gpointer *
get_world_grid (const HolRungeKutta *self, guint state)
{
  return &self->world->grids[hol_system_get_state (self->system, state)->name.index];
}

/* Passes over the cells */

static HolErrors *
clear_errors (HolRungeKutta *self, gsize first, guint state)
{
  HolErrors *errors = &self->errors[first / CELLS_PER_PART * self->n_states + state];

  *errors = no_errors;
  return errors;
}

/* Those of the cells that are skipped. */
static HolErrors
get_least_errors (const HolRungeKutta *self)
{
  return hol_occupancy_get_region (self->occupancy) != NULL ? (HolErrors){ 0 } : no_errors;
}

static HolErrors
gather_errors (const HolRungeKutta *self, guint state)
{
  HolErrors all = get_least_errors (self);

  for (gsize i = 0; i < self->n_parts; i++)
    hol_errors_take_in (&all, &self->errors[i * self->n_states + state]);
  return all;
}

static gboolean
next_run (const HolRungeKutta *self, HolCellRun *run, gsize end)
{
  return hol_region_next_run (hol_occupancy_get_region (self->occupancy), run, end);
}

static HolExtent
begin_run (HolRungeKutta *self, guint state, HolCellRun run)
{
  const HolBounds *bounds = &self->yardsticks[state].bounds;
  double *cells = get_start (self, state, run.begin);
  gsize n = run.end - run.begin;
  HolExtent extent = no_errors.extent;

  if (self->type != HOL_TYPE_F64)
    hol_convert_cells (cells, HOL_TYPE_F64, (float *) *get_world_grid (self, state) + run.begin,
                       HOL_TYPE_F32, n);

  self->blend_funcs->measure (cells, n, &extent);
  if (extent.least >= bounds->low && extent.greatest <= bounds->high)
    return extent;

  self->block_funcs->update (cells, cells, cells, &(HolStepRule){ 0, bounds->low, bounds->high },
                             n);
  extent = no_errors.extent;
  self->blend_funcs->measure (cells, n, &extent);
  return extent;
}

static double
begin_part (gsize begin, gsize end, gpointer user_data)
{
  HolRungeKutta *self = user_data;

  for (guint i = 0; i < self->n_states; i++)
    {
      HolErrors *errors = clear_errors (self, begin, i);

      for (HolCellRun run = { .end = begin }; next_run (self, &run, end);)
        hol_errors_take_in (errors, &(HolErrors){ .extent = begin_run (self, i, run) });
    }
  return 0;
}

static double
restart_part (gsize begin, gsize end, gpointer user_data)
{
  HolRungeKutta *self = user_data;

  for (guint i = 0; i < self->n_states; i++)
    for (HolCellRun run = { .end = begin }; next_run (self, &run, end);)
      self->blend_funcs->restart (get_stage (self, HOL_AFTER_10, i, run.begin),
                                  get_start (self, i, run.begin),
                                  get_stage (self, HOL_AFTER_5, i, run.begin), run.end - run.begin);
  return 0;
}

static void
finish_block (HolRungeKutta *self, guint state, gsize first, gsize n, HolErrors *errors)
{
  const double *stages[HOL_N_STAGES];
  double stencil[BLOCK_CELLS];

  for (guint stage = 0; stage < HOL_N_STAGES; stage++)
    stages[stage] = get_stage (self, stage, state, first);
  self->block_funcs->stencil (stencil, self->start[state], &self->shape, first, n);
  self->blend_funcs->finish (get_stage (self, HOL_AFTER_10, state, first),
                             get_start (self, state, first), stencil, stages, n,
                             &self->yardsticks[state], errors);
}

static double
finish_part (gsize begin, gsize end, gpointer user_data)
{
  HolRungeKutta *self = user_data;

  for (guint i = 0; i < self->n_states; i++)
    {
      HolErrors *errors = clear_errors (self, begin, i);

      for (HolCellRun run = { .end = begin }; next_run (self, &run, end);)
        for (gsize first = run.begin; first < run.end; first += BLOCK_CELLS)
          finish_block (self, i, first, MIN (BLOCK_CELLS, run.end - first), errors);
    }
  return 0;
}

static double
narrow_part (gsize begin, gsize end, gpointer user_data)
{
  HolRungeKutta *self = user_data;

  for (guint i = 0; i < self->n_states; i++)
    for (HolCellRun run = { .end = begin }; next_run (self, &run, end);)
      hol_convert_cells ((float *) *get_world_grid (self, i) + run.begin, HOL_TYPE_F32,
                         get_start (self, i, run.begin), HOL_TYPE_F64, run.end - run.begin);
  return 0;
}

static void
for_all_cells (HolRungeKutta *self, HolRangeFunc func)
{
  hol_world_parallel_for (self->world, self->world->n_cells, CELLS_PER_PART, func, self);
}

/* Steps */

void
hol_runge_kutta_begin (HolRungeKutta *self, const HolYardstick *yardsticks, HolExtent *extents)
{
  gpointer grids[HOL_MAX_GRID_STATES];

  for (guint i = 0; i < self->n_states; i++)
    {
      grids[i] = *get_world_grid (self, i);
      self->start[i] = self->type == HOL_TYPE_F64 ? grids[i] : self->accepted->pdata[i];
      if (yardsticks[i].bounds.low > 0 || yardsticks[i].bounds.high < 0)
        hol_occupancy_fill (self->occupancy);
    }
  hol_occupancy_cover (self->occupancy, grids, self->type, 0);

  self->yardsticks = yardsticks;
  if (!self->are_world_extents)
    for_all_cells (self, begin_part);
  for (guint i = 0; i < self->n_states; i++)
    extents[i] = self->are_world_extents ? self->extents[i] : gather_errors (self, i).extent;
  self->are_world_extents = FALSE;
}

/* Takes the Euler steps that lead up to @stage, at most @max_steps at once. The grids of
 * HOL_AFTER_10 hold those between, and the state from which the sixth is taken. */
static gboolean
reach_stage (HolRungeKutta *self,
             HolEuler *euler,
             HolStage stage,
             HolPass *pass,
             guint max_steps,
             guint *bad_states,
             GError **error)
{
  guint n_steps =
      hol_stage_count_steps (stage) - (stage > 0 ? hol_stage_count_steps (stage - 1) : 0);
  GPtrArray **result = &self->stages[stage];
  GPtrArray **between = &self->stages[HOL_AFTER_10];

  for (guint n_left = n_steps; n_left > 0 && *bad_states == 0;)
    {
      pass->n_steps = MIN (MIN (n_left, max_steps), hol_euler_get_max_steps (euler));
      pass->to = (*result)->pdata;
      if (!hol_euler_take (euler, pass, bad_states, error))
        return FALSE;

      n_left -= pass->n_steps;
      pass->times += pass->n_steps;
      pass->from = pass->to;
      pass->continues = TRUE;
      if (n_left > 0)
        hol_swap_pointers ((gpointer *) result, (gpointer *) between);
    }
  return TRUE;
}

/* Returns all of the Euler steps, with their times in @times. */
static HolPass
plan_pass (const HolRungeKutta *self, const HolAttempt *attempt, double *times)
{
  static const guint sixths[HOL_N_EULER_STEPS] = { 0, 1, 2, 3, 4, 2, 3, 4, 5, 6 };

  for (guint i = 0; i < HOL_N_EULER_STEPS; i++)
    times[i] = MIN (attempt->from + (attempt->to - attempt->from) * sixths[i] / 6, attempt->to);
  return (HolPass){ HOL_N_EULER_STEPS, attempt->length / 6, times, self->start };
}

static gboolean
take_stages (HolRungeKutta *self,
             const HolAttempt *attempt,
             guint max_steps,
             guint *bad_states,
             GError **error)
{
  double times[HOL_N_EULER_STEPS];
  HolPass pass = plan_pass (self, attempt, times);

  *bad_states = 0;
  for (HolStage stage = 0; stage < HOL_N_STAGES && *bad_states == 0; stage++)
    {
      if (stage == HOL_AFTER_9)
        {
          for_all_cells (self, restart_part);
          pass.from = self->stages[HOL_AFTER_10]->pdata;
          pass.continues = FALSE;
        }
      if (!reach_stage (self, attempt->euler, stage, &pass, max_steps, bad_states, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
try_in_one_pass (HolRungeKutta *self,
                 const HolAttempt *attempt,
                 HolPass pass,
                 guint *bad_states,
                 HolErrors *errors,
                 GError **error)
{
  HolBlend blend = { attempt->yardsticks, errors,
                     attempt->keeps_paths ? self->stages[HOL_AFTER_2]->pdata : NULL };

  for (guint i = 0; i < self->n_states; i++)
    errors[i] = get_least_errors (self);
  pass.to = self->stages[HOL_AFTER_10]->pdata;
  pass.blend = &blend;

  /* What is not finite spreads from state to state, and the stages show where it began. */
  return hol_euler_take (attempt->euler, &pass, bad_states, error)
         && (*bad_states == 0 || take_stages (self, attempt, HOL_N_EULER_STEPS, bad_states, error));
}

static gboolean
try_in_stages (HolRungeKutta *self,
               const HolAttempt *attempt,
               guint *bad_states,
               HolErrors *errors,
               GError **error)
{
  if (!take_stages (self, attempt, HOL_N_EULER_STEPS, bad_states, error))
    return FALSE;
  if (*bad_states != 0)
    return TRUE;

  self->yardsticks = attempt->yardsticks;
  for_all_cells (self, finish_part);
  for (guint i = 0; i < self->n_states; i++)
    errors[i] = gather_errors (self, i);
  return TRUE;
}

gboolean
hol_runge_kutta_try (HolRungeKutta *self,
                     const HolAttempt *attempt,
                     guint *bad_states,
                     HolErrors *errors,
                     GError **error)
{
  double times[HOL_N_EULER_STEPS];
  HolPass pass = plan_pass (self, attempt, times);

  hol_euler_prepare (attempt->euler, &pass);
  if (hol_euler_blends (attempt->euler)
          ? !try_in_one_pass (self, attempt, pass, bad_states, errors, error)
          : !try_in_stages (self, attempt, bad_states, errors, error))
    return FALSE;

  for (guint i = 0; i < self->n_states; i++)
    self->extents[i] = errors[i].extent;
  return TRUE;
}

gboolean
hol_runge_kutta_retrace (HolRungeKutta *self,
                         const HolAttempt *attempt,
                         guint *bad_states,
                         GError **error)
{
  return take_stages (self, attempt, 1, bad_states, error);
}

HolCellPaths
hol_runge_kutta_get_paths (const HolRungeKutta *self, const HolAttempt *attempt)
{
  return (HolCellPaths){ .system = self->system,
                         .world = self->world,
                         .region = hol_occupancy_get_region (self->occupancy),
                         .time = { attempt->from, attempt->to },
                         .start = self->start,
                         .after_2 = self->stages[HOL_AFTER_2]->pdata,
                         .end = self->stages[HOL_AFTER_10]->pdata };
}

void
hol_runge_kutta_accept (HolRungeKutta *self)
{
  hol_swap_pointers ((gpointer *) &self->accepted, (gpointer *) &self->stages[HOL_AFTER_10]);
  memcpy (self->start, self->accepted->pdata, self->n_states * sizeof (gpointer));
}

void
hol_runge_kutta_commit (HolRungeKutta *self)
{
  if (self->type != HOL_TYPE_F64)
    {
      for_all_cells (self, narrow_part);
      return;
    }

  /* A floor can take a cell out of its bounds, and the next step must bring it back. */
  self->are_world_extents = TRUE;
  for (guint i = 0; i < self->n_states; i++)
    {
      const HolBounds *bounds = &self->yardsticks[i].bounds;

      hol_swap_pointers (get_world_grid (self, i), &self->accepted->pdata[i]);
      self->are_world_extents &=
          self->extents[i].least >= bounds->low && self->extents[i].greatest <= bounds->high;
    }
}
