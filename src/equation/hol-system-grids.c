/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-cell-rates.h"
#include "hol-empty-cells.h"
#include "hol-overshoot.h"
#include "hol-peaks.h"
#include "hol-system-private.h"
#include "hol-wide-rates.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>

/* Describes, starts, checks and paints the grids of a spatial system. */

guint
hol_system_count_grids (const HolSystem *self)
{
  return self->variables->len;
}

const HolState *
hol_system_get_grid (const HolSystem *self, guint index)
{
  return hol_system_get_variable (self, index)->state;
}

gconstpointer
hol_system_get_cells (const HolSystem *self, const HolWorld *world, guint index)
{
  const HolVariable *grid = hol_system_get_variable (self, index);

  return grid->cells != NULL ? g_bytes_get_data (grid->cells, NULL)
                             : world->grids[grid->state->name.index];
}

guint
hol_system_count_formulas (const HolSystem *self)
{
  return self->n_formulas;
}

void
hol_system_keep_own_scheme (HolSystem *self)
{
  self->has_own_scheme = TRUE;
}

gboolean
hol_system_has_own_scheme (const HolSystem *self)
{
  return self->has_own_scheme;
}

gboolean
hol_system_splits_steps (const HolSystem *self, const double *values)
{
  return !self->has_own_scheme && hol_system_get_method (self, values) == HOL_METHOD_ADAPTIVE;
}

gboolean
hol_system_jumps_with_cells (const HolSystem *self)
{
  return self->jumps_with_cells;
}

static gboolean
is_multiple (const HolNode *node, guint state, const guint8 *multiples)
{
  const HolNodeId *args = node->args;

  switch (node->op)
    {
    case HOL_OP_CONSTANT:
      return node->value == 0;
    case HOL_OP_STATE:
      return node->index == state;
    case HOL_OP_NEGATE:
    case HOL_OP_EXPM1:
    case HOL_OP_LOG1P:
    case HOL_OP_TANH:
    case HOL_OP_STENCIL:
    case HOL_OP_DIVIDE:
      return multiples[args[0]];
    case HOL_OP_MULTIPLY:
      return multiples[args[0]] || multiples[args[1]];
    case HOL_OP_ADD:
    case HOL_OP_SUBTRACT:
      return multiples[args[0]] && multiples[args[1]];
    case HOL_OP_IF:
      return multiples[args[1]] && multiples[args[2]];
    default:
      return FALSE;
    }
}

gboolean
hol_system_is_proportional (const HolSystem *self, guint state)
{
  HolNodeId rate = self->rates[state];
  g_autofree guint8 *multiples = g_new0 (guint8, (gsize) rate + 1);

  for (HolNodeId id = 0; id <= rate; id++)
    multiples[id] = is_multiple (hol_tree_get (self->tree, id), state, multiples);
  return multiples[rate];
}

gboolean
hol_system_has_takers (const HolSystem *self, guint state)
{
  return (self->states_with_takers >> state & 1) != 0;
}

gboolean
hol_system_has_thresholds (const HolSystem *self, guint state)
{
  return (self->states_with_thresholds >> state & 1) != 0;
}

HolTape *
hol_system_new_peaks_tape (const HolSystem *self, guint *n_peaks)
{
  *n_peaks = self->peaks != NULL ? self->peaks->len : 0;
  return *n_peaks > 0
             ? hol_tape_new (self->tree, (const HolNodeId *) self->peaks->data, *n_peaks, 1)
             : NULL;
}

const HolWindows *
hol_system_get_windows (const HolSystem *self)
{
  return self->windows;
}

HolBounds
hol_system_get_bounds (const HolSystem *self, const HolWorld *world, guint state)
{
  const HolVariable *grid = hol_system_get_variable (self, state);
  double bounds[HOL_N_BOUNDS];

  hol_system_evaluate (self, world, grid->rules.bounds, HOL_N_BOUNDS, NULL, bounds);
  if (grid->is_non_negative && hol_system_splits_steps (self, world->values))
    bounds[HOL_BOUND_LOW] = MAX (bounds[HOL_BOUND_LOW], 0);
  return (HolBounds){ bounds[HOL_BOUND_LOW], bounds[HOL_BOUND_HIGH], bounds[HOL_BOUND_FLOOR] };
}

