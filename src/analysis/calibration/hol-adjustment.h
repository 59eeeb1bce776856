/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-cloud.h"
#include "hol-marginal.h"

/* A HolMarginal for each factor of the design, and then for the error of each column if there is
 * any. @cloud is that of @trials alone. */
GPtrArray *hol_trials_estimate (const HolTrials *trials, const HolCloud *cloud);
