/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <hol-test.h>
#include <json-glib/json-glib.h>
#include <math.h>

/* `holling fit` and `holling compare`. The figures for the pelts are from SciPy 1.10. */

#define FIT_PELTS "holling fit lotka-volterra pelts.csv --noise observation "

static char *
succeed (const char *command)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  if (result->status != 0)
    g_error ("%s: %s", command, result->err);
  return g_steal_pointer (&result->out);
}

static JsonNode *
run_json (const char *command)
{
  g_autofree char *out = succeed (command);
  JsonNode *root = json_from_string (out, NULL);

  g_assert_nonnull (root);
  return root;
}

static JsonNode *
find (JsonNode *root, const char *path)
{
  g_autoptr (JsonNode) matches = json_path_query (path, root, NULL);

  g_assert_cmpuint (json_array_get_length (json_node_get_array (matches)), ==, 1);
  return json_array_dup_element (json_node_get_array (matches), 0);
}

static double
get_number (JsonNode *root, const char *path)
{
  g_autoptr (JsonNode) node = find (root, path);

  return JSON_NODE_HOLDS_NULL (node) ? NAN : json_node_get_double (node);
}

#define assert_number(root, path, expected, share)                                                 \
  g_assert_cmpfloat_with_epsilon (get_number (root, path), expected, (share) * (expected))

static void
assert_text (JsonNode *root, const char *path, const char *part)
{
  g_autoptr (JsonNode) node = find (root, path);

  hol_assert_contains (json_node_get_string (node), part);
}

static void
assert_fails (const char *command, int status, const char *part)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  hol_assert_contains (result->err, part);
  g_assert_cmpint (result->status, ==, status);
  g_assert_cmpstr (result->out, ==, "");
}

static void
test_json (void)
{
  g_autoptr (JsonNode) fit = run_json (FIT_PELTS "--map prey=hare --map predator=3 --json");

  assert_number (fit, "$.n", 42, 1e-9);
  assert_number (fit, "$.sse", 2.0186612, 1e-6);
  assert_number (fit, "$.parameters.alpha.value", 0.54015899, 1e-4);
  assert_number (fit, "$.parameters.alpha.se", 0.059488672, 1e-3);
  assert_number (fit, "$.parameters.alpha.high", 0.67214355, 1e-3);
  assert_number (fit, "$.initial.predator.value", 5.8445061, 1e-4);
  assert_text (fit, "$.states.predator.column", "Lynx");
  assert_text (fit, "$.warnings[0]", "autocorrelated");
}

static void
test_text_and_files (void)
{
  g_autofree char *out = succeed (FIT_PELTS "--curves curves.csv --plot fit.svg");
  g_autofree char *curves = hol_test_read_file ("curves.csv");
  g_autofree char *figure = hol_test_read_file ("fit.svg");
  g_autofree char *sse =
      succeed ("awk -F, 'NR > 1 { s += $4 * $4 + $7 * $7 } END { print s }' curves.csv");

  hol_assert_contains (out, "Sum of squares 2.01866");
  hol_assert_contains (out, "A good fit");
  hol_assert_contains (
      curves,
      "time,prey_data,prey_fitted,prey_residual,predator_data,predator_fitted,predator_residual\n1900,30,34.60");
  g_assert_cmpstr (sse, ==, "2.01866\n");
  hol_assert_contains (figure, "</svg>");
}

static void
test_options (void)
{
  g_autoptr (JsonNode) raw = run_json (FIT_PELTS "--residuals raw --start gamma=20 --json");
  g_autoptr (JsonNode) held = run_json (
      FIT_PELTS
      "--map prey=hare --fix predator=4 --bounds alpha=:0.2 --from 1902 --to 1918 --zeros log1p --json");

  assert_number (raw, "$.sse", 594.74456, 1e-6);
  assert_number (held, "$.n", 17, 1e-9);
  assert_number (held, "$.from", 1902, 1e-9);
  assert_number (held, "$.initial.predator.value", 4, 1e-9);
  assert_text (held, "$.initial.predator.status", "fixed");
  assert_text (held, "$.zeros", "log1p");
  g_assert_cmpfloat (get_number (held, "$.parameters.alpha.value"), <=, 0.2);
  g_assert_true (isnan (get_number (held, "$.r2.predator")));
}

