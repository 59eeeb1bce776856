/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The direct method of Gillespie (1977, Journal of Physical Chemistry 81, 2340-2361), which weighs
 * every flow for each event. More than a few events go to the thinner. Both are exact. */

#include "hol-parts.h"
#include "hol-reactor-private.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>
#include <solver/ode/hol-failure.h>

#define EVENTS_BETWEEN_LEAPS 100
#define EVENTS_BETWEEN_CHECKS 500000

/* So many pay for the thinner's first bounds. */
#define EVENTS_WORTH_THINNING 8

/* A flow with one move gets a second that does nothing, if others have more. Then the processor can
 * guess the end of the loop over them. */
static void
make_reactions (HolReactor *self)
{
  guint least_moves = 1;
  gsize n_moves = 0;

  for (guint i = 0; i < self->n_flows; i++)
    {
      least_moves = hol_flows_get (self->flows, i)->changes->len > 1 ? 2 : least_moves;
      n_moves += hol_flows_get (self->flows, i)->changes->len + 1;
    }

  self->reactions = g_new (HolReaction, self->n_flows);
  self->moves = g_new (HolMove, n_moves);
  n_moves = 0;
  for (guint i = 0; i < self->n_flows; i++)
    {
      const HolFlow *flow = hol_flows_get (self->flows, i);
      const HolFlowChange *changes = (const HolFlowChange *) flow->changes->data;
      HolReaction *reaction = &self->reactions[i];

      for (guint j = 0; j < HOL_MAX_REACTANTS; j++)
        reaction->reactants[j] = j < flow->n_reactants ? flow->reactants[j] : self->n_states;

      reaction->n_moves = MAX (flow->changes->len, least_moves);
      reaction->moves = &self->moves[n_moves];
      for (guint j = 0; j < reaction->n_moves; j++)
        self->moves[n_moves++] = j < flow->changes->len
                                     ? (HolMove){ changes[j].state, changes[j].amount }
                                     : (HolMove){ changes[0].state };
    }
}

guint8 *
hol_find_read_states (const HolTree *tree,
                      const HolNodeId *formulas,
                      guint n_formulas,
                      guint n_states)
{
  guint n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (tree, formulas, n_formulas, &n_nodes);
  guint8 *is_read = g_new0 (guint8, n_states + 1);

  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id] && hol_tree_get (tree, id)->op == HOL_OP_STATE)
      is_read[hol_tree_get (tree, id)->index] = TRUE;
  return is_read;
}

static void
make_tapes (HolReactor *self)
{
  const HolTree *tree = self->flows->tree;
  g_autofree HolNodeId *constants = g_new (HolNodeId, self->n_flows + 1);
  g_auto (HolParts) rests = hol_parts_new ();
  gsize n_rests;

  for (guint i = 0; i < self->n_flows; i++)
    {
      constants[i] = hol_flows_get (self->flows, i)->constant;
      self->reactions[i].rest = hol_parts_add (&rests, hol_flows_get (self->flows, i)->rest);
    }
  self->rest_nodes = g_array_steal (rests.nodes, &n_rests);
  self->n_rests = (guint) n_rests;

  self->rates = hol_tape_new (tree, self->flows->rates, self->n_flows, 1);
  self->constants = hol_tape_new (tree, constants, self->n_flows, 1);
  self->rests_tape = n_rests > 0 ? hol_tape_new (tree, self->rest_nodes, self->n_rests, 1) : NULL;
  self->rests = g_new (double, n_rests + 1);
  self->rests[0] = 1;
}

