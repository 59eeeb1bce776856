/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-export.h"
#include "hol-export-job.h"
#include "hol-export-report.h"
#include "hol-steps-dialog.h"

#include <app/study/items/hol-archived-item.h>
#include <app/study/items/hol-run-item.h>
#include <app/widgets/hol-choose-file.h>
#include <engine/forms/hol-form.h>
#include <engine/hol-command-line.h>
#include <glib/gi18n.h>
#include <render/world/hol-video.h>

/* A video is offered with about so many frames at most. */
#define USUAL_FRAMES (20 * HOL_VIDEO_FRAME_RATE)

static const HolSchema *
get_schema (HolItem *item)
{
  return hol_run_get_model (hol_item_get_run (item))->schema;
}

static gboolean
has_series (HolItem *item)
{
  return HOL_IS_RUN_ITEM (item) ? hol_item_is_started_run (item) : hol_item_has_rows (item);
}

static gboolean
has_grids (HolItem *item)
{
  return hol_item_is_started_run (item) && hol_list_length (&get_schema (item)->grids) > 0;
}

static gboolean
has_view (HolItem *item)
{
  return hol_item_is_started_run (item) && hol_schema_has_view (get_schema (item));
}

/* Files */

static HolExport *
begin (HolWindow *window, HolItem *item, HolExportKind kind)
{
  return hol_export_new (kind, hol_dock_get_page (hol_window_get_dock (window), item));
}

static void
on_path_chosen (GtkWidget *window, const char *path, gpointer export)
{
  hol_export_start (export, hol_window_get_study (window), path);
}

/* Takes over @export. */
static void
choose_path (HolWindow *window, HolExport *export)
{
  static const struct
  {
    const char *title;
    const char *ending;
  } kinds[] = {
    [HOL_EXPORT_SERIES] = { N_ ("Export the Series as CSV"), ".csv" },
    [HOL_EXPORT_AGENTS] = { N_ ("Export the Agents as CSV"), ".csv" },
    [HOL_EXPORT_GRIDS] = { N_ ("Export the Grids as NetCDF"), ".nc" },
    [HOL_EXPORT_IMAGE] = { N_ ("Export the View as PNG"), ".png" },
    [HOL_EXPORT_VIDEO] = { N_ ("Export as MP4, WebM or GIF"), ".mp4" },
  };
  g_autofree char *name = NULL;

  /* A table is named after its file, which is not to be offered for replacing. */
  name = g_strconcat (export->name, export->agents != NULL || export->table != NULL ? "-" : "",
                      export->agents != NULL  ? export->agents->name.id
                      : export->table != NULL ? "series"
                                              : "",
                      kinds[export->kind].ending, NULL);
  hol_choose_new_file (GTK_WIDGET (window), _ (kinds[export->kind].title), name, on_path_chosen,
                       export, (GDestroyNotify) hol_export_unref);
}

static void
export_series (HolWindow *window, gpointer item, GVariant *parameter)
{
  choose_path (window, begin (window, item, HOL_EXPORT_SERIES));
}

static void
export_image (HolWindow *window, gpointer item, GVariant *parameter)
{
  choose_path (window, begin (window, item, HOL_EXPORT_IMAGE));
}

static void
export_agents (HolWindow *window, gpointer item, GVariant *id)
{
  g_autoptr (HolExport) export = begin (window, item, HOL_EXPORT_AGENTS);

  export->agents = hol_list_find (&get_schema (item)->tables, g_variant_get_string (id, NULL));
  if (export->agents != NULL)
    choose_path (window, g_steal_pointer (&export));
}

static void
on_steps_chosen (HolStepsDialog *dialog, const char *response, HolExport *export)
{
  hol_steps_dialog_get_steps (dialog, &export->from, &export->to, &export->every);
  choose_path (HOL_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (dialog))),
               hol_export_ref (export));
}

static void
drop_export (gpointer export, GClosure *closure)
{
  hol_export_unref (export);
}