static void
test_ranking (void)
{
  g_autoptr (JsonNode) pelts = run_json (FIT_PELTS "--versus rosenzweig-macarthur --json");
  g_autoptr (JsonNode) own = run_json (
      "holling run rosenzweig-macarthur --until 80 --every 20 | holling fit lotka-volterra - --versus rosenzweig-macarthur --json");

  assert_text (pelts, "$.ranking[0].model", "lotka-volterra");
  assert_text (own, "$.ranking[0].model", "rosenzweig-macarthur");
  assert_number (own, "$.ranking[0].weight", 1, 1e-6);
}

static void
test_usual_noise (void)
{
  g_autoptr (JsonNode) fit =
      run_json ("holling fit lotka-volterra pelts.csv --forecast 1925 --particles 200 --json");
  g_autoptr (JsonNode) held =
      run_json ("holling fit lotka-volterra pelts.csv --holdout 1915 --json");

  g_assert_cmpfloat_with_epsilon (get_number (fit, "$.log_likelihood"), 9.496759 - 122.2836, 1e-3);
  assert_number (fit, "$.noise.predator.sigma.value", 0.1947913, 0.01);
  assert_number (fit, "$.noise.prey.process_share", 1 / (1 + pow (0.08073169 / 0.1317246, 2)),
                 0.01);
  assert_number (fit, "$.forecast[4].time", 1925, 1e-12);
  assert_number (fit, "$.forecast[4].prey.median", 39.09537, 1e-3);
  assert_number (fit, "$.covariance.beta.beta", pow (get_number (fit, "$.parameters.beta.se"), 2),
                 1e-9);
  assert_text (fit, "$.initial.prey.status", "observed");

  /* From 19.5 hares in 1915 to 11.2, 7.6, 14.6, 16.2 and 24.7. */
  assert_number (held, "$.n", 30, 1e-9);
  assert_number (held, "$.holdout.prey.rmse_last", 0.52333, 1e-3);
}

static void
test_experiments (void)
{
  g_autoptr (JsonNode) fit = NULL;
  g_autoptr (JsonNode) pooled = NULL;
  g_autoptr (JsonNode) columns = NULL;

  /* Both grow at ln 2. */
  hol_test_write_file ("grow.ode", "n' = r*n\npar r=1\ninit n=1\n");
  hol_test_write_file ("jars.csv", "jar,day,n\nlow,0,5\nlow,1,10\nlow,2,20\nlow,3,40\n"
                                   "high,0,100\nhigh,1,200\nhigh,2,400\nhigh,3,800\n");
  hol_test_write_file ("wide.csv", "day,a,b\n0,4,1\n1,2,8\n2,16,4\n3,8,32\n");
  fit = run_json ("holling fit grow.ode jars.csv --json");
  pooled = run_json ("holling fit grow.ode jars.csv --group none --noise observation --json");
  columns =
      run_json ("holling fit grow.ode wide.csv --map n=a --map n=b --noise observation --json");

  assert_number (fit, "$.parameters.r.value", G_LN2, 1e-5);
  assert_number (fit, "$.initial['high:n'].value", 100, 1e-9);
  assert_number (pooled, "$.initial.n.value", sqrt (500), 1e-4);
  assert_number (columns, "$.n", 8, 1e-9);
  assert_number (columns, "$.initial.n.value", 2, 1e-4);
  assert_fails ("holling fit grow.ode wide.csv --map n=a --map n=b --noise process", 2,
                "two values at time 0");
  assert_fails ("holling fit grow.ode wide.csv --map n=a --separate r", 2, "--group");
}

