/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-journal-marks.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>
#include <solver/ode/hol-firings.h>

#define N_DIGITS 6

/* Events nearer than this share of the chart's width are one gesture, as are those of one drag. */
#define GESTURE_GAP 0.02

/* The same, for firings of one event. */
#define FIRING_GAP 0.015

typedef struct
{
  const HolEvent *last;
  guint n_events;
  double value_before;
  double from;
  double to;
} Gesture;

char *
hol_param_describe_value (const HolParam *self, double value)
{
  switch (self->kind)
    {
    case HOL_KIND_CHOICE:
      return g_strdup (g_ptr_array_index (self->option_labels, (guint) value));
    case HOL_KIND_BOOLEAN:
      return g_strdup (value != 0 ? _ ("on") : _ ("off"));
    case HOL_KIND_REAL:
      return g_strdup (hol_format_rounded (value, N_DIGITS).text);
    default:
      return hol_param_format (self, value);
    }
}

static char *
describe (const Gesture *gesture)
{
  const HolParam *param = gesture->last->param;
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  g_autofree char *what = NULL;

  if (gesture->last->state != NULL)
    return g_strdup_printf ("%s → %s", gesture->last->state->name.label,
                            hol_format_rounded (gesture->last->value, N_DIGITS).text);

  if (param == NULL)
    what = g_strdup (gesture->last->tool->name.label);
  else
    {
      before = hol_param_describe_value (param, gesture->value_before);
      after = hol_param_describe_value (param, gesture->last->value);
      what = g_strdup_printf ("%s %s → %s", param->name.label, before, after);
    }

  if (gesture->n_events == 1)
    return g_steal_pointer (&what);
  return g_strdup_printf (param != NULL ? g_dngettext (GETTEXT_PACKAGE, "%s, in %u move",
                                                       "%s, in %u moves", gesture->n_events)
                                        : g_dngettext (GETTEXT_PACKAGE, "%s, used %u time",
                                                       "%s, used %u times", gesture->n_events),
                          what, gesture->n_events);
}

/* @latest has, for each parameter or tool, one more than the index of its last gesture. */
static void
add_event (GArray *gestures, GHashTable *latest, Gesture single, double gap)
{
  gpointer subject =
      single.last->param != NULL ? (gpointer) single.last->param : (gpointer) single.last->tool;
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (latest, subject));
  Gesture *open = number > 0 ? &g_array_index (gestures, Gesture, number - 1) : NULL;
  gboolean is_same_drag =
      open != NULL && single.last->gesture != 0 && single.last->gesture == open->last->gesture;

  if (subject != NULL && (is_same_drag || (open != NULL && single.from - open->to <= gap)))
    *open = (Gesture){ single.last, open->n_events + 1, open->value_before, open->from, single.to };
  else
    {
      g_array_append_val (gestures, single);
      g_hash_table_insert (latest, subject, GUINT_TO_POINTER (gestures->len));
    }
}

GArray *
hol_recipe_list_marks (const HolRecipe *self, guint first, double span)
{
  const HolSchema *schema = self->model->schema;
  const HolParam *time_step = hol_list_find (&schema->params, schema->time_step_param);
  g_autofree double *values = hol_values_copy (schema, self->values);
  g_autoptr (GArray) gestures = g_array_new (FALSE, FALSE, sizeof (Gesture));
  g_autoptr (GHashTable) latest = g_hash_table_new (NULL, NULL);
  GArray *marks = hol_marks_new ();
  double time = hol_values_get_start_time (schema, values);
  guint64 step = 0;

  for (guint i = 0; i < self->journal->len; i++)
    {
      const HolEvent *event = &g_array_index (self->journal, HolEvent, i);
      double before = event->param != NULL ? values[event->param->name.index] : 0;

      /* The time step is itself a parameter, which the journal may change. */
      time += (event->step - step) * (time_step != NULL ? values[time_step->name.index] : 1);
      step = event->step;
      if (i >= first)
        add_event (gestures, latest, (Gesture){ event, 1, before, time, time }, GESTURE_GAP * span);
      if (event->param != NULL)
        values[event->param->name.index] = event->value;
    }

  for (guint i = 0; i < gestures->len; i++)
    {
      const Gesture *gesture = &g_array_index (gestures, Gesture, i);
      HolMark mark = { describe (gesture), gesture->from, gesture->to };

      g_array_append_val (marks, mark);
    }
  return marks;
}

static int
compare_marks (gconstpointer a, gconstpointer b)
{
  double difference = ((const HolMark *) a)->from - ((const HolMark *) b)->from;

  return (difference > 0) - (difference < 0);
}

static HolMark
mark_firing (const GArray *triggers, const HolFiring *firing)
{
  const char *label = g_array_index (triggers, HolTrigger, (guint) firing->trigger).label;
  gulong count = (gulong) fmin (fmax (firing->count, 1), G_MAXUINT32);

  return (HolMark){
    count == 1
        ? g_strdup (label)
        : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s, %lu time", "%s, %lu times", count),
                           label, count),
    firing->from,
    firing->to,
  };
}

void
hol_marks_add_firings (GArray *marks, const HolSystem *system, const HolWorld *world, double span)
{
  const GArray *triggers = system != NULL ? hol_system_get_triggers (system) : NULL;
  g_autoptr (GArray) numbers = g_array_copy (world->memories[HOL_MEMORY_FIRINGS]);
  const HolFiring *firings;
  guint n_firings;

  if (triggers == NULL || triggers->len == 0)
    return;

  hol_firings_merge (numbers, triggers->len, FIRING_GAP * span);
  firings = hol_firings_get (numbers, &n_firings);
  for (guint i = 0; i < n_firings; i++)
    {
      HolMark mark = mark_firing (triggers, &firings[i]);

      g_array_append_val (marks, mark);
    }
  g_array_sort (marks, compare_marks);
}
