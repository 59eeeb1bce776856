/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <hol-test.h>
#include <json-glib/json-glib.h>
#include <math.h>

#define HOSTILE "<b>&\"=cmd"

static char *
run (const char *command, int status, const char *message)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  hol_assert_contains (result->err, message);
  g_assert_cmpint (result->status, ==, status);
  return g_steal_pointer (&result->out);
}

static JsonNode *
run_json (const char *command)
{
  g_autofree char *out = run (command, 0, "");
  g_autoptr (GError) error = NULL;
  JsonNode *root = json_from_string (out, &error);

  g_assert_no_error (error);
  return root;
}

static JsonObject *
get_columns (JsonNode *root)
{
  return json_object_get_object_member (json_node_get_object (root), "columns");
}

static double
get_number (JsonNode *root, const char *column, const char *name)
{
  return json_object_get_double_member (json_object_get_object_member (get_columns (root), column),
                                        name);
}

/* Four whole cycles of 12, in which lynx come 3 after hares. */
static void
write_cycles (void)
{
  g_autoptr (GString) text = g_string_new ("Year,Lynx,Hare,Traps\n");

  for (guint i = 0; i < 48; i++)
    g_string_append_printf (text, "%u,%.6f,%.6f,7\n", 1900 + i, 5 - cos (G_PI * i / 6),
                            20 + 10 * sin (G_PI * i / 6));
  hol_test_write_file ("cycles.csv", text->str);
}

static void
test_stats_json (void)
{
  g_autoptr (JsonNode) root =
      run_json ("holling stats - --columns lynx,hare,traps --json < cycles.csv");
  JsonObject *lag = json_array_get_object_element (
      json_object_get_array_member (json_node_get_object (root), "lags"), 0);

  g_assert_cmpuint (json_object_get_size (get_columns (root)), ==, 3);
  g_assert_cmpfloat (get_number (root, "Hare", "n"), ==, 48);
  g_assert_cmpfloat_with_epsilon (get_number (root, "Hare", "mean"), 20, 1e-6);
  g_assert_cmpfloat_with_epsilon (get_number (root, "Hare", "sd"), sqrt (50 * 48 / 47.0), 1e-5);
  g_assert_cmpfloat_with_epsilon (get_number (root, "Lynx", "period"), 12, 1e-3);
  g_assert_true (json_object_get_null_member (
      json_object_get_object_member (get_columns (root), "Traps"), "period"));
  g_assert_cmpstr (json_object_get_string_member (lag, "leader"), ==, "Hare");
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (lag, "lag"), 3, 1e-3);
}

static void
test_stats_text (void)
{
  g_autofree char *out = run ("holling stats cycles.csv --columns hare,2,traps", 0, "");

  hol_assert_contains (out, "no cycle");
  hol_assert_contains (out, "Lynx peaks 3 after Hare (0.25 of a cycle)");
  hol_assert_contains (out, "Recovery");
}

static void
test_long_form (void)
{
  g_autoptr (JsonNode) root = NULL;

  hol_test_write_file ("long.csv",
                       "Jar,Species,Day,Count\na,x,1,2\na,y,1,8\na,x,2,4\na,y,2,0\nb,x,1,99\n");
  g_free (run ("holling stats long.csv", 0, "long form, with names from \"Species\""));
  g_free (run ("holling compare long.csv --prey x", 0, "long form"));
  g_free (
      run ("holling stats long.csv --where jar=a", 0, "long.csv: 1 row left out by the filters"));
  root = run_json ("holling stats long.csv --long species:count --where jar=a --json");
  g_assert_cmpfloat (get_number (root, "x", "mean"), ==, 3);
  g_assert_cmpfloat (get_number (root, "y", "extinction_time"), ==, 2);
}

static void
test_statuses (void)
{
  hol_test_write_file ("bad.csv", "t,n\n1,2\n2,many\n3,4\n");
  g_free (run ("holling stats bad.csv", 1, "bad.csv:3:"));
  g_free (run ("holling stats absent.csv", 1, "absent.csv"));
  g_free (run ("holling stats .", 1, "directory"));
  g_free (run ("holling stats cycles.csv --time yaer", 2, "did you mean \"Year\""));
  g_free (run ("holling stats cycles.csv --where Year", 2, "lacks a \"=\""));
  g_free (run ("holling stats cycles.csv --encoding runes", 2, "no encoding"));
  g_free (run ("holling stats cycles.csv --decimal dot", 2, "point or comma"));
}

