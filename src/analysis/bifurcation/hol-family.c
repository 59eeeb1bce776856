/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-family.h"

#include <analysis/hol-scramble.h>
#include <gsl/gsl_linalg.h>
#include <holling/host/hol-values.h>

#define N_PROBES 24
#define PROBE_DECADES 2
/* Of the least singular value to the largest, for a total to count as conserved. */
#define CONSERVED 1e-12
/* A step along a branch may change a state, or a parameter near 0, by this many times the share
 * that it may take of the range. */
#define RELATIVE_UNIT 4
/* Of a range that includes 0. */
#define AXIS_FLOOR 1e-3
/* Of a parameter's value. In finer units a fold would be too sharp to turn. */
#define LEAST_AXIS_UNIT 2e-5
#define N_PROBE_STEPS 200

typedef struct
{
  HolOp op;
  guint index;
} Leaf;

static HolNodeId
seed_leaf (HolTree *tree, HolOp op, guint index, gpointer user_data)
{
  const Leaf *leaf = user_data;

  return hol_tree_constant (tree, op == leaf->op && index == leaf->index);
}

/* The directions come after the state, as further states. */
typedef struct
{
  guint n;
  guint direction;
} Direction;

static HolNodeId
seed_direction (HolTree *tree, HolOp op, guint index, gpointer user_data)
{
  const Direction *along = user_data;

  return op == HOL_OP_STATE && index < along->n
             ? hol_tree_leaf (tree, HOL_OP_STATE, along->direction * along->n + index)
             : hol_tree_constant (tree, 0);
}

static void
build_tapes (HolFamily *self)
{
  const HolPieces *pieces = hol_system_get_pieces (self->system);
  gsize n = self->n;
  gsize n_outputs = n * (1 + n + self->n_axes);
  g_autofree HolNodeId *rates = hol_tree_import (self->tree, pieces->tree, pieces->rates, n);
  g_autofree HolNodeId *nodes = g_new (HolNodeId, n_outputs + 3 * n);

  for (guint i = 0; i < n && self->is_euler; i++)
    rates[i] = hol_tree_binary (self->tree, HOL_OP_ADD, hol_tree_leaf (self->tree, HOL_OP_STATE, i),
                                hol_tree_binary (self->tree, HOL_OP_MULTIPLY, rates[i],
                                                 hol_tree_constant (self->tree, self->time_step)));

  memcpy (nodes, rates, n * sizeof *nodes);
  for (guint j = 0; j < n + self->n_axes; j++)
    hol_tree_differentiate (self->tree, rates, n, seed_leaf,
                            j < n ? &(Leaf){ HOL_OP_STATE, j }
                                  : &(Leaf){ HOL_OP_PARAM, self->axes[j - n].param->name.index },
                            nodes + n * (1 + j));
  self->slopes = hol_tape_new (self->tree, nodes, n_outputs, 1);
  self->outputs = g_new (double, n_outputs);

  for (guint order = 1; order <= 3; order++)
    hol_tree_differentiate (self->tree, nodes + n * (order - 1), n, seed_direction,
                            &(Direction){ n, order }, nodes + n * order);
  self->bends = hol_tape_new (self->tree, nodes + 2 * n, 2 * n, 1);
}

void
hol_family_move (HolFamily *self, guint axis, double value)
{
  if (self->at[axis] == value)
    return;
  self->at[axis] = self->values[self->axes[axis].param->name.index] = value;
  hol_tape_set_values (self->slopes, 0, self->values, NULL);
}

void
hol_family_move_to (HolFamily *self, const double *at)
{
  for (guint axis = 0; axis < self->n_axes; axis++)
    hol_family_move (self, axis, at[axis]);
}

HolOde *
hol_family_get_ode (HolFamily *self)
{
  hol_ode_set_values (self->ode, self->values);
  return self->ode;
}

static double
find_excess (const HolFamily *self, const HolConservation *law, const double *state)
{
  double excess = -law->total;

  for (guint j = 0; j < self->n; j++)
    excess += law->weights[j] * state[j];
  return excess;
}

