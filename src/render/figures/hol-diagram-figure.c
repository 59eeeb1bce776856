/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-diagram-figure.h"

#include <analysis/bifurcation/hol-diagram-words.h>
#include <analysis/phase/hol-portrait.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>

#define STEADY_INK (HOL_INK_OTHER + 6)
#define CYCLE_INK HOL_INK_PREY
#define POINT_INK HOL_INK_PREDATOR
#define SWEEP_INK HOL_INK_PRODUCER
#define MAX_ROWS 4
/* Of the height of a chart. */
#define PADDING 0.06
/* What is unstable may stretch the view to this many times what is stable. */
#define MAX_STRETCH 1.6
/* A map's longer cycles are drawn only where they are stable, or they would fill the chart. */
#define MAX_UNSTABLE_STEPS 3
/* Of the width of a chart. */
#define LEAST_WIDTH 2e-3
#define STABLE_LEAD 0.015

typedef struct
{
  const HolDiagram *diagram;
  HolChart *chart;
  guint state;
  gboolean has_legend;
} Drawing;

typedef struct
{
  GArray *x;
  GArray *y;
} Path;

static Path
make_path (void)
{
  return (Path){ g_array_new (FALSE, FALSE, sizeof (double)),
                 g_array_new (FALSE, FALSE, sizeof (double)) };
}

static void
path_clear (Path *self)
{
  g_array_unref (self->x);
  g_array_unref (self->y);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Path, path_clear)

static void
extend (Path *self, double x, double y)
{
  g_array_append_val (self->x, x);
  g_array_append_val (self->y, y);
}

static void
add_path (const Drawing *self, const char *label, HolTraceStyle style, HolInk ink, const Path *path)
{
  if (path->x->len > 0)
    hol_chart_add_trace (self->chart, self->has_legend ? label : NULL, style, ink,
                         (double *) path->x->data, (double *) path->y->data, path->x->len);
}

/* A branch is drawn as one strand, as two for the extremes of a cycle, or as one for each of its
 * steps. */
static guint
count_strands (const HolDiagram *diagram, const HolDiagramBranch *branch)
{
  return diagram->n_axes == 2     ? 1
         : branch->visits != NULL ? branch->n_steps
                                  : 1U + branch->is_cycle;
}

static double
get_height (const Drawing *self, const HolDiagramBranch *branch, guint index, guint strand)
{
  const HolSolution *solution = hol_diagram_branch_get (branch, index);

  if (self->diagram->n_axes == 2)
    return solution->at[1];
  if (branch->visits != NULL)
    return g_array_index (branch->visits, double,
                          (index * branch->n_steps + strand) * self->diagram->n_states
                              + self->state);
  return (strand == 0 ? solution->high : solution->low)[self->state];
}

static void
trace_branch (const Drawing *self,
              const HolDiagramBranch *branch,
              HolStability stability,
              Path *path)
{
  for (guint strand = 0; strand < count_strands (self->diagram, branch); strand++)
    for (guint first = 0, end; first + 1 < branch->solutions->len; first = end + 1)
      {
        for (end = first; end + 1 < branch->solutions->len
                          && hol_diagram_branch_get_stability (branch, end) == stability;)
          end++;
        for (guint i = first; i <= end && end > first; i++)
          extend (path, hol_diagram_branch_get (branch, i)->at[0],
                  get_height (self, branch, i, strand));
        if (end > first)
          extend (path, NAN, NAN);
      }
}

/* Orbits fill the space around the unstable cycles, which would only hide them. */
static gboolean
is_drawn (const HolDiagram *diagram, const HolDiagramBranch *branch, HolStability stability)
{
  return !branch->is_cycle || stability == HOL_STABILITY_STABLE
         || (diagram->orbits == NULL && branch->n_steps <= MAX_UNSTABLE_STEPS);
}

static void
add_branches (const Drawing *self, gboolean is_cycle, HolStability stability, const char *label)
{
  static const HolTraceStyle styles[] = { HOL_TRACE_SOLID, HOL_TRACE_DASHED, HOL_TRACE_BOLD };
  const HolDiagram *diagram = self->diagram;
  g_auto (Path) path = make_path ();

  for (guint i = 0; i < diagram->branches->len; i++)
    {
      const HolDiagramBranch *branch = diagram->branches->pdata[i];

      if (branch->is_cycle == is_cycle && is_drawn (diagram, branch, stability))
        trace_branch (self, branch, stability, &path);
    }

  add_path (self, label,
            is_cycle && diagram->is_map && stability == HOL_STABILITY_STABLE ? HOL_TRACE_SOLID
                                                                             : styles[stability],
            is_cycle                            ? CYCLE_INK
            : stability == HOL_STABILITY_STABLE ? STEADY_INK
                                                : HOL_INK_NEUTRAL,
            &path);
}

