/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"
#include "hol-output.h"
#include "hol-recipe-options.h"

#include <analysis/bifurcation/hol-lyapunov.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>

static void
add_numbers (JsonBuilder *builder, const char *name, const double *values, guint n_values)
{
  hol_json_begin_array (builder, name);
  for (guint i = 0; i < n_values; i++)
    json_builder_add_double_value (builder, values[i]);
  json_builder_end_array (builder);
}

static gboolean
print_json (const HolLyapunov *found, GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  json_builder_begin_object (builder);
  add_numbers (builder, "exponents", found->exponents, found->n);
  add_numbers (builder, "standard_errors", found->errors, found->n);
  hol_json_add_number (builder, "duration", found->duration);
  json_builder_end_object (builder);
  return hol_output_json (builder, error);
}

static gboolean
print_table (const HolLyapunov *found, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, _ ("Exponent"), _ ("Standard error"));
  for (guint i = 0; i < found->n; i++)
    hol_rows_add (rows, hol_format_rounded (found->exponents[i], 4).text,
                  hol_format_rounded (found->errors[i], 2).text);
  hol_append_columns (text, rows, "", "rr");

  g_string_append_printf (text, "\n%s\n", hol_lyapunov_get_verdict (found));
  g_string_append_printf (
      text, _ ("They are natural logarithms for each unit of time, over a time of %s.\n"),
      hol_format_rounded (found->duration, 3).text);
  return hol_output_text (NULL, text, error);
}

gboolean
hol_command_lyapunov (int argc, char **argv, GError **error)
{
  g_auto (HolRecipeOptions) options = { NULL };
  gboolean as_json = FALSE;
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "preset", 0, 0, G_OPTION_ARG_STRING, &options.preset, N_("Start from a preset"), "NAME" },
    { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.sets, N_("Set a parameter, or an initial value"), "NAME=VALUE" },
    { "until", 0, 0, G_OPTION_ARG_STRING, &options.until, N_("Run to this model time"), "TIME" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  const HolUsage usage = {
    "MODEL", 1, 1,
    _("Find the Lyapunov exponents of an ODE or a map. A positive one means chaos."),
    "holling lyapunov ricker --set r=3",
  };
  /* clang-format on */
  g_auto (GStrv) operands = hol_command_parse (&usage, entries, argc, argv, error);
  g_autoptr (HolModel) model =
      operands != NULL ? hol_command_open_model (operands[0], error) : NULL;
  g_autoptr (HolPaths) paths = hol_paths_new ();
  g_autoptr (HolRecipe) recipe = NULL;
  HolLyapunov found;
  guint64 n_steps;
  double end;

  if (model == NULL
      || (recipe = hol_recipe_options_apply (&options, model, paths, &n_steps, &end, error)) == NULL
      || !hol_recipe_check (recipe, NULL, error))
    return FALSE;

  hol_command_note_method (model, recipe->values);
  if (hol_lyapunov_find (&found, model->system, recipe->values, options.until != NULL ? end : NAN,
                         hol_command_get_interrupt (), error))
    return (as_json ? print_json : print_table) (&found, error);

  g_prefix_error (error, "%s: ", model->schema->id);
  return FALSE;
}
