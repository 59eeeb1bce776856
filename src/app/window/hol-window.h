/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-note-bar.h"

#include <app/dock/hol-dock.h>

/* Shows a study of its own: its title, clock, note and dock, and what it has to tell the user. It
 * knows no feature. The application adds those when the window is added to it. */
#define HOL_TYPE_WINDOW (hol_window_get_type ())
G_DECLARE_FINAL_TYPE (HolWindow, hol_window, HOL, WINDOW, AdwApplicationWindow)

HolWindow *hol_window_new (GtkApplication *application, HolCatalog *catalog);

HolStudy *hol_window_get_study (gpointer self);
HolDock *hol_window_get_dock (HolWindow *self);
HolNoteBar *hol_window_get_note_bar (HolWindow *self);
AdwHeaderBar *hol_window_get_header_bar (HolWindow *self);

/* For something in the header bar that a narrow window can do without. */
void hol_window_show_only_if_wide (HolWindow *self, GtkWidget *widget);

void hol_window_set_menu (HolWindow *self, GMenuModel *menu);

/* Shown while the study has no items, or the action "start-page" is on. */
void hol_window_set_start_page (HolWindow *self, GtkWidget *page);

void hol_window_show_panel (HolWindow *self, const char *id);

/* Takes @toast. */
void hol_window_add_toast (HolWindow *self, AdwToast *toast);

/* The study's name, or a stand-in. */
const char *hol_window_get_study_name (HolWindow *self);

/* An action on the selected item, which is enabled while there is one that suits it. */
typedef struct
{
  const char *name;
  void (*activate) (HolWindow *window, gpointer item, GVariant *parameter);
  gboolean (*suits) (HolItem *item); /* NULL for any */
  const char *parameter_type;
} HolItemAction;

/* @actions must outlive the window. */
void hol_window_add_item_actions (HolWindow *self, const HolItemAction *actions, guint n_actions);
