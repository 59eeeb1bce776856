/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <equation/hol-system.h>

/* Has each run of a system with white noise start by choosing how often to draw it. A draw holds
 * until the next, which is white only if that is soon beside the pace of the states it drives. */
void hol_install_white_noise (HolSystem *system, HolSchema *schema);
