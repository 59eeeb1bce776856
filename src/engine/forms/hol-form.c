/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-form-private.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

#define NEEDS (HOL_SYSTEM_PLAIN_ODE | HOL_SYSTEM_DECLARES_START)

static const char *const ids[HOL_N_FORMS + 1] = { "ode", "noise", "individuals", "field",
                                                  "lattice" };

static const struct
{
  const char *label;
  const char *name; /* with the ODE's */
  const char *summary;
  gboolean is_spatial;
  gboolean (*declare) (HolFormData *self, HolSchema *schema, GError **error);
} forms[HOL_N_FORMS] = {
  { N_ ("Equations"), NULL, N_ ("The theory: smooth densities in one well-mixed place.") },
  { N_ ("With Noise"), N_ ("%s with noise"), N_ ("The equations, under good and bad years."), FALSE,
    hol_form_declare_noise },
  { N_ ("Individuals"), N_ ("%s as individuals"),
    N_ ("Whole individuals, who are born and die one at a time."), FALSE,
    hol_form_declare_individuals },
  { N_ ("Field"), N_ ("%s as a field"),
    N_ ("The equations in every cell of a map, with diffusion."), TRUE, hol_form_declare_field },
  { N_ ("Lattice"), N_ ("%s on a lattice"),
    N_ ("Whole individuals in every cell of a map, who hop to the next."), TRUE,
    hol_form_declare_lattice },
};

const char *
hol_form_get_id (HolForm form)
{
  return ids[form];
}

const char *
hol_form_get_label (HolForm form)
{
  return _ (forms[form].label);
}

const char *
hol_form_get_summary (HolForm form)
{
  return _ (forms[form].summary);
}

static HolForm
find (const char *id)
{
  HolForm form = 0;

  while (form < HOL_N_FORMS && !g_str_equal (ids[form], id))
    form++;
  return form;
}

char *
hol_form_split_name (const char *name, HolForm *form)
{
  const char *at = strrchr (name, '@');

  *form = at != NULL ? find (at + 1) : HOL_N_FORMS;
  if (*form != HOL_N_FORMS)
    return g_strndup (name, at - name);

  *form = HOL_FORM_ODE;
  return g_strdup (name);
}

char *
hol_form_join_name (const HolModel *model, const char *base)
{
  return model->ode != NULL ? g_strconcat (base, "@", ids[model->form], NULL) : g_strdup (base);
}

gboolean
hol_form_is_possible (const HolModel *model)
{
  return model->ode != NULL || hol_system_has (model->system, NEEDS);
}

HolFormData *
hol_form_data_ref (HolFormData *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_data (gpointer data)
{
  HolFormData *self = data;

  g_clear_pointer (&self->spares, g_async_queue_unref);
  g_clear_pointer (&self->flows, hol_flows_free);
  hol_model_unref (self->ode);
}

void
hol_form_data_unref (gpointer data)
{
  g_atomic_rc_box_release_full (data, clear_data);
}

static HolModel *
declare (HolFormData *data, HolForm form, GError **error)
{
  HolModel *ode = data->ode;
  g_autofree char *id = g_strconcat (ode->schema->id, "@", ids[form], NULL);
  g_autofree char *name = hol_fill_in_name (_ (forms[form].name), ode->schema->name);
  g_autoptr (HolSchema) schema = hol_schema_new (id);
  g_autoptr (HolSystem) field = NULL;
  HolModel *model;

  hol_schema_set_name (schema, name, hol_form_get_summary (form));
  hol_form_inherit (data, schema, forms[form].is_spatial);
  if (!forms[form].declare (data, schema, error))
    return NULL;

  hol_form_inherit_validation (data, schema);
  field = g_steal_pointer (&data->field);
  model = hol_model_new (schema, error);
  if (model == NULL)
    return NULL;

  model->system = g_steal_pointer (&field);
  hol_model_set_origin (model, ode, form);
  return model;
}

static HolModel *
make (HolModel *ode, HolForm form, GError **error)
{
  HolFormData *data;
  HolModel *model;

  if (!hol_system_require (
          ode->system, form == HOL_FORM_ODE ? HOL_SYSTEM_WELL_MIXED | HOL_SYSTEM_CONTINUOUS : NEEDS,
          error))
    return NULL;
  if (form == HOL_FORM_ODE)
    return hol_model_ref (ode);

  data = g_atomic_rc_box_new0 (HolFormData);
  data->ode = hol_model_ref (ode);
  data->n_states = hol_system_get_n_states (ode->system);
  model = declare (data, form, error);
  hol_form_data_unref (data);
  return model;
}

HolModel *
hol_form_make (HolModel *model, HolForm form, GError **error)
{
  HolModel *ode = model->ode != NULL ? model->ode : model;
  HolModel *made = make (ode, form, error);

  if (made == NULL)
    g_prefix_error (error, _ ("%s has no form @%s: "), ode->schema->id, ids[form]);
  return made;
}

HolModel *
hol_form_make_by_id (HolModel *model, const char *id, GError **error)
{
  if (find (id) != HOL_N_FORMS)
    return hol_form_make (model, find (id), error);

  hol_set_unknown_error (error, id, ids, _ ("no form \"%s\""), id);
  return NULL;
}
