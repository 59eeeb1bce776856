/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A label may be singular or plural, so every sentence is in the past tense. */

#include "hol-headlines.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>

#define N_DIGITS 3
#define TIME_DIGITS 6
#define MAX_JOINED 6

/* Of one run against another: the least change of a mean that is told, and how many are. */
#define LEAST_CHANGE 0.05
#define MAX_CHANGES 2

typedef struct
{
  const HolComparedItem *items;
  guint n_items;
  GArray *headlines;
} Writer;

typedef struct
{
  const char *label;
  double mean;
  double control_mean;
  double size; /* from 0 to 1 */
} Change;

static void G_GNUC_PRINTF (3, 4)
    add (Writer *self, const HolComparedItem *item, const char *format, ...)
{
  HolHeadline headline = { item - self->items };
  va_list rest;

  va_start (rest, format);
  headline.text = g_strdup_vprintf (format, rest);
  va_end (rest);
  g_array_append_val (self->headlines, headline);
}

static const HolComparedPopulation *
get_population (const HolComparedItem *item, guint index)
{
  return &g_array_index (item->populations, HolComparedPopulation, index);
}

static const HolComparedPopulation *
find_namesake (const HolComparedItem *item, const HolComparedPopulation *population)
{
  for (guint i = 0; i < item->populations->len; i++)
    if (g_str_equal (get_population (item, i)->column->id, population->column->id))
      return get_population (item, i);
  return NULL;
}

static gboolean
are_akin (const HolComparedItem *a, const HolComparedItem *b)
{
  return a != b && a->model != NULL && b->model != NULL
         && g_str_equal (a->model->schema->id, b->model->schema->id)
         && hol_series_get_n_rows (a->series) > 0 && hol_series_get_n_rows (b->series) > 0;
}

static double
get_end (const HolComparedItem *item)
{
  return hol_series_get_times (item->series)[hol_series_get_n_rows (item->series) - 1];
}

/* A run of the same model that kept the population, and got at least as far as @time. */
static const HolComparedItem *
find_survivor (const Writer *self,
               const HolComparedItem *item,
               const HolComparedPopulation *lost,
               double time)
{
  for (const HolComparedItem *other = self->items; other < self->items + self->n_items; other++)
    {
      const HolComparedPopulation *kept =
          are_akin (item, other) ? find_namesake (other, lost) : NULL;

      if (kept != NULL && kept->statistics.max > 0 && isnan (kept->statistics.extinction_time)
          && get_end (other) >= time)
        return other;
    }
  return NULL;
}

/* Those that some other run was spared are told first, and the rest by a second call. */
static void
tell_extinction (Writer *self,
                 const HolComparedItem *item,
                 const HolComparedPopulation *population,
                 gboolean wants_contrast)
{
  const HolStatistics *statistics = &population->statistics;
  const char *label = population->column->label;
  double time = statistics->extinction_time;
  gboolean is_absent = statistics->min == 0 && statistics->max == 0;
  const HolComparedItem *other =
      find_survivor (self, item, population, is_absent ? -INFINITY : time);
  g_autofree char *when = NULL;

  if ((other != NULL) != wants_contrast)
    return;
  if (is_absent && other != NULL)
    add (self, item, _ ("%s stayed at 0 in “%s”, but not in “%s”."), label, item->name,
         other->name);
  if (isnan (time))
    return;

  /* Among a sample of the rows, the first 0 may not be the very first. */
  when = g_strdup_printf (item->latest != NULL ? _ ("by time %s") : _ ("at time %s"),
                          hol_format_rounded (time, TIME_DIGITS).text);
  if (item->model == NULL)
    /* Translators: the last %s is such as "at time 20", here and in "died out". */
    add (self, item, _ ("%s fell to 0 in “%s” %s, and stayed there."), label, item->name, when);
  else if (other != NULL)
    add (self, item, _ ("%s died out in “%s” %s, but not in “%s”."), label, item->name, when,
         other->name);
  else
    add (self, item, _ ("%s died out in “%s” %s."), label, item->name, when);
}

/* The time of the first row in which the two differ, or NaN if there is none. */
static double
find_parting (const HolComparedItem *a, const HolComparedItem *b)
{
  const double *times[] = { hol_series_get_times (a->series), hol_series_get_times (b->series) };
  guint i = hol_series_find_time (a->series, times[1][0]);
  guint j = hol_series_find_time (b->series, times[0][0]);

  while (i < hol_series_get_n_rows (a->series) && j < hol_series_get_n_rows (b->series))
    {
      double lead = times[0][i] - times[1][j];

      for (guint k = 0; lead == 0 && k < a->populations->len; k++)
        {
          const HolComparedPopulation *namesake = find_namesake (b, get_population (a, k));

          if (namesake != NULL
              && islessgreater (hol_series_column_get_values (get_population (a, k)->column)[i],
                                hol_series_column_get_values (namesake->column)[j]))
            return times[0][i];
        }
      i += lead <= 0;
      j += lead >= 0;
    }
  return NAN;
}

static double
find_mean (const HolComparedItem *item,
           const HolComparedPopulation *population,
           double from,
           double to)
{
  guint first = hol_series_find_time (item->series, from);
  guint end = hol_series_find_time (item->series, nextafter (to, INFINITY));

  return hol_statistics_compute (hol_series_get_times (item->series) + first,
                                 hol_series_column_get_values (population->column) + first,
                                 end - first)
      .mean;
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  double difference = ((const Change *) b)->size - ((const Change *) a)->size;

  return (difference > 0) - (difference < 0);
}

