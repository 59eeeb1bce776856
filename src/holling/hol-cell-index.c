/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-cell-index-private.h"

#include <string.h>

#define MIN_PLANNED 16
#define MAX_CELLS_PER_AGENT 16

static inline gboolean
is_on_grid (const HolCells *cells, HolRow row)
{
  return (guint) cells->x[row] < cells->width && (guint) cells->y[row] < cells->height;
}

static guint32
find_any_box (const HolTable *self, HolRow row)
{
  guint32 box = 0;

  for (guint axis = self->n_axes; axis-- > 0;)
    {
      int n_boxes = self->index.n_boxes[axis];
      double place = hol_table_to_box_units (self, axis, hol_table_read_axis (self, axis, row));

      box = box * n_boxes + hol_wrap_box (place, n_boxes);
    }
  return box;
}

/* Returns whether any is off the grid, and so needs find_any_box(). */
HOL_VECTORIZED static gboolean
find_cell_boxes (HolCellIndex index, HolCells cells, gsize n_rows)
{
  gboolean has_strays = FALSE;

  for (gsize row = 0; row < n_rows; row++)
    {
      guint x = MIN ((guint) cells.x[row], cells.width - 1);
      guint y = MIN ((guint) cells.y[row], cells.height - 1);

      has_strays |= (x != (guint) cells.x[row]) | (y != (guint) cells.y[row]);
      index.box.items[row] = hol_find_cell_box (&index, (int) x, (int) y);
    }
  return has_strays;
}

static inline gboolean
is_plane_of_cells (const HolTable *self)
{
  return self->on_cells && self->n_axes == 2 && self->world->n_cells > 0;
}

static inline guint32
find_box (HolTable *self, const HolCells *cells, HolRow row)
{
  if (is_plane_of_cells (self) && is_on_grid (cells, row))
    return hol_find_cell_box (&self->index, cells->x[row], cells->y[row]);

  self->index.has_strays = TRUE;
  return find_any_box (self, row);
}

static inline void
link_row (const HolCellIndex *index, HolRow row)
{
  guint32 box = index->box.items[row];
  HolRow next = index->first.items[box];

  /* In an empty box the first of these is overwritten, which is cheaper than a wrong guess. */
  index->previous.items[next != HOL_NO_ROW ? next : row] = row;
  index->previous.items[row] = HOL_NO_ROW;
  index->next.items[row] = next;
  index->first.items[box] = row;
}

static inline void
unlink_row (HolCellIndex *index, HolRow row)
{
  HolRow next = index->next.items[row];
  HolRow previous = index->previous.items[row];

  if (previous != HOL_NO_ROW)
    index->next.items[previous] = next;
  else
    index->first.items[index->box.items[row]] = next;
  if (next != HOL_NO_ROW)
    index->previous.items[next] = previous;
}

static inline void
count_in_cell (HolTable *self, const HolCells *cells, HolRow row, int change)
{
  if (is_on_grid (cells, row))
    self->index.occupancy.items[(gsize) cells->y[row] * cells->width + cells->x[row]] += change;
}

static void
reserve_links (HolTable *self)
{
  hol_scratch_reserve (&self->index.next, self->n_rows);
  hol_scratch_reserve (&self->index.previous, self->n_rows);
  hol_scratch_reserve (&self->index.box, self->n_rows);
}

HolRow
hol_cell_index_find_crowd (const HolCellIndex *self, guint32 box, gsize cell)
{
  HolRow root = self->first.items[box];

  while (root != HOL_NO_ROW && hol_cell_index_get_crowd (self)[root].cell != cell)
    root = self->next.items[root];
  return root;
}

/* @change is hol_crowd_add() or hol_crowd_remove(). */
static void
change_crowd (HolCellIndex *index, HolRow row, HolRow (*change) (HolCrowdNode *, HolRow, HolRow))
{
  HolCrowdNode *nodes = hol_cell_index_get_crowd (index);
  HolRow old_root = hol_cell_index_find_crowd (index, index->box.items[row], nodes[row].cell);
  HolRow root = change (nodes, old_root, row);

  if (root != old_root && old_root != HOL_NO_ROW)
    unlink_row (index, old_root);
  if (root != old_root && root != HOL_NO_ROW)
    link_row (index, root);
}

