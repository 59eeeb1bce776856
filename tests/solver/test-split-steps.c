/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <gio/gio.h>
#include <gsl/gsl_odeiv2.h>
#include <hol-test.h>
#include <math.h>

/* Equations on a grid give their own answer, whatever the time between outputs. */

#define SIDE 8
#define N_CELLS (SIDE * SIDE)

static const double time_steps[] = { 0.01, 0.25, 10 };

static HolSimulation *
start (const char *text, const char *settings)
{
  hol_test_write_file ("model.ode", text);
  return hol_test_start ("model.ode", settings, 1);
}

static HolSimulation *
start_small (const char *text, double time_step)
{
  g_autofree char *settings = g_strdup_printf ("width=%d height=%d dt=%g", SIDE, SIDE, time_step);

  return start (text, settings);
}

static double *
get_cells (HolSimulation *simulation, const char *grid)
{
  return hol_world_get_f64 (hol_simulation_get_world (simulation), grid);
}

static void
advance_to (HolSimulation *simulation, double end)
{
  g_autoptr (GError) error = NULL;

  hol_simulation_advance_toward (simulation, end, G_MAXUINT64, &error);
  g_assert_no_error (error);
}

static double
get_least (HolSimulation *simulation, const char *grid)
{
  double least = INFINITY;

  for (gsize i = 0; i < hol_simulation_get_world (simulation)->n_cells; i++)
    least = MIN (least, get_cells (simulation, grid)[i]);
  return least;
}

/* Closed forms, for cells that do not mix */

typedef struct
{
  const char *claim;
  const char *text;
  double end;
  double (*solve) (double start, double t);
  double relative;
  double absolute;
} ClosedForm;

#define SOLUTION(name, value)                                                                      \
  static double name (double u, double t) { return value; }

SOLUTION (logistic, 1 / (1 + (1 / u - 1) * exp (-t)))
SOLUTION (fast_decay, exp (log (u) - 30 * t))
SOLUTION (falling, u - t)
SOLUTION (harvested, fmax (u - t, 0))
SOLUTION (released, 1 + cos (t))
SOLUTION (capped, fmin (u *exp (t / 10), 1.5))
SOLUTION (drained, pow (fmax (sqrt (u) - t / 10, 0), 2))
SOLUTION (steep_rise, pow (t, 9) / 9)
SOLUTION (threshold, 0.5)
SOLUTION (nothing, 0)
SOLUTION (gompertz, u > 0 ? 1000 * pow (u / 1000, exp (-t)) : 0)
SOLUTION (ivlev, log1p (expm1 (u) * exp (-10 * t)))
SOLUTION (halved_often, exp (log (u) - 50 * t))
SOLUTION (tiny_threshold, 5e-13)
SOLUTION (huge_threshold, 5e11)
SOLUTION (culled, exp (-1) * u)
SOLUTION (culled_often, exp (-10) * u)
SOLUTION (stocked, u + sqrt (G_PI))
SOLUTION (topped_up, u + 1)
SOLUTION (seasoned, exp (t / 2) * u)

#define STILL "u' = 0*laplacian(u) + "

/* Each cell's clock passes 12.3 at a time of its own. */
#define CLOCK "\nc' = 2\ninit c=1\n#: state c noise=0.9"

/* It gains on this one by 0.5. */
#define CHASED "\ne' = 1.5\ninit e=3"

/* Twin populations, whose @loss comes to half of either. */
#define TWINS(loss) STILL "(-100*" loss ")\nv' = -100*" loss "\ninit u=1, v=1\npar m=2, k=0"
#define TRIPLETS(loss) TWINS (loss) "\nw' = -100*" loss "\ninit w=1"

