/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "network.h"

#include <gio/gio.h>
#include <math.h>

/* A step of the direct method measures each pair of patches, and a try in take_chances() costs
 * about as much as this many pairs. With few patches, either is quick. */
#define PAIRS_PER_TRY 4
#define MANY_PATCHES 500

static const Occupants outcomes[N_EVENTS] = { PREY, EMPTY, BOTH, EMPTY };
static const char *const totals[N_EVENTS] = { "colonizations", "extinctions", "invasions",
                                              "collapses" };

/* Hanski's connectivity of each patch to those that hold a species. */
typedef struct
{
  Occupants least; /* of the states that hold it */
  double decay;
  double *sums;
} Connectivity;

double
get_distance (const Network *network, HolRow from, HolRow to)
{
  double east = network->east[to] - network->east[from];
  double north = network->north[to] - network->north[from];

  return sqrt (east * east + north * north);
}

void
let_happen (Network *network, HolRow patch, Event event)
{
  network->occupants[patch] = outcomes[event];
  ++*hol_world_get_scalar (network->world, totals[event]);
}

/* Adds what @source sends to every other patch, or with a @sign of -1 takes it away. */
static void
add_source (Connectivity *self, const Network *network, HolRow source, int sign)
{
  HolRow n_patches = hol_table_get_n_rows (network->patches);

  for (HolRow patch = 0; sign != 0 && patch < n_patches; patch++)
    if (patch != source)
      self->sums[patch] += sign * hol_exp (-self->decay * get_distance (network, source, patch))
                           * network->area[source];
}

static void
follow_change (
    Connectivity *self, const Network *network, HolRow patch, Occupants from, Occupants to)
{
  add_source (self, network, patch, (to >= self->least) - (from >= self->least));
}

/* Writes the rate of each event in each patch, and returns their sum. */
static double
list_rates (const Network *network,
            const Connectivity *prey,
            const Connectivity *predators,
            double *rates)
{
  const Rules *rules = &network->rules;
  HolRow n_patches = hol_table_get_n_rows (network->patches);
  double total = 0;

  for (HolRow patch = 0; patch < n_patches; patch++, rates += N_EVENTS)
    {
      Occupants now = network->occupants[patch];

      /* What has been added and taken away again may leave a sum a rounding error below 0. */
      rates[PREY_ARRIVE] = now == EMPTY ? rules->prey.colonization * MAX (prey->sums[patch], 0) : 0;
      rates[PREY_DIE_OUT] = now != EMPTY ? rules->prey.extinction / network->area[patch] : 0;
      rates[PREDATORS_ARRIVE] =
          now == PREY ? rules->predators.colonization * MAX (predators->sums[patch], 0) : 0;
      rates[PREDATORS_DIE_OUT] =
          now == BOTH ? rules->predators.extinction / network->area[patch] : 0;
      for (Event event = 0; event < N_EVENTS; event++)
        total += rates[event];
    }
  return total;
}

/* By Gillespie's direct method, which is exact however long the step is. */
static gboolean
follow_rates (Network *network, HolRandom *random, GError **error)
{
  HolRow n_patches = hol_table_get_n_rows (network->patches);
  g_autofree double *prey_sums = g_new0 (double, n_patches);
  g_autofree double *predator_sums = g_new0 (double, n_patches);
  g_autofree double *rates = g_new (double, (gsize) n_patches *N_EVENTS);
  Connectivity prey = { PREY, network->rules.prey.decay, prey_sums };
  Connectivity predators = { BOTH, network->rules.predators.decay, predator_sums };
  double time = 0;

  for (HolRow patch = 0; patch < n_patches; patch++)
    {
      follow_change (&prey, network, patch, EMPTY, network->occupants[patch]);
      follow_change (&predators, network, patch, EMPTY, network->occupants[patch]);
    }

  while (!g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error))
    {
      double total = list_rates (network, &prey, &predators, rates);
      HolRow patch;
      Event event;
      int chosen;

      time -= hol_log (1 - hol_random_uniform (random, 0, 1)) / total;
      if (total == 0 || time >= network->rules.dt)
        return TRUE;

      chosen = hol_random_choose (random, rates, (int) n_patches * N_EVENTS);
      patch = chosen / N_EVENTS;
      event = chosen % N_EVENTS;
      follow_change (&prey, network, patch, network->occupants[patch], outcomes[event]);
      follow_change (&predators, network, patch, network->occupants[patch], outcomes[event]);
      let_happen (network, patch, event);
    }
  return FALSE;
}

gboolean
turn_over (Network *network, GError **error)
{
  HolRandom random = hol_random_open (hol_world_get_stream (network->world, "turnover"), 0);
  HolRow n_patches = hol_table_get_n_rows (network->patches);
  double n_pairs = 0;

  for (HolRow patch = 0; patch < n_patches; patch++)
    n_pairs += (double) n_patches * network->occupants[patch];

  if (n_patches > MANY_PATCHES && take_chances (network, n_pairs / PAIRS_PER_TRY, &random))
    return !g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error);
  return follow_rates (network, &random, error);
}
