/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The direct method in many cells at once. In one cell each event has to wait for the last, and a
 * turn ends after a few. So the cells take one event each in rounds, side by side in the lanes of
 * the processor's vectors. One that needs more than that is left to the reactor.
 *
 * A season is the same in all cells. Events are proposed at its height, and some are dropped. */

#include "hol-excerpt.h"
#include "hol-parts.h"
#include "hol-reactor-private.h"

#define N_LANES 32
#define N_LANES_HELD 16
#define ALIGNMENT 64

/* Fewer cells are quicker one at a time. */
#define LEAST_CELLS 8

/* With more flows than this, so is a cell that expects many events. */
#define FEW_FLOWS 24
#define MANY_EVENTS 40

typedef double Row[N_LANES];

typedef struct
{
  HolExcerpt excerpt;
  double least; /* over the turn, as is the next */
  double most;  /* in magnitude */
} Season;

/* The places of a flow's own. */
typedef struct
{
  guint season;
  guint response;
} Factors;

struct _HolLanes
{
  HolReactor *reactor;
  Factors *factors;
  Season *seasons; /* the first is always 1 */
  guint n_seasons;
  HolTape *responses_tape; /* NULL if there are none */
  guint8 *is_responded_to; /* for each state */
  gboolean is_possible;    /* or else some response varies with time */

  Row *counts;    /* for each state, and the spare */
  Row *densities; /* for each state, as is the next */
  Row *turnovers;
  Row *responses;    /* the first is always 1 */
  Row *propensities; /* and then their totals */
  double *totals;
  Row marks;
};

static Row *
new_rows (gsize n_rows)
{
  return g_aligned_alloc0 (n_rows, sizeof (Row), ALIGNMENT);
}

static HolLanes *
lanes_new (HolReactor *reactor)
{
  const HolTree *tree = reactor->flows->tree;
  HolLanes *self = g_new0 (HolLanes, 1);
  g_auto (HolParts) seasons = hol_parts_new ();
  g_auto (HolParts) responses = hol_parts_new ();
  const HolNodeId *nodes;

  self->reactor = reactor;
  self->factors = g_new (Factors, reactor->n_flows);
  for (guint i = 0; i < reactor->n_flows; i++)
    self->factors[i] =
        (Factors){ hol_parts_add (&seasons, hol_flows_get (reactor->flows, i)->season),
                   hol_parts_add (&responses, hol_flows_get (reactor->flows, i)->response) };

  self->n_seasons = seasons.nodes->len;
  self->seasons = g_new (Season, self->n_seasons + 1);
  self->seasons[0] = (Season){ .least = 1, .most = 1 };
  for (guint i = 0; i < self->n_seasons; i++)
    hol_excerpt_init (&self->seasons[i + 1].excerpt, tree,
                      g_array_index (seasons.nodes, HolNodeId, i));

  nodes = (const HolNodeId *) responses.nodes->data;
  self->is_responded_to =
      hol_find_read_states (tree, nodes, responses.nodes->len, reactor->n_states);
  self->is_possible = !hol_tree_uses (tree, nodes, responses.nodes->len, HOL_OP_TIME);
  if (responses.nodes->len > 0)
    self->responses_tape = hol_tape_new (tree, nodes, responses.nodes->len, N_LANES);

  self->counts = new_rows (reactor->n_states + 1);
  self->densities = new_rows (reactor->n_states);
  self->turnovers = new_rows (reactor->n_states);
  self->responses = new_rows (responses.nodes->len + 1);
  self->propensities = new_rows (reactor->n_flows + 1);
  self->totals = self->propensities[reactor->n_flows];
  for (gsize lane = 0; lane < N_LANES; lane++)
    self->counts[reactor->n_states][lane] = self->responses[0][lane] = 1;
  return self;
}

