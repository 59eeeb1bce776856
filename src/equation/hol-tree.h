/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <math.h>

/* Everything that an evaluator must be able to do. The rest of the language is built from these.
 * A comparison gives 0 or 1. */
typedef enum
{
  HOL_OP_CONSTANT,
  HOL_OP_PARAM,
  HOL_OP_SCALAR, /* one of the world's that has no equation */
  HOL_OP_TIME,
  HOL_OP_STATE,

  HOL_OP_NEGATE,
  HOL_OP_ABS,
  HOL_OP_FLOOR,
  HOL_OP_SQRT,
  HOL_OP_EXP,
  HOL_OP_LOG,
  HOL_OP_LOG10,
  HOL_OP_SIN,
  HOL_OP_COS,
  HOL_OP_TAN,
  HOL_OP_ASIN,
  HOL_OP_ACOS,
  HOL_OP_ATAN,
  HOL_OP_SINH,
  HOL_OP_COSH,
  HOL_OP_TANH,
  HOL_OP_ERF,
  HOL_OP_ERFC,
  HOL_OP_STENCIL, /* (left + right) + (above + below) - 4 centre, of what differs between cells */

  HOL_OP_ADD,
  HOL_OP_SUBTRACT,
  HOL_OP_MULTIPLY,
  HOL_OP_DIVIDE,
  HOL_OP_LESS,
  HOL_OP_LESS_EQUAL,
  HOL_OP_EQUAL,
  HOL_OP_NOT_EQUAL,
  HOL_OP_POWER,
  HOL_OP_FMOD,
  HOL_OP_ATAN2,

  /* These, up to the chain, are never applied to the cells of a grid. */
  HOL_OP_BESSEL_J,
  HOL_OP_BESSEL_Y,
  HOL_OP_BESSEL_I,
  HOL_OP_UNIFORM, /* the draw, between 0 and 1, that a whole key gives for a counter */
  HOL_OP_NORMAL,  /* the same, with a mean of 0 and a variance of 1 */
  HOL_OP_POISSON, /* the count with a mean that a uniform draw stands for */
  HOL_OP_RECALL,  /* see hol_tree_recall() */
  HOL_OP_CHAIN,   /* a product that is 0 when its second factor is, even if the first is infinite */

  HOL_OP_IF,

  /* No formula is read as these, and only a HolPieces has the last two. Each takes one argument. */
  HOL_OP_EXPM1,
  HOL_OP_LOG1P,
  HOL_OP_EXPONENT,     /* of 2 in a number, from -1023 for 0 to at most 1022 */
  HOL_OP_POWER_OF_TWO, /* of a whole number; 0 rather than denormal */
  HOL_OP_LOOK_UP,      /* see hol_tree_look_up() */
  HOL_OP_EPOCH,        /* of a time in the past: see HolPastReader */
  HOL_OP_SIGN_SWITCH,
  HOL_OP_FLOOR_SWITCH,
} HolOp;

/* How often a value changes. */
typedef enum
{
  HOL_VARIES_NEVER,
  HOL_VARIES_WITH_PARAMS,
  HOL_VARIES_WITH_MODE, /* only when a switch does */
  HOL_VARIES_WITH_TIME,
  HOL_VARIES_WITH_STATE,
} HolVariation;

/* Why a formula has no value. */
typedef enum
{
  HOL_FAULT_OVERFLOW,
  HOL_FAULT_DIVISION,
  HOL_FAULT_ROOT,
  HOL_FAULT_POWER,
  HOL_FAULT_LOGARITHM,
  HOL_FAULT_DOMAIN, /* of another function */
  HOL_FAULT_SHIFT,
  HOL_FAULT_JUMP_RATE,
  HOL_FAULT_JUMP_CHANCES,
} HolFault;

typedef guint32 HolNodeId;

#define HOL_NO_NODE ((HolNodeId) G_MAXUINT32)

typedef struct
{
  HolOp op;
  HolVariation varies;
  HolNodeId args[3];
  guint32
      index;    /* of a parameter, scalar, state, switch, table or slot; or a constant's HolFault */
  double value; /* of a constant, or the order of a derivative that is recalled */
} HolNode;

/* Expressions, with each distinct subexpression stored once. A node comes after its arguments, so
 * every pass over them is a loop, however deep they are. */
typedef struct _HolTree HolTree;

HolTree *hol_tree_new (void);
void hol_tree_free (HolTree *self);

const HolNode *hol_tree_get (const HolTree *self, HolNodeId id);

HolNodeId hol_tree_constant (HolTree *self, double value);
HolNodeId hol_tree_leaf (HolTree *self, HolOp op, guint index);

/* A constant with no value, for a branch that a run must not take. The error gives @fault. */
HolNodeId hol_tree_fault (HolTree *self, HolFault fault);

