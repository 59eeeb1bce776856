/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <gio/gio.h>
#include <signal.h>

#define NO_GL "__EGL_VENDOR_LIBRARY_FILENAMES=none "
#define ROUNDED " | awk -F, 'NR > 1 { printf \"%s:%.6f \", $2, $3 }'"
#define SMALL_FIELD "holling run field --set width=3 --set height=2 "

/* Returns standard output. @message is part of what goes to standard error, unless it is NULL. */
static char *
expect (const char *command, int status, const char *message)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  g_test_message ("%s\n%s", command, result->err);
  g_assert_cmpint (result->status, ==, status);
  if (message != NULL)
    hol_assert_contains (result->err, message);
  return g_steal_pointer (&result->out);
}

static void
check (const char *command, int status, const char *message)
{
  g_free (expect (command, status, message));
}

static void
assert_prints (const char *command, const char *expected)
{
  g_autofree char *out = expect (command, 0, NULL);

  g_assert_cmpstr (out, ==, expected);
}

static void
test_replay_prints_the_same (void)
{
  static const char *const runs[] = {
    "boom-bust --seed 18446744073709551615 --steps 20 --every 7 --at 3:cull@9,9,4 --at 20:cull@1,1",
    "field --set width=20 --set height=12 --steps 30 --at 10:m_b=0.2 --at 99:meteor@1,1",
    "lotka-volterra --set dt=0.3 --until 10 --every 10",
    "pursuit --every 9 --at 85:cat_speed=3",
  };

  for (guint i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autofree char *command = g_strdup_printf ("holling run %s --save a.holling", runs[i]);
      g_autofree char *first = expect (command, 0, NULL);
      g_autofree char *again =
          expect ("holling replay a.holling --verify --threads 3", 0, "verified");

      g_assert_cmpstr (again, ==, first);
      assert_prints ("holling replay a.holling --saved", first);
    }
}

static void
test_finished_run_prints_its_last_row_once (void)
{
  assert_prints ("n=$(holling run pursuit | tail -n 1 | cut -d, -f1); "
                 "holling run pursuit --at $n:cat_speed=3 | cut -d, -f1 | grep -cx $n",
                 "1\n");
}

static void
test_difference_fails_verification (void)
{
  check ("holling run boom-bust --steps 9 --at 4:cull@15,15,30 --save a.holling", 0, NULL);
  check ("cp a.holling b.holling; edit-study b.holling 'UPDATE journal SET step = 6'; "
         "holling replay b.holling --verify",
         1, "differs from what was saved: at step 5,");
  check ("holling replay b.holling", 0, "differs from what was saved");

  /* A last stroke changes no row. */
  check ("cp a.holling b.holling; edit-study b.holling \"UPDATE runs SET n_applied = 2; "
         "INSERT INTO journal VALUES (1, 2, 9, NULL, NULL, 'add-sheep', 5, 5, 0, 2)\"; "
         "holling replay b.holling --verify",
         1, "the state at step 9");
  check (
      "edit-study a.holling \"UPDATE runs SET revision = '0'\"; holling replay a.holling --verify",
      0, "made with revision 0 of boom-bust");
}

static void
test_gl_run_says_what_it_cannot_promise (void)
{
  check (SMALL_FIELD "--backend gl --steps 3 --save gl.holling", 0, NULL);
  check ("holling replay gl.holling --verify", 0, "may not repeat it exactly");
  check (NO_GL "holling replay gl.holling --verify", 1,
         "computed by OpenGL, and cannot be repeated");
  check ("edit-study gl.holling \"UPDATE runs SET seed = '2'\"; holling replay gl.holling --verify",
         1, "cannot be verified: it was computed by OpenGL");
}

static void
test_model_file_travels_in_the_study (void)
{
  g_autofree char *first = NULL;

  hol_test_write_file ("decay.ode", "par k=0.5\ninit x=1\nx'=-k*x\n@ dt=1\n");
  first = expect ("holling run decay.ode --steps 3 --save a.holling", 0, NULL);
  hol_test_write_file ("decay.ode", "x'=1\n");
  assert_prints ("holling replay a.holling --verify", first);
  assert_prints ("rm decay.ode; holling replay a.holling --verify", first);
}

