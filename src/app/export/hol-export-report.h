/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/window/hol-window.h>

/* Adds the action that asks where. */
void hol_export_report_set_up (HolWindow *window);

/* Writes the study up as it is now, on a thread, and tells the user how it went. */
void hol_export_report (HolStudy *study, const char *path);
