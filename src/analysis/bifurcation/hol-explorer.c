/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-explorer.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

/* The combinations of more populations than this are too many to follow, or to read. */
#define MAX_THOROUGH_POPULATIONS 5
#define SAME_POINT 2e-6
#define JOINED 3e-3
/* Of one end of a range to the other. */
#define WIDE 20
#define N_SCOUTING_SEARCHES 3
/* The share of a range in the first look near 0, and of each look in the next. */
#define FIRST_ZOOM 1.1e-2
#define ZOOM 1e-2
#define N_ZOOMS 5

/* A last guard against a missed point: stability changes nowhere else. */
static void
check_stability (HolExplorer *self, const HolDiagramBranch *branch)
{
  HolStability last = HOL_STABILITY_NEUTRAL;

  for (guint i = 0; i < branch->solutions->len; i++)
    {
      const HolSolution *solution = hol_diagram_branch_get (branch, i);

      if (solution->stability == HOL_STABILITY_NEUTRAL)
        last = hol_solution_is_pole (solution)
                       || hol_explorer_find_point (self, solution, JOINED) != NULL
                   ? HOL_STABILITY_NEUTRAL
                   : last;
      else if (last != HOL_STABILITY_NEUTRAL && last != solution->stability)
        {
          g_autofree char *note = g_strdup_printf (
              _ ("A branch changes its stability near %s = %s, at a point that could not be located."),
              self->family->axes[self->axis].param->name.id,
              hol_format_rounded (solution->at[self->axis], 3).text);

          hol_diagram_add_note (self->diagram, note);
        }
      last = solution->stability != HOL_STABILITY_NEUTRAL ? solution->stability : last;
    }
}

void
hol_explorer_run (HolExplorer *self)
{
  hol_explorer_follow_equilibria (self);
  hol_explorer_follow_cycles (self);
  hol_explorer_find_stretches (self);
  for (guint i = 0; i < self->diagram->branches->len; i++)
    check_stability (self, self->diagram->branches->pdata[i]);
}

/* The least distance from 0, over @least, of any point of the equilibria; or INFINITY. */
static double
scout (HolExplorer explorer, double least)
{
  g_autoptr (HolDiagram) diagram =
      hol_diagram_new (&(HolDiagramRequest){ explorer.family->system });
  double nearest = INFINITY;

  explorer.diagram = diagram;
  explorer.n_searches = N_SCOUTING_SEARCHES;
  explorer.n_trials = 0;
  explorer.follows_doublings = FALSE;
  hol_explorer_follow_equilibria (&explorer);

  for (guint i = 0; i < diagram->points->len; i++)
    {
      double distance =
          fabs (g_array_index (diagram->points, HolBifurcation, i).solution.at[explorer.axis]);

      nearest = distance > least ? fmin (nearest, distance) : nearest;
    }
  return nearest;
}

void
hol_explorer_measure_axis (const HolExplorer *self)
{
  HolFamily *family = self->family;
  HolDiagramAxis whole = family->axes[self->axis];
  double nearest = INFINITY;

  for (guint count = 0; count < N_ZOOMS && family->axis_floors[self->axis] > 0; count++)
    {
      double share = FIRST_ZOOM * pow (ZOOM, count);
      HolDiagramAxis part = { whole.param, share * whole.low, share * whole.high };

      hol_family_set_range (family, self->axis, &part);
      nearest = fmin (nearest, scout (*self, 0.1 * ZOOM * (part.high - part.low)));
    }
  hol_family_set_range (family, self->axis, &whole);
  if (isfinite (nearest))
    family->axis_floors[self->axis] = nearest / 100;
}

void
hol_explorer_note_lost_start (HolExplorer *self, double value)
{
  g_autofree char *note = g_strdup_printf (
      _ ("A branch that begins at %s = %s could not be followed."),
      self->family->axes[self->axis].param->name.id, hol_format_rounded (value, 4).text);

  hol_diagram_add_note (self->diagram, note);
}

void
hol_explorer_note_cascade (HolExplorer *self)
{
  if (self->follows_doublings)
    hol_diagram_add_note (
        self->diagram,
        _ ("The period goes on doubling, which often leads to chaos. Later doublings were not followed."));
}

gboolean
hol_explorer_is_thorough (const HolExplorer *self)
{
  return __builtin_popcount (self->family->per_head) <= MAX_THOROUGH_POPULATIONS;
}

double
hol_explorer_get_place (const HolExplorer *self, guint index, guint n)
{
  HolDiagramAxis axis = self->family->axes[self->axis];
  double floor = self->family->axis_floors[self->axis];
  double share = 0.001 * G_PI + (1 - 0.002 * G_E) * index / (n - 1);

  /* A wide range is searched both evenly and by powers of ten, on each side of 0 if something
   * happens near there. */
  if (index % 2 == 0 && floor > 0 && floor < FIRST_ZOOM / 100 * (axis.high - axis.low))
    {
      double end = axis.high == 0 || (axis.low < 0 && index % 4 == 2) ? axis.low : axis.high;

      return fabs (end) > floor ? copysign (floor * pow (fabs (end) / floor, share), end)
                                : share * end;
    }
  axis.is_log = index % 2 == 0 && axis.low > 0 && axis.high > WIDE * axis.low;
  return hol_diagram_axis_get_value (&axis, share);
}

