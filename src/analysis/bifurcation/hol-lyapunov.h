/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <equation/hol-system.h>
#include <gio/gio.h>

G_BEGIN_DECLS

#define HOL_LYAPUNOV_MAX_STATES 100

/* The mean rates at which a run's neighbours draw away from it, in natural logarithms for each unit
 * of time. The first tenth of the run is left out. */
typedef struct
{
  guint n;
  double exponents[HOL_LYAPUNOV_MAX_STATES]; /* the largest first */
  double errors[HOL_LYAPUNOV_MAX_STATES];    /* standard ones, from the means of parts of the run */
  double duration;                           /* that they are the means over */
} HolLyapunov;

/* @system may be NULL. With an @end of NaN, it chooses how long to run. */
gboolean hol_lyapunov_find (HolLyapunov *self,
                            HolSystem *system,
                            const double *values,
                            double end,
                            GCancellable *cancellable,
                            GError **error);

/* A sentence on what the largest means. */
const char *hol_lyapunov_get_verdict (const HolLyapunov *self);

G_END_DECLS
