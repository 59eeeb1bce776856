/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-newton.h"

#include <equation/hol-quad.h>

/* Collocation at five points, as in Hairer and Wanner, Solving Ordinary Differential Equations II
 * (1996): the polynomial through the start and the stages must have the right slope at each stage.
 * Newton's method finds them, with one small system for each eigenvalue of the method. */

#define N_STAGES 5
#define N_MODES HOL_N_NEWTON_MODES
#define MAX_ITERATIONS 12

/* In its own lengths, how far the last step's polynomial is a guide to the next. */
#define FORESIGHT 4

/* The steps that share factors which are kept, on the whole. */
#define STEPS_PER_FACTORING 6

/* The roots of P₅(2x - 1) - P₄(2x - 1), where P is Legendre's polynomial. */
static const double shares[N_STAGES] = { 0.05710419611451768, 0.2768430136381238,
                                         0.5835904323689168, 0.8602401356562195, 1.0 };

/* The polynomial's slope at the start and at each stage, from the changes up to each stage. */
static const double differences[1 + N_STAGES][N_STAGES] = {
  { 27.78093394406464, -3.641478498049213, 1.2525477211691187, -0.5920031671845428, 0.2 },
  { 8.755923977938362, 2.8919426153801173, -0.8751863962002651, 0.3997052079399655,
    -0.13370616384921583 },
  { -7.161380720145387, 1.8060777240836443, 2.3637971760686085, -0.8659007802831346,
    0.2743380777751942 },
  { 4.122165246243374, -4.4960171258133945, 0.8567652453971776, 2.5183209492110645,
    -0.6570627571343601 },
  { -3.8786632197240105, 3.3931519180649543, -5.188340906407187, 0.5812330525808164,
    2.809983655279712 },
  { 8.41242422359429, -6.970256116656661, 8.777114204150473, -18.2192823110881, 13.0 },
};

/* An eigenvalue of the stages' differences, with its right and left vectors. A complex one stands
 * for its conjugate too, so its left vector is doubled. */
typedef struct
{
  HolComplex value;
  HolComplex right[N_STAGES];
  HolComplex left[N_STAGES];
} Mode;

static const Mode modes[N_MODES] = {
  { { 6.2867047517292765, 0 },
    { { 0.013576867344947943, 0 },
      { 0.0016179004017190875, 0 },
      { 0.07915785334744721, 0 },
      { 0.41225608268046143, 0 },
      { 1.0, 0 } },
    { { 27.697693775684087, 0 },
      { 12.783337911304406, 0 },
      { 3.20848938671343, 0 },
      { -0.9514904122489162, 0 },
      { 0.7415504960259897, 0 } } },
  { { 5.70095329867179, 3.2102656003085497 },
    { { -0.011478515255229515, 0.01401985889287541 },
      { -0.007668830749180163, -0.024708578426518527 },
      { 0.01939846399882895, -0.08180035370375117 },
      { 0.40760117128019907, -0.19968242788680252 },
      { 1.0, 0 } },
    { { -33.041880213519, -8.611443979875292 },
      { -17.376953479063566, 9.699991409528808 },
      { -0.17212906325400557, 1.9147286396968743 },
      { -0.09916977798254265, 2.41869200608494 },
      { 0.5312281158383066, -1.0474634879353375 } } },
  { { 3.655694325463572, 6.543736899360077 },
    { { -0.010242047817908826, -0.04767387729029572 },
      { 0.05017286451737106, 0.09433181918161143 },
      { -0.23053953404341795, -0.1027030453801259 },
      { 0.37789390224886127, -0.46674413033249434 },
      { 1.0, 0 } },
    { { 5.344186437834912, 3.748059807439805 },
      { 4.593615567759161, -3.984965736343885 },
      { -3.0363603234594243, -1.0444156416080188 },
      { 1.050660190231459, 1.1840985681379486 },
      { -0.27277861186429625, -0.44991777015678036 } } },
};