HolReactor *
hol_reactor_new (const HolSystem *system, const HolFlows *flows)
{
  HolReactor *self = g_new (HolReactor, 1);
  guint n_states = hol_system_get_n_states (system) + flows->totals->len;
  guint n_flows = flows->list->len;

  *self = (HolReactor){ system, flows, n_states, n_flows };
  make_reactions (self);
  make_tapes (self);

  self->counts = g_new (double, n_states + 1);
  self->counts[n_states] = 1;
  self->max_counts = g_new (double, n_states + 1);
  self->is_read = hol_find_read_states (flows->tree, flows->rates, n_flows, n_states);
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
  gpointer arrays[] = { self->reactions, self->max_counts,   self->rests,     self->is_read,
                        self->counts,    self->densities,    self->gains,     self->losses,
                        self->box,       self->propensities, self->sums,      self->earlier,
                        self->bounds,    self->moves,        self->rest_nodes };

  g_clear_pointer (&self->thinner, hol_thinner_free);
  g_clear_pointer (&self->lanes, hol_lanes_free);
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
  double *scalars = self->scalars;

  self->settings = *settings;
  self->is_thinner_ready = FALSE;
  scalars[HOL_SCALAR_ONE_IN_CELL] = 1 / settings->size;
  scalars[HOL_SCALAR_ONE_IN_WORLD] = 1 / (settings->size * settings->n_cells);
  for (guint i = 0; i <= self->n_states; i++)
    self->max_counts[i] = self->is_read[i] ? settings->max_count : HOL_MAX_INDIVIDUALS;
  for (guint i = hol_system_get_n_states (self->system); i < self->n_states; i++)
    self->max_counts[i] = INFINITY;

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

static HolThinner *
get_thinner (HolReactor *self)
{
  if (self->thinner == NULL)
    self->thinner = hol_thinner_new (self);
  if (!self->is_thinner_ready)
    hol_thinner_configure (self->thinner);
  self->is_thinner_ready = TRUE;
  return self->thinner;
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

double
hol_reactor_weigh (HolReactor *self, double elapsed)
{
  double total = 0;

  if (self->rests_tape != NULL)
    {
      find_densities (self);
      hol_tape_run (self->rests_tape, self->from + elapsed, self->densities, self->rests + 1);
    }

  for (gsize i = 0; i < self->n_flows; i++)
    {
      const HolReaction *reaction = &self->reactions[i];
      double product = hol_reaction_multiply (reaction, self->counts);
      double propensity = product != 0 ? product * self->rests[reaction->rest] : 0;

      self->propensities[i] = propensity;
      self->sums[i] = total += fabs (propensity);
    }
  return G_LIKELY (isfinite (total)) ? total : weigh_with_care (self, elapsed);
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

gboolean
hol_reactor_fail_undefined (HolReactor *self, GError **error)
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
  hol_reactor_weigh (self, self->elapsed);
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

  if (state >= hol_system_get_n_states (self->system)
      || hol_system_is_non_negative (self->system, state))
    return FALSE;

  self->counts[state] = 0;
  hol_reactor_weigh (self, self->elapsed);
  self->counts[state] = count;

  for (guint i = 0; i < self->n_flows; i++)
    for (guint j = 0; j < self->reactions[i].n_moves; j++)
      if (self->reactions[i].moves[j].state == state)
        {
          net += self->reactions[i].moves[j].amount * self->propensities[i];
          gross += fabs (self->reactions[i].moves[j].amount * self->propensities[i]);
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
gboolean
hol_reactor_check_event (HolReactor *self,
                         const HolReaction *reaction,
                         double direction,
                         GError **error)
{
  gboolean is_possible = TRUE;

  for (guint i = 0; i < reaction->n_moves; i++)
    {
      if (!check_count (self, reaction->moves[i].state, error))
        return FALSE;
      is_possible &= self->counts[reaction->moves[i].state] >= 0;
    }
  if (is_possible)
    return TRUE;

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
  double direction;

  for (gsize i = 0; i + 1 < self->n_flows; i++)
    flow += self->sums[i] <= mark;
  direction = copysign (1, self->propensities[flow]);
  return move (self, &self->reactions[flow], direction)
         || hol_reactor_check_event (self, &self->reactions[flow], direction, error);
}

/* Takes a few events before @end, at rates that do not vary with time. @total is the present one.
 */
static gboolean
take_direct_events (HolReactor *self, double end, double total, HolDice *dice, GError **error)
{
  for (guint i = 0; i < 2 * EVENTS_WORTH_THINNING; i++)
    {
      double next;

      if (i > 0)
        total = hol_reactor_weigh (self, self->elapsed);
      if (!isfinite (total))
        return hol_reactor_fail_undefined (self, error);

      self->n_events++;
      next = self->elapsed + hol_dice_exponential (dice) / total;
      if (!(next < end))
        {
          self->elapsed = end;
          break;
        }

      self->elapsed = next;
      if (!fire (self, hol_dice_uniform (dice) * total, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
take_events (HolReactor *self, HolDice *dice, GError **error)
{
  guint effort =
      self->settings.may_leap ? EVENTS_BETWEEN_LEAPS + 4 * self->n_flows : EVENTS_BETWEEN_CHECKS;
  double total = hol_reactor_weigh (self, self->elapsed);
  double end = self->span;
  gboolean is_stuck = FALSE;

  if (self->settings.may_leap && hol_reactor_try_leap (self, total, dice))
    {
      self->n_events += EVENTS_BETWEEN_LEAPS;
      for (guint i = 0; i < self->n_states; i++)
        if (!check_count (self, i, error))
          return FALSE;
      return TRUE;
    }

  if (self->flows->vary_with_time || total * (end - self->elapsed) > EVENTS_WORTH_THINNING)
    {
      if (!hol_thinner_take_events (get_thinner (self), effort, dice, &is_stuck, error))
        return FALSE;
      if (!is_stuck)
        return TRUE;
      total = hol_reactor_weigh (self, self->elapsed);
    }

  if (self->flows->vary_with_time)
    end = MIN (end, self->elapsed + HOL_LEAST_WINDOW * self->span);
  return take_direct_events (self, end, total, dice, error);
}

void
hol_reactor_begin (HolReactor *self, double from, double span, double elapsed)
{
  self->from = from;
  self->span = self->window = span;
  self->elapsed = elapsed;
  self->n_events = 0;
}

gboolean
hol_reactor_finish (HolReactor *self, HolDice *dice, GError **error)
{
  while (take_events (self, dice, error))
    {
      if (self->elapsed >= self->span)
        return TRUE;

      /* Events are earned as the time passes, so a hopeless run stops at once. */
      if ((double) self->n_events > self->settings.max_events * (0.05 + self->elapsed / self->span))
        return fail_too_fast (self, error);
      if (!self->settings.may_leap
          && g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error))
        return FALSE;
    }
  return FALSE;
}

gboolean
hol_reactor_advance (
    HolReactor *self, double *counts, double from, double span, HolDice *dice, GError **error)
{
  guint n_own = hol_system_get_n_states (self->system);

  memcpy (self->counts, counts, n_own * sizeof *counts);
  for (guint i = n_own; i < self->n_states; i++)
    {
      const GArray *members = self->flows->totals->pdata[i - n_own];

      self->counts[i] = 0;
      for (guint j = 0; j < members->len; j++)
        self->counts[i] += counts[g_array_index (members, guint, j)];
    }

  hol_reactor_begin (self, from, span, 0);
  if (!hol_reactor_finish (self, dice, error))
    return FALSE;

  memcpy (counts, self->counts, n_own * sizeof *counts);
  return TRUE;
}
