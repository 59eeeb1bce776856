/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/bifurcation/hol-diagram.h>
#include <engine/hol-recipe.h>

G_BEGIN_DECLS

/* One computing of a diagram, for a HolRecomputer. */
typedef struct
{
  HolRecipe *recipe;
  HolDiagramRequest request;
  guint number;
  HolDiagram *diagram;
  gint64 duration; /* in microseconds */
  int permille;    /* atomic */
} HolDiagramWork;

/* If @request has no axes, it tries the parameters in turn for one along which something happens.
 */
HolDiagramWork *
hol_diagram_work_new (const HolRecipe *recipe, const HolDiagramRequest *request, guint number);
gboolean hol_diagram_work_do (gpointer self, GCancellable *cancellable, GError **error);
double hol_diagram_work_get_progress (HolDiagramWork *self);
void hol_diagram_work_free (gpointer self);

G_END_DECLS
