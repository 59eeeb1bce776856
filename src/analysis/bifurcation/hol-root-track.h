/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-explorer.h"
#include "hol-spectrum.h"
#include "hol-track.h"

G_BEGIN_DECLS

/* What tracks share whose unknowns are a state and then parameters: those of equilibria, of the
 * cycles of a map, and of the bifurcations of either. */
typedef struct
{
  HolTrack track;
  HolExplorer *explorer;
  guint n_steps;
  HolStateSet absent;
  HolSpectrum spectrum;     /* of the point that was examined last */
  HolDiagramBranch *branch; /* that is being followed */
  gboolean starts_at_junction;
} HolRootTrack;

static inline gsize
hol_root_track_get_size (const HolRootTrack *self)
{
  return self->track.family->n + self->track.n_axes;
}

/* Moves the family to the place of @u. */
void hol_root_track_move (HolRootTrack *self, const double *u);
HolTrackPoint *hol_root_track_new_point (const HolRootTrack *self, const HolSolution *solution);

void hol_root_track_weigh (HolTrack *track, const double *u, double *weights);
double hol_root_track_get_room (HolTrack *track, const HolTrackPoint *point, HolBranchEnd *end);
HolBranchEnd hol_root_track_keep (HolTrack *track, HolTrackPoint *point);

/* Finds the spectrum, unless a population is negative. */
gboolean hol_root_track_examine (HolRootTrack *self, const HolTrackPoint *point);

/* As a class's solve. With two parameters, @condition is the gradient of one more equation,
 * followed by its value; otherwise it is NULL. */
gboolean hol_root_track_solve (HolRootTrack *self,
                               const double *u,
                               const double *condition,
                               const double *normal,
                               double *step,
                               double *tangent);

/* Whether a branch of the diagram of this @kind passes through @solution. */
gboolean
hol_root_track_is_known (HolRootTrack *self, const HolSolution *solution, HolBifurcationKind kind);

/* Follows the branch through @start, which has just been examined, in both directions. */
HolDiagramBranch *hol_root_track_follow (HolRootTrack *self, HolTrackPoint *start);

G_END_DECLS
