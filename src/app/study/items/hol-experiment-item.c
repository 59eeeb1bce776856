/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-experiment-item.h"

#include <app/study/hol-recomputer.h>
#include <engine/recipe/hol-recipe-setting.h>
#include <engine/sweep/hol-merge.h>
#include <glib/gi18n.h>

/* The folder is read again after so many milliseconds, or so many times as long as it took. */
#define BUSY_INTERVAL 250
#define IDLE_INTERVAL 3000
#define REST_FACTOR 10

#define BASE_KEY "design.base"

/* To compute a store; or to create one, given a design; or else only to open a folder. */
typedef struct
{
  HolStore *store;
  char *folder;
  HolRecipe *base;
  HolDesign *design;
  HolProtocol protocol;

  HolStore *opened;
  int seconds_left; /* atomic */
  char *notice;     /* atomic; one that is yet to be shown, or empty to withdraw the last */
} Work;

typedef struct
{
  HolFindings *findings;
  HolStoredSweep *copy; /* which is made again if the folder has more */
} Reading;

struct _HolExperimentItem
{
  HolItem parent_instance;

  HolRecipe *base;
  HolStore *store;
  HolFindings *findings;
  char *failure;
  char *notice;
  HolStoredSweep *copy; /* what is saved, so that saving needs nothing of the folder */

  Work wanted; /* owns its folder and design; it is taken up again after being closed */
  gboolean is_busy;
  HolRecomputer *worker;
  HolRecomputer *reader;
  gint64 reading_since;
};

G_DEFINE_FINAL_TYPE (HolExperimentItem, hol_experiment_item, HOL_TYPE_ITEM)

static guint plan_changed_signal;

static void
set_failure (HolExperimentItem *self, const GError *error)
{
  g_free (self->failure);
  self->failure = error != NULL ? g_utf8_make_valid (error->message, -1) : NULL;
}

gboolean
hol_experiment_item_get_asked (HolExperimentItem *self, guint *outcome, int *x, int *y)
{
  return hol_plan_get_asked (self->store->plan, hol_item_get_settings (self), outcome, x, y);
}

static gpointer
prepare_reading (gpointer owner)
{
  HolExperimentItem *self = owner;
  Reading reading;
  guint outcome;
  int x, y;

  if (self->store == NULL)
    return NULL;

  self->reading_since = g_get_monotonic_time ();
  reading = (Reading){ hol_findings_new (self->store), hol_stored_sweep_ref (self->copy) };
  hol_experiment_item_get_asked (self, &outcome, &x, &y);
  hol_findings_ask (reading.findings, outcome, x, y);
  return g_memdup2 (&reading, sizeof reading);
}

static gboolean
read_folder (gpointer data, GCancellable *cancellable, GError **error)
{
  Reading *reading = data;
  const HolSweepCount *count = &reading->findings->count;

  if (!hol_findings_read (reading->findings, cancellable, error))
    return FALSE;
  if (count->n_ok + count->n_failed <= reading->copy->n_results
      && count->n_ok <= reading->copy->n_results - reading->copy->n_failed)
    return TRUE;

  hol_stored_sweep_unref (reading->copy);
  reading->copy = hol_stored_sweep_new_for_store (reading->findings->store, cancellable, error);
  return reading->copy != NULL;
}

static void
reading_free (gpointer data)
{
  g_autofree Reading *reading = data;

  g_clear_pointer (&reading->findings, hol_findings_free);
  g_clear_pointer (&reading->copy, hol_stored_sweep_unref);
}

/* Takes over @copy. */
static void
set_copy (HolExperimentItem *self, HolStoredSweep *copy)
{
  if (copy != self->copy)
    hol_item_note_change (self, HOL_CHANGE_MINOR);
  g_clear_pointer (&self->copy, hol_stored_sweep_unref);
  self->copy = copy;
}

static void
on_read (gpointer owner, gpointer data, const GError *error)
{
  HolExperimentItem *self = owner;
  Reading *reading = data;
  gint64 rest =
      REST_FACTOR * (g_get_monotonic_time () - self->reading_since) / G_TIME_SPAN_MILLISECOND;

  if (error != NULL)
    set_failure (self, error);
  else
    {
      g_clear_pointer (&self->findings, hol_findings_free);
      self->findings = g_steal_pointer (&reading->findings);
      set_copy (self, g_steal_pointer (&reading->copy));
      if (hol_sweep_count_get_left (&self->findings->count) > 0)
        hol_recomputer_queue (self->reader,
                              MAX (rest, self->is_busy ? BUSY_INTERVAL : IDLE_INTERVAL));
    }
  hol_item_emit_changed (self);
}

void
hol_experiment_item_ask (HolExperimentItem *self, guint outcome, int x, int y)
{
  hol_plan_set_asked (hol_item_get_settings (self), outcome, x, y);
  hol_item_note_change (self, HOL_CHANGE_MINOR);
  hol_recomputer_restart (self->reader);
}