void
hol_lanes_free (HolLanes *self)
{
  g_aligned_free (self->propensities);
  g_aligned_free (self->responses);
  g_aligned_free (self->turnovers);
  g_aligned_free (self->densities);
  g_aligned_free (self->counts);
  g_clear_pointer (&self->responses_tape, hol_tape_free);
  for (guint i = 1; i <= self->n_seasons; i++)
    hol_excerpt_clear (&self->seasons[i].excerpt);
  g_free (self->is_responded_to);
  g_free (self->seasons);
  g_free (self->factors);
  g_free (self);
}

static HolLanes *
get_lanes (HolReactor *reactor)
{
  if (reactor->lanes == NULL)
    reactor->lanes = lanes_new (reactor);
  return reactor->lanes;
}

/* Returns whether so many cells can go side by side over that time, and if so gets ready. */
static gboolean
prepare (HolLanes *self, gsize n_cells, double from, double span)
{
  const HolReactor *reactor = self->reactor;

  if (n_cells < LEAST_CELLS || !self->is_possible)
    return FALSE;

  for (Season *season = self->seasons + 1; season <= self->seasons + self->n_seasons; season++)
    {
      HolEnclosure range;

      hol_tape_set_values (season->excerpt.tape, 0, reactor->settings.values, reactor->scalars);
      hol_tape_enclose (season->excerpt.tape, (HolEnclosure){ from, from + span }, NULL, &range);
      if (!isfinite (range.high - range.low))
        return FALSE;
      season->least = range.low;
      season->most = MAX (-range.low, range.high);
    }

  for (guint lane = 0; self->responses_tape != NULL && lane < N_LANES; lane++)
    hol_tape_set_values (self->responses_tape, lane, reactor->settings.values, reactor->scalars);
  return TRUE;
}

static inline void
divide (const double *restrict counts, double size, double *restrict densities)
{
  for (gsize lane = 0; lane < N_LANES; lane++)
    densities[lane] = counts[lane] / size;
}

/* Sets the propensities of @flow, and adds them to the totals, which the first flow starts. */
G_ALWAYS_INLINE static inline void
weigh_flow (const HolLanes *self,
            guint flow,
            double *restrict propensities,
            double *restrict totals)
{
  const HolReaction *reaction = &self->reactor->reactions[flow];
  double constant = reaction->constant * self->seasons[self->factors[flow].season].most;
  const double *a = self->counts[reaction->reactants[0]];
  const double *b = self->counts[reaction->reactants[1]];
  const double *c = self->counts[reaction->reactants[2]];
  const double *responses = self->responses[self->factors[flow].response];

  for (gsize lane = 0; lane < N_LANES; lane++)
    {
      double product = (constant * a[lane]) * (b[lane] * c[lane]);
      double response = responses[lane];
      double before = totals[lane];

      propensities[lane] = product * (product != 0 ? response : 0);
      totals[lane] = (flow > 0 ? before : 0) + fabs (propensities[lane]);
    }
}

/* With each season at its height. Any lanes past @n_cells are weighed too, with what they last
 * held, and nothing reads them. */
HOL_VECTORIZED static void
weigh (HolLanes *self, double *const *grids, const guint *cells, gsize n_cells)
{
  const HolReactor *reactor = self->reactor;

  for (guint i = 0; i < reactor->n_states; i++)
    if (cells[n_cells - 1] - cells[0] == n_cells - 1)
      memcpy (self->counts[i], grids[i] + cells[0], n_cells * sizeof (double));
    else
#pragma GCC unroll 4
      for (gsize lane = 0; lane < n_cells; lane++)
        self->counts[i][lane] = grids[i][cells[lane]];

  if (self->responses_tape != NULL)
    {
      for (guint i = 0; i < reactor->n_states; i++)
        if (self->is_responded_to[i])
          divide (self->counts[i], reactor->settings.size, self->densities[i]);
      hol_tape_run (self->responses_tape, 0, self->densities[0], self->responses[1]);
    }

  for (guint i = 0; i < reactor->n_flows; i++)
    weigh_flow (self, i, self->propensities[i], self->totals);
}

