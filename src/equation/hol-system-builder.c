/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-system-private.h"
#include "hol-vanishing.h"

#include <glib/gi18n-lib.h>

static void
clear_trigger (gpointer data)
{
  HolTrigger *trigger = data;

  g_free ((char *) trigger->label);
  g_array_unref (trigger->states);
  g_array_unref (trigger->values);
}

HolSystem *
hol_system_new (HolTree *tree)
{
  HolSystem *self = g_atomic_rc_box_new0 (HolSystem);

  self->tree = tree;
  self->used_params = g_hash_table_new (NULL, NULL);
  self->dates = g_hash_table_new (NULL, NULL);
  self->variables = g_array_new (FALSE, FALSE, sizeof (HolVariable));
  self->output_observables = g_ptr_array_new ();
  self->output_nodes = g_array_new (FALSE, FALSE, sizeof (HolNodeId));
  self->remarks = g_ptr_array_new_with_free_func (g_free);
  self->triggers = g_array_new (FALSE, FALSE, sizeof (HolTrigger));
  g_array_set_clear_func (self->triggers, clear_trigger);
  self->delays.states = g_array_new (FALSE, FALSE, sizeof (guint));
  self->delays.lags = g_array_new (FALSE, FALSE, sizeof (HolNodeId));
  self->known_lags = g_hash_table_new (NULL, NULL);
  return self;
}

static HolNodeId
add_variable (HolSystem *self, HolVariable *variable)
{
  variable->start = variable->history = variable->jump = variable->is_unlawful = HOL_NO_NODE;
  g_array_append_vals (self->variables, variable, 1);
  return hol_tree_leaf (self->tree, HOL_OP_STATE, self->variables->len - 1);
}

HolNodeId
hol_system_add_state (HolSystem *self,
                      const HolState *state,
                      const HolParam *initial,
                      gboolean is_non_negative)
{
  g_return_val_if_fail (self->variables->len == self->n_states, HOL_NO_NODE);

  self->rates = g_renew (HolNodeId, self->rates, self->n_states + 1);
  self->rates[self->n_states++] = hol_tree_constant (self->tree, 0);
  return add_variable (self, &(HolVariable){ state, initial, is_non_negative });
}

HolNodeId
hol_system_add_input (HolSystem *self, const HolState *state)
{
  return state->kind == HOL_STATE_SCALAR
             ? hol_tree_leaf (self->tree, HOL_OP_SCALAR, state->name.index)
             : add_variable (self, &(HolVariable){ state });
}

void
hol_system_set_rate (HolSystem *self, guint state, HolNodeId rate)
{
  g_return_if_fail (state < self->n_states);

  self->rates[state] = rate;
}

void
hol_system_set_grid_rules (HolSystem *self, guint state, const HolGridRules *rules)
{
  g_return_if_fail (state < self->n_states);

  hol_system_get_variable (self, state)->rules = *rules;
}

void
hol_system_add_output (HolSystem *self, const HolObservable *observable, HolNodeId formula)
{
  g_ptr_array_add (self->output_observables, (gpointer) observable);
  g_array_append_val (self->output_nodes, formula);
}

void
hol_system_set_start (HolSystem *self, guint state, HolNodeId formula)
{
  g_return_if_fail (state < self->n_states);

  hol_system_get_variable (self, state)->start = formula;
}

void
hol_system_add_remark (HolSystem *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_ptr_array_add (self->remarks, g_strdup_vprintf (format, args));
  va_end (args);
}

const HolState *
hol_declare_hidden_scalar (HolSchema *schema, const char *stem)
{
  g_autoptr (GString) id = g_string_new (stem);

  g_string_append_printf (id, "_%u", hol_list_length (&schema->scalars));
  while (hol_schema_find_state (schema, id->str) != NULL
         || hol_list_find (&schema->params, id->str) != NULL
         || hol_list_find (&schema->observables, id->str) != NULL)
    g_string_append_c (id, '_');
  hol_schema_add_scalar (schema, id->str);
  return hol_list_find (&schema->scalars, id->str);
}

guint
hol_system_add_hidden_state (HolSystem *self, HolSchema *schema, const char *stem)
{
  hol_system_add_state (self, hol_declare_hidden_scalar (schema, stem), NULL, FALSE);
  hol_system_set_start (self, self->n_states - 1, hol_tree_constant (self->tree, 0));
  return self->n_states - 1;
}

