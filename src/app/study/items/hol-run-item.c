/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run-item-private.h"

#include <engine/forms/hol-form.h>
#include <engine/sweep/hol-replicates.h>
#include <glib/gi18n.h>
#include <holling/host/hol-values.h>

G_DEFINE_FINAL_TYPE (HolRunItem, hol_run_item, HOL_TYPE_ITEM)

static HolClock *
get_clock (HolRunItem *self)
{
  return hol_study_get_clock (hol_item_get_study (self));
}

static guint64
get_step (HolRunItem *self)
{
  return hol_run_get_snapshot (self->run)->world->step;
}

HolRunItem *
hol_run_item_new (const HolRecipe *recipe)
{
  HolSchema *schema = recipe->model->schema;
  HolRunItem *self = g_object_new (HOL_TYPE_RUN_ITEM, "name", schema->name, NULL);

  self->recipe = hol_recipe_copy (recipe);
  self->display = hol_display_new (schema);
  return self;
}

HolRunItem *
hol_run_item_new_from_branch (const HolBranch *branch)
{
  HolRunItem *self = hol_run_item_new (branch->recipe);

  self->branch = hol_branch_copy (branch);
  return self;
}

HolRun *
hol_item_get_run (gpointer item)
{
  return HOL_IS_RUN_ITEM (item) ? HOL_RUN_ITEM (item)->run : NULL;
}

HolLiveOverlay *
hol_run_item_get_overlay (HolRunItem *self)
{
  return self->overlay;
}

HolDocument *
hol_item_get_document (gpointer item)
{
  return HOL_IS_RUN_ITEM (item) ? HOL_RUN_ITEM (item)->document : NULL;
}

gboolean
hol_item_is_started_run (HolItem *item)
{
  return hol_item_get_run (item) != NULL && hol_run_get_recipe (hol_item_get_run (item)) != NULL;
}

/* Takes the name and the settings of @other, but for those whose keys begin as in @unwanted. */
static void
take_after (HolRunItem *self, HolRunItem *other, const char *const *unwanted)
{
  GHashTableIter iter;
  gpointer key;

  hol_run_item_write_settings (other);
  hol_item_set_name (self, hol_item_get_name (other));
  hol_dict_add_all (hol_item_get_settings (self), hol_item_get_settings (other));
  for (; *unwanted != NULL; unwanted++)
    for (g_hash_table_iter_init (&iter, hol_item_get_settings (self));
         g_hash_table_iter_next (&iter, &key, NULL);)
      if (g_str_has_prefix (key, *unwanted))
        g_hash_table_iter_remove (&iter);
}

static void
take_after_twin (HolRunItem *self, HolRunItem *twin)
{
  take_after (self, twin, (const char *[]){ "compare.", "family", HOL_VIEWED_KEY, NULL });
}

static HolRunItem *
make_twin (HolRunItem *self, const HolBranch *branch)
{
  HolRunItem *twin = hol_run_item_new_from_branch (branch);

  take_after_twin (twin, self);
  return twin;
}

static void
name_as_fork (HolRunItem *self, guint64 step)
{
  /* Translators: the name of a new run: that of its parent, and the step where they part. */
  g_autofree char *name =
      g_strdup_printf (_ ("%s, fork at %lu"), hol_item_get_name (self), (gulong) step);

  hol_item_set_name (self, name);
}

void
hol_run_item_pass_for_fork (HolRunItem *self, HolRunItem *parent, guint64 step)
{
  take_after_twin (self, parent);
  name_as_fork (self, step);
}

HolRunItem *
hol_run_item_fork (HolRunItem *self)
{
  g_autoptr (HolBranch) branch = hol_run_copy_branch_so_far (self->run);
  HolRunItem *fork;

  if (hol_run_item_is_rebuilt (self))
    {
      hol_run_item_fork_rebuilt (self);
      return NULL;
    }

  fork = hol_run_item_new_from_branch (branch);
  hol_run_item_pass_for_fork (fork, self, get_step (self));
  return hol_study_add_beside (hol_item_get_study (self), fork, self);
}

HolRunItem *
hol_run_item_duplicate (HolRunItem *self)
{
  g_autoptr (HolBranch) branch = hol_run_copy_branch (self->run);
  HolRunItem *copy = make_twin (self, branch);

  hol_run_item_share_band (self, copy);
  return hol_study_add_beside (hol_item_get_study (self), copy, self);
}

