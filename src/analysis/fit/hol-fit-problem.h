/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/hol-series.h>
#include <equation/hol-system.h>

/* What to fit to what, and by which rules. Make one, change its fields, and pass it to
 * hol_fit_new(). A model's quantities are its states, and then the formulas that it reports. */

#define HOL_FIT_MAX_ROWS 100000
#define HOL_FIT_MAX_GROUPS 1000
#define HOL_FIT_MAX_UNKNOWNS 100
#define HOL_FIT_MAX_PARTICLES 1000000

/* An origin that is the first time with a value to fit, whatever is fixed. */
#define HOL_ORIGIN_AT_FIRST_VALUE INFINITY

/* A forecast for a quarter of the record's length, or as far as the covariates go. */
#define HOL_FORECAST_USUAL INFINITY

typedef enum
{
  HOL_NOISE_BOTH,
  HOL_NOISE_OBSERVATION, /* the equations are exact */
  HOL_NOISE_PROCESS,     /* the data are */
} HolNoise;

typedef enum
{
  HOL_RESIDUALS_LOG,
  HOL_RESIDUALS_RAW,
} HolResiduals;

/* What log residuals do about zeros, which have no logarithm. */
typedef enum
{
  HOL_ZEROS_KEEP, /* as counts, or else as too few to detect */
  HOL_ZEROS_DROP,
  HOL_ZEROS_LOG1P,
} HolZeros;

typedef enum
{
  HOL_COUNTS_IF_ZEROS, /* whole numbers are negative binomial if some of them are 0 */
  HOL_COUNTS_NO,
  HOL_COUNTS_POISSON,
  HOL_COUNTS_NEGATIVE_BINOMIAL,
} HolCounts;

/* The words for those, in options and files. */
#define HOL_NOISE_WORDS ((const char *const[]){ "both", "observation", "process", NULL })
#define HOL_RESIDUALS_WORDS ((const char *const[]){ "log", "raw", NULL })
#define HOL_ZEROS_WORDS ((const char *const[]){ "keep", "drop", "log1p", NULL })
#define HOL_COUNTS_WORDS                                                                           \
  ((const char *const[]){ "auto", "no", "poisson", "negative-binomial", NULL })

typedef enum
{
  HOL_EFFORT_FULL,
  HOL_EFFORT_SEARCH, /* no profile intervals */
  HOL_EFFORT_BRIEF,  /* and no long search where the model fits badly */
  HOL_EFFORT_QUICK,  /* and few starts, and less precision */
} HolFitEffort;

typedef struct
{
  double fixed; /* NaN to estimate it */
  double start; /* a guess to try among the others, or NaN */
  double low;   /* at first, the parameter's legal range */
  double high;
  gboolean is_separate; /* it has a value of its own in each group */

  /* A column that gives it its values, or NULL. It is one of the data's, or of @input, which the
   * problem owns. */
  const HolSeriesColumn *covariate;
  HolSeries *input;
} HolFitSetting;

typedef struct
{
  guint quantity;
  const HolSeriesColumn *column;
} HolFitMap;

typedef struct
{
  HolSchema *schema;
  HolSystem *system;
  HolSeries *data; /* which must not change while the problem or its fit lives */

  GArray *maps;                  /* HolFitMap; several for one quantity are replicates */
  const HolSeriesColumn *groups; /* whose levels are separate experiments, or NULL */

  /* For each parameter of the schema. Initial values are parameters too. */
  HolFitSetting *settings;

  /* The σ of each state and the τ of each quantity, or NaN to estimate it. */
  double *sigmas;
  double *taus;

  HolNoise noise;
  HolResiduals residuals;
  HolZeros zeros;
  HolCounts counts;

  double from;
  double to;
  double origin;   /* of the initial values, or NaN for the usual */
  double holdout;  /* later rows are predicted and not fitted */
  double forecast; /* the time to predict up to, or NaN */

  guint n_particles; /* in each filter that checks the likelihood, or 0 */
  guint64 seed;      /* for those */

  HolFitEffort effort;
  guint n_threads; /* 0 for every processor; the result is the same */
} HolFitProblem;

/* Whether a model is all in its equations. @system may be NULL. */
gboolean hol_fit_takes_system (const HolSystem *system);

/* The same, with an error about the model called @name. */
gboolean hol_fit_check_system (const HolSystem *system, const char *name, GError **error);

/* With both noises, log residuals, every zero, all times, and everything free. A state takes the
 * column with its own id, if there is one. */
HolFitProblem *hol_fit_problem_new (HolSchema *schema, HolSystem *system, HolSeries *data);

/* The same values and rules for another model, so that the AICcs of the two fits can be compared.
 * It must have a quantity with the id of each that is observed in @first. */
HolFitProblem *hol_fit_problem_new_rival (const HolFitProblem *first,
                                          HolSchema *schema,
                                          HolSystem *system,
                                          GError **error);

HolFitProblem *hol_fit_problem_copy (const HolFitProblem *self);
void hol_fit_problem_free (HolFitProblem *self);

/* Takes from @other all that names no part of a model, and its covariates and separate parameters
 * where the names are the same. */
void hol_fit_problem_take_rules (HolFitProblem *self, const HolFitProblem *other);

/* Asks for the one solution that is closest to the logarithms of the values that are not 0. */
void hol_fit_problem_use_least_squares (HolFitProblem *self);

guint hol_fit_problem_get_n_quantities (const HolFitProblem *self);
const HolNamed *hol_fit_problem_get_quantity (const HolFitProblem *self, guint quantity);
gboolean hol_fit_problem_find_quantity (const HolFitProblem *self, const char *id, guint *quantity);

/* The @nth column that is fitted to @quantity, or NULL. */
const HolSeriesColumn *
hol_fit_problem_get_column (const HolFitProblem *self, guint quantity, guint nth);

/* The first takes the place of any that it had, and may be given NULL. */
void
hol_fit_problem_set_column (HolFitProblem *self, guint quantity, const HolSeriesColumn *column);
void
hol_fit_problem_add_column (HolFitProblem *self, guint quantity, const HolSeriesColumn *column);

/* Whether it is a real number that the rates or a fitted formula depend on, and no initial value.
 */
gboolean hol_fit_problem_is_rate (const HolFitProblem *self, const HolParam *param);

/* Whether a fit estimates @param unless it is fixed: an initial value, or a rate with no covariate.
 */
gboolean hol_fit_problem_can_estimate (const HolFitProblem *self, const HolParam *param);

guint hol_fit_problem_get_n_levels (const HolFitProblem *self);
gboolean hol_fit_problem_row_has_level (const HolFitProblem *self, guint row, guint level);

/* The rows of one level of the groups, from time @from to time @to, with a column for each
 * quantity. Replicates are further rows with the same time. */
HolSeries *
hol_fit_problem_list_rows (const HolFitProblem *self, guint level, double from, double to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolFitProblem, hol_fit_problem_free)
