/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <render/chart/hol-figure-style.h>

/* Asks how a figure is to look on paper, and shows it so. Its response is "export" or "cancel". */
#define HOL_TYPE_FIGURE_DIALOG (hol_figure_dialog_get_type ())
G_DECLARE_FINAL_TYPE (HolFigureDialog, hol_figure_dialog, HOL, FIGURE_DIALOG, AdwMessageDialog)

/* Takes over @figure. It starts from the width and the font size of @style. */
HolFigureDialog *
hol_figure_dialog_new (GtkWindow *parent, HolFigure *figure, const HolFigureStyle *style);

const HolFigure *hol_figure_dialog_get_figure (HolFigureDialog *self);

/* Clear it afterwards. */
HolFigureStyle hol_figure_dialog_dup_style (HolFigureDialog *self);
