/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <engine/sweep/hol-merge.h>
#include <holling/host/hol-text.h>
#include <math.h>

#define HERDS                                                                                      \
  "holling sweep wolf-sheep --vary wolf_gain_from_food=10:30:3 --replicates 3 --steps 12 "
#define FRAGILE "holling sweep fragile --steps 5 "

/* Returns what it printed, on both streams. */
static char *
run (int status, const char *command)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  if (result->status != status)
    g_error ("%s\nended with %d:\n%s%s", command, result->status, result->out, result->err);
  return g_strconcat (result->out, result->err, NULL);
}

static void
succeed (const char *command)
{
  g_free (run (0, command));
}

static void
expect (int status, const char *command, const char *part)
{
  g_autofree char *output = run (status, command);

  hol_assert_contains (output, part);
}

/* From a CSV file with no quotes, in the first row that starts with @start. */
static char *
get_cell (const char *path, const char *start, const char *column)
{
  g_autofree char *text = hol_test_read_file (path);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_auto (GStrv) names = g_strsplit (lines[0], ",", -1);

  for (guint row = 1; lines[row] != NULL; row++)
    for (guint i = 0; names[i] != NULL && g_str_has_prefix (lines[row], start); i++)
      if (g_str_equal (names[i], column))
        {
          g_auto (GStrv) cells = g_strsplit (lines[row], ",", -1);

          return g_strdup (cells[i]);
        }
  g_error ("%s has no %s in a row that starts with %s", path, column, start);
}

static double
get_number (const char *path, const char *start, const char *column)
{
  g_autofree char *cell = get_cell (path, start, column);
  double number = NAN;

  g_assert_true (hol_parse_number (cell, &number) || g_str_equal (cell, "NA"));
  return number;
}

static void
test_any_split (void)
{
  succeed (HERDS "--jobs 1 -o one && " HERDS "--jobs 2 -o \"it's \\\"two\\\"\"");
  succeed ("for i in 2 0 1; do " HERDS "--shard $i/3 -o shards & done; wait; holling merge shards");
  succeed (HERDS "--shard 1/4 -o mixed && holling sweep --resume -o mixed");
  succeed (HERDS "-o twice & " HERDS "-o twice && wait $!");
  succeed ("for folder in it* shards mixed twice; do cmp one/runs.csv \"$folder/runs.csv\" "
           "&& cmp one/summary.csv \"$folder/summary.csv\" || exit; done");
  expect (0, "head -n 1 one/runs.csv", "run,replicate,seed,status,wolf_gain_from_food,");
  expect (
      0,
      "echo $(grep -c ,ok, one/runs.csv) $(sed 1d one/runs.csv | cut -d , -f 3 | sort -u | wc -l)",
      "9 9\n");
}

static void
test_kill (void)
{
  succeed (FRAGILE "--vary fate=0,4 --replicates 6 --series -o whole");

  /* A process that has ended is a zombie until its new parent notices. */
  succeed (
      "touch hang; " FRAGILE "--vary fate=0,4 --replicates 6 --series --jobs 1 -o killed & "
      "until [ -s hung ]; do sleep 0.02; done; kill -9 $!; rm hang; "
      "timeout 60 sh -c 'while grep -qs \"^State:.[^Z]\" /proc/$(cat hung)/status; do sleep 0.02; done'");
  expect (1, "holling merge killed", "6 of 12 runs are missing: 6-11\n");
  expect (0, "tail -n 1 killed/runs.csv", ",missing,4,NA,");

  /* As after a power cut: one result is damaged, and the last is torn. */
  succeed ("printf '!!' | dd of=killed/store/0-of-1.results bs=1 seek=440 conv=notrunc "
           "&& truncate -s -7 killed/store/0-of-1.results");
  expect (1, "holling merge killed", "missing: 1, 5-11\n");

  succeed (FRAGILE "--vary fate=0,4 --replicates 6 --series -o killed");
  succeed ("cmp whole/runs.csv killed/runs.csv && diff -r whole/series killed/series");
}

static void
test_interrupt (void)
{
  expect (128 + SIGTERM,
          "rm -f hung; touch hang; " FRAGILE "--vary fate=0,4 --jobs 1 -o stopped & "
          "until [ -s hung ]; do sleep 0.02; done; kill $!; rm hang; wait $!",
          "stopped with 1 of 2 runs done");
  succeed ("! test -e /proc/$(cat hung)");
  expect (0, FRAGILE "--vary fate=0,4 -o stopped --dry-run", "2 runs, with 1 still to do\n");
}

