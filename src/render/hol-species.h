/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <holling/host/hol-schema-host.h>
#include <render/chart/hol-figure.h>

/* A species is an observable, and in a model with a world the layer that draws it. The two have one
 * colour. Either of these may be NULL. */
const HolLayer *hol_schema_find_layer_of (const HolSchema *self, const HolObservable *observable);
const HolObservable *hol_schema_find_species_of (const HolSchema *self, const HolLayer *layer);

/* A palette is a GHashTable from the labels of species to their HolInks. */
GHashTable *hol_palette_new (void);

/* Gives each species in a chart of a run, and what is laid over it, its colour. @palette may be
 * NULL. */
void hol_chart_apply_palette (HolChart *self, GHashTable *palette);
void hol_figure_apply_palette (HolFigure *self, GHashTable *palette);