static const ClosedForm closed_forms[] = {
  { "a-tiny-population-grows-on-time", STILL "u*(1 - u)\ninit u=1e-200\n#: state u noise=0.9", 460,
    logistic, 2e-4 },
  { "a-population-falls-to-1e-260", STILL "(-30*u)\ninit u=1\n#: state u noise=0.9", 20, fast_decay,
    4e-4 },
  { "a-state-can-cross-zero", STILL "(-1)\ninit u=5\n#: state u noise=0.9", 10, falling, 0, 1e-9 },
  { "a-population-stops-at-zero", STILL "(-1)\ninit u=1\n#: state u noise=0.9 min=0", 10,
    harvested },
  { "so-does-one-with-a-role", STILL "(-1)\ninit u=1\n#: state u noise=0.9 role=prey", 10,
    harvested },
  { "some-cells-run-out-before-others", STILL "(-1)\ninit u=10\n#: state u noise=0.9 min=0", 10,
    harvested, 0, 0.01 },
  { "a-population-leaves-zero-when-its-rate-turns",
    STILL "(-sin(t))\ninit u=1\n#: state u noise=0.9 min=0", 10, released, 0, 1e-4 },
  { "a-root-of-a-state-drains-it", STILL "(-sqrt(u)/5)\ninit u=1\n#: state u noise=0.9 min=0", 10,
    drained, 0, 1e-4 },
  { "a-clamp-holds-throughout", STILL "u/10\ninit u=0.6\n#: state u noise=0.9 clamp=0:1.5", 10,
    capped, 1e-3 },
  { "a-state-rises-steeply-from-zero", STILL "t^8", 10, steep_rise, 1e-6 },
  { "a-threshold-rule-slides", STILL "u*(1 - u) - heav(u - 0.5)\ninit u=0.3\n#: state u noise=0.9",
    10, threshold, 0, 2e-4 },
  { "a-short-pulse-is-felt",
    STILL "(-1000*u*heav(t - 3.3)*heav(3.301 - t))\ninit u=1\n#: state u noise=0.9", 10, culled,
    1e-5 },
  { "so-is-one-at-an-output", STILL "(-1000*u*(t >= 5)*(t < 5.001))\ninit u=1", 10, culled, 1e-5 },
  { "so-is-each-of-many", STILL "(-1e4*u*(mod(t, 0.1) < 1e-5))\ninit u=1", 10, culled_often, 1e-5 },
  { "so-is-a-smooth-one", STILL "1000*exp(-((t - 3.3037)*1000)^2)\ninit u=1", 10, stocked, 1e-5 },
  { "a-season-that-fits-the-samples-is-followed", STILL "u*sin(pi*24*t)^2\ninit u=1", 10, seasoned,
    1e-4 },
  { "an-empty-cell-needs-no-logarithm", STILL "u*ln(1000/u)\ninit u=1\n#: state u spots=1 radius=2",
    10, gompertz, 1e-5 },
  { "a-saturating-loss-keeps-its-digits", STILL "10*(exp(-u) - 1)\ninit u=1\n#: state u noise=0.9",
    10, ivlev, 1e-4 },
  { "a-ratio-of-tiny-populations-keeps-its-digits",
    STILL "(-200*u*v/(u + v)/2)\nv' = -100*u*v/(u + v)\ninit u=1, v=1", 10, halved_often, 4e-4 },
  { "so-does-one-with-a-quadratic-divisor", TWINS ("u*u*v/(u*u + v*v)"), 10, halved_often, 4e-4 },
  { "so-does-one-with-a-constant-of-0", TWINS ("u^2*v/(k^2 + u^2 + v^2)"), 10, halved_often, 4e-4 },
  { "so-does-one-with-any-power", TWINS ("u*u*v/(u^m + v^m)"), 10, halved_often, 4e-4 },
  { "so-does-one-with-a-root", TWINS ("u*v/sqrt(u^2 + 3*v^2)"), 10, halved_often, 4e-4 },
  { "so-does-a-geometric-mean", TWINS ("sqrt(u*v)/2"), 10, halved_often, 4e-4 },
  { "so-does-one-with-densities-that-its-divisor-lacks", TRIPLETS ("w*w*u/(u*u + v*v)"), 10,
    halved_often, 4e-4 },
  { "so-does-one-of-a-cube", TRIPLETS ("w*w*w/(u*u)/2"), 10, halved_often, 4e-4 },
  { "so-does-one-that-divides-first", TRIPLETS ("w*w*w*(0.25/(u*u) + 0.25*v^(-m))"), 10,
    halved_often, 4e-4 },
  { "so-does-one-that-saturates-at-0", TRIPLETS ("w*v/(k + 2*u)"), 10, halved_often, 4e-4 },
  { "so-does-one-of-a-function", TRIPLETS ("(1 - exp(-1e-9*w*v))/u/2e-9"), 10, halved_often, 4e-4 },
  { "so-does-a-ratio-of-logarithms", TRIPLETS ("u*ln(w*v*w*v/16)/ln(u/2)/8"), 10, halved_often,
    4e-4 },
  { "a-pulse-in-a-state-is-felt", STILL "2000*exp(-((c - 12.3)*1000)^2)" CLOCK, 10, stocked, 1e-4 },
  { "so-is-one-of-two-steps", STILL "500*(tanh(1e4*(c - 12.3)) - tanh(1e4*(c - 12.302)))" CLOCK, 10,
    topped_up, 1e-4 },
  { "so-is-a-window", STILL "1000*(c > 12.3)*(c < 12.302)" CLOCK, 10, topped_up, 2e-3 },
  { "so-is-one-around-a-value", STILL "1000*(abs(c - 12.3) < 0.001)" CLOCK, 10, topped_up, 2e-3 },
  { "so-is-one-whose-edges-move", STILL "50*(c > (3 + 1.5*t))*(c < (3.01 + 1.5*t))" CLOCK, 10,
    topped_up, 2e-3 },
  { "so-is-one-on-two-states", STILL "1000*(c > 12.3)*(e < 12.302)\ne' = 2\nc' = 2\ninit c=1, e=1",
    10, topped_up, 2e-3 },
  { "so-is-one-between-two-states", STILL "50*(abs(c - e) < 0.005)" CLOCK CHASED, 10, topped_up,
    2e-3 },
  { "so-is-one-around-a-square", STILL "50*((c - e)^2 < (0.005^2))" CLOCK CHASED, 10, topped_up,
    2e-3 },
  { "so-is-one-of-two-rules", STILL "50*heav(c - e) - 50*heav(c - e - 0.01)" CLOCK CHASED, 10,
    topped_up, 2e-3 },
  { "so-is-a-disc-on-a-bend",
    STILL "50*(((c - 4.3)^2 + (e - 18.49)^2) < (0.01^2*(1 + 8.6^2)))\nc' = 1\ne' = 2*c", 10,
    topped_up, 2e-3 },
  { "so-is-a-level-that-is-just-reached", STILL "50*(e > (18.49 - 1e-4))\nc' = 1\ne' = 8.6 - 2*c",
    10, topped_up, 2e-3 },
  { "so-is-each-of-many-windows", STILL "100*(mod(c, 2) < 0.002)" CLOCK, 10, topped_up, 5e-3 },
  { "so-is-an-arch", STILL "1500*max(0, 1 - ((c - 12.3)*1000)^2)" CLOCK, 10, topped_up, 2e-3 },
  { "a-quadratic-ratio-is-0-in-an-empty-cell",
    TWINS ("u*u*v/(u*u + v*v)") "\n#: state u spots=0\n#: state v spots=1", 10, nothing },
  { "a-sharply-saturating-loss-stops-at-zero", STILL "(-u/(1e-9 + u))\ninit u=1", 10, nothing, 0,
    1e-200 },
  { "a-steep-power-of-tiny-densities-holds",
    STILL "1e-11*(0.5 - u^30/(u^30 + k^30))\npar k=5e-13\ninit u=1e-12", 10, tiny_threshold, 1e-4 },
  { "so-does-one-of-huge-densities",
    STILL "5e11 - 1e12*u^30/(k^30 + u^30)\npar k=5e11\ninit u=1e12", 10, huge_threshold, 1e-4 },
  { "so-does-a-steep-logistic-threshold",
    STILL "0.1 - 0.2*exp(2000*(u - 0.5))/(1 + exp(2000*(u - 0.5)))\ninit u=1", 10, threshold,
    1e-4 },
  { "zero-over-zero-in-time-is-zero", STILL "0*t/t + (t - t)/(t - t)", 10, nothing },
  { "zero-over-zero-is-zero", STILL "u - u*v/(u + v)\nv' = u*v/(u + v)", 10, nothing },
};

