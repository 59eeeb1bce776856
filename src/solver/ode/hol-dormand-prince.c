/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-stepper.h"

#include <equation/hol-quad.h>

/* The coefficients are those of DOP853, from Hairer, Nørsett and Wanner, Solving Ordinary
 * Differential Equations I (1993), as SciPy tabulates them. Stage 12 is the end of the step, and it
 * and the later ones serve only the curves. */

#define N_STAGES 16
#define END_STAGE 12
#define N_BULGES 4

/* Fewer states gain nothing from wide vectors. */
#define LEAST_WIDE_SIZE 12

static const double shares[N_STAGES] = { 0,
                                         0.05260015195876773,
                                         0.0789002279381516,
                                         0.1183503419072274,
                                         0.2816496580927726,
                                         0.3333333333333333,
                                         0.25,
                                         0.3076923076923077,
                                         0.6512820512820513,
                                         0.6,
                                         0.8571428571428571,
                                         1.0,
                                         1.0,
                                         0.1,
                                         0.2,
                                         0.7777777777777778 };

static const double weights[N_STAGES][N_STAGES] = {
  { 0 },
  { 0.05260015195876773 },
  { 0.0197250569845379, 0.0591751709536137 },
  { 0.02958758547680685, 0, 0.08876275643042054 },
  { 0.2413651341592667, 0, -0.8845494793282861, 0.924834003261792 },
  { 0.037037037037037035, 0, 0, 0.17082860872947386, 0.12546768756682242 },
  { 0.037109375, 0, 0, 0.17025221101954405, 0.06021653898045596, -0.017578125 },
  { 0.03709200011850479, 0, 0, 0.17038392571223998, 0.10726203044637328, -0.015319437748624402,
    0.008273789163814023 },
  { 0.6241109587160757, 0, 0, -3.3608926294469414, -0.868219346841726, 27.59209969944671,
    20.154067550477894, -43.48988418106996 },
  { 0.47766253643826434, 0, 0, -2.4881146199716677, -0.590290826836843, 21.230051448181193,
    15.279233632882423, -33.28821096898486, -0.020331201708508627 },
  { -0.9371424300859873, 0, 0, 5.186372428844064, 1.0914373489967295, -8.149787010746927,
    -18.52006565999696, 22.739487099350505, 2.4936055526796523, -3.0467644718982196 },
  { 2.273310147516538, 0, 0, -10.53449546673725, -2.0008720582248625, -17.9589318631188,
    27.94888452941996, -2.8589982771350235, -8.87285693353063, 12.360567175794303,
    0.6433927460157636 },
  { 0.054293734116568765, 0, 0, 0, 0, 4.450312892752409, 1.8915178993145003, -5.801203960010585,
    0.3111643669578199, -0.1521609496625161, 0.20136540080403034, 0.04471061572777259 },
  { 0.056167502283047954, 0, 0, 0, 0, 0, 0.25350021021662483, -0.2462390374708025,
    -0.12419142326381637, 0.15329179827876568, 0.00820105229563469, 0.007567897660545699,
    -0.008298 },
  { 0.03183464816350214, 0, 0, 0, 0, 0.028300909672366776, 0.053541988307438566,
    -0.05492374857139099, 0, 0, -0.00010834732869724932, 0.0003825710908356584,
    -0.00034046500868740456, 0.1413124436746325 },
  { -0.42889630158379194, 0, 0, 0, 0, -4.697621415361164, 7.683421196062599, 4.06898981839711,
    0.3567271874552811, 0, 0, 0, -0.0013990241651590145, 2.9475147891527724, -9.15095847217987 },
};

/* The differences from methods of orders 5 and 3. */
static const double fine_error[N_STAGES] = { 0.01312004499419488,
                                             0,
                                             0,
                                             0,
                                             0,
                                             -1.2251564463762044,
                                             -0.4957589496572502,
                                             1.6643771824549864,
                                             -0.35032884874997366,
                                             0.3341791187130175,
                                             0.08192320648511571,
                                             -0.022355307863886294 };
static const double coarse_error[N_STAGES] = { -0.18980075407240762,
                                               0,
                                               0,
                                               0,
                                               0,
                                               4.450312892752409,
                                               1.8915178993145003,
                                               -5.801203960010585,
                                               -0.4226823213237919,
                                               -0.1521609496625161,
                                               0.20136540080403034,
                                               0.02265179219836082 };

static const double bulges[N_BULGES][N_STAGES] = {
  { -8.428938276109013, 0, 0, 0, 0, 0.5667149535193777, -3.0689499459498917, 2.38466765651207,
    2.117034582445028, -0.871391583777973, 2.2404374302607883, 0.6315787787694688,
    -0.08899033645133331, 18.148505520854727, -9.194632392478356, -4.436036387594894 },
  { 10.427508642579134, 0, 0, 0, 0, 242.28349177525817, 165.20045171727028, -374.5467547226902,
    -22.113666853125306, 7.733432668472264, -30.674084731089398, -9.332130526430229,
    15.697238121770845, -31.139403219565178, -9.35292435884448, 35.81684148639408 },
  { 19.985053242002433, 0, 0, 0, 0, -387.0373087493518, -189.17813819516758, 527.8081592054236,
    -11.57390253995963, 6.8812326946963, -1.0006050966910838, 0.7777137798053443,
    -2.778205752353508, -60.19669523126412, 84.32040550667716, 11.99229113618279 },
  { -25.69393346270375, 0, 0, 0, 0, -154.18974869023643, -231.5293791760455, 357.6391179106141,
    93.40532418362432, -37.45832313645163, 104.0996495089623, 29.8402934266605, -43.53345659001114,
    96.32455395918828, -39.17726167561544, -149.72683625798564 },
};