/* Finds the flow that is under each lane's mark. A few lanes at a time stay in registers. */
HOL_VECTORIZED static void
choose (const HolLanes *self, gint64 *restrict flows)
{
  for (gsize first = 0; first < N_LANES; first += N_LANES_HELD)
    {
      double sums[N_LANES_HELD];
      gint64 n_passed[N_LANES_HELD];

#pragma GCC unroll 4
      for (gsize j = 0; j < N_LANES_HELD; j++)
        {
          sums[j] = fabs (self->propensities[0][first + j]);
          n_passed[j] = sums[j] <= self->marks[first + j];
        }
      for (gsize i = 1; i + 1 < self->reactor->n_flows; i++)
#pragma GCC unroll 4
        for (gsize j = 0; j < N_LANES_HELD; j++)
          {
            sums[j] += fabs (self->propensities[i][first + j]);
            n_passed[j] += sums[j] <= self->marks[first + j];
          }
      memcpy (flows + first, n_passed, sizeof n_passed);
    }
}

/* Returns 0 to drop a proposed event, -1 to turn it round, and NaN if the season has no value. */
static double
judge_by_season (const Season *season, double time, HolDice *dice)
{
  double mark = hol_dice_uniform (dice) * season->most;
  double now;

  if (mark < season->least)
    return 1;

  hol_tape_run_rates (season->excerpt.tape, time, NULL, &now);
  return isfinite (now) ? (mark < now) - (mark < -now) : NAN;
}

/* A turn in some cells. */
typedef struct
{
  double *const *grids;
  double from;
  double span;
  HolDice *dice;

  /* Those that are not yet at its end. */
  guint *cells;
  double *elapsed;
  gsize n_kept;
} Turn;

static void
load (HolLanes *self, const Turn *turn, guint cell, double elapsed)
{
  for (guint i = 0; i < self->reactor->n_states; i++)
    self->reactor->counts[i] = turn->grids[i][cell];
  hol_reactor_begin (self->reactor, turn->from, turn->span, elapsed);
}

static void
store (const HolLanes *self, const Turn *turn, guint cell)
{
  for (guint i = 0; i < self->reactor->n_states; i++)
    turn->grids[i][cell] = self->reactor->counts[i];
}

static gboolean
finish_alone (HolLanes *self, const Turn *turn, guint cell, double elapsed, GError **error)
{
  load (self, turn, cell, elapsed);
  if (!hol_reactor_finish (self->reactor, turn->dice, error))
    return FALSE;

  store (self, turn, cell);
  return TRUE;
}

/* One that is to happen in a cell. */
typedef struct
{
  const HolReaction *reaction;
  double direction;
  double *first; /* the count that its first move is of */
} Event;

static gboolean
thin_by_season (HolLanes *self, const Turn *turn, gsize place, Event *event, GError **error)
{
  HolReactor *reactor = self->reactor;
  guint season = self->factors[event->reaction - reactor->reactions].season;

  if (season > 0)
    event->direction *=
        judge_by_season (&self->seasons[season], turn->from + turn->elapsed[place], turn->dice);
  if (!isnan (event->direction))
    return TRUE;

  load (self, turn, turn->cells[place], turn->elapsed[place]);
  hol_reactor_weigh (reactor, reactor->elapsed);
  return hol_reactor_fail_undefined (reactor, error);
}

