/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-template.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <holling/holling.h>

#define TEMPLATES "/org/holling/Holling/templates"

/* Stands for the model's name, in the templates and in their own names. */
#define PLACEHOLDER "my-model"

const char *const hol_template_languages[] = { "c", "python", "ode", "web", NULL };

/* It goes into source code, build files and shell commands as it is. */
gboolean
hol_template_check_name (const char *name, GError **error)
{
  g_autofree char *shown = g_filename_display_name (name);

  if (g_regex_match_simple ("\\A[A-Za-z][A-Za-z0-9_-]{0,63}\\z", shown, 0, 0))
    return TRUE;

  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
               _ ("\"%s\" cannot name a model: start with a letter from A to Z, and go on with up "
                  "to 63 letters, digits, - and _"),
               shown);
  return FALSE;
}

static GString *
fill_in (const char *text, const char *name)
{
  GString *filled = g_string_new (text);

  g_string_replace (filled, PLACEHOLDER, name, 0);
  return filled;
}

static gboolean
copy (const char *language, const char *file, const char *folder, const char *name, GError **error)
{
  g_autofree char *source = g_build_path ("/", TEMPLATES, language, file, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (source, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (GString) text = fill_in (g_bytes_get_data (bytes, NULL), name);
  g_autoptr (GString) file_name = fill_in (file, name);
  g_autofree char *path = g_build_filename (folder, file_name->str, NULL);

  return g_file_set_contents (path, text->str, (gssize) text->len, error);
}

gboolean
hol_template_create (const char *language, const char *folder, GError **error)
{
  g_autofree char *source = g_build_path ("/", TEMPLATES, language, NULL);
  g_auto (GStrv) files =
      g_resources_enumerate_children (source, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *shown = g_filename_display_name (folder);

  g_return_val_if_fail (files != NULL, FALSE);

  if (!hol_template_check_name (name, error))
    return FALSE;
  if (g_mkdir (folder, 0777) != 0)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("cannot create the folder %s: %s"), shown,
                   g_strerror (errno));
      return FALSE;
    }

  for (char **file = files; *file != NULL; file++)
    if (!copy (language, *file, folder, name, error))
      return FALSE;
  return TRUE;
}
