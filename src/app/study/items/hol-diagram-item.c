/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-diagram-item.h"
#include "hol-diagram-work.h"
#include "hol-run-item.h"

#include <app/study/hol-recomputer.h>
#include <engine/recipe/hol-recipe-setting.h>
#include <glib/gi18n.h>
#include <holling/host/hol-values.h>
#include <math.h>

/* The same in the settings of a diagram and of its run. */
#define LINK_KEY "diagram"
/* One that takes no longer, in microseconds, keeps up with a slider. */
#define QUICK 400000

struct _HolDiagramItem
{
  HolItem parent_instance;

  HolRecipe *recipe;
  HolRun *run; /* that it listens to, or NULL */
  HolRecomputer *worker;
  HolDiagram *diagram;
  HolModel *diagram_model;
  char *failure;
  guint n_changes; /* of the request */
  gboolean is_current;
  gboolean is_quick;
  gboolean is_busy;
};

G_DEFINE_FINAL_TYPE (HolDiagramItem, hol_diagram_item, HOL_TYPE_ITEM)

static HolModel *
get_equations (HolRun *run)
{
  HolModel *model = hol_run_get_model (run);

  return model->ode != NULL ? model->ode : model;
}

gboolean
hol_item_can_have_diagram (HolItem *item)
{
  HolRun *run = hol_item_get_run (item);

  return run != NULL && hol_diagram_check_system (get_equations (run)->system, TRUE, NULL);
}

static void
set_failure (HolDiagramItem *self, const GError *error)
{
  g_free (self->failure);
  self->failure = error != NULL ? g_utf8_make_valid (error->message, -1) : NULL;
}

const HolRecipe *
hol_diagram_item_get_recipe (HolDiagramItem *self)
{
  return self->recipe;
}

HolDiagramRequest
hol_diagram_item_get_request (HolDiagramItem *self)
{
  return hol_diagram_request_read (hol_item_get_settings (self), self->recipe);
}

static gpointer
prepare_work (gpointer owner)
{
  HolDiagramItem *self = owner;
  HolDiagramRequest request = hol_diagram_item_get_request (self);

  return hol_diagram_work_new (self->recipe, &request, self->n_changes);
}

static void
on_work_done (gpointer owner, gpointer data, const GError *error)
{
  HolDiagramItem *self = owner;
  HolDiagramWork *work = data;

  self->is_busy = work->number != self->n_changes;
  self->is_current = !self->is_busy && error == NULL;
  self->is_quick = work->duration < QUICK;
  set_failure (self, error);

  g_clear_pointer (&self->diagram, hol_diagram_unref);
  g_clear_pointer (&self->diagram_model, hol_model_unref);
  self->diagram = g_steal_pointer (&work->diagram);
  self->diagram_model = hol_model_ref (work->recipe->model);
  if (self->diagram != NULL && hol_diagram_item_get_request (self).n_axes == 0)
    hol_diagram_axis_write (&self->diagram->axes[0], hol_item_get_settings (self), 0);
  hol_item_emit_changed (self);
}

static void
start (HolDiagramItem *self, gboolean lets_finish)
{
  if (self->recipe == NULL || !hol_item_is_open (self))
    return;

  self->n_changes++;
  self->is_current = FALSE;
  self->is_busy = TRUE;
  if (lets_finish)
    hol_recomputer_queue (self->worker, 0);
  else
    hol_recomputer_restart (self->worker);
  hol_item_emit_changed (self);
}

void
hol_diagram_item_compute (HolDiagramItem *self)
{
  start (self, FALSE);
}

void
hol_diagram_item_cancel (HolDiagramItem *self)
{
  hol_recomputer_cancel (self->worker);
  self->is_busy = FALSE;
  hol_item_emit_changed (self);
}

void
hol_diagram_item_set_axis (HolDiagramItem *self, guint index, const HolDiagramAxis *axis)
{
  hol_diagram_axis_write (axis, hol_item_get_settings (self), index);
  hol_item_note_change (self, HOL_CHANGE_WORK);
  start (self, FALSE);
}

void
hol_diagram_item_set_orbits (HolDiagramItem *self, gboolean has_orbits)
{
  hol_dict_set_number (hol_item_get_settings (self), "", HOL_DIAGRAM_ORBITS_KEY,
                       has_orbits ? 1 : NAN);
  hol_item_note_change (self, HOL_CHANGE_WORK);
  start (self, FALSE);
}

HolDiagram *
hol_diagram_item_get_diagram (HolDiagramItem *self)
{
  return self->diagram;
}

gboolean
hol_diagram_item_is_current (HolDiagramItem *self)
{
  return self->is_current;
}

