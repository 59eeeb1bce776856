/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <render/chart/hol-figure.h>

/* Asks how and where, saves off the main thread, and tells the user how it went. Takes over
 * @figure. @name is the file's name at first, with no ending. */
void hol_save_figure (GtkWidget *parent, HolFigure *figure, const char *name);
