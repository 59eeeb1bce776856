/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The direct method in many cells at once. In one cell each event has to wait for the last, and a
 * turn ends after a few. So the cells take one event each in rounds, side by side in the lanes of
 * the processor's vectors. One that needs more than that is left to the reactor. */

#include "hol-reactor-private.h"

#define N_LANES 64

/* With more flows than this, a cell that expects many events is quicker alone. */
#define FEW_FLOWS 24
#define MANY_EVENTS 40

typedef double Row[N_LANES];

struct _HolLanes
{
  HolReactor *reactor;
  HolTape *rests_tape; /* NULL if every flow is of mass action */

  Row *counts;    /* for each state, and the spare */
  Row *densities; /* for each state, as is the next */
  Row *turnovers;
  Row *rests;
  Row *propensities;
  Row totals;
};

HolLanes *
hol_lanes_new (HolReactor *reactor)
{
  HolLanes *self = g_new0 (HolLanes, 1);

  self->reactor = reactor;
  if (reactor->n_rests > 0)
    self->rests_tape =
        hol_tape_new (reactor->flows->tree, reactor->rest_nodes, reactor->n_rests, N_LANES);
  self->counts = g_new0 (Row, reactor->n_states + 1);
  self->densities = g_new0 (Row, reactor->n_states);
  self->turnovers = g_new0 (Row, reactor->n_states);
  self->rests = g_new0 (Row, reactor->n_rests + 1);
  self->propensities = g_new0 (Row, reactor->n_flows);
  for (gsize lane = 0; lane < N_LANES; lane++)
    self->counts[reactor->n_states][lane] = self->rests[0][lane] = 1;
  return self;
}

void
hol_lanes_free (HolLanes *self)
{
  g_free (self->propensities);
  g_free (self->rests);
  g_free (self->turnovers);
  g_free (self->densities);
  g_free (self->counts);
  g_clear_pointer (&self->rests_tape, hol_tape_free);
  g_free (self);
}

void
hol_lanes_configure (HolLanes *self)
{
  for (guint lane = 0; self->rests_tape != NULL && lane < N_LANES; lane++)
    hol_tape_set_values (self->rests_tape, lane, self->reactor->settings.values,
                         self->reactor->scalars);
}

/* Any lanes past @n_cells are weighed too, with what they last held, and nothing reads them. */
HOL_VECTORIZED static void
weigh (HolLanes *self, double *const *grids, const guint *cells, gsize n_cells)
{
  const HolReactor *reactor = self->reactor;
  double size = reactor->settings.size;
  Row totals = { 0 };

  for (guint i = 0; i < reactor->n_states; i++)
    for (gsize lane = 0; lane < n_cells; lane++)
      self->counts[i][lane] = grids[i][cells[lane]];

  if (self->rests_tape != NULL)
    {
      for (guint i = 0; i < reactor->n_states; i++)
        for (gsize lane = 0; lane < N_LANES; lane++)
          self->densities[i][lane] = self->counts[i][lane] / size;
      hol_tape_run (self->rests_tape, 0, self->densities[0], self->rests[1]);
    }

  for (guint i = 0; i < reactor->n_flows; i++)
    {
      HolReaction reaction = reactor->reactions[i];
      const double *a = self->counts[reaction.reactants[0]];
      const double *b = self->counts[reaction.reactants[1]];
      const double *c = self->counts[reaction.reactants[2]];
      const double *rest = self->rests[reaction.rest];
      double *restrict propensities = self->propensities[i];

      for (gsize lane = 0; lane < N_LANES; lane++)
        {
          double product = (reaction.constant * a[lane]) * (b[lane] * c[lane]);
          double factor = rest[lane];

          propensities[lane] = product * (product != 0 ? factor : 0);
          totals[lane] += fabs (propensities[lane]);
        }
    }
  memcpy (self->totals, totals, sizeof totals);
}

