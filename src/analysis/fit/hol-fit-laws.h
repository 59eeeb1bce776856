/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fit-samples.h"

/* Gives each quantity the law that the problem's rules ask for, or that its values suggest. Fails
 * if a value is impossible under it. */
gboolean
hol_fit_samples_choose_laws (HolFitSamples *self, const HolFitProblem *problem, GError **error);
