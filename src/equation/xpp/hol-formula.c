/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-parser.h"

#include <glib/gi18n-lib.h>

#define MAX_DEPTH 200
#define MAX_NODES 1000000

/* A function's formula is read again at each call, so its length counts toward MAX_NODES too. */
#define BYTES_PER_NODE 32

/* These are XPPAUT's. Every operator groups from the left, and a comparison binds like a power. */
typedef enum
{
  LEVEL_SUM,
  LEVEL_PRODUCT,
  LEVEL_POWER,
  LEVEL_OPERAND,
} Level;

typedef enum
{
  FORM_PLAIN,
  FORM_SWAPPED,
  FORM_LOGICAL,
} Form;

typedef struct
{
  const char *text;
  Level level;
  HolOp op;
  Form form;
} Operator;

/* Each comes before any that it starts with. */
static const Operator operators[] = {
  { "+", LEVEL_SUM, HOL_OP_ADD },
  { "-", LEVEL_SUM, HOL_OP_SUBTRACT },
  { "|", LEVEL_SUM, HOL_OP_ADD, FORM_LOGICAL },
  { "**", LEVEL_POWER, HOL_OP_POWER },
  { "*", LEVEL_PRODUCT, HOL_OP_MULTIPLY },
  { "/", LEVEL_PRODUCT, HOL_OP_DIVIDE },
  { "&", LEVEL_PRODUCT, HOL_OP_MULTIPLY, FORM_LOGICAL },
  { "^", LEVEL_POWER, HOL_OP_POWER },
  { "<=", LEVEL_POWER, HOL_OP_LESS_EQUAL },
  { "<", LEVEL_POWER, HOL_OP_LESS },
  { ">=", LEVEL_POWER, HOL_OP_LESS_EQUAL, FORM_SWAPPED },
  { ">", LEVEL_POWER, HOL_OP_LESS, FORM_SWAPPED },
  { "==", LEVEL_POWER, HOL_OP_EQUAL },
  { "!=", LEVEL_POWER, HOL_OP_NOT_EQUAL },
};

static HolNodeId parse_level (HolParser *self, Level level);

static HolNodeId
fail_expecting (HolParser *self, const char *what)
{
  hol_source_fail_expecting (self->file->source, self->cursor, what, self->error);
  return HOL_NO_NODE;
}

gboolean
hol_parser_expect (HolParser *self, const char *text)
{
  return hol_source_expect (self->file->source, &self->cursor, text, self->error);
}

gboolean
hol_parser_count_nodes (HolParser *self, guint n_nodes)
{
  self->file->n_nodes_expanded += n_nodes;
  return self->file->n_nodes_expanded <= MAX_NODES
         || hol_source_fail (
             self->file->source, self->blame, self->error,
             _ ("the equations pass the limit of a million nodes when their functions and sums are expanded"));
}

/* All that stands between two brackets or commas. */
static HolNodeId
parse_clauses (HolParser *self)
{
  HolClause *outer = self->clause;
  HolClause clause = { .start = hol_scan_spaces (&self->cursor) };
  HolNodeId node;

  self->clause = &clause;
  node = parse_level (self, LEVEL_SUM);
  self->clause = outer;
  return node != HOL_NO_NODE
                 && hol_clause_check (&clause, self->cursor, self->file->source, self->error)
             ? node
             : HOL_NO_NODE;
}

static HolNodeId
parse_nested (HolParser *self, Level level)
{
  HolNodeId node;

  if (self->depth == MAX_DEPTH)
    return HOL_PARSER_FAIL (self, self->cursor, _ ("this is nested past the limit of %d deep"),
                            MAX_DEPTH);

  self->depth++;
  node = level == LEVEL_SUM ? parse_clauses (self) : parse_level (self, level);
  self->depth--;
  return node;
}

HolNodeId
hol_parser_read_argument (HolParser *self)
{
  return parse_nested (self, LEVEL_SUM);
}

