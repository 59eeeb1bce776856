/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fit.h"

/* Sets the fit's period, if its equations cycle by themselves: that of their limit cycle, or else
 * of small swings about their equilibrium. Noise moves a population from one orbit to another, so
 * no other period belongs to the rates alone. */
void hol_fit_find_period (HolFit *self);
