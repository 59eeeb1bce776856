/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-system-maps.h"
#include "hol-system-private.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>

static const HolState map_state = { .kind = HOL_STATE_GRID, .type = HOL_TYPE_F64 };

/* For each node up to the last of @roots, whether they need it and it depends on a chosen
 * parameter. */
static guint8 *
find_dependents (const HolTree *tree,
                 const HolNodeId *roots,
                 guint n_roots,
                 const guint8 *is_chosen,
                 guint *n_nodes)
{
  guint8 *depends = hol_tree_find_needed (tree, roots, n_roots, n_nodes);

  for (HolNodeId id = 0; id < *n_nodes; id++)
    if (depends[id])
      {
        const HolNode *node = hol_tree_get (tree, id);

        depends[id] = node->op == HOL_OP_PARAM && is_chosen[node->index];
        for (guint i = 0; i < hol_op_get_arity (node->op); i++)
          depends[id] |= depends[node->args[i]];
      }
  return depends;
}

static gboolean
any_depends (const HolTree *tree, const HolNodeId *roots, guint n_roots, const guint8 *is_chosen)
{
  guint n_nodes;
  g_autofree guint8 *depends = find_dependents (tree, roots, n_roots, is_chosen, &n_nodes);

  return memchr (depends, TRUE, n_nodes) != NULL;
}

static gboolean
start_depends (const HolSystem *self, guint state, const guint8 *is_chosen)
{
  const HolVariable *variable = hol_system_get_variable (self, state);

  return variable->start != HOL_NO_NODE
             ? any_depends (self->tree, &variable->start, 1, is_chosen)
             : variable->initial != NULL && is_chosen[variable->initial->name.index];
}

static const char *
find_obstacle (const HolSystem *self, const HolSystem *start, const HolParam *param)
{
  g_autofree guint8 *is_chosen = g_new0 (guint8, hol_list_length (&self->schema->params));
  g_autofree guint8 *depends = NULL;
  gboolean is_used;
  guint n_nodes;

  is_chosen[param->name.index] = TRUE;
  depends = find_dependents (self->tree, self->given_rates, self->n_states, is_chosen, &n_nodes);
  is_used = memchr (depends, TRUE, n_nodes) != NULL;
  for (HolNodeId id = 0; id < n_nodes; id++)
    {
      HolOp op = hol_tree_get (self->tree, id)->op;

      if (depends[id] && ((op >= HOL_OP_BESSEL_J && op < HOL_OP_CHAIN) || hol_op_reads_data (op)))
        return _ ("%s cannot be a map, since a Bessel function or a table is taken of it");
    }

  for (guint i = 0; i < self->n_states; i++)
    {
      const HolGridRules *rules = &hol_system_get_variable (self, i)->rules;

      if (any_depends (self->tree, rules->bounds, HOL_N_BOUNDS, is_chosen)
          || any_depends (self->tree, rules->starts, HOL_N_STARTS, is_chosen))
        return _ ("%s cannot be a map, since a state's clamp, floor, noise or spots use it");
      is_used |= start_depends (start, i, is_chosen);
    }

  return is_used && param != self->time_step && !g_str_equal (param->name.id, "dx")
             ? NULL
             : _ (
                 "%s cannot be a map, since it is neither a rate's parameter nor an initial value");
}

gboolean
hol_system_check_map (const HolSystem *self,
                      const HolSystem *start,
                      const HolParam *param,
                      GError **error)
{
  const char *obstacle = find_obstacle (self, start, param);

  if (obstacle != NULL)
    {
      g_autofree char *message = hol_fill_in_name (obstacle, param->name.id);

      g_set_error_literal (error, HOL_ERROR, HOL_ERROR_INVALID, message);
    }
  return obstacle == NULL;
}

/* The rates */

typedef struct
{
  HolTree *tree;
  const guint8 *is_mapped; /* for each parameter, as is the next */
  const HolNodeId *leaves;
  HolNodeId inside; /* or HOL_NO_NODE */
} Mapper;

static HolNodeId
multiply (HolTree *tree, HolNodeId a, HolNodeId b)
{
  return hol_tree_binary (tree, HOL_OP_MULTIPLY, a, b);
}

