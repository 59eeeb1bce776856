/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-document.h"
#include "hol-live-overlay.h"

#include <render/world/hol-display.h>

/* A run in a study, with how it is shown. It is on the study's clock while it is open.
 *
 * Signals:
 *   display-changed
 *   input-refused (const HolParam *, const char *path, const GError *)
 */
#define HOL_TYPE_RUN_ITEM (hol_run_item_get_type ())
G_DECLARE_FINAL_TYPE (HolRunItem, hol_run_item, HOL, RUN_ITEM, HolItem)

/* They are named after the model. */
HolRunItem *hol_run_item_new (const HolRecipe *recipe);
HolRunItem *hol_run_item_new_from_branch (const HolBranch *branch);

/* NULL unless @item is a run that is open. It has another each time that it is opened. */
HolRun *hol_item_get_run (gpointer item);
gboolean hol_item_is_started_run (HolItem *item);

/* Only while it is open. */
HolLiveOverlay *hol_run_item_get_overlay (HolRunItem *self);

/* NULL unless @item is a run whose model came from a file. */
HolDocument *hol_item_get_document (gpointer item);

/* Without a world it has only the colours of the species. A colour goes to every run of the model,
 * and can be undone. */
const HolDisplay *hol_run_item_get_display (HolRunItem *self);
void hol_run_item_set_display_value (HolRunItem *self, const HolParam *setting, double value);

/* The run as it is now. */
HolStoredRun *hol_run_item_store_run (HolRunItem *self);

/* These add a run that is shown as this one is, and at the same step. The first has only the past
 * up to that step. The run must have started. The fork of a run whose plugin has been rebuilt is
 * computed again by the new build and comes later, so this returns NULL. */
HolRunItem *hol_run_item_fork (HolRunItem *self);
HolRunItem *hol_run_item_duplicate (HolRunItem *self);

/* Whether the study's catalog has another build of its plugin. Running it again then supersedes it
 * by a run of the new build with its values, seed and journal, and restarting it by one with no
 * journal. */
gboolean hol_run_item_is_rebuilt (HolRunItem *self);
void hol_run_item_run_again (HolRunItem *self);

/* Runs it again with other seeds, as far as it has gone. Their band is then in its plot data, for
 * as long as its values and its past stay as they are. */
void hol_run_item_replicate (HolRunItem *self, guint n_replicates);

/* Gives it the band that was saved with it. */
void hol_run_item_set_band (HolRunItem *self, HolEnvelope *band);

/* Gives a file to a parameter or a declared input, in the place of any that it has. It is read on a
 * thread, and a new run then takes the place of this one, undoably. @part may be NULL. */
void hol_run_item_read_input (HolRunItem *self,
                              const HolParam *param,
                              const char *path,
                              const char *part);

/* The same, but the new run has no file for it. */
void hol_run_item_remove_input (HolRunItem *self, const HolParam *param);

/* Forms: see hol-form.h. Those that are opened from one run are its family, and share their values
 * and their document. */

gboolean hol_item_has_forms (HolItem *item);

/* Adds a run of the form with that id, with the same values and on the same clock. If it cannot,
 * the study shows why, and this returns NULL. */
HolRunItem *hol_run_item_run_as (HolRunItem *self, const char *form);

/* Puts an item that is not yet open in the family of those with the same @family. */
void hol_run_item_set_family (HolRunItem *self, const char *family);

/* The other open HolRunItems of its family. */
GPtrArray *hol_run_item_list_family (HolRunItem *self);

/* It shares with those that it is linked to, and takes the others' values when it is linked again.
 */
gboolean hol_run_item_get_sharing (HolRunItem *self);
void hol_run_item_set_sharing (HolRunItem *self, gboolean is_sharing);

/* As for its run, and for all those that it shares with. One undo takes back all of it. */
void hol_run_item_set_value (HolRunItem *self, const HolParam *param, double value);
void hol_run_item_restart_with (HolRunItem *self, const double *values);