/* One that is not known to bound a stable state is left unnamed. */
static void
add_points (const Drawing *self)
{
  const HolDiagram *diagram = self->diagram;
  guint kinds_named = 0;

  for (guint i = 0; i < diagram->points->len; i++)
    {
      const HolBifurcation *point = &g_array_index (diagram->points, HolBifurcation, i);
      const HolSolution *solution = &point->solution;
      gboolean is_named =
          diagram->n_axes == 2 || (point->is_attracting && !(kinds_named >> point->kind & 1));

      /* Of the many that cycles have, the first of a kind stands for the rest. */
      if (is_named && (solution->period > 0 || point->kind == HOL_BIFURCATION_PERIOD_DOUBLING))
        kinds_named |= 1U << point->kind;

      if (point->is_attracting || diagram->orbits == NULL)
        hol_chart_add_tag (
            self->chart, is_named ? hol_bifurcation_kind_get_name (point->kind) : NULL,
            diagram->n_axes == 2   ? STEADY_INK
            : point->is_attracting ? POINT_INK
                                   : HOL_INK_NEUTRAL,
            solution->at[0], diagram->n_axes == 2 ? solution->at[1] : solution->high[self->state]);
    }

  for (guint i = 0; i < 2 * diagram->branches->len; i++)
    {
      const HolDiagramBranch *branch = diagram->branches->pdata[i / 2];
      guint last = i % 2 * (branch->solutions->len - 1);

      if (branch->ends[i % 2] == HOL_END_LOST)
        hol_chart_add_tag (self->chart, _ ("Not followed further"), HOL_INK_OTHER + 1,
                           hol_diagram_branch_get (branch, last)->at[0],
                           get_height (self, branch, last, 0));
    }
}

static void
include (double *range, double value)
{
  range[0] = fmin (range[0], value);
  range[1] = fmax (range[1], value);
}

/* Takes in the branches of a @stability, as far as they lie within @limits. */
static void
include_branches (const HolDiagram *diagram,
                  guint state,
                  HolStability stability,
                  const double *limits,
                  double *view)
{
  for (guint i = 0; i < diagram->branches->len; i++)
    {
      const HolDiagramBranch *branch = diagram->branches->pdata[i];
      gboolean runs_off =
          branch->ends[0] == HOL_END_UNBOUNDED || branch->ends[1] == HOL_END_UNBOUNDED;

      for (guint j = 0; j + 1 < branch->solutions->len && is_drawn (diagram, branch, stability);
           j++)
        {
          const HolSolution *ends = hol_diagram_branch_get (branch, j);
          double from = hol_diagram_axis_get_share (&diagram->axes[0], ends[0].at[0]);
          double to = hol_diagram_axis_get_share (&diagram->axes[0], ends[1].at[0]);
          double values[] = { ends[0].low[state], ends[0].high[state], ends[1].low[state],
                              ends[1].high[state] };

          /* A branch runs off to infinity in too little width to count. */
          if (hol_diagram_branch_get_stability (branch, j) != stability
              || (runs_off && fabs (to - from) < LEAST_WIDTH))
            continue;
          for (guint k = 0; k < G_N_ELEMENTS (values); k++)
            if (values[k] >= limits[0] && values[k] <= limits[1])
              include (view, values[k]);
        }
    }
}

