/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Calibrates to many data sets whose truth is known, with one sweep for them all. With "-m slow"
 * it takes the figures that docs/calibrating.md gives. */

#include <analysis/calibration/hol-adjustment.h>
#include <analysis/calibration/hol-consistency.h>
#include <analysis/calibration/hol-odds.h>
#include <engine/calibration/hol-calibrator.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_rng.h>
#include <hol-test.h>
#include <math.h>

#define MAX_FACTORS 4

typedef struct
{
  const char *model;
  const char *settings;
  const char *ranges[MAX_FACTORS + 1];
  guint n_rows;
  double interval;
  gboolean is_counted; /* the data are whole numbers */
} Case;

/* The true values of a sweep's runs, with all observables at all rows. */
typedef struct
{
  HolCalibrator *calibrator;
  HolDesign *design;
  GPtrArray *runs; /* NULL for one that failed */
} Sweep;

static void
sweep_clear (Sweep *self)
{
  hol_calibrator_free (self->calibrator);
  g_ptr_array_unref (self->runs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sweep, sweep_clear)

static gboolean
keep_run (gpointer data, const HolResult *result, GError **error)
{
  Sweep *self = data;
  const HolCensus *census = self->calibrator->census;
  const HolCandidate *candidate = hol_calibrator_get_candidate (self->calibrator, 0);
  double *values = result->has_failed ? NULL : g_new (double, census->n_rows * census->n_columns);

  if (values != NULL)
    hol_candidate_read_run (candidate, census, candidate->plan, result, values);
  g_ptr_array_add (self->runs, values);
  return TRUE;
}

static Sweep
sweep (const Case *what, guint n_runs, guint64 seed)
{
  g_autoptr (HolRecipe) base = hol_test_new_recipe (what->model, what->settings, 1);
  const HolSchema *schema = base->model->schema;
  g_autoptr (HolSeries) table = hol_series_new_for_schema (schema);
  g_autoptr (GPtrArray) factors = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_factor_free);
  const double ones[HOL_CENSUS_MAX_COLUMNS] = { 1, 1, 1 };
  HolCalibrationRules rules = HOL_USUAL_CALIBRATION_RULES;
  Sweep self = { .runs = g_ptr_array_new_with_free_func (g_free) };
  g_autoptr (GError) error = NULL;
  HolSweepCount count;
  HolStore *store;

  for (guint row = 0; row < what->n_rows; row++)
    hol_series_append (table, row * what->interval, ones);
  for (guint i = 0; what->ranges[i] != NULL; i++)
    g_ptr_array_add (factors, hol_factor_parse (schema, what->ranges[i], NULL));

  rules.n_samples = n_runs;
  rules.seed = seed;
  self.calibrator = hol_calibrator_new (
      table, schema, (const HolSeriesColumn *const *) table->columns->pdata, &rules, &error);
  g_assert_no_error (error);
  hol_calibrator_add (self.calibrator, base, factors, &error);
  g_assert_no_error (error);
  g_assert_true (hol_calibrator_open (self.calibrator, NULL, NULL));

  store = hol_calibrator_get_candidate (self.calibrator, 0)->store;
  self.design = store->plan->design;
  g_assert_true (
      hol_sweep_compute (store, &(HolSweepOptions){ HOL_WHOLE_SWEEP, 1 }, &count, NULL, NULL));
  g_assert_true (hol_store_foreach (store, HOL_WHOLE_SWEEP, keep_run, &self, NULL, NULL));
  return self;
}

