/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-system.h"

/* hol_system_new_rates_tape() and hol_system_new_outputs_tape(), for many states at once. */
HolTape *hol_system_new_rates_lanes (const HolSystem *self, guint n_lanes);
HolTape *hol_system_new_outputs_lanes (const HolSystem *self, guint n_lanes);