double
hol_system_get_diffusion (const HolSystem *self, const HolWorld *world, guint state)
{
  double diffusion;

  hol_system_evaluate (self, world, &hol_system_get_variable (self, state)->diffusion, 1, NULL,
                       &diffusion);
  return diffusion;
}

void
hol_system_start_grid (const HolSystem *self,
                       HolWorld *world,
                       const HolVariable *grid,
                       double value)
{
  const char *id = grid->state->name.id;
  HolType type = grid->state->type;
  gpointer cells = hol_world_get_grid (world, id, type);
  HolRandom random = hol_random_open (hol_world_get_stream (world, id), 0);
  double starts[HOL_N_STARTS];
  double n_spots;

  hol_system_evaluate (self, world, grid->rules.starts, HOL_N_STARTS, NULL, starts);
  n_spots = MIN (starts[HOL_START_SPOTS], (double) world->n_cells);

  for (gsize i = 0; n_spots < 0 && i < world->n_cells; i++)
    hol_type_write (type, cells, i, value);

  for (gsize i = 0; (double) i + 1 <= n_spots; i++)
    {
      double x = hol_random_uniform (&random, 0, world->size[0]);
      double y = hol_random_uniform (&random, 0, world->size[1]);

      hol_world_fill_disc (world, id, (HolPoint){ x, y }, starts[HOL_START_RADIUS], value);
    }

  for (gsize i = 0; starts[HOL_START_NOISE] != 0 && i < world->n_cells; i++)
    {
      double factor = 1 + starts[HOL_START_NOISE] * hol_random_uniform (&random, -1, 1);

      hol_type_write (type, cells, i,
                      hol_type_read (type, cells, i)
                          * (type == HOL_TYPE_F32 ? (float) factor : factor));
    }
}

/* Forward Euler makes a checkerboard grow unless dt is at most 1/(4 D/dx²). */
static gboolean
check_stability (HolWorld *world, gpointer user_data, GError **error)
{
  const HolSystem *self = user_data;
  const char *dt_id = world->schema->time_step_param;
  double dt = hol_world_get_time_step (world);
  const HolVariable *fastest = NULL;
  double limit = dt;

  for (guint i = 0; !hol_system_splits_steps (self, world->values) && i < self->n_states; i++)
    {
      double diffusion = hol_system_get_diffusion (self, world, i);

      if (isfinite (diffusion) && 4 * diffusion * limit > 1)
        {
          fastest = hol_system_get_variable (self, i);
          limit = 1 / (4 * diffusion);
        }
    }
  if (fastest == NULL)
    return TRUE;

  /* At the limit itself, any loss term would tip the grid over. */
  limit = g_ascii_strtod (hol_format_rounded (0.8 * limit, 2).text, NULL);
  hol_world_suggest (world, dt_id, limit);
  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
               _ ("%s %s is unstable with the diffusion of %s; use %s %s or less"), dt_id,
               hol_format_number (dt).text, fastest->state->name.id, dt_id,
               hol_format_number (limit).text);
  return FALSE;
}

/* A brush has the id of its grid, and paints the brightest value that the grid is shown with. */
static gboolean
paint (HolWorld *world,
       const char *tool,
       const HolPoint *at,
       double radius,
       gpointer user_data,
       GError **error)
{
  double value = 1;

  for (guint i = 0; i < world->schema->layers->len; i++)
    {
      const HolLayer *layer = g_ptr_array_index (world->schema->layers, i);

      if (g_str_equal (layer->state, tool))
        value = layer->high;
    }

  hol_world_fill_disc (world, tool, *at, radius, value);
  return TRUE;
}

static HolNodeId
seed_stencil (HolTree *tree, HolOp op, guint index, gpointer state)
{
  return hol_tree_constant (
      tree, op == HOL_OP_STENCIL
                && index == hol_tree_leaf (tree, HOL_OP_STATE, GPOINTER_TO_UINT (state)));
}

/* A parameter that only shapes the start cannot act on a run that is under way. */
static void
mark_start_params (HolSystem *self, HolSchema *schema, const HolGridRules *rules)
{
  for (guint i = 0; i < HOL_N_STARTS; i++)
    {
      const HolNode *node = hol_tree_get (self->tree, rules->starts[i]);
      HolParam *param =
          node->op == HOL_OP_PARAM ? hol_list_get (&schema->params, node->index) : NULL;

      if (param != NULL && !hol_system_uses_param (self, param))
        param->flags |= HOL_PARAM_ON_RESET;
    }
}

