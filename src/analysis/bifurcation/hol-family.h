/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-dense.h"
#include "hol-diagram.h"

#include <solver/ode/hol-ode.h>

G_BEGIN_DECLS

/* A smooth model as a function of its state and of the diagram's parameters, with derivatives. */

typedef double HolStateVector[HOL_DIAGRAM_MAX_STATES];
typedef double HolStateMatrix[HOL_DIAGRAM_MAX_STATES * HOL_DIAGRAM_MAX_STATES];

typedef struct
{
  HolStateVector value; /* the rates, or the next state of a map */
  HolStateVector by_param[2];
  HolStateMatrix by_state;
} HolSlopes;

/* A weighted total of the states that never changes. That of @state has a weight of 1. */
typedef struct
{
  HolStateVector weights;
  double total;
  guint state;
} HolConservation;

typedef struct
{
  HolSystem *system;
  guint n;
  guint n_axes;
  HolDiagramAxis axes[2];
  gboolean is_map; /* Euler's steps make one */
  double time_step;

  HolStateSet populations; /* declared so, or unable to turn negative from the initial values */
  HolStateSet per_head;    /* populations that stay at 0 whatever the others do */
  HolStateVector start;
  HolStateVector scales; /* a typical size */
  HolStateVector floors; /* the smallest size at which anything is known to happen */
  double axis_floors[2]; /* the same for a parameter whose range includes 0; otherwise 0 */

  /* Each would make a line of every equilibrium. So the rates are given a pull back to the initial
   * total, which changes nothing there. */
  GArray *conservations; /* HolConservation */
  double pull;           /* a typical rate */

  double at[2];
  double *values;

  /*< private >*/
  gboolean is_euler;
  HolTree *tree;
  HolTape *slopes;
  HolTape *bends;
  double *outputs;
  HolOde *ode;
} HolFamily;

HolFamily *hol_family_new (const HolDiagramRequest *request);
void hol_family_free (HolFamily *self);

void hol_family_set_range (HolFamily *self, guint axis, const HolDiagramAxis *range);
void hol_family_move (HolFamily *self, guint axis, double value);
void hol_family_move_to (HolFamily *self, const double *at);

/* A solver for the present place. */
HolOde *hol_family_get_ode (HolFamily *self);

/* Return FALSE where the model has no value or no slope. The second gives 0 at an equilibrium, or
 * at a point of a map that comes back after @n_steps. */
gboolean hol_family_evaluate (HolFamily *self, const double *state, HolSlopes *slopes);
gboolean
hol_family_find_change (HolFamily *self, const double *state, guint n_steps, HolSlopes *change);

/* The second derivative along @a and @b; or with @c, the third. */
void hol_family_bend (HolFamily *self,
                      const double *state,
                      const double complex *a,
                      const double complex *b,
                      const double complex *c,
                      double complex *result);

/* The states that are 0 and stay so, whatever the parameters and the other states are. */
HolStateSet hol_family_find_absent (HolFamily *self, const double *state);

/* The sizes of change that count as 1 along a branch, whatever the units. */
double hol_family_get_state_unit (const HolFamily *self, guint state, double value);
double hol_family_get_axis_unit (const HolFamily *self, guint axis, double value);

/* Gives @state the totals that are conserved. Returns FALSE if that takes a population under 0. */
gboolean hol_family_conserve (const HolFamily *self, double *state);

/* Gives @solution these eigenvalues or multipliers, the largest first, as the model has them
 * without the pull. */
void hol_family_set_eigenvalues (const HolFamily *self,
                                 HolSolution *solution,
                                 const double complex *values,
                                 guint n_values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolFamily, hol_family_free)

G_END_DECLS
