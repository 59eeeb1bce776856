/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The covariance obeys P' = AP + PAᵀ + Σ, whose solution is ΦPΦᵀ plus the integral of ΦΣΦᵀ. Here Φ
 * comes from nudged copies of the solution, and the integral is a quadrature: a share of the noise
 * is put in at each node. So the filter takes whatever the solver does, be it switches, events,
 * stiffness or a map, and cannot disagree with a run. */

#include "hol-kalman.h"

#include "hol-blocks.h"
#include <equation/hol-quad.h>
#include <gsl/gsl_math.h>

#define NUDGE 1e-5

/* However fast the system is, panels may be this share of a gap, until they close in on its end. */
#define ENOUGH_PANELS 16
#define SHORTEST_PANEL 1e-6

/* The most that an update moves a logarithm, where it only follows a tangent. */
#define MAX_CORRECTION 3.0

typedef struct
{
  guint n_nodes;
  double nodes[4];
  double weights[4];
} Rule;

/* Of order 6. */
static const Rule lobatto = { 4,
                              { 0, 0.27639320225002103, 0.72360679774997897, 1 },
                              { 1.0 / 12, 5.0 / 12, 5.0 / 12, 1.0 / 12 } };

/* For a rough filter, with the reach and the steps that go with it. */
static const Rule simpson = { 3, { 0, 0.5, 1 }, { 1.0 / 6, 4.0 / 6, 1.0 / 6 } };
#define ROUGH_REACH 2.0
#define ROUGH_STEPS 300

struct _HolKalman
{
  const HolFitter *fitter;
  HolEnsemble *ensemble;
  HolBlocks *blocks; /* no covariance reaches from one to another */
  gsize n;
  const Rule *rule;
  double reach; /* a panel's length times the fastest rate */
  const double *points;
  gboolean *is_opened; /* for each quantity: a value of it has been seen */

  double *covariances;
  double *nudges;   /* for each point and state */
  double *scratch;  /* four matrices the size of a block, with whole quads in each row */
  double *gradient; /* of the last formula that was predicted, by each state */
  double *gain;
  HolInnovation *unwanted;
};

HolKalman *
hol_kalman_new (const HolFitter *fitter,
                guint n_points,
                double tolerance,
                GCancellable *cancellable)
{
  const HolSystem *system = fitter->problem->system;
  gsize n = fitter->n_states;
  HolBlocks *blocks = hol_blocks_new (fitter);
  guint n_copies = fitter->problem->noise != HOL_NOISE_OBSERVATION ? blocks->largest + 1 : 1;
  gboolean is_rough = tolerance >= HOL_ROUGH_TOLERANCE;
  HolKalman *self = g_new (HolKalman, 1);

  /* Otherwise each copy takes its own steps, and their errors do not cancel. */
  gboolean shares_steps = hol_system_get_pieces (system)->n_switches == 0
                          && hol_system_has (system, HOL_SYSTEM_EVENTLESS);

  *self = (HolKalman){
    .fitter = fitter,
    .ensemble = hol_ensemble_new (fitter, n_points, n_copies,
                                  shares_steps ? tolerance : MIN (tolerance, 1e-10), cancellable),
    .blocks = blocks,
    .n = n,
    .rule = is_rough ? &simpson : &lobatto,
    .reach = is_rough ? ROUGH_REACH : 7.5 * pow (tolerance, 0.1),
    .is_opened = g_new0 (gboolean, fitter->samples->n_quantities),
    .covariances = g_new0 (double, (n_points * n * n)),
    .nudges = g_new0 (double, (n_points * n)),
    .scratch = g_new0 (double, (4 * n * (n + 3))),
    .gradient = g_new0 (double, n),
    .gain = g_new0 (double, n),
    .unwanted = g_new0 (HolInnovation, n_points),
  };
  if (is_rough && shares_steps)
    hol_ensemble_set_effort (self->ensemble, tolerance, ROUGH_STEPS);
  return self;
}

