/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"
#include "hol-output.h"

#include <engine/forms/hol-form.h>
#include <engine/input/hol-input.h>
#include <equation/flows/hol-flows.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>
#include <math.h>
#include <render/world/hol-display.h>

static const char *const kind_ids[] = { "real", "integer", "boolean", "choice", "color" };
static const char *const role_ids[] = { NULL, "producer", "prey", "predator" };

/* The text and the JSON have the same sections, each with an entry for every item of a list. */
typedef struct
{
  const char *member;
  const char *heading;
  const HolList *list;
  void (*add_members) (JsonBuilder *builder, gconstpointer item);
  void (*add_row) (GPtrArray *rows, gconstpointer item);
} Section;

static void
add_strings (JsonBuilder *builder, const char *name, GPtrArray *strings)
{
  hol_json_begin_array (builder, name);
  for (guint i = 0; i < strings->len; i++)
    json_builder_add_string_value (builder, g_ptr_array_index (strings, i));
  json_builder_end_array (builder);
}

static void
add_boolean (JsonBuilder *builder, const char *name, gboolean value)
{
  json_builder_set_member_name (builder, name);
  json_builder_add_boolean_value (builder, value);
}

static void
add_range_members (JsonBuilder *builder, const HolParam *param)
{
  hol_json_add_number (builder, "default", param->default_value);
  hol_json_add_number (builder, "min", param->min);
  hol_json_add_number (builder, "max", param->max);
}

static void
add_param_members (JsonBuilder *builder, gconstpointer item)
{
  const HolParam *param = item;
  g_autofree char *value = hol_param_format (param, param->default_value);

  hol_json_add_text (builder, "type", kind_ids[param->kind]);
  if (param->kind == HOL_KIND_REAL)
    add_range_members (builder, param);
  else if (param->kind == HOL_KIND_INT)
    {
      hol_json_add_int (builder, "default", param->default_value);
      hol_json_add_int (builder, "min", param->min);
      hol_json_add_int (builder, "max", param->max);
    }
  else if (param->kind == HOL_KIND_BOOLEAN)
    add_boolean (builder, "default", param->default_value != 0);
  else
    hol_json_add_text (builder, "default", value);

  if (param->kind == HOL_KIND_CHOICE)
    add_strings (builder, "options", param->option_ids);
  hol_json_add_text (builder, "unit", param->unit);
  hol_json_add_text (builder, "help", param->help);
  hol_json_add_text (builder, "group", param->group);
  add_boolean (builder, "live", !(param->flags & HOL_PARAM_ON_RESET));
  add_boolean (builder, "advanced", (param->flags & HOL_PARAM_ADVANCED) != 0);
}

static char *
format_range (const HolParam *param)
{
  if (param->kind == HOL_KIND_CHOICE)
    return g_strjoinv ("|", (char **) param->option_ids->pdata);
  if (param->kind == HOL_KIND_BOOLEAN)
    return g_strdup ("false|true");
  if (param->kind == HOL_KIND_COLOR)
    return g_strdup ("#RRGGBB");

  return g_strconcat (isfinite (param->min) ? hol_format_number (param->min).text : "", "..",
                      isfinite (param->max) ? hol_format_number (param->max).text : "", NULL);
}

static char *
format_meaning (const HolParam *param)
{
  GString *meaning = g_string_new (param->name.label);

  if (param->unit != NULL)
    g_string_append_printf (meaning, " (%s)", param->unit);
  if (param->help != NULL)
    g_string_append_printf (meaning, ": %s", param->help);
  return g_string_free (meaning, FALSE);
}

static void
add_param_row (GPtrArray *rows, gconstpointer item)
{
  const HolParam *param = item;
  g_autofree char *value = hol_param_format (param, param->default_value);
  g_autofree char *range = format_range (param);
  g_autofree char *meaning = format_meaning (param);

  hol_rows_add (rows, param->name.id, value, range, param->flags & HOL_PARAM_ON_RESET ? "*" : "",
                meaning);
}

static const char *
get_input_type (const HolParam *input)
{
  return hol_param_is_zone (input) ? "zone" : HOL_INPUT_WORDS[input->input_kind];
}