static gboolean
run_slopes (HolFamily *self, const double *state)
{
  gboolean has_zero = FALSE;
  gboolean has_no_value = FALSE;
  double total = 0;

  hol_tape_run (self->slopes, 0, state, self->outputs);
  for (guint i = 0; i < self->n * (1 + self->n + self->n_axes); i++)
    total += self->outputs[i];
  if (isfinite (total))
    return TRUE;

  /* A rate that is 0 only by the rule for 0/0 has no slope. */
  for (guint i = 0; i < self->n; i++)
    {
      has_zero |= state[i] == 0;
      has_no_value |= isnan (self->outputs[i]);
    }
  return !(has_zero && has_no_value) && hol_tape_run_rates (self->slopes, 0, state, self->outputs);
}

gboolean
hol_family_evaluate (HolFamily *self, const double *state, HolSlopes *slopes)
{
  gsize n = self->n;

  if (!run_slopes (self, state))
    return FALSE;

  for (gsize i = 0; i < n; i++)
    {
      slopes->value[i] = self->outputs[i];
      for (gsize j = 0; j < n; j++)
        slopes->by_state[i * n + j] = self->outputs[n * (1 + j) + i];
      for (gsize axis = 0; axis < self->n_axes; axis++)
        slopes->by_param[axis][i] = self->outputs[n * (1 + n + axis) + i];
    }

  for (guint k = 0; k < self->conservations->len; k++)
    {
      const HolConservation *law = &g_array_index (self->conservations, HolConservation, k);

      slopes->value[law->state] -= self->pull * find_excess (self, law, state);
      for (gsize j = 0; j < n; j++)
        slopes->by_state[law->state * n + j] -= self->pull * law->weights[j];
    }
  return TRUE;
}

static gboolean
take_another_step (HolFamily *self, HolSlopes *slopes)
{
  gsize n = self->n;
  HolSlopes step = { 0 };

  if (!hol_family_evaluate (self, slopes->value, &step))
    return FALSE;

  hol_dense_multiply (step.by_state, slopes->by_state, n);
  for (guint axis = 0; axis < self->n_axes; axis++)
    {
      for (gsize i = 0; i < n; i++)
        for (gsize j = 0; j < n; j++)
          step.by_param[axis][i] += step.by_state[i * n + j] * slopes->by_param[axis][j];
      memcpy (slopes->by_param[axis], step.by_param[axis], n * sizeof (double));
    }
  memcpy (slopes->value, step.value, n * sizeof (double));
  return TRUE;
}

gboolean
hol_family_find_change (HolFamily *self, const double *state, guint n_steps, HolSlopes *change)
{
  gsize n = self->n;

  if (!hol_family_evaluate (self, state, change))
    return FALSE;

  for (guint step = 1; step < n_steps; step++)
    if (!take_another_step (self, change))
      return FALSE;
  for (gsize i = 0; i < n && self->is_map; i++)
    {
      change->value[i] -= state[i];
      change->by_state[i * n + i] -= 1;
    }
  return TRUE;
}

void
hol_family_bend (HolFamily *self,
                 const double *state,
                 const double complex *a,
                 const double complex *b,
                 const double complex *c,
                 double complex *result)
{
  const double complex *directions[] = { a, b, c };
  guint order = c != NULL ? 3 : 2;
  gsize n = self->n;
  double inputs[4 * HOL_DIAGRAM_MAX_STATES] = { 0 };

  hol_tape_set_values (self->bends, 0, self->values, NULL);
  memcpy (inputs, state, n * sizeof *state);
  memset (result, 0, n * sizeof *result);

  /* It is linear in each direction, so it is a sum over their real and imaginary parts. */
  for (guint parts = 0; parts < 1U << order; parts++)
    {
      double complex factor = 1;

      for (guint k = 0; k < order; k++)
        {
          factor *= parts >> k & 1 ? I : 1;
          for (gsize i = 0; i < n; i++)
            inputs[(k + 1) * n + i] =
                parts >> k & 1 ? cimag (directions[k][i]) : creal (directions[k][i]);
        }
      hol_tape_run_rates (self->bends, 0, inputs, self->outputs);
      for (gsize i = 0; i < n; i++)
        result[i] += factor * self->outputs[(order - 2) * n + i];
    }
}

