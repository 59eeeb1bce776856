/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-cycle-track.h"

#include "hol-spectrum.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

#define MAX_STEP 0.05
#define MAX_BRANCHES 40
#define MAX_DOUBLINGS 2
#define MAX_ADAPTATIONS 6
#define MAX_COARSENESS 1.8
/* How far from its origin a branch is taken up, and how near to its end it is left. */
#define OFFSET 1e-3
#define NEAR_END 5e-4
/* Of a population's scale, at its peak. */
#define RAREST 1e-5
#define NEUTRAL_GROWTH 1e-9
/* The change in the parameter for each factor e in the period, at which the period counts as
 * infinite. By a fold it falls off only as the square of the period. */
#define SETTLED_BY_SADDLE 2e-8
#define SETTLED_BY_FOLD 1e-5
/* Of the cycle's width. */
#define AT_SADDLE 1e-5
#define AT_SADDLE_IN_PLANE 3e-3
/* Of the unit of the axis. */
#define NEAR_INVASION 1e-2
#define LEAST_MARKS 15
#define SIGNATURE_SIZE (2 * HOL_DIAGRAM_MAX_STATES + 2)

typedef struct
{
  HolLoop *loop;
  HolTrackPoint *point;
  guint n_doublings;
  gboolean is_at_junction;
} Start;

typedef struct
{
  HolTrack track;
  HolExplorer *explorer;
  HolCycleStarts *starts;
  HolLoop *loop;
  guint n_doublings;
  HolDiagramBranch *branch; /* NULL until it is followed */
  gboolean is_adapting;
  gboolean has_doubts;
  gboolean has_doubled;

  /* Of the point that was examined last: those within the cycle's states, and then those of the
   * absent states in order. */
  double complex multipliers[HOL_DIAGRAM_MAX_STATES];
  guint n_own;
} Cycles;

static Cycles make_cycles (HolCycleStarts *starts, HolLoop *loop, guint n_doublings);

/* Copies what @start points to. */
static void
add_start (HolCycleStarts *starts, Start start)
{
  start.loop = hol_loop_copy (start.loop);
  start.point = hol_track_point_copy (start.point);
  g_queue_push_tail (&starts->queue, g_memdup2 (&start, sizeof start));
}

static void
weigh (HolTrack *track, const double *u, double *weights)
{
  hol_loop_weigh (((Cycles *) track)->loop, u, weights);
}

static gboolean
solve (HolTrack *track, const double *u, const double *normal, double *step, double *tangent)
{
  return hol_loop_solve (((Cycles *) track)->loop, u, normal, step, tangent);
}

static gboolean
examine (HolTrack *track, HolTrackPoint *point)
{
  Cycles *self = (Cycles *) track;
  guint n = self->n_own = hol_loop_find_multipliers (self->loop, self->multipliers);

  for (guint i = 0; i < track->family->n; i++)
    if (hol_state_set_has (hol_loop_get_absent (self->loop), i))
      self->multipliers[n++] = exp (fmin (hol_loop_find_invasion (self->loop, i), 700));

  /* Those that are not known go last. */
  for (guint i = 0; i < n; i++)
    point->tests[i] = fmax (hol_multiplier_get_growth (self->multipliers[i]), -2);
  hol_sort_by_growth (self->multipliers, point->tests, self->n_own);
  for (guint i = 0; i < n; i++)
    if (point->tests[i] == -2 || fabs (point->tests[i]) < NEUTRAL_GROWTH)
      point->tests[i] = point->tests[i] == -2 ? NAN : 0;

  return self->branch == NULL || self->is_adapting
         || hol_loop_get_coarseness (self->loop) < MAX_COARSENESS;
}

static double
get_room (HolTrack *track, const HolTrackPoint *point, HolBranchEnd *end)
{
  double room = hol_loop_find_room (((Cycles *) track)->loop, point);

  *end = HOL_END_JOINS;
  return room > NEAR_END ? room : 0;
}

