/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-law.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_integration.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_sf.h>

#define LN_2PI (M_LN2 + M_LNPI)
#define N_NODES 15

double
hol_law_scale (const HolLaw *self, double value)
{
  if (self->kind == HOL_LAW_RAW)
    return value;

  /* A solution that dips to 0 is very wrong, but is still a solution. */
  return self->kind == HOL_LAW_LOG1P ? log1p (MAX (DBL_EPSILON - 1, value))
                                     : log (MAX (DBL_MIN, value));
}

double
hol_law_unscale (const HolLaw *self, double scaled)
{
  if (self->kind == HOL_LAW_RAW)
    return scaled;
  return self->kind == HOL_LAW_LOG1P ? expm1 (scaled) : exp (scaled);
}

double
hol_law_compare (const HolLaw *self, double value)
{
  if (self->kind == HOL_LAW_COUNT)
    return log1p (MAX (0, value));
  return hol_law_scale (self, self->limit > 0 && value < self->limit ? self->limit / 2 : value);
}

HolBelief
hol_law_believe (const HolLaw *self, double value, double noise)
{
  return (HolBelief){ hol_law_scale (self, value),
                      noise + (self->kind == HOL_LAW_COUNT ? 1 / value : 0) };
}

static HolInnovation
observe_number (const HolLaw *self, double value, HolBelief belief, double scatter)
{
  double scaled = hol_law_scale (self, value);
  double error = scaled - belief.mean;
  double stretch = self->kind != HOL_LAW_RAW ? 2 * scaled : 0;

  return (HolInnovation){
    .deviance = error * error / scatter + log (scatter) + LN_2PI + stretch,
    .residual = error / sqrt (scatter),
    .shift = error / scatter,
    .shrinkage = 1 / scatter,
    .weight = 1 / scatter,
  };
}

/* The new belief has the mean and variance of the old one's tail. */
static HolInnovation
observe_too_few (const HolLaw *self, HolBelief belief, double scatter)
{
  double room = (log (self->limit) - belief.mean) / sqrt (scatter);
  double hazard = room < 30 ? gsl_sf_hazard (-room) : 0;
  double share = room > -1e4 ? CLAMP (hazard * (hazard + room), 0, 1) : 1;

  return (HolInnovation){
    .deviance = 2 * (M_LN2 - gsl_sf_log_erfc (-MIN (room, 30) / M_SQRT2)),
    .residual = share > 0 ? -hazard / sqrt (share) : 0,
    .shift = -hazard / sqrt (scatter),
    .shrinkage = share / scatter,
    .weight = share / scatter,
  };
}

/* Counts */

typedef struct
{
  double value;
  double noise;
  double peak; /* the logarithm of its probability, if it is also the mean */
} Count;

static Count
count_new (double value, double noise)
{
  Count count = { value, noise > 1e-100 ? noise : 0 };

  if (value > 0)
    count.peak =
        -(LN_2PI + log (value) + log1p (count.noise * value)) / 2 - log (gsl_sf_gammastar (value));
  if (value > 0 && count.noise > 0)
    count.peak += log (gsl_sf_gammastar (value + 1 / noise) / gsl_sf_gammastar (1 / noise));
  return count;
}

/* The logarithm of its probability when that of the mean is @level. Taken from the peak, it keeps
 * its digits for counts in the millions. */
static double
weigh_count (const Count *self, double level)
{
  double y = self->value, a = self->noise;
  double offset;

  if (y == 0)
    return a > 0 ? -log1p (a * exp (level)) / a : -exp (level);

  offset = level - log (y);
  return self->peak + y * offset
         - (a > 0 ? (y + 1 / a) * log1p (a * y / (1 + a * y) * expm1 (offset))
                  : y * expm1 (offset));
}

/* Returns the slope of that, and sets how fast the slope falls. */
static double
slope_count (const Count *self, double level, double *bend)
{
  double mean = exp (MIN (level, 300));
  double excess = 1 + self->noise * mean;

  *bend = mean * (1 + self->noise * self->value) / (excess * excess);
  return (self->value - mean) / excess;
}

/* How far the most probable level is from the belief's mean: Newton's method within a bracket. */
static double
find_mode (const Count *count, HolBelief belief, double *bend)
{
  double reach = belief.variance * slope_count (count, belief.mean, bend);
  double far = count->value > 0 ? log (count->value) - belief.mean : -fabs (belief.mean) - 50;
  double end = fabs (far) < fabs (reach) ? far : reach;
  double low = MIN (0, end), high = MAX (0, end);
  double offset = 0, last_step = INFINITY;

  for (guint i = 0; i < 200; i++)
    {
      double slope = slope_count (count, belief.mean + offset, bend) - offset / belief.variance;
      double precision = *bend + 1 / belief.variance;
      double step = slope / precision;

      if (step * slope < 1e-20)
        break;
      *(slope > 0 ? &low : &high) = offset;
      if (!(offset + step >= low && offset + step <= high) || fabs (step) > 0.7 * last_step)
        step = (low + high) / 2 - offset;
      offset += step;
      last_step = fabs (step);
    }
  return offset;
}

