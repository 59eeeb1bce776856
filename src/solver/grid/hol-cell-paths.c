/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-cell-paths.h"

#include <math.h>

/* A run of cells that cannot be cleared as a whole is cut into this many. */
#define N_BRANCHES 8
#define LONGEST_RUN 512

typedef struct
{
  double start;
  double change;
  double bulge; /* times share*(1 - share) */
} Parabola;

static double
read_input (const HolCellPaths *self, guint grid, gsize cell)
{
  const HolState *input = hol_system_get_grid (self->system, grid);

  return hol_type_read (input->type, hol_system_get_cells (self->system, self->world, grid), cell);
}

/* With u' and u'' for the whole step, two Euler steps of a sixth add u'/3 + u''/36, and the step
 * itself u' + u''/2. */
static inline Parabola
get_parabola (const HolCellPaths *self, guint state, gsize cell)
{
  double start = ((const double *) self->start[state])[cell];
  double change = ((const double *) self->end[state])[cell] - start;
  double early = ((const double *) self->after_2[state])[cell] - start;

  return (Parabola){ start, change, 1.2 * (3 * early - change) };
}

/* The solver lets no cell dip under 0 and come back. */
static inline double
follow (Parabola path, double share)
{
  double value = path.start + share * (path.change + (1 - share) * path.bulge);

  return value < 0 && path.start >= 0 && path.start + path.change >= 0 ? 0 : value;
}

void
hol_cell_paths_read (const HolCellPaths *self, gsize cell, double share, double *point)
{
  guint n_states = hol_system_get_n_states (self->system);
  guint n_grids = hol_system_count_grids (self->system);

  for (guint i = 0; i < n_grids; i++)
    point[i] =
        i < n_states ? follow (get_parabola (self, i, cell), share) : read_input (self, i, cell);
}

static inline void
take_in (HolEnclosure *range, double value)
{
  *range = (HolEnclosure){ MIN (range->low, value), MAX (range->high, value) };
}

static HolEnclosure
enclose_input (const HolCellPaths *self, guint grid, gsize first, gsize n)
{
  HolType type = hol_system_get_grid (self->system, grid)->type;
  gconstpointer cells = hol_system_get_cells (self->system, self->world, grid);
  HolEnclosure range = { INFINITY, -INFINITY };

  for (gsize cell = first; cell < first + n; cell++)
    take_in (&range, hol_type_read (type, cells, cell));
  return range;
}

static HolEnclosure
enclose_state (const HolCellPaths *self, guint grid, gsize first, gsize n)
{
  HolEnclosure range = { INFINITY, -INFINITY };

  if (!hol_region_next_run (self->region, &(HolCellRun){ .end = first }, first + n))
    return (HolEnclosure){ 0, 0 };

  for (gsize cell = first; cell < first + n; cell++)
    {
      Parabola path = get_parabola (self, grid, cell);

      take_in (&range, path.start);
      take_in (&range, path.start + path.change);
      if (fabs (path.bulge) > fabs (path.change))
        take_in (&range, follow (path, (1 + path.change / path.bulge) / 2));
    }
  return range;
}

static gboolean
search_run (
    const HolCellPaths *self, const HolCellSearch *search, HolEnclosure *box, gsize first, gsize n)
{
  gsize n_each = (n + N_BRANCHES - 1) / N_BRANCHES;

  for (guint i = 0; i < hol_system_count_grids (self->system); i++)
    box[i] = i < hol_system_get_n_states (self->system) ? enclose_state (self, i, first, n)
                                                        : enclose_input (self, i, first, n);
  if (!search->may_hide (search->data, box))
    return FALSE;
  if (n == 1)
    return search->hides (search->data, first);

  for (gsize i = 0; i < n; i += n_each)
    if (search_run (self, search, box, first + i, MIN (n_each, n - i)))
      return TRUE;
  return FALSE;
}

gboolean
hol_cell_paths_search (const HolCellPaths *self, const HolCellSearch *search)
{
  g_autofree HolEnclosure *box = g_new (HolEnclosure, hol_system_count_grids (self->system));
  gsize n_cells = self->world->n_cells;

  for (gsize first = 0; first < n_cells; first += LONGEST_RUN)
    if (search_run (self, search, box, first, MIN (LONGEST_RUN, n_cells - first)))
      return TRUE;
  return FALSE;
}
