/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fitter.h"

#include <gsl/gsl_matrix.h>

/* The misfit of a model to samples. Each thread needs its own.
 *
 * The true sum of squares of a cycle has a minimum for every way of slipping by whole periods. Two
 * easier measures lead toward the right one. */
typedef struct _HolObjective HolObjective;

typedef enum
{
  HOL_MISFIT_SLOPES,   /* the rates at the data against the data's slopes, with no integration */
  HOL_MISFIT_TETHERED, /* a solution that is pulled toward each observation as it passes it */
  HOL_MISFIT_SQUARES,
  HOL_MISFIT_DEVIANCE, /* -2 ln of the likelihood; its residuals are in standard deviations */
} HolMisfit;

typedef struct
{
  HolMisfit measure;
  double pull;      /* of the tether: the share of each error that is taken away */
  double tolerance; /* of the solver */
  guint max_iterations;

  /* A descent whose sum of squares is above this is given only so much work. 0 for no limit. */
  double sse_to_beat;

  gboolean is_soft; /* a tether that makes light of large residuals */

  /* Unless it is 0, a descent that starts near its minimum stops at a full step that gains less. */
  double enough;
} HolSearchStage;

#define HOL_FINAL_TOLERANCE 1e-10

/* Whether there are so many unknowns that the work on each has to be spared. */
static inline gboolean
hol_fitter_is_large (const HolFitter *self)
{
  return self->n_unknowns > 20;
}

/* By the measure that the fit is to minimize. */
static inline HolSearchStage
hol_fitter_get_stage (const HolFitter *self, double tolerance, guint max_iterations)
{
  return (HolSearchStage){ self->is_least_squares ? HOL_MISFIT_SQUARES : HOL_MISFIT_DEVIANCE, 0,
                           tolerance, max_iterations };
}

/* For results, as opposed to the search for them. */
static inline HolSearchStage
hol_fitter_get_final_stage (const HolFitter *self)
{
  return hol_fitter_get_stage (self, HOL_FINAL_TOLERANCE, 300);
}

/* @samples are the fitter's or a thinning of them. Both must outlive the objective. */
HolObjective *hol_objective_new (const HolFitter *fitter,
                                 const HolFitSamples *samples,
                                 HolSearchStage stage,
                                 GCancellable *cancellable);
void hol_objective_free (HolObjective *self);

/* Returns the misfit, which is infinite if the equations cannot be solved or the fit is
 * cancelled. @residuals has room for one for each of the samples' values, or is NULL. */
double hol_objective_evaluate (HolObjective *self, const double *values, double *residuals);

/* Sets the slope of each residual along the axis of @unknown, by a central difference over which
 * they hardly bend. Fails if that would take a step shorter than @least_step. */
gboolean hol_objective_differentiate (
    HolObjective *self, const double *values, guint unknown, double least_step, double *slopes);

/* Moves @values down to a minimum, and returns the misfit there. @is_held, unless NULL,
 * says for each unknown whether to leave it alone. */
double hol_objective_minimize (HolObjective *self, double *values, const gboolean *is_held);

/* Whether the last descent stopped for that reason. */
gboolean hol_objective_had_enough (const HolObjective *self);

/* Returns the farthest that @unknown, which is not held, can go in @direction with a misfit of no
 * more than @goal, or NaN if that is not soon found. @values start near there, and end nearer. The
 * stage says what is enough. */
double hol_objective_seek_end (HolObjective *self,
                               double *values,
                               const gboolean *is_held,
                               guint unknown,
                               int direction,
                               double goal);

/* A matrix J, with a column for each unknown, such that JᵀJ is half the expected curvature of the
 * misfit along their axes. Those that @is_held have 0s. */
gsl_matrix *
hol_objective_get_sensitivities (HolObjective *self, const double *values, const gboolean *is_held);

/* The sum of squares of a level line through each quantity's data. */
double hol_measure_level_line (const HolFitSamples *samples, HolMisfit measure);

/* Whether the solution turns more often than it was sampled, and not because of its seasons. Such a
 * cycle can be tuned to pass through evenly spaced data as well as the real one does. */
gboolean hol_objective_is_aliased (HolObjective *self, const double *values);

/* The steps that the solver has tried so far. */
guint64 hol_objective_get_n_steps (const HolObjective *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolObjective, hol_objective_free)
