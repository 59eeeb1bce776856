/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run-charts.h"

#include <analysis/fit/hol-overlay.h>
#include <glib/gi18n-lib.h>
#include <render/chart/hol-chart-private.h>
#include <render/hol-species.h>

#define MAX_STRIPS 3

/* Where nothing says which columns are populations, only as many as there are colours. */
#define MAX_UNMARKED 9

/* A population whose peak is less than this share of another's is hard to read beside it. */
#define LEAST_SHARE 0.18

typedef struct
{
  const HolSeriesColumn *column;
  HolInk ink;
  double peak;
  int strip;
} Population;

typedef gboolean (*ObservableFilter) (const HolSchema *schema, const HolObservable *observable);

static const HolObservable *
find_theory (const HolSchema *schema, const char *id)
{
  for (guint i = 0; schema != NULL && i < hol_list_length (&schema->observables); i++)
    {
      const HolObservable *observable = hol_list_get (&schema->observables, i);

      if (g_strcmp0 (observable->theory_of, id) == 0)
        return observable;
    }
  return NULL;
}

static gboolean
is_population (const HolSchema *schema, const HolObservable *observable)
{
  gboolean has_roles = hol_schema_find_role (schema, HOL_ROLE_PREY) != NULL;

  return observable->theory_of == NULL
         && (observable->role != HOL_ROLE_NONE || (observable->is_species && !has_roles));
}

static gboolean
has_theory (const HolSchema *schema, const HolObservable *observable)
{
  return find_theory (schema, observable->name.id) != NULL;
}

static gboolean
has_no_other_chart (const HolSchema *schema, const HolObservable *observable)
{
  return observable->deaths_of == NULL && observable->intake_level == 0
         && observable->diversity_index == HOL_INDEX_NONE;
}

static void
add_columns (GArray *populations,
             const HolSchema *schema,
             const HolSeries *series,
             ObservableFilter filter,
             guint limit)
{
  for (guint i = 0; i < series->columns->len && populations->len < limit; i++)
    {
      Population population = { hol_series_get_column (series, i) };
      const HolObservable *observable =
          schema != NULL ? hol_list_find (&schema->observables, population.column->id) : NULL;

      if (schema == NULL || (observable != NULL && filter (schema, observable)))
        g_array_append_val (populations, population);
    }
}

/* The first with each role has its colour. If none has a role, those colours are free to use. */
static void
assign_inks (GArray *populations)
{
  static const HolInk spare_inks[] = { HOL_INK_PREY, HOL_INK_PREDATOR, HOL_INK_PRODUCER };
  gboolean is_taken[HOL_INK_OTHER] = { [HOL_ROLE_NONE] = TRUE };
  guint n_spare = G_N_ELEMENTS (spare_inks);
  guint n_others = 0;

  for (guint i = 0; i < populations->len; i++)
    if (g_array_index (populations, Population, i).column->role != HOL_ROLE_NONE)
      n_spare = 0;

  for (guint i = 0; i < populations->len; i++)
    {
      Population *population = &g_array_index (populations, Population, i);
      HolRole role = population->column->role;

      if (i < n_spare)
        population->ink = spare_inks[i];
      else
        population->ink = is_taken[role] ? HOL_INK_OTHER + n_others++ : (HolInk) role;
      is_taken[role] = TRUE;
    }
}

/* What has a colour in the world has the same in a chart. */
static void
take_world_colors (GArray *populations, const HolSchema *schema)
{
  for (guint i = 0; i < populations->len; i++)
    {
      Population *population = &g_array_index (populations, Population, i);
      const HolLayer *layer = hol_schema_find_layer_of (
          schema, hol_list_find (&schema->observables, population->column->id));

      if (layer != NULL)
        population->ink = HOL_INK_RGB + layer->color;
    }
}

static GArray *
choose_populations (const HolSchema *schema, const HolSeries *series)
{
  GArray *populations = g_array_new (FALSE, FALSE, sizeof (Population));

  if (schema != NULL)
    add_columns (populations, schema, series, is_population, G_MAXUINT);
  if (schema != NULL && populations->len == 0)
    add_columns (populations, schema, series, has_theory, MAX_UNMARKED);
  if (populations->len == 0)
    add_columns (populations, schema, series, has_no_other_chart, MAX_UNMARKED);

  assign_inks (populations);
  if (schema != NULL)
    take_world_colors (populations, schema);
  return populations;
}

