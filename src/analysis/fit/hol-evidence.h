/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-law.h"

/* What a law gives for many truths at once, each of which is known exactly. */

/* As hol_law_scale(). */
void hol_law_scale_all (const HolLaw *self, const double *values, double *scaled, gsize n);

/* One value that was seen. */
typedef struct
{
  const HolLaw *law;
  double value;
  double noise;
  double scaled;
  double peak; /* the logarithm of its probability or density, if it is also the truth */
} HolEvidence;

HolEvidence hol_evidence_new (const HolLaw *law, double value, double noise);

/* Gives the logarithm of its probability or density under each of @truths. */
void hol_evidence_weigh (const HolEvidence *self, const double *truths, double *weights, gsize n);
