/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-cloud.h"

#include <gio/gio.h>

/* Data whose p-value is no more than this are not of a kind that the model makes. */
#define HOL_CONSISTENCY_LEVEL 0.01

/* How often one of the model's own runs stands out from those nearest to it as far as the data do.
 * If it is cancelled, what it returns means nothing. */
double hol_cloud_test_consistency (const HolCloud *cloud, GCancellable *cancellable);
