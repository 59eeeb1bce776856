/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-clock-group.h"

#include <engine/hol-journal.h>

/* A late tick is made up for, but a long stall is not. */
#define MAX_FRAMES_DUE 8

/* A run that joins this near to the others' time is brought into line with them. */
#define MAX_FRAMES_APART 90

/* Runs are sent on a stride at a time, and the next is ordered before they are through, so that
 * none idles. A stride should last long enough for that, and be soon over on a pause. */
#define SHORT_STRIDE (25 * G_TIME_SPAN_MILLISECOND)
#define LONG_STRIDE (100 * G_TIME_SPAN_MILLISECOND)

struct _HolClockGroup
{
  GPtrArray *members;

  double now;      /* where the runs have been sent */
  double previous; /* where they had been sent before that */
  double furthest;

  double n_frames_due;
  double stride; /* in frames, and a power of 2 */
  gint64 stride_time;
};

HolClockGroup *
hol_clock_group_new (void)
{
  HolClockGroup *self = g_new0 (HolClockGroup, 1);

  self->members = g_ptr_array_new ();
  self->stride = 1;
  return self;
}

void
hol_clock_group_free (HolClockGroup *self)
{
  g_ptr_array_unref (self->members);
  g_free (self);
}

static HolClockedRun *
get_member (HolClockGroup *self, guint index)
{
  return g_ptr_array_index (self->members, index);
}

static const HolRecipe *
get_recipe (const HolClockedRun *member)
{
  const HolRecipe *recipe = hol_run_get_recipe (member->run);

  return recipe != NULL ? recipe : hol_run_get_wanted (member->run);
}

static guint64
get_step (const HolClockedRun *member)
{
  const HolSnapshot *snapshot = hol_run_get_snapshot (member->run);

  return snapshot != NULL ? snapshot->world->step : 0;
}

static double
get_elapsed (const HolClockedRun *member, guint64 step)
{
  return member->scale * hol_journal_find_elapsed (get_recipe (member), step);
}

static double
get_step_length (const HolClockedRun *member)
{
  return member->scale * hol_journal_find_time_step (get_recipe (member), get_step (member));
}

static guint64
find_step (const HolClockedRun *member, double elapsed)
{
  return hol_journal_find_step (get_recipe (member), elapsed / member->scale);
}

static gboolean
is_settled (const HolClockedRun *member)
{
  return !member->is_new && member->n_moves == hol_run_count_moves (member->run);
}

static gboolean
is_going (const HolClockedRun *member)
{
  return is_settled (member) && hol_run_get_state (member->run) == HOL_RUN_READY
         && !hol_run_is_stalled (member->run);
}

static gboolean
is_short_of (const HolClockedRun *member, double time)
{
  return is_going (member) && get_step (member) < find_step (member, time - member->start);
}

static gboolean
have_all_reached (HolClockGroup *self, double time)
{
  for (guint i = 0; i < self->members->len; i++)
    if (is_short_of (get_member (self, i), time))
      return FALSE;
  return TRUE;
}

/* A run that has ended or stalled holds back no other. */
static double
get_frame_length (HolClockGroup *self)
{
  double of_any = INFINITY;
  double of_going = INFINITY;

  for (guint i = 0; i < self->members->len; i++)
    {
      const HolClockedRun *member = get_member (self, i);

      of_any = MIN (of_any, member->warp * get_step_length (member));
      if (hol_run_get_state (member->run) <= HOL_RUN_READY && !hol_run_is_stalled (member->run))
        of_going = MIN (of_going, member->warp * get_step_length (member));
    }
  return isfinite (of_going) ? of_going : of_any;
}

static void
set_now (HolClockGroup *self, double now)
{
  self->previous = MIN (self->now, now);
  self->now = now;
  self->furthest = MAX (self->furthest, now);
}

void
hol_clock_group_add (HolClockGroup *self, HolClockedRun *member)
{
  member->is_new = TRUE;
  member->left_at = INFINITY;
  g_ptr_array_add (self->members, member);
  hol_clock_group_settle (self, member);
}

void
hol_clock_group_remove (HolClockGroup *self, HolClockedRun *member)
{
  g_ptr_array_remove (self->members, member);
}

guint
hol_clock_group_count (HolClockGroup *self)
{
  return self->members->len;
}

/* How far ahead of @now the run would be if it had begun at @start. */
static double
find_lead (const HolClockedRun *member, double start, double now)
{
  guint64 step = get_step (member);
  guint64 due = find_step (member, now - start);

  if (due == step || (due > step && hol_run_get_state (member->run) != HOL_RUN_READY))
    return 0;
  return start + get_elapsed (member, step) - now;
}

/* Sharing a start is what keeps a fork on the very step of its parent. A run that was slow to
 * settle gets the start that it would have had if the others had waited. */
