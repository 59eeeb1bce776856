/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-enclosure.h"

/* Evaluates some nodes of a tree in double precision. Each thread needs its own.
 *
 * A tape has one or more lanes, which each have their own parameters and share the cost of being
 * interpreted. Item i of a lane's state or outputs is at [i * n_lanes + lane]. */
typedef struct _HolTape HolTape;

/* What some states were before now, each in a slot. The past is cut into epochs, from 1 up, within
 * which they are smooth; epoch 0 is the time before the start. A value that is recalled from an
 * epoch goes on smoothly past its ends. From epoch -1, it is that of whichever has the time. */
typedef struct _HolPastReader HolPastReader;

struct _HolPastReader
{
  double (*get_epoch) (HolPastReader *self, double time);
  double (*recall) (HolPastReader *self, guint slot, guint order, double time, double epoch);
  HolEnclosure (*enclose) (
      HolPastReader *self, guint slot, guint order, HolEnclosure time, HolEnclosure epoch);
};

/* All that formulas read beside the time and the state. The last two may be NULL, and are then 0.
 */
typedef struct
{
  const double *values;
  const double *scalars;
  HolPastReader *past;
} HolInputs;

HolTape *
hol_tape_new (const HolTree *tree, const HolNodeId *outputs, guint n_outputs, guint n_lanes);
void hol_tape_free (HolTape *self);

/* The operations in one run, with a long sum counted as what it costs. */
guint hol_tape_get_length (const HolTape *self);

/* Works out everything that depends on parameters alone. Without @scalars, they are all 0. */
void hol_tape_set_values (HolTape *self, guint lane, const double *values, const double *scalars);

/* The same. The tape goes on reading the past, which is that of every lane. */
void hol_tape_set_inputs (HolTape *self, guint lane, const HolInputs *inputs);

/* From now on each switch has the value that @modes then has for it. If that is NaN, or there are
 * no modes, the switch is live: it follows its level. */
void hol_tape_hold_switches (HolTape *self, const double *modes);

/* @state may be NULL if no output depends on it. */
void hol_tape_run (HolTape *self, double time, const double *state, double *outputs);

/* The same, by the rules for rates: 0 times or over anything is 0, and nothing underflows or
 * overflows on the way to a result that does not. Returns whether every output is finite. */
gboolean hol_tape_run_rates (HolTape *self, double time, const double *state, double *outputs);

/* The rest are for the first lane, and their arrays have no others. */

/* Explains an output that the last hol_tape_run_rates() left infinite or NaN. */
HolFault hol_tape_find_fault (const HolTape *self, guint output);

/* Sets the flag of each switch that had a part in the first @n_outputs in the last run, as one in a
 * branch that was not taken has not. */
void hol_tape_mark_switches (HolTape *self, guint n_outputs, guint8 *is_used);

/* Bounds the outputs over a range of times and states. */
void hol_tape_enclose (HolTape *self,
                       HolEnclosure time,
                       const HolEnclosure *state,
                       HolEnclosure *outputs);

/* The same for one output, at the cost of its own formula alone. */
HolEnclosure
hol_tape_enclose_one (HolTape *self, HolEnclosure time, const HolEnclosure *state, guint output);

/* How far the outputs of the last run could be moved by rounding, and by moving each state up to
 * its one of @blurs. No switch changes. */
void hol_tape_find_noise (HolTape *self, const double *blurs, double *noise);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolTape, hol_tape_free)
