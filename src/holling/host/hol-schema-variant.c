/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-schema-variant.h"

#include <string.h>

/* One walk over the fields serves both ways, so that they cannot disagree. Each field is a run of
 * bytes, and what is missing or of the wrong size reads as zeros. */
typedef struct
{
  GVariantBuilder *writer; /* or else */
  GVariantIter *reader;
} Walk;

static GBytes *
read_bytes (Walk *self)
{
  g_autoptr (GVariant) field = g_variant_iter_next_value (self->reader);

  return field != NULL ? g_variant_get_data_as_bytes (field) : g_bytes_new (NULL, 0);
}

static void
visit_bytes (Walk *self, gpointer field, gsize size)
{
  g_autoptr (GBytes) bytes = NULL;

  if (self->writer != NULL)
    {
      g_variant_builder_add_value (self->writer,
                                   g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, field, size, 1));
      return;
    }

  bytes = read_bytes (self);
  if (g_bytes_get_size (bytes) == size)
    memcpy (field, g_bytes_get_data (bytes, NULL), size);
  else
    memset (field, 0, size);
}

#define visit(self, field) visit_bytes (self, &(field), sizeof (field))

static void
visit_text (Walk *self, char **field)
{
  g_autoptr (GBytes) bytes = NULL;

  if (self->writer != NULL)
    {
      visit_bytes (self, *field, *field != NULL ? strlen (*field) + 1 : 0);
      return;
    }

  bytes = read_bytes (self);
  g_free (*field);
  *field = g_bytes_get_size (bytes) > 0
               ? g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
               : NULL;
}

static guint
visit_count (Walk *self, guint count)
{
  visit (self, count);
  return self->reader != NULL ? MIN (count, g_variant_iter_n_children (self->reader)) : count;
}

static void
visit_texts (Walk *self, GPtrArray *texts)
{
  g_ptr_array_set_size (texts, (int) visit_count (self, texts->len));
  for (guint i = 0; i < texts->len; i++)
    visit_text (self, (char **) &texts->pdata[i]);
}

static void
visit_list (Walk *self, HolList *list, gsize size, void (*visit_item) (Walk *, gpointer))
{
  guint n_items = visit_count (self, hol_list_length (list));

  if (list->items == NULL && n_items > 0)
    *list = (HolList){ g_ptr_array_new (), g_hash_table_new (g_str_hash, g_str_equal) };

  for (guint i = 0; i < n_items; i++)
    {
      HolNamed *item;

      if (self->reader != NULL)
        g_ptr_array_add (list->items, g_malloc0 (size));
      item = hol_list_get (list, i);
      item->index = i;
      visit_text (self, &item->id);
      visit_text (self, &item->label);
      visit_item (self, item);
      if (self->reader != NULL && item->id != NULL)
        g_hash_table_insert (list->by_id, item->id, item);
    }
}

static void
visit_param (Walk *self, gpointer item)
{
  HolParam *param = item;

  if (self->reader != NULL)
    {
      param->option_ids = g_ptr_array_new_null_terminated (1, g_free, TRUE);
      param->option_labels = g_ptr_array_new_null_terminated (1, g_free, TRUE);
    }

  visit (self, param->kind);
  visit (self, param->flags);
  visit_text (self, &param->group);
  visit_text (self, &param->unit);
  visit_text (self, &param->help);
  visit (self, param->default_value);
  visit (self, param->min);
  visit (self, param->max);
  visit (self, param->slider_min);
  visit (self, param->slider_max);
  visit_texts (self, param->option_ids);
  visit_texts (self, param->option_labels);
  visit (self, param->is_input);
  visit (self, param->input_kind);
  visit (self, param->has_lines);
  visit_list (self, &param->columns, sizeof (HolParam), visit_param);
}

static void
visit_preset (Walk *self, gpointer item)
{
  visit_text (self, &((HolPreset *) item)->help);
  visit_text (self, &((HolPreset *) item)->values);
}