static void
join_crowd (HolTable *self, const HolCells *cells, HolRow row)
{
  hol_scratch_reserve (&self->index.crowd,
                       self->n_rows * (sizeof (HolCrowdNode) / sizeof (guint32)));
  hol_cell_index_get_crowd (&self->index)[row].cell = cells->y[row] * cells->width + cells->x[row];
  change_crowd (&self->index, row, hol_crowd_add);
}

void
hol_table_gather_crowds (HolTable *self)
{
  HolCellIndex *index = &self->index;
  HolCells cells = hol_table_get_cells (self);

  index->n_slow_visits = 0;
  if (index->is_crowded || index->has_strays || (double) cells.width * cells.height > G_MAXUINT32)
    return;

  index->is_crowded = TRUE;
  index->is_in_order = FALSE;
  memset (index->first.items, 0xff,
          (gsize) index->n_boxes[0] * index->n_boxes[1] * sizeof (HolRow));
  for (HolRow row = 0; row < self->n_rows; row++)
    if (!self->dead[row])
      join_crowd (self, &cells, row);
}

void
hol_table_index_row (HolTable *self, HolRow row)
{
  HolCells cells;

  if (!self->index.is_tracked)
    return;

  cells = hol_table_get_cells (self);
  if (self->index.is_built)
    {
      if (row >= self->index.box.capacity)
        reserve_links (self);
      self->index.box.items[row] = find_box (self, &cells, row);
      self->index.is_in_order = FALSE;
      if (!self->index.is_crowded)
        link_row (&self->index, row);
      else if (!self->index.has_strays)
        join_crowd (self, &cells, row);
      else
        self->index.is_built = FALSE;
    }
  if (self->index.has_occupancy)
    count_in_cell (self, &cells, row, 1);
}

void
hol_table_unindex_row (HolTable *self, HolRow row)
{
  if (self->index.has_occupancy)
    {
      HolCells cells = hol_table_get_cells (self);

      count_in_cell (self, &cells, row, -1);
    }
  if (self->index.is_built && self->index.is_crowded)
    change_crowd (&self->index, row, hol_crowd_remove);
  else if (self->index.is_built)
    unlink_row (&self->index, row);
}

/* Returns the number of boxes, which is at most n_planned. */
static gsize
cut_boxes (HolTable *self)
{
  HolCellIndex *index = &self->index;
  const double *size = self->world->size;
  gsize n_boxes = 1;

  index->n_boxes[2] = 1;
  for (guint axis = self->n_axes; axis-- > 0;)
    {
      double n_left = (double) index->n_planned / n_boxes;
      double volume = size[0] * (axis >= 1 ? size[1] : 1) * (axis >= 2 ? size[2] : 1);
      double side = pow (volume / n_left, 1.0 / (axis + 1));
      double n_along = size[axis] / (self->on_cells ? MAX (side, 1) : side);

      index->n_boxes[axis] = n_along >= 1 ? (int) MIN (n_along, n_left) : 1;
      index->boxes_per_unit[axis] = size[axis] > 0 ? index->n_boxes[axis] / size[axis] : 0;
      n_boxes *= index->n_boxes[axis];
    }
  return n_boxes;
}

static gsize
cut_into_cells (HolTable *self)
{
  HolCellIndex *index = &self->index;

  for (guint axis = 0; axis < 3; axis++)
    {
      index->n_boxes[axis] = axis < 2 ? (int) self->world->size[axis] : 1;
      index->boxes_per_unit[axis] = 1;
    }
  return self->world->n_cells;
}

static gboolean
can_cut_into_cells (const HolTable *self, const HolCells *cells)
{
  const HolWorld *world = self->world;

  return is_plane_of_cells (self) && cells->width == world->size[0]
         && cells->height == world->size[1]
         && (gsize) cells->width * cells->height == world->n_cells
         && world->n_cells <= (gsize) self->index.n_planned * MAX_CELLS_PER_AGENT;
}

/* The last row is linked first, so that each box starts in order of birth. */
void
hol_table_build_index (HolTable *self, gboolean wants_cells)
{
  HolCellIndex *index = &self->index;
  HolCells cells = hol_table_get_cells (self);
  gsize n_boxes;

  index->n_planned = MAX (self->n_rows - self->n_dead, MIN_PLANNED);
  n_boxes =
      wants_cells && can_cut_into_cells (self, &cells) ? cut_into_cells (self) : cut_boxes (self);
  memset (hol_scratch_reserve (&index->first, n_boxes), 0xff, n_boxes * sizeof (HolRow));
  reserve_links (self);

  index->has_strays = !is_plane_of_cells (self) || find_cell_boxes (*index, cells, self->n_rows);
  for (HolRow row = 0; index->has_strays && row < self->n_rows; row++)
    index->box.items[row] = find_any_box (self, row);

  for (HolRow row = self->n_rows; row-- > 0;)
    if (!self->dead[row])
      link_row (index, row);
  index->is_built = index->is_tracked = index->is_in_order = TRUE;
  index->is_crowded = FALSE;
  index->n_slow_visits = 0;
}

