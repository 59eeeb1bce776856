/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-family.h"

G_BEGIN_DECLS

/* Follows a curve of solutions by pseudo-arclength continuation, and finds where its test functions
 * change sign. Equilibria, cycles and curves of bifurcations each fill in a HolTrackClass. Every
 * length is in the units that the class weighs, so nothing depends on the model's. */
typedef struct _HolTrack HolTrack;

typedef struct
{
  gsize size;
  double *u; /* the unknowns, of which the last are the parameters */
  double *tangent;
  double tests[HOL_DIAGRAM_MAX_STATES]; /* one that is 0 or NaN has no sign */
} HolTrackPoint;

typedef struct
{
  HolTrackPoint *point;
  guint test;
  const HolTrackPoint *before; /* the ends of the step */
  const HolTrackPoint *after;
  gboolean turns; /* the last parameter turns back at the point */
} HolCrossing;

typedef struct
{
  double max_step;

  /* Gives the reciprocal of each unknown's unit at @u. */
  void (*weigh) (HolTrack *self, const double *u, double *weights);

  /* Gives Newton's @step from @u, at right angles to @normal, and a @tangent that goes 1 along it.
   */
  gboolean (*solve) (
      HolTrack *self, const double *u, const double *normal, double *step, double *tangent);

  /* Fills in the tests of the point that was solved last. FALSE if it is not a solution to keep. */
  gboolean (*examine) (HolTrack *self, HolTrackPoint *point);

  /* How far the tangent leads before the branch ends, as @end says. It is 0 if that is here. */
  double (*get_room) (HolTrack *self, const HolTrackPoint *point, HolBranchEnd *end);

  /* These are called in order along the branch, just after the point is examined. */
  void (*cross) (HolTrack *self, const HolCrossing *crossing);
  HolBranchEnd (*keep) (HolTrack *self, HolTrackPoint *point);
} HolTrackClass;

struct _HolTrack
{
  const HolTrackClass *class;
  HolFamily *family;
  GCancellable *cancellable;
  guint first_axis;
  guint n_axes;
  guint n_tests;
  double mark_spacing;  /* it lands on each multiple of this in the last parameter; or 0 */
  gboolean tests_turns; /* a test changes sign wherever the last parameter turns back */
};

HolTrackPoint *hol_track_point_new (gsize size);
HolTrackPoint *hol_track_point_copy (const HolTrackPoint *self);
void hol_track_point_free (HolTrackPoint *self);
void hol_track_point_reverse (HolTrackPoint *self);

/* Takes a guess onto the curve, across its tangent, which it then corrects, and examines it. */
gboolean hol_track_correct (HolTrack *self, HolTrackPoint *point);

/* A point of another branch through @origin, at @distance along its tangent; or NULL. */
HolTrackPoint *hol_track_branch_off (HolTrack *self, const HolTrackPoint *origin, double distance);

/* The power of the distance by which the last parameter changes along that branch: 1 where it
 * crosses, and 2 at a pitchfork. It is 0 if the parameter stays, or there is no such branch. */
guint hol_track_find_order (HolTrack *self, const HolTrackPoint *origin, double distance);

/* Goes along the tangent of @start, which is on the curve and is not kept. */
HolBranchEnd hol_track_follow (HolTrack *self, const HolTrackPoint *start);

/* Whether the chord between two points passes so near @u that it may be on their curve, and at what
 * @share of the way. The second makes sure. */
gboolean hol_chord_passes (const double *from,
                           const double *to,
                           const double *u,
                           const double *weights,
                           gsize size,
                           double *share);
gboolean hol_track_passes (HolTrack *self,
                           const double *from,
                           const double *to,
                           const double *u,
                           const double *weights,
                           gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolTrackPoint, hol_track_point_free)

G_END_DECLS