/* The item under the user's hand goes on as the fork, and the old branch moves out with its name.
 */
static void
on_forked (HolRunItem *self, const HolBranch *abandoned)
{
  HolStudy *study = hol_item_get_study (self);
  HolRunItem *old = make_twin (self, abandoned);

  hol_run_item_share_band (self, old);
  name_as_fork (self, get_step (self));
  hol_study_add_beside (study, old, self);
  hol_study_select (study, self);
  hol_study_notify (study, _ ("Changing the past forked the run. The old branch is kept."));
}

HolRunItem *
hol_run_item_new_successor (HolRunItem *self, const HolRecipe *recipe)
{
  HolRunItem *fresh = hol_run_item_new (recipe);

  take_after (fresh, self, (const char *[]){ "overlay", "warp", "shown_step", NULL });
  if (g_str_equal (hol_item_get_name (self), self->recipe->model->schema->name))
    hol_item_set_name (fresh, recipe->model->schema->name);
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);
  fresh->document = g_steal_pointer (&self->document);
  self->is_superseded = TRUE;
  return fresh;
}

void
hol_run_item_swap_recipe (HolRunItem *self, const HolRecipe *recipe)
{
  HolRunItem *fresh = hol_run_item_new (recipe);

  take_after (fresh, self, (const char *[]){ "shown_step", NULL });
  g_set_object (&fresh->document, self->document);
  fresh->is_superseded = self->is_superseded;
  hol_study_swap (hol_item_get_study (self), self, fresh);
}

static void
restart_as (HolRunItem *self, HolModel *model, HolDocument *document)
{
  g_auto (GStrv) kept = NULL;
  g_autoptr (HolRecipe) recipe = hol_recipe_new_like (model, hol_run_get_wanted (self->run), &kept);
  g_autofree char *names = g_strjoinv (", ", kept);
  g_autofree char *news = g_strdup_printf (_ ("restarted, with your values of %s"), names);
  HolRunItem *fresh = hol_run_item_new_successor (self, recipe);

  if (self->noted.recipe->journal->len > 0 || self->band != NULL)
    hol_study_supersede (hol_item_get_study (self), self, fresh);
  else
    hol_study_replace (hol_item_get_study (self), self, fresh);
  if (kept[0] != NULL)
    hol_document_tell (document, news);
}

static void
on_model_ready (HolRunItem *self, HolModel *model, HolDocument *document)
{
  HolForm form = self->recipe->model->form;
  g_autoptr (GError) error = NULL;
  g_autoptr (HolModel) wanted =
      form != HOL_FORM_ODE ? hol_form_make (model, form, &error) : hol_model_ref (model);

  if (error != NULL)
    hol_document_tell (document, error->message);
  else
    restart_as (self, wanted, document);
}

static gboolean
are_alike (const HolRecipe *a, const HolRecipe *b)
{
  return a->seed == b->seed && a->backend == b->backend
         && hol_recipes_are_replicates (a, b, G_MAXUINT64);
}

static void
note_recipe (HolRunItem *self, const HolRecipe *recipe)
{
  if (are_alike (recipe, self->noted.recipe))
    return;

  hol_recipe_free (self->noted.recipe);
  self->noted.recipe = hol_recipe_copy (recipe);
  hol_item_note_change (self, HOL_CHANGE_WORK);
}

static void
on_run_changed (HolRunItem *self)
{
  const HolRunStatus *status = hol_run_get_status (self->run);

  if (hol_run_get_recipe (self->run) != NULL)
    {
      g_clear_pointer (&self->branch, hol_branch_free);
      g_clear_pointer (&self->before_restart, hol_branch_free);
      note_recipe (self, hol_run_get_recipe (self->run));
      if (status->reach != self->noted.reach)
        hol_item_note_change (self, HOL_CHANGE_MINOR);
      self->noted.reach = status->reach;
    }

  for (; self->noted.n_edits < status->n_edits; self->noted.n_edits++)
    {
      GQuark reset = hol_clock_take_reset (get_clock (self), self->run);

      hol_item_note_edit (self, reset != 0 ? reset : self->shared_edit);
    }
  if (!hol_run_is_busy (self->run))
    self->shared_edit = 0;
  hol_item_emit_changed (self);
}

