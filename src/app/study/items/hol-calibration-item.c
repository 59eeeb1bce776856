/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-calibration-item.h"
#include "hol-calibration-work.h"
#include "hol-run-item.h"

#include <analysis/table/hol-names.h>
#include <app/study/hol-recomputer.h>
#include <app/study/hol-study.h>
#include <engine/recipe/hol-recipe-setting.h>
#include <glib/gi18n.h>

#define PROGRESS_MILLISECONDS 250

#define MAP_PREFIX HOL_ASKED_PREFIX "map."

static const char *const base_keys[HOL_N_SIDES] = { HOL_ASKED_MODEL_KEY, HOL_ASKED_RIVAL_KEY };

struct _HolCalibrationItem
{
  HolItem parent_instance;

  HolSeries *table;
  HolRecipe *bases[HOL_N_SIDES];

  HolCalibration *result;
  HolModel *result_model; /* NULL if the result was loaded */
  char *failure;

  gboolean is_busy; /* the work is taken up again after being closed */
  HolRecomputer *worker;
  guint ticker;
};

G_DEFINE_FINAL_TYPE (HolCalibrationItem, hol_calibration_item, HOL_TYPE_ITEM)

static void
set_failure (HolCalibrationItem *self, const GError *error)
{
  g_free (self->failure);
  self->failure = error != NULL ? g_utf8_make_valid (error->message, -1) : NULL;
}

HolSeries *
hol_calibration_item_get_table (HolCalibrationItem *self)
{
  return self->table;
}

const HolRecipe *
hol_calibration_item_get_base (HolCalibrationItem *self, HolSide side)
{
  return self->bases[side];
}

void
hol_calibration_item_set_base (HolCalibrationItem *self, HolSide side, const HolRecipe *base)
{
  HolRecipe *copy = base != NULL ? hol_recipe_copy (base) : NULL;

  g_clear_pointer (&self->bases[side], hol_recipe_free);
  self->bases[side] = copy;
  hol_dict_set_recipe (hol_item_get_settings (self), base_keys[side], copy);
  hol_item_note_change (self, HOL_CHANGE_WORK);
}

static const HolObservable *
guess_observable (const HolSchema *schema, const HolSeries *table, const HolSeriesColumn *column)
{
  const HolList *observables = &schema->observables;

  for (guint i = 0; i < hol_list_length (observables); i++)
    {
      const HolObservable *observable = hol_list_get (observables, i);

      if (hol_name_find (column->label,
                         (const char *[]){ observable->name.id, observable->name.label, NULL })
          != -1)
        return observable;
    }

  if (table->columns->len == 1 && hol_list_length (observables) == 1)
    return hol_list_get (observables, 0);
  return column->role != HOL_ROLE_NONE ? hol_schema_find_role (schema, column->role) : NULL;
}

const HolObservable *
hol_calibration_item_get_observable (HolCalibrationItem *self, guint index)
{
  const HolSchema *schema = self->bases[HOL_SIDE_MODEL]->model->schema;
  const HolSeriesColumn *column = hol_series_get_column (self->table, index);
  const char *id = hol_dict_get (hol_item_get_settings (self), MAP_PREFIX, column->id);
  const HolObservable *chosen = id != NULL ? hol_list_find (&schema->observables, id) : NULL;

  return chosen != NULL || g_strcmp0 (id, "") == 0 ? chosen
                                                   : guess_observable (schema, self->table, column);
}

void
hol_calibration_item_set_observable (HolCalibrationItem *self,
                                     guint column,
                                     const HolObservable *observable)
{
  hol_dict_set (hol_item_get_settings (self), MAP_PREFIX,
                hol_series_get_column (self->table, column)->id,
                observable != NULL ? observable->name.id : "");
  hol_item_note_change (self, HOL_CHANGE_WORK);
}

GStrv
hol_calibration_item_dup_ranges (HolCalibrationItem *self)
{
  const char *text = hol_dict_get (hol_item_get_settings (self), HOL_ASKED_PREFIX, "vary");

  return g_strsplit (text != NULL ? text : "", " ", -1);
}

