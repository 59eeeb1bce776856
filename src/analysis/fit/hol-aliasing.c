/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-objective-private.h"

#include <analysis/phase/hol-stability.h>

/* Where to look in each gap. They are uneven, so that no frequency can hide from these as well. */
static const double shares[] = { 0, 0.19, 0.48, 0.71, 1 };

/* Counts how often some quantities turn from rising to falling, or back. */
typedef struct
{
  double last;
  double direction;
  guint n_turns;
} Turns;

static void
count_turn (Turns *self, double value)
{
  if (fabs (value - self->last) > 1e-4 * fabs (self->last))
    {
      self->n_turns += (value - self->last) * self->direction < 0;
      self->direction = value > self->last ? 1 : -1;
    }
  self->last = value;
}

/* One group's solution, at one point. */
typedef struct
{
  const HolFitSamples *samples;
  HolEnsemble *ensemble;
  guint group;
} Trial;

static double
get_look (const HolFitSamples *samples, guint row, guint part)
{
  double from = samples->times[row - 1];

  return shares[part] < 1 ? from + (samples->times[row] - from) * shares[part]
                          : samples->times[row];
}

/* Of the part of the forcing that turns most often. */
static guint
count_forcing_turns (const Trial *self, const double *point)
{
  const HolFitSamples *samples = self->samples;
  const HolFitter *fitter = self->ensemble->fitter;
  const HolPieces *pieces = hol_system_get_pieces (fitter->problem->system);
  g_autoptr (HolTape) tape = hol_tape_new (pieces->tree, pieces->drivers, pieces->n_drivers, 1);
  g_autofree double *values = g_new (double, fitter->n_params);
  g_autofree double *drivers = g_new (double, pieces->n_drivers);
  g_autofree Turns *turns = g_new0 (Turns, pieces->n_drivers);
  guint most = 0;

  for (guint i = 0; i < fitter->n_params; i++)
    values[i] = point[fitter->groups[self->group].slots[i]];
  hol_tape_set_values (tape, 0, values, NULL);
  for (guint row = samples->starts[self->group] + 1; row < samples->starts[self->group + 1]; row++)
    for (guint part = 1; part < G_N_ELEMENTS (shares); part++)
      {
        hol_tape_run (tape, get_look (samples, row, part), NULL, drivers);
        for (guint i = 0; i < pieces->n_drivers; i++)
          {
            count_turn (&turns[i], drivers[i]);
            most = MAX (most, turns[i].n_turns);
          }
      }
  return most;
}

/* How many times in a unit of time the system would turn by itself, near its present state. */
static double
get_free_turning_rate (HolEnsemble *ensemble)
{
  g_autoptr (GArray) eigenvalues =
      hol_find_eigenvalues (hol_ensemble_get_ode (ensemble, 0), ensemble->time, ensemble->states,
                            ensemble->fitter->n_states);
  double fastest = 0;

  for (guint i = 0; i < eigenvalues->len; i++)
    {
      const HolEigenvalue *value = &g_array_index (eigenvalues, HolEigenvalue, i);

      if (value->imaginary > fabs (value->real))
        fastest = MAX (fastest, value->imaginary);
    }
  return fastest / G_PI;
}

/* Of the observed quantity that turns most often, or G_MAXUINT if there is no solution. Unless it
 * is NULL, @n_free_turns gains those that the system would make by itself. */
static guint
count_turns (const Trial *self, const double *values, double *n_free_turns)
{
  const HolFitSamples *samples = self->samples;
  guint first = samples->starts[self->group];
  g_autofree Turns *turns = g_new0 (Turns, samples->n_quantities);
  guint most = 0;

  hol_ensemble_start (self->ensemble, self->group, values);
  if (!hol_ensemble_advance (self->ensemble, samples->times[first], NULL))
    return G_MAXUINT;
  for (guint i = 0; i < samples->n_quantities; i++)
    turns[i].last = hol_ensemble_measure (self->ensemble, 0, 0, i);

  for (guint row = first + 1; row < samples->starts[self->group + 1]; row++)
    for (guint part = 1; part < G_N_ELEMENTS (shares); part++)
      {
        double from = get_look (samples, row, part - 1);
        double to = get_look (samples, row, part);

        if (!hol_ensemble_advance (self->ensemble, to, NULL))
          return G_MAXUINT;
        if (n_free_turns != NULL)
          *n_free_turns += (to - from) * get_free_turning_rate (self->ensemble);
        for (guint i = 0; i < samples->n_quantities; i++)
          if (samples->spreads[i].n > 0)
            {
              count_turn (&turns[i], hol_ensemble_measure (self->ensemble, 0, 0, i));
              most = MAX (most, turns[i].n_turns);
            }
      }
  return most;
}

static gboolean
is_aliased (const Trial *self, const double *values)
{
  const HolFitSamples *samples = self->samples;
  const HolFitter *fitter = self->ensemble->fitter;
  const HolSystem *system = fitter->problem->system;
  gboolean is_forced = !hol_system_has (system, HOL_SYSTEM_AUTONOMOUS | HOL_SYSTEM_EVENTLESS)
                       || fitter->groups[self->group].changes->len > 0;
  double n_free_turns = 0;
  guint n_turns = count_turns (self, values, is_forced ? &n_free_turns : NULL);
  guint n_gaps = 0;

  for (guint row = samples->starts[self->group] + 1; row < samples->starts[self->group + 1]; row++)
    n_gaps += samples->times[row] > samples->times[row - 1];

  /* A filter needs no solution that lasts through the whole record. */
  if (n_turns == G_MAXUINT)
    return fitter->problem->noise == HOL_NOISE_OBSERVATION;
  if (n_turns <= n_gaps || !is_forced || n_free_turns > n_gaps)
    return n_turns > n_gaps;

  /* Seasons and harvests that the model was given are no sign of it, as those that the search sped
   * up are. */
  if (count_forcing_turns (self, values) > n_gaps)
    return count_forcing_turns (self, fitter->values) <= n_gaps;
  return !hol_system_has (system, HOL_SYSTEM_EVENTLESS)
         && count_turns (self, fitter->values, NULL) <= n_gaps;
}

gboolean
hol_objective_is_aliased (HolObjective *self, const double *values)
{
  g_autoptr (HolEnsemble) ensemble = NULL;

  if (!hol_system_has (self->fitter->problem->system, HOL_SYSTEM_CONTINUOUS))
    return FALSE;

  ensemble = hol_ensemble_new (self->fitter, 1, 1, self->stage.tolerance, self->cancellable);
  for (guint group = 0; group < self->samples->n_groups; group++)
    if (is_aliased (&(Trial){ self->samples, ensemble, group }, values))
      return TRUE;
  return FALSE;
}