static void
test_closed_form (gconstpointer data)
{
  const ClosedForm *form = data;

  for (guint i = 0; i < G_N_ELEMENTS (time_steps); i++)
    {
      g_autoptr (HolSimulation) simulation = start_small (form->text, time_steps[i]);
      g_autofree double *first = g_memdup2 (get_cells (simulation, "u"), N_CELLS * sizeof (double));

      advance_to (simulation, form->end);
      for (guint cell = 0; cell < N_CELLS; cell++)
        {
          double expected = form->solve (first[cell], form->end);

          g_assert_cmpfloat (fabs (get_cells (simulation, "u")[cell] - expected), <=,
                             form->relative * fabs (expected) + form->absolute);
        }
    }
}

/* Each Fourier mode of the five-point Laplacian decays at a rate of its own. */
static void
test_fast_diffusion (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (time_steps); i++)
    {
      g_autofree char *settings = g_strdup_printf ("width=200 height=2 dt=%g", time_steps[i]);
      g_autoptr (HolSimulation) simulation = start ("u' = 100*laplacian(u)", settings);
      double k = 2 * G_PI / 200;
      double left = exp (-100 * (2 - 2 * cos (k)) * 10);

      for (guint x = 0; x < 400; x++)
        get_cells (simulation, "u")[x] = 2 + cos (k * x) + 0.5 * cos (G_PI * x);
      advance_to (simulation, 10);
      for (guint x = 0; x < 400; x++)
        g_assert_cmpfloat_with_epsilon (get_cells (simulation, "u")[x], 2 + left * cos (k * x),
                                        2e-5);
    }
}