static HolNodeId
keep_inside (const Mapper *self, HolNodeId formula)
{
  return self->inside != HOL_NO_NODE
             ? hol_tree_if (self->tree, self->inside, formula, hol_tree_constant (self->tree, 0))
             : formula;
}

/* The sum over the neighbours j of w·wⱼ·(fⱼ - f). What one cell loses the other gains, and nothing
 * passes where either weight is 0. */
static HolNodeId
weigh_stencil (const Mapper *self, HolNodeId formula, HolNodeId weight)
{
  HolTree *tree = self->tree;
  HolNodeId inflow =
      hol_tree_unary (tree, HOL_OP_STENCIL, keep_inside (self, multiply (tree, weight, formula)));
  HolNodeId outflow = multiply (tree, formula, hol_tree_unary (tree, HOL_OP_STENCIL, weight));

  return multiply (tree, weight, hol_tree_binary (tree, HOL_OP_SUBTRACT, inflow, outflow));
}

static HolNodeId
take_stencil (const Mapper *self, HolNodeId formula)
{
  return self->inside != HOL_NO_NODE ? weigh_stencil (self, formula, self->inside)
                                     : hol_tree_unary (self->tree, HOL_OP_STENCIL, formula);
}

/* Between two cells, the coefficient is the geometric mean of theirs. */
static HolNodeId
diffuse (const Mapper *self, HolNodeId formula, HolNodeId coefficient)
{
  HolTree *tree = self->tree;
  HolNodeId root =
      hol_tree_unary (tree, HOL_OP_SQRT, hol_tree_unary (tree, HOL_OP_ABS, coefficient));
  HolNodeId flow = weigh_stencil (self, formula, keep_inside (self, root));
  HolNodeId is_negative =
      hol_tree_binary (tree, HOL_OP_LESS, coefficient, hol_tree_constant (tree, 0));

  return hol_tree_if (tree, is_negative, hol_tree_unary (tree, HOL_OP_NEGATE, flow), flow);
}

/* See build_laplacian() for the chain. */
static gboolean
is_stencil (const HolTree *tree, const HolNode *node)
{
  return node->op == HOL_OP_STENCIL
         || (node->op == HOL_OP_CHAIN && hol_tree_get (tree, node->args[1])->op == HOL_OP_CONSTANT
             && hol_tree_get (tree, node->args[1])->value == 0);
}

/* The stencils in @dropped, which may be NULL, become 0 unless they are inside another. */
static HolNodeId
map_formula (const Mapper *self, HolNodeId root, GHashTable *dropped)
{
  guint n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (self->tree, &root, 1, &n_nodes);
  g_autofree HolNodeId *whole = g_new0 (HolNodeId, n_nodes);
  g_autofree HolNodeId *rest = g_new0 (HolNodeId, n_nodes);

  for (HolNodeId id = 0; id < n_nodes; id++)
    {
      HolNode node = *hol_tree_get (self->tree, id);
      const HolNodeId *args = node.args;

      if (!is_needed[id])
        continue;
      if (hol_op_get_arity (node.op) == 0)
        whole[id] = rest[id] =
            node.op == HOL_OP_PARAM && self->is_mapped[node.index] ? self->leaves[node.index] : id;
      else if (is_stencil (self->tree, &node)
               && hol_tree_get (self->tree, whole[args[0]])->varies == HOL_VARIES_WITH_STATE)
        whole[id] = rest[id] = take_stencil (self, whole[args[0]]);
      else if (node.op == HOL_OP_CHAIN && !is_stencil (self->tree, &node))
        {
          /* A coefficient is a derivative, whose products no grid can take in that form. */
          whole[id] = multiply (self->tree, whole[args[0]], whole[args[1]]);
          rest[id] = multiply (self->tree, rest[args[0]], rest[args[1]]);
        }
      else
        {
          whole[id] = hol_tree_reapply (
              self->tree, id, (HolNodeId[]){ whole[args[0]], whole[args[1]], whole[args[2]] });
          rest[id] = hol_tree_reapply (
              self->tree, id, (HolNodeId[]){ rest[args[0]], rest[args[1]], rest[args[2]] });
        }
      if (dropped != NULL && g_hash_table_contains (dropped, GUINT_TO_POINTER (id)))
        rest[id] = hol_tree_constant (self->tree, 0);
    }
  return rest[root];
}

