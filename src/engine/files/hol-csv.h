/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <engine/hol-progress.h>
#include <engine/study/hol-stored-run.h>

/* CSV that R and pandas read with their defaults. */

/* Each of these appends one line. */
void hol_csv_append_observable_names (GString *text, const HolSchema *schema);
void hol_csv_append_row (GString *text, const HolSchema *schema, const double *row);

/* Takes some whole lines. */
typedef gboolean (*HolTextFunc) (gpointer sink, const GString *text, GError **error);

/* Each of these gives a whole file to @func, piece by piece. @progress may be NULL. */
gboolean hol_csv_write_agents (const HolTable *table,
                               const HolPlace *place,
                               HolTextFunc func,
                               gpointer sink,
                               const HolProgress *progress,
                               GError **error);
gboolean hol_csv_write_run (const HolStoredRun *run,
                            HolTextFunc func,
                            gpointer sink,
                            const HolProgress *progress,
                            GError **error);
gboolean hol_csv_write_series (const HolSeries *series,
                               HolTextFunc func,
                               gpointer sink,
                               const HolProgress *progress,
                               GError **error);
