/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-surfaces.h"

typedef enum
{
  SIDE_BELOW,
  SIDE_ABOVE,
  SIDE_ON,
  SIDE_SLIDING, /* with its level held */
  SIDE_GRAZING, /* with the drift of its level held at 0 */
} Side;

/* The tape gives the rates, and then each of these for every switch. */
typedef enum
{
  ORDER_LEVEL,
  ORDER_DRIFT,
  ORDER_BEND,
  ORDER_FREE_DRIFT,
  N_ORDERS,
} Order;

typedef struct _Member Member;

struct _Member
{
  guint index;
  double modes[SIDE_ON + 1];
  Member *next;
};

typedef struct
{
  Member *leader; /* whose level is the surface's */
  double boundary;
  double normal[HOL_N_PROBES];
  Side side;
} Surface;

struct _HolSurfaces
{
  const HolPieces *pieces;
  double *modes;
  HolTape *tape; /* whichever of the next two ran last */
  HolTape *full;
  HolTape *quick;       /* without the bends, which are most of the work in a large system */
  gboolean wants_bends; /* as a graze always does */
  gsize n_outputs;

  Member *members; /* a place for each switch */
  Surface *surfaces;
  guint n_surfaces;
  Surface **slides;
  gsize n_slides;

  /* From the last hol_surfaces_mix(). */
  double *base;   /* the outputs below every slide */
  GArray *jumps;  /* for each slide, how they differ above it */
  GArray *matrix; /* how each jump moves each slide's level */
  gsize *pivots;
  double *weights;
  gboolean is_balanced; /* or else no weights would do, and they are 0 */
  double *mixed;

  double *blurs;
  double *noise;
  HolEnclosure *ranges;
};

static inline gsize
locate (const HolSurfaces *self, guint index, Order order)
{
  return self->pieces->n_formulas + (gsize) order * self->pieces->n_switches + index;
}

static inline double *
get_jumps (const HolSurfaces *self, gsize slide)
{
  return &g_array_index (self->jumps, double, slide * self->n_outputs);
}

void hol_surfaces_set_modes (HolSurfaces *self, const Surface *surface, Side side);
void hol_surfaces_set_side (HolSurfaces *self, Surface *surface, Side side);

/* Works out the outputs with each slide's own share of time spent above it. Unless @is_used is
 * NULL, it marks there the switches that had a part in the rates. */
void hol_surfaces_mix (HolSurfaces *self, double time, const double *state, guint8 *is_used);
