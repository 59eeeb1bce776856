/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fit.h"

/* Measures how a quantity that was observed agrees with the points of the fit's parts, and with
 * their held-out rows. Returns its share of the sum of squares. */
double hol_fit_measure_agreement (HolFit *self, guint quantity);
