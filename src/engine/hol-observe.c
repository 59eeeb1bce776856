/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-observe.h"

#include <analysis/statistics/hol-diversity.h>
#include <equation/hol-quad.h>
#include <glib/gi18n-lib.h>
#include <solver/hol-solver-shortcuts.h>

#define SUM_GRAIN ((gsize) 1 << 18)

/* Each lane has its own sum, so that the order of additions is the same at every vector width. */
#define N_LANES 32

#define CACHE_LINE 64
#define FETCH_DISTANCE 4096

typedef struct
{
  HolType type;
  gconstpointer items;
  gsize n_items;
  const HolRegion *region; /* outside which they are 0, or NULL */
  const guint8 *inside;    /* 1 for each that counts, or NULL */
} Array;

static Array
get_array (const HolWorld *world, const HolState *state)
{
  guint index = state->name.index;

  switch (state->kind)
    {
    case HOL_STATE_GRID:
      return (Array){ state->type, world->grids[index], world->n_cells };
    case HOL_STATE_COLUMN:
      return (Array){ state->type, world->tables[state->table].columns[index],
                      world->tables[state->table].n_rows };
    default:
      return (Array){ HOL_TYPE_F64, &world->scalars[index], 1 };
    }
}

/* The processor's own prefetcher stops at the end of each page. */
static inline void
fetch_ahead (gconstpointer items, gsize n_bytes)
{
  for (gsize i = 0; i < n_bytes; i += CACHE_LINE)
    __builtin_prefetch ((const char *) items + FETCH_DISTANCE + i);
}

G_ALWAYS_INLINE static inline double
read_item (const Array *array, HolType type, gboolean is_masked, gsize i)
{
  return (is_masked ? array->inside[i] : 1) * hol_type_read (type, array->items, i);
}

/* Adding 0 changes no sum, so leaving out what is outside the region changes no bit. */
G_ALWAYS_INLINE static inline double
sum_of_type (const Array *array, HolType type, gboolean is_masked, gsize begin, gsize end)
{
  gsize size = hol_type_get_size (type);
  gsize rest = end - (end - begin) % N_LANES;
  HolQuad quads[N_LANES / 4] = { 0 };
  double sum = 0;

  for (HolCellRun run = { .end = begin }; hol_region_next_run (array->region, &run, rest);)
    {
      gsize i = run.begin - (run.begin - begin) % N_LANES;

      while (i < run.end)
        {
          fetch_ahead ((const char *) array->items + i * size, N_LANES * size);
#pragma GCC unroll 8
          for (gsize quad = 0; quad < N_LANES / 4; quad++, i += 4)
            quads[quad] += (HolQuad){ read_item (array, type, is_masked, i),
                                      read_item (array, type, is_masked, i + 1),
                                      read_item (array, type, is_masked, i + 2),
                                      read_item (array, type, is_masked, i + 3) };
        }
      run.end = i;
    }

  for (gsize lane = 0; lane < N_LANES; lane++)
    sum += quads[lane / 4][lane % 4];
  for (; rest < end; rest++)
    sum += read_item (array, type, is_masked, rest);
  return sum;
}

G_ALWAYS_INLINE static inline double
sum_any_type (const Array *array, gboolean is_masked, gsize begin, gsize end)
{
  switch (array->type)
    {
    case HOL_TYPE_U8:
      return sum_of_type (array, HOL_TYPE_U8, is_masked, begin, end);
    case HOL_TYPE_I32:
      return sum_of_type (array, HOL_TYPE_I32, is_masked, begin, end);
    case HOL_TYPE_F32:
      return sum_of_type (array, HOL_TYPE_F32, is_masked, begin, end);
    case HOL_TYPE_F64:
      return sum_of_type (array, HOL_TYPE_F64, is_masked, begin, end);
    default:
      return sum_of_type (array, HOL_TYPE_ID, is_masked, begin, end);
    }
}

HOL_VECTORIZED static double
sum_part (gsize begin, gsize end, gpointer data)
{
  const Array *array = data;

  return array->inside != NULL ? sum_any_type (array, TRUE, begin, end)
                               : sum_any_type (array, FALSE, begin, end);
}

HOL_VECTORIZED static gsize
count_inside (const guint8 *inside, gsize n_cells)
{
  guint32 count = 0;

  for (gsize i = 0; i < n_cells; i++)
    count += inside[i];
  return count;
}

