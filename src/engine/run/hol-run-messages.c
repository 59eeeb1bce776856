/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run-messages.h"

void
hol_run_command_free (HolRunCommand *self)
{
  g_clear_pointer (&self->recipe, hol_recipe_free);
  g_clear_pointer (&self->branch, hol_branch_free);
  g_clear_pointer (&self->before_restart, hol_branch_free);
  g_clear_object (&self->superseded);
  g_free (self);
}

HolRunUpdate *
hol_run_update_new (void)
{
  HolRunUpdate *self = g_new0 (HolRunUpdate, 1);

  self->abandoned = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_branch_free);
  self->rows = g_array_new (FALSE, FALSE, sizeof (double));
  return self;
}

void
hol_run_update_free (HolRunUpdate *self)
{
  g_free (self->status.message);
  g_free (self->status.refusal);
  g_clear_pointer (&self->snapshot, hol_snapshot_unref);
  g_clear_pointer (&self->branch, hol_branch_free);
  g_clear_pointer (&self->before_restart, hol_branch_free);
  g_ptr_array_unref (self->abandoned);
  g_array_unref (self->rows);
  g_free (self);
}

void
hol_run_update_absorb (HolRunUpdate *self, HolRunUpdate *older)
{
  self->is_reopened |= older->is_reopened;
  while (older->abandoned->len > 0)
    g_ptr_array_add (self->abandoned, g_ptr_array_steal_index (older->abandoned, 0));

  if (self->fresh_interval == 0)
    {
      self->fresh_interval = older->fresh_interval;
      g_array_prepend_vals (self->rows, older->rows->data, older->rows->len);
    }
}
