/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-form.h"
#include <equation/flows/hol-flows.h>
#include <holling/host/hol-world-host.h>

/* What the functions of a form share. A form's parameters start with the ODE's, so its values serve
 * the ODE's formulas as they are. Its states have the ODE's units, so that everything which reads
 * or sets a state means the same by it. */
typedef struct
{
  HolModel *ode;
  guint n_states;
  HolFlows *flows;     /* NULL unless it has individuals */
  GAsyncQueue *spares; /* idle solvers, which cost too much to make for each step */
  HolSystem *field;    /* only while the form is being made */

  /* The indices of its own parameters. Those for each state follow one another. */
  guint sigmas;
  guint system_size;
  guint dx;
  guint diffusions;
  guint start;
} HolFormData;

HolFormData *hol_form_data_ref (HolFormData *self);
void hol_form_data_unref (gpointer data);

/* The arguments that follow a function in hol_schema_set_step_func() and its kin. */
#define HOL_WITH_FORM_DATA(self) hol_form_data_ref (self), hol_form_data_unref

/* hol-form-schema.c. The first declares all that a form takes from its ODE. */
void hol_form_inherit (const HolFormData *self, HolSchema *schema, gboolean is_spatial);

/* If the ODE has a parameter with the id, the form's gets a trailing _. */
char *hol_form_choose_id (const HolSchema *schema, const char *id);
HolParam *
hol_form_add_real (HolSchema *schema, const char *id, const char *label, double value, double min);

/* Adds PREFIX_STATE for each state, from 0 up, and returns the index of the first. */
guint hol_form_add_for_states (
    const HolFormData *self, HolSchema *schema, const char *prefix, double value, const char *help);

/* The states of a form that is well mixed. */
double *hol_form_dup_state (const HolFormData *self, const HolWorld *world);
void hol_form_set_state (const HolFormData *self, HolWorld *world, const double *state);

/* Has the form refuse what its ODE's own validate function does. Call it last. */
void hol_form_inherit_validation (const HolFormData *self, HolSchema *schema);

/* hol-form-survey.c: of the ODE's run with its defaults. The first widens each state's range to
 * hold it. The second gives the rate, in 1 / time, at which its slowest state responds to a change.
 */
void hol_form_find_ranges (const HolFormData *self, HolEnclosure *ranges);
double hol_form_find_pace (const HolFormData *self);

/* hol-form-space.c */
gboolean hol_form_declare_space (HolFormData *self, HolSchema *schema, GError **error);
void hol_form_start_grids (const HolFormData *self, HolWorld *world);

/* hol-form-individuals.c: the flows and system_size. */
gboolean
hol_form_declare_counts (HolFormData *self, HolSchema *schema, const char *help, GError **error);

/* Each form's own file. */
gboolean hol_form_declare_noise (HolFormData *self, HolSchema *schema, GError **error);
gboolean hol_form_declare_individuals (HolFormData *self, HolSchema *schema, GError **error);
gboolean hol_form_declare_field (HolFormData *self, HolSchema *schema, GError **error);
gboolean hol_form_declare_lattice (HolFormData *self, HolSchema *schema, GError **error);
