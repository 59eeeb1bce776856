/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <analysis/fit/hol-fit-problem.h>

/* A list with a row for each column of a table, which says what part of the model it is. */

/* @on_edited is called with @owner when the user changes one. */
void hol_fit_roles_show (GtkListBox *list,
                         const HolFitProblem *problem,
                         GCallback on_edited,
                         gpointer owner);
void hol_fit_roles_read (GtkListBox *list, HolFitProblem *problem);
