/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-recipe-differences.h"

#include <engine/hol-journal-marks.h>
#include <engine/input/hol-input.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>

gboolean
hol_recipes_share_model (const HolRecipe *a, const HolRecipe *b)
{
  return g_str_equal (a->model->schema->id, b->model->schema->id)
         && g_strcmp0 (a->model->revision, b->model->revision) == 0;
}

static GStrv
new_row (const char *name, guint n_recipes)
{
  GStrv row = g_new0 (char *, n_recipes + 2);

  row[0] = g_strdup (name);
  return row;
}

static gboolean
has_unlike_cells (GStrv row)
{
  for (guint i = 2; row[i] != NULL; i++)
    if (!g_str_equal (row[i], row[1]))
      return TRUE;
  return FALSE;
}

static void
add_if_unlike (GPtrArray *rows, GStrv row)
{
  if (has_unlike_cells (row))
    g_ptr_array_add (rows, row);
  else
    g_strfreev (row);
}

static double *
find_last_values (const HolRecipe *recipe)
{
  double *values = hol_values_copy (recipe->model->schema, recipe->values);

  for (guint i = 0; i < recipe->journal->len; i++)
    {
      const HolEvent *event = &g_array_index (recipe->journal, HolEvent, i);

      if (event->param != NULL)
        values[event->param->name.index] = event->value;
    }
  return values;
}

/* A file may have been changed between two runs, and kept its name. */
static char *
describe_input (const HolInput *input, const HolRecipe *const *recipes, guint n_recipes)
{
  for (guint i = 0; i < n_recipes; i++)
    {
      const HolInput *other = hol_input_list_find (recipes[i]->inputs, input->id);

      if (other != NULL && g_str_equal (other->source, input->source)
          && !g_bytes_equal (other->numbers, input->numbers))
        return g_strdup_printf ("%s (%08x)", input->source, g_bytes_hash (input->numbers));
    }
  return g_strdup (input->source);
}

typedef char *(*FormatFunc) (const HolParam *param, double value);

static GStrv
describe_param (const HolParam *param,
                const HolRecipe *const *recipes,
                const GPtrArray *last_values,
                FormatFunc format)
{
  GStrv row = new_row (param->name.label, last_values->len);

  for (guint i = 0; i < last_values->len; i++)
    {
      const double *last = g_ptr_array_index (last_values, i);
      const HolInput *input = hol_input_list_find (recipes[i]->inputs, param->name.id);
      g_autofree char *before = format (param, recipes[i]->values[param->name.index]);
      g_autofree char *after = format (param, last[param->name.index]);

      row[i + 1] = input != NULL                 ? describe_input (input, recipes, last_values->len)
                   : g_str_equal (before, after) ? g_strdup (before)
                                                 : g_strdup_printf ("%s → %s", before, after);
    }
  return row;
}

static GStrv
describe_declared_input (const HolNamed *name, const HolRecipe *const *recipes, guint n_recipes)
{
  GStrv row = new_row (name->label, n_recipes);

  for (guint i = 0; i < n_recipes; i++)
    {
      const HolInput *input = hol_input_list_find (recipes[i]->inputs, name->id);

      row[i + 1] =
          input != NULL ? describe_input (input, recipes, n_recipes) : g_strdup (_ ("No file"));
    }
  return row;
}

GPtrArray *
hol_recipes_list_differences (const HolRecipe *const *recipes, guint n_recipes)
{
  const HolList *params = &recipes[0]->model->schema->params;
  const HolList *inputs = &recipes[0]->model->schema->inputs;
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autoptr (GPtrArray) last_values = g_ptr_array_new_with_free_func (g_free);
  GStrv seeds = new_row (_ ("Seed"), n_recipes);
  GStrv backends = new_row (_ ("Computed by"), n_recipes);

  for (guint i = 0; i < n_recipes; i++)
    {
      seeds[i + 1] = g_strdup_printf ("%" G_GUINT64_FORMAT, recipes[i]->seed);
      backends[i + 1] = g_strdup (recipes[i]->backend == HOL_BACKEND_GL ? "OpenGL" : "CPU");
      g_ptr_array_add (last_values, find_last_values (recipes[i]));
    }
  add_if_unlike (rows, seeds);
  add_if_unlike (rows, backends);
  for (guint i = 0; i < hol_list_length (inputs); i++)
    add_if_unlike (rows, describe_declared_input (hol_list_get (inputs, i), recipes, n_recipes));

  for (guint i = 0; i < hol_list_length (params); i++)
    {
      const HolParam *param = hol_list_get (params, i);
      guint n_rows = rows->len;

      /* A difference that rounding would hide is given in full. */
      add_if_unlike (rows, describe_param (param, recipes, last_values, hol_param_describe_value));
      if (rows->len == n_rows)
        add_if_unlike (rows, describe_param (param, recipes, last_values, hol_param_format));
    }
  return rows;
}

static gboolean
are_same_event (const HolEvent *a, const HolEvent *b)
{
  if (a->step != b->step || (a->param == NULL) != (b->param == NULL)
      || (a->state == NULL) != (b->state == NULL))
    return FALSE;
  if (a->state != NULL)
    return a->state->name.index == b->state->name.index && a->value == b->value;
  if (a->param != NULL)
    return a->param->name.index == b->param->name.index && a->value == b->value;
  return a->tool->name.index == b->tool->name.index && a->at.x == b->at.x && a->at.y == b->at.y
         && a->at.z == b->at.z && a->radius == b->radius;
}

guint
hol_recipes_count_shared_events (const HolRecipe *const *recipes, guint n_recipes)
{
  const GArray *journal = recipes[0]->journal;

  for (guint event = 0; event < journal->len; event++)
    for (guint i = 1; i < n_recipes; i++)
      if (event == recipes[i]->journal->len
          || !are_same_event (&g_array_index (journal, HolEvent, event),
                              &g_array_index (recipes[i]->journal, HolEvent, event)))
        return event;
  return journal->len;
}
