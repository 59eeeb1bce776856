/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run-outputs.h"
#include "hol-command.h"
#include "hol-plot-options.h"
#include "serve/hol-client.h"

#include <engine/files/hol-csv.h>
#include <engine/files/hol-grid-file.h>
#include <engine/hol-journal-marks.h>
#include <engine/input/hol-driven-curve.h>
#include <engine/input/hol-landscape.h>
#include <engine/recipe/hol-dict.h>
#include <engine/run/hol-digest.h>
#include <glib/gi18n.h>
#include <holling/host/hol-values.h>
#include <render/figures/hol-run-charts.h>
#include <render/hol-species.h>
#include <render/world/hol-video.h>

#define IMAGE_WIDTH 1024

typedef struct
{
  const HolState *table;
  const char *path;
} TableRequest;

struct _HolRunOutputs
{
  /* The options, each NULL unless it was given. */
  char *csv_path;
  HolPlotOptions plot;
  char *image_path;
  char *video_path;
  char *grids_path;
  GStrv display_texts;
  GStrv table_texts;

  HolDisplay *display;
  GArray *tables; /* TableRequest */

  HolSimulation *simulation;
  gboolean needs_no_reader;
  HolDraft *csv; /* NULL once it has failed or is finished */
  GString *line;
  GArray *rows; /* of doubles, for a client; or NULL */
  HolGridFile *grids;
  HolVideo *video;
  HolDigest *digest;
};

HolRunOutputs *
hol_run_outputs_new (void)
{
  HolRunOutputs *self = g_new0 (HolRunOutputs, 1);

  self->tables = g_array_new (FALSE, FALSE, sizeof (TableRequest));
  self->line = g_string_new (NULL);
  return self;
}

void
hol_run_outputs_free (HolRunOutputs *self)
{
  g_clear_pointer (&self->digest, hol_digest_free);
  g_clear_pointer (&self->video, hol_video_free);
  g_clear_pointer (&self->grids, hol_grid_file_free);
  g_clear_pointer (&self->csv, hol_draft_free);
  g_clear_pointer (&self->display, hol_display_free);
  g_clear_pointer (&self->rows, g_array_unref);
  g_string_free (self->line, TRUE);
  g_array_unref (self->tables);
  g_strfreev (self->table_texts);
  g_strfreev (self->display_texts);
  g_free (self->grids_path);
  g_free (self->video_path);
  g_free (self->image_path);
  hol_plot_options_clear (&self->plot);
  g_free (self->csv_path);
  g_free (self);
}

/* Options */

GOptionEntry *
hol_run_outputs_add_entries (HolRunOutputs *self, const GOptionEntry *entries)
{
  const GOptionEntry own_entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->csv_path, N_ ("Write the CSV to a file"),
      "FILE.csv" },
    HOL_PLOT_ENTRIES (&self->plot, N_ ("Draw the run's charts")),
    { "image", 0, 0, G_OPTION_ARG_FILENAME, &self->image_path,
      N_ ("Draw the world at the last step"), "FILE.png" },
    { "video", 0, 0, G_OPTION_ARG_FILENAME, &self->video_path,
      N_ ("Film the world, a frame for each printed step"), "FILE.mp4|webm|gif" },
    { "display", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->display_texts,
      N_ ("Change a display setting for --image and --video"), "NAME=VALUE" },
    { "grids", 0, 0, G_OPTION_ARG_FILENAME, &self->grids_path,
      N_ ("Write the grids at each printed step, as NetCDF or GeoTIFF"), "FILE.nc|tif" },
    { "table", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->table_texts,
      N_ ("Write a table of agents at the last step"), "NAME=FILE.csv" },
    G_OPTION_ENTRY_NULL,
  };
  GArray *all = g_array_new (FALSE, FALSE, sizeof (GOptionEntry));

  for (; entries->long_name != NULL; entries++)
    g_array_append_vals (all, entries, 1);
  g_array_append_vals (all, own_entries, G_N_ELEMENTS (own_entries));
  return (GOptionEntry *) g_array_free (all, FALSE);
}