static void
test_failures (void)
{
  g_autofree char *runs = NULL;

  expect (0, "ulimit -c 0; " FRAGILE "--vary fate=1,2,3,0 --jobs 1 -o fates",
          "3 of 4 runs did not succeed; for one, run 0 failed: fragile: it was");
  runs = hol_test_read_file ("fates/runs.csv");
  hol_assert_contains (runs, ",\"failed: fragile: it was \"\"fated\"\", and so it fell\",1,NA,");
  hol_assert_contains (runs, ",crashed: signal SIGABRT,2,NA,");
  hol_assert_contains (runs, ",crashed: exit status 3,3,NA,");
  hol_assert_contains (runs, ",ok,0,");
  expect (1, FRAGILE "--set fate=1 -o doomed", "no run succeeded");
}

static void
test_killed_worker (void)
{
  succeed ("touch kill; " FRAGILE
           "--set fate=5 -o shot && ! test -e kill && grep ,ok, shot/runs.csv");
}

static void
assert_children_end (void)
{
  succeed ("test -s children && timeout 60 sh -c 'for id in $(cat children); do "
           "while grep -qs \"^State:.[^Z]\" /proc/$id/status; do sleep 0.02; done; done' "
           "&& rm children");
}

static void
test_children (void)
{
  succeed ("touch brood hang; " FRAGILE "-o bred");
  assert_children_end ();
  expect (1, "ulimit -c 0; timeout 60 " FRAGILE "--set fate=2 -o orphaned", "signal SIGABRT");
  assert_children_end ();
  expect (1, FRAGILE "--set fate=4 --timeout 2 -o abandoned", "timed out");
  assert_children_end ();
  succeed ("rm -f hung; " FRAGILE "--set fate=4 -o bereft & "
           "until [ -s hung ]; do sleep 0.02; done; kill -9 $!; rm brood hang hung");
  assert_children_end ();
}

static void
test_quitting_model (void)
{
  expect (1, "holling run fragile --set fate=7", "a model called exit()");
  expect (1, "holling check fragile --set fate=7", "a model called exit()");
  expect (1, FRAGILE "--set fate=7 -o quit", "crashed: exit status 0");
}

static void
test_retry (void)
{
  expect (0, "touch fail; " FRAGILE "--vary fate=0,6 -o again; rm fail", "1 of 2 runs did not");
  expect (0, FRAGILE "--vary fate=0,6 -o again", "1 of 2 runs did not");
  succeed (FRAGILE "--vary fate=0,6 -o again --retry --shard 1/2 && holling merge again");
  expect (0, "grep -c ,ok, again/runs.csv", "2\n");
}

static void
test_row_is_a_run (void)
{
  g_autofree char *seed = NULL;
  g_autofree char *gain = NULL;
  g_autofree char *command = NULL;

  succeed (
      "holling sweep wolf-sheep --design lhs --samples 3 --vary wolf_gain_from_food=10:30 --steps 12 "
      "--every 5 --burn-in 10 --series -o rows");
  seed = get_cell ("rows/runs.csv", "2,", "seed");
  gain = get_cell ("rows/runs.csv", "2,", "wolf_gain_from_food");
  command = g_strdup_printf (
      "holling run wolf-sheep --set wolf_gain_from_food=%s --seed %s --steps 12 --every 5 "
      "-o run.csv && cmp run.csv rows/series/2.csv",
      gain, seed);
  succeed (command);

  g_assert_cmpfloat (get_number ("rows/runs.csv", "2,", "sheep_final"), ==,
                     get_number ("run.csv", "12,", "sheep"));
  g_assert_cmpfloat (
      get_number ("rows/runs.csv", "2,", "sheep_mean"), ==,
      (get_number ("run.csv", "10,", "sheep") + get_number ("run.csv", "12,", "sheep")) / 2);
}