HolPoint
hol_table_get_position (HolTable *self, HolRow row)
{
  g_return_val_if_fail (row <= self->capacity, ((HolPoint){ 0 }));

  return hol_table_read_position (self, row);
}

static inline gint32
to_cell (const HolWorld *world, guint axis, double value)
{
  int size = world->size[axis];

  if (world->is_torus && size > 0)
    return hol_wrap_box (value, size);
  return value > 0 && size > 0 ? (gint32) MIN (value, size - 1) : 0;
}

void
hol_table_move (HolTable *self, HolRow row, HolPoint to)
{
  g_return_if_fail (self->n_axes > 0);

  if (!hol_table_row_lives (self, row)
      || (self->world->mask != NULL && hol_world_is_masked_at (self->world, to)))
    return;

  if (self->world->is_torus && !self->on_cells)
    to = hol_world_confine (self->world, to);

  hol_table_unindex_row (self, row);
  for (guint axis = 0; axis < self->n_axes; axis++)
    {
      gpointer column = self->columns[self->axis_columns[axis]];
      double value = axis == 0 ? to.x : axis == 1 ? to.y : to.z;

      if (self->on_cells)
        ((gint32 *) column)[row] = to_cell (self->world, axis, value);
      else
        ((float *) column)[row] = (float) value;
    }
  hol_table_index_row (self, row);
}

void
hol_table_move_to_cell (HolTable *self, HolRow row, gsize cell)
{
  guint width = (guint) self->world->size[0];

  g_return_if_fail (self->on_cells && width > 0 && cell < self->world->n_cells);

  if (!hol_table_row_lives (self, row) || !hol_world_holds_cell (self->world, cell))
    return;

  hol_table_unindex_row (self, row);
  ((gint32 *) self->columns[self->axis_columns[0]])[row] = (gint32) ((guint) cell % width);
  ((gint32 *) self->columns[self->axis_columns[1]])[row] = (gint32) ((guint) cell / width);
  hol_table_index_row (self, row);
}

static inline gboolean
is_inside (const HolTable *self, HolRow row)
{
  gboolean is_in = TRUE;

  for (guint axis = 0; axis < self->n_axes; axis++)
    {
      double value = hol_table_read_axis (self, axis, row);

      is_in &= (value >= 0) & (value < self->world->size[axis]);
    }
  return is_in;
}

void
hol_table_settle (HolTable *self)
{
  HolWorld *world = self->world;
  HolCellIndex *index = &self->index;
  gboolean had_occupancy = index->has_occupancy;
  HolRandom unused = { 0 };

  g_return_if_fail (self->n_axes > 0);

  index->is_built = index->has_occupancy = index->is_tracked = FALSE;
  for (HolRow row = 0; row < self->n_rows; row++)
    if (world->mask != NULL || !is_inside (self, row))
      {
        HolPoint at = hol_world_confine (world, hol_table_read_position (self, row));

        if (hol_world_find_cell (world, at) == HOL_NO_CELL)
          at = hol_world_pick_point (world, &unused, at, 0);
        hol_table_move (self, row, at);
      }

  if (had_occupancy)
    hol_table_get_occupancy (self);
}

const guint32 *
hol_table_get_occupancy (HolTable *self)
{
  HolCellIndex *index = &self->index;
  gsize n_cells = self->world->n_cells;

  g_return_val_if_fail (self->on_cells, NULL);

  if (!index->has_occupancy)
    {
      HolCells cells = hol_table_get_cells (self);

      memset (hol_scratch_reserve (&index->occupancy, n_cells), 0, n_cells * sizeof (guint32));
      for (HolRow row = 0, end = self->n_rows; row < end; row++)
        count_in_cell (self, &cells, row, !self->dead[row]);
      index->has_occupancy = index->is_tracked = TRUE;
    }
  return index->occupancy.items;
}
