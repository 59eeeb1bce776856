/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The direct method of Gillespie (1977, Journal of Physical Chemistry 81, 2340-2361). Where rates
 * vary with time, events are proposed at a rate that bounds them, and some are dropped (Lewis and
 * Shedler 1979, Naval Research Logistics Quarterly 26, 403-413). Both are exact. */

#include "hol-reactor-private.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>
#include <solver/ode/hol-failure.h>

#define EVENTS_BETWEEN_LEAPS 100
#define FLOWS_WEIGHED_AT_ONCE 200000

/* A window is cut until it is expected to hold no more proposals than this. */
#define MAX_PROPOSALS 4
#define LEAST_WINDOW 1e-13

static void
init_reaction (HolReaction *self, const HolFlow *flow, guint spare)
{
  for (guint i = 0; i < HOL_MAX_REACTANTS; i++)
    self->reactants[i] = i < flow->n_reactants ? flow->reactants[i] : spare;

  self->n_moves = MAX (flow->changes->len, HOL_LEAST_MOVES);
  self->moves = g_new (HolMove, self->n_moves);
  for (guint i = 0; i < self->n_moves; i++)
    {
      HolFlowChange change = i < flow->changes->len
                                 ? g_array_index (flow->changes, HolFlowChange, i)
                                 : (HolFlowChange){ spare };

      self->moves[i] = (HolMove){ change.state, change.amount };
    }
}

static guint8 *
find_read_states (const HolFlows *flows, guint n_states)
{
  guint n_nodes;
  g_autofree guint8 *is_needed =
      hol_tree_find_needed (flows->tree, flows->rates, flows->list->len, &n_nodes);
  guint8 *is_read = g_new0 (guint8, n_states + 1);

  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id] && hol_tree_get (flows->tree, id)->op == HOL_OP_STATE)
      is_read[hol_tree_get (flows->tree, id)->index] = TRUE;
  return is_read;
}

/* Flows often share the rest, as those of one functional response do. */
static void
make_tapes (HolReactor *self)
{
  const HolTree *tree = self->flows->tree;
  g_autofree HolNodeId *constants = g_new (HolNodeId, self->n_flows + 1);
  g_autofree HolNodeId *rests = g_new (HolNodeId, self->n_flows + 1);
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  guint n_rests = 0;

  for (guint i = 0; i < self->n_flows; i++)
    {
      const HolFlow *flow = hol_flows_get (self->flows, i);
      gpointer key = GUINT_TO_POINTER (flow->rest);

      constants[i] = flow->constant;
      if (flow->rest != HOL_NO_NODE && !g_hash_table_contains (places, key))
        {
          rests[n_rests++] = flow->rest;
          g_hash_table_insert (places, key, GUINT_TO_POINTER (n_rests));
        }
      self->reactions[i].rest = GPOINTER_TO_UINT (g_hash_table_lookup (places, key));
    }

  self->rates = hol_tape_new (tree, self->flows->rates, self->n_flows, 1);
  self->constants = hol_tape_new (tree, constants, self->n_flows, 1);
  self->rests_tape = n_rests > 0 ? hol_tape_new (tree, rests, n_rests, 1) : NULL;
  self->rests = g_new (double, n_rests + 1);
  self->rests[0] = 1;
}

HolReactor *
hol_reactor_new (const HolSystem *system, const HolFlows *flows)
{
  HolReactor *self = g_new (HolReactor, 1);
  guint n_states = hol_system_get_n_states (system);
  guint n_flows = flows->list->len;

  *self = (HolReactor){ system, flows, n_states, n_flows };
  self->reactions = g_new (HolReaction, n_flows);
  for (guint i = 0; i < n_flows; i++)
    init_reaction (&self->reactions[i], hol_flows_get (flows, i), n_states);
  make_tapes (self);

  self->counts = g_new (double, n_states + 1);
  self->counts[n_states] = 1;
  self->max_counts = g_new (double, n_states + 1);
  self->is_read = find_read_states (flows, n_states);
  self->densities = g_new (double, n_states + 1);
  self->gains = g_new (double, n_states + 1);
  self->losses = g_new (double, n_states + 1);
  self->box = g_new (HolEnclosure, n_states + 1);
  self->propensities = g_new (double, n_flows);
  self->sums = g_new (double, n_flows);
  self->earlier = g_new (double, n_flows);
  self->bounds = g_new (HolEnclosure, n_flows);
  return self;
}

