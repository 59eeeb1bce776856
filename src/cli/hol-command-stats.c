/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"
#include "hol-output.h"
#include "hol-table-options.h"

#include <analysis/statistics/hol-profile.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>
#include <math.h>

#define N_DIGITS 4

/* A long record may have a great many. */
#define MAX_PEAKS_LISTED 1000

static const char *
get_name (const HolSeries *series, guint column)
{
  return hol_series_get_column (series, column)->id;
}

static void
add_json_column (JsonBuilder *builder, const HolColumnProfile *column)
{
  const HolStatistics *statistics = &column->statistics;

  json_builder_begin_object (builder);
  hol_json_add_int (builder, "n", statistics->n);
  hol_json_add_number (builder, "mean", statistics->mean);
  hol_json_add_number (builder, "sd", statistics->sd);
  hol_json_add_number (builder, "cv", statistics->cv);
  hol_json_add_number (builder, "min", statistics->min);
  hol_json_add_number (builder, "time_of_min", statistics->time_of_min);
  hol_json_add_number (builder, "max", statistics->max);
  hol_json_add_number (builder, "time_of_max", statistics->time_of_max);
  hol_json_add_number (builder, "trend", statistics->trend);
  hol_json_add_number (builder, "autocorrelation", statistics->autocorrelation);
  hol_json_add_number (builder, "extinction_time", statistics->extinction_time);
  hol_json_add_number (builder, "period", column->period);
  hol_json_add_int (builder, "n_peaks", column->peaks->len);

  hol_json_begin_array (builder, "peaks");
  for (guint i = 0; i < MIN (column->peaks->len, MAX_PEAKS_LISTED); i++)
    {
      json_builder_begin_object (builder);
      hol_json_add_number (builder, "time", g_array_index (column->peaks, HolPeak, i).time);
      hol_json_add_number (builder, "value", g_array_index (column->peaks, HolPeak, i).value);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  json_builder_end_object (builder);
}

static gboolean
print_json (const HolSeries *series, const HolProfile *profile, GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  json_builder_begin_object (builder);
  hol_json_begin_object (builder, "columns");
  for (guint i = 0; i < profile->columns->len; i++)
    add_json_column (json_builder_set_member_name (builder, get_name (series, i)),
                     hol_profile_get_column (profile, i));
  json_builder_end_object (builder);

  hol_json_begin_array (builder, "lags");
  for (guint i = 0; i < profile->lags->len; i++)
    {
      const HolLag *lag = &g_array_index (profile->lags, HolLag, i);

      json_builder_begin_object (builder);
      hol_json_add_text (builder, "leader", get_name (series, lag->leader));
      hol_json_add_text (builder, "follower", get_name (series, lag->follower));
      hol_json_add_number (builder, "lag", lag->lag);
      hol_json_add_number (builder, "cycles", lag->lag / lag->period);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);

  hol_json_add_text (builder, "phase", hol_phase_get_id (profile->phase));
  hol_json_add_text (builder, "time_unit", series->time_unit);
  json_builder_end_object (builder);
  return hol_output_json (builder, error);
}

static HolNumberText
round_off (double value)
{
  return hol_format_rounded (value, N_DIGITS);
}

static void
append_table (GString *text, const HolSeries *series, const HolProfile *profile)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, _ ("column"), _ ("n"), _ ("mean"), _ ("SD"), _ ("CV"), _ ("min"), _ ("max"),
                _ ("trend"), _ ("autocorr."), _ ("period"), _ ("peaks"));
  for (guint i = 0; i < profile->columns->len; i++)
    {
      const HolColumnProfile *column = hol_profile_get_column (profile, i);
      const HolStatistics *statistics = &column->statistics;
      gboolean cycles = !isnan (column->period);
      HolNumberText period = round_off (column->period);
      HolNumberText n_peaks = hol_format_number (column->peaks->len);

      hol_rows_add (rows, get_name (series, i), hol_format_number (statistics->n).text,
                    round_off (statistics->mean).text, round_off (statistics->sd).text,
                    round_off (statistics->cv).text, round_off (statistics->min).text,
                    round_off (statistics->max).text, round_off (statistics->trend).text,
                    round_off (statistics->autocorrelation).text,
                    cycles ? period.text : _ ("no cycle"), cycles ? n_peaks.text : "");
    }
  hol_append_columns (text, rows, "", "lrrrrrrrrrr");
}

static void
append_findings (GString *text, const HolSeries *series, const HolProfile *profile)
{
  for (guint i = 0; i < profile->lags->len; i++)
    {
      const HolLag *lag = &g_array_index (profile->lags, HolLag, i);

      if (!isnan (lag->lag))
        g_string_append_printf (text,
                                lag->lag >= 0 ? _ ("%s peaks %s after %s (%s of a cycle).\n")
                                              : _ ("%s peaks %s before %s (%s of a cycle).\n"),
                                get_name (series, lag->follower),
                                hol_format_rounded (fabs (lag->lag), 3).text,
                                get_name (series, lag->leader),
                                hol_format_rounded (fabs (lag->lag) / lag->period, 2).text);
    }
  if (profile->phase != HOL_PHASE_NONE)
    g_string_append_printf (text, _ ("Phase of the cycle at the end: %s.\n"),
                            hol_phase_get_label (profile->phase));
  for (guint i = 0; i < profile->columns->len; i++)
    {
      double time = hol_profile_get_column (profile, i)->statistics.extinction_time;

      if (!isnan (time))
        g_string_append_printf (text, _ ("%s is 0 from time %s to the end.\n"),
                                get_name (series, i), hol_format_rounded (time, 8).text);
    }
  if (series->time_unit != NULL)
    g_string_append_printf (text, _ ("Times are in %s.\n"), series->time_unit);
}

static gboolean
print_text (const HolSeries *series, const HolProfile *profile, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) findings = g_string_new (NULL);

  append_table (text, series, profile);
  append_findings (findings, series, profile);
  if (findings->len > 0)
    g_string_append_printf (text, "\n%s", findings->str);
  return hol_output_text (NULL, text, error);
}

gboolean
hol_command_stats (int argc, char **argv, GError **error)
{
  g_auto (HolTableOptions) options = { 0 };
  gboolean as_json = FALSE;
  const GOptionEntry own[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
    G_OPTION_ENTRY_NULL,
  };
  const HolUsage usage = {
    "TABLE", 1, 1,
    _ ("Describe the populations in a table: level, variability, trend, cycle and lag."),
    "holling stats pelts.csv --time year --columns hare,lynx"
  };
  g_autofree GOptionEntry *entries = hol_table_options_add_entries (&options, own);
  g_auto (GStrv) operands = hol_command_parse (&usage, entries, argc, argv, error);
  g_autoptr (HolSheet) sheet = NULL;
  g_autoptr (HolSeries) series = NULL;
  g_autoptr (HolProfile) profile = NULL;

  if (operands == NULL)
    return FALSE;
  sheet = hol_table_options_open (&options, operands[0], error);
  series = sheet != NULL ? hol_table_options_select (&options, sheet, NULL, error) : NULL;
  g_clear_pointer (&sheet, hol_sheet_unref);
  if (series == NULL)
    return FALSE;
  profile = hol_profile_new (series, hol_command_get_interrupt (), error);
  return profile != NULL && (as_json ? print_json : print_text) (series, profile, error);
}
