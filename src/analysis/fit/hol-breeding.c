/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each time an event passes a row, the misfit jumps, and descents stop at such walls. Differential
 * evolution (Storn and Price 1997) needs no slopes, and its steps take the shape of the narrow room
 * that the walls leave. */

#include "hol-search-private.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>

#define LEAST_MEMBERS 24
#define MEMBERS_PER_UNKNOWN 6
#define N_GENERATIONS 120

typedef struct
{
  HolSearch *search;
  const double *founder;
  HolObjective *objective;
  gsize n_members;
  gsize n;
  HolAxis *axes;
  double *positions; /* of each member along each axis */
  double *misfits;
  double *values;
} Brood;

static void
place (Brood *self, const double *position)
{
  for (guint k = 0; k < self->n; k++)
    {
      const HolUnknown *unknown = &self->search->fitter->unknowns[k];
      double value = hol_axis_unwarp (&self->axes[k], position[k]);

      self->values[unknown->slot] = CLAMP (value, unknown->low, unknown->high);
    }
}

static void
compete (Brood *self, gsize member, const double *position)
{
  double misfit;

  place (self, position);
  misfit = hol_objective_evaluate (self->objective, self->values, NULL);
  if (misfit > self->misfits[member])
    return;
  self->misfits[member] = misfit;
  memcpy (&self->positions[member * self->n], position, self->n * sizeof *position);
}

static void
found (Brood *self, gsize member, double *position)
{
  HolSearch *search = self->search;
  const HolMinimum *parent = search->found->pdata[member % search->found->len];
  const double *values = self->founder != NULL ? self->founder : parent->values;
  double spread = self->founder == NULL && member < search->found->len
                      ? 0
                      : 0.05 * pow (0.05, gsl_rng_uniform (search->random));

  for (guint k = 0; k < self->n; k++)
    position[k] = hol_axis_warp (&self->axes[k], values[search->fitter->unknowns[k].slot])
                  + gsl_ran_gaussian (search->random, spread);
  self->misfits[member] = INFINITY;
  compete (self, member, position);
}

static const double *
pick (const Brood *self)
{
  return &self->positions[gsl_rng_uniform_int (self->search->random, self->n_members) * self->n];
}

static void
mate (Brood *self, gsize member, double *position)
{
  gsl_rng *random = self->search->random;
  const double *best =
      &self->positions[gsl_stats_min_index (self->misfits, 1, self->n_members) * self->n];
  const double *base = gsl_rng_uniform (random) < 0.3 ? best : pick (self);
  const double *first = pick (self), *second = pick (self);
  double factor = gsl_ran_flat (random, 0.3, 0.9);

  for (guint k = 0; k < self->n; k++)
    position[k] = base[k] + factor * (first[k] - second[k]);
  compete (self, member, position);
}

void
hol_search_add_bred_start (HolSearch *search, GPtrArray *starts, const double *founder)
{
  const HolFitter *fitter = search->fitter;
  const HolMinimum *best = search->found->pdata[0];
  gsize n = fitter->n_unknowns, n_members = MAX (LEAST_MEMBERS, MEMBERS_PER_UNKNOWN * n);
  g_autoptr (HolObjective) objective = hol_objective_new (
      fitter, search->samples, search->stages[search->n_stages - 1], fitter->cancellable);
  g_autofree HolAxis *axes = g_new (HolAxis, n);
  g_autofree double *room = g_new0 (double, (n_members * (n + 1) + n));
  double *position = room + n_members * (n + 1);
  Brood brood = { search,
                  founder,
                  objective,
                  n_members,
                  n,
                  axes,
                  room + n_members,
                  room,
                  hol_search_add_start (search, starts, best->values, search->n_stages - 1) };

  for (guint k = 0; k < n; k++)
    axes[k] = hol_unknown_get_axis (&fitter->unknowns[k], best->values[fitter->unknowns[k].slot]);
  for (gsize i = 0; i < N_GENERATIONS * n_members; i++)
    (i < n_members ? found : mate) (&brood, i % n_members, position);
  place (&brood, &brood.positions[gsl_stats_min_index (brood.misfits, 1, n_members) * n]);
}
