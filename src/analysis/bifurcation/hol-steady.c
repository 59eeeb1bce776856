/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The branches of equilibria. A map's cycles are equilibria of several of its steps. */

#include "hol-fate.h"
#include "hol-root-track.h"

#include <glib/gi18n-lib.h>

#define MAX_STEP 0.025
#define MAX_BRANCHES 300
/* For each search and each trial. */
#define GUESSES_BETWEEN 2
/* A map's cycles are searched for up to the first of these lengths, doubled ones are taken from
 * runs up to the second, and doublings are followed up to the third. */
#define MAX_SOUGHT_STEPS 3
#define MAX_SEEN_STEPS 8
#define MAX_DOUBLED_STEPS 16
/* How far from a branch point the other branch is taken up. At a pitchfork, what tells the two
 * apart is the square of that. */
#define CROSSING_OFFSET 1e-5
#define PITCHFORK_OFFSET 2e-4
#define MAX_REACH 1e4
/* Of an eigenvector. */
#define NEGLIGIBLE 1e-9

/* A branch that is yet to be followed. */
typedef struct
{
  HolTrackPoint *point;
  guint n_steps;
  HolStateSet absent;
  gboolean is_at_junction;
} Start;

typedef struct
{
  HolRootTrack root;
  GQueue *starts;
  guint n_neutral; /* of the absent states: as many eigenvalues are 0 all along */
  guint tested[HOL_DIAGRAM_MAX_STATES];
} Steady;

static Steady
make_steady (HolExplorer *explorer, GQueue *starts, guint n_steps, HolStateSet absent);

static gboolean
solve (HolTrack *track, const double *u, const double *normal, double *step, double *tangent)
{
  return hol_root_track_solve ((HolRootTrack *) track, u, NULL, normal, step, tangent);
}

static gboolean
examine (HolTrack *track, HolTrackPoint *point)
{
  Steady *self = (Steady *) track;
  HolSpectrum *spectrum = &self->root.spectrum;
  guint n_skipped = 0;

  if (!hol_root_track_examine (&self->root, point))
    return FALSE;

  for (guint i = 0; i < spectrum->n; i++)
    if (i >= spectrum->n_present && spectrum->growth[i] == 0 && n_skipped < self->n_neutral)
      n_skipped++;
    else
      {
        self->tested[i - n_skipped] = i;
        point->tests[i - n_skipped] = spectrum->growth[i];
      }
  return TRUE;
}

static void
add_start (GQueue *starts, HolTrackPoint *point, const Steady *steady, gboolean is_at_junction)
{
  Start start = { point, steady->root.n_steps, steady->root.absent, is_at_junction };

  g_queue_push_tail (starts, g_memdup2 (&start, sizeof start));
}

/* Has @direction leave what is absent at 0 or above. Returns FALSE if it cannot. */
static gboolean
orient (const Steady *self, double *direction, HolStateSet *invaders)
{
  const HolFamily *family = self->root.track.family;
  double sign = 0;

  *invaders = 0;
  for (guint i = 0; i < family->n; i++)
    {
      if (!hol_state_set_has (self->root.absent, i))
        continue;
      if (fabs (direction[i]) < NEGLIGIBLE * self->root.spectrum.units[i])
        direction[i] = 0;
      else if (hol_state_set_has (family->populations, i))
        {
          if (sign * direction[i] < 0)
            return FALSE;
          sign = direction[i] > 0 ? 1 : -1;
          *invaders |= 1U << i;
        }
    }
  for (guint i = 0; i < family->n && sign < 0; i++)
    direction[i] *= -1;
  return TRUE;
}

/* The crossing, with a tangent along @direction and perhaps at right angles to the branch. */
static HolTrackPoint *
make_junction (HolTrack *track,
               const HolTrackPoint *crossing,
               const double *direction,
               gboolean is_square)
{
  HolTrackPoint *junction = hol_track_point_copy (crossing);
  double weights[HOL_DIAGRAM_MAX_STATES + 1];
  double along = 0;
  double length = 0;

  hol_root_track_weigh (track, crossing->u, weights);
  for (gsize i = 0; i < crossing->size; i++)
    {
      junction->tangent[i] = i + 1 < crossing->size ? direction[i] : 0;
      along += junction->tangent[i] * weights[i] * crossing->tangent[i] * weights[i];
      length += crossing->tangent[i] * weights[i] * crossing->tangent[i] * weights[i];
    }
  for (gsize i = 0; i < crossing->size && is_square; i++)
    junction->tangent[i] -= along / length * crossing->tangent[i];
  return junction;
}

