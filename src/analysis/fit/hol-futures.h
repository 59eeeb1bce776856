/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fit.h"

/* Forecasts by simulation, for where the spread is too wide to follow along a tangent. */
typedef struct _HolFutures HolFutures;

typedef struct
{
  double median; /* of the true value */
  double low;    /* of 95% of new observations */
  double high;
} HolOutlook;

HolFutures *hol_futures_new (const HolFit *fit);
void hol_futures_free (HolFutures *self);

/* Returns [row * n_agreements + quantity], or NULL if most runs fail or the model has events. */
HolOutlook *hol_futures_foresee (HolFutures *self, guint group, const double *times, guint n_times);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolFutures, hol_futures_free)
