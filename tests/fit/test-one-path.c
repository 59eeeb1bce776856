/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test-fit.h"

/* A fit solves a model just as a run does, or else refuses it. */

static HolSeries *
tabulate (double (*get_size) (double time), double gap, guint n_rows)
{
  HolSeries *series = hol_series_new ("made up");

  hol_series_add_column (series, "n", "n", NULL, HOL_ROLE_NONE);
  for (guint row = 0; row < n_rows; row++)
    hol_series_append (series, gap * row, &(double){ get_size (gap * row) });
  return series;
}

static HolFitProblem *
pose (const char *text, HolSeries *data)
{
  hol_test_write_file ("model.ode", text);
  return hol_test_pose ("model.ode", data);
}

static double
get_culled (double time)
{
  return 100 * exp (0.1 * time - (time > 10.5 ? 0.8 : 0));
}

static void
test_pulse (void)
{
  g_autoptr (HolSeries) data = tabulate (get_culled, 2, 11);
  g_autoptr (HolFitProblem) problem =
      pose ("n'=r*n-h*n*heav(t-10.3)*heav(10.5-t)\npar r=1,h=1\ninit n=1", data);
  g_autoptr (HolFit) fit = hol_test_fit (problem);

  hol_assert_near (hol_test_get_estimate (fit, "r")->value, 0.1, 1e-6);
  hol_assert_near (hol_test_get_estimate (fit, "h")->value, 4, 1e-6);
  g_assert_cmpfloat (fit->sse, <, 1e-12);
}

static double
grow (double size, double time)
{
  return 100 / (1 + (100 / size - 1) * exp (-0.5 * time));
}

/* The census of 2004 follows the cull, and each is out by up to 4%. */
static HolSeries *
count_around_cull (double error)
{
  HolSeries *series = tabulate (NULL, 1, 0);

  for (int year = 0; year <= 20; year++)
    {
      double size = year < 14 ? grow (10, year) : grow (0.3 * grow (10, 14), year - 14);

      hol_series_append (series, 1990 + year, &(double){ size * exp (error * sin (year * year)) });
    }
  return series;
}

#define CULL "n'=r*n*(1-n/k)\nglobal 1 t-day {n=0.3*n}\npar r=1,k=50,day=1\ninit n=1"

static void
test_date (void)
{
  g_autoptr (HolSeries) data = count_around_cull (0);
  g_autoptr (HolFitProblem) problem = pose (CULL, data);
  g_autoptr (HolFit) fit = hol_test_fit (problem);

  g_assert_cmpint (hol_test_get_estimate (fit, "day")->status, ==, HOL_ESTIMATE_FOUND);
  g_assert_cmpfloat_with_epsilon (hol_test_get_estimate (fit, "day")->value, 2004, 1e-4);
  hol_assert_near (hol_test_get_estimate (fit, "r")->value, 0.5, 1e-5);
}

/* The profiles are SciPy's, of the closed form with the date held between two censuses. */
static void
test_date_interval (void)
{
  g_autoptr (HolSeries) data = count_around_cull (0.04);
  g_autoptr (HolFitProblem) problem = pose (CULL, data);
  g_autoptr (HolFit) fit = hol_test_fit (problem);

  g_assert_cmpfloat_with_epsilon (hol_test_get_estimate (fit, "day")->low, 2003.838, 0.01);
  g_assert_cmpfloat_with_epsilon (hol_test_get_estimate (fit, "day")->high, 2004, 1e-6);
  hol_assert_near (hol_test_get_estimate (fit, "r")->low, 0.46813, 1e-3);
  hol_assert_near (hol_test_get_estimate (fit, "r")->high, 0.51121, 1e-3);
  hol_assert_near (hol_test_get_estimate (fit, "k")->high, 102.243, 1e-3);
}

static double
get_harvested (double time)
{
  double size = 10;

  for (int year = 0; year < time; year++)
    size = grow (0.8 * grow (size, 0.5), 0.5);
  return size;
}

static void
test_yearly_harvest (void)
{
  g_autoptr (HolSeries) data = tabulate (get_harvested, 1, 21);
  g_autoptr (HolFitProblem) problem =
      pose ("n'=r*n*(1-n/k)\nglobal 1 mod(t,1)-0.5 {n=0.8*n}\npar r=1,k=50\ninit n=1", data);
  g_autoptr (HolFit) fit = hol_test_fit (problem);

  hol_assert_near (hol_test_get_estimate (fit, "r")->value, 0.5, 1e-6);
  hol_assert_near (hol_test_get_estimate (fit, "k")->value, 100, 1e-6);
}

