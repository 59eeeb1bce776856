/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <json-glib/json-glib.h>
#include <math.h>
#include <netcdf.h>

#define NO_GL "__EGL_VENDOR_LIBRARY_FILENAMES=none "

static char *
succeed (const char *command)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  g_assert_cmpstr (result->err, ==, "");
  g_assert_cmpint (result->status, ==, 0);
  return g_steal_pointer (&result->out);
}

static void
assert_prints (const char *command, const char *expected)
{
  g_autofree char *out = succeed (command);

  g_assert_cmpstr (out, ==, expected);
}

static void
test_rows_are_the_first_every_nth_and_the_last (void)
{
  assert_prints ("holling run field --steps 7 --every 3 | cut -d, -f1,2",
                 "step,time\n0,0\n3,0.3\n6,0.6\n7,0.7\n");
  assert_prints (
      "holling run field --steps 0 --set start=uniform --set g0=0.25 --set b0=0 --set r0=0 -o f.csv && cat f.csv",
      "step,time,plants,herbivores,carnivores,fertility\n0,0,0.25,0,0,0.5\n");
  assert_prints ("holling run boom-bust --every 1e3 | cut -d, -f1", "step\n0\n200\n");
}

static void
test_ode_ends_exactly_at_the_time (void)
{
  g_autofree char *last = succeed (
      "holling run logistic --set r=0.5 --set K=1000 --set population=10 --set dt=0.3 --until 10 --every 100 | tail -n 1");
  g_auto (GStrv) cells = g_strsplit (last, ",", -1);

  g_assert_cmpstr (cells[0], ==, "34");
  g_assert_cmpstr (cells[1], ==, "10");
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (cells[2], NULL), 599.859602, 1e-5);
}

static void
test_at_changes_a_value_after_its_step (void)
{
  hol_test_write_file ("ramp.ode", "par v=1\nx'=v\n@ dt=1\n");
  assert_prints (
      "holling run ramp.ode --steps 4 --at 2:v=10 | awk -F, 'NR > 1 { printf \"%.6f \", $3 }'",
      "0.000000 1.000000 2.000000 12.000000 22.000000 ");
}

static void
test_grids_hold_the_printed_steps (void)
{
  g_autofree char *out G_GNUC_UNUSED =
      succeed ("holling run field --set width=40 --set height=30 --steps 5 --every 2 --grids g.nc");
  g_autoptr (HolSimulation) simulation = hol_test_start ("field", "width=40 height=30", 1);
  float cells[4][30][40];
  double times[4];
  size_t n_times;
  int file;
  int id;

  hol_test_advance (simulation, 5);
  g_assert_cmpint (nc_open ("g.nc", NC_NOWRITE, &file), ==, NC_NOERR);
  nc_inq_dimid (file, "time", &id);
  nc_inq_dimlen (file, id, &n_times);
  g_assert_cmpuint (n_times, ==, 4);

  nc_inq_varid (file, "time", &id);
  nc_get_var_double (file, id, times);
  g_assert_cmpmem (times, sizeof times, ((double[]){ 0, 0.2, 0.4, 0.5 }), sizeof times);
  nc_inq_varid (file, "b", &id);
  nc_get_var_float (file, id, &cells[0][0][0]);
  g_assert_cmpmem (cells[3], sizeof cells[3],
                   hol_world_get_f32 (hol_simulation_get_world (simulation), "b"), sizeof cells[3]);
  nc_close (file);
}

static void
test_table_has_a_row_for_each_agent (void)
{
  assert_prints (
      "holling run boom-bust --steps 0 --table wolves=w.csv > /dev/null && head -c 7 w.csv && wc -l < w.csv",
      "id,x,y,17\n");
}

static void
test_pictures_are_written (void)
{
  assert_prints (
      "holling run boom-bust --steps 20 --plot p.pdf --image i.png --display palette=color_blind > /dev/null && head -c 4 p.pdf && tail -c +2 i.png | head -c 3",
      "%PDFPNG");
}

