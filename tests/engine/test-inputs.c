/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <engine/input/hol-driven-curve.h>
#include <engine/input/hol-input-file.h>
#include <engine/input/hol-recipe-inputs.h>
#include <engine/recipe/hol-recipe-encoding.h>

#define GROWTH "n' = r*n\npar r=0\ninit n=1\n@ total=10\n#: state n min=0\n"

/* Its integral to time 10 is 1.25 - 0.3 + 0.002 + 0.1 * 5.999. */
#define SEASONS "time,r\n0,0.5\n2.5,-0.2\n4,2\n4.001,0.1\n10,0.1\n"
#define GROWN exp (1.5519)

static char *
expect (const char *command, int status, const char *message)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  g_test_message ("%s\n%s", command, result->err);
  g_assert_cmpint (result->status, ==, status);
  hol_assert_contains (result->err, message);
  return g_steal_pointer (&result->out);
}

static void
check (const char *command, int status, const char *message)
{
  g_free (expect (command, status, message));
}

static HolRecipe *
new_driven (const char *model, const char *settings, const char *id, const char *table)
{
  HolRecipe *recipe = hol_test_new_recipe (model, settings, 1);
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;

  hol_test_write_file ("driver.csv", table);
  hol_recipe_read_input (recipe, hol_list_find (&recipe->model->schema->params, id), "driver.csv",
                         NULL, notes, NULL, &error);
  g_assert_no_error (error);
  return recipe;
}

static double
grow (const char *model, const char *settings, const char *table, double end)
{
  g_autoptr (HolRecipe) recipe = new_driven (model, settings, "r", table);
  g_autoptr (HolSimulation) simulation = hol_test_start_recipe (recipe, 1);
  g_autoptr (GError) error = NULL;

  hol_simulation_advance_toward (simulation, end, G_MAXUINT64, &error);
  g_assert_no_error (error);
  return hol_test_observe (simulation, "n");
}

static void
test_closed_form (void)
{
  static const char *const steps[] = { "dt=0.001", "dt=0.1", "dt=2", "dt=10" };

  hol_test_write_file ("g.ode", GROWTH);
  g_assert_cmpfloat_with_epsilon (grow ("g.ode", "dt=3", SEASONS, 10) / GROWN, 1, 1e-7);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autofree char *field = g_strconcat (steps[i], " width=3 height=2 start=uniform", NULL);
      g_autofree char *noise = g_strconcat (steps[i], " sigma_n=0", NULL);

      g_assert_cmpfloat_with_epsilon (grow ("g.ode", steps[i], SEASONS, 10) / GROWN, 1, 1e-7);
      g_assert_cmpfloat_with_epsilon (grow ("g.ode@field", field, SEASONS, 10) / GROWN, 1, 1e-4);
      g_assert_cmpfloat_with_epsilon (grow ("g.ode@noise", noise, SEASONS, 10) / GROWN, 1, 1e-4);
    }
}

/* Each of 100,000 survives with the chance exp(-0.7), so the share has a deviation of 0.0016. */
static void
test_individuals (void)
{
  static const char deaths[] = "time,r\n0,0\n1,0.5\n2,0\n7,0.1\n9,0\n10,0\n";

  hol_test_write_file ("d.ode", "n' = -r*n\npar r=1\ninit n=1\n");
  g_assert_cmpfloat_with_epsilon (
      grow ("d.ode@individuals", "dt=10 system_size=100000", deaths, 10), exp (-0.7), 4 * 0.0016);
  g_assert_cmpfloat_with_epsilon (
      grow ("d.ode@lattice", "dt=5 system_size=1000 width=10 height=10 start=uniform", deaths, 10),
      exp (-0.7), 4 * 0.0016);
}

static void
test_map (void)
{
  hol_test_write_file ("m.ode", "n(t+1) = r*n\npar r=1\ninit n=1\n");
  g_assert_cmpfloat (grow ("m.ode", NULL, "time,r\n0,2\n1.5,3\n3,5\n", 4), ==, 2 * 2 * 3 * 5);
}