static void
add_input_members (JsonBuilder *builder, gconstpointer item)
{
  const HolParam *input = item;

  hol_json_add_text (builder, "type", get_input_type (input));
  hol_json_add_text (builder, "unit", input->unit);
  hol_json_add_text (builder, "help", input->help);
  if (input->input_kind != HOL_INPUT_TABLE)
    {
      add_range_members (builder, input);
      return;
    }

  hol_json_begin_array (builder, "columns");
  for (guint i = 0; i < hol_list_length (&input->columns); i++)
    {
      const HolParam *column = hol_list_get (&input->columns, i);

      json_builder_begin_object (builder);
      hol_json_add_text (builder, "id", column->name.id);
      add_range_members (builder, column);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static char *
list_columns (const HolParam *table)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < hol_list_length (&table->columns); i++)
    {
      const HolParam *column = hol_list_get (&table->columns, i);

      g_string_append_printf (text, isnan (column->default_value) ? "%s%s" : "%s[%s]",
                              i > 0 ? "," : "", column->name.id);
    }
  return g_string_free (text, FALSE);
}

static void
add_input_row (GPtrArray *rows, gconstpointer item)
{
  const HolParam *input = item;
  g_autofree char *meaning = format_meaning (input);
  g_autofree char *content = input->input_kind == HOL_INPUT_TABLE ? list_columns (input)
                             : hol_param_is_zone (input)          ? g_strdup ("0|1")
                                                                  : format_range (input);

  hol_rows_add (rows, input->name.id, get_input_type (input), content, meaning);
}

static void
add_preset_members (JsonBuilder *builder, gconstpointer item)
{
  const HolPreset *preset = item;

  hol_json_add_text (builder, "help", preset->help);
  hol_json_add_text (builder, "values", preset->values);
}

static void
add_preset_row (GPtrArray *rows, gconstpointer item)
{
  const HolPreset *preset = item;

  hol_rows_add (rows, preset->name.id, preset->help != NULL ? preset->help : preset->values);
}

static void
add_observable_members (JsonBuilder *builder, gconstpointer item)
{
  const HolObservable *observable = item;

  hol_json_add_text (builder, "role", role_ids[observable->role]);
  hol_json_add_text (builder, "unit", observable->unit);
}

static void
add_observable_row (GPtrArray *rows, gconstpointer item)
{
  const HolObservable *observable = item;

  hol_rows_add (rows, observable->name.id, observable->name.label, role_ids[observable->role]);
}

static void
add_named_row (GPtrArray *rows, gconstpointer item)
{
  const HolNamed *name = item;

  hol_rows_add (rows, name->id, name->label);
}

static const HolModel *
get_ode (const HolModel *model)
{
  return model->ode != NULL ? model->ode : model;
}

/* NULL if it has none. */
static HolFlows *
find_flows (const HolModel *model)
{
  return hol_flows_new (get_ode (model)->system, get_ode (model)->schema, NULL);
}

