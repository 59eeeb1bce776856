/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-chart-private.h"

/* One line of valid UTF-8, which Pango and XML both need. Empty text is no text. */
static char *
copy_label (const char *text)
{
  char *copy;

  if (text == NULL || *text == '\0')
    return NULL;

  copy = g_utf8_make_valid (text, -1);
  for (char *c = copy; *c != '\0'; c++)
    if (g_ascii_iscntrl (*c))
      *c = ' ';
  return copy;
}

static void
replace_label (char **field, const char *text)
{
  g_free (*field);
  *field = copy_label (text);
}

static void
trace_free (gpointer data)
{
  HolTrace *trace = data;

  g_free (trace->label);
  g_free (trace->detail);
  g_free (trace->species);
  g_free (trace->x);
  g_free (trace->y);
  g_free (trace->low);
  g_free (trace->high);
  g_free (trace->x_source.id);
  g_free (trace->y_source.id);
  g_free (trace);
}

static void
axis_name_clear (gpointer data)
{
  HolAxisName *name = data;

  g_free (name->label);
  g_free (name->unit);
}

static void
span_clear (gpointer data)
{
  HolChartSpan *span = data;

  g_free (span->label);
  g_free (span->owner);
}

static void
tag_clear (gpointer data)
{
  g_free (((HolChartTag *) data)->label);
}

static void
bar_clear (gpointer data)
{
  HolChartBar *bar = data;

  g_free (bar->label);
  g_free (bar->note);
  g_array_unref (bar->parts);
}

static void
bar_part_clear (gpointer data)
{
  g_free (((HolChartBarPart *) data)->label);
}

static GArray *
new_array (guint element_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, element_size);

  g_array_set_clear_func (array, clear);
  return array;
}

HolChart *
hol_chart_new (HolChartKind kind)
{
  HolChart *self = g_atomic_rc_box_new0 (HolChart);

  self->kind = kind;
  self->cursor = NAN;
  self->included_x = self->view_x = self->view_y = HOL_EXTENT_EMPTY;
  self->y_axes = new_array (sizeof (HolAxisName), axis_name_clear);
  self->traces = g_ptr_array_new_with_free_func (trace_free);
  self->spans = new_array (sizeof (HolChartSpan), span_clear);
  self->marks = new_array (sizeof (HolChartSpan), span_clear);
  self->tags = new_array (sizeof (HolChartTag), tag_clear);
  self->zones = new_array (sizeof (HolChartTag), tag_clear);
  self->bars = new_array (sizeof (HolChartBar), bar_clear);
  return self;
}

