/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fate.h"

/* A run is judged at the first of these numbers of points, and at each double of it. */
#define FIRST_LOOK 64
#define LAST_LOOK 4096
#define TOLERANCE 1e-8
#define MAX_SOLVER_STEPS 2000
/* How far a point may be from where the last was heading, as a share of the way there. */
#define MAX_BEND 0.25
#define STILL 1e-5
/* Each interval is twice the last, so this much stillness rules out a slow drift. */
#define N_STILL_INTERVALS 20
/* Of the width of a path, for it to count as closed. */
#define RETURN 2e-3
/* Times a state's scale. */
#define GONE 1e-12
#define UNBOUNDED 1e12

#define N_MAP_STEPS 4000
#define MAX_MAP_PERIOD 64

/* Populations go by their logarithms, and other states by their scales. */
typedef struct
{
  double time;
  HolStateVector place;
  HolStateVector velocity;
} Waypoint;

static gboolean
is_population (const HolFamily *family, guint state)
{
  return hol_state_set_has (family->populations, state);
}

static Waypoint
make_waypoint (const HolFamily *family, HolOde *ode, double time, const double *state)
{
  Waypoint point = { time };

  hol_ode_get_rates (ode, 0, state, point.velocity);
  for (guint i = 0; i < family->n; i++)
    {
      double share = state[i] / family->scales[i];

      point.place[i] = is_population (family, i) ? log (fmax (share, 1e-250)) : share;
      if (!is_population (family, i))
        point.velocity[i] /= family->scales[i];
      else
        point.velocity[i] = share > 1e-250 ? point.velocity[i] / state[i] : 0;
    }
  return point;
}

static double
interpolate (const Waypoint *a, guint state, double share)
{
  double length = a[1].time - a[0].time;
  double chord = a[1].place[state] - a[0].place[state];

  return a->place[state] + share * chord
         + share * (1 - share)
               * ((1 - share) * (length * a[0].velocity[state] - chord)
                  - share * (length * a[1].velocity[state] - chord));
}

/* How far ahead of @end a place between two points is, along the way that @end is going. */
static double
find_lead (const Waypoint *a, double share, const Waypoint *end, guint n, double *distance)
{
  double lead = 0;

  *distance = 0;
  for (guint i = 0; i < n; i++)
    {
      double offset = interpolate (a, i, share) - end->place[i];

      lead += offset * end->velocity[i];
      *distance = fmax (*distance, fabs (offset));
    }
  return lead;
}

/* The time since the path was last where it ends, or 0. */
static double
find_return (const GArray *path, guint n)
{
  const Waypoint *end = &g_array_index (path, Waypoint, path->len - 1);
  double width = 0;
  double distance;

  for (const Waypoint *a = end - 3; a > end - 3 * path->len / 4; a--)
    {
      double low = 0;
      double high = 1;
      gboolean passes =
          find_lead (a, 0, end, n, &distance) < 0 && find_lead (a, 1, end, n, &distance) >= 0;

      width = fmax (width, distance);
      while (passes && high - low > 1e-6)
        *(find_lead (a, (low + high) / 2, end, n, &distance) < 0 ? &low : &high) = (low + high) / 2;
      if (passes && distance < RETURN * fmin (width, 10) && width > 100 * STILL)
        return end->time - (a[0].time + low * (a[1].time - a[0].time));
    }
  return 0;
}

/* Returns whether any population has long been far too rare to matter. It is then taken out. */
static gboolean
remove_the_dead (const HolFamily *family, const GArray *path, double *state)
{
  gboolean has_any = FALSE;

  for (guint i = 0; i < family->n; i++)
    {
      gboolean is_gone = is_population (family, i) && state[i] > 0;

      for (guint j = path->len / 2; j < path->len && is_gone; j++)
        is_gone = g_array_index (path, Waypoint, j).place[i] < log (GONE);
      if (is_gone
          && g_array_index (path, Waypoint, path->len - 1).place[i]
                 < g_array_index (path, Waypoint, path->len / 2).place[i])
        {
          state[i] = 0;
          has_any = TRUE;
        }
    }
  return has_any;
}

/* Gives the error of a straight line from @from to @to as a share of what is allowed. */
static double
measure_bend (const HolFamily *family, const Waypoint *from, const Waypoint *to, gboolean *is_still)
{
  double moved = 0;
  double error = 0;

  *is_still = TRUE;
  for (guint i = 0; i < family->n; i++)
    {
      double change = to->place[i] - from->place[i];
      double unit = is_population (family, i) ? 1 : fmax (fabs (from->place[i]), 1);
      gboolean is_gone = is_population (family, i) && to->place[i] < log (GONE) && change <= 0;

      /* One that reaches 0 does so with no warning. */
      if (is_gone && to->velocity[i] == 0)
        continue;
      *is_still &= is_gone || fabs (change) < STILL;
      moved = fmax (moved, fabs (change) / unit);
      error = fmax (error, fabs (change - (to->time - from->time) * from->velocity[i]) / unit);
    }
  return error / (MAX_BEND * fmin (moved, 1) + STILL);
}

static gboolean
is_unbounded (const HolFamily *family, const double *state)
{
  for (guint i = 0; i < family->n; i++)
    if (!(fabs (state[i]) < UNBOUNDED * family->scales[i]))
      return TRUE;
  return FALSE;
}

static double
choose_first_interval (HolFamily *family, const double *state)
{
  HolSlopes slopes;
  double rate = 0;

  if (hol_family_evaluate (family, state, &slopes))
    for (guint i = 0; i < family->n; i++)
      for (guint j = 0; j < family->n; j++)
        rate = fmax (rate, sqrt (fabs (slopes.by_state[i * family->n + j]))
                               * sqrt (fabs (slopes.by_state[j * family->n + i])));
  return rate > 0 ? 0.2 / rate : family->time_step;
}

