/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Events are proposed at rates that bound the true ones, and each happens with the ratio of the two
 * as its chance (Lewis and Shedler 1979, Naval Research Logistics Quarterly 26, 403-413). That is
 * exact. The bounds hold while each count stays within a range, and the time within a window. So an
 * event weighs only its own flow, and most do not need its formula. */

#include "hol-excerpt.h"
#include "hol-reactor-private.h"
#include "hol-sum-tree.h"

/* A range reaches as far as chance takes a count in one turnover. It is wider where many bounds
 * depend on it, up to a share of the count. */
#define BOUNDS_WORTH_A_TURNOVER 8.0
#define MAX_REACH 0.34

/* Ranges and windows are cut by this, once a formula has been needed often enough to pay for it. */
#define NARROWING 4
#define LEAST_MISSES 4

/* The flows of a rest are bounded with some room, so that a small change leaves them alone. */
#define ROOM 1.01
#define MAX_ROOM 1.05

/* Proposals are drawn ahead, and dropped when a bound changes. So there are few at first. */
#define LEAST_AHEAD 4
#define MAX_AHEAD 64

/* What must be bounded again when a count leaves its range, or the time its window. */
typedef struct
{
  GArray *flows; /* guint, as is the next */
  GArray *rests;
  guint cost; /* in flows */
} Readers;

typedef struct
{
  double least;   /* in magnitude, with its sign; 0 if it may have either */
  double most;    /* in magnitude, as is the next */
  double ceiling; /* that the bounds of its flows assume */
  gboolean is_stale;
  guint n_misses;
  guint max_misses;
  GArray *flows;
  HolExcerpt excerpt;
} Rest;

struct _HolThinner
{
  HolReactor *reactor;
  HolSumTree bounds;
  double horizon; /* the end of the window */
  guint64 work;   /* in flows and events */

  /* For each state, and then the spare count or the time. */
  HolEnclosure *ranges;
  Readers *readers;

  Rest *rests;
  GArray *stale_rests;

  /* Proposals. Each happens if the propensity of its flow is over its mark. */
  double waits[MAX_AHEAD];
  double marks[MAX_AHEAD];
  gsize flows[MAX_AHEAD];
  gsize n_drawn;
  gsize n_taken;
};

#define AT(array, i) g_array_index (array, guint, i)

static GArray *
new_indices (void)
{
  return g_array_new (FALSE, FALSE, sizeof (guint));
}

static guint
get_n_inputs (const Rest *rest)
{
  return rest->excerpt.states->len + rest->excerpt.reads_time;
}

static guint
get_input (const HolThinner *self, const Rest *rest, guint i)
{
  return i < rest->excerpt.states->len ? AT (rest->excerpt.states, i) : self->reactor->n_states;
}

static void
list_readers (HolThinner *self)
{
  const HolReactor *reactor = self->reactor;

  for (guint i = 0; i < reactor->n_flows; i++)
    {
      const HolFlow *flow = hol_flows_get (reactor->flows, i);

      g_array_append_val (self->rests[reactor->reactions[i].rest].flows, i);
      for (guint j = 0; j < flow->n_reactants; j++)
        {
          g_array_append_val (self->readers[flow->reactants[j]].flows, i);
          self->readers[flow->reactants[j]].cost++;
        }
    }

  for (guint i = 1; i <= reactor->n_rests; i++)
    for (guint j = 0; j < get_n_inputs (&self->rests[i]); j++)
      {
        Readers *readers = &self->readers[get_input (self, &self->rests[i], j)];

        g_array_append_val (readers->rests, i);
        readers->cost += hol_tape_get_length (self->rests[i].excerpt.tape);
      }

  for (Rest *rest = self->rests + 1; rest <= self->rests + reactor->n_rests; rest++)
    {
      guint64 cost = rest->flows->len;

      for (guint j = 0; j < get_n_inputs (rest); j++)
        cost += self->readers[get_input (self, rest, j)].cost;
      rest->max_misses = LEAST_MISSES + cost / (hol_tape_get_length (rest->excerpt.tape) + 4);
    }
}