static void
test_other_sweep (void)
{
  hol_test_write_file ("decay.ode", "x'=-k*x\npar k=1, unused=2\ninit x=1\n@ total=1\n");
  succeed ("holling sweep decay.ode --vary k=1,2 -o decay && cp -r decay before");
  expect (2, "holling sweep decay.ode --vary k=1,3 -o decay", "values is 1;2; there and 1;3; here");
  expect (2, "holling sweep decay.ode --vary k=1,2 --set unused=3 -o decay",
          "unused is 2 there and 3 here");
  expect (2, "holling sweep decay.ode --vary k=1,2 --steps 4 -o decay", "until is 1 there");
  expect (2, "holling sweep decay.ode --vary k=1,2 --vary x=1,2 -o decay --dry-run", "it varies k");
  expect (2, "echo '# new' >> decay.ode; holling sweep decay.ode --vary k=1,2 -o decay",
          "decay has changed since");
  succeed ("diff -r before decay");

  /* The folder has the model as it was, and takes no result from another sweep. */
  succeed ("holling sweep decay.ode --vary k=3,4 -o other && cp other/store/*.results decay/store");
  expect (1, "holling merge decay", "missing: 0-1");
  succeed ("rm decay.ode && holling sweep --resume -o decay && cmp before/runs.csv decay/runs.csv");
}

static void
test_wrong_calls (void)
{
  static const char *const calls[][2] = {
    { "logistic", "add -o DIR" },
    { "logistic -o no --vary rr=1,2", "did you mean \"r\"" },
    { "logistic -o no --vary r=1:2:4000 --vary K=1:2:4000", "at most 10 million" },
    { "logistic -o no --replicates 18446744073709551615", "at most 10 million" },
    { "logistic -o no --design sobel --vary r=1:2", "did you mean \"sobol\"" },
    { "logistic -o no --shard 3/3", "I from 0 to N - 1" },
    { "logistic -o no --steps 5 --burn-in 6", "leaves nothing" },
    { "logistic -o no --plot no/a.svg --show population_men", "\"population_mean\"" },
    { "logistic -o no --plot no/a.txt", ".svg" },
    { "logistic -o no --resume", "give neither" },
    { "field -o no --vary d_g=50,60 --set dt=0.5", "unstable" },
    { "logistic -o mine", "\"runs.csv\" that no sweep there wrote" },
  };

  succeed ("mkdir mine && echo kept > mine/runs.csv");
  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autofree char *command = g_strconcat ("holling sweep ", calls[i][0], NULL);

      expect (2, command, calls[i][1]);
    }
  succeed ("! test -e no && grep kept mine/runs.csv");
  expect (1, "holling merge mine", "not the folder of a sweep");
}

static void
test_dry_run (void)
{
  expect (
      0,
      "holling sweep logistic --vary r=0:1:5 --vary K=1,2 --replicates 3 -j 4 -o dry --dry-run && ! test -e dry",
      "30 runs\nAbout ");

  /* A run that would take days is given up, and its time worked out. */
  expect (0, "holling sweep logistic --steps 1e13 --every 1e13 --dry-run", " days each");
}

/* With these values the cycle begins at K = 2, about an equilibrium of 0.5 prey. Its period there
 * is 2π/√det J, with det J = 0.1. */
static void
test_enrichment (void)
{
  const char *path = "rich/runs.csv";

  succeed (
      "holling sweep rosenzweig-macarthur --vary K=1,1.8,2.02,3,4 --until 3000 --burn-in 25000 "
      "--every 2 -o rich --plot rich/paradox.svg && grep -q 'Carrying capacity' rich/paradox.svg");
  g_assert_cmpfloat_with_epsilon (get_number (path, "0,", "prey_min"), 0.5, 1e-6);
  g_assert_cmpfloat_with_epsilon (get_number (path, "1,", "prey_max"), 0.5, 1e-6);
  g_assert_true (isnan (get_number (path, "1,", "prey_period")));
  g_assert_cmpfloat_with_epsilon (get_number (path, "2,", "prey_period"), 2 * G_PI / sqrt (0.1),
                                  0.5);
  g_assert_cmpfloat (get_number (path, "2,", "prey_cv"), >, 0.1);
  g_assert_cmpfloat (get_number (path, "3,", "prey_min"), <, get_number (path, "2,", "prey_min"));
  g_assert_cmpfloat (get_number (path, "4,", "prey_min"), <, get_number (path, "3,", "prey_min"));
}

