/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Draws the points that a search starts from. */

#include "hol-search-private.h"

#include "hol-fences.h"
#include "hol-noises.h"
#include <gsl/gsl_randist.h>

static void
start_free (gpointer data)
{
  HolSearchStart *start = data;

  g_free (start->minimum.values);
  g_free (start);
}

GPtrArray *
hol_search_starts_new (void)
{
  return g_ptr_array_new_with_free_func (start_free);
}

double *
hol_search_add_start (const HolSearch *search,
                      GPtrArray *starts,
                      const double *values,
                      guint first_stage)
{
  HolSearchStart *start = g_new0 (HolSearchStart, 1);

  start->minimum.values = hol_fitter_copy_values (search->fitter, values);
  /* Among many unknowns, a start that skips the first stages is slow and gets nowhere. */
  start->first_stage =
      hol_fitter_is_large (search->fitter) ? 0 : MIN (first_stage, search->n_stages - 1);
  g_ptr_array_add (starts, start);
  return start->minimum.values;
}

static double
draw_within (HolSearch *search, const HolUnknown *unknown, double value)
{
  double low = unknown->low;
  double high = unknown->high;
  double share = gsl_ran_flat (search->random, 0.05, 0.95);

  if (value > low && value < high)
    return value;
  if (isfinite (high - low))
    return low + share * (high - low);

  return isfinite (low) ? low + share * fmax (fabs (low), unknown->typical)
                        : high - share * fmax (fabs (high), unknown->typical);
}

/* A date has no effect outside the record, and no factor suits a calendar year. */
static double
shake_date (HolSearch *search, double date, double spread)
{
  double first = search->samples->first_time;
  double span = search->samples->last_time - first;

  date += gsl_ran_gaussian (search->random, spread * span / 2);
  return date > first && date < first + span ? date
                                             : gsl_ran_flat (search->random, first, first + span);
}

/* Has the model run @speed times as fast, gives each state that was not observed another size, and
 * changes each unknown by a factor whose logarithm has the standard deviation @spread. */
static void
shake (HolSearch *search, double *values, double speed, double spread)
{
  const HolFitter *fitter = search->fitter;
  g_autofree double *growths = g_new0 (double, fitter->n_states);

  for (guint i = 0; i < fitter->n_states; i++)
    if (fitter->samples->spreads[i].n == 0)
      growths[i] = gsl_ran_gaussian (search->random, spread);

  for (guint k = 0; k < fitter->n_unknowns; k++)
    {
      const HolUnknown *unknown = &fitter->unknowns[k];
      double growth = unknown->time_power * log (speed) + gsl_ran_gaussian (search->random, spread);
      double value = values[unknown->slot];

      if (unknown->param == NULL)
        continue;
      for (guint i = 0; i < fitter->n_states; i++)
        growth += unknown->powers[i] * growths[i];
      if (unknown->low < 0 && gsl_rng_uniform (search->random) < spread / fitter->n_unknowns / 2)
        value = -value;
      value = unknown->is_date ? shake_date (search, values[unknown->slot], spread)
                               : value * exp (growth);
      values[unknown->slot] = draw_within (search, unknown, value);
    }
}

static void
begin_at_data (HolSearch *search, double *values)
{
  const HolFitter *fitter = search->fitter;

  for (guint k = 0; k < fitter->n_unknowns; k++)
    {
      const HolUnknown *unknown = &fitter->unknowns[k];
      gsize row = fitter->samples->starts[unknown->group];
      int i = unknown->state;

      if (i >= 0 && fitter->samples->spreads[i].n > 0)
        values[unknown->slot] = draw_within (
            search, unknown,
            hol_spread_unwarp (&fitter->samples->spreads[i],
                               fitter->samples->warped[row * fitter->samples->n_quantities + i]));
    }
}

static void
make_typical (const HolSearch *search, double *values)
{
  for (guint k = 0; k < search->fitter->n_unknowns; k++)
    {
      const HolUnknown *unknown = &search->fitter->unknowns[k];

      values[unknown->slot] = copysign (unknown->typical, values[unknown->slot]);
    }
}

/* Makes typical whatever is far from it. */
static void
bring_back (const HolSearch *search, double *values)
{
  for (guint k = 0; k < search->fitter->n_unknowns; k++)
    {
      const HolUnknown *unknown = &search->fitter->unknowns[k];
      double *value = &values[unknown->slot];

      if (unknown->state < 0 && !(fabs (log (fabs (*value) / unknown->typical)) < 5))
        *value = copysign (unknown->typical, *value);
    }
}

/* From half a cycle over the whole record to somewhat faster than the data seem to swing. */
static double
draw_speed (HolSearch *search)
{
  double slowest = 1.0 / MAX (search->samples->n_swings, 2);

  return exp (gsl_rng_uniform (search->random) < 0.6
                  ? gsl_ran_gaussian (search->random, 0.4)
                  : gsl_ran_flat (search->random, log (slowest), log (2)));
}

/* Most start from the defaults in the data's units. Some take the defaults and guesses as they are,
 * in case the model was written for these data. */
void
hol_search_add_fresh_starts (HolSearch *search, GPtrArray *starts, guint n_starts)
{
  for (guint i = 0; i < n_starts; i++)
    {
      double *values = hol_search_add_start (search, starts, search->fitter->values,
                                             search->is_persisting ? 0 : i % 3);
      double spread = (double) i / n_starts * 1.5;

      /* In the wrong units they can be so stiff that a filter takes minutes over them. */
      if (i % 4 == 3 && search->stages[0].measure == HOL_MISFIT_DEVIANCE)
        bring_back (search, values);

      if (i % 4 == 3)
        shake (search, values, 1, spread / 2);
      else
        {
          make_typical (search, values);
          shake (search, values, i == 0 ? 1 : draw_speed (search), spread);
        }
      begin_at_data (search, values);
      hol_fitter_share_noise (search->fitter, values, 0.5);
    }
}

/* A neighbour of a good minimum gets back any unknown that has run off, and a new period. With
 * events, a better minimum may be just past the next row that one of them crosses. */
void
hol_search_add_neighbours (HolSearch *search, GPtrArray *starts, guint n_starts)
{
  gboolean has_events = hol_fitter_moves_events (search->fitter);

  for (guint i = 0; i < n_starts; i++)
    {
      const HolSearchStart *parent =
          g_ptr_array_index (search->found, i / 2 % MIN (search->found->len, 3));
      double *values = hol_search_add_start (search, starts, parent->minimum.values,
                                             search->n_stages - 1 - (has_events ? 0 : i % 2));
      double spread = has_events ? 0.3 * pow (0.01, gsl_rng_uniform (search->random)) : 0.3;

      bring_back (search, values);
      shake (search, values, exp (gsl_ran_gaussian (search->random, spread)), spread);
      hol_fitter_shuffle_noise (search->fitter, values, search->random);
    }
}
