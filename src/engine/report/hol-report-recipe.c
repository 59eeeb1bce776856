/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-report-private.h"

#include <engine/input/hol-input.h>
#include <holling/host/hol-values.h>

/* A brush stroke is many events, which the study holds. */
#define MAX_EVENTS 30

void
hol_recipe_forget_value (HolRecipe *self, const char *id)
{
  const HolParam *param = hol_list_find (&self->model->schema->params, id);

  if (param != NULL)
    self->values[param->name.index] = param->default_value;
}

static void
add_values (HolReport *self, const HolRecipe *recipe)
{
  const HolList *params = &recipe->model->schema->params;
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, _ ("Parameter"), _ ("Value"), _ ("Unit"));
  for (guint i = 0; i < hol_list_length (params); i++)
    {
      const HolParam *param = hol_list_get (params, i);
      g_autofree char *name = hol_named_describe (&param->name);
      g_autofree char *value = hol_param_format (param, recipe->values[i]);

      if (hol_recipe_sets_value (recipe, param))
        hol_rows_add (rows, name, value, param->unit);
    }

  hol_article_add_text (self->article,
                        rows->len > 1 ? _ ("The fixed values are the model’s defaults, but for:")
                                      : _ ("The fixed values are the model’s defaults."));
  hol_article_add_table (self->article, rows, "lrl");
}

static char *
describe_cells (guint width, guint height, const HolPlace *place)
{
  if (place->metres == 0)
    return g_strdup_printf (_ ("%u × %u cells"), width, height);
  return g_strdup_printf (_ ("%u × %u cells of %s m"), width, height,
                          hol_report_format (place->cell_width * place->metres).text);
}

static char *
describe_input (const HolInput *input)
{
  if (input->kind == HOL_INPUT_MAP)
    return describe_cells (input->width, input->height, &input->place);
  if (input->kind == HOL_INPUT_TABLE)
    return g_strdup_printf (_ ("%u rows"), input->height);
  return g_strdup_printf (
      _ ("%u values from time %s to %s"), input->height,
      hol_format_rounded (hol_input_get_time (input, 0), 8).text,
      hol_format_rounded (hol_input_get_time (input, input->height - 1), 8).text);
}

static void
add_inputs (HolReport *self, const HolRecipe *recipe)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, _ ("Input"), _ ("File"), _ ("Size"));
  for (guint i = 0; i < recipe->inputs->len; i++)
    {
      const HolInput *input = recipe->inputs->pdata[i];
      g_autofree char *size = describe_input (input);

      hol_rows_add (rows, input->id, input->source, size);
    }
  for (guint i = 0; i < recipe->start_grids->len; i++)
    {
      const HolStartGrid *start = &g_array_index (recipe->start_grids, HolStartGrid, i);
      g_autofree char *name = g_strdup_printf (_ ("%s (initial)"), start->grid->name.id);
      g_autofree char *size = describe_cells (start->width, start->height, &start->place);

      hol_rows_add (rows, name, "", size);
    }
  hol_article_add_table (self->article, rows, "lll");
}

static char *
describe_event (const HolEvent *event)
{
  g_autofree char *value = NULL;

  if (event->tool != NULL)
    return g_strdup_printf (_ ("%s at (%s, %s), with a radius of %s"), event->tool->name.label,
                            hol_report_format (event->at.x).text,
                            hol_report_format (event->at.y).text,
                            hol_report_format (event->radius).text);

  value = event->param != NULL ? hol_param_format (event->param, event->value)
                               : g_strdup (hol_format_number (event->value).text);
  return g_strdup_printf (
      "%s = %s", event->param != NULL ? event->param->name.id : event->state->name.id, value);
}

static void
add_journal (HolReport *self, const GArray *journal)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, _ ("After step"), _ ("What was done"));
  for (guint i = 0; i < MIN (journal->len, MAX_EVENTS); i++)
    {
      const HolEvent *event = &g_array_index (journal, HolEvent, i);
      g_autofree char *text = describe_event (event);

      hol_rows_add (rows, hol_format_number (event->step).text, text);
    }
  if (journal->len > MAX_EVENTS)
    {
      g_autofree char *rest = hol_chart_describe_rest (journal->len - MAX_EVENTS);

      hol_rows_add (rows, "", rest);
    }
  hol_article_add_table (self->article, rows, "rl");
}

void
hol_report_add_recipe (HolReport *self, const HolRecipe *recipe)
{
  add_values (self, recipe);
  add_inputs (self, recipe);
  add_journal (self, recipe->journal);
}
