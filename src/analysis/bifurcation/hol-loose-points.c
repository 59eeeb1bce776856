/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Joins up the points of curves that are known only where lines of the plane cross them. The
 * shortest links are made first, so that a curve does not jump to a part of itself that passes
 * nearby. */

#include "hol-explorer.h"

#define NONE G_MAXUINT

typedef struct
{
  const HolBifurcation *point;
  HolBifurcationKind kind; /* of its curve */
  guint n_links;
  guint max_links;
  guint links[2];
  guint far_end; /* of its chain, while it is at an end */
} Bead;

typedef struct
{
  double length;
  guint ends[2];
} Link;

static void
add_bead (GArray *beads, const HolBifurcation *point, HolBifurcationKind kind)
{
  Bead bead = { point, kind, 0, point->kind == kind ? 2 : 1, { NONE, NONE }, beads->len };

  g_array_append_val (beads, bead);
}

static int
compare_links (gconstpointer a, gconstpointer b)
{
  double lead = ((const Link *) a)->length - ((const Link *) b)->length;

  return (lead > 0) - (lead < 0);
}

static GArray *
list_links (const HolDiagram *diagram, const Bead *beads, guint n, double longest)
{
  GArray *links = g_array_new (FALSE, FALSE, sizeof (Link));

  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < i; j++)
      {
        Link link = { 0, { i, j } };

        for (guint axis = 0; axis < 2; axis++)
          link.length = hypot (
              link.length,
              hol_diagram_axis_get_share (&diagram->axes[axis], beads[i].point->solution.at[axis])
                  - hol_diagram_axis_get_share (&diagram->axes[axis],
                                                beads[j].point->solution.at[axis]));
        if (link.length < longest && beads[i].kind == beads[j].kind
            && beads[i].max_links + beads[j].max_links > 2)
          g_array_append_val (links, link);
      }
  g_array_sort (links, compare_links);
  return links;
}

static void
try_link (Bead *beads, guint a, guint b)
{
  guint far_ends[] = { beads[a].far_end, beads[b].far_end };

  if (beads[a].n_links == beads[a].max_links || beads[b].n_links == beads[b].max_links
      || far_ends[0] == b)
    return;

  beads[a].links[beads[a].n_links++] = b;
  beads[b].links[beads[b].n_links++] = a;
  beads[far_ends[0]].far_end = far_ends[1];
  beads[far_ends[1]].far_end = far_ends[0];
}

static HolDiagramBranch *
make_curve (const Bead *beads, guint first)
{
  HolDiagramBranch *curve = hol_diagram_branch_new (1, 0);

  curve->kind = beads[first].kind;
  curve->ends[0] = curve->ends[1] = HOL_END_SAMPLED;
  for (guint here = first, before = NONE, next; here != NONE; before = here, here = next)
    {
      HolSolution solution = beads[here].point->solution;

      solution.stability = HOL_STABILITY_STABLE;
      g_array_append_val (curve->solutions, solution);
      next = beads[here].links[beads[here].links[0] == before];
    }
  return curve;
}

void
hol_diagram_link_points (HolDiagram *self, const GArray *points, double longest)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (Bead));
  g_autoptr (GArray) links = NULL;
  Bead *beads;

  for (guint i = 0; i < points->len; i++)
    add_bead (all, &g_array_index (points, HolBifurcation, i),
              g_array_index (points, HolBifurcation, i).kind);

  /* Theory says at which points two kinds of curve begin. */
  for (guint i = 0; i < self->points->len; i++)
    {
      const HolBifurcation *point = &g_array_index (self->points, HolBifurcation, i);

      if (point->kind != HOL_BIFURCATION_CUSP)
        add_bead (all, point,
                  point->kind == HOL_BIFURCATION_BOGDANOV_TAKENS ? HOL_BIFURCATION_HOMOCLINIC
                                                                 : HOL_BIFURCATION_CYCLE_FOLD);
    }

  beads = (Bead *) all->data;
  links = list_links (self, beads, all->len, longest);
  for (guint i = 0; i < links->len; i++)
    try_link (beads, g_array_index (links, Link, i).ends[0],
              g_array_index (links, Link, i).ends[1]);

  for (guint i = 0; i < all->len; i++)
    if (beads[i].n_links < 2 && beads[i].far_end >= i + (i >= points->len))
      g_ptr_array_add (self->branches, make_curve (beads, i));
}
