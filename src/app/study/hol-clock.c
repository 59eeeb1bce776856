/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-clock.h"
#include "hol-clock-group.h"

#include <holling/host/hol-values.h>

#define TICK_MS 16
#define FRAMES_PER_SECOND 30

/* After a pause, runs get this long to come to one time before they are stopped where they are. */
#define GRACE_MS 500

/* At its first warp, a model's default duration takes no more than about this many frames. */
#define FRAMES_PER_DURATION 600

/* A run that is meant to end is a story to follow, and would be over in seconds. */
#define STORY_WARP 0.2

typedef struct
{
  HolClockedRun clocked;
  HolClockGroup *group;
  char *group_name;
  gboolean owes_reset;
} Member;

struct _HolClock
{
  GObject parent_instance;

  GHashTable *members; /* HolRun to Member */
  GHashTable *groups;  /* by name; none is empty */
  char *speed;
  guint tick_source;
  guint halt_source;
  gint64 last_tick;
};

G_DEFINE_FINAL_TYPE (HolClock, hol_clock, G_TYPE_OBJECT)

enum
{
  PROP_PLAYING = 1,
  PROP_SPEED,
  N_PROPS
};

const HolParam hol_time_scale_param = { { "time-scale" }, HOL_KIND_REAL, .min = 1e-9, .max = 1e9 };

static GParamSpec *properties[N_PROPS];

static guint changed_signal;

static void
member_free (gpointer data)
{
  Member *member = data;

  g_signal_handlers_disconnect_by_data (member->clocked.run, member);
  hol_clock_group_remove (member->group, &member->clocked);
  g_free (member->group_name);
  g_object_unref (member->clocked.run);
  g_free (member);
}

static void
for_each_group (HolClock *self, void (*func) (HolClockGroup *group))
{
  g_autoptr (GList) groups = g_hash_table_get_values (self->groups);

  for (GList *group = groups; group != NULL; group = group->next)
    func (group->data);
}

/* A timeout of low priority, because work in a frame clock's tick starves every idle. */
static gboolean
tick (gpointer data)
{
  HolClock *self = data;
  g_autoptr (GList) groups = g_hash_table_get_values (self->groups);
  gint64 now = g_get_monotonic_time ();
  double seconds = (double) (now - self->last_tick) / G_USEC_PER_SEC;
  double n_frames = g_str_equal (self->speed, "max")
                        ? INFINITY
                        : seconds * FRAMES_PER_SECOND * g_ascii_strtod (self->speed, NULL);

  self->last_tick = now;
  for (GList *group = groups; group != NULL; group = group->next)
    hol_clock_group_play (group->data, n_frames);
  return G_SOURCE_CONTINUE;
}

static void
halt (gpointer self)
{
  HOL_CLOCK (self)->halt_source = 0;
  for_each_group (self, hol_clock_group_halt);
}

gboolean
hol_clock_is_playing (HolClock *self)
{
  return self->tick_source != 0;
}

void
hol_clock_set_playing (HolClock *self, gboolean is_playing)
{
  if (is_playing == hol_clock_is_playing (self))
    return;

  g_clear_handle_id (&self->halt_source, g_source_remove);
  if (is_playing)
    {
      self->last_tick = g_get_monotonic_time ();
      self->tick_source = g_timeout_add_full (G_PRIORITY_LOW, TICK_MS, tick, self, NULL);
    }
  else
    {
      g_clear_handle_id (&self->tick_source, g_source_remove);
      self->halt_source = g_timeout_add_once (GRACE_MS, halt, self);
    }
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PLAYING]);
}

/* Pauses for a move that must be seen through. */
static void
take_over (HolClock *self)
{
  hol_clock_set_playing (self, FALSE);
  g_clear_handle_id (&self->halt_source, g_source_remove);
}

void
hol_clock_step (HolClock *self)
{
  take_over (self);
  for_each_group (self, hol_clock_group_step);
}

void
hol_clock_seek (HolClock *self, HolRun *run, guint64 step)
{
  Member *member = g_hash_table_lookup (self->members, run);

  if (member == NULL)
    return;

  take_over (self);
  hol_clock_group_seek (member->group, &member->clocked, step);
}

void
hol_clock_reset (HolClock *self)
{
  g_autoptr (GList) runs = g_hash_table_get_keys (self->members);

  for (GList *run = runs; run != NULL; run = run->next)
    {
      ((Member *) g_hash_table_lookup (self->members, run->data))->owes_reset = TRUE;
      hol_run_restart (run->data);
    }
}

/* Each run restarts in its own time, or refuses to. Any other edit leaves an event. */
GQuark
hol_clock_take_reset (HolClock *self, HolRun *run)
{
  Member *member = g_hash_table_lookup (self->members, run);
  const HolRecipe *recipe = hol_run_get_recipe (run);

  if (member == NULL || !member->owes_reset || recipe == NULL || recipe->journal->len > 0)
    return 0;

  member->owes_reset = FALSE;
  return g_quark_from_static_string ("reset of the clock");
}

static void
on_run_changed (Member *member)
{
  hol_clock_group_settle (member->group, &member->clocked);
}

static gboolean
is_empty (gpointer name, gpointer group, gpointer unused)
{
  return hol_clock_group_count (group) == 0;
}

static void
announce (HolClock *self)
{
  g_hash_table_foreach_remove (self->groups, is_empty, NULL);
  g_signal_emit (self, changed_signal, 0);
}

