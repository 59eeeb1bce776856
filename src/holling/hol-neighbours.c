/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-cell-index-private.h"

#include <stdlib.h>

#define MAX_INSERTION_SORT 24

typedef struct
{
  HolTable *table;
  HolMetric metric;
  HolPoint point;
  double radius;
  HolRowFunc accept;
  gpointer user_data;

  HolRow nearest;
  guint n_found;
  guint enough;
} Search;

typedef enum
{
  NEXT_AGENT,
  NEXT_CELL, /* the younger agents on this one do not matter */
  STOP,
} Verdict;

typedef Verdict (*VisitFunc) (Search *search, HolRow row, double distance);

/* Finds the boxes on one axis that come within @reach of @centre. Returns whether that is all. */
static inline gboolean
find_span (const HolTable *self, guint axis, double centre, double reach, int *first, int *count)
{
  int n_boxes = self->index.n_boxes[axis];
  double rounding = 1e-9 * (reach + fabs (centre) + self->world->size[axis]);
  double low = floor (hol_table_to_box_units (self, axis, centre - reach - rounding));
  double high = floor (hol_table_to_box_units (self, axis, centre + reach + rounding));
  gboolean is_part = high - low + 1 < n_boxes;

  *first = is_part ? hol_wrap_box (low, n_boxes) : 0;
  *count = is_part ? (int) (high - low + 1) : n_boxes;
  return !is_part;
}

static inline int
next_box (int box, int n_boxes)
{
  return box + 1 < n_boxes ? box + 1 : 0;
}

static Verdict count_row (Search *search, HolRow row, double distance);

static Verdict
visit_crowd (Search *search, HolRow root, double distance, VisitFunc visit)
{
  const HolCrowdNode *nodes = hol_cell_index_get_crowd (&search->table->index);
  Verdict verdict = NEXT_AGENT;

  if (root != HOL_NO_ROW && visit == count_row && search->accept == NULL)
    {
      search->n_found += hol_crowd_count (nodes, root);
      search->n_found = MIN (search->n_found, search->enough);
      return search->n_found < search->enough ? NEXT_AGENT : STOP;
    }

  for (; root != HOL_NO_ROW && verdict == NEXT_AGENT; root = nodes[root].younger)
    {
      /* A count takes them in any order, and so begins with the one that is at hand. */
      if (visit == count_row)
        verdict = visit (search, root, distance);
      if (verdict == NEXT_AGENT)
        verdict = visit_crowd (search, nodes[root].older, distance, visit);
      if (verdict == NEXT_AGENT && visit != count_row)
        verdict = visit (search, root, distance);
    }
  return verdict;
}

/* Returns whether to go on. */
G_ALWAYS_INLINE static inline gboolean
scan_box (Search *search, gsize box, VisitFunc visit)
{
  HolTable *table = search->table;
  HolCellIndex *index = &table->index;
  guint n_visits = 0;
  Verdict verdict = NEXT_AGENT;

  for (HolRow row = index->first.items[box]; row != HOL_NO_ROW && verdict != STOP;
       row = index->next.items[row], n_visits++)
    {
      HolPoint position = hol_table_read_position (table, row);
      HolPoint offset = hol_space_get_offset (table->world, search->point, position);
      double distance = hol_metric_measure (search->metric, offset);

      if (distance <= search->radius)
        verdict = G_UNLIKELY (index->is_crowded) ? visit_crowd (search, row, distance, visit)
                                                 : visit (search, row, distance);
    }
  hol_cell_index_note_visits (index, n_visits);
  return verdict != STOP;
}

/* Visits the agents that are within the search's radius, in the boxes within @reach of its point.
 * Returns whether those were all the boxes. */
