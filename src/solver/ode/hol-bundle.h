/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-ode.h"

/* Solves several copies of a system, whose values lie close together. While they are smooth, they
 * share their steps, which is much quicker than taking each in turn. State i of a copy is at
 * [i * n_lanes + lane]. The functions are those of a HolOde. */
typedef struct _HolBundle HolBundle;

/* From this tolerance up, shared steps are of a lower order, and cost a third as much. */
#define HOL_ROUGH_TOLERANCE 5e-3

HolBundle *hol_bundle_new (HolSystem *system, guint n_lanes);
void hol_bundle_free (HolBundle *self);

HolOde *hol_bundle_get_lane (HolBundle *self, guint index);

void hol_bundle_set_values (HolBundle *self, guint index, const double *values);
void hol_bundle_set_effort (HolBundle *self, double relative_tolerance, guint max_steps);
gboolean
hol_bundle_continue (HolBundle *self, double from, double to, double *states, GError **error);

/* In all the lanes. */
guint64 hol_bundle_get_n_steps (const HolBundle *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolBundle, hol_bundle_free)
