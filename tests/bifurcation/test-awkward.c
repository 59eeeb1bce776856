/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Models on which continuation goes wrong unless it takes care. */

#include "hol-test-diagram.h"

#define BAUTIN                                                                                     \
  "s=x^2+y^2\nx'=x*(a+b*s-s^2)-y\ny'=y*(a+b*s-s^2)+x\npar a=0, b=1\ninit x=0.1, y=0.1\n"

#define QUOTA "n'=n*(1-n/100)-q\npar q=1\ninit n=50\n"

typedef struct
{
  const char *name;
  const char *model;
  const char *range;
  const char *kinds;
  const char *regimes;
  double places[5]; /* of the points; 0 for one with no closed form */
} Case;

static const Case cases[] = {
  { "a-closed-curve-is-followed-once",
    "x'=0.001-(x-2)^2-(p-0.37)^2\npar p=0\ninit x=2\n",
    "p=0:1",
    "fold fold",
    "falling steady falling",
    { 0.33837722340, 0.40162277660 } },
  { "a-closed-curve-is-found-between-the-values-searched",
    "x'=(1-x)*((x-3)^2+((p-5.13)/0.01)^2-1)\npar p=0\ninit x=2\n",
    "p=0:10",
    "fold fold",
    "steady two-stable-states steady",
    { 5.12, 5.14 } },
  { "a-fold-is-found-in-a-narrow-range", QUOTA, "q=24.99998:25.00002", "fold", NULL, { 25 } },
  { "a-quota-takes-an-undeclared-stock-below-zero",
    QUOTA,
    "q=0:40",
    "fold",
    "steady falling",
    { 25 } },
  { "a-threshold-is-found-at-a-billionth-of-the-range",
    "S'=0.1*(1e8-S)-b*S*I\nE'=b*S*I-0.5*E\nI'=0.4*E-0.2*I\npar b=1\ninit S=1e8, E=0, I=10\n",
    "b=0:1",
    "transcritical",
    "steady steady",
    { 2.5e-9 } },
  { "a-branch-is-found-within-a-millionth-of-the-range",
    "n'=n*(n/10-1)*(1-n/1000)-E*n\npar E=0\ninit n=500\n",
    "E=0:1e9",
    "fold",
    "two-stable-states extinct",
    { 24.5025 } },
  { "an-epidemic-is-found-in-small-units",
    "S'=0.5*R-b*S*I\nI'=b*S*I-I\nR'=I-0.5*R\npar b=1\ninit S=0.0002, I=2e-10, R=0\n",
    "b=0:30000",
    "transcritical",
    "steady steady",
    { 1 / 0.0002000002 } },
  { "a-stretch-is-named-at-a-billionth-of-the-range",
    "n'=3e-9*n*(1-n)-E*n\npar E=0\ninit n=1\n",
    "E=0:1",
    "transcritical",
    "steady extinct",
    { 3e-9 } },
  /* The fold is where (1000 - A)^2 = 400 A. */
  { "a-division-by-zero-is-no-bifurcation",
    "n'=n*(n/A-1)*(1-n/1000)-0.1*n\npar A=10\ninit n=500\n",
    "A=-100:900",
    "fold",
    "extinct two-stable-states extinct",
    { 536.67504193 } },
  { "a-map-may-leap-over-zero",
    "x(t+1)=1-a*x^2+y\ny(t+1)=0.3*x\npar a=1\ninit x=0, y=0\n",
    "a=0:1",
    "period-doubling period-doubling",
    "steady cycling",
    { 0.3675, 0.9125 } },
  { "cycles-end-where-a-predator-can-no-longer-invade",
    "x'=x*(1-x/7)-x*y/(1+x^2)\ny'=y*(x/(1+x^2)-D)\npar D=0.4\ninit x=1, y=0.5\n",
    "D=0.13:0.3",
    "transcritical homoclinic",
    "cycling steady",
    { 0.14, 0.14 } },
  { "a-quota-ends-in-collapse",
    QUOTA "#: state n min=0\n",
    "q=0:40",
    "fold",
    "two-stable-states extinct",
    { 25 } },
  { "stages-invade-together",
    "j'=b*a-(1+a)*j\na'=j-0.5*a\npar b=1\ninit j=1, a=1\n",
    "b=0:2",
    "transcritical",
    "extinct steady",
    { 0.5 } },
  { "a-conserved-total-is-held",
    "S'=w*R-b*S*I\nI'=b*S*I-g*I\nR'=g*I-w*R\npar b=1, w=0.1, g=0.3\ninit S=1.99, I=0.01, R=0\n",
    "b=0:2",
    "transcritical",
    "steady steady",
    { 0.15 } },
  { "an-epidemic-is-neutral", "sir", "beta=0:2", "", "neutral" },
  { "neutral-cycles-are-no-hopf-points", "lotka-volterra", "alpha=0:2", "", "neutral" },
  { "a-few-immigrants-remove-the-transcritical-point",
    "x'=x*(1-x/K)-x*y/(1+x)\ny'=y*(x/(1+x)-0.4)+1e-12\npar K=2\ninit x=0.5, y=0.5\n",
    "K=0.1:5",
    "hopf",
    "steady cycling",
    { 7 / 3.0 } },
  { "mutualists-run-off-to-infinity",
    "x'=x*(1-x+a*y)\ny'=y*(1-y+a*x)\npar a=0.5\ninit x=0.5, y=0.4\n", "a=0:2", "",
    "steady unbounded" },
  { "cycles-last-as-a-rate-falls-to-zero",
    "rosenzweig-macarthur",
    "mortality=0:1",
    "hopf transcritical",
    "cycling steady steady",
    { 9 / 35.0, 3 / 7.0 } },
  { "a-canard-has-no-folds",
    "x'=20*(y-x^3/3+x)\ny'=a-x\npar a=0.5\ninit x=-1, y=0\n",
    "a=-1.5:1.5",
    "hopf hopf",
    "steady cycling steady",
    { -1, 1 } },
  { "a-canard-that-lingers-by-a-saddle-does-not-end-there",
    "x'=x-x*y/(1+0.935*x)-0.01*x^2\ny'=-y+x*y/(1+0.935*x)-d*y^2\npar d=0.01\ninit x=1, y=1\n",
    "d=0.001:0.01", "hopf cycle-fold", "cycling two-stable-states steady" },
  /* These folds are where the determinant is 0, along the equilibria as functions of x. */
  { "a-fold-is-found-beside-a-bogdanov-takens-point",
    "x'=x-x*y/(1+0.45372433*x)-0.01*x^2\ny'=-y+x*y/(1+0.45372433*x)-d*y^2\npar d=0.1\ninit x=2, y=1\n",
    "d=0.01:0.5",
    "fold homoclinic fold",
    NULL,
    { 0.093401808736, 0.093401808736, 0.175025223688 } },
  { "no-cycle-starts-outside-the-range",
    "x'=2.062957389053551*(0.10382024562522049*x*(1-x/p)-x*y/0.00010091990685142075/(1+x/151.47453774374068))\n"
    "y'=2.062957389053551*y*(0.5886916935370652*x/(151.47453774374068+x)-0.3081537684420564)\n"
    "par p=484.2455854581922\ninit x=392.2066982055673, y=5.242538598746393e-06\n",
    "p=0:4298.431104363773",
    "transcritical hopf",
    "steady steady cycling",
    { 166.385523857, 484.245585458 } },
  { "an-allee-effect-ends-the-cycles",
    "x'=x*(x-0.2)*(1-x)-x*y\ny'=y*(x-m)\npar m=0.7\ninit x=0.8, y=0.05\n",
    "m=0.05:1.2",
    "transcritical homoclinic hopf transcritical",
    "extinct two-stable-states",
    { 0.2, 0, 0.6, 1 } },
  { "a-cycle-ends-on-a-fold",
    "s=x^2+y^2\nx'=x*(1-s)-y*(w-y)\ny'=y*(1-s)+x*(w-y)\npar w=2\ninit x=1, y=0\n",
    "w=0.5:2",
    "fold homoclinic",
    "steady cycling",
    { 1, 1 } },
  { "cycles-are-found-with-their-hopf-point-out-of-range",
    BAUTIN,
    "a=-1:-0.1",
    "cycle-fold",
    "steady two-stable-states",
    { -0.25 } },
  { "a-cycle-is-found-far-from-the-initial-values",
    "s=x^2+y^2\nx'=x*(b*s-s^2-0.25)-y\ny'=y*(b*s-s^2-0.25)+x\npar b=1\ninit x=0.05, y=0.05\n",
    "b=0:1.1",
    "cycle-fold",
    "steady two-stable-states",
    { 1 } },
  { "a-species-invades-a-cycle",
    "s=x^2+y^2\nx'=x*(1-s)-y\ny'=y*(1-s)+x\nn'=n*(x^2-d-n)\npar d=1\ninit x=1, y=0, n=0.1\n",
    "d=0.1:1",
    "transcritical",
    "cycling cycling",
    { 0.5 } },
  { "two-rhythms-make-a-torus",
    "s=x^2+y^2\nq=u^2+v^2\nx'=x*(1-s)-y\ny'=y*(1-s)+x\nu'=u*(a*s-1-q)-0.3*v\nv'=v*(a*s-1-q)+0.3*u\npar a=0\ninit x=1, u=0.1\n",
    "a=0:2",
    "torus",
    "cycling irregular",
    { 1 } },
  { "a-map-has-a-neimark-sacker-point",
    "x(t+1)=r*x*(1-y)\ny(t+1)=x\npar r=2\ninit x=0.3, y=0.3\n",
    "r=0.5:2.1",
    "transcritical torus",
    "extinct steady irregular",
    { 1, 2 } },
  { "euler-steps-make-a-map",
    "x'=r*x*(1-x)\npar r=1\ninit x=0.3\n@ meth=euler, dt=0.5\n",
    "r=1:4.5",
    "period-doubling",
    "steady cycling",
    { 4 } },
  /* The homoclinic value is the known 13.926557, and the Hopf point is at s(s + b + 3)/(s - b - 1).
   */
  { "lorenz-has-a-pitchfork-and-two-of-all-else",
    "x'=10*(y-x)\ny'=r*x-y-x*z\nz'=x*y-8*z/3\npar r=20\ninit x=1, y=1, z=1\n",
    "r=0:30",
    "pitchfork homoclinic homoclinic hopf hopf",
    "steady two-stable-states irregular",
    { 1, 13.926557, 13.926557, 470 / 19.0, 470 / 19.0 } },
};

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_auto (HolTestDiagram) test = hol_test_bifurcate (self->model, NULL, self->range);

  hol_assert_kinds (test.diagram, self->kinds);
  if (self->regimes != NULL)
    hol_assert_regimes (test.diagram, self->regimes);
  for (guint i = 0; i < test.diagram->points->len; i++)
    if (self->places[i] != 0)
      hol_assert_point_at (test.diagram, i, self->places[i], 1e-7);
}