void
hol_kalman_free (HolKalman *self)
{
  g_free (self->unwanted);
  g_free (self->gain);
  g_free (self->gradient);
  g_free (self->scratch);
  hol_blocks_free (self->blocks);
  g_free (self->nudges);
  g_free (self->covariances);
  g_free (self->is_opened);
  hol_ensemble_free (self->ensemble);
  g_free (self);
}

HolEnsemble *
hol_kalman_get_ensemble (HolKalman *self)
{
  return self->ensemble;
}

static double *
get_covariance (const HolKalman *self, guint point)
{
  return &self->covariances[point * self->n * self->n];
}

const double *
hol_kalman_get_covariance (const HolKalman *self, guint point)
{
  return get_covariance (self, point);
}

static double
get_noise (const HolKalman *self, gsize point, guint slot)
{
  return self->points[point * self->fitter->n_slots + slot];
}

static double *
get_mean (const HolKalman *self, guint point, guint state)
{
  return hol_ensemble_get_state (self->ensemble, point, 0, state);
}

/* Of a state's value on the scale of @law, by the state's own coordinate. */
static double
get_slope (const HolKalman *self, const HolLaw *law, guint state, double value)
{
  if (law->kind == HOL_LAW_RAW)
    return self->fitter->is_signed[state] ? 1 : value;
  return law->kind == HOL_LAW_LOG1P ? value / (1 + value) : value > 0;
}

void
hol_kalman_start (HolKalman *self, guint group, const double *points)
{
  const HolFitter *fitter = self->fitter;

  self->points = points;
  hol_ensemble_start (self->ensemble, group, points);
  memset (self->is_opened, 0, fitter->samples->n_quantities * sizeof *self->is_opened);
  memset (self->covariances, 0, self->ensemble->n_points * self->n * self->n * sizeof (double));

  for (guint i = 0; i < self->n; i++)
    for (guint point = 0;
         fitter->groups[group].openings[i] == HOL_OPENING_GIVEN && point < self->ensemble->n_points;
         point++)
      {
        const HolLaw *law = &fitter->samples->spreads[i].law;
        double first = fitter->groups[group].firsts[i];
        double noise = get_noise (self, point, hol_fitter_get_tau_slot (fitter, i));

        *get_mean (self, point, i) = first;
        get_covariance (self, point)[i * self->n + i] =
            hol_law_believe (law, first, noise).variance
            / gsl_pow_2 (get_slope (self, law, i, first));
      }
}

/* Predicting */

/* Returns the step in the state's coordinate. */
static double
nudge (const HolKalman *self, guint state, double *value)
{
  double step = NUDGE;

  if (self->fitter->is_signed[state])
    *value += step *= fabs (*value) + self->fitter->sizes[state];
  else
    *value += step * *value;
  return step;
}

/* Of square matrices, whose rows are @width apart. */
G_ALWAYS_INLINE static inline void
multiply (const double *left, const double *right, double *product, gsize n, gsize width)
{
  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < width; j += 4)
      {
        HolQuad sum = { 0 };

        for (gsize k = 0; k < n; k++)
          sum += left[i * width + k] * HOL_QUAD (&right[k * width + j]);
        HOL_QUAD (&product[i * width + j]) = sum;
      }
}

G_ALWAYS_INLINE static inline void
carry_block (HolKalman *self, guint point, const guint *states, gsize n)
{
  gsize width = (n + 3) / 4 * 4;
  double *covariance = get_covariance (self, point);
  double *transition = self->scratch, *transposed = transition + n * width;
  double *block = transposed + n * width, *product = block + n * width;
  const double *nudges = &self->nudges[point * self->n];

  for (gsize i = 0; i < n; i++)
    {
      const double *copies = get_mean (self, point, states[i]);
      double unit = self->fitter->is_signed[states[i]] ? 1 : copies[0];

      for (gsize j = 0; j < n; j++)
        {
          transition[i * width + j] = transposed[j * width + i] =
              fabs (unit) > 1e-290 ? (copies[j + 1] - copies[0]) / (unit * nudges[states[j]]) : 0;
          block[i * width + j] = covariance[states[i] * self->n + states[j]];
        }
    }

  multiply (transition, block, product, n, width);
  multiply (product, transposed, block, n, width);
  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j <= i; j++)
      covariance[states[i] * self->n + states[j]] = covariance[states[j] * self->n + states[i]] =
          block[i * width + j];
}

