/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-diagram-report.h"

#include "hol-output.h"

#include <analysis/bifurcation/hol-diagram-words.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>

#define PLACE_DIGITS 8
#define STATE_DIGITS 5
#define RANGE_DIGITS 3

static const char *
get_state_id (const HolDiagram *diagram, guint state)
{
  return hol_system_get_state (diagram->system, state)->name.id;
}

static GStrv
summarize (const HolDiagram *diagram, const HolSweepLayer *sweep)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) own = hol_diagram_summarize (diagram);
  g_auto (GStrv) swept =
      sweep != NULL ? hol_sweep_layer_summarize (sweep, diagram) : g_new0 (char *, 1);

  g_strv_builder_addv (builder, (const char **) own);
  g_strv_builder_addv (builder, (const char **) swept);
  return g_strv_builder_end (builder);
}

static char *
format_state (const HolSolution *solution, guint state)
{
  if (solution->low[state] == solution->high[state])
    return g_strdup (hol_format_rounded (solution->state[state], STATE_DIGITS).text);
  return g_strdup_printf (_ ("%s to %s"),
                          hol_format_rounded (solution->low[state], RANGE_DIGITS).text,
                          hol_format_rounded (solution->high[state], RANGE_DIGITS).text);
}

/* The row for @point, or the heading for NULL. */
static GStrv
make_row (const HolDiagram *diagram, const HolBifurcation *point)
{
  GStrv cells = g_new0 (char *, diagram->n_axes + diagram->n_states + 4);
  GStrv cell = cells;
  double period = point == NULL                ? 0
                  : point->solution.period > 0 ? point->solution.period
                                               : point->birth_period;

  *cell++ = g_strdup (point != NULL ? hol_bifurcation_kind_get_name (point->kind) : _ ("Point"));
  for (guint i = 0; i < diagram->n_axes; i++)
    *cell++ =
        g_strdup (point != NULL ? hol_format_rounded (point->solution.at[i], PLACE_DIGITS).text
                                : diagram->axes[i].param->name.id);
  for (guint i = 0; i < diagram->n_states; i++)
    *cell++ =
        point != NULL ? format_state (&point->solution, i) : g_strdup (get_state_id (diagram, i));
  *cell++ = g_strdup (point == NULL ? _ ("Period")
                      : period > 0  ? hol_format_rounded (period, STATE_DIGITS).text
                                    : "");
  *cell = g_strdup (point == NULL || point->is_attracting ? "" : _ ("(unstable on both sides)"));
  return cells;
}

