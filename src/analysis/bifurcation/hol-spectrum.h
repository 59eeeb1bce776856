/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-family.h"

G_BEGIN_DECLS

/* How disturbances of an equilibrium, or of a map's cycle, grow. Those of the states that are
 * present come first, and then those of the absent ones, each from the fastest growing. */
typedef struct
{
  guint n;
  guint n_present;
  double complex values[HOL_DIAGRAM_MAX_STATES]; /* eigenvalues, or a map's multipliers */
  HolStateVector growth;                         /* 0 if its sign is lost in rounding */
  double largest;
  HolStateVector units;
  HolStateMatrix matrix; /* the Jacobian, with each state in its unit */
} HolSpectrum;

gboolean hol_spectrum_find (
    HolSpectrum *self, HolFamily *family, const double *state, guint n_steps, HolStateSet absent);

gboolean hol_spectrum_is_real (const HolSpectrum *self, guint index);

/* The real part of an eigenvector, in the model's own units. */
gboolean hol_spectrum_find_direction (const HolSpectrum *self, guint index, double *direction);

/* Kuznetsov's first Lyapunov coefficient at a Hopf point, which is negative if the cycles born
 * there are stable. It is 0 if its sign is lost in rounding. */
double hol_spectrum_find_lyapunov_coefficient (const HolSpectrum *self,
                                               HolFamily *family,
                                               const double *state,
                                               guint index);

/* Fills in @solution at the family's place. */
void hol_spectrum_describe (const HolSpectrum *self,
                            HolFamily *family,
                            const double *state,
                            guint n_steps,
                            HolSolution *solution);

/* From -1 to 1, and 0 on the unit circle. */
double hol_multiplier_get_growth (double complex multiplier);

/* Sorts both by @growth, which falls. */
void hol_sort_by_growth (double complex *values, double *growth, guint n);

HolStability hol_stability_from_growth (const double *growth, guint n);

G_END_DECLS
