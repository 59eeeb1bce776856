/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Follows the profile of the misfit out from the best minimum. */

#include "hol-basin.h"

#include "hol-blocks.h"
#include "hol-fences.h"
#include "hol-noises.h"
#include "hol-objective.h"
#include "hol-uncertainty.h"

/* How far along its axis a profile goes before its end is called open: a factor of 9 million. */
#define MAX_DISTANCE 16.0
#define MAX_STRIDE 2.0
#define MAX_PROBES 60

/* A descent cannot find its way where the residuals bend within less than this. */
#define NARROWEST_RIDGE 1e-6

/* Half an interval, on its axis; and a standard error, as a share of its estimate. */
#define NARROW 1e-3
#define NEARLY_EXACT 1e-5

/* The solver's steps that one end may take, for each row and unknown. An ordinary one takes a few
 * hundred, but a poor fit can lead on for minutes into rates that are stiff. */
#define STEP_BUDGET 5000

/* In a large fit, the gain at which a descent stops, as a share of the rise to the threshold. Ten
 * times as much can leave a variance in the middle of a long, gentle slope. */
#define ENOUGH 0.001

/* The search for an end starts no higher than this many times the rise to the threshold. */
#define HIGHEST_TAKE_OFF 2
#define MAX_TAKE_OFFS 4

/* The most unknowns in a block whose noise is worth sharing afresh. With more states, one change to
 * them all at once finds nothing. */
#define FEW_UNKNOWNS 20

typedef struct
{
  const HolBasin *basin;
  guint unknown;
  int direction;
  HolMinimum *lowest;

  HolSearchStage stage;
  double origin;  /* on the unknown's axis */
  double *inside; /* the farthest point so far that is within the interval */
  double *latest; /* the last point probed */
  double *drifts; /* how the rest move along their axes, for each unit of distance */
  guint64 n_steps;
  guint n_level_strides;
  gboolean is_at_bottom; /* the last descent ended where its undamped step was short */
} Profile;

/* The excess is 0 at the estimate, 1 at the threshold, and nearly linear in the distance. */
typedef struct
{
  double distance;
  double excess;
} Probe;

static double
get_value_at (const Profile *profile, double distance)
{
  return hol_axis_unwarp (&profile->basin->axes[profile->unknown],
                          profile->origin + profile->direction * distance);
}

static gboolean *
hold (const HolFitter *fitter, const Profile *profile)
{
  gboolean *is_held = g_memdup2 (profile->basin->is_held, fitter->n_unknowns * sizeof *is_held);

  is_held[profile->unknown] = TRUE;
  return is_held;
}

/* Fits the rest again, from where they are in the latest point. */
static Probe
refit (const HolFitter *fitter, Profile *profile, Probe inner, double distance)
{
  const HolBasin *basin = profile->basin;
  double least = basin->best->misfit;
  double allowance = hol_fitter_get_threshold (fitter, least) - least;
  double *values = profile->latest;
  g_autoptr (HolObjective) objective =
      hol_objective_new (fitter, fitter->samples, profile->stage, fitter->cancellable);
  g_autofree gboolean *is_held = hold (fitter, profile);
  double misfit;
  double excess;

  misfit = hol_objective_minimize (objective, values, is_held);
  excess = sqrt (fmax (0, misfit - least) / allowance);
  profile->is_at_bottom = hol_objective_had_enough (objective);
  profile->n_steps += hol_objective_get_n_steps (objective);

  /* A gain too small to matter would only carry the estimate far out along a ridge. */
  if (misfit < profile->lowest->misfit - allowance / 200
      && !hol_objective_is_aliased (objective, values))
    {
      profile->lowest->misfit = misfit;
      memcpy (profile->lowest->values, values, fitter->n_slots * sizeof *values);
    }

  if (excess < 1)
    {
      for (guint k = 0; k < fitter->n_unknowns; k++)
        if (!is_held[k] && distance > inner.distance)
          profile->drifts[k] =
              (hol_axis_warp (&basin->axes[k], values[fitter->unknowns[k].slot])
               - hol_axis_warp (&basin->axes[k], profile->inside[fitter->unknowns[k].slot]))
              / (distance - inner.distance);
      memcpy (profile->inside, values, fitter->n_slots * sizeof *values);
    }

  return (Probe){ distance, excess };
}

