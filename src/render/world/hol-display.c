/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-display.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-values.h>
#include <render/chart/hol-chart-canvas.h>
#include <render/figures/hol-run-charts.h>
#include <render/hol-color.h>
#include <render/hol-species.h>

#define DEFAULT_LIFE_SHARE 0.85

/* Of species that no layer draws. More could not be told apart by colour. */
#define MAX_CHARTED 24

enum
{
  PALETTE_STANDARD,
  PALETTE_COLOR_BLIND,
};

static const HolLayer *
get_layer (const HolSchema *model, guint index)
{
  return g_ptr_array_index (model->layers, index);
}

/* Among the first @n_layers. */
static guint
count_layers (const HolSchema *model, HolLayerKind kind, guint n_layers)
{
  guint count = 0;

  for (guint i = 0; i < n_layers; i++)
    count += get_layer (model, i)->kind == kind;
  return count;
}

static gboolean
has_layer (const HolSchema *model, HolLayerKind kind)
{
  return count_layers (model, kind, model->layers->len) > 0;
}

static char *
make_layer_id (const HolLayer *layer)
{
  if (layer->kind == HOL_LAYER_RANGE)
    return g_strdup (layer->radius_param);
  if (layer->filter == NULL)
    return g_strdup (layer->state);
  return g_strdelimit (g_strdup_printf ("%s_%d", layer->state, layer->filter_value), "-", '_');
}

static GStrv
make_layer_ids (const HolSchema *model)
{
  static const char *const reserved[] = { "all", "life", "3d", "trails", NULL };
  GStrv ids = g_new0 (char *, model->layers->len + 1);

  for (guint i = 0; i < model->layers->len; i++)
    {
      g_autofree char *stem = make_layer_id (get_layer (model, i));
      char *id = g_strdup (stem);

      for (guint n = 2;
           g_strv_contains (reserved, id) || g_strv_contains ((const char *const *) ids, id); n++)
        {
          g_free (id);
          id = g_strdup_printf ("%s_%u", stem, n);
        }
      ids[i] = id;
    }

  return ids;
}

static void
declare_grid_choice (HolDisplay *self)
{
  HolParam *choice = hol_schema_add_choice (self->settings, "grid", _ ("Grid"));

  hol_param_set_help (choice, _ ("Shows one grid alone, on a scale with numbers."));
  hol_param_add_option (choice, "all", _ ("All together"));
  for (guint i = 0; i < self->model->layers->len; i++)
    if (hol_layer_draws_grid (get_layer (self->model, i)))
      hol_param_add_option (choice, self->layer_ids[i], get_layer (self->model, i)->label);
}

static void
declare_view (HolDisplay *self)
{
  const HolSchema *model = self->model;
  gboolean has_trails = FALSE;
  HolParam *param;

  if (model->size_params[2] != NULL)
    {
      param = hol_schema_add_boolean (self->settings, "show_3d", _ ("3D view"), FALSE);
      hol_param_set_help (param, _ ("Looks at the world from the side. Drag to orbit."));
    }

  param = hol_schema_add_choice (self->settings, "palette", _ ("Palette"));
  hol_param_add_option (param, "standard", _ ("Standard"));
  hol_param_add_option (param, "color_blind", _ ("Colour-blind safe"));

  if (has_layer (model, HOL_LAYER_RAMP) || has_layer (model, HOL_LAYER_CHANNEL))
    declare_grid_choice (self);

  if (has_layer (model, HOL_LAYER_RAMP) && has_layer (model, HOL_LAYER_CHANNEL))
    {
      param = hol_schema_add_real (self->settings, "show_life", _ ("Show life"), DEFAULT_LIFE_SHARE,
                                   0, 1);
      hol_param_set_help (param,
                          _ ("The share of the colour that comes from life, not from the ground."));
    }

  for (guint i = 0; i < model->layers->len; i++)
    has_trails |= get_layer (model, i)->trail_steps > 0;
  if (has_trails)
    hol_schema_add_boolean (self->settings, "show_trails", _ ("Trails"), TRUE);
}

