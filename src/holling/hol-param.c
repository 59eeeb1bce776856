/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-schema-private.h"

void
hol_schema_begin_group (HolSchema *self, const char *label, HolParamFlags flags)
{
  g_return_if_fail (self != NULL);

  hol_set_string (&self->group, label);
  self->group_flags = flags;
}

HolParam *
hol_schema_add_param (HolSchema *self,
                      HolList *list,
                      const char *id,
                      const char *label,
                      double value,
                      double min,
                      double max)
{
  HolParam *param;

  g_return_val_if_fail (self != NULL && id != NULL, NULL);

  param = hol_schema_add_named (self, list, sizeof *param, id, label);
  param->kind = HOL_KIND_REAL;
  param->group = g_strdup (self->group);
  param->flags = self->group_flags;
  param->default_value = value;
  param->min = param->slider_min = min;
  param->max = param->slider_max = max;
  param->option_ids = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  param->option_labels = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return param;
}

HolParam *
hol_schema_add_real (
    HolSchema *self, const char *id, const char *label, double value, double min, double max)
{
  g_return_val_if_fail (self != NULL, NULL);

  return hol_schema_add_param (self, &self->params, id, label, value, min, max);
}

static HolParam *
with_kind (HolParam *param, HolKind kind)
{
  if (param != NULL)
    param->kind = kind;
  return param;
}

HolParam *
hol_schema_add_int (HolSchema *self, const char *id, const char *label, int value, int min, int max)
{
  return with_kind (hol_schema_add_real (self, id, label, value, min, max), HOL_KIND_INT);
}

HolParam *
hol_schema_add_boolean (HolSchema *self, const char *id, const char *label, gboolean value)
{
  return with_kind (hol_schema_add_real (self, id, label, !!value, 0, 1), HOL_KIND_BOOLEAN);
}

HolParam *
hol_schema_add_choice (HolSchema *self, const char *id, const char *label)
{
  /* The range is empty until there is an option. */
  return with_kind (hol_schema_add_real (self, id, label, 0, 0, -1), HOL_KIND_CHOICE);
}

void
hol_schema_add_params (HolSchema *self, const HolParamEntry *entries, guint n_entries)
{
  for (const HolParamEntry *entry = entries; entry < entries + n_entries; entry++)
    {
      HolParam *param = hol_schema_add_real (self, entry->id, entry->label, entry->value,
                                             entry->range[0], entry->range[1]);

      g_return_if_fail (param != NULL);
      g_return_if_fail (entry->type == HOL_TYPE_F64 || entry->type == HOL_TYPE_I32);

      param->kind = entry->type == HOL_TYPE_I32 ? HOL_KIND_INT : HOL_KIND_REAL;
      param->is_member = TRUE;
      param->member_offset = entry->offset;
      hol_param_set_unit (param, entry->unit);
      hol_param_set_help (param, entry->help);
      hol_param_set_slider_range (param, entry->slider[0], entry->slider[1]);
    }
}

void
hol_param_add_option (HolParam *self, const char *id, const char *label)
{
  g_return_if_fail (self != NULL && self->kind == HOL_KIND_CHOICE && id != NULL && label != NULL);

  self->max = self->slider_max = self->option_ids->len;
  g_ptr_array_add (self->option_ids, g_strdup (id));
  g_ptr_array_add (self->option_labels, g_strdup (label));
}

void
hol_param_set_help (HolParam *self, const char *help)
{
  g_return_if_fail (self != NULL);

  hol_set_string (&self->help, help);
}

void
hol_param_set_unit (HolParam *self, const char *unit)
{
  g_return_if_fail (self != NULL);

  hol_set_string (&self->unit, unit);
}

void
hol_param_set_slider_range (HolParam *self, double min, double max)
{
  g_return_if_fail (self != NULL && min <= max);

  self->slider_min = CLAMP (min, self->min, self->max);
  self->slider_max = CLAMP (max, self->min, self->max);
}

void
hol_param_set_flags (HolParam *self, HolParamFlags flags)
{
  g_return_if_fail (self != NULL);

  self->flags = flags;
}

void
hol_schema_add_preset (
    HolSchema *self, const char *id, const char *label, const char *help, const char *values)
{
  HolPreset *preset;

  g_return_if_fail (self != NULL && id != NULL && values != NULL);

  preset = hol_schema_add_named (self, &self->presets, sizeof *preset, id, label);
  preset->help = g_strdup (help);
  preset->values = g_strdup (values);
}
