/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fit.h"

/* An ODE laid over a run or a table, and what it predicts of the rest. It never changes, so threads
 * share it. */

typedef enum
{
  HOL_OVERLAY_FITTED,
  HOL_OVERLAY_BY_HAND,
  HOL_OVERLAY_PREDICTED,
} HolOverlayMode;

/* What an overlay starts on. The strings belong to the schema or series that it was chosen for. */
typedef struct
{
  const char *model; /* the id of an ODE model, or NULL if no overlay applies */
  HolOverlayMode mode;
  const char *columns[2]; /* prey and predator; or a lone population and NULL */
  const char *reason;     /* why no overlay applies */
} HolOverlayChoice;

/* The pair that the model names; or else its prey and predator, or its producer and prey; or else
 * its only population. */
HolOverlayChoice hol_overlay_choose (const HolSchema *schema);

/* The same for a table, from the roles of its columns. */
HolOverlayChoice hol_overlay_choose_for_series (const HolSeries *series);

typedef struct
{
  char *label;   /* such as "Mean of Hare, γ/δ" */
  double theory; /* NaN where there is none, as for the period of what does not cycle */
  double observed;
} HolPrediction;

typedef struct
{
  HolSchema *schema;
  HolOverlayMode mode;
  double *values; /* for every parameter of the ODE; initial values apply at @from */
  double from;    /* the times of the first and last rows used */
  double to;

  /* From @from on. Past @to it is a forecast. Its columns are in the order of the states, with the
   * ids, labels, units and roles of the columns that they lie over. */
  HolSeries *curve;

  double r2[2]; /* of the logarithms in the window, for each of the request's columns */
  HolQuality quality;
  char *verdict; /* a sentence or two */

  /* The theory against the rows after the window; or, where nothing was fitted, against all the
   * rows from @from on. */
  HolPrediction predictions[4];
  guint n_predictions;
  const char *gap; /* a sentence on why some of them have no number, or NULL */
} HolOverlay;

/* Nothing here is kept, and nothing may change during hol_overlay_new(). */
typedef struct
{
  HolSchema *schema; /* of the ODE */
  HolSystem *system;
  HolOverlayMode mode;

  HolSeries *data;        /* the window and what follows it; a few thousand rows are plenty */
  const char *columns[2]; /* for the ODE's first and second states */
  double from;            /* the window, either end of which may be infinite */
  double to;
  double until; /* where the forecast ends; the curve always reaches the data's last row */

  /* Fitted: an earlier overlay to start from as well, or NULL. */
  const HolOverlay *previous;
  gboolean is_thorough; /* searches as long as a fit does, on every processor */

  /* By hand: a value for every parameter of the ODE. An initial value that is NaN is taken from the
   * data. Predicted: the values of the run, whose schema is @run_schema. */
  const double *values;
  const HolSchema *run_schema;
} HolOverlayRequest;

/* Blocks, on one thread, for a fraction of a second. The error, as when there are too few rows yet,
 * is fit to show in the overlay's place. */
HolOverlay *
hol_overlay_new (const HolOverlayRequest *request, GCancellable *cancellable, GError **error);
HolOverlay *hol_overlay_ref (HolOverlay *self);
void hol_overlay_unref (HolOverlay *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolOverlay, hol_overlay_unref)