static double
find_start (HolClockGroup *self, const HolClockedRun *member)
{
  double now = MIN (self->now, member->left_at);
  double start = now - get_elapsed (member, get_step (member));
  double allowed =
      member->is_new ? MAX (MAX_FRAMES_APART, 4 * self->stride) * get_frame_length (self) : 0;

  if (!member->is_new && member->start <= now && find_lead (member, member->start, now) == 0)
    return member->start;

  for (guint i = 0; i < self->members->len; i++)
    {
      const HolClockedRun *other = get_member (self, i);
      double distance = fabs (find_lead (member, other->start, now));

      if (is_settled (other) && other->start <= now && distance <= allowed)
        {
          start = other->start;
          allowed = distance;
        }
    }
  return start;
}

void
hol_clock_group_settle (HolClockGroup *self, HolClockedRun *member)
{
  if (is_settled (member) || hol_run_is_busy (member->run))
    return;

  member->start = find_start (self, member);
  member->n_moves = hol_run_count_moves (member->run);
  member->is_new = FALSE;
  member->left_at = INFINITY;

  set_now (self, self->now + MAX (find_lead (member, member->start, self->now), 0));
  self->stride = 1;
}

void
hol_clock_group_set_scale (HolClockGroup *self, HolClockedRun *member, double scale)
{
  member->scale = scale;
  member->is_new = TRUE;
  hol_clock_group_settle (self, member);
}

double
hol_clock_group_get_warp (HolClockGroup *self, const HolClockedRun *member)
{
  return get_frame_length (self) / get_step_length (member);
}

void
hol_clock_group_set_warp (HolClockGroup *self, const HolClockedRun *member, double warp)
{
  for (guint i = 0; i < self->members->len; i++)
    get_member (self, i)->warp =
        warp * get_step_length (member) / get_step_length (get_member (self, i));
}

static void
send_runs (HolClockGroup *self)
{
  for (guint i = 0; i < self->members->len; i++)
    {
      const HolClockedRun *member = get_member (self, i);
      guint64 step = find_step (member, self->now - member->start);

      if (is_going (member) && hol_run_get_status (member->run)->goal != step)
        hol_run_keep_up (member->run, step);
    }
}

static gboolean
can_go_on (HolClockGroup *self)
{
  gboolean has_going = FALSE;

  for (guint i = 0; i < self->members->len; i++)
    {
      const HolClockedRun *member = get_member (self, i);

      if (!is_settled (member) && !hol_run_is_stalled (member->run))
        return FALSE;
      has_going |= is_going (member);
    }
  return has_going;
}

static void
leave_unsettled_behind (HolClockGroup *self)
{
  for (guint i = 0; i < self->members->len; i++)
    if (!is_settled (get_member (self, i)))
      get_member (self, i)->left_at = MIN (get_member (self, i)->left_at, self->now);
}

void
hol_clock_group_play (HolClockGroup *self, double n_frames)
{
  gint64 time = g_get_monotonic_time ();
  double wanted;

  self->n_frames_due = MIN (self->n_frames_due + n_frames, MAX_FRAMES_DUE);
  if (self->n_frames_due < 1 || !can_go_on (self))
    return;

  if (!have_all_reached (self, self->previous))
    {
      /* One that has only just joined has not been sent anywhere yet. */
      send_runs (self);
      return;
    }

  wanted = isinf (n_frames) ? INFINITY : floor (self->n_frames_due);
  if (have_all_reached (self, self->now))
    self->stride *= self->stride < wanted ? 4 : 1;
  else if (time - self->stride_time < SHORT_STRIDE)
    self->stride *= self->stride < wanted ? 2 : 1;
  else if (time - self->stride_time > LONG_STRIDE)
    self->stride = MAX (self->stride / 2, 1);

  leave_unsettled_behind (self);
  self->stride_time = time;
  self->n_frames_due -= floor (self->n_frames_due);
  set_now (self, self->now + MIN (wanted, self->stride) * get_frame_length (self));
  send_runs (self);
}

void
hol_clock_group_halt (HolClockGroup *self)
{
  double slowest = self->now;

  for (guint i = 0; i < self->members->len; i++)
    {
      const HolClockedRun *member = get_member (self, i);

      if (is_short_of (member, self->now))
        {
          hol_run_halt (member->run);
          slowest = MIN (slowest, member->start + get_elapsed (member, get_step (member) + 1));
        }
    }
  set_now (self, slowest);
  self->stride = 1;
}

void
hol_clock_group_step (HolClockGroup *self)
{
  double longest = 0;

  for (guint i = 0; i < self->members->len; i++)
    {
      const HolClockedRun *member = get_member (self, i);

      if (is_going (member))
        longest = MAX (longest, get_step_length (member));
      else if (!is_settled (member))
        hol_run_advance (member->run, 1);
    }
  set_now (self, self->now + longest);
  send_runs (self);
}

void
hol_clock_group_seek (HolClockGroup *self, const HolClockedRun *member, guint64 step)
{
  if (!is_settled (member))
    {
      hol_run_seek (member->run, step);
      return;
    }

  /* A run with finer steps must get back to its newest too, or a change to it would fork it. */
  if (find_step (member, self->furthest - member->start) == step)
    set_now (self, self->furthest);
  else
    set_now (self, member->start + get_elapsed (member, step));

  for (guint i = 0; i < self->members->len; i++)
    {
      const HolClockedRun *other = get_member (self, i);

      if (is_settled (other))
        hol_run_follow (other->run, find_step (other, self->now - other->start));
    }
}
