/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The turnover of a large network. Every patch sends out colonists of both species, and meets with
 * disasters, at its own steady rates and whatever it holds. Each such chance is then taken in order
 * of time, and comes to nothing unless the patches are in the right states. That is the same
 * process as the direct method's, but no event has to update every other patch. */

#include "network.h"

#include <gio/gio.h>
#include <math.h>

#define MAX_CHANCES_AT_ONCE 1e6

typedef struct
{
  double time;
  Event event;
  HolRow patch;
  HolRow source; /* of a colonist */
} Chance;

/* Patches in square boxes, each with as many seats as the fullest needs. A colonist tries a seat,
 * more often in a near box, and arrives with the chance that brings that down to its true rate. */
typedef struct
{
  double decay;
  double side;
  HolPoint corner;
  int n_a_side;
  int n_seats;
  double *weights; /* of going 0, -1, 1, -2, 2, … boxes along one axis, as running sums */
  int *counts;
  HolRow *firsts; /* of each box, in the next */
  HolRow *patches;
} Boxes;

static void
boxes_clear (Boxes *self)
{
  g_free (self->weights);
  g_free (self->counts);
  g_free (self->firsts);
  g_free (self->patches);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Boxes, boxes_clear)

static int
find_box (const Boxes *self, const Network *network, HolRow patch)
{
  return (int) ((network->north[patch] - self->corner.y) / self->side) * self->n_a_side
         + (int) ((network->east[patch] - self->corner.x) / self->side);
}

/* The gaps along the two axes add up to no more than the distance. */
static double
get_gap (const Boxes *self, int offset)
{
  return MAX (ABS (offset) - 1, 0) * self->side / G_SQRT2;
}

static int
get_offset (int place)
{
  return place % 2 == 0 ? place / 2 : -(place + 1) / 2;
}

static double
get_total_weight (const Boxes *self)
{
  return self->weights[2 * self->n_a_side - 2];
}

static Boxes
lay_out_boxes (const Network *network, double decay)
{
  HolRow n_patches = hol_table_get_n_rows (network->patches);
  Boxes self = { .decay = decay, .corner = { INFINITY, INFINITY } };
  double extent = 1e-6, sum = 0;

  for (HolRow patch = 0; patch < n_patches; patch++)
    self.corner = (HolPoint){ MIN (self.corner.x, network->east[patch]),
                              MIN (self.corner.y, network->north[patch]) };
  for (HolRow patch = 0; patch < n_patches; patch++)
    extent = MAX (
        extent, MAX (network->east[patch] - self.corner.x, network->north[patch] - self.corner.y));

  self.side = CLAMP (1 / decay, extent / (2 * sqrt (n_patches)), 2 * extent);
  self.n_a_side = (int) (extent / self.side) + 1;
  self.weights = g_new0 (double, (gsize) 2 * self.n_a_side);
  for (int place = 0; place < 2 * self.n_a_side - 1; place++)
    self.weights[place] = sum += hol_exp (-decay * get_gap (&self, get_offset (place)));
  return self;
}

static Boxes
sort_into_boxes (const Network *network, double decay)
{
  HolRow n_patches = hol_table_get_n_rows (network->patches), end = 0;
  Boxes self = lay_out_boxes (network, decay);
  int n_boxes = self.n_a_side * self.n_a_side;

  self.counts = g_new0 (int, n_boxes);
  self.firsts = g_new0 (HolRow, n_boxes);
  self.patches = g_new0 (HolRow, n_patches);
  for (HolRow patch = 0; patch < n_patches; patch++)
    self.counts[find_box (&self, network, patch)]++;
  for (int box = 0; box < n_boxes; box++)
    {
      self.firsts[box] = end += self.counts[box];
      self.n_seats = MAX (self.n_seats, self.counts[box]);
    }
  for (HolRow patch = 0; patch < n_patches; patch++)
    self.patches[--self.firsts[find_box (&self, network, patch)]] = patch;
  return self;
}

static int
draw_offset (const Boxes *self, HolRandom *random)
{
  double weight = hol_random_uniform (random, 0, get_total_weight (self));
  int place = 0;

  while (place < 2 * self->n_a_side - 2 && self->weights[place] <= weight)
    place++;
  return get_offset (place);
}