/* With a NULL @name, a group of its own. */
static void
join (HolClock *self, Member *member, const char *name)
{
  g_free (member->group_name);
  member->group_name = name != NULL ? g_strdup (name) : g_uuid_string_random ();
  if (!g_hash_table_contains (self->groups, member->group_name))
    g_hash_table_insert (self->groups, g_strdup (member->group_name), hol_clock_group_new ());
  member->group = g_hash_table_lookup (self->groups, member->group_name);
  hol_clock_group_add (member->group, &member->clocked);
  announce (self);
}

void
hol_clock_add_run (HolClock *self, HolRun *run)
{
  const HolSchema *schema = hol_run_get_model (run)->schema;
  const HolParam *time_step = hol_list_find (&schema->params, schema->time_step_param);
  double n_steps = hol_values_get_duration (schema, hol_run_get_start_values (run))
                   / (time_step != NULL ? time_step->default_value : 1);
  double warp = schema->finished_message != NULL
                    ? STORY_WARP
                    : CLAMP (round (n_steps / FRAMES_PER_DURATION), 1, HOL_MAX_WARP);
  Member *member = g_new (Member, 1);

  *member = (Member){ { g_object_ref (run), 1, warp } };
  g_hash_table_insert (self->members, run, member);
  g_signal_connect_swapped (run, "changed", G_CALLBACK (on_run_changed), member);
  join (self, member, NULL);
}

void
hol_clock_remove_run (HolClock *self, HolRun *run)
{
  hol_run_halt (run);
  g_hash_table_remove (self->members, run);
  announce (self);
}

const char *
hol_clock_get_group (HolClock *self, HolRun *run)
{
  const Member *member = g_hash_table_lookup (self->members, run);

  return member != NULL ? member->group_name : NULL;
}

gboolean
hol_clock_are_linked (HolClock *self, HolRun *run, HolRun *other)
{
  return run != other && hol_clock_get_group (self, run) != NULL
         && g_strcmp0 (hol_clock_get_group (self, run), hol_clock_get_group (self, other)) == 0;
}

void
hol_clock_set_group (HolClock *self, HolRun *run, const char *name)
{
  Member *member = g_hash_table_lookup (self->members, run);

  if (member == NULL || g_strcmp0 (name, member->group_name) == 0)
    return;

  hol_clock_group_remove (member->group, &member->clocked);
  join (self, member, name);
}

double
hol_clock_get_time_scale (HolClock *self, HolRun *run)
{
  const Member *member = g_hash_table_lookup (self->members, run);

  return member != NULL ? member->clocked.scale : 1;
}

void
hol_clock_set_time_scale (HolClock *self, HolRun *run, double scale)
{
  Member *member = g_hash_table_lookup (self->members, run);

  g_return_if_fail (scale > 0 && isfinite (scale));

  if (member == NULL || scale == member->clocked.scale)
    return;

  hol_clock_group_set_scale (member->group, &member->clocked, scale);
  g_signal_emit (self, changed_signal, 0);
}

double
hol_clock_get_warp (HolClock *self, HolRun *run)
{
  const Member *member = g_hash_table_lookup (self->members, run);

  return member != NULL ? hol_clock_group_get_warp (member->group, &member->clocked) : 1;
}

void
hol_clock_set_warp (HolClock *self, HolRun *run, double warp)
{
  const Member *member = g_hash_table_lookup (self->members, run);

  g_return_if_fail (warp > 0 && isfinite (warp));

  if (member == NULL)
    return;

  hol_clock_group_set_warp (member->group, &member->clocked, warp);
  g_signal_emit (self, changed_signal, 0);
}

static void
hol_clock_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  HolClock *self = HOL_CLOCK (object);

  if (id == PROP_PLAYING)
    g_value_set_boolean (value, hol_clock_is_playing (self));
  else
    g_value_set_string (value, self->speed);
}

static void
hol_clock_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  HolClock *self = HOL_CLOCK (object);

  if (id == PROP_PLAYING)
    {
      hol_clock_set_playing (self, g_value_get_boolean (value));
      return;
    }

  g_free (self->speed);
  self->speed = g_value_dup_string (value);
}

static void
hol_clock_finalize (GObject *object)
{
  HolClock *self = HOL_CLOCK (object);

  g_clear_handle_id (&self->tick_source, g_source_remove);
  g_clear_handle_id (&self->halt_source, g_source_remove);
  g_hash_table_unref (self->members);
  g_hash_table_unref (self->groups);
  g_free (self->speed);

  G_OBJECT_CLASS (hol_clock_parent_class)->finalize (object);
}

static void
hol_clock_class_init (HolClockClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = hol_clock_get_property;
  object_class->set_property = hol_clock_set_property;
  object_class->finalize = hol_clock_finalize;

  properties[PROP_PLAYING] =
      g_param_spec_boolean ("playing", NULL, NULL, FALSE, flags | G_PARAM_EXPLICIT_NOTIFY);
  properties[PROP_SPEED] =
      g_param_spec_string ("speed", NULL, NULL, "1", flags | G_PARAM_CONSTRUCT);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  changed_signal = g_signal_new ("changed", HOL_TYPE_CLOCK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
hol_clock_init (HolClock *self)
{
  self->members = g_hash_table_new_full (NULL, NULL, NULL, member_free);
  self->groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                        (GDestroyNotify) hol_clock_group_free);
}

HolClock *
hol_clock_new (void)
{
  return g_object_new (HOL_TYPE_CLOCK, NULL);
}
