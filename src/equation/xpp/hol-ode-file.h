/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-source.h"
#include "hol-xpp.h"
#include <equation/hol-system-builder.h>
#include <equation/hol-system-grids.h>
#include <math.h>

/* What an .ode file says, on its way to becoming a system. Strings live as long as the file, and
 * each `at` is a place in its source. */

typedef enum
{
  HOL_SYMBOL_PARAM,
  HOL_SYMBOL_NUMBER,
  HOL_SYMBOL_DERIVED,
  HOL_SYMBOL_FIXED,
  HOL_SYMBOL_WIENER,
  HOL_SYMBOL_FUNCTION,
  HOL_SYMBOL_TABLE,
  HOL_SYMBOL_SPECIAL,
  HOL_SYMBOL_STATE,
  HOL_SYMBOL_INPUT, /* a grid or scalar of the schema that has no equation */
  HOL_SYMBOL_AUX,
  HOL_SYMBOL_SET,
} HolSymbolKind;

#define HOL_MAX_ARGUMENTS 20
#define HOL_MAX_ODE_STATES 5000

typedef enum
{
  HOL_PRECISION_AUTO,
  HOL_PRECISION_SINGLE,
  HOL_PRECISION_DOUBLE,
} HolPrecision;

typedef struct _HolSymbol HolSymbol;

/* What the structured comments say. A number that they leave out is NaN. */
typedef struct
{
  const char *at;
  const char *label;
  const char *unit;
  const char *help;
  const char *group;
  gboolean is_advanced;
  double min;
  double max;
  double slider[2];
  int role;

  /* The rest are for grid models. */
  double color;
  double shown[2];
  const HolSymbol *clamp[2];
  const HolSymbol *floor;
  const HolSymbol *noise;
  const HolSymbol *spots;
  const HolSymbol *radius;

  double width;
  double height;
  double dx;
  int boundary;
  int precision; /* HolPrecision */
} HolNotes;

typedef enum
{
  HOL_BETWEEN_LINES,
  HOL_BETWEEN_STEPS,
  HOL_BETWEEN_CUBICS,
} HolBetween;

/* Values at evenly spaced points. */
typedef struct
{
  guint n_points;
  double low;
  double high;
  HolBetween between;
  guint data; /* the tree's table, unless a formula gives them */
} HolSpacing;

struct _HolSymbol
{
  HolSymbolKind kind;
  const char *name;
  const char *at; /* NULL for what the schema has declared already */
  const char *formula;
  GPtrArray *arguments;
  double value; /* a default, or an initial value */
  gboolean has_initial_value;
  HolNotes *notes;

  const HolObservable *observable; /* of an aux quantity */
  HolParam *param;                 /* of a parameter, or of a state's initial value */
  const HolState *state;           /* of a state or an input */
  HolNodeId node;                  /* that the name stands for, once known */
  gboolean is_expanding;
  guint position; /* among those of its kind */

  /* Of a state, or of a parameter that an event changes, which the system takes for one. */
  guint index;
  gboolean is_changed;
  gboolean is_delayed;

  /* The formulas of its initial value, unless that is a number, and of its past. */
  const char *start;
  const char *history;
  HolNodeId start_node; /* once it has been read */
  gboolean holds_start; /* whether it was at its initial value before the start */

  /* Of a Markov variable. */
  guint n_values;
  GPtrArray *transitions; /* formulas, row by row */

  /* Of a table or a special. */
  HolSpacing spacing;
  GHashTable *entries; /* the nodes that have been made, by those of their positions */
};

typedef struct
{
  const char *name;
  const char *at;
  const char *value;
  const char *value_at;
  gboolean is_formula;
  gboolean is_history; /* as x(0)= is, but in XPPAUT not x[1..9](0)= */
} HolAssignment;

/* A line that starts with "global". */
typedef struct
{
  const char *at;
  const char *label;
  HolDirection direction;
  const char *condition;
  GArray *changes; /* HolAssignment */
} HolGlobal;

typedef struct
{
  HolSchema *schema;
  const HolXppFiles *files;
  HolSource *source;
  GStringChunk *strings;
  GPtrArray *symbols; /* in order */
  GHashTable *by_name;
  GPtrArray *by_kind[HOL_SYMBOL_SET + 1];
  gsize n_bytes_expanded;
  gboolean has_own_range; /* whether the line that is being read had */

  GArray *globals;       /* HolGlobal */
  HolNotes *event_notes; /* on the next global */
  HolSymbol *open_chain; /* whose rows are still to come */

  GArray *initial_values; /* HolAssignment */
  GPtrArray *note_lines;
  GPtrArray *flow_lines;
  HolNotes *notes; /* on the model and its grid */
  GString *description;

  double total; /* NaN unless given, as is the next */
  double dt;
  double t0;
  double longest_delay; /* 0 unless given */
  HolMethod method;
  const HolParam *method_choice; /* NULL unless a set chooses a method */
  gboolean has_map_equation;     /* x(t+1)=, which overrides meth */
  gboolean is_spatial;
  HolType grid_type; /* of its states */
  gboolean has_own_scheme;

  HolSystem *system;
  HolTree *tree; /* the system's */
  guint n_nodes_expanded;
  guint64 n_draws;
  gboolean has_empty_past;     /* whether that has been remarked on */
  const HolParam *noise_param; /* noise_dt, if that has been declared */
  HolNodeId noise_step;        /* HOL_NO_NODE until it is needed */
} HolOdeFile;

/* Reads the equations of @schema as far as their names. */
HolOdeFile *hol_ode_file_read (HolSchema *schema, const HolXppFiles *files, GError **error);
void hol_ode_file_free (HolOdeFile *self);