static void
on_clock_changed (HolRunItem *self, HolClock *clock)
{
  g_autofree char *group = g_steal_pointer (&self->noted.group);
  gboolean is_relinked = !g_str_equal (group, hol_clock_get_group (clock, self->run));
  double time_scale = hol_clock_get_time_scale (clock, self->run);

  if (is_relinked || time_scale != self->noted.time_scale)
    hol_item_note_change (self, HOL_CHANGE_MINOR);
  self->noted.group = g_strdup (hol_clock_get_group (clock, self->run));
  self->noted.time_scale = time_scale;
  if (is_relinked)
    hol_run_item_rejoin_family (self);
}

/* A branch has the values in force, and not those that were waiting for a restart. */
static HolRun *
resume (HolRunItem *self)
{
  HolRun *run = hol_run_reopen (self->branch, self->before_restart);
  const HolList *params = &self->recipe->model->schema->params;

  for (guint i = 0; i < hol_list_length (params); i++)
    if ((((const HolParam *) hol_list_get (params, i))->flags & HOL_PARAM_ON_RESET)
        && self->recipe->values[i] != self->branch->recipe->values[i])
      hol_run_set_value (run, hol_list_get (params, i), self->recipe->values[i]);
  return run;
}

static void
hol_run_item_open (HolItem *item)
{
  HolRunItem *self = HOL_RUN_ITEM (item);
  HolModel *model = self->recipe->model;

  self->run = self->branch != NULL ? resume (self) : hol_run_new (self->recipe);
  self->overlay = hol_live_overlay_new (item, self->run);
  hol_clock_add_run (get_clock (self), self->run);
  hol_run_item_read_settings (self);

  /* A model as it comes is nobody's work. */
  self->noted.recipe = hol_recipe_new (model);
  self->noted.reach = self->branch != NULL ? self->branch->last->world->step : 0;
  self->noted.n_edits = 0;
  note_recipe (self, self->branch != NULL ? self->branch->recipe : self->recipe);
  self->noted.group = g_strdup (hol_clock_get_group (get_clock (self), self->run));
  on_clock_changed (self, get_clock (self));

  g_signal_connect_swapped (self->run, "changed", G_CALLBACK (on_run_changed), self);
  g_signal_connect_swapped (self->run, "forked", G_CALLBACK (on_forked), self);
  g_signal_connect_swapped (self->run, "restart-wanted",
                            G_CALLBACK (hol_run_item_restart_if_rebuilt), self);
  g_signal_connect_swapped (get_clock (self), "changed", G_CALLBACK (on_clock_changed), self);

  if (self->document == NULL && !self->is_superseded)
    g_set_object (&self->document, hol_run_item_find_family_document (self));
  if (self->document == NULL && !self->is_superseded && model->path != NULL)
    self->document = hol_document_new (hol_item_get_study (self), model);
  if (self->document != NULL)
    {
      g_signal_connect_swapped (self->document, "model-ready", G_CALLBACK (on_model_ready), self);
      hol_document_set_watching (self->document, TRUE);
    }
}

static gboolean
shares_document (HolRunItem *self)
{
  GPtrArray *items = hol_study_get_items (hol_item_get_study (self));

  for (guint i = 0; i < items->len; i++)
    if (items->pdata[i] != self && hol_item_get_document (items->pdata[i]) == self->document)
      return TRUE;
  return FALSE;
}

/* They are most of a run's memory, and only make rewinding quicker. */
static void
drop_checkpoints (HolBranch *branch)
{
  if (branch != NULL)
    g_clear_pointer (&branch->checkpoints, g_ptr_array_unref);
}

static void
hol_run_item_close (HolItem *item)
{
  HolRunItem *self = HOL_RUN_ITEM (item);

  hol_run_item_write_settings (self);
  hol_recipe_free (self->recipe);
  self->recipe = hol_recipe_copy (hol_run_get_wanted (self->run));
  if (self->branch == NULL)
    {
      self->branch = hol_run_copy_branch (self->run);
      self->before_restart = hol_run_copy_branch_before_restart (self->run);
    }
  drop_checkpoints (self->branch);
  drop_checkpoints (self->before_restart);

  if (self->document != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->document, self);
      if (!shares_document (self))
        hol_document_set_watching (self->document, FALSE);
    }
  g_signal_handlers_disconnect_by_data (get_clock (self), self);
  g_signal_handlers_disconnect_by_data (self->run, self);
  hol_clock_remove_run (get_clock (self), self->run);
  g_clear_pointer (&self->noted.group, g_free);
  g_clear_pointer (&self->noted.recipe, hol_recipe_free);
  g_clear_pointer (&self->overlay, hol_live_overlay_free);
  g_clear_object (&self->run);
}