/* The reciprocal obeys a linear equation, whose integral is taken by the midpoint rule. */
static double
get_seasonal (double time)
{
  const double step = 1e-4;
  double sum = 0;

  for (guint i = 0; i + 0.5 < time / step; i++)
    sum +=
        step * exp (0.5 * (i + 0.5) * step + (1 - cos (2 * G_PI * (i + 0.5) * step)) / (2 * G_PI));
  return exp (0.5 * time) / (1 / 10.0 + 0.5 / 500 * sum);
}

static void
test_seasons (void)
{
  g_autoptr (HolSeries) data = tabulate (get_seasonal, 1, 21);
  g_autoptr (HolFitProblem) problem =
      pose ("n'=n*(r*(1-n/k)+a*sin(2*pi*t))\npar r=1,k=100,a=1\ninit n=1", data);
  g_autoptr (HolFit) fit = NULL;

  hol_test_get_setting (problem, "a")->fixed = 1;
  fit = hol_test_fit (problem);
  hol_assert_near (hol_test_get_estimate (fit, "r")->value, 0.5, 1e-6);
  hol_assert_near (hol_test_get_estimate (fit, "k")->value, 500, 1e-6);
}

static double
get_compounded (double time)
{
  return 3 * pow (1.5, time);
}

/* As an equation, the rate would be ln 1.5. */
static void
test_euler (void)
{
  g_autoptr (HolSeries) data = tabulate (get_compounded, 2, 8);
  g_autoptr (HolFitProblem) problem = pose ("n'=r*n\npar r=1\ninit n=1\n@ meth=euler,dt=1", data);
  g_autoptr (HolFit) fit = hol_test_fit (problem);
  const double *curve = hol_test_get_values (fit->parts->curve, "n");

  hol_assert_near (hol_test_get_estimate (fit, "r")->value, 0.5, 1e-6);
  hol_assert_near (curve[hol_series_get_n_rows (fit->parts->curve) - 1], get_compounded (14), 1e-6);
}

static gboolean
cull (HolWorld *world, gpointer user_data, GError **error)
{
  *hol_world_get_scalar (world, "n") *= 0.9;
  return TRUE;
}

static void
describe_culling (HolSchema *schema)
{
  hol_schema_set_equations (schema, "n'=r*n\npar r=1\ninit n=1", "test");
  hol_schema_set_step_func (schema, cull, NULL, NULL);
}

static void
describe_weather (HolSchema *schema)
{
  hol_schema_add_scalar (schema, "rain");
  hol_schema_set_equations (schema, "n'=r*rain*n\npar r=1\ninit n=1", "test");
}

static void
test_code_is_refused (void)
{
  static const HolDescribeFunc plugins[] = { describe_culling, describe_weather };
  g_autoptr (HolSeries) data = tabulate (get_compounded, 1, 8);

  for (guint i = 0; i < G_N_ELEMENTS (plugins); i++)
    {
      g_autoptr (HolModel) model = hol_test_new_model (plugins[i]);
      g_autoptr (HolFitProblem) problem = hol_fit_problem_new (model->schema, model->system, data);
      g_autoptr (GError) error = NULL;

      g_assert_null (hol_fit_new (problem, NULL, NULL, NULL, &error));
      hol_assert_contains (error->message, "part of its dynamics is in its own code");
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/fit/a-pulse-between-two-counts-is-seen", test_pulse);
  g_test_add_func ("/fit/a-seasonal-model-fits-yearly-counts", test_seasons);
  g_test_add_func ("/fit/so-does-a-yearly-harvest", test_yearly_harvest);
  g_test_add_func ("/fit/a-date-is-found-in-calendar-years-and-on-a-census", test_date);
  g_test_add_func ("/fit/a-date-s-interval-ends-at-a-census", test_date_interval);
  g_test_add_func ("/fit/euler-steps-are-fitted-as-euler-steps", test_euler);
  g_test_add_func ("/fit/dynamics-in-a-plugin-s-code-are-refused", test_code_is_refused);
  return g_test_run ();
}