static double
draw (guint probe, guint item)
{
  return (double) (hol_scramble (probe * 64 + item + 1) % 1000003) / 1000003;
}

static void
move_by_lot (HolFamily *self, guint number)
{
  for (guint axis = 0; axis < self->n_axes; axis++)
    hol_family_move (self, axis,
                     hol_diagram_axis_get_value (&self->axes[axis], draw (number, 62 + axis)));
}

/* The change at a place and a state that are drawn by lot, with @zeros at 0. */
static gboolean
probe (HolFamily *self, guint number, HolStateSet zeros, double decades, HolSlopes *change)
{
  double at[] = { self->at[0], self->at[1] };
  HolStateVector state;
  gboolean has_value;

  for (guint i = 0; i < self->n; i++)
    {
      state[i] = self->scales[i] * pow (10, decades * (2 * draw (number, i) - 1));
      if (!hol_state_set_has (self->populations, i) && draw (number, 32 + i) < 0.5)
        state[i] *= -1;
      if (hol_state_set_has (zeros, i))
        state[i] = 0;
    }
  move_by_lot (self, number);
  has_value = hol_family_find_change (self, state, 1, change);
  hol_family_move_to (self, at);
  return has_value;
}

/* Those of @zeros that can rise from 0 while all of them are 0, and those that can fall. */
static void
probe_zeros (HolFamily *self, HolStateSet zeros, HolStateSet *rising, HolStateSet *falling)
{
  HolSlopes change = { 0 };

  *rising = *falling = 0;
  for (guint number = 0; number < N_PROBES && zeros != 0; number++)
    if (probe (self, number, zeros, PROBE_DECADES, &change))
      for (guint i = 0; i < self->n; i++)
        {
          *rising |= zeros & (HolStateSet) (change.value[i] > 0) << i;
          *falling |= zeros & (HolStateSet) (change.value[i] < 0) << i;
        }
}

HolStateSet
hol_family_find_absent (HolFamily *self, const double *state)
{
  HolStateSet zeros = 0;
  HolStateSet rising;
  HolStateSet falling;

  for (guint i = 0; i < self->n; i++)
    zeros |= (HolStateSet) (state[i] == 0) << i;

  while ((zeros & ~self->per_head) != 0)
    {
      probe_zeros (self, zeros, &rising, &falling);
      if ((rising | falling) == 0)
        break;
      zeros &= ~(rising | falling);
    }
  return zeros;
}

/* A map can leap over 0. Gives the states that do so in a run that stays bounded. */
static HolStateSet
find_leapers (HolFamily *self, guint number)
{
  double at[] = { self->at[0], self->at[1] };
  HolStateSet negative = 0;
  gboolean is_bounded = TRUE;
  HolSlopes next;

  move_by_lot (self, number);
  memcpy (next.value, self->start, sizeof next.value);
  for (guint step = 0; step < N_PROBE_STEPS && is_bounded; step++)
    {
      is_bounded = hol_family_evaluate (self, next.value, &next);
      for (guint i = 0; i < self->n; i++)
        {
          is_bounded &= fabs (next.value[i]) < 1e6 * self->scales[i];
          if (next.value[i] < 0 && step < N_PROBE_STEPS / 2
              && !hol_system_is_non_negative (self->system, i))
            negative |= 1U << i;
        }
    }
  hol_family_move_to (self, at);
  return is_bounded ? negative : 0;
}

/* A file need not say that its states are populations for a run to keep them above 0. */
static void
find_populations (HolFamily *self)
{
  HolStateSet before;

  for (guint i = 0; i < self->n; i++)
    self->populations |= (HolStateSet) (self->start[i] >= 0) << i;
  for (guint number = 0; number < N_PROBES && self->is_map; number++)
    self->populations &= ~find_leapers (self, number);

  do
    {
      before = self->populations;
      self->per_head = 0;
      for (guint i = 0; i < self->n; i++)
        {
          HolStateSet rising;
          HolStateSet falling;

          probe_zeros (self, self->populations & 1U << i, &rising, &falling);
          if (!hol_system_is_non_negative (self->system, i))
            self->populations &= ~falling;
          self->per_head |= self->populations & 1U << i & ~(rising | falling);
        }
    }
  while (self->populations != before);
}

