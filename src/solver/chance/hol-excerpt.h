/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <equation/hol-tape.h>

/* One formula of a large tree by itself, in the form that can be bounded. What it costs to make and
 * to run does not grow with the rest of the tree. */
typedef struct
{
  HolTree *tree;
  HolTape *tape;
  GArray *states; /* guint: those of the large tree, in the order that the tape takes them */
  gboolean reads_time;
} HolExcerpt;

/* @formula is of a plain ODE. */
void hol_excerpt_init (HolExcerpt *self, const HolTree *tree, HolNodeId formula);
void hol_excerpt_clear (HolExcerpt *self);
