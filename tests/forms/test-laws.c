/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_bessel.h>
#include <gsl/gsl_statistics_double.h>
#include <hol-test.h>
#include <math.h>
#include <solver/chance/hol-dice.h>

/* Each form against the laws that theory gives it. An estimate may be four standard errors out. */

#define N_ERRORS 4
#define N_SAMPLES 10000

/* The cells of a lattice in which nothing hops are so many independent runs. */
#define APART " width=100 height=100 start=uniform "

typedef struct
{
  double *values;
  gsize n;
} Sample;

static void
sample_clear (Sample *self)
{
  g_free (self->values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sample, sample_clear)

static HolRecipe *
new_recipe (const char *text, const char *form, const char *settings)
{
  g_autofree char *name = g_strconcat ("model.ode@", form, NULL);

  hol_test_write_file ("model.ode", text);
  return hol_test_new_recipe (name, settings, 1);
}

static HolSimulation *
run_to (const HolRecipe *recipe, double end)
{
  HolSimulation *simulation = hol_test_start_recipe (recipe, 1);
  g_autoptr (GError) error = NULL;

  hol_simulation_advance_toward (simulation, end, G_MAXUINT64, &error);
  g_assert_no_error (error);
  return simulation;
}

static const double *
get_cells (HolSimulation *simulation, const char *state)
{
  return hol_world_get_f64 (hol_simulation_get_world (simulation), state);
}

static Sample
sample_seeds (HolRecipe *recipe, double end, const char *observable, gsize n)
{
  Sample sample = { g_new (double, n), n };

  for (gsize i = 0; i < n; i++)
    {
      g_autoptr (HolSimulation) simulation = NULL;

      recipe->seed = i;
      simulation = run_to (recipe, end);
      sample.values[i] = hol_test_observe (simulation, observable);
    }
  return sample;
}

/* Of the state n, where that is the only one. */
static Sample
sample_form (const char *text, const char *form, const char *settings, double end)
{
  gboolean is_lattice = g_str_equal (form, "lattice");
  g_autofree char *all = g_strconcat (settings, is_lattice ? APART "diffusion_n=0" : "", NULL);
  g_autoptr (HolRecipe) recipe = new_recipe (text, form, all);
  g_autoptr (HolSimulation) simulation = NULL;

  if (!is_lattice)
    return sample_seeds (recipe, end, "n", N_SAMPLES);

  simulation = run_to (recipe, end);
  return (Sample){ g_memdup2 (get_cells (simulation, "n"), N_SAMPLES * sizeof (double)),
                   N_SAMPLES };
}

static double
get_mean (Sample sample)
{
  return gsl_stats_mean (sample.values, 1, sample.n);
}

static double
get_variance (Sample sample)
{
  return gsl_stats_variance (sample.values, 1, sample.n);
}

static void
assert_moments (Sample sample, double mean, double variance)
{
  double n = (double) sample.n;
  double kurtosis = gsl_stats_kurtosis (sample.values, 1, sample.n);

  g_assert_cmpfloat_with_epsilon (get_mean (sample), mean, N_ERRORS * sqrt (variance / n));
  g_assert_cmpfloat_with_epsilon (get_variance (sample), variance,
                                  N_ERRORS * variance * sqrt ((2 + kurtosis) / n));
}

static void
assert_share_up_to (Sample sample, double limit, double expected)
{
  double n = (double) sample.n;
  double n_under = 0;

  for (gsize i = 0; i < sample.n; i++)
    n_under += sample.values[i] <= limit;
  g_assert_cmpfloat_with_epsilon (n_under / n, expected,
                                  N_ERRORS * sqrt (expected * (1 - expected) / n));
}

static void
assert_is_poisson (Sample sample, double mean)
{
  assert_moments (sample, mean, mean);
  for (int i = -1; i <= 2; i++)
    {
      guint count = (guint) fmax (mean + i * sqrt (mean), 0);

      assert_share_up_to (sample, count, gsl_cdf_poisson_P (count, mean));
    }
}

/* Whole individuals. A lattice leaps where they are many. */

static void
test_exponential (void)
{
  g_auto (Sample) sample = { g_new (double, 2000000), 2000000 };
  HolDice dice = hol_dice_open (1, 2);

  for (gsize i = 0; i < sample.n; i++)
    sample.values[i] = hol_dice_exponential (&dice);

  assert_moments (sample, 1, 1);
  for (int i = -9; i <= 3; i++)
    assert_share_up_to (sample, ldexp (1.1, i), -expm1 (-ldexp (1.1, i)));
}

static void
test_counts (void)
{
  static const double means[] = { 0.5, 9.9, 10, 31.7, 5000, 1e12 };
  g_auto (Sample) sample = { g_new (double, 400000), 400000 };
  HolDice dice = hol_dice_open (1, 2);

  for (guint i = 0; i < 3 * G_N_ELEMENTS (means); i++)
    {
      double mean = means[i / 3];
      double n_trials = ceil (mean * (i % 3 == 1 ? 1.9 : 40));
      double p = i % 3 == 0 ? 0 : mean / n_trials;

      for (gsize j = 0; j < sample.n; j++)
        sample.values[j] =
            p > 0 ? hol_dice_binomial (&dice, n_trials, p) : hol_dice_poisson (&dice, mean);
      assert_moments (sample, mean, mean * (1 - p));

      for (int j = -2; j <= 2 && mean > 1 && mean < 1e9; j++)
        {
          guint count = (guint) (mean + j * sqrt (mean * (1 - p)));

          assert_share_up_to (sample, count,
                              p > 0 ? gsl_cdf_binomial_P (count, p, (guint) n_trials)
                                    : gsl_cdf_poisson_P (count, mean));
        }
    }
}

#define IMMIGRATION "n' = a - n\npar a=6\n@ dt=0.5"

static void
test_immigration (gconstpointer form)
{
  g_auto (Sample) sample = sample_form (IMMIGRATION, form, "", 2);

  assert_is_poisson (sample, -6 * expm1 (-2));
}

/* Each individual goes its own way, so the count in n is binomial. */
static void
test_fates (gconstpointer form)
{
  static const struct
  {
    const char *text;
    double rate;
    double chance;
  } cases[] = {
    { "i' = -i\nn' = 0.1*i\nd' = 0.9*i", 1, 0.1 },
    { "i' = -i\nn' = (1 - f)*i\nd' = f*i\npar f=0.9", 1, 0.1 },
    { "i' = -2*i\nn' = i\nd' = i", 2, 0.5 },
    { "i' = -(1 - f)*i\nn' = (1 - f)*i\nd' = 0\npar f=0.5", 0.5, 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (cases[i].text, "\ninit i=21\n@ dt=1", NULL);
      const char *settings = g_str_equal (form, "lattice") ? "diffusion_i=0 diffusion_d=0" : "";
      g_auto (Sample) sample = sample_form (text, form, settings, 2);
      double p = cases[i].chance * -expm1 (-2 * cases[i].rate);

      assert_moments (sample, 21 * p, 21 * p * (1 - p));
    }
}

static void
test_leaps (void)
{
  g_auto (Sample) sample = sample_form (IMMIGRATION, "lattice", "a=20000", 3);

  assert_is_poisson (sample, -20000 * expm1 (-3));
}

/* Kendall's formulas, from three founders. */
static void
test_birth_and_death (gconstpointer form)
{
  g_auto (Sample) sample =
      sample_form ("n' = (b - d)*n\npar b=1, d=0.7\ninit n=3\n@ dt=1", form, "system_size=1", 4);
  double growth = exp (0.3 * 4);

  assert_moments (sample, 3 * growth, 3 * 1.7 / 0.3 * growth * (growth - 1));
  assert_share_up_to (sample, 0, pow (0.7 * (growth - 1) / (growth - 0.7), 3));
}

/* Whatever the rate of arrival, the count is Poisson about the ODE's. */
static void
test_forcing (gconstpointer form)
{
  static const struct
  {
    const char *text;
    double mean;
  } cases[] = {
    { "n' = 4*(1 + sin(2*pi*t))", 8 },
    { "n' = 5e6*(t > 0.3)*(t < 0.300001)", 5 },
    { "n' = 3000*(mod(t, 0.25) < 1e-4)", 2.4 },
    { "n' = 1000*exp(-((t - 1.234)*300)^2)", 5.908179503 },
    { "n' = 9*t^2 - n/(t + 1e-9)", 18 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Sample) sample = sample_form (cases[i].text, form, "dt=2", 2);

      assert_is_poisson (sample, cases[i].mean);
    }
}

static void
test_forced_leaps (void)
{
  g_auto (Sample) sample =
      sample_form ("n' = 2000*(1.5 + sin(t)) + 1e9*(t > 1)*(t < 1.000001)", "lattice", "dt=2", 2);

  assert_is_poisson (sample, 2000 * (4 - cos (2)) + 1000);
}

/* A death rate that is negative is a birth rate, so the count is a Yule process. */
static void
test_backward (gconstpointer form)
{
  g_auto (Sample) sample =
      sample_form ("n' = -d*n\npar d=-1\ninit n=1\n@ dt=1", form, "system_size=1", 1);

  assert_moments (sample, G_E, G_E * (G_E - 1));
}

/* A queue with arrivals at 1 and service at 2 is empty half of the time. */
static void
test_quota (gconstpointer form)
{
  g_auto (Sample) sample =
      sample_form ("n' = a - q\npar a=1, q=2\n@ dt=60\n#: state n min=0", form, "", 60);

  assert_moments (sample, 1, 2);
  assert_share_up_to (sample, 0, 0.5);
}

typedef struct
{
  double births;
  double deaths;
} Rates;

static Rates
get_gompertz_rates (double n)
{
  return (Rates){ n * log1p (30 / n), n * log1p (n / 30) };
}

static Rates
get_logistic_rates (double n)
{
  return (Rates){ n, n * n / 30 };
}

static Rates
get_cull_rates (double n)
{
  return (Rates){ 30, n + 1000 * (n > 33) };
}

static Rates
get_pole_rates (double n)
{
  return (Rates){ 30, n + n / fabs (n - 28.5) };
}

static Rates
get_ivlev_rates (double n)
{
  return (Rates){ 30, n - 40 * expm1 (-n / 10) };
}

/* At rest, as many pass from each count to the next as pass back. Extinction takes far longer. */
static void
test_balance (gconstpointer form)
{
  static const struct
  {
    const char *text;
    Rates (*get_rates) (double n);
  } cases[] = {
    { "n' = n*ln(30/n)", get_gompertz_rates },
    { "n' = if(t < 9)then(n*(1 - n/30))else(-n)", get_logistic_rates },
    { "n' = 30 - n - 1000*(n > 33)", get_cull_rates },
    { "n' = 30 - n - n/abs(n - 28.5)", get_pole_rates },
    { "n' = 30 - n - 40*(1 - exp(-n/10))", get_ivlev_rates },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases) && !hol_test_skip_if_sanitized (); i++)
    {
      g_autofree char *text = g_strconcat (cases[i].text, "\ninit n=30\n@ dt=6", NULL);
      g_auto (Sample) sample = { 0 };
      double counts[120];
      double chances[G_N_ELEMENTS (counts)];
      double mean;

      for (guint j = 0; j < G_N_ELEMENTS (counts); j++)
        {
          counts[j] = j + (cases[i].get_rates (0).births > 0 ? 0 : 1);
          chances[j] = j == 0 ? 1
                              : chances[j - 1] * cases[i].get_rates (counts[j - 1]).births
                                    / cases[i].get_rates (counts[j]).deaths;
        }

      /* In a lattice an individual does not crowd itself. */
      if (cases[i].get_rates == get_logistic_rates && g_str_equal (form, "lattice"))
        continue;

      sample = sample_form (text, form, "system_size=1", 6);
      mean = gsl_stats_wmean (chances, 1, counts, 1, G_N_ELEMENTS (counts));
      assert_moments (
          sample, mean,
          gsl_stats_wvariance_with_fixed_mean (chances, 1, counts, 1, G_N_ELEMENTS (counts), mean));
    }
}

/* Each of 31 patches gains at the rate 2, and passes half of those who leave it on to n. Hopping
 * leaves Poisson's law as it is. */
static void
test_many_flows (gconstpointer form)
{
  g_autoptr (GString) text =
      g_string_new ("x[1..31]' = 2 - x[j] - m*x[j]\npar m=1\n@ dt=1\nn' = 0");
  g_auto (Sample) sample = { 0 };

  if (hol_test_skip_if_sanitized ())
    return;

  for (guint i = 1; i <= 31; i++)
    g_string_append_printf (text, " + x%u", i);
  sample = sample_form (text->str, form, "system_size=1", 1);
  assert_is_poisson (sample, 31 * (1 + expm1 (-2) / 2));
}

/* Six classes gain 30 in all, and share a quota of 45. So their total is a queue. */
static void
test_totals (void)
{
  g_auto (Sample) sample = sample_form (
      "all = x0 + x1 + x2 + x3 + x4 + x5\nx[0..5]' = 5 - 45*x[j]/all\naux n = all\n@ dt=4",
      "individuals", "system_size=1", 4);

  assert_moments (sample, 2, 6);
  assert_share_up_to (sample, 0, 1.0 / 3);
}

/* A Yule process until its rate turns negative, after which each survives by chance. */
static void
test_turning_season (gconstpointer form)
{
  g_auto (Sample) sample =
      sample_form ("n' = n*cos(t)\ninit n=5\n@ dt=3", form, "system_size=1", 3);
  double peak = G_E;
  double left = exp (sin (3) - 1);

  assert_moments (sample, 5 * peak * left,
                  5 * peak * (left * (1 - left) + left * left * (peak - 1)));
}

#define SIR                                                                                        \
  "s' = -b*s*i/1000\ni' = b*s*i/1000 - i\nr' = i\naux all = s + i + r\npar b=2.5\ninit s=999, i=1\n@ dt=5"

static void
test_outbreaks (void)
{
  g_autoptr (HolRecipe) recipe = new_recipe (SIR, "individuals", "system_size=1");
  g_auto (Sample) sizes = sample_seeds (recipe, 60, "r", 4000);
  g_auto (Sample) totals = sample_seeds (recipe, 5, "all", 100);

  assert_share_up_to (sizes, 100, 1 / 2.5);
  for (gsize i = 0; i < totals.n; i++)
    g_assert_cmpfloat (totals.values[i], ==, 1000);
}

static void
test_lattice_total (void)
{
  g_autoptr (HolRecipe) recipe = new_recipe (
      SIR, "lattice", "system_size=64 width=8 height=4 boundary=walls diffusion_i=3 start=centre");
  g_autoptr (HolSimulation) simulation = run_to (recipe, 10);

  g_assert_cmpfloat (hol_test_observe (simulation, "r"), >, 0);
  g_assert_cmpfloat (hol_test_observe (simulation, "all"), ==, 1000.0 / 32);
}

/* At K, births and deaths each run at rK, and n returns at the rate r. So the variance is K/Ω. The
 * mean is lower by 1/Ω, with the Ω of all the cells. */
static void
test_linear_noise (gconstpointer form)
{
  double size = g_str_equal (form, "lattice") ? 10000 : 100;
  g_autofree char *settings = g_strdup_printf ("system_size=%g", size);
  g_auto (Sample) sample = sample_form ("n' = n*(1 - n/2)\ninit n=2\n@ dt=5", form, settings, 5);

  assert_moments (sample, 2 - 1 / size / (g_str_equal (form, "lattice") ? N_SAMPLES : 1), 2 / size);
}

/* With J = [-0.2, -0.8; 0.4, 0] and B = [800, -160; -160, 320], JV + VJ' + B = 0. */
static void
test_quasi_cycles (void)
{
  g_autoptr (HolSimulation) ode = hol_test_start ("quasi-cycles", NULL, 1);
  g_autoptr (HolSimulation) animals =
      hol_test_start ("quasi-cycles@individuals", "system_size=10 dt=1 prey=400 predator=400", 1);
  g_autoptr (HolSeries) series = hol_test_record (animals, 4000);
  const double *prey = hol_test_get_values (series, "prey");
  gsize n = hol_series_get_n_rows (series);

  hol_test_advance (ode, 2000);
  g_assert_cmpfloat_with_epsilon (hol_test_observe (ode, "prey"), 400, 1e-4);

  /* The record holds about 400 independent swings. */
  g_assert_cmpfloat_with_epsilon (10 * gsl_stats_variance (prey, 1, n) / 3600, 1, N_ERRORS * 0.05);
  g_assert_cmpfloat (gsl_stats_correlation (prey, 1, prey + 6, 1, n - 6), <, -0.4);
  g_assert_cmpfloat (gsl_stats_correlation (prey, 1, prey + 11, 1, n - 11), >, 0.15);
}

/* Noise */

static void
take_logarithms (Sample sample)
{
  for (gsize i = 0; i < sample.n; i++)
    sample.values[i] = log (sample.values[i]);
}

static void
test_log_normal (void)
{
  g_auto (Sample) sample = sample_form ("n' = 0.3*n\ninit n=1\n@ dt=1", "noise", "sigma_n=0.25", 4);

  take_logarithms (sample);
  assert_moments (sample, 0.3 * 4, 0.25);
  assert_share_up_to (sample, 1.2 + 0.5, gsl_cdf_ugaussian_P (1));
}

/* Under Gompertz's law ln n is an Ornstein-Uhlenbeck process. */
static void
test_gompertz (void)
{
  static const char *const settings[] = { "dt=0.05 sigma_n=0.4", "dt=1 sigma_n=0.4" };

  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_auto (Sample) sample = sample_form ("n' = -3*n*ln(n)\ninit n=2", "noise", settings[i], 1);

      take_logarithms (sample);
      assert_moments (sample, G_LN2 * exp (-3), -0.16 / 6 * expm1 (-6));
    }
}

