/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-clock.h"
#include "hol-comparison.h"
#include "hol-item.h"

/* An open study: all that a window shows, with no GTK in it. It is a GListModel of its open items.
 *
 * A study that has a file is modified by anything that would be saved, but for the layout, the warp
 * and how far a run is rewound. One that has none is modified only by what the user puts in, so a
 * window of models that have merely run has nothing to lose.
 *
 * Signals:
 *   item-changed (HolItem *)                  an open item has something new to show
 *   item-closing (HolItem *)                  the user is closing it, and can undo that
 *   item-reopened (HolItem *)
 *   notice (const char *)                     something to tell the user in passing
 *   failed (const char *heading, const char *message)
 *   job-is-slow (HolJob *)                    so its progress is worth showing
 *   storing                                   the last chance to set the layout
 *   restored                                  a stored study has taken its place, layout and all
 *   save-ended (const char *path, GError *)   the error is NULL if it was written
 *
 * Properties:
 *   selected (HolItem *)   NULL only if there are no items
 *   note (char *)
 *   catalog (HolCatalog *)   read-only
 *   modified (gboolean), name (char *), can-undo (gboolean), can-redo (gboolean)   read-only
 */
#define HOL_TYPE_STUDY (hol_study_get_type ())
G_DECLARE_FINAL_TYPE (HolStudy, hol_study, HOL, STUDY, GObject)

HolStudy *hol_study_new (HolCatalog *catalog);

/* Ends every item and job, and discards the autosaved copy. Call it before the study goes. */
void hol_study_shut (HolStudy *self);

/* Cancelled by that. */
GCancellable *hol_study_get_shutting (HolStudy *self);

/* There is another whenever a plugin has been rebuilt, so ask for it each time. */
HolCatalog *hol_study_get_catalog (HolStudy *self);
void hol_study_set_catalog (HolStudy *self, HolCatalog *catalog);

HolClock *hol_study_get_clock (HolStudy *self);
HolComparison *hol_study_get_comparison (HolStudy *self);

/* A dict of what is saved with the study as a whole, such as "layout", unknown keys and all. */
GHashTable *hol_study_get_settings (HolStudy *self);

const char *hol_study_get_note (HolStudy *self);
void hol_study_set_note (HolStudy *self, const char *note);

/* Plain text for the user. */
void hol_study_notify (HolStudy *self, const char *message);
void hol_study_show_error (HolStudy *self, const char *heading, const char *message);

/* Shows @error unless it is NULL or the user cancelled, and returns whether it is NULL. */
gboolean hol_study_check (HolStudy *self, const char *heading, const GError *error);

/* Items */

/* The open HolItems, in order. */
GPtrArray *hol_study_get_items (HolStudy *self);

/* Those, and then the closed ones that can still be opened again. */
GPtrArray *hol_study_list_all_items (HolStudy *self);

/* Takes over @item, opens it after the others, selects it and returns it. */
gpointer hol_study_add (HolStudy *self, gpointer item);

/* The same, for an item that is meant to be seen along with @neighbour. Observers can ask for that
 * one while they are told of the change. */
gpointer hol_study_add_beside (HolStudy *self, gpointer item, gpointer neighbour);
HolItem *hol_study_get_neighbour (HolStudy *self);

/* Takes over @fresh, and gives it the place of @item, which goes for good. */
void hol_study_replace (HolStudy *self, gpointer item, gpointer fresh);

/* Removes every item, the note and all that could be undone. */
void hol_study_clear (HolStudy *self);

HolItem *hol_study_get_selected (HolStudy *self);
void hol_study_select (HolStudy *self, gpointer item);

/* Undoing. One stack holds the closings, the renamings and the items' own edits. */

void hol_study_close (HolStudy *self, gpointer item);
void hol_study_rename (HolStudy *self, gpointer item, const char *name);

/* Sets one of the settings of @item, or removes it for a NULL @text. @bond is as for
 * hol_item_note_edit(). */
void hol_study_set_setting (
    HolStudy *self, gpointer item, const char *key, const char *text, GQuark bond);

/* As hol_study_add_beside(), for an item that holds no work of its own, and that undo closes. */
gpointer hol_study_add_view (HolStudy *self, gpointer item, gpointer neighbour);

/* As hol_study_replace(), but @item is only closed. */
void hol_study_supersede (HolStudy *self, gpointer item, gpointer fresh);

/* As hol_study_replace(), but an undo puts @item back in the place of @fresh. */
void hol_study_swap (HolStudy *self, gpointer item, gpointer fresh);

/* Takes back the closing of @item, whatever has been done since. */
void hol_study_reopen (HolStudy *self, gpointer item);

/* These select the item that they change. */
void hol_study_undo (HolStudy *self);
void hol_study_redo (HolStudy *self);

/* Its file. The disk is left to threads. */

/* Absolute; or NULL until the study is saved. */
const char *hol_study_get_path (HolStudy *self);

/* For people: that of the file without its ending, or that given to hol_study_begin(), or NULL. */
const char *hol_study_get_name (HolStudy *self);

gboolean hol_study_is_modified (HolStudy *self);
gboolean hol_study_is_saving (HolStudy *self);

/* Takes what it now holds, such as an example, for a study with no file and nothing to save yet.
 * @name may be NULL. */
void hol_study_begin (HolStudy *self, const char *name);

/* The study as it is now. It copies nothing large. */
HolStoredStudy *hol_study_store (HolStudy *self);

/* Unless @may_replace_any, it fails with G_IO_ERROR_WRONG_ETAG where there is a file other than its
 * own as it last knew it. */
void hol_study_save (HolStudy *self, const char *path, gboolean may_replace_any);

/* Does now what a timer does each minute: keeps a copy of unsaved changes against a crash. */
void hol_study_autosave (HolStudy *self);