void
hol_calibration_item_set_ranges (HolCalibrationItem *self, GStrv ranges)
{
  g_autofree char *text = g_strjoinv (" ", ranges);

  hol_dict_set (hol_item_get_settings (self), HOL_ASKED_PREFIX, "vary", text);
  hol_item_note_change (self, HOL_CHANGE_WORK);
}

HolCalibrationRules
hol_calibration_item_get_rules (HolCalibrationItem *self)
{
  return hol_calibration_rules_read (hol_item_get_settings (self), HOL_ASKED_PREFIX);
}

void
hol_calibration_item_set_rules (HolCalibrationItem *self, const HolCalibrationRules *rules)
{
  hol_calibration_rules_write (rules, hol_item_get_settings (self), HOL_ASKED_PREFIX);
  hol_item_note_change (self, HOL_CHANGE_WORK);
}

gboolean
hol_calibration_item_check (HolCalibrationItem *self, GError **error)
{
  g_autoptr (HolCalibrationWork) work = hol_calibration_work_new (self, error);

  return work != NULL;
}

static gboolean
on_tick (gpointer self)
{
  hol_item_emit_changed (self);
  return G_SOURCE_CONTINUE;
}

static void
stop_working (HolCalibrationItem *self)
{
  hol_recomputer_cancel (self->worker);
  g_clear_handle_id (&self->ticker, g_source_remove);
}

static void
end_work (HolCalibrationItem *self, const GError *error)
{
  self->is_busy = FALSE;
  set_failure (self, error);
  stop_working (self);
  hol_item_emit_changed (self);
}

static gpointer
prepare_work (gpointer self)
{
  g_autoptr (GError) error = NULL;
  HolCalibrationWork *work = hol_calibration_work_new (self, &error);

  if (work == NULL)
    end_work (self, error);
  return work;
}

static void
on_work_done (gpointer owner, gpointer data, const GError *error)
{
  HolCalibrationItem *self = owner;
  HolCalibrationWork *work = data;

  if (error == NULL)
    {
      g_clear_pointer (&self->result, hol_calibration_free);
      g_clear_pointer (&self->result_model, hol_model_unref);
      self->result = g_steal_pointer (&work->result);
      self->result_model = hol_model_ref (work->bases[HOL_SIDE_MODEL]->model);
      hol_dict_set_recipe (hol_item_get_settings (self), HOL_RIVAL_KEY, NULL);
      hol_dict_add_all (hol_item_get_settings (self), work->settings);
      hol_item_note_change (self, HOL_CHANGE_WORK);
    }
  end_work (self, error);
}

void
hol_calibration_item_start (HolCalibrationItem *self)
{
  stop_working (self);
  set_failure (self, NULL);
  self->is_busy = TRUE;
  self->ticker = g_timeout_add (PROGRESS_MILLISECONDS, on_tick, self);
  hol_recomputer_restart (self->worker);
  hol_item_emit_changed (self);
}

void
hol_calibration_item_cancel (HolCalibrationItem *self)
{
  end_work (self, NULL);
}

gboolean
hol_calibration_item_is_busy (HolCalibrationItem *self)
{
  return self->is_busy;
}

char *
hol_calibration_item_describe_progress (HolCalibrationItem *self, double *fraction)
{
  HolCalibrationWork *work = hol_recomputer_get_job (self->worker);

  *fraction = 0;
  return work != NULL ? hol_calibration_work_describe (work, fraction) : g_strdup ("");
}

const HolCalibration *
hol_calibration_item_get_result (HolCalibrationItem *self)
{
  return self->result;
}

const char *
hol_calibration_item_get_failure (HolCalibrationItem *self)
{
  return self->failure;
}

