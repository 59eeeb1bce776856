/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-compare-report.h"

#include "hol-output.h"
#include <engine/compare/hol-headlines.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>
#include <render/figures/hol-fit-figure.h>

static char *
join_pair (const char *first, const char *second, const HolComparedItem *item)
{
  if (item->choice.columns[0] == NULL)
    return g_strdup ("NA");
  return item->choice.columns[1] != NULL ? g_strdup_printf ("%s, %s", first, second)
                                         : g_strdup (first);
}

static char *
join_numbers (double first, double second, int n_digits, const HolComparedItem *item)
{
  return join_pair (hol_format_rounded (first, n_digits).text,
                    hol_format_rounded (second, n_digits).text, item);
}

static void
add_row (GPtrArray *rows, const HolComparedItem *item)
{
  const HolStatistics *statistics = item->statistics;
  const HolOverlay *overlay = item->overlay;
  g_autofree char *pair = join_pair (item->choice.columns[0], item->choice.columns[1], item);
  g_autofree char *means = join_numbers (statistics[0].mean, statistics[1].mean, 3, item);
  g_autofree char *cvs = join_numbers (statistics[0].cv, statistics[1].cv, 2, item);
  g_autofree char *r2 = hol_compared_item_format_r2 (item);

  hol_rows_add (rows, item->name, pair, means, cvs,
                isnan (item->period) && item->choice.columns[0] != NULL
                    ? _ ("no cycle")
                    : hol_format_rounded (item->period, 3).text,
                hol_format_rounded (item->lag, 3).text, r2 != NULL ? r2 : "NA",
                overlay != NULL ? hol_quality_get_label (overlay->quality) : "NA");
}

static void
append_populations (GString *text, const HolComparedItem *items, guint n_items)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, _ ("Item"), _ ("Population"), _ ("Mean"), _ ("CV"), _ ("Least"),
                _ ("Greatest"));
  for (const HolComparedItem *item = items; item < items + n_items; item++)
    for (guint i = 0; i < item->populations->len; i++)
      {
        const HolComparedPopulation *it =
            &g_array_index (item->populations, HolComparedPopulation, i);

        hol_rows_add (rows, i == 0 ? item->name : "", it->column->label,
                      hol_format_rounded (it->statistics.mean, 3).text,
                      hol_format_rounded (it->statistics.cv, 2).text,
                      hol_format_rounded (it->statistics.min, 3).text,
                      hol_format_rounded (it->statistics.max, 3).text);
      }
  hol_append_columns (text, rows, "", "llrrrr");
  g_string_append_c (text, '\n');
}

static gboolean
print_text (const HolComparedItem *items, guint n_items, GError **error)
{
  g_autoptr (GArray) headlines = hol_compared_items_list_headlines (items, n_items);
  g_autofree char *findings = hol_headlines_join (headlines, "\n");
  g_autoptr (GString) text = g_string_new (findings);
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  if (headlines->len > 0)
    g_string_append (text, "\n\n");
  append_populations (text, items, n_items);
  hol_rows_add (rows, _ ("Item"), _ ("Prey, predator"), _ ("Means"), _ ("CV"), _ ("Period"),
                _ ("Lag"), _ ("R²"), C_ ("quality", "Fit"));
  for (guint i = 0; i < n_items; i++)
    add_row (rows, &items[i]);
  hol_append_columns (text, rows, "", "llllrrll");

  g_string_append_c (text, '\n');
  for (guint i = 0; i < n_items; i++)
    g_string_append_printf (text, "%s: %s\n", items[i].name, items[i].verdict);
  return hol_output_text (NULL, text, error);
}

static void
add_population (JsonBuilder *json, const char *name, const HolComparedItem *item, guint index)
{
  json_builder_set_member_name (json, name);
  if (item->choice.columns[index] == NULL)
    {
      json_builder_add_null_value (json);
      return;
    }

  json_builder_begin_object (json);
  hol_json_add_text (json, "column", item->choice.columns[index]);
  hol_json_add_number (json, "mean", item->statistics[index].mean);
  hol_json_add_number (json, "sd", item->statistics[index].sd);
  hol_json_add_number (json, "cv", item->statistics[index].cv);
  hol_json_add_number (json, "r2", item->overlay != NULL ? item->overlay->r2[index] : NAN);
  json_builder_end_object (json);
}

