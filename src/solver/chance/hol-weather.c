/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Half of a turn's noise comes before the equations are solved over it, and half after (Strang's
 * splitting). So a population never turns negative, and exponential growth has its exact law. */

#include "hol-weather.h"

#include <gio/gio.h>
#include <math.h>
#include <solver/ode/hol-failure.h>
#include <solver/ode/hol-ode.h>

/* A turn times the fastest rate λ. The variance about a stable point is out by (λh)²/3. */
#define MAX_RELAXATION 0.1

/* The variance that a turn may add to a logarithm. A threshold needs less, since noise can carry a
 * state over it and back. */
#define MAX_VARIANCE 0.02
#define MAX_VARIANCE_WITH_SWITCHES 1e-4

/* However stiff the equations are, a turn is short enough if it adds this little, and there are
 * this many in the time step. */
#define LEAST_VARIANCE 1e-5
#define ENOUGH_TURNS 256
#define MAX_TURNS 100000

/* Rates that vary with time may be calm now and fierce within the turn. */
#define LEAST_FORCED_TURNS 4

struct _HolWeather
{
  const HolSystem *system;
  HolOde *ode;
  gsize n_states;

  const double *sigmas;
  double variance; /* the greatest, in a unit of time */
  gboolean is_adaptive;
};

HolWeather *
hol_weather_new (HolSystem *system)
{
  HolWeather *self = g_new (HolWeather, 1);

  *self = (HolWeather){ system, hol_ode_new (system), hol_system_get_n_states (system) };
  return self;
}

void
hol_weather_free (HolWeather *self)
{
  hol_ode_free (self->ode);
  g_free (self);
}

void
hol_weather_set_values (HolWeather *self, const double *values, const double *sigmas)
{
  hol_ode_set_values (self->ode, values);
  self->is_adaptive = hol_system_get_method (self->system, values) == HOL_METHOD_ADAPTIVE;
  self->sigmas = sigmas;
  self->variance = 0;
  for (gsize i = 0; i < self->n_states; i++)
    self->variance = MAX (self->variance, sigmas[i] * sigmas[i]);
}

static double
choose_length (HolWeather *self, double time, double span, const double *state)
{
  double length;

  if (self->variance == 0 || !self->is_adaptive)
    return span;

  length = (hol_system_get_pieces (self->system)->n_state_switches > 0 ? MAX_VARIANCE_WITH_SWITCHES
                                                                       : MAX_VARIANCE)
           / self->variance;
  length = MIN (length, MAX_RELAXATION / hol_ode_get_pace (self->ode, time, state, NULL));
  if (!hol_system_has (self->system, HOL_SYSTEM_AUTONOMOUS))
    length = MIN (length, span / LEAST_FORCED_TURNS);
  return MAX (length,
              fmax (fmin (LEAST_VARIANCE / self->variance, span / ENOUGH_TURNS), span / MAX_TURNS));
}

static gboolean
shake (const HolWeather *self,
       double time,
       double span,
       double *state,
       HolRandom *random,
       GError **error)
{
  for (gsize i = 0; i < self->n_states; i++)
    {
      double shock = hol_random_normal (random, 0, self->sigmas[i] * sqrt (span));

      if (state[i] != 0 && !isfinite (state[i] *= hol_exp (shock)))
        return hol_fail_undefined (self->system, i, HOL_FAULT_OVERFLOW, time, error);
    }
  return TRUE;
}

gboolean
hol_weather_advance (
    HolWeather *self, double from, double to, double *state, HolRandom *random, GError **error)
{
  for (double time = from; time < to;)
    {
      double n_turns =
          ceil ((to - time) / choose_length (self, time, to - from, state) * (1 - 1e-9));
      double end = n_turns > 1 ? MAX (time + (to - time) / n_turns, nextafter (time, to)) : to;

      if (g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error)
          || !shake (self, time, (end - time) / 2, state, random, error)
          || !hol_ode_advance (self->ode, time, end, state, error)
          || !shake (self, end, (end - time) / 2, state, random, error))
        return FALSE;
      time = end;
    }
  return TRUE;
}
