/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-grid-judge.h"

#include <float.h>

/* A step is good if each cell's error is small beside the cell itself, however small that is. No
 * step may manage that where a cell runs out or a rate jumps, and on a large grid that is always
 * happening somewhere. So a step of at most this share of the time step is also good if the errors
 * are small beside the state's largest cell. */
#define ROUGH_SHARE (1.0 / 64)

/* The same for a state that has neither trouble. */
#define SMOOTH_SHARE (1.0 / 8192)

/* A state that a jump in its rate starts from nothing has no size to be accurate beside. A step
 * of this share is then good enough, and a much shorter one would not move the state that sets off
 * the jump. */
#define ONSET_SHARE 1e-7
#define ONSET_GROWTH 1000

#define DOUBLE_TOLERANCE 1e-5
#define SINGLE_TOLERANCE 3e-5
#define JUMP_TOLERANCE 5e-4

/* See HolYardstick. As a share of the largest cell. */
#define SLACK 0.01
#define FOOT 1e-12

/* How far below 0 a state may first go, as a share of its largest cell, and how much shorter the
 * next try is if it went further. */
#define FIRST_DIP 1e-12
#define DIP_SHRINKING 0.3

#define SAFETY 0.85
#define MAX_GROWTH 4
#define MAX_SHRINKING 0.1

typedef struct
{
  HolBounds bounds;
  gboolean is_proportional;
  gboolean is_smooth;
  HolExtent extent;
  double peak; /* magnitude, in this time step */
} State;

struct _HolGridJudge
{
  const HolSystem *system;
  guint n_states;
  gboolean has_jumps;

  gboolean is_double;
  double tolerance;
  double epsilon;
  double smallest; /* magnitude but 0 */

  State states[HOL_MAX_GRID_STATES];
  HolYardstick yardsticks[HOL_MAX_GRID_STATES];
};

HolGridJudge *
hol_grid_judge_new (const HolSystem *system, HolType precision)
{
  HolGridJudge *self = g_new0 (HolGridJudge, 1);

  self->system = system;
  self->n_states = hol_system_get_n_states (system);
  self->has_jumps = hol_system_jumps_with_cells (system);
  self->is_double = precision == HOL_TYPE_F64;
  self->tolerance = self->is_double ? DOUBLE_TOLERANCE : SINGLE_TOLERANCE;
  self->epsilon = self->is_double ? DBL_EPSILON : FLT_EPSILON;
  self->smallest = self->is_double ? HOL_LEAST_CELL : FLT_MIN;
  return self;
}

void
hol_grid_judge_free (HolGridJudge *self)
{
  g_free (self);
}

void
hol_grid_judge_load (HolGridJudge *self, const HolWorld *world)
{
  for (guint i = 0; i < self->n_states; i++)
    {
      HolBounds *bounds = &self->states[i].bounds;

      *bounds = hol_system_get_bounds (self->system, world, i);
      if (!self->is_double)
        *bounds = (HolBounds){ (float) bounds->low, (float) bounds->high, (float) bounds->floor };
      if (hol_system_get_state (self->system, i)->type == HOL_TYPE_F32)
        bounds->floor = MAX (bounds->floor, FLT_MIN);

      self->states[i].is_proportional = hol_system_is_proportional (self->system, i);
      self->states[i].is_smooth = self->states[i].is_proportional && !self->has_jumps
                                  && bounds->low <= 0 && bounds->high == INFINITY;
      self->yardsticks[i].bounds = *bounds;
      self->yardsticks[i].negligible = 16 * self->smallest / self->tolerance;
    }
}

static double
get_magnitude (HolExtent extent)
{
  return MAX (-extent.least, extent.greatest);
}

static void
set_extent (HolGridJudge *self, guint state, HolExtent extent)
{
  self->states[state].extent = extent;
  self->states[state].peak = MAX (self->states[state].peak, get_magnitude (extent));
  self->yardsticks[state].slack = SLACK * get_magnitude (extent);
  self->yardsticks[state].is_signed = extent.least < 0;
}

void
hol_grid_judge_begin (HolGridJudge *self, const HolExtent *extents)
{
  for (guint i = 0; i < self->n_states; i++)
    {
      self->states[i].peak = 0;
      set_extent (self, i, extents[i]);
    }
}

void
hol_grid_judge_accept (HolGridJudge *self, const HolErrors *errors)
{
  for (guint i = 0; i < self->n_states; i++)
    set_extent (self, i, errors[i].extent);
}

/* The size below which the other states' cells are the feet of fronts, or 0 if they have none. */
static double
get_others_foot (const HolGridJudge *self, guint state)
{
  double highest = 0;

  for (guint i = 0; i < self->n_states; i++)
    {
      HolExtent extent = self->states[i].extent;

      if (i != state && fabs (extent.least) < FOOT * extent.greatest)
        highest = MAX (highest, FOOT * extent.greatest);
    }
  return highest;
}

