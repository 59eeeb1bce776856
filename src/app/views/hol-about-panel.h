/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/dock/hol-panel.h>

/* The account of a run's model that a report gives: its description, rules, equations, parameters
 * and citations. */
#define HOL_TYPE_ABOUT_PANEL (hol_about_panel_get_type ())
G_DECLARE_FINAL_TYPE (HolAboutPanel, hol_about_panel, HOL, ABOUT_PANEL, HolPanel)
