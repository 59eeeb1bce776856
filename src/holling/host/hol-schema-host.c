/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-schema-host.h"
#include "hol-text.h"

#define DEFAULT_DURATION 100

HolSchema *
hol_schema_new (const char *id)
{
  HolSchema *self = g_atomic_rc_box_new0 (HolSchema);

  self->id = g_strdup (id);
  self->name = g_strdup (id);
  self->summary = g_strdup ("");
  self->rules = g_ptr_array_new_with_free_func (g_free);
  self->citations = g_ptr_array_new_with_free_func (g_free);
  self->layers = g_ptr_array_new ();
  self->revision = 1;
  self->duration = DEFAULT_DURATION;
  return self;
}

HolSchema *
hol_schema_ref (HolSchema *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
list_clear (HolList *list, GDestroyNotify clear_item)
{
  for (guint i = 0; i < hol_list_length (list); i++)
    {
      HolNamed *item = hol_list_get (list, i);

      if (clear_item != NULL)
        clear_item (item);
      g_free (item->id);
      g_free (item->label);
      g_free (item);
    }
  g_clear_pointer (&list->items, g_ptr_array_unref);
  g_clear_pointer (&list->by_id, g_hash_table_unref);
}

static void
param_clear (gpointer data)
{
  HolParam *param = data;

  g_free (param->group);
  g_free (param->unit);
  g_free (param->help);
  g_ptr_array_unref (param->option_ids);
  g_ptr_array_unref (param->option_labels);
  list_clear (&param->columns, param_clear);
}

static void
preset_clear (gpointer data)
{
  HolPreset *preset = data;

  g_free (preset->help);
  g_free (preset->values);
}

static void
table_clear (gpointer data)
{
  list_clear (&((HolState *) data)->columns, NULL);
}

static void
observable_clear (gpointer data)
{
  HolObservable *observable = data;

  g_free (observable->unit);
  g_free (observable->source_id);
  g_free (observable->deaths_of);
  g_free (observable->cause);
  g_free (observable->theory_of);
}

static void
layer_free (gpointer data)
{
  HolLayer *layer = data;

  g_free (layer->state);
  g_free (layer->label);
  g_free (layer->low_label);
  g_free (layer->high_label);
  g_free (layer->filter);
  g_free (layer->size_column);
  g_free (layer->heading);
  g_free (layer->radius_param);
  g_free (layer);
}

GPtrArray *
hol_schema_list_texts (HolSchema *self)
{
  char **fields[] = {
    &self->id,
    &self->name,
    &self->summary,
    &self->description,
    &self->time_unit,
    &self->time_step_param,
    &self->finished_message,
    &self->unfinished_message,
    &self->size_params[0],
    &self->size_params[1],
    &self->size_params[2],
    &self->torus_param,
    &self->overlay_prey,
    &self->overlay_predator,
    &self->no_overlay_reason,
    &self->mean_field,
    &self->equations,
    &self->equations_origin,
    &self->group,
    &self->mistake,
  };
  GPtrArray *texts = g_ptr_array_sized_new (G_N_ELEMENTS (fields));

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    g_ptr_array_add (texts, fields[i]);
  return texts;
}

static void
schema_clear (gpointer data)
{
  HolSchema *self = data;
  HolCallback *callbacks[] = { &self->init,    &self->step,       &self->validate,
                               &self->observe, &self->apply_tool, &self->remote };
  g_autoptr (GPtrArray) texts = hol_schema_list_texts (self);

  for (guint i = 0; i < G_N_ELEMENTS (callbacks); i++)
    if (callbacks[i]->destroy != NULL)
      callbacks[i]->destroy (callbacks[i]->user_data);
  for (guint i = 0; i < texts->len; i++)
    g_free (*(char **) texts->pdata[i]);

  list_clear (&self->params, param_clear);
  list_clear (&self->inputs, param_clear);
  list_clear (&self->presets, preset_clear);
  list_clear (&self->scalars, NULL);
  list_clear (&self->grids, NULL);
  list_clear (&self->tables, table_clear);
  list_clear (&self->observables, observable_clear);
  list_clear (&self->tools, NULL);
  g_ptr_array_set_free_func (self->layers, layer_free);
  g_ptr_array_unref (self->layers);
  g_ptr_array_unref (self->rules);
  g_ptr_array_unref (self->citations);
}

void
hol_schema_unref (HolSchema *self)
{
  g_atomic_rc_box_release_full (self, schema_clear);
}

gpointer
hol_list_require (const HolList *list, const char *id, const char *unknown, GError **error)
{
  gpointer item = hol_list_find (list, id);
  g_autofree const char **ids = NULL;
  g_autofree char *message = NULL;

  if (item != NULL)
    return item;

  ids = g_new0 (const char *, hol_list_length (list) + 1);
  for (guint i = 0; i < hol_list_length (list); i++)
    ids[i] = ((const HolNamed *) hol_list_get (list, i))->id;

  message = hol_fill_in_name (unknown, id);
  hol_set_unknown_error (error, id, ids, "%s", message);
  return NULL;
}

const HolObservable *
hol_schema_find_role (const HolSchema *self, HolRole role)
{
  for (guint i = 0; i < hol_list_length (&self->observables); i++)
    {
      const HolObservable *observable = hol_list_get (&self->observables, i);

      if (observable->role == role)
        return observable;
    }
  return NULL;
}
