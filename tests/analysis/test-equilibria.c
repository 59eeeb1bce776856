/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <analysis/phase/hol-portrait.h>
#include <hol-test.h>
#include <math.h>

/* @model is an id, or else the text of an equation file. */
static HolRecipe *
new_recipe (const char *model, const char *settings)
{
  if (strchr (model, '=') == NULL)
    return hol_test_new_recipe (model, settings, 1);

  hol_test_write_file ("model.ode", model);
  return hol_test_new_recipe ("model.ode", settings, 1);
}

static GPtrArray *
find (const char *model, const char *settings)
{
  g_autoptr (HolRecipe) recipe = new_recipe (model, settings);
  g_autoptr (GError) error = NULL;
  GPtrArray *found = hol_equilibria_find (recipe->model->system, recipe->model->schema,
                                          recipe->values, NULL, &error);

  g_assert_no_error (error);
  return found;
}

static const HolEquilibrium *
get (GPtrArray *found, guint index)
{
  g_assert_cmpuint (index, <, found->len);
  return g_ptr_array_index (found, index);
}

static HolEigenvalue
get_eigenvalue (const HolEquilibrium *equilibrium, guint index)
{
  return g_array_index (equilibrium->eigenvalues, HolEigenvalue, index);
}

static void
assert_kinds (const char *model, const char *settings, const char *expected)
{
  g_autoptr (GPtrArray) found = find (model, settings);
  g_autoptr (GString) kinds = g_string_new (NULL);

  for (guint i = 0; i < found->len; i++)
    g_string_append_printf (kinds, "%s%s", i > 0 ? ", " : "",
                            hol_equilibrium_kind_get_id (get (found, i)->kind));
  g_assert_cmpstr (kinds->str, ==, expected);
}

static void
assert_at (const HolEquilibrium *equilibrium, double x, double y)
{
  g_assert_cmpfloat (fabs (equilibrium->state[0] - x), <=, 1e-12 * fabs (x));
  g_assert_cmpfloat (fabs (equilibrium->state[1] - y), <=, 1e-12 * fabs (y));
}

static void
test_lotka_volterra (void)
{
  g_autoptr (GPtrArray) found = find ("lotka-volterra", "alpha=1 beta=0.1 gamma=0.5 delta=0.02");

  assert_kinds ("lotka-volterra", NULL, "centre, saddle");
  assert_at (get (found, 0), 25, 10);
  assert_at (get (found, 1), 0, 0);
  g_assert_cmpfloat (get_eigenvalue (get (found, 0), 0).real, ==, 0);
  g_assert_cmpfloat_with_epsilon (get_eigenvalue (get (found, 0), 0).imaginary, sqrt (0.5), 1e-12);
  g_assert_cmpfloat (get_eigenvalue (get (found, 1), 0).real, ==, 1);
  g_assert_cmpfloat (get_eigenvalue (get (found, 1), 1).real, ==, -0.5);
}