static void
test_code_is_run_only_if_named (void)
{
  /* Python frees little of what it has at exit. */
  check (
      "export ASAN_OPTIONS=detect_leaks=0; holling new mine --lang python && cp mine/mine.py . && "
      "echo 'open(\"ran\", \"w\").close()' >> mine.py && "
      "holling run mine.py --steps 2 --save a.holling && rm ran",
      0, NULL);
  check ("holling replay a.holling", 1, "never runs code");
  check ("cp a.holling b.holling; edit-study b.holling \"UPDATE runs SET model = 'mine.py', "
         "model_file = NULL\"; holling replay b.holling",
         1, "is not installed");
  check ("edit-study b.holling \"UPDATE runs SET model_file = 'a.ode/../mine.py', "
         "model_text = readfile('mine.py')\"; holling replay b.holling",
         1, "never runs code");
  check ("holling compare a.holling b.holling", 0, NULL);
  g_assert_false (g_file_test ("ran", G_FILE_TEST_EXISTS));

  check (
      "ASAN_OPTIONS=detect_leaks=0 holling replay a.holling --model mine.py --verify && test -e ran",
      0, "verified");
}

static void
test_broken_run_keeps_its_rows (void)
{
  hol_test_write_file ("burst.ode", "init x=1\nx'=x*x\n@ dt=0.3\n");
  check ("holling run burst.ode --until 5 --save a.holling", 1, "step 4");
  check ("holling replay a.holling --verify", 0, "had broken off");
  assert_prints ("holling replay a.holling --list | grep -c '^run 1 (burst) broke off: .*step 4'",
                 "1\n");
  assert_prints ("holling replay a.holling --saved | cut -d, -f2 | xargs", "time 0 0.3 0.6 0.9\n");
}

static void
test_wrong_files_get_their_cause (void)
{
  static const struct
  {
    const char *spoil;
    const char *cause;
  } cases[] = {
    { "rm b.holling", "cannot read b.holling: No such file" },
    { ": > b.holling", "b.holling is empty" },
    { "echo a,b > b.holling", "b.holling is not a Holling study" },
    { "rm b.holling; sqlite3 b.holling 'CREATE TABLE t (x)'", "is not a Holling study" },
    { "rm b.holling; mkfifo b.holling", "is not a Holling study" },
    { "sqlite3 b.holling 'PRAGMA user_version = 3'", "is in format 3" },
    { "sqlite3 b.holling 'UPDATE runs SET seed = 2'", "a checksum does not match" },
    { "edit-study b.holling 'DROP TABLE stops'", "b.holling is damaged" },
    { "edit-study b.holling \"DELETE FROM chunks WHERE part = 'rows'\"", "b.holling is damaged" },
    { "edit-study b.holling \"UPDATE runs SET seed = '-1'\"", "a value of \"seed\" is wrong" },
    { "edit-study b.holling 'DROP TABLE stops; CREATE VIEW stops AS WITH RECURSIVE r (item, time) AS "
      "(SELECT 1, 1 UNION ALL SELECT 1, time + 1 FROM r) SELECT * FROM r'",
      "b.holling is damaged" },
    { "edit-study b.holling \"UPDATE runs SET model = 'gone'\"",
      "\"gone\" is not installed; --saved" },
    { "edit-study b.holling \"INSERT INTO parameters VALUES (1, 'old', '1')\"",
      "cannot repeat the run: no parameter \"old\"" },
  };

  check ("holling run boom-bust --steps 1 --save a.holling", 0, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *command = g_strdup_printf (
          "rm -f b.holling; cp a.holling b.holling; %s; holling replay b.holling", cases[i].spoil);

      check (command, 1, cases[i].cause);
    }
  check ("holling replay a.holling --run 2", 2, "has no run \"2\"");
  check ("holling run logistic --save a.csv", 2, "must end in .holling");
}

static void
test_wal_mode_opens (void)
{
  check (
      "holling run logistic --steps 3 --save 'wal?%41#.holling' && "
      "sqlite3 wal*.holling 'PRAGMA journal_mode = WAL; VACUUM' && holling replay wal*.holling --verify",
      0, "verified");
}

static void
test_damage_moves_no_run (void)
{
  check (
      "holling run logistic --steps 3 --name one --save a.holling > rows.csv && edit-study a.holling \"$("
      "for item in 2 3; do for table in items columns chunks runs parameters; do echo \""
      "CREATE TEMP TABLE t AS SELECT * FROM $table WHERE item = 1; UPDATE t SET item = $item; "
      "INSERT INTO $table SELECT * FROM t; DROP TABLE t;\"; done; done) "
      "UPDATE items SET name = 'three' WHERE item = 3\" && holling replay a.holling --verify && "
      "sqlite3 a.holling 'UPDATE runs SET seed = 7 WHERE item = 2'",
      0, "run 3 (three): verified");
  check ("holling replay a.holling --saved --run 1 -o one.csv && cmp rows.csv one.csv", 0,
         "unreadable: item 2 (one)");
  check ("holling replay a.holling --run three --verify", 0, "three: verified");
  check ("holling replay a.holling --run 2", 1, "choose a run by its name");
  check ("holling replay a.holling --verify", 1, "is damaged");
  check ("holling compare a.holling", 1, "is damaged");
  check ("holling replay a.holling --list > list", 1, "is damaged");
  assert_prints ("awk 'NR > 1 { print $1, $2 }' list", "1 one\n? three\n");
}