static void
test_encoding (void)
{
  g_autofree char *clean = run ("holling stats cycles.csv", 0, "");
  g_autofree char *wide =
      run ("iconv -t utf-16 cycles.csv | holling stats - --encoding utf-16", 0, "");

  g_assert_cmpstr (wide, ==, clean);
  g_free (run ("iconv -t utf-16 cycles.csv | holling stats -", 1, "not UTF-8"));
}

#define IN_GERMAN "LOCPATH=$PWD LC_ALL=de_DE.UTF-8 LANGUAGE=en "

static void
test_german (void)
{
  g_autoptr (HolTestResult) made = hol_test_shell (
      "localedef -i de_DE -f UTF-8 ./de_DE.UTF-8 && " IN_GERMAN "locale decimal_point");
  const char *const commands[] = { "stats", "stats --json", "diversity" };

  g_assert_cmpstr (made->out, ==, ",\n");
  g_free (run ("tr ',.' ';,' < cycles.csv > german.csv", 0, ""));
  for (guint i = 0; i < 2 * G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *plain = g_strdup_printf ("holling %s cycles.csv", commands[i / 2]);
      g_autofree char *german = g_strdup_printf (IN_GERMAN "holling %s %s.csv", commands[i / 2],
                                                 i % 2 ? "german" : "cycles");
      g_autofree char *expected = run (plain, 0, "");
      g_autofree char *out = run (german, 0, "");

      g_assert_cmpstr (out, ==, expected);
    }
}

static void
test_hostile_names (void)
{
  g_autoptr (JsonNode) root = NULL;
  g_autofree char *out = NULL;

  hol_test_write_file ("odd.csv", "day,\"<b>&\"\"=cmd\",=A1\n1,4,=1+2\n2,6,@x\n3,6,x\n");
  root = run_json ("holling stats odd.csv --json --where '" HOSTILE "=6' --columns '" HOSTILE "'");
  g_assert_cmpfloat (get_number (root, HOSTILE, "n"), ==, 2);
  out = run ("holling diversity odd.csv --label =A1", 0, "");
  hol_assert_contains (out, "\"'=A1\",richness");
  hol_assert_contains (out, "\n\"'=1+2\",1,");
}

static void
test_diversity (void)
{
  const char *expected = "site,richness,shannon,simpson,evenness\n"
                         "7,2,0.6931471805599453,0.5,1\n8,1,0,0,NA\n9,0,NA,NA,NA\n";
  g_autofree char *wide =
      run ("printf 'site,a,b,Total\\n7,3,3,6\\n8,,2,2\\n9,0,0,0\\n' | holling diversity -", 0,
           "1 missing cell counted as absent (line 3)");
  g_autofree char *narrow = run (
      "printf 'sp,site,n\\na,7,1\\nb,8,2\\nb,7,3\\na,7,2\\na,9,0\\n' | holling diversity - --long sp:n",
      0, "");
  g_autofree char *bare = run ("printf 'a,b\\n5,5\\n' | holling diversity -", 0, "--label");

  g_assert_cmpstr (wide, ==, expected);
  g_assert_cmpstr (narrow, ==, expected);
  hol_assert_contains (bare, "\n1,2,");
  g_free (run ("printf 'site,a\\nx,1\\ny,-1\\n' | holling diversity -", 1,
               ":3: column \"a\" holds \"-1\""));
}

static void
test_odd_sites (void)
{
  g_autofree char *names = run (
      "printf 'where,a,SD\\n#1,1,1\\n# seen\\nB,1,0\\n#2,0,2\\nSD,3,3\\n' | holling diversity -", 0,
      "1 comment");
  g_autofree char *summed =
      run ("printf 'site,a,Mean,SD\\n#1,1,1,1\\nMean,1,1,1\\nSD,3,3,1\\n' | holling diversity -", 0,
           "2 columns left out as totals");

  g_assert_true (
      g_regex_match_simple ("^where.*\n#1,2,.*\nB,1,.*\n#2,1,.*\nSD,2,.*\n$", names, 0, 0));
  g_assert_true (g_regex_match_simple ("^site.*\n#1,1,.*\n$", summed, 0, 0));
}

