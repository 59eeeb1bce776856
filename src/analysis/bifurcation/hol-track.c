/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-track.h"

#define FIRST_STEP 1e-3
#define LEAST_STEP 1e-11
/* No round number, so that a second try does not meet a round value either. */
#define SHORTENING (G_LN2 * G_LN2)
#define MAX_STEPS 6000
#define MAX_ITERATIONS 8
#define MAX_FIRST_ITERATIONS 16
/* Newton's last step, which leaves an error of about its square. */
#define TOLERANCE 1e-8
/* Steps that stop shrinking at this size are rounding noise. */
#define NOISE 1e-7
/* In radians, from one tangent to the next. */
#define AIMED_BEND 0.06
#define MAX_BEND 0.2
/* The end of a branch is often singular, so each step goes only this share of the way to it. */
#define APPROACH 0.75
#define ARRIVED 1e-9
#define NEARLY_ARRIVED 1e-5
/* Two bifurcations that are closer than this are not told apart. */
#define RESOLUTION 1e-5
/* A crossing is interpolated between points this far apart, with an error of about its square. It
 * is never solved for, since the equations are singular where branches cross. */
#define BRACKET 4e-6
#define MAX_TRIALS 60
#define SAME_POINT 1e-6

HolTrackPoint *
hol_track_point_new (gsize size)
{
  HolTrackPoint *self = g_new0 (HolTrackPoint, 1);

  self->size = size;
  self->u = g_new0 (double, size);
  self->tangent = g_new0 (double, size);
  return self;
}

HolTrackPoint *
hol_track_point_copy (const HolTrackPoint *self)
{
  HolTrackPoint *copy = g_memdup2 (self, sizeof *self);

  copy->u = g_memdup2 (self->u, self->size * sizeof (double));
  copy->tangent = g_memdup2 (self->tangent, self->size * sizeof (double));
  return copy;
}

void
hol_track_point_free (HolTrackPoint *self)
{
  g_free (self->tangent);
  g_free (self->u);
  g_free (self);
}

void
hol_track_point_reverse (HolTrackPoint *self)
{
  for (gsize i = 0; i < self->size; i++)
    self->tangent[i] *= -1;
}

/* The weights and the direction at the start of a step, by which all of it is measured. */
typedef struct
{
  HolTrack *track;
  gsize size;
  double *weights;
  double *normal;
} Frame;

static void
frame_clear (Frame *self)
{
  g_free (self->normal);
  g_free (self->weights);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Frame, frame_clear)

/* From @a to @b, or with no @b the length of @a. */
static double
measure (const Frame *self, const double *a, const double *b)
{
  double sum = 0;

  for (gsize i = 0; i < self->size; i++)
    {
      double part = self->weights[i] * (a[i] - (b != NULL ? b[i] : 0));

      sum += part * part;
    }
  return sqrt (sum);
}

static double
project (const Frame *self, const double *a, const double *b)
{
  double sum = 0;

  for (gsize i = 0; i < self->size; i++)
    sum += self->normal[i] * (b[i] - a[i]);
  return sum;
}

static void
normalise (const Frame *self, double *vector)
{
  double length = measure (self, vector, NULL);

  for (gsize i = 0; i < self->size; i++)
    vector[i] /= length;
}

/* Gives the tangent of @point a length of 1. */
static Frame
make_frame (HolTrack *track, HolTrackPoint *point)
{
  Frame self = { track, point->size, g_new (double, point->size), g_new (double, point->size) };

  track->class->weigh (track, point->u, self.weights);
  normalise (&self, point->tangent);
  for (gsize i = 0; i < self.size; i++)
    self.normal[i] = point->tangent[i] * self.weights[i] * self.weights[i];
  return self;
}

