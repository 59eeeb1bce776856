/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-flows-private.h"

#include <equation/hol-system-private.h>
#include <glib/gi18n-lib.h>

HolFlow *
hol_flow_new (void)
{
  HolFlow *self = g_new0 (HolFlow, 1);

  self->changes = g_array_new (FALSE, FALSE, sizeof (HolFlowChange));
  return self;
}

void
hol_flow_free (HolFlow *self)
{
  g_array_unref (self->changes);
  g_free (self->text);
  g_free (self->name);
  g_free (self);
}

void
hol_flow_add_change (HolFlow *self, guint state, int amount)
{
  for (guint i = 0; i < self->changes->len; i++)
    if (g_array_index (self->changes, HolFlowChange, i).state == state)
      {
        amount += g_array_index (self->changes, HolFlowChange, i).amount;
        g_array_remove_index (self->changes, i);
      }

  if (amount != 0)
    g_array_append_vals (self->changes, &(HolFlowChange){ state, amount }, 1);
}

static void
append_side (GString *text, const HolFlow *self, const HolSystem *system, int sign)
{
  const char *separator = " ";

  for (guint i = 0; i < self->changes->len; i++)
    {
      HolFlowChange change = g_array_index (self->changes, HolFlowChange, i);

      if (sign * change.amount < 0)
        continue;

      g_string_append (text, separator);
      if (abs (change.amount) > 1)
        g_string_append_printf (text, "%d ", abs (change.amount));
      g_string_append (text, hol_system_get_state (system, change.state)->name.id);
      separator = " + ";
    }
}

char *
hol_flow_describe_changes (const HolFlow *self, const HolSystem *system)
{
  GString *text = g_string_new (NULL);

  append_side (text, self, system, -1);
  g_string_append (text, " ->");
  append_side (text, self, system, 1);
  return g_strchug (g_string_free (text, FALSE));
}

void
hol_system_declare_flow (HolSystem *self, HolFlow *flow)
{
  if (self->declared_flows == NULL)
    self->declared_flows = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_flow_free);
  g_ptr_array_add (self->declared_flows, flow);
}

/* The product of the factors that vary with anything from @least to @most, if there are any. */
static HolNodeId
build_part (const HolTerm *term, HolTree *tree, HolVariation least, HolVariation most)
{
  HolTerm part = { 1 };

  for (guint i = 0; i < term->n_factors; i++)
    {
      HolVariation varies = hol_tree_get (tree, term->factors[i].node)->varies;

      if (varies >= least && varies <= most)
        part.factors[part.n_factors++] = term->factors[i];
    }
  return part.n_factors > 0 ? hol_term_build (&part, tree) : HOL_NO_NODE;
}

void
hol_flow_factorize (HolFlow *self, HolTree *tree, const GArray *terms)
{
  HolTerm whole = { 1, .n_factors = 1, .factors = { { self->rate } } };
  const HolTerm *term = terms->len == 1 ? &g_array_index (terms, HolTerm, 0) : &whole;
  HolTerm rest = { 1 };

  self->n_reactants = 0;
  for (guint i = 0; i < term->n_factors; i++)
    {
      const HolNode *node = hol_tree_get (tree, term->factors[i].node);

      if (node->op == HOL_OP_STATE && !term->factors[i].divides
          && self->n_reactants < HOL_MAX_REACTANTS)
        self->reactants[self->n_reactants++] = node->index;
      else
        rest.factors[rest.n_factors++] = term->factors[i];
    }

  self->constant = hol_term_build_constant (term, tree);
  self->rest = build_part (&rest, tree, HOL_VARIES_WITH_TIME, HOL_VARIES_WITH_STATE);
  self->season = build_part (&rest, tree, HOL_VARIES_WITH_TIME, HOL_VARIES_WITH_TIME);
  self->response = build_part (&rest, tree, HOL_VARIES_WITH_STATE, HOL_VARIES_WITH_STATE);
}

/* The rates of the states, and then those of the declared flows. */
static HolNodeId *
import (HolFlows *self, const HolSystem *system, guint n_declared)
{
  g_autofree HolNodeId *roots = g_new (HolNodeId, system->n_states + n_declared);

  memcpy (roots, system->rates, system->n_states * sizeof *roots);
  for (guint i = 0; i < n_declared; i++)
    roots[system->n_states + i] = ((const HolFlow *) system->declared_flows->pdata[i])->rate;
  return hol_tree_import (self->tree, system->tree, roots, system->n_states + n_declared);
}