static void
test_plot_ignores_every (void)
{
  g_autoptr (HolTestResult) result = hol_test_shell (
      "holling run lotka-volterra --steps 5000 --plot all.png -o all.csv "
      "&& holling run lotka-volterra --steps 5000 --every 180 --plot few.png --save few.holling "
      "-o few.csv && holling replay few.holling --verify --plot again.png -o again.csv "
      "&& cmp all.png few.png && cmp all.png again.png && cmp few.csv again.csv "
      "&& wc -l < few.csv");

  g_assert_cmpint (result->status, ==, 0);
  g_assert_cmpstr (result->out, ==, "30\n");
}

static void
test_plot_shows_a_mean_field_limit (void)
{
  assert_prints (
      "for m in mixing wolf-sheep; do holling run $m --steps 30 --plot $m.svg -o /dev/null; done; "
      "grep -l Lotka-Volterra mixing.svg wolf-sheep.svg",
      "mixing.svg\n");
}

/* 125,000 cycles, each of almost exactly 8 steps. A band is a line that crosses its chart from top
 * to bottom at every pixel. */
static void
test_plot_of_many_cycles_is_a_band (void)
{
  g_autofree char *svg = NULL;
  guint n_crossings = 0;
  double last_y = NAN;

  if (hol_test_skip_if_sanitized ())
    return;

  hol_test_write_file ("quick.ode",
                       "x'=w*y\ny'=-w*x\npar w=7.854\ninit x=1\n@ total=100000,dt=0.1\n");
  assert_prints ("holling run quick.ode --plot quick.svg -o /dev/null", "");
  svg = hol_test_read_file ("quick.svg");
  for (char *line = strstr (svg, " L "); line != NULL; line = strstr (line, " L "))
    {
      double y = g_ascii_strtod (strchr (line + 3, ' '), &line);

      n_crossings += fabs (y - last_y) > 100;
      last_y = y;
    }
  g_assert_cmpuint (n_crossings, >, 1000);
}

/* The curve is 2 + sin (w t), at almost exactly 8 steps a cycle. */
static void
test_comparison_of_many_cycles (void)
{
  const char *const items[] = { "wave.ode", "long.holling" };

  if (hol_test_skip_if_sanitized ())
    return;

  hol_test_write_file ("wave.ode", "x'=w*cos(w*t)\npar w=7.854\ninit x=2\n@ total=16000,dt=0.1\n");
  assert_prints ("holling run wave.ode --save long.holling -o /dev/null", "");
  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    {
      g_autofree char *command = g_strconcat ("holling compare --json ", items[i], NULL);
      g_autofree char *text = succeed (command);
      g_autoptr (JsonNode) root = json_from_string (text, NULL);
      JsonObject *item = json_array_get_object_element (json_node_get_array (root), 0);
      JsonObject *x = json_object_get_object_member (item, "prey");

      g_assert_cmpfloat_with_epsilon (json_object_get_double_member (item, "period"),
                                      2 * G_PI / 7.854, 1e-5);
      g_assert_cmpfloat_with_epsilon (json_object_get_double_member (x, "mean"), 2, 0.01);
      g_assert_cmpfloat_with_epsilon (json_object_get_double_member (x, "sd"), sqrt (0.5), 0.01);
    }
}

static void
test_json_describes_the_models (void)
{
  g_autofree char *list = succeed ("holling list --json");
  g_autofree char *description = succeed ("holling describe field --json");
  g_autoptr (JsonNode) models = json_from_string (list, NULL);
  g_autoptr (JsonNode) field = json_from_string (description, NULL);
  g_autoptr (JsonNode) ids = json_path_query ("$[*].id", models, NULL);
  g_autoptr (JsonNode) roles = json_path_query ("$.observables[*].role", field, NULL);
  g_autofree char *ids_text = json_to_string (ids, FALSE);
  g_autofree char *roles_text = json_to_string (roles, FALSE);

  hol_assert_contains (ids_text, "\"boom-bust\"");
  g_assert_cmpstr (roles_text, ==, "[\"producer\",\"prey\",\"predator\",null]");
}

