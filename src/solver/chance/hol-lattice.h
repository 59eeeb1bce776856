/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-reactor.h"
#include <holling/host/hol-world-host.h>

/* Whole individuals in the cells of a world, who meet the events of their flows and hop to the four
 * cells beside them. Any of the parameters may be a map. */
typedef struct
{
  const HolSystem *system;
  const HolFlows *flows;
  GAsyncQueue *reactors; /* that are not in use; more are made as needed */
  double size;           /* the individuals of one cell in one unit of a state */
  double dx;
  guint diffusions; /* the first of the world's parameters that give each state's */
} HolLattice;

/* Takes one time step. The world has a grid of densities for each state, in the same order. One
 * that is no whole number of individuals is first rounded up or down by chance. */
gboolean hol_lattice_advance (const HolLattice *self, HolWorld *world, GError **error);

/* That rounding alone. */
gboolean hol_lattice_round (const HolLattice *self, HolWorld *world, GError **error);