/* Finds the flow that is under each lane's mark. */
HOL_VECTORIZED static void
choose (const HolLanes *self, const double *restrict marks, gint64 *restrict flows)
{
  Row sums = { 0 };

  memset (flows, 0, N_LANES * sizeof *flows);
  for (guint i = 0; i + 1 < self->reactor->n_flows; i++)
    for (gsize lane = 0; lane < N_LANES; lane++)
      {
        sums[lane] += fabs (self->propensities[i][lane]);
        flows[lane] += sums[lane] <= marks[lane];
      }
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
finish_alone (HolLanes *self, const Turn *turn, gsize place, GError **error)
{
  load (self, turn, turn->cells[place], turn->elapsed[place]);
  if (!hol_reactor_finish (self->reactor, turn->dice, error))
    return FALSE;

  store (self, turn, turn->cells[place]);
  return TRUE;
}

static inline gboolean
fire (HolLanes *self, const Turn *turn, gsize place, gsize flow, double direction, GError **error)
{
  HolReactor *reactor = self->reactor;
  const HolReaction *reaction = &reactor->reactions[flow];
  guint cell = turn->cells[place];
  gboolean is_in_range = TRUE;

  for (const HolMove *each = reaction->moves; each < reaction->moves + reaction->n_moves; each++)
    {
      double count = turn->grids[each->state][cell] += direction * each->amount;

      is_in_range &= (count >= 0) & (count <= reactor->max_counts[each->state]);
    }
  if (G_LIKELY (is_in_range))
    return TRUE;

  load (self, turn, cell, turn->elapsed[place]);
  if (!hol_reactor_check_event (reactor, reaction, direction, error))
    return FALSE;
  store (self, turn, cell);
  return TRUE;
}

/* Takes the next event in each of @n cells from the place @first, and keeps those that had one. */
static gboolean
take_round (HolLanes *self, Turn *turn, gsize first, gsize n, GError **error)
{
  guint n_flows = self->reactor->n_flows;
  double most = n_flows <= FEW_FLOWS ? HOL_EVENTS_WORTH_A_LEAP * n_flows : MANY_EVENTS;
  double span = turn->span;
  gsize first_kept = turn->n_kept;
  gsize n_fired = 0;
  guint lanes[N_LANES];
  gint64 flows[N_LANES];
  Row marks = { 0 };
  HolDice dice;

  weigh (self, turn->grids, turn->cells + first, n);
  for (gsize lane = 0; lane < n; lane++)
    if (G_UNLIKELY (!(self->totals[lane] * (span - turn->elapsed[first + lane]) <= most)))
      {
        if (!finish_alone (self, turn, first + lane, error))
          return FALSE;
        self->totals[lane] = 0;
      }

  dice = *turn->dice;
  for (gsize lane = 0; lane < n; lane++)
    {
      double next = turn->elapsed[first + lane] + hol_dice_exponential (&dice) / self->totals[lane];

      turn->cells[first_kept + n_fired] = turn->cells[first + lane];
      turn->elapsed[first_kept + n_fired] = next;
      lanes[n_fired] = (guint) lane;
      n_fired += next < span;
    }
  for (gsize i = 0; i < n_fired; i++)
    marks[lanes[i]] = hol_dice_uniform (&dice) * self->totals[lanes[i]];
  *turn->dice = dice;
  turn->n_kept += n_fired;

  choose (self, marks, flows);
  for (gsize i = 0; i < n_fired; i++)
    if (!fire (self, turn, first_kept + i, (gsize) flows[lanes[i]],
               copysign (1, self->propensities[flows[lanes[i]]][lanes[i]]), error))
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
  g_autofree guint *places = g_memdup2 (cells->indices, cells->n_cells * sizeof (guint));
  g_autofree double *elapsed = g_new0 (double, cells->n_cells);
  HolLanes *lanes = hol_reactor_get_lanes (self, cells->n_cells);
  Turn turn = { cells->grids, from, span, dice, places, elapsed, cells->n_cells };

  while (turn.n_kept >= HOL_LEAST_CELLS_IN_LANES && !self->flows->vary_with_time)
    {
      gsize n = turn.n_kept;

      turn.n_kept = 0;
      for (gsize first = 0; first < n; first += N_LANES)
        if (!take_round (lanes, &turn, first, MIN (N_LANES, n - first), error))
          return FALSE;
    }

  for (gsize place = 0; place < turn.n_kept; place++)
    if (!finish_alone (lanes, &turn, place, error))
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
  HolLanes *lanes = hol_reactor_get_lanes (self, cells->n_cells);
  Turn turn = { cells->grids, from, span };

  for (gsize first = 0; first < cells->n_cells; first += N_LANES)
    {
      gsize n = MIN (N_LANES, cells->n_cells - first);
      gboolean is_together = n >= HOL_LEAST_CELLS_IN_LANES && !self->flows->vary_with_time;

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
