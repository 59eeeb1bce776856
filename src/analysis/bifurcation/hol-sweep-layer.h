/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-diagram.h"

#include <analysis/experiment/hol-design.h>
#include <analysis/experiment/hol-measure.h>

G_BEGIN_DECLS

/* The runs of a sweep, as they lie over a diagram. A parameter is matched with the factor, and a
 * state with the observable, that has its id. */

typedef struct
{
  HolTally mean;
  HolTally low;
  HolTally high;
  HolTally loss; /* 1 for each run in which it died out */
} HolSweptState;

/* A point of the design; or where there are too many, all those in one small part of the diagram.
 */
typedef struct
{
  double at[2];
  guint n_runs;
  HolSweptState states[HOL_DIAGRAM_MAX_STATES];
} HolSweptPlace;

typedef struct
{
  char *name;
  HolStateSet states; /* those that it observed */
  GArray *places;     /* HolSweptPlace, in order along the first axis once it is finished */

  /*< private >*/
  HolDiagramRequest request;
  HolDesign *design;
  guint factors[2];
  guint outcomes[HOL_DIAGRAM_MAX_STATES]; /* of each state's first measure */
  gboolean is_binned;
  GHashTable *indices;
} HolSweepLayer;

/* Refuses a sweep that does not vary just the parameters of the diagram. @outcomes are HolOutcomes.
 */
HolSweepLayer *hol_sweep_layer_new (const char *name,
                                    const HolDiagramRequest *request,
                                    HolDesign *design,
                                    const GArray *outcomes,
                                    GError **error);
void hol_sweep_layer_free (HolSweepLayer *self);

/* @values are the run's outcomes. One outside the diagram is passed over. */
void hol_sweep_layer_add (HolSweepLayer *self, guint run, const double *values);
gboolean hol_sweep_layer_finish (HolSweepLayer *self, GError **error);

/* Sentences on where populations died out. */
GStrv hol_sweep_layer_summarize (const HolSweepLayer *self, const HolDiagram *diagram);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolSweepLayer, hol_sweep_layer_free)

G_END_DECLS
