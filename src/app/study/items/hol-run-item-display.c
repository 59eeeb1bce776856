/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run-item-private.h"

#define PREFIX "display."

const HolDisplay *
hol_run_item_get_display (HolRunItem *self)
{
  return self->display;
}

static void
announce (HolRunItem *self)
{
  g_clear_pointer (&self->palette, g_hash_table_unref);
  self->palette = hol_display_dup_palette (self->display);
  g_signal_emit_by_name (self, "display-changed");
}

/* Only what the user has chosen, so that a new version of the model brings its own colours. */
void
hol_run_item_write_display (HolRunItem *self)
{
  const HolDisplay *display = self->display;
  GHashTable *settings = hol_item_get_settings (self);

  hol_dict_set_values (settings, PREFIX, display->settings, display->values);
  for (guint i = 0; i < hol_list_length (&display->settings->params); i++)
    {
      const HolParam *param = hol_list_get (&display->settings->params, i);

      if (display->values[i] == param->default_value)
        hol_dict_set (settings, PREFIX, param->name.id, NULL);
    }
}

/* The same colour in @item, if that is a run of the same model; or NULL. */
static const HolParam *
find_same_color (HolRunItem *self, const HolParam *setting, gpointer item)
{
  const HolDisplay *other = HOL_IS_RUN_ITEM (item) ? HOL_RUN_ITEM (item)->display : NULL;

  return other != NULL && setting->kind == HOL_KIND_COLOR
                 && g_str_equal (other->model->id, self->display->model->id)
             ? hol_list_find (&other->settings->params, setting->name.id)
             : NULL;
}

/* A new run has the colours that its species have in the study already. */
void
hol_run_item_read_display (HolRunItem *self)
{
  GPtrArray *items = hol_study_get_items (hol_item_get_study (self));
  const HolList *params = &self->display->settings->params;

  for (guint i = 0; i < hol_list_length (params); i++)
    for (guint j = 0; j < items->len; j++)
      {
        const HolParam *same = find_same_color (self, hol_list_get (params, i), items->pdata[j]);

        if (same != NULL
            && HOL_RUN_ITEM (items->pdata[j])->display->values[same->name.index]
                   != same->default_value
            && self->branch == NULL)
          self->display->values[i] =
              HOL_RUN_ITEM (items->pdata[j])->display->values[same->name.index];
      }
  hol_dict_get_values (hol_item_get_settings (self), PREFIX, self->display->settings,
                       self->display->values);
  hol_run_item_write_display (self);
  announce (self);
}

void
hol_run_item_take_display_setting (HolItem *item, const char *key)
{
  HolRunItem *self = HOL_RUN_ITEM (item);
  const HolParam *setting = hol_list_find (&self->display->settings->params, key + strlen (PREFIX));

  self->display->values[setting->name.index] = setting->default_value;
  hol_dict_get_values (hol_item_get_settings (self), PREFIX, self->display->settings,
                       self->display->values);
  announce (self);
  hol_item_emit_changed (self);
}

void
hol_run_item_set_display_value (HolRunItem *self, const HolParam *setting, double value)
{
  HolStudy *study = hol_item_get_study (self);
  GPtrArray *items = hol_study_get_items (study);
  g_autofree char *key = g_strconcat (PREFIX, setting->name.id, NULL);
  g_autofree char *text = hol_dict_format_value (setting, value);

  for (guint i = 0; i < items->len; i++)
    if (find_same_color (self, setting, items->pdata[i]) != NULL)
      hol_study_set_setting (study, items->pdata[i], key, text, g_quark_from_string (key));
  if (setting->kind == HOL_KIND_COLOR)
    return;

  self->display->values[setting->name.index] = value;
  hol_run_item_write_display (self);
  announce (self);
  hol_item_note_change (self, HOL_CHANGE_MINOR);
  hol_item_emit_changed (self);
}