static void
test_generalized_hopf (void)
{
  g_auto (HolTestDiagram) test = hol_test_bifurcate (BAUTIN, NULL, "a=-0.5:0.4 b=-1:1.2");
  guint n_folds = 0;

  hol_assert_kinds (test.diagram, "generalized-hopf");
  g_assert_cmpfloat_with_epsilon (hol_test_get_point (test.diagram, 0)->solution.at[0], 0, 1e-8);
  g_assert_cmpfloat_with_epsilon (hol_test_get_point (test.diagram, 0)->solution.at[1], 0, 1e-8);

  for (guint i = 0; i < test.diagram->branches->len; i++)
    {
      const HolDiagramBranch *curve = test.diagram->branches->pdata[i];

      for (guint j = 0; curve->kind == HOL_BIFURCATION_CYCLE_FOLD && j < curve->solutions->len;
           j++, n_folds++)
        g_assert_cmpfloat_with_epsilon (hol_diagram_branch_get (curve, j)->at[0],
                                        -pow (hol_diagram_branch_get (curve, j)->at[1], 2) / 4,
                                        1e-7);
    }
  g_assert_cmpuint (n_folds, >, 10);
}

/* The rate has no value past p = 1. */
static void
test_lost_branch (void)
{
  g_auto (HolTestDiagram) test =
      hol_test_bifurcate ("x'=1+sqrt(1-p)-x\npar p=0\ninit x=1\n", NULL, "p=0:2");
  g_auto (GStrv) sentences = hol_diagram_summarize (test.diagram);
  g_autofree char *summary = g_strjoinv (" ", sentences);

  g_assert_cmpuint (test.diagram->points->len, ==, 0);
  hol_assert_contains (summary, "could not be followed past p = 1,");
}