HolNodeId
hol_parser_read_bracketed (HolParser *self)
{
  HolNodeId node = hol_parser_expect (self, "(") ? parse_nested (self, LEVEL_SUM) : HOL_NO_NODE;

  return node != HOL_NO_NODE && hol_parser_expect (self, ")") ? node : HOL_NO_NODE;
}

static HolNodeId
parse_if (HolParser *self)
{
  static const char *const words[] = { "", "then", "else" };
  HolNodeId parts[G_N_ELEMENTS (words)];

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    {
      const HolNode *condition = i > 0 ? hol_tree_get (self->tree, parts[0]) : NULL;
      gboolean was_trial = self->is_trial;

      /* A condition may guard the end of an array. */
      self->is_trial |= condition != NULL && condition->op == HOL_OP_CONSTANT
                        && (condition->value != 0) != (i == 1);
      parts[i] =
          hol_parser_expect (self, words[i]) ? hol_parser_read_bracketed (self) : HOL_NO_NODE;
      self->is_trial = was_trial;
      if (parts[i] == HOL_NO_NODE)
        return HOL_NO_NODE;
    }
  return hol_tree_if (self->tree, parts[0], parts[1], parts[2]);
}

gboolean
hol_parser_read_arguments (
    HolParser *self, const char *name, const char *at, guint n_args, HolNodeId *args)
{
  guint n_given = 0;

  if (!hol_parser_expect (self, "("))
    return FALSE;

  do
    {
      HolNodeId arg = parse_nested (self, LEVEL_SUM);

      if (arg == HOL_NO_NODE)
        return FALSE;
      if (n_given < n_args)
        args[n_given] = arg;
      n_given++;
    }
  while (hol_scan_text (&self->cursor, ","));

  if (!hol_parser_expect (self, ")"))
    return FALSE;
  if (n_given == n_args)
    return TRUE;

  hol_source_fail (self->file->source, at, self->error,
                   g_dngettext (GETTEXT_PACKAGE, "%s takes %u argument, not %u",
                                "%s takes %u arguments, not %u", n_args),
                   name, n_args, n_given);
  return FALSE;
}

static HolNodeId
build_laplacian (HolParser *self, const char *at, HolNodeId arg)
{
  const HolParam *param = hol_list_find (&self->file->schema->params, "dx");
  HolVariation varies = hol_tree_get (self->tree, arg)->varies;
  HolNodeId stencil;
  HolNodeId dx;
  HolNodeId scale;

  if (param == NULL)
    return HOL_PARSER_FAIL (self, at, _ ("laplacian can be used only in a model's own equations"));

  dx = hol_tree_leaf (self->tree, HOL_OP_PARAM, param->name.index);
  scale = hol_tree_binary (self->tree, HOL_OP_DIVIDE, hol_tree_constant (self->tree, 1),
                           hol_tree_binary (self->tree, HOL_OP_MULTIPLY, dx, dx));

  stencil = hol_tree_unary (self->tree, HOL_OP_STENCIL, arg);

  /* That of parameters is 0 too, but is kept in this form in case one of them becomes a map. */
  if (varies > HOL_VARIES_NEVER && varies < HOL_VARIES_WITH_STATE)
    stencil = hol_tree_binary (self->tree, HOL_OP_CHAIN, arg, stencil);
  return hol_tree_binary (self->tree, HOL_OP_MULTIPLY, stencil, scale);
}

static HolNodeId
parse_builtin (HolParser *self, const HolBuiltin *builtin, const char *at)
{
  HolNodeId args[2] = { 0 };
  HolNodeId node;

  if (!hol_parser_read_arguments (self, builtin->name, at, builtin->n_args, args))
    return HOL_NO_NODE;

  if (builtin->build != NULL)
    return builtin->build (self->tree, args);
  if (builtin->op == HOL_OP_STENCIL)
    return build_laplacian (self, at, args[0]);
  if (builtin->n_args == 1)
    return hol_tree_unary (self->tree, builtin->op, args[0]);

  node = hol_tree_binary (self->tree, builtin->op, args[0], args[1]);
  if (builtin->op >= HOL_OP_BESSEL_J && self->file->is_spatial && !self->is_trial
      && hol_tree_get (self->tree, node)->varies == HOL_VARIES_WITH_STATE)
    return HOL_PARSER_FAIL (self, at, _ ("Bessel functions of a grid are not supported"));
  return node;
}

