/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-new-model.h"

#include <app/study/hol-job.h>
#include <app/study/items/hol-run-item.h>
#include <app/widgets/hol-choose-file.h>
#include <engine/catalog/hol-template.h>
#include <glib/gi18n.h>

struct _HolNewModel
{
  AdwWindow parent_instance;

  char *parent_folder;

  GtkWidget *create_button;
  GtkEditable *name_row;
  AdwComboRow *kind_row;
  AdwActionRow *folder_row;
  GtkLabel *hint;
};

G_DEFINE_FINAL_TYPE (HolNewModel, hol_new_model, ADW_TYPE_WINDOW)

/* In the order of the dialog. One in C has to be built first, and so is left to the command line.
 */
static const struct
{
  const char *language;
  const char *ending;
  const char *hint;
} kinds[] = {
  { "ode", ".ode",
    N_ ("Differential equations, which can also be run with noise, as individuals and in space.") },
  { "web", ".web", N_ ("Plants and animals on a map, from a list of who eats whom.") },
  { "python", ".py", N_ ("Any rules for animals or grids, written with NumPy.") },
};

typedef struct
{
  HolNewModel *dialog;
  HolWindow *window; /* good until its study is shut */
  HolCatalog *catalog;
  guint kind;
  char *folder;
  HolModel *model;
} Job;

static void
show_hint (HolNewModel *self, const GError *error)
{
  gtk_label_set_text (self->hint,
                      error != NULL ? error->message
                                    : _ (kinds[adw_combo_row_get_selected (self->kind_row)].hint));
  (error != NULL ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self->hint),
                                                                            "error");
}

static void
check (HolNewModel *self)
{
  g_autoptr (GError) error = NULL;
  const char *name;

  /* The template is still being built. */
  if (self->parent_folder == NULL)
    return;

  name = gtk_editable_get_text (self->name_row);

  gtk_widget_set_sensitive (self->create_button,
                            *name != '\0' && hol_template_check_name (name, &error));
  show_hint (self, error);
}

static void
set_folder (GtkWidget *widget, const char *path, gpointer unused)
{
  HolNewModel *self = HOL_NEW_MODEL (widget);
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *markup = g_markup_escape_text (shown, -1);

  g_free (self->parent_folder);
  self->parent_folder = g_strdup (path);
  adw_action_row_set_subtitle (self->folder_row, markup);
  check (self);
}

static void
on_choose (HolNewModel *self)
{
  hol_choose_folder (GTK_WIDGET (self), _ ("Where to Put the Model"), set_folder);
}

static gboolean
create (gpointer data, const HolProgress *progress, GError **error)
{
  Job *job = data;
  g_autofree char *name = g_path_get_basename (job->folder);
  g_autofree char *path = g_strconcat (job->folder, "/", name, kinds[job->kind].ending, NULL);

  if (hol_template_create (kinds[job->kind].language, job->folder, error))
    job->model = hol_catalog_open (job->catalog, path, error);
  return job->model != NULL;
}

/* After a failure the dialog stays, so that another name can be tried. */
static void
on_created (gpointer data, HolStudy *study, const GError *error)
{
  Job *job = data;
  g_autoptr (HolRecipe) recipe = error == NULL ? hol_recipe_new (job->model) : NULL;

  if (recipe != NULL)
    {
      gtk_window_close (GTK_WINDOW (job->dialog));
      hol_study_add (study, hol_run_item_new (recipe));
      hol_window_show_panel (job->window, "parameters");
      hol_window_show_panel (job->window, "editor");
    }
  else if (gtk_widget_get_visible (GTK_WIDGET (job->dialog)))
    show_hint (job->dialog, error);
}

static void
job_free (gpointer data)
{
  g_autofree Job *job = data;

  g_clear_pointer (&job->model, hol_model_unref);
  hol_catalog_unref (job->catalog);
  g_object_unref (job->dialog);
  g_free (job->folder);
}

static void
on_create (HolNewModel *self)
{
  static const HolJobFuncs funcs = { create, on_created, job_free };
  HolWindow *window = HOL_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (self)));
  HolStudy *study = hol_window_get_study (window);
  Job job = { g_object_ref (self), window, hol_catalog_ref (hol_study_get_catalog (study)),
              adw_combo_row_get_selected (self->kind_row),
              g_build_filename (self->parent_folder, gtk_editable_get_text (self->name_row),
                                NULL) };

  gtk_widget_set_sensitive (self->create_button, FALSE);
  hol_job_start (study, _ ("Creating the model"), &funcs, g_memdup2 (&job, sizeof job));
}

static void
on_new_model (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  HolNewModel *self = g_object_new (HOL_TYPE_NEW_MODEL, "transient-for", window, NULL);
  const char *study_path = hol_study_get_path (hol_window_get_study (window));
  g_autofree char *folder =
      study_path != NULL ? g_path_get_dirname (study_path) : g_get_current_dir ();

  set_folder (GTK_WIDGET (self), folder, NULL);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->name_row));
}

void
hol_new_model_set_up (HolWindow *window)
{
  g_action_map_add_action_entries (G_ACTION_MAP (window),
                                   &(GActionEntry){ "new-model", on_new_model }, 1, window);
}

static void
hol_new_model_finalize (GObject *object)
{
  g_free (HOL_NEW_MODEL (object)->parent_folder);
  G_OBJECT_CLASS (hol_new_model_parent_class)->finalize (object);
}

static void
hol_new_model_class_init (HolNewModelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_new_model_finalize;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/welcome/hol-new-model.ui");
  gtk_widget_class_bind_template_child (widget_class, HolNewModel, create_button);
  gtk_widget_class_bind_template_child (widget_class, HolNewModel, name_row);
  gtk_widget_class_bind_template_child (widget_class, HolNewModel, kind_row);
  gtk_widget_class_bind_template_child (widget_class, HolNewModel, folder_row);
  gtk_widget_class_bind_template_child (widget_class, HolNewModel, hint);
  gtk_widget_class_bind_template_callback (widget_class, check);
  gtk_widget_class_bind_template_callback (widget_class, on_choose);
  gtk_widget_class_bind_template_callback (widget_class, on_create);
}

static void
hol_new_model_init (HolNewModel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
