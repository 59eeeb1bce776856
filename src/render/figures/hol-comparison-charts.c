/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-comparison-charts.h"

#include <analysis/hol-populations.h>
#include <analysis/statistics/hol-statistics.h>
#include <glib/gi18n-lib.h>
#include <render/chart/hol-chart-private.h>

/* With more species than this in a strip, it is named by their role. */
#define MAX_NAMES 3

typedef struct
{
  const HolChartItem *items;
  guint n_items;
  HolCompareFlags flags;
} Comparison;

/* None is the colour of a role, and the first differ most, in lightness as well as in hue. */
HolInk
hol_ink_for_item (guint number)
{
  static const guint order[] = { 3, 1, 0, 2, 6, 4, 5, 7, 8 };

  return HOL_INK_OTHER + order[number % G_N_ELEMENTS (order)];
}

/* A strip is an array with a column, or NULL, for each item. */
typedef const HolSeriesColumn **Strip;

static const HolSeriesColumn *
get_first (Strip strip)
{
  guint i = 0;

  while (strip[i] == NULL)
    i++;
  return strip[i];
}

/* Puts @column with its namesakes, or else with others of its role, if a strip has room. */
static gboolean
join_strip (GPtrArray *strips, guint item, const HolSeriesColumn *column, gboolean by_name)
{
  for (guint i = 0; i < strips->len; i++)
    {
      Strip strip = strips->pdata[i];
      const HolSeriesColumn *first = get_first (strip);

      if (strip[item] == NULL
          && (by_name ? g_ascii_strcasecmp (first->label, column->label) == 0
                      : first->role == column->role))
        {
          strip[item] = column;
          return TRUE;
        }
    }
  return FALSE;
}

static int
compare_levels (gconstpointer a, gconstpointer b)
{
  static const int levels[] = {
    [HOL_ROLE_PRODUCER] = 1, [HOL_ROLE_PREY] = 2, [HOL_ROLE_PREDATOR] = 3, [HOL_ROLE_NONE] = 4
  };

  return levels[get_first (*(Strip const *) a)->role]
         - levels[get_first (*(Strip const *) b)->role];
}

static GPtrArray *
list_strips (const Comparison *self)
{
  GPtrArray *strips = g_ptr_array_new_with_free_func (g_free);

  for (guint item = 0; item < self->n_items; item++)
    {
      g_autoptr (GPtrArray) columns =
          hol_series_list_populations (self->items[item].series, self->items[item].pair);

      for (guint i = columns->len; i-- > 0;)
        if (join_strip (strips, item, columns->pdata[i], TRUE))
          g_ptr_array_remove_index (columns, i);
      for (guint i = 0; i < columns->len; i++)
        if (!join_strip (strips, item, columns->pdata[i], FALSE))
          {
            Strip strip = g_new0 (const HolSeriesColumn *, self->n_items);

            strip[item] = columns->pdata[i];
            g_ptr_array_add (strips, strip);
          }
    }
  g_ptr_array_sort (strips, compare_levels);
  return strips;
}

/* The prey of each item's pair, or its predators. */
static Strip
list_paired (const Comparison *self, guint part)
{
  Strip strip = g_new0 (const HolSeriesColumn *, self->n_items);

  for (guint i = 0; i < self->n_items; i++)
    if (self->items[i].pair[0] != NULL && self->items[i].pair[1] != NULL)
      strip[i] = hol_series_find_column (self->items[i].series, self->items[i].pair[part]);
  return strip;
}

static double
find_mean (const HolChartItem *item, const HolSeriesColumn *column)
{
  guint index = 0;

  if (item->means == NULL)
    return hol_statistics_compute (hol_series_get_times (item->series),
                                   hol_series_column_get_values (column), column->values->len)
        .mean;

  g_ptr_array_find (item->series->columns, column, &index);
  return item->means[index];
}