static void
visit_state (Walk *self, gpointer item)
{
  HolState *state = item;

  visit (self, state->kind);
  visit (self, state->type);
  visit (self, state->table);
  visit_list (self, &state->columns, sizeof (HolState), visit_state);
}

static void
visit_observable (Walk *self, gpointer item)
{
  HolObservable *observable = item;

  visit (self, observable->role);
  visit_text (self, &observable->unit);
  visit_text (self, &observable->source_id);
  visit (self, observable->summary);
  visit (self, observable->diversity_index);
  visit (self, observable->is_species);
  visit_text (self, &observable->deaths_of);
  visit_text (self, &observable->cause);
  visit (self, observable->intake_level);
  visit_text (self, &observable->theory_of);
}

static void
visit_tool (Walk *self, gpointer item)
{
  visit (self, ((HolTool *) item)->radius);
  visit (self, ((HolTool *) item)->is_continuous);
}

static void
visit_layer (Walk *self, HolLayer *layer)
{
  visit (self, layer->kind);
  visit_text (self, &layer->state);
  visit_text (self, &layer->label);
  visit (self, layer->color);
  visit (self, layer->low_color);
  visit_text (self, &layer->low_label);
  visit_text (self, &layer->high_label);
  visit (self, layer->low);
  visit (self, layer->high);
  visit_text (self, &layer->filter);
  visit (self, layer->filter_value);
  visit (self, layer->shape);
  visit (self, layer->size);
  visit_text (self, &layer->size_column);
  visit_text (self, &layer->heading);
  visit (self, layer->trail_steps);
  visit_text (self, &layer->radius_param);
}

static gboolean
visit_schema (Walk *self, HolSchema *schema, GCallback stand_in)
{
  g_autoptr (GPtrArray) texts = hol_schema_list_texts (schema);
  HolCallback *callbacks[] = { &schema->init, &schema->step, &schema->validate, &schema->observe,
                               &schema->apply_tool };
  guint n_layers = visit_count (self, schema->layers->len);
  gboolean has_any_func = FALSE;

  for (guint i = 0; i < texts->len; i++)
    visit_text (self, texts->pdata[i]);
  visit_texts (self, schema->rules);
  visit_texts (self, schema->citations);
  visit (self, schema->revision);
  visit (self, schema->start_time);
  visit (self, schema->duration);
  visit (self, schema->may_be_torus);
  visit (self, schema->group_flags);

  visit_list (self, &schema->params, sizeof (HolParam), visit_param);
  visit_list (self, &schema->inputs, sizeof (HolParam), visit_param);
  visit_list (self, &schema->presets, sizeof (HolPreset), visit_preset);
  visit_list (self, &schema->scalars, sizeof (HolState), visit_state);
  visit_list (self, &schema->grids, sizeof (HolState), visit_state);
  visit_list (self, &schema->tables, sizeof (HolState), visit_state);
  visit_list (self, &schema->observables, sizeof (HolObservable), visit_observable);
  visit_list (self, &schema->tools, sizeof (HolTool), visit_tool);

  for (guint i = 0; i < n_layers; i++)
    {
      if (self->reader != NULL)
        g_ptr_array_add (schema->layers, g_new0 (HolLayer, 1));
      visit_layer (self, schema->layers->pdata[i]);
    }

  for (guint i = 0; i < G_N_ELEMENTS (callbacks); i++)
    {
      gboolean is_set = callbacks[i]->func != NULL;

      visit (self, is_set);
      has_any_func |= is_set;
      if (self->reader != NULL && is_set)
        callbacks[i]->func = stand_in;
    }
  return has_any_func;
}

GVariant *
hol_schema_to_variant (const HolSchema *self)
{
  GVariantBuilder fields = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (HOL_SCHEMA_TYPE));

  visit_schema (&(Walk){ .writer = &fields }, (HolSchema *) self, NULL);
  return g_variant_builder_end (&fields);
}

gboolean
hol_schema_read_variant (HolSchema *self, GVariant *variant, GCallback stand_in)
{
  GVariantIter fields;

  g_variant_iter_init (&fields, variant);
  return visit_schema (&(Walk){ .reader = &fields }, self, stand_in);
}
