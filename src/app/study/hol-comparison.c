/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-study-private.h"

#include <engine/compare/hol-placement.h>
#include <engine/compare/hol-recipe-differences.h>
#include <holling/host/hol-values.h>

#define PREFIX "compare."

enum
{
  PROP_WHOLE = 1,
  PROP_LOG,
  PROP_NORMALIZED,

  N_PROPS
};

struct _HolComparison
{
  GObject parent_instance;

  HolStudy *study;
  GPtrArray *members;
  HolTimes focus;
};

G_DEFINE_FINAL_TYPE (HolComparison, hol_comparison, G_TYPE_OBJECT)

static GParamSpec *properties[N_PROPS];
static guint changed_signal;
static guint members_changed_signal;

static HolRun *
get_run (HolItem *member)
{
  return hol_item_get_plot_data (member).run;
}

static double
get_number (HolItem *member, const char *key, double otherwise)
{
  return hol_dict_get_number (hol_item_get_settings (member), PREFIX, key, otherwise);
}

static void
set_number (HolItem *member, const char *key, double value)
{
  hol_dict_set_number (hol_item_get_settings (member), PREFIX, key, value);
  hol_item_note_change (member, HOL_CHANGE_MINOR);
  hol_comparison_update (hol_item_get_study (member)->comparison);
}

static void
emit_changed (HolComparison *self)
{
  g_signal_emit (self, changed_signal, 0);
}

