/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-example.h"

#include <analysis/table/hol-selection.h>
#include <glib/gi18n.h>
#include <holling/host/hol-values.h>

#define FOLDER "/org/holling/Holling/examples/"
#define ENDING ".ini"
#define HEAD "example"

static char *
get_text (GKeyFile *file, const char *group, const char *key)
{
  g_autofree char *text = g_key_file_get_string (file, group, key, NULL);

  return text != NULL ? g_strdup (g_dpgettext2 (NULL, "example", text)) : NULL;
}

static HolSeries *
read_table (const char *file_name, const char *name, GError **error)
{
  g_autofree char *path = g_strconcat (FOLDER, file_name, NULL);
  g_autoptr (GInputStream) stream =
      g_resources_open_stream (path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);
  g_autoptr (HolSheet) sheet =
      stream != NULL ? hol_sheet_read (stream, name, NULL, NULL, error) : NULL;

  return sheet != NULL ? hol_selection_apply (&(HolSelection){ NULL }, sheet, NULL, error) : NULL;
}

static gboolean
read_event (HolRecipe *recipe, const char *text, GError **error)
{
  const HolSchema *schema = recipe->model->schema;
  g_auto (GStrv) words = g_strsplit_set (text, ":@,", -1);
  HolEvent event = { .step = g_ascii_strtoull (text, NULL, 10) };

  if (g_strv_length (words) == 2)
    event.param = hol_values_parse_assignment (schema, words[1], &event.value, error);
  else if (g_strv_length (words) == 5 && (event.tool = hol_list_find (&schema->tools, words[1])))
    {
      event.at = (HolPoint){ g_ascii_strtod (words[2], NULL), g_ascii_strtod (words[3], NULL) };
      event.radius = g_ascii_strtod (words[4], NULL);
    }
  else
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("%s has no such event as \"%s\""),
                 schema->id, text);

  if (event.param == NULL && event.tool == NULL)
    return FALSE;

  hol_recipe_add_event (recipe, &event);
  return TRUE;
}

static HolRecipe *
read_recipe (GKeyFile *file, const char *group, HolCatalog *catalog, GError **error)
{
  g_autofree char *id = g_key_file_get_string (file, group, "model", error);
  g_autofree char *preset = g_key_file_get_string (file, group, "preset", NULL);
  g_auto (GStrv) assignments = g_key_file_get_string_list (file, group, "set", NULL, NULL);
  g_auto (GStrv) events = g_key_file_get_string_list (file, group, "at", NULL, NULL);
  g_autoptr (HolModel) model = id != NULL ? hol_catalog_open (catalog, id, error) : NULL;
  g_autoptr (HolRecipe) recipe = model != NULL ? hol_recipe_new (model) : NULL;

  if (recipe == NULL || !hol_values_load_preset (model->schema, recipe->values, preset, error))
    return NULL;

  if (g_key_file_has_key (file, group, "seed", NULL))
    recipe->seed = g_key_file_get_uint64 (file, group, "seed", NULL);
  for (guint i = 0; assignments != NULL && assignments[i] != NULL; i++)
    if (!hol_values_assign (model->schema, recipe->values, assignments[i], error))
      return NULL;
  for (guint i = 0; events != NULL && events[i] != NULL; i++)
    if (!read_event (recipe, events[i], error))
      return NULL;
  return g_steal_pointer (&recipe);
}

static void
page_free (gpointer data)
{
  HolExamplePage *page = data;

  g_clear_pointer (&page->recipe, hol_recipe_free);
  g_clear_pointer (&page->table, hol_series_unref);
  g_free (page->family);
  g_strfreev (page->theory);
  g_free (page->name);
  g_free (page);
}

static gboolean
add_page (HolExample *self, GKeyFile *file, const char *group, HolCatalog *catalog, GError **error)
{
  HolExamplePage *page = g_new0 (HolExamplePage, 1);
  g_autofree char *table = g_key_file_get_string (file, group, "table", NULL);
  double time_scale = g_key_file_get_double (file, group, "time_scale", NULL);

  g_ptr_array_add (self->pages, page);
  page->name = get_text (file, group, "name");
  page->family = g_key_file_get_string (file, group, "family", NULL);
  page->theory = g_key_file_get_string_list (file, group, "theory", NULL, NULL);
  page->is_apart = g_key_file_get_boolean (file, group, "apart", NULL);
  page->time_scale = time_scale > 0 ? time_scale : 1;
  page->head_start = g_key_file_get_uint64 (file, group, "head_start", NULL);
  page->picture_step = g_key_file_get_uint64 (file, group, "picture", NULL);

  if (table != NULL)
    page->table = read_table (table, page->name != NULL ? page->name : table, error);
  else
    page->recipe = read_recipe (file, group, catalog, error);
  return page->table != NULL || page->recipe != NULL;
}

HolExample *
hol_example_load (const char *id, HolCatalog *catalog, GError **error)
{
  g_autofree char *path = g_strconcat (FOLDER, id, ENDING, NULL);
  g_autoptr (GBytes) text = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (HolExample) self = NULL;
  g_auto (GStrv) groups = NULL;

  if (text == NULL || !g_key_file_load_from_bytes (file, text, G_KEY_FILE_NONE, error))
    return NULL;

  self = g_new (HolExample, 1);
  *self = (HolExample){
    .id = g_strdup (id),
    .title = get_text (file, HEAD, "title"),
    .summary = get_text (file, HEAD, "summary"),
    .note = get_text (file, HEAD, "note"),
    .panel = g_key_file_get_string (file, HEAD, "panel", NULL),
    .next = g_key_file_get_string (file, HEAD, "next", NULL),
    .order = g_key_file_get_integer (file, HEAD, "order", NULL),
    .pages = g_ptr_array_new_with_free_func (page_free),
  };

  groups = g_key_file_get_groups (file, NULL);
  for (char **group = groups; *group != NULL; group++)
    if (!g_str_equal (*group, HEAD) && !add_page (self, file, *group, catalog, error))
      return NULL;
  return g_steal_pointer (&self);
}

void
hol_example_free (HolExample *self)
{
  g_ptr_array_unref (self->pages);
  g_free (self->next);
  g_free (self->panel);
  g_free (self->note);
  g_free (self->summary);
  g_free (self->title);
  g_free (self->id);
  g_free (self);
}

static int
compare_order (gconstpointer a, gconstpointer b)
{
  return (*(HolExample *const *) a)->order - (*(HolExample *const *) b)->order;
}

GPtrArray *
hol_example_load_all (HolCatalog *catalog)
{
  GPtrArray *examples = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_example_free);
  g_auto (GStrv) names =
      g_resources_enumerate_children (FOLDER, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  for (char **name = names; *name != NULL; name++)
    if (g_str_has_suffix (*name, ENDING))
      {
        g_autofree char *id = g_strndup (*name, strlen (*name) - strlen (ENDING));
        g_autoptr (HolExample) example = hol_example_load (id, catalog, NULL);

        if (example != NULL && example->order > 0)
          g_ptr_array_add (examples, g_steal_pointer (&example));
      }

  g_ptr_array_sort (examples, compare_order);
  return examples;
}