/* Moves @point across @normal. Near an end the tolerance shrinks with the @length of the step. */
static gboolean
converge (const Frame *self, HolTrackPoint *point, const double *normal, double length, int limit)
{
  g_autofree double *step = g_new (double, self->size);
  double tolerance = CLAMP (1e-4 * length, 1e-14, TOLERANCE);
  double last = INFINITY;

  for (int iteration = 0; iteration < limit; iteration++)
    {
      double size;

      if (!self->track->class->solve (self->track, point->u, normal, step, point->tangent))
        return FALSE;
      for (gsize i = 0; i < self->size; i++)
        point->u[i] += step[i];

      size = measure (self, step, NULL);
      if (size <= tolerance || (size > last / 2 && size < fmin (NOISE, 0.01 * length)))
        {
          normalise (self, point->tangent);
          return self->track->class->examine (self->track, point);
        }
      if (!(size < (limit > MAX_ITERATIONS ? 4 : 1) * last))
        return FALSE;
      last = size;
    }
  return FALSE;
}

gboolean
hol_track_correct (HolTrack *self, HolTrackPoint *point)
{
  g_auto (Frame) frame = make_frame (self, point);

  return converge (&frame, point, frame.normal, 1, MAX_FIRST_ITERATIONS);
}

static HolTrackPoint *
predict (const HolTrackPoint *from, double length)
{
  HolTrackPoint *point = hol_track_point_copy (from);

  for (gsize i = 0; i < point->size; i++)
    point->u[i] += length * point->tangent[i];
  return point;
}

HolTrackPoint *
hol_track_branch_off (HolTrack *self, const HolTrackPoint *origin, double distance)
{
  g_autoptr (HolTrackPoint) from = hol_track_point_copy (origin);
  g_auto (Frame) frame = make_frame (self, from);
  g_autoptr (HolTrackPoint) point = predict (from, distance);

  if (!converge (&frame, point, frame.normal, fabs (distance), MAX_FIRST_ITERATIONS))
    return NULL;
  if (distance < 0)
    hol_track_point_reverse (point);
  return g_steal_pointer (&point);
}

guint
hol_track_find_order (HolTrack *self, const HolTrackPoint *origin, double distance)
{
  double places[3];

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autoptr (HolTrackPoint) point = hol_track_branch_off (self, origin, distance * (1 << i));

      if (point == NULL)
        return 0;
      places[i] = point->u[point->size - 1];
    }
  if (fabs (places[2] - places[0])
      < 1e-12 * hol_family_get_axis_unit (self->family, self->first_axis, places[0]))
    return 0;
  return (places[2] - places[1]) / (places[1] - places[0]) > 3.5 ? 2 : 1;
}

gboolean
hol_chord_passes (const double *from,
                  const double *to,
                  const double *u,
                  const double *weights,
                  gsize size,
                  double *share)
{
  double chord = 0;
  double along = 0;
  double offset = 0;

  for (gsize i = 0; i < size; i++)
    {
      double whole = weights[i] * (to[i] - from[i]);
      double part = weights[i] * (u[i] - from[i]);

      chord += whole * whole;
      along += whole * part;
      offset += part * part;
    }
  *share = along / chord;
  return *share >= -0.01 && *share <= 1.01 && offset - along * *share <= 0.02 * chord;
}

gboolean
hol_track_passes (HolTrack *self,
                  const double *from,
                  const double *to,
                  const double *u,
                  const double *weights,
                  gsize size)
{
  g_autoptr (HolTrackPoint) point = NULL;
  g_auto (Frame) frame = { self, size };
  double share;

  if (!hol_chord_passes (from, to, u, weights, size, &share))
    return FALSE;

  point = hol_track_point_new (size);
  frame.weights = g_memdup2 (weights, size * sizeof *weights);
  frame.normal = g_new (double, size);
  for (gsize i = 0; i < size; i++)
    {
      point->u[i] = from[i] + share * (to[i] - from[i]);
      frame.normal[i] = (to[i] - from[i]) * weights[i] * weights[i];
    }
  return converge (&frame, point, frame.normal, 1, MAX_FIRST_ITERATIONS)
         && measure (&frame, point->u, u) < SAME_POINT;
}

static gboolean
changes_sign (double a, double b)
{
  return (a < 0 && b > 0) || (a > 0 && b < 0);
}