/* Fits the mesh to a point that has just been solved. */
static gboolean
adapt (Cycles *self, HolTrackPoint *point)
{
  gboolean is_solved = TRUE;

  self->is_adapting = TRUE;
  for (guint count = 0; count < MAX_ADAPTATIONS && is_solved && hol_loop_adapt (self->loop, point);
       count++)
    {
      is_solved = hol_track_correct (&self->track, point);
      if (hol_loop_get_coarseness (self->loop) < 1.15)
        break;
    }
  self->is_adapting = FALSE;
  return is_solved && hol_loop_get_coarseness (self->loop) < MAX_COARSENESS;
}

static HolSolution
describe (Cycles *self, const HolTrackPoint *point)
{
  guint n = self->track.n_tests;
  const GArray *before = self->branch != NULL ? self->branch->solutions : NULL;
  gboolean is_known = TRUE;
  HolSolution solution;

  hol_loop_describe (self->loop, point->u, &solution);
  solution.stability = hol_stability_from_growth (point->tests, n);
  for (guint i = 0; i < n; i++)
    is_known &= !isnan (point->tests[i]);

  if (is_known)
    hol_family_set_eigenvalues (self->track.family, &solution, self->multipliers, n);
  else if (solution.stability == HOL_STABILITY_NEUTRAL && before != NULL && before->len > 0)
    {
      solution.stability = g_array_index (before, HolSolution, before->len - 1).stability;
      self->has_doubts = TRUE;
    }
  return solution;
}

/* A cycle is told from others by its place, period and extremes, in units that suit @reference. */
static void
sign (const Cycles *self,
      const HolSolution *solution,
      const HolSolution *reference,
      double *signature)
{
  const HolFamily *family = self->track.family;
  guint axis = self->track.first_axis;

  signature[0] = solution->at[axis] / hol_family_get_axis_unit (family, axis, reference->at[axis]);
  signature[1] = log (solution->period);
  for (guint i = 0; i < family->n; i++)
    {
      double unit = reference->high[i] - reference->low[i] + 0.1 * fabs (reference->high[i])
                    + 1e-6 * family->floors[i];

      signature[2 + 2 * i] = solution->low[i] / unit;
      signature[3 + 2 * i] = solution->high[i] / unit;
    }
}

static gboolean
lies_between (const Cycles *self,
              const HolSolution *solution,
              const HolSolution *a,
              const HolSolution *b)
{
  double from[SIGNATURE_SIZE], to[SIGNATURE_SIZE], own[SIGNATURE_SIZE], weights[SIGNATURE_SIZE];
  gsize size = 2 * self->track.family->n + 2;
  double share;

  for (gsize i = 0; i < size; i++)
    weights[i] = 1;
  sign (self, a, solution, from);
  sign (self, b, solution, to);
  sign (self, solution, solution, own);
  return fabs (to[1] - from[1]) < 0.5 && hol_chord_passes (from, to, own, weights, size, &share);
}

static gboolean
is_known (const Cycles *self, const HolSolution *solution)
{
  const GPtrArray *branches = self->explorer->diagram->branches;

  for (guint i = 0; i < branches->len; i++)
    {
      const HolDiagramBranch *branch = branches->pdata[i];

      for (guint j = 1; branch->is_cycle && j < branch->solutions->len; j++)
        if (branch->absent == hol_loop_get_absent (self->loop)
            && lies_between (self, solution, hol_diagram_branch_get (branch, j - 1),
                             hol_diagram_branch_get (branch, j)))
          return TRUE;
    }
  return FALSE;
}

/* A cycle may linger as long as it likes by a saddle that an absent population can invade. But it
 * cannot end there, since no orbit with that population leads in. */
static gboolean
can_end_cycles (const Cycles *self, const HolSection *section)
{
  HolFamily *family = self->track.family;
  HolStateSet lost = section->branch->absent & family->per_head & ~hol_loop_get_absent (self->loop);
  HolSlopes slopes;

  if (section->branch->is_cycle || section->solution.stability != HOL_STABILITY_UNSTABLE
      || !hol_family_evaluate (family, section->solution.state, &slopes))
    return FALSE;

  for (guint i = 0; i < family->n; i++)
    if (hol_state_set_has (lost, i) && slopes.by_state[i * family->n + i] > 0)
      return FALSE;
  return TRUE;
}

