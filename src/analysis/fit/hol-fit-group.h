/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fit-samples.h"

/* One experiment of a fit: where it starts, and what drives it. */

typedef struct
{
  double time;
  guint param;
  double value;
} HolCovariateChange;

/* What the values of a quantity at the origin are used for. */
typedef enum
{
  HOL_OPENING_COUNTED,
  HOL_OPENING_GIVEN,  /* the first of them is where the state starts, and none has a likelihood */
  HOL_OPENING_PASSED, /* they have no likelihood */
} HolOpening;

typedef struct
{
  const char *name; /* NULL unless the problem has groups */
  guint level;
  double origin;
  guint *slots; /* where a point has each parameter */

  gboolean *is_absent;  /* for each state */
  HolOpening *openings; /* for each quantity, as is the next */
  double *firsts;       /* its first value at the origin, or NaN */

  GArray *changes;                 /* HolCovariateChange, in order of time */
  double known_until;              /* the time at which the first covariate runs out */
  const HolSeriesColumn *shortest; /* that covariate */
  guint n_held;                    /* covariates' empty cells, over which the last value holds */
} HolFitGroup;

/* Each parameter starts in the slot of its own index. */
gboolean hol_fit_group_init (HolFitGroup *self,
                             const HolFitProblem *problem,
                             const HolFitSamples *samples,
                             guint index,
                             GError **error);
void hol_fit_group_clear (HolFitGroup *self);

/* Refuses a time that is past the end of a covariate. */
gboolean hol_fit_group_check_reach (const HolFitGroup *self, double time, GError **error);