static void
test_cover_grades (void)
{
  static const char *const cases[][2] = {
    { "site,a,b\nA,1,+\nB,2,r\nC,3,1\n", ":2: column \"b\" holds \"+\", which is a grade" },
    { "a,b\n1,r\n2,+\n", ":2: column \"b\"" },
    { "site,a,b\nA,+,r\nB,2,1\nC,3,1\n", ":2: column \"a\"" },
    { "site,a,b\nA,1,1\nB,2,1\nC,+,r\n", ":4: column \"a\"" },
    { "site,a,b\nA,1,x\nB,2,\nC,3,x\n", ":2: column \"b\"" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      hol_test_write_file ("cover.csv", cases[i][0]);
      g_free (run ("holling diversity cover.csv", 1, cases[i][1]));
    }
}

static void
test_repeated_options (void)
{
  g_free (run ("holling stats cycles.csv --time year --time=lynx", 2,
               "--time is given twice, as \"year\" and as \"lynx\""));
  g_free (run ("holling run logistic -o a.csv --output b.csv", 2, "--output is given twice"));
  g_free (
      run ("holling run logistic --set r=1 --set K=9 --set 'r =2'", 2, "--set r is given twice"));
  g_free (
      run ("holling stats cycles.csv --time year --time year --where year=1900 --where year=1901",
           0, "46 rows left out"));
}

static void
test_short_options (void)
{
  g_free (run (
      "holling sweep logistic --vary r=0.1,0.2 --steps 2 -j1 -osweep && test -s sweep/runs.csv", 0,
      ""));
  g_free (run ("holling sweep logistic --vary r=0.1,0.2 -j1 -j 2 -o other", 2,
               "--jobs is given twice"));
}

static void
assert_grid_mean (const char *cells, const char *expected)
{
  g_autofree char *out = NULL;

  hol_test_write_file ("g.csv", cells);
  out = run ("holling run g.ode --steps 0 --start-grid u=g.csv", expected != NULL ? 0 : 1,
             expected != NULL ? "" : "\"-9999\", which is missing");
  hol_assert_contains (out, expected != NULL ? expected : "");
}

static void
test_start_grids (void)
{
  hol_test_write_file ("g.ode", "u' = 0*laplacian(u)\n#: grid width=4 height=4\n");
  assert_grid_mean ("1,2,3,4\n5,-9999,7,8\n1,2,3,4\n1,2,3,4\n", NULL);
  assert_grid_mean ("-10,2,3,4\n-120,-99,7,8\n-80,3,3,4\n-70,2,3,4\n", "0,0,-21\n");
  assert_grid_mean ("2001,2002,2003,2004\n5,6,7,8\n1,2,3,4\n1,2,3,4\n", "0,0,503.5\n");
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  write_cycles ();
  g_test_add_func ("/stats/json-has-each-column-but-the-time", test_stats_json);
  g_test_add_func ("/stats/text-names-lag-and-phase", test_stats_text);
  g_test_add_func ("/stats/long-form-is-evident-or-chosen", test_long_form);
  g_test_add_func ("/stats/bad-files-exit-1-and-wrong-calls-2", test_statuses);
  g_test_add_func ("/tables/a-named-encoding-reads-like-utf-8", test_encoding);
  g_test_add_func ("/tables/a-german-locale-changes-nothing", test_german);
  g_test_add_func ("/tables/hostile-names-stay-text", test_hostile_names);
  g_test_add_func ("/tables/a-grid-is-judged-as-a-whole", test_start_grids);
  g_test_add_func ("/diversity/wide-and-long-form-give-the-same-indices", test_diversity);
  g_test_add_func ("/diversity/names-like-comments-or-totals-are-kept", test_odd_sites);
  g_test_add_func ("/diversity/a-species-with-grades-of-cover-is-refused", test_cover_grades);
  g_test_add_func ("/options/none-replaces-an-earlier-one", test_repeated_options);
  g_test_add_func ("/options/a-short-one-may-run-into-its-value", test_short_options);
  return g_test_run ();
}
