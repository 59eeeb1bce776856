/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-trials.h"

/* Sets the probability of each of several models that were equally likely beforehand. They have
 * one census, and had equally many runs, so a run that failed counts against its model. Their
 * designs must have unlike seeds. */
void hol_weigh_models (const HolTrials *const *trials, guint n_models, double *probabilities);
