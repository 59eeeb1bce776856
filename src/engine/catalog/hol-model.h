/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-plugin-loader.h"

#include <equation/xpp/hol-xpp.h>

/* See hol-form.h. Any model that is not made from another counts as the first. */
typedef enum
{
  HOL_FORM_ODE,
  HOL_FORM_NOISE,
  HOL_FORM_INDIVIDUALS,
  HOL_FORM_FIELD,
  HOL_FORM_LATTICE,
  HOL_N_FORMS,
} HolForm;

/* A model that is ready to run. It never changes, so threads share it. */
typedef struct _HolModel
{
  HolSchema *schema;
  HolSystem *system; /* NULL unless it has equations */
  char *path;        /* NULL unless it came from a file */
  char *text;        /* of that file */
  char *whole_text;  /* with the files that it reads: see hol-attachments.h */
  char *revision;    /* the schema's number, or a hash of that; see hol_loaded_plugin_sign() */

  struct _HolModel *ode; /* NULL unless it is a form of that, whose file and revision it has */
  HolForm form;
} HolModel;

/* Parses the equations of a schema that has been declared, and finishes it. */
HolModel *hol_model_new (HolSchema *schema, GError **error);
HolModel *hol_model_new_with_files (HolSchema *schema, const HolXppFiles *files, GError **error);

/* Call last of all, on a model that @plugin declared or read. */
void hol_model_set_plugin (HolModel *self, const HolLoadedPlugin *plugin);

HolModel *hol_model_ref (HolModel *self);
void hol_model_unref (HolModel *self);

/* Makes a new model @form of @ode. */
void hol_model_set_origin (HolModel *self, HolModel *ode, HolForm form);

/* The equations whose states are scalars of its world, which for a form are its ODE's; or NULL. */
const HolSystem *hol_model_get_scalar_system (const HolModel *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolModel, hol_model_unref)
