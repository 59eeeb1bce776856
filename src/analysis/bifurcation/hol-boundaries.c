/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Curves of bifurcations in the plane of two parameters. Each is a curve of equilibria on which one
 * more function is 0: a product over eigenvalues, which stays smooth where they collide. */

#include "hol-root-track.h"

#define MAX_STEP 0.02
#define MAX_SIZE (HOL_DIAGRAM_MAX_STATES + 2)
/* For central differences, in a state's or a parameter's unit. */
#define NUDGE 2e-6
/* How near to where its frequency falls to 0 a curve of Hopf points is left, or taken up. */
#define NEAR_END 1e-6
#define OFFSET 1e-4

enum
{
  TEST_DEGENERACY, /* a cusp, or a generalized Hopf point */
  TEST_BOGDANOV_TAKENS,
};

typedef struct
{
  HolRootTrack root;
  HolBifurcationKind kind;
  HolStateSet members; /* the states whose eigenvalues matter */
  double rate;         /* a typical one of those */
  GArray *pending;     /* HolBifurcation: where curves of other kinds leave this one */
} Boundary;

static gboolean
is_fold (HolBifurcationKind kind)
{
  return kind == HOL_BIFURCATION_FOLD || kind == HOL_BIFURCATION_CYCLE_FOLD;
}

static gboolean
has_pair (HolBifurcationKind kind)
{
  return kind == HOL_BIFURCATION_HOPF || kind == HOL_BIFURCATION_TORUS;
}

/* Of the members. For a map they are its multipliers less 1. Returns their number, or 0. */
static guint
find_eigenvalues (Boundary *self, const double *u, double complex *values)
{
  HolFamily *family = self->root.track.family;
  guint size = __builtin_popcount (self->members);
  HolStateMatrix block;
  HolSlopes change;
  guint count = 0;

  hol_root_track_move (&self->root, u);
  if (!hol_family_find_change (family, u, self->root.n_steps, &change))
    return 0;

  for (guint i = 0; i < family->n; i++)
    for (guint j = 0; j < family->n && hol_state_set_has (self->members, i); j++)
      if (hol_state_set_has (self->members, j))
        block[count++] =
            change.by_state[i * family->n + j] * (family->scales[j] / family->scales[i]);
  return hol_dense_find_eigenvalues (block, size, values) ? size : 0;
}

/* What is 0 at the bifurcation, for an eigenvalue or for a pair. */
static double complex
get_factor (const Boundary *self, double complex a, double complex b)
{
  double complex factor = self->kind == HOL_BIFURCATION_HOPF              ? a + b
                          : self->kind == HOL_BIFURCATION_TORUS           ? a + b + a * b
                          : self->kind == HOL_BIFURCATION_PERIOD_DOUBLING ? a + 2
                                                                          : a;

  return factor / hypot (cabs (factor), self->rate);
}

static double
find_condition (Boundary *self, const double *u)
{
  double complex values[HOL_DIAGRAM_MAX_STATES];
  guint n = find_eigenvalues (self, u, values);
  double complex product = n > 0 ? 1 : NAN;

  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < (has_pair (self->kind) ? i : 1); j++)
      product *= get_factor (self, values[i], values[j]);
  return creal (product);
}

/* The square of the imaginary part of the critical pair, which is negative if they are real. */
static double
find_twist (Boundary *self, const double *u)
{
  double complex values[HOL_DIAGRAM_MAX_STATES];
  guint n = find_eigenvalues (self, u, values);
  double least = INFINITY;
  double twist = NAN;

  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < i; j++)
      if (cabs (get_factor (self, values[i], values[j])) < least)
        {
          least = cabs (get_factor (self, values[i], values[j]));
          twist = -creal ((values[i] - values[j]) * (values[i] - values[j])) / 4;
        }
  return twist;
}

static double
differentiate (Boundary *self,
               double (*func) (Boundary *, const double *),
               const double *u,
               const double *direction,
               double nudge)
{
  double ahead[MAX_SIZE];
  double behind[MAX_SIZE];

  for (gsize i = 0; i < hol_root_track_get_size (&self->root); i++)
    {
      ahead[i] = u[i] + nudge * direction[i];
      behind[i] = u[i] - nudge * direction[i];
    }
  return (func (self, ahead) - func (self, behind)) / (2 * nudge);
}

static gboolean
solve (HolTrack *track, const double *u, const double *normal, double *step, double *tangent)
{
  Boundary *self = (Boundary *) track;
  gsize size = hol_root_track_get_size (&self->root);
  double condition[MAX_SIZE + 1] = { 0 };
  double weights[MAX_SIZE];

  hol_root_track_weigh (track, u, weights);
  for (gsize i = 0; i < size; i++)
    {
      double direction[MAX_SIZE] = { 0 };

      direction[i] = 1;
      if (i >= track->family->n || !hol_state_set_has (self->root.absent, i))
        condition[i] = differentiate (self, find_condition, u, direction, NUDGE / weights[i]);
    }
  condition[size] = find_condition (self, u);
  return hol_root_track_solve (&self->root, u, condition, normal, step, tangent);
}

