/* SPDX-License-Identifier: GPL-3.0-or-later */

/* `holling calibrate`. Exponential growth has a likelihood in closed form, so its posterior and
 * odds are known. */

#include <gsl/gsl_randist.h>
#include <hol-test.h>
#include <holling/host/hol-text.h>
#include <json-glib/json-glib.h>
#include <math.h>

#define N_TABLES 6
#define N_ROWS 12
#define START 1000
#define MAX_TAU 0.3
#define MAX_RATE 0.1
#define N_CELLS 400

#define GROWTH "holling calibrate growth.ode "
#define RANGE " --vary r=-0.1:0.1 -j 1 --json "
#define FEW " --samples 300 "

#define CANNOT_START 77

/* The times are uneven, and fall between the model's steps. */
static const double times[N_ROWS] = { 0, 0.3, 1.1, 2, 2.7, 4.4, 5, 6.25, 7, 8.9, 9.5, 10 };

typedef struct
{
  double counts[N_ROWS];
} Table;

static Table
draw_table (double rate, gulong seed)
{
  gsl_rng *random = gsl_rng_alloc (gsl_rng_mt19937);
  Table table;

  gsl_rng_set (random, seed);
  for (guint row = 0; row < N_ROWS; row++)
    table.counts[row] = gsl_ran_lognormal (random, log (START) + rate * times[row], MAX_TAU / 2);
  gsl_rng_free (random);
  return table;
}

/* That of a.csv. */
static Table growing;

static void
write_table (const char *path, const Table *table, double first_time, double time_unit, double unit)
{
  g_autoptr (GString) text = g_string_new ("time,x\n");

  for (guint row = 0; row < N_ROWS; row++)
    g_string_append_printf (text, "%s,%s\n",
                            hol_format_number (first_time + times[row] / time_unit).text,
                            hol_format_number (table->counts[row] / unit).text);
  hol_test_write_file (path, text->str);
}

/* Averaged over the error's prior. */
static double
find_likelihood (const Table *table, double rate)
{
  double mean = 0;

  for (guint cell = 0; cell < N_CELLS; cell++)
    {
      double product = 1;

      for (guint row = 0; row < N_ROWS; row++)
        product *= gsl_ran_gaussian_pdf (log (table->counts[row] / START) - rate * times[row],
                                         (cell + 0.5) / N_CELLS * MAX_TAU);
      mean += product / N_CELLS;
    }
  return mean;
}

static double
get_rate (guint cell)
{
  return MAX_RATE * (2 * (cell + 0.5) / N_CELLS - 1);
}

static double
find_evidence (const Table *table)
{
  double mean = 0;

  for (guint cell = 0; cell < N_CELLS; cell++)
    mean += find_likelihood (table, get_rate (cell)) / N_CELLS;
  return mean;
}

static double
find_exact_quantile (const Table *table, double share)
{
  double left = share * find_evidence (table);
  guint cell = 0;

  while ((left -= find_likelihood (table, get_rate (cell)) / N_CELLS) > 0)
    cell++;
  return get_rate (cell);
}

static char *
run (const char *command, int status, const char *message)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  if (result->status != status)
    g_error ("%s: status %d\n%s", command, result->status, result->err);
  hol_assert_contains (result->err, message);
  return g_steal_pointer (&result->out);
}

static JsonObject *
calibrate (const char *command)
{
  g_autofree char *out = run (command, 0, "");
  g_autoptr (JsonNode) root = json_from_string (out, NULL);

  return json_node_dup_object (root);
}

static double
get (JsonObject *result, const char *param, const char *member)
{
  return json_object_get_double_member (
      json_object_get_object_member (json_object_get_object_member (result, "parameters"), param),
      member);
}

static gboolean
is_consistent (JsonObject *result)
{
  return json_object_get_boolean_member (result, "consistent");
}

static void
assert_same_rate (JsonObject *result, JsonObject *expected)
{
  g_assert_cmpfloat_with_epsilon (get (result, "r", "low"), get (expected, "r", "low"), 1e-6);
  g_assert_cmpfloat_with_epsilon (get (result, "r", "high"), get (expected, "r", "high"), 1e-6);
}

/* Summaries lose a little of what the data tell, so one table's answer is near the exact one by
 * luck as well. It takes several to judge. Odds beyond 50 to 1 are not told apart. */