/* hol-statements.c: @line has no comment after it, and no arrays. It may be written to. */
gboolean hol_ode_file_read_line (HolOdeFile *self, char *line, gboolean *is_done, GError **error);

/* hol-arrays.c: reads every line, as often as its range says. */
gboolean hol_ode_file_read_lines (HolOdeFile *self, GError **error);

/* hol-jumps.c: events and Markov variables. Each @cursor is after the keyword. */
gboolean hol_ode_file_read_global (HolOdeFile *self, const char *at, char *cursor, GError **error);
gboolean hol_ode_file_read_markov (HolOdeFile *self, const char *cursor, GError **error);
gboolean hol_ode_file_read_transitions (HolOdeFile *self, char *line, GError **error);
gboolean hol_ode_file_find_changed (HolOdeFile *self, GError **error);
gboolean hol_ode_file_add_jumps (HolOdeFile *self, GError **error);

/* hol-tables.c */
gboolean hol_ode_file_read_table (HolOdeFile *self, const char *cursor, GError **error);

/* hol-table-file.c: returns the values in @text, which is that of the file @name. */
GArray *
hol_table_file_parse (const char *name, const char *text, HolSpacing *spacing, GError **error);

/* hol-symbols.c. Names are found in any letter case. Aux quantities and sets have their own. */
HolOdeFile *hol_ode_file_new (HolSchema *schema, GError **error);
HolSymbol *hol_ode_file_add_number (HolOdeFile *self, double value);
HolSymbol *hol_ode_file_define (
    HolOdeFile *self, HolSymbolKind kind, const char *name, const char *at, GError **error);
HolSymbol *hol_ode_file_find (const HolOdeFile *self, const char *name);
HolSymbol *hol_ode_file_find_kind (const HolOdeFile *self, HolSymbolKind kind, const char *name);
HolSymbol *hol_ode_file_require (
    const HolOdeFile *self, HolSymbolKind kind, const char *name, const char *at, GError **error);
GPtrArray *hol_ode_file_list (const HolOdeFile *self, HolSymbolKind kind);
const HolNotes *hol_symbol_get_notes (const HolSymbol *self);
const char *hol_symbol_get_label (const HolSymbol *self);
HolNotes *hol_notes_new (void);
gboolean hol_ode_file_check_default (HolOdeFile *self,
                                     const HolParam *param,
                                     const char *at,
                                     GError **error);

/* hol-options.c */
GArray *hol_ode_file_read_assignments (HolOdeFile *self, const char **cursor, GError **error);
gboolean hol_ode_file_get_number (const HolOdeFile *self,
                                  const HolAssignment *assignment,
                                  double *value,
                                  GError **error);
gboolean hol_ode_file_read_options (HolOdeFile *self, const char *text, GError **error);
gboolean hol_ode_file_declare_time (HolOdeFile *self, GError **error);

/* The time for which a random number in a rate holds. */
HolNodeId hol_ode_file_get_noise_step (HolOdeFile *self);
char *hol_ode_file_read_set (HolOdeFile *self, const HolSymbol *set, GError **error);

/* hol-notes.c */
gboolean hol_ode_file_read_note (HolOdeFile *self, const char *line, GError **error);

/* hol-declare.c: adds to the schema whatever the file introduces. */
gboolean hol_ode_file_declare (HolOdeFile *self, GError **error);

/* hol-read-flows.c. The check is of the finished system. */
gboolean hol_ode_file_read_flows (HolOdeFile *self, GError **error);
gboolean hol_ode_file_check_flows (HolOdeFile *self, GError **error);

/* hol-declare-grids.c */
void hol_ode_file_choose_precision (HolOdeFile *self, GPtrArray *states);
gboolean hol_ode_file_declare_grids (HolOdeFile *self, GPtrArray *states, GError **error);
void hol_ode_file_set_grid_rules (HolOdeFile *self, guint state, const HolNotes *notes);

/* hol-formula.c: returns HOL_NO_NODE on error. A function is read only to check it. */
HolNodeId hol_ode_file_read_formula (HolOdeFile *self, HolSymbol *symbol, GError **error);

/* Reads the @formula of a state's start or history. */
HolNodeId
hol_ode_file_read_start (HolOdeFile *self, HolSymbol *state, const char *formula, GError **error);

/* Works out a formula of numbers. It gives NaN for one that needs more than those. */
gboolean
hol_ode_file_read_constant (HolOdeFile *self, const char *formula, double *value, GError **error);

/* Works out the formula in the brackets at @cursor, and moves past them. @j may be NaN. */
gboolean hol_ode_file_read_index (
    HolOdeFile *self, const char **cursor, double j, double *value, GError **error);

/* hol-calls.c */
HolNodeId hol_ode_file_read_wiener (HolOdeFile *file, const HolSymbol *symbol, GError **error);

/* hol-builtins.c */
typedef struct
{
  const char *name;
  guint n_args;
  HolOp op;
  HolNodeId (*build) (HolTree *tree, const HolNodeId *args); /* or NULL, to apply the operation */
} HolBuiltin;

const HolBuiltin *hol_builtin_find (const char *name);
void hol_builtin_list (GPtrArray *names);

gboolean hol_is_reserved (const char *name);

static inline double
hol_given_or (double given, double fallback)
{
  return isnan (given) ? fallback : given;
}

static inline gboolean
hol_is_float_grid (const HolState *state)
{
  return state->kind == HOL_STATE_GRID
         && (state->type == HOL_TYPE_F32 || state->type == HOL_TYPE_F64);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolOdeFile, hol_ode_file_free)
