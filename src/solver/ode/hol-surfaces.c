/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-surfaces-private.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

HolSurfaces *
hol_surfaces_new (const HolPieces *pieces, double *modes)
{
  HolSurfaces *self = g_new0 (HolSurfaces, 1);
  g_autofree HolNodeId *outputs = NULL;

  self->pieces = pieces;
  self->modes = modes;
  self->n_outputs = locate (self, 0, N_ORDERS);
  outputs = g_new (HolNodeId, self->n_outputs);
  memcpy (outputs, pieces->rates, pieces->n_formulas * sizeof *outputs);
  for (guint i = 0; i < pieces->n_switches; i++)
    {
      outputs[locate (self, i, ORDER_LEVEL)] = pieces->switches[i].level;
      outputs[locate (self, i, ORDER_DRIFT)] = pieces->drifts[i];
      outputs[locate (self, i, ORDER_BEND)] = pieces->bends[i];
      outputs[locate (self, i, ORDER_FREE_DRIFT)] = pieces->free_drifts[i];
    }
  self->full = hol_tape_new (pieces->tree, outputs, self->n_outputs, 1);
  hol_tape_hold_switches (self->full, modes);

  for (guint i = 0; i < pieces->n_switches; i++)
    outputs[locate (self, i, ORDER_BEND)] = pieces->drifts[i];
  self->tape = self->quick = hol_tape_new (pieces->tree, outputs, self->n_outputs, 1);
  hol_tape_hold_switches (self->quick, modes);

  self->members = g_new0 (Member, pieces->n_switches);
  self->surfaces = g_new (Surface, pieces->n_switches);
  self->slides = g_new (Surface *, pieces->n_switches);
  self->base = g_new (double, self->n_outputs);
  self->jumps = g_array_new (FALSE, FALSE, sizeof (double));
  self->matrix = g_array_new (FALSE, FALSE, sizeof (double));
  self->pivots = g_new (gsize, pieces->n_switches);
  self->weights = g_new (double, pieces->n_switches);
  self->mixed = g_new (double, self->n_outputs);
  self->blurs = g_new (double, pieces->n_states);
  self->noise = g_new (double, self->n_outputs);
  self->ranges = g_new (HolEnclosure, self->n_outputs);
  return self;
}

void
hol_surfaces_free (HolSurfaces *self)
{
  g_free (self->ranges);
  g_free (self->noise);
  g_free (self->blurs);
  g_free (self->mixed);
  g_free (self->weights);
  g_free (self->pivots);
  g_array_unref (self->matrix);
  g_array_unref (self->jumps);
  g_free (self->base);
  g_free (self->slides);
  g_free (self->surfaces);
  g_free (self->members);
  hol_tape_free (self->quick);
  hol_tape_free (self->full);
  g_free (self);
}

void
hol_surfaces_set_inputs (HolSurfaces *self, const HolInputs *inputs)
{
  hol_tape_set_inputs (self->full, 0, inputs);
  hol_tape_set_inputs (self->quick, 0, inputs);
}

void
hol_surfaces_clear (HolSurfaces *self)
{
  self->n_surfaces = 0;
  self->n_slides = 0;
}

/* Returns 1 or -1 if two normals point the same or opposite ways, and otherwise 0. */
static int
compare_normals (const double *a, const double *b)
{
  guint largest = 0;
  double ratio;

  for (guint i = 1; i < HOL_N_PROBES; i++)
    if (fabs (a[i]) > fabs (a[largest]))
      largest = i;

  ratio = b[largest] / a[largest];
  for (guint i = 0; i < HOL_N_PROBES; i++)
    if (!(fabs (b[i] - ratio * a[i]) < 1e-4 * fabs (b[largest])))
      return 0;
  return ratio > 0 ? 1 : -1;
}

void
hol_surfaces_add (
    HolSurfaces *self, guint index, double level, double boundary, const double *normal)
{
  HolOp op = self->pieces->switches[index].op;
  Member *member = &self->members[index];
  Surface *surface = self->surfaces;
  int direction = 0;

  while (surface < self->surfaces + self->n_surfaces
         && (direction = compare_normals (surface->normal, normal)) == 0)
    surface++;

  *member = (Member){ index };
  member->modes[direction < 0 ? SIDE_ABOVE : SIDE_BELOW] = hol_op_apply (op, boundary - 0.5, 0, 0);
  member->modes[direction < 0 ? SIDE_BELOW : SIDE_ABOVE] = hol_op_apply (op, boundary + 0.5, 0, 0);
  member->modes[SIDE_ON] = hol_op_apply (op, level, 0, 0);

  if (direction != 0)
    {
      member->next = surface->leader->next;
      surface->leader->next = member;
      return;
    }

  *surface = (Surface){ member, boundary, .side = SIDE_ON };
  memcpy (surface->normal, normal, sizeof surface->normal);
  self->n_surfaces++;
}

/* Mixing */

void
hol_surfaces_set_modes (HolSurfaces *self, const Surface *surface, Side side)
{
  for (const Member *member = surface->leader; member != NULL; member = member->next)
    self->modes[member->index] = member->modes[side > SIDE_ON ? SIDE_BELOW : side];
}

void
hol_surfaces_set_side (HolSurfaces *self, Surface *surface, Side side)
{
  surface->side = side;
  hol_surfaces_set_modes (self, surface, side);

  self->n_slides = 0;
  for (guint i = 0; i < self->n_surfaces; i++)
    if (self->surfaces[i].side > SIDE_ON)
      self->slides[self->n_slides++] = &self->surfaces[i];
}