/* Against GSL, on the same cells */

typedef struct
{
  double capacity;
  double diffusion;
  double avoidance;
} Rates;

static double
get_laplacian (const double *grid, guint cell)
{
  guint x = cell % SIDE;
  guint row = cell - x;

  return grid[row + (x + 1) % SIDE] + grid[row + (x + SIDE - 1) % SIDE]
         + grid[(cell + SIDE) % N_CELLS] + grid[(cell + N_CELLS - SIDE) % N_CELLS] - 4 * grid[cell];
}

static int
get_log_rates (double t, const double *logs, double *results, void *data)
{
  const Rates *rates = data;
  double prey[N_CELLS];
  double predators[N_CELLS];
  double restless[N_CELLS];

  for (guint i = 0; i < N_CELLS; i++)
    {
      prey[i] = exp (logs[i]);
      predators[i] = exp (logs[N_CELLS + i]);
      restless[i] = prey[i] * (1 + rates->avoidance * predators[i]);
    }
  for (guint i = 0; i < N_CELLS; i++)
    {
      results[i] = rates->diffusion * get_laplacian (restless, i) / prey[i] + 1
                   - prey[i] / rates->capacity - predators[i] / (1 + prey[i]);
      results[N_CELLS + i] = rates->diffusion * get_laplacian (predators, i) / predators[i]
                             + 0.6 * prey[i] / (1 + prey[i]) - 0.2;
    }
  return 0;
}

static void
test_against_gsl (void)
{
  static const char text[] = "u' = d*laplacian(u*(1 + a*v)) + u*(1 - u/k) - u*v/(1 + u)\n"
                             "v' = d*laplacian(v) + v*(0.6*u/(1 + u) - 0.2)\n"
                             "par d=1, a=1, k=1\ninit u=4, v=1\n"
                             "#: state u noise=0.9\n#: state v noise=0.9\n";
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint trial = 0; trial < 12; trial++)
    {
      Rates rates = { g_rand_double_range (random, 2, 100),
                      pow (10, g_rand_double_range (random, -3, 0.5)), g_rand_double (random) };
      g_autofree char *settings =
          g_strdup_printf ("width=%d height=%d dt=%g k=%.17g d=%.17g a=%.17g", SIDE, SIDE,
                           time_steps[trial % G_N_ELEMENTS (time_steps)], rates.capacity,
                           rates.diffusion, rates.avoidance);
      g_autoptr (HolSimulation) simulation = start (text, settings);
      gsl_odeiv2_system system = { get_log_rates, NULL, (gsize) 2 * N_CELLS, &rates };
      gsl_odeiv2_driver *driver =
          gsl_odeiv2_driver_alloc_y_new (&system, gsl_odeiv2_step_rk8pd, 1e-4, 1e-10, 0);
      double logs[2 * N_CELLS];
      double t = 0;

      for (guint i = 0; i < 2 * N_CELLS; i++)
        logs[i] = log (get_cells (simulation, i < N_CELLS ? "u" : "v")[i % N_CELLS]);
      g_assert_cmpint (gsl_odeiv2_driver_apply (driver, &t, 30, logs), ==, 0);
      gsl_odeiv2_driver_free (driver);

      advance_to (simulation, 30);
      for (guint i = 0; i < 2 * N_CELLS; i++)
        g_assert_cmpfloat_with_epsilon (
            log (get_cells (simulation, i < N_CELLS ? "u" : "v")[i % N_CELLS]), logs[i], 2e-4);
    }
}