void
hol_reactor_free (HolReactor *self)
{
  gpointer arrays[] = { self->reactions, self->max_counts,   self->rests, self->is_read,
                        self->counts,    self->densities,    self->gains, self->losses,
                        self->box,       self->propensities, self->sums,  self->earlier,
                        self->bounds };

  for (guint i = 0; i < self->n_flows; i++)
    g_free (self->reactions[i].moves);
  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_free (arrays[i]);
  g_clear_pointer (&self->rests_tape, hol_tape_free);
  hol_tape_free (self->constants);
  hol_tape_free (self->rates);
  g_free (self);
}

void
hol_reactor_configure (HolReactor *self, const HolReactorSettings *settings)
{
  const double scalars[] = { [HOL_SCALAR_ONE_IN_CELL] = 1 / settings->size,
                             [HOL_SCALAR_ONE_IN_WORLD] = 1 / (settings->size * settings->n_cells) };

  self->settings = *settings;
  for (guint i = 0; i <= self->n_states; i++)
    self->max_counts[i] = self->is_read[i] ? settings->max_count : HOL_MAX_INDIVIDUALS;

  hol_tape_set_values (self->rates, 0, settings->values, scalars);
  if (self->rests_tape != NULL)
    hol_tape_set_values (self->rests_tape, 0, settings->values, scalars);

  hol_tape_set_values (self->constants, 0, settings->values, scalars);
  hol_tape_run_rates (self->constants, 0, NULL, self->propensities);
  for (guint i = 0; i < self->n_flows; i++)
    {
      self->reactions[i].constant = self->propensities[i] * settings->size;
      for (guint j = 0; j < hol_flows_get (self->flows, i)->n_reactants; j++)
        self->reactions[i].constant /= settings->size;
    }
}

/* Propensities */

static inline void
find_densities (HolReactor *self)
{
  for (guint i = 0; i < self->n_states; i++)
    self->densities[i] = self->counts[i] / self->settings.size;
}

static void
run_rates (HolReactor *self, double elapsed)
{
  find_densities (self);
  hol_tape_run_rates (self->rates, self->from + elapsed, self->densities, self->propensities);
}

/* By the rules for rates, in which 0 times or over anything is 0. */
static double
weigh_with_care (HolReactor *self, double elapsed)
{
  double total = 0;

  run_rates (self, elapsed);
  for (gsize i = 0; i < self->n_flows; i++)
    self->sums[i] = total += fabs (self->propensities[i] *= self->settings.size);
  return total;
}

static inline double
weigh (HolReactor *self, double elapsed)
{
  const double *counts = self->counts;
  double total = 0;

  if (self->rests_tape != NULL)
    {
      find_densities (self);
      hol_tape_run (self->rests_tape, self->from + elapsed, self->densities, self->rests + 1);
    }

  for (gsize i = 0; i < self->n_flows; i++)
    {
      const HolReaction *reaction = &self->reactions[i];
      const guint *reactants = reaction->reactants;
      double propensity = (reaction->constant * counts[reactants[0]])
                          * (counts[reactants[1]] * counts[reactants[2]])
                          * self->rests[reaction->rest];

      self->propensities[i] = propensity;
      self->sums[i] = total += fabs (propensity);
    }
  return G_LIKELY (isfinite (total)) ? total : weigh_with_care (self, elapsed);
}

double
hol_reactor_weigh (HolReactor *self, double elapsed)
{
  return weigh (self, elapsed);
}

double
hol_reactor_bound (HolReactor *self, double length)
{
  double now = self->from + self->elapsed;
  double size = self->settings.size;
  double total = 0;

  for (guint i = 0; i < self->n_states; i++)
    self->box[i].low = self->box[i].high = self->counts[i] / size;
  hol_tape_enclose (self->rates, (HolEnclosure){ now, now + length }, self->box, self->bounds);

  for (guint i = 0; i < self->n_flows; i++)
    {
      self->bounds[i] = (HolEnclosure){ size * self->bounds[i].low, size * self->bounds[i].high };
      total += MAX (-self->bounds[i].low, self->bounds[i].high);
    }
  return total;
}

/* Failures */

static const char *
get_id (const HolReactor *self, gsize state)
{
  return hol_system_get_state (self->system, state)->name.id;
}

