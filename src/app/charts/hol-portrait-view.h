/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/phase/hol-portrait.h>
#include <engine/run/hol-run.h>
#include <gtk/gtk.h>

/* The phase portrait of an ODE run, with its equilibria listed. It follows the run's parameters,
 * and is worked out off the main thread. */
#define HOL_TYPE_PORTRAIT_VIEW (hol_portrait_view_get_type ())
G_DECLARE_FINAL_TYPE (HolPortraitView, hol_portrait_view, HOL, PORTRAIT_VIEW, GtkBox)

/* Whether equations are all that moves @model. */
gboolean hol_portrait_view_suits (const HolModel *model);

GtkWidget *hol_portrait_view_new (HolRun *run);

/* The colours of the species: see hol-species.h. */
void hol_portrait_view_set_palette (HolPortraitView *self, GHashTable *palette);

/* What is shown, or NULL until the first is ready. */
const HolPortrait *hol_portrait_view_get_portrait (HolPortraitView *self);