/* Takes over @export. */
static void
choose_steps (HolWindow *window, HolExport *export, const char *heading)
{
  HolStepsDialog *dialog = hol_steps_dialog_new (GTK_WINDOW (window), heading, export);

  g_signal_connect_data (dialog, "response::export", G_CALLBACK (on_steps_chosen), export,
                         drop_export, G_CONNECT_DEFAULT);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
export_grids (HolWindow *window, gpointer item, GVariant *parameter)
{
  choose_steps (window, begin (window, item, HOL_EXPORT_GRIDS), _ ("Export Grids"));
}

static void
export_video (HolWindow *window, gpointer item, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;
  HolExport *export;

  hol_video_check_name (".mp4", &error);
  if (!hol_study_check (hol_window_get_study (window), _ ("Could Not Export"), error))
    return;

  export = begin (window, item, HOL_EXPORT_VIDEO);
  export->from = 0;
  export->to = export->run->step;
  export->every = MAX ((export->to + USUAL_FRAMES - 1) / USUAL_FRAMES, 1);
  choose_steps (window, export, _ ("Export Video"));
}

/* The command line */

static char *
name_model (HolItem *item, const HolModel *model, GError **error)
{
  HolCatalog *catalog = hol_study_get_catalog (hol_item_get_study (item));
  HolDocument *document = hol_item_get_document (item);

  if (g_ptr_array_find (hol_catalog_get_models (catalog), model->ode != NULL ? model->ode : model,
                        NULL))
    return g_strdup (model->schema->id);
  if (document != NULL && !hol_document_is_modified (document)
      && !hol_document_is_shipped (document) && hol_document_get_problem (document) == NULL)
    {
      g_autofree char *path = g_canonicalize_filename (model->path, NULL);

      return hol_form_join_name (model, path);
    }

  g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("its model is not in a file of its own"));
  return NULL;
}

static guint
number_run (HolItem *item)
{
  GPtrArray *items = hol_study_get_items (hol_item_get_study (item));
  guint number = 1;

  for (guint i = 0; items->pdata[i] != item; i++)
    number += HOL_IS_RUN_ITEM (items->pdata[i]) || HOL_IS_ARCHIVED_ITEM (items->pdata[i]);
  return number;
}

static void
copy (HolWindow *window, const char *line, const char *message)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), line);
  hol_study_notify (hol_window_get_study (window), message);
}

static void
copy_replay (HolWindow *window, HolItem *item, const char *obstacle)
{
  HolStudy *study = hol_window_get_study (window);
  g_autofree char *text = NULL;

  if (hol_study_get_path (study) != NULL && !hol_study_is_modified (study))
    {
      text = hol_format_replay_command (hol_study_get_path (study), number_run (item));
      copy (window, text, _ ("Copied a command that replays this run from the study"));
      return;
    }

  text = g_strdup_printf (_ ("No options of “holling run” give this run, since %s. Pause, save the "
                             "study and copy again, for a command that replays it from the study."),
                          obstacle);
  hol_study_show_error (study, _ ("Save the Study First"), text);
}

static void
copy_command (HolWindow *window, gpointer item, GVariant *parameter)
{
  g_autoptr (HolBranch) branch = hol_run_copy_branch (hol_item_get_run (item));
  g_autoptr (GError) obstacle = NULL;
  g_autofree char *model = name_model (item, branch->recipe->model, &obstacle);
  g_autofree char *line =
      model != NULL ? hol_branch_format_command (branch, model, &obstacle) : NULL;

  if (obstacle == NULL)
    copy (window, line, _ ("Copied a command that computes this run"));
  else
    copy_replay (window, item, obstacle->message);
}

/* Setting up */

static void
list_agents (GMenu *menu, const HolList *tables)
{
  for (guint i = 0; i < hol_list_length (tables); i++)
    {
      const HolNamed *table = hol_list_get (tables, i);
      g_autoptr (GString) label = g_string_new (NULL);
      g_autofree char *action = g_strconcat ("win.export-agents::", table->id, NULL);

      /* A lone underscore would mark a mnemonic. */
      g_string_printf (label, _ ("%s as CSV…"), table->label);
      g_string_replace (label, "_", "__", 0);
      g_menu_append (menu, label->str, action);
    }
}

static void
on_selected (HolStudy *study, GParamSpec *pspec, GMenu *menu)
{
  HolItem *item = hol_study_get_selected (study);

  g_menu_remove_all (menu);
  if (HOL_IS_RUN_ITEM (item))
    list_agents (menu, &get_schema (item)->tables);
}

void
hol_export_set_up (HolWindow *window, GMenu *agents_menu)
{
  static const HolItemAction actions[] = {
    { "export-series", export_series, has_series },
    { "export-agents", export_agents, hol_item_is_started_run, "s" },
    { "export-grids", export_grids, has_grids },
    { "export-image", export_image, has_view },
    { "export-video", export_video, has_view },
    { "copy-command", copy_command, hol_item_is_started_run },
  };

  hol_window_add_item_actions (window, actions, G_N_ELEMENTS (actions));
  hol_export_report_set_up (window);
  g_signal_connect_object (hol_window_get_study (window), "notify::selected",
                           G_CALLBACK (on_selected), agents_menu, G_CONNECT_DEFAULT);
}