static gboolean
parse_display (HolRunOutputs *self, const char *text, GError **error)
{
  const char *value;
  const HolParam *setting =
      hol_option_parse_name (text, &self->display->settings->params,
                             _ ("no display setting \"%s\""), "NAME=VALUE", &value, error);

  return setting != NULL
         && hol_param_parse (setting, value, &self->display->values[setting->name.index], error);
}

static gboolean
parse_table (HolRunOutputs *self, const char *text, HolPaths *paths, GError **error)
{
  TableRequest request;

  request.table = hol_option_parse_name (text, &self->display->model->tables, _ ("no table \"%s\""),
                                         "NAME=FILE", &request.path, error);
  if (request.table == NULL)
    return FALSE;

  g_array_append_val (self->tables, request);
  hol_paths_add_output (paths, request.path);
  return TRUE;
}

static gboolean
check_model (HolRunOutputs *self, const HolSchema *schema, GError **error)
{
  g_autofree char *image =
      g_ascii_strdown (self->image_path != NULL ? self->image_path : ".png", -1);

  if (self->grids_path != NULL && hol_list_length (&schema->grids) == 0)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("%s has no grids for --grids"),
                 schema->id);
  else if ((self->image_path != NULL || self->video_path != NULL) && !hol_schema_has_view (schema))
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("%s has no world to draw; use --plot"),
                 schema->id);
  else if (!g_str_has_suffix (image, ".png"))
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("--image writes PNG, so %s must end in .png"), self->image_path);
  else
    return hol_plot_options_check (&self->plot, error)
           && (self->video_path == NULL || hol_video_check_name (self->video_path, error));
  return FALSE;
}

static gboolean
writes_files (HolRunOutputs *self)
{
  return self->plot.path != NULL || self->image_path != NULL || self->video_path != NULL
         || self->grids_path != NULL || self->table_texts != NULL;
}

gboolean
hol_run_outputs_prepare (
    HolRunOutputs *self, HolSchema *schema, GHashTable *settings, HolPaths *paths, GError **error)
{
  hol_paths_add_output (paths, self->csv_path != NULL ? self->csv_path : "-");
  hol_paths_add_output (paths, self->plot.path);
  hol_paths_add_output (paths, self->image_path);
  hol_paths_add_output (paths, self->video_path);
  hol_paths_add_output (paths, self->grids_path);

  if (schema == NULL)
    {
      if (writes_files (self))
        g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                     _ ("nothing is computed, so the only output is the CSV"));
      return !writes_files (self);
    }

  self->display = hol_display_new (schema);
  if (settings != NULL)
    hol_dict_get_values (settings, "display.", self->display->settings, self->display->values);
  for (GStrv text = self->display_texts; text != NULL && *text != NULL; text++)
    if (!parse_display (self, *text, error))
      {
        g_prefix_error (error, "%s: ", schema->id);
        return FALSE;
      }
  for (GStrv text = self->table_texts; text != NULL && *text != NULL; text++)
    if (!parse_table (self, *text, paths, error))
      return FALSE;
  return check_model (self, schema, error);
}

const char *
hol_run_outputs_get_csv_path (HolRunOutputs *self)
{
  return self->csv_path;
}

const HolDisplay *
hol_run_outputs_get_display (HolRunOutputs *self)
{
  return self->display;
}

/* As the run goes */