/* Returns an array of terms for each of @roots, or NULL if there are too many. */
static GPtrArray *
expand (HolFlows *self, HolNodeId *roots, guint n_roots, const HolNaming *naming)
{
  g_autoptr (HolExpander) expander = self->are_declared
                                         ? hol_expander_new (self->tree, roots, n_roots)
                                         : hol_flows_open_rates (self, roots, n_roots, naming);
  g_autoptr (GPtrArray) sums = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < n_roots; i++)
    {
      GArray *terms = hol_expander_expand (expander, roots[i]);

      if (terms == NULL)
        return NULL;
      g_ptr_array_add (sums, terms);
    }
  return g_steal_pointer (&sums);
}

static void
add_declared (HolFlows *self, const HolFlow *declared, HolNodeId rate, const GArray *terms)
{
  HolFlow *flow = hol_flow_new ();

  flow->name = g_strdup (declared->name);
  flow->text = g_strdup (declared->text);
  flow->rate = rate;
  g_array_append_vals (flow->changes, declared->changes->data, declared->changes->len);
  hol_flow_factorize (flow, self->tree, terms);
  g_ptr_array_add (self->list, flow);
}

void
hol_flows_list_rates (HolFlows *self)
{
  guint n_flows = self->list->len;
  guint n_nodes;
  g_autofree guint8 *is_needed = NULL;

  self->rates = g_renew (HolNodeId, self->rates, n_flows + 1);
  for (guint i = 0; i < n_flows; i++)
    self->rates[i] = hol_flows_get (self, i)->rate;

  is_needed = hol_tree_find_needed (self->tree, self->rates, n_flows, &n_nodes);
  for (HolNodeId id = 0; id < n_nodes; id++)
    self->vary_with_time |= is_needed[id] && hol_tree_get (self->tree, id)->op == HOL_OP_TIME;

  if (self->vary_with_time)
    {
      HolPieces *pieces = hol_pieces_new (self->tree, self->rates, 0, n_flows, NULL);

      memcpy (self->rates, pieces->rates, n_flows * sizeof *self->rates);
      hol_pieces_free (pieces);
    }
}

HolFlows *
hol_flows_new (const HolSystem *system, const HolSchema *schema, GError **error)
{
  g_autoptr (HolFlows) self = NULL;
  g_autofree HolNodeId *roots = NULL;
  g_autoptr (GPtrArray) sums = NULL;
  HolNaming naming;
  guint n_declared;

  if (!hol_system_require (system, HOL_SYSTEM_PLAIN_ODE, error))
    return NULL;

  n_declared = system->declared_flows != NULL ? system->declared_flows->len : 0;
  self = g_new0 (HolFlows, 1);
  self->tree = hol_tree_new ();
  self->list = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_flow_free);
  self->totals = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->are_declared = n_declared > 0;
  naming = (HolNaming){ self->tree, system, schema };
  roots = import (self, system, n_declared);
  sums = expand (self, roots, system->n_states + n_declared, &naming);

  if (sums == NULL || (n_declared == 0 && !hol_flows_derive (self, sums, &naming)))
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   _ ("multiplied out, its rates pass the limit of %u terms"), HOL_MAX_FLOWS);
      return NULL;
    }

  for (guint i = 0; i < n_declared; i++)
    add_declared (self, system->declared_flows->pdata[i], roots[system->n_states + i],
                  sums->pdata[system->n_states + i]);
  if (n_declared > 0 && !hol_flows_check_balance (self, sums, &naming, error))
    return NULL;
  if (n_declared == 0)
    hol_flows_find_hidden_balance (self, roots, sums, &naming);

  hol_flows_list_rates (self);
  return g_steal_pointer (&self);
}

gboolean
hol_flows_check_events (const HolFlows *self, const HolSystem *system, GError **error)
{
  const char *id;

  if (self->hidden_balance == NULL)
    return TRUE;

  id = hol_system_get_state (system, self->hiding_state)->name.id;
  g_set_error (
      error, HOL_ERROR, HOL_ERROR_INVALID,
      _ ("%s, in the equation of %s, changes sign, so it is gains less losses, and does not say how many of each; write it as their difference, or declare the flows, as in \"#: flow -> %s at BIRTHS\" and \"#: flow %s -> at DEATHS\""),
      self->hidden_balance, id, id, id);
  return FALSE;
}

void
hol_flows_free (HolFlows *self)
{
  g_free (self->hidden_balance);
  g_free (self->rates);
  g_ptr_array_unref (self->totals);
  g_ptr_array_unref (self->list);
  hol_tree_free (self->tree);
  g_free (self);
}