static gboolean
find_saddle (Cycles *self, const HolTrackPoint *point, HolBifurcation *end)
{
  g_autoptr (GArray) sections = hol_explorer_cut (self->explorer, point->u[point->size - 1]);
  HolFamily *family = self->track.family;
  HolStateVector origin = { 0 };
  const double *saddle = NULL;
  HolSlopes slopes;

  for (guint i = 0; i < sections->len; i++)
    {
      const HolSection *section = &g_array_index (sections, HolSection, i);

      if (can_end_cycles (self, section)
          && hol_loop_measure_approach (self->loop, point->u, section->solution.state) < AT_SADDLE)
        saddle = section->solution.state;
    }

  /* Ratios have no slope at the origin, which is then on no branch. */
  if (!hol_family_evaluate (family, origin, &slopes)
      && hol_loop_measure_approach (self->loop, point->u, origin) < AT_SADDLE)
    saddle = origin;
  if (saddle != NULL)
    memcpy (end->solution.state, saddle, sizeof origin);
  return saddle != NULL;
}

static gboolean
find_fold (Cycles *self, const HolTrackPoint *point, double unit, HolBifurcation *end)
{
  const GArray *points = self->explorer->diagram->points;
  guint axis = self->track.first_axis;

  for (guint i = 0; i < points->len; i++)
    {
      const HolBifurcation *fold = &g_array_index (points, HolBifurcation, i);
      double gap = fabs (fold->solution.at[axis] - end->solution.at[axis]);

      /* The gap is half the drift if the cycle ends on this fold, and not on a saddle beside it. */
      if (fold->kind == HOL_BIFURCATION_FOLD && gap < SETTLED_BY_FOLD * unit
          && gap < 0.7 * fabs (point->tangent[point->size - 1] / point->tangent[point->size - 2])
          && hol_loop_measure_approach (self->loop, point->u, fold->solution.state) < 1e-2)
        {
          end->solution.at[axis] = fold->solution.at[axis];
          end->is_on_curve = TRUE;
          memcpy (end->solution.state, fold->solution.state, sizeof end->solution.state);
          return TRUE;
        }
    }
  return FALSE;
}

/* Where a population is ever slower to recover from being very rare, the period grows as one over
 * the distance to the point at which it no longer can. The true end lies beyond that by about as
 * much as the population is rare. */
static gboolean
find_invasion (Cycles *self, const HolTrackPoint *point, double unit, HolBifurcation *end)
{
  const GArray *points = self->explorer->diagram->points;
  guint axis = self->track.first_axis;
  double drift = point->tangent[point->size - 1] / point->tangent[point->size - 2];
  double rare = self->track.family->n_axes == 1 ? AT_SADDLE : AT_SADDLE_IN_PLANE;

  for (guint i = 0; i < points->len; i++)
    {
      const HolBifurcation *other = &g_array_index (points, HolBifurcation, i);
      double gap = other->solution.at[axis] - end->solution.at[axis];
      int invader = g_bit_nth_lsf (other->invaders, -1);

      if (invader >= 0 && other->solution.period == 0 && other->side * gap < 0
          && fabs (gap) < NEAR_INVASION * unit && fabs (gap / drift - 1) < 0.2
          && end->solution.low[invader] < rare * end->solution.high[invader]
          && hol_loop_measure_approach (self->loop, point->u, other->solution.state) < 0.1)
        {
          end->solution.at[axis] = other->solution.at[axis];
          end->is_on_curve = TRUE;
          memcpy (end->solution.state, other->solution.state, sizeof end->solution.state);
          return TRUE;
        }
    }
  return FALSE;
}