/* The place in the spectrum of the critical eigenvalue, or of one of the critical pair. */
static guint
find_critical (const Boundary *self)
{
  const HolSpectrum *spectrum = &self->root.spectrum;
  gboolean is_invasion = self->kind == HOL_BIFURCATION_TRANSCRITICAL;
  guint first = is_invasion ? spectrum->n_present : 0;
  guint end = is_invasion ? spectrum->n : spectrum->n_present;
  guint best = first;

  if (has_pair (self->kind))
    end = spectrum->n;
  for (guint i = first; i < end; i++)
    if (fabs (spectrum->growth[i]) < fabs (spectrum->growth[best]))
      best = i;
  return best;
}

/* The slope of the condition along the null vector is 0 at a cusp. The curve runs along that vector
 * there, so the tangent serves to say which way it points. */
static void
test_fold (Boundary *self, HolTrackPoint *point, guint critical)
{
  const HolSpectrum *spectrum = &self->root.spectrum;
  double complex values[HOL_DIAGRAM_MAX_STATES];
  guint n = find_eigenvalues (self, point->u, values);
  double direction[MAX_SIZE] = { 0 };
  double complex sum = 0;
  double along = 0;

  for (guint i = 0; i < n; i++)
    {
      double complex product = 1;

      for (guint j = 0; j < n; j++)
        product *= j != i ? get_factor (self, values[j], 0) : 1;
      sum += product;
    }
  point->tests[TEST_BOGDANOV_TAKENS] = creal (sum);

  if (hol_spectrum_find_direction (spectrum, critical, direction))
    for (guint i = 0; i < spectrum->n; i++)
      along += direction[i] / spectrum->units[i] * point->tangent[i] / spectrum->units[i];
  if (fabs (along) > 1e-6)
    point->tests[TEST_DEGENERACY] =
        along * differentiate (self, find_condition, point->u, direction, NUDGE);
}

static gboolean
examine (HolTrack *track, HolTrackPoint *point)
{
  Boundary *self = (Boundary *) track;
  HolSpectrum *spectrum = &self->root.spectrum;
  double growth;
  guint critical;

  if ((has_pair (self->kind) && !(find_twist (self, point->u) > 0))
      || !hol_root_track_examine (&self->root, point))
    return FALSE;

  critical = find_critical (self);
  point->tests[TEST_DEGENERACY] = point->tests[TEST_BOGDANOV_TAKENS] = 0;
  if (self->kind == HOL_BIFURCATION_HOPF)
    point->tests[TEST_DEGENERACY] =
        hol_spectrum_find_lyapunov_coefficient (spectrum, track->family, point->u, critical);
  else if (is_fold (self->kind))
    test_fold (self, point, critical);

  /* A curve counts as stable where it bounds a stable state. */
  growth = spectrum->growth[critical];
  for (guint i = 0; i < spectrum->n; i++)
    if (spectrum->growth[i] == growth)
      spectrum->growth[i] = -1;
  return TRUE;
}

static double
get_room (HolTrack *track, const HolTrackPoint *point, HolBranchEnd *end)
{
  Boundary *self = (Boundary *) track;
  double room = hol_root_track_get_room (track, point, end);
  double left = INFINITY;

  if (has_pair (self->kind))
    left = -find_twist (self, point->u)
           / differentiate (self, find_twist, point->u, point->tangent, NEAR_END / 4);
  if (left > 0 && left < room)
    {
      room = left;
      *end = HOL_END_JOINS;
    }
  return room > NEAR_END ? room : 0;
}

static void
cross (HolTrack *track, const HolCrossing *crossing)
{
  Boundary *self = (Boundary *) track;
  const HolTrackPoint *point = crossing->point;
  HolBifurcation found = { HOL_BIFURCATION_BOGDANOV_TAKENS, .n_steps = self->root.n_steps };
  guint n = track->family->n;
  double weights[MAX_SIZE];

  hol_root_track_weigh (track, point->u, weights);
  hol_root_track_move (&self->root, point->u);
  hol_spectrum_describe (&self->root.spectrum, track->family, point->u, found.n_steps,
                         &found.solution);
  found.is_attracting = found.solution.stability == HOL_STABILITY_STABLE;

  /* Each test also changes sign elsewhere: the first at a pole, and the second by its orientation.
   */
  if (self->kind == HOL_BIFURCATION_HOPF)
    {
      found.kind = HOL_BIFURCATION_GENERALIZED_HOPF;
      if (fabs (point->tests[TEST_DEGENERACY])
          > 0.01
                * fmax (fabs (crossing->before->tests[TEST_DEGENERACY]),
                        fabs (crossing->after->tests[TEST_DEGENERACY])))
        return;
    }
  else if (crossing->test == TEST_DEGENERACY)
    {
      found.kind = HOL_BIFURCATION_CUSP;
      if (hypot (point->tangent[n] * weights[n], point->tangent[n + 1] * weights[n + 1]) > 1e-4)
        return;
    }
  else
    {
      found.solution.stability = HOL_STABILITY_NEUTRAL;
      found.is_attracting = self->root.spectrum.n < 3 || self->root.spectrum.growth[2] < 0;
      g_array_append_val (self->pending, found);
    }

  g_array_append_val (self->root.branch->solutions, found.solution);
  hol_explorer_add_point (self->root.explorer, &found);
}