/* Puts the latest point where the profile is heading. */
static void
extrapolate (const HolFitter *fitter, Profile *profile, Probe inner, double distance)
{
  const HolBasin *basin = profile->basin;

  memcpy (profile->latest, profile->inside, fitter->n_slots * sizeof (double));
  for (guint k = 0; k < fitter->n_unknowns; k++)
    {
      double *value = &profile->latest[fitter->unknowns[k].slot];
      double drift = CLAMP (profile->drifts[k] * (distance - inner.distance), -3, 3);

      if (k == profile->unknown)
        *value = get_value_at (profile, distance);
      else if (!basin->is_held[k])
        *value = CLAMP (
            hol_axis_unwarp (&basin->axes[k], hol_axis_warp (&basin->axes[k], *value) + drift),
            fitter->unknowns[k].low, fitter->unknowns[k].high);
    }
}

static Probe
probe (const HolFitter *fitter, Profile *profile, Probe inner, double distance)
{
  extrapolate (fitter, profile, inner, distance);
  return refit (fitter, profile, inner, distance);
}

/* Holds the unknowns outside the block of the profile's own, and returns how many are left. */
static guint
hold_other_blocks (const HolFitter *fitter, const Profile *profile, gboolean *is_held)
{
  g_autoptr (HolBlocks) blocks = hol_blocks_new (fitter);
  HolScope own = hol_blocks_get_scope (blocks, fitter, &fitter->unknowns[profile->unknown]);
  guint n_left = 0;

  own.group = HOL_ANYWHERE;
  for (guint k = 0; k < fitter->n_unknowns; k++)
    {
      is_held[k] |=
          !hol_scopes_meet (own, hol_blocks_get_scope (blocks, fitter, &fitter->unknowns[k]));
      n_left += !is_held[k];
    }
  return n_left;
}

/* The best way to share the noise between process and observation can jump along a profile. Returns
 * whether it has. */
static gboolean
share_noise_again (const HolFitter *fitter, Profile *profile)
{
  static const double shares[] = { 0.02, 0.98 };
  HolSearchStage stage = hol_fitter_get_stage (fitter, 1e-6, 20);
  g_autoptr (HolObjective) objective = NULL;
  g_autofree gboolean *is_held = hold (fitter, profile);
  gboolean has_jumped = FALSE;
  double least;

  if (fitter->problem->noise != HOL_NOISE_BOTH
      || hold_other_blocks (fitter, profile, is_held) > FEW_UNKNOWNS)
    return FALSE;

  stage.enough = profile->stage.enough;
  objective = hol_objective_new (fitter, fitter->samples, stage, fitter->cancellable);
  least = hol_objective_evaluate (objective, profile->latest, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (shares); i++)
    {
      g_autofree double *values = hol_fitter_copy_values (fitter, profile->latest);
      double misfit;

      hol_fitter_share_noise (fitter, values, shares[i]);
      for (guint k = 0; k < fitter->n_unknowns; k++)
        if (is_held[k])
          values[fitter->unknowns[k].slot] = profile->latest[fitter->unknowns[k].slot];
      misfit = hol_objective_minimize (objective, values, is_held);
      if (misfit < least - MAX (1e-3, stage.enough))
        {
          least = misfit;
          has_jumped = TRUE;
          memcpy (profile->latest, values, fitter->n_slots * sizeof *values);
        }
    }
  return has_jumped;
}

/* Where the line through two probes meets the threshold. */
static double
interpolate (Probe a, Probe b)
{
  return a.distance + (1 - a.excess) * (b.distance - a.distance) / (b.excess - a.excess);
}

static gboolean
is_at_threshold (const Profile *profile, Probe inner, Probe last)
{
  return fabs (last.excess - 1) < (profile->is_at_bottom ? 1e-2 : 2e-3)
         && fabs (interpolate (inner, last) / last.distance - 1) < 0.02;
}

/* Whether the profile, as it runs through @a and @b, would meet the threshold near @outer. */
static gboolean
is_heading_for (Probe a, Probe b, Probe outer)
{
  double distance = interpolate (a, b);

  return distance > b.distance && distance < 2 * outer.distance - b.distance;
}

/* Whether a descent can be trusted to have found the bottom at the latest point. */
static gboolean
is_resolved (const HolFitter *fitter, const Profile *profile)
{
  g_autoptr (HolObjective) objective = hol_objective_new (
      fitter, fitter->samples, hol_fitter_get_final_stage (fitter), fitter->cancellable);
  g_autofree double *slopes = g_new (double, fitter->samples->n_values);

  for (guint k = 0; k < fitter->n_unknowns; k++)
    if (k != profile->unknown && !profile->basin->is_held[k] && fitter->unknowns[k].param != NULL
        && !hol_objective_differentiate (objective, profile->latest, k, NARROWEST_RIDGE, slopes))
      return FALSE;
  return TRUE;
}

/* Whether the profile has stayed level for two whole strides, on its way out to where the unknown
 * is as good as 0 or infinite. Further on, the solver would only be lost in stiffness. */