/* Gives @end the extremes to which the step that led to @last is heading. */
static void
extrapolate (const HolSolution *last, guint axis, guint n_states, HolSolution *end)
{
  double n_steps = (end->at[axis] - last->at[axis]) / (last->at[axis] - last[-1].at[axis]);

  for (guint i = 0; i < n_states; i++)
    {
      end->high[i] += n_steps * (last->high[i] - last[-1].high[i]);
      if (last->low[i] > 0 && last[-1].low[i] > 0)
        end->low[i] *= pow (last->low[i] / last[-1].low[i], n_steps);
      else
        end->low[i] += n_steps * (last->low[i] - last[-1].low[i]);
    }
}

/* Whether the period is growing without bound at one value of the parameter, as the cycle runs into
 * an equilibrium. */
static gboolean
ends_in_homoclinic (Cycles *self, const HolTrackPoint *point)
{
  guint n = self->branch->solutions->len;
  guint axis = self->track.first_axis;
  const HolSolution *last = hol_diagram_branch_get (self->branch, n - 1);
  double unit = hol_family_get_axis_unit (self->track.family, axis, last->at[axis]);
  HolBifurcation end = { HOL_BIFURCATION_HOMOCLINIC, *last, 1,
                         last->stability == HOL_STABILITY_STABLE };
  gboolean is_short;
  double drift;

  if (n < 3 || !(last->period > last[-1].period))
    return FALSE;

  drift = fmax (fabs (last->at[axis] - last[-1].at[axis]) / log (last->period / last[-1].period),
                fabs (point->tangent[point->size - 1] / point->tangent[point->size - 2]));
  is_short = find_invasion (self, point, unit, &end);
  if (!is_short && !(drift < SETTLED_BY_FOLD * unit && find_fold (self, point, unit, &end))
      && !(drift < SETTLED_BY_SADDLE * unit && find_saddle (self, point, &end)))
    return FALSE;

  while (n > 1
         && fabs (hol_diagram_branch_get (self->branch, n - 1)->at[axis] - last->at[axis])
                < 1e-4 * unit)
    n--;
  end.side = hol_diagram_branch_get (self->branch, n - 1)->at[axis] < last->at[axis] ? 1 : -1;
  if (is_short)
    extrapolate (last, axis, self->track.family->n, &end.solution);
  end.solution.period = INFINITY;
  end.solution.n_eigenvalues = 0;
  hol_explorer_add_point (self->explorer, &end);
  if (is_short)
    g_array_append_val (self->branch->solutions, end.solution);
  return TRUE;
}

static HolBranchEnd
judge_populations (const HolFamily *family, const HolSolution *before, const HolSolution *now)
{
  for (guint i = 0; i < family->n; i++)
    {
      if (fmax (now->high[i], -now->low[i]) > 1e9 * family->scales[i])
        return HOL_END_UNBOUNDED;
      if (!hol_state_set_has (family->populations, i))
        continue;
      if (now->high[i] < before->high[i] && now->high[i] < RAREST * family->floors[i])
        return HOL_END_JOINS;
      if (!hol_state_set_has (family->per_head, i) && now->low[i] < before->low[i]
          && now->low[i] < 1e-7 * now->high[i] && now->period < 1.001 * before->period
          && now->low[i] < 0.8 * before->low[i] && fabs (now->high[i] / before->high[i] - 1) < 1e-5)
        return HOL_END_ZERO;
    }
  return HOL_END_NONE;
}

/* As a rate falls to 0 the cycles slow down without end, and get ever dearer to follow. */
static gboolean
slows_to_a_halt (Cycles *self)
{
  const HolDiagramAxis *axis = &self->track.family->axes[self->track.first_axis];
  const HolSolution *last = hol_diagram_branch_get (self->branch, self->branch->solutions->len - 1);
  double now = fabs (last[0].at[self->track.first_axis]);
  double before = fabs (last[-1].at[self->track.first_axis]);
  g_autofree char *note = NULL;

  if (axis->low * axis->high != 0 || now > self->track.family->axis_floors[self->track.first_axis]
      || now > 0.99 * before || log (last->period / last[-1].period) < 0.3 * log (before / now))
    return FALSE;

  note = hol_fill_in_name (
      _ ("Cycles slow down without end as %s falls to 0, so they were not followed all the way there."),
      axis->param->name.id);
  hol_diagram_add_note (self->explorer->diagram, note);
  return TRUE;
}

