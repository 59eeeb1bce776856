/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-surfaces-private.h"

#include <float.h>
#include <math.h>

/* Decides what the solution does at each surface, by trying its sides. */

#define MAX_ROUNDS 6

/* A rule that acts on its own level only through another state makes the solution swing about the
 * surface, ever faster as the swings die down. Under this share of a state, they are averaged. */
#define LEAST_RIPPLE 1e-4

/* How the level of a surface moves on one side of it. What is only rounding is 0, as is the
 * infinite slope of a root at 0, which says nothing of the next moment. */
typedef struct
{
  double drift;
  double bend; /* only if it was wanted */
  double free_drift;
} Motion;

static double
get_clear_value (const HolSurfaces *self, const Surface *surface, Order order)
{
  gsize at = locate (self, surface->leader->index, order);

  return isfinite (self->mixed[at]) && fabs (self->mixed[at]) > self->noise[at] ? self->mixed[at]
                                                                                : 0;
}

static Motion
try_side (HolSurfaces *self, Surface *surface, Side side, double time, const double *state)
{
  hol_surfaces_set_side (self, surface, side);
  hol_surfaces_mix (self, time, state, NULL);
  hol_tape_find_noise (self->tape, self->blurs, self->noise);
  return (Motion){ get_clear_value (self, surface, ORDER_DRIFT),
                   get_clear_value (self, surface, ORDER_BEND),
                   get_clear_value (self, surface, ORDER_FREE_DRIFT) };
}

/* Whether a swing of @duration moves no state by much. One that swings about 0 has no size to go
 * by, so there the swing must be brief. */
static gboolean
is_ripple (HolSurfaces *self,
           Surface *surface,
           double duration,
           gboolean is_brief,
           double time,
           const double *state)
{
  g_autofree double *above = NULL;

  try_side (self, surface, SIDE_ABOVE, time, state);
  above = g_memdup2 (self->mixed, self->pieces->n_states * sizeof *above);
  try_side (self, surface, SIDE_BELOW, time, state);

  for (guint i = 0; i < self->pieces->n_states; i++)
    {
      double ripple = fabs (above[i] - self->mixed[i]) * duration;

      if (ripple > LEAST_RIPPLE * fabs (state[i]) && !(is_brief && 2 * ripple >= fabs (state[i])))
        return FALSE;
    }
  return TRUE;
}

static Side
choose_side (HolSurfaces *self, Surface *surface, double time, double span, const double *state)
{
  Motion below = try_side (self, surface, SIDE_BELOW, time, state);
  Motion above = try_side (self, surface, SIDE_ABOVE, time, state);
  Motion on;

  if (below.drift > 0 && above.drift < 0)
    return SIDE_SLIDING;

  if (below.drift == above.drift)
    {
      self->wants_bends = TRUE;
      below = try_side (self, surface, SIDE_BELOW, time, state);
      above = try_side (self, surface, SIDE_ABOVE, time, state);
      self->wants_bends = FALSE;
    }

  if (below.drift == above.drift && below.bend > 0 && above.bend < 0)
    {
      double swing = fabs (below.drift) / (below.bend - above.bend);

      if (is_ripple (self, surface, swing, swing < LEAST_RIPPLE * span / 4, time, state))
        return SIDE_GRAZING;
    }

  if ((below.drift > 0 && above.drift > 0) || (below.drift < 0 && above.drift < 0))
    return above.drift > 0 ? SIDE_ABOVE : SIDE_BELOW;

  /* Otherwise the formulas' own values on the surface decide. A harvest of q*heav(n) has ended at
   * 0, though a floor would hold n there even if it went on. */
  on = try_side (self, surface, SIDE_ON, time, state);
  if (on.drift == 0)
    return on.free_drift < 0 && below.free_drift == 0 ? SIDE_BELOW : SIDE_ON;
  return below.drift > 0 || (on.drift > 0 && above.drift >= 0) ? SIDE_ABOVE : SIDE_BELOW;
}

static gboolean
is_bare_floor (const HolSurfaces *self, const Surface *surface)
{
  return self->pieces->switches[surface->leader->index].is_floor && surface->leader->next == NULL;
}

/* A community may have lost many species, and one look at the rates does for them all. Returns
 * whether any side changed, as does the next. */
static gboolean
choose_at_floors (HolSurfaces *self, double time, const double *state)
{
  gboolean has_looked = FALSE;
  gboolean has_changed = FALSE;

  for (Surface *surface = self->surfaces; surface < self->surfaces + self->n_surfaces; surface++)
    if (is_bare_floor (self, surface))
      {
        Side last = surface->side;

        if (!has_looked)
          try_side (self, surface, last, time, state);
        has_looked = TRUE;

        surface->side =
            get_clear_value (self, surface, ORDER_FREE_DRIFT) > 0 ? SIDE_ABOVE : SIDE_ON;
        hol_surfaces_set_modes (self, surface, surface->side);
        has_changed |= surface->side != last;
      }
  return has_changed;
}

static gboolean
choose_elsewhere (HolSurfaces *self, double time, double span, const double *state)
{
  gboolean has_changed = FALSE;

  for (Surface *surface = self->surfaces; surface < self->surfaces + self->n_surfaces; surface++)
    if (!is_bare_floor (self, surface))
      {
        Side last = surface->side;

        /* One slide may hold only through another, which then cannot be tried alone. */
        if (last > SIDE_ON && hol_surfaces_hold (self, time, state))
          continue;

        hol_surfaces_set_side (self, surface, choose_side (self, surface, time, span, state));
        has_changed |= surface->side != last;
      }
  return has_changed;
}

/* A switch whose level depends on the side of a slide has to stay live. */
static void
hold_other_switches (HolSurfaces *self, guint8 *is_watched)
{
  for (guint i = 0; i < self->pieces->n_switches; i++)
    {
      const HolSwitch *other = &self->pieces->switches[i];
      gsize level = locate (self, i, ORDER_LEVEL);

      is_watched[i] &= other->follows_state;
      if (!other->follows_state)
        continue;
      if (isnan (self->modes[i]))
        self->modes[i] = hol_op_apply (other->op, self->base[level], 0, 0);
      for (gsize r = 0; r < self->n_slides; r++)
        if (get_jumps (self, r)[level] != 0)
          self->modes[i] = NAN;
      is_watched[i] &= !isnan (self->modes[i]);
    }

  for (gsize r = 0; r < self->n_slides; r++)
    for (const Member *member = self->slides[r]->leader; member != NULL; member = member->next)
      is_watched[member->index] = FALSE;
}

void
hol_surfaces_choose_sides (
    HolSurfaces *self, double time, double span, const double *state, guint8 *is_watched)
{
  gboolean has_changed = TRUE;

  for (guint i = 0; i < self->pieces->n_states; i++)
    self->blurs[i] = 64 * DBL_EPSILON * fabs (state[i]);

  /* The choice at one surface can change what is right at another. */
  for (guint round = 0; has_changed && round < MAX_ROUNDS; round++)
    {
      has_changed = choose_elsewhere (self, time, span, state);
      has_changed |= choose_at_floors (self, time, state);
      has_changed &= self->n_surfaces > 1;
    }

  memset (is_watched, FALSE, self->pieces->n_switches);
  hol_surfaces_mix (self, time, state, is_watched);
  hold_other_switches (self, is_watched);
}