void
hol_system_add_trigger (HolSystem *self,
                        const char *label,
                        gboolean is_marked,
                        HolNodeId condition,
                        HolDirection direction)
{
  HolTrigger trigger = { g_strdup (label),
                         is_marked,
                         condition,
                         direction,
                         g_array_new (FALSE, FALSE, sizeof (guint)),
                         g_array_new (FALSE, FALSE, sizeof (HolNodeId)) };

  g_array_append_val (self->triggers, trigger);
}

void
hol_system_add_change (HolSystem *self, guint state, HolNodeId value)
{
  HolTrigger *trigger;

  g_return_if_fail (state < self->n_states && self->triggers->len > 0);

  trigger = &g_array_index (self->triggers, HolTrigger, self->triggers->len - 1);
  g_array_append_val (trigger->states, state);
  g_array_append_val (trigger->values, value);
}

HolNodeId
hol_system_add_time (HolSystem *self)
{
  self->reads_clock = TRUE;
  return hol_tree_leaf (self->tree, HOL_OP_TIME, 0);
}

HolNodeId
hol_system_add_start_time (HolSystem *self, const HolSchema *schema)
{
  return schema->start_time_param != NULL
             ? hol_tree_leaf (self->tree, HOL_OP_PARAM, schema->start_time_param->name.index)
             : hol_tree_constant (self->tree, schema->start_time);
}

void
hol_system_set_method (HolSystem *self, HolMethod method, const HolParam *choice)
{
  self->method = method;
  self->method_choice = choice;
}

/* The rates, and whatever else decides the states. */
static GArray *
list_formulas (const HolSystem *self)
{
  GArray *formulas = g_array_new (FALSE, FALSE, sizeof (HolNodeId));

  g_array_append_vals (formulas, self->rates, self->n_states);
  for (guint i = 0; i < self->n_states; i++)
    if (hol_system_get_variable (self, i)->start != HOL_NO_NODE)
      g_array_append_vals (formulas, &hol_system_get_variable (self, i)->start, 1);

  for (guint i = 0; i < self->triggers->len; i++)
    {
      const HolTrigger *trigger = &g_array_index (self->triggers, HolTrigger, i);

      g_array_append_vals (formulas, &trigger->condition, 1);
      g_array_append_vals (formulas, trigger->values->data, trigger->values->len);
    }
  return formulas;
}

static void
note_date (HolSystem *self, const HolSchema *schema, const HolNode *node)
{
  for (guint i = 0; i < 2; i++)
    {
      const HolNode *date = hol_tree_get (self->tree, node->args[i]);

      if (date->op == HOL_OP_PARAM && hol_tree_get (self->tree, node->args[!i])->op == HOL_OP_TIME)
        g_hash_table_add (self->dates, hol_list_get (&schema->params, date->index));
    }
}

/* Notes the parameters that the formulas use, and returns the capabilities that they rule out. */
static HolCapabilities
survey_formulas (HolSystem *self, const HolSchema *schema)
{
  g_autoptr (GArray) formulas = list_formulas (self);
  guint n_nodes;
  g_autofree guint8 *is_needed =
      hol_tree_find_needed (self->tree, (HolNodeId *) formulas->data, formulas->len, &n_nodes);
  HolCapabilities lacking = 0;

  for (guint id = 0; id < n_nodes; id++)
    {
      const HolNode *node = hol_tree_get (self->tree, id);

      if (!is_needed[id])
        continue;
      if (node->op == HOL_OP_PARAM)
        g_hash_table_add (self->used_params, hol_list_get (&schema->params, node->index));
      else if (node->op == HOL_OP_SUBTRACT || node->op == HOL_OP_LESS
               || node->op == HOL_OP_LESS_EQUAL)
        note_date (self, schema, node);
      else if (node->op == HOL_OP_LOOK_UP)
        lacking |= HOL_SYSTEM_CLOSED_FORM;
      else if (node->op == HOL_OP_SCALAR
               && hol_list_get (&schema->scalars, node->index) != self->chance_key
               && hol_list_get (&schema->scalars, node->index) != self->white_noise.n_parts)
        lacking |= HOL_SYSTEM_WHOLLY_DECLARED;
    }

  if (hol_tree_uses (self->tree, self->rates, self->n_states, HOL_OP_TIME))
    lacking |= HOL_SYSTEM_AUTONOMOUS;
  return lacking;
}

