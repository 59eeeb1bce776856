/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"
#include "hol-output.h"
#include "hol-plot-options.h"

#include <engine/hol-recipe.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>
#include <render/chart/hol-figure.h>
#include <render/figures/hol-portrait-chart.h>

#define STATE_DIGITS 6
#define EIGENVALUE_DIGITS 4

static const char *
get_id (const HolSystem *system, guint state)
{
  return hol_system_get_state (system, state)->name.id;
}

static void
add_json (JsonBuilder *builder, const HolSystem *system, const HolEquilibrium *equilibrium)
{
  json_builder_begin_object (builder);
  hol_json_begin_object (builder, "state");
  for (guint i = 0; i < equilibrium->n_states; i++)
    hol_json_add_number (builder, get_id (system, i), equilibrium->state[i]);
  json_builder_end_object (builder);

  hol_json_begin_array (builder, "eigenvalues");
  for (guint i = 0; i < equilibrium->eigenvalues->len; i++)
    {
      HolEigenvalue value = g_array_index (equilibrium->eigenvalues, HolEigenvalue, i);

      json_builder_begin_array (builder);
      json_builder_add_double_value (builder, value.real);
      json_builder_add_double_value (builder, value.imaginary);
      json_builder_end_array (builder);
    }
  json_builder_end_array (builder);

  hol_json_add_text (builder, "kind", hol_equilibrium_kind_get_id (equilibrium->kind));
  json_builder_end_object (builder);
}

static gboolean
print_json (const HolSystem *system, GPtrArray *equilibria, GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  json_builder_begin_array (builder);
  for (guint i = 0; i < equilibria->len; i++)
    add_json (builder, system, g_ptr_array_index (equilibria, i));
  json_builder_end_array (builder);
  return hol_output_json (builder, error);
}

/* The row for @equilibrium, or the heading for NULL. */
static GStrv
make_row (const HolSystem *system, const HolEquilibrium *equilibrium)
{
  guint n_states = hol_system_get_n_states (system);
  GStrv cells = g_new0 (char *, n_states + 3);

  for (guint i = 0; i < n_states; i++)
    cells[i] = g_strdup (equilibrium != NULL
                             ? hol_format_rounded (equilibrium->state[i], STATE_DIGITS).text
                             : get_id (system, i));
  cells[n_states] = g_strdup (
      equilibrium != NULL ? hol_equilibrium_kind_get_name (equilibrium->kind) : _ ("Kind"));
  cells[n_states + 1] = equilibrium != NULL
                            ? hol_equilibrium_format_eigenvalues (equilibrium, EIGENVALUE_DIGITS)
                            : g_strdup (_ ("Eigenvalues"));
  return cells;
}

static gboolean
print_table (const HolSystem *system, GPtrArray *equilibria, GError **error)
{
  g_autofree char *numbers = g_strnfill (hol_system_get_n_states (system), 'r');
  g_autofree char *alignment = g_strconcat (numbers, "ll", NULL);
  g_autoptr (GPtrArray) rows = hol_rows_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  guint kinds_explained = 0;

  g_ptr_array_add (rows, make_row (system, NULL));
  for (guint i = 0; i < equilibria->len; i++)
    {
      const HolEquilibrium *equilibrium = g_ptr_array_index (equilibria, i);

      g_ptr_array_add (rows, make_row (system, equilibrium));
      if (!(kinds_explained & 1U << equilibrium->kind))
        g_string_append_printf (key, "%s: %s\n", hol_equilibrium_kind_get_name (equilibrium->kind),
                                hol_equilibrium_kind_get_meaning (equilibrium->kind));
      kinds_explained |= 1U << equilibrium->kind;
    }

  hol_append_columns (text, rows, "", alignment);
  g_string_append_printf (text, "\n%s", key->str);
  return hol_output_text (NULL, text, error);
}

static gboolean
find_state (const HolSystem *system, const char *id, guint *state, GError **error)
{
  guint n_states = hol_system_get_n_states (system);
  g_autofree const char **ids = g_new0 (const char *, n_states + 1);

  for (*state = 0; *state < n_states; (*state)++)
    {
      ids[*state] = get_id (system, *state);
      if (g_str_equal (ids[*state], id))
        return TRUE;
    }
  hol_set_unknown_error (error, id, ids, _ ("no state \"%s\""), id);
  return FALSE;
}

