/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-attachments.h"
#include "hol-model-file.h"

#include <glib/gi18n-lib.h>

/* Each file is this, its name, a line feed and its text. */
#define HEADING "\n\f#attached: "

#define MAX_FILES 50

struct _HolAttachments
{
  char *folder; /* NULL if they came with the text */
  GHashTable *texts;
  GPtrArray *names; /* of those that have been read, in order */
};

GStrv
hol_attachments_list (const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text, HEADING, MAX_FILES + 1);
  GStrv list = g_new0 (char *, 2 * g_strv_length (parts) + 1);

  for (guint i = 1, n = 0; parts[0] != NULL && parts[i] != NULL; i++)
    {
      const char *end = strchrnul (parts[i], '\n');

      list[n++] = g_strndup (parts[i], end - parts[i]);
      list[n++] = g_strdup (end + (*end != '\0'));
    }
  return list;
}

HolAttachments *
hol_attachments_new (const char *path, const char *text)
{
  HolAttachments *self = g_new0 (HolAttachments, 1);
  g_autofree char **list = hol_attachments_list (text);

  self->texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->names = g_ptr_array_new_with_free_func (g_free);
  for (char **file = list; *file != NULL; file += 2)
    g_hash_table_insert (self->texts, file[0], file[1]);

  if (g_hash_table_size (self->texts) == 0)
    self->folder = g_path_get_dirname (path);
  return self;
}

void
hol_attachments_free (HolAttachments *self)
{
  g_ptr_array_unref (self->names);
  g_hash_table_unref (self->texts);
  g_free (self->folder);
  g_free (self);
}

/* A model from a stranger must not reach for other files, which a study would then hold. */
static gboolean
is_within_folder (const char *name)
{
  g_auto (GStrv) parts = g_strsplit (name, G_DIR_SEPARATOR_S, -1);

  return !g_path_is_absolute (name) && !g_strv_contains ((const char *const *) parts, "..");
}

static gboolean
load (HolAttachments *self, const char *name, GError **error)
{
  g_autofree char *path = self->folder != NULL ? g_build_filename (self->folder, name, NULL) : NULL;
  char *text = NULL;

  if (!is_within_folder (name))
    g_set_error (error, HOL_ERROR, HOL_ERROR_FILE,
                 _ ("%s is outside the model's folder; put it beside the model"), name);
  else if (path == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    g_set_error (error, HOL_ERROR, HOL_ERROR_FILE, _ ("there is no file %s beside the model"),
                 name);
  else if (self->names->len == MAX_FILES)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT, _ ("a model may read at most %d files"),
                 MAX_FILES);
  else
    text = hol_model_file_read_text (path, error);

  if (text != NULL)
    g_hash_table_insert (self->texts, g_strdup (name), g_strdelimit (text, "\f", ' '));
  return text != NULL;
}

const char *
hol_attachments_read (const char *name, gpointer data, GError **error)
{
  HolAttachments *self = data;

  if (!g_hash_table_contains (self->texts, name) && !load (self, name, error))
    return NULL;

  if (!g_ptr_array_find_with_equal_func (self->names, name, g_str_equal, NULL))
    g_ptr_array_add (self->names, g_strdup (name));
  return g_hash_table_lookup (self->texts, name);
}

char *
hol_attachments_join (const HolAttachments *self, const char *own_text)
{
  GString *text = g_string_new (own_text);

  for (guint i = 0; i < self->names->len; i++)
    g_string_append_printf (
        text, HEADING "%s\n%s", (const char *) self->names->pdata[i],
        (const char *) g_hash_table_lookup (self->texts, self->names->pdata[i]));
  return g_string_free (text, FALSE);
}

char *
hol_attachments_dup_own_text (const char *text)
{
  const char *end = strstr (text, HEADING);

  return end != NULL ? g_strndup (text, end - text) : g_strdup (text);
}

GStrv
hol_attachments_locate (const char *path, const char *text, gboolean *are_stale)
{
  g_autoptr (HolAttachments) attached = hol_attachments_new (path, text);
  g_autoptr (HolAttachments) on_disk = hol_attachments_new (path, "");
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  GHashTableIter iter;
  gpointer name;
  gpointer old;

  g_hash_table_iter_init (&iter, attached->texts);
  while (g_hash_table_iter_next (&iter, &name, &old))
    if (is_within_folder (name))
      {
        g_autofree char *file = g_build_filename (on_disk->folder, name, NULL);
        const char *now = hol_attachments_read (name, on_disk, NULL);

        g_strv_builder_add (paths, file);
        *are_stale |= now != NULL && !g_str_equal (now, old);
      }
  return g_strv_builder_end (paths);
}