/* Space */

/* The least speed of a front on cells of size h is that of (r + 2D(cosh λh - 1)/h²)/λ, which is
 * 2√(rD) to within h²r/24D. The front lags by 3/(2λ) ln t, as Bramson showed. */
static void
test_fisher (void)
{
  g_autoptr (HolRecipe) recipe =
      new_recipe ("n' = n*(1 - n)\ninit n=1\n@ dt=10", "field",
                  "width=4000 height=1 dx=0.25 diffusion_n=4 start=centre");
  g_autoptr (HolSimulation) simulation = run_to (recipe, 50);
  double earlier = hol_test_observe (simulation, "n");

  hol_test_advance (simulation, 5);
  g_assert_cmpfloat_with_epsilon ((hol_test_observe (simulation, "n") - earlier) * 500 / 50,
                                  4 - 3 * G_LN2 / 50, 0.02);
}

static double
get_chance_of_moving (int distance, int period, double n_hops)
{
  double sum = 0;

  for (int turns = -50; turns <= 50; turns++)
    if (abs (distance + turns * period) < 100)
      sum += gsl_sf_bessel_In_scaled (distance + turns * period, 2 * n_hops);
  return sum;
}

/* Along one axis of a line of @length, from its middle. Walls act as mirrors. */
static double
get_chance_of_cell (int cell, int length, gboolean has_walls, double n_hops)
{
  if (!has_walls)
    return get_chance_of_moving (cell - length / 2, length, n_hops);
  return get_chance_of_moving (cell - length / 2, 2 * length, n_hops)
         + get_chance_of_moving (-1 - cell - length / 2, 2 * length, n_hops);
}

