/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Searches for the neighbours of a whole table at once. The agents are copied in order of place, so
 * that those near a point lie in a few runs of memory. */

#include "hol-world-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define BOXES_PER_AGENT 2
#define ROUNDING_MARGIN 1e-6

/* Boxes are as wide as the radius, and their numbers wrap round. So there can be as few as there
 * are agents, whether those are far apart or all in one corner. */
typedef struct
{
  int n_boxes[3];
  double boxes_per_unit[3];
  double period[3]; /* INFINITY where there is no way round */
} Lattice;

typedef struct
{
  union
  {
    float real;
    gint32 whole;
  } at[3]; /* as in the table */
  HolRow row;
} Place;

typedef struct
{
  gboolean on_cells;
  Place *places; /* of the living, by box */
  guint n_places;
  guint32 *starts; /* of each box's places, and then their end */
} Census;

static inline HolPoint
read_place (const Place *self, gboolean on_cells)
{
  if (on_cells)
    return (HolPoint){ self->at[0].whole, self->at[1].whole, self->at[2].whole };
  return (HolPoint){ self->at[0].real, self->at[1].real, self->at[2].real };
}

static void
census_clear (Census *self)
{
  g_free (self->places);
  g_free (self->starts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Census, census_clear)

static double
measure_extent (const HolTable *table, guint axis)
{
  double low = INFINITY, high = -INFINITY;

  for (HolRow row = 0; row < table->n_rows; row++)
    {
      double value = hol_table_read_axis (table, axis, row);

      low = MIN (value, low);
      high = MAX (value, high);
    }
  return high > low ? MIN (high - low, G_MAXFLOAT) : 0;
}

static Lattice
plan_lattice (const HolTable *table, HolMetric metric, double radius)
{
  const HolWorld *world = table->world;
  guint n_axes = metric == HOL_METRIC_PLANAR ? 2 : table->n_axes;
  double least_side =
      table->on_cells ? 1
                      : ROUNDING_MARGIN * MAX (MAX (world->size[0], world->size[1]), G_MINFLOAT);
  double side = MAX (radius * (1 + ROUNDING_MARGIN), least_side);
  double wanted[3] = { 1, 1, 1 };
  double limit = BOXES_PER_AGENT * (double) table->n_rows + 1;
  Lattice self;

  for (guint axis = 0; axis < n_axes; axis++)
    wanted[axis] = floor (measure_extent (table, axis) / side) + 1;
  for (double budget = limit;
       MIN (wanted[0], limit) * MIN (wanted[1], limit) * MIN (wanted[2], limit) > budget;)
    limit = floor (0.9 * limit);

  for (guint axis = 0; axis < 3; axis++)
    {
      double size = world->size[axis];
      double n_boxes = MIN (wanted[axis], limit);

      self.period[axis] = world->is_torus && size > 0 ? size : INFINITY;
      self.boxes_per_unit[axis] = 1 / side;
      if (isfinite (self.period[axis]))
        {
          double n_round = MAX (floor (size / side), 1);

          /* Once round the torus must be a whole number of times round the boxes. */
          n_boxes = MIN (n_boxes, n_round);
          self.boxes_per_unit[axis] = n_boxes * floor (n_round / n_boxes) / size;
        }
      self.n_boxes[axis] = (int) n_boxes;
    }
  return self;
}

static inline int
find_box (const Lattice *lattice, guint axis, double value)
{
  double place = value * lattice->boxes_per_unit[axis];
  gint64 n_boxes = lattice->n_boxes[axis];
  gint64 box;

  if (n_boxes == 1 || !(fabs (place) < 0x1p52))
    return 0;

  box = (gint64) place;
  box = (box - ((double) box > place)) % n_boxes;
  return (int) (box < 0 ? box + n_boxes : box);
}

static inline gsize
number_box (const Lattice *lattice, gsize x, gsize y, gsize z)
{
  return (z * lattice->n_boxes[1] + y) * lattice->n_boxes[0] + x;
}

static void
accumulate (guint32 *counts, gsize n_counts)
{
  for (gsize i = 1; i < n_counts; i++)
    counts[i] += counts[i - 1];
}

static void
census_take (Census *self, const HolTable *table, const Lattice *lattice)
{
  gsize n_boxes = number_box (lattice, 0, 0, lattice->n_boxes[2]);
  g_autofree guint32 *boxes = g_new (guint32, table->n_rows);

  self->on_cells = table->on_cells;
  self->n_places = table->n_rows - table->n_dead;
  self->places = g_new (Place, self->n_places);
  self->starts = g_new0 (guint32, n_boxes + 1);

  for (HolRow row = 0; row < table->n_rows; row++)
    {
      HolPoint at = hol_table_read_position (table, row);

      boxes[row] = number_box (lattice, find_box (lattice, 0, at.x), find_box (lattice, 1, at.y),
                               find_box (lattice, 2, at.z));
    }

  /* These loops are kept short, so that many turns of each can wait for memory at once. */
  for (HolRow row = 0; row < table->n_rows; row++)
    self->starts[boxes[row]] += !table->dead[row];
  accumulate (self->starts, n_boxes + 1);
  for (HolRow row = table->n_rows; row-- > 0;)
    if (!table->dead[row])
      boxes[row] = --self->starts[boxes[row]];

  for (HolRow row = 0; row < table->n_rows; row++)
    if (!table->dead[row])
      {
        Place *place = &self->places[boxes[row]];

        *place = (Place){ .row = row };
        for (guint axis = 0; axis < table->n_axes; axis++)
          memcpy (&place->at[axis],
                  (const guint32 *) table->columns[table->axis_columns[axis]] + row,
                  sizeof (guint32));
      }
}

/* The agents of one table look for those of another. */
typedef struct
{
  Lattice lattice;
  HolMetric metric;
  double radius;
  gboolean is_flat;
  Census own; /* empty if they are one table */
  Census others;
  HolRow *found;
} Search;

static void
search_clear (Search *self)
{
  census_clear (&self->own);
  census_clear (&self->others);
  g_free (self->found);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

/* Returns those who search. */
static const Census *
search_start (Search *self, const HolTable *own, const HolTable *others)
{
  self->lattice = plan_lattice (others, self->metric, self->radius);
  self->is_flat = own->n_axes == 2 && others->n_axes == 2;
  self->found = g_new (HolRow, others->n_rows + 1);
  census_take (&self->others, others, &self->lattice);
  if (own == others)
    return &self->others;

  census_take (&self->own, own, &self->lattice);
  return &self->own;
}

/* The length of hol_wrap_offset(), with no branch that depends on chance. */
static inline double
measure_gap (double from, double to, double period)
{
  double gap = fabs (to - from);

  if (G_UNLIKELY (gap > period))
    return fabs (hol_wrap_offset (gap, period));
  return MIN (period - gap, gap);
}

/* One agent's search. It is inlined, so that the usual metric and type can be constants. */
typedef struct
{
  HolMetric metric;
  gboolean are_others_on_cells;
  gboolean is_flat;
  const Place *place;
  HolPoint at;
  guint n_found;
} Seeker;

G_ALWAYS_INLINE static inline void
scan_boxes (const Search *self, Seeker *seeker, gsize first_box, int n_boxes)
{
  const double *period = self->lattice.period;
  const Place *other = self->others.places + self->others.starts[first_box];
  HolRow *found = self->found;
  double radius = self->radius;
  const Place *end = self->others.places + self->others.starts[first_box + n_boxes];

  for (; other < end; other++)
    {
      HolPoint there = read_place (other, seeker->are_others_on_cells);
      HolPoint gap = { measure_gap (seeker->at.x, there.x, period[0]),
                       measure_gap (seeker->at.y, there.y, period[1]),
                       seeker->is_flat ? 0 : measure_gap (seeker->at.z, there.z, period[2]) };

      found[seeker->n_found] = other->row;
      seeker->n_found +=
          (hol_metric_measure (seeker->metric, gap) <= radius) & (other != seeker->place);
    }
}

G_ALWAYS_INLINE static inline guint
scan_around (const Search *self, Seeker seeker)
{
  const int *n = self->lattice.n_boxes;
  const double at[] = { seeker.at.x, seeker.at.y, seeker.at.z };
  int first[3], count[3], n_before_end;

  for (guint axis = 0; axis < 3; axis++)
    {
      int box = find_box (&self->lattice, axis, at[axis]);

      first[axis] = (box > 0 ? box : n[axis]) - 1;
      count[axis] = MIN (n[axis], 3);
    }
  n_before_end = MIN (count[0], n[0] - first[0]);

  for (int k = 0, z = first[2]; k < count[2]; k++, z = z + 1 < n[2] ? z + 1 : 0)
    for (int j = 0, y = first[1]; j < count[1]; j++, y = y + 1 < n[1] ? y + 1 : 0)
      {
        gsize line = number_box (&self->lattice, 0, y, z);

        scan_boxes (self, &seeker, line + first[0], n_before_end);
        if (n_before_end < count[0])
          scan_boxes (self, &seeker, line, count[0] - n_before_end);
      }
  return seeker.n_found;
}

/* Fills self->found for one of @own, and returns how many there are. */
static guint
search_around (const Search *self, const Census *own, guint i)
{
  const Place *place = &own->places[i];
  HolPoint at = read_place (place, own->on_cells);

  if (self->metric != HOL_METRIC_EUCLIDEAN || self->others.on_cells)
    return scan_around (self, (Seeker){ self->metric, self->others.on_cells, FALSE, place, at });
  if (self->is_flat)
    return scan_around (self, (Seeker){ HOL_METRIC_EUCLIDEAN, FALSE, TRUE, place, at });
  return scan_around (self, (Seeker){ HOL_METRIC_EUCLIDEAN, FALSE, FALSE, place, at });
}

void
hol_table_count_contacts (
    HolTable *self, HolTable *others, HolMetric metric, double radius, guint32 *counts)
{
  g_auto (Search) search = { .metric = metric, .radius = radius };
  const Census *own;

  g_return_if_fail (self->n_axes > 0 && others->n_axes > 0 && radius >= 0);

  own = search_start (&search, self, others);
  for (HolRow row = 0; row < self->n_rows; row++)
    counts[row] = 0;
  for (guint i = 0; i < own->n_places; i++)
    counts[own->places[i].row] = search_around (&search, own, i);
}

/* A stable counting sort by the member at @offset, which is a row of @table. */
static inline void
sort_contacts (
    const HolContact *contacts, HolContact *sorted, gsize n, gsize offset, const HolTable *table)
{
  g_autofree guint32 *ends = g_new0 (guint32, table->n_rows + 1);

  for (gsize i = 0; i < n; i++)
    ends[G_STRUCT_MEMBER (HolRow, &contacts[i], offset)]++;
  accumulate (ends, table->n_rows);
  for (gsize i = n; i-- > 0;)
    sorted[--ends[G_STRUCT_MEMBER (HolRow, &contacts[i], offset)]] = contacts[i];
}

/* What is asked for, and what has been found of it. */
typedef struct
{
  HolPairFunc accept;
  gpointer user_data;
  gsize limit;
  HolContact *items;
  gsize length;
  gsize capacity;
} Contacts;

/* Stops once there are more than the limit, and then leaves them unsorted. */
static void
find_contacts (Contacts *self, HolTable *from, HolTable *to, HolMetric metric, double radius)
{
  g_auto (Search) search = { .metric = metric, .radius = radius };
  gboolean is_turned = to->n_rows < from->n_rows; /* it is quicker for the few to seek the many */
  const Census *own =
      is_turned ? search_start (&search, to, from) : search_start (&search, from, to);
  g_autofree HolContact *by_partner = NULL;

  for (guint i = 0; i < own->n_places && self->length <= self->limit; i++)
    {
      HolRow row = own->places[i].row;
      guint n_found = search_around (&search, own, i);

      if (self->length + n_found > self->capacity)
        {
          self->capacity = 2 * (self->length + n_found);
          self->items = g_renew (HolContact, self->items, self->capacity);
        }
      for (guint j = 0; j < n_found; j++)
        {
          HolContact contact = is_turned ? (HolContact){ search.found[j], row }
                                         : (HolContact){ row, search.found[j] };

          self->items[self->length] = contact;
          self->length +=
              self->accept == NULL || self->accept (contact.from, contact.to, self->user_data);
        }
    }
  if (self->length > self->limit)
    return;

  by_partner = g_new (HolContact, self->length);
  sort_contacts (self->items, by_partner, self->length, offsetof (HolContact, to), to);
  sort_contacts (by_partner, self->items, self->length, offsetof (HolContact, from), from);
}

gboolean
hol_table_list_contacts (HolTable *self,
                         HolTable *others,
                         HolMetric metric,
                         double radius,
                         HolContact **contacts,
                         gsize *n_contacts,
                         GError **error)
{
  /* They are held twice to be sorted, and the caller needs room for its own work. */
  Contacts found = { .limit =
                         MIN (hol_get_machine_memory () / (4 * sizeof (HolContact)), G_MAXINT32) };

  g_return_val_if_fail (self->n_axes > 0 && others->n_axes > 0 && radius >= 0, FALSE);

  find_contacts (&found, self, others, metric, radius);
  if (found.length > found.limit)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   _ ("there is not enough memory for all the pairs of \"%s\" and \"%s\" in reach"),
                   self->spec->name.id, others->spec->name.id);
      g_free (found.items);
      return FALSE;
    }

  *contacts = found.items;
  *n_contacts = found.length;
  return TRUE;
}

void
hol_table_add_pairs_within (HolTable *self,
                            HolTable *from,
                            HolTable *to,
                            HolMetric metric,
                            double radius,
                            HolPairFunc accept,
                            gpointer user_data)
{
  Contacts found = { accept, user_data, HOL_MAX_ROWS };

  g_return_if_fail (self->spec->kind == HOL_STATE_PAIRS);
  g_return_if_fail (from->n_axes > 0 && to->n_axes > 0 && radius >= 0);

  if (self->world->failure != NULL)
    return;

  find_contacts (&found, from, to, metric, radius);
  if (hol_table_reserve (self, found.length, &self->world->failure))
    {
      for (gsize i = 0; i < found.length; i++)
        {
          ((HolId *) self->columns[0])[self->n_rows + i] = from->ids[found.items[i].from];
          ((HolId *) self->columns[1])[self->n_rows + i] = to->ids[found.items[i].to];
        }
      memset (self->dead + self->n_rows, FALSE, found.length);
      self->n_rows += found.length;
    }
  g_free (found.items);
}
