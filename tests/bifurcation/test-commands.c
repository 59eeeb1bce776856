/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test-diagram.h"

#include <json-glib/json-glib.h>

static char *
run (const char *command)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  g_assert_cmpstr (result->err, ==, "");
  g_assert_cmpint (result->status, ==, 0);
  return g_steal_pointer (&result->out);
}

static JsonNode *
query (const char *command, const char *path)
{
  g_autofree char *text = run (command);
  g_autoptr (JsonNode) root = json_from_string (text, NULL);

  return json_path_query (path, root, NULL);
}

static double
query_number (const char *command, const char *path)
{
  g_autoptr (JsonNode) found = query (command, path);

  return json_array_get_double_element (json_node_get_array (found), 0);
}

/* Predators invade at m/(a(e - mh)) = 0.5, and cycles begin at twice that plus 1/(ah). */
static void
test_outputs (void)
{
  const char *command = "holling bifurcate rosenzweig-macarthur --vary K=0.1:6 --json";
  g_autofree char *text =
      run ("holling bifurcate rosenzweig-macarthur --vary K -o k.csv --plot k.svg");
  g_autofree char *table = hol_test_read_file ("k.csv");
  g_autofree char *figure = hol_test_read_file ("k.svg");
  g_autofree char *json = run (command);

  g_assert_true (g_str_has_prefix (
      text, "Predators persist above K = 0.5.\nCycles begin gently at K = 2, with period 19.9.\n"));
  g_assert_true (g_str_has_prefix (
      table, "branch,kind,stability,K,period,prey_min,prey_max,predator_min,predator_max\n"));
  hol_assert_contains (table, ",cycles,stable,4,");
  hol_assert_contains (figure, ">Hopf<");
  hol_assert_contains (json, "\"supercritical\"");
  hol_assert_close (query_number (command, "$.points[1].parameters.K"), 2, 1e-7);
  hol_assert_close (query_number (command, "$.points[1].state.prey"), 0.5, 1e-7);
  hol_assert_close (query_number (command, "$.points[1].period"), 2 * G_PI * sqrt (10), 1e-7);
  hol_assert_close (
      query_number ("holling lyapunov ricker --set r=1.5 --until 100 --json", "$.exponents[0]"),
      -G_LN2, 1e-3);
}

static void
test_refusals (void)
{
  static const char *const calls[][2] = {
    { "bifurcate logistic", "give --vary" },
    { "bifurcate logistic --vary r=0:1 --vary K=1:2 --orbits", "one parameter" },
    { "bifurcate logistic --vary r=1,2,3", "LOW:HIGH" },
    { "bifurcate logistic --vary dt=0.1:1", "dt cannot be varied" },
    { "bifurcate logistic --vary population=1:2", "population cannot be varied" },
    { "bifurcate rough.ode --vary h=0:1", "a jump or a corner" },
    { "bifurcate forced.ode --vary h=0:1", "depend on the time" },
    { "bifurcate hutchinson --vary r=1:2", "it has delays; --orbits" },
    { "bifurcate logistic@noise --vary r=1:2 --orbits", "no bifurcation diagram" },
    { "lyapunov hutchinson", "it has delays" },
    { "lyapunov ricker --until 3", "at least 20" },
  };

  hol_test_write_file ("rough.ode", "x'=x*(1-x)-min(h,x)\npar h=0.1\ninit x=1\n");
  hol_test_write_file ("forced.ode", "x'=h*sin(t)-x\npar h=0.1\ninit x=1\n");
  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autofree char *command = g_strconcat ("holling ", calls[i][0], NULL);
      g_autoptr (HolTestResult) result = hol_test_shell (command);

      hol_assert_contains (result->err, calls[i][1]);
      g_assert_cmpint (result->status, ==, 2);
    }
}

/* It swings by h/√2 to each side. */
static void
test_orbits_alone (void)
{
  const char *command = "holling bifurcate swing.ode --vary h=0.99999:1.00001 --orbits --json";

  hol_test_write_file ("swing.ode", "x'=h*sin(t)-x\npar h=0.1\ninit x=1\n");
  hol_assert_close (fabs (query_number (command, "$.orbits[7].values.x[0]")), sqrt (0.5), 1e-3);
}

/* With no chance in it, the sweep lies on the branches. It has its own handling time, at which
 * predators invade at K = 0.4. */
static void
test_over (void)
{
  const char *command =
      "holling bifurcate rosenzweig-macarthur --vary K=0.1:1.5 --over even --json --plot over.svg";
  g_autoptr (HolTestResult) sweep = hol_test_shell (
      "holling sweep rosenzweig-macarthur --set handling=0.5 --vary K=0.2,0.3,0.5,1 --until 1000 --burn-in 9000 --extinct-below 1e-6 --jobs 1 -o even");
  g_autoptr (HolTestResult) other =
      hol_test_shell ("holling bifurcate rosenzweig-macarthur --vary r=0.1:1 --over even");
  g_autofree char *text = run (command);

  g_assert_cmpint (sweep->status, ==, 0);
  hol_assert_contains (text, "In the sweep, Predators died out in most runs from K = 0.2 to 0.4.");
  hol_assert_close (query_number (command, "$.points[0].parameters.K"), 0.4, 1e-7);
  hol_assert_close (query_number (command, "$.sweep[3].mean.prey"), 0.4, 1e-6);
  hol_assert_contains (other->err, "the sweep varies K, which the diagram does not");
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/commands/text-csv-json-and-figure-tell-of-enrichment", test_outputs);
  g_test_add_func ("/commands/a-refusal-gives-its-reason", test_refusals);
  g_test_add_func ("/commands/a-forced-model-has-orbits-alone", test_orbits_alone);
  g_test_add_func ("/commands/a-sweep-lies-over-the-diagram-for-its-values", test_over);
  return g_test_run ();
}