const char *
hol_diagram_item_get_failure (HolDiagramItem *self)
{
  return self->failure;
}

double
hol_diagram_item_get_progress (HolDiagramItem *self)
{
  HolDiagramWork *work = hol_recomputer_get_job (self->worker);

  return !self->is_busy ? NAN : work != NULL ? hol_diagram_work_get_progress (work) : 0;
}

/* A parameter that is varied only moves the line. */
static void
take_values (HolDiagramItem *self, const double *values, gboolean is_stale)
{
  const HolList *params = &self->recipe->model->schema->params;
  HolDiagramRequest request = hol_diagram_item_get_request (self);
  gboolean has_changed = is_stale;

  for (guint i = 0; i < hol_list_length (params); i++)
    if (self->recipe->values[i] != values[i])
      {
        const HolParam *param = hol_list_get (params, i);

        self->recipe->values[i] = values[i];
        has_changed = TRUE;
        is_stale |= param != request.axes[0].param
                    && (request.n_axes < 2 || param != request.axes[1].param);
      }

  if (has_changed)
    hol_item_note_change (self, HOL_CHANGE_MINOR);
  if (is_stale)
    start (self, self->is_quick);
  else if (has_changed)
    hol_item_emit_changed (self);
}

/* Gives each parameter of @to the value of its namesake in @from. */
static void
copy_values (const HolSchema *from, const double *values, const HolSchema *to, double *results)
{
  g_autoptr (GHashTable) dict = hol_dict_new ();

  hol_dict_set_values (dict, "", from, values);
  hol_dict_get_values (dict, "", to, results);
}

static void
follow_run (HolDiagramItem *self)
{
  const HolRecipe *wanted = hol_run_get_wanted (self->run);
  HolModel *model = get_equations (self->run);
  gboolean is_new =
      self->recipe == NULL || !g_str_equal (model->revision, self->recipe->model->revision);
  g_autofree double *values = NULL;

  if (is_new)
    {
      g_clear_pointer (&self->recipe, hol_recipe_free);
      self->recipe = hol_recipe_new (model);
    }
  values = hol_values_copy (model->schema, self->recipe->values);
  copy_values (wanted->model->schema, wanted->values, model->schema, values);
  take_values (self, values, is_new);
}

static HolRunItem *
find_run_item (HolDiagramItem *self)
{
  GPtrArray *items = hol_study_get_items (hol_item_get_study (self));
  const char *link = hol_dict_get (hol_item_get_settings (self), "", LINK_KEY);

  for (guint i = 0; i < items->len && link != NULL; i++)
    if (hol_item_can_have_diagram (items->pdata[i])
        && g_strcmp0 (hol_dict_get (hol_item_get_settings (items->pdata[i]), "", LINK_KEY), link)
               == 0)
      return items->pdata[i];
  return NULL;
}

static void
listen_to (HolDiagramItem *self, HolRun *run)
{
  if (run == self->run)
    return;

  if (self->run != NULL)
    g_signal_handlers_disconnect_by_data (self->run, self);
  g_set_weak_pointer (&self->run, run);
  if (run == NULL)
    return;

  g_signal_connect_swapped (run, "wanted-changed", G_CALLBACK (follow_run), self);
  g_signal_connect_swapped (run, "restarted", G_CALLBACK (follow_run), self);
  follow_run (self);
}

/* A run has another HolRun whenever it is opened again, or its equations are edited. */
static void
find_run (HolDiagramItem *self)
{
  listen_to (self, hol_item_get_run (find_run_item (self)));
}

static void
link_to (HolDiagramItem *self, gpointer run)
{
  const char *known = hol_dict_get (hol_item_get_settings (run), "", LINK_KEY);
  g_autofree char *link = known != NULL ? g_strdup (known) : g_uuid_string_random ();

  hol_dict_set (hol_item_get_settings (run), "", LINK_KEY, link);
  hol_dict_set (hol_item_get_settings (self), "", LINK_KEY, link);
}

void
hol_diagram_item_set_value (HolDiagramItem *self, const HolParam *param, double value)
{
  g_autofree double *values = hol_values_copy (self->recipe->model->schema, self->recipe->values);
  HolRunItem *item = find_run_item (self);
  const HolParam *namesake =
      item != NULL ? hol_list_find (&hol_run_get_model (hol_item_get_run (item))->schema->params,
                                    param->name.id)
                   : NULL;

  values[param->name.index] = value;
  if (namesake != NULL && hol_param_check (namesake, value, NULL))
    hol_run_item_set_value (item, namesake, value);
  take_values (self, values, FALSE);
}