/* Moves the junction to the point of its cycle at which the doubled one parts most widely. At the
 * others, all of the new branch may lie within the first step. */
static void
move_to_widest (const Steady *self, HolTrackPoint *junction)
{
  HolFamily *family = self->root.track.family;
  gsize n = family->n;
  HolStateVector state;
  HolStateVector direction;
  HolSlopes next;
  double widest = 0;

  memcpy (state, junction->u, n * sizeof *state);
  memcpy (direction, junction->tangent, n * sizeof *state);
  for (guint step = 0; step < self->root.n_steps && hol_family_evaluate (family, state, &next);
       step++)
    {
      HolStateVector image = { 0 };
      double width = 0;

      for (gsize i = 0; i < n; i++)
        {
          width = hypot (width, direction[i] / family->scales[i]);
          for (gsize j = 0; j < n; j++)
            image[i] += next.by_state[i * n + j] * direction[j];
        }
      if (width > widest)
        {
          widest = width;
          memcpy (junction->u, state, n * sizeof *state);
          memcpy (junction->tangent, direction, n * sizeof *state);
        }
      memcpy (state, next.value, sizeof state);
      memcpy (direction, image, sizeof direction);
    }
}

/* The doublings of a cascade come ever closer, so the offset has to shrink with them. */
static HolTrackPoint *
branch_off (Steady *other, const HolTrackPoint *junction, double offset, gboolean is_doubling)
{
  for (guint attempt = 0; attempt < 5; attempt++)
    {
      g_autoptr (HolTrackPoint) point =
          hol_track_branch_off (&other->root.track, junction, offset / (1 << 2 * attempt));

      for (guint i = 0; point != NULL && i < other->root.spectrum.n_present; i++)
        if (!is_doubling || cabs (other->root.spectrum.values[i] - 1) < 1e-3)
          return g_steal_pointer (&point);
    }
  return NULL;
}

static void
switch_branch (Steady *self,
               const HolTrackPoint *at,
               const double *direction,
               HolBifurcation *found)
{
  HolExplorer *explorer = self->root.explorer;
  gboolean is_doubling = found->kind == HOL_BIFURCATION_PERIOD_DOUBLING;
  g_autoptr (HolTrackPoint) junction =
      make_junction (&self->root.track, at, direction, !is_doubling);
  HolStateVector beside;
  Steady other;
  guint order = 2;
  double reach = 1;

  for (guint i = 0; i < explorer->family->n; i++)
    beside[i] = at->u[i] + CROSSING_OFFSET * direction[i];
  other = make_steady (explorer, self->starts, self->root.n_steps * (is_doubling ? 2 : 1),
                       self->root.absent & hol_family_find_absent (explorer->family, beside));

  if (is_doubling)
    move_to_widest (self, junction);
  else
    order = hol_track_find_order (&other.root.track, junction, PITCHFORK_OFFSET / 4);

  /* Invaders may be counted in units so small that the parameter seems not to move. */
  while (order == 0 && found->invaders != 0 && (reach *= 100) <= MAX_REACH)
    order = hol_track_find_order (&other.root.track, junction, reach * PITCHFORK_OFFSET / 4);
  reach = order != 0 ? reach : 1;
  if (!is_doubling && order == 2)
    found->kind = HOL_BIFURCATION_PITCHFORK;

  for (int sign = 1; sign >= (is_doubling || found->invaders != 0 ? 1 : -1); sign -= 2)
    {
      double offset = sign * reach * (order == 2 ? PITCHFORK_OFFSET : CROSSING_OFFSET);
      g_autoptr (HolTrackPoint) point = branch_off (&other, junction, offset, is_doubling);

      if (point == NULL && order != 0)
        hol_explorer_note_lost_start (explorer, at->u[at->size - 1]);
      if (point == NULL || order == 0)
        continue;
      found->is_gentle |= found->side * point->tangent[at->size - 1] > 0;
      if (is_doubling ? other.root.n_steps <= (explorer->follows_doublings ? MAX_DOUBLED_STEPS : 2)
                      : found->is_attracting || hol_explorer_is_thorough (explorer))
        add_start (self->starts, g_steal_pointer (&point), &other, TRUE);
      else if (is_doubling && found->is_attracting)
        hol_explorer_note_cascade (explorer);
    }
}