static gboolean
is_step (const HolNode *node)
{
  return node->varies == HOL_VARIES_WITH_STATE
         && (node->op == HOL_OP_FLOOR || node->op == HOL_OP_FMOD
             || (node->op >= HOL_OP_LESS && node->op <= HOL_OP_NOT_EQUAL));
}

/* A choice between the two things that it compares is a minimum or a maximum, and has no jump. */
static gboolean
is_extreme (const HolTree *tree, const HolNode *node)
{
  const HolNodeId *compared = hol_tree_get (tree, node->args[0])->args;

  return node->op == HOL_OP_IF
         && MIN (compared[0], compared[1]) == MIN (node->args[1], node->args[2])
         && MAX (compared[0], compared[1]) == MAX (node->args[1], node->args[2]);
}

static void
survey_cells (HolSystem *self)
{
  guint n_nodes;
  g_autofree guint8 *is_needed =
      hol_tree_find_needed (self->tree, self->rates, self->n_states, &n_nodes);
  GArray *formulas = g_array_new (FALSE, FALSE, sizeof (HolNodeId));

  for (guint i = 0; i < self->n_states; i++)
    self->jumps_with_cells |= is_step (hol_tree_get (self->tree, self->rates[i]));

  for (HolNodeId id = 0; id < n_nodes; id++)
    {
      const HolNode *node = hol_tree_get (self->tree, id);

      if (!is_needed[id])
        continue;
      if (node->op == HOL_OP_STENCIL
          && hol_tree_get (self->tree, node->args[0])->op != HOL_OP_STATE)
        g_array_append_val (formulas, node->args[0]);
      for (guint i = is_extreme (self->tree, node); i < hol_op_get_arity (node->op); i++)
        self->jumps_with_cells |= is_step (hol_tree_get (self->tree, node->args[i]));
    }

  self->n_formulas = formulas->len;
  self->formulas = (HolNodeId *) g_array_free (formulas, FALSE);
}

static gboolean
may_split_steps (const HolSystem *self)
{
  return !self->has_own_scheme
         && (self->method == HOL_METHOD_ADAPTIVE || self->method_choice != NULL);
}

static gsize
count_solver_bytes (const HolSystem *self)
{
  gsize n_others = self->variables->len - self->n_states + self->n_formulas;

  if (!may_split_steps (self))
    return (self->n_states + n_others) * hol_type_get_size (hol_system_get_grid (self, 0)->type);
  return ((gsize) self->n_states * HOL_SPLITTING_GRIDS + n_others) * sizeof (double);
}

static gboolean
depends_on_one_cell (const HolTree *tree, HolNodeId root)
{
  guint n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (tree, &root, 1, &n_nodes);

  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id] && hol_tree_get (tree, id)->op == HOL_OP_STENCIL)
      return FALSE;
  return hol_tree_get (tree, root)->varies == HOL_VARIES_WITH_STATE;
}

static void
find_peaks (HolSystem *self)
{
  self->peaks = hol_find_peaks (self->tree, self->rates, self->n_states);
  for (guint i = self->peaks->len; i-- > 0;)
    if (!depends_on_one_cell (self->tree, g_array_index (self->peaks, HolNodeId, i)))
      g_array_remove_index (self->peaks, i);
}

/* Where a set can choose Euler steps, they do without these changes. */
static void
rewrite_for_split_steps (HolSystem *self, guint32 populations)
{
  g_autofree HolNodeId *given = g_memdup2 (self->rates, self->n_states * sizeof *self->rates);
  HolNodeId is_split;

  hol_ration_empty_cells (self->tree, self->rates, self->n_states, populations);
  if (self->method_choice == NULL)
    return;

  is_split =
      hol_tree_binary (self->tree, HOL_OP_EQUAL,
                       hol_tree_leaf (self->tree, HOL_OP_PARAM, self->method_choice->name.index),
                       hol_tree_constant (self->tree, HOL_METHOD_ADAPTIVE));
  for (guint i = 0; i < self->n_states; i++)
    self->rates[i] = hol_tree_if (self->tree, is_split, self->rates[i], given[i]);
}

