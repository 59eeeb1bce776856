/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test-problems.h"

#define CHECK(problems) hol_test_check_problems (problems, G_N_ELEMENTS (problems), 1e-9)

#define RAIN "table rain rain.tab\nx'=rain(t)\n@ total=4,dt=1\n"

static void
assert_refused (const char *text, const char *message)
{
  g_autoptr (GError) error = NULL;

  hol_test_write_file ("bad.ode", text);
  g_assert_null (hol_catalog_open (hol_test_get_catalog (), "bad.ode", &error));
  hol_assert_contains (error->message, message);
}

static void
test_integrals (void)
{
  const HolTestProblem problems[] = {
    { RAIN, 4, "x", 8.5 },
    { RAIN, 5, "x", 11.5 },
    { "table rain steps.tab\nx'=rain(t)", 4, "x", 8 },
    { "table f % 1001 0 10 a*(abs(t-3.33)<0.001)\npar a=5\nx'=f(t)", 10, "x", 0.05 },
    { "table f % 3 0 2 max(t,1)\nx'=f(x)", 3, "x", exp (2) },
  };

  hol_test_write_file ("rain.tab", "\xef\xbb\xbf"
                                   "5 # days\r\n0\r\n4\r\n1\r\n4\r\n 3 \r\n0\r\n2\r\n\r\n");
  hol_test_write_file ("steps.tab", "i5\n0\n4\n1\n4\n3\n0\n2");
  CHECK (problems);
}

static void
test_arrays (void)
{
  const HolTestProblem problems[] = {
    { "x0'=-x0\nx[1..6]'=x[j-1]-x[j]\ninit x0=1", 2, "x6", exp (-2) * 64 / 720 },
    { "%[0..2]\nx[j]'=x[mod(j+1,3)]\n%\ninit x0=1\naux all=sum(0,2)of(shift(x0,i'))", 2, "all",
      exp (2) },
    { "number n=3\npar a[1..3]=2\nx'=sum(1,n)of(if(i'>1)then(shift(a1,i'-2))else(0))", 1, "x", 4 },
    { "par a=1,b=10,c=100\nx'=shift(a,t)", 2.5, "x", 61 },
    { "table w % 4 0 3 t+1\nf(u,v)=u*u-v\nspecial k=fmmult(2,2,w,a,a,f)\npar a=2,b=3\nx'=k(1)", 1,
      "x", 27 },
    { "n[1..2]'=-1\nn[1..2](0)=[j]*k\npar k=1\naux q=n1+n2\n#: state n[1..2] min=0 label=\"Patch [j] [ha]\"",
      1.5, "q", 0.5 },
    { "par sum=2,delay=3\nx'=sum*delay", 1, "x", 6 },
  };

  CHECK (problems);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "x[1..99999999]'=1", "1:2: this range passes the limit" },
    { "x[1..6000]'=1", "limit of 5000 states" },
    { "markov z[1..2000] 2\n{0} {1}\n{1} {0}", "3 for each Markov variable" },
    { "x[3..1]'=1", "a range goes from low to high" },
    { "x[1..n]'=1", "a range is two whole numbers" },
    { "x[0..3]'=x[j-1]", "1:11: this index comes to -1" },
    { "x[0..3]'=x[j+1]", "1:10: there is no parameter or variable \"x4\"" },
    { "%[1..3]\nx[j]'=1", "need a line with % to end them" },
    { "x'=sum(1,1e4)of(sum(1,1e4)of(x))", "limit of a million terms" },
    { "par n=3\nx'=sum(1,n)of(x)", "the limits of a sum must be fixed" },
    { "x'=shift(x,1)", "x cannot be shifted by 1; those of its kind lie from 0 to 0 places" },
    { "table w % 3 0 1 t\nspecial k=conv(even,9,2,w,x)\nx'=k(0)",
      "the table w has 3 values, and this needs 5" },
    { "table w % 3 0 1 w(t)\nx'=1", "w calls itself" },
    { "table w none.tab\nx'=1", "1:9: there is no file none.tab beside the model" },
    { "table w ../w.tab\nx'=1", "outside the model's folder" },
    { "table w comma.tab\nx'=1", "comma.tab:5:2: a table has one number on each line" },
    { "table w short.tab\nx'=1", "short.tab: the first line counts 3 values, but 2 come" },
  };

  hol_test_write_file ("comma.tab", "2\n0\n1\n1\n2,5\n");
  hol_test_write_file ("short.tab", "3\n0\n1\n1\n2\n");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], cases[i][1]);

  hol_test_assert_stops ("x[0..2]'=2*shift(x0,k)\npar k=3",
                         "a shift in the equation of x0 reaches past");
  hol_test_assert_stops ("x[0..2]'=shift(x2,-t)", "at time 3, a shift in the equation of x0");
}