HolChart *
hol_chart_ref (HolChart *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
chart_clear (gpointer data)
{
  HolChart *self = data;

  g_free (self->title);
  g_free (self->field);
  if (self->map != NULL)
    axis_name_clear (&self->map->name);
  g_free (self->map);
  g_strfreev (self->x_names);
  g_strfreev (self->y_names);
  axis_name_clear (&self->x_axis);
  g_array_unref (self->y_axes);
  g_ptr_array_unref (self->traces);
  g_array_unref (self->spans);
  g_array_unref (self->marks);
  g_array_unref (self->tags);
  g_array_unref (self->zones);
  g_free (self->zone_cells);
  g_array_unref (self->bars);
  g_free (self->expected_label);
}

void
hol_chart_unref (HolChart *self)
{
  g_atomic_rc_box_release_full (self, chart_clear);
}

void
hol_chart_set_title (HolChart *self, const char *title)
{
  replace_label (&self->title, title);
}

void
hol_chart_set_x_axis (HolChart *self, const char *label, const char *unit)
{
  replace_label (&self->x_axis.label, label);
  replace_label (&self->x_axis.unit, unit);
}

void
hol_chart_include_x (HolChart *self, double from, double to)
{
  hol_axis_extent_add (&self->included_x, from, FALSE);
  hol_axis_extent_add (&self->included_x, to, FALSE);
}

void
hol_chart_set_view (HolChart *self, double left, double right, double bottom, double top)
{
  g_return_if_fail (self->kind == HOL_CHART_PLANE && left < right && bottom < top);

  self->view_x = (HolAxisExtent){ left, right };
  self->view_y = (HolAxisExtent){ bottom, top };
  hol_chart_include_x (self, left, right);
}

void
hol_chart_set_field (HolChart *self, const double *rates, guint size)
{
  g_return_if_fail (!hol_axis_extent_is_empty (self->view_x) && size >= 2);

  g_free (self->field);
  self->field = g_memdup2 (rates, 2 * sizeof *rates * size * size);
  self->field_size = size;
}

void
hol_chart_set_map (HolChart *self,
                   const char *label,
                   const char *unit,
                   const double *values,
                   guint n_columns,
                   guint n_rows)
{
  g_return_if_fail (!hol_axis_extent_is_empty (self->view_x) && self->map == NULL);

  self->map = g_malloc (sizeof *self->map + n_columns * n_rows * sizeof *values);
  *self->map = (HolChartMap){
    { copy_label (label), copy_label (unit) }, n_columns, n_rows, HOL_EXTENT_EMPTY
  };
  for (guint i = 0; i < n_columns * n_rows; i++)
    {
      self->map->values[i] = values[i];
      hol_axis_extent_add (&self->map->range, values[i], FALSE);
    }
}

void
hol_chart_include_in_map (HolChart *self, double from, double to)
{
  hol_axis_extent_add (&self->map->range, from, FALSE);
  hol_axis_extent_add (&self->map->range, to, FALSE);
}

static void
replace_names (GStrv *field, const char *const *names)
{
  g_strfreev (*field);
  *field = g_strdupv ((GStrv) names);
  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    if (*names[i] != '\0')
      replace_label (&(*field)[i], names[i]);
}

void
hol_chart_set_zones (HolChart *self, const guint8 *cells, guint size)
{
  g_return_if_fail (!hol_axis_extent_is_empty (self->view_x) && self->zone_cells == NULL);

  self->zone_cells = g_memdup2 (cells, (gsize) size * size);
  self->zone_size = size;
}

void
hol_chart_add_zone (HolChart *self, const char *label, HolInk ink)
{
  HolChartTag zone = { NULL, ink };

  replace_label (&zone.label, label);
  g_array_append_val (self->zones, zone);
}

void
hol_chart_add_tag (HolChart *self, const char *label, HolInk ink, double x, double y)
{
  HolChartTag tag = { NULL, ink, x, y };

  replace_label (&tag.label, label);
  g_array_append_val (self->tags, tag);
}

void
hol_chart_set_wide (HolChart *self)
{
  self->is_wide = TRUE;
}

void
hol_chart_set_names (HolChart *self, const char *const *x_names, const char *const *y_names)
{
  replace_names (&self->x_names, x_names);
  replace_names (&self->y_names, y_names);
}

void
hol_chart_set_log (HolChart *self, gboolean log_x, gboolean log_y)
{
  self->log_x = log_x;
  self->log_y = log_y;
}

void
hol_chart_add_y_axis (HolChart *self, const char *label, const char *unit)
{
  HolAxisName name = { copy_label (label), copy_label (unit) };

  g_array_append_val (self->y_axes, name);
}

void
hol_chart_add_trace (HolChart *self,
                     const char *label,
                     HolTraceStyle style,
                     HolInk ink,
                     const double *x,
                     const double *y,
                     guint n_points)
{
  HolTrace *trace;

  g_return_if_fail (hol_chart_has_axes (self));

  if (self->y_axes->len == 0)
    hol_chart_add_y_axis (self, NULL, NULL);

  trace = g_new0 (HolTrace, 1);
  trace->label = copy_label (label);
  trace->style = style;
  trace->ink = ink;
  trace->strip = self->y_axes->len - 1;
  trace->n_points = n_points;
  trace->x = g_memdup2 (x, n_points * sizeof *x);
  trace->y = g_memdup2 (y, n_points * sizeof *y);
  g_ptr_array_add (self->traces, trace);
}

void
hol_chart_set_band (HolChart *self, const double *low, const double *high)
{
  HolTrace *trace = hol_chart_get_last_trace (self);

  g_return_if_fail (trace->low == NULL);

  trace->low = g_memdup2 (low, trace->n_points * sizeof *low);
  trace->high = g_memdup2 (high, trace->n_points * sizeof *high);
}

void
hol_chart_add_span (HolChart *self, const char *label, double from, double to)
{
  HolChartSpan span = { copy_label (label), { fmin (from, to), fmax (from, to) } };

  g_array_append_val (self->spans, span);
}

static void
insert_mark (HolChart *self, const HolMark *mark, const char *owner, HolInk ink)
{
  guint place = self->marks->len;
  HolChartSpan span;

  if (!hol_value_is_drawable (mark->from, FALSE) || !hol_value_is_drawable (mark->to, FALSE))
    return;

  while (place > 0 && g_array_index (self->marks, HolChartSpan, place - 1).x.low > mark->from)
    place--;
  span =
      (HolChartSpan){ copy_label (mark->label), { mark->from, mark->to }, copy_label (owner), ink };
  g_array_insert_val (self->marks, place, span);
}

void
hol_chart_add_mark (HolChart *self, const char *label, double x)
{
  insert_mark (self, &(HolMark){ (char *) label, x, x }, NULL, HOL_INK_NEUTRAL);
}

void
hol_chart_add_marks (HolChart *self, const GArray *marks, const char *owner, HolInk ink)
{
  for (guint i = 0; i < marks->len; i++)
    insert_mark (self, &g_array_index (marks, HolMark, i), owner, ink);
}

void
hol_chart_set_cursor (HolChart *self, double x)
{
  self->cursor = x;
}

void
hol_chart_add_bar (
    HolChart *self, const char *label, HolInk ink, double value, double expected, const char *note)
{
  HolChartBar bar;

  g_return_if_fail (!hol_chart_has_axes (self));

  bar = (HolChartBar){
    copy_label (label), copy_label (note), ink, value, expected, HOL_EXTENT_EMPTY
  };
  bar.parts = new_array (sizeof (HolChartBarPart), bar_part_clear);
  g_array_append_val (self->bars, bar);
}

void
hol_chart_set_bar_interval (HolChart *self, double low, double high)
{
  g_return_if_fail (self->bars->len > 0);

  if (low <= high)
    g_array_index (self->bars, HolChartBar, self->bars->len - 1).interval =
        (HolAxisExtent){ low, high };
}

void
hol_chart_add_bar_part (HolChart *self, const char *label, HolInk ink, double amount)
{
  HolChartBar *bar;
  HolChartBarPart part;

  g_return_if_fail (self->bars->len > 0);

  bar = &g_array_index (self->bars, HolChartBar, self->bars->len - 1);
  part = (HolChartBarPart){ copy_label (label), ink,
                            hol_value_is_drawable (amount, TRUE) ? amount : 0 };
  g_array_append_val (bar->parts, part);
  bar->total += part.amount;
}

void
hol_chart_set_expected_label (HolChart *self, const char *label)
{
  replace_label (&self->expected_label, label);
}

HolTrace *
hol_chart_get_last_trace (HolChart *self)
{
  return g_ptr_array_index (self->traces, self->traces->len - 1);
}

void
hol_chart_set_trace_detail (HolChart *self, const char *detail)
{
  replace_label (&hol_chart_get_last_trace (self)->detail, detail);
}

char *
hol_axis_name_to_text (const HolAxisName *self)
{
  if (self->label != NULL && self->unit != NULL)
    return g_strdup_printf ("%s (%s)", self->label, self->unit);
  return g_strdup (self->label != NULL ? self->label : self->unit);
}

guint
hol_trace_find_x (const HolTrace *self, double x)
{
  guint low = 0;
  guint high = self->n_points;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (self->x[middle] < x)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

void
hol_trace_find_range (const HolTrace *self, HolAxisExtent x, guint *first, guint *end)
{
  *first = MAX (hol_trace_find_x (self, x.low), 1) - 1;
  *end = MIN (hol_trace_find_x (self, nextafter (x.high, INFINITY)) + 1, self->n_points);
}