static void
test_ishigami (void)
{
  static const struct
  {
    const char *row;
    double first_order;
    double total;
  } expected[] = { { "y_final,x1,", 0.314, 0.558 },
                   { "y_final,x2,", 0.442, 0.442 },
                   { "y_final,x3,", 0, 0.244 } };
  const char *path = "ishigami/sensitivity.csv";

  hol_test_write_file ("ishigami.ode", "y'=sin(x1) + 7*sin(x2)^2 + 0.1*x3^4*sin(x1)\n"
                                       "par x1=0, x2=0, x3=0\n@ total=1, dt=1\n");
  succeed ("r=-3.14159265:3.14159265; holling sweep ishigami.ode --design sobol "
           "--vary x1=$r --vary x2=$r --vary x3=$r -o ishigami");
  expect (0, "head -n 1 ishigami/sensitivity.csv", "output,parameter,first_order,total,");
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      const char *row = expected[i].row;

      g_assert_cmpfloat_with_epsilon (get_number (path, row, "first_order"),
                                      expected[i].first_order, 0.03);
      g_assert_cmpfloat_with_epsilon (get_number (path, row, "total"), expected[i].total, 0.03);
      g_assert_cmpfloat (get_number (path, row, "first_order_low"), <=, expected[i].first_order);
      g_assert_cmpfloat (get_number (path, row, "first_order_high"), >, expected[i].first_order);
      g_assert_cmpfloat (get_number (path, row, "total_low"), <, expected[i].total);
      g_assert_cmpfloat (get_number (path, row, "total_high"), >, expected[i].total);
    }
}

static void
test_product (void)
{
  const char *path = "product/sensitivity.csv";

  hol_test_write_file ("product.ode", "x'=0\naux y=c*f\npar a=.5,b=.5,c=.5,d=.5,e=.5,f=.5\n"
                                      "@ total=1,dt=1\n");
  succeed ("holling sweep product.ode --design sobol -o product "
           "$(for name in a b c d e f; do echo --vary $name=0:1; done)");
  for (const char *name = "abcdef"; *name != '\0'; name++)
    {
      g_autofree char *row = g_strdup_printf ("y_final,%c,", *name);
      double sevenths = (*name == 'c' || *name == 'f') / 7.0;

      g_assert_cmpfloat_with_epsilon (get_number (path, row, "first_order"), 3 * sevenths, 0.02);
      g_assert_cmpfloat_with_epsilon (get_number (path, row, "total"), 4 * sevenths, 0.02);
    }
}

/* The total n and the orbit's h are conserved, lost and drift are what the solver leaves of 0, and
 * rare is as small as those but real. */
static void
test_rounding (void)
{
  static const char *const without[] = { "n_cv",        "n_final",    "n_max",   "h_mean",
                                         "h_cv",        "lost_final", "lost_cv", "lost_max",
                                         "drift_final", "drift_min",  "end_time" };
  static const char *const with[] = { "i_max", "i_cv", "x_period", "rare_final", "rare_min" };

  hol_test_write_file ("conserved.ode",
                       "s'=-b*s*i\ni'=b*s*i-g*i\nr'=g*i\naux n=s+i+r\naux lost=s+i+r-1\n"
                       "x'=3*b*x*(1-y)\ny'=3*b*y*(x-1)\naux h=x+y-ln(x*y)\n"
                       "aux drift=x+y-ln(x*y)-3+ln(2)\naux rare=1e-15*i\n"
                       "par b=0.5,g=0.2\ninit s=0.99,i=0.01,x=2,y=1\n@ total=40,dt=0.25\n");
  succeed ("holling sweep conserved.ode --design sobol --samples 32 --vary b=0.3:0.9 "
           "--vary g=0.1:0.3 -o conserved --plot conserved/n.svg --show n_cv "
           "&& grep -q 'does not vary' conserved/n.svg");
  for (guint i = 0; i < G_N_ELEMENTS (without); i++)
    {
      g_autofree char *command =
          g_strdup_printf ("grep ^%s,b, conserved/sensitivity.csv", without[i]);

      expect (0, command, ",b,NA,NA,NA,NA,NA,NA,32\n");
    }
  for (guint i = 0; i < G_N_ELEMENTS (with); i++)
    {
      g_autofree char *row = g_strconcat (with[i], ",b,", NULL);

      g_assert_cmpfloat (get_number ("conserved/sensitivity.csv", row, "total"), >, 0.05);
    }
}

/* Diffusion only moves u about, and w owes nothing to either factor but the lengths of its steps.
 */
