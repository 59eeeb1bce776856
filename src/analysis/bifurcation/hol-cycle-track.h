/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-explorer.h"
#include "hol-loop.h"

G_BEGIN_DECLS

/* The branches of an ODE's cycles that are yet to be followed. */
typedef struct _HolCycleStarts HolCycleStarts;

struct _HolCycleStarts
{
  HolExplorer *explorer;
  GQueue queue;
  HolCycleStarts *neighbour; /* which takes over any branch that reaches the border; or NULL */
  double border;
};

/* @point is the equilibrium, with the ellipse in which cycles begin as its tangent. */
void hol_cycle_starts_add_hopf (HolCycleStarts *self, HolLoop *loop, const HolTrackPoint *point);

/* Does nothing unless the guess leads to a cycle that attracts. Both are changed. If it goes round
 * more than once, this only returns how many times. */
guint hol_cycle_starts_add_guess (HolCycleStarts *self, HolLoop *loop, HolTrackPoint *point);

/* Adds them to the diagram, with their bifurcations and the branches that leave from those. */
void hol_cycle_starts_follow (HolCycleStarts *self);

G_END_DECLS