HOL_VECTORIZED static void
carry_covariances (HolKalman *self)
{
  const HolBlocks *blocks = self->blocks;

  for (guint block = 0; block < blocks->n_blocks; block++)
    for (guint point = 0; point < self->ensemble->n_points; point++)
      carry_block (self, point, &blocks->members[blocks->starts[block]],
                   blocks->starts[block + 1] - blocks->starts[block]);
}

static gboolean
carry (HolKalman *self, double to, GError **error)
{
  const HolBlocks *blocks = self->blocks;

  for (guint member = 0; member < self->n; member++)
    for (guint point = 0; point < self->ensemble->n_points; point++)
      {
        guint state = blocks->members[member];
        double *copies = get_mean (self, point, state);

        for (guint j = 1; j <= blocks->largest; j++)
          copies[j] = copies[0];
        self->nudges[point * self->n + state] =
            nudge (self, state, &copies[1 + member - blocks->starts[blocks->of_state[state]]]);
      }

  if (!hol_ensemble_advance (self->ensemble, to, error))
    return FALSE;
  carry_covariances (self);
  return TRUE;
}

static void
add_noise (HolKalman *self, double duration)
{
  for (guint point = 0; point < self->ensemble->n_points; point++)
    for (guint i = 0; i < self->n; i++)
      if (!self->ensemble->group->is_absent[i])
        get_covariance (self, point)[i * self->n + i] +=
            duration * get_noise (self, point, hol_fitter_get_sigma_slot (self->fitter, i));
}

static gboolean
take_whole_steps (HolKalman *self, double to, double step, GError **error)
{
  while (self->ensemble->time < to)
    {
      double from = self->ensemble->time;
      double end = to - from > step * (1 + 1e-6) ? from + step : to;

      if (!carry (self, end, error))
        return FALSE;
      add_noise (self, end - from);
    }
  return TRUE;
}

/* Each panel's length varies smoothly with the point, so the likelihood has no jumps. A fast state
 * forgets all but the last of its noise, so only the end of the gap needs short ones. */
static gboolean
take_panels (HolKalman *self, double to, GError **error)
{
  HolEnsemble *ensemble = self->ensemble;
  const double *nodes = self->rule->nodes;
  double gap = to - ensemble->time;

  while (ensemble->time < to)
    {
      double from = ensemble->time, rest = to - from;
      double pace =
          hol_ode_get_pace (hol_ensemble_get_ode (ensemble, 0), from,
                            hol_ensemble_gather (ensemble, 0, 0), self->fitter->is_signed);
      double length = fmax (fmax (self->reach / pace, MIN (rest / 2, gap / ENOUGH_PANELS)),
                            SHORTEST_PANEL * gap);

      if (length >= rest || from + length == from)
        length = rest;
      for (guint i = 0; i < self->rule->n_nodes; i++)
        {
          if (i > 0
              && !carry (self, length == rest && nodes[i] == 1 ? to : from + nodes[i] * length,
                         error))
            return FALSE;
          add_noise (self, self->rule->weights[i] * length);
        }
    }
  return TRUE;
}

gboolean
hol_kalman_advance (HolKalman *self, double to, GError **error)
{
  double step = hol_ensemble_get_whole_step (self->ensemble);

  if (self->ensemble->n_copies == 1)
    return hol_ensemble_advance (self->ensemble, to, error);
  return step > 0 ? take_whole_steps (self, to, step, error) : take_panels (self, to, error);
}

static void
differentiate_formula (HolKalman *self, guint point, guint quantity, double mean)
{
  const HolLaw *law = &self->fitter->samples->spreads[quantity].law;

  for (guint i = 0; i < self->n; i++)
    {
      double step = nudge (self, i, &hol_ensemble_gather (self->ensemble, point, 0)[i]);

      self->gradient[i] =
          (hol_law_scale (law, hol_ensemble_derive (self->ensemble, point, quantity)) - mean)
          / step;
    }
}

