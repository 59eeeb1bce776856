/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-export-job.h"

#include <app/run/hol-run-page.h>
#include <app/study/hol-job.h>
#include <app/study/items/hol-archived-item.h>
#include <engine/files/hol-csv.h>
#include <engine/files/hol-grid-file.h>
#include <engine/input/hol-landscape.h>
#include <engine/run/hol-history.h>
#include <glib/gi18n.h>
#include <render/world/hol-video.h>

#define IMAGE_WIDTH 1600

/* The NetCDF library is not safe on two threads at once. */
G_LOCK_DEFINE_STATIC (netcdf);

HolExport *
hol_export_new (HolExportKind kind, HolPage *page)
{
  HolExport *self = g_rc_box_new0 (HolExport);
  gpointer item = hol_page_get_item (page);
  HolRun *run = hol_item_get_run (item);

  self->kind = kind;
  self->name = g_strdelimit (g_strdup (hol_item_get_name (item)), G_DIR_SEPARATOR_S, '-');
  if (run != NULL)
    self->run = hol_run_item_store_run (item);
  else if (HOL_IS_ARCHIVED_ITEM (item))
    self->run = hol_stored_run_ref (hol_archived_item_get_run (item));
  else
    self->table = hol_series_ref ((HolSeries *) hol_item_get_plot_data (item).series);
  if (run == NULL || hol_run_get_snapshot (run) == NULL)
    return self;

  self->branch = hol_run_copy_branch (run);
  self->shown = hol_snapshot_ref (hol_run_get_snapshot (run));
  self->from = self->to = MIN (self->shown->world->step, self->branch->last->world->step);
  self->every = 1;
  if (hol_schema_has_view (hol_run_item_get_display (item)->model))
    {
      self->display = hol_display_copy (hol_run_item_get_display (item));
      self->camera = *hol_world_view_get_camera (hol_run_page_get_view (HOL_RUN_PAGE (page)));
    }
  return self;
}

static void
export_clear (gpointer data)
{
  HolExport *self = data;

  g_clear_pointer (&self->table, hol_series_unref);
  g_clear_pointer (&self->run, hol_stored_run_unref);
  g_clear_pointer (&self->branch, hol_branch_free);
  g_clear_pointer (&self->shown, hol_snapshot_unref);
  g_clear_pointer (&self->display, hol_display_free);
  g_free (self->name);
  g_free (self->path);
}

HolExport *
hol_export_ref (HolExport *self)
{
  return g_rc_box_acquire (self);
}

void
hol_export_unref (HolExport *self)
{
  g_rc_box_release_full (self, export_clear);
}

static gboolean
write_csv (HolExport *self, const HolProgress *progress, GError **error)
{
  g_autoptr (HolDraft) draft = hol_draft_new (self->path, HOL_DRAFT_DEFAULT, error);
  HolTextFunc append = (HolTextFunc) hol_draft_append;
  gboolean is_written;

  if (draft == NULL)
    return FALSE;

  if (self->kind == HOL_EXPORT_AGENTS)
    is_written = hol_csv_write_agents (&self->shown->world->tables[self->agents->name.index],
                                       hol_recipe_get_place (self->branch->recipe), append, draft,
                                       progress, error);
  else if (self->run != NULL)
    is_written = hol_csv_write_run (self->run, append, draft, progress, error);
  else
    is_written = hol_csv_write_series (self->table, append, draft, progress, error);
  return is_written && hol_draft_commit (draft, error);
}

/* A view that is zoomed in keeps its shape, so that the image shows what it does. */
static gboolean
write_image (HolExport *self, const HolProgress *progress, GError **error)
{
  const HolCamera *camera = &self->camera;
  int height = camera->zoom > 1 && camera->width > 0
                   ? (int) (IMAGE_WIDTH * CLAMP (camera->height / camera->width, 0.4, 2))
                   : 0;

  return hol_world_image_save (self->shown, self->display, camera, IMAGE_WIDTH, height, self->path,
                               error);
}

typedef gboolean (*FrameFunc) (HolExport *self, gpointer file, HolSnapshot *frame, GError **error);

/* Computes the steps again, from the nearest checkpoint. */
static gboolean
replay (HolExport *self, FrameFunc func, gpointer file, const HolProgress *progress, GError **error)
{
  g_autoptr (HolHistory) history = hol_history_open (self->branch, error);
  guint64 first;
  guint64 step;

  if (history == NULL || !hol_history_rewind (history, self->from, error))
    return FALSE;

  first = step = hol_simulation_get_world (hol_history_get_simulation (history))->step;
  for (guint64 goal = self->from;
       hol_progress_report (progress, (double) (step - first) / (self->to - first + 1), error)
       && hol_history_advance_briefly (history, goal, error);)
    {
      gboolean has_ended = hol_history_has_ended (history);

      step = hol_simulation_get_world (hol_history_get_simulation (history))->step;
      if (step < goal && !has_ended)
        continue;

      if (!func (self, file, hol_history_get_snapshot (history), error))
        return FALSE;
      if (step >= self->to || has_ended)
        return TRUE;
      goal = MIN (goal + self->every, self->to);
    }
  return FALSE;
}

static gboolean
add_grids (HolExport *self, gpointer file, HolSnapshot *frame, GError **error)
{
  return hol_grid_file_append (file, frame->world, error);
}

static gboolean
write_grids (HolExport *self, const HolProgress *progress, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&G_LOCK_NAME (netcdf));
  g_autoptr (HolGridFile) file = hol_grid_file_create (
      self->path, HOL_DRAFT_DEFAULT, self->branch->recipe, self->shown->world, error);

  return file != NULL && replay (self, add_grids, file, progress, error)
         && hol_grid_file_close (file, error);
}

static gboolean
add_frame (HolExport *self, gpointer video, HolSnapshot *frame, GError **error)
{
  return hol_video_add_frame (video, frame, &self->camera, error);
}

static gboolean
write_video (HolExport *self, const HolProgress *progress, GError **error)
{
  g_autoptr (HolVideo) video = NULL;

  if (!hol_video_check_name (self->path, error))
    return FALSE;

  video = hol_video_new (self->path, self->display, error);
  return video != NULL && replay (self, add_frame, video, progress, error)
         && hol_video_finish (video, error);
}

static gboolean
write_file (gpointer data, const HolProgress *progress, GError **error)
{
  static gboolean (*const writers[]) (HolExport *, const HolProgress *, GError **) = {
    [HOL_EXPORT_SERIES] = write_csv,  [HOL_EXPORT_AGENTS] = write_csv,
    [HOL_EXPORT_GRIDS] = write_grids, [HOL_EXPORT_IMAGE] = write_image,
    [HOL_EXPORT_VIDEO] = write_video,
  };
  HolExport *self = data;

  return writers[self->kind](self, progress, error);
}

static void
on_written (gpointer data, HolStudy *study, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (((HolExport *) data)->path);
  g_autofree char *success = g_strdup_printf (_ ("Saved %s"), name);

  if (hol_study_check (study, _ ("Could Not Export"), error))
    hol_study_notify (study, success);
}

void
hol_export_start (HolExport *self, HolStudy *study, const char *path)
{
  static const HolJobFuncs funcs = { write_file, on_written, (GDestroyNotify) hol_export_unref };
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *title = g_strdup_printf (_ ("Saving %s"), name);

  self->path = g_strdup (path);
  hol_job_start (study, title, &funcs, hol_export_ref (self));
}
