/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-grid-solver.h"
#include "hol-splitter.h"

#include <equation/hol-system-grids.h>
#include <glib/gi18n-lib.h>

struct _HolGridSolver
{
  HolSystem *system;
  HolWorld *world;
  HolOccupancy *occupancy;
  HolEuler *euler;
  gboolean has_values; /* as they are in the world */
  gboolean has_grids;

  /* It has one of these two. */
  HolSplitter *splitter;
  GPtrArray *spares;
  gboolean continues; /* see HolPass */
};

static gboolean
load (HolGridSolver *self, GError **error)
{
  if (!self->has_grids)
    hol_euler_load_inputs (self->euler);
  self->has_grids = TRUE;
  if (self->has_values)
    return TRUE;

  if (self->splitter != NULL)
    hol_splitter_load (self->splitter);
  self->continues = FALSE;
  self->has_values = hol_euler_load (self->euler, error);
  return self->has_values;
}

HolGridSolver *
hol_grid_solver_new (HolSystem *system, HolWorld *world, HolBackend backend, GError **error)
{
  HolOccupancy *occupancy = hol_occupancy_new (world, hol_system_get_n_states (system));
  HolEuler *euler = hol_euler_new (system, world, occupancy, backend, error);
  HolGridSolver *self;

  if (euler == NULL)
    {
      hol_occupancy_free (occupancy);
      return NULL;
    }

  /* A shader draws every cell, by arithmetic of its own. */
  if (backend == HOL_BACKEND_GL)
    hol_occupancy_fill (occupancy);

  self = g_new (HolGridSolver, 1);
  *self = (HolGridSolver){ system, world, occupancy, euler };
  if (hol_system_splits_steps (system, world->values))
    self->splitter = hol_splitter_new (system, world, occupancy, euler, error);
  else
    self->spares = hol_euler_new_grids (euler, error);

  if ((self->splitter == NULL && self->spares == NULL) || !load (self, error))
    g_clear_pointer (&self, hol_grid_solver_free);
  return self;
}

void
hol_grid_solver_free (HolGridSolver *self)
{
  g_clear_pointer (&self->spares, g_ptr_array_unref);
  g_clear_pointer (&self->splitter, hol_splitter_free);
  hol_euler_free (self->euler);
  hol_occupancy_free (self->occupancy);
  g_free (self);
}

void
hol_grid_solver_reload (HolGridSolver *self)
{
  self->has_values = self->has_grids = FALSE;
  hol_occupancy_forget (self->occupancy);
}

void
hol_grid_solver_reload_values (HolGridSolver *self)
{
  self->has_values = FALSE;
}

const HolRegion *
hol_grid_solver_get_region (const HolGridSolver *self, const HolState *grid)
{
  for (guint i = 0; i < hol_system_get_n_states (self->system); i++)
    if (hol_system_get_state (self->system, i)->name.index == grid->name.index)
      return hol_occupancy_get_region (self->occupancy);
  return NULL;
}

static gpointer *
get_world_grid (const HolGridSolver *self, guint state)
{
  return &self->world->grids[hol_system_get_state (self->system, state)->name.index];
}

static gboolean
take_pass (HolGridSolver *self, guint n_steps, guint *bad_states, GError **error)
{
  gpointer from[HOL_MAX_GRID_STATES];
  double times[HOL_MAX_PASS_STEPS];
  double length = hol_world_get_time_step (self->world);
  HolPass pass = { n_steps, length, times, from, self->spares->pdata, self->continues };

  times[0] = self->world->time;
  for (guint i = 1; i < n_steps; i++)
    times[i] = hol_world_get_time_after (self->world, i);
  for (guint i = 0; i < self->spares->len; i++)
    from[i] = *get_world_grid (self, i);

  self->continues = FALSE;
  hol_euler_prepare (self->euler, &pass);
  if (!hol_euler_take (self->euler, &pass, bad_states, error))
    return FALSE;
  if (*bad_states != 0)
    return TRUE;

  for (guint i = 0; i < self->spares->len; i++)
    hol_swap_pointers (get_world_grid (self, i), &self->spares->pdata[i]);
  hol_world_tick (self->world, n_steps);
  self->continues = TRUE;
  return TRUE;
}

static gboolean
fail_not_finite (HolGridSolver *self, guint state, GError **error)
{
  const char *id = hol_system_get_state (self->system, state)->name.id;
  g_autofree char *cause = hol_euler_explain (self->euler, state);

  if (cause != NULL)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("the rate of %s is undefined: %s"), id,
                 cause);
  else
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                 _ ("%s became infinite or undefined; check its equation, or try a smaller %s"), id,
                 self->world->schema->time_step_param);
  return FALSE;
}

static gboolean
take_euler_steps (HolGridSolver *self, guint64 n_steps, GError **error)
{
  guint64 limit = n_steps;

  while (n_steps > 0)
    {
      guint batch = MIN (MIN (limit, n_steps), hol_euler_get_max_steps (self->euler));
      guint bad_states;

      if (!take_pass (self, batch, &bad_states, error))
        return FALSE;

      if (bad_states == 0)
        n_steps -= batch;
      else if (batch > 1)
        limit = batch / 2; /* closes in on the step that failed */
      else
        return fail_not_finite (self, g_bit_nth_lsf (bad_states, -1), error);
    }
  return TRUE;
}

static gboolean
split (HolGridSolver *self, double end, GError **error)
{
  if (hol_splitter_advance (self->splitter, end, error))
    return TRUE;

  /* The world is not where the last steps led. */
  hol_occupancy_forget (self->occupancy);
  return FALSE;
}

static gboolean
take_split_steps (HolGridSolver *self, guint64 n_steps, GError **error)
{
  for (guint64 i = 0; i < n_steps; i++)
    {
      if (!split (self, hol_world_get_time_after (self->world, 1), error))
        return FALSE;
      hol_world_tick (self->world, 1);
    }
  return TRUE;
}

gboolean
hol_grid_solver_advance (HolGridSolver *self, guint64 n_steps, GError **error)
{
  if (!load (self, error))
    return FALSE;
  return self->splitter != NULL ? take_split_steps (self, n_steps, error)
                                : take_euler_steps (self, n_steps, error);
}

gboolean
hol_grid_solver_advance_within (HolGridSolver *self, double time, GError **error)
{
  g_return_val_if_fail (self->splitter != NULL, FALSE);

  return load (self, error) && split (self, time, error);
}

guint
hol_grid_solver_get_stride (const HolGridSolver *self)
{
  return self->splitter == NULL && hol_euler_fuses_steps (self->euler)
             ? hol_euler_get_max_steps (self->euler)
             : 1;
}