/* The logistic map's peak is r/4, and past 1 it leads below 0. */
static void
test_end_of_chaos (void)
{
  g_auto (HolTestDiagram) test = hol_test_bifurcate (LOGISTIC_MAP, NULL, "r=2:6");
  const GArray *stretches = test.diagram->stretches;
  const HolStretch *last = &g_array_index (stretches, HolStretch, stretches->len - 1);

  g_assert_cmpint (last[-1].regime.kind, ==, HOL_REGIME_IRREGULAR);
  g_assert_cmpint (last->regime.kind, ==, HOL_REGIME_FALLING);
  hol_assert_close (last->from, 4, 1e-4);
}

/* The places are where the determinant and the trace are 0. */
static void
test_fold_beside_hopf (void)
{
  g_auto (HolTestDiagram) test = hol_test_bifurcate (
      "x'=x-x*y/(1+0.86170446*x)-0.01*x^2\ny'=-y+x*y/(1+0.86170446*x)-d*y^2\npar d=0.1\ninit x=2, y=1\n",
      NULL, "d=0.001:0.02");

  g_assert_cmpint (hol_test_get_point (test.diagram, 0)->kind, ==, HOL_BIFURCATION_FOLD);
  hol_assert_point_at (test.diagram, 0, 0.005992931631589, 1e-7);
}