/* An extinction in only one of the two has been told already. */
static GArray *
list_changes (const HolComparedItem *item,
              const HolComparedItem *control,
              double from,
              double to,
              gboolean *has_told)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (Change));

  for (guint i = 0; i < item->populations->len; i++)
    {
      const HolComparedPopulation *population = get_population (item, i);
      const HolComparedPopulation *namesake = find_namesake (control, population);
      Change change = { population->column->label };

      if (namesake == NULL)
        continue;
      change.mean = find_mean (item, population, from, to);
      change.control_mean = find_mean (control, namesake, from, to);
      change.size = fabs (change.mean - change.control_mean)
                    / fmax (fabs (change.mean), fabs (change.control_mean));
      if ((population->statistics.extinction_time <= to)
          != (namesake->statistics.extinction_time <= to))
        *has_told = TRUE;
      else if (change.size >= LEAST_CHANGE)
        g_array_append_val (changes, change);
    }
  g_array_sort (changes, compare_sizes);
  return changes;
}

/* The past that a fork shares with its parent would only dilute the difference. */
static void
tell_changes (Writer *self, const HolComparedItem *item, const HolComparedItem *control)
{
  double from = find_parting (item, control);
  double to = fmin (get_end (item), get_end (control));
  HolNumberText ends[] = { hol_format_rounded (from, TIME_DIGITS),
                           hol_format_rounded (to, TIME_DIGITS) };
  gboolean has_told = FALSE;
  g_autoptr (GArray) changes = NULL;

  if (isnan (from))
    {
      add (self, item, _ ("“%s” and “%s” did not differ at any time that both recorded."),
           item->name, control->name);
      return;
    }

  changes = list_changes (item, control, from, to, &has_told);
  for (guint i = 0; i < MIN (changes->len, MAX_CHANGES); i++)
    {
      const Change *change = &g_array_index (changes, Change, i);

      add (self, item, _ ("From time %s to %s, %s averaged %s in “%s”, against %s in “%s”."),
           ends[0].text, ends[1].text, change->label,
           hol_format_rounded (change->mean, N_DIGITS).text, item->name,
           hol_format_rounded (change->control_mean, N_DIGITS).text, control->name);
    }
  if (changes->len == 0 && !has_told)
    add (
        self, item,
        _ ("From time %s to %s, every population’s mean in “%s” was within %.0f%% of that in “%s”."),
        ends[0].text, ends[1].text, item->name, 100 * LEAST_CHANGE, control->name);
}

static void
tell_cycle (Writer *self, const HolComparedItem *item)
{
  const HolSeriesColumn *prey = item->choice.columns[0] != NULL
                                    ? hol_series_find_column (item->series, item->choice.columns[0])
                                    : NULL;

  if (prey != NULL && isnan (item->period))
    add (self, item, _ ("%s showed no regular cycle in “%s”."), prey->label, item->name);
  else if (prey != NULL)
    add (self, item, _ ("%s cycled with a period of %s in “%s”."), prey->label,
         hol_format_rounded (item->period, N_DIGITS).text, item->name);
}

/* The first other run of the same model, or NULL. */
static const HolComparedItem *
find_kin (const Writer *self, const HolComparedItem *item)
{
  for (const HolComparedItem *other = self->items; other < self->items + self->n_items; other++)
    if (are_akin (item, other))
      return other;
  return NULL;
}

static void
headline_clear (gpointer data)
{
  g_free (((HolHeadline *) data)->text);
}

GArray *
hol_compared_items_list_headlines (const HolComparedItem *items, guint n_items)
{
  Writer self = { items, n_items, g_array_new (FALSE, FALSE, sizeof (HolHeadline)) };
  const HolComparedItem *end = items + n_items;

  g_array_set_clear_func (self.headlines, headline_clear);
  for (guint pass = 0; pass < 2; pass++)
    for (const HolComparedItem *item = items; item < end; item++)
      for (guint i = 0; i < item->populations->len; i++)
        tell_extinction (&self, item, get_population (item, i), pass == 0);
  for (const HolComparedItem *item = items; item < end; item++)
    {
      const HolComparedItem *kin = find_kin (&self, item);

      if (kin != NULL && kin < item)
        tell_changes (&self, item, kin);
    }
  for (const HolComparedItem *item = items; item < end; item++)
    if (find_kin (&self, item) == NULL && hol_series_get_n_rows (item->series) > 1)
      tell_cycle (&self, item);
  return self.headlines;
}

char *
hol_headlines_join (const GArray *headlines, const char *separator)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (headlines->len, MAX_JOINED); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? separator : "",
                            g_array_index (headlines, HolHeadline, i).text);
  if (headlines->len > MAX_JOINED)
    {
      guint n_left = headlines->len - MAX_JOINED;

      g_string_append (text, separator);
      g_string_append_printf (text,
                              g_dngettext (GETTEXT_PACKAGE, "%u more finding is left out.",
                                           "%u more findings are left out.", n_left),
                              n_left);
    }
  return g_string_free (text, FALSE);
}