static gboolean
has_levelled (const HolFitter *fitter, Profile *profile, Probe inner, Probe last)
{
  double usual = hol_axis_warp (&profile->basin->axes[profile->unknown],
                                fitter->unknowns[profile->unknown].typical);
  gboolean is_far = profile->direction * (profile->origin - usual) + inner.distance > MAX_STRIDE;

  if (is_far && last.distance - inner.distance > 0.99 * MAX_STRIDE
      && fabs (last.excess - inner.excess) < 1e-4)
    profile->n_level_strides++;
  else
    profile->n_level_strides = 0;
  return profile->n_level_strides == 2;
}

/* Full precision adds nothing to a descent that is known to have reached the bottom. */
static void
take_more_care (const HolFitter *fitter, Profile *profile)
{
  if (!profile->is_at_bottom)
    profile->stage = hol_fitter_get_final_stage (fitter);
}

/* Returns the distance to the threshold, or infinity if it is not within @limit, or NaN if the
 * profile cannot be followed that far.
 *
 * A point under the threshold is proof, but one over it may only be a descent that failed, as on a
 * narrow ridge. So an end is only where the profile rises smoothly to the threshold, and stays
 * there under a further descent at full precision. */
static double
find_threshold (const HolFitter *fitter, Profile *profile, double distance, double limit)
{
  const Probe none = { INFINITY, INFINITY };
  Probe inner = { 0, 0 };
  Probe outer = none;
  guint64 budget = (guint64) STEP_BUDGET * (fitter->n_unknowns + 1) * fitter->samples->n_rows;

  for (guint i = 0; i < MAX_PROBES && profile->n_steps < budget
                    && !g_cancellable_is_cancelled (fitter->cancellable);
       i++)
    {
      Probe last = probe (fitter, profile, inner, fmin (distance, limit));
      Probe before = inner;

      if (is_at_threshold (profile, inner, last))
        {
          Probe rough = last;

          if (!share_noise_again (fitter, profile) && profile->is_at_bottom)
            return interpolate (inner, last);

          take_more_care (fitter, profile);
          last = refit (fitter, profile, rough.excess < 1 ? rough : inner, rough.distance);
          if (is_at_threshold (profile, inner, last))
            return profile->is_at_bottom || is_resolved (fitter, profile)
                       ? interpolate (inner, last)
                       : NAN;
          outer = none;
        }

      if (last.excess >= 1)
        outer = last;
      else if (last.distance >= limit || has_levelled (fitter, profile, inner, last))
        return INFINITY;
      else
        inner = last;
      if (inner.distance >= outer.distance)
        outer = none;

      if (isinf (outer.distance))
        {
          double farthest = inner.distance + fmin (2 * inner.distance, MAX_STRIDE);

          distance = interpolate (before, last);
          distance = distance > inner.distance ? fmin (distance, farthest) : farthest;
        }
      else if (outer.distance - inner.distance < 1e-4 * outer.distance)
        return NAN;
      else if (last.excess < 1 && !is_heading_for (before, last, outer))
        {
          take_more_care (fitter, profile);
          distance = outer.distance;
        }
      else if (outer.excess < 3 && i % 3 < 2)
        distance = interpolate (inner, outer);
      else
        distance = (inner.distance + outer.distance) / 2;
    }

  return NAN;
}

/* As extrapolate() does from the estimate, but on a straight line in the unknowns that may cross 0.
 * That is how the coefficients of a sum make up for each other. */
static void
extrapolate_straight (const HolFitter *fitter, Profile *profile, double distance)
{
  const HolBasin *basin = profile->basin;

  extrapolate (fitter, profile, (Probe){ 0 }, distance);
  for (guint k = 0; k < fitter->n_unknowns; k++)
    {
      const HolUnknown *unknown = &fitter->unknowns[k];
      double value = basin->best->values[unknown->slot];
      double change = profile->drifts[k] * distance * hol_axis_get_slope (&basin->axes[k], value);

      if (unknown->param != NULL && basin->axes[k].knee > 0 && !basin->is_held[k])
        profile->latest[unknown->slot] = CLAMP (value + change, unknown->low, unknown->high);
    }
}

/* Puts the latest point toward the end, but not so far as to leave a ridge that bends. */
static void
take_off (const HolFitter *fitter, Profile *profile, HolObjective *objective, double distance)
{
  double least = profile->basin->best->misfit;
  double highest = least + HIGHEST_TAKE_OFF * (hol_fitter_get_threshold (fitter, least) - least);

  for (guint i = 0; i < MAX_TAKE_OFFS; i++, distance /= 2)
    {
      extrapolate (fitter, profile, (Probe){ 0 }, distance);
      if (hol_objective_evaluate (objective, profile->latest, NULL) < highest)
        return;
      extrapolate_straight (fitter, profile, distance);
      if (hol_objective_evaluate (objective, profile->latest, NULL) < highest)
        return;
    }
}

