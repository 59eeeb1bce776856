/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-track.h"

G_BEGIN_DECLS

/* The equations of a cycle, by collocation at Gauss points on a mesh that adapts to it. Unlike a
 * run, this finds a cycle however unstable it is, and however long it lingers by a saddle.
 *
 * The unknowns are the coordinates at each point of the mesh, then the logarithm of the period, and
 * then the parameter. The coordinate of a population is its logarithm, so that a trough keeps its
 * digits at any depth. */
typedef struct _HolLoop HolLoop;

/* @phases rise from 0 to 1. The states in @absent are left out, and those in @unlogged may be 0. */
HolLoop *hol_loop_new (HolFamily *family,
                       guint axis,
                       HolStateSet absent,
                       HolStateSet unlogged,
                       const double *phases,
                       guint n_intervals);
HolLoop *hol_loop_copy (const HolLoop *self);
void hol_loop_free (HolLoop *self);

HolStateSet hol_loop_get_absent (const HolLoop *self);

/* Gives a state at a @phase from 0 to 1, and perhaps the @direction in which it is to move. */
typedef void (*HolLoopFunc) (double phase, double *state, double *direction, gpointer user_data);

/* A guess on this mesh, at the family's place. With no direction, it is the parameter that moves.
 */
HolTrackPoint *
hol_loop_new_point (const HolLoop *self, double period, HolLoopFunc func, gpointer user_data);

/* As the functions of a HolTrackClass. */
void hol_loop_weigh (const HolLoop *self, const double *u, double *weights);
gboolean hol_loop_solve (
    HolLoop *self, const double *u, const double *normal, double *step, double *tangent);

/* How far along the tangent the two halves of the cycle become the same, as they do when it shrinks
 * to a point, or undoes a doubling. */
double hol_loop_find_room (const HolLoop *self, const HolTrackPoint *point);

/* How many times it goes round one and the same cycle. */
guint hol_loop_count_turns (const HolLoop *self, const double *u);

/* Fills in all but the stability and the multipliers. */
void hol_loop_describe (const HolLoop *self, const double *u, HolSolution *solution);

/* The nearest that it comes to @state, as a share of its own width. */
double hol_loop_measure_approach (const HolLoop *self, const double *u, const double *state);

/* The rest are for the point that was solved last. */

/* How many times too long the worst interval is. */
double hol_loop_get_coarseness (const HolLoop *self);

/* Returns whether the mesh needed to change. @point is then a guess on the new one. */
gboolean hol_loop_adapt (HolLoop *self, HolTrackPoint *point);

/* Gives the multipliers of the states that are present, but for the 1 along the cycle, and returns
 * their number. They are NaN if they cannot be trusted. */
guint hol_loop_find_multipliers (const HolLoop *self, double complex *multipliers);

/* The logarithm of the factor by which an absent state would grow in one period. */
double hol_loop_find_invasion (const HolLoop *self, guint state);

/* These make the loop of a branch that leaves this one, and give the @point to leave from. For a
 * @multiplier of -1 it goes round twice. The @invader starts at this @share of its scale. */
HolLoop *hol_loop_branch_off (const HolLoop *self,
                              const double *u,
                              double multiplier,
                              HolTrackPoint **point);
HolLoop *hol_loop_admit (
    const HolLoop *self, const double *u, guint invader, double share, HolTrackPoint **point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolLoop, hol_loop_free)

G_END_DECLS