static void
test_rounding_on_grids (void)
{
  static const char *const precisions[] = { "single", "double" };

  for (guint i = 0; i < G_N_ELEMENTS (precisions); i++)
    {
      g_autofree char *text = g_strconcat (
          "u'=d*laplacian(u)\nv'=-g*v\nw'=w*(1-w)\npar d=1,g=1\ninit u=1,v=1,w=0.1\n"
          "@ total=4,dt=1\n#: state u spots=1 radius=2\n#: grid width=8 height=8 precision=",
          precisions[i], NULL);

      hol_test_write_file ("spread.ode", text);
      succeed ("rm -rf spread && holling sweep spread.ode --design sobol --samples 32 "
               "--vary d=0.1:2 --vary g=0.1:3 -o spread");
      expect (0, "grep ^u_cv,d, spread/sensitivity.csv", ",d,NA,NA,NA,NA,NA,NA,32\n");
      expect (0, "grep ^w_final,g, spread/sensitivity.csv", ",g,NA,NA,NA,NA,NA,NA,32\n");
      g_assert_cmpfloat (get_number ("spread/sensitivity.csv", "v_final,g,", "total"), >, 0.5);
    }
}

/* Wilson's interval for none of 3 ends at z²/(3 + z²). */
static void
test_extinction (void)
{
  const char *path = "famine/summary.csv";

  succeed (
      "holling sweep wolf-sheep --vary wolf_gain_from_food=0.5,6 --replicates 3 --steps 30 -o famine");
  g_assert_cmpfloat (get_number (path, "0,", "wolves_extinct"), ==, 1);
  g_assert_cmpfloat (get_number (path, "0,", "wolves_extinction_time"), <, 30);
  g_assert_cmpfloat (get_number (path, "1,", "wolves_extinct"), ==, 0);
  g_assert_cmpfloat_with_epsilon (get_number (path, "1,", "wolves_extinct_high"), 3.8415 / 6.8415,
                                  1e-4);
}

static void
test_python (void)
{
  if (hol_test_skip_if_sanitized ())
    return;

  succeed (
      "holling new herd --lang python && holling sweep herd/herd.py --replicates 3 --steps 5 -j 2 -o py");
  expect (0, "grep -c ,ok, py/runs.csv", "3\n");

  /* Even a finished sweep does not pass off its rows as those of the changed program. */
  hol_test_write_file ("adder.py", "import holling as hol\nimport os\n\n\n"
                                   "class Adder(hol.Model):\n    passed = hol.Total()\n\n"
                                   "    def step(self):\n"
                                   "        self.passed += 1 + os.path.exists('more')\n");
  succeed (
      "holling sweep adder.py --steps 2 -o added && holling sweep adder.py --steps 2 -o added");
  expect (2, "touch more; holling sweep adder.py --steps 2 -o added", "has changed");
}

static void
test_damaged_plan (void)
{
  static const char *const edits[][2] = {
    { "s/^format=2/format=3/", "a later version" },
    { "s/^replicates=.*/replicates=0/", "replicates in [Sweep]" },
    { "s/^samples=.*/samples=9999999/", "at most 10 million" },
    { "s/^high=.*/high=nan/", "high in [Vary r]" },
    { "/^revision=/d", "revision in [Model]" },
    { "s/^.Model.$/Model/", "plan.ini" },
    { "s/^high=2/high=3/", "checksum does not match" },
    { "s/^label=/label=x/", "checksum does not match" },
  };

  succeed (
      "holling sweep logistic --design lhs --samples 4 --vary r=1:2 --replicates 2 --steps 1 -o good");
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autofree char *command = g_strdup_printf (
          "rm -rf bad; cp -r good bad && sed -i '%s' bad/store/plan.ini; holling merge bad",
          edits[i][0]);

      expect (1, command, edits[i][1]);
    }
}

static void
test_changed_model (void)
{
  succeed (FRAGILE "--replicates 4 --shard 0/2 -o changed && cp -r changed unchanged");
  expect (2, "touch drift; " FRAGILE "--replicates 4 -o changed",
          "has changed: in run 2, n_final was stored as");
  expect (2, "holling sweep --resume --shard 1/2 -o changed", "has changed: in run 0,");
  succeed ("rm drift && diff -r changed unchanged && holling sweep --resume -o changed");
}