HolInk
hol_chart_find_ink (const HolSchema *schema, const HolSeries *series, const char *label)
{
  g_autoptr (GArray) populations = choose_populations (schema, series);
  HolInk unused = HOL_INK_OTHER;

  for (guint i = 0; i < populations->len; i++)
    {
      const Population *population = &g_array_index (populations, Population, i);

      if (g_strcmp0 (population->column->label, label) == 0)
        return population->ink;
      if (population->ink < HOL_INK_RGB)
        unused = MAX (unused, population->ink + 1);
    }
  return unused;
}

GHashTable *
hol_palette_new_for_schema (const HolSchema *schema)
{
  g_autoptr (HolSeries) series = hol_series_new_for_schema (schema);
  g_autoptr (GArray) populations = choose_populations (schema, series);
  GHashTable *palette = hol_palette_new ();

  for (guint i = 0; i < populations->len; i++)
    g_hash_table_insert (palette,
                         g_strdup (g_array_index (populations, Population, i).column->label),
                         GUINT_TO_POINTER (g_array_index (populations, Population, i).ink));
  return palette;
}

static double
find_peak (const HolSeriesColumn *column)
{
  const double *values = hol_series_column_get_values (column);
  HolAxisExtent extent = { 0, 0 };

  for (guint i = 0; i < column->values->len; i++)
    hol_axis_extent_add (&extent, values[i], FALSE);
  return fmax (-extent.low, extent.high);
}

/* What stands outside the food chain is seldom counted in the same way as what is in it. */
static gboolean
are_alike (const HolSeriesColumn *a, const HolSeriesColumn *b)
{
  return g_strcmp0 (a->unit, b->unit) == 0
         && (a->role == HOL_ROLE_NONE) == (b->role == HOL_ROLE_NONE);
}

/* The largest population without a strip, of those like the first such; or NULL. */
static const Population *
find_next_head (const GArray *populations, gboolean by_kind)
{
  const Population *head = NULL;

  for (guint i = 0; i < populations->len; i++)
    {
      const Population *other = &g_array_index (populations, Population, i);

      if (other->strip < 0
          && (head == NULL
              || (other->peak > head->peak
                  && (!by_kind || are_alike (other->column, head->column)))))
        head = other;
    }
  return head;
}

/* Returns the number of strips. */
static int
try_strips (GArray *populations, double least_share, gboolean by_kind)
{
  const Population *head;
  int n_strips = 0;

  for (guint i = 0; i < populations->len; i++)
    g_array_index (populations, Population, i).strip = -1;

  for (; (head = find_next_head (populations, by_kind)) != NULL; n_strips++)
    for (guint i = 0; i < populations->len; i++)
      {
        Population *other = &g_array_index (populations, Population, i);

        /* One that is always 0 can be read anywhere. */
        if (other->strip < 0 && (other->peak >= least_share * head->peak || other->peak == 0)
            && (!by_kind || are_alike (other->column, head->column)))
          other->strip = n_strips;
      }
  return n_strips;
}

/* In the order of their first columns, so that strips do not swap places as a run goes. */
static void
order_strips (GArray *populations)
{
  int places[MAX_STRIPS] = { 0 }; /* from 1 */
  int n_placed = 0;

  for (guint i = 0; i < populations->len; i++)
    {
      int *strip = &g_array_index (populations, Population, i).strip;

      if (places[*strip] == 0)
        places[*strip] = ++n_placed;
      *strip = places[*strip] - 1;
    }
}

static int
assign_strips (GArray *populations)
{
  double least_share = LEAST_SHARE;
  gboolean by_kind;
  int n_strips;

  for (guint i = 0; i < populations->len; i++)
    g_array_index (populations, Population, i).peak =
        find_peak (g_array_index (populations, Population, i).column);

  by_kind = try_strips (populations, 0, TRUE) <= MAX_STRIPS;
  while ((n_strips = try_strips (populations, least_share, by_kind)) > MAX_STRIPS)
    least_share /= 2;
  order_strips (populations);
  return n_strips;
}

static void
add_strip (HolChart *chart, const GArray *populations, int strip)
{
  const char *names_by_role[] = { _ ("Value"), _ ("Producers"), _ ("Prey"), _ ("Predators") };
  const HolSeriesColumn *first = NULL;
  const char *unit = NULL;
  gboolean has_one_role = TRUE;
  guint n_members = 0;

  for (guint i = 0; i < populations->len; i++)
    {
      const HolSeriesColumn *column = g_array_index (populations, Population, i).column;

      if (g_array_index (populations, Population, i).strip != strip)
        continue;

      if (n_members++ == 0)
        first = column;
      unit = n_members == 1 || g_strcmp0 (unit, column->unit) == 0 ? column->unit : NULL;
      has_one_role &= column->role == first->role;
    }

  if (n_members == 1)
    hol_chart_add_y_axis (chart, first->label, unit);
  else if (first != NULL && has_one_role)
    hol_chart_add_y_axis (chart, names_by_role[first->role], unit);
  else
    hol_chart_add_y_axis (chart, _ ("Population"), unit);
}

