/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-crowd-private.h"
#include "hol-world-private.h"

/* The space is cut into boxes of about one agent each. Box numbers wrap round on every axis, even
 * between walls, so that agents outside the space still spread over all the boxes. A search then
 * measures each agent that it meets, and the boxes decide only how many that is. */

#define HOL_REBUILD_GROWTH 4

/* A list is slow if it is longer than this. Visiting this many agents also costs about as much as
 * adding one to a crowd. */
#define HOL_SHORT_LIST 16

static inline int
hol_wrap_box (double box, int n_boxes)
{
  if (box >= 0 && box < n_boxes)
    return (int) box;
  if (!isfinite (box))
    return 0;

  box = fmod (floor (box), n_boxes);
  return (int) (box < 0 ? box + n_boxes : box);
}

/* An agent on a cell is sorted by the cell's centre, which is never on the edge of a box. */
static inline double
hol_table_to_box_units (const HolTable *self, guint axis, double value)
{
  return (self->on_cells ? value + 0.5 : value) * self->index.boxes_per_unit[axis];
}

/* What the loops over agents on a plane of cells need, where no store can be thought to change it.
 */
typedef struct
{
  const gint32 *x;
  const gint32 *y;
  guint width;
  guint height;
} HolCells;

static inline HolCells
hol_table_get_cells (const HolTable *self)
{
  return (HolCells){ self->columns[self->axis_columns[0]], self->columns[self->axis_columns[1]],
                     (guint) self->world->size[0], (guint) self->world->size[1] };
}

static inline guint32
hol_find_cell_box (const HolCellIndex *index, int x, int y)
{
  return (int) ((y + 0.5) * index->boxes_per_unit[1]) * index->n_boxes[0]
         + (int) ((x + 0.5) * index->boxes_per_unit[0]);
}

static inline HolCrowdNode *
hol_cell_index_get_crowd (const HolCellIndex *self)
{
  return (HolCrowdNode *) self->crowd.items;
}

static inline void
hol_cell_index_note_visits (HolCellIndex *self, guint n_in_box)
{
  if (G_UNLIKELY (n_in_box > HOL_SHORT_LIST))
    self->n_slow_visits += n_in_box;
}

/* With @wants_cells, each cell is a box if there are not too many. */
void hol_table_build_index (HolTable *self, gboolean wants_cells);
void hol_table_gather_crowds (HolTable *self);

/* The root of the crowd on a cell, which is in @box. */
HolRow hol_cell_index_find_crowd (const HolCellIndex *self, guint32 box, gsize cell);

static inline void
hol_table_ensure_index (HolTable *self, gboolean wants_cells)
{
  if (!self->index.is_built
      || self->n_rows - self->n_dead > self->index.n_planned * HOL_REBUILD_GROWTH)
    hol_table_build_index (self, wants_cells);
  else if (self->index.n_slow_visits > (gsize) self->index.n_planned * HOL_SHORT_LIST)
    hol_table_gather_crowds (self);
}