static void
test_mended_series (void)
{
  succeed (FRAGILE
           "--replicates 6 --series -o sound && cp -r sound torn && cd torn/series && rm 0.csv && "
           ": > 1.csv && truncate -s -1 2.csv && sed -i '$d' 3.csv && truncate -s +99 4.csv");
  expect (0, "holling sweep --resume -o torn --dry-run", "with 5 still to do");
  succeed ("holling sweep --resume -o torn && diff -r sound torn");

  expect (1, "(ulimit -f 8; holling sweep logistic --series -o full)", "0.csv: File too large");
  succeed ("holling sweep --resume -o full && holling run logistic | cmp - full/series/0.csv");
}

static void
test_takes_what_run_takes (void)
{
#define FIELD                                                                                      \
  "field --set width=4 --set height=4 --steps 9 --at 3:meteor@2,1,1 --at 5:m_b=0.2 --start-grid g=start.csv "
  hol_test_write_file ("start.csv",
                       "0.1,0.9,0.3,0.2\n0.5,0.25,0.7,0.1\n1,0,0.4,0.6\n0.3,0.3,0.2,0.8\n");
  succeed ("holling sweep " FIELD
           "--replicates 2 --series --shard 0/2 -o given && cp start.csv kept.csv");
  expect (2, "sed -i s/0.9/0.8/ start.csv; holling sweep " FIELD "--replicates 2 --series -o given",
          "under [Start g], cells");
  expect (2,
          "cp kept.csv start.csv; holling sweep " FIELD
          "--at 7:m_b=0.1 --replicates 2 --series -o given",
          "under [Journal], 3 is not given there");
  succeed ("rm start.csv && holling sweep --resume -o given && cp kept.csv start.csv && "
           "holling run " FIELD
           "--seed $(sed -n 3p given/runs.csv | cut -d, -f3) | cmp - given/series/1.csv");

  hol_test_write_file ("ramp.ode", "x'=v\npar v=1\n@ dt=1\n");
  expect (0, "holling sweep ramp.ode --vary v=1,2 --steps 5 --at 3:v=10 --at 5:v=0 -o ramp",
          "--at 5 has no effect");
  g_assert_cmpfloat_with_epsilon (get_number ("ramp/runs.csv", "1,", "x_final"), 3 * 2 + 2 * 10,
                                  1e-9);
}

static void
test_points (void)
{
  static const char *const faults[][2] = {
    { "a,k\n1,2\n", "no parameter \"k\"" },
    { "a,b\n1,2\n3,\n4,5\n", "bad.csv:3" },
    { "a,b\n1,2\n3,x\n4,5\n", "bad.csv:3" },
    { "a,dt\n1,2\n3,-1\n", "bad.csv:3: dt" },
  };

  hol_test_write_file ("sum.ode", "x'=a-b\npar a=1,b=0\n@ total=1,dt=1\n");
  hol_test_write_file (
      "r.csv",
      "\"\",\"b\",\"a\",\"site\"\r\n\"1\",0.25,3,\"Upper\"\r\n\"2\",-999,1e-3,\"Lower\"\r\n\"3\",0.25,3,\"Upper\"\r\n");
  hol_test_write_file ("excel.csv", "b;a\n0,25;3\n-999;0,001\n0,25;3\n");
  succeed (
      "holling sweep sum.ode --points r.csv --exclude site --replicates 2 -o listed --plot listed.svg && "
      "holling sweep sum.ode --points excel.csv --replicates 2 -o excel && cmp listed/runs.csv excel/runs.csv");
  g_assert_cmpfloat_with_epsilon (get_number ("listed/summary.csv", "1,", "x_final"), 999.001,
                                  1e-9);
  g_assert_cmpfloat_with_epsilon (get_number ("listed/runs.csv", "5,", "x_final"), 2.75, 1e-9);
  expect (2, "holling sweep sum.ode --points excel.csv --vary x=1,2 -o no", "leave out --vary");

  /* The name is also a grade of cover. */
  hol_test_write_file ("one.csv", "r\n1\n2\n");
  succeed (
      "holling sweep logistic --points one.csv --steps 1 -o lone 2> said && ! grep one.csv said");
  g_assert_cmpfloat (get_number ("lone/runs.csv", "1,", "r"), ==, 2);

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (HolTestResult) result = NULL;

      hol_test_write_file ("bad.csv", faults[i][0]);
      result = hol_test_shell ("holling sweep sum.ode --points bad.csv -o no || test -e no");
      g_assert_cmpint (result->status, ==, 1);
      hol_assert_contains (result->err, faults[i][1]);
    }
}