/* The errors are GSL's, and owe nothing to the code under test. */
static HolCensus *
observe (const Case *what, const Sweep *truths, guint run)
{
  const HolCensus *shape = truths->calibrator->census;
  const double *values = truths->runs->pdata[run];
  g_autoptr (HolSeries) data = hol_series_slice (shape->data, -INFINITY, INFINITY, G_MAXUINT);
  gsl_rng *random = gsl_rng_alloc (gsl_rng_mt19937);

  gsl_rng_set (random, run + 1);
  for (guint i = 0; i < shape->n_columns; i++)
    {
      double tau = gsl_ran_flat (random, 0, shape->max_tau);

      for (guint row = 0; row < shape->n_rows; row++)
        {
          double value = *values++ * gsl_ran_lognormal (random, 0, tau);

          g_array_index (hol_series_get_column (data, i)->values, double, row) =
              what->is_counted ? round (value) : value;
        }
    }
  gsl_rng_free (random);
  return hol_census_new (data, FALSE, shape->max_tau, NULL);
}

static HolTrials *
new_trials (const Sweep *reference, const HolCensus *census)
{
  HolTrials *trials = hol_trials_new (census, reference->design);

  for (guint run = 0; run < reference->runs->len; run++)
    {
      g_autofree double *values = g_memdup2 (reference->runs->pdata[run],
                                             sizeof (double) * census->n_rows * census->n_columns);

      if (values != NULL)
        hol_trials_add (trials, run, values);
    }
  return trials;
}

static void
assert_coverage (
    const Case *what, const Sweep *reference, guint n_truths, double slack, double max_width)
{
  g_auto (Sweep) truths = sweep (what, n_truths, 2);
  guint n_covered[MAX_FACTORS] = { 0 };
  double widths[MAX_FACTORS] = { 0 };

  for (guint run = 0; run < n_truths; run++)
    {
      g_autoptr (HolCensus) census = observe (what, &truths, run);
      g_autoptr (HolTrials) trials = new_trials (reference, census);
      g_autoptr (HolCloud) cloud = hol_cloud_new ((const HolTrials *[]){ trials }, 1);
      g_autoptr (GPtrArray) marginals = hol_trials_estimate (trials, cloud);

      for (guint i = 0; what->ranges[i] != NULL; i++)
        {
          const HolMarginal *marginal = marginals->pdata[i];
          double truth = hol_design_get_value (truths.design, run, i);

          n_covered[i] += marginal->low <= truth && truth <= marginal->high;
          widths[i] += hol_marginal_get_relative_width (marginal) / n_truths;
        }
    }

  for (guint i = 0; what->ranges[i] != NULL; i++)
    g_test_message ("%s: covered in %u of %u, at %.2f of the prior's width", what->ranges[i],
                    n_covered[i], n_truths, widths[i]);
  for (guint i = 0; what->ranges[i] != NULL; i++)
    {
      g_assert_cmpfloat_with_epsilon ((double) n_covered[i] / n_truths, 0.95, slack);
      g_assert_cmpfloat (widths[i], <, max_width);
    }
}

/* Of the first @n data sets that @what makes. */
static guint
count_inconsistent (const Case *what, const Sweep *reference, guint n)
{
  g_auto (Sweep) truths = sweep (what, MAX (n, HOL_CALIBRATION_MIN_SAMPLES), 3);
  guint n_flagged = 0;

  for (guint run = 0; run < n; run++)
    {
      g_autoptr (HolCensus) census = observe (what, &truths, run);
      g_autoptr (HolTrials) trials = new_trials (reference, census);
      g_autoptr (HolCloud) cloud = hol_cloud_new ((const HolTrials *[]){ trials }, 1);

      n_flagged += hol_cloud_test_consistency (cloud, NULL) <= HOL_CONSISTENCY_LEVEL;
    }
  g_test_message ("%s: the check refused %u of %u", what->settings, n_flagged, n);
  return n_flagged;
}

static gboolean
skip_unless_slow (void)
{
  if (!g_test_slow ())
    g_test_skip ("takes minutes; run with -m slow");
  return !g_test_slow ();
}

/* Each range is from half to twice the default. */
static const Case wolf_sheep = {
  "wolf-sheep",
  "sheep_gain_from_food=5",
  { "sheep_reproduce=0.1:0.4", "wolf_reproduce=0.05:0.2", "wolf_gain_from_food=3:12" },
  101,
  1,
  TRUE,
};