gboolean
hol_diagram_print (const HolDiagram *diagram, const HolSweepLayer *sweep, GError **error)
{
  g_auto (GStrv) sentences = summarize (diagram, sweep);
  g_autofree char *numbers = g_strnfill (diagram->n_axes + diagram->n_states + 1, 'r');
  g_autofree char *alignment = g_strconcat ("l", numbers, "l", NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  for (GStrv sentence = sentences; *sentence != NULL; sentence++)
    g_string_append_printf (text, "%s\n", *sentence);

  g_ptr_array_add (rows, make_row (diagram, NULL));
  for (guint i = 0; i < diagram->points->len; i++)
    g_ptr_array_add (rows, make_row (diagram, &g_array_index (diagram->points, HolBifurcation, i)));
  if (diagram->points->len > 0)
    hol_append_columns (g_string_append_c (text, '\n'), rows, "", alignment);
  return hol_output_text (NULL, text, error);
}

static void
begin_array (JsonBuilder *builder, const char *name)
{
  hol_json_begin_array (builder, name);
}

static void
add_states (JsonBuilder *builder, const HolDiagram *diagram, const char *name, const double *values)
{
  hol_json_begin_object (builder, name);
  for (guint i = 0; i < diagram->n_states; i++)
    hol_json_add_number (builder, get_state_id (diagram, i), values[i]);
  json_builder_end_object (builder);
}

static void
add_state_set (JsonBuilder *builder,
               const HolDiagram *diagram,
               const char *name,
               HolStateSet states)
{
  begin_array (builder, name);
  for (guint i = 0; i < diagram->n_states; i++)
    if (hol_state_set_has (states, i))
      json_builder_add_string_value (builder, get_state_id (diagram, i));
  json_builder_end_array (builder);
}

static void
add_place (JsonBuilder *builder, const HolDiagram *diagram, const double *at)
{
  hol_json_begin_object (builder, "parameters");
  for (guint i = 0; i < diagram->n_axes; i++)
    hol_json_add_number (builder, diagram->axes[i].param->name.id, at[i]);
  json_builder_end_object (builder);
}

static void
add_solution (JsonBuilder *builder, const HolDiagram *diagram, const HolSolution *solution)
{
  add_place (builder, diagram, solution->at);
  add_states (builder, diagram, "state", solution->state);
  if (solution->period > 0)
    {
      hol_json_add_number (builder, "period", solution->period);
      add_states (builder, diagram, "min", solution->low);
      add_states (builder, diagram, "max", solution->high);
    }

  begin_array (builder, diagram->is_map || solution->period > 0 ? "multipliers" : "eigenvalues");
  for (guint i = 0; i < solution->n_eigenvalues; i++)
    {
      json_builder_begin_array (builder);
      json_builder_add_double_value (builder, solution->eigenvalues[i].real);
      json_builder_add_double_value (builder, solution->eigenvalues[i].imaginary);
      json_builder_end_array (builder);
    }
  json_builder_end_array (builder);
}

static void
add_point (JsonBuilder *builder, const HolDiagram *diagram, const HolBifurcation *point)
{
  json_builder_begin_object (builder);
  hol_json_add_text (builder, "kind", hol_bifurcation_kind_get_id (point->kind));
  add_solution (builder, diagram, &point->solution);
  json_builder_add_boolean_value (json_builder_set_member_name (builder, "borders_stable"),
                                  point->is_attracting);
  if (point->invaders != 0)
    add_state_set (builder, diagram, "invaders", point->invaders);
  if (point->kind == HOL_BIFURCATION_HOPF)
    {
      hol_json_add_number (builder, "period", point->birth_period);
      hol_json_add_text (builder, "criticality", hol_bifurcation_get_criticality (point));
      hol_json_add_number (builder, "lyapunov_coefficient", point->lyapunov_coefficient);
    }
  json_builder_end_object (builder);
}

static void
add_branch (JsonBuilder *builder, const HolDiagram *diagram, const HolDiagramBranch *branch)
{
  json_builder_begin_object (builder);
  hol_json_add_text (builder, "kind", hol_diagram_get_branch_id (diagram, branch));
  begin_array (builder, "ends");
  for (guint end = 0; end < 2; end++)
    json_builder_add_string_value (builder, hol_branch_end_get_id (branch->ends[end]));
  json_builder_end_array (builder);

  begin_array (builder, "points");
  for (guint i = 0; i < branch->solutions->len; i++)
    {
      json_builder_begin_object (builder);
      add_solution (builder, diagram, hol_diagram_branch_get (branch, i));
      hol_json_add_text (builder, "stability",
                         hol_stability_get_id (hol_diagram_branch_get (branch, i)->stability));
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  json_builder_end_object (builder);
}

static void
begin_region (JsonBuilder *builder, const HolDiagram *diagram, HolRegime regime)
{
  json_builder_begin_object (builder);
  hol_json_add_text (builder, "kind", hol_regime_kind_get_id (regime.kind));
  add_state_set (builder, diagram, "extinct", regime.extinct);
}

static void
add_regions (JsonBuilder *builder, const HolDiagram *diagram)
{
  g_autofree double *shares =
      diagram->regions != NULL ? hol_regions_measure (diagram->regions) : NULL;

  begin_array (builder, "regions");
  for (guint i = 0; i < diagram->stretches->len; i++)
    {
      const HolStretch *stretch = &g_array_index (diagram->stretches, HolStretch, i);

      begin_region (builder, diagram, stretch->regime);
      hol_json_add_number (builder, "from", stretch->from);
      hol_json_add_number (builder, "to", stretch->to);
      json_builder_end_object (builder);
    }
  for (guint i = 0; shares != NULL && i < diagram->regions->regimes->len; i++)
    {
      begin_region (builder, diagram, g_array_index (diagram->regions->regimes, HolRegime, i));
      hol_json_add_number (builder, "share", shares[i]);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

/* An object for each value of the parameter, with a list for each state. */
static void
add_orbits (JsonBuilder *builder, const HolDiagram *diagram)
{
  const HolVisit *visit = (const HolVisit *) diagram->orbits->data;
  const HolVisit *end = visit + diagram->orbits->len;

  begin_array (builder, "orbits");
  while (visit < end)
    {
      double at[2] = { visit->at };

      json_builder_begin_object (builder);
      add_place (builder, diagram, at);
      hol_json_begin_object (builder, "values");
      for (guint state = 0; state < diagram->n_states; state++)
        {
          begin_array (builder, get_state_id (diagram, state));
          for (; visit < end && visit->at == at[0] && visit->state == state; visit++)
            json_builder_add_double_value (builder, visit->value);
          json_builder_end_array (builder);
        }
      json_builder_end_object (builder);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
add_sweep (JsonBuilder *builder, const HolDiagram *diagram, const HolSweepLayer *sweep)
{
  begin_array (builder, "sweep");
  for (guint i = 0; i < sweep->places->len; i++)
    {
      const HolSweptPlace *place = &g_array_index (sweep->places, HolSweptPlace, i);
      static const char *const names[] = { "mean", "min", "max", "extinct" };
      double values[G_N_ELEMENTS (names)][HOL_DIAGRAM_MAX_STATES];

      for (guint j = 0; j < diagram->n_states; j++)
        {
          values[0][j] = hol_tally_get_value (&place->states[j].mean);
          values[1][j] = hol_tally_get_value (&place->states[j].low);
          values[2][j] = hol_tally_get_value (&place->states[j].high);
          values[3][j] = hol_tally_get_value (&place->states[j].loss);
        }

      json_builder_begin_object (builder);
      add_place (builder, diagram, place->at);
      hol_json_add_int (builder, "runs", place->n_runs);
      for (guint k = 0; k < G_N_ELEMENTS (names); k++)
        add_states (builder, diagram, names[k], values[k]);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

gboolean
hol_diagram_print_json (const HolDiagram *diagram, const HolSweepLayer *sweep, GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();
  g_auto (GStrv) sentences = summarize (diagram, sweep);

  json_builder_begin_object (builder);
  begin_array (builder, "summary");
  for (GStrv sentence = sentences; *sentence != NULL; sentence++)
    json_builder_add_string_value (builder, *sentence);
  json_builder_end_array (builder);

  begin_array (builder, "points");
  for (guint i = 0; i < diagram->points->len; i++)
    add_point (builder, diagram, &g_array_index (diagram->points, HolBifurcation, i));
  json_builder_end_array (builder);
  add_regions (builder, diagram);

  begin_array (builder, "branches");
  for (guint i = 0; i < diagram->branches->len; i++)
    add_branch (builder, diagram, diagram->branches->pdata[i]);
  json_builder_end_array (builder);

  if (diagram->orbits != NULL)
    add_orbits (builder, diagram);
  if (sweep != NULL)
    add_sweep (builder, diagram, sweep);
  json_builder_end_object (builder);
  return hol_output_json (builder, error);
}