static void
choose_view (const HolDiagram *diagram, const HolSweepLayer *sweep, guint state, double *view)
{
  double limits[] = { -INFINITY, INFINITY };
  double height;

  view[0] = hol_state_set_has (diagram->populations, state) ? 0 : INFINITY;
  view[1] = -INFINITY;
  include_branches (diagram, state, HOL_STABILITY_STABLE, limits, view);
  include_branches (diagram, state, HOL_STABILITY_NEUTRAL, limits, view);
  for (guint i = 0; diagram->orbits != NULL && i < diagram->orbits->len; i++)
    if (g_array_index (diagram->orbits, HolVisit, i).state == state)
      include (view, g_array_index (diagram->orbits, HolVisit, i).value);
  for (guint i = 0; sweep != NULL && i < sweep->places->len; i++)
    include (view, hol_tally_get_value (
                       &g_array_index (sweep->places, HolSweptPlace, i).states[state].high));

  height = view[1] - view[0];
  if (height > 0)
    {
      limits[0] = view[1] - MAX_STRETCH * height;
      limits[1] = view[0] + MAX_STRETCH * height;
    }
  include_branches (diagram, state, HOL_STABILITY_UNSTABLE, limits, view);
  if (!(view[1] >= view[0]))
    view[0] = view[1] = 0;

  height = view[1] - view[0] > 1e-9 * fabs (view[1]) ? view[1] - view[0]
           : view[1] != 0                            ? fabs (view[1])
                                                     : 1;
  view[1] = view[0] + (1 + 2 * PADDING) * height;
  view[0] -= PADDING * height;
}

const HolSolution *
hol_diagram_find_solution (const HolDiagram *diagram, guint state, double x, double y, double reach)
{
  Drawing drawing = { diagram, NULL, state };
  const HolSolution *nearest = NULL;
  double view[2];

  choose_view (diagram, NULL, state, view);
  for (guint i = 0; i < diagram->branches->len && diagram->n_axes == 1; i++)
    {
      const HolDiagramBranch *branch = diagram->branches->pdata[i];
      guint n_strands = count_strands (diagram, branch);

      for (guint j = 0; j < branch->solutions->len * n_strands; j++)
        {
          const HolSolution *solution = hol_diagram_branch_get (branch, j / n_strands);
          double across = hol_diagram_axis_get_share (&diagram->axes[0], solution->at[0])
                          - hol_diagram_axis_get_share (&diagram->axes[0], x);
          double distance =
              hypot (across, (get_height (&drawing, branch, j / n_strands, j % n_strands) - y)
                                 / (view[1] - view[0]));

          /* Where branches lie on each other, it is the stable one that is meant. */
          if (solution->stability != HOL_STABILITY_STABLE)
            distance += STABLE_LEAD;
          if (distance < reach && is_drawn (diagram, branch, solution->stability))
            {
              nearest = solution;
              reach = distance;
            }
        }
    }
  return nearest;
}

static void
add_orbits (const Drawing *self)
{
  const GArray *orbits = self->diagram->orbits;
  g_auto (Path) path = make_path ();

  for (guint i = 0; i < orbits->len; i++)
    if (g_array_index (orbits, HolVisit, i).state == self->state)
      extend (&path, g_array_index (orbits, HolVisit, i).at,
              g_array_index (orbits, HolVisit, i).value);
  add_path (self,
            self->diagram->is_map ? _ ("Values in the long run")
                                  : _ ("Peaks and troughs in the long run"),
            HOL_TRACE_DUST, HOL_INK_OTHER + 3, &path);
}

static void
add_sweep (const Drawing *self, const HolSweepLayer *sweep)
{
  g_autofree char *label = hol_fill_in_name (_ ("%s: mean and range"), sweep->name);
  g_auto (Path) means = make_path ();
  g_auto (Path) ranges = make_path ();

  for (guint i = 0; i < sweep->places->len; i++)
    {
      const HolSweptPlace *place = &g_array_index (sweep->places, HolSweptPlace, i);
      const HolSweptState *state = &place->states[self->state];

      extend (&means, place->at[0], hol_tally_get_value (&state->mean));
      extend (&ranges, hol_tally_get_value (&state->low), hol_tally_get_value (&state->high));
    }
  add_path (self, label, HOL_TRACE_JOINED, SWEEP_INK, &means);
  hol_chart_set_band (self->chart, (double *) ranges.x->data, (double *) ranges.y->data);
}

static HolChart *
new_chart (const HolDiagram *diagram, const char *label, const char *unit, const double *view)
{
  const HolDiagramAxis *axis = &diagram->axes[0];
  HolChart *chart = hol_chart_new (HOL_CHART_PLANE);
  g_autofree char *name = hol_diagram_name_axis (diagram, 0);

  hol_chart_set_x_axis (chart, name, axis->param->unit);
  hol_chart_add_y_axis (chart, label, unit);
  hol_chart_set_view (chart, axis->low, axis->high, view[0], view[1]);
  hol_chart_set_log (chart, axis->is_log, diagram->n_axes == 2 && diagram->axes[1].is_log);
  return chart;
}