static void
test_dates (void)
{
  hol_test_write_file ("y.ode", GROWTH "#: model time_unit=weeks\n");
  g_assert_cmpfloat_with_epsilon (
      grow ("y.ode", NULL, "date,Temperature (C)\n2020-02-22,-1\n2020-03-07,3\n2020-03-14,0\n", 3),
      G_E, 1e-7);
}

static void
test_as_a_slider (void)
{
  g_autofree char *driven = NULL;
  g_autofree char *moved = NULL;

  hol_test_write_file ("k.csv", "step,other,kill_chance\n0,1,0.4\n7,1,0.1\n19,1,0.1\n");
  driven = expect ("holling run boom-bust --steps 20 --input kill_chance=k.csv", 0, "");
  moved = expect ("holling run boom-bust --steps 20 --set kill_chance=0.4 --at 7:kill_chance=0.1",
                  0, "");
  g_assert_cmpstr (driven, ==, moved);
  check ("holling check boom-bust --steps 20 --input kill_chance=k.csv", 0, "");
}

static void
test_going_on (void)
{
  static const char *const models[] = { "g.ode", "g.ode@individuals" };

  hol_test_write_file ("g.ode", GROWTH);
  for (guint i = 0; i < G_N_ELEMENTS (models); i++)
    {
      g_autoptr (HolRecipe) recipe =
          new_driven (models[i], "dt=1", "r", "time,r\n0,0.5\n2.5,0\n4,0.2\n4.5,0.1\n10,0\n");
      g_autoptr (GBytes) text = hol_recipe_encode (recipe);
      g_autoptr (HolRecipe) decoded = hol_recipe_decode (text, recipe->model, NULL);
      g_autoptr (HolSimulation) whole = hol_test_start_recipe (recipe, 1);
      g_autoptr (HolSimulation) rest = NULL;
      g_autoptr (GError) error = NULL;

      hol_test_advance (whole, 3);
      rest = hol_simulation_resume (decoded, hol_world_copy (hol_simulation_get_world (whole)), 0,
                                    1, NULL);
      hol_test_advance (whole, 7);
      hol_test_advance (rest, 7);
      g_assert_cmpfloat (hol_test_observe (rest, "n"), ==, hol_test_observe (whole, "n"));

      g_assert_false (hol_simulation_advance (rest, 5, &error));
      hol_assert_contains (error->message, "from time 0 to 10, but the run needs it at 11");
      g_assert_cmpuint (hol_simulation_get_world (rest)->step, ==, 10);
    }
}

static void
test_stored (void)
{
  hol_test_write_file ("g.ode", GROWTH);
  hol_test_write_file ("s.csv", SEASONS);
  check ("holling run g.ode --input r=s.csv --save s.holling > rows.csv && "
         "holling sweep g.ode --input r=s.csv --vary n=1,2 -o kept && cp s.csv same.csv && "
         "holling sweep g.ode --input r=same.csv --vary n=1,2 -o kept",
         0, "");
  check ("sed -i s/0.5/0.6/ s.csv; holling sweep g.ode --input r=s.csv --vary n=1,2 -o kept", 2,
         "r comes from s.csv");
  check ("rm s.csv same.csv; holling replay s.holling --verify | cmp - rows.csv", 0, "verified");
  check ("grep -q ',4.72043' kept/*.csv && grep -q ',9.44086' kept/*.csv", 0, "");
}

