/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-machine-private.h"
#include "hol-math.h"
#include "hol-schema-private.h"

#include <float.h>
#include <math.h>
#include <unistd.h>

/* The layout of a world. The host makes, copies and frees it (see host/), and libholling lends it
 * to models. Arrays are in the order of the schema's lists. */

#define HOL_MAX_THREADS 1024
#define HOL_TABLE_GROWTH 8
#define HOL_TABLE_SPARE_ROWS 65536

/* An array whose contents are rebuilt as needed, so that only its allocation outlives a call. */
typedef struct
{
  guint32 *items;
  gsize capacity;
} HolScratch;

/* The agents of a table, sorted into boxes by position, with a doubly linked list for each. */
typedef struct
{
  gboolean is_built;
  guint n_planned; /* how many agents the boxes were cut for */
  int n_boxes[3];
  double boxes_per_unit[3];
  gboolean has_strays; /* an agent has been anywhere but on a cell of the plane */
  HolScratch first;    /* by box */
  HolScratch next;     /* by row, as are the next two */
  HolScratch previous;
  HolScratch box;
  gboolean is_in_order; /* each list is still in order of birth */

  /* Once long lists have cost enough, each holds only the root of a tree for each of its cells. */
  gsize n_slow_visits;
  gboolean is_crowded;
  HolScratch crowd; /* HolCrowdNodes, by row */

  gboolean has_occupancy;
  HolScratch occupancy;

  gboolean is_tracked; /* there may be lists or an occupancy to keep up to date */
} HolCellIndex;

struct _HolTable
{
  HolWorld *world;
  const HolState *spec;
  HolRow n_rows;
  HolId *ids; /* NULL for pairs */
  gpointer *columns;

  guint n_axes; /* 0 without positions */
  guint axis_columns[3];
  gboolean on_cells;

  /* The rest is not state. */
  gsize capacity;   /* rows allocated, less the spare one that a refused birth gives */
  gsize row_limit;  /* in this call, once a column is lent */
  gboolean is_lent; /* a model holds a pointer, so nothing may move */
  guint8 *dead;
  guint n_dead;
  HolScratch order;
  HolScratch found;
  HolCellIndex index;
};

/* Keeps the streams of different calls in one step apart. Tools count on from the last. */
enum
{
  HOL_PHASE_VALIDATE,
  HOL_PHASE_INIT,
  HOL_PHASE_STEP,
  HOL_PHASE_OBSERVE,
  HOL_PHASE_FIRST_TOOL,
};

/* What a solver of equations remembers from one step to the next. */
typedef enum
{
  HOL_MEMORY_PAST,     /* of delayed states */
  HOL_MEMORY_TRIGGERS, /* of events */
  HOL_MEMORY_FIRINGS,  /* when those happened */
  HOL_MEMORY_PACE,     /* how a large system's steps have gone */
  HOL_N_MEMORIES,
} HolMemoryKind;

struct _HolWorld
{
  HolSchema *schema;
  double *values;
  guint64 seed;

  guint64 step;
  double time;
  guint64 epoch_step; /* when the time step last changed */
  double epoch_time;
  guint32 n_strokes; /* tools used since the last step */
  gboolean is_finished;

  double size[3]; /* 0 where there is no such axis */
  gboolean is_torus;
  gsize n_cells;

  double *scalars;
  gpointer *grids; /* from g_malloc(); a solver may swap one for its own of the same size */
  HolTable *tables;
  HolId last_id;
  GArray *memories[HOL_N_MEMORIES]; /* of doubles, which only the solver reads */

  /* These come from the recipe and never change, so copies share them. */
  GPtrArray *inputs;    /* for each that the model declares, GBytes of doubles or NULL; or NULL */
  GBytes *mask;         /* a byte for each cell: 1 in the world and 0 outside; NULL if none is */
  double map_cell_size; /* in kilometres, or 0 */

  /* The rest is not state. */
  guint8 *full_mask; /* once a model has asked for a mask that there is not */
  guint n_threads;
  guint32 phase;
  double *report; /* while observing */
  const HolParam *suggested_param;
  double suggested_value;
  GError *failure; /* the first in this call that the model was not told of */
};

static inline gsize
hol_type_get_size (HolType type)
{
  switch (type)
    {
    case HOL_TYPE_U8:
      return 1;
    case HOL_TYPE_I32:
    case HOL_TYPE_F32:
      return 4;
    default:
      return 8;
    }
}

static inline double
hol_type_read (HolType type, gconstpointer array, gsize i)
{
  switch (type)
    {
    case HOL_TYPE_U8:
      return ((const guint8 *) array)[i];
    case HOL_TYPE_I32:
      return ((const gint32 *) array)[i];
    case HOL_TYPE_F32:
      return ((const float *) array)[i];
    case HOL_TYPE_F64:
      return ((const double *) array)[i];
    default:
      return (double) ((const HolId *) array)[i];
    }
}

