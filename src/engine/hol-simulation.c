/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-observe.h"
#include "hol-simulation-private.h"
#include "input/hol-declared-inputs.h"
#include "input/hol-driven-step.h"
#include "input/hol-recipe-inputs.h"
#include "worker/hol-remote-model.h"
#include "worker/hol-remote-simulation.h"

#include <holling/host/hol-values.h>

static gboolean
fail (HolSimulation *self, GError **error)
{
  /* A solver that is interrupted leaves the world as it was before the step. */
  self->is_broken = error == NULL || !g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
                    || self->world->schema->step.func != NULL;
  g_prefix_error (error, "%s: ", self->world->schema->id);
  return FALSE;
}

static HolSimulation *
wrap_world (const HolRecipe *recipe, HolWorld *world, guint n_threads)
{
  HolSimulation *self = g_new0 (HolSimulation, 1);

  self->recipe = hol_recipe_copy (recipe);
  self->world = world;
  self->trails = hol_trails_new (world->schema);
  self->brief_steps = 1;
  self->is_remote = hol_schema_get_remote (world->schema) != NULL;
  self->landscape = self->is_remote ? NULL : hol_landscape_new (recipe);
  hol_recipe_lend_inputs (recipe, world);
  world->n_threads = MIN (n_threads > 0 ? n_threads : hol_count_processors (), HOL_MAX_THREADS);
  return self;
}

static gboolean
start_solver (HolSimulation *self, GError **error)
{
  const HolModel *model = self->recipe->model;

  if (model->system == NULL || self->is_remote)
    return TRUE;

  self->solver = hol_solver_new (self->landscape != NULL ? self->landscape->system : model->system,
                                 self->world, self->recipe->backend, error);
  return self->solver != NULL;
}

static gboolean
start (HolSimulation *self, GError **error)
{
  HolWorld *world = self->world;
  GArray *start_grids = self->recipe->start_grids;

  hol_world_fill_maps (world);
  if (!hol_world_call (world, HOL_PHASE_INIT, &world->schema->init, error)
      || (self->landscape != NULL
          && !hol_landscape_start (self->landscape, self->recipe->model, world, error)))
    return FALSE;

  for (guint i = 0; i < start_grids->len; i++)
    {
      const HolStartGrid *given = &g_array_index (start_grids, HolStartGrid, i);

      memcpy (world->grids[given->grid->name.index], g_bytes_get_data (given->cells, NULL),
              g_bytes_get_size (given->cells));
    }
  if (self->landscape != NULL)
    hol_landscape_clear_outside (self->landscape, world);
  return hol_check_finite (world, error) && start_solver (self, error);
}

HolSimulation *
hol_simulation_new (const HolRecipe *recipe, guint n_threads, GError **error)
{
  g_autoptr (HolSimulation) self = NULL;
  g_autoptr (HolRecipe) fitted = hol_recipe_copy (recipe);
  HolWorld *world = NULL;

  hol_recipe_fit_to_inputs (fitted);
  if (hol_recipe_check (fitted, NULL, error))
    world = hol_world_new (fitted->model->schema, fitted->values, fitted->seed, error);
  if (world == NULL)
    return NULL;

  self = wrap_world (fitted, world, n_threads);
  if (self->is_remote ? hol_remote_simulation_start (self, error)
                      : start (self, error) || fail (self, error))
    return g_steal_pointer (&self);
  return NULL;
}

HolSimulation *
hol_simulation_resume (
    const HolRecipe *recipe, HolWorld *world, guint n_applied, guint n_threads, GError **error)
{
  g_autoptr (HolSimulation) self = NULL;

  if (!hol_recipe_check_inputs (recipe, error))
    {
      hol_world_free (world);
      return NULL;
    }

  self = wrap_world (recipe, world, n_threads);
  g_return_val_if_fail (world->schema == recipe->model->schema, NULL);
  g_return_val_if_fail (n_applied <= recipe->journal->len, NULL);

  self->n_applied = n_applied;
  return start_solver (self, error) || fail (self, error) ? g_steal_pointer (&self) : NULL;
}

