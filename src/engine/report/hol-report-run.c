/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-report-private.h"

#include <engine/hol-journal-marks.h>
#include <engine/hol-row.h>
#include <engine/run/hol-digest.h>
#include <render/chart/hol-chart-envelope.h>
#include <render/figures/hol-run-charts.h>
#include <render/hol-species.h>
#include <render/world/hol-display.h>

/* Of every row of a column. */
typedef struct
{
  double first;
  double last;
  double low;
  double high;
  HolTally tally;
  double gone_since; /* the time from which it is 0, if it was ever more; or NaN */
} Course;

static void
course_add (Course *self, double time, double value)
{
  if (!isfinite (value))
    return;

  if (self->tally.n == 0)
    *self = (Course){ value, value, value, value, .gone_since = NAN };
  if (value != 0 || self->last > 0)
    self->gone_since = value == 0 ? time : NAN;
  self->last = value;
  self->low = fmin (self->low, value);
  self->high = fmax (self->high, value);
  hol_tally_add (&self->tally, value);
}

static gboolean
read_rows (
    HolReport *self, const HolStoredRun *run, HolDigest *digest, Course *courses, GError **error)
{
  g_auto (HolRowBlock) block = { run };
  GError *failure = NULL;

  while (hol_row_block_next (&block, &failure)
         && hol_progress_report (&self->progress, (double) block.first / run->n_rows, &failure))
    for (const double *row = block.rows; row < block.rows + (gsize) block.n_rows * block.width;
         row += block.width)
      {
        hol_digest_add (digest, row[HOL_ROW_TIME], row + HOL_ROW_VALUES);
        for (guint i = 0; i < run->columns->columns->len; i++)
          course_add (&courses[i], row[HOL_ROW_TIME], row[HOL_ROW_VALUES + i]);
      }

  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

static void
add_heading (HolReport *self, const HolStoredRun *run, const HolRecipe *recipe)
{
  g_autofree char *seed = g_strdup_printf ("%" G_GUINT64_FORMAT, run->recipe->seed);
  g_autofree char *end =
      g_strjoin (" ", hol_format_rounded (run->time, 8).text, run->columns->time_unit, NULL);

  hol_article_add_format (self->article, _ ("%s was run with seed %s, to time %s."),
                          recipe != NULL ? recipe->model->schema->name : run->recipe->model.id,
                          seed, end);
  if (run->recipe->backend == HOL_BACKEND_GL)
    hol_article_add_text (self->article, _ ("It was computed by OpenGL, in single precision."));
  if (recipe != NULL && hol_stored_run_is_outdated (run, recipe->model))
    hol_article_add_text (self->article,
                          _ ("The solver has been corrected since these results were computed."));
  if (run->failure != NULL)
    hol_article_add_format (self->article, _ ("It broke off: %s"), run->failure);
}

static void
add_courses (HolReport *self, const HolSeries *columns, const Course *courses)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, _ ("Observable"), _ ("Unit"), _ ("First"), _ ("Last"), _ ("Mean"),
                _ ("Minimum"), _ ("Maximum"), _ ("Died out at time"));
  for (guint i = 0; i < columns->columns->len; i++)
    {
      const HolSeriesColumn *column = hol_series_get_column (columns, i);
      const Course *course = &courses[i];

      if (course->tally.n > 0)
        hol_rows_add (rows, column->label, column->unit != NULL ? column->unit : "",
                      hol_report_format (course->first).text, hol_report_format (course->last).text,
                      hol_report_format (hol_tally_get_value (&course->tally)).text,
                      hol_report_format (course->low).text, hol_report_format (course->high).text,
                      column->role != HOL_ROLE_NONE && !isnan (course->gone_since)
                          ? hol_format_rounded (course->gone_since, 8).text
                          : "");
    }
  hol_article_add_table (self->article, rows, "llrrrrrr");
}