gboolean
hol_run_outputs_start (HolRunOutputs *self,
                       HolSimulation *simulation,
                       gboolean has_other_work,
                       GError **error)
{
  const HolWorld *world = hol_simulation_get_world (simulation);

  self->simulation = simulation;
  self->needs_no_reader = has_other_work || writes_files (self);
  if (self->plot.path != NULL)
    {
      g_autoptr (HolSeries) columns = hol_series_new_for_schema (world->schema);

      self->digest = hol_digest_new (columns);
    }
  if (self->image_path != NULL || self->video_path != NULL)
    hol_simulation_keep_trails (simulation, NULL);
  if (self->video_path != NULL)
    {
      self->video = hol_video_new (self->video_path, self->display, error);
      if (self->video == NULL)
        return FALSE;
    }
  if (self->grids_path != NULL)
    {
      self->grids = hol_grid_file_create (self->grids_path, HOL_DRAFT_GROWS,
                                          hol_simulation_get_recipe (simulation), world, error);
      if (self->grids == NULL)
        return FALSE;
    }

  if (hol_client_is_connected ())
    self->rows = g_array_new (FALSE, FALSE, sizeof (double));
  if (self->rows != NULL && self->csv_path == NULL)
    return TRUE;

  hol_csv_append_observable_names (self->line, world->schema);
  self->csv = hol_output_open (self->csv_path, HOL_DRAFT_GROWS, error);
  return self->csv != NULL;
}

gboolean
hol_run_outputs_fill_terminal (HolRunOutputs *self)
{
  return self->csv != NULL && hol_draft_is_terminal (self->csv);
}

static gboolean
print_line (HolRunOutputs *self, gboolean is_last, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (self->csv != NULL && hol_draft_append (self->csv, self->line, &failure) && is_last)
    hol_draft_commit (self->csv, &failure);
  g_string_truncate (self->line, 0);
  if (failure != NULL || is_last)
    g_clear_pointer (&self->csv, hol_draft_free);
  if (failure == NULL
      || (self->needs_no_reader && g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE)))
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
add_frame (HolRunOutputs *self, GError **error)
{
  g_autoptr (HolSnapshot) snapshot = hol_simulation_take_snapshot (self->simulation);

  return hol_video_add_frame (self->video, snapshot, NULL, error);
}

HolCourseFlags
hol_run_outputs_get_course_flags (HolRunOutputs *self)
{
  return self->grids != NULL || self->video != NULL ? HOL_COURSE_SHOWS_WORLD : 0;
}

gboolean
hol_run_outputs_want_every_step (HolRunOutputs *self)
{
  return self->digest != NULL;
}

gboolean
hol_run_outputs_add_step (HolRunOutputs *self, const double *row, GError **error)
{
  if (self->digest != NULL)
    hol_digest_add (self->digest, row[HOL_ROW_TIME], row + HOL_ROW_VALUES);
  return TRUE;
}

gboolean
hol_run_outputs_add_row (HolRunOutputs *self, const double *row, GError **error)
{
  const HolWorld *world = hol_simulation_get_world (self->simulation);

  if (self->rows != NULL && !hol_client_keep_row (self->rows, world->schema, row, error))
    return FALSE;
  if (self->csv != NULL)
    hol_csv_append_row (self->line, world->schema, row);
  return hol_run_outputs_add_step (self, row, error) && print_line (self, FALSE, error)
         && (self->grids == NULL || hol_grid_file_append (self->grids, world, error))
         && (self->video == NULL || add_frame (self, error));
}

/* At the end */

