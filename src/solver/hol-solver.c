/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-solver.h"
#include "grid/hol-grid-solver.h"
#include "hol-solver-shortcuts.h"
#include "ode/hol-ode.h"

#include <equation/hol-system-grids.h>
#include <glib/gi18n-lib.h>

struct _HolSolver
{
  HolSystem *system;
  HolWorld *world;
  gboolean is_loaded;

  HolOde *ode;
  double *state;

  HolGridSolver *grids;
};

gboolean
hol_solver_has_changed (const HolSystem *system, guint revision)
{
  return system != NULL && !hol_system_has_own_scheme (system) && revision != HOL_SOLVER_REVISION;
}

static double *
get_scalar (const HolSolver *self, guint state)
{
  return &self->world->scalars[hol_system_get_state (self->system, state)->name.index];
}

static void
load_state (HolSolver *self)
{
  if (!self->is_loaded)
    hol_ode_set_inputs (self->ode, self->world->values, self->world->scalars);
  self->is_loaded = TRUE;

  for (guint i = 0; i < hol_system_get_n_states (self->system); i++)
    self->state[i] = *get_scalar (self, i);
}

static void
store_state (HolSolver *self)
{
  for (guint i = 0; i < hol_system_get_n_states (self->system); i++)
    *get_scalar (self, i) = self->state[i];
}

/* A world that has been solved before goes on just as it is. */
static gboolean
start_memory (HolSolver *self, GError **error)
{
  for (guint i = 0; i < HOL_N_MEMORIES; i++)
    if (self->world->memories[i]->len > 0)
      return TRUE;
  if (hol_system_has (self->system, HOL_SYSTEM_UNDELAYED | HOL_SYSTEM_EVENTLESS))
    return TRUE;

  load_state (self);
  if (!hol_ode_start (self->ode, self->world->time, self->state, error))
    return FALSE;
  store_state (self);
  return TRUE;
}

HolSolver *
hol_solver_new (HolSystem *system, HolWorld *world, HolBackend backend, GError **error)
{
  g_autoptr (HolSolver) self = g_new0 (HolSolver, 1);

  self->system = hol_system_ref (system);
  self->world = world;

  if (hol_system_is_spatial (system))
    {
      self->grids = hol_grid_solver_new (system, world, backend, error);
      return self->grids != NULL ? g_steal_pointer (&self) : NULL;
    }

  if (backend != HOL_BACKEND_CPU)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("only equations on a grid can run in OpenGL; use the CPU"));
      return NULL;
    }

  self->ode = hol_ode_new_for_world (system, world);
  self->state = g_new (double, hol_system_get_n_states (system));
  return start_memory (self, error) ? g_steal_pointer (&self) : NULL;
}

void
hol_solver_free (HolSolver *self)
{
  g_clear_pointer (&self->grids, hol_grid_solver_free);
  g_clear_pointer (&self->ode, hol_ode_free);
  g_free (self->state);
  hol_system_unref (self->system);
  g_free (self);
}

void
hol_solver_reload (HolSolver *self)
{
  self->is_loaded = FALSE;
  if (self->grids != NULL)
    hol_grid_solver_reload (self->grids);
}

void
hol_solver_reload_values (HolSolver *self)
{
  self->is_loaded = FALSE;
  if (self->grids != NULL)
    hol_grid_solver_reload_values (self->grids);
}

const HolRegion *
hol_solver_get_region (const HolSolver *self, const HolState *grid)
{
  return self->grids != NULL ? hol_grid_solver_get_region (self->grids, grid) : NULL;
}

static gboolean
name_next_step (HolSolver *self, GError **error)
{
  g_autofree char *step = g_strdup_printf ("%" G_GUINT64_FORMAT, self->world->step + 1);

  g_prefix_error (error, _ ("step %s: "), step);
  return FALSE;
}

static gboolean
integrate (HolSolver *self, double time, GError **error)
{
  load_state (self);
  if (!hol_ode_advance (self->ode, self->world->time, time, self->state, error))
    return name_next_step (self, error);

  store_state (self);
  return TRUE;
}

gboolean
hol_solver_advance (HolSolver *self, guint64 n_steps, GError **error)
{
  if (self->grids != NULL)
    return hol_grid_solver_advance (self->grids, n_steps, error) || name_next_step (self, error);

  for (guint64 i = 0; i < n_steps; i++)
    {
      if (!integrate (self, hol_world_get_time_after (self->world, 1), error))
        return FALSE;
      hol_world_tick (self->world, 1);
    }
  return TRUE;
}

guint
hol_solver_get_stride (const HolSolver *self)
{
  return self->grids != NULL ? hol_grid_solver_get_stride (self->grids) : 1;
}

gboolean
hol_solver_advance_within (HolSolver *self, double time, GError **error)
{
  if (self->grids != NULL ? !hol_grid_solver_advance_within (self->grids, time, error)
                                && !name_next_step (self, error)
                          : !integrate (self, time, error))
    return FALSE;

  self->world->time = time;
  return TRUE;
}

gboolean
hol_solver_advance_to (HolSolver *self, double time, GError **error)
{
  g_return_val_if_fail (self->ode != NULL, FALSE);

  if (!integrate (self, time, error))
    return FALSE;

  hol_world_tick_to (self->world, time);
  return TRUE;
}