/* Gauss and Hermite's rule for the standard normal law. */
typedef struct
{
  double nodes[N_NODES];
  double weights[N_NODES];
} Rule;

static const Rule *
get_rule (void)
{
  static Rule rule;
  static gsize is_made;

  if (g_once_init_enter (&is_made))
    {
      gsl_integration_fixed_workspace *made =
          gsl_integration_fixed_alloc (gsl_integration_fixed_hermite, N_NODES, 0, 0.5, 0, 0);

      for (guint i = 0; i < N_NODES; i++)
        {
          rule.nodes[i] = gsl_integration_fixed_nodes (made)[i];
          rule.weights[i] = gsl_integration_fixed_weights (made)[i] / sqrt (2 * G_PI);
        }
      gsl_integration_fixed_free (made);
      g_once_init_leave (&is_made, TRUE);
    }
  return &rule;
}

/* The new belief has the posterior's mean and variance, by a quadrature about its mode. The mode
 * itself would be too high after every 0. */
static HolInnovation
observe_uncertain_count (const Count *count, HolBelief belief)
{
  const Rule *rule = get_rule ();
  double bend;
  double mode = find_mode (count, belief, &bend);
  double width = 1 / sqrt (bend + 1 / belief.variance);
  double top = weigh_count (count, belief.mean + mode) - mode * mode / belief.variance / 2;
  double mass = 0, first = 0, second = 0, kept;

  for (guint i = 0; i < N_NODES; i++)
    {
      double node = rule->nodes[i], offset = mode + width * node;
      double weight = rule->weights[i]
                      * exp (weigh_count (count, belief.mean + offset) - top
                             + (node * node - offset * offset / belief.variance) / 2);

      mass += weight;
      first += weight * node;
      second += weight * node * node;
    }

  first /= mass;
  kept = (second / mass - first * first) * width * width / belief.variance;
  return (HolInnovation){
    .deviance = -2 * (top + log (mass)) + log1p (bend * belief.variance),
    .shift = (mode + width * first) / belief.variance,
    .shrinkage = MAX (1 - kept, 0) / belief.variance,
  };
}

static HolInnovation
observe_count (double value, HolBelief belief, double noise)
{
  Count count = count_new (value, noise);
  HolInnovation result = { .deviance = -2 * weigh_count (&count, belief.mean) };
  double expected = exp (MIN (belief.mean + belief.variance / 2, 300));

  if (belief.variance > 1e-14)
    result = observe_uncertain_count (&count, belief);
  else
    result.shift = slope_count (&count, belief.mean, &result.shrinkage);

  /* A count far above its mean bends the likelihood more than one is expected to. */
  result.weight = 1 / (belief.variance + noise + 1 / MAX (expected, value / 20 + DBL_MIN));
  result.residual = result.shift / sqrt (result.weight);
  return result;
}

HolInnovation
hol_law_observe (const HolLaw *self, double value, HolBelief belief, double noise)
{
  double scatter = belief.variance + noise + self->resolution;
  HolInnovation result;

  if (self->kind == HOL_LAW_COUNT)
    result = observe_count (value, belief, noise);
  else if (self->limit > 0 && value == 0)
    result = observe_too_few (self, belief, scatter);
  else
    result = observe_number (self, value, belief, scatter);

  result.mean = belief.mean;
  result.scatter = scatter;
  return result;
}

/* The probability of no more than @value. */
static double
sum_counts (double value, HolBelief belief, double noise)
{
  const Rule *rule = get_rule ();
  double sum = 0;

  for (guint i = 0; i < N_NODES; i++)
    {
      double mean = exp (belief.mean + sqrt (belief.variance) * rule->nodes[i]);

      sum += rule->weights[i]
             * (noise > 1e-5 ? gsl_cdf_beta_P (1 / (1 + noise * mean), 1 / noise, value + 1)
                             : gsl_cdf_gamma_Q (mean, value + 1, 1));
    }
  return sum;
}

static double
predict_count (HolBelief belief, double noise, double z)
{
  double own = exp (-belief.mean) + noise;
  double guess = exp (belief.mean + z * sqrt (belief.variance + own));
  double share = gsl_cdf_ugaussian_P (z);
  double low = -1, high = 1;

  /* Then counting adds too little to change the shape. */
  if (own < MAX (belief.variance / 4, 1e-4) || !(belief.mean < 300))
    return round (guess);

  while (sum_counts (high, belief, noise) < share)
    {
      low = high;
      high *= 4;
    }
  while (high - low > MAX (1, 1e-6 * high))
    {
      double middle = floor ((low + high) / 2);

      *(sum_counts (middle, belief, noise) < share ? &low : &high) = middle;
    }
  return high;
}

double
hol_law_predict (const HolLaw *self, HolBelief belief, double noise, double z, double t)
{
  double value;

  if (self->kind == HOL_LAW_COUNT)
    {
      double widening = z != 0 ? gsl_pow_2 (t / z) : 1;

      belief.variance *= widening;
      return predict_count (belief, noise * widening, z);
    }

  value = hol_law_unscale (self, belief.mean + t * sqrt (belief.variance + noise));
  return self->kind != HOL_LAW_RAW && value < self->limit ? 0 : value;
}
