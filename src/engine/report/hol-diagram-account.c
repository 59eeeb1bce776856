/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-accounts.h"

#include <analysis/bifurcation/hol-diagram-words.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

#define PLACE_DIGITS 8
#define STATE_DIGITS 5
#define RANGE_DIGITS 3

GStrv
hol_diagram_summarize_over (const HolDiagram *diagram, const HolSweepLayer *sweep)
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
    *cell++ = point != NULL ? format_state (&point->solution, i)
                            : g_strdup (hol_system_get_state (diagram->system, i)->name.id);
  *cell++ = g_strdup (point == NULL ? _ ("Period")
                      : period > 0  ? hol_format_rounded (period, STATE_DIGITS).text
                                    : "");
  *cell = g_strdup (point == NULL || point->is_attracting ? "" : _ ("(unstable on both sides)"));
  return cells;
}

void
hol_article_add_diagram (HolArticle *self, const HolDiagram *diagram, const HolSweepLayer *sweep)
{
  g_auto (GStrv) sentences = hol_diagram_summarize_over (diagram, sweep);
  g_autofree char *summary = g_strjoinv ("\n", sentences);
  g_autofree char *numbers = g_strnfill (diagram->n_axes + diagram->n_states + 1, 'r');
  g_autofree char *alignment = g_strconcat ("l", numbers, "l", NULL);
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  g_ptr_array_add (rows, make_row (diagram, NULL));
  for (guint i = 0; i < diagram->points->len; i++)
    g_ptr_array_add (rows, make_row (diagram, &g_array_index (diagram->points, HolBifurcation, i)));
  hol_article_add_text (self, summary);
  hol_article_add_table (self, rows, alignment);
}
