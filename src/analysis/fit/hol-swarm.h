/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-kalman.h"

#include <gsl/gsl_rng.h>

/* So many particles are solved at once. */
#define HOL_SWARM_BATCH 32

/* One number for each particle of a batch. */
typedef double HolSwarmRow[HOL_SWARM_BATCH];

/* Particles that follow one group of a fit, each with process noise of its own. The last batch is
 * filled up with some that do not count. Each thread needs its own swarm. */
typedef struct
{
  const HolFitter *fitter;
  const double *point;
  gsize n_particles;
  gsize n_batches;
  gsize n_states;
  gsl_rng *random;
  HolSwarmRow *states; /* [batch * n_states + state] */

  /*< private >*/
  double *owed; /* for each batch, the time whose noise it has not had yet */
  HolEnsemble *ensemble;
  gboolean steps_together; /* by the next tape, and not by the ensemble */
  HolTape *formulas;
  HolTape *outputs;
  double *values; /* that the tapes have */
  HolSwarmRow *results;
} HolSwarm;

HolSwarm *hol_swarm_new (const HolFitter *fitter, gsize n_particles, guint64 seed);
void hol_swarm_free (HolSwarm *self);

/* Draws the particles from what @kalman believes, after it has followed @group at @point. The point
 * must last until the next call. */
void hol_swarm_scatter (HolSwarm *self, HolKalman *kalman, guint group, const double *point);

/* Leaves them owed the last of their noise. */
gboolean hol_swarm_advance (HolSwarm *self, double from, double to, GError **error);

/* The variance of that noise. */
double hol_swarm_get_debt (const HolSwarm *self, gsize batch, guint state);

/* Adds @shifts to the logarithms of a state, or to its values if it is signed. They are used up. */
void hol_swarm_move (HolSwarm *self, gsize batch, guint state, HolSwarmRow shifts);

/* The same with normal draws. */
void hol_swarm_shake (HolSwarm *self, gsize batch, guint state, double variance);

/* From a normal law about 0. */
double hol_swarm_draw (const HolSwarm *self, double variance);

/* Returns a row for each quantity, which lasts until the swarm is next used. */
HolSwarmRow *hol_swarm_measure (HolSwarm *self, gsize batch);

/* Cholesky's factor, row by row, of a matrix that may be singular. */
double *hol_factorize_covariance (const double *covariance, gsize n);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolSwarm, hol_swarm_free)
