/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* How the values of one quantity scatter about the truth. */

typedef enum
{
  HOL_LAW_LOG, /* their logarithms are normal */
  HOL_LAW_RAW,
  HOL_LAW_LOG1P,
  HOL_LAW_COUNT, /* negative binomial, with the variance μ + τ²μ²: Poisson's where τ is 0 */
} HolLawKind;

typedef struct
{
  HolLawKind kind;
  double limit;      /* a 0 stands for anything under this; or 0 */
  double resolution; /* the variance of rounding, which keeps exact data from being certain */
} HolLaw;

/* A normal belief about a quantity, on its law's scale. */
typedef struct
{
  double mean;
  double variance;
} HolBelief;

/* What one value says against a belief. */
typedef struct
{
  double deviance; /* -2 ln of the value's probability or density */
  double residual; /* in standard deviations */

  /* The belief's mean moves by its variance times the first, and its variance falls by its square
   * times the second. */
  double shift;
  double shrinkage;

  /* Fisher's information is w (d mean)² + (w d scatter)² / 2, for the weight w. */
  double mean;
  double scatter;
  double weight;
} HolInnovation;

/* Puts a true value on the scale where its error is added. */
double hol_law_scale (const HolLaw *self, double value);
double hol_law_unscale (const HolLaw *self, double scaled);

/* A scale for comparing values with predictions. It is the law's own, but that zeros are finite. */
double hol_law_compare (const HolLaw *self, double value);

/* @noise is τ² in all of these. */

/* What @value says by itself. It is not 0, unless the law is raw or log1p. */
HolBelief hol_law_believe (const HolLaw *self, double value, double noise);

HolInnovation hol_law_observe (const HolLaw *self, double value, HolBelief belief, double noise);

/* The quantile of a coming value that is @z standard deviations out, for a normal law. The
 * variances are widened by (@t / z)², for what is not known of them. */
double hol_law_predict (const HolLaw *self, HolBelief belief, double noise, double z, double t);