/* By a cubic, since a chord could lie nearer to a branch that crosses this one. */
static HolTrackPoint *
interpolate (const Frame *self, const HolTrackPoint *a, const HolTrackPoint *b, double share)
{
  HolTrackPoint *point = hol_track_point_copy (a);
  double length = measure (self, a->u, b->u);
  double rest = 1 - share;

  for (gsize i = 0; i < self->size; i++)
    {
      double chord = b->u[i] - a->u[i];

      point->u[i] += share * chord
                     + share * rest
                           * (rest * (length * a->tangent[i] - chord)
                              - share * (length * b->tangent[i] - chord));
      point->tangent[i] += share * (b->tangent[i] - a->tangent[i]);
    }
  return point;
}

/* Fails if the test jumps, as it does when a step has landed on another branch. */
static gboolean
locate (const Frame *self, HolCrossing *crossing)
{
  g_autoptr (HolTrackPoint) low = hol_track_point_copy (crossing->before);
  g_autoptr (HolTrackPoint) high = hol_track_point_copy (crossing->after);
  guint test = crossing->test;
  double widths[] = { INFINITY, INFINITY };
  guint n_failures = 0;

  for (guint trial = 0; trial < MAX_TRIALS && n_failures < 3; trial++)
    {
      double width = project (self, low->u, high->u);
      double share = low->tests[test] / (low->tests[test] - high->tests[test]);
      g_autoptr (HolTrackPoint) point = NULL;
      HolTrackPoint **replaced;

      if (width <= BRACKET)
        {
          crossing->point = interpolate (self, low, high, share);
          crossing->turns =
              changes_sign (low->tangent[self->size - 1], high->tangent[self->size - 1]);
          return measure (self, low->u, high->u) < 4 * BRACKET;
        }

      /* Overshooting by a little brings in the far end. */
      share += (share < 0.5 ? 1 : -1) * fmax (0.3 * BRACKET / width, 0.1 * MIN (share, 1 - share));
      if (width > widths[trial % 2] / 2 || n_failures > 0)
        share = 0.5 - 0.13 * n_failures;
      widths[trial % 2] = width;

      point = interpolate (self, low, high, share);
      if (!converge (self, point, self->normal, 1, MAX_ITERATIONS) || isnan (point->tests[test])
          || measure (self, point->tangent, low->tangent) > 2 * MAX_BEND)
        {
          n_failures++;
          continue;
        }
      if (point->tests[test] == 0)
        {
          crossing->turns =
              changes_sign (low->tangent[self->size - 1], high->tangent[self->size - 1]);
          crossing->point = g_steal_pointer (&point);
          return TRUE;
        }
      replaced = changes_sign (point->tests[test], low->tests[test]) ? &high : &low;
      hol_track_point_free (*replaced);
      *replaced = g_steal_pointer (&point);
    }
  return FALSE;
}

typedef struct
{
  HolTrack *track;
  HolTrackPoint *here;
  double slopes[HOL_DIAGRAM_MAX_STATES]; /* of the tests, over the last step */
  double last_length;                    /* or 0 */
  double step;
  gboolean has_met_zero; /* in trying for the present step */
  GArray *crossings;     /* HolCrossing */
} Walk;

/* Whether a test that has one sign at both ends of a step might have the other in between: if its
 * trend led there, or if it would get there with four times the curvature that it shows. */
static gboolean
may_hide_crossings (const Walk *walk, const HolTrackPoint *next, double length)
{
  for (guint k = 0; k < walk->track->n_tests && walk->last_length > 0; k++)
    {
      double start = walk->here->tests[k];
      double slope = (next->tests[k] - start) / length;
      double curvature = 4 * (slope - walk->slopes[k]) / (length + walk->last_length);
      double vertex = length / 2 - slope / (2 * curvature);

      if (!changes_sign (start, -next->tests[k]))
        continue;
      if (changes_sign (start, start + walk->slopes[k] * length)
          || (vertex > 0 && vertex < length
              && changes_sign (start, start + vertex * (slope + curvature * (vertex - length)))))
        return TRUE;
    }
  return FALSE;
}

static void
crossing_clear (gpointer data)
{
  g_clear_pointer (&((HolCrossing *) data)->point, hol_track_point_free);
}