static void
add_color (HolDisplay *self, const char *stem, const char *ending, const char *label, guint32 color)
{
  g_autofree char *id = g_strconcat (stem, ending, NULL);

  if (hol_list_find (&self->settings->params, id) == NULL)
    hol_schema_add_int (self->settings, id, label, color, 0, 0xffffff)->kind = HOL_KIND_COLOR;
}

static void
declare_color (HolDisplay *self, guint index, gboolean is_high)
{
  const HolLayer *layer = get_layer (self->model, index);
  const char *end = is_high ? layer->high_label : layer->low_label;
  gboolean is_only_ramp = count_layers (self->model, HOL_LAYER_RAMP, self->model->layers->len) == 1;
  g_autofree char *label = NULL;

  if (end != NULL && is_only_ramp)
    label = g_strdup (end);
  else
    /* Translators: a layer and one end of its colours, such as "Grass: Bare". */
    label = g_strdup_printf (_ ("%s: %s"), layer->label,
                             end != NULL ? end
                             : is_high   ? _ ("High")
                                         : _ ("Low"));

  add_color (self, self->layer_ids[index], is_high ? "_high_color" : "_low_color", label,
             is_high ? layer->color : layer->low_color);
}

static void
declare_gain (HolDisplay *self, guint index)
{
  g_autofree char *id = g_strconcat (self->layer_ids[index], "_gain", NULL);
  /* Translators: how much a layer, such as "Carnivores", is brightened. */
  g_autofree char *label = g_strdup_printf (_ ("%s: gain"), get_layer (self->model, index)->label);
  HolParam *param = hol_schema_add_real (self->settings, id, label, 1, 0.001, 1e6);

  hol_param_set_slider_range (param, 0.1, 5);
  hol_param_set_help (param, _ ("Brightens the layer, so that low values show."));
}

static void
declare_charted_colors (HolDisplay *self)
{
  g_autoptr (GHashTable) palette = hol_palette_new_for_schema (self->model);
  guint n_declared = 0;

  for (guint i = 0; i < hol_list_length (&self->model->observables) && n_declared < MAX_CHARTED;
       i++)
    {
      const HolObservable *species = hol_list_get (&self->model->observables, i);
      HolInk ink = GPOINTER_TO_UINT (g_hash_table_lookup (palette, species->name.label));

      if (ink == HOL_INK_NEUTRAL || ink >= HOL_INK_RGB)
        continue;
      add_color (self, species->name.id, "_line_color", species->name.label,
                 hol_theme_get_ink (HOL_THEME_LIGHT, ink));
      n_declared++;
    }
}

static void
declare_colors (HolDisplay *self)
{
  hol_schema_begin_group (self->settings, _ ("Colours"), HOL_PARAM_DEFAULT);
  for (guint i = 0; i < self->model->layers->len; i++)
    {
      const HolLayer *layer = get_layer (self->model, i);

      if (layer->kind == HOL_LAYER_RAMP)
        {
          declare_color (self, i, FALSE);
          declare_color (self, i, TRUE);
        }
      else if (layer->kind == HOL_LAYER_CHANNEL || layer->kind == HOL_LAYER_AGENTS)
        add_color (self, self->layer_ids[i], "_color", layer->label, layer->color);
    }
  declare_charted_colors (self);
}

static void
declare_layers (HolDisplay *self)
{
  guint n_layers = self->model->layers->len;

  for (guint i = 0; i < n_layers; i++)
    if (get_layer (self->model, i)->kind == HOL_LAYER_CHANNEL)
      declare_gain (self, i);

  hol_schema_begin_group (self->settings, _ ("Layers"), HOL_PARAM_DEFAULT);
  for (guint i = 0; i < n_layers; i++)
    {
      g_autofree char *id = g_strconcat ("show_", self->layer_ids[i], NULL);

      hol_schema_add_boolean (self->settings, id, get_layer (self->model, i)->label, TRUE);
    }
}

