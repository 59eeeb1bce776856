/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/bifurcation/hol-diagram.h>
#include <app/study/hol-study.h>
#include <engine/study/hol-stored-diagram.h>

G_BEGIN_DECLS

/* A bifurcation diagram in a study. It has the model and the values of a run for as long as that is
 * open, and is computed again when they change. What is saved is the question, since the answer is
 * soon found again. */
#define HOL_TYPE_DIAGRAM_ITEM (hol_diagram_item_get_type ())
G_DECLARE_FINAL_TYPE (HolDiagramItem, hol_diagram_item, HOL, DIAGRAM_ITEM, HolItem)

/* Whether @item is a run of well-mixed equations, or of another form of them. */
gboolean hol_item_can_have_diagram (HolItem *item);

/* It chooses a parameter along which something happens. */
HolDiagramItem *hol_diagram_item_new (HolItem *run);
HolDiagramItem *
hol_diagram_item_load (const HolStoredItem *stored, HolCatalog *catalog, const char *study_path);

/* NULL if its model is missing. */
const HolRecipe *hol_diagram_item_get_recipe (HolDiagramItem *self);
void hol_diagram_item_set_value (HolDiagramItem *self, const HolParam *param, double value);

/* It has no axes until they are chosen, and is good until the item next changes. */
HolDiagramRequest hol_diagram_item_get_request (HolDiagramItem *self);

/* A second axis with no parameter is none. */
void hol_diagram_item_set_axis (HolDiagramItem *self, guint index, const HolDiagramAxis *axis);
void hol_diagram_item_set_orbits (HolDiagramItem *self, gboolean has_orbits);

/* The last that was computed, or NULL; and whether it answers the present request. */
HolDiagram *hol_diagram_item_get_diagram (HolDiagramItem *self);
gboolean hol_diagram_item_is_current (HolDiagramItem *self);
const char *hol_diagram_item_get_failure (HolDiagramItem *self);

/* From 0 to 1 while it is being computed, and otherwise NaN. */
double hol_diagram_item_get_progress (HolDiagramItem *self);
void hol_diagram_item_compute (HolDiagramItem *self);
void hol_diagram_item_cancel (HolDiagramItem *self);

/* Starts its run again, or a new one, at a place in the diagram. @state may be NULL. */
void hol_diagram_item_start_run (HolDiagramItem *self, const double *at, const double *state);

G_END_DECLS