static void
test_enrichment (void)
{
  static const double cases[][4] = { { 1, 1, 0.6, 0.2 }, { 0.03, 0.4, 0.25, 0.35 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const double *c = cases[i];
      double prey = c[3] / (c[0] * (c[2] - c[3] * c[1]));
      double threshold = 2 * prey + 1 / (c[0] * c[1]);
      static const char *const expected[] = { "stable focus, saddle, saddle",
                                              "centre, saddle, saddle",
                                              "unstable focus, saddle, saddle" };

      for (int side = -1; side <= 1; side++)
        {
          g_autofree char *settings =
              g_strdup_printf ("attack=%g handling=%g efficiency=%g mortality=%g K=%.17g", c[0],
                               c[1], c[2], c[3], threshold * (1 + side * 1e-5));

          assert_kinds ("rosenzweig-macarthur", settings, expected[side + 1]);
        }
    }
}

static void
test_competition (void)
{
  assert_kinds ("competition", NULL, "stable node, saddle, saddle, unstable node");
  assert_kinds ("competition", "preset=exclusion", "stable node, saddle, unstable node");
  assert_kinds ("competition", "preset=priority",
                "saddle, stable node, stable node, unstable node");
}

/* Each species limits itself more than the rest together do, so every subset can coexist. */
static char *
write_community (guint n_species)
{
  GString *text = g_string_new ("total = 0");

  for (guint i = 0; i < n_species; i++)
    g_string_append_printf (text, " + n%u", i);
  for (guint i = 0; i < n_species; i++)
    g_string_append_printf (text, "\nn%u' = n%u*(1 - n%u - 0.01*total)\ninit n%u=0.1", i, i, i, i);
  return g_string_free (text, FALSE);
}

static void
test_communities (void)
{
  g_autofree char *small = write_community (7);
  g_autofree char *large = write_community (25);
  g_autoptr (GPtrArray) all = find (small, NULL);
  g_autoptr (GPtrArray) some = find (large, NULL);

  g_assert_cmpuint (all->len, ==, 1 << 7);
  for (guint i = 0; i < all->len; i++)
    g_assert_cmpint (get (all, i)->kind == HOL_EQUILIBRIUM_STABLE_NODE, ==, i == 0);
  g_assert_cmpint (get (some, 0)->kind, ==, HOL_EQUILIBRIUM_STABLE_NODE);
  assert_at (get (some, 0), 0.8, 0.8);
}

static void
test_units (void)
{
  g_autoptr (GPtrArray) found =
      find ("x' = x*(1e-6 - 1e3*y)\ny' = y*(1e-15*x - 1e-6)\ninit x=1e8, y=1e-8", NULL);

  g_assert_cmpuint (found->len, ==, 2);
  g_assert_cmpint (get (found, 0)->kind, ==, HOL_EQUILIBRIUM_CENTRE);
  assert_at (get (found, 0), 1e9, 1e-9);
}

static void
test_awkward_roots (void)
{
  assert_kinds ("x' = x*(x/20 - 1)*(1 - x/100)", NULL, "unstable node, stable node, stable node");
  assert_kinds ("x' = x*(1 - x) - 0.25", NULL, "undetermined");
  assert_kinds ("x' = -x^3", NULL, "undetermined");
  assert_kinds ("x' = sqrt(x) - x", NULL, "stable node, undetermined");
  assert_kinds ("x' = -1e6*x\ny' = 1e-3*(1 - y)", NULL, "stable node");
  assert_kinds ("x' = 10*(y - x)\ny' = x*(28 - z) - y\nz' = x*y - 8*z/3", NULL,
                "saddle focus, saddle focus, saddle");
}

static void
test_no_roots (void)
{
  assert_kinds ("x' = 1", NULL, "");
  assert_kinds ("x' = 1/x", NULL, "");
  assert_kinds ("x' = exp(-x)", NULL, "");
  assert_kinds ("x' = 1 - tanh(x)", NULL, "");
  assert_kinds ("x' = x^2 + 1e-6", NULL, "");
}

static void
test_continua (void)
{
  assert_kinds ("competition", "K1=80 alpha12=1 alpha21=1", "continuum, unstable node");
  assert_kinds ("s' = -s*i\ni' = s*i - 0.3*i\nr' = 0.3*i\ninit s=1, i=0.01", NULL, "continuum");
  assert_kinds ("s' = 0.3*i - s*i\ni' = s*i - 0.3*i\ninit s=1, i=0.01", NULL,
                "continuum, continuum");
  assert_kinds ("x' = 0", NULL, "continuum");
}

static void
test_command (void)
{
  g_autoptr (HolTestResult) json = hol_test_shell (
      "holling equilibria logistic --set K=50 --set r=2 --json --plot line.svg | tr -d ' \n'");
  g_autoptr (HolTestResult) plane =
      hol_test_shell ("holling equilibria hastings-powell --axes x,z --plot plane.svg");
  g_autofree char *picture = hol_test_read_file ("plane.svg");

  hol_assert_contains (json->out, "[{\"state\":{\"population\":50.0},"
                                  "\"eigenvalues\":[[-2.0,0.0]],\"kind\":\"stablenode\"}");
  g_assert_cmpint (plane->status, ==, 0);
  hol_assert_contains (picture, ">Resource nullcline<");
  hol_assert_contains (picture, ">Slice at Consumer = 0.125<");
}

static void
test_rules_and_methods (void)
{
  assert_kinds ("n'=n*(1-n)-0.3*(n>0.5)\ninit n=1", NULL, "held, unstable node");
  assert_kinds ("n'=n*(1-n)-0.2\ninit n=1\n#: state n min=0", NULL,
                "unstable node, stable node, held");
  assert_kinds ("n'=1e-8*n*(1-n/1e12)*(n/1e3-1)\ninit n=1e5", NULL,
                "unstable node, stable node, stable node");
  assert_kinds ("n'=2.3*n*(1-n)\n@ meth=euler,dt=1", NULL, "unstable node, unstable node");
  assert_kinds ("n'=2.3*n*(1-n)\n@ meth=euler,dt=1", "dt=0.8", "stable node, unstable node");
  assert_kinds ("n'=n*n/(n+p)-2*n\np'=-p\n#: state n min=0", NULL, "undetermined");
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "echo \"x' = sin(t) - x\" > forced.ode; holling equilibria forced.ode", "the time" },
    { "holling equilibria wolf-sheep", "no differential equations" },
    { "holling equilibria field", "its states are grids" },
    { "holling equilibria lotka-volterra --axes prey,prey", "two different states" },
    { "holling equilibria lotka-volterra --axes prey,predatr", "predator" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (HolTestResult) result = hol_test_shell (cases[i][0]);

      g_assert_cmpint (result->status, ==, 2);
      hol_assert_contains (result->err, cases[i][1]);
    }
}

static HolPortrait *
paint (const char *model, const char *settings)
{
  g_autoptr (HolRecipe) recipe = new_recipe (model, settings);

  return hol_portrait_new (
      &(HolPortraitRequest){
          recipe->model->system, recipe->model->schema, recipe->values, { 0, 1 } },
      NULL);
}