/* The last step that converged. It is made of doubles, and the anchor comes straight after it. */
typedef struct
{
  double time;
  double length;  /* 0 if there is none */
  double terms[]; /* of its polynomial, for each state in turn */
} Precedent;

typedef struct
{
  gsize size;
  HolComplex shifts[N_MODES];
  HolNewton *newton;
  Precedent *precedent;
  gsize memory_length; /* in doubles, with the anchor */
  double *re;
  double *im;
  double *point;

  /* For each stage in turn. */
  double *changes;
  double *defects;
  double *corrections;
} Collocation;

static gpointer
create (HolDynamics *dynamics)
{
  Collocation *self = g_new (Collocation, 1);
  gsize size = self->size = dynamics->size;

  for (guint k = 0; k < N_MODES; k++)
    self->shifts[k] = modes[k].value;
  self->memory_length = (sizeof (Precedent) + sizeof (HolAnchor)) / sizeof (double)
                        + N_STAGES * size + dynamics->n_states;
  self->precedent = g_malloc0_n (self->memory_length, sizeof (double));
  self->newton = hol_newton_new (dynamics, self->shifts,
                                 (HolAnchor *) &self->precedent->terms[N_STAGES * size]);
  self->re = g_new (double, size);
  self->im = g_new (double, size);
  self->point = g_new (double, size);
  self->changes = g_new (double, N_STAGES *size);
  self->defects = g_new (double, N_STAGES *size);
  self->corrections = g_new (double, N_STAGES *size);
  return self;
}

static void
free_collocation (gpointer data)
{
  Collocation *self = data;

  g_free (self->corrections);
  g_free (self->defects);
  g_free (self->changes);
  g_free (self->point);
  g_free (self->im);
  g_free (self->re);
  hol_newton_free (self->newton);
  g_free (self->precedent);
  g_free (self);
}

static void
save (gpointer data, GArray *memory)
{
  const Collocation *self = data;

  g_array_append_vals (memory, self->precedent, self->memory_length);
}

static gboolean
restore (gpointer data, const double *memory, gsize length)
{
  Collocation *self = data;

  if (length != self->memory_length)
    return FALSE;
  if (memcmp ((const guint8 *) self->precedent, (const guint8 *) memory, length * sizeof *memory)
      != 0)
    {
      memcpy (self->precedent, memory, length * sizeof *memory);
      hol_newton_reload (self->newton);
    }
  return TRUE;
}

static double
get_cost (HolDynamics *dynamics)
{
  double n = dynamics->n_states;
  double size = dynamics->size;
  double rates = hol_dynamics_get_cost (dynamics);
  double row_width = MIN (n, rates / size);

  /* The iterations, and then the Jacobian and its factors. */
  if (!hol_dynamics_is_large (dynamics))
    return 30 * rates + (20 * n + 150) * size + 6 * rates * n / size + n * row_width * row_width;
  return 5 * hol_newton_get_iteration_cost (dynamics) + 50 * size + 4.0 * dynamics->pieces->n_slopes
         + hol_newton_get_factor_cost (dynamics)
               / (hol_newton_keeps_factors (dynamics) ? STEPS_PER_FACTORING : 1);
}

/* How far the polynomial's slope at a point falls short of @rate. */
static inline double
get_defect (const Collocation *self, const HolStep *step, guint point, gsize i, double rate)
{
  double defect = step->length * rate;

  for (guint stage = 0; stage < N_STAGES; stage++)
    defect -= differences[point][stage] * self->changes[stage * self->size + i];
  return defect;
}