static HolFateKind
run_ode (HolFate *self, HolFamily *family, GCancellable *cancellable)
{
  HolOde *ode = hol_family_get_ode (family);
  double interval = choose_first_interval (family, self->state);
  Waypoint last = make_waypoint (family, ode, 0, self->state);
  guint look = FIRST_LOOK;
  guint n_still = 0;

  hol_ode_set_effort (ode, TOLERANCE, MAX_SOLVER_STEPS);
  for (guint count = 0; count < 3 * LAST_LOOK && !g_cancellable_is_cancelled (cancellable); count++)
    {
      HolStateVector state;
      gboolean is_still = FALSE;
      double bend = 16;
      Waypoint next;

      memcpy (state, self->state, sizeof state);
      if (hol_ode_continue (ode, 0, interval, state, NULL))
        {
          next = make_waypoint (family, ode, last.time + interval, state);
          bend = measure_bend (family, &last, &next, &is_still);
        }
      else if (n_still > N_STILL_INTERVALS / 2)
        return HOL_FATE_STEADY;

      interval *= is_still ? 2 : CLAMP (0.8 / sqrt (bend), 0.25, 2);
      if (!(last.time + interval > last.time))
        return HOL_FATE_UNKNOWN;
      if (!(bend < 2) && !is_still)
        continue;

      /* The solver would go on following every digit of what is left. */
      for (guint i = 0; i < family->n; i++)
        if (fabs (state[i]) < GONE * family->scales[i]
            && (n_still > 2 || !is_population (family, i)))
          state[i] = 0;

      last = next;
      memcpy (self->state, state, sizeof state);
      g_array_append_val (self->path, last);
      n_still = is_still ? n_still + 1 : 0;
      if (n_still == N_STILL_INTERVALS || is_unbounded (family, state))
        return n_still > 0 ? HOL_FATE_STEADY : HOL_FATE_UNBOUNDED;
      if (self->path->len < look)
        continue;

      if (remove_the_dead (family, self->path, self->state))
        {
          last = make_waypoint (family, ode, 0, self->state);
          g_array_set_size (self->path, 0);
        }
      else if ((self->period = find_return (self->path, family->n)) > 0)
        return HOL_FATE_PERIODIC;
      else if ((look *= 2) > LAST_LOOK)
        return HOL_FATE_IRREGULAR;
    }
  return HOL_FATE_UNKNOWN;
}

static HolFateKind
run_map (HolFate *self, HolFamily *family)
{
  HolOde *ode = hol_family_get_ode (family);
  HolStateVector largest = { 0 };
  HolStateVector mark;

  for (guint step = 0; step < N_MAP_STEPS + MAX_MAP_PERIOD && self->n_steps == 0; step++)
    {
      gboolean is_back = step >= N_MAP_STEPS;

      if (step == N_MAP_STEPS)
        for (guint i = 0; i < family->n; i++)
          mark[i] = self->state[i] = largest[i] > GONE * family->scales[i] ? self->state[i] : 0;
      if (!hol_ode_continue (ode, 0, family->time_step, self->state, NULL)
          || is_unbounded (family, self->state))
        return HOL_FATE_UNBOUNDED;

      for (guint i = 0; i < family->n; i++)
        {
          largest[i] = step > N_MAP_STEPS / 2 ? fmax (largest[i], fabs (self->state[i])) : 0;
          is_back = is_back && fabs (self->state[i] - mark[i]) <= 1e-7 * fabs (mark[i]);
        }
      self->n_steps = is_back ? step + 1 - N_MAP_STEPS : 0;
    }
  return self->n_steps == 0   ? HOL_FATE_IRREGULAR
         : self->n_steps == 1 ? HOL_FATE_STEADY
                              : HOL_FATE_PERIODIC;
}

HolFate
hol_fate_find (HolFamily *family, const double *start, GCancellable *cancellable)
{
  HolFate self = { .path = g_array_new (FALSE, FALSE, sizeof (Waypoint)) };

  memcpy (self.state, start, family->n * sizeof *start);
  if (hol_family_conserve (family, self.state))
    self.kind = family->is_map ? run_map (&self, family) : run_ode (&self, family, cancellable);

  for (guint i = 0; i < family->n && self.kind == HOL_FATE_STEADY; i++)
    {
      self.n_steps = 1;
      if (fabs (self.state[i]) < GONE * family->scales[i])
        self.state[i] = 0;
    }
  return self;
}

void
hol_fate_clear (HolFate *self)
{
  g_clear_pointer (&self->path, g_array_unref);
}

void
hol_fate_get_state (const HolFate *self, const HolFamily *family, double phase, double *state)
{
  const Waypoint *a = &g_array_index (self->path, Waypoint, self->path->len - 2);
  double time = a[1].time - (1 - phase) * self->period;

  while (a->time > time)
    a--;
  for (guint i = 0; i < family->n; i++)
    {
      double place = interpolate (a, i, (time - a[0].time) / (a[1].time - a[0].time));

      state[i] = family->scales[i] * (is_population (family, i) ? exp (place) : place);
    }
}

GArray *
hol_fate_list_phases (const HolFate *self)
{
  GArray *phases = g_array_new (FALSE, FALSE, sizeof (double));
  const Waypoint *end = &g_array_index (self->path, Waypoint, self->path->len - 1);

  for (const Waypoint *a = end; end->time - a[-1].time < self->period; a--)
    g_array_prepend_vals (phases, &(double){ 1 - (end->time - a->time) / self->period }, 1);
  return g_array_prepend_vals (phases, &(double){ 0 }, 1);
}
