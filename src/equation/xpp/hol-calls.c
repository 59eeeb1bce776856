/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-parser.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

/* The functions that are more than arithmetic: sums, shifts, delays and chance. */

#define NUMBER(value) hol_tree_constant (self->tree, value)
#define UNARY(name, a) hol_tree_unary (self->tree, HOL_OP_##name, a)
#define BINARY(name, a, b) hol_tree_binary (self->tree, HOL_OP_##name, a, b)

#define MAX_TERMS 1000000

/* The whole part of a node, or NaN if it is not a constant. */
static double
get_whole (const HolParser *self, HolNodeId id)
{
  const HolNode *node = hol_tree_get (self->tree, id);

  return node->op == HOL_OP_CONSTANT ? trunc (node->value) : NAN;
}

/* Sums */

static HolNodeId
parse_term (HolParser *self, const char *text, double number)
{
  self->cursor = text;
  self->term = NUMBER (number);
  return hol_parser_read_bracketed (self);
}

static HolNodeId
parse_sum (HolParser *self, const char *name, const char *at)
{
  HolParser inner;
  HolNodeId limits[2];
  HolNodeId sum;
  double first;
  double n_terms;

  if (!hol_parser_read_arguments (self, name, at, 2, limits) || !hol_parser_expect (self, "of"))
    return HOL_NO_NODE;

  first = get_whole (self, limits[0]);
  n_terms = get_whole (self, limits[1]) - first + 1;
  if (isnan (n_terms) && !self->is_trial)
    return HOL_PARSER_FAIL (
        self, at,
        _ ("the limits of a sum must be fixed; define them with \"number\" rather than \"par\""));
  if (n_terms * self->n_repeats > MAX_TERMS)
    return HOL_PARSER_FAIL (self, at, _ ("this sum passes the limit of a million terms"));

  inner = *self;
  inner.is_trial |= n_terms < 1;
  inner.n_repeats *= fmax (n_terms, 1);
  sum = parse_term (&inner, self->cursor, first);
  for (guint i = 1; sum != HOL_NO_NODE && !self->is_trial && i < n_terms; i++)
    {
      HolNodeId term = hol_parser_count_nodes (self, (inner.cursor - self->cursor) / 32)
                           ? parse_term (&inner, self->cursor, first + i)
                           : HOL_NO_NODE;

      sum = term == HOL_NO_NODE ? term : BINARY (ADD, sum, term);
    }

  self->cursor = inner.cursor;
  return sum != HOL_NO_NODE && n_terms < 1 ? NUMBER (0) : sum;
}

/* Shifts */

HolSymbol *
hol_parser_read_variable (HolParser *self)
{
  const char *at = hol_scan_spaces (&self->cursor);
  g_autofree char *name = hol_scan_name (&self->cursor);
  HolSymbol *symbol = name != NULL ? hol_ode_file_find (self->file, name) : NULL;

  if (name == NULL)
    hol_source_fail_expecting (self->file->source, at, _ ("the name of a variable"), self->error);
  else if (symbol == NULL || (symbol->kind > HOL_SYMBOL_WIENER && symbol->kind != HOL_SYMBOL_STATE))
    hol_source_fail (self->file->source, at, self->error,
                     _ ("there is no parameter or variable \"%s\""), name);
  else
    return symbol;
  return NULL;
}

static GPtrArray *
get_kin (HolOdeFile *file, const HolSymbol *symbol)
{
  GPtrArray **kin = &file->by_kind[symbol->kind];

  if (*kin == NULL)
    {
      *kin = hol_ode_file_list (file, symbol->kind);
      for (guint i = (*kin)->len; i-- > 0;)
        if (((HolSymbol *) (*kin)->pdata[i])->name == NULL)
          g_ptr_array_remove_index (*kin, i);
      for (guint i = 0; i < (*kin)->len; i++)
        ((HolSymbol *) (*kin)->pdata[i])->position = i;
    }
  return *kin;
}

static HolSymbol *
find_shifted (HolParser *self, const HolSymbol *root, double offset, const char *at)
{
  GPtrArray *kin = get_kin (self->file, root);
  double position = root->position + offset;

  if (position >= 0 && position < kin->len)
    return g_ptr_array_index (kin, (guint) position);

  hol_source_fail (
      self->file->source, at, self->error,
      _ ("%s cannot be shifted by %s; those of its kind lie from %d to %d places after it"),
      root->name, hol_format_number (offset).text, -(int) root->position,
      (int) (kin->len - 1 - root->position));
  return NULL;
}

