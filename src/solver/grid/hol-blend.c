/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-blend.h"

#include <math.h>

#define RUN_CELLS 256

/* Sums are written as changes, so that a cell at rest keeps its bits. */

static inline double
lesser (double a, double b)
{
  return a < b ? a : b;
}

static inline double
greater (double a, double b)
{
  return a > b ? a : b;
}

static void
measure (const double *values, gsize n, HolExtent *extent)
{
  double least = extent->least;
  double greatest = extent->greatest;

#pragma omp simd reduction(min : least) reduction(max : greatest)
  for (gsize i = 0; i < n; i++)
    {
      least = lesser (values[i], least);
      greatest = greater (values[i], greatest);
    }
  *extent = (HolExtent){ least, greatest };
}

static inline double
get_restart (double start, double after_5)
{
  return start + 0.4 * (after_5 - start);
}

static void
restart (double *result, const double *start, const double *after_5, gsize n)
{
#pragma omp simd
  for (gsize i = 0; i < n; i++)
    result[i] = get_restart (start[i], after_5[i]);
}

static inline double
get_next (double u, double u5, double u10)
{
  return u + (0.36 * (u5 - u) + 0.6 * (u10 - u));
}

/* The one sum of these five changes that is 0 to the third order. For a cell that decays at the
 * rate λ it is about 0.01 (λh)⁴, and never less than the true error, which is about 0.0005 (λh)⁵.
 */
static inline double
get_error (double u, double u2, double u4, double u5, double u9, double u10)
{
  return fabs (((u10 - u) - 1.25 * (u9 - u)) + ((5 * (u4 - u) - 2.5 * (u2 - u)) - 2.9 * (u5 - u)));
}

static void
finish (double *result,
        const double *start,
        const double *stencil,
        const double *const *stages,
        gsize n,
        const HolYardstick *yardstick,
        HolErrors *errors)
{
  const double *after_2 = stages[HOL_AFTER_2];
  const double *after_4 = stages[HOL_AFTER_4];
  const double *after_5 = stages[HOL_AFTER_5];
  const double *after_9 = stages[HOL_AFTER_9];
  const double *after_10 = stages[HOL_AFTER_10];
  const double low = yardstick->bounds.low;
  const double high = yardstick->bounds.high;
  const double smallest = yardstick->bounds.floor;
  const double negligible = yardstick->negligible;
  const double slack_if_filling = yardstick->slack + negligible;
  const double slack_otherwise = yardstick->is_signed ? slack_if_filling : negligible;
  const double slack_if_rising = yardstick->slack_if_rising;
  double relative = errors->relative;
  double of_free = errors->free;
  double of_stopped = errors->stopped;

#pragma omp simd reduction(max : relative, of_free, of_stopped)
  for (gsize i = 0; i < n; i++)
    {
      double u = start[i];
      double u2 = after_2[i];
      double u4 = after_4[i];
      double u5 = after_5[i];
      double u9 = after_9[i];
      double u10 = after_10[i];
      double next = get_next (u, u5, u10);
      double error = get_error (u, u2, u4, u5, u9, u10);
      double lowest = lesser (lesser (lesser (u2, u4), lesser (u5, u9)), u10);
      double highest = greater (greater (greater (u2, u4), greater (u5, u9)), u10);
      gboolean ends_low = greater (u5, u10) <= low;
      gboolean ends_high = lesser (u5, u10) >= high;
      double top = ends_low ? greater (u, highest) : u;
      double bottom = ends_high ? lesser (u, lowest) : u;
      gboolean was_stopped =
          ((lowest <= low) & (top > low + negligible)) | ((highest >= high) & (bottom < high));
      gboolean is_rising = lowest >= u;
      gboolean is_filling = is_rising & (stencil[i] >= u);
      double size = greater (fabs (u), fabs (next)) + (is_rising ? slack_if_rising : 0);

      relative =
          greater (error / (size + (is_filling ? slack_if_filling : slack_otherwise)), relative);
      of_free = greater (was_stopped ? 0 : error, of_free);
      of_stopped = greater (was_stopped ? error : 0, of_stopped);

      /* A mean with the start would never quite reach a bound. */
      next = ends_low ? low : greater (next, low);
      next = ends_high ? high : lesser (next, high);
      result[i] = fabs (next) < smallest ? 0 : next;
    }

  errors->relative = relative;
  errors->free = of_free;
  errors->stopped = of_stopped;
  measure (result, n, &errors->extent);
}

/* Most cells are positive, meet no bound, and have less than the greatest relative error so far
 * even with no slack for filling or rising. If all these are such, this finishes them with a third
 * of the work. Otherwise it returns FALSE, and leaves @errors as they were. */
static gboolean
finish_plainly (double *result,
                const double *start,
                const double *const *stages,
                gsize n,
                const HolYardstick *yardstick,
                HolErrors *errors)
{
  const double *after_2 = stages[HOL_AFTER_2];
  const double *after_4 = stages[HOL_AFTER_4];
  const double *after_5 = stages[HOL_AFTER_5];
  const double *after_9 = stages[HOL_AFTER_9];
  const double *after_10 = stages[HOL_AFTER_10];
  const HolBounds *bounds = &yardstick->bounds;
  const double negligible = yardstick->negligible;
  double relative = 0, of_free = 0, lowest = INFINITY, least = INFINITY, greatest = -INFINITY;

  if (bounds->high < INFINITY || yardstick->is_signed || !(start[0] > 0 && start[n - 1] > 0))
    return FALSE;

#pragma omp simd reduction(max : relative, of_free, greatest) reduction(min : lowest, least)
  for (gsize i = 0; i < n; i++)
    {
      double u = start[i];
      double u2 = after_2[i];
      double u4 = after_4[i];
      double u5 = after_5[i];
      double u9 = after_9[i];
      double u10 = after_10[i];
      double next = get_next (u, u5, u10);
      double error = get_error (u, u2, u4, u5, u9, u10);

      relative = greater (error / (greater (u, next) + negligible), relative);
      of_free = greater (error, of_free);
      lowest = lesser (lesser (lesser (lesser (u2, u4), lesser (u5, u9)), u10), lowest);
      least = lesser (next, least);
      greatest = greater (next, greatest);
      result[i] = next;
    }

  if (relative > errors->relative || lowest <= bounds->low
      || least < MAX (bounds->low, bounds->floor))
    return FALSE;

  hol_errors_take_in (errors, &(HolErrors){ .free = of_free, .extent = { least, greatest } });
  return TRUE;
}

static void
finish_row (double *result,
            const double *const *starts,
            const double *const *stages,
            gsize n,
            const HolYardstick *yardstick,
            HolErrors *errors)
{
  for (gsize first = 0; first < n; first += RUN_CELLS)
    {
      const double *above = starts[0] + first, *row = starts[1] + first, *below = starts[2] + first;
      gssize n_cells = (gssize) MIN (RUN_CELLS, n - first);
      const double *runs[HOL_N_STAGES];
      double stencil[RUN_CELLS];

      for (HolStage stage = 0; stage < HOL_N_STAGES; stage++)
        runs[stage] = stages[stage] + first;
      if (finish_plainly (result + first, row, runs, n_cells, yardstick, errors))
        continue;

#pragma omp simd
      for (gssize x = 0; x < n_cells; x++)
        stencil[x] = (row[x - 1] + row[x + 1]) + (above[x] + below[x]) - 4 * row[x];
      finish (result + first, row, stencil, runs, n_cells, yardstick, errors);
    }
}

const HolBlendFuncs HOL_FOR_THESE_VECTORS (hol_blend_funcs) = { measure, restart, finish,
                                                                finish_row };
