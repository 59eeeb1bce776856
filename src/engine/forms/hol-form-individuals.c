/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-form-private.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>
#include <solver/chance/hol-reactor.h>

/* The fewest individuals that a state starts with by default, if it has any. */
#define LEAST_DEFAULT_COUNT 20

/* A model that starts empty, and never has this many, is in other units than individuals. */
#define LEAST_PEAK_COUNT 0.1
#define MAX_DEFAULT_SIZE 1e300

/* Each individual costs an event, so growth without bound is stopped within a second or so. */
#define MAX_COUNT 1e7
#define MAX_GROWTH 10

static double
choose_default_size (const HolFormData *self)
{
  g_autofree double *values = hol_values_new (self->ode->schema);
  g_autofree double *state = hol_system_dup_initial_state (self->ode->system, values);
  gboolean starts_empty = TRUE;
  double size = 1;

  for (guint i = 0; i < self->n_states; i++)
    starts_empty &= state[i] == 0;

  /* Only what arrives later then shows the states' units.
   */
  if (starts_empty)
    {
      g_autofree HolEnclosure *ranges = g_new0 (HolEnclosure, self->n_states);

      hol_form_find_ranges (self, ranges);
      for (guint i = 0; i < self->n_states; i++)
        state[0] = MAX (state[0], ranges[i].high);
      if (state[0] >= LEAST_PEAK_COUNT)
        return 1;
    }

  for (guint i = 0; i < self->n_states; i++)
    while (state[i] > 0 && size * state[i] < LEAST_DEFAULT_COUNT * (1 - 1e-12)
           && size < MAX_DEFAULT_SIZE)
      size *= 10;
  return size;
}

static gboolean
check_counts (const HolFormData *self, const HolWorld *world, const double *state, GError **error)
{
  for (guint i = 0; i < self->n_states; i++)
    {
      const char *id = hol_system_get_state (self->ode->system, i)->name.id;
      double count = state[i] * world->values[self->system_size];

      if (count >= 0 && count <= HOL_MAX_INDIVIDUALS)
        continue;

      if (count > 0)
        g_set_error (
            error, HOL_ERROR, HOL_ERROR_LIMIT,
            _ ("%s would be %s individuals, which passes the limit of %s; use a smaller system_size"),
            id, hol_format_rounded (count, 3).text,
            hol_format_rounded (HOL_MAX_INDIVIDUALS, 3).text);
      else
        g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                     _ ("%s is %s, which is no number of individuals"), id,
                     hol_format_rounded (state[i], 6).text);
      return FALSE;
    }
  return TRUE;
}

static gboolean
validate (HolWorld *world, gpointer user_data, GError **error)
{
  const HolFormData *self = user_data;
  g_autofree double *state = hol_system_dup_initial_state (self->ode->system, world->values);

  return check_counts (self, world, state, error);
}

gboolean
hol_form_declare_counts (HolFormData *self, HolSchema *schema, const char *help, GError **error)
{
  double size = choose_default_size (self);
  HolParam *param;

  self->flows = hol_flows_new (self->ode->system, self->ode->schema, error);
  if (self->flows == NULL || !hol_flows_check_events (self->flows, self->ode->system, error))
    return FALSE;

  hol_schema_begin_group (schema, _ ("Individuals"), HOL_PARAM_ON_RESET);
  param = hol_form_add_real (schema, "system_size", _ ("System size"), size, 1e-100);
  hol_param_set_slider_range (param, size / 10, size * 10);
  hol_param_set_help (param, help);
  self->system_size = param->name.index;

  self->spares = g_async_queue_new_full ((GDestroyNotify) hol_reactor_free);
  hol_schema_set_validate_func (schema, validate, HOL_WITH_FORM_DATA (self));
  return TRUE;
}

/* Returns the greatest. */
static double
turn_into_counts (const HolFormData *self, const HolWorld *world, double *state)
{
  double greatest = 0;

  for (guint i = 0; i < self->n_states; i++)
    {
      state[i] = round (state[i] * world->values[self->system_size]);
      greatest = MAX (greatest, state[i]);
    }
  return greatest;
}

static void
store_counts (const HolFormData *self, HolWorld *world, double *counts)
{
  for (guint i = 0; i < self->n_states; i++)
    counts[i] /= world->values[self->system_size];
  hol_form_set_state (self, world, counts);
}

static gboolean
init (HolWorld *world, gpointer user_data, GError **error)
{
  const HolFormData *self = user_data;
  g_autofree double *state = hol_system_dup_initial_state (self->ode->system, world->values);

  turn_into_counts (self, world, state);
  store_counts (self, world, state);
  return TRUE;
}

static HolReactorSettings
choose_settings (const HolFormData *self, const HolWorld *world)
{
  g_autofree double *start = hol_system_dup_initial_state (self->ode->system, world->values);
  double max_count = MAX_GROWTH * turn_into_counts (self, world, start);

  return (HolReactorSettings){ world->values, world->values[self->system_size], 1,
                               CLAMP (max_count, MAX_COUNT, HOL_MAX_INDIVIDUALS), HOL_MAX_EVENTS };
}

static gboolean
step (HolWorld *world, gpointer user_data, GError **error)
{
  const HolFormData *self = user_data;
  g_autofree double *state = hol_form_dup_state (self, world);
  HolReactorSettings settings = choose_settings (self, world);
  HolDice dice = hol_dice_open (hol_world_get_stream (world, "events"), 0);
  HolReactor *reactor;
  gboolean succeeded;

  if (!check_counts (self, world, state, error))
    return FALSE;

  reactor = g_async_queue_try_pop (self->spares);
  if (reactor == NULL)
    reactor = hol_reactor_new (self->ode->system, self->flows);
  hol_reactor_configure (reactor, &settings);

  turn_into_counts (self, world, state);
  succeeded = hol_reactor_advance (reactor, state, world->time, hol_world_get_time_step (world),
                                   &dice, error);
  g_async_queue_push (self->spares, reactor);

  if (succeeded)
    store_counts (self, world, state);
  return succeeded;
}

gboolean
hol_form_declare_individuals (HolFormData *self, HolSchema *schema, GError **error)
{
  hol_schema_set_init_func (schema, init, HOL_WITH_FORM_DATA (self));
  hol_schema_set_step_func (schema, step, HOL_WITH_FORM_DATA (self));
  if (!hol_form_declare_counts (
          self, schema,
          _ ("How many individuals make one unit of a state. The more there are, the less chance matters."),
          error))
    return FALSE;

  hol_flows_count_totals (self->flows, self->n_states);
  return TRUE;
}
