/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-loop.h"

G_BEGIN_DECLS

/* An interval has a polynomial through its start and this many Gauss points. */
#define HOL_LOOP_STAGES 6
#define HOL_LOOP_POINTS (HOL_LOOP_STAGES + 1)

typedef struct
{
  double places[HOL_LOOP_POINTS];
  double weights[HOL_LOOP_POINTS];                     /* of a sum that stands for an integral */
  double slopes[HOL_LOOP_POINTS + 1][HOL_LOOP_POINTS]; /* at each point and at the end, by each */
  double ends[HOL_LOOP_POINTS];
} HolLoopRule;

/* What the last solve found on an interval. */
typedef struct
{
  HolStateVector velocity;  /* at its start, per period */
  HolStateVector defects;   /* of the polynomial's slope at its ends */
  double divergence;        /* the integral of the Jacobian's trace */
  double stiffness;         /* its length times the fastest rate */
  HolStateVector invasions; /* the integral of each absent state's growth */
} HolLoopInterval;

struct _HolLoop
{
  HolFamily *family;
  guint axis;
  HolStateSet absent;
  HolStateSet unlogged;
  gsize m; /* the number of coordinates */
  guint states[HOL_DIAGRAM_MAX_STATES];
  gboolean is_log[HOL_DIAGRAM_MAX_STATES];
  const HolLoopRule *rule;

  gsize n_intervals;
  double *phases;
  HolLoopInterval *intervals;
  HolStateVector ranges; /* of the coordinates at the last solve */

  /* For each interval, how its Gauss points and then its end move with its start, the period and
   * the parameter, and by Newton's step alone: HOL_LOOP_POINTS * m rows of m + 3. */
  double *responses;
};

static inline gsize
hol_loop_get_size (const HolLoop *self)
{
  return self->n_intervals * HOL_LOOP_POINTS * self->m + 2;
}

/* Where the coordinates of a point of an interval are among the unknowns. After the last comes the
 * first. */
static inline gsize
hol_loop_locate (const HolLoop *self, gsize interval, gsize point)
{
  return ((interval < self->n_intervals ? interval : 0) * HOL_LOOP_POINTS + point) * self->m;
}

static inline double *
hol_loop_get_response (const HolLoop *self, gsize interval, gsize point)
{
  return self->responses + (interval * HOL_LOOP_POINTS + point - 1) * self->m * (self->m + 3);
}

static inline double
hol_loop_get_length (const HolLoop *self, gsize interval)
{
  return self->phases[interval + 1] - self->phases[interval];
}

/* The share of the period that the start of an interval stands for. */
static inline double
hol_loop_get_share (const HolLoop *self, gsize interval)
{
  return (hol_loop_get_length (self, interval)
          + hol_loop_get_length (self, (interval + self->n_intervals - 1) % self->n_intervals))
         / 2;
}

static inline double
hol_loop_get_phase (const HolLoop *self, gsize interval, gsize point)
{
  return self->phases[interval] + self->rule->places[point] * hol_loop_get_length (self, interval);
}

/* hol-loop.c */
void hol_loop_get_state (const HolLoop *self, const double *coordinates, double *state);
void hol_loop_find_ranges (const HolLoop *self, const double *u, double *ranges, double *highs);

G_END_DECLS