HolDisplay *
hol_display_new (HolSchema *model)
{
  HolDisplay *self = g_new0 (HolDisplay, 1);

  self->model = hol_schema_ref (model);
  self->settings = hol_schema_new (model->id);
  self->layer_ids = make_layer_ids (model);
  if (hol_schema_has_view (model))
    declare_view (self);
  declare_colors (self);
  if (hol_schema_has_view (model))
    declare_layers (self);
  self->values = hol_values_new (self->settings);
  return self;
}

HolDisplay *
hol_display_copy (const HolDisplay *self)
{
  HolDisplay *copy = g_new0 (HolDisplay, 1);

  copy->model = hol_schema_ref (self->model);
  copy->settings = hol_schema_ref (self->settings);
  copy->values = hol_values_copy (self->settings, self->values);
  copy->layer_ids = g_strdupv (self->layer_ids);
  return copy;
}

void
hol_display_free (HolDisplay *self)
{
  hol_schema_unref (self->model);
  hol_schema_unref (self->settings);
  g_free (self->values);
  g_strfreev (self->layer_ids);
  g_free (self);
}

gboolean
hol_schema_has_view (const HolSchema *model)
{
  return model->size_params[0] != NULL && model->layers->len > 0;
}

gboolean
hol_display_equal (const HolDisplay *self, const HolDisplay *other)
{
  if (self->model != other->model)
    return FALSE;

  for (guint i = 0; i < hol_list_length (&self->settings->params); i++)
    if (self->values[i] != other->values[i])
      return FALSE;
  return TRUE;
}

static double
get_setting (const HolDisplay *self, const char *id, double fallback)
{
  const HolParam *param = hol_list_find (&self->settings->params, id);

  return param != NULL ? self->values[param->name.index] : fallback;
}

static double
get_layer_setting (const HolDisplay *self, const char *prefix, guint index, const char *suffix)
{
  g_autofree char *id = g_strconcat (prefix, self->layer_ids[index], suffix, NULL);

  return get_setting (self, id, 1);
}

gboolean
hol_display_is_3d (const HolDisplay *self)
{
  return get_setting (self, "show_3d", FALSE) != 0;
}

/* The id of the layer that is shown alone, or NULL. */
static const char *
get_lone_grid (const HolDisplay *self)
{
  const HolParam *choice = hol_list_find (&self->settings->params, "grid");
  guint option = (guint) get_setting (self, "grid", 0);

  return option > 0 ? g_ptr_array_index (choice->option_ids, option) : NULL;
}

double
hol_display_get_life_share (const HolDisplay *self)
{
  if (get_lone_grid (self) != NULL)
    return 0;
  return get_setting (self, "show_life", has_layer (self->model, HOL_LAYER_CHANNEL));
}

/* A range circle has the colour of the agents that it surrounds. */
static guint
find_color_source (const HolSchema *model, guint index)
{
  const HolLayer *layer = get_layer (model, index);

  for (guint i = 0; layer->kind == HOL_LAYER_RANGE && i < model->layers->len; i++)
    {
      const HolLayer *other = get_layer (model, i);

      if (other->kind == HOL_LAYER_AGENTS && g_str_equal (other->state, layer->state)
          && g_strcmp0 (other->filter, layer->filter) == 0
          && other->filter_value == layer->filter_value)
        return i;
    }

  return index;
}

static guint32
to_grey (guint32 color)
{
  return hol_color_mix (0x000000, 0xffffff, hol_color_get_lightness (color));
}

/* With red and green confused, what is left is blue against yellow, and lightness. So the ground
 * gives up its hue to what lives on it. A colour that the user chose stays. */