void
hol_simulation_free (HolSimulation *self)
{
  hol_remote_simulation_rest (self);
  g_clear_pointer (&self->solver, hol_solver_free);
  g_clear_pointer (&self->landscape, hol_landscape_free);
  g_clear_pointer (&self->world, hol_world_free);
  g_ptr_array_unref (self->trails);
  hol_recipe_free (self->recipe);
  g_free (self);
}

const HolRecipe *
hol_simulation_get_recipe (HolSimulation *self)
{
  return self->recipe;
}

guint
hol_simulation_count_applied (HolSimulation *self)
{
  return self->n_applied;
}

HolWorld *
hol_simulation_get_world (HolSimulation *self)
{
  return self->world;
}

gboolean
hol_simulation_is_whole (HolSimulation *self)
{
  return !self->is_broken;
}

void
hol_simulation_set_beacon (HolSimulation *self, volatile guint64 *step)
{
  self->beacon = step;
}

void
hol_simulation_reload (HolSimulation *self)
{
  hol_remote_simulation_rest (self);
  if (self->solver != NULL)
    hol_solver_reload (self->solver);
}

static guint
count_due_events (HolSimulation *self)
{
  return hol_recipe_count_events_at (self->recipe, self->n_applied, self->world->step);
}

static gboolean
apply_due_events (HolSimulation *self, GError **error)
{
  HolWorld *world = self->world;
  guint n_due = count_due_events (self);
  g_autofree double *values = NULL;

  if (n_due == 0)
    return TRUE;

  values = hol_values_copy (world->schema, world->values);
  for (; n_due > 0; n_due--)
    {
      const HolEvent *event = &g_array_index (self->recipe->journal, HolEvent, self->n_applied++);

      if (event->param != NULL)
        {
          values[event->param->name.index] = event->value;
          hol_world_set_values (world, values);
        }
      else if (event->state != NULL)
        world->scalars[event->state->name.index] = event->value;
      else if (!hol_world_call_tool (world, event->tool, event->at, event->radius, error))
        return FALSE;
    }

  if (self->landscape != NULL)
    hol_landscape_clear_outside (self->landscape, world);
  hol_simulation_reload (self);
  return TRUE;
}

gboolean
hol_simulation_apply (HolSimulation *self, const HolEvent *events, guint n_events, GError **error)
{
  HolSchema *schema = self->world->schema;
  g_autofree double *values = hol_values_copy (schema, self->world->values);

  for (guint i = 0; i < n_events; i++)
    if (events[i].param != NULL
        && !hol_recipe_check_has_no_input (self->recipe, events[i].param->name.id, error))
      return FALSE;
  if (!hol_events_check (events, n_events, schema, values, NULL, error))
    return FALSE;

  for (guint i = 0; i < n_events; i++)
    {
      HolEvent event = events[i];

      event.step = self->world->step;
      hol_recipe_add_event (self->recipe, &event);
    }
  return hol_simulation_apply_due (self, error);
}

gboolean
hol_simulation_apply_due (HolSimulation *self, GError **error)
{
  if (self->is_remote)
    return hol_remote_simulation_apply_due (self, error);
  return apply_due_events (self, error) || fail (self, error);
}

static double
get_time_tolerance (HolSimulation *self)
{
  return hol_get_time_tolerance (self->world->time, hol_world_get_time_step (self->world));
}

/* Only a tool can bring a finished model back to life. */
static gboolean
has_finished (HolSimulation *self)
{
  for (guint i = self->world->is_finished ? count_due_events (self) : 0; i-- > 0;)
    if (g_array_index (self->recipe->journal, HolEvent, self->n_applied + i).tool != NULL)
      return FALSE;
  return self->world->is_finished;
}

gboolean
hol_simulation_has_reached (HolSimulation *self, double end)
{
  return has_finished (self) || self->world->time >= end - get_time_tolerance (self);
}

