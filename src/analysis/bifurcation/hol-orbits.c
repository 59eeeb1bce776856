/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The attractor against a parameter, from runs alone, so that any model can have it. */

#include "hol-explorer.h"

#include <holling/host/hol-values.h>

#define N_MAP_PLACES 900
#define N_MAP_TRANSIENT 1500
#define N_MAP_KEPT 200
#define N_PLACES 360
/* Of the turns of the state that turns least often. */
#define N_TRANSIENT_TURNS 160
#define N_KEPT_TURNS 80
#define MAX_SAMPLES 40000
#define MAX_CYCLE_TURNS 16
#define TOLERANCE 1e-8
#define MAX_SOLVER_STEPS 20000
/* How far a sample may be from the parabola through the three before it, relative to the state. */
#define MAX_SURPRISE 2e-3
#define SAME_VALUE 3e-5
#define STILL 1e-7
/* So that a run does not rest on an unstable state that it happens to start on, or to hit. */
#define NUDGE 1e-6

typedef struct
{
  HolOde *ode;
  guint n;
  double time;
  double time_step;
  gboolean is_smooth; /* and autonomous, so that nothing happens without warning */
  double duration;
  HolStateVector state;
  HolStateVector looked_at;              /* the state when the turns were last counted */
  HolStateVector sizes;                  /* the largest that each state has been */
  GArray *turns[HOL_DIAGRAM_MAX_STATES]; /* double */
} Run;

static gboolean
advance (Run *self, double interval)
{
  if (!hol_ode_continue (self->ode, self->time, self->time + interval, self->state, NULL))
    return FALSE;

  self->time += interval;
  for (guint i = 0; i < self->n; i++)
    self->sizes[i] = fmax (self->sizes[i], fabs (self->state[i]));
  return TRUE;
}

static gboolean
iterate (Run *self)
{
  double start = self->time;

  for (guint step = 1; step <= N_MAP_TRANSIENT + N_MAP_KEPT; step++)
    {
      if (!advance (self, start + step * self->time_step - self->time))
        return FALSE;
      for (guint i = 0; i < self->n && step > N_MAP_TRANSIENT; i++)
        g_array_append_val (self->turns[i], self->state[i]);
    }
  return TRUE;
}

/* The last three samples of a run. */
typedef struct
{
  double times[3];
  HolStateVector states[3];
} Window;

/* The parabola through them, as its slope at the middle one and half its curvature. */
static void
fit_parabola (const Window *window, guint state, double *slope, double *bend)
{
  const double *t = window->times;
  double before = (window->states[1][state] - window->states[0][state]) / (t[1] - t[0]);
  double after = (window->states[2][state] - window->states[1][state]) / (t[2] - t[1]);

  *bend = (after - before) / (t[2] - t[0]);
  *slope = before + *bend * (t[1] - t[0]);
}

static double
measure_surprise (const Run *self, const Window *window)
{
  double reach = self->time - window->times[1];
  double surprise = 0;

  for (guint i = 0; i < self->n; i++)
    {
      double size = fabs (self->state[i]) + fabs (window->states[0][i]);
      double slope;
      double bend;

      /* A small swing needs as many samples as a large one. */
      fit_parabola (window, i, &slope, &bend);
      size = fmin (size, 1e-5 * size + 4 * fabs (slope * reach) + 40 * fabs (bend * reach * reach));
      surprise = fmax (surprise,
                       fabs (window->states[1][i] + reach * (slope + reach * bend) - self->state[i])
                           / (size + 1e-9 * self->sizes[i] + DBL_MIN));
    }
  return surprise / MAX_SURPRISE;
}

static void
note_turns (Run *self, const Window *window)
{
  for (guint i = 0; i < self->n; i++)
    {
      double value = window->states[1][i];
      double rise = value - window->states[0][i];
      double fall = value - window->states[2][i];
      double slope;
      double bend;

      if (rise == 0 || (rise > 0 ? fall < 0 : fall > 0)
          || fabs (rise + fall) < 1e-3 * STILL * fabs (value))
        continue;

      /* At a corner or a jump the parabola would overshoot, as it would in a deep trough. */
      fit_parabola (window, i, &slope, &bend);
      if (self->is_smooth && fabs (slope * slope / (4 * bend)) < 0.1 * fabs (value))
        value -= slope * slope / (4 * bend);
      g_array_append_val (self->turns[i], value);
    }
}

/* The number of turns after which a state's repeat, or 0. */
static guint
find_repeat (const GArray *turns)
{
  const double *end = (const double *) turns->data + turns->len;

  for (guint lag = 2; lag <= MAX_CYCLE_TURNS && turns->len >= 12 + 3 * lag; lag += 2)
    {
      double tolerance = SAME_VALUE * fabs (end[-1] - end[-2]);
      gboolean repeats = TRUE;

      for (const double *turn = end - 2 * lag - 4; turn < end && repeats; turn++)
        repeats = fabs (*turn - turn[-(int) lag]) <= tolerance;
      if (repeats)
        return lag;
    }
  return 0;
}

/* A state that has stopped turning, as one that is dying out has, is not waited for. */
static gboolean
has_enough_turns (Run *self, gboolean *repeats)
{
  guint most = 0;
  guint least = G_MAXUINT;

  for (guint i = 0; i < self->n; i++)
    most = MAX (most, self->turns[i]->len);
  *repeats = most > 0;
  for (guint i = 0; i < self->n; i++)
    if (self->turns[i]->len > most / 16)
      {
        least = MIN (least, self->turns[i]->len);
        *repeats &= find_repeat (self->turns[i]) > 0;
      }
    else
      *repeats &= fabs (self->state[i] - self->looked_at[i]) <= STILL * self->sizes[i];
  memcpy (self->looked_at, self->state, sizeof self->state);
  return *repeats || (most > 0 && least >= N_TRANSIENT_TURNS + N_KEPT_TURNS);
}