static HolNumberText
format_time (const HolReactor *self)
{
  return hol_format_rounded (self->from + self->elapsed, 6);
}

static guint
find_busiest (const HolReactor *self)
{
  guint busiest = 0;

  for (guint i = 1; i < self->n_flows && isfinite (self->propensities[busiest]); i++)
    if (!(fabs (self->propensities[i]) <= fabs (self->propensities[busiest])))
      busiest = i;
  return busiest;
}

static gboolean
fail_undefined (HolReactor *self, GError **error)
{
  guint flow = find_busiest (self);

  run_rates (self, self->elapsed);
  return hol_fail_undefined (self->system, self->reactions[flow].moves[0].state,
                             isfinite (self->propensities[flow])
                                 ? HOL_FAULT_OVERFLOW
                                 : hol_tape_find_fault (self->rates, flow),
                             self->from + self->elapsed, error);
}

static gboolean
fail_too_fast (HolReactor *self, GError **error)
{
  g_set_error (
      error, HOL_ERROR, HOL_ERROR_LIMIT,
      _ ("at time %s, the flow at %s is so fast that it passes the limit of %s events for one output; use a smaller system_size or dt"),
      format_time (self).text, hol_flows_get (self->flows, find_busiest (self))->text,
      hol_format_number (self->settings.max_events).text);
  return FALSE;
}

static gboolean
check_count (const HolReactor *self, gsize state, GError **error)
{
  if (self->counts[state] <= self->max_counts[state])
    return TRUE;

  g_set_error (
      error, HOL_ERROR, HOL_ERROR_LIMIT,
      _ ("at time %s, %s passes the limit of %s individuals; if it does not grow without bound, use a smaller system_size"),
      format_time (self).text, get_id (self, state),
      hol_format_rounded (self->max_counts[state], 3).text);
  return FALSE;
}

/* A state whose equation takes it under 0, as those of an oscillator do, is no count at all. To
 * hold it at 0 would be another model, unless it has been declared to stop there. */
static gboolean
is_driven_negative (HolReactor *self, gsize state)
{
  double count = self->counts[state];
  double net = 0;
  double gross = 0;

  if (hol_system_is_non_negative (self->system, state))
    return FALSE;

  self->counts[state] = 0;
  weigh (self, self->elapsed);
  self->counts[state] = count;

  for (guint i = 0; i < self->n_flows; i++)
    for (guint j = 0; j < self->reactions[i].n_moves; j++)
      if (self->reactions[i].moves[j].state == state)
        {
          net += self->reactions[i].moves[j].amount * self->propensities[i];
          gross += fabs (self->propensities[i]);
        }
  return net < -1e-9 * gross;
}

/* Events */

static inline gboolean
move (HolReactor *self, const HolReaction *reaction, double direction)
{
  gboolean is_in_range = TRUE;

  for (const HolMove *each = reaction->moves; each < reaction->moves + reaction->n_moves; each++)
    {
      double count = self->counts[each->state] += direction * each->amount;

      is_in_range &= (count >= 0) & (count <= self->max_counts[each->state]);
    }
  return is_in_range;
}

/* An event that would take an individual who is not there does not happen. */
static gboolean
take_back (HolReactor *self, gsize flow, GError **error)
{
  const HolReaction *reaction = &self->reactions[flow];
  double direction = copysign (1, self->propensities[flow]);

  for (guint i = 0; i < reaction->n_moves; i++)
    if (!check_count (self, reaction->moves[i].state, error))
      return FALSE;

  move (self, reaction, -direction);
  for (const HolMove *each = reaction->moves; each < reaction->moves + reaction->n_moves; each++)
    if (self->counts[each->state] + direction * each->amount < 0
        && is_driven_negative (self, each->state))
      {
        g_set_error (
            error, HOL_ERROR, HOL_ERROR_FAILED,
            _ ("at time %s, the equation of %s takes it under 0, so it is no number of individuals; if it should stop at 0, give it min=0"),
            format_time (self).text, get_id (self, each->state));
        return FALSE;
      }
  return TRUE;
}

/* @mark is under the total. */
static inline gboolean
fire (HolReactor *self, double mark, GError **error)
{
  gsize flow = 0;

  for (gsize i = 0; i + 1 < self->n_flows; i++)
    flow += self->sums[i] <= mark;
  return move (self, &self->reactions[flow], copysign (1, self->propensities[flow]))
         || take_back (self, flow, error);
}