static double
summarize (HolWorld *world, const HolSolver *solver, const HolState *state, HolSummary summary)
{
  Array array;
  gsize count;
  double sum;

  if (state->kind == HOL_STATE_TABLE || state->kind == HOL_STATE_PAIRS)
    return world->tables[state->name.index].n_rows;
  if (state->kind == HOL_STATE_SCALAR)
    return world->scalars[state->name.index];

  array = get_array (world, state);
  if (state->kind == HOL_STATE_GRID)
    {
      array.region = solver != NULL ? hol_solver_get_region (solver, state) : NULL;
      array.inside = world->mask != NULL ? g_bytes_get_data (world->mask, NULL) : NULL;
    }

  sum = hol_world_parallel_for (world, array.n_items, SUM_GRAIN, sum_part, &array);
  if (summary == HOL_SUMMARY_SUM)
    return sum;

  count = array.inside != NULL ? count_inside (array.inside, array.n_items) : array.n_items;
  return count > 0 ? sum / (double) count : NAN;
}

static double
compute_index (const HolList *observables, const double *values, HolDiversityIndex index)
{
  g_autofree double *abundances = g_new (double, hol_list_length (observables));
  gsize n_species = 0;
  HolDiversity diversity;

  for (guint i = 0; i < hol_list_length (observables); i++)
    if (((const HolObservable *) hol_list_get (observables, i))->is_species)
      abundances[n_species++] = values[i];

  diversity = hol_diversity_compute (abundances, n_species);
  switch (index)
    {
    case HOL_INDEX_RICHNESS:
      return diversity.richness;
    case HOL_INDEX_SHANNON:
      return diversity.shannon;
    case HOL_INDEX_SIMPSON:
      return diversity.simpson;
    default:
      return diversity.evenness;
    }
}

gboolean
hol_observe (HolWorld *world, const HolSolver *solver, double *values, GError **error)
{
  const HolList *observables = &world->schema->observables;
  gboolean succeeded;

  for (guint i = 0; i < hol_list_length (observables); i++)
    {
      const HolObservable *observable = hol_list_get (observables, i);

      values[i] = observable->source != NULL
                      ? summarize (world, solver, observable->source, observable->summary)
                      : NAN;
    }

  world->report = values;
  succeeded = hol_world_call (world, HOL_PHASE_OBSERVE, &world->schema->observe, error);
  world->report = NULL;

  for (guint i = 0; i < hol_list_length (observables); i++)
    {
      const HolObservable *observable = hol_list_get (observables, i);

      if (observable->diversity_index != HOL_INDEX_NONE)
        values[i] = compute_index (observables, values, observable->diversity_index);
    }
  return succeeded;
}

HOL_VECTORIZED static gboolean
is_finite (Array array)
{
  gboolean is_bad = FALSE;

  if (array.type == HOL_TYPE_F32)
    {
      const float *items = array.items;
      gboolean lanes[N_LANES] = { 0 };
      gsize i = 0;

      for (; i + N_LANES <= array.n_items; i += N_LANES)
        {
          fetch_ahead (&items[i], N_LANES * sizeof (float));
          for (gsize lane = 0; lane < N_LANES; lane++)
            lanes[lane] |= !(fabsf (items[i + lane]) <= G_MAXFLOAT);
        }
      for (gsize lane = 0; lane < N_LANES; lane++)
        is_bad |= lanes[lane];
      for (; i < array.n_items; i++)
        is_bad |= !(fabsf (items[i]) <= G_MAXFLOAT);
    }
  else if (array.type == HOL_TYPE_F64)
    for (gsize i = 0; i < array.n_items; i++)
      is_bad |= !(fabs (((const double *) array.items)[i]) <= G_MAXDOUBLE);
  return !is_bad;
}

static gboolean
check_list (const HolWorld *world, const HolList *states, const char *table, GError **error)
{
  for (guint i = 0; i < hol_list_length (states); i++)
    {
      const HolState *state = hol_list_get (states, i);

      if (!is_finite (get_array (world, state)))
        {
          g_autofree char *name = table != NULL ? g_strconcat (table, ".", state->name.id, NULL)
                                                : g_strdup (state->name.id);

          g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                       _ ("%s is no longer a finite number at step %lu"), name,
                       (gulong) world->step);
          return FALSE;
        }
    }
  return TRUE;
}

gboolean
hol_check_finite (const HolWorld *world, GError **error)
{
  const HolSchema *schema = world->schema;

  for (guint i = 0; i < hol_list_length (&schema->tables); i++)
    {
      const HolState *table = hol_list_get (&schema->tables, i);

      if (!check_list (world, &table->columns, table->name.id, error))
        return FALSE;
    }
  return check_list (world, &schema->grids, NULL, error)
         && check_list (world, &schema->scalars, NULL, error);
}