static void
test_hops (void)
{
  static const char *const cases[] = { "dt=1 boundary=torus", "dt=1 boundary=walls",
                                       "dt=0.001 boundary=torus", "dt=0.001 boundary=walls" };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *settings =
          g_strconcat ("width=8 height=5 start=centre diffusion_n=6 dx=2 ", cases[i], NULL);
      g_autoptr (HolRecipe) recipe = new_recipe ("n' = 0\ninit n=100000", "lattice", settings);
      g_autoptr (HolSimulation) simulation = run_to (recipe, 1);
      double chi_square = 0;

      for (int cell = 0; cell < 40; cell++)
        {
          double expected = 1e5 * get_chance_of_cell (cell % 8, 8, i % 2 == 1, 1.5)
                            * get_chance_of_cell (cell / 8, 5, i % 2 == 1, 1.5);

          chi_square += pow (get_cells (simulation, "n")[cell] - expected, 2) / expected;
        }
      g_assert_cmpfloat (gsl_cdf_chisq_Q (chi_square, 39), >, 1e-4);
    }
}

static void
test_fast_hopping (void)
{
  static const char *const texts[] = {
    "s' = -2*s*i\ni' = 2*s*i - i\ninit s=1, i=0.25\n@ dt=1",
    "s' = s*(1 - s)\ni' = 0\ninit s=0.5\n@ dt=1",
    "s' = 1 - s^3*i^2\ni' = 0\ninit s=0.5, i=1\n@ dt=1",
    "s' = s*(1 - s)\ni' = 0\ninit s=0.5\n@ dt=1\n#: flow -> s at s*(2 + sin(t))\n#: flow s -> at s*(1 + sin(t) + s)",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts) && !hol_test_skip_if_sanitized (); i++)
    {
      g_autoptr (HolRecipe) mixed = new_recipe (texts[i], "individuals", "system_size=16");
      g_autoptr (HolRecipe) fast = new_recipe (
          texts[i], "lattice",
          "system_size=4 width=2 height=2 start=uniform diffusion_s=1e4 diffusion_i=1e4");
      g_auto (Sample) expected = sample_seeds (mixed, 1, "s", 15000);
      g_auto (Sample) found = sample_seeds (fast, 1, "s", 1000);

      assert_moments (found, get_mean (expected), get_variance (expected));
    }
}

