/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-run-item.h"

#include <app/study/hol-study.h>

struct _HolRunItem
{
  HolItem parent_instance;

  /* The run while it is closed, or has not yet started. It goes on from the branch if it has one,
   * and the recipe is then what was wanted of it. */
  HolRecipe *recipe;
  HolBranch *branch;
  HolBranch *before_restart;

  HolRun *run;
  HolLiveOverlay *overlay;
  HolDisplay *display;
  GHashTable *palette; /* of that, once it has been opened */
  HolDocument *document;
  gboolean is_superseded; /* so it keeps its old model, and follows no file */

  GQuark shared_edit; /* what its run is being told along with others, or 0 */

  HolEnvelope *band;
  HolRecipe *band_recipe;

  /* What the study has been told of. */
  struct
  {
    HolRecipe *recipe;
    guint64 reach;
    guint n_edits;
    char *group; /* of the clock */
    double time_scale;
  } noted;
};

/* hol-run-item.c: a run of a new version of the model, with its name, colours, link and document.
 */
HolRunItem *hol_run_item_new_successor (HolRunItem *self, const HolRecipe *recipe);

/* hol-run-item.c: makes a new item look like a fork of @parent at @step. */
void hol_run_item_pass_for_fork (HolRunItem *self, HolRunItem *parent, guint64 step);

/* hol-run-item-rebuilt.c: the first handles "restart-wanted". */
gboolean hol_run_item_restart_if_rebuilt (HolRunItem *self);
void hol_run_item_fork_rebuilt (HolRunItem *self);

/* hol-run-item.c: has a run of another recipe of the same model take its place, until that is
 * undone. */
void hol_run_item_swap_recipe (HolRunItem *self, const HolRecipe *recipe);

/* hol-run-item-settings.c: to and from the item's dict. One that is missing or wrong is left alone.
 */
void hol_run_item_write_settings (HolRunItem *self);
void hol_run_item_read_settings (HolRunItem *self);

/* hol-run-item-replicates.c: NULL unless it holds for the run as it is. */
HolEnvelope *hol_run_item_get_band (HolRunItem *self);
void hol_run_item_share_band (HolRunItem *self, HolRunItem *twin);

/* hol-run-item-forms.c: NULL unless another of its family has one for the same text. */
HolDocument *hol_run_item_find_family_document (HolRunItem *self);

/* Takes the values of those that it now shares with. */
void hol_run_item_rejoin_family (HolRunItem *self);

/* hol-run-item-display.c: to and from the item's dict, as a whole or for one key. */
void hol_run_item_write_display (HolRunItem *self);
void hol_run_item_read_display (HolRunItem *self);
void hol_run_item_take_display_setting (HolItem *item, const char *key);
