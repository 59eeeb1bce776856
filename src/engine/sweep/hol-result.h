/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-plan.h"

/* What came of one run. All the results of a plan have one size, and are stored as they lie in
 * memory. */
typedef struct
{
  guint64 signature;
  guint32 run;
  guint32 has_failed;
  double values[]; /* see hol_plan_count_values(); a failed run has its reason here instead */
} HolResult;

gsize hol_result_get_size (const HolPlan *plan);

/* Empties @self, for @run. */
void hol_result_start (HolResult *self, const HolPlan *plan, guint run);

/* Each keeps as much of the reason as fits, as one line. */
void hol_result_fail (HolResult *self, const char *reason);
void hol_result_crash (HolResult *self, const char *reason);

/* The value of an outcome, or NaN if the run failed; and its hol_measure_get_resolution(). */
double hol_result_get_value (const HolResult *self, guint outcome);
double hol_result_get_resolution (const HolResult *self, const HolPlan *plan, guint outcome);

/* The values of an observable at the protocol's times, in a run that succeeded. */
const double *hol_result_get_rows (const HolResult *self, const HolPlan *plan, guint observable);

/* "ok", or "failed: " or "crashed: " and the reason, for files. */
const char *hol_result_get_status (const HolResult *self);

/* Says in the user's language which run this is, and what went wrong. */
char *hol_result_describe_failure (const HolResult *self);

/* Fails if the run did, and names it by its values. */
gboolean hol_result_check (const HolResult *self, const HolPlan *plan, GError **error);

void hol_result_sign (HolResult *self, const HolPlan *plan);

/* FALSE for one that was never written, was written in part, or belongs to another run or plan. */
gboolean hol_result_is_whole (const HolResult *self, const HolPlan *plan, guint run);