/* Cycles are known by their extremes, since they may start anywhere. */
static double
measure_distance (const HolFamily *family, const HolSolution *a, const HolSolution *b)
{
  double distance = 0;

  for (guint axis = 0; axis < family->n_axes; axis++)
    distance = fmax (distance, fabs (a->at[axis] - b->at[axis])
                                   / hol_family_get_axis_unit (family, axis, a->at[axis]));
  for (guint i = 0; i < family->n; i++)
    distance =
        fmax (distance, (fabs (a->low[i] - b->low[i]) + fabs (a->high[i] - b->high[i])) / 20
                            / (fmax (fabs (a->low[i]), fabs (a->high[i])) + family->floors[i]));
  return distance;
}

const HolBifurcation *
hol_explorer_find_point (const HolExplorer *self, const HolSolution *solution, double tolerance)
{
  const HolBifurcation *nearest = NULL;

  for (guint i = 0; i < self->diagram->points->len; i++)
    {
      const HolBifurcation *point = &g_array_index (self->diagram->points, HolBifurcation, i);
      double distance = measure_distance (self->family, &point->solution, solution);

      if (distance < tolerance)
        {
          nearest = point;
          tolerance = distance;
        }
    }
  return nearest;
}

void
hol_explorer_add_point (HolExplorer *self, const HolBifurcation *point)
{
  for (guint i = 0; i < self->diagram->points->len; i++)
    {
      const HolBifurcation *known = &g_array_index (self->diagram->points, HolBifurcation, i);

      if (known->kind == point->kind && known->invaders == point->invaders
          && measure_distance (self->family, &known->solution, &point->solution) < SAME_POINT)
        return;
    }
  g_array_append_vals (self->diagram->points, point, 1);
}

static void
join_last (HolExplorer *self, HolDiagramBranch *branch)
{
  const HolSolution *last = hol_diagram_branch_get (branch, branch->solutions->len - 1);
  const HolBifurcation *point = hol_explorer_find_point (self, last, JOINED);
  HolSolution end;

  if (branch->ends[1] != HOL_END_JOINS || point == NULL
      || measure_distance (self->family, last, &point->solution) == 0)
    return;

  end = point->solution;
  end.period = point->kind == HOL_BIFURCATION_HOPF ? point->birth_period : last->period;
  end.n_eigenvalues = 0;
  if (branch->n_steps > 1)
    memcpy (end.state, last->state, sizeof end.state);
  g_array_append_val (branch->solutions, end);
}

void
hol_explorer_join_ends (HolExplorer *self)
{
  for (guint i = 0; i < 2 * self->diagram->branches->len; i++)
    {
      join_last (self, self->diagram->branches->pdata[i / 2]);
      hol_diagram_branch_reverse (self->diagram->branches->pdata[i / 2]);
    }
}

static HolSolution
interpolate (const HolSolution *a, const HolSolution *b, double share, guint n_states)
{
  gboolean takes_first = b->stability == HOL_STABILITY_NEUTRAL
                         || (a->stability != HOL_STABILITY_NEUTRAL && share < 0.5);
  HolSolution between = takes_first ? *a : *b;

  between.period = a->period + share * (b->period - a->period);
  for (guint i = 0; i < n_states; i++)
    {
      between.low[i] = a->low[i] + share * (b->low[i] - a->low[i]);
      between.high[i] = a->high[i] + share * (b->high[i] - a->high[i]);
    }
  return between;
}

GArray *
hol_explorer_cut (HolExplorer *self, double value)
{
  GArray *sections = g_array_new (FALSE, FALSE, sizeof (HolSection));

  hol_family_move (self->family, self->axis, value);
  for (guint i = 0; i < self->diagram->branches->len; i++)
    {
      const HolDiagramBranch *branch = self->diagram->branches->pdata[i];

      for (guint j = 0; j + 1 < branch->solutions->len; j++)
        {
          const HolSolution *a = hol_diagram_branch_get (branch, j);
          double from = a[0].at[self->axis];
          double to = a[1].at[self->axis];
          HolSection section = { branch };
          HolSolution *solution = &section.solution;

          if ((from < value) == (to < value))
            continue;

          *solution = interpolate (a, a + 1, (value - from) / (to - from), self->family->n);
          solution->at[self->axis] = value;
          if (!branch->is_cycle)
            {
              memcpy (solution->state, solution->low, sizeof solution->state);
              if (!hol_find_root (self->family, 1, solution->state))
                memcpy (solution->state, solution->low, sizeof solution->state);
            }
          g_array_append_val (sections, section);
        }
    }
  return sections;
}