typedef struct
{
  gsize size;
  double *slopes; /* of each stage in turn */
  double *scratch;
} Stages;

static gpointer
create (HolDynamics *dynamics)
{
  Stages *self = g_new (Stages, 1);

  self->size = dynamics->size;
  self->slopes = g_aligned_alloc (N_STAGES * self->size, sizeof (double), 64);
  self->scratch = g_aligned_alloc (self->size, sizeof (double), 64);
  return self;
}

static void
free_stages (gpointer data)
{
  Stages *self = data;

  g_aligned_free (self->scratch);
  g_aligned_free (self->slopes);
  g_free (self);
}

static double
get_cost (HolDynamics *dynamics)
{
  return END_STAGE * (hol_dynamics_get_cost (dynamics) + 2.0 * dynamics->size);
}

/* Sums the slopes of the first @n_stages, whose @factors add up to @total. Taking each relative to
 * the first loses less to rounding, and nothing if the rate is constant. */
G_ALWAYS_INLINE static inline double
combine (const Stages *self,
         const HolStep *step,
         const double *factors,
         guint n_stages,
         double total,
         gsize i)
{
  double rest = 0;

#pragma GCC unroll 16
  for (guint stage = 1; stage < n_stages; stage++)
    if (factors[stage] != 0)
      rest += factors[stage] * self->slopes[stage * self->size + i];
  return step->length * (total * step->slope[i] + rest);
}

/* Unrolled, the factors are constants, and the many that are 0 drop out. */
G_ALWAYS_INLINE static inline gboolean
take_stages (Stages *self, const HolStep *step, guint first, guint end)
{
  double *restrict point = self->scratch;

#pragma GCC unroll 16
  for (guint stage = first; stage < end; stage++)
    {
      double *slope = &self->slopes[stage * self->size];

      HOL_INDEPENDENT
      for (gsize i = 0; i < self->size; i++)
        point[i] = step->start[i] + combine (self, step, weights[stage], stage, shares[stage], i);

      if (!hol_dynamics_get_rates (step->dynamics, step->time + shares[stage] * step->length, point,
                                   slope))
        return FALSE;
      HOL_INDEPENDENT
      for (gsize i = 0; i < self->size; i++)
        slope[i] -= step->slope[i];
    }
  return TRUE;
}

G_ALWAYS_INLINE static inline gboolean
take_step (Stages *self, HolStep *step)
{
  if (!take_stages (self, step, 1, END_STAGE))
    return FALSE;

  HOL_INDEPENDENT
  for (gsize i = 0; i < self->size; i++)
    {
      double fine = combine (self, step, fine_error, END_STAGE, 0, i);
      double ratio =
          0.1 * combine (self, step, coarse_error, END_STAGE, 0, i) / (fine + (fine == 0));

      step->change[i] = combine (self, step, weights[END_STAGE], END_STAGE, 1, i);
      step->errors[i] = fabs (fine) / sqrt (1 + ratio * ratio);
      step->damping[i] = 0;
    }
  return TRUE;
}

HOL_VECTORIZED static gboolean
take_wide_step (Stages *self, HolStep *step)
{
  return take_step (self, step);
}

static gboolean
take (gpointer data, HolStep *step)
{
  Stages *self = data;

  return self->size >= LEAST_WIDE_SIZE ? take_wide_step (self, step) : take_step (self, step);
}

/* Horner's rule, with factors that are by turns the share and what is left of the step. */
static void
nest (HolCurve *curve, guint depth, double term)
{
  curve->terms[0] += term;
  hol_curve_add_root (curve, depth % 2);
  for (guint k = 0; depth % 2 == 1 && k <= HOL_CURVE_DEGREE; k++)
    curve->terms[k] = -curve->terms[k];
}

static gboolean
trace (gpointer data, const HolStep *step, HolCurve *curves)
{
  Stages *self = data;

  if (!take_stages (self, step, END_STAGE, N_STAGES))
    return FALSE;

  memset (curves, 0, self->size * sizeof *curves);
  for (guint k = N_BULGES; k-- > 0;)
    for (gsize i = 0; i < self->size; i++)
      nest (&curves[i], 3 + k, combine (self, step, bulges[k], N_STAGES, 0, i));

  for (gsize i = 0; i < self->size; i++)
    {
      double lag = step->length * step->slope[i] - step->change[i];

      nest (&curves[i], 2, -2 * lag - step->length * self->slopes[END_STAGE * self->size + i]);
      nest (&curves[i], 1, lag);
      nest (&curves[i], 0, step->change[i]);
      curves[i].terms[0] = step->start[i];
      curves[i].terms[1] = step->length * step->slope[i];
    }
  return TRUE;
}

const HolStepper hol_dormand_prince = { create, free_stages, get_cost, take, trace };