HolThinner *
hol_thinner_new (HolReactor *reactor)
{
  HolThinner *self = g_new (HolThinner, 1);

  *self = (HolThinner){
    .reactor = reactor,
    .ranges = g_new (HolEnclosure, reactor->n_states + 1),
    .readers = g_new (Readers, reactor->n_states + 1),
    .rests = g_new (Rest, reactor->n_rests + 1),
    .stale_rests = new_indices (),
  };
  hol_sum_tree_init (&self->bounds, reactor->n_flows);
  self->ranges[reactor->n_states] = (HolEnclosure){ 1, 1 };

  for (guint i = 0; i <= reactor->n_states; i++)
    self->readers[i] = (Readers){ new_indices (), new_indices () };
  for (guint i = 0; i <= reactor->n_rests; i++)
    self->rests[i] = (Rest){ 1, 1, 1, .flows = new_indices () };
  for (guint i = 0; i < reactor->n_rests; i++)
    hol_excerpt_init (&self->rests[i + 1].excerpt, reactor->flows->tree, reactor->rest_nodes[i]);
  list_readers (self);
  return self;
}

void
hol_thinner_free (HolThinner *self)
{
  for (guint i = 0; i <= self->reactor->n_states; i++)
    {
      g_array_unref (self->readers[i].flows);
      g_array_unref (self->readers[i].rests);
    }
  for (guint i = 0; i <= self->reactor->n_rests; i++)
    g_array_unref (self->rests[i].flows);
  for (guint i = 1; i <= self->reactor->n_rests; i++)
    hol_excerpt_clear (&self->rests[i].excerpt);

  hol_sum_tree_clear (&self->bounds);
  g_array_unref (self->stale_rests);
  g_free (self->rests);
  g_free (self->readers);
  g_free (self->ranges);
  g_free (self);
}

void
hol_thinner_configure (HolThinner *self)
{
  const HolReactor *reactor = self->reactor;

  for (guint i = 1; i <= reactor->n_rests; i++)
    hol_tape_set_values (self->rests[i].excerpt.tape, 0, reactor->settings.values,
                         reactor->scalars);
}

/* Bounds */

static void
bound_flows (HolThinner *self, const GArray *flows)
{
  const HolEnclosure *ranges = self->ranges;

  for (guint i = 0; i < flows->len; i++)
    {
      const HolReaction *reaction = &self->reactor->reactions[AT (flows, i)];
      const guint *reactants = reaction->reactants;
      double meetings =
          ranges[reactants[0]].high * (ranges[reactants[1]].high * ranges[reactants[2]].high);
      double bound = meetings * fabs (reaction->constant) * self->rests[reaction->rest].ceiling;

      if (G_UNLIKELY (isnan (bound)))
        bound = meetings == 0 || reaction->constant == 0 ? 0 : INFINITY;
      hol_sum_tree_set (&self->bounds, AT (flows, i), bound);
    }
  self->work += flows->len;
}

static void
bound_rest (HolThinner *self, Rest *rest)
{
  HolReactor *reactor = self->reactor;
  HolEnclosure window = { reactor->from + reactor->elapsed, reactor->from + self->horizon };
  HolEnclosure found;

  for (guint i = 0; i < rest->excerpt.states->len; i++)
    {
      HolEnclosure range = self->ranges[AT (rest->excerpt.states, i)];

      reactor->box[i] =
          (HolEnclosure){ range.low / reactor->settings.size, range.high / reactor->settings.size };
    }
  hol_tape_enclose (rest->excerpt.tape, window, reactor->box, &found);
  self->work += hol_tape_get_length (rest->excerpt.tape);

  rest->most = found.low <= found.high ? MAX (-found.low, found.high) : INFINITY;
  rest->least = found.low > 0 ? found.low : found.high < 0 ? found.high : 0;
  rest->n_misses = 0;
  rest->is_stale = FALSE;
  if (!(rest->most <= rest->ceiling && rest->ceiling <= MAX_ROOM * rest->most))
    {
      rest->ceiling = ROOM * rest->most;
      bound_flows (self, rest->flows);
    }
}

static void
disturb (HolThinner *self, const Readers *readers)
{
  bound_flows (self, readers->flows);
  for (guint i = 0; i < readers->rests->len; i++)
    if (!self->rests[AT (readers->rests, i)].is_stale)
      {
        self->rests[AT (readers->rests, i)].is_stale = TRUE;
        g_array_append_vals (self->stale_rests, &AT (readers->rests, i), 1);
      }
}

static void
add_up (HolThinner *self)
{
  hol_sum_tree_add_up (&self->bounds);
  self->n_drawn = self->n_taken = 0;
}

static void
settle (HolThinner *self)
{
  for (guint i = 0; i < self->stale_rests->len; i++)
    bound_rest (self, &self->rests[AT (self->stale_rests, i)]);
  self->stale_rests->len = 0;
  add_up (self);
}

/* Ranges and windows */