/* What Euler steps in floats got wrong */

#define LOGISTIC "u' = laplacian(u) + r*u*(1 - u/k)\n"

static double
get_last_mean (const char *text, const char *settings, double end)
{
  g_autoptr (HolSimulation) simulation = start (text, settings);

  advance_to (simulation, end);
  return hol_test_observe (simulation, "u");
}

static void
test_slow_growth (void)
{
  if (hol_test_skip_if_sanitized ())
    return;

  g_assert_cmpfloat_with_epsilon (
      get_last_mean (LOGISTIC "par r=0.001, k=1000\ninit u=500", "width=4 height=4 dt=0.01", 20000),
      1000 / (1 + exp (-20)), 1e-6);
}

static void
test_near_limit (void)
{
  g_assert_cmpfloat_with_epsilon (get_last_mean (LOGISTIC
                                                 "par r=1, k=1\ninit u=0.5\n#: state u noise=0.1",
                                                 "width=16 height=16 dt=0.24", 100),
                                  1, 1e-9);
}

static void
test_fast_reaction (void)
{
  g_assert_cmpfloat_with_epsilon (
      get_last_mean (LOGISTIC "par r=25, k=1\ninit u=0.5", "width=16 height=16 dt=0.1", 10), 1,
      1e-9);
}

/* The rate of ln u is a Laplacian, so the grid settles at its geometric mean. */
static void
test_dependent_diffusion (void)
{
  g_autoptr (HolSimulation) simulation =
      start ("u' = u*laplacian(u)\ninit u=2\n#: state u noise=0.1 clamp=0:10",
             "width=32 height=32 dt=0.2");
  double sum = 0;

  for (guint i = 0; i < 1024; i++)
    sum += log (get_cells (simulation, "u")[i]);
  advance_to (simulation, 200);
  g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, "u"), exp (sum / 1024), 1e-7);
}

static void
test_formula_conserves (void)
{
  g_autoptr (HolSimulation) simulation =
      start ("u' = laplacian(u^2)\ninit u=1\n#: state u noise=0.1", "width=32 height=32 dt=0.05");
  double before = hol_test_observe (simulation, "u");

  advance_to (simulation, 2);
  g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, "u"), before, 1e-14);
  g_assert_cmpfloat (get_least (simulation, "u"), >, 0.97);
}

static void
test_waves_stay_positive (void)
{
  g_autoptr (HolSimulation) simulation =
      hol_test_start ("predator-prey-waves", "attack=4 K=6 width=64 height=64", 1);

  for (guint step = 0; step < 3000 && !hol_test_skip_if_sanitized (); step++)
    {
      hol_test_advance (simulation, 1);
      g_assert_cmpfloat (get_least (simulation, "prey"), >, 0);
      g_assert_cmpfloat (get_least (simulation, "predator"), >=, 0);
    }
}

/* A negative cell ahead of the front would grow without bound. */
static void
test_front_stays_positive (void)
{
  for (guint i = 1; i < G_N_ELEMENTS (time_steps); i++)
    {
      g_autofree char *settings = g_strdup_printf ("width=400 height=1 dt=%g", time_steps[i]);
      g_autoptr (HolSimulation) simulation =
          start ("u' = 5*laplacian(u) + u*(1 - u)\ninit u=1\n#: state u spots=1", settings);

      while (!hol_simulation_has_reached (simulation, 70))
        {
          hol_test_advance (simulation, 1);
          g_assert_cmpfloat (get_least (simulation, "u"), >=, 0);
        }
      g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, "u"), 1, 1e-5);
    }
}

