/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-block.h"
#include <equation/hol-system-grids.h>

/* The sums that make a Runge-Kutta step of Euler steps (see hol-runge-kutta.h), on a run of cells.
 * They give the same bits at any vector width, and however a grid is cut into runs. */

#define HOL_N_EULER_STEPS 10

/* A state after some of them. */
typedef enum
{
  HOL_AFTER_2,
  HOL_AFTER_4,
  HOL_AFTER_5,
  HOL_AFTER_9,
  HOL_AFTER_10,
  HOL_N_STAGES,
} HolStage;

static inline int
hol_stage_count_steps (HolStage stage)
{
  static const int counts[HOL_N_STAGES] = { 2, 4, 5, 9, 10 };

  return counts[stage];
}

typedef struct
{
  double least;
  double greatest;
} HolExtent;

/* The estimated errors of a step, each the greatest in any cell. */
typedef struct
{
  double relative; /* as a share of the cell's own size */
  double free;     /* of the cells that met no bound */
  double stopped;  /* of the others */
  HolExtent extent;
} HolErrors;

static inline void
hol_errors_take_in (HolErrors *self, const HolErrors *other)
{
  self->relative = MAX (self->relative, other->relative);
  self->free = MAX (self->free, other->free);
  self->stopped = MAX (self->stopped, other->stopped);
  self->extent.least = MIN (self->extent.least, other->extent.least);
  self->extent.greatest = MAX (self->extent.greatest, other->extent.greatest);
}

typedef struct
{
  HolBounds bounds;
  double negligible; /* so near to underflow that it has no relative accuracy */

  /* A cell that is filling from its neighbours may be 0 but for its error, and so may any cell of a
   * state that has negative values. Its size counts as greater by this much. */
  double slack;
  gboolean is_signed;

  /* The same for any cell that rises, where the feet of other states' fronts may be feeding it. */
  double slack_if_rising;
} HolYardstick;

typedef struct
{
  /* Widens @extent to take in the cells. */
  void (*measure) (const double *cells, gsize n, HolExtent *extent);

  /* Gives the state from which the sixth Euler step is taken. */
  void (*restart) (double *result, const double *start, const double *after_5, gsize n);

  /* Gives the step's result, which may take the place of a stage, and raises @errors to those of
   * the cells. @stencil is that of @start. */
  void (*finish) (double *result,
                  const double *start,
                  const double *stencil,
                  const double *const *stages,
                  gsize n,
                  const HolYardstick *yardstick,
                  HolErrors *errors);

  /* The same, but faster, for a result that has a place of its own. @starts are the rows above, at
   * and below the cells, with a cell to spare at each end. */
  void (*finish_row) (double *result,
                      const double *const *starts,
                      const double *const *stages,
                      gsize n,
                      const HolYardstick *yardstick,
                      HolErrors *errors);
} HolBlendFuncs;

extern const HolBlendFuncs hol_blend_funcs_baseline;
extern const HolBlendFuncs hol_blend_funcs_avx2;
extern const HolBlendFuncs hol_blend_funcs_avx512;
