/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-arguments.h"

#include <glib/gi18n.h>
#include <string.h>

/* Options for which every NAME=VALUE counts, though the names be the same. */
static const char *const gathering[] = { "map", "where", "table", NULL };

/* Finds the option that @word gives, if it takes a value. Sets @value if that is in the same word.
 */
static const GOptionEntry *
find_entry (const GOptionEntry *entry, const char *word, const char **value)
{
  for (*value = NULL; word[0] == '-' && entry->long_name != NULL; entry++)
    {
      gsize length = strlen (entry->long_name);

      if (entry->arg == G_OPTION_ARG_NONE)
        continue;
      if (entry->short_name != '\0' && word[1] == entry->short_name)
        {
          *value = word[2] != '\0' ? word + 2 + (word[2] == '=') : NULL;
          return entry;
        }
      if (word[1] == '-' && g_str_has_prefix (word + 2, entry->long_name)
          && strcspn (word + 2, "=") == length)
        {
          *value = word[2 + length] == '=' ? word + 3 + length : NULL;
          return entry;
        }
    }
  return NULL;
}

/* What the option sets, or NULL if it only adds to a list. */
static char *
name_target (const GOptionEntry *entry, const char *value)
{
  const char *equals = strchr (value, '=');
  g_autofree char *name = NULL;

  if (entry->arg != G_OPTION_ARG_STRING_ARRAY && entry->arg != G_OPTION_ARG_FILENAME_ARRAY)
    return g_strconcat ("--", entry->long_name, NULL);
  if (equals == NULL || entry->arg_description == NULL || !strchr (entry->arg_description, '=')
      || g_strv_contains (gathering, entry->long_name))
    return NULL;
  name = g_strndup (value, equals - value);
  return g_strdup_printf ("--%s %s", entry->long_name, g_strstrip (name));
}

static gboolean
check_once (GHashTable *given, const GOptionEntry *entry, const char *value, GError **error)
{
  g_autofree char *target = name_target (entry, value);
  const char *earlier = target != NULL ? g_hash_table_lookup (given, target) : NULL;

  if (earlier != NULL && !g_str_equal (earlier, value))
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("%s is given twice, as \"%s\" and as \"%s\"; keep one"), target, earlier,
                   value);
      return FALSE;
    }
  if (target != NULL)
    g_hash_table_insert (given, g_steal_pointer (&target), (gpointer) value);
  return TRUE;
}

GStrv
hol_arguments_prepare (const GOptionEntry *entries, char **argv, GError **error)
{
  g_autoptr (GHashTable) given = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();

  for (; *argv != NULL && !g_str_equal (*argv, "--"); argv++)
    {
      const char *value;
      const GOptionEntry *entry = find_entry (entries, *argv, &value);
      g_autofree char *word = NULL;

      if (entry != NULL && value == NULL && argv[1] != NULL)
        value = *++argv;
      if (value != NULL && !check_once (given, entry, value, error))
        return NULL;
      word = value != NULL ? g_strdup_printf ("--%s=%s", entry->long_name, value) : NULL;
      g_strv_builder_add (words, word != NULL ? word : *argv);
    }
  g_strv_builder_addv (words, (const char **) argv);
  return g_strv_builder_end (words);
}