/* A population that was never there stays at 0. */
static double
get_divisor (const Comparison *self, const HolChartItem *item, const HolSeriesColumn *column)
{
  double mean = self->flags & HOL_COMPARE_NORMALIZED ? find_mean (item, column) : 1;

  return mean != 0 ? mean : 1;
}

static double *
dup_values (const Comparison *self, const HolChartItem *item, const HolSeriesColumn *column)
{
  double *values = g_memdup2 (column->values->data, column->values->len * sizeof (double));
  double divisor = get_divisor (self, item, column);

  for (guint row = 0; row < column->values->len; row++)
    values[row] /= divisor;
  return values;
}

typedef struct
{
  const char *label;
  const char *unit;
  guint n_named;
} SharedName;

/* Keeps only what every name that it is given agrees on. */
static void
share_name (SharedName *shared, const char *label, const char *unit)
{
  gboolean is_first = shared->n_named++ == 0;

  shared->label = is_first || g_strcmp0 (shared->label, label) == 0 ? label : NULL;
  shared->unit = is_first || g_strcmp0 (shared->unit, unit) == 0 ? unit : NULL;
}

static gboolean
are_same_name (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (a, b) == 0;
}

/* Names an axis after the species on it, with @set_axis. */
static void
name_axis (const Comparison *self,
           HolChart *chart,
           Strip strip,
           void (*set_axis) (HolChart *, const char *, const char *))
{
  const char *roles[] = { _ ("Population"), _ ("Producers"), _ ("Prey"), _ ("Predators") };
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();
  g_autofree char *label = NULL;
  SharedName shared = { NULL };

  for (guint i = 0; i < self->n_items; i++)
    if (strip[i] != NULL)
      {
        share_name (&shared, roles[strip[i]->role], strip[i]->unit);
        if (!g_ptr_array_find_with_equal_func (labels, strip[i]->label, are_same_name, NULL))
          g_ptr_array_add (labels, strip[i]->label);
      }
  g_ptr_array_add (labels, NULL);
  label = labels->len - 1 <= MAX_NAMES
              ? g_strjoinv (", ", (GStrv) labels->pdata)
              : g_strdup (shared.label != NULL ? shared.label : roles[HOL_ROLE_NONE]);
  set_axis (chart, label, self->flags & HOL_COMPARE_NORMALIZED ? _ ("÷ mean") : shared.unit);
}

static HolTraceStyle
choose_style (const HolChartItem *item)
{
  return item->is_table && hol_series_get_n_rows (item->series) <= HOL_MAX_DOTS ? HOL_TRACE_JOINED
                                                                                : HOL_TRACE_SOLID;
}

static void
add_population (const Comparison *self,
                HolChart *chart,
                const HolChartItem *item,
                const HolSeriesColumn *column)
{
  const double *times = hol_series_get_times (item->series);
  guint n_shown = hol_series_count_shown (item->series, item->cursor);
  g_autofree double *values = NULL;

  if (column == NULL)
    return;

  values = dup_values (self, item, column);
  hol_chart_add_trace (chart, item->name, choose_style (item), item->ink, times, values,
                       column->values->len);
  hol_chart_set_trace_detail (chart, column->label);
  if (item->envelope != NULL)
    hol_chart_add_scaled_envelope (chart, item->envelope, column->id,
                                   get_divisor (self, item, column), item->time_scale,
                                   item->time_offset);
  if (!isnan (item->cursor) && n_shown > 0 && item->cursor <= times[column->values->len - 1])
    hol_chart_add_trace (chart, item->name, HOL_TRACE_CURRENT, item->ink, times + n_shown - 1,
                         values + n_shown - 1, 1);
}

