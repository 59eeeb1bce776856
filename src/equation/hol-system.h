/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-pieces.h"
#include <holling/host/hol-schema-host.h>

/* A model's equations, bound to its schema. Once built it never changes, so threads share it.
 * The schema must outlive any use of it. */
typedef struct _HolSystem HolSystem;

/* The way that the condition of an event has to pass 0. */
typedef enum
{
  HOL_DIRECTION_DOWN = -1,
  HOL_DIRECTION_EITHER,
  HOL_DIRECTION_UP,
} HolDirection;

/* What sets off an event, and what the event does: some states take new values, all at once. */
typedef struct
{
  const char *label;
  gboolean is_marked; /* on charts */
  HolNodeId condition;
  HolDirection direction;
  GArray *states; /* guint */
  GArray *values; /* HolNodeId */
} HolTrigger;

typedef struct
{
  GArray *states; /* guint: the one in each slot of the past */
  GArray *lags;   /* HolNodeId */
  double longest; /* that a lag is expected to be, or 0 */
} HolDelaySet;

/* White noise is drawn a whole number of times in each @interval. Both are NULL if there is none,
 * or if it is drawn at each step. */
typedef struct
{
  const HolParam *interval;
  const HolState *n_parts; /* a scalar: see hol_install_white_noise() */
} HolWhiteNoise;

/* What an analysis may need of a system. */
typedef enum
{
  HOL_SYSTEM_WELL_MIXED = 1 << 0,      /* its states are numbers, and not grids */
  HOL_SYSTEM_CONTINUOUS = 1 << 1,      /* it has rates of change, as a map has not */
  HOL_SYSTEM_WHOLLY_DECLARED = 1 << 2, /* no code of the model's has a part in its dynamics */
  HOL_SYSTEM_DECLARES_START = 1 << 3,  /* parameters alone give its initial state */
  HOL_SYSTEM_DETERMINISTIC = 1 << 4,   /* it draws no random numbers */
  HOL_SYSTEM_UNDELAYED = 1 << 5,       /* its present state is all that it goes on from */
  HOL_SYSTEM_EVENTLESS = 1 << 6,       /* no event makes its state jump */
  HOL_SYSTEM_CLOSED_FORM = 1 << 7,     /* its formulas look nothing up in a table of data */
  HOL_SYSTEM_AUTONOMOUS = 1 << 8,      /* its rates do not depend on the time */

  /* Parameters are all that it takes to solve it, with no world. */
  HOL_SYSTEM_STANDS_ALONE = HOL_SYSTEM_WELL_MIXED | HOL_SYSTEM_CONTINUOUS
                            | HOL_SYSTEM_WHOLLY_DECLARED | HOL_SYSTEM_DECLARES_START
                            | HOL_SYSTEM_DETERMINISTIC | HOL_SYSTEM_UNDELAYED,

  /* Its rates are the whole of it. */
  HOL_SYSTEM_PLAIN_ODE = HOL_SYSTEM_WELL_MIXED | HOL_SYSTEM_CONTINUOUS | HOL_SYSTEM_WHOLLY_DECLARED
                         | HOL_SYSTEM_DETERMINISTIC | HOL_SYSTEM_UNDELAYED | HOL_SYSTEM_EVENTLESS
                         | HOL_SYSTEM_CLOSED_FORM,
} HolCapabilities;

/* How the formula of a state takes it forward. */
typedef enum
{
  HOL_METHOD_ADAPTIVE, /* it is a rate, which is integrated to within a tolerance */
  HOL_METHOD_EULER,    /* it is a rate, which holds for a whole time step */
  HOL_METHOD_MAP,      /* it is the state's next value */
} HolMethod;

HolSystem *hol_system_ref (HolSystem *self);
void hol_system_unref (HolSystem *self);

/* @self may be NULL, for a model with no equations, which has no capabilities. */
gboolean hol_system_has (const HolSystem *self, HolCapabilities capabilities);

/* The same, with an error that says why not. It reads well after "X cannot be fitted: ". */
gboolean hol_system_require (const HolSystem *self, HolCapabilities capabilities, GError **error);

static inline gboolean
hol_system_is_spatial (const HolSystem *self)
{
  return self != NULL && !hol_system_has (self, HOL_SYSTEM_WELL_MIXED);
}

HolMethod hol_system_get_method (const HolSystem *self, const double *values);
double hol_system_get_time_step (const HolSystem *self, const double *values);

const HolSchema *hol_system_get_schema (const HolSystem *self);

/* What its author may not expect, as sentences to show at the start of a run. */
const GPtrArray *hol_system_get_remarks (const HolSystem *self);

guint hol_system_get_n_states (const HolSystem *self);
const HolState *hol_system_get_state (const HolSystem *self, guint state);

/* The parameter that holds a state's initial value, or NULL if a formula gives that, or the model
 * starts it itself. */
const HolParam *hol_system_get_initial_param (const HolSystem *self, guint state);

/* The state at the start of a run, with 0 for any that the model starts itself. */
double *hol_system_dup_initial_state (const HolSystem *self, const double *values);

/* The same, in every @stride'th place of @state. */
void
hol_system_get_start (const HolSystem *self, const double *values, double *state, gsize stride);

/* Whether a state is a population: one that reaches 0 stays there while its rate is negative. */
gboolean hol_system_is_non_negative (const HolSystem *self, guint state);

/* Whether any formula depends on @param, as none does on a plain initial value or on dt. */
gboolean hol_system_uses_param (const HolSystem *self, const HolParam *param);

/* The same for one of hol_system_get_outputs(). */
gboolean hol_system_output_uses_param (const HolSystem *self, guint output, const HolParam *param);

/* Whether its author wrote the time in any formula, as for a season or a date. @self may be NULL.
 */
gboolean hol_system_reads_clock (const HolSystem *self);

/* Whether a formula compares @param with the time, as t - day does. */
gboolean hol_system_is_date (const HolSystem *self, const HolParam *param);

/* A tape from the states of a well-mixed system to their formulas, just as they were written. */
HolTape *hol_system_new_rates_tape (const HolSystem *self);

/* The rates for a solver. They have derivatives if the system is well mixed. */
const HolPieces *hol_system_get_pieces (const HolSystem *self);

/* The same, with a floor under each population whose rate might be negative at 0. It is NULL if
 * none has one, or the system is spatial. */
const HolPieces *hol_system_get_floored_pieces (const HolSystem *self);
gboolean hol_system_has_floor (const HolSystem *self, guint state);

/* The HolTriggers, and their conditions as formulas with no states. Those are NULL if it has none.
 */
const GArray *hol_system_get_triggers (const HolSystem *self);
const HolPieces *hol_system_get_conditions (const HolSystem *self);

const HolDelaySet *hol_system_get_delays (const HolSystem *self);

const HolWhiteNoise *hol_system_get_white_noise (const HolSystem *self);

/* Whether the rate of @state has a normal draw in it, as white noise is. */
gboolean hol_system_has_noisy_rate (const HolSystem *self, guint state);

/* The HolObservables that are formulas of the states, and a tape to those. */
GPtrArray *hol_system_get_outputs (const HolSystem *self);
HolTape *hol_system_new_outputs_tape (const HolSystem *self);

/* The rates, with their floors, followed by the outputs. It is NULL unless both have switches that
 * follow the state. */
const HolPieces *hol_system_get_output_pieces (const HolSystem *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolSystem, hol_system_unref)