static HolCapabilities
find_capabilities (HolSystem *self, const HolSchema *schema)
{
  HolCapabilities lacking = survey_formulas (self, schema);

  if (hol_system_get_state (self, 0)->kind == HOL_STATE_GRID)
    lacking |= HOL_SYSTEM_WELL_MIXED;
  if (self->method == HOL_METHOD_MAP)
    lacking |= HOL_SYSTEM_CONTINUOUS;
  if (schema->step.func != NULL || self->variables->len > self->n_states)
    lacking |= HOL_SYSTEM_WHOLLY_DECLARED;
  if (self->chance_key != NULL)
    lacking |= HOL_SYSTEM_DETERMINISTIC;
  if (self->delays.lags->len > 0)
    lacking |= HOL_SYSTEM_UNDELAYED;
  if (self->triggers->len > 0)
    lacking |= HOL_SYSTEM_EVENTLESS;

  for (guint i = 0; i < self->n_states; i++)
    if (schema->init.func != NULL
        || (hol_system_get_initial_param (self, i) == NULL
            && hol_system_get_variable (self, i)->start == HOL_NO_NODE))
      lacking |= HOL_SYSTEM_DECLARES_START;
  return ~lacking;
}

static void
add_output_pieces (HolSystem *self, const guint8 *has_floor)
{
  g_autoptr (GArray) formulas = g_array_copy (self->output_nodes);
  HolPieces *alone =
      hol_pieces_new (self->tree, (HolNodeId *) formulas->data, 0, formulas->len, NULL);

  if (alone->n_state_switches > 0 && self->pieces->n_state_switches > 0)
    {
      g_array_prepend_vals (formulas, self->rates, self->n_states);
      self->output_pieces = hol_pieces_new (self->tree, (HolNodeId *) formulas->data,
                                            self->n_states, formulas->len, has_floor);
      hol_pieces_differentiate (self->output_pieces, self->tree);
    }
  hol_pieces_free (alone);
}

static void
add_conditions (HolSystem *self)
{
  g_autofree HolNodeId *conditions = g_new (HolNodeId, self->triggers->len);

  for (guint i = 0; i < self->triggers->len; i++)
    conditions[i] = g_array_index (self->triggers, HolTrigger, i).condition;
  if (self->triggers->len > 0)
    self->conditions = hol_pieces_new (self->tree, conditions, 0, self->triggers->len, NULL);
}

static void
finish_well_mixed (HolSystem *self)
{
  g_autofree guint8 *has_floor =
      hol_find_vanishing_rates (self->tree, self->pieces->rates, self->n_states);
  gboolean has_any = FALSE;

  for (guint i = 0; i < self->n_states; i++)
    {
      has_floor[i] = hol_system_is_non_negative (self, i) && !has_floor[i];
      has_any |= has_floor[i];
    }

  hol_pieces_differentiate (self->pieces, self->tree);
  if (has_any)
    {
      self->floored_pieces =
          hol_pieces_new (self->tree, self->rates, self->n_states, self->n_states, has_floor);
      hol_pieces_differentiate (self->floored_pieces, self->tree);
    }
  add_output_pieces (self, has_floor);
  add_conditions (self);
}

gboolean
hol_system_finish (HolSystem *self, HolSchema *schema, GError **error)
{
  g_return_val_if_fail (self->n_states > 0, FALSE);

  if (schema->time_step_param != NULL)
    {
      self->time_step =
          hol_list_require (&schema->params, schema->time_step_param,
                            _ ("the time step is the undeclared parameter \"%s\""), error);
      if (self->time_step == NULL)
        return FALSE;
    }

  self->schema = schema;
  hol_system_finish_chains (self);
  self->capabilities = find_capabilities (self, schema);
  self->pieces = hol_pieces_new (self->tree, self->rates, self->n_states, self->n_states, NULL);
  if (hol_system_has (self, HOL_SYSTEM_WELL_MIXED))
    finish_well_mixed (self);
  else
    hol_system_finish_grids (self, schema);

  hol_system_install_init (self, schema);
  return TRUE;
}
