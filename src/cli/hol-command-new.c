/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"
#include "hol-output.h"

#include <engine/catalog/hol-template.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>

static gboolean
check_language (const char *language, GError **error)
{
  if (language == NULL)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                 _ ("new needs --lang, which is c, python, ode or web"));
  else if (!g_strv_contains (hol_template_languages, language))
    hol_set_unknown_error (error, language, hol_template_languages, _ ("no language \"%s\""),
                           language);
  else
    return TRUE;
  return FALSE;
}

static gboolean
create (const char *language, const char *folder, GError **error)
{
  g_autofree char *shown = g_filename_display_name (folder);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, _ ("Created %s, whose README.md says how to run the model.\n"), shown);
  return hol_template_create (language, folder, error) && hol_output_text (NULL, text, error);
}

gboolean
hol_command_new (int argc, char **argv, GError **error)
{
  g_autofree char *language = NULL;
  const HolUsage usage = { "NAME", 1, 1,
                           _ ("Creates the folder NAME, with a model that already runs."),
                           "holling new meadow --lang python" };
  const GOptionEntry entries[] = { { "lang", 0, 0, G_OPTION_ARG_STRING, &language,
                                     N_ ("The kind of model"), "c|python|ode|web" },
                                   G_OPTION_ENTRY_NULL };
  g_auto (GStrv) operands = hol_command_parse (&usage, entries, argc, argv, error);

  return operands != NULL && check_language (language, error)
         && create (language, operands[0], error);
}
