/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-plot-options.h"
#include "hol-work-options.h"

/* The three things that a command may do with the runs of a sweep. */

/* Prints how many are left of @plan in @folder, which may be NULL, and how long they would take. */
gboolean
hol_work_estimate (const HolWorkOptions *work, HolPlan *plan, const char *folder, GError **error);

/* Hands them to Slurm, and prints the jobs. @merge_arguments may be NULL. */
gboolean hol_work_submit (const HolWorkOptions *work,
                          HolStore *store,
                          const char *const *merge_arguments,
                          GError **error);

gboolean hol_work_compute (const HolWorkOptions *work, HolStore *store, GError **error);

/* A figure may be meant for the folder, which is then made first. @path may be NULL. */
gboolean
hol_work_check_plot (const HolWorkOptions *work, const HolPlotOptions *plot, GError **error);
