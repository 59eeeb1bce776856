/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-model.h"

#include <engine/worker/hol-remote-model.h>
#include <solver/ode/hol-outputs.h>
#include <solver/ode/hol-white-noise.h>

HolModel *
hol_model_new (HolSchema *schema, GError **error)
{
  return hol_model_new_with_files (schema, NULL, error);
}

HolModel *
hol_model_new_with_files (HolSchema *schema, const HolXppFiles *files, GError **error)
{
  g_autoptr (HolModel) self = g_atomic_rc_box_new0 (HolModel);

  self->schema = hol_schema_ref (schema);
  self->revision = g_strdup_printf ("%u", schema->revision);

  if (schema->equations != NULL)
    {
      self->system = hol_xpp_read_system (schema, files, error);
      if (self->system == NULL)
        return NULL;
      hol_install_outputs (self->system, schema);
      hol_install_white_noise (self->system, schema);
    }
  return hol_schema_finish (schema, error) ? g_steal_pointer (&self) : NULL;
}

void
hol_model_set_plugin (HolModel *self, const HolLoadedPlugin *plugin)
{
  g_autofree char *own = self->revision;

  self->revision = hol_loaded_plugin_sign (plugin, own);
  hol_remote_model_identify (self);
}

HolModel *
hol_model_ref (HolModel *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
model_clear (gpointer data)
{
  HolModel *self = data;

  g_clear_pointer (&self->system, hol_system_unref);
  hol_schema_unref (self->schema);
  g_clear_pointer (&self->ode, hol_model_unref);
  g_free (self->path);
  g_free (self->text);
  g_free (self->whole_text);
  g_free (self->revision);
}

void
hol_model_unref (HolModel *self)
{
  g_atomic_rc_box_release_full (self, model_clear);
}

void
hol_model_set_origin (HolModel *self, HolModel *ode, HolForm form)
{
  self->ode = hol_model_ref (ode);
  self->form = form;
  self->path = g_strdup (ode->path);
  self->text = g_strdup (ode->text);
  self->whole_text = g_strdup (ode->whole_text);
  g_free (self->revision);
  self->revision = g_strdup (ode->revision);
}

const HolSystem *
hol_model_get_scalar_system (const HolModel *self)
{
  const HolSystem *system = self->ode != NULL && hol_list_length (&self->schema->grids) == 0
                                ? self->ode->system
                                : self->system;

  return hol_system_has (system, HOL_SYSTEM_WELL_MIXED) ? system : NULL;
}