static inline gboolean
fire (HolLanes *self, const Turn *turn, gsize place, Event event, GError **error)
{
  HolReactor *reactor = self->reactor;
  const HolMove *moves = event.reaction->moves;
  guint cell = turn->cells[place];
  double least = *event.first += event.direction * moves[0].amount;
  double most = least;

  for (guint i = 1; i < event.reaction->n_moves; i++)
    {
      double count = turn->grids[moves[i].state][cell] += event.direction * moves[i].amount;

      least = MIN (least, count);
      most = MAX (most, count);
    }
  if (G_LIKELY (least >= 0 && most <= reactor->settings.max_count))
    return TRUE;

  load (self, turn, cell, turn->elapsed[place]);
  if (!hol_reactor_check_event (reactor, event.reaction, event.direction, error))
    return FALSE;
  store (self, turn, cell);
  return TRUE;
}

/* Draws when each of @n cells from the place @first has its next event, and its mark. Keeps those
 * that have one within the turn, and lists their @lanes. */
static gsize
draw_events (HolLanes *self, Turn *turn, gsize first, gsize n, guint *lanes)
{
  guint *cells = turn->cells;
  double *elapsed = turn->elapsed;
  double span = turn->span;
  gsize n_kept = turn->n_kept;
  gsize n_events = 0;
  HolDice dice = *turn->dice;
  gboolean is_due[N_LANES];

  for (gsize lane = 0; lane < n; lane++)
    {
      elapsed[first + lane] += hol_dice_exponential (&dice) / self->totals[lane];
      self->marks[lane] = hol_dice_uniform (&dice) * self->totals[lane];
      is_due[lane] = elapsed[first + lane] < span;
    }
  *turn->dice = dice;

  for (gsize lane = 0; lane < n; lane++)
    {
      cells[n_kept + n_events] = cells[first + lane];
      elapsed[n_kept + n_events] = elapsed[first + lane];
      lanes[n_events] = (guint) lane;
      n_events += is_due[lane];
    }
  turn->n_kept += n_events;
  return n_events;
}

