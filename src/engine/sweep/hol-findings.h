/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-stored-sweep.h"
#include "hol-sweep.h"
#include <analysis/experiment/hol-response.h>

/* What a figure of a sweep shows, as read from its folder or from a study. */
typedef struct
{
  HolPlan *plan;
  HolStore *store;      /* NULL if it is for a study's copy */
  GPtrArray *responses; /* HolResponse */
  HolSweepCount count;
  char *first_failure; /* in words, or NULL */
} HolFindings;

HolFindings *hol_findings_new (HolStore *store);
HolFindings *hol_findings_new_for_plan (HolPlan *plan);
void hol_findings_free (HolFindings *self);

/* Asks for an outcome against the factors @x and @y, as hol_response_new() takes them. A curve of
 * means brings the minimum and the maximum along. */
void hol_findings_ask (HolFindings *self, guint outcome, int x, int y);

/* The same, in the way that suits the design: against a grid's first two factors, against each of
 * a hypercube's, or as the sensitivity. */
void hol_findings_ask_usual (HolFindings *self, guint outcome);

/* Answers what was asked, from the results so far. Call one of these, once. */
gboolean hol_findings_read (HolFindings *self, GCancellable *cancellable, GError **error);
gboolean hol_findings_read_stored (HolFindings *self,
                                   const HolStoredSweep *sweep,
                                   GCancellable *cancellable,
                                   GError **error);

/* What the settings of a study's item ask for. FALSE if that is nothing that suits @plan. */
gboolean
hol_plan_get_asked (const HolPlan *plan, GHashTable *settings, guint *outcome, int *x, int *y);
void hol_plan_set_asked (GHashTable *settings, guint outcome, int x, int y);

/* The outcomes to show when none is named, as guints: the means of the first few populations. */
GArray *hol_plan_choose_outcomes (const HolPlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolFindings, hol_findings_free)