static double
choose_reach (const HolThinner *self, gsize state)
{
  double count = self->reactor->counts[state];
  double reach = sqrt (count * (1 + self->readers[state].cost / BOUNDS_WORTH_A_TURNOVER));

  return self->readers[state].cost > 0 ? MIN (reach, MAX_REACH * (count + 2)) : HOL_MAX_INDIVIDUALS;
}

/* One that is read holds 0 alone or not at all, or the extinct would keep on being proposed. */
static void
set_range (HolThinner *self, gsize state, double reach)
{
  double count = self->reactor->counts[state];
  double lowest = self->readers[state].cost > 0 ? MIN (count, 1) : 0;

  reach = (double) (gint64) reach;
  self->ranges[state] =
      (HolEnclosure){ MAX (count - reach, lowest),
                      MAX (MIN (count + reach, self->reactor->max_counts[state]), count) };
}

static void
set_window (HolThinner *self, double length)
{
  HolReactor *reactor = self->reactor;

  reactor->window = MAX (length, HOL_LEAST_WINDOW * reactor->span);
  self->horizon = reactor->window < reactor->span - reactor->elapsed
                      ? reactor->elapsed + reactor->window
                      : reactor->span;
}

/* Returns whether anything that @rest reads could be narrowed. */
static gboolean
narrow (HolThinner *self, Rest *rest)
{
  HolReactor *reactor = self->reactor;
  gboolean has_narrowed = FALSE;

  rest->n_misses = 0;
  for (guint i = 0; i < get_n_inputs (rest); i++)
    {
      guint input = get_input (self, rest, i);
      HolEnclosure range = self->ranges[input];

      if (input < reactor->n_states && range.low < range.high)
        set_range (self, input, (range.high - range.low) / (2 * NARROWING));
      else if (input == reactor->n_states && reactor->window > HOL_LEAST_WINDOW * reactor->span)
        set_window (self, MIN (reactor->window, reactor->span - reactor->elapsed) / NARROWING);
      else
        continue;

      disturb (self, &self->readers[input]);
      has_narrowed = TRUE;
    }
  return has_narrowed;
}

static gboolean
make_finite (HolThinner *self)
{
  while (!isfinite (self->bounds.total))
    {
      gboolean has_narrowed = FALSE;

      for (guint i = 1; i <= self->reactor->n_rests; i++)
        if (!isfinite (self->rests[i].most))
          has_narrowed |= narrow (self, &self->rests[i]);
      if (!has_narrowed)
        return FALSE;
      settle (self);
    }
  return TRUE;
}

static void
start (HolThinner *self)
{
  const HolReactor *reactor = self->reactor;

  set_window (self, reactor->window);
  for (guint i = 0; i < reactor->n_states; i++)
    set_range (self, i, choose_reach (self, i));

  bound_flows (self, self->rests[0].flows);
  for (guint i = 1; i <= reactor->n_rests; i++)
    {
      self->rests[i].ceiling = NAN;
      bound_rest (self, &self->rests[i]);
    }
  add_up (self);
  self->work = 0;
}

/* Events */

/* Why proposals stopped. */
typedef enum
{
  STOP_NONE_LEFT,
  STOP_HORIZON,
  STOP_DOUBT, /* whether the last one happens depends on its formula */
  STOP_RANGE, /* the last one happened, and took a count out of its range */
} Stop;

static void
draw_ahead (HolThinner *self, HolDice *shared_dice)
{
  gsize n = CLAMP (2 * self->n_drawn, LEAST_AHEAD, MAX_AHEAD);
  double total = self->bounds.total;
  double mean_wait = 1 / total;
  HolDice dice = *shared_dice;

  for (gsize i = 0; i < n; i++)
    {
      self->waits[i] = hol_dice_exponential (&dice) * mean_wait;
      self->marks[i] = hol_dice_uniform (&dice) * total;
    }
  hol_sum_tree_find (&self->bounds, self->marks, self->flows, n);

  *shared_dice = dice;
  self->n_drawn = n;
  self->n_taken = 0;
}

static inline gboolean
move (double *counts, const HolEnclosure *ranges, const HolReaction *reaction, double direction)
{
  gboolean is_in_range = TRUE;

  for (const HolMove *each = reaction->moves; each < reaction->moves + reaction->n_moves; each++)
    {
      double count = counts[each->state] += direction * each->amount;

      is_in_range &= (count >= ranges[each->state].low) & (count <= ranges[each->state].high);
    }
  return is_in_range;
}

