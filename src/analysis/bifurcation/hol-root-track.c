/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-root-track.h"

#define MAX_SIZE (HOL_DIAGRAM_MAX_STATES + 2)
/* Times a state's scale. */
#define UNBOUNDED 1e9

void
hol_root_track_move (HolRootTrack *self, const double *u)
{
  for (guint i = 0; i < self->track.n_axes; i++)
    hol_family_move (self->track.family, self->track.first_axis + i, u[self->track.family->n + i]);
}

static void
pack (const HolRootTrack *self, const HolSolution *solution, double *u)
{
  gsize n = self->track.family->n;

  memcpy (u, solution->state, n * sizeof *u);
  memcpy (u + n, solution->at + self->track.first_axis, self->track.n_axes * sizeof *u);
}

HolTrackPoint *
hol_root_track_new_point (const HolRootTrack *self, const HolSolution *solution)
{
  HolTrackPoint *point = hol_track_point_new (hol_root_track_get_size (self));

  pack (self, solution, point->u);
  point->tangent[point->size - 1] = 1;
  return point;
}

void
hol_root_track_weigh (HolTrack *track, const double *u, double *weights)
{
  guint n = track->family->n;

  for (guint i = 0; i < n; i++)
    weights[i] = 1 / hol_family_get_state_unit (track->family, i, u[i]);
  for (guint i = 0; i < track->n_axes; i++)
    weights[n + i] = 1 / hol_family_get_axis_unit (track->family, track->first_axis + i, u[n + i]);
}

gboolean
hol_root_track_solve (HolRootTrack *self,
                      const double *u,
                      const double *condition,
                      const double *normal,
                      double *step,
                      double *tangent)
{
  HolFamily *family = self->track.family;
  gsize n = family->n;
  gsize size = hol_root_track_get_size (self);
  gsize width = size + 2;
  double matrix[MAX_SIZE * (MAX_SIZE + 2)];
  double weights[MAX_SIZE];
  HolSlopes change;

  hol_root_track_move (self, u);
  if (!hol_family_find_change (family, u, self->n_steps, &change))
    return FALSE;

  hol_root_track_weigh (&self->track, u, weights);
  for (gsize i = 0; i < size; i++)
    {
      const double *border = i + 1 < size ? condition : normal;
      double *row = matrix + i * width;

      for (gsize j = 0; j < size; j++)
        {
          double slope = i >= n  ? border[j]
                         : j < n ? change.by_state[i * n + j]
                                 : change.by_param[self->track.first_axis + j - n][i];

          /* What is absent stays at exactly 0, so that an invasion is no singular point. */
          row[j] = (i < n && hol_state_set_has (self->absent, i))
                           || (j < n && hol_state_set_has (self->absent, j))
                       ? i == j
                       : slope / weights[j];
        }
      row[size] = i < n ? -change.value[i] : i + 1 < size ? -border[size] : 0;
      row[size + 1] = i + 1 == size;
    }
  if (!hol_dense_solve (matrix, size, 2))
    return FALSE;

  for (gsize i = 0; i < size; i++)
    {
      step[i] = matrix[i * width + size] / weights[i];
      tangent[i] = matrix[i * width + size + 1] / weights[i];
    }
  return TRUE;
}

gboolean
hol_root_track_examine (HolRootTrack *self, const HolTrackPoint *point)
{
  HolFamily *family = self->track.family;

  for (guint i = 0; i < family->n; i++)
    if (point->u[i] < 0 && hol_state_set_has (family->populations, i))
      return FALSE;

  hol_root_track_move (self, point->u);
  return hol_spectrum_find (&self->spectrum, family, point->u, self->n_steps, self->absent);
}

/* How far it is until a cycle of a map becomes one of half the period. */
static double
find_room_to_merge (HolRootTrack *self, const HolTrackPoint *point)
{
  HolFamily *family = self->track.family;
  gsize n = family->n;
  double gap = 0;
  double closing = 0;
  HolSlopes half;

  hol_root_track_move (self, point->u);
  if (!hol_family_find_change (family, point->u, self->n_steps / 2, &half))
    return INFINITY;

  for (gsize i = 0; i < n; i++)
    {
      double unit = hol_family_get_state_unit (family, i, point->u[i]);
      double drift = 0;

      for (gsize j = 0; j < point->size; j++)
        drift +=
            point->tangent[j]
            * (j < n ? half.by_state[i * n + j] : half.by_param[self->track.first_axis + j - n][i]);
      gap += half.value[i] / unit * half.value[i] / unit;
      closing -= half.value[i] / unit * drift / unit;
    }
  if (!(closing > 0))
    return INFINITY;

  /* Any nearer, and the multiplier that tends to 1 would be lost in rounding. */
  for (guint i = 0; i < n && gap / closing < 1e-3; i++)
    if (fabs (self->spectrum.growth[i]) < 1e-6)
      return 0;
  return gap / closing;
}