/* Leaves each total with a state of its own, which is the one that holds most of it. */
static void
add_conservation (HolFamily *self, GArray *laws, HolConservation law)
{
  HolConservation *known = (HolConservation *) laws->data;
  double largest = 0;
  double weight;

  for (guint k = 0; k < laws->len; k++)
    {
      weight = law.weights[known[k].state];
      for (guint i = 0; i < self->n; i++)
        law.weights[i] -= weight * known[k].weights[i];
    }
  for (guint i = 0; i < self->n; i++)
    {
      double share = fabs (law.weights[i]) * (fabs (self->start[i]) + 0.01 * self->scales[i])
                     * (hol_state_set_has (self->per_head, i) ? 1e-4 : 1);

      if (share > largest)
        law.state = i;
      largest = fmax (largest, share);
    }

  weight = law.weights[law.state];
  for (guint i = 0; i < self->n; i++)
    law.weights[i] /= weight;
  for (guint k = 0; k < laws->len; k++)
    {
      weight = known[k].weights[law.state];
      for (guint i = 0; i < self->n; i++)
        known[k].weights[i] -= weight * law.weights[i];
    }
  g_array_append_val (laws, law);
}

static void
find_conservations (HolFamily *self)
{
  gsize n = self->n;
  gsize n_rows = 2 * n + N_PROBES;
  g_autofree double *rows = g_new0 (double, (n_rows * n));
  g_autoptr (GArray) laws = g_array_new (FALSE, FALSE, sizeof (HolConservation));
  HolStateVector sizes = { 0 };
  HolStateVector singular;
  HolStateMatrix vectors;
  gsl_matrix_view row_view = gsl_matrix_view_array (rows, n_rows, n);
  gsl_matrix_view vector_view = gsl_matrix_view_array (vectors, n, n);
  gsl_vector_view singular_view = gsl_vector_view_array (singular, n);
  HolSlopes change = { 0 };
  guint n_found = 0;

  for (guint number = 0; number < n_rows; number++)
    if (probe (self, number, 0, 0.5, &change))
      {
        n_found++;
        for (gsize i = 0; i < n; i++)
          {
            rows[number * n + i] = change.value[i];
            sizes[i] = fmax (sizes[i], fabs (change.value[i]));
            self->pull = fmax (self->pull, fabs (change.by_state[i * n + i]));
          }
      }
  for (gsize i = 0; i < n_rows * n; i++)
    rows[i] /= sizes[i % n] > 0 ? sizes[i % n] : 1;
  if (n_found <= n + 1)
    return;

  self->pull = self->is_map || self->pull == 0 ? 1 : self->pull;
  gsl_linalg_SV_decomp_jacobi (&row_view.matrix, &vector_view.matrix, &singular_view.vector);
  for (gsize k = 0; k < n; k++)
    if (singular[k] <= CONSERVED * gsl_vector_max (&singular_view.vector))
      {
        HolConservation law = { 0 };

        for (gsize i = 0; i < n; i++)
          if (fabs (vectors[i * n + k]) > 1e3 * CONSERVED)
            law.weights[i] = vectors[i * n + k] / (sizes[i] > 0 ? sizes[i] : 1);
        add_conservation (self, laws, law);
      }

  for (guint k = 0; k < laws->len; k++)
    {
      HolConservation law = g_array_index (laws, HolConservation, k);

      law.total = find_excess (self, &law, self->start);
      self->per_head &= ~(1U << law.state);
      g_array_append_val (self->conservations, law);
    }
}

gboolean
hol_family_conserve (const HolFamily *self, double *state)
{
  for (guint k = 0; k < self->conservations->len; k++)
    {
      const HolConservation *law = &g_array_index (self->conservations, HolConservation, k);

      state[law->state] -= find_excess (self, law, state);
      if (state[law->state] < 0 && hol_state_set_has (self->populations, law->state))
        return FALSE;
    }
  return TRUE;
}