static void
test_attached (void)
{
  g_autoptr (HolModel) first = NULL;
  g_autoptr (HolModel) second = NULL;
  g_autoptr (HolTestResult) result = NULL;

  hol_test_write_file ("wet.ode", RAIN "par k=1\n");
  hol_test_write_file ("rain.tab", "2\n0\n4\n1\n1\n");
  first = hol_catalog_open (hol_test_get_catalog (), "wet.ode", NULL);
  hol_test_write_file ("rain.tab", "2\n0\n4\n3\n3\n");
  second = hol_catalog_open (hol_test_get_catalog (), "wet.ode", NULL);
  g_assert_cmpstr (first->revision, !=, second->revision);
  g_assert_cmpstr (first->text, ==, second->text);

  result = hol_test_shell (
      "holling run wet.ode --save wet.holling >/dev/null"
      " && holling sweep wet.ode --vary k=1,2 --shard 0/2 -o wet && rm wet.ode rain.tab"
      " && holling sweep --resume --shard 1/2 -o wet && holling merge wet"
      " && holling replay --verify wet.holling && holling replay wet.holling");
  g_assert_cmpstr (result->status == 0 ? "" : result->err, ==, "");
  hol_assert_contains (result->out, "\n4,4,12\n");
}

static void
test_starts (void)
{
  g_autoptr (HolSimulation) simulation =
      hol_test_start_text ("n'=0\nhalf=K/2\nn(0)=half+t\npar K=10\n@ t0=1", "K=30", 1);
  g_autoptr (HolSimulation) grid =
      hol_test_start_text ("n'=laplacian(n)\nn(0)=K/2\npar K=10", "K=30", 1);
  g_autoptr (HolTestResult) result = NULL;

  g_assert_cmpfloat (hol_test_observe (simulation, "n"), ==, 16);
  g_assert_cmpfloat (hol_test_observe (grid, "n"), ==, 15);

  hol_test_write_file (
      "cut.ode",
      "n'=r*n*(1-n/K)\nn(0)=K/10\npar r=1,K=100\nglobal 1 t-6.1 {n=n/2}\n@ total=12,dt=.5\n");
  result = hol_test_shell (
      "holling run cut.ode --set r=0.7 --set K=250 -o cut.csv && holling fit cut.ode cut.csv --json");
  g_assert_cmpint (result->status, ==, 0);
  g_assert_true (
      g_regex_match_simple ("\"value\" ?: (0\\.7|0\\.69999|0\\.70000)", result->out, 0, 0));
  g_assert_true (g_regex_match_simple ("\"value\" ?: (250|249\\.999)", result->out, 0, 0));
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/tables/give-their-exact-integrals", test_integrals);
  g_test_add_func ("/tables/arrays-give-their-closed-forms", test_arrays);
  g_test_add_func ("/tables/mistakes-and-huge-arrays-are-refused", test_refusals);
  g_test_add_func ("/tables/studies-and-sweeps-hold-their-files", test_attached);
  g_test_add_func ("/tables/a-start-can-follow-the-parameters-in-runs-and-fits", test_starts);
  return g_test_run ();
}
