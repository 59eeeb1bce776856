/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-recipe-encoding.h"

#include <engine/input/hol-input.h>
#include <holling/host/hol-text.h>

#define MODEL HOL_RECIPE_MODEL
#define VALUES HOL_RECIPE_VALUES
#define RUN "Run"
#define JOURNAL "Journal"
#define STOPS "Stops"
#define START "Start "
#define INPUT HOL_RECIPE_INPUT

/* Cells are held as they lie in memory. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* Writing. What is as usual is left out, and one recipe always gives the same text. */

static void
write_model (const HolStoredModel *model, GKeyFile *file)
{
  g_autofree char *uri = model->path != NULL ? g_filename_to_uri (model->path, NULL, NULL) : NULL;

  hol_keys_write_text (file, MODEL, "id", model->id);
  hol_keys_write_text (file, MODEL, "revision", model->revision);
  hol_keys_write_text (file, MODEL, "file", uri);
  hol_keys_write_text (file, MODEL, "text", model->text);
}

static void
write_bytes (GKeyFile *file, const char *group, const char *key, GBytes *bytes)
{
  g_autofree char *text =
      g_base64_encode (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_key_file_set_value (file, group, key, text);
}

static void
write_input (const HolInput *input, GKeyFile *file)
{
  g_autofree char *group = g_strconcat (INPUT, input->id, NULL);

  hol_keys_write_text (file, group, "kind", HOL_INPUT_WORDS[input->kind]);
  hol_keys_write_text (file, group, "name", input->source);
  g_key_file_set_uint64 (file, group, "width", input->width);
  g_key_file_set_uint64 (file, group, "height", input->height);
  hol_place_write (&input->place, file, group);
  write_bytes (file, group, "numbers", input->numbers);
}

static void
write_grid (const HolStoredGrid *grid, GKeyFile *file)
{
  g_autofree char *group = g_strconcat (START, grid->grid, NULL);

  hol_keys_write_text (file, group, "type", HOL_TYPE_WORDS[grid->type]);
  g_key_file_set_uint64 (file, group, "width", grid->width);
  g_key_file_set_uint64 (file, group, "height", grid->height);
  hol_place_write (&grid->place, file, group);
  write_bytes (file, group, "cells", grid->cells);
}

void
hol_stored_recipe_write (const HolStoredRecipe *self, GKeyFile *file)
{
  g_autoptr (GList) ids = g_list_sort (g_hash_table_get_keys (self->values), (GCompareFunc) strcmp);

  write_model (&self->model, file);
  if (self->seed != 1)
    g_key_file_set_uint64 (file, RUN, "seed", self->seed);
  if (self->backend != HOL_BACKEND_CPU)
    hol_keys_write_text (file, RUN, "backend", HOL_BACKEND_WORDS[self->backend]);
  for (GList *id = ids; id != NULL; id = id->next)
    hol_keys_write_text (file, VALUES, id->data, g_hash_table_lookup (self->values, id->data));

  for (guint i = 0; i < self->journal->len; i++)
    {
      g_autofree char *event =
          hol_stored_event_format (&g_array_index (self->journal, HolStoredEvent, i));

      hol_keys_write_text (file, JOURNAL, hol_format_number (i + 1).text, event);
    }
  for (guint i = 0; i < self->stops->len; i++)
    hol_keys_write_text (file, STOPS, hol_format_number (i + 1).text,
                         hol_format_exact (g_array_index (self->stops, double, i)).text);
  for (guint i = 0; i < self->start_grids->len; i++)
    write_grid (&g_array_index (self->start_grids, HolStoredGrid, i), file);
  for (guint i = 0; i < self->inputs->len; i++)
    write_input (g_ptr_array_index (self->inputs, i), file);
}

GBytes *
hol_recipe_encode (const HolRecipe *recipe)
{
  g_autoptr (HolStoredRecipe) stored = hol_recipe_store (recipe);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  gsize size;
  char *text;

  hol_stored_recipe_write (stored, file);
  text = g_key_file_to_data (file, &size, NULL);
  return g_bytes_new_take (text, size);
}

/* Reading */

static void
read_model (HolKeys *keys, HolStoredModel *model)
{
  g_autofree char *uri = hol_keys_read_note (keys, "file");

  model->id = hol_keys_read_text (keys, "id");
  model->revision = hol_keys_read_note (keys, "revision");
  if (uri == NULL)
    return;

  model->text = hol_keys_read_note (keys, "text");
  model->path = g_filename_from_uri (uri, NULL, NULL);
  hol_keys_require (keys, model->path != NULL, "file");
  if (model->path != NULL)
    model->file_name = g_filename_display_basename (model->path);
}

static GBytes *
read_bytes (HolKeys *keys, const char *key)
{
  char *text = hol_keys_read_text (keys, key);
  gsize size = 0;

  if (strlen (text) > 1)
    g_base64_decode_inplace (text, &size);
  return g_bytes_new_take (text, size);
}

static void
read_input (HolKeys *keys, HolStoredRecipe *self)
{
  g_autoptr (HolInput) input =
      hol_input_new (&(HolInput){ g_strdup (keys->group + strlen (INPUT)) });

  input->kind = hol_keys_read_option (keys, "kind", HOL_INPUT_WORDS);
  input->source = hol_keys_read_text (keys, "name");
  input->width = hol_keys_read_count (keys, "width", 1, HOL_MAX_SIDE);
  input->height = hol_keys_read_count (keys, "height", 1, HOL_MAX_INPUT_ROWS);
  input->place = hol_place_read (keys->file, keys->group);
  input->numbers = read_bytes (keys, "numbers");
  hol_keys_require (keys, hol_input_is_whole (input), "numbers");
  hol_input_list_put (self->inputs, input);
}

static void
read_grid (HolKeys *keys, HolStoredRecipe *self)
{
  HolStoredGrid grid = { g_strdup (keys->group + strlen (START)) };

  grid.type = hol_keys_read_option (keys, "type", HOL_TYPE_WORDS);
  grid.width = hol_keys_read_count (keys, "width", 1, HOL_MAX_SIDE);
  grid.height = hol_keys_read_count (keys, "height", 1, HOL_MAX_SIDE);
  grid.place = hol_place_read (keys->file, keys->group);
  grid.cells = read_bytes (keys, "cells");
  hol_keys_require (keys, hol_stored_grid_is_whole (&grid), "cells");
  g_array_append_val (self->start_grids, grid);
}

static void
read_value (HolKeys *keys, const char *key, HolStoredRecipe *self)
{
  g_hash_table_insert (self->values, g_strdup (key), hol_keys_read_text (keys, key));
}

static void
read_event (HolKeys *keys, const char *key, HolStoredRecipe *self)
{
  g_autofree char *text = hol_keys_read_text (keys, key);
  HolStoredEvent event;

  hol_stored_event_parse (&event, text, keys->error == NULL ? &keys->error : NULL);
  g_array_append_val (self->journal, event);
}

static void
read_stop (HolKeys *keys, const char *key, HolStoredRecipe *self)
{
  GArray *stops = self->stops;
  double time = hol_keys_read_number (keys, key);

  hol_keys_require (keys, stops->len == 0 || time > g_array_index (stops, double, stops->len - 1),
                    key);
  g_array_append_val (stops, time);
}

static void
read_each (HolKeys *keys,
           const char *group,
           void (*read) (HolKeys *, const char *, HolStoredRecipe *),
           HolStoredRecipe *self)
{
  g_auto (GStrv) names = g_key_file_get_keys (keys->file, group, NULL, NULL);

  keys->group = group;
  for (char **key = names; key != NULL && *key != NULL; key++)
    read (keys, *key, self);
}

HolStoredRecipe *
hol_stored_recipe_read (HolKeys *keys)
{
  HolStoredRecipe *self = hol_stored_recipe_new ();
  g_auto (GStrv) groups = g_key_file_get_groups (keys->file, NULL);

  keys->group = MODEL;
  read_model (keys, &self->model);

  keys->group = RUN;
  if (hol_keys_has (keys, "seed"))
    self->seed = hol_keys_read_count (keys, "seed", 0, G_MAXUINT64);
  if (hol_keys_has (keys, "backend"))
    self->backend = hol_keys_read_option (keys, "backend", HOL_BACKEND_WORDS);

  for (char **group = groups; *group != NULL; group++)
    {
      keys->group = *group;
      if (g_str_has_prefix (*group, START))
        read_grid (keys, self);
      else if (g_str_has_prefix (*group, INPUT))
        read_input (keys, self);
    }
  read_each (keys, VALUES, read_value, self);
  read_each (keys, JOURNAL, read_event, self);
  read_each (keys, STOPS, read_stop, self);
  return self;
}

HolStoredRecipe *
hol_stored_recipe_decode (GBytes *bytes, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (HolStoredRecipe) self = NULL;
  HolKeys keys = { file };

  if (!g_key_file_load_from_bytes (file, bytes, G_KEY_FILE_NONE, error))
    return NULL;

  self = hol_stored_recipe_read (&keys);
  if (keys.error == NULL)
    return g_steal_pointer (&self);

  g_propagate_error (error, keys.error);
  return NULL;
}

HolRecipe *
hol_recipe_decode (GBytes *bytes, HolModel *model, GError **error)
{
  g_autoptr (HolStoredRecipe) stored = hol_stored_recipe_decode (bytes, error);

  return stored != NULL ? hol_stored_recipe_restore (stored, model, error) : NULL;
}
