/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-python.h"

#include <string.h>

static const char *
get_setting (const char *name)
{
  const char *value = g_getenv (name);

  return value != NULL && *value != '\0' ? value : NULL;
}

char *
hol_python_find_for (const char *path)
{
  static const char *const environments[] = { "VIRTUAL_ENV", "CONDA_PREFIX" };
  const char *suffix = path != NULL ? strrchr (path, '.') : NULL;

  if (suffix == NULL || g_ascii_strcasecmp (suffix, ".py") != 0)
    return NULL;
  if (get_setting ("HOLLING_PYTHON") != NULL)
    return g_strdup (get_setting ("HOLLING_PYTHON"));

  /* A conda environment need not have a Python. */
  for (guint i = 0; i < G_N_ELEMENTS (environments); i++)
    {
      const char *prefix = get_setting (environments[i]);
      g_autofree char *python =
          prefix != NULL ? g_build_filename (prefix, "bin", "python", NULL) : NULL;

      if (python != NULL && g_file_test (python, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer (&python);
    }
  return NULL;
}
