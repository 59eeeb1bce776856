/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-plugin-watch.h"
#include "hol-recovery.h"
#include "hol-study.h"

struct _HolStudy
{
  GObject parent_instance;

  HolCatalog *catalog;
  HolPluginWatch *plugin_watch;
  HolClock *clock;
  HolComparison *comparison;
  GCancellable *shutting;
  GHashTable *settings;
  GPtrArray *items;
  HolItem *selected;
  HolItem *neighbour; /* of the item that is being added, or NULL */

  GPtrArray *done; /* the undo stack, whose top is its end */
  GPtrArray *undone;

  guint64 n_changes;
  guint64 n_saved_changes;
  gboolean has_work;
  gboolean is_modified;

  char *name;
  char *path;
  char *etag; /* of the file as it was last read or written */
  gboolean is_saving;
  char *next_path; /* of a save that was asked for during another */

  HolRecovery *recovery; /* NULL until there is something to autosave */
  guint64 n_autosaved_changes;
  guint autosave_source; /* 0 during an autosave */
  gboolean has_told_of_failure;
};

/* hol-item.c */
void hol_item_open (HolItem *self, HolStudy *study);
void hol_item_close (HolItem *self);

/* hol-study.c: at @position it takes out @removed and puts in @added, either of which may be NULL.
 */
void hol_study_splice (HolStudy *self, guint position, HolItem *removed, HolItem *added);
void hol_study_note_change (HolStudy *self, HolChange change);
void hol_study_update_modified (HolStudy *self);

/* hol-study-undo.c: forgetting is of all that was done to @item, or to any item for NULL. */
void hol_study_push_edit (HolStudy *self, HolItem *item, GQuark bond);
void hol_study_forget (HolStudy *self, HolItem *item);

/* hol-study-file.c */
void hol_study_start_autosaving (HolStudy *self);
void hol_study_discard_recovery (HolStudy *self);

/* NULL if there is no such file. It waits for the disk. */
char *hol_read_etag (const char *path);

/* Takes what it now holds for what is in that file. @path may be NULL. */
void hol_study_set_file (HolStudy *self, const char *path, const char *etag);