static HolNodeId
parse_whole (HolParser *self, HolSymbol *symbol, const HolNodeId *args)
{
  HolParser inner = *self;
  HolNodeId node;

  inner.cursor = symbol->formula;
  inner.symbol = symbol;
  inner.args = args;

  symbol->is_expanding = TRUE;
  node = self->clause != NULL ? parse_nested (&inner, LEVEL_SUM) : parse_clauses (&inner);
  symbol->is_expanding = FALSE;

  if (node != HOL_NO_NODE && *hol_scan_spaces (&inner.cursor) != '\0')
    return fail_expecting (&inner, _ ("an operator"));
  return node;
}

HolNodeId
hol_parser_read_text (HolParser *self, const char *formula)
{
  return parse_whole (self, &(HolSymbol){ .formula = formula }, NULL);
}

HolNodeId
hol_parser_expand (HolParser *self, HolSymbol *symbol, const HolNodeId *args, const char *at)
{
  if (symbol->is_expanding)
    return HOL_PARSER_FAIL (self, at, _ ("%s calls itself, and functions cannot be recursive"),
                            symbol->name);
  return hol_parser_count_nodes (self, strlen (symbol->formula) / BYTES_PER_NODE)
             ? parse_whole (self, symbol, args)
             : HOL_NO_NODE;
}

static gboolean
is_callable (const HolSymbol *symbol)
{
  return symbol->kind >= HOL_SYMBOL_FUNCTION && symbol->kind <= HOL_SYMBOL_SPECIAL;
}

static HolNodeId
parse_call (HolParser *self, HolSymbol *symbol, const char *at)
{
  gboolean is_function = symbol->kind == HOL_SYMBOL_FUNCTION;
  HolNodeId args[HOL_MAX_ARGUMENTS];

  if (!hol_parser_read_arguments (self, symbol->name, at, is_function ? symbol->arguments->len : 1,
                                  args))
    return HOL_NO_NODE;
  if (is_function)
    return hol_parser_expand (self, symbol, args, at);

  if (!hol_parser_check_scope (self,
                               symbol->kind == HOL_SYMBOL_TABLE ? HOL_SCOPE_PARAMS : HOL_SCOPE_ALL,
                               symbol->name, at))
    return HOL_NO_NODE;
  return symbol->kind == HOL_SYMBOL_TABLE ? hol_parser_look_up (self, symbol, args[0], at)
                                          : hol_parser_get_special (self, symbol, args[0], at);
}

static HolNodeId
fail_unknown (HolParser *self, const char *name, const char *at)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  gboolean is_call = *hol_scan_spaces (&self->cursor) == '(';

  if (hol_ode_file_find_kind (self->file, HOL_SYMBOL_AUX, name) != NULL)
    return HOL_PARSER_FAIL (
        self, at,
        _ ("\"%s\" is aux, which is only output; to use it here, define it without \"aux\""), name);

  for (guint i = 0; i < self->file->symbols->len; i++)
    {
      const HolSymbol *symbol = g_ptr_array_index (self->file->symbols, i);

      if (symbol->name != NULL && symbol->kind < HOL_SYMBOL_AUX && is_call == is_callable (symbol))
        g_ptr_array_add (names, (char *) symbol->name);
    }
  if (is_call)
    {
      hol_builtin_list (names);
      hol_call_list (names);
    }
  g_ptr_array_add (names, NULL);

  hol_source_fail_unknown (self->file->source, at,
                           is_call ? _ ("there is no function \"%s\"")
                                   : _ ("there is no parameter or variable \"%s\""),
                           name, (const char *const *) names->pdata, self->error);
  return HOL_NO_NODE;
}

