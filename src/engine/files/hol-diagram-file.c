/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-diagram-file.h"

#include <analysis/bifurcation/hol-diagram-words.h>
#include <holling/host/hol-text.h>

static void
append_number (GString *text, double value)
{
  g_string_append_printf (text, ",%s", hol_format_number (value).text);
}

static void
append_heading (GString *text, const HolDiagram *diagram)
{
  g_string_append (text, "branch,kind,stability");
  for (guint i = 0; i < diagram->n_axes; i++)
    g_string_append_printf (text, ",%s", diagram->axes[i].param->name.id);
  g_string_append (text, ",period");
  for (guint i = 0; i < 2 * diagram->n_states; i++)
    g_string_append_printf (text, ",%s_%s", hol_system_get_state (diagram->system, i / 2)->name.id,
                            i % 2 == 0 ? "min" : "max");
  g_string_append_c (text, '\n');
}

static void
append_branch (GString *text, const HolDiagram *diagram, guint index)
{
  const HolDiagramBranch *branch = diagram->branches->pdata[index];

  for (guint i = 0; i < branch->solutions->len; i++)
    {
      const HolSolution *solution = hol_diagram_branch_get (branch, i);

      g_string_append_printf (text, "%u,%s,%s", index + 1,
                              hol_diagram_get_branch_id (diagram, branch),
                              hol_stability_get_id (solution->stability));
      for (guint axis = 0; axis < diagram->n_axes; axis++)
        append_number (text, solution->at[axis]);
      append_number (text, solution->period > 0 ? solution->period : NAN);
      for (guint state = 0; state < diagram->n_states; state++)
        {
          append_number (text, solution->low[state]);
          append_number (text, solution->high[state]);
        }
      g_string_append_c (text, '\n');
    }
}

GString *
hol_diagram_format_csv (const HolDiagram *diagram)
{
  GString *text = g_string_new (NULL);

  append_heading (text, diagram);
  for (guint i = 0; i < diagram->branches->len; i++)
    append_branch (text, diagram, i);

  for (guint i = 0; diagram->orbits != NULL && i < diagram->orbits->len; i++)
    {
      const HolVisit *visit = &g_array_index (diagram->orbits, HolVisit, i);

      g_string_append_printf (text, "NA,orbits,NA,%s,NA", hol_format_number (visit->at).text);
      for (guint j = 0; j < 2 * diagram->n_states; j++)
        append_number (text, j / 2 == visit->state ? visit->value : NAN);
      g_string_append_c (text, '\n');
    }
  return text;
}
