/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-values.h"
#include "hol-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

double *
hol_values_new (const HolSchema *schema)
{
  /* One more, so that a model with no parameters still has an array. */
  double *values = g_new0 (double, hol_list_length (&schema->params) + 1);

  hol_values_load_preset (schema, values, NULL, NULL);
  return values;
}

double *
hol_values_copy (const HolSchema *schema, const double *values)
{
  gsize n_values = hol_list_length (&schema->params);

  return memcpy (g_new0 (double, n_values + 1), values, n_values * sizeof (double));
}

const HolParam *
hol_values_parse_assignment (const HolSchema *schema,
                             const char *assignment,
                             double *value,
                             GError **error)
{
  g_auto (GStrv) sides = g_strsplit (assignment, "=", 2);
  const HolParam *param;

  if (g_strv_length (sides) != 2)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("\"%s\" is not of the form NAME=VALUE"),
                   assignment);
      return NULL;
    }

  param =
      hol_list_require (&schema->params, g_strstrip (sides[0]), _ ("no parameter \"%s\""), error);
  return param != NULL && hol_param_parse (param, g_strstrip (sides[1]), value, error) ? param
                                                                                       : NULL;
}

gboolean
hol_values_assign (const HolSchema *schema, double *values, const char *assignment, GError **error)
{
  double value;
  const HolParam *param = hol_values_parse_assignment (schema, assignment, &value, error);

  if (param != NULL)
    values[param->name.index] = value;
  return param != NULL;
}

gboolean
hol_values_load_preset (const HolSchema *schema, double *values, const char *id, GError **error)
{
  const HolPreset *preset = NULL;
  g_auto (GStrv) assignments = NULL;

  if (id != NULL)
    {
      preset = hol_list_require (&schema->presets, id, _ ("no preset \"%s\""), error);
      if (preset == NULL)
        return FALSE;
    }

  for (guint i = 0; i < hol_list_length (&schema->params); i++)
    values[i] = ((const HolParam *) hol_list_get (&schema->params, i))->default_value;

  assignments = g_strsplit_set (preset != NULL ? preset->values : "", " \t\n", -1);
  for (char **assignment = assignments; *assignment != NULL; assignment++)
    if (**assignment != '\0' && !hol_values_assign (schema, values, *assignment, error))
      return FALSE;
  return TRUE;
}

double
hol_values_get_start_time (const HolSchema *schema, const double *values)
{
  const HolParam *param = schema->start_time_param;

  return param != NULL ? values[param->name.index] : schema->start_time;
}

double
hol_values_get_duration (const HolSchema *schema, const double *values)
{
  const HolParam *param = schema->duration_param;

  return param != NULL ? values[param->name.index] : schema->duration;
}

double
hol_values_get_end_time (const HolSchema *schema, const double *values)
{
  return hol_values_get_start_time (schema, values) + hol_values_get_duration (schema, values);
}

gboolean
hol_param_check (const HolParam *self, double value, GError **error)
{
  const char *id = self->name.id;
  gboolean is_in_range = value >= self->min && value <= self->max && isfinite (value);

  if (is_in_range && (self->kind == HOL_KIND_REAL || value == floor (value)))
    return TRUE;

  if (is_in_range)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("%s must be a whole number, not %s"), id,
                 hol_format_number (value).text);
  else if (isinf (value) && value >= self->min && value <= self->max)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("%s must be a finite number, not %s"), id,
                 hol_format_number (value).text);
  else if (isinf (self->max))
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("%s %s is out of range; use %s or more"),
                 id, hol_format_number (value).text, hol_format_number (self->min).text);
  else
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("%s %s is out of range; use %s to %s"), id,
                 hol_format_number (value).text, hol_format_number (self->min).text,
                 hol_format_number (self->max).text);
  return FALSE;
}

static gboolean
parse_option (const HolParam *self,
              const char *const *options,
              const char *text,
              double *value,
              GError **error)
{
  for (guint i = 0; options[i] != NULL; i++)
    if (g_ascii_strcasecmp (options[i], text) == 0)
      {
        *value = i;
        return TRUE;
      }

  hol_set_unknown_error (error, text, options, _ ("%s cannot be \"%s\""), self->name.id, text);
  return FALSE;
}

static gboolean
parse_boolean (const HolParam *self, const char *text, double *value, GError **error)
{
  static const char *const words[] = { "false", "true", "0", "1", "no", "yes", "off", "on", NULL };

  if (!parse_option (self, words, text, value, error))
    return FALSE;

  *value = fmod (*value, 2);
  return TRUE;
}

static gboolean
parse_color (const HolParam *self, const char *text, double *value, GError **error)
{
  const char *digits = text + (*text == '#');
  guint64 color;

  if (strlen (digits) != 6 || !g_ascii_string_to_unsigned (digits, 16, 0, 0xffffff, &color, NULL))
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("%s must be a colour such as #3584e4, not \"%s\""), self->name.id, text);
      return FALSE;
    }

  *value = color;
  return TRUE;
}

gboolean
hol_param_parse (const HolParam *self, const char *text, double *value, GError **error)
{
  switch (self->kind)
    {
    case HOL_KIND_CHOICE:
      return parse_option (self, (const char *const *) self->option_ids->pdata, text, value, error);
    case HOL_KIND_BOOLEAN:
      return parse_boolean (self, text, value, error);
    case HOL_KIND_COLOR:
      return parse_color (self, text, value, error);
    default:
      if (hol_parse_number (text, value))
        return hol_param_check (self, *value, error);

      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("%s must be a number such as %s, not \"%s\""), self->name.id,
                   hol_format_number (self->default_value).text, text);
      return FALSE;
    }
}

char *
hol_param_format (const HolParam *self, double value)
{
  switch (self->kind)
    {
    case HOL_KIND_CHOICE:
      return g_strdup (g_ptr_array_index (self->option_ids, (guint) value));
    case HOL_KIND_BOOLEAN:
      return g_strdup (value != 0 ? "true" : "false");
    case HOL_KIND_COLOR:
      return g_strdup_printf ("#%06x", (guint) value);
    default:
      return g_strdup (hol_format_number (value).text);
    }
}