static int
compare_eigenvalues (const void *a, const void *b, void *are_multipliers)
{
  const HolEigenvalue *first = a;
  const HolEigenvalue *second = b;
  double lead = are_multipliers != NULL ? hypot (first->real, first->imaginary)
                                              - hypot (second->real, second->imaginary)
                                        : first->real - second->real;

  if (lead == 0)
    lead = first->imaginary - second->imaginary;
  return (lead < 0) - (lead > 0);
}

void
hol_family_set_eigenvalues (const HolFamily *self,
                            HolSolution *solution,
                            const double complex *values,
                            guint n_values)
{
  gboolean are_multipliers = self->is_map || solution->period > 0;
  double complex own[HOL_DIAGRAM_MAX_STATES];

  memcpy (own, values, n_values * sizeof *values);
  for (guint k = 0; k < self->conservations->len && n_values > 0; k++)
    own[hol_dense_find_nearest (own, n_values,
                                self->is_map      ? 0
                                : are_multipliers ? exp (-self->pull * solution->period)
                                                  : -self->pull)] = are_multipliers;

  solution->n_eigenvalues = n_values;
  for (guint i = 0; i < n_values; i++)
    solution->eigenvalues[i] = (HolEigenvalue){ creal (own[i]), cimag (own[i]) };
  g_qsort_with_data (solution->eigenvalues, n_values, sizeof (HolEigenvalue), compare_eigenvalues,
                     GINT_TO_POINTER (are_multipliers));
}

double
hol_family_get_state_unit (const HolFamily *self, guint state, double value)
{
  return RELATIVE_UNIT * (fabs (value) + self->floors[state]);
}

double
hol_family_get_axis_unit (const HolFamily *self, guint axis, double value)
{
  const HolDiagramAxis *range = &self->axes[axis];
  double span = range->high - range->low;

  return CLAMP (span, LEAST_AXIS_UNIT * fabs (value),
                RELATIVE_UNIT * (fabs (value) + self->axis_floors[axis]));
}

void
hol_family_set_range (HolFamily *self, guint axis, const HolDiagramAxis *range)
{
  self->axes[axis] = *range;
  self->axis_floors[axis] =
      range->low <= 0 && range->high >= 0 ? AXIS_FLOOR * (range->high - range->low) : 0;
}

HolFamily *
hol_family_new (const HolDiagramRequest *request)
{
  HolFamily *self = g_new0 (HolFamily, 1);
  HolMethod method = hol_system_get_method (request->system, request->values);
  double largest = 0;

  self->system = request->system;
  self->n = hol_system_get_n_states (self->system);
  self->n_axes = request->n_axes;
  self->is_map = method != HOL_METHOD_ADAPTIVE;
  self->is_euler = method == HOL_METHOD_EULER;
  self->time_step = hol_system_get_time_step (self->system, request->values);
  self->values = hol_values_copy (hol_system_get_schema (self->system), request->values);
  self->conservations = g_array_new (FALSE, FALSE, sizeof (HolConservation));
  self->tree = hol_tree_new ();
  self->ode = hol_ode_new (self->system);

  for (guint axis = 0; axis < self->n_axes; axis++)
    {
      hol_family_set_range (self, axis, &request->axes[axis]);
      self->at[axis] = self->values[self->axes[axis].param->name.index] =
          hol_diagram_axis_get_value (&self->axes[axis], 0.5);
    }
  build_tapes (self);
  hol_tape_set_values (self->slopes, 0, self->values, NULL);

  hol_system_get_start (self->system, self->values, self->start, 1);
  for (guint i = 0; i < self->n; i++)
    largest = fmax (largest, fabs (self->start[i]));
  for (guint i = 0; i < self->n; i++)
    self->scales[i] = self->floors[i] = isnormal (self->start[i]) ? fabs (self->start[i])
                                        : isnormal (largest)      ? largest
                                                                  : 1;
  find_populations (self);
  find_conservations (self);
  return self;
}

void
hol_family_free (HolFamily *self)
{
  hol_ode_free (self->ode);
  g_free (self->outputs);
  hol_tape_free (self->bends);
  hol_tape_free (self->slopes);
  hol_tree_free (self->tree);
  g_array_unref (self->conservations);
  g_free (self->values);
  g_free (self);
}