HolRecipe *
hol_experiment_item_dup_base_for (HolExperimentItem *self, const HolDesign *design)
{
  HolRecipe *base = hol_recipe_copy (self->base);

  for (guint i = 0; i < design->factors->len; i++)
    {
      const HolParam *param =
          hol_list_find (&base->model->schema->params, hol_design_get_factor (design, i)->id);

      for (guint j = base->journal->len; j-- > 0;)
        if (g_array_index (base->journal, HolEvent, j).param == param)
          g_array_remove_index (base->journal, j);
    }
  return base;
}

static gpointer
prepare_work (gpointer owner)
{
  HolExperimentItem *self = owner;
  Work work = self->wanted;

  work.folder = g_strdup (work.folder);
  work.seconds_left = -1;
  if (work.design != NULL)
    {
      hol_design_ref (work.design);
      work.base = hol_experiment_item_dup_base_for (self, work.design);
    }
  else if (work.folder == NULL)
    work.store = hol_store_ref (self->store);
  return g_memdup2 (&work, sizeof work);
}

static void
work_clear (Work *work)
{
  g_clear_pointer (&work->opened, hol_store_unref);
  g_clear_pointer (&work->design, hol_design_unref);
  g_clear_pointer (&work->base, hol_recipe_free);
  g_clear_pointer (&work->folder, g_free);
  g_clear_pointer (&work->notice, g_free);
  g_clear_pointer (&work->store, hol_store_unref);
}

static void
work_free (gpointer work)
{
  work_clear (work);
  g_free (work);
}

static void
note_progress (const HolSweepCount *count, double seconds_left, gpointer work)
{
  g_atomic_int_set (&((Work *) work)->seconds_left, (int) fmin (ceil (seconds_left), G_MAXINT));
}

static void
note_notice (const char *notice, gpointer work)
{
  g_free (g_atomic_pointer_exchange (&((Work *) work)->notice,
                                     g_strdup (notice != NULL ? notice : "")));
}

static gboolean
do_work (gpointer data, GCancellable *cancellable, GError **error)
{
  Work *work = data;
  HolSweepOptions options = { HOL_WHOLE_SWEEP, .patience = { 0, note_notice, work },
                              .progress = note_progress, .user_data = work };
  g_auto (HolMergeReport) report = { 0 };
  g_autoptr (HolPlan) plan = NULL;
  HolSweepCount count;

  if (work->store != NULL)
    return hol_sweep_compute (work->store, &options, &count, cancellable, error)
           && hol_sweep_merge (work->store, &report, cancellable, error);

  if (work->design == NULL)
    work->opened = hol_store_open (work->folder, error);
  else if ((plan = hol_plan_new (work->base, work->design, &work->protocol, error)) != NULL)
    work->opened = hol_store_create (work->folder, plan, error);
  return work->opened != NULL;
}

static void
set_busy (HolExperimentItem *self, gboolean is_busy, const GError *error)
{
  self->is_busy = is_busy;
  g_clear_pointer (&self->notice, g_free);
  set_failure (self, error);
  if (is_busy)
    hol_recomputer_restart (self->worker);
  else
    hol_recomputer_cancel (self->worker);
  hol_recomputer_restart (self->reader);
  hol_item_emit_changed (self);
}

static void
on_work_done (gpointer owner, gpointer data, const GError *error)
{
  HolExperimentItem *self = owner;
  Work *work = data;

  work_clear (&self->wanted);
  if (work->opened != NULL)
    {
      g_clear_pointer (&self->findings, hol_findings_free);
      g_clear_pointer (&self->store, hol_store_unref);
      self->store = hol_store_ref (work->opened);
      set_copy (self, hol_stored_sweep_new (self->store->plan, self->store->folder));
      g_signal_emit (self, plan_changed_signal, 0);
    }
  if (work->design != NULL)
    hol_item_note_change (self, HOL_CHANGE_WORK);
  set_busy (self, work->opened != NULL && work->design != NULL, error);
}

void
hol_experiment_item_start (HolExperimentItem *self,
                           HolDesign *design,
                           const HolProtocol *protocol,
                           const char *folder)
{
  g_return_if_fail (self->base != NULL && !self->is_busy);

  self->wanted = (Work){ .folder = g_strdup (folder),
                         .design = hol_design_ref (design),
                         .protocol = *protocol };
  set_busy (self, TRUE, NULL);
}

void
hol_experiment_item_resume (HolExperimentItem *self)
{
  g_return_if_fail (self->store != NULL && !self->is_busy);

  set_busy (self, TRUE, NULL);
}

void
hol_experiment_item_stop (HolExperimentItem *self)
{
  work_clear (&self->wanted);
  set_busy (self, FALSE, NULL);
}

gboolean
hol_experiment_item_is_busy (HolExperimentItem *self)
{
  return self->is_busy;
}

const HolRecipe *
hol_experiment_item_get_base (HolExperimentItem *self)
{
  return self->base;
}

HolStore *
hol_experiment_item_get_store (HolExperimentItem *self)
{
  return self->store;
}