HOL_VECTORIZED static gboolean
find_defects (Collocation *self, const HolStep *step)
{
  for (guint stage = 0; stage < N_STAGES; stage++)
    {
      double *defects = &self->defects[stage * self->size];

      HOL_INDEPENDENT
      for (gsize i = 0; i < self->size; i++)
        self->point[i] = step->start[i] + self->changes[stage * self->size + i];
      if (!hol_dynamics_get_rates (step->dynamics, step->time + shares[stage] * step->length,
                                   self->point, defects))
        return FALSE;
      HOL_INDEPENDENT
      for (gsize i = 0; i < self->size; i++)
        defects[i] = get_defect (self, step, 1 + stage, i, defects[i]);
    }
  return TRUE;
}

HOL_VECTORIZED static void
find_corrections (Collocation *self)
{
  gsize size = self->size;

#pragma GCC unroll 3
  for (guint k = 0; k < N_MODES; k++)
    {
      HOL_INDEPENDENT
      for (gsize i = 0; i < size; i++)
        {
          HolComplex sum = { 0 };

          for (guint stage = 0; stage < N_STAGES; stage++)
            {
              sum.re += modes[k].left[stage].re * self->defects[stage * size + i];
              sum.im += modes[k].left[stage].im * self->defects[stage * size + i];
            }
          self->re[i] = sum.re;
          self->im[i] = sum.im;
        }

      hol_newton_solve (self->newton, k, self->re, self->im);
      HOL_INDEPENDENT
      for (gsize i = 0; i < size; i++)
        {
          HolComplex value = { self->re[i], self->im[i] };

          for (guint stage = 0; stage < N_STAGES; stage++)
            self->corrections[stage * size + i] =
                (k > 0 ? self->corrections[stage * size + i] : 0)
                + hol_complex_multiply (modes[k].right[stage], value).re;
        }
    }
}

/* Applies the corrections, and leaves their sizes as the errors. Returns the largest of those,
 * relative to its state. */
HOL_VECTORIZED static double
correct (Collocation *self, HolStep *step)
{
  gsize size = self->size;
  double worst = 0;

  HOL_INDEPENDENT
  for (gsize i = 0; i < size; i++)
    {
      double error = 0, change = 0;

      for (guint stage = 0; stage < N_STAGES; stage++)
        {
          change = self->changes[stage * size + i] += self->corrections[stage * size + i];
          error = MAX (error, fabs (self->corrections[stage * size + i]));
        }
      step->change[i] = change;
      step->errors[i] = error;
      self->point[i] = error / hol_get_scale (step->start[i], change);
    }

  for (gsize i = 0; i < size; i++)
    worst = MAX (worst, self->point[i]);
  return worst;
}

/* The polynomial through the stages of one state, in Newton's form. */
static void
find_divided_differences (const Collocation *self, gsize i, double *terms)
{
  for (guint stage = 0; stage < N_STAGES; stage++)
    terms[stage] = self->changes[stage * self->size + i] / shares[stage];
  for (guint order = 1; order < N_STAGES; order++)
    for (guint stage = N_STAGES - 1; stage >= order; stage--)
      terms[stage] = (terms[stage] - terms[stage - 1]) / (shares[stage] - shares[stage - order]);
}

/* The defect at the start is the error of a method of order 5. That overstates this one's, the more
 * so the smaller it is beside the change. If it is not small, the step may be damping what should
 * grow. */
static void
add_errors (Collocation *self, HolStep *step)
{
  double root = sqrt (step->tolerance);
  double terms[N_STAGES];

  for (gsize i = 0; i < self->size; i++)
    self->re[i] = get_defect (self, step, 0, i, step->slope[i]);
  hol_newton_solve (self->newton, 0, self->re, self->im);

  for (gsize i = 0; i < self->size; i++)
    {
      double estimate = fabs (self->re[i]);

      step->errors[i] +=
          estimate * fmax (sqrt (root), sqrt (estimate / (estimate + fabs (step->change[i]))));

      /* A fast state is right at the stages however long the step, but not between them. */
      if (step->dynamics->needs_curves)
        {
          find_divided_differences (self, i, terms);
          step->errors[i] += root * fabs (terms[N_STAGES - 1]);
        }
    }
}