static void
test_refusals (void)
{
  hol_test_write_file ("g.ode", GROWTH "#: par r min=-1\n");
  hol_test_write_file ("s.csv", SEASONS);
  hol_test_write_file ("late.csv", "time,r\n1,1\n10,1\n");
  hol_test_write_file ("gap.csv", "time,r\n0,1\n3,NA\n10,1\n");
  hol_test_write_file ("twice.csv", "time,r\n0,1\n3,1\n3,2\n10,1\n");
  hol_test_write_file ("low.csv", "time,r\n0,1\n3,-2\n10,1\n");
  hol_test_write_file ("two.csv", "time,a,b\n0,1,0\n10,2,0\n");

  check ("holling run g.ode --input r=s.csv --until 10.01", 2, "needs it at 10.01");
  check ("holling sweep g.ode --input r=s.csv --until 11 --vary n=1,2 -o no", 2, "needs it at 11");
  check ("holling run g.ode --input r=late.csv", 2, "starts at 0");
  check ("holling run g.ode --input r=gap.csv", 1, "no value at time 3");
  check ("holling run g.ode --input r=twice.csv", 1, "two rows at time 3");
  check ("holling run g.ode --input r=low.csv", 2, "low.csv: at time 3");
  check ("holling run g.ode --input r=two.csv", 2, "it has a, b");
  check ("holling run g.ode --input r=two.csv#b | tail -n 1 | grep ',10,1$'", 0, "");
  check ("holling run g.ode --input n=s.csv", 2, "cannot follow a series");
  check ("holling run g.ode --input r=s.csv --set r=1", 2, "cannot be set");
  check ("holling run g.ode --input r=s.csv --at 2:r=1", 2, "cannot be set");
  check ("holling sweep g.ode --input r=s.csv --vary r=1,2 -o no", 2, "cannot be set");
  check ("holling run g.ode --input r=s.csv -o s.csv", 2, "is an input");
}

/* The growth rate is 1 until time 0.25, and then -2. */
static void
test_mean_field (void)
{
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  g_autoptr (HolSeries) like = hol_series_new (NULL);
  g_autoptr (HolSeries) curve = NULL;
  g_autoptr (HolTestResult) result = NULL;

  hol_test_write_file ("free.ode", "n' = r*n\npar r=0\ninit n=1000\n@ total=1, dt=0.1\n");
  hol_test_write_file ("turn.csv", "time,r\n0,1\n0.25,-2\n1,-2\n");
  recipe = hol_test_new_recipe ("free.ode@individuals", NULL, 1);
  g_assert_true (hol_recipe_read_input (recipe, hol_list_find (&recipe->model->schema->params, "r"),
                                        "turn.csv", NULL, notes, NULL, NULL));
  hol_series_add_column (like, "n", "n", NULL, HOL_ROLE_NONE);
  hol_series_append (like, 0.13, (double[]){ 0 });
  hol_series_append (like, 1, (double[]){ 0 });

  curve = hol_recipe_trace_driven_curve (recipe, recipe->model->ode, recipe->values, like);
  g_assert_cmpuint (hol_series_get_n_rows (curve), ==, 2);
  g_assert_cmpfloat_with_epsilon (hol_test_get_values (curve, "n")[0], 1000 * exp (0.13), 1e-6);
  g_assert_cmpfloat_with_epsilon (hol_test_get_values (curve, "n")[1], 1000 * exp (-1.25), 1e-6);

  result = hol_test_shell (
      "holling run free.ode@individuals --input r=turn.csv --plot n.svg && grep -q dasharray n.svg && "
      "holling run free.ode@individuals --input r=turn.csv --save turn.holling && "
      "holling compare turn.holling --json | grep -q '\"mode\" *: \"fitted'");
  g_assert_cmpint (result->status, ==, 0);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/series/a-driven-growth-rate-gives-its-closed-form-at-any-dt",
                   test_closed_form);
  g_test_add_func ("/series/individuals-feel-changes-within-a-step", test_individuals);
  g_test_add_func ("/series/a-map-takes-the-value-at-the-start-of-its-step", test_map);
  g_test_add_func ("/series/dates-become-the-time-of-the-model", test_dates);
  g_test_add_func ("/series/agents-take-it-as-they-take-a-slider", test_as_a_slider);
  g_test_add_func ("/series/a-copy-goes-on-alike-until-it-ends", test_going_on);
  g_test_add_func ("/series/studies-and-sweeps-hold-its-contents", test_stored);
  g_test_add_func ("/series/refusals-name-the-cause", test_refusals);
  g_test_add_func ("/series/the-mean-field-curve-follows-it-too", test_mean_field);
  return g_test_run ();
}