/* A step that can still be cut has at most one place where tests change sign. */
static gboolean
find_crossings (Walk *walk, const Frame *frame, const HolTrackPoint *next, double length)
{
  const double *before = walk->here->tests;

  g_array_set_size (walk->crossings, 0);

  /* A test that is 0 by chance would hide its change of sign from both steps. */
  for (guint k = 0; k < walk->track->n_tests && !walk->has_met_zero; k++)
    if (next->tests[k] == 0 && before[k] != 0)
      {
        walk->has_met_zero = TRUE;
        return FALSE;
      }
  if (length > RESOLUTION && may_hide_crossings (walk, next, length))
    return FALSE;

  for (guint k = 0; k < walk->track->n_tests; k++)
    {
      gboolean is_twin =
          k > 0 && before[k] == before[k - 1] && next->tests[k] == next->tests[k - 1];
      HolCrossing *crossings;
      guint last = walk->crossings->len;

      if (is_twin || !changes_sign (before[k], next->tests[k]))
        continue;

      g_array_append_vals (walk->crossings, &(HolCrossing){ NULL, k, walk->here, next }, 1);
      crossings = (HolCrossing *) walk->crossings->data;
      if (!locate (frame, &crossings[last])
          || (length > RESOLUTION
              && measure (frame, crossings[0].point->u, crossings[last].point->u) > BRACKET))
        return FALSE;
    }

  /* Beside a Hopf point, the test of a fold changes sign twice in quick succession. */
  return !walk->track->tests_turns || length <= RESOLUTION
         || !changes_sign (walk->here->tangent[next->size - 1], next->tangent[next->size - 1])
         || walk->crossings->len == 0 || g_array_index (walk->crossings, HolCrossing, 0).turns;
}

/* A value of a parameter that the branch should land on. */
typedef struct
{
  gsize index;
  double value;
  double distance;
} Stop;

static const HolDiagramAxis *
get_axis (const HolTrack *self, guint i)
{
  return &self->family->axes[self->first_axis + i];
}

static Stop
find_edge (const HolTrack *self, const HolTrackPoint *point)
{
  Stop nearest = { .distance = INFINITY };

  for (guint i = 0; i < self->n_axes; i++)
    {
      gsize index = point->size - self->n_axes + i;
      double edge = point->tangent[index] > 0 ? get_axis (self, i)->high : get_axis (self, i)->low;
      double distance = (edge - point->u[index]) / point->tangent[index];

      if (point->tangent[index] != 0 && distance < nearest.distance)
        nearest = (Stop){ index, edge, distance };
    }
  return nearest;
}

static Stop
find_mark (const HolTrack *self, const HolTrackPoint *point)
{
  gsize index = point->size - 1;
  double count = point->u[index] / self->mark_spacing;
  double next = point->tangent[index] > 0 ? floor (count + 1.001) : ceil (count - 1.001);
  /* 3 / 10 is the double nearest to 0.3, as 3 * 0.1 is not. */
  double value =
      self->mark_spacing < 1 ? next / round (1 / self->mark_spacing) : next * self->mark_spacing;

  return (Stop){ index, value, fabs ((value - point->u[index]) / point->tangent[index]) };
}

static gboolean
is_inside (const HolTrack *self, const HolTrackPoint *point)
{
  for (guint i = 0; i < self->n_axes; i++)
    {
      double value = point->u[point->size - self->n_axes + i];

      if (!(value >= get_axis (self, i)->low && value <= get_axis (self, i)->high))
        return FALSE;
    }
  return TRUE;
}

/* A round value may be just where a test is 0, or where the model is degenerate. */
static gboolean
land (const Walk *walk, const Frame *frame, HolTrackPoint *point, const Stop *stop)
{
  g_autofree double *normal = g_new0 (double, point->size);

  normal[stop->index] = 1 / point->tangent[stop->index];
  point->u[stop->index] = stop->value;
  if (!converge (frame, point, normal, stop->distance, MAX_ITERATIONS))
    return FALSE;

  point->u[stop->index] = stop->value;
  for (guint k = 0; k < walk->track->n_tests; k++)
    if (fabs (point->tests[k]) < 1e-7 * fabs (walk->here->tests[k]))
      return FALSE;
  return TRUE;
}