static void
use_color_blind_palette (const HolSchema *model, guint index, HolLayerStyle *style)
{
  /* Okabe and Ito's colours, from "Color Universal Design" (2008), with white for black. */
  static const guint32 marks[] = { 0x56b4e9, 0xe69f00, 0xf0e442, 0xd55e00,
                                   0x0072b2, 0xffffff, 0xcc79a7, 0x009e73 };
  static const guint32 lights[] = { 0x0060d0, 0xe69f00, 0xffffff, 0xcc79a7 };
  static const guint32 grounds[] = { 0x787878, 0x34486b, 0x5c5434, 0x9a9a9a };
  guint source = find_color_source (model, index);
  HolLayerKind kind = get_layer (model, source)->kind;
  guint rank = count_layers (model, kind, source);

  if (kind != HOL_LAYER_RAMP && style->color != style->layer->color)
    return;

  if (kind == HOL_LAYER_AGENTS)
    style->color = marks[rank % G_N_ELEMENTS (marks)];
  else if (kind == HOL_LAYER_CHANNEL)
    style->color = lights[rank % G_N_ELEMENTS (lights)];
  else if (kind == HOL_LAYER_RAMP)
    {
      if (style->color == style->layer->color)
        style->color = grounds[rank % G_N_ELEMENTS (grounds)];
      if (style->low_color == style->layer->low_color)
        style->low_color = hol_color_mix (0x000000, to_grey (style->low_color), 0.5);
    }
}

/* Leaves @color alone unless the user has chosen another. */
static void
take_chosen_color (const HolDisplay *self, const char *stem, const char *ending, guint32 *color)
{
  g_autofree char *id = g_strconcat (stem, ending, NULL);
  const HolParam *param = hol_list_find (&self->settings->params, id);

  if (param != NULL && param->kind == HOL_KIND_COLOR
      && self->values[param->name.index] != param->default_value)
    *color = (guint32) self->values[param->name.index];
}

HolLayerStyle
hol_display_get_style (const HolDisplay *self, guint layer)
{
  const HolLayer *spec = get_layer (self->model, layer);
  const char *lone_grid = get_lone_grid (self);
  HolLayerStyle style = {
    .layer = spec,
    .is_shown = get_layer_setting (self, "show_", layer, "") != 0,
    .has_trails = spec->trail_steps > 0 && get_setting (self, "show_trails", FALSE) != 0,
    .color = spec->color,
    .high = spec->high,
  };

  if (spec->kind == HOL_LAYER_RAMP)
    {
      style.color = (guint32) get_layer_setting (self, "", layer, "_high_color");
      style.low_color = (guint32) get_layer_setting (self, "", layer, "_low_color");
    }
  else if (spec->kind == HOL_LAYER_CHANNEL)
    style.high =
        spec->low + (spec->high - spec->low) / get_layer_setting (self, "", layer, "_gain");

  if (spec->kind != HOL_LAYER_RAMP)
    take_chosen_color (self, self->layer_ids[find_color_source (self->model, layer)], "_color",
                       &style.color);
  if (lone_grid != NULL && hol_layer_draws_grid (spec))
    style.is_shown = style.is_alone = g_str_equal (lone_grid, self->layer_ids[layer]);

  if (get_setting (self, "palette", PALETTE_STANDARD) == PALETTE_COLOR_BLIND)
    use_color_blind_palette (self->model, layer, &style);

  return style;
}

GHashTable *
hol_display_dup_palette (const HolDisplay *self)
{
  GHashTable *palette = hol_palette_new ();

  for (guint i = 0; i < hol_list_length (&self->model->observables); i++)
    {
      const HolObservable *species = hol_list_get (&self->model->observables, i);
      guint32 color = G_MAXUINT32;
      guint layer;

      if (g_ptr_array_find (self->model->layers, hol_schema_find_layer_of (self->model, species),
                            &layer))
        color = hol_display_get_style (self, layer).color;
      else
        take_chosen_color (self, species->name.id, "_line_color", &color);
      if (color != G_MAXUINT32)
        g_hash_table_insert (palette, g_strdup (species->name.label),
                             GUINT_TO_POINTER (HOL_INK_RGB + color));
    }
  return palette;
}
