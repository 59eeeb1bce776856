/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-report.h"

#include "hol-output.h"
#include <engine/report/hol-accounts.h>
#include <holling/host/hol-text.h>

gboolean
hol_fit_report_text (GPtrArray *fits, GError **error)
{
  g_autoptr (HolArticle) article = hol_article_new ();

  hol_article_add_fit (article, g_ptr_array_index (fits, 0));
  if (fits->len > 1)
    hol_article_add_ranking (article, fits);
  return hol_output_article (article, error);
}

static void
append_rows (GString *text, const HolFitPart *part)
{
  const HolSeries *points = part->points;

  for (guint row = 0; row < hol_series_get_n_rows (points); row++)
    {
      g_string_append_printf (text, "\n%s",
                              hol_format_number (hol_series_get_times (points)[row]).text);
      for (guint i = 0; i < points->columns->len; i++)
        g_string_append_printf (text, ",%s",
                                hol_format_number (hol_series_column_get_values (
                                                       hol_series_get_column (points, i))[row])
                                    .text);
      if (part->name != NULL)
        hol_append_csv_text (g_string_append_c (text, ','), part->name);
    }
}

gboolean
hol_fit_report_curves (const HolFit *fit, const char *path, GError **error)
{
  const HolSeries *points = fit->parts->points;
  g_autoptr (GString) text = g_string_new ("time");

  for (guint i = 0; i < points->columns->len; i++)
    hol_append_csv_text (g_string_append_c (text, ','), hol_series_get_column (points, i)->id);
  if (fit->parts->name != NULL)
    g_string_append (text, ",group");
  for (guint i = 0; i < fit->n_parts; i++)
    append_rows (text, &fit->parts[i]);

  return hol_output_text (path, g_string_append_c (text, '\n'), error);
}