/* The change up to @share of its step. */
static inline double
evaluate (const double *terms, double share)
{
  double sum = terms[N_STAGES - 1];

  for (guint stage = N_STAGES - 1; stage-- > 0;)
    sum = sum * (share - shares[stage]) + terms[stage];
  return sum * share;
}

/* Starts the stages on the last step's polynomial. A state that it would move far starts where it
 * is, so that one at 0 stays exactly there. */
static void
guess (Collocation *self, const HolStep *step)
{
  const Precedent *last = self->precedent;
  double from = (step->time - last->time) / last->length, reach = step->length / last->length;

  memset (self->changes, 0, N_STAGES * self->size * sizeof *self->changes);
  if (!(step->follows_on && from >= 0 && from + reach < FORESIGHT))
    return;

  for (gsize i = 0; i < self->size; i++)
    {
      const double *terms = &last->terms[i * N_STAGES];
      double start = evaluate (terms, from);

      if (fabs (evaluate (terms, from + reach) - start) < fabs (step->start[i]) / 2)
        for (guint stage = 0; stage < N_STAGES; stage++)
          self->changes[stage * self->size + i] =
              evaluate (terms, from + shares[stage] * reach) - start;
    }
}

typedef enum
{
  OUTCOME_CONVERGED,
  OUTCOME_STALLED,
  OUTCOME_UNDEFINED,
} Outcome;

/* What is left when the corrections stop shrinking counts as error, unless it is rounding. */
static Outcome
iterate (Collocation *self, HolStep *step, gboolean has_old_factors)
{
  double last = INFINITY;

  guess (self, step);
  for (guint i = 0; i < MAX_ITERATIONS; i++)
    {
      double worst;

      if (!find_defects (self, step))
        return OUTCOME_UNDEFINED;

      find_corrections (self);
      worst = correct (self, step);
      if (worst < 0.05 * step->tolerance)
        {
          memset (step->errors, 0, self->size * sizeof *step->errors);
          if (has_old_factors)
            hol_newton_review (self->newton, i + 1);
          return OUTCOME_CONVERGED;
        }
      if (i > (has_old_factors ? 1 : 4) && worst > last)
        break;
      last = worst;
    }
  return OUTCOME_STALLED;
}

static void
set_precedent (Collocation *self, const HolStep *step)
{
  *self->precedent = (Precedent){ step->time, step->length };
  for (gsize i = 0; i < self->size; i++)
    find_divided_differences (self, i, &self->precedent->terms[i * N_STAGES]);
}

static gboolean
take (gpointer data, HolStep *step)
{
  Collocation *self = data;
  gboolean has_old_factors = hol_newton_prepare (self->newton, step);
  Outcome outcome = iterate (self, step, has_old_factors);

  if (outcome != OUTCOME_CONVERGED && has_old_factors)
    {
      hol_newton_renew (self->newton, step);
      outcome = iterate (self, step, FALSE);
    }

  if (outcome == OUTCOME_CONVERGED)
    set_precedent (self, step);
  else
    memset (self->precedent, 0, sizeof (Precedent) + N_STAGES * self->size * sizeof (double));

  if (outcome == OUTCOME_UNDEFINED)
    return FALSE;
  add_errors (self, step);
  return TRUE;
}

static gboolean
trace (gpointer data, const HolStep *step, HolCurve *curves)
{
  const Collocation *self = data;
  double terms[N_STAGES];

  for (gsize i = 0; i < self->size; i++)
    {
      find_divided_differences (self, i, terms);
      curves[i] = (HolCurve){ 0 };
      for (guint stage = N_STAGES; stage-- > 0;)
        {
          curves[i].terms[0] += terms[stage];
          hol_curve_add_root (&curves[i], stage > 0 ? shares[stage - 1] : 0);
        }
      curves[i].terms[0] = step->start[i];
    }
  return TRUE;
}

const HolStepper hol_radau = { create, free_collocation, get_cost, take, trace, save, restore };
