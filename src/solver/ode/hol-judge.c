/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-judge.h"

#include <float.h>
#include <holling/holling.h>

/* An estimate of error sums the rates of the stages, with factors that come to about this. */
#define NOISE_GAIN 4

/* Of a state, as a share of it. */
#define ROUNDING (4 * DBL_EPSILON)

/* Each round follows noise one link further along a chain of states. */
#define MAX_ROUNDS 20

/* Between two states that trade fast, noise could build up in their total. */
#define MOST_DAMPED_NOISE 1e-9

#define POLE_DISTANCE 1e-9

struct _HolJudge
{
  double *ratios;
  double *blurs;
  double *noise;
  double *own_noise; /* before any is handed on */
  HolEnclosure *box;
  HolEnclosure *rates;
};

HolJudge *
hol_judge_new (guint n_states)
{
  HolJudge *self = g_new (HolJudge, 1);

  self->ratios = g_new (double, n_states);
  self->blurs = g_new (double, n_states);
  self->noise = g_new (double, n_states);
  self->own_noise = g_new (double, n_states);
  self->box = g_new (HolEnclosure, n_states);
  self->rates = g_new (HolEnclosure, n_states);
  return self;
}

void
hol_judge_free (HolJudge *self)
{
  g_free (self->rates);
  g_free (self->box);
  g_free (self->own_noise);
  g_free (self->noise);
  g_free (self->blurs);
  g_free (self->ratios);
  g_free (self);
}

static double
measure_state (const HolStep *step, gsize state, gsize n_lanes, double excused)
{
  double largest = 0;

  for (gsize i = state * n_lanes; i < (state + 1) * n_lanes; i++)
    {
      double scale = hol_get_scale (step->start[i], step->change[i]);
      double ratio = step->errors[i] / (step->tolerance * scale + excused);

      largest = isfinite (scale) && !isnan (ratio) ? MAX (largest, ratio) : INFINITY;
    }
  return largest;
}

/* The same with nothing excused, for many lanes. The bits of a ratio rise with it. */
HOL_VECTORIZED static void
measure_lanes (HolJudge *self, const HolStep *step)
{
  gsize n_lanes = step->dynamics->n_lanes;

  for (gsize state = 0; state < step->dynamics->n_states; state++)
    {
      gint64 largest = 0;

      for (gsize i = state * n_lanes; i < (state + 1) * n_lanes; i++)
        {
          double scale = hol_get_scale (step->start[i], step->change[i]);
          double ratio = fabs (step->errors[i] / (step->tolerance * scale) + 0 * scale);
          gint64 bits;

          memcpy (&bits, &ratio, sizeof bits);
          largest = MAX (largest, bits);
        }
      memcpy (&self->ratios[state], &largest, sizeof largest);
      self->ratios[state] = isnan (self->ratios[state]) ? INFINITY : self->ratios[state];
    }
}

static double
find_largest (const HolJudge *self, const HolStep *step, guint *worst)
{
  *worst = 0;
  for (guint i = 1; i < step->dynamics->n_states; i++)
    if (self->ratios[i] > self->ratios[*worst])
      *worst = i;
  return self->ratios[*worst];
}

/* Bounds the rates over the first @share of the step, with the time and states widened by @margin.
 */
static void
enclose_rates (HolJudge *self, const HolStep *step, double share, double margin)
{
  double rounding = (8 * DBL_EPSILON + margin) * fabs (step->time);

  for (gsize i = 0, at = 0; i < step->dynamics->n_states; i++, at += step->dynamics->n_lanes)
    {
      double start = step->start[at];

      self->box[i] = hol_enclosure_between (start, start + share * step->change[at]);
      self->box[i].low -= margin * fabs (start);
      self->box[i].high += margin * fabs (start);
    }
  hol_dynamics_enclose (
      step->dynamics,
      (HolEnclosure){ step->time - rounding, step->time + share * step->length + rounding },
      self->box, self->rates);
}

static gboolean
is_unbounded (const HolJudge *self, guint state)
{
  return isinf (self->rates[state].high - self->rates[state].low);
}

static gboolean
are_rates_bounded (HolJudge *self, const HolStep *step)
{
  enclose_rates (self, step, 1, 0);
  for (guint i = 0; i < step->dynamics->n_states; i++)
    if (is_unbounded (self, i))
      return FALSE;
  return TRUE;
}