static HolBranchEnd
keep (HolTrack *track, HolTrackPoint *point)
{
  Cycles *self = (Cycles *) track;
  const HolDiagramAxis *axis = &track->family->axes[track->first_axis];
  GArray *solutions = self->branch->solutions;
  HolSolution solution = describe (self, point);
  HolSolution first = *hol_diagram_branch_get (self->branch, 0);
  const HolSolution *last = hol_diagram_branch_get (self->branch, solutions->len - 1);
  HolBranchEnd end = judge_populations (track->family, last, &solution);

  if (solutions->len > 12 && self->branch->ends[0] == HOL_END_NONE
      && lies_between (self, &first, last, &solution))
    {
      g_array_append_val (solutions, first);
      return HOL_END_CLOSED;
    }

  g_array_append_val (solutions, solution);
  if (end != HOL_END_NONE)
    return end;
  if (self->starts->neighbour != NULL && solution.at[track->first_axis] == self->starts->border)
    add_start (self->starts->neighbour, (Start){ self->loop, point, self->n_doublings });
  if (solution.at[track->first_axis] == axis->low || solution.at[track->first_axis] == axis->high)
    return HOL_END_EDGE;
  if (ends_in_homoclinic (self, point))
    return HOL_END_HOMOCLINIC;
  if (slows_to_a_halt (self))
    return HOL_END_UNBOUNDED;
  return adapt (self, point) ? HOL_END_NONE : HOL_END_LOST;
}

/* Queues the branch that leaves @junction, and returns which way its parameter goes; or 0. */
static int
branch_off (Cycles *other, const HolTrackPoint *junction, double offset, gboolean is_wanted)
{
  static const double factors[] = { 1, 0.25, 4, 0.05, 0.01 };
  g_autoptr (HolTrackPoint) point = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (factors) && point == NULL; i++)
    point = hol_track_branch_off (&other->track, junction, offset * factors[i]);
  if (point == NULL)
    {
      hol_explorer_note_lost_start (other->explorer, junction->u[junction->size - 1]);
      return 0;
    }

  if (is_wanted)
    add_start (other->starts, (Start){ other->loop, point, other->n_doublings, TRUE });
  return point->tangent[point->size - 1] > 0 ? 1 : -1;
}

static void
switch_branch (Cycles *self, const HolTrackPoint *at, HolBifurcation *found)
{
  HolExplorer *explorer = self->explorer;
  gboolean is_doubling = found->kind == HOL_BIFURCATION_PERIOD_DOUBLING;
  gboolean is_wanted = found->is_attracting || hol_explorer_is_thorough (explorer);
  g_autoptr (HolTrackPoint) junction = NULL;
  g_autoptr (HolLoop) loop = NULL;
  Cycles other;

  if (found->invaders != 0)
    {
      guint invader = g_bit_nth_lsf (found->invaders, -1);
      double share =
          3 * RAREST * explorer->family->floors[invader] / explorer->family->scales[invader];

      loop = hol_loop_admit (self->loop, at->u, invader, share, &junction);
    }
  else
    loop = hol_loop_branch_off (self->loop, at->u, is_doubling ? -1 : 1, &junction);
  if (loop == NULL)
    return;

  other = make_cycles (self->starts, loop, self->n_doublings + is_doubling);
  /* A branch that winds through chaos doubles again and again, and one cascade stands for them all.
   */
  if (is_doubling)
    is_wanted = found->is_attracting && explorer->follows_doublings
                && self->n_doublings < MAX_DOUBLINGS && !self->has_doubled;
  self->has_doubled |= is_doubling && is_wanted;
  if (is_doubling && found->is_attracting && !is_wanted)
    hol_explorer_note_cascade (explorer);
  found->is_gentle = branch_off (&other, junction, OFFSET, is_wanted) == found->side;
  if (is_doubling || found->invaders != 0)
    return;

  if (hol_track_find_order (&other.track, junction, OFFSET) == 2)
    found->kind = HOL_BIFURCATION_PITCHFORK;
  found->is_gentle |= branch_off (&other, junction, -OFFSET, is_wanted) == found->side;
}