static gboolean
is_stable (const HolTrack *track, const HolTrackPoint *point)
{
  return hol_stability_from_growth (point->tests, track->n_tests) == HOL_STABILITY_STABLE;
}

/* Returns FALSE for a change that only negative populations would show. */
static gboolean
classify (Steady *self, const HolCrossing *crossing, HolBifurcation *found)
{
  HolFamily *family = self->root.track.family;
  const HolSpectrum *spectrum = &self->root.spectrum;
  guint index = self->tested[crossing->test];
  /* By a Bogdanov-Takens point, the eigenvalue of a fold is complex just beside it. */
  gboolean is_pair = !hol_spectrum_is_real (spectrum, index) && !crossing->turns;
  HolStateVector direction;

  if (!hol_spectrum_find_direction (spectrum, index, direction)
      || !orient (self, direction, &found->invaders))
    return FALSE;

  if (is_pair && family->is_map)
    {
      found->kind = HOL_BIFURCATION_TORUS;
      found->birth_period =
          2 * G_PI * self->root.n_steps * family->time_step / fabs (carg (spectrum->values[index]));
    }
  else if (is_pair)
    {
      found->kind = HOL_BIFURCATION_HOPF;
      found->birth_period = 2 * G_PI / fabs (cimag (spectrum->values[index]));
      found->lyapunov_coefficient =
          hol_spectrum_find_lyapunov_coefficient (spectrum, family, crossing->point->u, index);
      found->is_gentle = found->lyapunov_coefficient < 0;
    }
  else if (family->is_map && creal (spectrum->values[index]) < 0)
    {
      found->kind = HOL_BIFURCATION_PERIOD_DOUBLING;
      found->birth_period = 2 * self->root.n_steps * family->time_step;
    }
  else if (crossing->turns && index < spectrum->n_present)
    {
      found->kind = self->root.n_steps > 1 ? HOL_BIFURCATION_CYCLE_FOLD : HOL_BIFURCATION_FOLD;
      found->side = crossing->before->tangent[family->n] > 0 ? 1 : -1;
    }
  else
    found->kind = HOL_BIFURCATION_TRANSCRITICAL;

  if (found->kind != HOL_BIFURCATION_TRANSCRITICAL && found->invaders != 0)
    return FALSE;
  if (found->kind == HOL_BIFURCATION_TRANSCRITICAL
      || found->kind == HOL_BIFURCATION_PERIOD_DOUBLING)
    switch_branch (self, crossing->point, direction, found);
  return TRUE;
}

/* An eigenvalue can also change sign through infinity, where a formula divides by 0. */
static gboolean
is_pole (const HolSpectrum *spectrum, const HolCrossing *crossing)
{
  double before = fabs (crossing->before->tests[crossing->test]);
  double after = fabs (crossing->after->tests[crossing->test]);
  double least = fmax (0.5 * fmin (before, after), 1e-2 * fmax (before, after));

  /* By a Bogdanov-Takens point it also leaps, but is tiny beside the Jacobian. */
  for (guint i = 0; i < spectrum->n * spectrum->n; i++)
    least = fmax (least, 0.05 * fabs (spectrum->matrix[i]));
  return fabs (crossing->point->tests[crossing->test]) > least;
}

static void
cross (HolTrack *track, const HolCrossing *crossing)
{
  Steady *self = (Steady *) track;
  const HolTrackPoint *point = crossing->point;
  HolBifurcation found = {
    .n_steps = self->root.n_steps,
    .is_attracting = is_stable (track, crossing->before) || is_stable (track, crossing->after),
    .side = point->tangent[point->size - 1] * crossing->after->tests[crossing->test] > 0 ? 1 : -1,
  };

  hol_spectrum_describe (&self->root.spectrum, track->family, point->u, found.n_steps,
                         &found.solution);
  found.solution.stability = HOL_STABILITY_NEUTRAL;
  if (!track->family->is_map && is_pole (&self->root.spectrum, crossing))
    found.solution.n_eigenvalues = 0;
  g_array_append_val (self->root.branch->solutions, found.solution);
  if (!hol_solution_is_pole (&found.solution) && classify (self, crossing, &found))
    hol_explorer_add_point (self->root.explorer, &found);
}

