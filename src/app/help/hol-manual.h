/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/window/hol-window.h>

/* A window on the manual that is installed with Holling. */
#define HOL_TYPE_MANUAL (hol_manual_get_type ())
G_DECLARE_FINAL_TYPE (HolManual, hol_manual, HOL, MANUAL, AdwWindow)

/* Adds the action "help". */
void hol_manual_set_up (HolWindow *window);