static HolNodeId
seed_stencil (HolTree *tree, HolOp op, guint index, gpointer formula)
{
  return hol_tree_constant (tree, op == HOL_OP_STENCIL && index == GPOINTER_TO_UINT (formula));
}

/* Taken cell by cell, d*laplacian(u) would create individuals wherever d differs, so it is taken
 * as the divergence of d times the gradient. */
static HolNodeId
map_rate (const Mapper *self, HolNodeId rate)
{
  HolTree *tree = self->tree;
  guint n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (tree, &rate, 1, &n_nodes);
  g_autoptr (GHashTable) dropped = g_hash_table_new (NULL, NULL);
  HolNodeId movement = HOL_NO_NODE;

  for (HolNodeId id = 0; id < n_nodes; id++)
    {
      HolNodeId formula = hol_tree_get (tree, id)->args[0], coefficient, term;

      if (!is_needed[id] || hol_tree_get (tree, id)->op != HOL_OP_STENCIL)
        continue;
      hol_tree_differentiate (tree, &rate, 1, seed_stencil, GUINT_TO_POINTER (formula),
                              &coefficient);
      if (hol_tree_get (tree, coefficient)->varies == HOL_VARIES_WITH_STATE
          || !any_depends (tree, &coefficient, 1, self->is_mapped))
        continue;

      term =
          diffuse (self, map_formula (self, formula, NULL), map_formula (self, coefficient, NULL));
      movement =
          movement != HOL_NO_NODE ? hol_tree_binary (tree, HOL_OP_ADD, movement, term) : term;
      g_hash_table_add (dropped, GUINT_TO_POINTER (id));
    }

  rate = map_formula (self, rate, dropped);
  return movement != HOL_NO_NODE ? hol_tree_binary (tree, HOL_OP_ADD, movement, rate) : rate;
}

static HolNodeId
add_map (HolSystem *self, GBytes *cells)
{
  HolNodeId leaf = hol_system_add_input (self, &map_state);

  hol_system_get_variable (self, self->variables->len - 1)->cells = g_bytes_ref (cells);
  return leaf;
}

static void
import_nodes (HolSystem *self, const HolSystem *other, HolNodeId *nodes, guint n_nodes)
{
  g_autofree HolNodeId *copies = hol_tree_import (self->tree, other->tree, nodes, n_nodes);

  memcpy (nodes, copies, n_nodes * sizeof *nodes);
}

static HolSystem *
copy_as_given (const HolSystem *other)
{
  HolSystem *self = hol_system_new (hol_tree_new ());

  for (guint i = 0; i < other->n_states; i++)
    {
      const HolVariable *grid = hol_system_get_variable (other, i);
      HolGridRules rules = grid->rules;

      import_nodes (self, other, rules.bounds, HOL_N_BOUNDS);
      import_nodes (self, other, rules.starts, HOL_N_STARTS);
      hol_system_add_state (self, grid->state, grid->initial, grid->is_non_negative);
      hol_system_set_grid_rules (self, i, &rules);
      hol_system_set_rate (self, i, other->given_rates[i]);
    }
  import_nodes (self, other, self->rates, self->n_states);

  hol_system_set_method (self, other->method, other->method_choice);
  self->schema = other->schema;
  self->capabilities = other->capabilities;
  self->time_step = other->time_step;
  self->has_own_scheme = other->has_own_scheme;
  return self;
}

static guint8 *
list_mapped (GBytes *const *maps, guint n_params)
{
  guint8 *is_mapped = g_new (guint8, n_params);

  for (guint i = 0; i < n_params; i++)
    is_mapped[i] = maps[i] != NULL;
  return is_mapped;
}

