/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-form-private.h"

#include <equation/hol-system-maps.h>
#include <glib/gi18n-lib.h>
#include <solver/chance/hol-lattice.h>

static HolLattice
open_lattice (const HolFormData *self, const HolWorld *world)
{
  return (HolLattice){
    self->ode->system,       self->flows,     self->spares, world->values[self->system_size],
    world->values[self->dx], self->diffusions
  };
}

static gboolean
init (HolWorld *world, gpointer user_data, GError **error)
{
  HolLattice lattice = open_lattice (user_data, world);

  hol_form_start_grids (user_data, world);
  return hol_system_map_start (lattice.system, world, error)
         && hol_lattice_round (&lattice, world, error);
}

static gboolean
step (HolWorld *world, gpointer user_data, GError **error)
{
  HolLattice lattice = open_lattice (user_data, world);

  return hol_lattice_advance (&lattice, world, error);
}

gboolean
hol_form_declare_lattice (HolFormData *self, HolSchema *schema, GError **error)
{
  hol_schema_set_init_func (schema, init, HOL_WITH_FORM_DATA (self));
  hol_schema_set_step_func (schema, step, HOL_WITH_FORM_DATA (self));
  if (!hol_form_declare_counts (
          self, schema, _ ("How many individuals of one cell make one unit of a state."), error))
    return FALSE;

  hol_flows_divide_into_cells (self->flows);
  return hol_form_declare_space (self, schema, error);
}