/* A limit on the size of files stands in for a full disk. */
static void
test_failed_save_keeps_the_old_study (void)
{
  check ("mkdir full; holling run logistic --steps 1 --save full/a.holling; cp full/a.holling old",
         0, NULL);
  check ("ulimit -f 200; holling run field --steps 1 --save full/a.holling", 1,
         "cannot write full/a.holling: File too large");
  assert_prints ("cmp old full/a.holling && ls -A full", "a.holling\n");
}

static void
test_compare_takes_a_study (void)
{
  g_autofree char *from_table = expect (
      "holling run lotka-volterra --set alpha=2 --until 30 --every 5 --name Fast --save a.holling | "
      "holling compare - --time time --prey prey --predator predator | awk '/ prey, predator / { $1 = \"\"; print }'",
      0, NULL);
  g_autofree char *from_study = expect ("holling compare a.holling", 0, NULL);

  hol_assert_contains (from_study, "a.holling: Fast");
  hol_assert_contains (from_table, "good");
  assert_prints (
      "holling compare a.holling | awk '/ prey, predator / { $1 = \"\"; $2 = \"\"; print }' | cut -c2-",
      from_table);
  assert_prints (
      "edit-study a.holling \"UPDATE runs SET model = 'gone', model_text = NULL\"; "
      "holling compare a.holling | awk '/ prey, predator / { $1 = \"\"; $2 = \"\"; print }' | cut -c2-",
      from_table);
  check ("holling compare a.holling --from 99", 2, "has no rows");
}

static void
test_start_grid_fills_a_grid (void)
{
  /* The mean of these is 0.25. R's write.csv() adds a header and the names of the rows. */
  hol_test_write_file ("plain.txt", "0 0.125 0.25\n0.375 0.5 0.25\n");
  hol_test_write_file ("r.csv",
                       "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,0.125,0.25\n\"2\",0.375,0.5,0.25\n");
  hol_test_write_file ("hole.csv", "0,0,0\n0,NA,0\n");

  assert_prints (SMALL_FIELD "--steps 0 --start-grid g=plain.txt --grids a.nc | cut -d, -f3",
                 "plants\n0.25\n");
  check (SMALL_FIELD "--steps 0 --start-grid g=r.csv --grids b.nc && cmp a.nc b.nc", 0, NULL);
  check (SMALL_FIELD "--steps 4 --start-grid g=a.nc --save a.holling && rm a.nc && "
                     "holling replay a.holling --verify",
         0, "verified");

  check ("holling run field --start-grid g=r.csv", 2, "width must be 3 and height must be 2");
  check (SMALL_FIELD "--start-grid g=hole.csv", 1, "hole.csv:2");
  check ("printf 'inf,0.5,0\\n0,0,0\\n0,0,0\\n' > bad.csv; " SMALL_FIELD "--start-grid g=bad.csv",
         1, "the first row has a cell");
  check (SMALL_FIELD "--start-grid grass=r.csv", 2, "no grid \"grass\"");
}

/* The field draws no random numbers as it steps, so its grids are all of its state. */
static void
test_last_grids_start_the_rest_of_a_run (void)
{
  g_autofree char *whole =
      expect (SMALL_FIELD "--steps 9 --grids whole.nc | tail -n 1 | cut -d, -f3-", 0, NULL);

  assert_prints (SMALL_FIELD "--steps 4 --grids a.nc > /dev/null; " SMALL_FIELD
                             "--steps 5 --seed 2 --start-grid g=a.nc --start-grid b=a.nc "
                             "--start-grid r=a.nc --start-grid f=a.nc | tail -n 1 | cut -d, -f3-",
                 whole);
}

