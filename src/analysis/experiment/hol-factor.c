/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-factor.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>
#include <math.h>

/* Few enough that the third of five values from 0.1 to 0.5 is the 0.3 that people would type. */
#define LEVEL_DIGITS 14

static guint
count_namesakes (const HolList *list, const char *label)
{
  guint n = 0;

  for (guint i = 0; i < hol_list_length (list); i++)
    n += g_str_equal (((const HolNamed *) hol_list_get (list, i))->label, label);
  return n;
}

char *
hol_factor_name_param (const HolSchema *schema, const HolParam *param)
{
  const char *label = param->name.label;

  if (count_namesakes (&schema->params, label) + count_namesakes (&schema->observables, label) == 1)
    return g_strdup (label);
  return g_strdup_printf ("%s · %s", label, param->group != NULL ? param->group : param->name.id);
}

HolFactor *
hol_factor_new (const HolSchema *schema, const HolParam *param)
{
  HolFactor *self = g_new0 (HolFactor, 1);

  self->id = g_strdup (param->name.id);
  self->label = hol_factor_name_param (schema, param);
  self->unit = g_strdup (param->unit);
  self->is_whole = param->kind != HOL_KIND_REAL;
  if (param->kind == HOL_KIND_CHOICE)
    self->options = g_strdupv ((GStrv) param->option_ids->pdata);
  else if (param->kind == HOL_KIND_BOOLEAN)
    self->options = g_strsplit ("false,true", ",", -1);
  return self;
}

HolFactor *
hol_factor_copy (const HolFactor *self)
{
  HolFactor *copy = g_memdup2 (self, sizeof *self);

  copy->id = g_strdup (self->id);
  copy->label = g_strdup (self->label);
  copy->unit = g_strdup (self->unit);
  copy->options = g_strdupv (self->options);
  copy->values = g_memdup2 (self->values, self->n_levels * sizeof (double));
  return copy;
}

void
hol_factor_free (HolFactor *self)
{
  g_free (self->id);
  g_free (self->label);
  g_free (self->unit);
  g_strfreev (self->options);
  g_free (self->values);
  g_free (self);
}

static gboolean
parse_list (HolFactor *self, const HolParam *param, const char *text, GError **error)
{
  g_auto (GStrv) items = g_strsplit (text, ",", -1);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_double_hash, g_double_equal);

  self->n_levels = g_strv_length (items);
  self->values = g_new (double, self->n_levels);
  for (guint i = 0; i < self->n_levels; i++)
    {
      if (!hol_param_parse (param, g_strstrip (items[i]), &self->values[i], error))
        return FALSE;
      if (!g_hash_table_add (seen, &self->values[i]))
        {
          g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                       _ ("the values of %s hold %s twice; replicates are how to repeat a run"),
                       self->id, items[i]);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
parse_range (HolFactor *self, const HolParam *param, const char *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ":", -1);
  guint n_parts = g_strv_length (parts);
  double count = 0;

  self->is_log = n_parts > 2 && g_str_equal (g_strstrip (parts[n_parts - 1]), "log");
  n_parts -= self->is_log;
  if (!hol_param_parse (param, g_strstrip (parts[0]), &self->low, error)
      || !hol_param_parse (param, g_strstrip (parts[1]), &self->high, error))
    return FALSE;

  if (self->options != NULL)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("%s is not a number, so list its values with commas"), self->id);
  else if (n_parts > 3
           || (n_parts == 3
               && !(hol_parse_number (g_strstrip (parts[2]), &count) && count >= 2
                    && count == floor (count))))
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_INVALID,
        _ ("the range of %s must be LOW:HIGH, or LOW:HIGH:COUNT with a whole count of 2 or more, not \"%s\""),
        self->id, text);
  else if (!(self->low < self->high && isfinite (self->high - self->low)))
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("the range of %s must go from low to high, unlike \"%s\""), self->id, text);
  else if (self->is_log && self->low <= 0)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("a logarithmic range of %s must start above 0"), self->id);
  else
    {
      hol_factor_divide (self, (guint) fmin (count, G_MAXINT));
      return TRUE;
    }
  return FALSE;
}

HolFactor *
hol_factor_parse (const HolSchema *schema, const char *text, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (text, "=", 2);
  g_autoptr (HolFactor) self = NULL;
  const HolParam *param;

  if (g_strv_length (sides) != 2 || *g_strstrip (sides[1]) == '\0')
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("\"%s\" is not of the form NAME=A,B,C or NAME=LOW:HIGH[:COUNT]"), text);
      return NULL;
    }

  param =
      hol_list_require (&schema->params, g_strstrip (sides[0]), _ ("no parameter \"%s\""), error);
  if (param == NULL)
    return NULL;

  self = hol_factor_new (schema, param);
  if (strchr (sides[1], ':') != NULL ? parse_range (self, param, sides[1], error)
                                     : parse_list (self, param, sides[1], error))
    return g_steal_pointer (&self);
  return NULL;
}

void
hol_factor_divide (HolFactor *self, guint n_levels)
{
  self->n_levels = self->is_whole ? (guint) fmin (n_levels, self->high - self->low + 1) : n_levels;
}

static double
interpolate (const HolFactor *self, double low, double high, double share)
{
  return self->is_log ? hol_exp (hol_log (low) + share * (hol_log (high) - hol_log (low)))
                      : low + share * (high - low);
}

double
hol_factor_get_level (const HolFactor *self, guint level)
{
  double value;

  g_return_val_if_fail (level < self->n_levels, NAN);

  if (self->values != NULL)
    return self->values[level];
  if (level == 0 || level == self->n_levels - 1)
    return level == 0 ? self->low : self->high;

  value = interpolate (self, self->low, self->high, level / (self->n_levels - 1.0));
  if (self->is_whole)
    return round (value);

  /* A range across 0 loses digits there, so the rounding goes by the size of its ends. */
  int n_digits = LEVEL_DIGITS;
  for (double size = 10 * fabs (value); !self->is_log && n_digits > 0 && size < -self->low;
       size *= 10)
    n_digits--;

  value = n_digits > 0 ? g_ascii_strtod (hol_format_rounded (value, n_digits).text, NULL) : 0;
  return CLAMP (value, self->low, self->high);
}

double
hol_factor_sample (const HolFactor *self, double share)
{
  double value;

  if (self->n_levels > 0)
    return hol_factor_get_level (self, MIN ((guint) (share * self->n_levels), self->n_levels - 1));

  value = self->is_whole ? floor (interpolate (self, self->low, self->high + 1, share))
                         : interpolate (self, self->low, self->high, share);
  return CLAMP (value, self->low, self->high);
}

double
hol_factor_find_share (const HolFactor *self, double value)
{
  double high = self->high + self->is_whole;

  value += 0.5 * self->is_whole;
  return self->is_log
             ? (hol_log (value) - hol_log (self->low)) / (hol_log (high) - hol_log (self->low))
             : (value - self->low) / (high - self->low);
}

char *
hol_factor_format (const HolFactor *self, double value)
{
  return g_strdup (self->options != NULL ? self->options[(guint) value]
                                         : hol_format_number (value).text);
}