gboolean
hol_parser_check_scope (HolParser *self, HolScope needed, const char *name, const char *at)
{
  if (needed >= self->scope)
    return TRUE;

  if (self->is_out_of_scope != NULL)
    *self->is_out_of_scope = TRUE;
  return hol_source_fail (
      self->file->source, at, self->error,
      self->scope == HOL_SCOPE_NUMBERS
          ? _ ("an index can be a formula of j and numbers, but not of \"%s\"")
          : _ (
              "this can be a formula of parameters, but not of \"%s\", which changes during a run"),
      name);
}

static HolScope
get_scope (const HolParser *self, const HolSymbol *symbol)
{
  if (symbol->kind == HOL_SYMBOL_PARAM || symbol->kind == HOL_SYMBOL_DERIVED)
    return HOL_SCOPE_PARAMS;
  return symbol->node == HOL_NO_NODE
                 || hol_tree_get (self->tree, symbol->node)->varies <= HOL_VARIES_WITH_PARAMS
             ? HOL_SCOPE_PARAMS
             : HOL_SCOPE_ALL;
}

HolNodeId
hol_parser_get_value (HolParser *self, const HolSymbol *symbol, const char *at)
{
  const char *name = symbol->name;

  if (symbol->kind == HOL_SYMBOL_NUMBER)
    return hol_tree_constant (self->tree, symbol->value);
  if (!hol_parser_check_scope (self, get_scope (self, symbol), name, at))
    return HOL_NO_NODE;
  if (symbol->node != HOL_NO_NODE)
    return hol_parser_get_node (self, symbol);

  if (symbol->kind == HOL_SYMBOL_INPUT)
    return HOL_PARSER_FAIL (self, at,
                            _ ("\"%s\" is not a grid of floats, so equations cannot use it"), name);
  if (symbol->is_expanding)
    return HOL_PARSER_FAIL (
        self, at, _ ("\"%s\" is defined by itself; for its rate of change, write %s'"), name, name);

  /* XPPAUT would use the value left from the previous evaluation. */
  return HOL_PARSER_FAIL (self, at, _ ("\"%s\" is used before line %u defines it; define it first"),
                          name, hol_source_get_line_number (self->file->source, symbol->at));
}

static HolNodeId
parse_time (HolParser *self, const char *at)
{
  if (self->time != HOL_NO_NODE)
    return self->time;
  return hol_parser_check_scope (self, HOL_SCOPE_PARAMS, "t", at)
             ? hol_system_add_time (self->file->system)
             : HOL_NO_NODE;
}

static HolNodeId
parse_name (HolParser *self, const char *name, const char *at)
{
  gboolean is_call = *hol_scan_spaces (&self->cursor) == '(';
  const HolBuiltin *builtin = hol_builtin_find (name);
  HolSymbol *symbol = hol_ode_file_find (self->file, name);

  if (g_ascii_strcasecmp (name, "i") == 0 && hol_scan_text (&self->cursor, "'"))
    return self->term != HOL_NO_NODE
               ? self->term
               : HOL_PARSER_FAIL (self, at,
                                  _ ("i' counts the terms of a sum, and this is in none"));

  for (guint i = 0; !is_call && self->args != NULL && i < self->symbol->arguments->len; i++)
    if (g_ascii_strcasecmp (name, g_ptr_array_index (self->symbol->arguments, i)) == 0)
      return self->args[i];

  if (self->j != HOL_NO_NODE && g_ascii_strcasecmp (name, "j") == 0)
    return self->j;
  if (g_ascii_strcasecmp (name, "t") == 0)
    return parse_time (self, at);
  if (g_ascii_strcasecmp (name, "pi") == 0)
    return hol_tree_constant (self->tree, G_PI);
  if (g_ascii_strcasecmp (name, "if") == 0)
    return parse_if (self);
  if (builtin != NULL)
    return parse_builtin (self, builtin, at);
  if (symbol != NULL && is_callable (symbol))
    return parse_call (self, symbol, at);
  if (is_call && hol_call_find (name) != NULL)
    return hol_call_find (name) (self, name, at);
  return symbol != NULL ? hol_parser_get_value (self, symbol, at) : fail_unknown (self, name, at);
}

