/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A bootstrap particle filter for Ricker's map with Poisson counts, as one would write it by hand:
 * with the C library's functions, GSL's random numbers and systematic resampling.
 *
 * R PHI SIGMA START PARTICLES FILTERS COUNT... */

#include <glib.h>
#include <gsl/gsl_randist.h>
#include <math.h>
#include <time.h>

typedef struct
{
  double r;
  double phi;
  double sigma;
  double start;
} Ricker;

/* Particles are logarithms, which saves taking any. */
static double
filter (Ricker model, gsize n, const double *counts, gsize n_counts, gsl_rng *random)
{
  g_autofree double *levels = g_new (double, n);
  g_autofree double *moved = g_new (double, n);
  g_autofree double *weights = g_new (double, n);
  double log_r = log (model.r);
  double sum =
      counts[0] * log (model.phi * model.start) - model.phi * model.start - lgamma (counts[0] + 1);

  for (gsize i = 0; i < n; i++)
    levels[i] = log (model.start);

  for (gsize row = 1; row < n_counts; row++)
    {
      double constant = counts[row] * log (model.phi) - lgamma (counts[row] + 1);
      double offset = gsl_rng_uniform (random);
      double total = 0;
      double step;

      for (gsize i = 0; i < n; i++)
        {
          moved[i] =
              log_r + levels[i] - exp (levels[i]) + gsl_ran_gaussian_ziggurat (random, model.sigma);
          total += exp (constant + counts[row] * moved[i] - model.phi * exp (moved[i]));
          weights[i] = total;
        }

      step = total / (double) n;
      sum += log (step);
      for (gsize i = 0, parent = 0; i < n; i++)
        {
          while (parent + 1 < n && weights[parent] < ((double) i + offset) * step)
            parent++;
          levels[i] = moved[parent];
        }
    }
  return sum;
}

int
main (int argc, char **argv)
{
  g_autofree double *numbers = g_new0 (double, argc);
  gint64 wall = g_get_monotonic_time ();
  clock_t cpu = clock ();
  gsl_rng *random;

  if (argc < 8)
    {
      g_printerr ("This program is for tests/bench/run to call.\n");
      return 2;
    }
  for (int i = 1; i < argc; i++)
    numbers[i - 1] = g_ascii_strtod (argv[i], NULL);

  random = gsl_rng_alloc (gsl_rng_taus2);
  g_print ("{\"log_likelihoods\": [");
  for (guint i = 0; i < (guint) numbers[5]; i++)
    g_print ("%s%.17g", i > 0 ? ", " : "",
             filter ((Ricker){ numbers[0], numbers[1], numbers[2], numbers[3] }, (gsize) numbers[4],
                     numbers + 6, argc - 7, random));
  g_print ("], \"wall\": %g, \"cpu\": %g}\n", 1e-6 * (double) (g_get_monotonic_time () - wall),
           (double) (clock () - cpu) / CLOCKS_PER_SEC);
  gsl_rng_free (random);
  return 0;
}