/* Nearly all of a run is spent here. */
static Stop
take_proposals (HolThinner *self, double *last_direction)
{
  HolReactor *reactor = self->reactor;
  const HolReaction *reactions = reactor->reactions;
  const HolEnclosure *ranges = self->ranges;
  const Rest *rests = self->rests;
  double *counts = reactor->counts;
  double elapsed = reactor->elapsed;
  double horizon = self->horizon;
  Stop stop = STOP_NONE_LEFT;
  gsize i = self->n_taken;

  while (i < self->n_drawn)
    {
      const HolReaction *reaction = &reactions[self->flows[i]];
      double product = hol_reaction_multiply (reaction, counts);
      double least = product * rests[reaction->rest].least;
      double mark = self->marks[i];

      elapsed += self->waits[i++];
      if (G_UNLIKELY (!(elapsed < horizon)))
        stop = STOP_HORIZON;
      else if (G_LIKELY (mark < fabs (least)))
        {
          /* A jump, which the processor foresees, spares the counts a wait for this sign. */
          if (G_LIKELY (least > 0) ? move (counts, ranges, reaction, 1)
                                   : move (counts, ranges, reaction, -1))
            continue;
          *last_direction = copysign (1, least);
          stop = STOP_RANGE;
        }
      else if (mark < fabs (product) * rests[reaction->rest].most)
        stop = STOP_DOUBT;
      else
        continue;
      break;
    }

  reactor->elapsed = stop == STOP_HORIZON ? horizon : elapsed;
  reactor->n_events += i - self->n_taken;
  self->work += i - self->n_taken;
  self->n_taken = i;
  return stop;
}

static const HolReaction *
get_last_reaction (const HolThinner *self)
{
  return &self->reactor->reactions[self->flows[self->n_taken - 1]];
}

static gboolean
follow_event (HolThinner *self, double direction, GError **error)
{
  HolReactor *reactor = self->reactor;
  const HolReaction *reaction = get_last_reaction (self);

  if (!hol_reactor_check_event (reactor, reaction, direction, error))
    return FALSE;

  for (const HolMove *each = reaction->moves; each < reaction->moves + reaction->n_moves; each++)
    if (reactor->counts[each->state] < self->ranges[each->state].low
        || reactor->counts[each->state] > self->ranges[each->state].high)
      {
        set_range (self, each->state, choose_reach (self, each->state));
        disturb (self, &self->readers[each->state]);
      }
  settle (self);
  return TRUE;
}

static gboolean
resolve_doubt (HolThinner *self, GError **error)
{
  HolReactor *reactor = self->reactor;
  const HolReaction *reaction = get_last_reaction (self);
  Rest *rest = &self->rests[reaction->rest];
  double propensity;

  for (guint i = 0; i < rest->excerpt.states->len; i++)
    reactor->densities[i] = reactor->counts[AT (rest->excerpt.states, i)] / reactor->settings.size;
  hol_tape_run (rest->excerpt.tape, reactor->from + reactor->elapsed, reactor->densities,
                &propensity);
  propensity *= hol_reaction_multiply (reaction, reactor->counts);
  if (!isfinite (propensity))
    {
      if (!isfinite (hol_reactor_weigh (reactor, reactor->elapsed)))
        return hol_reactor_fail_undefined (reactor, error);
      propensity = reactor->propensities[reaction - reactor->reactions];
    }

  if (self->marks[self->n_taken - 1] < fabs (propensity)
      && !move (reactor->counts, self->ranges, reaction, copysign (1, propensity)))
    return follow_event (self, copysign (1, propensity), error);

  if (++rest->n_misses > rest->max_misses && narrow (self, rest))
    settle (self);
  return TRUE;
}

gboolean
hol_thinner_take_events (
    HolThinner *self, guint effort, HolDice *dice, gboolean *is_stuck, GError **error)
{
  HolReactor *reactor = self->reactor;

  start (self);
  while (self->work < effort && reactor->elapsed < reactor->span)
    {
      double direction = 0;
      Stop stop;

      *is_stuck = !make_finite (self);
      if (*is_stuck)
        break;

      if (self->n_taken == self->n_drawn)
        draw_ahead (self, dice);
      stop = take_proposals (self, &direction);
      if ((stop == STOP_DOUBT && !resolve_doubt (self, error))
          || (stop == STOP_RANGE && !follow_event (self, direction, error)))
        return FALSE;

      if (stop == STOP_HORIZON && reactor->elapsed < reactor->span)
        {
          set_window (self, 2 * reactor->window);
          disturb (self, &self->readers[reactor->n_states]);
          settle (self);
        }
    }
  return TRUE;
}