static Steady
make_steady (HolExplorer *explorer, GQueue *starts, guint n_steps, HolStateSet absent)
{
  static const HolTrackClass class = {
    MAX_STEP, hol_root_track_weigh, solve, examine, hol_root_track_get_room,
    cross,    hol_root_track_keep
  };
  HolTrack track = { &class, explorer->family,    explorer->cancellable, explorer->axis,
                     1,      explorer->family->n, .tests_turns = TRUE };

  return (Steady){ { track, explorer, n_steps, absent }, starts };
}

/* Keeps a root as a start, unless it is on a branch that is known. */
static void
consider (HolExplorer *explorer, GQueue *starts, guint n_steps, const double *state)
{
  HolFamily *family = explorer->family;
  Steady steady = make_steady (explorer, starts, n_steps, hol_family_find_absent (family, state));
  const HolSpectrum *spectrum = &steady.root.spectrum;
  g_autoptr (HolTrackPoint) point = NULL;
  HolSolution solution;

  if (!hol_spectrum_find (&steady.root.spectrum, family, state, n_steps, steady.root.absent))
    return;
  hol_spectrum_describe (spectrum, family, state, n_steps, &solution);
  for (guint i = 0; i < spectrum->n_present; i++)
    if (spectrum->growth[i] == 0 && hol_spectrum_is_real (spectrum, i))
      return;
  if (!hol_explorer_is_thorough (explorer) && solution.stability == HOL_STABILITY_UNSTABLE
      && steady.root.absent != 0 && spectrum->n_present != 0)
    return;

  point = hol_root_track_new_point (&steady.root, &solution);
  if (!hol_root_track_is_known (&steady.root, &solution, 0)
      && hol_track_correct (&steady.root.track, point))
    add_start (starts, g_steal_pointer (&point), &steady, FALSE);
  hol_family_move_to (family, solution.at);
}

/* Where populations dwindle to 0, the branch joins that of the others, if they can do without. */
static void
resolve_end (Steady *self, HolDiagramBranch *branch, guint which)
{
  HolExplorer *explorer = self->root.explorer;
  HolFamily *family = explorer->family;
  HolSolution last = *hol_diagram_branch_get (branch, which * (branch->solutions->len - 1));
  const HolDiagramAxis *axis = &family->axes[explorer->axis];
  double at = last.at[explorer->axis];

  if (branch->ends[which] != HOL_END_ZERO)
    return;

  for (guint i = 0; i < family->n; i++)
    if (hol_state_set_has (family->populations, i) && last.state[i] < 1e-4 * family->floors[i])
      last.state[i] = 0;
  if (hol_family_find_absent (family, last.state) == branch->absent)
    return;

  branch->ends[which] = HOL_END_JOINS;
  hol_family_move (family, explorer->axis,
                   at
                       + (2 * at < axis->low + axis->high ? 1e-4 : -1e-4)
                             * hol_family_get_axis_unit (family, explorer->axis, at));
  if (branch->n_steps == 1 && hol_find_root (family, 1, last.state))
    consider (explorer, self->starts, 1, last.state);
}

static void
follow (HolExplorer *explorer, GQueue *starts, const Start *start)
{
  Steady steady = make_steady (explorer, starts, start->n_steps, start->absent);
  const HolSpectrum *spectrum = &steady.root.spectrum;
  g_autoptr (HolDiagramBranch) branch = NULL;

  examine (&steady.root.track, start->point);
  for (guint i = spectrum->n_present; i < spectrum->n; i++)
    steady.n_neutral += spectrum->growth[i] == 0;
  steady.root.track.n_tests -= steady.n_neutral;
  steady.root.starts_at_junction = start->is_at_junction;
  examine (&steady.root.track, start->point);

  branch = hol_root_track_follow (&steady.root, start->point);
  if (hol_root_track_is_known (&steady.root,
                               hol_diagram_branch_get (branch, branch->solutions->len / 2), 0))
    return;

  g_ptr_array_add (explorer->diagram->branches, branch);
  resolve_end (&steady, branch, 0);
  resolve_end (&steady, g_steal_pointer (&branch), 1);
}