/* The logarithm rises by twice the rain of the day before. */
static void
test_covariates (void)
{
  g_autoptr (JsonNode) beside = NULL;
  g_autoptr (JsonNode) apart = NULL;

  hol_test_write_file ("wet.ode", "n' = b*rain*n\npar b=1, rain=0\ninit n=1\n");
  hol_test_write_file (
      "wet.csv", "day,n,rain\n0,1,0.5\n1,2.718282,0\n2,2.718282,1\n3,20.08554,-0.5\n4,7.389056,\n");
  hol_test_write_file ("rain.csv", "day,rain\n0,0.5\n1,0\n2,0.5\n2.5,1.5\n3,-0.5\n4,0\n");
  beside = run_json ("holling fit wet.ode wet.csv --map rain=rain --json");
  apart = run_json ("holling fit wet.ode wet.csv --input rain=rain.csv --json");

  assert_number (beside, "$.parameters.b.value", 2, 1e-5);
  assert_number (apart, "$.parameters.b.value", 2, 1e-5);
  assert_fails ("holling fit wet.ode wet.csv --map rain=rain --forecast 9", 1,
                "runs out at time 4");
}

static void
test_start_of_fixed_values (void)
{
  g_autoptr (JsonNode) fit = NULL;

  hol_test_write_file ("seed.ode", "n' = r*n\naux tenths = 10*n\npar r=1\ninit n=1\n");
  hol_test_write_file ("late.csv", "day,tenths\n0,0\n1,0\n2,40.0\n3,80.0\n4,160.0\n");
  fit =
      run_json ("holling fit seed.ode late.csv --fix n=1 --zeros drop --noise observation --json");
  assert_number (fit, "$.parameters.r.value", G_LN2, 1e-6);
}

static void
test_wrong_fits (void)
{
  hol_test_write_file ("anonymous.csv", "t,u,v\n1,2,3\n2,3,4\n");
  assert_fails ("holling fit lotka-volterra anonymous.csv", 2, "the columns are u, v");
  assert_fails ("holling fit lotka-volterra anonymous.csv --map prey=u", 1, "too few points");
  assert_fails ("holling fit field pelts.csv", 2, "its states are grids");
  assert_fails (FIT_PELTS "--map pray=hare", 2, "\"prey\"");
  assert_fails (FIT_PELTS "--map hare", 2, "STATE=COLUMN");
  assert_fails (FIT_PELTS "--map prey=hair", 2, "Hare");
  assert_fails (FIT_PELTS "--fix alpah=1", 2, "alpha");
  assert_fails (FIT_PELTS "--fix alpha=-1", 2, "alpha");
  assert_fails (FIT_PELTS "--fix prey=0", 2, "no logarithm");
  assert_fails (FIT_PELTS "--start dt=1", 2, "does not estimate dt");
  assert_fails (FIT_PELTS "--bounds alpha=2:1", 2, "lower number first");
  assert_fails (FIT_PELTS "--bounds alpha=-2:-1", 2, "legal range");
  assert_fails (FIT_PELTS "--residuals square", 2, "log, raw");
  assert_fails (FIT_PELTS "--versus logistic", 2, "logistic has no state \"prey\"");
  assert_fails (FIT_PELTS "--plot fit.doc", 2, "fit.doc");
}

/* The shipped rates are 0.55, 0.028, 0.8 and 0.024. */
static void
test_compare (void)
{
  g_autoptr (JsonNode) items = run_json (
      "holling compare lotka-volterra pelts.csv --until 200 --time-scale lotka-volterra=2 --json");

  assert_number (items, "$[0].prey.mean", 0.8 / 0.024, 0.05);
  assert_number (items, "$[0].prey.r2", 1, 1e-6);
  assert_number (items, "$[0].fit.values.alpha", 0.55 / 2, 1e-4);
  assert_number (items, "$[0].period", 2 * 2 * G_PI / sqrt (0.55 * 0.8), 0.15);
  assert_text (items, "$[1].prey.column", "Hare");
  assert_number (items, "$[1].prey.mean", 715.7 / 21, 1e-9);
  assert_number (items, "$[1].fit.values.alpha", 0.54015899, 1e-4);
}