static void
test_nullclines (void)
{
  g_autoptr (HolPortrait) portrait = paint ("rosenzweig-macarthur", NULL);

  /* Each is one curve and one axis. */
  for (guint axis = 0; axis < 2; axis++)
    {
      const HolPath *path = portrait->nullclines[axis];
      guint n_curves = 0;

      g_assert_cmpuint (path->x->len, >, 100);
      for (guint i = 0; i < path->x->len; i++)
        {
          double x = g_array_index (path->x, double, i);
          double y = g_array_index (path->y, double, i);

          if (isnan (x))
            n_curves++;
          else if (axis == 0 && x != 0)
            g_assert_cmpfloat_with_epsilon (y, (1 - x / 2.5) * (1 + x), 1e-5);
          else if (axis == 1 && y != 0)
            g_assert_cmpfloat_with_epsilon (x, 0.5, 1e-5);
        }
      g_assert_cmpuint (n_curves, ==, 2);
    }
}

static void
test_poles (void)
{
  g_autoptr (HolPortrait) portrait =
      paint ("x' = 1/(x - 0.33)\ny' = heav(x - 0.4) - 0.5\ninit x=1, y=1", NULL);

  g_assert_cmpuint (portrait->nullclines[0]->x->len, ==, 0);
  g_assert_cmpuint (portrait->nullclines[1]->x->len, ==, 0);
}

/* Forty like competitors. Where m are present, each is at 1/(1 + c(m - 1)), and the eigenvalues are
 * -1, then -(1 - c) times that m - 1 times over, and plus the same for each that is absent. */
static void
test_many_competitors (void)
{
  g_autoptr (GPtrArray) found =
      find ("x[0..39]' = x[j]*(1 - 0.75*x[j] - 0.25*sum(0,39)of(shift(x0, i')))\n"
            "init x[0..39]=0.5\n#: state x[0..39] min=0",
            NULL);

  g_assert_cmpuint (found->len, >, 42);
  g_assert_cmpint (get (found, 0)->kind, ==, HOL_EQUILIBRIUM_STABLE_NODE);
  for (guint k = 0; k + 1 < found->len; k++)
    {
      guint m = 0;
      double size;

      for (guint i = 0; i < 40; i++)
        m += get (found, k)->state[i] != 0;
      size = 1 / (1 + 0.25 * (m - 1));
      for (guint i = 0; i < 40; i++)
        {
          if (get (found, k)->state[i] != 0)
            g_assert_cmpfloat_with_epsilon (get (found, k)->state[i], size, 1e-12);
          g_assert_cmpfloat_with_epsilon (get_eigenvalue (get (found, k), i).real,
                                          i == 39 ? -1 : (i < 40 - m ? 0.75 : -0.75) * size, 1e-10);
        }
    }
}

/* Forty species that do not interact. The odd ones die out, too slowly for the run to show it, and
 * two of the even ones are not there at the start. */
static void
test_survivors (void)
{
  g_autoptr (GPtrArray) found = find ("x[0..39]' = x[j]*(0.01 - 0.02*mod([j], 2) - 0.01*x[j])\n"
                                      "init x[0..2]=0\ninit x[3..39]=0.01\n#: state x[0..39] min=0",
                                      NULL);
  guint n_stable = 0;

  for (guint k = 0; k < found->len; k++)
    if (get (found, k)->kind == HOL_EQUILIBRIUM_STABLE_NODE)
      {
        n_stable++;
        for (guint i = 0; i < 40; i++)
          g_assert_cmpfloat_with_epsilon (get (found, k)->state[i], 1 - i % 2, 1e-12);
      }
  g_assert_cmpuint (n_stable, ==, 1);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/equilibria/the-kind-is-what-a-run-would-show", test_rules_and_methods);
  g_test_add_func ("/equilibria/lotka-volterra-has-a-centre-and-a-saddle", test_lotka_volterra);
  g_test_add_func ("/equilibria/enrichment-destabilises-where-theory-says", test_enrichment);
  g_test_add_func ("/equilibria/competition-has-its-textbook-outcomes", test_competition);
  g_test_add_func ("/equilibria/each-subcommunity-is-found-once", test_communities);
  g_test_add_func ("/equilibria/units-do-not-matter", test_units);
  g_test_add_func ("/equilibria/awkward-roots-are-found-once", test_awkward_roots);
  g_test_add_func ("/equilibria/a-small-rate-is-not-a-root", test_no_roots);
  g_test_add_func ("/equilibria/a-line-of-them-is-reported-once", test_continua);
  g_test_add_func ("/equilibria/command-prints-and-plots", test_command);
  g_test_add_func ("/equilibria/command-refuses-with-a-reason", test_refusals);
  g_test_add_func ("/nullclines/lie-where-theory-says", test_nullclines);
  g_test_add_func ("/nullclines/are-not-drawn-at-poles-or-jumps", test_poles);
  g_test_add_func ("/equilibria/of-forty-competitors-are-as-theory-gives", test_many_competitors);
  g_test_add_func ("/equilibria/the-community-that-lasts-is-found", test_survivors);
  return g_test_run ();
}