const HolFindings *
hol_experiment_item_get_findings (HolExperimentItem *self)
{
  return self->findings;
}

const char *
hol_experiment_item_get_failure (HolExperimentItem *self)
{
  return self->failure;
}

const char *
hol_experiment_item_get_notice (HolExperimentItem *self)
{
  Work *work = self->is_busy ? hol_recomputer_get_job (self->worker) : NULL;
  char *fresh = work != NULL ? g_atomic_pointer_exchange (&work->notice, NULL) : NULL;

  if (fresh != NULL)
    {
      g_free (self->notice);
      self->notice = fresh;
    }
  return self->notice != NULL && *self->notice != '\0' ? self->notice : NULL;
}

int
hol_experiment_item_get_seconds_left (HolExperimentItem *self)
{
  Work *work = hol_recomputer_get_job (self->worker);

  return work != NULL ? g_atomic_int_get (&work->seconds_left) : -1;
}

HolExperimentItem *
hol_experiment_item_new (const HolRecipe *base)
{
  g_autofree char *name = g_strdup_printf (_ ("Experiment on %s"), base->model->schema->name);
  HolExperimentItem *self = g_object_new (HOL_TYPE_EXPERIMENT_ITEM, "name", name, NULL);

  self->base = hol_recipe_copy (base);
  hol_dict_set_recipe (hol_item_get_settings (self), BASE_KEY, base);
  return self;
}

HolExperimentItem *
hol_experiment_item_new_for_folder (const char *folder)
{
  g_autofree char *path = g_canonicalize_filename (folder, NULL);
  g_autofree char *name = g_filename_display_basename (path);
  HolExperimentItem *self = g_object_new (HOL_TYPE_EXPERIMENT_ITEM, "name", name, NULL);

  self->wanted.folder = g_steal_pointer (&path);
  self->is_busy = TRUE;
  return self;
}

HolExperimentItem *
hol_experiment_item_load (const HolStoredItem *stored,
                          HolCatalog *catalog,
                          const char *study_path,
                          GCancellable *cancellable)
{
  HolExperimentItem *self = g_object_new (HOL_TYPE_EXPERIMENT_ITEM, NULL);
  const char *base = hol_dict_get (stored->settings, "", BASE_KEY);
  g_autoptr (GError) error = NULL;

  /* Results can be shown without the model. */
  if (base != NULL)
    self->base = hol_recipe_open_setting (base, NULL, catalog, study_path,
                                          stored->sweep == NULL ? &error : NULL);
  if (stored->sweep != NULL)
    {
      self->copy = hol_stored_sweep_ref (stored->sweep);
      self->store = hol_stored_sweep_unpack (stored->sweep, cancellable, &error);
    }
  set_failure (self, error);
  return self;
}

static void
hol_experiment_item_open (HolItem *item)
{
  HolExperimentItem *self = HOL_EXPERIMENT_ITEM (item);

  if (self->is_busy)
    hol_recomputer_restart (self->worker);
  hol_recomputer_restart (self->reader);
}

static void
hol_experiment_item_close (HolItem *item)
{
  hol_recomputer_cancel (HOL_EXPERIMENT_ITEM (item)->worker);
  hol_recomputer_cancel (HOL_EXPERIMENT_ITEM (item)->reader);
}

static HolStoredItem *
hol_experiment_item_store (HolItem *item, HolStoredStudy *stored)
{
  return hol_stored_study_add_sweep (stored, hol_item_get_name (item),
                                     HOL_EXPERIMENT_ITEM (item)->copy);
}

static void
hol_experiment_item_finalize (GObject *object)
{
  HolExperimentItem *self = HOL_EXPERIMENT_ITEM (object);

  hol_recomputer_free (self->reader);
  hol_recomputer_free (self->worker);
  work_clear (&self->wanted);
  g_clear_pointer (&self->copy, hol_stored_sweep_unref);
  g_clear_pointer (&self->findings, hol_findings_free);
  g_clear_pointer (&self->store, hol_store_unref);
  g_clear_pointer (&self->base, hol_recipe_free);
  g_free (self->failure);
  g_free (self->notice);

  G_OBJECT_CLASS (hol_experiment_item_parent_class)->finalize (object);
}

static void
hol_experiment_item_class_init (HolExperimentItemClass *klass)
{
  HolItemClass *item_class = HOL_ITEM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_experiment_item_finalize;
  item_class->store = hol_experiment_item_store;
  item_class->open = hol_experiment_item_open;
  item_class->close = hol_experiment_item_close;

  plan_changed_signal = g_signal_new ("plan-changed", HOL_TYPE_EXPERIMENT_ITEM, G_SIGNAL_RUN_LAST,
                                      0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
hol_experiment_item_init (HolExperimentItem *self)
{
  static const HolRecomputerFuncs working = { prepare_work, do_work, on_work_done, work_free };
  static const HolRecomputerFuncs reading = { prepare_reading, read_folder, on_read, reading_free };

  self->worker = hol_recomputer_new (&working, self);
  self->reader = hol_recomputer_new (&reading, self);
}
