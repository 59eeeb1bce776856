/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Events and hops take turns, with the hops in the middle of each turn (Strang's splitting). Every
 * row and column has draws of its own, so the threads change nothing. */

#include "hol-lattice.h"
#include "hol-hops.h"

#include <equation/hol-system-grids.h>
#include <equation/hol-system-maps.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>
#include <solver/ode/hol-failure.h>

/* The share of any state that may be gained and lost in one turn. Those who hop more than once in
 * it would have met others meanwhile, so for them it is cut, down to the second share. */
#define MAX_TURNOVER 0.1
#define MAX_TURNOVER_OF_HOPPERS 0.02

/* Turns are earned as a time step passes, so a hopeless run stops at once. */
#define FIRST_TURNS 2000
#define MAX_TURNS 100000
#define SHORTEST_TURN 1e-12

#define MAX_EVENTS_IN_CELL 1e8
#define CELLS_PER_PART 1024

/* Of one state, over some cells. */
typedef struct
{
  double count;
  double turnover;
  double paces; /* each cell's turnover for an individual, weighted by its turnover */
} Tally;

typedef struct
{
  const HolLattice *lattice;
  HolWorld *world;
  guint n_states;
  gsize sides[2];
  HolStream stream;
  double n_cells; /* that are in the world */
  guint64 n_passes;
  GError *error; /* the first, set atomically */

  /* Of the pass in hand. */
  double from;
  double span;
  Tally *tallies;      /* for each row and state */
  guint busiest;       /* the state that they show to turn over fastest */
  const HolHops *hops; /* NULL where the cells differ, and the eases are used */
  const double *eases;
  guint state;
  guint axis;
} Stepper;

static double *
get_cells (const Stepper *self, guint state)
{
  return self->world->grids[state];
}

static HolDice
open_dice (const Stepper *self, gsize line)
{
  return hol_dice_open (self->stream, self->n_passes * HOL_MAX_SIDE + line);
}

/* The lines run along @axis. */
static void
for_all_lines (Stepper *self, guint axis, HolRangeFunc func)
{
  hol_world_parallel_for (self->world, self->sides[!axis], CELLS_PER_PART / self->sides[axis] + 1,
                          func, self);
  self->n_passes++;
}

static void
keep_error (Stepper *self, GError *error)
{
  if (!g_atomic_pointer_compare_and_exchange (&self->error, NULL, error))
    g_error_free (error);
}

/* Densities and counts */

static void
refuse_count (Stepper *self, guint state, double density)
{
  keep_error (self, g_error_new (HOL_ERROR, HOL_ERROR_INVALID,
                                 _ ("a cell of %s is %s, which is no number of individuals"),
                                 hol_system_get_state (self->lattice->system, state)->name.id,
                                 hol_format_rounded (density, 3).text));
}

static double
count_rows (gsize begin, gsize end, gpointer data)
{
  Stepper *self = data;

  for (gsize y = begin; y < end; y++)
    {
      HolDice dice = open_dice (self, y);

      for (guint i = 0; i < self->n_states; i++)
        for (gsize x = 0; x < self->sides[0]; x++)
          {
            double *cell = &get_cells (self, i)[y * self->sides[0] + x];
            double count;
            double whole;

            if (!hol_world_holds_cell (self->world, y * self->sides[0] + x))
              *cell = 0;

            count = *cell * self->lattice->size;
            if (!(count >= 0 && count <= 2 * HOL_MAX_INDIVIDUALS))
              {
                refuse_count (self, i, *cell);
                return 0;
              }

            whole = (double) (gint64) (count + 0.5);
            if (whole / self->lattice->size != *cell)
              whole = floor (count + hol_dice_uniform (&dice));
            *cell = whole;
          }
    }
  return 0;
}

static double
uncount_rows (gsize begin, gsize end, gpointer data)
{
  Stepper *self = data;

  for (guint i = 0; i < self->n_states; i++)
    for (gsize cell = begin * self->sides[0]; cell < end * self->sides[0]; cell++)
      get_cells (self, i)[cell] /= self->lattice->size;
  return 0;
}

/* Events */

/* A thread's reactor, with one cell at a time in it. */
typedef struct
{
  const Stepper *stepper;
  HolReactor *reactor;
  double *values;
  double counts[HOL_MAX_GRID_STATES];
} Visitor;

static void
configure (Visitor *self)
{
  hol_reactor_configure (self->reactor,
                         &(HolReactorSettings){ self->values, self->stepper->lattice->size,
                                                self->stepper->n_cells, HOL_MAX_INDIVIDUALS,
                                                MAX_EVENTS_IN_CELL, TRUE });
}

static Visitor
visitor_start (const Stepper *stepper)
{
  const HolLattice *lattice = stepper->lattice;
  Visitor self = { stepper, g_async_queue_try_pop (lattice->reactors),
                   hol_values_copy (stepper->world->schema, stepper->world->values) };

  if (self.reactor == NULL)
    self.reactor = hol_reactor_new (lattice->system, lattice->flows);
  configure (&self);
  return self;
}

static void
visitor_clear (Visitor *self)
{
  g_async_queue_push (self->stepper->lattice->reactors, self->reactor);
  g_free (self->values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Visitor, visitor_clear)

/* Returns FALSE for a cell that is outside the world. */
static gboolean
visit (Visitor *self, gsize cell)
{
  const HolWorld *world = self->stepper->world;

  if (!hol_world_holds_cell (world, cell))
    return FALSE;

  if (hol_world_read_param_maps (world, cell, self->values))
    configure (self);
  for (guint i = 0; i < self->stepper->n_states; i++)
    self->counts[i] = get_cells (self->stepper, i)[cell];
  return TRUE;
}

static void
react_in_row (Stepper *self, Visitor *visitor, gsize y)
{
  HolDice dice = open_dice (self, y);
  GError *error = NULL;

  for (gsize cell = y * self->sides[0]; cell < (y + 1) * self->sides[0]; cell++)
    {
      if (!visit (visitor, cell))
        continue;

      if (!hol_reactor_advance (visitor->reactor, visitor->counts, self->from, self->span, &dice,
                                &error))
        {
          keep_error (self, error);
          return;
        }
      for (guint i = 0; i < self->n_states; i++)
        get_cells (self, i)[cell] = visitor->counts[i];
    }
}

static double
react_in_rows (gsize begin, gsize end, gpointer data)
{
  Stepper *self = data;
  g_auto (Visitor) visitor = visitor_start (self);

  for (gsize y = begin; y < end && g_atomic_pointer_get (&self->error) == NULL; y++)
    react_in_row (self, &visitor, y);
  return 0;
}

static void
react (Stepper *self, double from, double to)
{
  self->from = self->world->time + from;
  self->span = to - from;
  for_all_lines (self, 0, react_in_rows);
}

/* Turns */

static double
survey_rows (gsize begin, gsize end, gpointer data)
{
  Stepper *self = data;
  g_auto (Visitor) visitor = visitor_start (self);
  const double *counts = visitor.counts;
  double turnovers[HOL_MAX_GRID_STATES];

  for (gsize y = begin; y < end; y++)
    {
      Tally *tallies = &self->tallies[y * self->n_states];

      for (gsize cell = y * self->sides[0]; cell < (y + 1) * self->sides[0]; cell++)
        {
          if (!visit (&visitor, cell))
            continue;

          memset (turnovers, 0, self->n_states * sizeof *turnovers);
          hol_reactor_add_turnovers (visitor.reactor, counts, self->from, self->span, turnovers);
          for (guint i = 0; i < self->n_states; i++)
            {
              tallies[i].count += counts[i];
              tallies[i].turnover += turnovers[i];
              tallies[i].paces += turnovers[i] * turnovers[i] / MAX (counts[i], 1);
            }
        }
    }
  return 0;
}

/* The greatest turnover for each individual of any state, over @span from @from: in the whole
 * lattice, or in the cells where its events happen. */
static double
find_pace (Stepper *self, double from, double span)
{
  g_autofree Tally *tallies = g_new0 (Tally, self->sides[1] * self->n_states);
  double pace = 0;

  self->tallies = tallies;
  self->from = self->world->time + from;
  self->span = span;
  for_all_lines (self, 0, survey_rows);

  for (guint i = 0; i < self->n_states; i++)
    {
      Tally all = { 0 };
      double own;

      for (gsize y = 0; y < self->sides[1]; y++)
        {
          Tally row = tallies[y * self->n_states + i];

          all =
              (Tally){ all.count + row.count, all.turnover + row.turnover, all.paces + row.paces };
        }

      own = fmax (all.turnover / MAX (all.count, 1), all.paces / all.turnover);
      if (own > pace)
        {
          pace = own;
          self->busiest = i;
        }
    }
  return pace;
}

/* Toward one side. Of a map, the world's own value is the greatest. */
static double
get_hop_rate (const Stepper *self, guint state)
{
  return self->world->values[self->lattice->diffusions + state]
         / (self->lattice->dx * self->lattice->dx);
}

static double
get_fastest_hopping (const Stepper *self)
{
  double fastest = 0;

  for (guint i = 0; self->world->n_cells > 1 && i < self->n_states; i++)
    fastest = fmax (fastest, get_hop_rate (self, i));
  return fastest;
}

/* Returns where the turn that starts at @from ends. A pulse that is still to come need not shorten
 * it. */
static double
plan_turn (Stepper *self, double from, double longest)
{
  double time_step = hol_world_get_time_step (self->world);
  double left = time_step - from;
  double length = MIN (left, longest);
  double pace = find_pace (self, from, length);

  while (self->lattice->flows->vary_with_time && pace * length > 8 * MAX_TURNOVER
         && length > time_step * SHORTEST_TURN)
    {
      length /= 4;
      pace = find_pace (self, from, length);
    }

  length = MIN (length, CLAMP (0.25 / get_fastest_hopping (self), MAX_TURNOVER_OF_HOPPERS / pace,
                               MAX_TURNOVER / pace));
  length = MAX (length, time_step * SHORTEST_TURN);
  return left > length * (1 + 1e-9) ? from + left / ceil (left / length) : time_step;
}

static double
hop_along_lines (gsize begin, gsize end, gpointer data)
{
  Stepper *self = data;
  gsize strides[] = { 1, self->sides[0] };
  g_autofree double *room = g_new (double, self->sides[self->axis]);

  for (gsize line = begin; line < end; line++)
    {
      HolDice dice = open_dice (self, line);
      double *cells = get_cells (self, self->state);
      gsize first = line * strides[!self->axis];

      if (self->hops != NULL)
        hol_hops_apply (self->hops, cells + first, strides[self->axis], room, &dice);
      else
        hol_hops_exchange (cells + first, self->eases + first, self->sides[self->axis],
                           strides[self->axis], self->world->is_torus, &dice);
    }
  return 0;
}

/* Where all cells are alike, an individual's hops across and down are independent. */
static void
hop_freely (Stepper *self, double n_hops)
{
  for (self->axis = 0; self->axis < 2; self->axis++)
    {
      g_autoptr (HolHops) hops =
          hol_hops_new (n_hops, self->sides[self->axis], self->world->is_torus);

      self->hops = hops;
      for_all_lines (self, self->axis, hop_along_lines);
    }
}

/* @map is NULL if only a coast makes the cells differ. */
static void
hop_over_map (Stepper *self, GBytes *map, double span)
{
  const HolWorld *world = self->world;
  const double *diffusions = map != NULL ? g_bytes_get_data (map, NULL) : NULL;
  double pace = get_hop_rate (self, self->state) / HOL_MAX_EXCHANGED_HOPS;
  double n_rounds = ceil (pace * span);
  g_autofree double *eases = g_new0 (double, world->n_cells);

  if (pace * hol_world_get_time_step (world) > MAX_TURNS)
    {
      g_set_error (
          &self->error, HOL_ERROR, HOL_ERROR_LIMIT,
          _ ("on a map, %s would hop too often for one output; check the units of its diffusion, or use a smaller dt"),
          hol_system_get_state (self->lattice->system, self->state)->name.id);
      return;
    }

  for (gsize cell = 0; cell < world->n_cells; cell++)
    if (hol_world_holds_cell (world, cell))
      eases[cell] =
          sqrt ((diffusions != NULL ? diffusions[cell]
                                    : world->values[self->lattice->diffusions + self->state])
                * span / n_rounds)
          / self->lattice->dx;

  self->hops = NULL;
  self->eases = eases;
  for (guint round = 0;
       round < n_rounds
       && !g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), &self->error);
       round++)
    for (self->axis = 0; self->axis < 2; self->axis++)
      for_all_lines (self, self->axis, hop_along_lines);
}