static HolTraceSource
describe_source (const HolSeriesColumn *column)
{
  return (HolTraceSource){ g_strdup (column->id), column->role };
}

static HolTrace *
add_column (HolChart *chart,
            const HolSeries *series,
            const HolSeriesColumn *column,
            HolTraceStyle style,
            const Population *population)
{
  HolTrace *trace;

  hol_chart_add_trace (chart, column->label, style, population->ink, hol_series_get_times (series),
                       hol_series_column_get_values (column), hol_series_get_n_rows (series));
  trace = hol_chart_get_last_trace (chart);
  trace->strip = population->strip;
  trace->species = g_strdup (population->column->label);
  return trace;
}

guint
hol_series_count_shown (const HolSeries *series, double cursor)
{
  return isnan (cursor) ? hol_series_get_n_rows (series)
                        : hol_series_find_time (series, nextafter (cursor, INFINITY));
}

HolChart *
hol_chart_new_over_time (const HolSeries *series)
{
  HolChart *chart = hol_chart_new (HOL_CHART_SERIES);

  hol_chart_set_x_axis (chart, series->time_label != NULL ? series->time_label : _ ("Time"),
                        series->time_unit);
  return chart;
}

HolChart *
hol_chart_new_populations (const HolSchema *schema, const HolSeries *series, HolTraceStyle style)
{
  g_autoptr (GArray) populations = choose_populations (schema, series);
  HolChart *chart = hol_chart_new_over_time (series);
  int n_strips = assign_strips (populations);

  for (int strip = 0; strip < n_strips; strip++)
    add_strip (chart, populations, strip);

  for (guint i = 0; i < populations->len; i++)
    {
      const Population *population = &g_array_index (populations, Population, i);
      const HolObservable *theory = find_theory (schema, population->column->id);
      const HolSeriesColumn *predicted =
          theory != NULL ? hol_series_find_column (series, theory->name.id) : NULL;

      add_column (chart, series, population->column, style, population)->y_source =
          describe_source (population->column);
      if (predicted != NULL)
        add_column (chart, series, predicted, HOL_TRACE_DASHED, population);
    }
  return chart;
}

void
hol_chart_add_head (HolChart *self, double x, double y)
{
  hol_chart_add_trace (self, _ ("Latest"), HOL_TRACE_CURRENT, HOL_INK_NEUTRAL, &x, &y, 1);
}

HolChart *
hol_chart_new_phase_plane (const HolSeries *series,
                           const char *x,
                           const char *y,
                           HolTraceStyle style)
{
  const HolSeriesColumn *across = hol_series_find_column (series, x);
  const HolSeriesColumn *up = hol_series_find_column (series, y);
  guint n_rows = hol_series_get_n_rows (series);
  HolChart *chart;

  g_return_val_if_fail (across != NULL && up != NULL, NULL);

  chart = hol_chart_new (HOL_CHART_PLANE);
  hol_chart_set_x_axis (chart, across->label, across->unit);
  hol_chart_add_y_axis (chart, up->label, up->unit);
  hol_chart_add_trace (chart, NULL, style, HOL_INK_NEUTRAL, hol_series_column_get_values (across),
                       hol_series_column_get_values (up), n_rows);
  hol_chart_get_last_trace (chart)->x_source = describe_source (across);
  hol_chart_get_last_trace (chart)->y_source = describe_source (up);

  if (style != HOL_TRACE_POINTS && n_rows > 0)
    hol_chart_add_head (chart, hol_series_column_get_values (across)[n_rows - 1],
                        hol_series_column_get_values (up)[n_rows - 1]);
  return chart;
}

gboolean
hol_chart_choose_pair (const HolSchema *schema,
                       const HolSeries *series,
                       const char **x,
                       const char **y)
{
  HolOverlayChoice choice =
      schema != NULL ? hol_overlay_choose (schema) : hol_overlay_choose_for_series (series);
  g_autoptr (GArray) populations = choose_populations (schema, series);
  const HolSeriesColumn *pair[2] = { NULL };

  for (guint i = 0; i < 2; i++)
    if (choice.columns[1] != NULL)
      pair[i] = hol_series_find_column (series, choice.columns[i]);
    else if (i < populations->len)
      pair[i] = g_array_index (populations, Population, i).column;
  if (pair[0] == NULL || pair[1] == NULL)
    return FALSE;

  *x = pair[0]->id;
  *y = pair[1]->id;
  return TRUE;
}