G_ALWAYS_INLINE static inline gboolean
scan (Search *search, double reach, VisitFunc visit)
{
  const HolTable *table = search->table;
  const HolCellIndex *index = &table->index;
  const int *n = index->n_boxes;
  double reach_z = search->metric == HOL_METRIC_PLANAR ? INFINITY : reach;
  int first[3] = { 0, 0, 0 };
  int count[3] = { 1, 1, 1 };
  gboolean is_all = find_span (table, 0, search->point.x, reach, &first[0], &count[0]);

  is_all &= find_span (table, 1, search->point.y, reach, &first[1], &count[1]);
  if (table->n_axes == 3)
    is_all &= find_span (table, 2, search->point.z, reach_z, &first[2], &count[2]);

  for (int k = 0, z = first[2]; k < count[2]; k++, z = next_box (z, n[2]))
    for (int j = 0, y = first[1]; j < count[1]; j++, y = next_box (y, n[1]))
      for (int i = 0, x = first[0]; i < count[0]; i++, x = next_box (x, n[0]))
        if (!scan_box (search, ((gsize) z * n[1] + y) * n[0] + x, visit))
          return is_all;
  return is_all;
}

static inline gboolean
accepts (const Search *search, HolRow row)
{
  return search->accept == NULL || search->accept (row, search->user_data);
}

static inline Verdict
keep_nearest (Search *search, HolRow row, double distance)
{
  if (distance == search->radius && row >= search->nearest)
    return NEXT_CELL;
  if (!accepts (search, row))
    return NEXT_AGENT;

  search->nearest = row;
  search->radius = distance;
  return NEXT_CELL;
}

static inline Verdict
keep_row (Search *search, HolRow row, double distance)
{
  hol_scratch_reserve (&search->table->found, search->n_found + 1)[search->n_found] = row;
  search->n_found++;
  return NEXT_AGENT;
}

static inline Verdict
count_row (Search *search, HolRow row, double distance)
{
  search->n_found += accepts (search, row) ? 1 : 0;
  return search->n_found < search->enough ? NEXT_AGENT : STOP;
}

HolRow
hol_table_find_nearest (HolTable *self,
                        HolMetric metric,
                        HolPoint point,
                        double radius,
                        HolRowFunc accept,
                        gpointer user_data)
{
  Search search = { self, metric, point, radius, accept, user_data, .nearest = HOL_NO_ROW };
  double reach;

  g_return_val_if_fail (self->n_axes > 0 && radius >= 0, HOL_NO_ROW);

  hol_table_ensure_index (self, FALSE);

  /* In a crowd the nearest is most likely on the very same cell. */
  if (self->index.is_crowded && (scan (&search, 0, keep_nearest) || search.radius == 0))
    return search.nearest;

  /* Each agent that is found shrinks the radius to its own distance. */
  reach = MIN (radius, 1 / self->index.boxes_per_unit[0]);
  while (!scan (&search, reach, keep_nearest) && reach < search.radius)
    reach = MIN (2 * reach, search.radius);

  return search.nearest;
}

static int
compare_rows (const void *a, const void *b)
{
  HolRow first = *(const HolRow *) a;
  HolRow second = *(const HolRow *) b;

  return (first > second) - (first < second);
}

static void
sort_rows (HolRow *rows, guint n_rows)
{
  if (n_rows > MAX_INSERTION_SORT)
    {
      qsort (rows, n_rows, sizeof (HolRow), compare_rows);
      return;
    }

  for (guint i = 1; i < n_rows; i++)
    {
      HolRow row = rows[i];
      guint place = i;

      for (; place > 0 && rows[place - 1] > row; place--)
        rows[place] = rows[place - 1];
      rows[place] = row;
    }
}

/* Whether the search can only find agents on the very cell that it starts from. */
static inline gboolean
is_one_cell (const HolTable *self, HolPoint point, double radius)
{
  const double *size = self->world->size;

  return radius < 1 && !self->index.has_strays && !self->index.is_crowded && point.x >= 0
         && point.x < size[0] && point.y >= 0 && point.y < size[1] && point.z == 0
         && point.x == (int) point.x && point.y == (int) point.y;
}

static inline guint
find_on_cell (HolTable *self, int x, int y)
{
  const HolCellIndex *index = &self->index;
  HolCells cells = hol_table_get_cells (self);
  HolRow *found = hol_scratch_reserve (&self->found, self->n_rows + 1);
  guint n_found = 0;

  for (HolRow row = index->first.items[hol_find_cell_box (index, x, y)]; row != HOL_NO_ROW;
       row = index->next.items[row])
    {
      found[n_found] = row;
      n_found += (cells.x[row] == x) & (cells.y[row] == y);
    }
  return n_found;
}

