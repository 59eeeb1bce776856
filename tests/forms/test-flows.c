/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <equation/flows/hol-flows.h>
#include <hol-test.h>

#define PARAMS "\npar a=1, b=2, g=3, k=4, m=5\n"

static HolModel *
parse (const char *text, GError **error)
{
  g_autofree char *whole = g_strconcat (text, PARAMS, NULL);

  return hol_catalog_parse (hol_test_get_catalog (), "model.ode", whole, error);
}

static char *
list_flows (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HolModel) model = parse (text, &error);
  g_autoptr (HolFlows) flows = NULL;
  GString *list = g_string_new (NULL);

  g_assert_no_error (error);
  flows = hol_flows_new (model->system, model->schema, &error);
  g_assert_no_error (error);

  for (guint i = 0; i < flows->list->len; i++)
    {
      g_autofree char *changes =
          hol_flow_describe_changes (hol_flows_get (flows, i), model->system);

      g_string_append_printf (list, "%s%s at %s", i > 0 ? "; " : "", changes,
                              hol_flows_get (flows, i)->text);
    }
  return g_string_free (list, FALSE);
}

static const char *const listings[][3] = {
  { "a-shared-term-moves-an-individual", "s' = -b*s*i\ni' = i*(s*b - g)\nr' = g*i",
    "s -> i at b*s*i; i -> r at g*i" },
  { "brackets-are-multiplied-out", "n' = a*n*(1 - n/k)", "-> n at a*n; n -> at a*n*n/k" },
  { "births-and-deaths-never-cancel", "n' = 2*n - n + (b - b)*n",
    "-> n at 2*n; n -> at n; -> n at b*n; n -> at b*n" },
  { "a-whole-factor-moves-several", "x' = -2*k*x*x\ny' = k*x^2", "2 x -> y at k*x*x" },
  { "any-other-factor-is-another-flow", "x' = -2*x*y\ny' = 3*x*y", "x -> at 2*x*y; -> y at 3*x*y" },
  { "equal-terms-pair-off-first", "i' = -0.2*i - 0.1*i\nr' = 0.1*i\nd' = 0.2*i",
    "i -> d at 0.2*i; i -> r at 0.1*i" },
  { "a-divisor-stays-whole-in-any-order", "x' = -x*y/(1 + a*b*x)\ny' = y/(x*b*a + 1)*x",
    "x -> y at x*y/(1 + a*b*x)" },
  { "a-function-stays-whole", "x' = exp(-(x - a)) - min(x, k)*mod(t, 2)/(a*b) + (x > 1)",
    "-> x at exp(-(x - a)); x -> at min(x, k)*mod(t, 2)/a/b; -> x at (1 < x)" },
  { "a-power-of-a-sum-gathers-like-terms", "x' = (1 - x)^2",
    "-> x at 1; x -> at 2*x; -> x at x*x" },
  { "a-loss-that-is-shared-out-moves-one-at-a-time",
    "i' = -i\nr' = 0.99*i\nd' = 0.01*i\nc' = 0.01*i", "i -> r at 0.99*i; i -> d + c at 0.01*i" },
  { "so-does-diffusion", "x' = a*(y - x)\ny' = a*(x - 2*y + z)\nz' = a*(y - z)",
    "y -> x at a*y; x -> y at a*x; z -> y at a*z; y -> z at a*y" },
  { "prey-are-not-eaten-in-hundreds", "n' = -0.1*n*p\np' = 0.001*n*p",
    "n -> at 0.1*n*p; -> p at 0.001*n*p" },
  { "those-who-meet-leave-together", "x' = -x*y\ny' = -x*y\nz' = 2*x*y", "x + y -> 2 z at x*y" },
  { "a-share-goes-straight-where-it-ends", "i' = -g*i\nr' = (1 - a)*g*i\nd' = a*g*i",
    "i -> r at g*i - a*g*i; i -> d at a*g*i" },
  { "however-its-loss-is-written", "d' = a*g*i\nr' = (1 - a)*g*i\ni' = -(1 - a)*g*i - a*g*i",
    "i -> d at a*g*i; i -> r at g*i - a*g*i" },
  { "and-so-does-a-share-of-a-share", "i' = -i\nr' = (1 - a)*(1 - b)*i\nd' = a*i\nq' = (1 - a)*b*i",
    "i -> r at i - b*i - a*i + a*b*i; i -> q at b*i - a*b*i; i -> d at a*i" },
  { "a-lockdown-cures-nobody", "f = b*(1 - a*(i > 9))*s*i\ns' = -f\ni' = f",
    "s -> i at b*s*i - b*a*(9 < i)*s*i" },
  { "nor-does-a-change-of-rate", "f = (b + (a - b)*(t > 9))*s*i\ns' = -f\ni' = f",
    "s -> i at b*s*i + a*(9 < t)*s*i - b*(9 < t)*s*i" },
  { "crowded-adults-have-fewer-young", "j' = b*x*(1 - x/k)\ny' = b*x*x*x - m*x\nx' = 0",
    "-> j at b*x - b*x*x/k; -> y at b*x*x*x - m*x" },
  { "a-square-of-others-never-takes", "x' = (y - z)^2\ny' = 0\nz' = 0",
    "-> x at y*y - 2*y*z + z*z" },
  { "immigrants-reach-patches-apart-and-are-counted", "x' = a - x\nc' = a\ny' = a - y",
    "-> x + c at a; x -> at x; -> y at a; y -> at y" },
  { "so-do-quotas", "x' = -a - b*p\ny' = -a - b*p\np' = 0",
    "x -> at a; x -> at b*p; y -> at a; y -> at b*p" },
  { "deaths-are-no-share-of-births", "n' = n*(1 - a - n)", "-> n at n; n -> at a*n; n -> at n*n" },
  { "a-season-stays-whole", "n' = (b*(1 - a*cos(2*pi*t)) - g)*n",
    "-> n at b*(1 - a*cos(6.283185307179586*t))*n; n -> at g*n" },
  { "a-logarithm-that-changes-sign-is-births-less-deaths", "x' = a*x*ln(k/x)",
    "-> x at a*x*ln(1 + k/x); x -> at a*x*ln(1 + x/k)" },
  { "one-that-does-not-stays-whole", "x' = a*ln(1 + x) - x*ln(k/x)^2",
    "-> x at a*ln(1 + x); x -> at x*ln(k/x)*ln(k/x)" },
  { "a-choice-that-changes-sign-is-taken-apart", "x' = if(t < 9)then(a*x*(1 - x/k))else(-m*x)",
    "-> x at a*(t < 9)*x; x -> at a*(t < 9)*x*x/k; x -> at m*(9 <= t)*x" },
  { "so-is-the-least-of-two", "x' = x*min(1 - x, k)",
    "-> x at x*((1 - x) < k); x -> at x*((1 - x) < k)*x; -> x at k*x*(k <= (1 - x))" },
  { "a-saturating-intake-bears-no-prey", "f = p*(1 - exp(-a*x))\nx' = -f\np' = f",
    "x -> p at p*(1 - exp((-a)*x))" },
  { "nor-does-a-smooth-threshold", "x' = -m*x*(1 + tanh(x - k))/2",
    "x -> at 0.5*m*x*(1 + tanh(x - k))" },
  { "a-curve-that-changes-sign-is-taken-apart", "x' = x*(exp(1 - x) - 1)",
    "-> x at x*exp(1 - x); x -> at x" },
  { "nor-does-a-clumped-search", "f = p*(1 - (1 + x/k)^(-k))\nx' = -f\np' = f",
    "x -> p at p*(1 - (1 + x/k)^(-k))" },
  { "a-step-in-a-rate-stays-whole", "x' = x*(1 + e*tanh(k - x)) - m*x\npar e=0.5",
    "-> x at x*(1 + e*tanh(k - x)); x -> at m*x" },
  { "deaths-that-fade-are-still-deaths", "x' = x*(1 - e*exp(-x))\npar e=0.5",
    "-> x at x; x -> at e*x*exp(-x)" },
  { "a-curve-that-is-switched-off-is-taken-apart", "x' = x*(2 - exp(e*x))\npar e=0",
    "-> x at 2*x; x -> at x*exp(e*x)" },
  { "so-is-a-logarithm", "x' = x*ln(k/(1 + e*x))\npar e=0",
    "-> x at x*ln(1 + k/(1 + e*x)); x -> at x*ln(1 + (1 + e*x)/k)" },
  { "and-a-branch-that-is-not-the-default", "x' = if(k > 9)then(x*(1 - x))else(x)",
    "-> x at (9 < k)*x; x -> at (9 < k)*x*x; -> x at (k <= 9)*x" },
  { "a-choice-hides-no-deaths", "x' = if(x > 9)then(g*x - b*x)else(0)",
    "-> x at g*(9 < x)*x; x -> at b*(9 < x)*x" },
  { "nor-a-move", "x' = if(t < 9)then(-a*x)else(0)\ny' = if(t < 9)then(a*x)else(0)",
    "x -> y at a*(t < 9)*x" },
  { "a-harvest-of-the-surplus-bears-none", "x' = -if(x > k)then(a*(x - k))else(0)",
    "x -> at if(k < x)then(a*(x - k))else(0)" },
  { "a-rate-of-0-has-none", "x' = 0*x", "" },
  { "declared-ones-take-their-place",
    "s' = m*(s + i) - m*s - b*s*i\ni' = b*s*i - m*i\n#: flow infection: s + i -> 2 i at b*s*i\n"
    "#: flow birth: -> s at m*(s + i)\n#: flow s -> at m*s\n#: flow death of the sick: i -> at m*i",
    "s -> i at b*s*i; -> s at m*(s + i); s -> at m*s; i -> at m*i" },
  { "they-may-add-up-only-by-algebra",
    "x' = a\n#: flow -> x at a*x/(1 + x)\n#: flow -> x at a/(1 + x)",
    "-> x at a*x/(1 + x); -> x at a/(1 + x)" },
};