static void
test_timeout (void)
{
  succeed ("rm -f hung; touch hang; " FRAGILE
           "--vary fate=4,0 --jobs 1 --timeout 2 -o late; rm hang; ! test -e /proc/$(cat hung)");
  expect (0, "cut -d, -f4 late/runs.csv", "failed: timed out after 2 s at step 0\nok\n");
  expect (0, "holling sweep --resume --retry -o late && grep -c ,ok, late/runs.csv", "2\n");
}

static void
test_stuck_run_is_named (void)
{
  expect (128 + SIGTERM,
          "touch hang; " FRAGILE "--vary fate=0,4 -o stuck 2> said & "
          "until grep -q stuck: said; do sleep 0.1; done; kill $!; rm hang; cat said; wait $!",
          "run 1 (fate=4, seed ");
  succeed ("grep -e 'not got past step 0.*--timeout' said");
}

static void
test_stop_on_error (void)
{
  for (guint i = 0; i < 2; i++)
    expect (1, "touch fail; " FRAGILE "--vary fate=0,6,5 --jobs 1 --stop-on-error -o halted",
            "run 1 (fate=6, seed ");
  expect (1, "holling merge halted", "1 of 3 runs is missing: 2");
  expect (
      0,
      "rm fail; holling sweep --resume --stop-on-error -o halted && grep -c ,ok, halted/runs.csv",
      "3\n");
}

/* exp(-t) falls below 0.01 at ln 100. The dip comes back, and the invader never gets there. */
static void
test_extinct_below (void)
{
  const char *path = "rare/runs.csv";

  hol_test_write_file ("rare.ode",
                       "x'=-x\naux dip=(t-3)^2\naux invader=0.001\naux settler=t\naux absent=0\n"
                       "init x=1\n@ total=6,dt=0.01\n");
  succeed ("holling sweep rare.ode --extinct-below 0.01 --burn-in 500 -o rare");
  g_assert_cmpfloat_with_epsilon (get_number (path, "0,", "x_extinction_time"), log (100), 0.01);
  g_assert_cmpfloat_with_epsilon (get_number (path, "0,", "dip_extinction_time"), 2.9, 0.011);
  g_assert_cmpfloat (get_number (path, "0,", "invader_extinct"), ==, 1);
  g_assert_cmpfloat (get_number (path, "0,", "settler_extinct"), ==, 0);
  g_assert_cmpfloat (get_number (path, "0,", "absent_extinct"), ==, 0);
  expect (2, "holling sweep rare.ode --burn-in 500 -o rare", "extinct_below is 0.01 there");
}

/* Near its centre, Lotka-Volterra has the period 2π/√(αγ), and predators peak a quarter later. */
static void
test_lag (void)
{
  succeed (
      "holling sweep lotka-volterra --set beta=1 --set gamma=1 --set delta=1 --set alpha=1 --set prey=1.001 "
      "--vary predator=1,1.001 --until 60 -o lagging --plot lag.svg --show predator_lag");
  g_assert_cmpfloat_with_epsilon (get_number ("lagging/runs.csv", "1,", "predator_lag"), G_PI / 2,
                                  0.005);
  succeed (
      "holling sweep lotka-volterra --steps 3 --burn-in 3 -o brief && grep -e ',NA$' brief/runs.csv");
}

/* Whether the stored sweep is refused, or lacks a run. If not, it must give the same tables. */
static gboolean
is_noticed (const char *folder)
{
  g_autoptr (HolStore) store = hol_store_open (folder, NULL);
  g_auto (HolMergeReport) report = { 0 };

  if (store == NULL || !hol_sweep_merge (store, &report, NULL, NULL)
      || hol_sweep_count_get_left (&report.count) > 0)
    return TRUE;

  succeed ("cmp flipped/runs.csv intact/runs.csv && cmp flipped/summary.csv intact/summary.csv");
  return FALSE;
}

