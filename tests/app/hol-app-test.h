/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/run/hol-run-page.h>
#include <app/window/hol-window.h>
#include <hol-test.h>

/* What the tests of the window share. They need a display with no window manager, on which every
 * window is at the corner of the screen. */

/* Calls hol_test_init(), and starts the application. */
void hol_app_test_init (int *argc, char ***argv);

/* @items is as on the command line, or NULL for the first runs. The window is paused. */
HolWindow *hol_test_open_window (const char *items, guint n_pages);

/* Fails unless the study and every item, run and thread goes with it. */
void hol_test_close_window (HolWindow *window);

/* @action is such as "speed::max". */
void hol_test_activate (HolWindow *window, const char *action);

guint hol_test_count_pages (HolWindow *window);
gpointer hol_test_get_item (HolWindow *window, guint number);
gpointer hol_test_get_page (HolWindow *window, guint number);
HolRun *hol_test_get_run (HolWindow *window, guint number);
HolClock *hol_test_get_clock (HolWindow *window);

/* Has the run with one number keep time with that with the other. */
void hol_test_link (HolWindow *window, guint number, guint other);

HolRunPage *hol_test_add_run (HolWindow *window, const HolRecipe *recipe);

HolPage *hol_test_get_selected_page (HolWindow *window);
void hol_test_select_page (HolWindow *window, gpointer page);

/* Waits until the run of a page has done all that it was asked, and returns its world. */
const HolWorld *hol_test_settle (HolRunPage *page);

/* The first widget of @type in @parent that, unless @text is NULL, has a visible label that holds
 * it; or NULL. */
gpointer hol_test_find (gpointer parent, GType type, const char *text);

/* The child that the template of @widget's own class calls @id. */
gpointer hol_test_get_child (gpointer widget, const char *id);

/* Runs xdotool, and returns once @window has had all the input. */
void hol_test_send_input (gpointer window, const char *commands);

/* The first widget in @parent that has this id in its builder's file, or NULL. */
gpointer hol_test_find_named (gpointer parent, const char *id);

/* Runs xdotool, and does not wait for the window to hear of it. */
void hol_test_use_pointer (const char *commands);

/* With the real pointer, at a place in @widget. */
void hol_test_click (gpointer widget, double x, double y);

/* The same, in the middle of the button in @parent that has @text in its label or its tooltip,
 * once there is one to be seen. */
void hol_test_press (gpointer parent, const char *text);

/* Runs xdotool, and returns once whichever window it reached has had the input. */
void hol_test_type (const char *commands);

/* Waits until @parent has a label to be seen that holds @text, and returns it. */
GtkLabel *hol_test_await_text (gpointer parent, const char *text);

/* The panel with that id. */
gpointer hol_test_get_panel (HolWindow *window, const char *id);

/* The colour last drawn at a pixel of @widget, or 0 before its first frame. */
guint32 hol_test_read_pixel (gpointer widget, int x, int y);

/* The dialog with a label that holds @text, or NULL. */
gpointer hol_test_find_dialog (const char *text);

/* Waits for such a dialog, and gives it @response. */
void hol_test_answer (const char *question, const char *response);
