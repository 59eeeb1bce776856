/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-white-noise.h"
#include "hol-survey.h"

#include <glib/gi18n-lib.h>

/* A draw holds for at most this share of a state's time to respond, which leaves the variance
 * about a stable point low by its square over 12. */
#define MAX_HOLD 0.1

#define MAX_PARTS 10000

/* With so few parts, one draw holds for ever, and is as good as 0. */
#define SILENT 1e-100

typedef struct
{
  HolSystem *system;
  HolCallback model_init;
} Starter;

static gboolean
choose_parts (HolSystem *system, HolWorld *world, GError **error)
{
  const HolWhiteNoise *noise = hol_system_get_white_noise (system);
  double interval = world->values[noise->interval->name.index];
  g_auto (HolSurvey) survey = { 0 };
  g_autofree double *paces = NULL;
  double n_parts = 1;

  world->scalars[noise->n_parts->name.index] = SILENT;
  survey = hol_survey_start (system, world);
  paces = hol_survey_find_paces (&survey);
  for (guint i = 0; i < survey.n_states; i++)
    {
      double needed = ceil (paces[i] * interval / MAX_HOLD);

      if (needed <= n_parts || !hol_system_has_noisy_rate (system, i))
        continue;
      if (needed > MAX_PARTS)
        {
          g_set_error (
              error, HOL_ERROR, HOL_ERROR_LIMIT,
              _ ("%s responds in a time of %.2g, so its white noise needs over %d draws for each %s; shorten that, and the run"),
              hol_system_get_state (system, i)->name.id, 1 / paces[i], MAX_PARTS,
              noise->interval->name.id);
          return FALSE;
        }
      n_parts = needed;
    }
  world->scalars[noise->n_parts->name.index] = n_parts;
  return TRUE;
}

static gboolean
init (HolWorld *world, gpointer user_data, GError **error)
{
  const Starter *self = user_data;

  world->scalars[hol_system_get_white_noise (self->system)->n_parts->name.index] = 1;
  return hol_callback_call (&self->model_init, world, error)
         && (hol_system_get_method (self->system, world->values) != HOL_METHOD_ADAPTIVE
             || choose_parts (self->system, world, error));
}

static void
free_starter (gpointer data)
{
  Starter *self = data;

  if (self->model_init.destroy != NULL)
    self->model_init.destroy (self->model_init.user_data);
  hol_system_unref (self->system);
  g_free (self);
}

void
hol_install_white_noise (HolSystem *system, HolSchema *schema)
{
  Starter *self;

  if (hol_system_get_white_noise (system)->n_parts == NULL)
    return;

  self = g_new (Starter, 1);
  *self = (Starter){ hol_system_ref (system), schema->init };
  schema->init = (HolCallback){ 0 };
  hol_schema_set_init_func (schema, init, self, free_starter);
}
