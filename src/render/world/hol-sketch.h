/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-scene.h"

/* What is drawn over the ground, as batches of like instances in the order of painting. */

typedef enum
{
  HOL_BATCH_LINES,
  HOL_BATCH_CIRCLES,
  HOL_BATCH_MARKS,
  HOL_N_BATCH_KINDS,
} HolBatchKind;

typedef struct
{
  float at[3];
  float value; /* a line's opacity, a circle's radius or a mark's heading */
  float to[3]; /* of a line; for a mark, the first is its width as a share of the batch's */
} HolInstance;

typedef struct
{
  HolBatchKind kind;
  guint32 color;
  double opacity;
  double size;         /* the width of a line in pixels, or of a mark in cells */
  gboolean is_clipped; /* to the edges of the world */

  HolShape shape;
  guint32 outline;
  gboolean has_heading;
  gboolean has_sizes; /* or else every mark has the batch's */

  guint first;
  guint n_instances;
} HolBatch;

typedef struct
{
  GArray *batches;
  GArray *instances;
  guint n_marks;
  double mark_area; /* of the squares around them all, in cells */
} HolSketch;

/* The guides and the layers, which depend on the snapshot, the display and the darkness alone. */
HolSketch *hol_sketch_new_for_layers (const HolScene *scene);

/* The highlight and the brush. */
HolSketch *hol_sketch_new_for_overlay (const HolScene *scene);

void hol_sketch_free (HolSketch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolSketch, hol_sketch_free)
