/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-euler.h"
#include "hol-diagnosis.h"
#include "hol-ranges.h"

#include <equation/hol-system-grids.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-grid-memory.h>

struct _HolEuler
{
  HolSystem *system;
  HolWorld *world;
  HolOccupancy *occupancy;
  HolType type;
  HolType precision;
  HolBackend backend;
  HolKernelFlags flags;

  GPtrArray *kernels;
  GPtrArray *evaluators; /* one for each */

  /* What the kernels read: the states, the system's other grids, and then the formulas. */
  gpointer *grids;
  GPtrArray *own_grids; /* the formulas, and copies of grids of another type; otherwise NULL */
  guint n_states;
  guint first_formula;
  HolEnclosure *ranges; /* of each in an empty cell; NULL until they are needed */

  double last_time;
  double last_length;
};

static void
free_evaluator (gpointer data)
{
  HolEvaluator *evaluator = data;

  evaluator->free (evaluator);
}

static gboolean
add_grid (const HolEuler *self, GPtrArray *grids, GError **error)
{
  gpointer grid = hol_try_new_grid (self->world->n_cells * hol_type_get_size (self->type));

  if (grid == NULL)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("there is not enough memory for the grids; use a smaller world"));
  g_ptr_array_add (grids, grid);
  return grid != NULL;
}

static gboolean
add_evaluator (HolEuler *self, HolBackend backend, GError **error)
{
  HolEvaluator *evaluator =
      backend == HOL_BACKEND_GL ? hol_gl_evaluator_new (error) : hol_compiled_evaluator_new ();

  if (evaluator == NULL)
    return FALSE;

  evaluator->world = self->world;
  evaluator->type = self->type;
  evaluator->may_blend = hol_system_splits_steps (self->system, self->world->values)
                         && hol_system_count_formulas (self->system) == 0;
  g_ptr_array_add (self->evaluators, evaluator);
  return TRUE;
}

static gboolean
set_up (HolEuler *self, HolBackend backend, GError **error)
{
  for (guint i = 0; i < self->first_formula; i++)
    if (i < self->n_states || hol_system_get_grid (self->system, i)->type == self->type)
      g_ptr_array_add (self->own_grids, NULL);
    else if (!add_grid (self, self->own_grids, error))
      return FALSE;

  for (guint i = 0; i < hol_system_count_formulas (self->system); i++)
    if (!add_grid (self, self->own_grids, error) || !add_evaluator (self, backend, error))
      return FALSE;

  self->grids = g_memdup2 (self->own_grids->pdata, self->own_grids->len * sizeof (gpointer));
  return add_evaluator (self, backend, error);
}

HolEuler *
hol_euler_new (
    HolSystem *system, HolWorld *world, HolOccupancy *occupancy, HolBackend backend, GError **error)
{
  HolEuler *self = g_new0 (HolEuler, 1);
  gboolean splits = hol_system_splits_steps (system, world->values);

  self->system = system;
  self->world = world;
  self->occupancy = occupancy;
  self->backend = backend;
  self->flags = splits ? HOL_KERNEL_WIDE : 0;
  self->type = splits ? HOL_TYPE_F64 : hol_system_get_state (system, 0)->type;
  self->precision = backend == HOL_BACKEND_GL ? HOL_TYPE_F32 : self->type;
  self->n_states = hol_system_get_n_states (system);
  self->first_formula = hol_system_count_grids (system);
  self->evaluators = g_ptr_array_new_with_free_func (free_evaluator);
  self->own_grids = g_ptr_array_new_with_free_func (g_free);

  if (!set_up (self, backend, error))
    g_clear_pointer (&self, hol_euler_free);
  return self;
}

HolEuler *
hol_euler_new_refunding (const HolEuler *other, GError **error)
{
  HolEuler *self =
      hol_euler_new (other->system, other->world, other->occupancy, other->backend, error);

  if (self == NULL)
    return NULL;

  self->flags |= HOL_KERNEL_REFUNDS;
  hol_euler_load_inputs (self);
  if (!hol_euler_load (self, error))
    g_clear_pointer (&self, hol_euler_free);
  return self;
}

void
hol_euler_free (HolEuler *self)
{
  g_free (self->ranges);
  g_free (self->grids);
  g_ptr_array_unref (self->own_grids);
  g_ptr_array_unref (self->evaluators);
  g_clear_pointer (&self->kernels, g_ptr_array_unref);
  g_free (self);
}

static void
load_input (HolEuler *self, guint index)
{
  const HolState *input = hol_system_get_grid (self->system, index);
  gpointer cells = (gpointer) hol_system_get_cells (self->system, self->world, index);

  if (input->type == self->type)
    self->grids[index] = cells;
  else
    hol_convert_cells (self->grids[index], self->type, cells, input->type, self->world->n_cells);
}

void
hol_euler_load_inputs (HolEuler *self)
{
  g_clear_pointer (&self->ranges, g_free);
  for (guint i = self->n_states; i < self->first_formula; i++)
    load_input (self, i);
}

