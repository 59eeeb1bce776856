/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run-item-private.h"

#include <holling/host/hol-values.h>

/* In the order of HolOverlayMode. */
static const char *const modes[] = { "fitted", "by_hand", "predicted" };
static const char *const column_keys[] = { "prey", "predator" };

static void
store_switch (GHashTable *settings, const char *key, gboolean is_on)
{
  hol_dict_set (settings, "", key, is_on ? "true" : "false");
}

static gboolean
restore_switch (GHashTable *settings, const char *key, gboolean otherwise)
{
  const char *text = hol_dict_get (settings, "", key);

  return text != NULL ? g_str_equal (text, "true") : otherwise;
}

static void
store_overlay (GHashTable *settings, HolLiveOverlay *overlay)
{
  const HolOverlaySettings *chosen = hol_live_overlay_get_settings (overlay);
  const HolModel *ode = hol_live_overlay_get_model (overlay);

  store_switch (settings, "overlay", chosen->is_on);
  hol_dict_set (settings, "overlay.", "mode", modes[chosen->mode]);
  hol_dict_set_number (settings, "overlay.", "from", chosen->from);
  hol_dict_set_number (settings, "overlay.", "to", chosen->to);
  for (guint i = 0; i < G_N_ELEMENTS (column_keys); i++)
    hol_dict_set (settings, "overlay.", column_keys[i], chosen->columns[i]);
  if (ode != NULL && chosen->mode == HOL_OVERLAY_BY_HAND)
    hol_dict_set_values (settings, "overlay.value.", ode->schema,
                         hol_live_overlay_get_values (overlay));
}

void
hol_run_item_write_settings (HolRunItem *self)
{
  GHashTable *settings = hol_item_get_settings (self);
  HolClock *clock = hol_study_get_clock (hol_item_get_study (self));
  const HolSnapshot *shown = hol_run_get_snapshot (self->run);

  hol_dict_set (settings, "", "linked", NULL);
  hol_dict_set (settings, "", "clock", hol_clock_get_group (clock, self->run));
  hol_dict_set_number (settings, "", "time_scale", hol_clock_get_time_scale (clock, self->run));
  hol_dict_set_number (settings, "", "warp", hol_clock_get_warp (clock, self->run));
  if (shown != NULL)
    hol_dict_set_number (settings, "", "shown_step", shown->world->step);
  store_overlay (settings, self->overlay);
  hol_run_item_write_display (self);
}

static void
restore_overlay_values (GHashTable *settings, HolLiveOverlay *overlay, const HolSchema *ode)
{
  g_autofree double *values = hol_values_copy (ode, hol_live_overlay_get_values (overlay));

  hol_dict_get_values (settings, "overlay.value.", ode, values);
  for (guint i = 0; i < hol_list_length (&ode->params); i++)
    hol_live_overlay_set_value (overlay, hol_list_get (&ode->params, i), values[i]);
}

static void
restore_overlay (GHashTable *settings, HolLiveOverlay *overlay, const HolSchema *schema)
{
  HolOverlaySettings chosen = *hol_live_overlay_get_settings (overlay);
  const char *mode = hol_dict_get (settings, "overlay.", "mode");

  if (mode == NULL)
    return;

  for (guint i = 0; i < G_N_ELEMENTS (modes); i++)
    if (g_str_equal (mode, modes[i]) && (i != HOL_OVERLAY_PREDICTED || schema->mean_field != NULL))
      chosen.mode = i;
  for (guint i = 0; i < G_N_ELEMENTS (column_keys); i++)
    {
      const HolNamed *column =
          hol_list_find (&schema->observables, hol_dict_get (settings, "overlay.", column_keys[i]));

      chosen.columns[i] = column != NULL ? column->id : NULL;
    }
  chosen.is_on = restore_switch (settings, "overlay", chosen.is_on);
  chosen.from = hol_dict_get_number (settings, "overlay.", "from", NAN);
  chosen.to = hol_dict_get_number (settings, "overlay.", "to", NAN);

  hol_live_overlay_set_settings (overlay, &chosen);
  if (chosen.mode == HOL_OVERLAY_BY_HAND && hol_live_overlay_get_model (overlay) != NULL)
    restore_overlay_values (settings, overlay, hol_live_overlay_get_model (overlay)->schema);
}

void
hol_run_item_read_settings (HolRunItem *self)
{
  GHashTable *settings = hol_item_get_settings (self);
  HolClock *clock = hol_study_get_clock (hol_item_get_study (self));
  double scale = hol_dict_get_number (settings, "", "time_scale", NAN);
  double warp = hol_dict_get_number (settings, "", "warp", NAN);
  double shown_step = hol_dict_get_number (settings, "", "shown_step", NAN);

  /* In studies of Holling 0.1, all the runs that are linked are so with each other. */
  hol_clock_set_group (
      clock, self->run,
      restore_switch (settings, "linked", FALSE) ? "linked" : hol_dict_get (settings, "", "clock"));
  if (scale > 0 && isfinite (scale))
    hol_clock_set_time_scale (clock, self->run, scale);
  if (warp > 0 && isfinite (warp))
    hol_clock_set_warp (clock, self->run, warp);
  if (self->branch != NULL && shown_step >= 0
      && shown_step < (double) self->branch->last->world->step)
    hol_run_follow (self->run, (guint64) shown_step);

  restore_overlay (settings, self->overlay, self->recipe->model->schema);
  hol_run_item_read_display (self);
}