static void
test_listing (gconstpointer data)
{
  const char *const *listing = data;
  g_autofree char *found = list_flows (listing[1]);

  g_assert_cmpstr (found, ==, listing[2]);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "s' = -b*s*i\ni' = b*s*i - g*i\n#: flow s -> i at b*s*i",
      "do not add up to the equation of i; they lack -g*i" },
    { "x' = a - 2*x\n#: flow -> x at a\n#: flow x -> at 2.001*x", "they lack 0.001*x" },
    { "x' = a - (x > 5000)\n#: flow -> x at a", "they lack -(5000 < x)" },
    { "x' = a\n#: flow -> y at a", "\"y\"" },
    { "x' = a\n#: flow -> 1.5 x at a", "a whole number of individuals" },
    { "x' = a\n#: flow x at a", "\"->\"" },
    { "x' = a\n#: flow -> x a", "\"at\"" },
    { "x' = a\n#: flow -> x at c", "\"c\"" },
    { "x' = a\n#: flow x -> x at a", "changes no state" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (parse (cases[i][0], &error));
      hol_assert_contains (error->message, cases[i][1]);
    }
}

static void
test_limit (void)
{
  g_autoptr (GString) text = g_string_new ("f0 = x + a\n");
  g_autoptr (GError) error = NULL;
  g_autoptr (HolModel) model = NULL;

  for (guint i = 1; i < 60; i++)
    g_string_append_printf (text, "f%u = f%u + f%u\n", i, i - 1, i - 1);
  g_string_append (text, "x' = f59");

  model = parse (text->str, &error);
  g_assert_no_error (error);
  g_assert_null (hol_flows_new (model->system, model->schema, &error));
  g_assert_error (error, HOL_ERROR, HOL_ERROR_LIMIT);
}