gboolean
hol_euler_load (HolEuler *self, GError **error)
{
  g_clear_pointer (&self->kernels, g_ptr_array_unref);
  self->kernels = hol_kernels_new (self->system, self->world, self->precision, self->flags);

  for (guint i = 0; i < self->kernels->len; i++)
    {
      HolEvaluator *evaluator = g_ptr_array_index (self->evaluators, i);

      evaluator->kernel = g_ptr_array_index (self->kernels, i);
      if (!evaluator->load (evaluator, error))
        return FALSE;
    }
  return TRUE;
}

GPtrArray *
hol_euler_new_grids (const HolEuler *self, GError **error)
{
  g_autoptr (GPtrArray) grids = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->n_states; i++)
    if (!add_grid (self, grids, error))
      return NULL;
  return g_steal_pointer (&grids);
}

HolType
hol_euler_get_precision (const HolEuler *self)
{
  return self->precision;
}

static HolEvaluator *
get_last (const HolEuler *self)
{
  return g_ptr_array_index (self->evaluators, self->evaluators->len - 1);
}

/* Formulas must be worked out again between steps. */
guint
hol_euler_get_max_steps (const HolEuler *self)
{
  return self->evaluators->len == 1 ? get_last (self)->max_steps : 1;
}

gboolean
hol_euler_fuses_steps (const HolEuler *self)
{
  return get_last (self)->fuses_steps;
}

gboolean
hol_euler_blends (const HolEuler *self)
{
  return get_last (self)->blends;
}

static HolEnclosure
measure_input (const HolEuler *self, guint index)
{
  HolEnclosure range = { INFINITY, -INFINITY };

  for (gsize cell = 0; cell < self->world->n_cells; cell++)
    {
      double value = hol_type_read (self->type, self->grids[index], cell);

      range = (HolEnclosure){ MIN (range.low, value), MAX (range.high, value) };
    }
  return (HolEnclosure){ range.low == 0 ? -0.0 : range.low, range.high == 0 ? 0 : range.high };
}

static gboolean
keeps_empty (HolEuler *self, const HolPass *pass)
{
  gboolean varies = TRUE;

  if (self->ranges == NULL)
    {
      self->ranges = g_new0 (HolEnclosure, self->own_grids->len);
      for (guint i = self->n_states; i < self->first_formula; i++)
        self->ranges[i] = measure_input (self, i);
    }

  for (guint step = 0; step < pass->n_steps && varies; step++)
    {
      varies = FALSE;
      for (guint i = 0; i < self->kernels->len; i++)
        {
          HolKernel *kernel = g_ptr_array_index (self->kernels, i);

          hol_kernel_set_step (kernel, pass->times[step], pass->length);
          varies |= kernel->varies_with_time;
        }
      if (!hol_kernels_keep_empty (self->kernels, self->type, self->ranges))
        return FALSE;
    }
  return TRUE;
}

void
hol_euler_prepare (HolEuler *self, const HolPass *pass)
{
  hol_occupancy_cover (self->occupancy, pass->from, self->type,
                       pass->n_steps * hol_kernels_get_reach (self->kernels));
  if (hol_occupancy_get_region (self->occupancy) != NULL && !keeps_empty (self, pass))
    hol_occupancy_fill (self->occupancy);
}

gboolean
hol_euler_take (HolEuler *self, const HolPass *pass, guint *bad_states, GError **error)
{
  HolPass whole = *pass;

  memcpy (self->grids, pass->from, self->n_states * sizeof (gpointer));
  self->last_time = pass->times[0];
  self->last_length = pass->length;
  whole.from = self->grids;
  whole.continues &= self->evaluators->len == 1;

  /* A formula that is not finite does no harm until it reaches a state. Formulas need not be 0 in
   * empty cells, and are read from beyond the region. */
  for (guint i = 0; i < self->evaluators->len; i++)
    {
      HolEvaluator *evaluator = g_ptr_array_index (self->evaluators, i);

      whole.to = evaluator == get_last (self) ? pass->to : &self->grids[self->first_formula + i];
      whole.region = evaluator == get_last (self)
                         ? hol_occupancy_get_region (self->occupancy)
                         : hol_occupancy_get_surroundings (self->occupancy);
      if (!evaluator->compute (evaluator, &whole, bad_states, error))
        return FALSE;
    }
  return TRUE;
}

char *
hol_euler_explain (HolEuler *self, guint state)
{
  /* A message quotes the numbers of the formula as it was written. */
  g_autoptr (GPtrArray) plain =
      hol_kernels_new (self->system, self->world, self->precision, self->flags & ~HOL_KERNEL_WIDE);

  for (guint i = 0; i < plain->len; i++)
    hol_kernel_set_step (g_ptr_array_index (plain, i), self->last_time, self->last_length);
  return hol_diagnose_cells (plain, self->grids, self->world,
                             hol_occupancy_get_region (self->occupancy), self->type, state);
}