static void
drop_transient (Run *self, const guint *counts, gboolean repeats, gboolean is_still)
{
  for (guint i = 0; i < self->n; i++)
    {
      GArray *turns = self->turns[i];
      guint n_kept = repeats ? find_repeat (turns)
                             : turns->len * N_KEPT_TURNS / (N_TRANSIENT_TURNS + N_KEPT_TURNS);

      g_array_remove_range (turns, 0,
                            turns->len - (is_still || turns->len == counts[i] ? 0 : n_kept));
      if (turns->len == 0)
        g_array_append_val (turns, self->state[i]);
    }
}

static gboolean
is_near (const Run *self, const double *state)
{
  for (guint i = 0; i < self->n; i++)
    if (fabs (self->state[i] - state[i])
        > STILL * (self->state[i] > state[i] ? fabs (state[i]) : self->sizes[i]))
      return FALSE;
  return TRUE;
}

static gboolean
integrate (Run *self)
{
  guint counts[2][HOL_DIAGRAM_MAX_STATES] = {
    { 0 }
  }; /* of turns, at the last two doublings of the samples */
  double interval = self->time_step / 64;
  double start = self->time;
  double still_since = start;
  gboolean repeats = FALSE;
  gboolean is_still = FALSE;
  HolStateVector mark = { 0 };
  Window window = { { 0 } };

  for (guint count = 0; count < MAX_SAMPLES && !is_still; count++)
    {
      if (!advance (self, interval))
        return FALSE;
      if (count >= 3)
        interval *= CLAMP (0.9 / cbrt (measure_surprise (self, &window)), 0.5, 1.3);
      if (!self->is_smooth)
        interval = self->time_step;

      memmove (window.times, window.times + 1, 2 * sizeof (double));
      memmove (window.states, window.states + 1, 2 * sizeof (HolStateVector));
      memcpy (window.states[2], self->state, sizeof self->state);
      window.times[2] = self->time;
      if (count >= 2)
        note_turns (self, &window);

      if (!is_near (self, mark))
        {
          memcpy (mark, self->state, sizeof mark);
          still_since = self->time;
        }
      is_still = self->time - still_since > fmax (still_since - start, self->duration);

      for (guint i = 0; i < self->n && (count & (count - 1)) == 0; i++)
        {
          counts[0][i] = counts[1][i];
          counts[1][i] = self->turns[i]->len;
        }
      if (count % 64 == 0 && has_enough_turns (self, &repeats))
        break;
    }
  drop_transient (self, counts[0], repeats, is_still);
  return TRUE;
}

static void
add_visits (GArray *visits, const Run *run, double at)
{
  for (guint i = 0; i < run->n; i++)
    {
      const double *values = (const double *) run->turns[i]->data;

      for (guint j = 0; j < run->turns[i]->len; j++)
        {
          guint first = 0;

          while (!(fabs (values[first] - values[j]) <= 1e-9 * run->sizes[i]) && first < j)
            first++;
          if (first == j)
            g_array_append_vals (visits, &(HolVisit){ at, values[j], i }, 1);
        }
    }
}

GArray *
hol_find_orbits (const HolDiagramRequest *request, const HolDiagramProgress *progress)
{
  HolSystem *system = request->system;
  const HolSchema *schema = hol_system_get_schema (system);
  gboolean is_map = hol_system_get_method (system, request->values) != HOL_METHOD_ADAPTIVE;
  guint n_places = is_map ? N_MAP_PLACES : N_PLACES;
  g_autofree double *values = hol_values_copy (schema, request->values);
  g_autoptr (HolOde) ode = hol_ode_new (system);
  GArray *visits = g_array_new (FALSE, FALSE, sizeof (HolVisit));

  hol_ode_set_effort (ode, TOLERANCE, MAX_SOLVER_STEPS);
  for (guint place = 0; place < n_places && !g_cancellable_is_cancelled (progress->cancellable);
       place++)
    {
      double at = hol_diagram_axis_get_value (&request->axes[0], (place + 0.5) / n_places);
      Run run = { ode, hol_system_get_n_states (system) };

      values[request->axes[0].param->name.index] = at;
      hol_ode_set_values (ode, values);
      hol_system_get_start (system, values, run.state, 1);
      run.time = hol_values_get_start_time (schema, values);
      run.time_step = hol_system_get_time_step (system, values);
      run.duration = hol_values_get_duration (schema, values);
      run.is_smooth = hol_ode_is_smooth (ode) && hol_system_has (system, HOL_SYSTEM_AUTONOMOUS);
      for (guint i = 0; i < run.n; i++)
        {
          if (hol_system_has (system, HOL_SYSTEM_EVENTLESS) && (run.is_smooth || is_map))
            run.state[i] *= 1 - NUDGE * (1 + i);
          run.turns[i] = g_array_new (FALSE, FALSE, sizeof (double));
        }

      if (is_map ? iterate (&run) : integrate (&run))
        add_visits (visits, &run, at);
      for (guint i = 0; i < run.n; i++)
        g_array_unref (run.turns[i]);
      hol_diagram_progress_report (progress, (double) place / n_places);
    }
  return visits;
}
