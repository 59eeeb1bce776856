/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/window/hol-window.h>

/* A dialog that writes a model to start from, as `holling new` does, and opens it in the editor. */
#define HOL_TYPE_NEW_MODEL (hol_new_model_get_type ())
G_DECLARE_FINAL_TYPE (HolNewModel, hol_new_model, HOL, NEW_MODEL, AdwWindow)

/* Adds the action "new-model". */
void hol_new_model_set_up (HolWindow *window);