void
hol_calibration_item_open_run (HolCalibrationItem *self)
{
  HolStudy *study = hol_item_get_study (self);
  const char *text = hol_dict_get (hol_item_get_settings (self), "", HOL_ESTIMATES_KEY);
  const HolRecipe *base = self->bases[HOL_SIDE_MODEL];
  HolModel *known = self->result_model != NULL || base == NULL ? self->result_model : base->model;
  g_autoptr (GError) error = NULL;
  g_autoptr (HolRecipe) recipe = hol_recipe_open_setting (
      text != NULL ? text : "", known, hol_study_get_catalog (study),
      hol_study_get_path (study) != NULL ? hol_study_get_path (study) : "", &error);
  g_autofree char *name = NULL;
  HolRunItem *run;

  if (!hol_study_check (study, _ ("Could Not Open the Run"), error))
    return;

  name = g_strdup_printf (_ ("%s at the estimates"), recipe->model->schema->name);
  run = hol_run_item_new (recipe);
  hol_item_set_name (run, name);
  hol_study_add (study, run);
}

HolCalibrationItem *
hol_calibration_item_new (HolSeries *table)
{
  g_autofree char *name = g_strdup_printf (_ ("Calibration to %s"), table->title);
  HolCalibrationItem *self = g_object_new (HOL_TYPE_CALIBRATION_ITEM, "name", name, NULL);

  self->table = hol_series_ref (table);
  return self;
}

HolCalibrationItem *
hol_calibration_item_load (const HolStoredItem *stored, HolCatalog *catalog, const char *study_path)
{
  HolCalibrationItem *self = hol_calibration_item_new (stored->table);
  const char *result = hol_dict_get (stored->settings, "", HOL_RESULT_KEY);
  g_autoptr (GError) error = NULL;

  if (result != NULL)
    self->result = hol_calibration_parse (result, stored->table, &error);
  if (self->result != NULL)
    {
      /* A stored table has the name of its item. */
      g_free (self->table->title);
      self->table->title = g_strdup (self->result->data->title);
    }

  for (HolSide side = 0; side < HOL_N_SIDES; side++)
    {
      const char *base = hol_dict_get (stored->settings, "", base_keys[side]);

      if (base != NULL)
        self->bases[side] = hol_recipe_open_setting (base, NULL, catalog, study_path,
                                                     error == NULL ? &error : NULL);
    }
  set_failure (self, error);
  return self;
}

static void
hol_calibration_item_open (HolItem *item)
{
  if (HOL_CALIBRATION_ITEM (item)->is_busy)
    hol_calibration_item_start (HOL_CALIBRATION_ITEM (item));
}

static void
hol_calibration_item_close (HolItem *item)
{
  stop_working (HOL_CALIBRATION_ITEM (item));
}

static HolStoredItem *
hol_calibration_item_store (HolItem *item, HolStoredStudy *stored)
{
  return hol_stored_study_add_other (stored, hol_item_get_name (item), HOL_CALIBRATION_KIND,
                                     HOL_CALIBRATION_ITEM (item)->table);
}

static void
hol_calibration_item_finalize (GObject *object)
{
  HolCalibrationItem *self = HOL_CALIBRATION_ITEM (object);

  stop_working (self);
  hol_recomputer_free (self->worker);
  for (HolSide side = 0; side < HOL_N_SIDES; side++)
    g_clear_pointer (&self->bases[side], hol_recipe_free);
  g_clear_pointer (&self->result, hol_calibration_free);
  g_clear_pointer (&self->result_model, hol_model_unref);
  hol_series_unref (self->table);
  g_free (self->failure);

  G_OBJECT_CLASS (hol_calibration_item_parent_class)->finalize (object);
}

static void
hol_calibration_item_class_init (HolCalibrationItemClass *klass)
{
  HolItemClass *item_class = HOL_ITEM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_calibration_item_finalize;
  item_class->store = hol_calibration_item_store;
  item_class->open = hol_calibration_item_open;
  item_class->close = hol_calibration_item_close;
}

static gboolean
do_work (gpointer work, GCancellable *cancellable, GError **error)
{
  return hol_calibration_work_do (work, cancellable, error);
}

static void
hol_calibration_item_init (HolCalibrationItem *self)
{
  static const HolRecomputerFuncs working = { prepare_work, do_work, on_work_done,
                                              (GDestroyNotify) hol_calibration_work_free };

  self->worker = hol_recomputer_new (&working, self);
}