HolSystem *
hol_system_new_mapped (const HolSystem *self, const HolMaps *maps)
{
  HolSystem *mapped = copy_as_given (self);
  guint n_params = hol_list_length (&self->schema->params);
  g_autofree guint8 *is_mapped = list_mapped (maps->cells, n_params);
  g_autofree HolNodeId *leaves = g_new0 (HolNodeId, n_params);
  Mapper mapper = { mapped->tree, is_mapped, leaves,
                    maps->inside != NULL ? add_map (mapped, maps->inside) : HOL_NO_NODE };

  for (guint i = 0; i < n_params; i++)
    if (is_mapped[i])
      leaves[i] = add_map (mapped, maps->cells[i]);

  for (guint i = 0; i < mapped->n_states; i++)
    mapped->rates[i] = map_rate (&mapper, mapped->rates[i]);
  mapped->pieces =
      hol_pieces_new (mapped->tree, mapped->rates, mapped->n_states, mapped->n_states, NULL);
  hol_system_prepare_grids (mapped, mapper.inside);
  return mapped;
}

/* The start */

static double
read_map (GBytes *cells, gsize cell)
{
  return ((const double *) g_bytes_get_data (cells, NULL))[cell];
}

gboolean
hol_world_read_param_maps (const HolWorld *self, gsize cell, double *values)
{
  GBytes **maps = hol_world_get_param_maps (self);
  gboolean has_changed = FALSE;

  for (guint i = 0; maps != NULL && i < hol_list_length (&self->schema->params); i++)
    if (maps[i] != NULL)
      {
        has_changed |= values[i] != read_map (maps[i], cell);
        values[i] = read_map (maps[i], cell);
      }
  return has_changed;
}

/* A formula's value in each cell takes the place of its @usual one, and so keeps noise and spots.
 */
static gboolean
map_formula_start (const HolSystem *start, guint index, HolWorld *world, GError **error)
{
  const HolVariable *variable = hol_system_get_variable (start, index);
  const HolState *grid = hol_list_find (&world->schema->grids, variable->state->name.id);
  gpointer cells = world->grids[grid->name.index];
  g_autoptr (HolTape) tape = hol_tape_new (start->tree, &variable->start, 1, 1);
  g_autofree double *values = hol_values_copy (world->schema, world->values);
  g_autofree double *state = hol_system_dup_initial_state (start, values);
  double usual = state[index], value;

  for (gsize cell = 0; cell < world->n_cells; cell++)
    {
      if (!hol_world_holds_cell (world, cell))
        continue;

      hol_world_read_param_maps (world, cell, values);
      hol_tape_set_values (tape, 0, values, world->scalars);
      hol_tape_run (tape, world->time, state, &value);
      if (!isfinite (value) || (value < 0 && variable->is_non_negative))
        {
          g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                       _ ("with these maps, %s would start undefined or below 0 at x %lu, y %lu"),
                       grid->name.id, (gulong) (cell % (gsize) world->size[0]),
                       (gulong) (cell / (gsize) world->size[0]));
          return FALSE;
        }
      hol_type_write (grid->type, cells, cell,
                      usual != 0 ? hol_type_read (grid->type, cells, cell) / usual * value : value);
    }
  return TRUE;
}

gboolean
hol_system_map_start (const HolSystem *start, HolWorld *world, GError **error)
{
  GBytes **maps = hol_world_get_param_maps (world);
  g_autofree guint8 *is_mapped = NULL;

  if (maps == NULL)
    return TRUE;

  is_mapped = list_mapped (maps, hol_list_length (&world->schema->params));
  for (guint i = 0; i < start->n_states; i++)
    {
      const HolVariable *variable = hol_system_get_variable (start, i);
      const HolState *grid = hol_list_find (&world->schema->grids, variable->state->name.id);

      if (!start_depends (start, i, is_mapped))
        continue;
      if (variable->start != HOL_NO_NODE && !map_formula_start (start, i, world, error))
        return FALSE;
      for (gsize cell = 0; variable->start == HOL_NO_NODE && cell < world->n_cells; cell++)
        hol_type_write (grid->type, world->grids[grid->name.index], cell,
                        read_map (maps[variable->initial->name.index], cell));
    }
  return TRUE;
}