static void
test_failures_have_a_cause_and_a_status (void)
{
  static const struct
  {
    const char *command;
    int status;
    const char *message;
  } cases[] = {
    { "holling rnu", 2, "did you mean \"run\"?" },
    { "holling run", 2, "needs MODEL" },
    { "holling run feild", 2, "did you mean \"field\"?" },
    { "holling run field --set cg=1", 2, "did you mean \"c_g\"?" },
    { "holling run field --set c_g=-1", 2, "c_g -1 is out of range" },
    { "holling run field --set dt=0.5", 2, "0.125" },
    { "holling run field --at 9:dt=0.5", 2, "0.125" },
    { "holling run field --at 9:width=5", 2, "cannot change during a run" },
    { "holling run field --set width=16385", 2, "16384" },
    { "holling run field --every 0", 2, "--every takes a whole number of 1 or more" },
    { "holling run field --steps 1 --until 1", 2, "not both" },
    { "holling run field --plot p.gif", 2, ".svg" },
    { "holling run field --sed 1", 2, "--sed" },
    { "holling run boom-bust --backend gl", 2, "only on the CPU" },
    { "holling run boom-bust --table wolf=w.csv", 2, "wolves" },
    { "touch data.csv; holling run data.csv", 2, "not have the ending of a model file" },
    { "holling run missing.ode", 1, "missing.ode" },
    { "holling run field -o no/such.csv", 1, "cannot write no/such.csv" },
    { "holling run logistic -o /dev/full", 1, "No space left" },
    { "holling list > /dev/full", 1, "No space left" },
    { "holling run boom-bust --steps 1 --table sheep=/dev/full", 1, "No space left" },
    { "ulimit -f 64; holling run field --steps 3 --grids big.nc", 1, "cannot write big.nc" },
    { "echo \"x'=x*x\" > boom.ode; holling run boom.ode --set x=1", 1, "step" },
    { NO_GL "holling run field --backend gl", 1, "OpenGL" },
    { NO_GL "holling run field --steps 1 --image i.png", 1, "OpenGL" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (HolTestResult) result = hol_test_shell (cases[i].command);

      hol_assert_contains (result->err, cases[i].message);
      g_assert_cmpint (result->status, ==, cases[i].status);
    }
}

static void
test_closed_pipe_is_a_quiet_stop (void)
{
  assert_prints ("(holling run logistic --steps 1e15; echo $? > status) | head -n 1; cat status",
                 "step,time,population\n0\n");
  assert_prints (
      "holling run boom-bust --steps 3000 --table sheep=piped.csv | true; holling run boom-bust --steps 3000 --table sheep=whole.csv -o /dev/null; cmp piped.csv whole.csv",
      "");
}

static void
test_interrupt_keeps_the_results (void)
{
  g_autoptr (GSubprocess) process = g_subprocess_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL, "holling", "run",
      "logistic", "--steps", "1e15", "--plot", "kept.svg", NULL);
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  char start[16384];

  g_input_stream_read_all (g_subprocess_get_stdout_pipe (process), start, sizeof start, NULL, NULL,
                           NULL);
  g_subprocess_send_signal (process, SIGINT);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &out, &err, NULL));

  g_assert_cmpint (g_subprocess_get_term_sig (process), ==, SIGINT);
  hol_assert_contains (err, "interrupted at step");
  g_assert_true (g_str_has_suffix (out, "\n"));
  g_assert_true (g_file_test ("kept.svg", G_FILE_TEST_IS_REGULAR));
}

static void
test_broken_plugin_is_reported_and_the_rest_load (void)
{
  g_autoptr (HolTestResult) result = hol_test_shell (
      "mkdir bad && printf '[Plugin]\\nModule=bad\\nName=Bad\\n' > bad/bad.plugin && echo junk > bad/libbad.so && G_DEBUG= HOLLING_PLUGIN_PATH=bad holling list");

  g_assert_cmpint (result->status, ==, 0);
  hol_assert_contains (result->err, "plugin \"bad\"");
  hol_assert_contains (result->err, "libbad.so");
  hol_assert_contains (result->out, "boom-bust");
}

