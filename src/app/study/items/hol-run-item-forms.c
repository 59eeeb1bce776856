/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Runs of one model in several forms make a family, which is named in each one's settings. */

#include "hol-run-item-private.h"

#include <engine/forms/hol-form.h>
#include <engine/hol-journal.h>
#include <engine/input/hol-recipe-inputs.h>
#include <glib/gi18n.h>
#include <holling/host/hol-values.h>

/* A new form is brought up to the others only from within this many of the model's durations. */
#define MAX_CATCHING_UP 2

static const char *
get_family (gpointer item)
{
  return hol_dict_get (hol_item_get_settings (item), "", "family");
}

void
hol_run_item_set_family (HolRunItem *self, const char *family)
{
  hol_dict_set (hol_item_get_settings (self), "", "family", family);
}

static const HolSchema *
get_ode_schema (HolRunItem *self)
{
  const HolModel *model = self->recipe->model;

  return (model->ode != NULL ? model->ode : model)->schema;
}

GPtrArray *
hol_run_item_list_family (HolRunItem *self)
{
  GPtrArray *items = hol_study_get_items (hol_item_get_study (self));
  GPtrArray *family = g_ptr_array_new ();

  for (guint i = 0; get_family (self) != NULL && i < items->len; i++)
    if (items->pdata[i] != self && HOL_IS_RUN_ITEM (items->pdata[i])
        && g_strcmp0 (get_family (items->pdata[i]), get_family (self)) == 0
        && g_str_equal (get_ode_schema (items->pdata[i])->id, get_ode_schema (self)->id))
      g_ptr_array_add (family, items->pdata[i]);
  return family;
}

static HolClock *
get_clock (HolRunItem *self)
{
  return hol_study_get_clock (hol_item_get_study (self));
}

static GPtrArray *
list_sharers (HolRunItem *self)
{
  GPtrArray *family = hol_run_item_list_family (self);

  for (guint i = family->len; i-- > 0;)
    if (!hol_clock_are_linked (get_clock (self), self->run, hol_item_get_run (family->pdata[i])))
      g_ptr_array_remove_index (family, i);
  return family;
}

gboolean
hol_run_item_get_sharing (HolRunItem *self)
{
  g_autoptr (GPtrArray) sharers = list_sharers (self);

  return sharers->len > 0;
}

/* The parameter of @recipe that follows @param of @self, or NULL. A lattice's system size is that
 * of one cell, and so is not that of individuals. What comes from a file is not shared. */
static const HolParam *
find_namesake (HolRunItem *self, const HolParam *param, const HolRecipe *recipe)
{
  const HolParam *namesake = hol_list_find (&recipe->model->schema->params, param->name.id);

  if (!hol_recipe_check_has_no_input (self->recipe, param->name.id, NULL)
      || !hol_recipe_check_has_no_input (recipe, param->name.id, NULL))
    return NULL;
  if (param->name.index >= hol_list_length (&get_ode_schema (self)->params)
      && g_str_has_prefix (param->name.id, "system_size"))
    return NULL;
  return namesake != NULL && namesake->kind == param->kind ? namesake : NULL;
}

/* Returns the values of @recipe, with those that @self shares. */
static double *
blend (HolRunItem *self, const HolRecipe *recipe)
{
  const HolRecipe *own = hol_run_get_wanted (self->run);
  double *values = hol_values_copy (recipe->model->schema, recipe->values);

  for (guint i = 0; i < hol_list_length (&own->model->schema->params); i++)
    {
      const HolParam *namesake =
          find_namesake (self, hol_list_get (&own->model->schema->params, i), recipe);

      if (namesake != NULL)
        values[namesake->name.index] = own->values[i];
    }
  return values;
}

static void
take_values (HolRunItem *self, HolRunItem *from)
{
  const HolRecipe *wanted = hol_run_get_wanted (self->run);
  g_autofree double *values = blend (from, wanted);

  for (guint i = 0; i < hol_list_length (&wanted->model->schema->params); i++)
    if (values[i] != wanted->values[i])
      hol_run_set_value (self->run, hol_list_get (&wanted->model->schema->params, i), values[i]);
}

void
hol_run_item_set_sharing (HolRunItem *self, gboolean is_sharing)
{
  g_autoptr (GPtrArray) family = hol_run_item_list_family (self);

  if (is_sharing != hol_run_item_get_sharing (self) && family->len > 0)
    hol_clock_set_group (
        get_clock (self), self->run,
        is_sharing ? hol_clock_get_group (get_clock (self), hol_item_get_run (family->pdata[0]))
                   : NULL);
}

void
hol_run_item_rejoin_family (HolRunItem *self)
{
  g_autoptr (GPtrArray) sharers = list_sharers (self);

  for (guint i = 0; i < sharers->len; i++)
    take_values (self, sharers->pdata[i]);
}

