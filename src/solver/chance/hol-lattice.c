/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Events and hops take turns, with the hops in the middle of each turn (Strang's splitting). Every
 * band of rows or columns has draws of its own, so the threads change nothing. */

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
#define CELLS_PER_PART 2048

/* Columns are copied out side by side, so that a line of the processor's cache is read once. */
#define COLUMNS_AT_ONCE 8

typedef struct
{
  const HolLattice *lattice;
  HolWorld *world;
  guint n_states;
  gsize sides[2];
  HolStream stream;
  double n_cells;  /* that are in the world */
  GPtrArray *maps; /* the cells of those that the flows read */
  guint64 n_passes;
  GError *error; /* the first, set atomically */

  /* Of the pass in hand. */
  double from;
  double span;
  HolTally *tallies;   /* for each band, by its first row, and each state */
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
  gsize grain = (CELLS_PER_PART - 1) / self->sides[axis] + 1;

  hol_world_parallel_for (self->world, self->sides[!axis],
                          axis == 0 ? grain : MAX (grain, COLUMNS_AT_ONCE), func, self);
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
  HolDice dice = open_dice (self, begin);
  double size = self->lattice->size;
  gboolean has_coast = self->world->mask != NULL;

  for (guint i = 0; i < self->n_states; i++)
    {
      double *cells = get_cells (self, i);

      for (gsize cell = begin * self->sides[0]; cell < end * self->sides[0]; cell++)
        {
          double density = has_coast && !hol_world_holds_cell (self->world, cell) ? 0 : cells[cell];
          double count = density * size;

          if (!(count >= 0 && count <= 2 * HOL_MAX_INDIVIDUALS))
            {
              refuse_count (self, i, density);
              return 0;
            }

          cells[cell] = (double) (gint64) (count + 0.5);
          if (cells[cell] / size != density)
            cells[cell] = floor (count + hol_dice_uniform (&dice));
        }
    }
  return 0;
}

HOL_VECTORIZED static double
uncount_rows (gsize begin, gsize end, gpointer data)
{
  Stepper *self = data;
  double size = self->lattice->size;

  for (guint i = 0; i < self->n_states; i++)
    for (gsize cell = begin * self->sides[0]; cell < end * self->sides[0]; cell++)
      get_cells (self, i)[cell] /= size;
  return 0;
}

/* Events */

/* A thread's reactor, on its way through a band of rows. */
typedef struct
{
  const Stepper *stepper;
  HolReactor *reactor;
  double *values;
  gsize next;
  gsize end;

  double *grids[HOL_MAX_GRID_STATES];
  guint *indices;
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
visitor_start (const Stepper *stepper, gsize first_row, gsize end_row)
{
  const HolLattice *lattice = stepper->lattice;
  Visitor self = { stepper, g_async_queue_try_pop (lattice->reactors),
                   hol_values_copy (stepper->world->schema, stepper->world->values),
                   first_row * stepper->sides[0], end_row * stepper->sides[0] };

  for (guint i = 0; i < stepper->n_states; i++)
    self.grids[i] = get_cells (stepper, i);
  self.indices = g_new (guint, self.end - self.next);
  if (self.reactor == NULL)
    self.reactor = hol_reactor_new (lattice->system, lattice->flows);
  return self;
}

static void
visitor_clear (Visitor *self)
{
  g_async_queue_push (self->stepper->lattice->reactors, self->reactor);
  g_free (self->indices);
  g_free (self->values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Visitor, visitor_clear)

static gboolean
are_alike (const Stepper *self, gsize a, gsize b)
{
  for (guint i = 0; i < self->maps->len; i++)
    {
      const double *map = self->maps->pdata[i];

      if (map[a] != map[b])
        return FALSE;
    }
  return TRUE;
}

/* Finds the next cells of the world that have the same rates, and readies the reactor for them.
 * Returns FALSE at the end of the band. */
static gboolean
visit (Visitor *self, HolCells *cells)
{
  const HolWorld *world = self->stepper->world;
  gsize n_cells = 0;
  gsize cell;

  for (cell = self->next; cell < self->end; cell++)
    {
      if (!hol_world_holds_cell (world, cell))
        continue;

      if (n_cells > 0 && !are_alike (self->stepper, self->indices[0], cell))
        break;
      self->indices[n_cells++] = (guint) cell;
    }

  self->next = cell;
  *cells = (HolCells){ self->grids, self->indices, n_cells };
  if (n_cells == 0)
    return FALSE;

  hol_world_read_param_maps (world, self->indices[0], self->values);
  configure (self);
  return TRUE;
}

static double
react_in_rows (gsize begin, gsize end, gpointer data)
{
  Stepper *self = data;
  g_auto (Visitor) visitor = visitor_start (self, begin, end);
  HolDice dice = open_dice (self, begin);
  GError *error = NULL;
  HolCells cells;

  while (g_atomic_pointer_get (&self->error) == NULL && visit (&visitor, &cells))
    if (!hol_reactor_advance_cells (visitor.reactor, &cells, self->from, self->span, &dice, &error))
      keep_error (self, error);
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
  g_auto (Visitor) visitor = visitor_start (self, begin, end);
  HolCells cells;

  while (visit (&visitor, &cells))
    hol_reactor_survey_cells (visitor.reactor, &cells, self->from, self->span,
                              &self->tallies[begin * self->n_states]);
  return 0;
}

/* The greatest turnover for each individual of any state, over @span from @from: in the whole
 * lattice, or in the cells where its events happen. */
static double
find_pace (Stepper *self, double from, double span)
{
  g_autofree HolTally *tallies = g_new0 (HolTally, self->sides[1] * self->n_states);
  double pace = 0;

  self->tallies = tallies;
  self->from = self->world->time + from;
  self->span = span;
  for_all_lines (self, 0, survey_rows);

  for (guint i = 0; i < self->n_states; i++)
    {
      HolTally all = { 0 };
      double own;

      for (gsize y = 0; y < self->sides[1]; y++)
        {
          HolTally row = tallies[y * self->n_states + i];

          all = (HolTally){ all.count + row.count, all.turnover + row.turnover,
                            all.paces + row.paces };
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

static void
hop_along_line (
    const Stepper *self, double *cells, const double *eases, gint64 *room, HolDice *dice)
{
  if (self->hops != NULL)
    hol_hops_apply (self->hops, cells, room, dice);
  else
    hol_hops_exchange (cells, eases, self->sides[self->axis], self->world->is_torus, dice);
}

static double
hop_along_rows (gsize begin, gsize end, gpointer data)
{
  Stepper *self = data;
  gsize width = self->sides[0];
  g_autofree gint64 *room = g_new (gint64, HOL_HOPS_ROOM (width));
  HolDice dice = open_dice (self, begin);

  for (gsize y = begin; y < end; y++)
    hop_along_line (self, get_cells (self, self->state) + y * width,
                    self->hops == NULL ? self->eases + y * width : NULL, room, &dice);
  return 0;
}

/* Copies @n columns from @first, each to one line of @columns. */
static void
read_columns (const Stepper *self, const double *grid, gsize first, gsize n, double *columns)
{
  for (gsize y = 0; y < self->sides[1]; y++)
    for (gsize i = 0; i < n; i++)
      columns[i * self->sides[1] + y] = grid[y * self->sides[0] + first + i];
}

static double
hop_along_columns (gsize begin, gsize end, gpointer data)
{
  Stepper *self = data;
  gsize height = self->sides[1];
  double *grid = get_cells (self, self->state);
  g_autofree gint64 *room = g_new (gint64, HOL_HOPS_ROOM (height));
  g_autofree double *cells = g_new (double, (COLUMNS_AT_ONCE * height));
  g_autofree double *eases = g_new (double, (COLUMNS_AT_ONCE * height));
  HolDice dice = open_dice (self, begin);

  for (gsize first = begin; first < end; first += COLUMNS_AT_ONCE)
    {
      gsize n = MIN (COLUMNS_AT_ONCE, end - first);

      read_columns (self, grid, first, n, cells);
      if (self->hops == NULL)
        read_columns (self, self->eases, first, n, eases);
      for (gsize i = 0; i < n; i++)
        hop_along_line (self, cells + i * height, eases + i * height, room, &dice);

      for (gsize y = 0; y < height; y++)
        for (gsize i = 0; i < n; i++)
          grid[y * self->sides[0] + first + i] = cells[i * height + y];
    }
  return 0;
}

static void
hop_along_axis (Stepper *self)
{
  for_all_lines (self, self->axis, self->axis == 0 ? hop_along_rows : hop_along_columns);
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
      hop_along_axis (self);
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
      hop_along_axis (self);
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

/* A map of diffusion or of a start leaves the cells' events alike. */
static GPtrArray *
list_maps_of_flows (const HolFlows *flows, const HolWorld *world)
{
  GBytes **maps = hol_world_get_param_maps (world);
  g_autofree HolNodeId *rates = g_new (HolNodeId, flows->list->len + 1);
  GPtrArray *list = g_ptr_array_new ();

  for (guint i = 0; i < flows->list->len; i++)
    rates[i] = hol_flows_get (flows, i)->rate;
  for (guint i = 0; maps != NULL && i < hol_list_length (&world->schema->params); i++)
    if (maps[i] != NULL
        && hol_tree_uses_leaf (flows->tree, rates, flows->list->len, HOL_OP_PARAM, i))
      g_ptr_array_add (list, (gpointer) g_bytes_get_data (maps[i], NULL));
  return list;
}

static gboolean
count_and_advance (const HolLattice *lattice, HolWorld *world, gboolean advances, GError **error)
{
  g_autoptr (GPtrArray) maps = list_maps_of_flows (lattice->flows, world);
  Stepper self = { lattice,
                   world,
                   hol_system_get_n_states (lattice->system),
                   { (gsize) world->size[0], (gsize) world->size[1] },
                   hol_world_get_stream (world, "lattice"),
                   .maps = maps };

  self.n_cells = (double) world->n_cells;
  for (gsize cell = 0; world->mask != NULL && cell < world->n_cells; cell++)
    self.n_cells -= !hol_world_holds_cell (world, cell);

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