HolComparison *
hol_comparison_new (HolStudy *study)
{
  HolComparison *self = g_object_new (HOL_TYPE_COMPARISON, NULL);

  self->study = study;
  g_signal_connect_object (study, "item-changed", G_CALLBACK (emit_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (study->clock, "changed", G_CALLBACK (emit_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

HolInk
hol_member_get_ink (HolItem *member)
{
  return hol_ink_for_item ((guint) CLAMP (get_number (member, "color", 0), 0, G_MAXINT));
}

static gboolean
is_color_taken (HolComparison *self, guint number)
{
  for (guint i = 0; i < self->members->len; i++)
    if (hol_member_get_ink (self->members->pdata[i]) == hol_ink_for_item (number))
      return TRUE;
  return FALSE;
}

/* A newcomer keeps the colour that it had, unless another has taken it and there is one to spare.
 */
static void
choose_color (HolComparison *self, HolItem *newcomer)
{
  double had = get_number (newcomer, "color", -1);
  guint spare = 0;

  while (spare < self->members->len && is_color_taken (self, spare))
    spare++;
  if (had < 0 || had > G_MAXINT
      || (is_color_taken (self, (guint) had) && !is_color_taken (self, spare)))
    hol_dict_set_number (hol_item_get_settings (newcomer), PREFIX, "color", spare);
}

void
hol_comparison_update (HolComparison *self)
{
  GPtrArray *items = self->study->items;

  for (guint i = self->members->len; i-- > 0;)
    if (!g_ptr_array_find (items, self->members->pdata[i], NULL))
      g_ptr_array_remove_index (self->members, i);

  for (guint i = 0, position = 0; i < items->len; i++)
    {
      if (!hol_item_has_rows (items->pdata[i]))
        continue;
      if (!g_ptr_array_find (self->members, items->pdata[i], NULL))
        {
          choose_color (self, items->pdata[i]);
          g_ptr_array_insert (self->members, (int) position, items->pdata[i]);
        }
      position++;
    }

  for (guint id = PROP_WHOLE; id < N_PROPS; id++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
  g_signal_emit (self, members_changed_signal, 0);
  emit_changed (self);
}

GPtrArray *
hol_comparison_get_members (HolComparison *self)
{
  return self->members;
}

gboolean
hol_member_is_included (HolItem *member)
{
  return get_number (member, "included", 1) != 0;
}

void
hol_member_set_included (HolItem *member, gboolean is_included)
{
  if (is_included != hol_member_is_included (member))
    set_number (member, "included", is_included);
}

double
hol_member_get_scale (HolItem *member)
{
  double scale = get_number (member, "scale", 1);

  if (get_run (member) != NULL)
    return hol_clock_get_time_scale (hol_item_get_study (member)->clock, get_run (member));
  return scale > 0 && isfinite (scale) ? scale : 1;
}

/* A run's scale is that of the study's clock. */
void
hol_member_set_scale (HolItem *member, double scale)
{
  g_return_if_fail (scale > 0 && isfinite (scale));

  if (get_run (member) != NULL)
    hol_clock_set_time_scale (hol_item_get_study (member)->clock, get_run (member), scale);
  set_number (member, "scale", get_run (member) == NULL ? scale : NAN);
}

double
hol_member_get_start (HolItem *member)
{
  return get_number (member, "start", NAN);
}

void
hol_member_set_start (HolItem *member, double start)
{
  set_number (member, "start", start);
}

static HolPlacement
get_placement (HolItem *member)
{
  HolRun *run = get_run (member);
  const HolSeries *table = run == NULL ? hol_item_get_plot_data (member).series : NULL;
  HolPlacement placement = { run != NULL, NAN, NAN, hol_member_get_scale (member),
                             hol_member_get_start (member) };

  if (run != NULL && hol_member_is_included (member))
    placement.first =
        hol_values_get_start_time (hol_run_get_model (run)->schema, hol_run_get_start_values (run));
  else if (table != NULL && hol_series_get_n_rows (table) > 0)
    {
      placement.first = hol_series_get_times (table)[0];
      placement.last = hol_series_get_times (table)[hol_series_get_n_rows (table) - 1];
    }
  return placement;
}

double
hol_member_get_offset (HolItem *member)
{
  GPtrArray *members = hol_item_get_study (member)->comparison->members;
  g_autofree HolPlacement *placements = g_new (HolPlacement, members->len + 1);

  placements[0] = get_placement (member);
  for (guint i = 0; i < members->len; i++)
    placements[i + 1] = get_placement (members->pdata[i]);
  hol_placements_arrange (placements, members->len + 1);
  return placements[0].offset;
}

HolTimes
hol_comparison_get_focus (HolComparison *self)
{
  return self->focus;
}

void
hol_comparison_set_focus (HolComparison *self, HolTimes focus)
{
  self->focus = focus;
  emit_changed (self);
}

/* Unlike models count in unlike units, and one would flatten the other. */
static gboolean
has_unlike_members (HolComparison *self)
{
  HolRun *first = NULL;
  guint n_included = 0;

  for (guint i = 0; i < self->members->len; i++)
    {
      HolRun *run = get_run (self->members->pdata[i]);

      if (!hol_member_is_included (self->members->pdata[i]))
        continue;
      if (n_included++ == 0)
        first = run;
      else if (first == NULL || run == NULL
               || !hol_recipes_share_model (hol_run_get_wanted (first), hol_run_get_wanted (run)))
        return TRUE;
    }
  return FALSE;
}

static void
hol_comparison_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  HolComparison *self = HOL_COMPARISON (object);
  gboolean usual = id == PROP_NORMALIZED ? has_unlike_members (self) : id == PROP_WHOLE;

  g_value_set_boolean (
      value, hol_dict_get_number (self->study->settings, PREFIX, pspec->name, usual) != 0);
}

static void
hol_comparison_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  HolComparison *self = HOL_COMPARISON (object);

  hol_dict_set_number (self->study->settings, PREFIX, pspec->name, g_value_get_boolean (value));
  hol_study_note_change (self->study, HOL_CHANGE_MINOR);
  emit_changed (self);
}

static void
hol_comparison_finalize (GObject *object)
{
  g_ptr_array_unref (HOL_COMPARISON (object)->members);

  G_OBJECT_CLASS (hol_comparison_parent_class)->finalize (object);
}

static void
hol_comparison_class_init (HolComparisonClass *klass)
{
  static const char *const names[N_PROPS] = { NULL, "whole", "log", "normalized" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = hol_comparison_get_property;
  object_class->set_property = hol_comparison_set_property;
  object_class->finalize = hol_comparison_finalize;

  for (guint id = PROP_WHOLE; id < N_PROPS; id++)
    properties[id] = g_param_spec_boolean (names[id], NULL, NULL, id == PROP_WHOLE,
                                           G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  changed_signal = g_signal_new ("changed", HOL_TYPE_COMPARISON, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  members_changed_signal = g_signal_new ("members-changed", HOL_TYPE_COMPARISON, G_SIGNAL_RUN_LAST,
                                         0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
hol_comparison_init (HolComparison *self)
{
  self->members = g_ptr_array_new ();
  self->focus = HOL_ALL_TIMES;
}