static HolNodeId
compare_with_zero (HolParser *self, HolOp op, HolNodeId node)
{
  return hol_tree_binary (self->tree, op, node, hol_tree_constant (self->tree, 0));
}

/* @level is that of the operand of a sign: -a^2 is -(a^2), but 2^-a^2 groups from the left. */
static HolNodeId
parse_operand (HolParser *self, Level level)
{
  const char *at = hol_scan_spaces (&self->cursor);
  g_autofree char *name = NULL;
  HolNodeId node;
  double value;

  if (!hol_parser_count_nodes (self, 1))
    return HOL_NO_NODE;
  if (*at == '(')
    return hol_parser_read_bracketed (self);

  if (hol_scan_text (&self->cursor, "-") || hol_scan_text (&self->cursor, "+"))
    {
      guint n_comparisons = self->clause->n_comparisons;

      node = parse_nested (self, level);
      self->clause->has_arithmetic |= *at == '-' && self->clause->n_comparisons > n_comparisons;
      return node == HOL_NO_NODE || *at == '+' ? node
                                               : hol_tree_unary (self->tree, HOL_OP_NEGATE, node);
    }

  if (hol_scan_number (&self->cursor, &value))
    return hol_tree_constant (self->tree, value);

  name = hol_scan_name (&self->cursor);
  if (name == NULL)
    return fail_expecting (self, g_ascii_isdigit (*at) ? _ ("a finite decimal number")
                                                       : _ ("a number, a name or \"(\""));
  if (g_ascii_strcasecmp (name, "not") != 0)
    return parse_name (self, name, at);

  node = parse_nested (self, level);
  return node == HOL_NO_NODE ? node : compare_with_zero (self, HOL_OP_EQUAL, node);
}

static const Operator *
scan_operator (HolParser *self, Level level)
{
  for (guint i = 0; i < G_N_ELEMENTS (operators); i++)
    {
      const char *after = self->cursor;

      if (!hol_scan_text (&after, operators[i].text))
        continue;
      if (operators[i].level < level)
        return NULL;

      self->cursor = after;
      return &operators[i];
    }
  return NULL;
}

static HolNodeId
combine (HolParser *self, const Operator *infix, HolNodeId left, HolNodeId right)
{
  if (infix->form == FORM_PLAIN)
    return hol_tree_binary (self->tree, infix->op, left, right);
  if (infix->form == FORM_SWAPPED)
    return hol_tree_binary (self->tree, infix->op, right, left);

  left = compare_with_zero (self, HOL_OP_NOT_EQUAL, left);
  right = compare_with_zero (self, HOL_OP_NOT_EQUAL, right);
  return compare_with_zero (self, HOL_OP_NOT_EQUAL,
                            hol_tree_binary (self->tree, infix->op, left, right));
}

static gboolean
is_comparison (const Operator *infix)
{
  return infix->op >= HOL_OP_LESS && infix->op <= HOL_OP_NOT_EQUAL;
}

/* Reads the right operand of @infix, whose left one is at @start. */
static HolNodeId
parse_right (HolParser *self, const Operator *infix, const char *start)
{
  HolClause *clause = self->clause;
  const char *after = self->cursor;
  const char *at = after - strlen (infix->text);
  HolNodeId right;

  if (infix->form == FORM_LOGICAL)
    {
      if (!hol_clause_check (clause, at, self->file->source, self->error))
        return HOL_NO_NODE;
      *clause = (HolClause){ .start = hol_scan_spaces (&self->cursor) };
    }
  else if (!is_comparison (infix))
    clause->has_arithmetic |= infix->level != LEVEL_POWER || clause->n_comparisons > 0;

  right = hol_parser_count_nodes (self, 1) ? parse_level (self, infix->level + 1) : HOL_NO_NODE;
  if (is_comparison (infix) && clause->n_comparisons++ == 0)
    clause->comparison = (HolComparisonText){ start, at, after, self->cursor };
  return right;
}