static inline void
hol_type_write (HolType type, gpointer array, gsize i, double value)
{
  switch (type)
    {
    case HOL_TYPE_U8:
      ((guint8 *) array)[i] = (guint8) CLAMP (value, 0, G_MAXUINT8);
      break;
    case HOL_TYPE_I32:
      ((gint32 *) array)[i] = (gint32) CLAMP (value, G_MININT32, G_MAXINT32);
      break;
    case HOL_TYPE_F32:
      ((float *) array)[i] = (float) value;
      break;
    case HOL_TYPE_F64:
      ((double *) array)[i] = value;
      break;
    default:
      ((HolId *) array)[i] = (HolId) value;
    }
}

static inline gsize
hol_table_get_cell_size (const HolTable *self, guint column)
{
  return hol_type_get_size (((const HolState *) hol_list_get (&self->spec->columns, column))->type);
}

static inline gboolean
hol_table_row_lives (const HolTable *self, HolRow row)
{
  return row < self->n_rows && !self->dead[row];
}

static inline HolRow
hol_table_find_row (const HolTable *self, HolId id)
{
  HolRow low = 0;
  HolRow high = self->n_rows;

  while (low < high)
    {
      HolRow middle = low + (high - low) / 2;

      if (self->ids[middle] < id)
        low = middle + 1;
      else
        high = middle;
    }
  return hol_table_row_lives (self, low) && self->ids[low] == id ? low : HOL_NO_ROW;
}

static inline double
hol_table_read_axis (const HolTable *self, guint axis, HolRow row)
{
  gconstpointer column;

  if (axis >= self->n_axes)
    return 0;

  column = self->columns[self->axis_columns[axis]];
  return self->on_cells ? (double) ((const gint32 *) column)[row] : ((const float *) column)[row];
}

static inline HolPoint
hol_table_read_position (const HolTable *self, HolRow row)
{
  return (HolPoint){ hol_table_read_axis (self, 0, row), hol_table_read_axis (self, 1, row),
                     hol_table_read_axis (self, 2, row) };
}

static inline double
hol_wrap_offset (double offset, double size)
{
  return size > 0 && fabs (offset) > size / 2 ? offset - size * rint (offset / size) : offset;
}

static inline HolPoint
hol_space_get_offset (const HolWorld *world, HolPoint from, HolPoint to)
{
  HolPoint offset = { to.x - from.x, to.y - from.y, to.z - from.z };

  if (!world->is_torus)
    return offset;

  return (HolPoint){ hol_wrap_offset (offset.x, world->size[0]),
                     hol_wrap_offset (offset.y, world->size[1]),
                     hol_wrap_offset (offset.z, world->size[2]) };
}

static inline double
hol_metric_measure (HolMetric metric, HolPoint offset)
{
  double x = fabs (offset.x);
  double y = fabs (offset.y);
  double z = fabs (offset.z);

  switch (metric)
    {
    case HOL_METRIC_CHEBYSHEV:
      return MAX (MAX (x, y), z);
    case HOL_METRIC_MANHATTAN:
      return x + y + z;
    case HOL_METRIC_PLANAR:
      return sqrt (x * x + y * y);
    default:
      return sqrt (x * x + y * y + z * z);
    }
}

static inline gboolean
hol_world_holds_cell (const HolWorld *self, gsize cell)
{
  return self->mask == NULL || ((const guint8 *) g_bytes_get_data (self->mask, NULL))[cell];
}

/* Times closer than this differ only by rounding. */
static inline double
hol_get_time_tolerance (double time, double time_step)
{
  return 1e-9 * time_step + 8 * DBL_EPSILON * fabs (time);
}

/* Of @n_rows pairs of a time and a value: the last that is not after @time, or else the first. */
static inline gsize
hol_find_series_row (const double *rows, gsize n_rows, double time)
{
  gsize low = 0, high = n_rows;

  while (high - low > 1)
    {
      gsize middle = low + (high - low) / 2;

      if (rows[2 * middle] <= time)
        low = middle;
      else
        high = middle;
    }
  return low;
}

/* Inside libholling only. */
gpointer hol_world_find_declared (HolWorld *self, const HolList *list, const char *id);
gboolean hol_world_is_masked_at (HolWorld *self, HolPoint point);
void hol_world_fail (HolWorld *self, HolError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
gpointer hol_world_refuse_pointer (HolWorld *self);
guint32 *hol_scratch_reserve (HolScratch *self, gsize n_items);
void hol_random_shuffle_rows (HolStream stream, HolRow *rows, guint n_rows);
void hol_table_index_row (HolTable *self, HolRow row);
void hol_table_unindex_row (HolTable *self, HolRow row);
