/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-dynamics.h"

#include <equation/hol-peaks.h>
#include <float.h>
#include <math.h>

#define NUDGE 1e-7

HolDynamics *
hol_dynamics_new (const HolPieces *pieces, guint n_lanes)
{
  HolDynamics *self;

  g_return_val_if_fail (n_lanes == 1 || pieces->n_switches == 0, NULL);

  self = g_new0 (HolDynamics, 1);
  self->pieces = pieces;
  self->n_loads = 1;
  self->n_states = pieces->n_states;
  self->n_lanes = n_lanes;
  self->size = (gsize) pieces->n_states * n_lanes;
  self->is_population = g_new0 (guint8, self->size);
  self->modes = g_new (double, pieces->n_switches);
  self->rates = hol_tape_new (pieces->tree, pieces->rates, pieces->n_states, n_lanes);
  self->jacobian = hol_jacobian_new (pieces, self->modes);
  hol_tape_hold_switches (self->rates, self->modes);
  self->forcing = hol_forcing_new (pieces, self->modes);
  self->switches = pieces->n_state_switches > 0 ? hol_switches_new (pieces, self->modes) : NULL;
  self->needs_curves = self->switches != NULL;
  self->peaks =
      hol_tape_new (pieces->tree, (HolNodeId *) pieces->peaks->data, pieces->peaks->len, 1);
  hol_tape_hold_switches (self->peaks, self->modes);
  self->peak_values = g_new (double, 2 * (gsize) pieces->peaks->len);
  self->peak_ranges = g_new (HolEnclosure, pieces->peaks->len);
  self->box = g_new (HolEnclosure, self->n_states);
  self->guarded = g_new (double, self->size);
  self->point = g_new (double, self->n_states);
  self->column = g_new (double, 2 * self->size);
  hol_dynamics_release (self);
  return self;
}

void
hol_dynamics_free (HolDynamics *self)
{
  g_free (self->column);
  g_free (self->point);
  g_free (self->guarded);
  g_free (self->box);
  g_free (self->peak_ranges);
  g_free (self->peak_values);
  hol_tape_free (self->peaks);
  g_clear_pointer (&self->switches, hol_switches_free);
  g_clear_pointer (&self->forcing, hol_forcing_free);
  for (guint i = 0; i < G_N_ELEMENTS (self->eliminations); i++)
    g_clear_pointer (&self->eliminations[i], hol_elimination_free);
  g_free (self->full_pattern.columns);
  g_free (self->full_pattern.starts);
  hol_jacobian_free (self->jacobian);
  hol_tape_free (self->rates);
  g_free (self->modes);
  g_free (self->is_population);
  g_free (self);
}

void
hol_dynamics_set_inputs (HolDynamics *self, guint lane, const HolInputs *inputs)
{
  hol_tape_set_inputs (self->rates, lane, inputs);
  if (lane > 0)
    return;

  self->n_loads++;
  hol_jacobian_set_inputs (self->jacobian, inputs);
  hol_tape_set_inputs (self->peaks, 0, inputs);
  if (self->forcing != NULL)
    hol_forcing_set_inputs (self->forcing, inputs);
  if (self->switches != NULL)
    hol_switches_set_inputs (self->switches, inputs);
}

void
hol_dynamics_release (HolDynamics *self)
{
  for (guint i = 0; i < self->pieces->n_switches; i++)
    self->modes[i] = NAN;
  if (self->switches != NULL)
    hol_surfaces_clear (hol_switches_get_surfaces (self->switches));
}

gboolean
hol_dynamics_slides (const HolDynamics *self)
{
  return self->switches != NULL && hol_surfaces_slide (hol_switches_get_surfaces (self->switches));
}

double
hol_dynamics_get_cost (const HolDynamics *self)
{
  return (double) (hol_tape_get_length (self->rates) * self->n_lanes);
}

static void
note_fault (HolDynamics *self, const double *state, const double *rates)
{
  gsize n_lanes = self->n_lanes;

  self->n_faults++;
  for (guint i = self->n_states; i-- > 0;)
    if (!isfinite (rates[i * n_lanes]))
      {
        self->faulty_state = i;
        self->fault = hol_tape_find_fault (self->rates, i);
      }
  for (guint i = self->n_states; i-- > 0;)
    if (isinf (state[i * n_lanes]))
      {
        self->faulty_state = i;
        self->fault = HOL_FAULT_OVERFLOW;
      }
}

