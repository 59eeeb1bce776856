/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-species.h"

#include <render/chart/hol-chart-private.h>
#include <render/chart/hol-figure-private.h>

static gboolean
draws (const HolLayer *layer, const HolObservable *observable)
{
  return layer->kind <= HOL_LAYER_AGENTS
         && (g_str_equal (layer->label, observable->name.label)
             || (layer->filter == NULL && g_str_equal (layer->state, observable->name.id)));
}

const HolLayer *
hol_schema_find_layer_of (const HolSchema *self, const HolObservable *observable)
{
  for (guint i = 0; i < self->layers->len; i++)
    if (draws (self->layers->pdata[i], observable))
      return self->layers->pdata[i];
  return NULL;
}

const HolObservable *
hol_schema_find_species_of (const HolSchema *self, const HolLayer *layer)
{
  for (guint i = 0; i < hol_list_length (&self->observables); i++)
    {
      const HolObservable *observable = hol_list_get (&self->observables, i);

      if (draws (layer, observable) && hol_schema_find_layer_of (self, observable) == layer)
        return observable;
    }
  return NULL;
}

GHashTable *
hol_palette_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
look_up (GHashTable *palette, const char *species, HolInk *ink)
{
  gpointer found;

  if (species != NULL && g_hash_table_lookup_extended (palette, species, NULL, &found))
    *ink = GPOINTER_TO_UINT (found);
}

void
hol_chart_apply_palette (HolChart *self, GHashTable *palette)
{
  for (guint i = 0; palette != NULL && i < self->traces->len; i++)
    {
      HolTrace *trace = self->traces->pdata[i];

      if (trace->species != NULL)
        look_up (palette, trace->species, &trace->ink);
      else if (trace->follows != NULL && self->kind == HOL_CHART_SERIES)
        trace->ink = trace->follows->ink;
    }
  for (guint i = 0; palette != NULL && i < self->bars->len; i++)
    {
      GArray *parts = g_array_index (self->bars, HolChartBar, i).parts;

      for (guint j = 0; j < parts->len; j++)
        look_up (palette, g_array_index (parts, HolChartBarPart, j).label,
                 &g_array_index (parts, HolChartBarPart, j).ink);
    }
}

void
hol_figure_apply_palette (HolFigure *self, GHashTable *palette)
{
  for (guint i = 0; i < self->cells->len; i++)
    hol_chart_apply_palette (g_array_index (self->cells, HolFigureCell, i).chart, palette);
}