static void
test_known_answers (void)
{
  double miss = 0, width = 0, odds_miss = 0;

  for (guint i = 0; i < N_TABLES; i++)
    {
      const Table table = draw_table (0.008 * i, i + 1);
      double exact_width =
          find_exact_quantile (&table, 0.975) - find_exact_quantile (&table, 0.025);
      double exact_odds = find_evidence (&table) / find_likelihood (&table, 0);
      g_autoptr (JsonObject) result = NULL;
      double probability;

      write_table ("known.csv", &table, 0, 1, 1);
      result = calibrate (GROWTH "known.csv" RANGE "--versus steady.ode -o known");
      probability = json_object_get_double_member (result, "probability");
      miss += fabs (get (result, "r", "median") - find_exact_quantile (&table, 0.5)) / exact_width;
      width += (get (result, "r", "high") - get (result, "r", "low")) / exact_width;
      odds_miss += fabs (log (fmin (probability / (1 - probability), 50) / fmin (exact_odds, 50)));
    }

  g_test_message (
      "medians off by %.2f of a width, widths %.2f times the exact, odds off by %.2f times",
      miss / N_TABLES, width / N_TABLES, exp (odds_miss / N_TABLES));
  g_assert_cmpfloat (miss / N_TABLES, <, 0.1);
  g_assert_cmpfloat (width / N_TABLES, >, 0.9);
  g_assert_cmpfloat (width / N_TABLES, <, 1.25);
  g_assert_cmpfloat (exp (odds_miss / N_TABLES), <, 2);
}

static void
test_nothing_to_learn (void)
{
  const Table flat = draw_table (0, 1);

  hol_test_write_file ("one.ode", "x'=0\npar idle=0\ninit x=1000\n@ dt=1\n");
  hol_test_write_file ("other.ode", "x'=0\npar idle=0\ninit x=1000\n@ dt=1\n");
  write_table ("flat.csv", &flat, 0, 1, 1);
  for (guint seed = 1; seed <= 3; seed++)
    {
      g_autofree char *command = g_strdup_printf (
          "holling calibrate one.ode flat.csv --vary idle=0:1 --versus other.ode --samples 500"
          " -j 1 --json --seed %u -o idle-%u",
          seed, seed);
      g_autoptr (JsonObject) result = calibrate (command);

      /* Three standard errors of 50 votes, and about as many of the width of 200 draws. */
      g_assert_cmpfloat_with_epsilon (json_object_get_double_member (result, "probability"), 0.5,
                                      0.21);
      g_assert_cmpfloat_with_epsilon (get (result, "idle", "relative_width"), 0.95, 0.07);
    }
}

static void
test_wrong_value (void)
{
  g_autoptr (JsonObject) result = calibrate (GROWTH "a.csv" RANGE FEW "--set x=400 -o wrong");

  g_assert_false (is_consistent (result));
}

static void
test_units (void)
{
  g_autoptr (JsonObject) plain = calibrate (GROWTH "a.csv" RANGE FEW "-o a");
  g_autoptr (JsonObject) index = calibrate (GROWTH "a.csv" RANGE FEW "--relative -o a");
  g_autoptr (JsonObject) tiny = NULL;
  g_autoptr (JsonObject) tiny_index = NULL;
  g_autoptr (JsonObject) months = NULL;

  write_table ("tiny.csv", &growing, 1900, 1, 1e9);
  write_table ("months.csv", &growing, 24, 1 / 12.0, 1e-6);
  tiny = calibrate (GROWTH "tiny.csv" RANGE FEW "--set x=1e-6 -o tiny");
  tiny_index = calibrate (GROWTH "tiny.csv" RANGE FEW "--relative -o index");
  months = calibrate (GROWTH "months.csv" RANGE FEW
                             "--set x=1e9 --time-scale 0.0833333333333 -o months");
  assert_same_rate (tiny, plain);
  assert_same_rate (months, plain);
  assert_same_rate (tiny_index, index);
}

