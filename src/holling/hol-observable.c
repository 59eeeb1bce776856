/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-schema-private.h"

#include <glib/gi18n-lib.h>

HolObservable *
hol_schema_add_observable (HolSchema *self, const char *id, const char *label, HolRole role)
{
  HolObservable *observable;

  g_return_val_if_fail (self != NULL && id != NULL && role <= HOL_ROLE_PREDATOR, NULL);

  if (g_str_equal (id, "step") || g_str_equal (id, "time"))
    hol_schema_note_mistake (self, _ ("\"%s\" is already a column of the output"), id);

  observable = hol_schema_add_named (self, &self->observables, sizeof *observable, id, label);
  observable->role = role;
  return observable;
}

HolObservable *
hol_schema_add_agents (
    HolSchema *self, const char *id, const char *label, HolType position, HolRole role)
{
  hol_schema_add_table (self, id);
  hol_schema_set_state_label (self, id, label != NULL ? label : id);
  hol_schema_add_column (self, id, "x", position);
  hol_schema_add_column (self, id, "y", position);
  return hol_schema_add_observable (self, id, label, role);
}

HolObservable *
hol_schema_add_total (HolSchema *self, const char *id, const char *label)
{
  hol_schema_add_scalar (self, id);
  hol_schema_set_state_label (self, id, label != NULL ? label : id);
  return hol_schema_add_observable (self, id, label, HOL_ROLE_NONE);
}

void
hol_observable_set_source (HolObservable *self, HolSummary summary, const char *state)
{
  g_return_if_fail (self != NULL && state != NULL);

  self->summary = summary;
  hol_set_string (&self->source_id, state);
}

void
hol_observable_set_unit (HolObservable *self, const char *unit)
{
  g_return_if_fail (self != NULL);

  hol_set_string (&self->unit, unit);
}

void
hol_observable_mark_species (HolObservable *self)
{
  g_return_if_fail (self != NULL);

  self->is_species = TRUE;
}

void
hol_observable_mark_deaths (HolObservable *self, const char *population, const char *cause)
{
  g_return_if_fail (self != NULL && population != NULL && cause != NULL);

  hol_set_string (&self->deaths_of, population);
  hol_set_string (&self->cause, cause);
}

void
hol_observable_mark_intake (HolObservable *self, guint level)
{
  g_return_if_fail (self != NULL && level > 0);

  self->intake_level = level;
}

void
hol_observable_mark_theory (HolObservable *self, const char *measured)
{
  g_return_if_fail (self != NULL && measured != NULL);

  hol_set_string (&self->theory_of, measured);
}

static void
add_index (HolSchema *self, const char *id, const char *label, HolDiversityIndex index)
{
  hol_schema_add_observable (self, id, label, HOL_ROLE_NONE)->diversity_index = index;
}

void
hol_schema_add_diversity (HolSchema *self)
{
  g_return_if_fail (self != NULL);

  add_index (self, "richness", _ ("Richness"), HOL_INDEX_RICHNESS);
  add_index (self, "shannon", _ ("Shannon index"), HOL_INDEX_SHANNON);
  add_index (self, "simpson", _ ("Simpson index"), HOL_INDEX_SIMPSON);
  add_index (self, "evenness", _ ("Evenness"), HOL_INDEX_EVENNESS);
}

void
hol_schema_set_overlay (HolSchema *self, const char *prey, const char *predator)
{
  g_return_if_fail (self != NULL && prey != NULL && predator != NULL);

  hol_set_string (&self->overlay_prey, prey);
  hol_set_string (&self->overlay_predator, predator);
}

void
hol_schema_set_no_overlay (HolSchema *self, const char *reason)
{
  g_return_if_fail (self != NULL);

  hol_set_string (&self->no_overlay_reason, reason);
}

void
hol_schema_set_mean_field (HolSchema *self, const char *model)
{
  g_return_if_fail (self != NULL);

  hol_set_string (&self->mean_field, model);
}
