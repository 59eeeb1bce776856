/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-kalman.h"

#include <gsl/gsl_rng.h>

/* So many particles are solved at once. */
#define HOL_SWARM_BATCH 32

/* Particles that follow one group of a fit, each with process noise of its own. Each thread needs
 * its own swarm. */
typedef struct
{
  const HolFitter *fitter;
  const double *point;
  gsize n_particles;
  gsize n_states;
  gsl_rng *random;
  HolEnsemble *ensemble;
  double *states; /* [particle * n_states + state] */
  double *owed;   /* for each particle, the time whose noise it has not had yet */
} HolSwarm;

HolSwarm *hol_swarm_new (const HolFitter *fitter, gsize n_particles, guint64 seed);
void hol_swarm_free (HolSwarm *self);

/* Draws the particles from what @kalman believes, after it has followed @group at @point. The point
 * must last until the next call. */
void hol_swarm_scatter (HolSwarm *self, HolKalman *kalman, guint group, const double *point);

/* Leaves them owed the last of their noise. */
gboolean hol_swarm_advance (HolSwarm *self, double from, double to, GError **error);

/* The variance of that noise. */
double hol_swarm_get_debt (const HolSwarm *self, gsize particle, guint state);

/* Adds @shift to the logarithm of a state's @value, or to the value if it is signed. */
void hol_swarm_move (const HolSwarm *self, guint state, double *value, double shift);

/* From a normal law about 0. */
double hol_swarm_draw (const HolSwarm *self, double variance);

/* A particle's value of any quantity. */
double hol_swarm_measure (HolSwarm *self, gsize particle, guint quantity);

/* Cholesky's factor, row by row, of a matrix that may be singular. */
double *hol_factorize_covariance (const double *covariance, gsize n);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolSwarm, hol_swarm_free)