static void
test_shards (void)
{
  const Table falling = draw_table (-0.03, 2);
  g_autofree char *whole = run (GROWTH "a.csv" RANGE FEW "-o a", 0, "");
  g_autofree char *part = run (GROWTH "a.csv" RANGE FEW "--shard 1/3 -o parts", 0, "--shard gives");
  g_autofree char *rest = run (GROWTH "a.csv" RANGE FEW "-o parts --plot parts/band.svg", 0, "");

  g_assert_cmpstr (part, ==, "");
  g_assert_cmpstr (rest, ==, whole);
  g_free (run ("cmp a/posterior.csv parts/posterior.csv && grep -q '<svg' parts/band.svg"
               " && test $(wc -l < a/posterior.csv) = 201",
               0, ""));

  /* Another table writes no result. */
  write_table ("b.csv", &falling, 0, 1, 1);
  g_free (run ("touch -d 2001-01-01 a/store/*.results && " GROWTH "b.csv" RANGE FEW "-o a"
               " && test -z \"$(find a/store -name '*.results' -mtime -1)\"",
               0, ""));
}

static void
test_slurm (void)
{
  g_autoptr (HolTestResult) result = NULL;

  if (hol_test_skip_if_sanitized ())
    return;

  hol_test_write_file ("script", "set -e\n" GROWTH "a.csv" RANGE FEW "-o a > here\n" //
                       GROWTH "a.csv" RANGE FEW "--slurm 2 -o cluster\n"
                                 "while [ -n \"$(squeue --noheader)\" ]; do sleep 0.2; done\n" //
                       GROWTH "a.csv" RANGE FEW "--slurm 2 -o cluster | cmp - here\n");
  result = hol_test_shell ("'" HOL_TEST_WITH_SLURM "' timeout 200 sh script");
  if (result->status == CANNOT_START)
    g_test_skip (g_strchomp (result->err));
  else
    g_assert_cmpint (result->status, ==, 0);
}

/* The population halves each day until the 11th, and is then too small to find. */
/* At the file's own interval between outputs, each run would take 10¹⁰ steps. */
static void
test_fine_outputs (void)
{
  g_autoptr (JsonObject) plain = calibrate (GROWTH "a.csv" RANGE FEW "-o a");
  g_autoptr (JsonObject) fine = calibrate (GROWTH "a.csv" RANGE FEW "--set dt=1e-9 -o fine");

  assert_same_rate (fine, plain);
}

static void
test_field_table (void)
{
  g_autoptr (JsonObject) result = NULL;

  hol_test_write_file ("field.csv", "Date,x\n2020-02-27,1000\n2020-02-28,500\n2020-02-29,NA\n"
                                    "2020-03-01,125\n2020-03-01,120\n2020-03-04,16\n2020-03-05,\n"
                                    "2020-03-07,2\n2020-03-08,1\n2020-03-11,0\n2020-03-20,0\n");
  result = calibrate (GROWTH "field.csv --vary r=-1.5:-0.2 -j 1 --json --samples 1000 -o field");
  g_assert_cmpfloat (get (result, "r", "low"), <, -G_LN2);
  g_assert_cmpfloat (get (result, "r", "high"), >, -G_LN2);
  g_assert_cmpfloat (get (result, "r", "relative_width"), <, 0.2);
}

/* Good and bad years are given in the table's own clock, and the burn-in takes the first. */
/* The solution is 1000 exp (r (sin t - sin 3)), here with r = 0.5. From time 0 it would rise. */
static void
test_seasons (void)
{
  g_autoptr (JsonObject) result = NULL;

  hol_test_write_file ("late.csv", "time,x\n3,1000\n4,638\n5,577\n6,810\n7,1294\n8,1528\n");
  hol_test_write_file ("seasons.ode", "x'=r*cos(t)*x\npar r=0\ninit x=1000\n@ dt=1\n");
  g_free (run ("holling calibrate seasons.ode late.csv --vary r=-1:1 -o seasons", 2, "@ t0=3"));
  result = calibrate ("echo @ t0=3 >> seasons.ode && holling calibrate seasons.ode late.csv -j 1"
                      " --vary r=-1:1 --json --max-tau 0.05 -o seasons" FEW);
  g_assert_cmpfloat_with_epsilon (get (result, "r", "median"), 0.5, 0.025);
}