/* These work out at once what depends on constants alone. */
HolNodeId hol_tree_unary (HolTree *self, HolOp op, HolNodeId a);
HolNodeId hol_tree_binary (HolTree *self, HolOp op, HolNodeId a, HolNodeId b);
HolNodeId hol_tree_if (HolTree *self, HolNodeId condition, HolNodeId yes, HolNodeId no);

/* Applies an operation of one or two arguments. As written, 1 - exp(-x) and ln(1 + x) lose every
 * digit of a small population, so it gives them another form. */
HolNodeId hol_tree_keep_digits (HolTree *self, HolOp op, HolNodeId a, HolNodeId b);

/* Applies the operation of @id to what @changed has for each of its arguments. A leaf stays. */
HolNodeId hol_tree_rebuild (HolTree *self, HolNodeId id, const HolNodeId *changed);

HolNodeId hol_tree_switch (HolTree *self, HolOp op, HolNodeId level, guint index);

/* Takes some doubles, and returns the index of their table. */
guint hol_tree_add_table (HolTree *self, GArray *values);
const GArray *hol_tree_get_table (const HolTree *self, guint table);

/* The value at a whole @position in a table, or at its nearest end. */
HolNodeId hol_tree_look_up (HolTree *self, guint table, HolNodeId position);

/* A derivative of what a slot of the past held at @time: see HolPastReader. */
HolNodeId hol_tree_recall (HolTree *self, guint slot, guint order, HolNodeId time, HolNodeId epoch);

/* The operation of a node that is not a leaf, on other arguments. */
HolNodeId hol_tree_reapply (HolTree *self, HolNodeId id, const HolNodeId *args);

/* The one of @options that the whole part of @position counts to, or the nearest. */
HolNodeId
hol_tree_select (HolTree *self, HolNodeId position, const HolNodeId *options, guint n_options);

/* Rewrites @root with other nodes in the place of some leaves, which are states or the time.
 * @rewritten maps those to these, and gains every node that is rewritten on the way. */
HolNodeId hol_tree_substitute (HolTree *self, HolNodeId root, GHashTable *rewritten);

/* Whether @roots need any node with @op. */
gboolean hol_tree_uses (const HolTree *self, const HolNodeId *roots, guint n_roots, HolOp op);

/* The same for one parameter or state. */
gboolean hol_tree_uses_leaf (
    const HolTree *self, const HolNodeId *roots, guint n_roots, HolOp op, guint index);

/* Returns whether @roots need each node, up to the last of them, which makes @n_nodes. */
guint8 *
hol_tree_find_needed (const HolTree *self, const HolNodeId *roots, guint n_roots, guint *n_nodes);

/* Copies @roots from another tree, and returns their ids here. They are those of a plain ODE. */
HolNodeId *
hol_tree_import (HolTree *self, const HolTree *other, const HolNodeId *roots, guint n_roots);

/* Adds the derivative of a node by one of its arguments. It is HOL_NO_NODE for a step function. */
HolNodeId hol_tree_get_slope (HolTree *tree, HolNodeId id, guint arg);

/* Gives the derivative of a leaf that is not a constant, or of the stencil of the node @index. */
typedef HolNodeId (*HolSeedFunc) (HolTree *tree, HolOp op, guint index, gpointer user_data);

/* Adds the derivatives of @roots along the direction that @seed gives. */
void hol_tree_differentiate (HolTree *self,
                             const HolNodeId *roots,
                             guint n_roots,
                             HolSeedFunc seed,
                             gpointer user_data,
                             HolNodeId *derivatives);

/* Applies an operation that is not a leaf, and reads no data. All but the Bessel functions give the
 * same bits on every processor. */
double hol_op_apply (HolOp op, double a, double b, double c);

/* Whether the @result of a power or an exponential of @a is too large or small for a double, as
 * that of the half-saturation constant in a steep Hill function can be. */
gboolean hol_op_is_out_of_range (HolOp op, double a, double result);

static inline guint
hol_op_get_arity (HolOp op)
{
  if (op < HOL_OP_NEGATE)
    return 0;
  if (op < HOL_OP_ADD || op > HOL_OP_IF)
    return 1;
  return op < HOL_OP_IF ? 2 : 3;
}

/* Whether it takes more than its arguments to apply. */
static inline gboolean
hol_op_reads_data (HolOp op)
{
  return op == HOL_OP_RECALL || op == HOL_OP_LOOK_UP || op == HOL_OP_EPOCH;
}

static inline double
hol_get_nearest_entry (const GArray *table, double position)
{
  return !isnan (position)
             ? g_array_index (table, double, (gsize) CLAMP (position, 0, table->len - 1))
             : position;
}

static inline gboolean
hol_op_is_switch (HolOp op)
{
  return op >= HOL_OP_SIGN_SWITCH;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolTree, hol_tree_free)
