/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A node that is only added to or subtracted from one other is no junction: its links go to that
 * other's. So a sum of coefficients times states has one link for each term. */

#include "hol-links.h"

typedef struct
{
  HolNodeId owner; /* itself, if it is a junction */
  guint junction;
  guint8 n_uses; /* up to 2 */
  gboolean is_negated;
} Part;

typedef struct
{
  HolNodeId owner;
  HolNodeId source;
  HolNodeId slope;
} Draft;

static gboolean
follows_state (const HolTree *tree, HolNodeId id)
{
  return hol_tree_get (tree, id)->varies == HOL_VARIES_WITH_STATE;
}

static Part *
survey (const HolPieces *pieces, guint n_nodes)
{
  Part *parts = g_new0 (Part, n_nodes + 1);

  for (HolNodeId id = 0; id < n_nodes; id++)
    parts[id] = (Part){ id, HOL_NO_JUNCTION };
  for (guint i = 0; i < pieces->n_states; i++)
    parts[pieces->rates[i]].n_uses = 2;

  for (HolNodeId id = n_nodes; id-- > 0;)
    {
      const HolNode *node = hol_tree_get (pieces->tree, id);

      for (guint i = 0; parts[id].n_uses > 0 && i < hol_op_get_arity (node->op); i++)
        parts[node->args[i]].n_uses = MIN (parts[node->args[i]].n_uses + 1, 2);
    }
  return parts;
}

static void
draft_link (HolTree *tree, Part *parts, HolNodeId id, guint arg, GArray *drafts)
{
  const HolNode *node = hol_tree_get (tree, id);
  Draft draft = { parts[id].owner, node->args[arg] };
  gboolean subtracts = node->op == HOL_OP_NEGATE || (node->op == HOL_OP_SUBTRACT && arg == 1);

  if ((subtracts || node->op == HOL_OP_ADD || node->op == HOL_OP_SUBTRACT)
      && parts[draft.source].n_uses == 1 && hol_tree_get (tree, draft.source)->op != HOL_OP_STATE)
    {
      parts[draft.source].owner = draft.owner;
      parts[draft.source].is_negated = parts[id].is_negated != subtracts;
      return;
    }

  draft.slope = hol_tree_get_slope (tree, id, arg);
  if (draft.slope == HOL_NO_NODE)
    return;
  if (parts[id].is_negated)
    draft.slope = hol_tree_unary (tree, HOL_OP_NEGATE, draft.slope);
  g_array_append_val (drafts, draft);
}

static void
number_junctions (HolPieces *pieces, Part *parts, guint n_nodes)
{
  pieces->n_junctions = pieces->n_states;
  for (HolNodeId id = 0; id < n_nodes; id++)
    if (parts[id].n_uses > 0 && parts[id].owner == id && follows_state (pieces->tree, id))
      {
        const HolNode *node = hol_tree_get (pieces->tree, id);

        parts[id].junction = node->op == HOL_OP_STATE && node->index < pieces->n_states
                                 ? node->index
                                 : pieces->n_junctions++;
      }

  pieces->rate_junctions = g_new (guint, pieces->n_states);
  for (guint i = 0; i < pieces->n_states; i++)
    pieces->rate_junctions[i] = parts[pieces->rates[i]].junction;
}

static gboolean
is_steady (const HolTree *tree, HolNodeId id)
{
  return hol_tree_get (tree, id)->varies <= HOL_VARIES_WITH_PARAMS;
}

static void
file_links (HolPieces *pieces, const Part *parts, const Draft *drafts, guint n_drafts)
{
  guint *firsts = pieces->first_links = g_new0 (guint, pieces->n_junctions + 2);
  guint n_steady = 0;

  for (guint i = 0; i < n_drafts; i++)
    {
      firsts[parts[drafts[i].owner].junction + 2]++;
      pieces->n_steady_slopes += is_steady (pieces->tree, drafts[i].slope);
    }
  for (guint i = 1; i < pieces->n_junctions + 2; i++)
    firsts[i] += firsts[i - 1];

  /* Each junction's start moves on as it is filled, to become the next one's. */
  pieces->links = g_new (HolLink, n_drafts);
  pieces->slopes = g_new (HolNodeId, n_drafts);
  pieces->n_slopes = pieces->n_steady_slopes;
  for (guint i = n_drafts; i-- > 0;)
    {
      guint slope = is_steady (pieces->tree, drafts[i].slope) ? n_steady++ : pieces->n_slopes++;

      pieces->slopes[slope] = drafts[i].slope;
      pieces->links[firsts[parts[drafts[i].owner].junction + 1]++] =
          (HolLink){ parts[drafts[i].source].junction, slope };
    }
}

void
hol_pieces_find_links (HolPieces *pieces, HolTree *tree)
{
  g_autoptr (GArray) drafts = g_array_new (FALSE, FALSE, sizeof (Draft));
  g_autofree Part *parts = NULL;
  guint n_nodes = 0;

  for (guint i = 0; i < pieces->n_states; i++)
    n_nodes = MAX (n_nodes, pieces->rates[i] + 1);
  parts = survey (pieces, n_nodes);

  for (HolNodeId id = n_nodes; id-- > 0;)
    if (parts[id].n_uses > 0 && follows_state (tree, id))
      for (guint i = 0; i < hol_op_get_arity (hol_tree_get (tree, id)->op); i++)
        if (follows_state (tree, hol_tree_get (tree, id)->args[i]))
          draft_link (tree, parts, id, i, drafts);

  number_junctions (pieces, parts, n_nodes);
  file_links (pieces, parts, (Draft *) drafts->data, drafts->len);
}