static void
test_fractions (void)
{
  g_auto (Sample) sample = sample_form ("n' = 0\ninit n=0.3", "lattice", "system_size=1", 0);

  assert_moments (sample, 0.3, 0.21);
}

/* Limits */

static double
get_distance_from_ode (const char *form, const char *settings)
{
  g_autofree char *name = g_strconcat ("rosenzweig-macarthur@", form, NULL);
  g_autoptr (HolRecipe) theory = hol_test_new_recipe ("rosenzweig-macarthur", NULL, 1);
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe (name, settings, 1);
  g_auto (Sample) expected = sample_seeds (theory, 10, "prey", 1);
  g_auto (Sample) found = sample_seeds (recipe, 10, "prey", 10);

  return gsl_stats_absdev_m (found.values, 1, found.n, expected.values[0]) / expected.values[0];
}

/* A hundred times the individuals should be ten times as close. */
static void
test_approach (void)
{
  static const char *const cases[][3] = {
    { "individuals", "system_size=1e3", "system_size=1e5" },
    { "lattice", "width=4 height=4 start=uniform system_size=1e3",
      "width=4 height=4 start=uniform system_size=1e5" },
    { "noise", "sigma_prey=0.02 sigma_predator=0.02", "sigma_prey=0.002 sigma_predator=0.002" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double large = get_distance_from_ode (cases[i][0], cases[i][2]);

      g_assert_cmpfloat (large, <, 0.03);
      g_assert_cmpfloat (large, <, get_distance_from_ode (cases[i][0], cases[i][1]) / 3);
    }

  g_assert_cmpfloat (
      get_distance_from_ode ("lattice", "width=2 height=2 start=uniform system_size=1e12"), <,
      1e-3);
  g_assert_cmpfloat (get_distance_from_ode ("field", "width=4 height=4 start=uniform"), <, 1e-5);
  g_assert_cmpfloat (get_distance_from_ode ("noise", "sigma_prey=0 sigma_predator=0"), ==, 0);
}

static void
add_for_counts (const char *claim, GTestDataFunc func)
{
  static const char *const forms[] = { "individuals", "lattice" };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autofree char *path = g_strdup_printf ("/laws/%s/%s", forms[i], claim);

      g_test_add_data_func (path, forms[i], func);
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/laws/waits-are-exponential", test_exponential);
  g_test_add_func ("/laws/counts-are-poisson-and-binomial", test_counts);
  add_for_counts ("immigration-and-death-is-poisson", test_immigration);
  add_for_counts ("birth-and-death-has-its-moments-and-extinctions", test_birth_and_death);
  add_for_counts ("individuals-with-two-fates-are-binomial", test_fates);
  add_for_counts ("no-season-or-pulse-is-missed", test_forcing);
  add_for_counts ("a-negative-rate-runs-backward", test_backward);
  add_for_counts ("a-quota-takes-nobody-who-is-not-there", test_quota);
  add_for_counts ("the-variance-is-that-of-the-linear-noise-approximation", test_linear_noise);
  add_for_counts ("births-and-deaths-balance-at-rest", test_balance);
  add_for_counts ("a-season-may-turn-births-into-deaths", test_turning_season);
  g_test_add_func ("/laws/individuals/a-total-follows-its-members", test_totals);
  add_for_counts ("each-of-many-flows-has-its-share", test_many_flows);
  g_test_add_func ("/laws/individuals/an-outbreak-fizzles-once-in-r0-and-keeps-its-total",
                   test_outbreaks);
  g_test_add_func ("/laws/individuals/quasi-cycles-outlast-the-ode's", test_quasi_cycles);
  g_test_add_func ("/laws/lattice/leaps-keep-the-poisson-law", test_leaps);
  g_test_add_func ("/laws/lattice/so-do-leaps-through-seasons", test_forced_leaps);
  g_test_add_func ("/laws/lattice/an-outbreak-keeps-its-total", test_lattice_total);
  g_test_add_func ("/laws/lattice/hops-spread-as-a-random-walk", test_hops);
  g_test_add_func ("/laws/lattice/fast-hopping-matches-individuals", test_fast_hopping);
  g_test_add_func ("/laws/lattice/a-fraction-is-a-chance-of-one", test_fractions);
  g_test_add_func ("/laws/noise/growth-is-log-normal", test_log_normal);
  g_test_add_func ("/laws/noise/gompertz-has-its-law-at-any-dt", test_gompertz);
  g_test_add_func ("/laws/field/a-front-has-fisher's-speed", test_fisher);
  g_test_add_func ("/laws/each-form-approaches-the-ode", test_approach);
  return g_test_run ();
}
