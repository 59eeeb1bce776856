/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A treap: of two agents, the one with the higher rank is nearer the root. Ranks look random, which
 * keeps the tree shallow. GSequence is one too, but allocates each node. */

#include "hol-crowd-private.h"

static inline guint32
get_rank (HolRow row)
{
  guint32 rank = row * 0x9e3779b1U;

  return (rank ^ rank >> 15) * 0x85ebca6bU;
}

/* Returns how many are older than @row. */
static guint
split (HolCrowdNode *nodes, HolRow root, HolRow row, HolRow *older, HolRow *younger)
{
  HolCrowdNode *node;
  guint n_older;

  *older = *younger = root;
  if (root == HOL_NO_ROW)
    return 0;

  node = &nodes[root];
  if (root < row)
    return node->n_older + 1 + split (nodes, node->younger, row, &node->younger, younger);

  n_older = split (nodes, node->older, row, older, &node->older);
  node->n_older -= n_older;
  return n_older;
}

static HolRow
join (HolCrowdNode *nodes, HolRow older, guint n_older, HolRow younger)
{
  if (older == HOL_NO_ROW || younger == HOL_NO_ROW)
    return MIN (older, younger);

  if (get_rank (older) > get_rank (younger))
    {
      nodes[older].younger =
          join (nodes, nodes[older].younger, n_older - nodes[older].n_older - 1, younger);
      return older;
    }
  nodes[younger].n_older += n_older;
  nodes[younger].older = join (nodes, older, n_older, nodes[younger].older);
  return younger;
}

/* Returns the link from @parent toward @row, whose coming or going changes a count by @change. */
static inline HolRow *
descend (HolCrowdNode *nodes, HolRow parent, HolRow row, int change)
{
  nodes[parent].n_older += row < parent ? change : 0;
  return row < parent ? &nodes[parent].older : &nodes[parent].younger;
}

HolRow
hol_crowd_add (HolCrowdNode *nodes, HolRow root, HolRow row)
{
  HolRow *link = &root;

  while (*link != HOL_NO_ROW && get_rank (*link) > get_rank (row))
    link = descend (nodes, *link, row, 1);

  nodes[row].n_older = split (nodes, *link, row, &nodes[row].older, &nodes[row].younger);
  *link = row;
  return root;
}

HolRow
hol_crowd_remove (HolCrowdNode *nodes, HolRow root, HolRow row)
{
  HolRow *link = &root;

  while (*link != row)
    link = descend (nodes, *link, row, -1);

  *link = join (nodes, nodes[row].older, nodes[row].n_older, nodes[row].younger);
  return root;
}

guint
hol_crowd_count (const HolCrowdNode *nodes, HolRow root)
{
  guint count = 0;

  for (; root != HOL_NO_ROW; root = nodes[root].younger)
    count += nodes[root].n_older + 1;
  return count;
}

HolRow
hol_crowd_get (const HolCrowdNode *nodes, HolRow root, guint place)
{
  /* Which way it goes is chance, so it is chosen by arithmetic and not left to be guessed. */
  while (root != HOL_NO_ROW && place != nodes[root].n_older)
    {
      HolCrowdNode node = nodes[root];
      guint32 is_younger = -(guint32) (place > node.n_older);

      place -= (node.n_older + 1) & is_younger;
      root = (node.younger & is_younger) | (node.older & ~is_younger);
    }
  return root;
}
