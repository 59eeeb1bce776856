/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-table-item.h"

#include "hol-run-item.h"
#include <analysis/fit/hol-overlay.h>
#include <app/study/hol-recomputer.h>
#include <app/study/hol-study.h>
#include <engine/hol-fit-recipe.h>

#include <glib/gi18n.h>

#define PROGRESS_STEPS 1000

typedef struct
{
  HolFitProblem *problem;
  GPtrArray *earlier; /* problems whose fits are to be its rivals, or NULL */
  gint progress;      /* atomic */

  HolFit *fit;
  GPtrArray *rivals;
} Job;

struct _HolTableItem
{
  HolItem parent_instance;

  HolSeries *table;
  HolSeries *populations;
  HolFitProblem *problem;
  GPtrArray *models; /* every one that has been fitted */
  GPtrArray *versus; /* those of them that are fitted again after each change */
  HolRecomputer *fitter;

  HolFit *fit;
  char *failure;
  GPtrArray *rivals;

  /* Until they have been fitted again: the HolStoredFits that it was loaded with, and the problems
   * of all but the last. */
  GPtrArray *loaded;
  GPtrArray *earlier;
  GPtrArray *stranded; /* those whose models are missing, which are only saved again */
};

G_DEFINE_FINAL_TYPE (HolTableItem, hol_table_item, HOL_TYPE_ITEM)

static gpointer
job_new (gpointer owner)
{
  HolTableItem *self = owner;
  Job *job = g_new0 (Job, 1);

  job->problem = hol_fit_problem_copy (self->problem);
  job->earlier = self->earlier != NULL ? g_ptr_array_ref (self->earlier) : NULL;
  job->rivals = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_fit_unref);
  return job;
}

static void
job_free (gpointer data)
{
  g_autofree Job *job = data;

  hol_fit_problem_free (job->problem);
  g_clear_pointer (&job->earlier, g_ptr_array_unref);
  g_clear_pointer (&job->fit, hol_fit_unref);
  g_ptr_array_unref (job->rivals);
}

static void
note_progress (double fraction, gpointer job)
{
  g_atomic_int_set (&((Job *) job)->progress, (int) (fraction * PROGRESS_STEPS));
}

static gboolean
compute (gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  job->fit = hol_fit_new (job->problem, cancellable, note_progress, job, error);
  for (guint i = 0; job->earlier != NULL && i < job->earlier->len; i++)
    {
      HolFit *rival = hol_fit_new (job->earlier->pdata[i], cancellable, NULL, NULL, NULL);

      if (rival != NULL)
        g_ptr_array_add (job->rivals, rival);
    }
  return job->fit != NULL;
}

static gboolean
observes (const HolFitProblem *problem, const HolSeriesColumn *column)
{
  for (guint i = 0; i < problem->maps->len; i++)
    if (g_array_index (problem->maps, HolFitMap, i).column == column)
      return TRUE;
  return FALSE;
}

/* AICc ranks only fits to the very same numbers. */
static gboolean
are_rivals (const HolFit *a, const HolFit *b)
{
  const HolFitProblem *first = a->problem, *second = b->problem;

  for (guint i = 0; i < first->maps->len; i++)
    if (!observes (second, g_array_index (first->maps, HolFitMap, i).column))
      return FALSE;

  return first->schema != second->schema && a->n == b->n && a->start_time == b->start_time
         && a->end_time == b->end_time && first->residuals == second->residuals
         && first->zeros == second->zeros && first->counts == second->counts
         && first->noise == second->noise && first->groups == second->groups;
}

static void
forget_rival (HolTableItem *self, const HolSchema *schema)
{
  for (guint i = self->rivals->len; i-- > 0;)
    if (((HolFit *) self->rivals->pdata[i])->problem->schema == schema)
      g_ptr_array_remove_index (self->rivals, i);
}

/* Takes over @fit. */
static void
set_result (HolTableItem *self, HolFit *fit, const char *failure)
{
  g_clear_pointer (&self->fit, hol_fit_unref);
  g_free (self->failure);
  self->fit = fit;
  self->failure = g_strdup (failure);

  for (guint i = self->rivals->len; fit != NULL && i-- > 0;)
    if (!are_rivals (fit, g_ptr_array_index (self->rivals, i)))
      g_ptr_array_remove_index (self->rivals, i);
  if (fit != NULL)
    g_ptr_array_add (self->rivals, hol_fit_ref (fit));

  hol_item_emit_changed (self);
}

static void
forget_loaded (HolTableItem *self)
{
  g_clear_pointer (&self->loaded, g_ptr_array_unref);
  g_clear_pointer (&self->earlier, g_ptr_array_unref);
}

static void
on_computed (gpointer owner, gpointer data, const GError *error)
{
  HolTableItem *self = owner;
  Job *job = data;

  forget_loaded (self);
  while (job->rivals->len > 0)
    {
      forget_rival (self, ((HolFit *) job->rivals->pdata[0])->problem->schema);
      g_ptr_array_add (self->rivals, g_ptr_array_steal_index (job->rivals, 0));
    }
  set_result (self, g_steal_pointer (&job->fit), error != NULL ? error->message : NULL);
}