static HolChart *
new_state_chart (const HolDiagram *diagram, const HolSweepLayer *sweep, guint state)
{
  const HolObservable *observable =
      hol_system_find_observable (diagram->system, hol_system_get_schema (diagram->system), state);
  Drawing drawing = { diagram, NULL, state, state == 0 };
  double view[2];

  choose_view (diagram, sweep, state, view);
  drawing.chart = new_chart (diagram, hol_diagram_name_state (diagram, state),
                             observable != NULL ? observable->unit : NULL, view);

  add_branches (&drawing, FALSE, HOL_STABILITY_STABLE, _ ("Stable equilibrium"));
  add_branches (&drawing, FALSE, HOL_STABILITY_UNSTABLE, _ ("Unstable equilibrium"));
  add_branches (&drawing, FALSE, HOL_STABILITY_NEUTRAL, _ ("Neutral equilibrium"));
  add_branches (&drawing, TRUE, HOL_STABILITY_STABLE,
                diagram->is_map ? _ ("Stable cycle") : _ ("Stable cycle, highest and lowest"));
  add_branches (&drawing, TRUE, HOL_STABILITY_UNSTABLE, _ ("Unstable cycle"));
  add_branches (&drawing, TRUE, HOL_STABILITY_NEUTRAL, _ ("Neutral cycle"));
  if (diagram->orbits != NULL)
    add_orbits (&drawing);
  if (sweep != NULL)
    add_sweep (&drawing, sweep);
  add_points (&drawing);
  return drawing.chart;
}

static HolChart *
new_loss_chart (const HolDiagram *diagram, const HolSweepLayer *sweep)
{
  Drawing drawing = { diagram, new_chart (diagram, _ ("Runs extinct"), "%", (double[]){ -6, 106 }),
                      0, TRUE };

  for (guint state = 0; state < diagram->n_states; state++)
    {
      g_auto (Path) path = make_path ();

      for (guint i = 0; i < sweep->places->len && hol_state_set_has (sweep->states, state); i++)
        {
          const HolSweptPlace *place = &g_array_index (sweep->places, HolSweptPlace, i);

          extend (&path, place->at[0], 100 * hol_tally_get_value (&place->states[state].loss));
        }
      add_path (&drawing, hol_diagram_name_state (diagram, state), HOL_TRACE_JOINED,
                HOL_INK_OTHER + state, &path);
    }
  return drawing.chart;
}

static void
add_regions (const Drawing *self)
{
  static const HolInk inks[] = {
    [HOL_REGIME_UNKNOWN] = HOL_INK_OTHER + 8,   [HOL_REGIME_EXTINCT] = HOL_INK_NEUTRAL,
    [HOL_REGIME_STEADY] = HOL_INK_PRODUCER,     [HOL_REGIME_CYCLING] = HOL_INK_PREY,
    [HOL_REGIME_IRREGULAR] = HOL_INK_OTHER + 3, [HOL_REGIME_NEUTRAL] = HOL_INK_OTHER + 2,
    [HOL_REGIME_UNBOUNDED] = HOL_INK_OTHER + 5, [HOL_REGIME_TWO_STATES] = HOL_INK_PREDATOR,
    [HOL_REGIME_MANY_STATES] = HOL_INK_OTHER,   [HOL_REGIME_FALLING] = HOL_INK_OTHER + 6,
  };
  static const HolInk spare_inks[] = { HOL_INK_OTHER + 4, HOL_INK_OTHER + 2, HOL_INK_OTHER,
                                       HOL_INK_OTHER + 7, HOL_INK_OTHER + 1 };
  const HolRegions *regions = self->diagram->regions;
  guint n_spare = 0;

  hol_chart_set_zones (self->chart, regions->cells, regions->size);
  for (guint i = 0; i < regions->regimes->len; i++)
    {
      HolRegime regime = g_array_index (regions->regimes, HolRegime, i);
      g_autofree char *name = hol_diagram_name_regime (self->diagram, regime);
      gboolean is_partial = regime.extinct != 0 && regime.kind != HOL_REGIME_EXTINCT;

      hol_chart_add_zone (self->chart, name,
                          is_partial ? spare_inks[n_spare++ % G_N_ELEMENTS (spare_inks)]
                                     : inks[regime.kind]);
    }
}

