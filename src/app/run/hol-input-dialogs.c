/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-input-dialogs.h"

#include <analysis/gdal/hol-raster.h>
#include <app/study/hol-job.h>
#include <app/study/items/hol-run-item.h>
#include <app/widgets/hol-ask.h>
#include <engine/input/hol-recipe-inputs.h>
#include <glib/gi18n.h>

/* A file on its way to a run. */
typedef struct
{
  GWeakRef page;
  HolRecipe *recipe;
  char *path;
  gboolean is_raster;
  GPtrArray *takers; /* the HolParams that it could be for */

  GtkDropDown *chooser; /* each is NULL unless the dialog has it */
  GtkEditable *part;
} Offer;

static Offer *
offer_new (HolRunPage *page, const char *path)
{
  Offer *self = g_rc_box_new0 (Offer);

  g_weak_ref_init (&self->page, page);
  self->recipe = hol_recipe_copy (hol_run_get_wanted (hol_item_get_run (hol_page_get_item (page))));
  self->path = g_strdup (path);
  self->takers = g_ptr_array_new ();
  return self;
}

static void
offer_clear (gpointer data)
{
  Offer *self = data;

  g_ptr_array_unref (self->takers);
  g_free (self->path);
  hol_recipe_free (self->recipe);
  g_weak_ref_clear (&self->page);
}

static void
offer_unref (gpointer data)
{
  g_rc_box_release_full (data, offer_clear);
}

/* NULL once its run has been closed. */
static HolRunPage *
dup_page (Offer *self)
{
  g_autoptr (HolRunPage) page = g_weak_ref_get (&self->page);

  return page != NULL && gtk_widget_get_root (GTK_WIDGET (page)) != NULL
                 && hol_item_get_run (hol_page_get_item (page)) != NULL
             ? g_steal_pointer (&page)
             : NULL;
}

static void
open_as_table (Offer *self, HolRunPage *page)
{
  gtk_widget_activate_action (GTK_WIDGET (page), "win.open-item", "s", self->path);
}

static void
on_response (Offer *self, const char *response)
{
  g_autoptr (HolRunPage) page = dup_page (self);
  guint chosen = self->chooser != NULL ? gtk_drop_down_get_selected (self->chooser) : 0;
  const char *part = self->part != NULL ? gtk_editable_get_text (self->part) : "";

  if (page != NULL && g_str_equal (response, "table"))
    open_as_table (self, page);
  else if (page != NULL && g_str_equal (response, "use"))
    hol_run_item_read_input (hol_page_get_item (page), g_ptr_array_index (self->takers, chosen),
                             self->path, *part != '\0' ? part : NULL);
}

/* The dialog takes over the reference. */
static void
await_answer (Offer *self, AdwMessageDialog *dialog, gpointer control, const char *label)
{
  gtk_accessible_update_property (control, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  adw_message_dialog_set_extra_child (dialog, control);
  g_object_set_data_full (G_OBJECT (dialog), "offer", self, offer_unref);
  g_signal_connect_swapped (dialog, "response", G_CALLBACK (on_response), self);
}

static gboolean
find_takers (gpointer data, const HolProgress *progress, GError **error)
{
  Offer *self = data;
  const HolSchema *schema = self->recipe->model->schema;
  const HolList *lists[] = { &schema->inputs, &schema->params };

  self->is_raster = hol_file_is_raster (self->path);
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (guint j = 0; j < hol_list_length (lists[i]); j++)
      {
        const HolParam *param = hol_list_get (lists[i], j);
        HolInputKind kind = self->is_raster ? HOL_INPUT_MAP
                            : param->is_input && param->input_kind == HOL_INPUT_TABLE
                                ? HOL_INPUT_TABLE
                                : HOL_INPUT_SERIES;

        if (hol_recipe_check_input_param (self->recipe, param, kind, NULL))
          g_ptr_array_add (self->takers, (gpointer) param);
      }
  return TRUE;
}

/* Labels repeat from group to group, and ids do not. One that the file is named after comes up. */
static GtkDropDown *
new_chooser (Offer *self, const char *name)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  guint likeliest = 0;

  for (guint i = 0; i < self->takers->len; i++)
    {
      const HolNamed *taker = g_ptr_array_index (self->takers, i);

      gtk_string_list_take (labels, g_ascii_strcasecmp (taker->label, taker->id) == 0
                                        ? g_strdup (taker->label)
                                        : g_strdup_printf ("%s (%s)", taker->label, taker->id));
      if (g_str_has_prefix (name, taker->id) && name[strlen (taker->id)] == '.')
        likeliest = i;
    }
  return g_object_new (GTK_TYPE_DROP_DOWN, "model", labels, "selected", likeliest, NULL);
}

static void
ask_for_taker (gpointer data, HolStudy *study, const GError *error)
{
  Offer *self = data;
  g_autoptr (HolRunPage) page = dup_page (self);
  g_autofree char *name = g_filename_display_basename (self->path);
  g_autofree char *heading = g_strdup_printf (_ ("What Is “%s” For?"), name);
  const char *body = _ ("The run starts again, and takes this from the file:");
  GtkRoot *window = page != NULL ? gtk_widget_get_root (GTK_WIDGET (page)) : NULL;

  if (page == NULL)
    return;

  if (self->takers->len == 0 && self->is_raster)
    hol_study_show_error (
        study, _ ("This Model Takes No Map"),
        _ ("A map needs equations on a grid, such as those that Run As opens as a field or a lattice, or a model that declares one."));
  else if (self->takers->len == 0)
    open_as_table (self, page);
  else
    {
      self->chooser = new_chooser (self, name);
      await_answer (
          g_rc_box_acquire (self),
          self->is_raster
              ? hol_ask (window, heading, body, "cancel", _ ("_Cancel"), "use", _ ("_Use"), NULL)
              : hol_ask (window, heading, body, "cancel", _ ("_Cancel"), "table",
                         _ ("_Open as Table"), "use", _ ("_Use"), NULL),
          self->chooser, heading);
    }
}

void
hol_run_page_offer_file (HolRunPage *page, const char *path)
{
  static const HolJobFuncs funcs = { find_takers, ask_for_taker, offer_unref };

  hol_job_start (hol_item_get_study (hol_page_get_item (page)), NULL, &funcs,
                 offer_new (page, path));
}

void
hol_run_page_explain_refusal (HolRunPage *page,
                              const HolParam *param,
                              const char *path,
                              const GError *error)
{
  const char *heading = _ ("Could Not Use the File");
  const char *hint = _ ("Band, variable or column");
  Offer *self;

  if (!g_error_matches (error, HOL_ERROR, HOL_ERROR_UNKNOWN)
      && strstr (error->message, "#") == NULL)
    {
      hol_study_show_error (hol_item_get_study (hol_page_get_item (page)), heading, error->message);
      return;
    }

  self = offer_new (page, path);
  g_ptr_array_add (self->takers, (gpointer) param);
  self->part =
      g_object_new (GTK_TYPE_ENTRY, "placeholder-text", hint, "activates-default", TRUE, NULL);
  await_answer (self,
                hol_ask (gtk_widget_get_root (GTK_WIDGET (page)), heading, error->message, "cancel",
                         _ ("_Cancel"), "use", _ ("_Use"), NULL),
                self->part, hint);
  gtk_widget_grab_focus (GTK_WIDGET (self->part));
}
