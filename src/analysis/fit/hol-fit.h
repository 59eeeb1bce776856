/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fit-problem.h"
#include "hol-law.h"
#include <gio/gio.h>
#include <gsl/gsl_matrix.h>

/* A model's equations fitted to a series. It never changes, so threads share it. */

typedef struct _HolFitter HolFitter;

typedef enum
{
  HOL_ESTIMATE_FOUND,
  HOL_ESTIMATE_FIXED,
  HOL_ESTIMATE_COLLAPSED,    /* it ran to a bound, or off toward infinity */
  HOL_ESTIMATE_UNIDENTIFIED, /* quite other values fit as well */
  HOL_ESTIMATE_OBSERVED,     /* an initial value that is the first of the data */
} HolEstimateStatus;

typedef struct
{
  HolEstimateStatus status;
  double value;
  double se; /* NaN where there is none */

  /* The 95% interval. An end that the data do not close is the parameter's bound, which may be
   * infinite. One that could not be computed is NaN, as both are unless it @has_interval. */
  double low;
  double high;
  gboolean has_interval;

  /* Of a rate or an initial value. */
  const HolParam *param;
  const HolState *state; /* whose initial value this is, or NULL for a rate */
  const char *group;     /* whose alone it is, or NULL */
  guint slot;
  int unknown; /* its row in the fit's covariance, or -1 */
} HolEstimate;

/* Root mean squares of the errors of predictions, on the scale of hol_law_compare(). */
typedef struct
{
  guint n;
  double model;
  double last;       /* if each were the value before it */
  double mean;       /* or the mean of those fitted */
  double regression; /* or linear in the values before it */
  guint n_covered;   /* by the 95% band */
} HolScore;

/* How one quantity agrees with its columns. */
typedef struct
{
  const HolNamed *name;
  gboolean is_state;
  const HolSeriesColumn *column; /* the first; NULL if not observed, and then n is 0 */
  HolLaw law;
  guint n;
  guint n_missing; /* cells in the window that were left out */
  guint n_zeros;
  double r2;              /* NaN where there is none, as for the rest */
  double autocorrelation; /* of each residual with the next */
  double pattern; /* the chance that noise is as autocorrelated, over the first three lags */

  HolEstimate sigma;
  HolEstimate tau;
  double process_share; /* of the variance that both add from one row to the next */

  HolScore ahead;    /* of each row from those before it; only with process noise */
  HolScore held_out; /* of the rows after the fit's, from its end */
} HolAgreement;

typedef enum
{
  HOL_QUALITY_POOR,
  HOL_QUALITY_FAIR,
  HOL_QUALITY_GOOD,
} HolQuality;

/* What a fit has for one group of its data. Where these series have columns for each quantity, they
 * leave out formulas that were not fitted. */
typedef struct
{
  const char *name;  /* NULL unless the problem has groups */
  double *values;    /* for every parameter of the schema */
  double start_time; /* at which the initial values apply */
  double end_time;   /* of the last value used */

  /* The rows in the window. Each quantity that was observed has the columns ID_data, ID_fitted and
   * ID_residual, and in a fit by likelihood ID_innovation. Any other has only ID_fitted. */
  HolSeries *points;

  /* The solution, closely sampled, with a column under each quantity's id. One that was observed
   * has the label, unit and role of its data. With process noise it starts again after each value,
   * and a row of NaNs marks the break. */
  HolSeries *curve;

  /* ID_median, ID_low and ID_high, from the end on. It is NULL unless asked for, as is the next. */
  HolSeries *forecast;
  HolSeries *held_out; /* ID_data, and then the same */
} HolFitPart;

typedef struct
{
  const HolFitProblem *problem;
  gboolean is_least_squares;

  HolEstimate *estimates; /* the rates, and then the initial values */
  guint n_estimates;
  HolEstimate period;       /* its value is NaN unless the model cycles */
  gboolean has_limit_cycle; /* or else the period is that of small swings */

  HolAgreement *agreements; /* for each state, and then perhaps for each formula */
  guint n_agreements;
  guint n_states;

  HolFitPart *parts;
  guint n_parts;

  double start_time; /* the earliest of the parts' */
  double end_time;   /* and the latest */
  guint n;           /* values that count */
  guint n_free;
  double sse;
  double log_likelihood; /* of the values themselves */
  double aicc;           /* NaN if there are too few values */

  /* By particle filters, or NaN. */
  double exact_log_likelihood;
  double exact_log_likelihood_se;

  HolQuality quality;
  char *verdict;       /* one sentence */
  GPtrArray *warnings; /* sentences, the gravest first */
  GPtrArray *notes;    /* sentences on how the data were taken */

  /*< private >*/
  HolFitter *fitter;
  double *point;
  gsl_matrix *covariance; /* of the unknowns, or NULL if there are none */
  double *doubted_point;  /* see hol_fitter_doubt() */
  gsl_matrix *doubted_covariance;
} HolFit;

/* Called on any of the fit's threads, but on one at a time. */
typedef void (*HolFitProgressFunc) (double fraction, gpointer user_data);

/* Searches from many starts, and blocks until it is done. Data that cannot be fitted give an error
 * that names the cause. Cancelling gives G_IO_ERROR_CANCELLED during the search, and after it a fit
 * without intervals. @progress may be NULL. */
HolFit *hol_fit_new (const HolFitProblem *problem,
                     GCancellable *cancellable,
                     HolFitProgressFunc progress,
                     gpointer user_data,
                     GError **error);
HolFit *hol_fit_ref (HolFit *self);
void hol_fit_unref (HolFit *self);

/* Whether the series of the fit's parts have columns for it. */
static inline gboolean
hol_agreement_is_shown (const HolAgreement *self)
{
  return self->is_state || self->column != NULL;
}

/* The values of a quantity's column in one of those, such as that with the @ending "_data". */
const double *
hol_agreement_get_values (const HolAgreement *self, const HolSeries *series, const char *ending);

/* One less the ratio of the model's squared error to that of the best naive forecast. */
double hol_score_get_skill (const HolScore *self);

/* Like "73% process, 27% observation", translated, or empty. */
char *hol_agreement_describe_noise (const HolAgreement *self);

/* Doubles: each time at which a covariate changes in a part, and its value. The last pair is where
 * it runs out. */
GArray *hol_fit_list_covariate (const HolFit *self, guint part, const HolParam *param);

/* NaN unless both were estimated. */
double hol_fit_get_covariance (const HolFit *self, const HolEstimate *a, const HolEstimate *b);

/* "r", or for a group's own "low:r". */
char *hol_estimate_dup_id (const HolEstimate *self);

/* Like "0.43 to 0.67", translated, or empty. */
char *hol_estimate_describe_interval (const HolEstimate *self, int n_digits);

/* The first part's solution with no noise, to the time @until, or as far toward it as the solution
 * goes. It has more than @n_points if it cycles too fast for so few. */
HolSeries *hol_fit_solve (const HolFit *self, double until, guint n_points);

/* "good", "fair" or "poor", for files, and the same translated. */
const char *hol_quality_get_id (HolQuality quality);
const char *hol_quality_get_label (HolQuality quality);

/* A word or two for a table's last column, translated; empty for HOL_ESTIMATE_FOUND. */
const char *hol_estimate_status_get_label (HolEstimateStatus status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolFit, hol_fit_unref)