static void
test_flipped_bits (void)
{
  static const char *const paths[] = { "flipped/store/plan.ini", "flipped/store/0-of-1.results" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  succeed (
      "printf 'm_b,d_g\\n0.1,0.5\\n0.2,0.25\\n0.3,1\\n' > p.csv; printf '1,0,1,0\\n%.0s' 1 2 3 4 > g.csv; "
      "holling sweep field --set width=4 --set height=4 --points p.csv --start-grid g=g.csv --at 1:meteor@1,2 --at 2:m_b=0.2 --extinct-below 0.1 --steps 9 -o intact && cp -r intact flipped");
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autofree char *bytes = NULL;
      gsize size;

      g_assert_true (g_file_get_contents (paths[i], &bytes, &size, NULL));
      for (guint trial = 0; trial < 400; trial++)
        {
          gsize at = g_rand_int_range (random, 0, size);
          gboolean cuts = trial % 4 == 0;
          char bit = (char) (1 << g_rand_int_range (random, 0, 8));

          bytes[at] ^= bit;
          g_file_set_contents (paths[i], bytes, cuts ? at : size, NULL);
          g_assert_true (is_noticed ("flipped"));
          bytes[at] ^= bit;
        }
      g_file_set_contents (paths[i], bytes, size, NULL);
      g_assert_false (is_noticed ("flipped"));
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_setenv ("HOLLING_PLUGIN_PATH", HOL_TEST_FRAGILE_DIR, TRUE);

  g_test_add_func ("/sweep/gives-the-same-bytes-however-it-is-split", test_any_split);
  g_test_add_func ("/sweep/gives-the-same-bytes-after-kill-9-and-torn-results", test_kill);
  g_test_add_func ("/sweep/an-interrupt-keeps-results-and-ends-a-stuck-worker", test_interrupt);
  g_test_add_func ("/sweep/records-why-a-run-failed-or-crashed-and-goes-on", test_failures);
  g_test_add_func ("/sweep/what-a-model-starts-ends-with-its-worker", test_children);
  g_test_add_func ("/sweep/a-model-that-exits-is-no-success", test_quitting_model);
  g_test_add_func ("/sweep/a-worker-killed-from-outside-fails-no-run", test_killed_worker);
  g_test_add_func ("/sweep/a-failed-run-is-computed-again-only-on-request", test_retry);
  g_test_add_func ("/sweep/a-rows-seed-and-values-give-that-run", test_row_is_a_run);
  g_test_add_func ("/sweep/refuses-a-changed-design-or-model", test_other_sweep);
  g_test_add_func ("/sweep/a-wrong-call-names-its-cause-and-writes-nothing", test_wrong_calls);
  g_test_add_func ("/sweep/a-dry-run-counts-and-estimates-and-writes-nothing", test_dry_run);
  g_test_add_func ("/sweep/enrichment-starts-a-cycle-that-deepens", test_enrichment);
  g_test_add_func ("/sweep/ishigami-has-its-known-sobol-indices", test_ishigami);
  g_test_add_func ("/sweep/a-product-of-two-of-six-factors-has-its-known-indices", test_product);
  g_test_add_func ("/sweep/what-varies-only-by-numerical-error-has-no-index", test_rounding);
  g_test_add_func ("/sweep/nor-has-the-numerical-error-of-a-grid", test_rounding_on_grids);
  g_test_add_func ("/sweep/starving-wolves-are-certain-to-die-out", test_extinction);
  g_test_add_func ("/sweep/runs-python-models", test_python);
  g_test_add_func ("/sweep/a-damaged-plan-is-refused-by-name", test_damaged_plan);
  g_test_add_func ("/sweep/a-model-that-now-gives-other-results-cannot-resume", test_changed_model);
  g_test_add_func ("/sweep/a-missing-or-cut-series-is-mended", test_mended_series);
  g_test_add_func ("/sweep/holds-the-journal-and-start-grids-that-run-takes",
                   test_takes_what_run_takes);
  g_test_add_func ("/sweep/takes-its-points-from-a-table", test_points);
  g_test_add_func ("/sweep/a-run-that-outlasts-the-timeout-fails-alone", test_timeout);
  g_test_add_func ("/sweep/a-stuck-run-is-named-while-it-is-waited-for", test_stuck_run_is_named);
  g_test_add_func ("/sweep/stops-at-a-failure-until-it-is-mended", test_stop_on_error);
  g_test_add_func ("/sweep/a-population-is-extinct-from-its-first-fall-below-the-threshold",
                   test_extinct_below);
  g_test_add_func ("/sweep/predators-lag-a-quarter-cycle-near-the-centre", test_lag);
  g_test_add_func ("/sweep/every-flipped-bit-or-cut-in-the-store-is-noticed", test_flipped_bits);
  return g_test_run ();
}