void
hol_run_item_set_value (HolRunItem *self, const HolParam *param, double value)
{
  g_autoptr (GPtrArray) sharers = list_sharers (self);

  self->shared_edit = sharers->len > 0 ? g_quark_from_string (param->name.id) : 0;
  hol_run_set_value (self->run, param, value);
  for (guint i = 0; i < sharers->len; i++)
    {
      HolRunItem *other = sharers->pdata[i];
      const HolParam *namesake = find_namesake (self, param, other->recipe);

      if (namesake == NULL)
        continue;
      other->shared_edit = self->shared_edit;
      hol_run_set_value (other->run, namesake, value);
    }
}

void
hol_run_item_restart_with (HolRunItem *self, const double *values)
{
  g_autoptr (GPtrArray) sharers = list_sharers (self);

  self->shared_edit = sharers->len > 0 ? g_quark_from_static_string ("a restart") : 0;
  hol_run_restart_with (self->run, values);
  for (guint i = 0; i < sharers->len; i++)
    {
      HolRunItem *other = sharers->pdata[i];
      g_autofree double *blended = blend (self, hol_run_get_wanted (other->run));

      other->shared_edit = self->shared_edit;
      hol_run_restart_with (other->run, blended);
    }
}

gboolean
hol_item_has_forms (HolItem *item)
{
  return hol_item_get_run (item) != NULL
         && hol_form_is_possible (HOL_RUN_ITEM (item)->recipe->model);
}

/* The step at which another form of it would be at the same point, or 0 if none would. */
static guint64
find_common_step (HolRunItem *self)
{
  const HolRecipe *recipe = hol_run_get_recipe (self->run);
  const HolWorld *world;

  if (recipe == NULL || recipe->journal->len > 0 || hol_run_needs_restart (self->run))
    return 0;

  world = hol_run_get_snapshot (self->run)->world;
  return hol_journal_find_elapsed (recipe, world->step) <= MAX_CATCHING_UP * world->schema->duration
             ? world->step
             : 0;
}

/* Those that it can: a map needs a form on a grid. */
static void
take_inputs (HolRecipe *recipe, const HolRecipe *from)
{
  for (guint i = 0; i < from->inputs->len; i++)
    {
      HolInput *input = g_ptr_array_index (from->inputs, i);
      const HolParam *param = hol_list_find (&recipe->model->schema->params, input->id);

      if (param != NULL && hol_recipe_check_input_param (recipe, param, input->kind, NULL))
        hol_recipe_set_input (recipe, input);
    }
}

static HolRunItem *
new_sibling (HolRunItem *self, HolModel *model)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_new (model);
  double *values = blend (self, recipe);
  HolRunItem *sibling;

  g_free (recipe->values);
  recipe->values = values;
  recipe->seed = hol_run_get_wanted (self->run)->seed;
  take_inputs (recipe, self->recipe);
  sibling = hol_run_item_new (recipe);

  if (!hol_run_item_get_sharing (self))
    {
      g_autofree char *family = g_uuid_string_random ();

      hol_run_item_set_family (self, family);
    }
  hol_dict_set (hol_item_get_settings (sibling), "", "clock",
                hol_clock_get_group (get_clock (self), self->run));
  hol_run_item_set_family (sibling, get_family (self));
  g_set_object (&sibling->document, self->document);
  return sibling;
}

HolRunItem *
hol_run_item_run_as (HolRunItem *self, const char *form)
{
  HolStudy *study = hol_item_get_study (self);
  HolClock *clock = hol_study_get_clock (study);
  g_autoptr (GError) error = NULL;
  g_autoptr (HolModel) model = hol_form_make_by_id (self->recipe->model, form, &error);
  guint64 step = find_common_step (self);
  HolRunItem *sibling;

  if (!hol_study_check (study, _ ("Could Not Run It in That Form"), error))
    return NULL;

  /* The others wait while it catches up. */
  if (step > 0)
    hol_clock_set_playing (clock, FALSE);

  sibling = hol_study_add_beside (study, new_sibling (self, model), self);
  hol_clock_set_time_scale (clock, sibling->run, hol_clock_get_time_scale (clock, self->run));
  hol_run_advance (sibling->run, step);
  return sibling;
}

HolDocument *
hol_run_item_find_family_document (HolRunItem *self)
{
  g_autoptr (GPtrArray) family = hol_run_item_list_family (self);

  for (guint i = 0; i < family->len; i++)
    {
      HolRunItem *other = family->pdata[i];

      if (other->document != NULL
          && g_str_equal (other->recipe->model->revision, self->recipe->model->revision))
        return other->document;
    }
  return NULL;
}