int
hol_judge_find_pole (HolJudge *self, const HolStep *step)
{
  enclose_rates (self, step, 0, POLE_DISTANCE);
  for (guint i = 0; i < step->dynamics->n_states; i++)
    {
      double rate = fabs (step->slope[i * step->dynamics->n_lanes]);

      /* Neither sin(x)/x at 0 nor a rate that is about to overflow is one. */
      if (is_unbounded (self, i) && rate < DBL_MAX / 1e6
          && rate * fabs (step->time) > 1e3 * fabs (step->start[i * step->dynamics->n_lanes]))
        return (int) i;
    }
  return -1;
}

/* The error that @noise in the rate of the state @at this place could leave in it. */
static double
get_excuse (const HolStep *step, gsize at, double noise)
{
  return MIN (NOISE_GAIN * noise * step->length, fmax (NOISE_GAIN * noise / step->damping[at],
                                                       MOST_DAMPED_NOISE * fabs (step->start[at])));
}

/* What a state that has passed hands on. Its excuse adds up the worst cases of all its sources, and
 * from state to state of a community that would soon excuse anything. So for its size it is no more
 * blurred than they are on average, unless by its own rounding. */
static double
get_blur (const HolJudge *self, const HolStep *step, gsize state)
{
  gsize at = state * step->dynamics->n_lanes;
  double noise = self->noise[state], own = self->own_noise[state];
  double of_sources = own > 0 ? ROUNDING * (noise / own) : INFINITY;
  double seen = NOISE_GAIN * fmax (noise / step->damping[at], step->errors[at]);

  return fmin (fmin (get_excuse (step, at, noise), seen),
               fmax (get_excuse (step, at, own),
                     of_sources * hol_get_scale (step->start[at], step->change[at])));
}

/* Measures again each state that has not passed, with what its noise excuses. One that passes hands
 * noise on to those that depend on it, but only once, so that no loop can feed on itself. */
static gboolean
excuse_more (HolJudge *self, const HolStep *step, gboolean is_first)
{
  gsize n_lanes = step->dynamics->n_lanes;
  gboolean has_gained = FALSE;

  hol_dynamics_find_noise (step->dynamics, step->time, step->start, self->blurs, self->noise);
  if (is_first)
    memcpy (self->own_noise, self->noise, step->dynamics->n_states * sizeof *self->noise);

  for (gsize i = 0; i < step->dynamics->n_states; i++)
    {
      if (self->ratios[i] <= 1)
        continue;

      self->ratios[i] =
          measure_state (step, i, n_lanes, get_excuse (step, i * n_lanes, self->noise[i]));
      if (self->ratios[i] <= 1)
        {
          double blur = get_blur (self, step, i);

          has_gained |= blur > self->blurs[i];
          self->blurs[i] += blur;
        }
    }
  return has_gained;
}

gboolean
hol_judge_is_noise (HolJudge *self, const HolStep *step, guint state, double change)
{
  for (guint i = 0; i < step->dynamics->n_states; i++)
    self->blurs[i] = ROUNDING * fabs (step->start[i]);
  hol_dynamics_find_noise (step->dynamics, step->time, step->start, self->blurs, self->noise);
  return fabs (change) <= NOISE_GAIN * step->length * self->noise[state];
}

double
hol_judge_measure (HolJudge *self, const HolStep *step, guint *worst)
{
  guint n_states = step->dynamics->n_states;
  gsize n_lanes = step->dynamics->n_lanes;
  gboolean has_gained = TRUE;
  double strict;
  double lenient = INFINITY;

  if (n_lanes >= 8)
    measure_lanes (self, step);
  else
    for (guint i = 0; i < n_states; i++)
      self->ratios[i] = measure_state (step, i, n_lanes, 0);
  strict = find_largest (self, step, worst);
  if (strict <= 1 || isinf (strict))
    return strict;

  for (guint i = 0; i < n_states; i++)
    {
      self->ratios[i] = INFINITY;
      self->blurs[i] = ROUNDING * fabs (step->start[i * n_lanes]);
    }
  for (guint round = 0; has_gained && lenient > 1 && round < MAX_ROUNDS; round++)
    {
      has_gained = excuse_more (self, step, round == 0);
      lenient = find_largest (self, step, worst);
    }

  /* Close to a pole the noise is huge, but is no reason to step across. */
  return lenient > 1 || are_rates_bounded (self, step) ? lenient : strict;
}