static gboolean
is_stable (const HolTrack *track, const HolTrackPoint *point)
{
  return hol_stability_from_growth (point->tests, track->n_tests) == HOL_STABILITY_STABLE;
}

static void
cross (HolTrack *track, const HolCrossing *crossing)
{
  Cycles *self = (Cycles *) track;
  const HolTrackPoint *point = crossing->point;
  gsize last = point->size - 1;
  double complex multiplier = self->multipliers[crossing->test];
  double unit = hol_family_get_axis_unit (track->family, track->first_axis, point->u[last]);
  HolStateSet absent = hol_loop_get_absent (self->loop);
  HolBifurcation found = {
    HOL_BIFURCATION_TRANSCRITICAL,
    describe (self, point),
    1,
    is_stable (track, crossing->before) || is_stable (track, crossing->after),
    point->tangent[last] * crossing->after->tests[crossing->test] > 0 ? 1 : -1,
  };

  for (guint k = self->n_own; k <= crossing->test; k++, absent &= absent - 1)
    found.invaders = absent & -absent;

  if (fabs (cimag (multiplier)) > 1e-5)
    found.kind = HOL_BIFURCATION_TORUS;
  else if (creal (multiplier) < 0)
    found.kind = HOL_BIFURCATION_PERIOD_DOUBLING;
  /* In a canard the parameter hardly moves, so that its turn is lost in the error of the mesh. */
  else if (found.invaders == 0
           && (crossing->before->tangent[last] * crossing->after->tangent[last] < 0
               || fabs (point->tangent[last]) < 1e-4 * unit))
    {
      found.kind = HOL_BIFURCATION_CYCLE_FOLD;
      found.side = crossing->before->tangent[last] > 0 ? 1 : -1;
    }

  found.solution.stability = HOL_STABILITY_NEUTRAL;
  g_array_append_val (self->branch->solutions, found.solution);
  if (found.kind == HOL_BIFURCATION_TRANSCRITICAL || found.kind == HOL_BIFURCATION_PERIOD_DOUBLING)
    switch_branch (self, point, &found);
  hol_explorer_add_point (self->explorer, &found);
}

/* Cycles are given at round values too, since those are the ones that people look up. */
static double
choose_mark_spacing (const HolDiagramAxis *axis)
{
  double most = (axis->high - axis->low) / LEAST_MARKS;
  double power = pow (10, floor (log10 (most)));

  return 5 * power <= most ? 5 * power : power < most / 2 ? 2 * power : power;
}

static Cycles
make_cycles (HolCycleStarts *starts, HolLoop *loop, guint n_doublings)
{
  static const HolTrackClass class = { MAX_STEP, weigh, solve, examine, get_room, cross, keep };
  HolExplorer *explorer = starts->explorer;
  HolFamily *family = explorer->family;
  HolTrack track = { &class,
                     family,
                     explorer->cancellable,
                     explorer->axis,
                     1,
                     family->n - 1,
                     family->n_axes == 1 ? choose_mark_spacing (&family->axes[0]) : 0 };

  return (Cycles){ track, explorer, starts, loop, n_doublings };
}

/* Fitting the mesh to a rough guess can move it a long way. */
static gboolean
is_out_of_range (const HolExplorer *explorer, const HolSolution *solution)
{
  const HolDiagramAxis *axis = &explorer->family->axes[explorer->axis];
  double at = solution->at[explorer->axis];

  return fmax (axis->low - at, at - axis->high)
         > 1e-4 * hol_family_get_axis_unit (explorer->family, explorer->axis, at);
}