static void
test_needs_no_gtk_and_no_gl (void)
{
  g_autofree char *libraries = succeed ("ldd \"$(command -v holling)\"");

  hol_assert_contains (libraries, "libholling");
  g_assert_null (strstr (libraries, "gtk"));
  assert_prints (NO_GL "holling run field --steps 2 --plot no-gl.png | wc -l", "4\n");
}

/* The dynamic linker names each file that it loads. */
static char *
list_loaded (const char *command)
{
  g_autofree char *line =
      g_strdup_printf ("LD_DEBUG=files %s 2>&1 | grep -o 'calling init: .*'", command);

  return succeed (line);
}

static void
test_loads_only_what_is_used (void)
{
  g_autofree char *plain = list_loaded ("holling run logistic --steps 1");
  g_autofree char *drawing = list_loaded ("holling run logistic --steps 1 --plot one.svg");

  hol_assert_contains (plain, "libequations");
  hol_assert_contains (drawing, "libpango");
  g_assert_null (strstr (drawing, "libboom-bust"));
#ifdef __x86_64__
  g_assert_false (g_regex_match_simple ("lib(cairo|pango|epoxy|netcdf|sqlite)", plain, 0, 0));
  g_assert_false (g_regex_match_simple ("lib(netcdf|sqlite)", drawing, 0, 0));
#endif
}

static void
test_missing_library_is_named (void)
{
  g_autoptr (HolTestResult) result = hol_test_shell (
      "mkdir broken && touch broken/libsqlite3.so.0"
      " && LD_LIBRARY_PATH=broken holling run logistic --steps 1 --save one.holling");

  g_assert_cmpint (result->status, ==, 127);
  hol_assert_contains (result->err, "libsqlite3");
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/run/rows-are-the-first-every-nth-and-the-last",
                   test_rows_are_the_first_every_nth_and_the_last);
  g_test_add_func ("/run/ode-ends-exactly-at-the-time", test_ode_ends_exactly_at_the_time);
  g_test_add_func ("/run/at-changes-a-value-after-its-step",
                   test_at_changes_a_value_after_its_step);
  g_test_add_func ("/run/grids-hold-the-printed-steps", test_grids_hold_the_printed_steps);
  g_test_add_func ("/run/table-has-a-row-for-each-agent", test_table_has_a_row_for_each_agent);
  g_test_add_func ("/run/pictures-are-written", test_pictures_are_written);
  g_test_add_func ("/run/plot-shows-a-mean-field-limit", test_plot_shows_a_mean_field_limit);
  g_test_add_func ("/run/plot-of-many-cycles-is-a-band", test_plot_of_many_cycles_is_a_band);
  g_test_add_func ("/run/plot-is-the-same-at-any-every", test_plot_ignores_every);
  g_test_add_func ("/compare/many-cycles-keep-their-period", test_comparison_of_many_cycles);
  g_test_add_func ("/run/closed-pipe-is-a-quiet-stop", test_closed_pipe_is_a_quiet_stop);
  g_test_add_func ("/run/interrupt-keeps-the-results", test_interrupt_keeps_the_results);
  g_test_add_func ("/holling/json-describes-the-models", test_json_describes_the_models);
  g_test_add_func ("/holling/failures-have-a-cause-and-a-status",
                   test_failures_have_a_cause_and_a_status);
  g_test_add_func ("/holling/broken-plugin-is-reported-and-the-rest-load",
                   test_broken_plugin_is_reported_and_the_rest_load);
  g_test_add_func ("/holling/needs-no-gtk-and-no-gl", test_needs_no_gtk_and_no_gl);
  g_test_add_func ("/holling/loads-only-what-is-used", test_loads_only_what_is_used);
  g_test_add_func ("/holling/a-missing-library-is-named", test_missing_library_is_named);
  return g_test_run ();
}