static void
add_flows (JsonBuilder *builder, const HolModel *model)
{
  g_autoptr (HolFlows) flows = find_flows (model);

  hol_json_begin_array (builder, "flows");
  for (guint i = 0; flows != NULL && i < flows->list->len; i++)
    {
      const HolFlow *flow = hol_flows_get (flows, i);

      json_builder_begin_object (builder);
      hol_json_add_text (builder, "name", flow->name);
      hol_json_add_text (builder, "rate", flow->text);
      hol_json_begin_object (builder, "changes");
      for (guint j = 0; j < flow->changes->len; j++)
        {
          HolFlowChange change = g_array_index (flow->changes, HolFlowChange, j);

          hol_json_add_int (builder,
                            hol_system_get_state (get_ode (model)->system, change.state)->name.id,
                            change.amount);
        }
      json_builder_end_object (builder);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
append_flows (GString *text, const HolModel *model)
{
  g_autoptr (HolFlows) flows = find_flows (model);
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  if (flows == NULL || !hol_form_is_possible (model))
    return;

  g_string_append_printf (
      text, "\n%s:\n",
      flows->are_declared ? _ ("Flows, for @individuals and @lattice, as declared")
                          : _ ("Flows, for @individuals and @lattice, from the equations' terms"));
  for (guint i = 0; i < flows->list->len; i++)
    {
      const HolFlow *flow = hol_flows_get (flows, i);
      g_autofree char *changes = hol_flow_describe_changes (flow, get_ode (model)->system);
      g_autofree char *rate = g_strconcat ("at ", flow->text, NULL);

      hol_rows_add (rows, changes, rate, flow->name);
    }
  hol_append_columns (text, rows, "  ", "lll");
}

static gboolean
print_json (const HolModel *model, const Section *sections, GError **error)
{
  const HolSchema *schema = model->schema;
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  json_builder_begin_object (builder);
  hol_json_add_text (builder, "id", schema->id);
  hol_json_add_text (builder, "name", schema->name);
  hol_json_add_text (builder, "summary", schema->summary);
  hol_json_add_text (builder, "description", schema->description);
  add_strings (builder, "rules", schema->rules);
  add_strings (builder, "citations", schema->citations);
  hol_json_add_text (builder, "revision", model->revision);
  hol_json_add_text (builder, "time_unit", schema->time_unit);
  hol_json_add_number (builder, "duration", schema->duration);

  for (const Section *section = sections; section->list != NULL; section++)
    {
      hol_json_begin_array (builder, section->member);
      for (guint i = 0; i < hol_list_length (section->list); i++)
        {
          const HolNamed *item = hol_list_get (section->list, i);

          json_builder_begin_object (builder);
          hol_json_add_text (builder, "id", item->id);
          hol_json_add_text (builder, "label", item->label);
          if (section->add_members != NULL)
            section->add_members (builder, item);
          json_builder_end_object (builder);
        }
      json_builder_end_array (builder);
    }

  add_flows (builder, model);
  json_builder_end_object (builder);
  return hol_output_json (builder, error);
}

static gboolean
print_text (const HolModel *model, const Section *sections, GError **error)
{
  const HolSchema *schema = model->schema;
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_append_printf (text, _ ("%s (%s, revision %s)\n"), schema->name, schema->id,
                          model->revision);
  if (*schema->summary != '\0')
    g_string_append_printf (text, "%s\n", schema->summary);
  if (schema->description != NULL)
    g_string_append_printf (text, "\n%s\n", schema->description);
  for (guint i = 0; i < schema->rules->len; i++)
    g_string_append_printf (text, "%s  %u. %s\n", i == 0 ? _ ("\nIn each step:\n") : "", i + 1,
                            (const char *) g_ptr_array_index (schema->rules, i));
  g_string_append_printf (text, _ ("\nDefault length: %s %s\n"),
                          hol_format_number (schema->duration).text,
                          schema->time_unit != NULL ? schema->time_unit : _ ("units of time"));

  for (const Section *section = sections; section->list != NULL; section++)
    {
      g_autoptr (GPtrArray) rows = hol_rows_new ();

      for (guint i = 0; i < hol_list_length (section->list); i++)
        section->add_row (rows, hol_list_get (section->list, i));
      if (rows->len > 0)
        g_string_append_printf (text, "\n%s:\n", section->heading);
      hol_append_columns (text, rows, "  ", "lllll");
    }

  append_flows (text, model);
  for (guint i = 0; i < schema->citations->len; i++)
    g_string_append_printf (text, "%s  %s\n", i == 0 ? _ ("\nSources:\n") : "",
                            (const char *) g_ptr_array_index (schema->citations, i));
  return hol_output_text (NULL, text, error);
}

static gboolean
describe (const HolModel *model, gboolean as_json, GError **error)
{
  HolSchema *schema = model->schema;
  g_autoptr (HolDisplay) display = hol_display_new (schema);
  const Section sections[] = {
    { "parameters",
      hol_model_get_scalar_system (model) != NULL ? _ (
          "Parameters, for --set (* only at the start; for --at, a state's name is the state itself)")
                                                  : _ (
                                                      "Parameters, for --set (* only at the start)"),
      &schema->params, add_param_members, add_param_row },
    { "inputs", _ ("Inputs, for --input"), &schema->inputs, add_input_members, add_input_row },
    { "presets", _ ("Presets, for --preset"), &schema->presets, add_preset_members,
      add_preset_row },
    { "observables", _ ("Observables"), &schema->observables, add_observable_members,
      add_observable_row },
    { "grids", _ ("Grids, for --grids"), &schema->grids, NULL, add_named_row },
    { "tables", _ ("Tables, for --table"), &schema->tables, NULL, add_named_row },
    { "tools", _ ("Tools, in the window"), &schema->tools, NULL, add_named_row },
    { "display", _ ("Display settings, for --display"), &display->settings->params,
      add_param_members, add_param_row },
    { NULL },
  };

  return (as_json ? print_json : print_text) (model, sections, error);
}

gboolean
hol_command_describe (int argc, char **argv, GError **error)
{
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
    G_OPTION_ENTRY_NULL,
  };
  const HolUsage usage = { "MODEL", 1, 1,
                           _ ("Show a model's parameters, presets, observables and tools."),
                           "holling describe lotka-volterra" };
  g_auto (GStrv) operands = hol_command_parse (&usage, entries, argc, argv, error);
  g_autoptr (HolModel) model =
      operands != NULL ? hol_command_open_model (operands[0], error) : NULL;

  return model != NULL && describe (model, as_json, error);
}
