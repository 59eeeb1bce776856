/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/window/hol-window.h>

/* Adds "calibrate", which starts a calibration to the selected table. */
void hol_calibration_actions_set_up (HolWindow *window);
