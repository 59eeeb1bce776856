/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-keywords.h"

#include <string.h>

#define SEPARATOR "\x1f"
#define IS_TRUE "\x1etrue"
#define IS_FALSE                                                                                   \
  "\x1e"                                                                                           \
  "false"

static const GOptionEntry *
find_entry (const GOptionEntry *entry, const char *name)
{
  static const GOptionEntry unknown = { .arg = G_OPTION_ARG_STRING };

  for (; entry->long_name != NULL; entry++)
    if (g_str_equal (entry->long_name, name))
      return entry;
  return &unknown;
}

static const char *
get_form (const GOptionEntry *entry)
{
  return entry->arg_description != NULL ? entry->arg_description : "";
}

/* What joins the items, going by the option's help; or NULL if it is given once for each. */
static const char *
find_joint (const GOptionEntry *entry)
{
  const char *form = get_form (entry);
  gboolean repeats =
      entry->arg == G_OPTION_ARG_STRING_ARRAY || entry->arg == G_OPTION_ARG_FILENAME_ARRAY;

  if (strchr (form, ':') != NULL && !g_str_has_prefix (form, "STEP:"))
    return ":";
  return !repeats || g_str_has_suffix (form, "VALUES") ? "," : NULL;
}

static const char *
spell (const char *item, gboolean has_key, const char *joint)
{
  if (g_str_equal (item, IS_TRUE))
    return has_key ? "true" : "yes";
  if (g_str_equal (item, IS_FALSE))
    return has_key ? "false" : "no";

  /* A range is left open by leaving its end out. */
  if (g_strcmp0 (joint, ":") == 0 && g_ascii_strcasecmp (item + (*item == '-'), "inf") == 0)
    return "";
  return item;
}

static void
add_keyword (GStrvBuilder *words, const GOptionEntry *entries, GStrv fields)
{
  const char *name = g_strdelimit (fields[0], "_", '-');
  const GOptionEntry *entry = find_entry (entries, name);

  /* In R, a lone number often has a name that nobody meant it to have. */
  const char *key = strchr (get_form (entry), '=') != NULL ? fields[1] : "";
  const char *joint = find_joint (entry);
  g_autoptr (GString) word = g_string_new (NULL);

  if (entry->arg == G_OPTION_ARG_NONE)
    {
      g_string_printf (word, "--%s", name);
      if (!g_str_equal (fields[2], IS_FALSE) && !g_str_equal (fields[2], "0"))
        g_strv_builder_add (words, word->str);
      return;
    }

  for (GStrv item = fields + 2; *item != NULL; item++)
    {
      if (item == fields + 2 || joint == NULL)
        g_string_printf (word, "--%s=%s%s", name, key, *key != '\0' ? "=" : "");
      else
        g_string_append (word, joint);
      g_string_append (word, spell (*item, *key != '\0', joint));
      if (item[1] == NULL || joint == NULL)
        g_strv_builder_add (words, word->str);
    }
}

GStrv
hol_keywords_to_arguments (const GOptionEntry *entries, char **argv)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();

  g_strv_builder_add (words, *argv++);
  for (; *argv != NULL && !g_str_equal (*argv, "--"); argv++)
    {
      g_auto (GStrv) fields = g_strsplit (*argv, SEPARATOR, -1);

      if (g_strv_length (fields) > 2)
        add_keyword (words, entries, fields);
    }
  g_strv_builder_addv (words, (const char **) argv);
  return g_strv_builder_end (words);
}