static void
test_outputs_may_not_collide (void)
{
  hol_test_write_file ("mine.csv", "time,population\n0,1\n1,2\n2,4\n3,6\n4,7\n");
  check ("holling fit logistic mine.csv --curves ./mine.csv", 2, "is an input");
  check ("ln mine.csv linked.csv; holling fit logistic - --curves linked.csv < mine.csv", 2,
         "is an input");
  check (SMALL_FIELD "--steps 0 --grids b.nc --save a.holling", 0, NULL);
  check (SMALL_FIELD "--start-grid g=b.nc --grids b.nc", 2, "is an input");
  check ("holling replay a.holling -o a.holling", 2, "is an input");
  check ("holling run boom-bust -o same.csv --table sheep=./same.csv", 2, "two outputs");
  check ("holling run boom-bust --table sheep=other.csv > other.csv", 2, "two outputs");
  assert_prints ("wc -l < mine.csv; test ! -e same.csv", "6\n");
  check ("holling run boom-bust --steps 1 -o /dev/null --table sheep=/dev/null", 0, NULL);
  check ("holling run boom-bust --display foo=1", 2, "no display setting \"foo\"");
}

static void
test_sigterm_leaves_whole_rows_and_a_study (void)
{
  g_autoptr (GSubprocess) process = g_subprocess_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, "holling", "run",
      "logistic", "--steps", "1e15", "--save", "ended.holling", NULL);
  g_autofree char *rest = NULL;
  g_autofree char *again = NULL;
  char first;

  g_input_stream_read (g_subprocess_get_stdout_pipe (process), &first, 1, NULL, NULL);
  g_subprocess_send_signal (process, SIGTERM);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &rest, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_term_sig (process), ==, SIGTERM);

  again = expect ("holling replay ended.holling --verify", 0, "verified");
  g_assert_true (g_str_equal (again + 1, rest));
}

static void
test_video_has_a_frame_for_each_row (void)
{
  static const char *const endings[] = { "mp4", "webm", "gif" };

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      g_autofree char *command = g_strdup_printf (
          "f='-a b:$(c).%s'; holling run field --set width=30 --set height=4 --steps 3 --every 2 "
          "--video=\"$f\" > /dev/null && ffprobe -loglevel error -count_frames -of csv=p=0 "
          "-show_entries stream=nb_read_frames \"file:$f\"",
          endings[i]);

      assert_prints (command, "3\n");
    }

  check ("holling run field --video a.avi", 2, "must end in .mp4, .webm or .gif");
  check ("holling run logistic --video a.mp4", 2, "no world to draw");
  check ("h=$(command -v holling); PATH=/nowhere $h run field --video a.mp4", 1,
         "needs the program ffmpeg");
  check ("ln -s /dev/full full.webm; " SMALL_FIELD "--steps 1 --video full.webm", 1,
         "No space left on device");
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/replay/prints-what-the-run-printed", test_replay_prints_the_same);
  g_test_add_func ("/replay/any-difference-fails-verification", test_difference_fails_verification);
  g_test_add_func ("/replay/gl-run-says-what-it-cannot-promise",
                   test_gl_run_says_what_it_cannot_promise);
  g_test_add_func ("/replay/model-file-travels-in-the-study", test_model_file_travels_in_the_study);
  g_test_add_func ("/replay/code-is-run-only-if-the-user-names-it", test_code_is_run_only_if_named);
  g_test_add_func ("/replay/broken-run-keeps-its-rows", test_broken_run_keeps_its_rows);
  g_test_add_func ("/replay/wrong-files-get-their-cause", test_wrong_files_get_their_cause);
  g_test_add_func ("/compare/study-gives-the-numbers-of-its-csv", test_compare_takes_a_study);
  g_test_add_func ("/run/finished-run-prints-its-last-row-once",
                   test_finished_run_prints_its_last_row_once);
  g_test_add_func ("/run/failed-save-keeps-the-old-study", test_failed_save_keeps_the_old_study);
  g_test_add_func ("/run/start-grid-fills-a-grid", test_start_grid_fills_a_grid);
  g_test_add_func ("/run/last-grids-start-the-rest-of-a-run",
                   test_last_grids_start_the_rest_of_a_run);
  g_test_add_func ("/run/outputs-may-not-collide", test_outputs_may_not_collide);
  g_test_add_func ("/run/sigterm-leaves-whole-rows-and-a-study",
                   test_sigterm_leaves_whole_rows_and_a_study);
  g_test_add_func ("/run/video-has-a-frame-for-each-row", test_video_has_a_frame_for_each_row);
  g_test_add_func ("/study/one-in-wal-mode-opens", test_wal_mode_opens);
  g_test_add_func ("/study/damage-to-one-run-gives-no-other-its-number", test_damage_moves_no_run);
  return g_test_run ();
}
