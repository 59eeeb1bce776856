/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-form-private.h"

#include <solver/ode/hol-outputs.h>

static void
copy_param (HolSchema *schema, const HolParam *given)
{
  HolParam *param;

  hol_schema_begin_group (schema, given->group, given->flags);
  param = hol_schema_add_real (schema, given->name.id, given->name.label, given->default_value,
                               given->min, given->max);
  for (guint i = 0; i < given->option_ids->len; i++)
    {
      g_ptr_array_add (param->option_ids, g_strdup (given->option_ids->pdata[i]));
      g_ptr_array_add (param->option_labels, g_strdup (given->option_labels->pdata[i]));
    }

  param->kind = given->kind;
  param->slider_min = given->slider_min;
  param->slider_max = given->slider_max;
  hol_param_set_unit (param, given->unit);
  hol_param_set_help (param, given->help);
}

static const HolParam *
get_copy (const HolSchema *schema, const HolParam *given)
{
  return given != NULL ? hol_list_get (&schema->params, given->name.index) : NULL;
}

static void
copy_params (const HolSchema *ode, HolSchema *schema)
{
  for (guint i = 0; i < hol_list_length (&ode->params); i++)
    copy_param (schema, hol_list_get (&ode->params, i));

  for (guint i = 0; i < hol_list_length (&ode->presets); i++)
    {
      const HolPreset *preset = hol_list_get (&ode->presets, i);

      hol_schema_add_preset (schema, preset->name.id, preset->name.label, preset->help,
                             preset->values);
    }

  hol_schema_set_time (schema, ode->time_unit, ode->duration);
  if (ode->time_step_param != NULL)
    hol_schema_set_time_step (schema, ode->time_step_param);
  schema->start_time = ode->start_time;
  schema->start_time_param = get_copy (schema, ode->start_time_param);
  schema->duration_param = get_copy (schema, ode->duration_param);
}

/* Scalars keep their places, so that the ODE's outputs can read them. */
static void
copy_states (const HolFormData *self, HolSchema *schema, gboolean is_spatial)
{
  const HolList *scalars = &self->ode->schema->scalars;

  for (guint i = 0; i < (is_spatial ? self->n_states : hol_list_length (scalars)); i++)
    {
      const HolState *state =
          is_spatial ? hol_system_get_state (self->ode->system, i) : hol_list_get (scalars, i);

      if (is_spatial)
        hol_schema_add_grid (schema, state->name.id, HOL_TYPE_F64);
      else
        hol_schema_add_scalar (schema, state->name.id);
      hol_schema_set_state_label (schema, state->name.id, state->name.label);
    }
}

/* What only a plugin's own code reports is left out. */
static void
copy_observables (const HolFormData *self, HolSchema *schema, gboolean is_spatial)
{
  const HolList *observables = &self->ode->schema->observables;
  GPtrArray *outputs = hol_system_get_outputs (self->ode->system);

  for (guint i = 0; i < hol_list_length (observables); i++)
    {
      const HolObservable *given = hol_list_get (observables, i);
      gboolean has_source =
          given->source != NULL && hol_schema_find_state (schema, given->source->name.id) != NULL;
      HolObservable *observable;

      if (!has_source && given->diversity_index == HOL_INDEX_NONE
          && !g_ptr_array_find (outputs, given, NULL))
        continue;

      observable =
          hol_schema_add_observable (schema, given->name.id, given->name.label, given->role);
      hol_observable_set_unit (observable, given->unit);
      observable->diversity_index = given->diversity_index;
      observable->is_species = given->is_species;
      if (has_source)
        hol_observable_set_source (observable, is_spatial ? HOL_SUMMARY_MEAN : HOL_SUMMARY_SUM,
                                   given->source->name.id);
    }
}

void
hol_form_inherit (const HolFormData *self, HolSchema *schema, gboolean is_spatial)
{
  const HolSchema *ode = self->ode->schema;

  hol_schema_set_description (schema, ode->description);
  for (guint i = 0; i < ode->citations->len; i++)
    hol_schema_add_citation (schema, g_ptr_array_index (ode->citations, i));
  hol_schema_set_mean_field (schema, ode->id);

  copy_params (ode, schema);
  copy_states (self, schema, is_spatial);
  copy_observables (self, schema, is_spatial);
  if (!is_spatial)
    hol_install_outputs (self->ode->system, schema);
}

typedef struct
{
  HolModel *ode;
  HolCallback own;
} Validation;

static void
validation_free (gpointer data)
{
  Validation *self = data;

  if (self->own.destroy != NULL)
    self->own.destroy (self->own.user_data);
  hol_model_unref (self->ode);
  g_free (self);
}

static gboolean
validate (HolWorld *world, gpointer user_data, GError **error)
{
  const Validation *self = user_data;
  HolSuggestion suggestion;

  if (hol_world_validate (self->ode->schema, world->values, &suggestion, error))
    return hol_callback_call (&self->own, world, error);

  if (suggestion.param != NULL)
    hol_world_suggest (world, suggestion.param->name.id, suggestion.value);
  return FALSE;
}

void
hol_form_inherit_validation (const HolFormData *self, HolSchema *schema)
{
  Validation *validation;

  if (self->ode->schema->validate.func == NULL)
    return;

  validation = g_new (Validation, 1);
  *validation = (Validation){ hol_model_ref (self->ode), schema->validate };
  schema->validate = (HolCallback){ G_CALLBACK (validate), validation, validation_free };
}

char *
hol_form_choose_id (const HolSchema *schema, const char *id)
{
  GString *chosen = g_string_new (id);

  while (hol_list_find (&schema->params, chosen->str) != NULL)
    g_string_append_c (chosen, '_');
  return g_string_free (chosen, FALSE);
}

HolParam *
hol_form_add_real (HolSchema *schema, const char *id, const char *label, double value, double min)
{
  g_autofree char *chosen = hol_form_choose_id (schema, id);

  return hol_schema_add_real (schema, chosen, label, value, min, INFINITY);
}

guint
hol_form_add_for_states (
    const HolFormData *self, HolSchema *schema, const char *prefix, double value, const char *help)
{
  guint first = hol_list_length (&schema->params);

  for (guint i = 0; i < self->n_states; i++)
    {
      const HolNamed *state = &hol_system_get_state (self->ode->system, i)->name;
      g_autofree char *id = g_strconcat (prefix, "_", state->id, NULL);
      HolParam *param = hol_form_add_real (schema, id, state->label, value, 0);

      hol_param_set_slider_range (param, 0, 10 * value);
      hol_param_set_help (param, help);
    }
  return first;
}

double *
hol_form_dup_state (const HolFormData *self, const HolWorld *world)
{
  double *state = g_new (double, self->n_states);

  for (guint i = 0; i < self->n_states; i++)
    state[i] = world->scalars[hol_system_get_state (self->ode->system, i)->name.index];
  return state;
}

void
hol_form_set_state (const HolFormData *self, HolWorld *world, const double *state)
{
  for (guint i = 0; i < self->n_states; i++)
    world->scalars[hol_system_get_state (self->ode->system, i)->name.index] = state[i];
}
