/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-jacobian.h"
#include "hol-sums.h"

struct _HolJacobian
{
  const HolPieces *pieces;
  HolTape *steady;
  HolTape *varying;
  gboolean has_steady_slopes;
  double *slopes;
  double *effects; /* of each junction on the rate that is being differentiated; otherwise 0 */

  /* These are made when they are first needed, as most runs never do. */
  HolPattern pattern;
  guint *routes; /* the junctions that each rate depends on, in order, but for the states */
  gsize *route_starts;
};

gsize
hol_pattern_find (const HolPattern *self, gsize row, guint column)
{
  const guint *found =
      bsearch (&column, &self->columns[self->starts[row]],
               self->starts[row + 1] - self->starts[row], sizeof column, hol_compare_places);

  return found != NULL ? (gsize) (found - self->columns) : self->starts[self->size];
}

HolJacobian *
hol_jacobian_new (const HolPieces *pieces, const double *modes)
{
  HolJacobian *self = g_new0 (HolJacobian, 1);
  guint n_steady = pieces->n_steady_slopes;

  self->pieces = pieces;
  self->steady = hol_tape_new (pieces->tree, pieces->slopes, n_steady, 1);
  self->varying =
      hol_tape_new (pieces->tree, pieces->n_slopes > 0 ? &pieces->slopes[n_steady] : NULL,
                    pieces->n_slopes - n_steady, 1);
  hol_tape_hold_switches (self->varying, modes);
  self->slopes = g_new (double, pieces->n_slopes + 1);
  self->effects = g_new0 (double, pieces->n_junctions);
  return self;
}

void
hol_jacobian_free (HolJacobian *self)
{
  g_free (self->route_starts);
  g_free (self->routes);
  g_free (self->pattern.columns);
  g_free (self->pattern.starts);
  g_free (self->effects);
  g_free (self->slopes);
  hol_tape_free (self->varying);
  hol_tape_free (self->steady);
  g_free (self);
}

void
hol_jacobian_set_inputs (HolJacobian *self, const HolInputs *inputs)
{
  hol_tape_set_inputs (self->steady, 0, inputs);
  hol_tape_set_inputs (self->varying, 0, inputs);
  self->has_steady_slopes = FALSE;
}

/* Lists the junctions that @rate depends on, and its own state, in order. @visitors has the last
 * rate to reach each, counted from 1. */
static guint
explore (const HolPieces *pieces, guint rate, guint *visitors, guint *found)
{
  guint top = pieces->rate_junctions[rate];
  guint n_found = 0;

  visitors[found[n_found++] = rate] = rate + 1;
  if (top != HOL_NO_JUNCTION && top != rate)
    visitors[found[n_found++] = top] = rate + 1;

  for (guint i = 0; i < n_found; i++)
    for (guint k = pieces->first_links[found[i]]; k < pieces->first_links[found[i] + 1]; k++)
      if (visitors[pieces->links[k].source] != rate + 1)
        visitors[found[n_found++] = pieces->links[k].source] = rate + 1;

  if (n_found < pieces->n_junctions / 32)
    qsort (found, n_found, sizeof *found, hol_compare_places);
  else
    for (guint junction = 0, i = 0; i < n_found; junction++)
      if (visitors[junction] == rate + 1)
        found[i++] = junction;
  return n_found;
}

const HolPattern *
hol_jacobian_get_pattern (HolJacobian *self)
{
  const HolPieces *pieces = self->pieces;
  gsize n = pieces->n_states;
  g_autofree guint *visitors = NULL;
  g_autofree guint *found = NULL;
  GArray *columns, *routes;

  if (self->route_starts != NULL)
    return &self->pattern;

  visitors = g_new0 (guint, pieces->n_junctions);
  found = g_new (guint, pieces->n_junctions);
  columns = g_array_new (FALSE, FALSE, sizeof (guint));
  routes = g_array_new (FALSE, FALSE, sizeof (guint));
  self->pattern = (HolPattern){ n, g_new0 (gsize, n + 1) };
  self->route_starts = g_new0 (gsize, n + 1);
  for (guint rate = 0; rate < n; rate++)
    {
      guint n_found = explore (pieces, rate, visitors, found);
      guint n_columns = 0;

      while (n_columns < n_found && found[n_columns] < n)
        n_columns++;
      self->pattern.starts[rate + 1] = g_array_append_vals (columns, found, n_columns)->len;
      self->route_starts[rate + 1] =
          g_array_append_vals (routes, &found[n_columns], n_found - n_columns)->len;
    }
  self->pattern.columns = (guint *) g_array_free (columns, FALSE);
  self->routes = (guint *) g_array_free (routes, FALSE);
  return &self->pattern;
}

static void
find_slopes (HolJacobian *self, double time, const double *state)
{
  hol_jacobian_get_pattern (self);
  if (!self->has_steady_slopes)
    hol_tape_run_rates (self->steady, time, NULL, self->slopes);
  self->has_steady_slopes = TRUE;
  hol_tape_run_rates (self->varying, time, state, &self->slopes[self->pieces->n_steady_slopes]);
}

/* Leaves the effects of the states alone. A slope of 0 hides even an infinite effect. */
static void
pass_back (HolJacobian *self, gsize rate)
{
  const HolPieces *pieces = self->pieces;
  const double *slopes = self->slopes;
  double *effects = self->effects;

  if (pieces->rate_junctions[rate] != HOL_NO_JUNCTION)
    effects[pieces->rate_junctions[rate]] = 1;

  for (gsize i = self->route_starts[rate + 1]; i-- > self->route_starts[rate];)
    {
      guint junction = self->routes[i];
      double effect = effects[junction];
      guint end = effect != 0 ? pieces->first_links[junction + 1] : 0;

      effects[junction] = 0;
      for (gsize k = pieces->first_links[junction]; k < end; k++)
        if (isfinite (effect) || slopes[pieces->links[k].slope] != 0)
          effects[pieces->links[k].source] += effect * slopes[pieces->links[k].slope];
    }
}

void
hol_jacobian_evaluate_entries (HolJacobian *self, double time, const double *state, double *entries)
{
  const HolPattern *pattern = &self->pattern;

  find_slopes (self, time, state);
  for (gsize i = 0; i < pattern->size; i++)
    {
      pass_back (self, i);
      for (gsize k = pattern->starts[i]; k < pattern->starts[i + 1]; k++)
        {
          entries[k] = self->effects[pattern->columns[k]];
          self->effects[pattern->columns[k]] = 0;
        }
    }
}

void
hol_jacobian_evaluate (HolJacobian *self, double time, const double *state, double *matrix)
{
  gsize n = self->pieces->n_states;

  find_slopes (self, time, state);
  for (gsize i = 0; i < n; i++)
    {
      pass_back (self, i);
      memcpy (&matrix[i * n], self->effects, n * sizeof *matrix);
      memset (self->effects, 0, n * sizeof *matrix);
    }
}