/* Tries to go straight to the threshold. Returns its distance, or NaN. */
static double
leap_to_threshold (const HolFitter *fitter, Profile *profile, double distance, double limit)
{
  const HolBasin *basin = profile->basin;
  guint k = profile->unknown;
  g_autoptr (HolObjective) objective = NULL;
  double end;

  if (profile->stage.enough == 0 || basin->is_held[k])
    return NAN;

  objective = hol_objective_new (fitter, fitter->samples, profile->stage, fitter->cancellable);
  take_off (fitter, profile, objective, fmin (distance, limit));
  end = hol_objective_seek_end (objective, profile->latest, basin->is_held, k, profile->direction,
                                hol_fitter_get_threshold (fitter, basin->best->misfit));
  distance = profile->direction * (hol_axis_warp (&basin->axes[k], end) - profile->origin);
  if (distance > limit * (1 - 1e-9))
    return INFINITY;
  return distance > 0 && !share_noise_again (fitter, profile) ? distance : NAN;
}

static double
find_end (const HolFitter *fitter, Profile *profile, double distance, double limit)
{
  double found = leap_to_threshold (fitter, profile, distance, limit);

  return !isnan (found) ? found : find_threshold (fitter, profile, distance, limit);
}

static double
find_origin (const HolBasin *basin, const HolUnknown *unknown, guint k)
{
  double value = basin->estimates[k].value;

  /* One that has run off is picked up where it begins to matter. */
  if (basin->is_collapsed[k] && basin->axes[k].knee == 0)
    value = CLAMP (value, fmin (1e-4 * unknown->typical, 1e-4 * unknown->high),
                   fmax (1e4 * unknown->typical, 1e4 * unknown->low));
  return hol_axis_warp (&basin->axes[k], value);
}

/* Whether an interval that reaches @distance along its axis is so narrow that it is symmetric, and
 * the solver's error would swamp its profile. An axis that is linear about 0 can be far coarser
 * than the estimate, and then it tells only if the data are all but exact. */
static gboolean
is_narrow (const HolBasin *basin, const HolFitter *fitter, guint k, double distance)
{
  double value = basin->estimates[k].value;

  if (distance > NARROW)
    return FALSE;
  if (!(distance * hol_axis_get_slope (&basin->axes[k], value) > 2 * NARROW * fabs (value)))
    return TRUE;

  for (guint j = 0; j < fitter->n_unknowns; j++)
    if (basin->estimates[j].se < NEARLY_EXACT * fabs (basin->estimates[j].value))
      return TRUE;
  return FALSE;
}

void
hol_basin_trace (const HolBasin *self, const HolFitter *fitter, HolIntervalEnd *end)
{
  guint k = end->unknown;
  const HolUnknown *unknown = &fitter->unknowns[k];
  g_autofree double *inside = hol_fitter_copy_values (fitter, self->best->values);
  g_autofree double *latest = hol_fitter_copy_values (fitter, self->best->values);
  g_autofree double *drifts = g_new0 (double, fitter->n_unknowns);
  double origin = find_origin (self, unknown, k);
  Profile profile = {
    self,   k,      end->direction, &end->lowest, hol_fitter_get_stage (fitter, 1e-7, 40),
    origin, inside, latest,         drifts
  };
  double variance = gsl_matrix_get (self->covariance, k, k);
  double distance = self->is_collapsed[k] ? 0.5 : hol_fitter_get_t (fitter) * sqrt (variance);
  double limit = end->direction > 0 ? self->axes[k].high - origin : origin - self->axes[k].low;

  if (hol_fitter_is_large (fitter))
    profile.stage.enough =
        ENOUGH * (hol_fitter_get_threshold (fitter, self->best->misfit) - self->best->misfit);
  end->lowest =
      (HolMinimum){ hol_fitter_copy_values (fitter, self->best->values), self->best->misfit };
  for (guint j = 0; j < fitter->n_unknowns && !self->is_collapsed[k]; j++)
    drifts[j] = end->direction * gsl_matrix_get (self->covariance, j, k) / variance;

  /* Walls only narrow an interval, so that of the smooth part errs on the safe side. */
  if (hol_fitter_has_walls (fitter))
    distance = self->is_collapsed[k] && limit > 0 ? NAN : distance;
  else if (!is_narrow (self, fitter, k, distance) && limit > 0)
    distance = find_end (fitter, &profile, fmin (distance, 1), fmin (limit, MAX_DISTANCE));

  end->end = end->direction > 0 ? unknown->high : unknown->low;
  if (!(distance >= limit))
    end->end = get_value_at (&profile, distance);
}