static void
test_compare_figure (void)
{
  g_autofree char *out =
      succeed ("holling compare boom-bust logistic pelts.csv --plot compare.svg");
  g_autofree char *figure = hol_test_read_file ("compare.svg");

  hol_assert_contains (out, "grass, sheep");
  hol_assert_contains (out, "logistic: A good fit");
  hol_assert_contains (figure, "</svg>");
}

static void
test_compare_unfitted (void)
{
  g_autofree char *unnamed = NULL;
  g_autofree char *named = NULL;

  hol_test_write_file ("short.csv", "t,u,v\n1,2,3\n2,4,5\n");
  unnamed = succeed ("holling compare short.csv");
  named = succeed ("holling compare short.csv --prey v --predator u");
  hol_assert_contains (unnamed, "--prey and --predator");
  hol_assert_contains (named, "4, 3");
  hol_assert_contains (named, "Not fitted: too few points");
}

static void
test_wrong_comparisons (void)
{
  assert_fails ("holling compare logistic feild", 2, "field");
  assert_fails ("holling compare logistic absent.csv", 1, "absent.csv");
  assert_fails ("holling compare logistic --time-scale logistc=2", 2, "not one of the items");
  assert_fails ("holling compare logistic --time-scale logistic=0", 2, "above 0");
  assert_fails ("holling compare logistic --until 5 --from 6", 2, "burn-in");
}

/* At its capacity a population stays put, and a quick one follows a new capacity at once. */
static void
test_compare_leads_with_the_finding (void)
{
  static const char *const cases[][2] = {
    { "", "did not differ at any time" },
    { "--at 50:k=4",
      "From time 51 to 100, n averaged 4 in “b.holling: B”, against 8 in “a.holling: A”." },
    { "--at 50:k=7.9", "was within 5%" },
    { "--at 50:n=0", "n died out in “b.holling: B” at time 51, but not in “a.holling: A”." },
  };

  hol_test_write_file ("quick.ode", "par k=8\ninit n=8\nn'=50*n*(1-n/k)\n@ dt=1, total=100\n");
  g_free (succeed ("holling run quick.ode --name A --save a.holling"));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *command = g_strdup_printf (
          "rm -f b.holling; holling run quick.ode --name B --save b.holling -o b.csv %s && holling compare a.holling b.holling | head -1",
          cases[i][0]);
      g_autofree char *headline = succeed (command);

      hol_assert_contains (headline, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_autofree char *pelts = NULL;

  hol_test_init (&argc, &argv);
  pelts = hol_test_read_file (HOL_TEST_PELTS);
  hol_test_write_file ("pelts.csv", pelts);
  g_test_add_func ("/fit/both-noises-are-the-default", test_usual_noise);
  g_test_add_func ("/fit/experiments-and-replicates", test_experiments);
  g_test_add_func ("/fit/a-column-or-a-file-drives-a-parameter", test_covariates);
  g_test_add_func ("/fit/a-fixed-start-applies-at-the-first-row", test_start_of_fixed_values);
  g_test_add_func ("/fit/json-has-the-estimates", test_json);
  g_test_add_func ("/fit/curves-add-up-to-the-sum-of-squares", test_text_and_files);
  g_test_add_func ("/fit/options-reach-the-fit", test_options);
  g_test_add_func ("/fit/aicc-picks-the-model-that-suffices", test_ranking);
  g_test_add_func ("/fit/a-wrong-call-names-its-cause", test_wrong_fits);
  g_test_add_func ("/compare/a-model-and-a-table-get-a-row-each", test_compare);
  g_test_add_func ("/compare/unlike-items-share-a-figure", test_compare_figure);
  g_test_add_func ("/compare/what-cannot-be-fitted-gets-a-reason", test_compare_unfitted);
  g_test_add_func ("/compare/a-wrong-call-names-its-cause", test_wrong_comparisons);
  g_test_add_func ("/compare/leads-with-what-happened", test_compare_leads_with_the_finding);
  return g_test_run ();
}