static HolNodeId
parse_level (HolParser *self, Level level)
{
  const char *start = hol_scan_spaces (&self->cursor);
  HolNodeId left = parse_operand (self, MAX (level, LEVEL_POWER));
  const Operator *infix;

  while (left != HOL_NO_NODE && (infix = scan_operator (self, level)) != NULL)
    {
      HolNodeId right = parse_right (self, infix, start);

      left = right == HOL_NO_NODE ? right : combine (self, infix, left, right);
    }
  return left;
}

HolParser
hol_parser_make (HolOdeFile *file, const char *blame, HolScope scope, GError **error)
{
  return (HolParser){
    .file = file,
    .tree = file->tree,
    .n_repeats = 1,
    .blame = blame,
    .scope = scope,
    .error = error,
    .time = HOL_NO_NODE,
    .term = HOL_NO_NODE,
    .j = HOL_NO_NODE,
    .counter = HOL_NO_NODE,
    .n_draws = &file->n_draws,
  };
}

HolNodeId
hol_ode_file_read_formula (HolOdeFile *self, HolSymbol *symbol, GError **error)
{
  HolParser parser = hol_parser_make (
      self, symbol->at, symbol->kind == HOL_SYMBOL_DERIVED ? HOL_SCOPE_PARAMS : HOL_SCOPE_ALL,
      error);
  HolNodeId args[HOL_MAX_ARGUMENTS];

  if (symbol->kind == HOL_SYMBOL_TABLE)
    return hol_parser_get_entry (&parser, symbol, hol_tree_constant (self->tree, 0), symbol->at);
  if (symbol->kind == HOL_SYMBOL_SPECIAL)
    return hol_parser_get_special (&parser, symbol, hol_tree_constant (self->tree, 0), symbol->at);
  if (symbol->kind != HOL_SYMBOL_FUNCTION)
    return parse_whole (&parser, symbol, NULL);

  parser.is_trial = TRUE;
  parser.term = hol_tree_leaf (self->tree, HOL_OP_STATE, 0);
  for (guint i = 0; i < HOL_MAX_ARGUMENTS; i++)
    args[i] = parser.term;
  return parse_whole (&parser, symbol, args);
}

HolNodeId
hol_ode_file_read_start (HolOdeFile *self, HolSymbol *state, const char *formula, GError **error)
{
  HolParser parser = hol_parser_make (self, formula, HOL_SCOPE_PARAMS, error);

  if (formula != state->start)
    return hol_parser_read_text (&parser, formula);

  /* A random one is drawn only once. */
  if (state->start_node == HOL_NO_NODE)
    state->start_node = hol_parser_read_text (&parser, formula);
  return state->start_node;
}

gboolean
hol_ode_file_read_constant (HolOdeFile *self, const char *formula, double *value, GError **error)
{
  HolParser parser = hol_parser_make (self, formula, HOL_SCOPE_NUMBERS, error);
  gboolean needs_more = FALSE;
  HolNodeId id;

  parser.is_out_of_scope = &needs_more;
  id = hol_parser_read_text (&parser, formula);
  if (id == HOL_NO_NODE)
    {
      *value = NAN;
      if (needs_more)
        g_clear_error (error);
      return needs_more;
    }

  *value = hol_tree_get (self->tree, id)->value;
  return (hol_tree_get (self->tree, id)->op == HOL_OP_CONSTANT && isfinite (*value))
         || hol_source_fail (self->source, formula, error, _ ("this is out of range or undefined"));
}

gboolean
hol_ode_file_read_index (
    HolOdeFile *self, const char **cursor, double j, double *value, GError **error)
{
  HolParser parser = hol_parser_make (self, *cursor, HOL_SCOPE_NUMBERS, error);
  const HolNode *node;
  HolNodeId id;

  parser.cursor = *cursor + 1;
  parser.j = isnan (j) ? HOL_NO_NODE : hol_tree_constant (self->tree, j);
  id = hol_parser_read_argument (&parser);
  if (id == HOL_NO_NODE || !hol_parser_expect (&parser, "]"))
    return FALSE;

  node = hol_tree_get (self->tree, id);
  *value = node->op == HOL_OP_CONSTANT ? node->value : NAN;
  *cursor = parser.cursor;
  return TRUE;
}