/* Each stage is a loop of its own, so that no cell waits for the one before. */
static gboolean
take_round (HolLanes *self, Turn *turn, gsize first, gsize n, GError **error)
{
  guint n_flows = self->reactor->n_flows;
  double most = n_flows <= FEW_FLOWS ? HOL_EVENTS_WORTH_A_LEAP * n_flows : MANY_EVENTS;
  gsize first_kept = turn->n_kept;
  gsize n_events;
  guint lanes[N_LANES];
  gint64 flows[N_LANES];
  Event events[N_LANES];

  weigh (self, turn->grids, turn->cells + first, n);
  for (gsize lane = 0; lane < n; lane++)
    if (G_UNLIKELY (!(self->totals[lane] * (turn->span - turn->elapsed[first + lane]) <= most)))
      {
        if (!finish_alone (self, turn, turn->cells[first + lane], turn->elapsed[first + lane],
                           error))
          return FALSE;
        self->totals[lane] = 0;
      }

  n_events = draw_events (self, turn, first, n, lanes);
  choose (self, flows);
  for (gsize i = 0; i < n_events; i++)
    {
      const HolReaction *reaction = &self->reactor->reactions[flows[lanes[i]]];

      events[i] = (Event){ reaction, copysign (1, self->propensities[flows[lanes[i]]][lanes[i]]),
                           turn->grids[reaction->moves[0].state] + turn->cells[first_kept + i] };
    }

  for (gsize i = 0; self->n_seasons > 0 && i < n_events; i++)
    if (!thin_by_season (self, turn, first_kept + i, &events[i], error))
      return FALSE;
  for (gsize i = 0; i < n_events; i++)
    if (!fire (self, turn, first_kept + i, events[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
take_rounds (HolLanes *self, Turn turn, const HolCells *cells, GError **error)
{
  g_autofree guint *indices = g_memdup2 (cells->indices, cells->n_cells * sizeof (guint));
  g_autofree double *elapsed = g_new0 (double, cells->n_cells);

  turn.cells = indices;
  turn.elapsed = elapsed;
  for (turn.n_kept = cells->n_cells; turn.n_kept >= LEAST_CELLS;)
    {
      gsize n = turn.n_kept;

      turn.n_kept = 0;
      for (gsize first = 0; first < n; first += N_LANES)
        if (!take_round (self, &turn, first, MIN (N_LANES, n - first), error))
          return FALSE;
    }

  for (gsize i = 0; i < turn.n_kept; i++)
    if (!finish_alone (self, &turn, indices[i], elapsed[i], error))
      return FALSE;
  return TRUE;
}

gboolean
hol_reactor_advance_cells (HolReactor *self,
                           const HolCells *cells,
                           double from,
                           double span,
                           HolDice *dice,
                           GError **error)
{
  HolLanes *lanes = get_lanes (self);
  Turn turn = { cells->grids, from, span, dice };

  if (prepare (lanes, cells->n_cells, from, span))
    return take_rounds (lanes, turn, cells, error);

  for (gsize i = 0; i < cells->n_cells; i++)
    if (!finish_alone (lanes, &turn, cells->indices[i], 0, error))
      return FALSE;
  return TRUE;
}

/* Turnovers */

HOL_VECTORIZED static void
find_turnovers (HolLanes *self)
{
  const HolReactor *reactor = self->reactor;

  memset (self->turnovers, 0, reactor->n_states * sizeof (Row));
  for (guint i = 0; i < reactor->n_flows; i++)
    for (guint j = 0; j < reactor->reactions[i].n_moves; j++)
      {
        HolMove move = reactor->reactions[i].moves[j];
        double *restrict turnovers = self->turnovers[move.state];

        for (gsize lane = 0; lane < N_LANES; lane++)
          turnovers[lane] += fabs (move.amount * self->propensities[i][lane]);
      }
}

/* With the most that rates which vary with time may come to. */
static void
survey_alone (HolLanes *self, const Turn *turn, guint cell, gsize lane)
{
  HolReactor *reactor = self->reactor;
  gboolean is_bounded;

  load (self, turn, cell, 0);
  is_bounded = reactor->flows->vary_with_time && isfinite (hol_reactor_bound (reactor, turn->span));
  if (!is_bounded)
    hol_reactor_weigh (reactor, 0);

  for (guint i = 0; i < reactor->n_states; i++)
    {
      self->counts[i][lane] = reactor->counts[i];
      self->turnovers[i][lane] = 0;
    }
  for (guint i = 0; i < reactor->n_flows; i++)
    for (guint j = 0; j < reactor->reactions[i].n_moves; j++)
      self->turnovers[reactor->reactions[i].moves[j].state][lane] +=
          fabs (reactor->reactions[i].moves[j].amount)
          * (is_bounded ? MAX (-reactor->bounds[i].low, reactor->bounds[i].high)
                        : fabs (reactor->propensities[i]));
}

void
hol_reactor_survey_cells (
    HolReactor *self, const HolCells *cells, double from, double span, HolTally *tallies)
{
  HolLanes *lanes = get_lanes (self);
  Turn turn = { cells->grids, from, span };
  gboolean is_together = prepare (lanes, cells->n_cells, from, span);

  for (gsize first = 0; first < cells->n_cells; first += N_LANES)
    {
      gsize n = MIN (N_LANES, cells->n_cells - first);

      if (is_together)
        {
          weigh (lanes, cells->grids, cells->indices + first, n);
          find_turnovers (lanes);
        }
      for (gsize lane = 0; lane < n; lane++)
        if (!is_together || !isfinite (lanes->totals[lane]))
          survey_alone (lanes, &turn, cells->indices[first + lane], lane);

      for (guint i = 0; i < self->n_states; i++)
        {
          HolTally tally = tallies[i];

          for (gsize lane = 0; lane < n; lane++)
            {
              double count = lanes->counts[i][lane];
              double turnover = lanes->turnovers[i][lane];

              tally.count += count;
              tally.turnover += turnover;
              tally.paces += turnover * turnover / (count + (count == 0));
            }
          tallies[i] = tally;
        }
    }
}