/* The colours that the species had in the window. */
static GHashTable *
dup_palette (const HolStoredItem *item, HolSchema *schema)
{
  g_autoptr (HolDisplay) display = hol_display_new (schema);

  hol_dict_get_values (item->settings, "display.", display->settings, display->values);
  return hol_display_dup_palette (display);
}

static void
add_figure (HolReport *self, const HolStoredItem *item, const HolRecipe *recipe, HolDigest *digest)
{
  const HolSchema *schema = recipe != NULL ? recipe->model->schema : NULL;
  g_autoptr (HolSeries) sample = hol_digest_dup_sample (digest);
  g_autoptr (HolSeries) extremes =
      hol_digest_is_thinned (digest) ? hol_digest_dup_extremes (digest) : NULL;
  g_autoptr (GArray) marks = recipe != NULL ? hol_recipe_list_marks (recipe, 0, 0) : NULL;
  g_autofree char *caption =
      item->band != NULL
          ? g_strdup_printf (_ ("%s. The shading is the range of %u replicates with other seeds."),
                             item->name, item->band->n_replicates)
          : g_strdup_printf ("%s.", item->name);
  g_autoptr (GHashTable) palette =
      recipe != NULL ? dup_palette (item, recipe->model->schema) : NULL;
  g_autoptr (HolChart) chart = NULL;

  if (recipe != NULL && item->band == NULL)
    {
      HolFigure *figure = hol_figure_new_for_run (schema, sample, extremes, NULL, marks);

      hol_figure_apply_palette (figure, palette);
      hol_article_add_figure (self->article, figure, caption);
      return;
    }

  chart = hol_chart_new_populations (schema, extremes != NULL ? extremes : sample, HOL_TRACE_SOLID);
  if (item->band != NULL)
    hol_chart_add_envelope (chart, item->band);
  if (marks != NULL)
    hol_chart_add_marks (chart, marks, NULL, HOL_INK_NEUTRAL);
  hol_chart_apply_palette (chart, palette);
  hol_article_add_figure (self->article, hol_figure_new_for_chart (chart), caption);
}

static void
add_command (HolReport *self, const HolStoredRun *run, const HolRecipe *recipe)
{
  g_autofree char *name = recipe != NULL ? hol_report_name_model (self, recipe->model) : NULL;
  g_autoptr (HolBranch) branch =
      recipe != NULL ? hol_stored_run_to_branch (run, recipe->model, NULL) : NULL;
  g_autofree char *direct = branch != NULL ? hol_branch_format_command (branch, name, NULL) : NULL;
  g_autofree char *replay = hol_format_replay_command (self->file_name, self->run);
  GString *line = g_string_new (direct != NULL ? direct : replay);

  if (direct == NULL && hol_stored_model_is_code (&run->recipe->model))
    hol_line_append (line, "--model", "%s", run->recipe->model.file_name);
  hol_line_append (line, "-o", "run-%u.csv", self->item + 1);
  hol_report_add_commands (self, line);
}

gboolean
hol_report_add_run (HolReport *self, const HolStoredItem *item, GError **error)
{
  const HolStoredRun *run = item->run;
  g_autoptr (HolRecipe) recipe = hol_report_use_recipe (self, run->recipe);
  g_autoptr (HolDigest) digest = hol_digest_new (run->columns);
  g_autofree Course *courses = g_new0 (Course, run->columns->columns->len);

  /* A run that was rewound, or forked, still has the events that lie ahead of it. */
  if (recipe != NULL)
    g_array_set_size (recipe->journal, MIN (recipe->journal->len, run->n_applied));

  add_heading (self, run, recipe);
  if (recipe != NULL)
    hol_report_add_recipe (self, recipe);
  if (run->n_rows == 0)
    return TRUE;
  if (!read_rows (self, run, digest, courses, error))
    return FALSE;

  add_courses (self, run->columns, courses);
  if (run->n_rows > 1 && run->columns->columns->len > 0)
    add_figure (self, item, recipe, digest);
  add_command (self, run, recipe);
  return TRUE;
}