void
hol_diagram_item_start_run (HolDiagramItem *self, const double *at, const double *state)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_copy (self->recipe);
  HolDiagramRequest request = hol_diagram_item_get_request (self);
  HolStudy *study = hol_item_get_study (self);
  HolRunItem *item = find_run_item (self);

  for (guint i = 0; i < request.n_axes; i++)
    recipe->values[request.axes[i].param->name.index] =
        CLAMP (at[i], request.axes[i].low, request.axes[i].high);
  for (guint i = 0; state != NULL && i < hol_system_get_n_states (request.system); i++)
    {
      const HolParam *initial = hol_system_get_initial_param (request.system, i);

      if (initial != NULL)
        recipe->values[initial->name.index] = CLAMP (state[i], initial->min, initial->max);
    }

  if (item == NULL)
    {
      item = hol_run_item_new (recipe);
      link_to (self, item);
      hol_study_add_beside (study, item, self);
    }
  else
    {
      const HolRecipe *wanted = hol_run_get_wanted (hol_item_get_run (item));
      g_autofree double *values = hol_values_copy (wanted->model->schema, wanted->values);

      copy_values (recipe->model->schema, recipe->values, wanted->model->schema, values);
      hol_run_item_restart_with (item, values);
      hol_study_select (study, item);
    }
  hol_clock_set_playing (hol_study_get_clock (study), TRUE);
}

HolDiagramItem *
hol_diagram_item_new (HolItem *run)
{
  HolDiagramItem *self = g_object_new (HOL_TYPE_DIAGRAM_ITEM, NULL);

  hol_item_set_name (self, _ ("Bifurcations"));
  link_to (self, run);
  return self;
}

HolDiagramItem *
hol_diagram_item_load (const HolStoredItem *stored, HolCatalog *catalog, const char *study_path)
{
  HolDiagramItem *self = g_object_new (HOL_TYPE_DIAGRAM_ITEM, NULL);
  const char *base = hol_dict_get (stored->settings, "", HOL_DIAGRAM_BASE_KEY);
  g_autoptr (GError) error = NULL;

  self->recipe =
      hol_recipe_open_setting (base != NULL ? base : "", NULL, catalog, study_path, &error);
  if (self->recipe != NULL && !hol_diagram_check_system (self->recipe->model->system, TRUE, &error))
    g_clear_pointer (&self->recipe, hol_recipe_free);
  set_failure (self, error);
  return self;
}

static void
hol_diagram_item_open (HolItem *item)
{
  HolDiagramItem *self = HOL_DIAGRAM_ITEM (item);
  HolStudy *study = hol_item_get_study (self);

  g_signal_connect_swapped (study, "items-changed", G_CALLBACK (find_run), self);
  g_signal_connect_swapped (study, "item-changed", G_CALLBACK (find_run), self);
  find_run (self);
  if (!self->is_current && !self->is_busy)
    start (self, FALSE);
}

static void
hol_diagram_item_close (HolItem *item)
{
  HolDiagramItem *self = HOL_DIAGRAM_ITEM (item);

  g_signal_handlers_disconnect_by_data (hol_item_get_study (self), self);
  listen_to (self, NULL);
  hol_recomputer_cancel (self->worker);
  self->is_busy = FALSE;
}

static HolStoredItem *
hol_diagram_item_store (HolItem *item, HolStoredStudy *stored)
{
  if (HOL_DIAGRAM_ITEM (item)->recipe != NULL)
    hol_dict_set_recipe (hol_item_get_settings (item), HOL_DIAGRAM_BASE_KEY,
                         HOL_DIAGRAM_ITEM (item)->recipe);
  return hol_stored_study_add_other (stored, hol_item_get_name (item), HOL_DIAGRAM_KIND, NULL);
}

static void
hol_diagram_item_finalize (GObject *object)
{
  HolDiagramItem *self = HOL_DIAGRAM_ITEM (object);

  hol_recomputer_free (self->worker);
  g_clear_pointer (&self->diagram, hol_diagram_unref);
  g_clear_pointer (&self->diagram_model, hol_model_unref);
  g_clear_pointer (&self->recipe, hol_recipe_free);
  g_free (self->failure);

  G_OBJECT_CLASS (hol_diagram_item_parent_class)->finalize (object);
}

static void
hol_diagram_item_class_init (HolDiagramItemClass *klass)
{
  HolItemClass *item_class = HOL_ITEM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_diagram_item_finalize;
  item_class->store = hol_diagram_item_store;
  item_class->open = hol_diagram_item_open;
  item_class->close = hol_diagram_item_close;
}

static void
hol_diagram_item_init (HolDiagramItem *self)
{
  static const HolRecomputerFuncs funcs = { prepare_work, hol_diagram_work_do, on_work_done,
                                            hol_diagram_work_free };

  self->worker = hol_recomputer_new (&funcs, self);
}