/* Returns the patch that one try from @source reaches, or HOL_NO_ROW. */
static HolRow
send_colonist (const Boxes *self, const Network *network, HolRow source, HolRandom *random)
{
  int home = find_box (self, network, source);
  int dx = draw_offset (self, random);
  int dy = draw_offset (self, random);
  int x = home % self->n_a_side + dx, y = home / self->n_a_side + dy;
  int seat = hol_random_int (random, 0, self->n_seats - 1);
  double beyond_gaps;
  HolRow patch;

  if (MIN (x, y) < 0 || MAX (x, y) >= self->n_a_side
      || seat >= self->counts[y * self->n_a_side + x])
    return HOL_NO_ROW;

  patch = self->patches[self->firsts[y * self->n_a_side + x] + seat];
  beyond_gaps = get_distance (network, source, patch) - get_gap (self, dx) - get_gap (self, dy);
  return patch != source && hol_random_chance (random, hol_exp (-self->decay * beyond_gaps))
             ? patch
             : HOL_NO_ROW;
}

/* @boxes are those of the prey, and then of the predators. */
static double
get_rate (const Network *network, const Boxes *boxes, HolRow patch, Event event)
{
  gboolean is_of_prey = event == PREY_ARRIVE || event == PREY_DIE_OUT;
  const SpeciesRules *species = is_of_prey ? &network->rules.prey : &network->rules.predators;
  const Boxes *own = &boxes[!is_of_prey];

  if (event == PREY_DIE_OUT || event == PREDATORS_DIE_OUT)
    return species->extinction / network->area[patch];
  return species->colonization * network->area[patch] * own->n_seats * get_total_weight (own)
         * get_total_weight (own);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  double first = ((const Chance *) a)->time, second = ((const Chance *) b)->time;

  return (first > second) - (first < second);
}

static GArray *
list_chances (const Network *network, const Boxes *boxes, double span, HolRandom *random)
{
  GArray *chances = g_array_new (FALSE, FALSE, sizeof (Chance));

  for (HolRow patch = 0; patch < hol_table_get_n_rows (network->patches); patch++)
    for (Event event = 0; event < N_EVENTS; event++)
      for (gint64 n = hol_random_poisson (random, span * get_rate (network, boxes, patch, event));
           n > 0; n--)
        {
          Chance chance = { 0, event, patch, patch };

          if (event == PREY_ARRIVE || event == PREDATORS_ARRIVE)
            chance.patch =
                send_colonist (&boxes[event == PREDATORS_ARRIVE], network, patch, random);
          if (chance.patch == HOL_NO_ROW)
            continue;

          chance.time = hol_random_uniform (random, 0, span);
          g_array_append_val (chances, chance);
        }

  g_array_sort (chances, compare_times);
  return chances;
}

static gboolean
comes_true (const Network *network, const Chance *chance)
{
  Occupants here = network->occupants[chance->patch], there = network->occupants[chance->source];

  switch (chance->event)
    {
    case PREY_ARRIVE:
      return here == EMPTY && there != EMPTY;
    case PREY_DIE_OUT:
      return here != EMPTY;
    case PREDATORS_ARRIVE:
      return here == PREY && there == BOTH;
    default:
      return here == BOTH;
    }
}

gboolean
take_chances (Network *network, double max_tries, HolRandom *random)
{
  g_auto (Boxes) prey = sort_into_boxes (network, network->rules.prey.decay);
  g_auto (Boxes) predators = sort_into_boxes (network, network->rules.predators.decay);
  const Boxes boxes[] = { prey, predators };
  double n_tries = 0;
  int n_parts;

  for (HolRow patch = 0; patch < hol_table_get_n_rows (network->patches); patch++)
    for (Event event = 0; event < N_EVENTS; event++)
      n_tries += network->rules.dt * get_rate (network, boxes, patch, event);
  if (n_tries > max_tries)
    return FALSE;

  n_parts = (int) ceil (n_tries / MAX_CHANCES_AT_ONCE);
  for (int part = 0; part < n_parts && !g_cancellable_is_cancelled (g_cancellable_get_current ());
       part++)
    {
      g_autoptr (GArray) chances =
          list_chances (network, boxes, network->rules.dt / n_parts, random);

      for (guint i = 0; i < chances->len; i++)
        {
          const Chance *chance = &g_array_index (chances, Chance, i);

          if (comes_true (network, chance))
            let_happen (network, chance->patch, chance->event);
        }
    }
  return TRUE;
}