static void
add_fit (JsonBuilder *json, const HolOverlay *overlay)
{
  json_builder_set_member_name (json, "fit");
  if (overlay == NULL)
    {
      json_builder_add_null_value (json);
      return;
    }

  json_builder_begin_object (json);
  hol_json_add_text (json, "model", overlay->schema->id);
  hol_json_add_text (json, "mode", overlay->mode == HOL_OVERLAY_FITTED ? "fitted" : "predicted");
  hol_json_add_text (json, "quality", hol_quality_get_id (overlay->quality));
  hol_json_begin_object (json, "values");
  for (guint i = 0; i < hol_list_length (&overlay->schema->params); i++)
    {
      const HolParam *param = hol_list_get (&overlay->schema->params, i);

      if (g_strcmp0 (param->name.id, overlay->schema->time_step_param) != 0)
        hol_json_add_number (json, param->name.id, overlay->values[i]);
    }
  json_builder_end_object (json);
  json_builder_end_object (json);
}

static void
add_populations (JsonBuilder *json, const HolComparedItem *item)
{
  json_builder_set_member_name (json, "populations");
  json_builder_begin_array (json);
  for (guint i = 0; i < item->populations->len; i++)
    {
      const HolComparedPopulation *it =
          &g_array_index (item->populations, HolComparedPopulation, i);

      json_builder_begin_object (json);
      hol_json_add_text (json, "column", it->column->id);
      hol_json_add_number (json, "mean", it->statistics.mean);
      hol_json_add_number (json, "sd", it->statistics.sd);
      hol_json_add_number (json, "cv", it->statistics.cv);
      hol_json_add_number (json, "min", it->statistics.min);
      hol_json_add_number (json, "max", it->statistics.max);
      hol_json_add_number (json, "extinction_time", it->statistics.extinction_time);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

static void
add_findings (JsonBuilder *json, const GArray *headlines, guint item)
{
  json_builder_set_member_name (json, "findings");
  json_builder_begin_array (json);
  for (guint i = 0; i < headlines->len; i++)
    if (g_array_index (headlines, HolHeadline, i).item == item)
      {
        g_autofree char *text =
            g_utf8_make_valid (g_array_index (headlines, HolHeadline, i).text, -1);

        json_builder_add_string_value (json, text);
      }
  json_builder_end_array (json);
}

static gboolean
print_json (const HolComparedItem *items, guint n_items, GError **error)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();
  g_autoptr (GArray) headlines = hol_compared_items_list_headlines (items, n_items);

  json_builder_begin_array (json);
  for (const HolComparedItem *item = items; item < items + n_items; item++)
    {
      json_builder_begin_object (json);
      hol_json_add_text (json, "item", item->name);
      hol_json_add_number (json, "time_scale", item->time_scale);
      hol_json_add_number (json, "time_offset", item->time_offset);
      add_population (json, "prey", item, 0);
      add_population (json, "predator", item, 1);
      hol_json_add_number (json, "period", item->period);
      hol_json_add_number (json, "lag", item->lag);
      add_fit (json, item->overlay);
      hol_json_add_text (json, "verdict", item->verdict);
      add_populations (json, item);
      add_findings (json, headlines, item - items);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
  return hol_output_json (json, error);
}

static void
draw_together (HolFigure *figure,
               const HolComparedItem *items,
               guint n_items,
               HolCompareFlags flags)
{
  g_autofree HolChartItem *drawn = g_new (HolChartItem, n_items);

  for (guint i = 0; i < n_items; i++)
    {
      const HolComparedItem *item = &items[i];

      drawn[i] = (HolChartItem){
        .name = item->name,
        .ink = hol_ink_for_item (i),
        .is_table = item->model == NULL,
        .is_sampled = item->latest != NULL,
        .series = item->series,
        .pair = { item->choice.columns[0], item->choice.columns[1] },
        .cursor = NAN,
      };
    }
  hol_figure_attach_comparison (figure, drawn, n_items, flags);
}

gboolean
hol_compare_report (const HolComparedItem *items,
                    guint n_items,
                    gboolean as_json,
                    const HolPlotOptions *plot,
                    HolCompareFlags flags,
                    GError **error)
{
  g_autoptr (HolFigure) figure = hol_figure_new ();
  guint first_row = n_items > 1;

  if (!(as_json ? print_json : print_text) (items, n_items, error))
    return FALSE;
  if (plot->path == NULL)
    return TRUE;

  if (n_items > 1)
    draw_together (figure, items, n_items, flags);
  for (guint i = 0; i < n_items; i++)
    hol_figure_attach_item (figure, first_row + i,
                            items[i].model != NULL ? items[i].model->schema : NULL, items[i].series,
                            items[i].latest != NULL, items[i].overlay);
  return hol_plot_options_save (plot, figure, error);
}
