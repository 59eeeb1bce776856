/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-report-private.h"

#include <engine/sweep/hol-findings.h>
#include <render/figures/hol-response-figure.h>

/* With more, the figure has to speak for them. */
#define MAX_LISTED_POINTS 50

/* A tally for each outcome at each point. */
typedef struct
{
  const HolPlan *plan;
  GArray *outcomes;
  HolTally *tallies;
} Points;

static char *
format_interval (HolInterval interval)
{
  if (!(interval.low < interval.high))
    return g_strdup (hol_report_format (interval.value).text);
  return g_strdup_printf (_ ("%s (%s to %s)"), hol_format_rounded (interval.value, 3).text,
                          hol_format_rounded (interval.low, 3).text,
                          hol_format_rounded (interval.high, 3).text);
}

static gboolean
add_result (gpointer data, const HolResult *result, GError **error)
{
  Points *self = data;
  HolTally *row =
      self->tallies + result->run / self->plan->design->n_replicates * self->outcomes->len;

  for (guint i = 0; i < self->outcomes->len; i++)
    hol_tally_add (&row[i],
                   hol_result_get_value (result, g_array_index (self->outcomes, guint, i)));
  return TRUE;
}

/* The row for @point, or the headings if it is negative. */
static GStrv
make_row (const Points *self, int point)
{
  const HolDesign *design = self->plan->design;
  GStrv cells = g_new0 (char *, design->factors->len + self->outcomes->len + 1);
  GStrv cell = cells;

  for (guint i = 0; i < design->factors->len; i++)
    {
      const HolFactor *factor = hol_design_get_factor (design, i);
      double value = hol_design_get_value (design, MAX (point, 0), i);

      *cell++ = point < 0                 ? g_strdup (factor->id)
                : factor->options != NULL ? hol_factor_format (factor, value)
                                          : g_strdup (hol_format_rounded (value, 6).text);
    }
  for (guint i = 0; i < self->outcomes->len; i++)
    {
      const HolOutcome *outcome =
          hol_plan_get_outcome (self->plan, g_array_index (self->outcomes, guint, i));

      *cell++ = point < 0 ? g_strdup (outcome->id)
                          : format_interval (hol_outcome_summarize (
                              outcome, &self->tallies[point * self->outcomes->len + i]));
    }
  return cells;
}

/* The usual means, each with its population's chance of extinction. */
static GArray *
list_outcomes (const HolPlan *plan)
{
  GArray *outcomes = hol_plan_choose_outcomes (plan);

  for (guint i = 0, n_means = outcomes->len; i < n_means; i++)
    {
      const HolOutcome *mean = hol_plan_get_outcome (plan, g_array_index (outcomes, guint, i));
      guint extinct = mean->index - HOL_MEASURE_MEAN + HOL_MEASURE_EXTINCT;

      if (mean->role != HOL_ROLE_NONE && mean->measure == HOL_MEASURE_MEAN)
        g_array_append_val (outcomes, extinct);
    }
  return outcomes;
}

static gboolean
add_points (HolReport *self, const HolStoredSweep *sweep, GError **error)
{
  const HolDesign *design = sweep->plan->design;
  g_autoptr (GArray) outcomes = list_outcomes (sweep->plan);
  g_autofree HolTally *tallies = g_new0 (HolTally, (gsize) design->n_points * outcomes->len);
  g_autofree char *alignment = g_strnfill (design->factors->len + outcomes->len, 'r');
  g_autoptr (GPtrArray) rows = hol_rows_new ();
  Points points = { sweep->plan, outcomes, tallies };

  if (!hol_stored_sweep_foreach (sweep, add_result, &points, self->progress.cancellable, error))
    return FALSE;

  for (int point = -1; point < (int) design->n_points; point++)
    g_ptr_array_add (rows, make_row (&points, point));
  /* xgettext:no-c-format */
  hol_article_add_text (self->article, _ ("Each population’s mean over time, and the share of the "
                                          "runs in which it died out, with 95% confidence "
                                          "intervals (Student’s and Wilson’s):"));
  hol_article_add_table (self->article, rows, alignment);
  return TRUE;
}

static void
add_sensitivity (HolReport *self, const HolResponse *response)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, _ ("Parameter"), _ ("First order"), _ ("Total"));
  for (guint i = 0; i < response->design->factors->len; i++)
    {
      g_autofree char *first = format_interval (response->indices[i].first_order);
      g_autofree char *total = format_interval (response->indices[i].total);

      hol_rows_add (rows, hol_design_get_factor (response->design, i)->id, first, total);
    }
  hol_article_add_format (self->article, _ ("Sobol indices of %s, with 95%% intervals:"),
                          response->outcome.id);
  hol_article_add_table (self->article, rows, "lrr");
}