HolStoredRun *
hol_run_item_store_run (HolRunItem *self)
{
  g_autoptr (HolBranch) branch =
      self->branch != NULL ? hol_branch_copy (self->branch) : hol_run_copy_branch (self->run);

  return branch != NULL ? hol_stored_run_new_for_branch (branch, NULL)
                        : hol_stored_run_new_for_recipe (hol_run_get_wanted (self->run));
}

static HolStoredItem *
hol_run_item_store (HolItem *item, HolStoredStudy *stored)
{
  HolRunItem *self = HOL_RUN_ITEM (item);
  g_autoptr (HolStoredRun) run = hol_run_item_store_run (self);
  HolStoredItem *stored_item = hol_stored_study_add_run (stored, hol_item_get_name (self), run);

  if (hol_run_item_get_band (self) != NULL)
    stored_item->band = hol_envelope_ref (self->band);
  hol_run_item_write_settings (self);
  return stored_item;
}

static void
hol_run_item_get_plot_data (HolItem *item, HolPlotData *data)
{
  HolRunItem *self = HOL_RUN_ITEM (item);
  const HolOverlay *overlay = hol_live_overlay_get_result (self->overlay);

  data->run = self->run;
  data->schema = hol_run_get_model (self->run)->schema;
  data->series = hol_run_get_series (self->run);
  data->envelope = hol_run_item_get_band (self);
  data->palette = self->palette;
  memcpy (data->pair, hol_live_overlay_get_settings (self->overlay)->columns, sizeof data->pair);

  /* The duration of a run that is meant to end is only a limit, and far too long an axis. */
  if (data->schema->finished_message == NULL)
    hol_run_get_recent_times (self->run, &data->recent_from, &data->recent_to);
  if (overlay == NULL)
    return;

  data->curve = overlay->curve;
  data->curve_label = overlay->schema->name;
  if (overlay->mode == HOL_OVERLAY_FITTED)
    {
      data->fitted_from = overlay->from;
      data->fitted_to = overlay->to;
    }
}

/* The status of a busy run may be out of date, and a command that it cannot obey does no harm. */
static gboolean
revise (HolRun *run, gboolean is_possible, void (*command) (HolRun *run))
{
  if (!is_possible && !hol_run_is_busy (run))
    return FALSE;

  command (run);
  return TRUE;
}

static gboolean
hol_run_item_undo (HolItem *item)
{
  HolRun *run = hol_item_get_run (item);

  return revise (run, hol_run_get_status (run)->can_undo, hol_run_undo);
}

static gboolean
hol_run_item_redo (HolItem *item)
{
  HolRun *run = hol_item_get_run (item);

  return revise (run, hol_run_get_status (run)->can_redo, hol_run_redo);
}

static void
hol_run_item_finalize (GObject *object)
{
  HolRunItem *self = HOL_RUN_ITEM (object);

  g_clear_pointer (&self->band_recipe, hol_recipe_free);
  g_clear_pointer (&self->band, hol_envelope_unref);
  g_clear_object (&self->document);
  g_clear_pointer (&self->display, hol_display_free);
  g_clear_pointer (&self->palette, g_hash_table_unref);
  g_clear_pointer (&self->branch, hol_branch_free);
  g_clear_pointer (&self->before_restart, hol_branch_free);
  hol_recipe_free (self->recipe);

  G_OBJECT_CLASS (hol_run_item_parent_class)->finalize (object);
}

static void
hol_run_item_class_init (HolRunItemClass *klass)
{
  HolItemClass *item_class = HOL_ITEM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_run_item_finalize;
  item_class->store = hol_run_item_store;
  item_class->open = hol_run_item_open;
  item_class->close = hol_run_item_close;
  item_class->get_plot_data = hol_run_item_get_plot_data;
  item_class->undo = hol_run_item_undo;
  item_class->redo = hol_run_item_redo;
  item_class->setting_changed = hol_run_item_take_display_setting;

  g_signal_new ("display-changed", HOL_TYPE_RUN_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("input-refused", HOL_TYPE_RUN_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 3, G_TYPE_POINTER, G_TYPE_STRING, G_TYPE_POINTER);
}

static void
hol_run_item_init (HolRunItem *self)
{
}