void
hol_table_item_start (HolTableItem *self)
{
  forget_loaded (self);
  self->earlier = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_fit_problem_free);
  for (guint i = 0; i < self->versus->len; i++)
    {
      const HolModel *model = self->versus->pdata[i];
      HolFitProblem *rival =
          model->schema != self->problem->schema
              ? hol_fit_problem_new_rival (self->problem, model->schema, model->system, NULL)
              : NULL;

      if (rival != NULL)
        g_ptr_array_add (self->earlier, rival);
    }

  hol_recomputer_restart (self->fitter);
  set_result (self, NULL, NULL);
  hol_item_note_change (self, HOL_CHANGE_WORK);
}

static void
keep_model (HolTableItem *self, const HolModel *model)
{
  if (!g_ptr_array_find (self->models, model, NULL))
    g_ptr_array_add (self->models, hol_model_ref ((HolModel *) model));
}

gboolean
hol_table_item_add_rival (HolTableItem *self, const HolModel *model, GError **error)
{
  g_autoptr (HolFitProblem) rival =
      hol_fit_problem_new_rival (self->problem, model->schema, model->system, error);

  if (rival == NULL)
    return FALSE;

  keep_model (self, model);
  if (!g_ptr_array_find (self->versus, model, NULL))
    g_ptr_array_add (self->versus, (gpointer) model);
  hol_table_item_start (self);
  return TRUE;
}

void
hol_table_item_open_run (HolTableItem *self)
{
  g_autoptr (HolRecipe) recipe =
      hol_recipe_new_for_fit (hol_table_item_find_model (self, self->fit->problem), self->fit);
  g_autofree char *name = g_strdup_printf (_ ("%s at the estimates"), recipe->model->schema->name);
  HolRunItem *run = hol_run_item_new (recipe);

  hol_item_set_name (run, name);
  hol_study_add_beside (hol_item_get_study (self), run, self);
}

HolModel *
hol_table_item_find_model (HolTableItem *self, const HolFitProblem *problem)
{
  for (guint i = 0; i < self->models->len; i++)
    if (((HolModel *) self->models->pdata[i])->schema == problem->schema)
      return self->models->pdata[i];
  g_return_val_if_reached (NULL);
}

void
hol_table_item_cancel (HolTableItem *self)
{
  hol_recomputer_cancel (self->fitter);
  set_result (self, NULL, _ ("The fit was stopped."));
}

static const HolSeriesColumn *
match_column (HolTableItem *self, const HolModel *model, guint state)
{
  const char *id = hol_system_get_state (model->system, state)->name.id;
  const HolObservable *observable = hol_list_find (&model->schema->observables, id);
  const HolSeriesColumn *column = hol_series_find_column (self->table, id);

  if (column == NULL && observable != NULL && observable->role != HOL_ROLE_NONE
      && hol_schema_find_role (model->schema, observable->role) == observable)
    column = hol_series_find_role (self->table, observable->role);
  return column;
}

void
hol_table_item_set_model (HolTableItem *self, const HolModel *model)
{
  g_autoptr (HolFitProblem) old = g_steal_pointer (&self->problem);
  guint n_states = hol_system_get_n_states (model->system);
  gboolean has_match;

  keep_model (self, model);
  self->problem = hol_fit_problem_new (model->schema, model->system, self->table);
  for (guint i = 0; i < n_states; i++)
    hol_fit_problem_set_column (self->problem, i, match_column (self, model, i));
  has_match = self->problem->maps->len > 0;
  for (guint i = 0; !has_match && i < MIN (n_states, self->populations->columns->len); i++)
    hol_fit_problem_set_column (self->problem, i, hol_series_get_column (self->table, i));

  self->problem->groups = hol_series_find_groups (self->table);
  self->problem->forecast = HOL_FORECAST_USUAL;
  if (old != NULL)
    hol_fit_problem_take_rules (self->problem, old);
  hol_table_item_start (self);
}

HolSeries *
hol_table_item_get_populations (HolTableItem *self)
{
  return self->populations;
}

HolFitProblem *
hol_table_item_get_problem (HolTableItem *self)
{
  return self->problem;
}

double
hol_table_item_get_progress (HolTableItem *self)
{
  Job *job = hol_recomputer_get_job (self->fitter);

  return job != NULL ? (double) g_atomic_int_get (&job->progress) / PROGRESS_STEPS : -1;
}

const HolFit *
hol_table_item_get_result (HolTableItem *self)
{
  return self->fit;
}

const char *
hol_table_item_get_failure (HolTableItem *self)
{
  return self->failure;
}

GPtrArray *
hol_table_item_get_rivals (HolTableItem *self)
{
  return self->rivals;
}

HolTableItem *
hol_table_item_new (HolSeries *table)
{
  HolTableItem *self = g_object_new (HOL_TYPE_TABLE_ITEM, "name", table->title, NULL);

  self->table = hol_series_ref (table);
  self->populations = hol_series_dup_populations (table);
  return self;
}