HolBelief
hol_kalman_predict (HolKalman *self, guint point, guint quantity)
{
  const HolLaw *law = &self->fitter->samples->spreads[quantity].law;
  const double *covariance = get_covariance (self, point);
  double value = hol_ensemble_measure (self->ensemble, point, 0, quantity);
  HolBelief belief = { hol_law_scale (law, value) };

  if (self->ensemble->n_copies == 1)
    return belief;

  if (quantity < self->n)
    {
      double slope = get_slope (self, law, quantity, value);

      for (gsize i = 0; i < self->n; i++)
        self->gain[i] = covariance[quantity * self->n + i] * slope;
      belief.variance = MAX (0, slope * self->gain[quantity]);
      return belief;
    }

  differentiate_formula (self, point, quantity, belief.mean);
  for (gsize i = 0; i < self->n; i++)
    {
      self->gain[i] = 0;
      for (gsize j = 0; j < self->n; j++)
        self->gain[i] += covariance[i * self->n + j] * self->gradient[j];
      belief.variance += self->gradient[i] * self->gain[i];
    }
  belief.variance = MAX (0, belief.variance);
  return belief;
}

/* Updating */

static void
update (HolKalman *self, guint point, guint quantity, const HolInnovation *innovation)
{
  HolLawKind kind = self->fitter->samples->spreads[quantity].law.kind;
  gboolean is_linear = quantity < self->n && (kind == HOL_LAW_LOG || kind == HOL_LAW_COUNT);
  double *covariance = get_covariance (self, point);

  for (guint i = 0; i < self->n; i++)
    {
      double move = self->gain[i] * innovation->shift;

      if (self->gain[i] == 0)
        continue;
      if (self->fitter->is_signed[i])
        *get_mean (self, point, i) += move;
      else
        *get_mean (self, point, i) *=
            exp (is_linear ? move : CLAMP (move, -MAX_CORRECTION, MAX_CORRECTION));
      for (gsize j = 0; j < self->n; j++)
        covariance[i * self->n + j] -= self->gain[i] * self->gain[j] * innovation->shrinkage;
    }
}

void
hol_kalman_observe (
    HolKalman *self, guint quantity, double value, HolInnovation *innovations, gsize stride)
{
  const HolFitGroup *group = self->ensemble->group;
  HolOpening opening =
      self->ensemble->time == group->origin ? group->openings[quantity] : HOL_OPENING_COUNTED;
  gboolean is_used =
      opening == HOL_OPENING_COUNTED || self->is_opened[quantity] || quantity >= self->n;

  self->is_opened[quantity] = TRUE;
  for (guint point = 0; point < self->ensemble->n_points; point++)
    {
      HolInnovation innovation = { 0 };

      if (is_used)
        innovation = hol_law_observe (
            &self->fitter->samples->spreads[quantity].law, value,
            hol_kalman_predict (self, point, quantity),
            get_noise (self, point, hol_fitter_get_tau_slot (self->fitter, quantity)));
      if (is_used && self->ensemble->n_copies > 1)
        update (self, point, quantity, &innovation);
      innovations[point * stride] =
          opening == HOL_OPENING_COUNTED ? innovation : (HolInnovation){ 0 };
    }
}

gboolean
hol_kalman_follow (HolKalman *self,
                   const HolFitSamples *samples,
                   guint group,
                   const double *points,
                   double until,
                   HolInnovation **innovations)
{
  hol_kalman_start (self, group, points);
  for (guint row = samples->starts[group];
       row < samples->starts[group + 1] && samples->times[row] <= until; row++)
    {
      if (!hol_kalman_advance (self, samples->times[row], NULL))
        return FALSE;

      for (guint i = 0; i < samples->n_quantities; i++)
        if (!isnan (hol_fit_samples_get (samples, row, i)))
          hol_kalman_observe (self, i, hol_fit_samples_get (samples, row, i),
                              innovations != NULL ? (*innovations)++ : self->unwanted,
                              innovations != NULL ? samples->n_values : 1);
    }
  return TRUE;
}