/* The curve of a model's mean-field limit, or NULL if it has none or the run is too short. */
static HolOverlay *
predict (const HolRecipe *recipe, HolSeries *series, HolCatalog *catalog)
{
  const HolSchema *schema = recipe->model->schema;
  HolOverlayChoice choice = hol_overlay_choose (schema);
  g_autoptr (HolModel) ode = NULL;
  g_autoptr (HolOverlay) overlay = NULL;
  HolSeries *curve;

  if (choice.model != NULL && choice.mode == HOL_OVERLAY_PREDICTED)
    ode = hol_catalog_open_theory (catalog, recipe->model, choice.model, NULL);
  if (ode == NULL || !hol_system_has (ode->system, HOL_SYSTEM_STANDS_ALONE))
    return NULL;

  HolOverlayRequest request = {
    .schema = ode->schema,
    .system = ode->system,
    .mode = HOL_OVERLAY_PREDICTED,
    .data = series,
    .columns = { choice.columns[0], choice.columns[1] },
    .from = -INFINITY,
    .to = INFINITY,
    .until = -INFINITY,
    .values = recipe->values,
    .run_schema = schema,
  };

  overlay = hol_overlay_new (&request, NULL, NULL);
  if (overlay == NULL || recipe->inputs->len == 0)
    return g_steal_pointer (&overlay);

  /* Only its curve is drawn. */
  curve = hol_recipe_trace_driven_curve (recipe, ode, overlay->values, overlay->curve);
  if (curve == NULL)
    return NULL;

  hol_series_unref (overlay->curve);
  overlay->curve = curve;
  return g_steal_pointer (&overlay);
}

static gboolean
save_plot (HolRunOutputs *self, HolCatalog *catalog, GError **error)
{
  const HolRecipe *recipe = hol_simulation_get_recipe (self->simulation);
  g_autoptr (HolSeries) sample = hol_digest_dup_sample (self->digest);
  g_autoptr (HolSeries) extremes =
      hol_digest_is_thinned (self->digest) ? hol_digest_dup_extremes (self->digest) : NULL;
  g_autoptr (HolOverlay) prediction = predict (recipe, sample, catalog);
  g_autoptr (GArray) marks = hol_recipe_list_marks (recipe, 0, 0);
  const HolWorld *world = hol_simulation_get_world (self->simulation);
  g_autoptr (GHashTable) palette = hol_display_dup_palette (self->display);
  g_autoptr (HolFigure) figure = NULL;

  hol_marks_add_firings (marks, recipe->model->system, world,
                         world->time - hol_values_get_start_time (world->schema, recipe->values));
  figure = hol_figure_new_for_run (recipe->model->schema, sample, extremes, prediction, marks);
  hol_figure_apply_palette (figure, palette);
  return hol_plot_options_save (&self->plot, figure, error);
}

static gboolean
save_image (HolRunOutputs *self, GError **error)
{
  g_autoptr (HolSnapshot) snapshot = hol_simulation_take_snapshot (self->simulation);

  return hol_world_image_save (snapshot, self->display, NULL, IMAGE_WIDTH, 0, self->image_path,
                               error);
}

static gboolean
save_table (HolRunOutputs *self, const TableRequest *request, GError **error)
{
  const HolWorld *world = hol_simulation_get_world (self->simulation);
  g_autoptr (HolDraft) output = hol_output_open (request->path, HOL_DRAFT_DEFAULT, error);

  return output != NULL
         && hol_csv_write_agents (
             &world->tables[request->table->name.index],
             hol_recipe_get_place (hol_simulation_get_recipe (self->simulation)),
             (HolTextFunc) hol_draft_append, output, NULL, error)
         && hol_draft_commit (output, error);
}

gboolean
hol_run_outputs_finish (HolRunOutputs *self, HolCatalog *catalog, GError **error)
{
  gboolean is_well = print_line (self, TRUE, error);

  if (self->rows != NULL)
    hol_client_send_rows (self->rows, hol_simulation_get_world (self->simulation)->schema);
  if (self->grids != NULL)
    is_well &= hol_grid_file_close (self->grids, is_well ? error : NULL);
  if (self->video != NULL)
    is_well &= hol_video_finish (self->video, is_well ? error : NULL);
  for (guint i = 0; i < self->tables->len; i++)
    is_well &=
        save_table (self, &g_array_index (self->tables, TableRequest, i), is_well ? error : NULL);
  if (self->plot.path != NULL)
    is_well &= save_plot (self, catalog, is_well ? error : NULL);
  if (self->image_path != NULL)
    is_well &= save_image (self, is_well ? error : NULL);
  return is_well;
}
