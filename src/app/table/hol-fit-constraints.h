/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/fit/hol-fit-problem.h>
#include <gtk/gtk.h>

/* A grid with a row for each parameter and each noise of a fit, under a row of headings. */

/* @on_edited is called with @owner when the user changes a cell. */
void hol_fit_constraints_show (GtkGrid *grid,
                               const HolFitProblem *problem,
                               GCallback on_edited,
                               gpointer owner);
void hol_fit_constraints_read (GtkGrid *grid, HolFitProblem *problem);

/* Hides the rows that the problem, as it now is, has no use for. */
void hol_fit_constraints_update (GtkGrid *grid, const HolFitProblem *problem);

/* For a HolNumberEntry that is empty when it has the @usual value. */
double hol_entry_read (gpointer entry, double usual);
void hol_entry_write (gpointer entry, double value, double usual);