static void
append_formula (GString *text, GRand *random, guint depth)
{
  static const char *const leaves[] = { "x", "y", "a", "b", "t", "2", "0.3" };
  static const char *const patterns[] = { "($ + $)",       "($ - $)",   "$*$",
                                          "$/(1 + ($)^2)", "(-$)",      "sin($)",
                                          "max($, $)",     "($ < (2))", "2^(cos($))" };
  const char *pattern = depth > 0 ? patterns[g_rand_int_range (random, 0, G_N_ELEMENTS (patterns))]
                                  : leaves[g_rand_int_range (random, 0, G_N_ELEMENTS (leaves))];

  for (const char *c = pattern; *c != '\0'; c++)
    {
      g_string_append_c (text, *c == '$' ? '(' : *c);
      if (*c != '$')
        continue;
      append_formula (text, random, depth - 1);
      g_string_append_c (text, ')');
    }
}

/* Reading them back as declared flows checks their sum against the equations. */
static void
test_round_trip (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint trial = 0; trial < 200; trial++)
    {
      g_autoptr (GString) text = g_string_new ("f = ");
      g_autofree char *derived = NULL;
      g_autofree char *declared = NULL;
      g_auto (GStrv) lines = NULL;

      append_formula (text, random, 2);
      g_string_append (text, "\ny' = -2*f\nx' = f + ");
      append_formula (text, random, 3);

      derived = list_flows (text->str);
      lines = g_strsplit (derived, "; ", -1);
      for (GStrv line = lines; *line != NULL; line++)
        g_string_append_printf (text, "\n#: flow %s", *line);
      declared = list_flows (text->str);
      g_assert_cmpuint (strlen (declared), ==, strlen (derived));
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  for (guint i = 0; i < G_N_ELEMENTS (listings); i++)
    {
      g_autofree char *path = g_strconcat ("/flows/", listings[i][0], NULL);

      g_test_add_data_func (path, listings[i], test_listing);
    }
  g_test_add_func ("/flows/wrong-ones-are-refused-with-the-difference", test_refusals);
  g_test_add_func ("/flows/too-many-terms-are-refused", test_limit);
  g_test_add_func ("/flows/derived-ones-can-be-declared", test_round_trip);
  return g_test_run ();
}