/* @stop may be NULL. Returns NULL if the step is too long to trust. */
static HolTrackPoint *
try_step (Walk *walk, const Frame *frame, double length, const Stop *stop)
{
  g_autoptr (HolTrackPoint) guess = predict (walk->here, length);
  g_autoptr (HolTrackPoint) next = hol_track_point_copy (guess);
  double bend;

  if (!(stop != NULL ? land (walk, frame, next, stop)
                     : converge (frame, next, frame->normal, length, MAX_ITERATIONS)))
    return NULL;

  bend = fmax (measure (frame, next->tangent, walk->here->tangent),
               2 * measure (frame, next->u, guess->u) / (length + 1e-12));
  if (bend > MAX_BEND || !is_inside (walk->track, next)
      || !find_crossings (walk, frame, next, length))
    return NULL;

  for (guint k = 0; k < walk->track->n_tests; k++)
    walk->slopes[k] = (next->tests[k] - walk->here->tests[k]) / length;
  walk->last_length = length;
  walk->has_met_zero = FALSE;
  walk->step = fmin (fmin (2 * walk->step, length * fmax (AIMED_BEND / bend, 0.5)),
                     walk->track->class->max_step);
  return g_steal_pointer (&next);
}

static HolTrackPoint *
take_step (Walk *walk, const Frame *frame, double room, const Stop *edge)
{
  Stop stop = *edge;

  if (walk->track->mark_spacing > 0 && find_mark (walk->track, walk->here).distance < stop.distance)
    stop = find_mark (walk->track, walk->here);

  while (walk->step > LEAST_STEP && !g_cancellable_is_cancelled (walk->track->cancellable))
    {
      double length = fmin (walk->step, APPROACH * room);
      HolTrackPoint *next = NULL;

      if (stop.distance < 1.2 * length)
        next = try_step (walk, frame, stop.distance, &stop);
      length = fmin (length, APPROACH * edge->distance);
      if (next != NULL || (next = try_step (walk, frame, length, NULL)) != NULL)
        return next;
      walk->step = length * SHORTENING;
    }
  return NULL;
}

/* The class keeps what it has worked out for the last point that it examined. */
static void
examine_again (const Frame *frame, HolTrackPoint *point)
{
  g_autofree double *scratch = g_new (double, 2 * point->size);
  HolTrack *track = frame->track;

  track->class->solve (track, point->u, frame->normal, scratch, scratch + point->size);
  track->class->examine (track, point);
}

static HolBranchEnd
advance (Walk *walk)
{
  HolTrack *self = walk->track;
  g_auto (Frame) frame = make_frame (self, walk->here);
  HolBranchEnd end = HOL_END_NONE;
  double room = self->class->get_room (self, walk->here, &end);
  Stop edge = find_edge (self, walk->here);
  HolTrackPoint *next;

  if (edge.distance < ARRIVED || room < ARRIVED)
    return edge.distance < 10 * ARRIVED ? HOL_END_EDGE : end;

  next = take_step (walk, &frame, room, &edge);
  if (next == NULL)
    return edge.distance < NEARLY_ARRIVED ? HOL_END_EDGE
           : room < NEARLY_ARRIVED        ? end
                                          : HOL_END_LOST;

  for (guint i = 0; i < walk->crossings->len; i++)
    {
      HolCrossing *crossing = &g_array_index (walk->crossings, HolCrossing, i);

      examine_again (&frame, crossing->point);
      self->class->cross (self, crossing);
    }
  if (walk->crossings->len > 0)
    examine_again (&frame, next);

  hol_track_point_free (walk->here);
  walk->here = next;
  return self->class->keep (self, next);
}

HolBranchEnd
hol_track_follow (HolTrack *self, const HolTrackPoint *start)
{
  g_autoptr (GArray) crossings = g_array_new (FALSE, FALSE, sizeof (HolCrossing));
  Walk walk = { self, hol_track_point_copy (start), .step = FIRST_STEP, .crossings = crossings };
  HolBranchEnd end = HOL_END_NONE;

  g_array_set_clear_func (crossings, crossing_clear);
  for (guint count = 0; end == HOL_END_NONE; count++)
    end = count < MAX_STEPS ? advance (&walk) : HOL_END_LOST;

  hol_track_point_free (walk.here);
  return end;
}