double
hol_root_track_get_room (HolTrack *track, const HolTrackPoint *point, HolBranchEnd *end)
{
  HolRootTrack *self = (HolRootTrack *) track;
  double room = self->n_steps % 2 == 0 ? find_room_to_merge (self, point) : INFINITY;

  *end = HOL_END_JOINS;
  for (guint i = 0; i < track->family->n; i++)
    if (hol_state_set_has (track->family->populations, i) && point->tangent[i] < 0
        && -point->u[i] / point->tangent[i] < room)
      {
        room = -point->u[i] / point->tangent[i];
        *end = HOL_END_ZERO;
      }
  return room;
}

static gboolean
has_come_round (HolRootTrack *self, const double *u)
{
  const HolDiagramBranch *branch = self->branch;
  gsize size = hol_root_track_get_size (self);
  double first[MAX_SIZE], last[MAX_SIZE], weights[MAX_SIZE];
  double share;

  if (branch->solutions->len < 8 || branch->ends[0] != HOL_END_NONE)
    return FALSE;

  pack (self, hol_diagram_branch_get (branch, 0), first);
  pack (self, hol_diagram_branch_get (branch, branch->solutions->len - 1), last);
  hol_root_track_weigh (&self->track, first, weights);
  return self->starts_at_junction ? hol_chord_passes (last, u, first, weights, size, &share)
                                  : hol_track_passes (&self->track, last, u, first, weights, size);
}

HolBranchEnd
hol_root_track_keep (HolTrack *track, HolTrackPoint *point)
{
  HolRootTrack *self = (HolRootTrack *) track;
  HolSolution solution;
  gboolean is_closed;

  hol_root_track_move (self, point->u);
  hol_spectrum_describe (&self->spectrum, track->family, point->u, self->n_steps, &solution);
  is_closed = has_come_round (self, point->u);
  if (is_closed)
    solution = *hol_diagram_branch_get (self->branch, 0);
  g_array_append_val (self->branch->solutions, solution);

  for (guint i = 0; i < track->family->n; i++)
    if (fabs (point->u[i]) > UNBOUNDED * track->family->scales[i]
        && point->u[i] * point->tangent[i] > 0)
      return HOL_END_UNBOUNDED;
  return is_closed ? HOL_END_CLOSED : HOL_END_NONE;
}

static gboolean
is_on_branch (HolRootTrack *self, const HolDiagramBranch *branch, const HolSolution *solution)
{
  double u[MAX_SIZE], from[MAX_SIZE], to[MAX_SIZE], weights[MAX_SIZE];
  gsize size = hol_root_track_get_size (self);

  pack (self, solution, u);
  hol_root_track_weigh (&self->track, u, weights);
  for (guint j = 0; j + 1 < branch->solutions->len; j++)
    {
      pack (self, hol_diagram_branch_get (branch, j), from);
      if (fabs (from[size - 1] - u[size - 1]) * weights[size - 1] > 4 * self->track.class->max_step)
        continue;
      pack (self, hol_diagram_branch_get (branch, j + 1), to);
      if (hol_track_passes (&self->track, from, to, u, weights, size))
        return TRUE;
    }
  return FALSE;
}

gboolean
hol_root_track_is_known (HolRootTrack *self, const HolSolution *solution, HolBifurcationKind kind)
{
  const GPtrArray *branches = self->explorer->diagram->branches;
  HolSolution shifted = *solution;
  HolSlopes next;

  for (guint step = 0; step < self->n_steps; step++)
    {
      for (guint i = 0; i < branches->len; i++)
        {
          const HolDiagramBranch *branch = branches->pdata[i];

          if (branch->kind == kind && branch->n_steps == self->n_steps
              && branch->absent == self->absent && is_on_branch (self, branch, &shifted))
            return TRUE;
        }

      hol_family_move_to (self->track.family, solution->at);
      if (hol_family_evaluate (self->track.family, shifted.state, &next))
        memcpy (shifted.state, next.value, self->track.family->n * sizeof (double));
    }
  return FALSE;
}

HolDiagramBranch *
hol_root_track_follow (HolRootTrack *self, HolTrackPoint *start)
{
  HolDiagramBranch *branch = self->branch = hol_diagram_branch_new (self->n_steps, self->absent);

  hol_root_track_keep (&self->track, start);
  branch->ends[0] = hol_track_follow (&self->track, start);
  if (branch->ends[0] == HOL_END_CLOSED || self->starts_at_junction)
    {
      branch->ends[1] = branch->ends[0];
      branch->ends[0] = self->starts_at_junction ? HOL_END_JOINS : HOL_END_CLOSED;
      return g_steal_pointer (&self->branch);
    }

  branch->ends[1] = branch->ends[0];
  hol_diagram_branch_reverse (branch);
  hol_track_point_reverse (start);
  self->track.class->examine (&self->track, start);
  branch->ends[1] = hol_track_follow (&self->track, start);
  hol_diagram_branch_reverse (branch);
  return g_steal_pointer (&self->branch);
}
