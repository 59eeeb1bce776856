/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-flows.h"
#include "hol-term-text.h"

/* @terms are those of its rate. */
void hol_flow_factorize (HolFlow *self, HolTree *tree, const GArray *terms);

/* Sets the rates of @self from those of its flows. */
void hol_flows_list_rates (HolFlows *self);

/* A flow while it is derived. Its rate is the sum of its terms. */
typedef struct
{
  HolFlow *flow;
  GArray *terms;
} HolFlowDraft;

/* In these, @sums has an array of HolTerms for each state, and then for each declared flow. */

/* hol-flows-signs.c: rewrites @rates so that the births and deaths within a function are terms of
 * their own, as far as it can. Returns an expander for them. */
HolExpander *
hol_flows_open_rates (HolFlows *self, HolNodeId *rates, guint n_rates, const HolNaming *naming);

/* Notes the first term of those rates in which it could not. */
void hol_flows_find_hidden_balance (HolFlows *self,
                                    const HolNodeId *rates,
                                    GPtrArray *sums,
                                    const HolNaming *naming);

/* hol-flows-derive.c: returns FALSE if there are too many terms. */
gboolean hol_flows_derive (HolFlows *self, GPtrArray *sums, const HolNaming *naming);

/* hol-flows-net.c: @drafts has the flow of each term of @sums in turn, or NULL. Some of them may be
 * left with no changes. */
void hol_drafts_net (HolFlowDraft *const *drafts, GPtrArray *sums, const HolTree *tree);

/* hol-flows-balance.c */
gboolean
hol_flows_check_balance (HolFlows *self, GPtrArray *sums, const HolNaming *naming, GError **error);