static void
test_input (void)
{
  g_autoptr (JsonObject) result = NULL;

  hol_test_write_file ("years.csv", "Year,x,weather\n1990,1221,1\n1991,1350,-3\n1992,1000,5\n"
                                    "1993,1649,-8\n1994,741,4\n1995,1105,0\n");
  hol_test_write_file ("weather.ode", "x'=r*weather*x\npar r=0,weather=0\ninit x=1000\n@ dt=1\n");
  result =
      calibrate ("holling calibrate weather.ode years.csv --vary r=0:0.5 --burn-in 2 -j 1 --json"
                 " --input weather=years.csv --max-tau 0.05 -o weather");
  g_assert_cmpfloat_with_epsilon (get (result, "r", "median"), 0.1, 0.005);
  g_assert_true (is_consistent (result));
}

/* x' = r x² reaches infinity by time 10 if r is over 1e-4, which is half of the range. */
static void
test_failures (void)
{
  g_autoptr (JsonObject) result = NULL;

  hol_test_write_file ("burst.ode", "x'=r*x*x\npar r=0\ninit x=1000\n@ dt=1\n");
  result = calibrate ("holling calibrate burst.ode a.csv --vary r=0:2e-4 -j 1 --json -o burst" FEW);
  g_assert_cmpint (json_object_get_int_member (result, "failed_runs"), ==, 150);
  g_assert_cmpfloat (get (result, "r", "high"), <, 1e-4);
  g_free (run ("holling calibrate burst.ode a.csv --vary r=1:2 -j 1 -o none" FEW, 1, "only 0 of"));
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "a.csv -o new", "--vary" },
    { "a.csv --vary r=0:1", "-o DIR" },
    { "a.csv --vary r=0,1 -o new", "needs a range for r" },
    { "a.csv --vary q=0:1 --versus steady.ode -o new", "no parameter \"q\"" },
    { "a.csv --vary r=0:1 --map y=x -o new", "no observable \"y\"" },
    { "a.csv --vary r=0:1 --samples 50 -o new", "200" },
    { "a.csv --vary r=0:1 --time-scale 0 -o new", "above 0" },
    { "a.csv --vary r=0:1 --versus growth.ode -o new", "names of their own" },
    { "a.csv --vary r=0:1 --versus lotka-volterra -o new", "nothing to set against \"x\"" },
    { "short.csv --vary r=0:1 -o new", "too few values" },
    { "sites.csv --vary r=0:1 -o new", "a series for each \"site\"" },
    { "a.csv --vary r=0:1 -o mine", "no sweep there wrote" },
  };

  hol_test_write_file ("sites.csv", "site,time,x\na,0,5\na,1,6\na,2,7\nb,0,50\nb,1,60\nb,2,75\n");
  hol_test_write_file ("short.csv", "time,x\n0,5\n1,NA\n2,7\n");
  g_free (run ("mkdir mine && touch mine/posterior.csv", 0, ""));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *command = g_strconcat (GROWTH, cases[i][0], NULL);

      g_free (run (command, 2, cases[i][1]));
      g_assert_false (g_file_test ("new", G_FILE_TEST_EXISTS));
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  hol_test_write_file ("growth.ode", "x'=r*x\npar r=0\ninit x=1000\n@ dt=1\n");
  hol_test_write_file ("steady.ode", "x'=0\ninit x=1000\n@ dt=1\n");
  growing = draw_table (0.04, 1);
  write_table ("a.csv", &growing, 0, 1, 1);

  g_test_add_func ("/calibrate/posteriors-and-odds-are-near-the-exact-ones", test_known_answers);
  g_test_add_func ("/calibrate/data-that-tell-nothing-leave-the-priors", test_nothing_to_learn);
  g_test_add_func ("/calibrate/check-catches-a-wrong-start", test_wrong_value);
  g_test_add_func ("/calibrate/units-change-nothing", test_units);
  g_test_add_func ("/calibrate/so-does-the-interval-between-outputs", test_fine_outputs);
  g_test_add_func ("/calibrate/shards-and-other-tables-share-the-runs", test_shards);
  g_test_add_func ("/calibrate/slurm-gives-the-same", test_slurm);
  g_test_add_func ("/calibrate/dates-gaps-repeats-and-zeros-are-used", test_field_table);
  g_test_add_func ("/calibrate/seasons-keep-the-clock-of-the-table", test_seasons);
  g_test_add_func ("/calibrate/input-keeps-the-clock-of-the-table", test_input);
  g_test_add_func ("/calibrate/failed-runs-count-as-unlike-the-data", test_failures);
  g_test_add_func ("/calibrate/wrong-calls-are-refused-before-any-run", test_refusals);
  return g_test_run ();
}
