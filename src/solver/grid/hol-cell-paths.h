/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-blend.h"
#include "hol-region.h"

/* Where the cells have been within one step, each along a parabola. A share is of the step. */
typedef struct
{
  const HolSystem *system;
  const HolWorld *world;
  const HolRegion *region; /* outside which the states are 0, or NULL */
  HolEnclosure time;

  /* A grid of doubles for each state. */
  gpointer const *start;
  gpointer const *after_2; /* see HolStage */
  gpointer const *end;
} HolCellPaths;

static inline double
hol_cell_paths_get_time (const HolCellPaths *self, double share)
{
  return share < 1 ? self->time.low + share * (self->time.high - self->time.low) : self->time.high;
}

/* Sets a value in @point for each of the system's grids. */
void hol_cell_paths_read (const HolCellPaths *self, gsize cell, double share, double *point);

/* Asks @may_hide about bounds on each grid over ever shorter runs of cells, and then @hides about
 * each cell that is left. Returns whether it says yes to one. */
typedef struct
{
  gboolean (*may_hide) (gpointer data, const HolEnclosure *box);
  gboolean (*hides) (gpointer data, gsize cell);
  gpointer data;
} HolCellSearch;

gboolean hol_cell_paths_search (const HolCellPaths *self, const HolCellSearch *search);
