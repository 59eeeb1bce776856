/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A diagram of two parameters is made from diagrams of one, along a grid of lines. Their points
 * start the curves, and their stretches name the regions between. */

#include "hol-explorer.h"
#include "hol-shading.h"

#include <glib/gi18n-lib.h>

#define N_LINES 17
/* Further lines, with equilibria alone, for what happens near the low end of a wide range. */
#define N_SCOUTING_LINES 9
#define MAX_EXTRA_LINES 16
#define N_SEARCHES 11
#define N_TRIALS 3
/* Each line would say much the same, of its own place. */
#define MAX_NOTES 4
/* In shares of the axes: a curve crosses a line at least this often. */
#define LONGEST_LINK (1.6 / (N_LINES - 1))

typedef struct
{
  guint axis;
  double across; /* as a share of the other axis */
  GArray *stretches;
} Line;

typedef struct
{
  HolExplorer *explorer;
  GArray *lines;
  GArray *loose; /* HolBifurcation: those whose curves are not followed, such as those of cycles */
} Plane;

static void
line_clear (gpointer data)
{
  g_array_unref (((Line *) data)->stretches);
}

static gboolean
has_lost_stable_end (const HolDiagramBranch *branch)
{
  for (guint end = 0; end < 2; end++)
    if (branch->ends[end] == HOL_END_LOST
        && hol_diagram_branch_get (branch, end * (branch->solutions->len - 1))->stability
               == HOL_STABILITY_STABLE)
      return TRUE;
  return FALSE;
}

static void
add_line (Plane *self, guint axis, double across, gboolean is_scouting)
{
  HolExplorer explorer = *self->explorer;
  HolFamily *family = explorer.family;
  HolDiagram *whole = explorer.diagram;
  g_autoptr (HolDiagram) diagram = hol_diagram_new (
      &(HolDiagramRequest){ whole->system, NULL, 2, { whole->axes[0], whole->axes[1] } });

  explorer.diagram = diagram;
  explorer.axis = axis;
  explorer.n_searches = N_SEARCHES;
  explorer.n_trials = N_TRIALS;
  explorer.follows_doublings = FALSE;
  hol_family_move (family, 1 - axis, across);
  if (is_scouting)
    hol_explorer_follow_equilibria (&explorer);
  else
    hol_explorer_run (&explorer);

  g_array_append_vals (self->lines,
                       &(Line){ axis, hol_diagram_axis_get_share (&whole->axes[1 - axis], across),
                                g_array_ref (diagram->stretches) },
                       1);
  for (guint i = 0; i < diagram->branches->len; i++)
    if (has_lost_stable_end (diagram->branches->pdata[i]))
      hol_diagram_add_note (
          whole,
          _ ("In places a stable state could not be followed, so a region may be misnamed there."));
  for (guint i = 0; i < diagram->notes->len && whole->notes->len < MAX_NOTES; i++)
    hol_diagram_add_note (whole, diagram->notes->pdata[i]);
  for (guint i = 0; i < diagram->points->len && !g_cancellable_is_cancelled (explorer.cancellable);
       i++)
    {
      const HolBifurcation *point = &g_array_index (diagram->points, HolBifurcation, i);

      if (!hol_explorer_follow_boundary (self->explorer, point) && point->is_attracting
          && !point->is_on_curve)
        g_array_append_vals (self->loose, point, 1);
    }
}

static void
get_shares (const HolDiagram *diagram, const HolSolution *solution, double *shares)
{
  for (guint axis = 0; axis < 2; axis++)
    shares[axis] = hol_diagram_axis_get_share (&diagram->axes[axis], solution->at[axis]);
}

