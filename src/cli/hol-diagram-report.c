/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-diagram-report.h"

#include "hol-output.h"

#include <analysis/bifurcation/hol-diagram-words.h>
#include <engine/report/hol-accounts.h>

static const char *
get_state_id (const HolDiagram *diagram, guint state)
{
  return hol_system_get_state (diagram->system, state)->name.id;
}

gboolean
hol_diagram_print (const HolDiagram *diagram, const HolSweepLayer *sweep, GError **error)
{
  g_autoptr (HolArticle) article = hol_article_new ();

  hol_article_add_diagram (article, diagram, sweep);
  return hol_output_article (article, error);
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
  hol_json_begin_array (builder, name);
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

  hol_json_begin_array (builder,
                        diagram->is_map || solution->period > 0 ? "multipliers" : "eigenvalues");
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
  hol_json_begin_array (builder, "ends");
  for (guint end = 0; end < 2; end++)
    json_builder_add_string_value (builder, hol_branch_end_get_id (branch->ends[end]));
  json_builder_end_array (builder);

  hol_json_begin_array (builder, "points");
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

  hol_json_begin_array (builder, "regions");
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

  hol_json_begin_array (builder, "orbits");
  while (visit < end)
    {
      double at[2] = { visit->at };

      json_builder_begin_object (builder);
      add_place (builder, diagram, at);
      hol_json_begin_object (builder, "values");
      for (guint state = 0; state < diagram->n_states; state++)
        {
          hol_json_begin_array (builder, get_state_id (diagram, state));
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
  hol_json_begin_array (builder, "sweep");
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
  g_auto (GStrv) sentences = hol_diagram_summarize_over (diagram, sweep);

  json_builder_begin_object (builder);
  hol_json_begin_array (builder, "summary");
  for (GStrv sentence = sentences; *sentence != NULL; sentence++)
    json_builder_add_string_value (builder, *sentence);
  json_builder_end_array (builder);

  hol_json_begin_array (builder, "points");
  for (guint i = 0; i < diagram->points->len; i++)
    add_point (builder, diagram, &g_array_index (diagram->points, HolBifurcation, i));
  json_builder_end_array (builder);
  add_regions (builder, diagram);

  hol_json_begin_array (builder, "branches");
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