/* The rest */

static void
test_floor (void)
{
  g_autoptr (HolSimulation) simulation = start_small (STILL "1\n#: state u floor=0.5", 1);

  hol_test_advance (simulation, 1);
  g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, "u"), 1, 1e-12);

  g_clear_pointer (&simulation, hol_simulation_free);
  simulation = start_small (STILL "(-u)\ninit u=1\n#: state u floor=0.5", 1);
  hol_test_advance (simulation, 1);
  g_assert_cmpfloat (hol_test_observe (simulation, "u"), ==, 0);
}

/* The stock of 1 and the 10 times 0.1 that arrive are all that there is to catch. */
static void
test_quota_of_empty_cells (void)
{
  static const char *const rules[] = { "0.3*(u > 0)", "0.3*heav(u)", "0.3*sign(u)",
                                       "if(u <= 0)then(0)else(0.3)" };

  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    for (guint j = 0; j < G_N_ELEMENTS (time_steps); j++)
      {
        g_autofree char *text = g_strdup_printf (
            "q = %s\nu' = 0.1*laplacian(u) + 0.1 - q\ncatch' = q\ninit u=1\n#: state u min=0 noise=0.5",
            rules[i]);
        g_autoptr (HolSimulation) simulation = start_small (text, time_steps[j]);
        double stock = hol_test_observe (simulation, "u");

        advance_to (simulation, 10);
        g_assert_cmpfloat (hol_test_observe (simulation, "u"), ==, 0);
        g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, "catch"), stock + 1, 2e-3);
      }
}

/* Whatever stops a flow at a bound, what one state loses is what the other gains. */
static void
test_overshoot (void)
{
  static const char *const cases[][2] = {
    { "0.3*(u > 1e-9)", "min=0" },          { "0.3*heav(u - 1e-30)", "min=0" },
    { "0.3*tanh(u/1e-3)", "min=0" },        { "0.3*(u > 1e-9)*(1 + catch)", "role=prey" },
    { "0.3*(u > 2e-9)", "clamp=1e-9:100" }, { "-0.3*(u < (10 - 1e-9))", "clamp=0:10" },
    { "0.3*(u > 0)", "clamp=0:10" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (guint j = 0; j < G_N_ELEMENTS (time_steps); j++)
      {
        g_autofree char *text = g_strdup_printf (
            "q = %s\nu' = 0.1*laplacian(u) - q\ncatch' = q\ninit u=10\n#: state u spots=1 radius=2 %s",
            cases[i][0], cases[i][1]);
        g_autoptr (HolSimulation) simulation = start_small (text, time_steps[j]);
        double stock = hol_test_observe (simulation, "u");

        advance_to (simulation, 10);
        g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, "u")
                                            + hol_test_observe (simulation, "catch"),
                                        stock, 1e-5);
      }
}

/* Every cell ends at the threshold, and from then on gives just what flows in. */
static void
test_held_at_threshold (void)
{
  static const double levels[] = { 1e-9, 1e-4, 0.2 };

  for (guint i = 0; i < G_N_ELEMENTS (levels); i++)
    for (guint j = 0; j < G_N_ELEMENTS (time_steps); j++)
      {
        g_autofree char *text = g_strdup_printf (
            "u' = 0.1*laplacian(u) + 0.1 - 0.3*(u > k)\ncatch' = 0.3*heav(u - k)\npar k=%g\n"
            "init u=1\n#: state u min=0 noise=0.5",
            levels[i]);
        g_autoptr (HolSimulation) simulation = start_small (text, time_steps[j]);
        double stock = hol_test_observe (simulation, "u");

        advance_to (simulation, 10);
        g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, "u") / levels[i], 1, 5e-4);
        g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, "catch"),
                                        stock + 1 - levels[i], 2e-4);
      }
}