HolChart *
hol_chart_new_comparison (const HolChartItem *items, guint n_items, HolCompareFlags flags)
{
  const Comparison self = { items, n_items, flags };
  HolChart *chart = hol_chart_new (HOL_CHART_SERIES);
  g_autoptr (GPtrArray) strips = list_strips (&self);
  SharedName time = { NULL };

  for (guint number = 0; number < strips->len; number++)
    {
      Strip strip = strips->pdata[number];

      name_axis (&self, chart, strip, hol_chart_add_y_axis);
      for (guint i = 0; i < n_items; i++)
        add_population (&self, chart, &items[i], strip[i]);
    }

  for (guint i = 0; i < n_items; i++)
    {
      share_name (&time, items[i].series->time_label, items[i].series->time_unit);
      if (items[i].marks != NULL)
        hol_chart_add_marks (chart, items[i].marks, items[i].name, items[i].ink);
    }

  hol_chart_set_x_axis (chart, time.label != NULL ? time.label : _ ("Time"), time.unit);
  hol_chart_set_log (chart, FALSE, (flags & HOL_COMPARE_LOG) != 0);
  return chart;
}

static void
add_orbit (const Comparison *self,
           HolChart *chart,
           const HolChartItem *item,
           const HolSeriesColumn *prey,
           const HolSeriesColumn *predator)
{
  guint n_shown = hol_series_count_shown (item->series, item->cursor);
  g_autofree double *x = NULL;
  g_autofree double *y = NULL;

  if (prey == NULL || predator == NULL)
    return;

  x = dup_values (self, item, prey);
  y = dup_values (self, item, predator);
  hol_chart_add_trace (chart, item->name, item->is_sampled ? HOL_TRACE_POINTS : choose_style (item),
                       item->ink, x, y, n_shown);
  if (!item->is_table)
    hol_chart_add_trace (chart, item->name, HOL_TRACE_CURRENT, item->ink, x + MAX (n_shown, 1) - 1,
                         y + MAX (n_shown, 1) - 1, MIN (n_shown, 1));
}

HolChart *
hol_chart_new_compared_planes (const HolChartItem *items, guint n_items, HolCompareFlags flags)
{
  const Comparison self = { items, n_items, flags };
  g_autoptr (HolChart) chart = hol_chart_new (HOL_CHART_PLANE);
  g_autofree Strip prey = list_paired (&self, 0);
  g_autofree Strip predators = list_paired (&self, 1);
  gboolean is_log = (flags & HOL_COMPARE_LOG) != 0;

  name_axis (&self, chart, prey, hol_chart_set_x_axis);
  name_axis (&self, chart, predators, hol_chart_add_y_axis);
  hol_chart_set_log (chart, is_log, is_log);
  for (guint i = 0; i < n_items; i++)
    add_orbit (&self, chart, &items[i], prey[i], predators[i]);
  return chart->traces->len > 0 ? g_steal_pointer (&chart) : NULL;
}

void
hol_figure_attach_comparison (HolFigure *self,
                              const HolChartItem *items,
                              guint n_items,
                              HolCompareFlags flags)
{
  g_autoptr (HolChart) series = hol_chart_new_comparison (items, n_items, flags);
  g_autoptr (HolChart) planes = hol_chart_new_compared_planes (items, n_items, flags);

  hol_chart_set_title (series, _ ("Together"));
  hol_figure_attach (self, series, 0, 0, planes != NULL ? 2 : 3);
  if (planes == NULL)
    return;

  /* The legend beside it serves for both. */
  for (guint i = 0; i < planes->traces->len; i++)
    g_clear_pointer (&((HolTrace *) g_ptr_array_index (planes->traces, i))->label, g_free);
  hol_chart_set_title (planes, _ ("Phase plane"));
  hol_figure_attach (self, planes, 2, 0, 1);
}

HolChart *
hol_chart_new_differences (const HolSchema *schema, const HolSeries *series, gboolean is_absolute)
{
  HolChart *chart = hol_chart_new_populations (schema, series, HOL_TRACE_SOLID);

  for (guint i = 0; i < chart->y_axes->len; i++)
    {
      char **label = &g_array_index (chart->y_axes, HolAxisName, i).label;
      g_autofree char *plain = *label;

      *label = g_strdup_printf (is_absolute ? "|Δ %s|" : "Δ %s", plain != NULL ? plain : "");
    }
  return chart;
}
