/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-ensemble.h"

HolEnsemble *
hol_ensemble_new (const HolFitter *fitter,
                  guint n_points,
                  guint n_copies,
                  double tolerance,
                  GCancellable *cancellable)
{
  HolEnsemble *self = g_new (HolEnsemble, 1);
  gsize n_lanes = (gsize) n_points * n_copies;

  *self = (HolEnsemble){
    .fitter = fitter,
    .n_points = n_points,
    .n_copies = n_copies,
    .n_lanes = n_lanes,
    .states = g_new0 (double, (n_lanes * fitter->n_states)),
    .cancellable = cancellable,
    .bundle = hol_bundle_new (fitter->problem->system, n_lanes),
    .values = g_new0 (double, ((gsize) n_points * fitter->n_params)),
    .outputs = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_tape_free),
    .quantities = g_new0 (double, fitter->samples->n_quantities),
  };
  while (fitter->samples->n_quantities > fitter->n_states && self->outputs->len < n_points)
    g_ptr_array_add (self->outputs, hol_system_new_outputs_tape (fitter->problem->system));

  /* Enough steps for each gap at any tolerance, short of a system that has gone wild. */
  hol_bundle_set_effort (self->bundle, tolerance, (guint) (10 * pow (tolerance, -0.25)));
  return self;
}

void
hol_ensemble_free (HolEnsemble *self)
{
  g_free (self->quantities);
  g_ptr_array_unref (self->outputs);
  g_free (self->values);
  hol_bundle_free (self->bundle);
  g_free (self->states);
  g_free (self);
}

void
hol_ensemble_set_effort (HolEnsemble *self, double tolerance, guint max_steps)
{
  hol_bundle_set_effort (self->bundle, tolerance, max_steps);
}

static double *
get_values (const HolEnsemble *self, gsize point)
{
  return &self->values[point * self->fitter->n_params];
}

static void
publish_values (HolEnsemble *self)
{
  for (guint lane = 0; lane < self->n_lanes; lane++)
    hol_bundle_set_values (self->bundle, lane, get_values (self, lane / self->n_copies));
  for (guint point = 0; point < self->outputs->len; point++)
    hol_tape_set_values (self->outputs->pdata[point], 0, get_values (self, point), NULL);
}

static const HolCovariateChange *
get_next_change (const HolEnsemble *self)
{
  const GArray *changes = self->group->changes;

  return self->n_changes_made < changes->len
             ? &g_array_index (changes, HolCovariateChange, self->n_changes_made)
             : NULL;
}

/* Returns whether any was due. */
static gboolean
make_changes (HolEnsemble *self)
{
  guint n_before = self->n_changes_made;

  for (const HolCovariateChange *change;
       (change = get_next_change (self)) != NULL && change->time <= self->time;
       self->n_changes_made++)
    for (guint point = 0; point < self->n_points; point++)
      get_values (self, point)[change->param] = change->value;
  return self->n_changes_made > n_before;
}

void
hol_ensemble_start (HolEnsemble *self, guint group, const double *points)
{
  const HolFitter *fitter = self->fitter;

  self->group = &fitter->groups[group];
  self->time = self->group->origin;
  self->n_changes_made = 0;
  for (gsize point = 0; point < self->n_points; point++)
    for (guint i = 0; i < fitter->n_params; i++)
      get_values (self, point)[i] = points[point * fitter->n_slots + self->group->slots[i]];
  make_changes (self);
  publish_values (self);

  for (guint point = 0; point < self->n_points; point++)
    {
      hol_system_get_start (fitter->problem->system, get_values (self, point), self->quantities, 1);
      for (guint i = 0; i < fitter->n_states; i++)
        for (guint copy = 0; copy < self->n_copies; copy++)
          *hol_ensemble_get_state (self, point, copy, i) =
              self->group->is_absent[i] ? 0 : self->quantities[i];
    }
}

gboolean
hol_ensemble_advance (HolEnsemble *self, double to, GError **error)
{
  while (self->time < to)
    {
      const HolCovariateChange *change = get_next_change (self);
      double end = change != NULL ? MIN (change->time, to) : to;

      if (g_cancellable_set_error_if_cancelled (self->cancellable, error)
          || !hol_bundle_continue (self->bundle, self->time, end, self->states, error))
        return FALSE;
      self->time = end;
      if (make_changes (self))
        publish_values (self);
    }
  return TRUE;
}

void
hol_ensemble_jump (HolEnsemble *self, double time)
{
  if (time < self->time)
    self->n_changes_made = 0;
  self->time = time;
  if (make_changes (self))
    publish_values (self);
}

double
hol_ensemble_get_whole_step (const HolEnsemble *self)
{
  const HolSystem *system = self->fitter->problem->system;

  return hol_system_get_method (system, self->values) != HOL_METHOD_ADAPTIVE
             ? hol_system_get_time_step (system, self->values)
             : 0;
}

const double *
hol_ensemble_get_values (const HolEnsemble *self, guint point)
{
  return get_values (self, point);
}

HolOde *
hol_ensemble_get_ode (HolEnsemble *self, guint point)
{
  return hol_bundle_get_lane (self->bundle, point * self->n_copies);
}

double *
hol_ensemble_gather (HolEnsemble *self, guint point, guint copy)
{
  for (guint i = 0; i < self->fitter->n_states; i++)
    self->quantities[i] = *hol_ensemble_get_state (self, point, copy, i);
  return self->quantities;
}

double
hol_ensemble_derive (HolEnsemble *self, guint point, guint quantity)
{
  if (quantity >= self->fitter->n_states)
    hol_tape_run_rates (self->outputs->pdata[point], self->time, self->quantities,
                        &self->quantities[self->fitter->n_states]);
  return self->quantities[quantity];
}

double
hol_ensemble_measure (HolEnsemble *self, guint point, guint copy, guint quantity)
{
  if (quantity < self->fitter->n_states)
    return *hol_ensemble_get_state (self, point, copy, quantity);
  hol_ensemble_gather (self, point, copy);
  return hol_ensemble_derive (self, point, quantity);
}

guint64
hol_ensemble_get_n_steps (const HolEnsemble *self)
{
  return hol_bundle_get_n_steps (self->bundle);
}