static void
test_wolf_sheep (void)
{
  if (skip_unless_slow ())
    return;

  g_auto (Sweep) reference = sweep (&wolf_sheep, 2000, 1);

  assert_coverage (&wolf_sheep, &reference, 500, 0.03, 0.5);
}

static void
test_wrong_value (void)
{
  Case wrong = wolf_sheep;

  if (skip_unless_slow ())
    return;

  g_auto (Sweep) reference = sweep (&wolf_sheep, 2000, 1);

  wrong.settings = "sheep_gain_from_food=4";
  g_assert_cmpuint (count_inconsistent (&wrong, &reference, 20), >=, 18);
  g_assert_cmpuint (count_inconsistent (&wolf_sheep, &reference, 30), <=, 2);
}

/* Without chance in the model, nothing blurs the edges of what its runs can do. */
static void
test_cycles (void)
{
  const Case what = { "lotka-volterra",
                      NULL,
                      { "alpha=0.3:1.2", "beta=0.01:0.06:log", "gamma=0.4:1.4",
                        "delta=0.01:0.06:log" },
                      21,
                      1 };

  if (skip_unless_slow ())
    return;

  g_auto (Sweep) reference = sweep (&what, 2000, 1);

  assert_coverage (&what, &reference, 500, 0.03, 1);
}

/* The slack is three standard errors of 200 truths. */
static void
test_noisy_logistic (void)
{
  const Case what = {
    "logistic@noise", "dt=1 sigma_population=0.2", { "r=0.2:1", "K=50:500:log" }, 16, 1
  };

  if (hol_test_skip_if_sanitized ())
    return;

  g_auto (Sweep) reference = sweep (&what, 1000, 1);

  assert_coverage (&what, &reference, 200, 0.046, 0.6);
}

/* Of the verdicts that are given with a probability of 0.9 or more, as many must be right. */
static void
test_odds (void)
{
  const Case cases[] = {
    { "logistic", "dt=1", { "r=0.2:1", "K=50:500:log" }, 31, 1 },
    { "logistic@noise", "dt=1 sigma_population=0.2", { "r=0.2:1", "K=50:500:log" }, 31, 1 },
  };
  guint n_sure = 0, n_right = 0;

  if (skip_unless_slow ())
    return;

  g_auto (Sweep) first = sweep (&cases[0], 2000, 1);
  g_auto (Sweep) second = sweep (&cases[1], 2000, 2);

  for (guint model = 0; model < 2; model++)
    {
      g_auto (Sweep) truths = sweep (&cases[model], 200, 3 + model);

      for (guint run = 0; run < 200; run++)
        {
          g_autoptr (HolCensus) census = observe (&cases[model], &truths, run);
          g_autoptr (HolTrials) a = new_trials (&first, census);
          g_autoptr (HolTrials) b = new_trials (&second, census);
          double probabilities[2];

          hol_weigh_models ((const HolTrials *[]){ a, b }, 2, probabilities);
          n_sure += MAX (probabilities[0], probabilities[1]) >= 0.9;
          n_right += probabilities[model] >= 0.9;
        }
    }

  g_test_message ("%u of 400 verdicts were sure, and %u of those right", n_sure, n_right);
  g_assert_cmpuint (n_sure, >=, 20);
  g_assert_cmpfloat (n_right, >=, 0.9 * n_sure);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/coverage/intervals-hold-the-rates-of-a-noisy-logistic", test_noisy_logistic);
  g_test_add_func ("/coverage/intervals-hold-the-rates-of-exact-cycles", test_cycles);
  g_test_add_func ("/coverage/sure-odds-are-right", test_odds);
  g_test_add_func ("/coverage/wolf-sheep-is-recovered", test_wolf_sheep);
  g_test_add_func ("/coverage/check-catches-a-wrongly-fixed-value", test_wrong_value);
  return g_test_run ();
}