static Boundary
make_boundary (HolExplorer *explorer,
               const HolBifurcation *point,
               HolBifurcationKind kind,
               GArray *pending)
{
  static const HolTrackClass class = { MAX_STEP, hol_root_track_weigh, solve, examine, get_room,
                                       cross,    hol_root_track_keep };
  HolFamily *family = explorer->family;
  HolStateSet absent = hol_family_find_absent (family, point->solution.state);
  HolStateSet all = (1U << family->n) - 1;
  Boundary self = {
    { { &class, family, explorer->cancellable, 0, 2, 2 }, explorer, point->n_steps, absent },
    kind,
    all & ~(absent & family->populations),
    family->is_map,
    pending
  };

  if (kind == HOL_BIFURCATION_TRANSCRITICAL)
    self.members = point->invaders;
  for (guint i = 0; i < point->solution.n_eigenvalues && !family->is_map; i++)
    self.rate = fmax (self.rate, hypot (point->solution.eigenvalues[i].real,
                                        point->solution.eigenvalues[i].imaginary));

  /* Here they may all be 0. */
  self.rate = fmax (self.rate, family->pull);
  return self;
}

/* A point of the curve at or beside @solution. */
static HolTrackPoint *
take_up (Boundary *self, const HolSolution *solution, guint axis, gboolean steps_aside)
{
  g_autoptr (HolTrackPoint) point = hol_root_track_new_point (&self->root, solution);
  double normal[MAX_SIZE] = { 0 };
  double step[MAX_SIZE];
  HolTrackPoint *beside;

  normal[point->size - 2 + axis] = 1;
  if (!solve (&self->root.track, point->u, normal, step, point->tangent))
    return NULL;
  if (!steps_aside)
    return hol_track_correct (&self->root.track, point) ? g_steal_pointer (&point) : NULL;

  beside = hol_track_branch_off (&self->root.track, point, OFFSET);
  return beside != NULL ? beside : hol_track_branch_off (&self->root.track, point, -OFFSET);
}

static gboolean
follow (HolExplorer *explorer, const HolBifurcation *from, HolBifurcationKind kind, GArray *pending)
{
  Boundary self = make_boundary (explorer, from, kind, pending);
  g_autoptr (HolTrackPoint) point = NULL;
  g_autoptr (HolDiagramBranch) branch = NULL;
  HolSolution start;

  for (guint axis = 0; axis < 2 && point == NULL; axis++)
    point = take_up (&self, &from->solution, axis, from->kind == HOL_BIFURCATION_BOGDANOV_TAKENS);
  if (point == NULL)
    return FALSE;

  hol_root_track_move (&self.root, point->u);
  hol_spectrum_describe (&self.root.spectrum, explorer->family, point->u, from->n_steps, &start);
  if (hol_root_track_is_known (&self.root, &start, kind))
    return TRUE;

  examine (&self.root.track, point);
  branch = hol_root_track_follow (&self.root, point);
  branch->kind = kind;
  for (guint end = 0; end < 2; end++)
    {
      HolBifurcation last = { HOL_BIFURCATION_FOLD,
                              *hol_diagram_branch_get (branch, end * (branch->solutions->len - 1)),
                              1 };

      if (kind == HOL_BIFURCATION_HOPF && branch->ends[end] == HOL_END_JOINS)
        g_array_append_val (pending, last);
    }
  g_ptr_array_add (explorer->diagram->branches, g_steal_pointer (&branch));
  return TRUE;
}

gboolean
hol_explorer_follow_boundary (HolExplorer *self, const HolBifurcation *point)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (HolBifurcation));
  HolBifurcationKind kind = point->invaders != 0 ? HOL_BIFURCATION_TRANSCRITICAL : point->kind;

  /* Branches that cross in the open do so by a symmetry, which makes their equations singular. */
  if ((point->solution.period > 0 && !self->family->is_map) || kind == HOL_BIFURCATION_PITCHFORK
      || (kind == HOL_BIFURCATION_TRANSCRITICAL && point->invaders == 0)
      || !follow (self, point, kind, pending))
    return FALSE;

  for (guint i = 0; i < pending->len && !self->family->is_map; i++)
    {
      HolBifurcation next = g_array_index (pending, HolBifurcation, i);

      follow (self, &next, next.kind == HOL_BIFURCATION_FOLD ? next.kind : HOL_BIFURCATION_HOPF,
              pending);
    }
  return TRUE;
}