static gboolean
add_results (HolReport *self, const HolStoredItem *item, GError **error)
{
  const HolStoredSweep *sweep = item->sweep;
  const HolDesign *design = sweep->plan->design;
  g_autoptr (HolFindings) findings = hol_findings_new_for_plan (sweep->plan);
  g_autoptr (GArray) usual = hol_plan_choose_outcomes (sweep->plan);
  g_autofree char *caption = g_strdup_printf ("%s.", item->name);
  guint outcome;
  int x, y;

  if (hol_plan_get_asked (sweep->plan, item->settings, &outcome, &x, &y))
    hol_findings_ask (findings, outcome, x, y);
  else
    for (guint i = 0; i < usual->len; i++)
      hol_findings_ask_usual (findings, g_array_index (usual, guint, i));
  if (!hol_findings_read_stored (findings, sweep, self->progress.cancellable, error))
    return FALSE;

  if (findings->first_failure != NULL)
    hol_article_add_format (self->article, _ ("Of those, %u failed; for one, %s"), sweep->n_failed,
                            findings->first_failure);
  if (design->kind != HOL_DESIGN_SOBOL && design->n_points <= MAX_LISTED_POINTS
      && !add_points (self, sweep, error))
    return FALSE;
  for (guint i = 0; i < findings->responses->len; i++)
    if (((HolResponse *) findings->responses->pdata[i])->kind == HOL_RESPONSE_SENSITIVITY)
      add_sensitivity (self, findings->responses->pdata[i]);

  hol_article_add_figure (self->article, hol_figure_new_for_responses (findings->responses),
                          caption);
  return TRUE;
}

/* The table of a listed design, as a here-document that the shell leaves alone. */
static void
prepend_points (GString *lines, const HolDesign *design)
{
  g_autoptr (GString) table = g_string_new ("cat > points.csv <<'END OF POINTS'\n");

  for (int point = -1; point < (int) design->n_points; point++)
    for (guint i = 0; i < design->factors->len; i++)
      {
        const HolFactor *factor = hol_design_get_factor (design, i);
        g_autofree char *value = hol_factor_format (factor, factor->values[MAX (point, 0)]);

        g_string_append (table, point < 0 ? factor->id : value);
        g_string_append_c (table, i + 1 < design->factors->len ? ',' : '\n');
      }
  g_string_prepend (lines, g_string_append (table, "END OF POINTS\n")->str);
}

static void
append_design (GString *lines, const HolDesign *design)
{
  if (design->kind == HOL_DESIGN_POINTS)
    {
      prepend_points (lines, design);
      hol_line_append (lines, "--points", "points.csv");
    }
  else
    for (guint i = 0; i < design->factors->len; i++)
      hol_line_append_factor (lines, hol_design_get_factor (design, i));

  if (design->n_samples > 0)
    {
      hol_line_append (lines, "--design", "%s", hol_design_kind_ids[design->kind]);
      hol_line_append (lines, "--samples", "%u", design->n_samples);
    }
  hol_line_append (lines, "--replicates", "%u", design->n_replicates);
  hol_line_append (lines, "--seed", "%" G_GUINT64_FORMAT, design->seed);
}

static void
add_command (HolReport *self, const HolPlan *plan, const HolRecipe *base)
{
  const HolProtocol *protocol = &plan->protocol;
  GString *lines = hol_report_begin_command (self, "sweep", base->model);

  hol_line_append_start (lines, base);
  hol_line_append_events (lines, base, base->journal->len);
  append_design (lines, plan->design);
  if (isfinite (protocol->end))
    hol_line_append (lines, "--until", "%s", hol_format_number (protocol->end).text);
  else
    hol_line_append (lines, "--steps", "%" G_GUINT64_FORMAT, protocol->n_steps);
  if (protocol->every > 1)
    hol_line_append (lines, "--every", "%" G_GUINT64_FORMAT, protocol->every);
  if (protocol->burn_in > 0)
    hol_line_append (lines, "--burn-in", "%" G_GUINT64_FORMAT, protocol->burn_in);
  if (protocol->extinct_below > 0)
    hol_line_append (lines, "--extinct-below", "%s",
                     hol_format_number (protocol->extinct_below).text);
  hol_line_append (lines, "-o", "experiment-%u", self->item + 1);
  hol_report_add_commands (self, lines);
}

gboolean
hol_report_add_sweep (HolReport *self, const HolStoredItem *item, GError **error)
{
  const HolPlan *plan = item->sweep->plan;
  const HolDesign *design = plan->design;
  g_autoptr (HolRecipe) base = hol_report_use_recipe (self, plan->base);
  g_autofree char *description = hol_plan_describe (plan);
  g_autofree char *seed = g_strdup_printf ("%" G_GUINT64_FORMAT, design->seed);

  hol_article_add_text (self->article, description);
  for (guint i = 0; base != NULL && i < design->factors->len; i++)
    hol_recipe_forget_value (base, hol_design_get_factor (design, i)->id);
  if (base != NULL)
    hol_report_add_recipe (self, base);

  hol_article_add_format (self->article,
                          _ ("The seed of the design is %s, and %u of its %u runs are done."), seed,
                          item->sweep->n_results, design->n_runs);
  if (item->sweep->n_results > 0 && !add_results (self, item, error))
    return FALSE;
  if (base != NULL)
    add_command (self, plan, base);
  return TRUE;
}