/* Past either end there is no value. */
static HolNodeId
shift_freely (HolParser *self, const HolSymbol *root, HolNodeId offset)
{
  GPtrArray *kin = get_kin (self->file, root);
  g_autofree HolNodeId *options = g_new (HolNodeId, kin->len + 2);
  HolNodeId upward = UNARY (NEGATE, UNARY (FLOOR, UNARY (NEGATE, offset)));
  HolNodeId is_negative = BINARY (LESS, offset, NUMBER (0));
  HolNodeId whole = hol_tree_if (self->tree, is_negative, upward, UNARY (FLOOR, offset));

  if (!hol_parser_count_nodes (self, kin->len))
    return HOL_NO_NODE;

  options[0] = options[kin->len + 1] = hol_tree_fault (self->tree, HOL_FAULT_SHIFT);
  for (guint i = 0; i < kin->len; i++)
    {
      HolNodeId node = hol_parser_get_node (self, kin->pdata[i]);

      options[i + 1] = node != HOL_NO_NODE ? node : options[0];
    }
  return hol_tree_select (self->tree, BINARY (ADD, whole, NUMBER (root->position + 1)), options,
                          kin->len + 2);
}

HolNodeId
hol_parser_shift (HolParser *self, const HolSymbol *root, HolNodeId offset, const char *at)
{
  const HolSymbol *symbol = root;

  if (!self->is_trial && !isnan (get_whole (self, offset)))
    symbol = find_shifted (self, root, get_whole (self, offset), at);
  else if (!self->is_trial)
    return hol_parser_get_value (self, root, at) != HOL_NO_NODE ? shift_freely (self, root, offset)
                                                                : HOL_NO_NODE;
  return symbol != NULL ? hol_parser_get_value (self, symbol, at) : HOL_NO_NODE;
}

/* Reads a variable's name and then @n_args formulas, in brackets. */
static HolSymbol *
read_variable_and (HolParser *self, guint n_args, HolNodeId *args)
{
  HolSymbol *symbol = hol_parser_expect (self, "(") ? hol_parser_read_variable (self) : NULL;

  for (guint i = 0; symbol != NULL && i < n_args; i++)
    if (!hol_parser_expect (self, ",")
        || (args[i] = hol_parser_read_argument (self)) == HOL_NO_NODE)
      return NULL;
  return symbol != NULL && hol_parser_expect (self, ")") ? symbol : NULL;
}

static HolNodeId
parse_shift (HolParser *self, const char *name, const char *at)
{
  HolNodeId offset;
  const HolSymbol *root = hol_parser_check_scope (self, HOL_SCOPE_PARAMS, name, at)
                              ? read_variable_and (self, 1, &offset)
                              : NULL;

  return root != NULL ? hol_parser_shift (self, root, offset, at) : HOL_NO_NODE;
}

/* Delays */

static void
remark_on_delay (HolOdeFile *file, const HolSymbol *state)
{
  if (hol_system_get_delays (file->system)->states->len == 0 && !(file->longest_delay > 0))
    hol_system_add_remark (
        file->system,
        _ ("the delays act here, but XPPAUT ignores them unless the file gives the longest, as \"@ delay=…\""));

  if (state->history == NULL && (state->value != 0 || state->start != NULL)
      && !file->has_empty_past)
    {
      file->has_empty_past = TRUE;
      hol_system_add_remark (
          file->system,
          _ ("before the start %s is 0, as in XPPAUT; to give it a past, write a line \"%s(0)=…\" in place of \"init\" or a range"),
          state->name, state->name);
    }
}

static gboolean
set_history (HolParser *self, HolSymbol *state)
{
  HolOdeFile *file = self->file;
  HolNodeId history;

  remark_on_delay (file, state);
  if (state->holds_start && state->param != NULL)
    history = hol_tree_leaf (self->tree, HOL_OP_PARAM, state->param->name.index);
  else if (state->history != NULL)
    history = hol_ode_file_read_start (file, state, state->history, self->error);
  else
    return TRUE;

  if (history != HOL_NO_NODE)
    hol_system_set_history (file->system, state->index, history);
  return history != HOL_NO_NODE;
}

static HolNodeId
delay (HolParser *self, HolSymbol *state, HolNodeId lag, const char *at)
{
  if (state->kind != HOL_SYMBOL_STATE)
    return HOL_PARSER_FAIL (
        self, at,
        _ ("only a state can be delayed, and %s has no equation; delay the states that it is made of"),
        state->name);
  if (self->is_trial)
    return state->node;
  if (self->file->is_spatial)
    return HOL_PARSER_FAIL (self, at, _ ("delays on a grid are not supported"));
  if (!hol_parser_count_nodes (self, state->history != NULL ? strlen (state->history) : 1))
    return HOL_NO_NODE;

  if (!state->is_delayed && !set_history (self, state))
    return HOL_NO_NODE;
  state->is_delayed = TRUE;
  return hol_system_add_delay (self->file->system, self->file->schema, state->index, lag);
}

static HolNodeId
parse_delay (HolParser *self, const char *name, const char *at)
{
  gboolean is_shifted = g_ascii_strcasecmp (name, "delay") != 0;
  HolNodeId args[2];
  HolSymbol *state = hol_parser_check_scope (self, HOL_SCOPE_ALL, name, at)
                         ? read_variable_and (self, 1 + is_shifted, args)
                         : NULL;

  if (state != NULL && is_shifted && !self->is_trial)
    {
      if (isnan (get_whole (self, args[0])))
        return HOL_PARSER_FAIL (self, at, _ ("shifts of a delay that vary are not supported"));
      state = find_shifted (self, state, get_whole (self, args[0]), at);
    }
  return state != NULL ? delay (self, state, args[is_shifted], at) : HOL_NO_NODE;
}

