/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-series-input.h"

#include <analysis/hol-date.h>
#include <analysis/table/hol-selection.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>

#define SECONDS_PER_YEAR (365.25 * HOL_SECONDS_PER_DAY)

/* 0 for any other, such as generations. */
static double
get_seconds (const char *unit)
{
  static const struct
  {
    const char *names;
    double seconds;
  } units[] = {
    { "^(s|secs?|seconds?)$", 1 },
    { "^(mins?|minutes?)$", 60 },
    { "^(h|hrs?|hours?)$", HOL_SECONDS_PER_HOUR },
    { "^(d|days?)$", HOL_SECONDS_PER_DAY },
    { "^(wks?|weeks?)$", 7 * HOL_SECONDS_PER_DAY },
    { "^months?$", SECONDS_PER_YEAR / 12 },
    { "^(y|yrs?|years?)$", SECONDS_PER_YEAR },
  };

  for (guint i = 0; unit != NULL && i < G_N_ELEMENTS (units); i++)
    if (g_regex_match_simple (units[i].names, unit, G_REGEX_CASELESS, 0))
      return units[i].seconds;
  return 0;
}

/* The column called @id, or else the only one of numbers besides the time. */
static const char *
choose_column (const HolSheet *sheet, const char *id, GError **error)
{
  g_autoptr (HolProposal) proposal = hol_selection_propose (&(HolSelection){ 0 }, sheet, error);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) names = NULL;
  g_autofree char *list = NULL;
  const char *name;

  if (proposal == NULL)
    return NULL;

  g_strv_builder_addv (builder, (const char **) proposal->populations);
  if (proposal->reserves != NULL)
    g_strv_builder_addv (builder, (const char **) proposal->reserves);
  names = g_strv_builder_end (builder);
  name = g_strv_length (names) == 1 ? names[0] : hol_proposal_find (proposal, id);
  if (name != NULL)
    return g_intern_string (name);

  list = g_strjoinv (", ", names);
  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
               *names != NULL ? _ ("%s: choose one of its columns with FILE#COLUMN; it has %s")
                              : _ ("%s has no column of numbers besides the time%s"),
               hol_sheet_get_name (sheet), list);
  return NULL;
}

static void
add_note (GStrvBuilder *notes, const char *name, const char *phrase)
{
  g_autofree char *note = g_strdup_printf ("%s: %s", name, phrase);

  g_strv_builder_add (notes, note);
}

HolSeries *
hol_series_input_open (const char *path,
                       const char *part,
                       const char *id,
                       GStrvBuilder *notes,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (HolSheet) sheet = hol_sheet_open (file, NULL, cancellable, error);
  const char *columns[] = { sheet == NULL || part != NULL ? part : choose_column (sheet, id, error),
                            NULL };
  g_auto (GStrv) phrases = NULL;
  HolSeries *series;

  if (sheet == NULL || columns[0] == NULL)
    return NULL;

  series = hol_selection_apply (&(HolSelection){ .populations = columns }, sheet, &phrases, error);
  for (guint i = 0; series != NULL && phrases[i] != NULL; i++)
    add_note (notes, hol_sheet_get_name (sheet), phrases[i]);
  return series;
}

static gboolean
check_rows (const HolSeries *series, const char *name, GError **error)
{
  const double *times = hol_series_get_times (series);
  const double *values = hol_series_column_get_values (hol_series_get_column (series, 0));

  if (hol_series_get_n_rows (series) > HOL_MAX_INPUT_ROWS)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   _ ("%s: an input may have at most %d rows; thin it"), name, HOL_MAX_INPUT_ROWS);
      return FALSE;
    }

  for (guint row = 0; row < hol_series_get_n_rows (series); row++)
    if (!isfinite (values[row]) || (row > 0 && times[row] == times[row - 1]))
      {
        g_set_error (
            error, HOL_ERROR, HOL_ERROR_FILE,
            isfinite (values[row])
                ? _ ("%s has two rows at time %s; an input needs one value for each time")
                : _ (
                    "%s has no value at time %s; fill it in, or delete the row to hold the one before"),
            name, hol_format_number (times[row]).text);
        return FALSE;
      }
  return TRUE;
}

double
hol_series_get_seconds_per_unit (const HolSeries *series)
{
  return series->seconds_per_unit > 0
             ? series->seconds_per_unit
             : get_seconds (series->time_unit != NULL ? series->time_unit : series->time_label);
}

HolClockRatio
hol_series_compare_clocks (const HolSeries *series, const HolSchema *schema)
{
  HolClockRatio ratio = { hol_series_get_seconds_per_unit (series),
                          get_seconds (schema->time_unit) };

  return ratio.from == 0 || ratio.to == 0 || ratio.from == ratio.to ? (HolClockRatio){ 1, 1 }
                                                                    : ratio;
}

static HolFileClock
match_clocks (const HolSeries *series,
              const HolRecipe *recipe,
              const char *name,
              GStrvBuilder *notes)
{
  const HolSchema *schema = recipe->model->schema;
  HolFileClock clock = { hol_series_compare_clocks (series, schema),
                         series->epoch > 0 ? hol_values_get_start_time (schema, recipe->values) : 0,
                         hol_series_get_seconds_per_unit (series), series->epoch };
  g_autofree char *phrase = NULL;

  if (clock.ratio.from == clock.ratio.to)
    return clock;

  phrase = g_strdup_printf (_ ("its times are converted to the model's %s"), schema->time_unit);
  add_note (notes, name, phrase);
  return clock;
}

HolInput *
hol_series_input_read (const HolRecipe *recipe,
                       const HolParam *param,
                       const char *path,
                       const char *part,
                       GStrvBuilder *notes,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (HolSeries) series =
      hol_series_input_open (path, part, param->name.id, notes, cancellable, error);
  g_autofree char *name = g_filename_display_basename (path);
  const double *values;
  GByteArray *rows;
  guint n_rows;
  HolFileClock clock;

  if (series == NULL || !check_rows (series, name, error))
    return NULL;

  clock = match_clocks (series, recipe, name, notes);
  values = hol_series_column_get_values (hol_series_get_column (series, 0));
  n_rows = hol_series_get_n_rows (series);
  rows = g_byte_array_new ();

  /* The solver need not stop at a row that changes nothing. */
  for (guint i = 0; i < n_rows; i++)
    if (i == 0 || i + 1 == n_rows || values[i] != values[i - 1])
      {
        double row[] = { clock.start
                             + hol_series_get_times (series)[i] * clock.ratio.from / clock.ratio.to,
                         values[i] };

        g_byte_array_append (rows, (guint8 *) row, sizeof row);
      }

  n_rows = rows->len / (2 * sizeof (double));
  return hol_input_new (&(HolInput){ g_strdup (param->name.id), g_steal_pointer (&name),
                                     HOL_INPUT_SERIES, 2, n_rows, g_byte_array_free_to_bytes (rows),
                                     .clock = clock });
}