HolTableItem *
hol_table_item_load (const HolStoredItem *stored, HolCatalog *catalog, const char *study_path)
{
  HolTableItem *self = hol_table_item_new (stored->table);

  self->loaded = g_ptr_array_ref (stored->fits);
  self->earlier = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_fit_problem_free);
  for (guint i = 0; i < stored->fits->len; i++)
    {
      HolStoredFit *fit = stored->fits->pdata[i];
      g_autoptr (HolModel) model = hol_stored_model_open (&fit->model, catalog, study_path, NULL);

      if (model == NULL || !hol_fit_takes_system (model->system))
        {
          g_ptr_array_add (self->stranded, hol_stored_fit_ref (fit));
          continue;
        }

      keep_model (self, model);
      if (self->problem != NULL)
        g_ptr_array_add (self->earlier, self->problem);
      self->problem = hol_stored_fit_pose (fit, model, self->table);
    }
  return self;
}

static void
fit_usual_model (HolTableItem *self)
{
  HolCatalog *catalog = hol_study_get_catalog (hol_item_get_study (self));
  const char *id = hol_overlay_choose_for_series (self->populations).model;
  g_autoptr (HolModel) model = id != NULL ? hol_catalog_open (catalog, id, NULL) : NULL;

  if (model != NULL && hol_fit_takes_system (model->system))
    hol_table_item_set_model (self, model);
}

static void
hol_table_item_open (HolItem *item)
{
  HolTableItem *self = HOL_TABLE_ITEM (item);

  hol_item_note_change (self, HOL_CHANGE_WORK);
  if (self->problem == NULL)
    fit_usual_model (self);
  else if (self->fit == NULL && self->failure == NULL)
    hol_recomputer_restart (self->fitter);
}

static void
hol_table_item_close (HolItem *item)
{
  hol_recomputer_cancel (HOL_TABLE_ITEM (item)->fitter);
}

static void
store_fit (HolTableItem *self, GPtrArray *fits, const HolFitProblem *problem, const HolFit *result)
{
  g_ptr_array_add (fits, hol_stored_fit_new_for_problem (hol_table_item_find_model (self, problem),
                                                         problem, result));
}

static HolStoredItem *
hol_table_item_store (HolItem *item, HolStoredStudy *stored)
{
  HolTableItem *self = HOL_TABLE_ITEM (item);
  HolStoredItem *stored_item =
      hol_stored_study_add_table (stored, hol_item_get_name (self), self->table);
  const GPtrArray *kept = self->loaded != NULL ? self->loaded : self->stranded;

  for (guint i = 0; i < kept->len; i++)
    g_ptr_array_add (stored_item->fits, hol_stored_fit_ref (kept->pdata[i]));
  if (self->loaded != NULL || self->problem == NULL)
    return stored_item;

  for (guint i = 0; i < self->rivals->len; i++)
    {
      const HolFit *rival = self->rivals->pdata[i];

      if (rival->problem->schema != self->problem->schema)
        store_fit (self, stored_item->fits, rival->problem, rival);
    }
  store_fit (self, stored_item->fits, self->problem, self->fit);
  return stored_item;
}

static void
hol_table_item_get_plot_data (HolItem *item, HolPlotData *data)
{
  HolTableItem *self = HOL_TABLE_ITEM (item);

  data->series = self->populations;
  data->style = HOL_TRACE_POINTS;
  data->curve = self->fit != NULL && self->fit->n_parts == 1 ? self->fit->parts->curve : NULL;
  data->curve_label = data->curve != NULL ? self->fit->problem->schema->name : NULL;
}

static void
hol_table_item_finalize (GObject *object)
{
  HolTableItem *self = HOL_TABLE_ITEM (object);

  hol_recomputer_free (self->fitter);
  forget_loaded (self);
  g_ptr_array_unref (self->stranded);
  g_ptr_array_unref (self->rivals);
  g_clear_pointer (&self->fit, hol_fit_unref);
  g_clear_pointer (&self->problem, hol_fit_problem_free);
  g_ptr_array_unref (self->versus);
  g_ptr_array_unref (self->models);
  hol_series_unref (self->populations);
  g_free (self->failure);
  hol_series_unref (self->table);

  G_OBJECT_CLASS (hol_table_item_parent_class)->finalize (object);
}

static void
hol_table_item_class_init (HolTableItemClass *klass)
{
  HolItemClass *item_class = HOL_ITEM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_table_item_finalize;
  item_class->store = hol_table_item_store;
  item_class->open = hol_table_item_open;
  item_class->close = hol_table_item_close;
  item_class->get_plot_data = hol_table_item_get_plot_data;
}

static void
hol_table_item_init (HolTableItem *self)
{
  static const HolRecomputerFuncs funcs = { job_new, compute, on_computed, job_free };

  self->fitter = hol_recomputer_new (&funcs, self);
  self->models = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_model_unref);
  self->versus = g_ptr_array_new ();
  self->rivals = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_fit_unref);
  self->stranded = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_stored_fit_unref);
}
