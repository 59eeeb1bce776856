/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-blend.h"
#include "hol-region.h"
#include <equation/hol-kernel.h>

#define HOL_MAX_PASS_STEPS 1024

/* What makes one Runge-Kutta step of a pass's ten. Each array has an item for each state. */
typedef struct
{
  const HolYardstick *yardsticks;
  HolErrors *errors;       /* to raise */
  gpointer const *after_2; /* where that stage goes, or NULL */
} HolBlend;

/* Some Euler steps of one length, from some grids to others. */
typedef struct
{
  guint n_steps;
  double length;
  const double *times;  /* at the start of each */
  gpointer const *from; /* each of the kernel's grids */
  gpointer const *to;   /* each of its outputs */

  /* Whether the steps go on from what the last call wrote, and no other grid has changed. */
  gboolean continues;

  const HolRegion *region; /* the only cells that need be written, or NULL */
  const HolBlend *blend;   /* or NULL */
} HolPass;

/* One way to apply a kernel to grids. An evaluator's own data starts with this. */
typedef struct _HolEvaluator HolEvaluator;

struct _HolEvaluator
{
  /* Takes up a new kernel. */
  gboolean (*load) (HolEvaluator *self, GError **error);

  /* Sets a bit of @bad_outputs for each output that is not finite. */
  gboolean (*compute) (HolEvaluator *self, const HolPass *pass, guint *bad_outputs, GError **error);

  void (*free) (HolEvaluator *self);

  guint max_steps;      /* in the next call */
  gboolean fuses_steps; /* whether so many cost much less together than apart */
  gboolean blends;      /* whether the next pass may have a blend, whatever the most steps are */

  /* The owner sets these. */
  HolWorld *world; /* for its shape and its threads */
  HolType type;    /* of the grids */
  HolKernel *kernel;
  gboolean may_blend; /* whether its passes are whole stages of split steps */
};

/* Applies each operation to a block of cells in turn. */
HolEvaluator *hol_interpreter_new (void);

/* Runs the kernel as compiled C, several steps at a time, with the interpreter's bits. The
 * interpreter serves until compiling would pay, and whenever it cannot be done. */
HolEvaluator *hol_compiled_evaluator_new (void);

/* Draws each step with a fragment shader, in an OpenGL context of its own. It computes in floats,
 * whatever the grids hold. */
HolEvaluator *hol_gl_evaluator_new (GError **error);