static void
test_point_at_zero (void)
{
  g_auto (HolTestDiagram) test =
      hol_test_bifurcate ("n'=n*(exp(r)-1-n)\npar r=1\ninit n=1\n", NULL, "r=-1:3");

  g_assert_cmpfloat (hol_test_get_point (test.diagram, 0)->solution.at[0], ==, 0);
}

static void
test_few_invaders (void)
{
  g_auto (HolTestDiagram) test = hol_test_bifurcate (
      "S'=0.01*R-b*S*I/1e6\nI'=b*S*I/1e6-g*I\nR'=g*I-0.01*R\npar b=0.5, g=0.1\ninit S=999990, I=10\n",
      NULL, "b=0:1 g=0:1");

  g_assert_cmpuint (test.diagram->notes->len, ==, 1);
  hol_assert_contains ((const char *) test.diagram->notes->pdata[0], "conserves a total");
}

static void
test_cancelling (void)
{
  g_autoptr (HolRecipe) recipe = hol_test_read_recipe ("hastings-powell", NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  const HolList *params = &recipe->model->schema->params;

  g_cancellable_cancel (cancellable);
  for (guint n_axes = 1; n_axes <= 2; n_axes++)
    {
      HolDiagramRequest request = { recipe->model->system,
                                    recipe->values,
                                    n_axes,
                                    { { hol_list_find (params, "b1"), 2, 6 },
                                      { hol_list_find (params, "d1"), 0.1, 1 } },
                                    n_axes == 1 };
      g_autoptr (GError) error = NULL;

      g_assert_null (hol_diagram_compute (&request, &(HolDiagramProgress){ cancellable }, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/awkward/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/awkward/folds-of-cycles-leave-a-generalized-hopf-point",
                   test_generalized_hopf);
  g_test_add_func ("/awkward/a-lost-branch-says-so", test_lost_branch);
  g_test_add_func ("/awkward/chaos-ends-where-runs-escape", test_end_of_chaos);
  g_test_add_func ("/awkward/a-few-invaders-among-millions-are-followed", test_few_invaders);
  g_test_add_func ("/awkward/a-hopf-point-does-not-hide-a-fold", test_fold_beside_hopf);
  g_test_add_func ("/awkward/a-point-at-zero-is-at-zero", test_point_at_zero);
  g_test_add_func ("/awkward/it-can-be-cancelled", test_cancelling);
  return g_test_run ();
}
