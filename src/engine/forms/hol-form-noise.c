/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-form-private.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <solver/chance/hol-weather.h>

/* By default, over the time that the model takes to respond. */
#define USUAL_SIGMA 0.1

static gboolean
init (HolWorld *world, gpointer user_data, GError **error)
{
  const HolFormData *self = user_data;
  g_autofree double *state = hol_system_dup_initial_state (self->ode->system, world->values);

  hol_form_set_state (self, world, state);
  return TRUE;
}

static gboolean
step (HolWorld *world, gpointer user_data, GError **error)
{
  const HolFormData *self = user_data;
  g_autofree double *state = hol_form_dup_state (self, world);
  HolRandom random = hol_random_open (hol_world_get_stream (world, "noise"), 0);
  HolWeather *weather = g_async_queue_try_pop (self->spares);
  gboolean succeeded;

  if (weather == NULL)
    weather = hol_weather_new (self->ode->system);
  hol_weather_set_values (weather, world->values, &world->values[self->sigmas]);
  succeeded = hol_weather_advance (weather, world->time, hol_world_get_time_after (world, 1), state,
                                   &random, error);
  g_async_queue_push (self->spares, weather);

  if (succeeded)
    hol_form_set_state (self, world, state);
  return succeeded;
}

gboolean
hol_form_declare_noise (HolFormData *self, HolSchema *schema, GError **error)
{
  double sigma = USUAL_SIGMA * sqrt (fmin (hol_form_find_pace (self), G_MAXDOUBLE));

  hol_schema_begin_group (schema, _ ("Noise"), HOL_PARAM_DEFAULT);
  self->sigmas = hol_form_add_for_states (
      self, schema, "sigma", g_ascii_strtod (hol_format_rounded (sigma, 1).text, NULL),
      _ ("The standard deviation that good and bad years add to its logarithm in one unit of time."));

  self->spares = g_async_queue_new_full ((GDestroyNotify) hol_weather_free);
  hol_schema_set_init_func (schema, init, HOL_WITH_FORM_DATA (self));
  hol_schema_set_step_func (schema, step, HOL_WITH_FORM_DATA (self));
  return TRUE;
}
