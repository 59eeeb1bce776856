/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-findings.h"

#define ASKED_PREFIX "figure."
#define MAX_CHOSEN 4
#define MAX_SCATTERS 6

HolFindings *
hol_findings_new_for_plan (HolPlan *plan)
{
  HolFindings *self = g_new0 (HolFindings, 1);

  self->plan = hol_plan_ref (plan);
  self->count.n_runs = plan->design->n_runs;
  self->responses = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_response_free);
  return self;
}

HolFindings *
hol_findings_new (HolStore *store)
{
  HolFindings *self = hol_findings_new_for_plan (store->plan);

  self->store = hol_store_ref (store);
  return self;
}

void
hol_findings_free (HolFindings *self)
{
  g_clear_pointer (&self->store, hol_store_unref);
  hol_plan_unref (self->plan);
  g_ptr_array_unref (self->responses);
  g_free (self->first_failure);
  g_free (self);
}

static HolResponse *
add_response (HolFindings *self, guint outcome, int x, int y)
{
  HolPlan *plan = self->plan;
  HolResponse *response =
      hol_response_new (plan->design, hol_plan_get_outcome (plan, outcome), x, y);

  g_ptr_array_add (self->responses, response);
  return response;
}

void
hol_findings_ask (HolFindings *self, guint outcome, int x, int y)
{
  const HolResponse *response = add_response (self, outcome, x, y);

  if (response->kind == HOL_RESPONSE_CURVE && response->outcome.measure == HOL_MEASURE_MEAN)
    {
      add_response (self, outcome - HOL_MEASURE_MEAN + HOL_MEASURE_MIN, x, y);
      add_response (self, outcome - HOL_MEASURE_MEAN + HOL_MEASURE_MAX, x, y);
    }
}

void
hol_findings_ask_usual (HolFindings *self, guint outcome)
{
  const HolDesign *design = self->plan->design;
  int n_factors = design->factors->len;

  if (design->kind == HOL_DESIGN_LHS || design->kind == HOL_DESIGN_POINTS)
    for (int i = 0; i < MIN (n_factors, MAX_SCATTERS); i++)
      hol_findings_ask (self, outcome, i, HOL_NO_FACTOR);
  else if (design->kind == HOL_DESIGN_GRID && n_factors > 0)
    hol_findings_ask (self, outcome, 0, n_factors > 1 ? 1 : HOL_NO_FACTOR);
  else
    hol_findings_ask (self, outcome, HOL_NO_FACTOR, HOL_NO_FACTOR);
}

static gboolean
add_result (gpointer data, const HolResult *result, GError **error)
{
  HolFindings *self = data;

  self->count.n_ok += !result->has_failed;
  self->count.n_failed += result->has_failed != 0;
  if (result->has_failed && self->first_failure == NULL)
    self->first_failure = hol_result_describe_failure (result);

  for (guint i = 0; i < self->responses->len; i++)
    {
      HolResponse *response = g_ptr_array_index (self->responses, i);
      guint outcome = response->outcome.index;

      hol_response_add (response, result->run, hol_result_get_value (result, outcome),
                        hol_result_get_resolution (result, self->plan, outcome));
    }
  return TRUE;
}

static gboolean
finish (HolFindings *self)
{
  for (guint i = 0; i < self->responses->len; i++)
    hol_response_finish (g_ptr_array_index (self->responses, i));
  return TRUE;
}

gboolean
hol_findings_read (HolFindings *self, GCancellable *cancellable, GError **error)
{
  return hol_store_foreach (self->store, HOL_WHOLE_SWEEP, add_result, self, cancellable, error)
         && finish (self);
}

gboolean
hol_findings_read_stored (HolFindings *self,
                          const HolStoredSweep *sweep,
                          GCancellable *cancellable,
                          GError **error)
{
  return hol_stored_sweep_foreach (sweep, add_result, self, cancellable, error) && finish (self);
}

gboolean
hol_plan_get_asked (const HolPlan *plan, GHashTable *settings, guint *outcome, int *x, int *y)
{
  double n_factors = plan->design->factors->len;
  double index = hol_dict_get_number (settings, ASKED_PREFIX, "outcome", -1);
  double across = hol_dict_get_number (settings, ASKED_PREFIX, "x", HOL_NO_FACTOR);
  double up = hol_dict_get_number (settings, ASKED_PREFIX, "y", HOL_NO_FACTOR);
  gboolean can_map = plan->design->kind == HOL_DESIGN_GRID && across >= 0;
  gboolean suits = index >= 0 && index < plan->outcomes->len && across >= HOL_NO_FACTOR
                   && across < n_factors && up >= HOL_NO_FACTOR && up < (can_map ? n_factors : 0);

  *outcome = suits ? (guint) index : 0;
  *x = suits ? (int) across : HOL_NO_FACTOR;
  *y = suits ? (int) up : HOL_NO_FACTOR;
  return suits;
}

void
hol_plan_set_asked (GHashTable *settings, guint outcome, int x, int y)
{
  hol_dict_set_number (settings, ASKED_PREFIX, "outcome", outcome);
  hol_dict_set_number (settings, ASKED_PREFIX, "x", x);
  hol_dict_set_number (settings, ASKED_PREFIX, "y", y);
}

GArray *
hol_plan_choose_outcomes (const HolPlan *plan)
{
  GArray *chosen = g_array_new (FALSE, FALSE, sizeof (guint));

  for (int needs_role = TRUE; needs_role >= FALSE && chosen->len == 0; needs_role--)
    for (guint i = HOL_MEASURE_MEAN; i < hol_plan_get_end_index (plan) && chosen->len < MAX_CHOSEN;
         i += HOL_N_MEASURES)
      if (!needs_role || hol_plan_get_outcome (plan, i)->role != HOL_ROLE_NONE)
        g_array_append_val (chosen, i);

  /* A model with no observables still has the time at its end. */
  if (chosen->len == 0)
    g_array_append_val (chosen, (guint){ 0 });
  return chosen;
}