static void
test_quota_with_choice_of_method (void)
{
  static const char text[] = "u' = laplacian(u) + 0.125 - 0.5*(u > 0)\ncatch' = 0.5*(u > 0)\n"
                             "set rough {meth=euler}\n#: state u min=0";
  g_autoptr (HolSimulation) split = start (text, "width=8 height=8 dt=0.125");
  g_autoptr (HolSimulation) euler = start (text, "width=8 height=8 dt=0.125 meth=euler");

  advance_to (split, 10);
  g_assert_cmpfloat (hol_test_observe (split, "u"), ==, 0);
  g_assert_cmpfloat_with_epsilon (hol_test_observe (split, "catch"), 1.25, 1e-12);

  hol_test_advance (euler, 2);
  g_assert_cmpfloat (hol_test_observe (euler, "u"), ==, 0.125 * (2 * 0.125 - 0.5));
  g_assert_cmpfloat (hol_test_observe (euler, "catch"), ==, 0.125 * 0.5);
}

static void
test_single (void)
{
  g_autoptr (HolSimulation) simulation =
      start_small (LOGISTIC "par r=25, k=1\ninit u=0.25\n#: grid precision=single", 0.1);

  hol_test_advance (simulation, 1);
  g_assert_cmpfloat_with_epsilon (hol_world_get_f32 (hol_simulation_get_world (simulation), "u")[0],
                                  logistic (0.25, 2.5), 1e-6);
}

static void
test_euler (void)
{
  g_autoptr (HolSimulation) simulation =
      start_small (STILL "(-3*u)\ninit u=1\n@ meth=euler\n#: state u min=0", 1);

  hol_test_advance (simulation, 3);
  g_assert_cmpfloat (hol_test_observe (simulation, "u"), ==, -8);
}

static gboolean
lay_out_habitat (HolWorld *world, gpointer user_data, GError **error)
{
  hol_world_get_f32 (world, "habitat")[0] = 3;
  return TRUE;
}

static void
describe_habitat (HolSchema *schema)
{
  hol_schema_add_int (schema, "side", NULL, 1, 1, 9);
  hol_schema_set_space (schema, "side", "side", NULL);
  hol_schema_add_grid (schema, "habitat", HOL_TYPE_F32);
  hol_schema_set_equations (schema, "u' = laplacian(u) + 5*(habitat - u)\n@ dt=1", "test");
  hol_schema_set_init_func (schema, lay_out_habitat, NULL, NULL);
}

static void
describe_doubles (HolSchema *schema)
{
  describe_habitat (schema);
  hol_schema_add_grid (schema, "u", HOL_TYPE_F64);
}

static void
test_plugin (void)
{
  g_autoptr (HolModel) plain = hol_test_new_model (describe_habitat);
  g_autoptr (HolModel) doubles = hol_test_new_model (describe_doubles);
  HolModel *models[] = { plain, doubles };

  for (guint i = 0; i < G_N_ELEMENTS (models); i++)
    {
      g_autoptr (HolRecipe) recipe = hol_recipe_new (models[i]);
      g_autoptr (HolSimulation) simulation = hol_test_start_recipe (recipe, 1);
      HolType type = models[i] == plain ? HOL_TYPE_F32 : HOL_TYPE_F64;
      gpointer cells;

      hol_test_advance (simulation, 1);
      cells = hol_world_get_grid (hol_simulation_get_world (simulation), "u", type);
      g_assert_cmpfloat_with_epsilon (hol_type_read (type, cells, 0), 3 - 3 * exp (-5), 1e-5);
    }
}

