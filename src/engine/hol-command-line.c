/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command-line.h"

#include <engine/input/hol-recipe-inputs.h>
#include <engine/recipe/hol-stored-recipe.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

/* Beyond this a line is no longer something to read or to edit. */
#define MAX_EVENTS 100

#define PLAIN_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_@%+=:,./-"

void
hol_line_append (GString *line, const char *option, const char *format, ...)
{
  g_autofree char *word = NULL;
  g_autofree char *quoted = NULL;
  va_list args;

  va_start (args, format);
  word = g_strdup_vprintf (format, args);
  va_end (args);

  quoted = g_shell_quote (word);
  g_string_append_printf (line, " %s %s", option,
                          word[strspn (word, PLAIN_CHARACTERS)] == '\0' ? word : quoted);
}

gboolean
hol_recipe_sets_value (const HolRecipe *self, const HolParam *param)
{
  return self->values[param->name.index] != param->default_value
         && hol_recipe_check_has_no_input (self, param->name.id, NULL);
}

void
hol_line_append_start (GString *line, const HolRecipe *recipe)
{
  const HolList *params = &recipe->model->schema->params;

  for (guint i = 0; i < hol_list_length (params); i++)
    {
      const HolParam *param = hol_list_get (params, i);
      g_autofree char *value = hol_dict_format_value (param, recipe->values[i]);

      if (hol_recipe_sets_value (recipe, param))
        hol_line_append (line, "--set", "%s=%s", param->name.id, value);
    }
  for (guint i = 0; i < recipe->inputs->len; i++)
    {
      const HolInput *input = recipe->inputs->pdata[i];

      hol_line_append (line, "--input", "%s=%s", input->id, input->source);
    }
  for (guint i = 0; i < recipe->start_grids->len; i++)
    {
      const char *id = g_array_index (recipe->start_grids, HolStartGrid, i).grid->name.id;

      hol_line_append (line, "--start-grid", "%s=%s.tif", id, id);
    }
  if (recipe->backend == HOL_BACKEND_GL)
    hol_line_append (line, "--backend", "gl");
}

void
hol_line_append_events (GString *line, const HolRecipe *recipe, guint n_events)
{
  g_autoptr (HolStoredRecipe) stored = hol_recipe_store (recipe);

  for (guint i = 0; i < n_events; i++)
    {
      g_autofree char *text =
          hol_stored_event_format (&g_array_index (stored->journal, HolStoredEvent, i));

      hol_line_append (line, "--at", "%s", text);
    }
}

char *
hol_factor_to_text (const HolFactor *factor)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; factor->values != NULL && i < factor->n_levels; i++)
    {
      g_autofree char *value = hol_factor_format (factor, factor->values[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? "," : "", value);
    }
  if (factor->values == NULL)
    {
      g_string_printf (text, "%s:%s", hol_format_number (factor->low).text,
                       hol_format_number (factor->high).text);
      if (factor->n_levels > 0)
        g_string_append_printf (text, ":%u", factor->n_levels);
      if (factor->is_log)
        g_string_append (text, ":log");
    }
  return g_strconcat (factor->id, "=", text->str, NULL);
}

void
hol_line_append_factor (GString *line, const HolFactor *factor)
{
  g_autofree char *text = hol_factor_to_text (factor);

  hol_line_append (line, "--vary", "%s", text);
}

/* Those at the last step come after its row, and so change nothing that is printed. */
static guint
count_events (const HolBranch *branch)
{
  guint n_events = branch->n_applied;

  while (n_events > 0
         && g_array_index (branch->recipe->journal, HolEvent, n_events - 1).step
                == branch->last->world->step)
    n_events--;
  return n_events;
}

char *
hol_branch_format_command (const HolBranch *branch, const char *model, GError **error)
{
  const HolRecipe *recipe = branch->recipe;
  const HolWorld *world = branch->last->world;
  double stop = recipe->stops->len > 0 ? g_array_index (recipe->stops, double, 0) : INFINITY;
  guint n_events = count_events (branch);
  const char *obstacle =
      recipe->start_grids->len > 0 ? _ ("it started from grids that were read from files")
      : recipe->inputs->len > 0    ? _ ("it has inputs that were read from files")
      : stop < world->time         ? _ ("it was ended between two steps, and then went on")
      : n_events > MAX_EVENTS      ? _ ("it has more strokes and slider moves than a line can hold")
                                   : NULL;
  GString *line;

  if (obstacle != NULL)
    {
      g_set_error_literal (error, HOL_ERROR, HOL_ERROR_FAILED, obstacle);
      return NULL;
    }

  line = g_string_new ("holling");
  hol_line_append (line, "run", "%s", model);
  hol_line_append_start (line, recipe);
  hol_line_append (line, "--seed", "%" G_GUINT64_FORMAT, recipe->seed);
  if (stop == world->time)
    hol_line_append (line, "--until", "%s", hol_format_number (stop).text);
  else
    hol_line_append (line, "--steps", "%" G_GUINT64_FORMAT, world->step);
  if (branch->every > 1)
    hol_line_append (line, "--every", "%" G_GUINT64_FORMAT, branch->every);
  hol_line_append_events (line, recipe, n_events);
  return g_string_free (line, FALSE);
}

char *
hol_format_replay_command (const char *study_path, guint run)
{
  GString *line = g_string_new ("holling");

  hol_line_append (line, "replay", "%s", study_path);
  hol_line_append (line, "--run", "%u", run);
  return g_string_free (line, FALSE);
}
