/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-model-file.h"
#include "hol-attachments.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_BYTES ((gsize) 1 << 20)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define REVISION_DIGITS 16

void
hol_file_type_free (HolFileType *self)
{
  if (self->destroy != NULL)
    self->destroy (self->user_data);
  g_free (self->suffix);
  g_free (self);
}

gboolean
hol_file_type_matches (const HolFileType *self, const char *path)
{
  const char *suffix = strrchr (path, '.');

  return suffix != NULL && g_ascii_strcasecmp (suffix, self->suffix) == 0;
}

char *
hol_model_file_read_text (const char *path, GError **error)
{
  g_autofree char *origin = g_filename_display_name (path);
  /* g_file_new_for_path() would load GIO's modules, which takes longer than a short run. */
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autofree char *bytes = g_malloc (MAX_BYTES + 1);
  GString *text;
  gsize length;

  if (stream == NULL
      || !g_input_stream_read_all (G_INPUT_STREAM (stream), bytes, MAX_BYTES + 1, &length, NULL,
                                   error))
    return NULL;

  if (length > MAX_BYTES)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   _ ("%s: a model file, or a table that it reads, may be at most 1 MiB"), origin);
      return NULL;
    }
  if (memchr (bytes, '\0', length) != NULL)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FILE, _ ("%s is not UTF-8 text; save it as UTF-8"),
                   origin);
      return NULL;
    }

  /* Old files have other encodings in their comments, where a bad byte does no harm. */
  g_autofree char *valid = g_utf8_make_valid (bytes, length);

  text = g_string_new (valid + (g_str_has_prefix (valid, BYTE_ORDER_MARK) ? 3 : 0));
  g_string_replace (text, "\r\n", "\n", 0);
  return g_strdelimit (g_string_free (text, FALSE), "\r", '\n');
}

HolModel *
hol_file_type_read (const HolFileType *self, const char *path, GError **error)
{
  g_autofree char *text = hol_model_file_read_text (path, error);

  return text != NULL ? hol_file_type_parse (self, path, text, error) : NULL;
}

HolModel *
hol_file_type_parse (const HolFileType *self, const char *path, const char *text, GError **error)
{
  g_autofree char *origin = g_filename_display_name (path);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *id = g_strndup (name, strlen (name) - strlen (self->suffix));
  g_autoptr (HolSchema) schema = hol_schema_new (id);
  g_autoptr (HolAttachments) attachments = hol_attachments_new (path, text);
  g_autofree char *own_text = hol_attachments_dup_own_text (text);
  HolModel *model;

  if (!self->read (schema, own_text, origin, self->user_data, error))
    return NULL;

  model =
      hol_model_new_with_files (schema, &(HolXppFiles){ hol_attachments_read, attachments }, error);
  if (model == NULL)
    return NULL;

  model->path = g_strdup (path);
  model->whole_text = hol_attachments_join (attachments, own_text);
  model->text = g_steal_pointer (&own_text);
  g_free (model->revision);
  model->revision = g_compute_checksum_for_string (G_CHECKSUM_SHA256, model->whole_text, -1);
  model->revision[REVISION_DIGITS] = '\0';
  hol_model_set_plugin (model, self->plugin);
  return model;
}