static void
hop (Stepper *self, double span)
{
  GBytes **maps = hol_world_get_param_maps (self->world);

  for (self->state = 0; self->state < self->n_states && self->error == NULL; self->state++)
    {
      GBytes *map = maps != NULL ? maps[self->lattice->diffusions + self->state] : NULL;

      if (get_hop_rate (self, self->state) == 0)
        continue;

      if (map != NULL || self->world->mask != NULL)
        hop_over_map (self, map, span);
      else
        hop_freely (self, get_hop_rate (self, self->state) * span);
    }
}

/* Each turn is planned before the hops that lead into it. After them, it would be shortest just
 * when chance had brought individuals together, and they would meet too seldom. */
static void
take_turns (Stepper *self)
{
  double time_step = hol_world_get_time_step (self->world);
  double end = get_fastest_hopping (self) > 0 ? plan_turn (self, 0, time_step) : 0;
  double start = 0;
  double reacted = 0;

  for (guint n_turns = 0; start < end && self->error == NULL; n_turns++)
    {
      double length = end - start;

      if (n_turns > FIRST_TURNS + MAX_TURNS * start / time_step)
        hol_fail_too_fast (self->lattice->system, self->busiest, self->world->time + start,
                           &self->error);
      else
        react (self, reacted, start + length / 2);
      if (self->error != NULL
          || g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), &self->error))
        return;

      reacted = start + length / 2;
      start = end;
      if (start < time_step)
        end = plan_turn (self, start, 4 * length);
      hop (self, length);
    }
  react (self, reacted, time_step);
}

static gboolean
count_and_advance (const HolLattice *lattice, HolWorld *world, gboolean advances, GError **error)
{
  Stepper self = { lattice,
                   world,
                   hol_system_get_n_states (lattice->system),
                   { (gsize) world->size[0], (gsize) world->size[1] },
                   hol_world_get_stream (world, "lattice") };

  for (gsize cell = 0; cell < world->n_cells; cell++)
    self.n_cells += hol_world_holds_cell (world, cell);

  for_all_lines (&self, 0, count_rows);
  if (advances && self.error == NULL)
    take_turns (&self);
  for_all_lines (&self, 0, uncount_rows);

  if (self.error != NULL)
    g_propagate_error (error, self.error);
  return self.error == NULL;
}

gboolean
hol_lattice_advance (const HolLattice *self, HolWorld *world, GError **error)
{
  return count_and_advance (self, world, TRUE, error);
}

gboolean
hol_lattice_round (const HolLattice *self, HolWorld *world, GError **error)
{
  return count_and_advance (self, world, FALSE, error);
}
