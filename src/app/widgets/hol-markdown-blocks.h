/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* A box with a widget for each block of a Markdown text, with GitHub's tables and without HTML. A
 * heading's widget is named by its anchor. Pictures are found from @folder, or left out if that is
 * NULL. @on_link is connected, swapped, to "activate-link" of each label. */
GtkWidget *
hol_markdown_build (const char *text, const char *folder, GCallback on_link, gpointer data);