/* How many of the recipe's stops have been reached. */
static guint
count_past_stops (HolSimulation *self)
{
  GArray *stops = self->recipe->stops;
  guint n_past = 0;

  while (n_past < stops->len && g_array_index (stops, double, n_past) <= self->world->time)
    n_past++;
  return n_past;
}

static double
limit_to_next_stop (HolSimulation *self, double end)
{
  GArray *stops = self->recipe->stops;
  guint next = count_past_stops (self);

  return next < stops->len ? MIN (end, g_array_index (stops, double, next)) : end;
}

/* The recipe notes it, since any later replay must take the same step. */
static gboolean
take_short_step (HolSimulation *self, double end, GError **error)
{
  if (limit_to_next_stop (self, INFINITY) != end)
    g_array_insert_val (self->recipe->stops, count_past_stops (self), end);
  return hol_solver_advance_to (self->solver, end, error);
}

/* How many steps, up to @max_steps, need no attention between them. */
static guint64
count_plain_steps (HolSimulation *self, double end, guint64 max_steps)
{
  const HolWorld *world = self->world;
  GArray *journal = self->recipe->journal;
  double change =
      hol_recipe_find_next_change (self->recipe, world->time + get_time_tolerance (self));
  double n_before_last =
      floor ((MIN (end, change) - world->time) / hol_world_get_time_step (world)) - 1;

  if (world->schema->step.func != NULL || self->keeps_trails || self->solver == NULL)
    return 1;

  /* On the last row of a series, each step must ask whether it may be taken. */
  if (!hol_recipe_check_time (self->recipe, hol_world_get_time_after (world, 1), 0, NULL))
    return 1;

  if (self->n_applied < journal->len)
    max_steps =
        MIN (max_steps, g_array_index (journal, HolEvent, self->n_applied).step - world->step);
  return n_before_last < (double) max_steps ? (guint64) MAX (n_before_last, 1) : max_steps;
}

gboolean
hol_simulation_can_stop_anywhere (HolSimulation *self)
{
  const HolSystem *system = self->recipe->model->system;

  return self->solver != NULL && hol_system_has (system, HOL_SYSTEM_WELL_MIXED)
         && hol_system_get_method (system, self->world->values) == HOL_METHOD_ADAPTIVE;
}

static gboolean
ends_short (HolSimulation *self, guint64 n_steps, double end)
{
  double whole = hol_world_get_time_after (self->world, n_steps);

  return hol_simulation_can_stop_anywhere (self) && whole != end
         && whole > end - get_time_tolerance (self);
}

static double
find_end_of_steps (HolSimulation *self, guint64 n_steps, double end)
{
  return ends_short (self, n_steps, end) ? end : hol_world_get_time_after (self->world, n_steps);
}

static gboolean
solve (HolSimulation *self, guint64 n_steps, double end, GError **error)
{
  return ends_short (self, n_steps, end) ? take_short_step (self, end, error)
                                         : hol_solver_advance (self->solver, n_steps, error);
}

/* It cannot be interrupted, since that would leave the world in the middle of a step. */
static gboolean
solve_in_parts (HolSimulation *self, double end, GError **error)
{
  g_autoptr (GCancellable) never = g_cancellable_new ();
  gboolean succeeded;

  g_cancellable_push_current (never);
  succeeded = hol_simulation_solve_to_changes (self, find_end_of_steps (self, 1, end), error)
              && solve (self, 1, end, error);
  g_cancellable_pop_current (never);
  return succeeded;
}