/* Chance */

HolNodeId
hol_parser_draw (HolParser *self, HolOp op, const char *name, const char *at)
{
  HolOdeFile *file = self->file;
  HolNodeId counter = self->counter;

  if (!hol_parser_check_scope (self, HOL_SCOPE_PARAMS, name, at))
    return HOL_NO_NODE;
  if (self->is_trial)
    return NUMBER (1);
  if (file->is_spatial)
    return HOL_PARSER_FAIL (self, at, _ ("random numbers on a grid are not supported"));

  if (counter == HOL_NO_NODE && self->scope != HOL_SCOPE_ALL)
    counter = NUMBER (0);
  else if (counter == HOL_NO_NODE && self->tally != NULL)
    {
      if (*self->tally == HOL_NO_NODE)
        *self->tally = hol_system_count_firings (file->system, file->schema);
      counter = *self->tally;
    }
  else if (counter == HOL_NO_NODE)
    counter =
        hol_system_count_intervals (file->system, file->schema, hol_ode_file_get_noise_step (file));
  return hol_system_add_draw (file->system, file->schema, op, (*self->n_draws)++, counter);
}

HolNodeId
hol_ode_file_read_wiener (HolOdeFile *file, const HolSymbol *symbol, GError **error)
{
  HolParser parser = hol_parser_make (file, symbol->at, HOL_SCOPE_ALL, error);
  HolParser *self = &parser;
  HolNodeId hold = hol_ode_file_get_noise_step (file);
  HolNodeId draw;

  if (file->n_draws == 0 && file->method == HOL_METHOD_ADAPTIVE)
    hol_system_add_remark (
        file->system,
        _ ("white noise is taken in Stratonovich's sense, as in XPPAUT; for Itô's, write \"@ meth=euler\""));

  if (file->noise_param != NULL)
    hold = BINARY (DIVIDE, hold,
                   hol_system_add_noise_parts (file->system, file->schema, file->noise_param));
  self->counter = hol_system_count_intervals (file->system, file->schema, hold);
  draw = hol_parser_draw (self, HOL_OP_NORMAL, symbol->name, symbol->at);
  return draw != HOL_NO_NODE ? BINARY (DIVIDE, draw, UNARY (SQRT, hold)) : draw;
}

static HolNodeId
parse_ran (HolParser *self, const char *name, const char *at)
{
  HolNodeId high;
  HolNodeId draw = hol_parser_read_arguments (self, name, at, 1, &high)
                       ? hol_parser_draw (self, HOL_OP_UNIFORM, name, at)
                       : HOL_NO_NODE;

  return draw != HOL_NO_NODE ? BINARY (MULTIPLY, high, draw) : draw;
}

/* XPPAUT's manual calls the second argument a variance, but it is the standard deviation. */
static HolNodeId
parse_normal (HolParser *self, const char *name, const char *at)
{
  HolNodeId args[2];
  HolNodeId draw = hol_parser_read_arguments (self, name, at, 2, args)
                       ? hol_parser_draw (self, HOL_OP_NORMAL, name, at)
                       : HOL_NO_NODE;

  return draw != HOL_NO_NODE ? BINARY (ADD, args[0], BINARY (MULTIPLY, args[1], draw)) : draw;
}

static HolNodeId
parse_poisson (HolParser *self, const char *name, const char *at)
{
  HolNodeId mean;
  HolNodeId draw = hol_parser_read_arguments (self, name, at, 1, &mean)
                       ? hol_parser_draw (self, HOL_OP_UNIFORM, name, at)
                       : HOL_NO_NODE;

  if (draw == HOL_NO_NODE || self->is_trial)
    return draw;

  /* It would jump at moments that no switch can find. */
  if (self->file->method != HOL_METHOD_MAP && self->tally == NULL && self->scope == HOL_SCOPE_ALL
      && hol_tree_get (self->tree, mean)->varies > HOL_VARIES_WITH_PARAMS)
    return HOL_PARSER_FAIL (
        self, at,
        _ ("Poisson counts whose mean varies within a rate are not supported; use a map or an event"));
  return BINARY (POISSON, mean, draw);
}

static const struct
{
  const char *name;
  HolCallFunc parse;
} calls[] = {
  { "del_shft", parse_delay },  { "delay", parse_delay }, { "normal", parse_normal },
  { "poisson", parse_poisson }, { "ran", parse_ran },     { "shift", parse_shift },
  { "sum", parse_sum },
};

HolCallFunc
hol_call_find (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    if (g_ascii_strcasecmp (name, calls[i].name) == 0)
      return calls[i].parse;
  return NULL;
}

void
hol_call_list (GPtrArray *names)
{
  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    g_ptr_array_add (names, (char *) calls[i].name);
}