/* The output that a slide holds still, or with an @offset of 1, the one that changes it. */
static gsize
locate_held (const HolSurfaces *self, const Surface *slide, guint offset)
{
  return locate (self, slide->leader->index, (slide->side == SIDE_GRAZING) + offset);
}

static void
choose_tape (HolSurfaces *self)
{
  gboolean needs_bends = self->wants_bends;

  for (gsize r = 0; r < self->n_slides; r++)
    needs_bends |= self->slides[r]->side == SIDE_GRAZING;
  self->tape = needs_bends ? self->full : self->quick;
}

static void
run (HolSurfaces *self, double time, const double *state, double *outputs, guint8 *is_used)
{
  hol_tape_run_rates (self->tape, time, state, outputs);
  if (is_used != NULL)
    hol_tape_mark_switches (self->tape, self->pieces->n_formulas, is_used);
}

/* Finds the weights of the jumps that cancel the held outputs at @offset, less any boundaries. */
static void
weigh (HolSurfaces *self, guint offset)
{
  gsize n = self->n_slides;
  gsl_matrix_view matrix = gsl_matrix_view_array ((double *) self->matrix->data, n, n);
  gsl_vector_view weights = gsl_vector_view_array (self->weights, n);
  gsl_permutation order = { n, self->pivots };
  int sign;

  for (gsize s = 0; s < n; s++)
    {
      const Surface *slide = self->slides[s];
      double goal = offset == 0 && slide->side == SIDE_SLIDING ? slide->boundary : 0;

      self->weights[s] = goal - self->base[locate_held (self, slide, offset)];
      for (gsize r = 0; r < n; r++)
        gsl_matrix_set (&matrix.matrix, s, r, get_jumps (self, r)[locate_held (self, slide, 1)]);
    }

  self->is_balanced = gsl_vector_isnull (&weights.vector);
  gsl_linalg_LU_decomp (&matrix.matrix, &order, &sign);
  if (gsl_linalg_LU_svx (&matrix.matrix, &order, &weights.vector) == GSL_SUCCESS)
    self->is_balanced = TRUE;
  else
    gsl_vector_set_zero (&weights.vector);
}

void
hol_surfaces_mix (HolSurfaces *self, double time, const double *state, guint8 *is_used)
{
  gsize n = self->n_slides;

  g_array_set_size (self->jumps, n * self->n_outputs);
  g_array_set_size (self->matrix, n * n);
  choose_tape (self);
  run (self, time, state, self->base, is_used);

  for (gsize r = 0; r < n; r++)
    {
      double *jumps = get_jumps (self, r);

      hol_surfaces_set_modes (self, self->slides[r], SIDE_ABOVE);
      run (self, time, state, jumps, is_used);
      hol_surfaces_set_modes (self, self->slides[r], SIDE_BELOW);

      for (gsize i = 0; i < self->n_outputs; i++)
        jumps[i] -= self->base[i];
    }

  if (n > 0)
    weigh (self, 1);
  memcpy (self->mixed, self->base, self->n_outputs * sizeof *self->mixed);
  for (gsize r = 0; r < n; r++)
    for (gsize i = 0; i < self->n_outputs; i++)
      self->mixed[i] = hol_snap_to_zero (self->mixed[i] + self->weights[r] * get_jumps (self, r)[i],
                                         self->mixed[i]);
}

/* Sliding */

gboolean
hol_surfaces_slide (const HolSurfaces *self)
{
  return self->n_slides > 0;
}

gboolean
hol_surfaces_get_rates (HolSurfaces *self, double time, const double *state, double *rates)
{
  gboolean are_finite = TRUE;

  hol_surfaces_mix (self, time, state, NULL);
  for (guint i = 0; i < self->pieces->n_formulas; i++)
    {
      rates[i] = self->mixed[i];
      are_finite &= isfinite (rates[i]) != 0;
    }
  return are_finite;
}

void
hol_surfaces_project (HolSurfaces *self, double time, double *state)
{
  hol_surfaces_mix (self, time, state, NULL);
  weigh (self, 0);

  for (gsize r = 0; r < self->n_slides; r++)
    for (guint i = 0; i < self->pieces->n_states; i++)
      {
        double moved = state[i] + self->weights[r] * get_jumps (self, r)[i];

        /* So small a correction must not take a population below 0. */
        if (isfinite (moved))
          state[i] = state[i] >= 0 && moved < 0 ? 0 : hol_snap_to_zero (moved, state[i]);
      }
}

gboolean
hol_surfaces_hold (HolSurfaces *self, double time, const double *state)
{
  hol_surfaces_mix (self, time, state, NULL);
  for (gsize r = 0; r < self->n_slides; r++)
    if (!(self->is_balanced && self->weights[r] >= 0 && self->weights[r] <= 1))
      return FALSE;
  return TRUE;
}

gboolean
hol_surfaces_hold_over (HolSurfaces *self, HolEnclosure time, const HolEnclosure *state)
{
  gboolean holds = TRUE;

  choose_tape (self);
  hol_tape_enclose (self->tape, time, state, self->ranges);
  for (gsize r = 0; r < self->n_slides; r++)
    holds &= self->ranges[locate_held (self, self->slides[r], 1)].low >= 0;

  for (gsize r = 0; holds && r < self->n_slides; r++)
    {
      hol_surfaces_set_modes (self, self->slides[r], SIDE_ABOVE);
      hol_tape_enclose (self->tape, time, state, self->ranges);
      hol_surfaces_set_modes (self, self->slides[r], SIDE_BELOW);
      holds = self->ranges[locate_held (self, self->slides[r], 1)].high <= 0;
    }
  return holds;
}