G_NO_INLINE static guint
find_around (HolTable *self, HolMetric metric, HolPoint point, double radius)
{
  Search search = { self, metric, point, radius };

  scan (&search, radius, keep_row);
  return search.n_found;
}

const HolRow *
hol_table_find_within (
    HolTable *self, HolMetric metric, HolPoint point, double radius, guint *n_rows)
{
  *n_rows = 0;
  g_return_val_if_fail (self->n_axes > 0 && radius >= 0, NULL);

  hol_table_ensure_index (self, FALSE);
  *n_rows = is_one_cell (self, point, radius) ? find_on_cell (self, (int) point.x, (int) point.y)
                                              : find_around (self, metric, point, radius);
  sort_rows (self->found.items, *n_rows);
  return self->found.items;
}

/* Of the agents in a box that is not crowded. This leaves the last search's rows as they are. */
static HolRow
select_occupant (HolTable *self, guint32 box, int x, int y, guint place)
{
  HolCellIndex *index = &self->index;
  HolCells cells = hol_table_get_cells (self);
  HolRow few[HOL_SHORT_LIST];
  g_autofree HolRow *many = NULL;
  HolRow *rows = few;
  guint n_in_box = 0;
  guint n_rows = 0;

  for (HolRow row = index->first.items[box]; row != HOL_NO_ROW; row = index->next.items[row])
    n_in_box++;
  if (n_in_box > G_N_ELEMENTS (few))
    rows = many = g_new (HolRow, n_in_box);

  for (HolRow row = index->first.items[box]; row != HOL_NO_ROW; row = index->next.items[row])
    if (cells.x[row] == x && cells.y[row] == y)
      rows[n_rows++] = row;
  hol_cell_index_note_visits (index, n_in_box);
  sort_rows (rows, n_rows);
  return place < n_rows ? rows[place] : HOL_NO_ROW;
}

HolRow
hol_table_get_occupant (HolTable *self, gsize cell, guint place)
{
  HolCellIndex *index = &self->index;
  guint width = (guint) self->world->size[0];
  guint32 box;
  int x, y;

  g_return_val_if_fail (
      self->on_cells && self->n_axes == 2 && width > 0 && cell < self->world->n_cells, HOL_NO_ROW);

  hol_table_ensure_index (self, TRUE);
  if (index->is_in_order && !index->has_strays
      && (gsize) index->n_boxes[0] * index->n_boxes[1] == self->world->n_cells)
    {
      HolRow row = index->first.items[cell];

      hol_cell_index_note_visits (index, place);
      for (; place > 0 && row != HOL_NO_ROW; place--)
        row = index->next.items[row];
      return row;
    }

  x = (int) ((guint) cell % width);
  y = (int) ((guint) cell / width);
  if (y >= (int) self->world->size[1])
    return HOL_NO_ROW;

  box = hol_find_cell_box (index, x, y);
  if (!index->is_crowded)
    return select_occupant (self, box, x, y, place);
  return hol_crowd_get (hol_cell_index_get_crowd (index),
                        hol_cell_index_find_crowd (index, box, cell), place);
}

guint
hol_table_count_within (HolTable *self,
                        HolMetric metric,
                        HolPoint point,
                        double radius,
                        guint enough,
                        HolRowFunc accept,
                        gpointer user_data)
{
  Search search = { self, metric, point, radius, accept, user_data, .enough = enough };

  g_return_val_if_fail (self->n_axes > 0 && radius >= 0, 0);

  hol_table_ensure_index (self, FALSE);
  if (enough > 0)
    scan (&search, radius, count_row);
  return search.n_found;
}

void
hol_table_remove_in_disc (
    HolTable *self, HolPoint centre, double radius, HolRowFunc accept, gpointer user_data)
{
  HolPoint point = self->on_cells ? (HolPoint){ floor (centre.x), floor (centre.y) } : centre;
  guint n_rows;
  const HolRow *rows = hol_table_find_within (self, HOL_METRIC_PLANAR, point, radius, &n_rows);

  for (guint i = 0; i < n_rows; i++)
    if (accept == NULL || accept (rows[i], user_data))
      hol_table_remove (self, rows[i]);
}