static gboolean
parse_axes (const HolModel *model, const char *text, guint axes[2], GError **error)
{
  g_auto (GStrv) ids = g_strsplit (text != NULL ? text : "", ",", -1);

  hol_portrait_choose_axes (model->system, model->schema, axes);
  if (text == NULL)
    return TRUE;
  if (g_strv_length (ids) == 2 && !g_str_equal (ids[0], ids[1]))
    return find_state (model->system, ids[0], &axes[0], error)
           && find_state (model->system, ids[1], &axes[1], error);

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--axes takes two different states with a comma between, not \"%s\""), text);
  return FALSE;
}

static gboolean
draw (const HolPortraitRequest *request, const HolPlotOptions *options, GError **error)
{
  g_autoptr (HolPortrait) portrait = hol_portrait_new (request, hol_command_get_interrupt ());
  g_autoptr (HolFigure) figure = NULL;
  g_autoptr (HolChart) chart = NULL;

  if (portrait == NULL)
    return !g_cancellable_set_error_if_cancelled (hol_command_get_interrupt (), error);

  chart = hol_chart_new_portrait (portrait, request->system, request->schema,
                                  &(HolTrajectory){ &g_array_index (portrait->orbit->x, double, 0),
                                                    &g_array_index (portrait->orbit->y, double, 0),
                                                    portrait->orbit->x->len });
  figure = hol_figure_new_for_chart (chart);
  return hol_plot_options_save (options, figure, error);
}

static HolRecipe *
make_recipe (HolModel *model, const char *preset, GStrv sets, GError **error)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_new (model);
  gboolean is_good = hol_equilibria_check_system (model->system, error)
                     && hol_values_load_preset (model->schema, recipe->values, preset, error);

  for (; is_good && sets != NULL && *sets != NULL; sets++)
    is_good = hol_values_assign (model->schema, recipe->values, *sets, error);
  if (is_good)
    return hol_recipe_check (recipe, NULL, error) ? g_steal_pointer (&recipe) : NULL;

  g_prefix_error (error, "%s: ", model->schema->id);
  return NULL;
}

static gboolean
report (const HolPortraitRequest *request, gboolean as_json, GError **error)
{
  g_autoptr (GPtrArray) equilibria = hol_equilibria_find (
      request->system, request->schema, request->values, hol_command_get_interrupt (), error);

  if (equilibria == NULL)
    {
      g_prefix_error (error, "%s: ", request->schema->id);
      return FALSE;
    }

  if (!hol_equilibria_tries_every_boundary (request->system))
    hol_command_warn (_ ("with this many states, not every combination of absent ones was tried"));
  if (equilibria->len == 0)
    hol_command_warn (_ ("no equilibrium was found"));

  if (as_json)
    return print_json (request->system, equilibria, error);
  return equilibria->len == 0 || print_table (request->system, equilibria, error);
}

gboolean
hol_command_equilibria (int argc, char **argv, GError **error)
{
  g_autofree char *preset = NULL;
  g_autofree char *axes = NULL;
  g_auto (HolPlotOptions) plot = { NULL };
  g_auto (GStrv) sets = NULL;
  gboolean as_json = FALSE;
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "preset", 0, 0, G_OPTION_ARG_STRING, &preset, N_("Start from a preset"), "NAME" },
    { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &sets, N_("Set a parameter, or an initial value"), "NAME=VALUE" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON"), NULL },
    HOL_PLOT_ENTRIES (&plot, N_ ("Draw the phase portrait")),
    { "axes", 0, 0, G_OPTION_ARG_STRING, &axes, N_("The two states that --plot shows"), "X,Y" },
    G_OPTION_ENTRY_NULL,
  };
  const HolUsage usage = {
    "MODEL", 1, 1,
    _("Find the equilibria of an ODE model, with their eigenvalues and kinds."),
    "holling equilibria rosenzweig-macarthur --set K=1.5 --plot portrait.svg",
  };
  /* clang-format on */
  g_auto (GStrv) operands = hol_command_parse (&usage, entries, argc, argv, error);
  g_autoptr (HolModel) model =
      operands != NULL ? hol_command_open_model (operands[0], error) : NULL;
  g_autoptr (HolRecipe) recipe = model != NULL ? make_recipe (model, preset, sets, error) : NULL;
  HolPortraitRequest request;

  if (recipe == NULL)
    return FALSE;

  request = (HolPortraitRequest){ model->system, model->schema, recipe->values };
  return parse_axes (model, axes, request.axes, error) && hol_plot_options_check (&plot, error)
         && report (&request, as_json, error)
         && (plot.path == NULL || draw (&request, &plot, error));
}
