/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-blocks.h"

#define NOWHERE (HOL_ANYWHERE - 1)

static guint
find_leader (guint *leaders, guint state)
{
  while (leaders[state] != state)
    state = leaders[state] = leaders[leaders[state]];
  return state;
}

/* Returns a state of the joint block, unless neither is one. The first of a block leads it. */
static guint
unite (guint *leaders, guint a, guint b)
{
  if (a == NOWHERE || b == NOWHERE)
    return MIN (a, b);

  a = find_leader (leaders, a);
  b = find_leader (leaders, b);
  return leaders[MAX (a, b)] = MIN (a, b);
}

/* An event, a delay or a fitted formula can join any states. */
static gboolean
is_all_one (const HolFitter *fitter)
{
  for (guint i = fitter->n_states; i < fitter->samples->n_quantities; i++)
    if (fitter->samples->spreads[i].n > 0)
      return TRUE;
  return !hol_system_has (fitter->problem->system, HOL_SYSTEM_EVENTLESS | HOL_SYSTEM_UNDELAYED);
}

static void
sort_states (HolBlocks *self, const HolFitter *fitter, const guint8 *is_needed, guint n_nodes)
{
  const HolPieces *pieces = hol_system_get_pieces (fitter->problem->system);
  g_autofree guint *leaders = g_new0 (guint, fitter->n_states);
  g_autofree guint *followed = g_new0 (guint, n_nodes); /* a state that each depends on */
  gboolean is_one = is_all_one (fitter);

  for (guint i = 0; !is_one && i < fitter->n_states; i++)
    leaders[i] = i;
  for (HolNodeId id = 0; id < n_nodes; id++)
    {
      const HolNode *node = hol_tree_get (pieces->tree, id);

      followed[id] = node->op == HOL_OP_STATE ? node->index : NOWHERE;
      for (guint i = 0; is_needed[id] && i < hol_op_get_arity (node->op); i++)
        followed[id] = unite (leaders, followed[id], followed[node->args[i]]);
    }
  for (guint i = 0; i < fitter->n_states; i++)
    unite (leaders, i, followed[pieces->rates[i]]);

  for (guint i = 0; i < fitter->n_states; i++)
    self->of_state[i] =
        leaders[i] == i ? self->n_blocks++ : self->of_state[find_leader (leaders, i)];
}

static void
widen (guint *block, guint other)
{
  if (other != NOWHERE)
    *block = *block == NOWHERE || *block == other ? other : HOL_ANYWHERE;
}

static void
sort_params (HolBlocks *self, const HolFitter *fitter, guint n_nodes)
{
  const HolSystem *system = fitter->problem->system;
  const HolPieces *pieces = hol_system_get_pieces (system);
  g_autofree guint *blocks = g_new (guint, n_nodes);
  gboolean starts_by_formula = FALSE;

  for (guint i = 0; i < fitter->n_params; i++)
    self->of_param[i] = NOWHERE;
  for (HolNodeId id = 0; id < n_nodes; id++)
    blocks[id] = NOWHERE;
  for (guint i = 0; i < fitter->n_states; i++)
    {
      const HolParam *initial = hol_system_get_initial_param (system, i);

      widen (&blocks[pieces->rates[i]], self->of_state[i]);
      if (initial != NULL)
        widen (&self->of_param[initial->name.index], self->of_state[i]);
      starts_by_formula |= initial == NULL;
    }

  for (HolNodeId id = n_nodes; id-- > 0;)
    {
      const HolNode *node = hol_tree_get (pieces->tree, id);

      if (node->op == HOL_OP_PARAM)
        widen (&self->of_param[node->index], blocks[id]);
      for (guint i = 0; i < hol_op_get_arity (node->op); i++)
        widen (&blocks[node->args[i]], blocks[id]);
    }

  for (guint i = 0; i < fitter->n_params; i++)
    if (starts_by_formula || self->of_param[i] == NOWHERE)
      self->of_param[i] = HOL_ANYWHERE;
}

HolBlocks *
hol_blocks_new (const HolFitter *fitter)
{
  const HolPieces *pieces = hol_system_get_pieces (fitter->problem->system);
  HolBlocks *self = g_new0 (HolBlocks, 1);
  guint n = fitter->n_states, n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (pieces->tree, pieces->rates, n, &n_nodes);

  self->of_state = g_new0 (guint, n);
  self->of_param = g_new0 (guint, fitter->n_params);
  self->members = g_new0 (guint, n);
  self->starts = g_new0 (guint, n + 1);
  sort_states (self, fitter, is_needed, n_nodes);
  sort_params (self, fitter, n_nodes);

  for (guint block = 0, n_listed = 0; block < self->n_blocks; block++)
    {
      for (guint i = 0; i < n; i++)
        if (self->of_state[i] == block)
          self->members[n_listed++] = i;
      self->starts[block + 1] = n_listed;
      self->largest = MAX (self->largest, n_listed - self->starts[block]);
    }
  return self;
}

void
hol_blocks_free (HolBlocks *self)
{
  g_free (self->starts);
  g_free (self->members);
  g_free (self->of_param);
  g_free (self->of_state);
  g_free (self);
}

HolScope
hol_blocks_get_scope (const HolBlocks *self, const HolFitter *fitter, const HolUnknown *unknown)
{
  HolScope scope = { NOWHERE, HOL_ANYWHERE };

  if (unknown->param == NULL)
    return (HolScope){ HOL_ANYWHERE,
                       self->of_state[(unknown->slot - fitter->n_params) % fitter->n_states] };

  scope.block = self->of_param[unknown->param->name.index];
  for (guint group = 0; group < fitter->samples->n_groups; group++)
    if (fitter->groups[group].slots[unknown->param->name.index] == unknown->slot)
      widen (&scope.group, group);
  return scope;
}

HolScope *
hol_blocks_list_scopes (const HolBlocks *self, const HolFitSamples *samples)
{
  HolScope *scopes = g_new (HolScope, samples->n_values);
  gsize n = 0;

  for (guint group = 0; group < samples->n_groups; group++)
    for (guint row = samples->starts[group]; row < samples->starts[group + 1]; row++)
      for (guint i = 0; i < samples->n_quantities; i++)
        if (!isnan (hol_fit_samples_get (samples, row, i)))
          scopes[n++] = (HolScope){ group, i < samples->n_states ? self->of_state[i] : 0 };
  return scopes;
}