static gboolean
get_bound_nodes (HolSystem *self, guint state, HolNodeId *low, HolNodeId *high)
{
  HolTree *tree = self->tree;
  const HolVariable *grid = hol_system_get_variable (self, state);
  HolNodeId zero = hol_tree_constant (tree, 0);

  *low = grid->rules.bounds[HOL_BOUND_LOW];
  *high = grid->rules.bounds[HOL_BOUND_HIGH];
  if (grid->is_non_negative)
    *low = hol_tree_if (tree, hol_tree_binary (tree, HOL_OP_LESS, zero, *low), *low, zero);
  return *low != hol_tree_constant (tree, -INFINITY) || *high != hol_tree_constant (tree, INFINITY);
}

static void
add_refunds (HolSystem *self)
{
  g_autofree HolNodeId *stopping = g_memdup2 (self->rates, self->n_states * sizeof *self->rates);
  HolNodeId low;
  HolNodeId high;

  for (guint i = 0; i < self->n_states; i++)
    if (get_bound_nodes (self, i, &low, &high)
        && hol_stop_at_thresholds (self->tree, self->rates, stopping, self->n_states, i))
      self->states_with_thresholds |= 1U << i;

  self->refunding_rates = g_memdup2 (stopping, self->n_states * sizeof *stopping);
  for (guint i = 0; i < self->n_states; i++)
    if (get_bound_nodes (self, i, &low, &high)
        && hol_refund_overshoot (self->tree, stopping, self->refunding_rates, self->n_states, i,
                                 low, high))
      self->states_with_takers |= 1U << i;
}

static void
widen (HolSystem *self)
{
  HolNodeId both[2 * HOL_MAX_GRID_STATES];

  memcpy (both, self->rates, self->n_states * sizeof *both);
  memcpy (both + self->n_states, self->refunding_rates, self->n_states * sizeof *both);
  self->widened = hol_widen_rates (self->tree, both, 2 * self->n_states);
}

static void
confine (HolSystem *self, HolNodeId *rates, HolNodeId inside)
{
  for (guint i = 0; inside != HOL_NO_NODE && i < self->n_states; i++)
    rates[i] = hol_tree_if (self->tree, inside, rates[i], hol_tree_constant (self->tree, 0));
}

void
hol_system_prepare_grids (HolSystem *self, HolNodeId inside)
{
  guint32 populations = 0;

  for (guint i = 0; i < self->n_states; i++)
    {
      HolVariable *grid = hol_system_get_variable (self, i);

      if (grid->is_non_negative
          || grid->rules.bounds[HOL_BOUND_LOW] == hol_tree_constant (self->tree, 0))
        populations |= 1U << i;
      hol_tree_differentiate (self->tree, &self->rates[i], 1, seed_stencil, GUINT_TO_POINTER (i),
                              &grid->diffusion);
      if (hol_tree_get (self->tree, grid->diffusion)->varies > HOL_VARIES_WITH_PARAMS)
        grid->diffusion = hol_tree_constant (self->tree, 0);
    }

  if (may_split_steps (self))
    {
      find_peaks (self);
      self->windows = hol_windows_new (self->tree, self->rates, self->n_states);
      rewrite_for_split_steps (self, populations);
      hol_mend_cell_rates (self->tree, self->rates, self->n_states);
      add_refunds (self);
      confine (self, self->refunding_rates, inside);
    }
  confine (self, self->rates, inside);
  if (may_split_steps (self))
    widen (self);
  survey_cells (self);
}

void
hol_system_finish_grids (HolSystem *self, HolSchema *schema)
{
  for (guint i = 0; i < self->n_states; i++)
    mark_start_params (self, schema, &hol_system_get_variable (self, i)->rules);
  self->given_rates = g_memdup2 (self->rates, self->n_states * sizeof *self->rates);
  hol_system_prepare_grids (self, HOL_NO_NODE);
  schema->solver_bytes = count_solver_bytes (self);

  if (schema->validate.func == NULL)
    hol_schema_set_validate_func (schema, check_stability, hol_system_ref (self),
                                  (GDestroyNotify) hol_system_unref);
  if (schema->apply_tool.func == NULL)
    hol_schema_set_tool_func (schema, paint, NULL, NULL);
}