/* A curve is dashed where all that it changes is unstable. */
static void
add_curves (const Drawing *self, HolBifurcationKind kind)
{
  static const HolInk inks[] = { HOL_INK_PREDATOR, STEADY_INK,        HOL_INK_OTHER + 7,
                                 HOL_INK_PREY,     HOL_INK_OTHER + 3, HOL_INK_OTHER + 1,
                                 HOL_INK_PRODUCER, HOL_INK_OTHER + 5 };
  g_auto (Path) bounding = make_path ();
  g_auto (Path) hidden = make_path ();

  for (guint i = 0; i < self->diagram->branches->len; i++)
    {
      const HolDiagramBranch *curve = self->diagram->branches->pdata[i];

      for (HolStability stability = 0; stability <= HOL_STABILITY_STABLE && curve->kind == kind;
           stability++)
        trace_branch (self, curve, stability,
                      stability == HOL_STABILITY_UNSTABLE ? &hidden : &bounding);
    }
  add_path (self, hol_bifurcation_kind_get_name (kind), HOL_TRACE_BOLD, inks[kind], &bounding);
  add_path (self, hol_bifurcation_kind_get_name (kind), HOL_TRACE_FAINT, inks[kind], &hidden);
}

static void
add_swept_places (const Drawing *self, const HolSweepLayer *sweep)
{
  g_auto (Path) kept = make_path ();
  g_auto (Path) lost = make_path ();

  for (guint i = 0; i < sweep->places->len; i++)
    {
      const HolSweptPlace *place = &g_array_index (sweep->places, HolSweptPlace, i);
      gboolean is_lost = FALSE;

      for (guint state = 0; state < self->diagram->n_states; state++)
        is_lost |= hol_tally_get_value (&place->states[state].loss) > 0.5;
      extend (is_lost ? &lost : &kept, place->at[0], place->at[1]);
    }
  add_path (self, _ ("Runs mostly persist"), HOL_TRACE_POINTS, HOL_INK_OTHER + 3, &kept);
  add_path (self, _ ("Runs mostly lose a population"), HOL_TRACE_POINTS, HOL_INK_OTHER + 5, &lost);
}

static HolChart *
new_plane_chart (const HolDiagram *diagram, const HolSweepLayer *sweep, const double *now)
{
  const HolDiagramAxis *axis = &diagram->axes[1];
  g_autofree char *name = hol_diagram_name_axis (diagram, 1);
  Drawing drawing = {
    diagram, new_chart (diagram, name, axis->param->unit, (double[]){ axis->low, axis->high }), 0,
    TRUE
  };

  add_regions (&drawing);
  for (HolBifurcationKind kind = 0; kind <= HOL_BIFURCATION_HOMOCLINIC; kind++)
    add_curves (&drawing, kind);
  if (sweep != NULL)
    add_swept_places (&drawing, sweep);
  add_points (&drawing);
  if (now != NULL)
    hol_chart_add_trace (drawing.chart, _ ("Now"), HOL_TRACE_CURRENT, HOL_INK_OTHER + 3, &now[0],
                         &now[1], 1);
  return drawing.chart;
}

HolFigure *
hol_figure_new_diagram (const HolDiagram *diagram, const HolSweepLayer *sweep, const double *now)
{
  HolFigure *figure = hol_figure_new ();
  guint n_charts = diagram->n_axes == 2 ? 1 : diagram->n_states + (sweep != NULL);
  guint n_columns = MIN ((n_charts + MAX_ROWS - 1) / MAX_ROWS, 3);

  for (guint i = 0; i < n_charts; i++)
    {
      g_autoptr (HolChart) chart = diagram->n_axes == 2    ? new_plane_chart (diagram, sweep, now)
                                   : i < diagram->n_states ? new_state_chart (diagram, sweep, i)
                                                           : new_loss_chart (diagram, sweep);

      if (now != NULL && diagram->n_axes == 1)
        hol_chart_add_mark (chart, NULL, now[0]);
      hol_chart_set_wide (chart);
      hol_figure_attach (figure, chart, i % n_columns, i / n_columns, 1);
    }
  return figure;
}
