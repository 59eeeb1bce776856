/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-stored-fit.h"
#include "hol-stored-run.h"
#include <engine/recipe/hol-dict.h>

#include <analysis/experiment/hol-envelope.h>
#include <engine/hol-progress.h>
#include <engine/sweep/hol-stored-sweep.h>

#define HOL_STUDY_ENDING ".holling"

/* The kind of an item that only shows another in the window, and has no results of its own. */
#define HOL_VIEW_KIND "view"

/* A run, a table or an experiment: it has one of the three, or none if it is an experiment that has
 * only been designed. An item of any other kind is held in its settings, and may have a table. */
typedef struct
{
  char *name;
  GHashTable *settings; /* a dict of how the window shows it, which never touches the results */
  HolStoredRun *run;
  HolSeries *table;
  HolStoredSweep *sweep;

  HolEnvelope *band; /* of the run's replicates, or NULL */
  GPtrArray *fits;   /* HolStoredFits to the table; the last is the one shown */
} HolStoredItem;

/* What a study file holds, in a form that needs no model. docs/studies.md gives the format. */
typedef struct
{
  GPtrArray *items;
  GHashTable *properties; /* a dict, with "note" and "layout" among others */

  /* Of one that was salvaged: what is left out and why, or NULL; and how many of its first items
   * keep the places that they were saved in. */
  char *damage;
  guint n_in_place;
} HolStoredStudy;

HolStoredStudy *hol_stored_study_new (void);
void hol_stored_study_free (HolStoredStudy *self);

/* These take a reference. The item belongs to the study. */
HolStoredItem *hol_stored_study_add_run (HolStoredStudy *self, const char *name, HolStoredRun *run);
HolStoredItem *
hol_stored_study_add_table (HolStoredStudy *self, const char *name, HolSeries *table);
HolStoredItem *
hol_stored_study_add_sweep (HolStoredStudy *self, const char *name, HolStoredSweep *sweep);

/* For a @kind such as "calibration". @table may be NULL. */
HolStoredItem *hol_stored_study_add_other (HolStoredStudy *self,
                                           const char *name,
                                           const char *kind,
                                           HolSeries *table);

/* NULL for a run, a table or an experiment. */
const char *hol_stored_item_get_kind (const HolStoredItem *self);

/* Whether @path has the ending of a study. */
gboolean hol_study_has_ending (const char *path);

/* These wait for the disk. @progress may be NULL. */
HolStoredStudy *
hol_stored_study_load (const char *path, const HolProgress *progress, GError **error);

/* Where that refuses a damaged study, this gives the items that are whole, if there are any. */
HolStoredStudy *
hol_stored_study_salvage (const char *path, const HolProgress *progress, GError **error);

/* Whatever happens, the file at @path is then the old one or the whole of the new one. */
gboolean hol_stored_study_save (const HolStoredStudy *self,
                                const char *path,
                                const HolProgress *progress,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolStoredStudy, hol_stored_study_free)
