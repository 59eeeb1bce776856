/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-driven-step.h"
#include "hol-recipe-inputs.h"

#include <engine/hol-simulation-private.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>
#include <solver/hol-solver-shortcuts.h>

/* Odd, so that no two parts of a step have the same seed. */
#define SEED_STRIDE G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)

static double
get_tolerance (const HolWorld *world)
{
  return hol_get_time_tolerance (world->time, hol_world_get_time_step (world));
}

gboolean
hol_simulation_follow_series (HolSimulation *self, GError **error)
{
  HolWorld *world = self->world;
  g_autofree double *values = hol_values_copy (world->schema, world->values);

  if (!hol_recipe_drive_values (self->recipe, world->time + get_tolerance (world), values))
    return TRUE;
  if (!hol_world_validate (world->schema, values, NULL, error))
    {
      g_prefix_error (error, _ ("with the inputs of time %s: "),
                      hol_format_number (world->time).text);
      return FALSE;
    }

  hol_world_set_values (world, values);
  if (self->solver != NULL)
    hol_solver_reload_values (self->solver);
  return TRUE;
}

static double
find_end_of_part (HolSimulation *self, double end)
{
  double tolerance = get_tolerance (self->world);
  double change = hol_recipe_find_next_change (self->recipe, self->world->time + tolerance);

  return change < end - tolerance ? change : end;
}

gboolean
hol_simulation_meets_change (HolSimulation *self, double end)
{
  return find_end_of_part (self, end) < end
         && hol_recipe_splits_at_changes (self->recipe, self->world->values);
}

gboolean
hol_simulation_solve_to_changes (HolSimulation *self, double end, GError **error)
{
  while (find_end_of_part (self, end) < end)
    if (!hol_solver_advance_within (self->solver, find_end_of_part (self, end), error)
        || !hol_simulation_follow_series (self, error))
      return FALSE;
  return TRUE;
}

/* The function sees a world whose step is just this part, with random numbers of its own. */
static gboolean
step_part (HolWorld *world, guint64 part, double end, GError **error)
{
  const HolParam *param = hol_list_find (&world->schema->params, world->schema->time_step_param);
  double time_step = world->values[param->name.index], epoch_time = world->epoch_time;
  guint64 seed = world->seed, epoch_step = world->epoch_step;
  gboolean succeeded;

  world->values[param->name.index] = end - world->time;
  world->epoch_time = world->time;
  world->epoch_step = world->step;
  world->seed += part * SEED_STRIDE;
  succeeded = hol_world_call (world, HOL_PHASE_STEP, &world->schema->step, error);

  world->values[param->name.index] = time_step;
  world->epoch_time = epoch_time;
  world->epoch_step = epoch_step;
  world->seed = seed;
  world->time = end;
  return succeeded;
}

gboolean
hol_simulation_step_in_parts (HolSimulation *self, GError **error)
{
  double end = hol_world_get_time_after (self->world, 1);

  for (guint64 part = 0; self->world->time < end; part++)
    if (!step_part (self->world, part, find_end_of_part (self, end), error)
        || !hol_simulation_follow_series (self, error))
      return FALSE;
  return TRUE;
}
