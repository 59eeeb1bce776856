/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-samples.h"

#include <analysis/hol-regression.h>

#define HOL_MAX_HARMONICS 7

/* Regresses the values on 1, the time less a half, and the cosine and the sine of each harmonic. */
HolRegression
hol_harmonics_regress (const HolSamples *samples, double frequency, guint n_harmonics);