static void
follow (HolCycleStarts *starts, const Start *start)
{
  HolExplorer *explorer = starts->explorer;
  Cycles cycles = make_cycles (starts, start->loop, start->n_doublings);
  g_autoptr (HolDiagramBranch) branch =
      hol_diagram_branch_new (1, hol_loop_get_absent (start->loop));
  g_autoptr (HolLoop) first_loop = NULL;
  HolSolution first;

  if (!hol_track_correct (&cycles.track, start->point) || !adapt (&cycles, start->point))
    {
      hol_explorer_note_lost_start (explorer, start->point->u[start->point->size - 1]);
      return;
    }
  first = describe (&cycles, start->point);
  if (!start->is_at_junction && (is_known (&cycles, &first) || is_out_of_range (explorer, &first)))
    return;

  first_loop = hol_loop_copy (start->loop);
  cycles.branch = branch;
  branch->is_cycle = TRUE;
  g_array_append_val (branch->solutions, first);
  branch->ends[0] = start->is_at_junction ? HOL_END_JOINS : HOL_END_NONE;
  branch->ends[1] = hol_track_follow (&cycles.track, start->point);

  if (branch->ends[1] == HOL_END_CLOSED)
    branch->ends[0] = HOL_END_CLOSED;
  else if (!start->is_at_junction)
    {
      cycles.loop = first_loop;
      hol_diagram_branch_reverse (branch);
      hol_track_point_reverse (start->point);
      branch->ends[1] = hol_track_follow (&cycles.track, start->point);
      hol_diagram_branch_reverse (branch);
    }

  if (cycles.has_doubts && branch->ends[0] != HOL_END_HOMOCLINIC
      && branch->ends[1] != HOL_END_HOMOCLINIC)
    hol_diagram_add_note (explorer->diagram,
                          _ ("The multipliers of some cycles could not be computed, so a change in "
                             "their stability may have been missed."));
  if (!is_known (&cycles, hol_diagram_branch_get (branch, branch->solutions->len / 2)))
    {
      g_ptr_array_add (explorer->diagram->branches, g_steal_pointer (&branch));
      hol_explorer_join_ends (explorer);
    }
}

void
hol_cycle_starts_follow (HolCycleStarts *self)
{
  HolExplorer *explorer = self->explorer;

  for (guint count = 0; !g_queue_is_empty (&self->queue); count++)
    {
      g_autofree Start *start = g_queue_pop_head (&self->queue);

      if (count >= MAX_BRANCHES)
        hol_diagram_add_note (explorer->diagram,
                              _ ("There are too many branches to follow, so some are missing."));
      else if (!g_cancellable_is_cancelled (explorer->cancellable))
        follow (self, start);
      hol_loop_free (start->loop);
      hol_track_point_free (start->point);
    }
}

void
hol_cycle_starts_add_hopf (HolCycleStarts *self, HolLoop *loop, const HolTrackPoint *point)
{
  Cycles cycles = make_cycles (self, loop, 0);

  branch_off (&cycles, point, OFFSET, TRUE);
}

guint
hol_cycle_starts_add_guess (HolCycleStarts *self, HolLoop *loop, HolTrackPoint *point)
{
  const HolFamily *family = self->explorer->family;
  Cycles cycles = make_cycles (self, loop, 0);
  double size = 0;
  guint n_turns;
  HolSolution found;

  if (!hol_track_correct (&cycles.track, point) || !adapt (&cycles, point))
    return 1;

  /* A slow spiral also looks periodic, and chaos passes by many unstable cycles. */
  found = describe (&cycles, point);
  for (guint i = 0; i < family->n; i++)
    size = fmax (size, (found.high[i] - found.low[i]) / (fabs (found.high[i]) + family->floors[i]));
  n_turns = size > 1e-4 ? hol_loop_count_turns (loop, point->u) : 0;
  if (n_turns == 1 && point->tests[0] < -1e-6)
    add_start (self, (Start){ loop, point });
  return MAX (n_turns, 1);
}
