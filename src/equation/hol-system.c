/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-system-lanes.h"
#include "hol-system-private.h"

#include <glib/gi18n-lib.h>

HolSystem *
hol_system_ref (HolSystem *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HolSystem *self = data;

  if (self->model_init.destroy != NULL)
    self->model_init.destroy (self->model_init.user_data);

  g_hash_table_unref (self->known_lags);
  g_array_unref (self->delays.lags);
  g_array_unref (self->delays.states);
  g_clear_pointer (&self->conditions, hol_pieces_free);
  g_array_unref (self->triggers);
  g_ptr_array_unref (self->remarks);
  g_array_unref (self->output_nodes);
  g_ptr_array_unref (self->output_observables);
  g_clear_pointer (&self->peaks, g_array_unref);
  g_clear_pointer (&self->windows, hol_windows_free);
  for (guint i = 0; i < self->variables->len; i++)
    g_clear_pointer (&hol_system_get_variable (self, i)->cells, g_bytes_unref);
  g_free (self->given_rates);
  g_free (self->widened);
  g_free (self->refunding_rates);
  g_free (self->formulas);
  g_clear_pointer (&self->declared_flows, g_ptr_array_unref);
  g_clear_pointer (&self->output_pieces, hol_pieces_free);
  g_clear_pointer (&self->floored_pieces, hol_pieces_free);
  g_clear_pointer (&self->pieces, hol_pieces_free);
  g_free (self->rates);
  g_array_unref (self->variables);
  g_hash_table_unref (self->used_params);
  g_hash_table_unref (self->dates);
  hol_tree_free (self->tree);
}

void
hol_system_unref (HolSystem *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

gboolean
hol_system_has (const HolSystem *self, HolCapabilities capabilities)
{
  return self != NULL && (self->capabilities & capabilities) == capabilities;
}

gboolean
hol_system_require (const HolSystem *self, HolCapabilities capabilities, GError **error)
{
  /* In the order of the capabilities. */
  static const char *const reasons[] = {
    N_ ("its states are grids"),
    N_ ("it is a map, and has no differential equations"),
    N_ ("part of its dynamics is in its own code, and not in its equations"),
    N_ ("its own code sets its initial state"),
    N_ ("it draws random numbers"),
    N_ ("it has delays"),
    N_ ("it has events, which make its state jump"),
    N_ ("it looks values up in a table from a file"),
    N_ ("its rates depend on the time; put a parameter in the place of the forcing"),
  };

  if (hol_system_has (self, capabilities))
    return TRUE;

  g_set_error_literal (error, HOL_ERROR, HOL_ERROR_INVALID,
                       self == NULL
                           ? _ ("it has no differential equations")
                           : _ (reasons[g_bit_nth_lsf (capabilities & ~self->capabilities, -1)]));
  return FALSE;
}

HolMethod
hol_system_get_method (const HolSystem *self, const double *values)
{
  return self->method_choice != NULL ? (HolMethod) values[self->method_choice->name.index]
                                     : self->method;
}

double
hol_system_get_time_step (const HolSystem *self, const double *values)
{
  return self->time_step != NULL ? values[self->time_step->name.index] : 1;
}

const HolSchema *
hol_system_get_schema (const HolSystem *self)
{
  return self->schema;
}

const GPtrArray *
hol_system_get_remarks (const HolSystem *self)
{
  return self->remarks;
}

guint
hol_system_get_n_states (const HolSystem *self)
{
  return self->n_states;
}

const HolState *
hol_system_get_state (const HolSystem *self, guint state)
{
  g_return_val_if_fail (state < self->n_states, NULL);

  return hol_system_get_variable (self, state)->state;
}

const HolParam *
hol_system_get_initial_param (const HolSystem *self, guint state)
{
  g_return_val_if_fail (state < self->n_states, NULL);

  return hol_system_get_variable (self, state)->initial;
}

gboolean
hol_system_is_non_negative (const HolSystem *self, guint state)
{
  g_return_val_if_fail (state < self->n_states, FALSE);

  return hol_system_get_variable (self, state)->is_non_negative;
}

gboolean
hol_system_uses_param (const HolSystem *self, const HolParam *param)
{
  return g_hash_table_contains (self->used_params, param);
}

gboolean
hol_system_output_uses_param (const HolSystem *self, guint output, const HolParam *param)
{
  return hol_tree_uses_leaf (self->tree, &g_array_index (self->output_nodes, HolNodeId, output), 1,
                             HOL_OP_PARAM, param->name.index);
}

gboolean
hol_system_reads_clock (const HolSystem *self)
{
  return self != NULL && self->reads_clock;
}

gboolean
hol_system_is_date (const HolSystem *self, const HolParam *param)
{
  return g_hash_table_contains (self->dates, param);
}

HolTape *
hol_system_new_rates_tape (const HolSystem *self)
{
  return hol_system_new_rates_lanes (self, 1);
}

HolTape *
hol_system_new_rates_lanes (const HolSystem *self, guint n_lanes)
{
  g_return_val_if_fail (hol_system_has (self, HOL_SYSTEM_WELL_MIXED), NULL);

  return hol_tape_new (self->tree, self->rates, self->n_states, n_lanes);
}

const HolPieces *
hol_system_get_pieces (const HolSystem *self)
{
  return self->pieces;
}

const HolPieces *
hol_system_get_floored_pieces (const HolSystem *self)
{
  return self->floored_pieces;
}

gboolean
hol_system_has_floor (const HolSystem *self, guint state)
{
  return self->floored_pieces != NULL
         && self->floored_pieces->rates[state] != self->pieces->rates[state];
}

const GArray *
hol_system_get_triggers (const HolSystem *self)
{
  return self->triggers;
}

const HolPieces *
hol_system_get_conditions (const HolSystem *self)
{
  return self->conditions;
}

const HolDelaySet *
hol_system_get_delays (const HolSystem *self)
{
  return &self->delays;
}

GPtrArray *
hol_system_get_outputs (const HolSystem *self)
{
  return self->output_observables;
}

HolTape *
hol_system_new_outputs_tape (const HolSystem *self)
{
  return hol_system_new_outputs_lanes (self, 1);
}

HolTape *
hol_system_new_outputs_lanes (const HolSystem *self, guint n_lanes)
{
  return hol_tape_new (self->tree, (const HolNodeId *) self->output_nodes->data,
                       self->output_nodes->len, n_lanes);
}

const HolPieces *
hol_system_get_output_pieces (const HolSystem *self)
{
  return self->output_pieces;
}

void
hol_system_evaluate (const HolSystem *self,
                     const HolWorld *world,
                     const HolNodeId *nodes,
                     guint n_nodes,
                     const double *state,
                     double *results)
{
  g_autoptr (HolTape) tape = hol_tape_new (self->tree, nodes, n_nodes, 1);

  hol_tape_set_values (tape, 0, world->values, world->scalars);
  hol_tape_run (tape, world->time, state, results);
}