static void
test_failures (void)
{
  static const char *const cases[][2] = {
    { STILL "u^2\ninit u=0.8", "step 2: u grows without bound, and overflows at time 1.25" },
    { STILL "(-1)\nv' = sqrt(u)\ninit u=1.5",
      "step 2: the rate of v is undefined at time 1.5: in the cell at x 0, y 0, it takes the square root of -" },
    { STILL "1/u",
      "the rate of u is undefined at time 0: in the cell at x 0, y 0, it divides 1 by 0" },
    { STILL "(u - 2)^0.5", "it raises -2 to the power 0.5" },
    { "u' = laplacian(ln(u))", "it takes the logarithm of 0" },
    { STILL "ln(t - 1)", "a part of it that has no state in it is not a finite number" },
    { "u' = laplacian(u) - sqrt(u)\ninit u=1\n#: state u noise=0.1", "give it min=0" },
    { STILL "(-1/u)\ninit u=1.5", "step 2: at time 1.125, u changes so fast" },
    { "u' = 1e9*laplacian(u) + u*v\nv' = u\ninit u=1\n#: state u noise=0.5", "u diffuses so fast" },
    { "u' = 1e17*laplacian(u) + 1\ninit u=1\n#: state u min=0 noise=0.5", "u diffuses so fast" },
    { "u' = 1e40*laplacian(u)\ninit u=1\n#: state u noise=0.5", "u diffuses so fast" },
    { STILL "1e18*u*(1 - u)\ninit u=0.1\n#: state u min=0", "u changes so fast" },
    { STILL "100*u\ninit u=1\n#: grid precision=single", "u grows too large for single precision" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (HolSimulation) simulation = start_small (cases[i][0], 1);
      g_autoptr (GError) error = NULL;
      g_autofree char *before = NULL;
      g_autofree char *after = NULL;

      do
        {
          g_free (before);
          before = hol_test_hash_world (hol_simulation_get_world (simulation));
          g_assert_cmpuint (hol_simulation_get_world (simulation)->step, <, 5);
        }
      while (hol_simulation_advance (simulation, 1, &error));

      hol_assert_contains (error->message, cases[i][1]);
      after = hol_test_hash_world (hol_simulation_get_world (simulation));
      g_assert_cmpstr (after, ==, before);
    }
}

static void
test_cancel (void)
{
  g_autoptr (HolSimulation) simulation = start_small (STILL "(-u)\ninit u=1", 100);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_cancellable_push_current (cancellable);
  g_assert_false (hol_simulation_advance (simulation, 1, &error));
  g_cancellable_pop_current (cancellable);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpfloat (hol_test_observe (simulation, "u"), ==, 1);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  for (guint i = 0; i < G_N_ELEMENTS (closed_forms); i++)
    {
      g_autofree char *path = g_strconcat ("/split-steps/at-any-dt/", closed_forms[i].claim, NULL);

      g_test_add_data_func (path, &closed_forms[i], test_closed_form);
    }
  g_test_add_func ("/split-steps/at-any-dt/fast-diffusion-damps-each-mode", test_fast_diffusion);
  g_test_add_func ("/split-steps/at-any-dt/random-predators-and-prey-agree-with-gsl",
                   test_against_gsl);
  g_test_add_func ("/split-steps/at-any-dt/a-front-never-turns-negative",
                   test_front_stays_positive);
  g_test_add_func ("/split-steps/slow-growth-reaches-its-capacity", test_slow_growth);
  g_test_add_func ("/split-steps/growth-near-the-limit-of-diffusion-settles", test_near_limit);
  g_test_add_func ("/split-steps/a-fast-reaction-settles", test_fast_reaction);
  g_test_add_func ("/split-steps/diffusion-may-depend-on-the-state", test_dependent_diffusion);
  g_test_add_func ("/split-steps/the-laplacian-of-a-formula-conserves", test_formula_conserves);
  g_test_add_func ("/split-steps/violent-waves-never-turn-negative", test_waves_stay_positive);
  g_test_add_func ("/split-steps/a-floor-applies-once-in-each-time-step", test_floor);
  g_test_add_func ("/split-steps/a-quota-takes-only-what-there-is", test_quota_of_empty_cells);
  g_test_add_func ("/split-steps/so-it-does-where-a-set-chooses-the-method",
                   test_quota_with_choice_of_method);
  g_test_add_func ("/split-steps/a-step-cut-back-to-a-bound-keeps-the-total", test_overshoot);
  g_test_add_func ("/split-steps/a-threshold-near-0-holds-every-cell", test_held_at_threshold);
  g_test_add_func ("/split-steps/single-precision-is-split-too", test_single);
  g_test_add_func ("/split-steps/euler-steps-are-plain", test_euler);
  g_test_add_func ("/split-steps/a-plugin's-equations-are-split-and-keep-their-type", test_plugin);
  g_test_add_func ("/split-steps/a-failure-names-its-cause-and-leaves-the-state", test_failures);
  g_test_add_func ("/split-steps/a-long-step-can-be-cancelled", test_cancel);
  return g_test_run ();
}