static gboolean
take_steady_events (HolReactor *self, guint n_events, double total, HolDice *dice, GError **error)
{
  for (guint i = 0; i < n_events; i++)
    {
      double next;

      if (i > 0)
        total = weigh (self, 0);
      next = self->elapsed + hol_dice_exponential (dice) / total;
      if (!isfinite (total))
        return fail_undefined (self, error);
      if (!(next < self->span))
        {
          self->elapsed = self->span;
          break;
        }

      self->elapsed = next;
      if (!fire (self, hol_dice_uniform (dice) * total, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
propose_event (HolReactor *self, HolDice *dice, GError **error)
{
  double left = self->span - self->elapsed;
  double length = MIN (self->window, left);
  double bound = hol_reactor_bound (self, length);
  double wait;
  double total;
  double mark;

  if (!(bound * length <= MAX_PROPOSALS) && length > LEAST_WINDOW * self->span)
    {
      self->window = length / 4;
      return TRUE;
    }

  /* Over so short a time as this, a rate that cannot be bounded is what it is now. */
  if (!isfinite (bound))
    bound = weigh (self, self->elapsed);
  if (!isfinite (bound))
    return fail_undefined (self, error);

  wait = hol_dice_exponential (dice) / fabs (bound);
  if (!(wait < length))
    {
      self->elapsed = length < left ? self->elapsed + length : self->span;
      self->window = 2 * length;
      return TRUE;
    }

  self->elapsed += wait;
  total = weigh (self, self->elapsed);
  mark = hol_dice_uniform (dice) * bound;
  if (!isfinite (total))
    return fail_undefined (self, error);
  return mark >= total || fire (self, mark, error);
}

static gboolean
take_events (HolReactor *self, guint n_events, HolDice *dice, GError **error)
{
  double total = weigh (self, self->elapsed);

  if (self->settings.may_leap && hol_reactor_try_leap (self, total, dice))
    {
      for (guint i = 0; i < self->n_states; i++)
        if (!check_count (self, i, error))
          return FALSE;
      return TRUE;
    }

  if (!self->flows->vary_with_time)
    return take_steady_events (self, n_events, total, dice, error);

  for (guint i = 0; i < n_events && self->elapsed < self->span; i++)
    if (!propose_event (self, dice, error))
      return FALSE;
  return TRUE;
}

static void
begin (HolReactor *self, const double *counts, double from, double span)
{
  for (guint i = 0; i < self->n_states; i++)
    self->counts[i] = counts[i];
  self->from = from;
  self->span = self->window = span;
  self->elapsed = 0;
}

gboolean
hol_reactor_advance (
    HolReactor *self, double *counts, double from, double span, HolDice *dice, GError **error)
{
  guint batch = self->settings.may_leap ? EVENTS_BETWEEN_LEAPS
                                        : FLOWS_WEIGHED_AT_ONCE / (self->n_flows + 1) + 1;

  begin (self, counts, from, span);
  for (guint64 n_events = batch;; n_events += batch)
    {
      if (!take_events (self, batch, dice, error))
        return FALSE;
      if (self->elapsed >= span)
        break;

      /* Events are earned as the time passes, so a hopeless run stops at once. */
      if ((double) n_events > self->settings.max_events * (0.05 + self->elapsed / span))
        return fail_too_fast (self, error);
      if (!self->settings.may_leap
          && g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error))
        return FALSE;
    }

  for (guint i = 0; i < self->n_states; i++)
    counts[i] = self->counts[i];
  return TRUE;
}

void
hol_reactor_add_turnovers (
    HolReactor *self, const double *counts, double from, double span, double *turnovers)
{
  gboolean is_bounded;

  begin (self, counts, from, span);
  is_bounded = self->flows->vary_with_time && isfinite (hol_reactor_bound (self, span));
  if (!is_bounded && weigh (self, 0) == 0)
    return;

  for (guint i = 0; i < self->n_flows; i++)
    {
      const HolReaction *reaction = &self->reactions[i];
      double most = is_bounded ? MAX (-self->bounds[i].low, self->bounds[i].high)
                               : fabs (self->propensities[i]);

      for (guint j = 0; j < reaction->n_moves; j++)
        if (reaction->moves[j].state < self->n_states)
          turnovers[reaction->moves[j].state] += fabs (reaction->moves[j].amount) * most;
    }
}
