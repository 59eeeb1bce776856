/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fit.h"

/* Fills in the quality, the verdict, the warnings and the notes of a fit that is otherwise whole.
 * @minima is NULL if there was no search, and the error if the particles met none. */
void hol_fit_judge (HolFit *fit, GPtrArray *minima, const GError *particles_failure);