const HolYardstick *
hol_grid_judge_get_yardsticks (HolGridJudge *self, gboolean is_last)
{
  for (guint i = 0; i < self->n_states; i++)
    {
      const State *state = &self->states[i];

      self->yardsticks[i].bounds.floor = MAX (is_last ? state->bounds.floor : 0, self->smallest);
      self->yardsticks[i].slack_if_rising = state->is_proportional ? 0 : get_others_foot (self, i);
    }
  return self->yardsticks;
}

static double
suggest_length (double length, double error_ratio)
{
  return length * CLAMP (SAFETY / sqrt (sqrt (error_ratio)), MAX_SHRINKING, MAX_GROWTH);
}

/* A state that is a difference of others can sink into their rounding errors. */
static double
get_noise (const HolGridJudge *self)
{
  double magnitude = 0;

  for (guint i = 0; i < self->n_states; i++)
    magnitude = MAX (magnitude, get_magnitude (self->states[i].extent));
  return self->epsilon * magnitude;
}

/* The errors of a state over what is allowed beside its largest cell. */
static double
get_coarse_ratio (const HolGridJudge *self, guint index, const HolErrors *errors)
{
  const State *state = &self->states[index];
  const HolYardstick *yardstick = &self->yardsticks[index];
  double size =
      MAX (get_magnitude (state->extent), get_magnitude (errors->extent)) + yardstick->negligible;
  double allowed = (self->has_jumps ? JUMP_TOLERANCE : self->tolerance) * size;

  /* Only a step that is accurate in every cell may be the first to turn one negative. */
  if (!yardstick->is_signed && errors->extent.least < 0)
    return INFINITY;

  if (yardstick->is_signed)
    allowed += get_noise (self);
  return MAX (errors->free / allowed, errors->stopped / (JUMP_TOLERANCE * MAX (size, state->peak)));
}

/* A loss such as u/(k + u) with a tiny k is constant on both sides of 0, and shows no error in a
 * step that leaps the narrow place where it stops. So 0 is first crossed only by a hair. */
static gboolean
leaps_zero (const State *state, const HolErrors *errors)
{
  return state->extent.least >= 0 && state->peak > 0
         && errors->extent.least < -FIRST_DIP * state->peak;
}

static gboolean
is_onset (const HolGridJudge *self, guint state, const HolErrors *errors, double share)
{
  return self->has_jumps && share <= ONSET_SHARE
         && get_magnitude (errors->extent)
                > ONSET_GROWTH * get_magnitude (self->states[state].extent);
}

HolGridVerdict
hol_grid_judge_step (const HolGridJudge *self, const HolErrors *errors, double length, double span)
{
  HolGridVerdict verdict = { TRUE, INFINITY };

  for (guint i = 0; i < self->n_states; i++)
    {
      gboolean is_smooth = self->states[i].is_smooth && !self->yardsticks[i].is_signed;
      double affordable = span * (is_smooth ? SMOOTH_SHARE : ROUGH_SHARE);
      double fine =
          is_onset (self, i, &errors[i], length / span) ? 0 : errors[i].relative / self->tolerance;
      double coarse = fine > 0 ? get_coarse_ratio (self, i, &errors[i]) : 0;
      double suited =
          MAX (suggest_length (length, fine), MIN (suggest_length (length, coarse), affordable));

      verdict.is_good &= fine <= 1 || (coarse <= 1 && length <= affordable * (1 + 1e-9));
      if (leaps_zero (&self->states[i], &errors[i]))
        {
          verdict.is_good = FALSE;
          suited = MIN (suited, DIP_SHRINKING * length);
        }
      if (suited < verdict.length)
        {
          verdict.length = suited;
          verdict.limiting_state = i;
        }
    }
  return verdict;
}

gboolean
hol_grid_judge_has_collapsed (const HolGridJudge *self, const HolErrors *errors, guint state)
{
  const State *known = &self->states[state];
  double visible = SLACK * known->peak + self->yardsticks[state].negligible;

  return known->is_smooth && get_magnitude (errors[state].extent) < known->peak
         && MAX (errors[state].free, errors[state].stopped) > visible;
}

double
hol_grid_judge_get_magnitude (const HolGridJudge *self, guint state)
{
  return get_magnitude (self->states[state].extent);
}

gboolean
hol_grid_judge_is_running_out (const HolGridJudge *self, guint state)
{
  const State *known = &self->states[state];

  return known->bounds.low < 0 && known->extent.least >= 0
         && known->extent.least < 1e-6 * known->peak;
}

void
hol_grid_judge_get_allowances (const HolGridJudge *self,
                               double length,
                               double span,
                               HolAllowance *allowances)
{
  double share = length <= span * ROUGH_SHARE * (1 + 1e-9) ? JUMP_TOLERANCE : 0;

  for (guint i = 0; i < self->n_states; i++)
    allowances[i] = (HolAllowance){ share * get_magnitude (self->states[i].extent)
                                        + self->yardsticks[i].negligible,
                                    self->tolerance };
}