gboolean
hol_dynamics_get_rates (HolDynamics *self, double time, const double *state, double *rates)
{
  gboolean are_finite =
      hol_dynamics_slides (self)
          ? hol_surfaces_get_rates (hol_switches_get_surfaces (self->switches), time, state, rates)
          : hol_tape_run_rates (self->rates, time, state, rates);

  /* A stage may lie past what guards its formula: a switch, as in if(x>0)then(sqrt(x)), or 0. */
  if (!are_finite)
    {
      for (gsize i = 0; i < self->size; i++)
        self->guarded[i] = self->is_population[i] && state[i] < 0 ? 0 : state[i];
      self->has_let_go = TRUE;
      hol_tape_hold_switches (self->rates, NULL);
      are_finite = hol_tape_run_rates (self->rates, time, self->guarded, rates);
      hol_tape_hold_switches (self->rates, self->modes);
    }

  if (!are_finite)
    note_fault (self, state, rates);
  return are_finite;
}

/* The mixture of rates on a slide has no formula. */
static void
take_differences (HolDynamics *self, double time, const double *state, double *jacobian)
{
  gsize n = self->n_states;
  double *unmoved = &self->column[n];

  memcpy (self->point, state, n * sizeof *state);
  hol_dynamics_get_rates (self, time, state, unmoved);
  for (gsize j = 0; j < n; j++)
    {
      self->point[j] += NUDGE * (state[j] != 0 ? fabs (state[j]) : NUDGE);
      hol_dynamics_get_rates (self, time, self->point, self->column);
      for (gsize i = 0; i < n; i++)
        jacobian[i * n + j] = (self->column[i] - unmoved[i]) / (self->point[j] - state[j]);
      self->point[j] = state[j];
    }
}

void
hol_dynamics_get_jacobian (HolDynamics *self, double time, const double *state, double *jacobian)
{
  hol_jacobian_evaluate (self->jacobian, time, state, jacobian);
}

const HolPattern *
hol_dynamics_get_pattern (HolDynamics *self)
{
  HolPattern *full = &self->full_pattern;
  gsize n = self->n_states;

  if (!hol_dynamics_slides (self))
    return hol_jacobian_get_pattern (self->jacobian);
  if (full->size > 0)
    return full;

  *full = (HolPattern){ n, g_new (gsize, n + 1), g_new (guint, (n * n)) };
  for (gsize i = 0; i <= n; i++)
    full->starts[i] = i * n;
  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < n; j++)
      full->columns[i * n + j] = j;
  return full;
}

const HolElimination *
hol_dynamics_get_elimination (HolDynamics *self)
{
  gboolean slides = hol_dynamics_slides (self);

  if (self->eliminations[slides] == NULL)
    self->eliminations[slides] = hol_elimination_new (hol_dynamics_get_pattern (self));
  return self->eliminations[slides];
}

void
hol_dynamics_get_entries (HolDynamics *self, double time, const double *state, double *entries)
{
  if (hol_dynamics_slides (self))
    take_differences (self, time, state, entries);
  else
    hol_jacobian_evaluate_entries (self->jacobian, time, state, entries);
}

void
hol_dynamics_find_noise (
    HolDynamics *self, double time, const double *state, const double *blurs, double *noise)
{
  hol_tape_run_rates (self->rates, time, state, self->column);
  hol_tape_find_noise (self->rates, blurs, noise);
  for (gsize i = 0; i < self->n_states; i++)
    noise[i] += 4 * DBL_EPSILON * fabs (self->column[i * self->n_lanes]);
}

void
hol_dynamics_enclose (HolDynamics *self,
                      HolEnclosure time,
                      const HolEnclosure *state,
                      HolEnclosure *rates)
{
  hol_tape_enclose (self->rates, time, state, rates);
}

HolEnclosure
hol_dynamics_enclose_one (HolDynamics *self,
                          HolEnclosure time,
                          const HolEnclosure *state,
                          guint rate)
{
  return hol_tape_enclose_one (self->rates, time, state, rate);
}

gboolean
hol_dynamics_hides_peak (HolDynamics *self,
                         HolEnclosure time,
                         const double *start,
                         const double *change)
{
  gsize n_peaks = self->pieces->peaks->len;
  gsize n_lanes = self->n_lanes;

  if (n_peaks == 0)
    return FALSE;

  for (gsize end = 0; end < 2; end++)
    {
      for (gsize i = 0; i < self->n_states; i++)
        {
          self->point[i] = start[i * n_lanes] + (end == 1 ? change[i * n_lanes] : 0);
          self->box[i] = hol_enclosure_between (start[i * n_lanes], self->point[i]);
        }
      hol_tape_run (self->peaks, end == 1 ? time.high : time.low, self->point,
                    &self->peak_values[end * n_peaks]);
    }

  hol_tape_enclose (self->peaks, time, self->box, self->peak_ranges);
  for (gsize i = 0; i < n_peaks; i++)
    if (hol_peak_is_hidden (self->peak_ranges[i].high, self->peak_values[i],
                            self->peak_values[n_peaks + i]))
      return TRUE;
  return FALSE;
}