static gboolean
take_steps (HolSimulation *self, guint64 n_steps, double end, GError **error)
{
  HolWorld *world = self->world;
  const HolCallback *step = &world->schema->step;
  gboolean is_driven = self->recipe->inputs->len > 0;
  gboolean has_parts =
      is_driven && hol_simulation_meets_change (self, find_end_of_steps (self, n_steps, end));

  if (has_parts && self->solver == NULL ? !hol_simulation_step_in_parts (self, error)
                                        : !hol_world_call (world, HOL_PHASE_STEP, step, error))
    return FALSE;
  if (step->func != NULL)
    hol_simulation_reload (self);

  if (self->solver == NULL)
    hol_world_tick (world, n_steps);
  else if (has_parts ? !solve_in_parts (self, end, error) : !solve (self, n_steps, end, error))
    return FALSE;
  if (is_driven && !hol_simulation_follow_series (self, error))
    return FALSE;

  if (self->keeps_trails)
    hol_trails_record (self->trails, world);

  /* A solver checks what it writes. */
  return step->func == NULL || hol_check_finite (world, error);
}

static gboolean
check_series_last (HolSimulation *self, double end, GError **error)
{
  const HolWorld *world = self->world;

  return self->recipe->inputs->len == 0
         || hol_recipe_check_time (self->recipe,
                                   hol_recipe_splits_at_changes (self->recipe, world->values)
                                       ? find_end_of_steps (self, 1, end)
                                       : world->time,
                                   get_time_tolerance (self), error);
}

gboolean
hol_simulation_advance_toward (HolSimulation *self, double end, guint64 max_steps, GError **error)
{
  guint64 step = self->world->step;

  if (self->is_remote)
    return hol_simulation_follow (
        self, &(HolCourse){ step + MIN (max_steps, G_MAXUINT64 - step), end }, NULL, error);

  while (max_steps > 0 && !hol_simulation_has_reached (self, end))
    {
      double stop = limit_to_next_stop (self, end);
      guint64 n_steps;

      if (self->beacon != NULL)
        *self->beacon = self->world->step;
      if (!apply_due_events (self, error))
        return fail (self, error);
      if (self->world->is_finished)
        break;

      if (!check_series_last (self, stop, error))
        return FALSE;

      n_steps = count_plain_steps (self, stop, max_steps);
      if (!take_steps (self, n_steps, stop, error))
        return fail (self, error);
      max_steps -= n_steps;
    }
  return TRUE;
}

gboolean
hol_simulation_advance_briefly (HolSimulation *self, double end, guint64 max_steps, GError **error)
{
  guint64 stride = self->solver != NULL ? hol_solver_get_stride (self->solver) : 1;
  guint64 n_steps = MIN (max_steps, MAX (self->brief_steps / stride, 1) * stride);
  gint64 start_time = g_get_monotonic_time ();
  gboolean succeeded = hol_simulation_advance_toward (self, end, n_steps, error);
  gint64 elapsed = MAX (g_get_monotonic_time () - start_time, 1);

  self->brief_steps =
      CLAMP (n_steps * HOL_BRIEF_TIME / elapsed, 1, MIN (2 * self->brief_steps, G_MAXUINT32));
  return succeeded;
}

gboolean
hol_simulation_advance (HolSimulation *self, guint64 n_steps, GError **error)
{
  return hol_simulation_advance_toward (self, INFINITY, n_steps, error);
}

gboolean
hol_simulation_observe (HolSimulation *self, double *values, GError **error)
{
  if (self->is_remote)
    return hol_remote_simulation_observe (self, values, error);
  return hol_observe (self->world, self->solver, values, error) || fail (self, error);
}

void
hol_simulation_keep_trails (HolSimulation *self, GPtrArray *earlier)
{
  GPtrArray *layers = self->world->schema->layers;

  for (guint i = 0; i < layers->len; i++)
    self->keeps_trails |= ((const HolLayer *) g_ptr_array_index (layers, i))->trail_steps > 0;

  if (earlier != NULL)
    {
      g_ptr_array_unref (self->trails);
      self->trails = hol_trails_copy (earlier);
    }
  else
    hol_trails_record (self->trails, self->world);
}

HolSnapshot *
hol_simulation_take_snapshot (HolSimulation *self)
{
  return hol_snapshot_new (self->world, self->trails);
}