/* Adds closer lines over the part of the plane in which the loose points lie. */
static void
refine (Plane *self, const HolDiagramProgress *progress)
{
  const HolDiagram *diagram = self->explorer->diagram;
  double low[] = { 1, 1 };
  double high[] = { 0, 0 };

  for (guint i = 0; i < self->loose->len; i++)
    {
      double shares[2];

      get_shares (diagram, &g_array_index (self->loose, HolBifurcation, i).solution, shares);
      for (guint axis = 0; axis < 2; axis++)
        {
          low[axis] = fmax (fmin (low[axis], shares[axis] - 0.5 / N_LINES), 0);
          high[axis] = fmin (fmax (high[axis], shares[axis] + 0.5 / N_LINES), 1);
        }
    }

  for (guint i = 0; i < 2 * (N_LINES - 1) && self->loose->len > 0; i++)
    {
      guint across = 1 - i % 2;
      guint index = i / 2;
      double share = low[across] + (high[across] - low[across]) * (index + 0.5) / (N_LINES - 1);

      hol_diagram_progress_report (progress, 0.5 + 0.25 * i / N_LINES);
      add_line (self, i % 2, hol_diagram_axis_get_value (&diagram->axes[across], share), FALSE);
    }
}

static void
add_walls (const HolDiagram *diagram, HolShading *shading)
{
  for (guint i = 0; i < diagram->branches->len; i++)
    {
      const HolDiagramBranch *curve = diagram->branches->pdata[i];

      for (guint j = 0; j + 1 < curve->solutions->len; j++)
        if (hol_diagram_branch_get_stability (curve, j) != HOL_STABILITY_UNSTABLE)
          {
            double from[2];
            double to[2];

            get_shares (diagram, hol_diagram_branch_get (curve, j), from);
            get_shares (diagram, hol_diagram_branch_get (curve, j + 1), to);
            hol_shading_add_wall (shading, from, to);
          }
    }
}

static void
shade_line (const HolDiagram *diagram, HolShading *shading, const Line *line)
{
  for (guint i = 0; i < line->stretches->len; i++)
    {
      HolStretch stretch = g_array_index (line->stretches, HolStretch, i);

      stretch.from = hol_diagram_axis_get_share (&diagram->axes[line->axis], stretch.from);
      stretch.to = hol_diagram_axis_get_share (&diagram->axes[line->axis], stretch.to);
      hol_shading_add_stretch (shading, line->axis, line->across, &stretch);
    }
}

void
hol_explorer_map_plane (HolExplorer *self, const HolDiagramProgress *progress)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (Line));
  g_autoptr (GArray) loose = g_array_new (FALSE, FALSE, sizeof (HolBifurcation));
  g_autoptr (HolShading) shading = hol_shading_new ();
  HolDiagram *diagram = self->diagram;
  Plane plane = { self, lines, loose };
  double gap[2];

  g_array_set_clear_func (lines, line_clear);
  for (guint i = 0; i < 2 * N_SCOUTING_LINES; i++)
    {
      self->axis = 1 - i % 2;
      add_line (&plane, i % 2, hol_explorer_get_place (self, i / 2 * 2, 2 * N_SCOUTING_LINES),
                TRUE);
    }
  for (guint i = 0; i < 2 * N_LINES; i++)
    {
      guint index = i / 2;
      double share = 0.001 * G_E + (1 - 0.002 * G_PI) * index / (N_LINES - 1);

      hol_diagram_progress_report (progress, 0.25 * i / N_LINES);
      add_line (&plane, i % 2, hol_diagram_axis_get_value (&diagram->axes[1 - i % 2], share),
                FALSE);
    }
  refine (&plane, progress);
  hol_diagram_link_points (diagram, loose, LONGEST_LINK);

  add_walls (diagram, shading);
  for (guint i = 0; i < lines->len; i++)
    shade_line (diagram, shading, &g_array_index (lines, Line, i));
  for (guint count = 0; count < MAX_EXTRA_LINES && !g_cancellable_is_cancelled (self->cancellable)
                        && hol_shading_find_gap (shading, gap);
       count++)
    {
      add_line (&plane, 0, hol_diagram_axis_get_value (&diagram->axes[1], gap[1]), FALSE);
      shade_line (diagram, shading, &g_array_index (lines, Line, lines->len - 1));
    }

  diagram->regions = hol_shading_finish (shading);
  hol_explorer_join_ends (self);
}