/* Whole branches come first, so that one that crosses another is not cut in two there. */
static void
follow_starts (HolExplorer *explorer, GQueue *starts, gboolean takes_junctions)
{
  for (GList *link = starts->head, *next; link != NULL; link = next)
    {
      Start *start = link->data;
      gboolean is_due = takes_junctions || !start->is_at_junction;

      if (is_due && explorer->diagram->branches->len >= MAX_BRANCHES)
        hol_diagram_add_note (explorer->diagram,
                              _ ("There are too many branches to follow, so some are missing."));
      else if (is_due && !g_cancellable_is_cancelled (explorer->cancellable))
        follow (explorer, starts, start);

      next = link->next;
      if (is_due)
        {
          hol_track_point_free (start->point);
          g_free (start);
          g_queue_delete_link (starts, link);
        }
    }
}

static void
search (HolExplorer *self, GQueue *starts, guint n_steps)
{
  for (guint index = 0; index < self->n_searches && !g_cancellable_is_cancelled (self->cancellable);
       index++)
    {
      double place = hol_explorer_get_place (self, index, self->n_searches);
      g_autoptr (GArray) roots = NULL;

      hol_family_move (self->family, self->axis, place);
      roots = hol_explorer_find_roots (self, n_steps);
      for (guint i = 0; i < roots->len; i++)
        {
          hol_family_move (self->family, self->axis, place);
          consider (self, starts, n_steps, g_array_index (roots, HolStateVector, i));
          follow_starts (self, starts, FALSE);
        }
    }
  follow_starts (self, starts, TRUE);
}

/* A closed curve may lie between the values that were searched. */
static void
search_between (HolExplorer *self, GQueue *starts)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_guesses = self->n_searches * self->n_trials * GUESSES_BETWEEN;

  for (guint index = 0; index < n_guesses && !g_cancellable_is_cancelled (self->cancellable);
       index++)
    {
      HolStateVector state = { 0 };

      hol_family_move (self->family, self->axis, hol_explorer_get_place (self, index, n_guesses));
      if (hol_explorer_find_root_nearby (self, random, state))
        consider (self, starts, 1, state);
      follow_starts (self, starts, TRUE);
    }
}

/* Whatever a run from the initial values settles on belongs in the diagram. */
static void
search_by_running (HolExplorer *self, GQueue *starts)
{
  for (guint index = 0; index < self->n_trials; index++)
    {
      g_auto (HolFate) fate = { 0 };

      hol_family_move (self->family, self->axis,
                       hol_explorer_get_place (self, index, self->n_trials));
      fate = hol_fate_find (self->family, self->family->start, self->cancellable);
      if (__builtin_popcount (fate.n_steps) == 1
          && fate.n_steps <= (self->follows_doublings ? MAX_SEEN_STEPS : 1)
          && hol_find_root (self->family, fate.n_steps, fate.state))
        consider (self, starts, fate.n_steps, fate.state);
      follow_starts (self, starts, TRUE);
    }
}

static void
list_visits (HolFamily *family, HolDiagramBranch *branch)
{
  branch->visits = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint i = 0; i < branch->solutions->len; i++)
    {
      HolSlopes next;

      hol_family_move_to (family, hol_diagram_branch_get (branch, i)->at);
      memcpy (next.value, hol_diagram_branch_get (branch, i)->state, sizeof next.value);
      for (guint step = 0; step < branch->n_steps; step++)
        {
          g_array_append_vals (branch->visits, next.value, family->n);
          hol_family_evaluate (family, next.value, &next);
        }
    }
}

void
hol_explorer_follow_equilibria (HolExplorer *self)
{
  guint longest = !self->family->is_map ? 1 : self->follows_doublings ? MAX_SOUGHT_STEPS : 2;
  GQueue starts = G_QUEUE_INIT;

  for (guint n_steps = 1; n_steps <= longest; n_steps++)
    search (self, &starts, n_steps);
  search_between (self, &starts);
  if (self->family->is_map || !hol_explorer_is_thorough (self))
    search_by_running (self, &starts);
  hol_explorer_join_ends (self);

  for (guint i = 0; i < self->diagram->branches->len; i++)
    if (((HolDiagramBranch *) self->diagram->branches->pdata[i])->n_steps > 1)
      list_visits (self->family, self->diagram->branches->pdata[i]);
}
