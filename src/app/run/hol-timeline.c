/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-timeline.h"

#include <app/study/hol-study.h>
#include <glib/gi18n.h>

#define MARK_WIDTH 2
#define MARK_HEIGHT 6
#define MARK_GAP 2
#define PAGES_IN_ALL 20

struct _HolTimeline
{
  AdwBin parent_instance;

  HolRun *run;
  HolStudy *study;
  GSimpleAction *link_action;
  HolClock *clock;

  GtkMenuButton *link_button;
  GtkMenuButton *go_button;
  GtkRange *scale;
  GtkAdjustment *steps;
  GtkPopover *popover;
  GtkSpinButton *step_entry;
};

G_DEFINE_FINAL_TYPE (HolTimeline, hol_timeline, ADW_TYPE_BIN)

static guint64
find_last_step (HolTimeline *self)
{
  const HolRunStatus *status = hol_run_get_status (self->run);
  const GArray *journal = hol_run_get_recipe (self->run)->journal;
  guint64 last = MAX (status->reach, status->is_seeking ? status->goal : 0);

  return journal->len > 0 ? MAX (last, g_array_index (journal, HolEvent, journal->len - 1).step)
                          : last;
}

static void
on_run_changed (HolTimeline *self)
{
  const HolSnapshot *snapshot = hol_run_get_snapshot (self->run);
  gboolean is_held = gtk_widget_has_css_class (GTK_WIDGET (self->scale), "dragging");
  double last;

  if (snapshot == NULL || hol_run_get_recipe (self->run) == NULL)
    return;

  last = (double) find_last_step (self);
  gtk_adjustment_configure (self->steps,
                            is_held ? gtk_adjustment_get_value (self->steps)
                                    : (double) snapshot->world->step,
                            0, MAX (last, 1), 1, ceil (last / PAGES_IN_ALL), 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->scale), last > 0);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
on_change_value (HolTimeline *self, GtkScrollType scroll, double value)
{
  double step = CLAMP (round (value), 0, gtk_adjustment_get_upper (self->steps));

  gtk_adjustment_set_value (self->steps, step);
  hol_clock_seek (self->clock, self->run, (guint64) step);
  return GDK_EVENT_STOP;
}

/* Before it opens. To change the text once it is selected would give up X11's selection and claim
 * it again, and the news of the first can come late enough to undo the second. */
static void
prepare_popover (GtkMenuButton *button, gpointer data)
{
  HolTimeline *self = data;

  gtk_spin_button_set_value (self->step_entry, gtk_adjustment_get_value (self->steps));
}

static void
on_popover_closed (HolTimeline *self)
{
  gtk_editable_select_region (GTK_EDITABLE (self->step_entry), 0, 0);
}

static void
on_go (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HolTimeline *self = HOL_TIMELINE (widget);

  gtk_spin_button_update (self->step_entry);
  hol_clock_seek (self->clock, self->run, (guint64) gtk_spin_button_get_value (self->step_entry));
  gtk_popover_popdown (self->popover);
}

/* The names of the other runs in a group of the clock, which may be none. */
static char *
name_group (HolTimeline *self, const char *group)
{
  GPtrArray *items = hol_study_get_items (self->study);
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < items->len; i++)
    {
      HolRun *run = hol_item_get_run (items->pdata[i]);

      if (run != self->run && group != NULL
          && g_strcmp0 (hol_clock_get_group (self->clock, run), group) == 0)
        g_string_append_printf (names, names->len > 0 ? _ (" and “%s”") : _ ("“%s”"),
                                hol_item_get_name (items->pdata[i]));
    }
  return g_string_free (names, FALSE);
}

static gboolean
is_linked (HolTimeline *self)
{
  g_autofree char *names = name_group (self, hol_clock_get_group (self->clock, self->run));

  return *names != '\0';
}

static void
on_link (HolTimeline *self, GVariant *group)
{
  const char *name = g_variant_get_string (group, NULL);

  if (*name != '\0' || is_linked (self))
    hol_clock_set_group (self->clock, self->run, *name != '\0' ? name : NULL);
}

static void
offer_group (GMenu *menu, const char *text, const char *group)
{
  g_autoptr (GString) label = g_string_new (text);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "clock.link", "s", group);
  g_menu_append_item (menu, item);
}

static void
list_groups (GtkMenuButton *button, gpointer data)
{
  HolTimeline *self = data;
  GPtrArray *items = hol_study_get_items (self->study);
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GMenu) menu = g_menu_new ();

  offer_group (menu, _ ("Go at Its Own Pace"), "");
  for (guint i = 0; i < items->len; i++)
    {
      HolRun *run = hol_item_get_run (items->pdata[i]);
      const char *group = run != self->run ? hol_clock_get_group (self->clock, run) : NULL;

      if (group != NULL && g_hash_table_add (listed, (gpointer) group))
        {
          g_autofree char *names = name_group (self, group);
          g_autofree char *label = g_strdup_printf (_ ("Keep Time with %s"), names);

          offer_group (menu, label, group);
        }
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
show_link (HolTimeline *self)
{
  const char *group = hol_clock_get_group (self->clock, self->run);
  g_autofree char *names = name_group (self, group);
  g_autofree char *tooltip = g_strdup_printf (_ ("Keeps time with %s"), names);
  gboolean is_alone = *names == '\0';

  g_simple_action_set_state (self->link_action, g_variant_new_string (is_alone ? "" : group));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->link_button),
                               is_alone ? _ ("Goes at its own pace") : tooltip);
  (is_alone ? gtk_widget_remove_css_class
            : gtk_widget_add_css_class) (GTK_WIDGET (self->link_button), "is-linked");
}

void
hol_timeline_watch (HolTimeline *self, HolRunItem *item)
{
  g_return_if_fail (self->run == NULL);

  self->run = g_object_ref (hol_item_get_run (item));
  self->study = hol_item_get_study (item);
  self->clock = g_object_ref (hol_study_get_clock (self->study));
  g_signal_connect_object (self->run, "changed", G_CALLBACK (on_run_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->clock, "changed", G_CALLBACK (show_link), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (hol_study_get_comparison (self->study), "members-changed",
                           G_CALLBACK (show_link), self, G_CONNECT_SWAPPED);
  show_link (self);
}

/* GtkScale's own marks are widgets, and a stroke is hundreds of events. */
static void
draw_marks (HolTimeline *self, GtkSnapshot *snapshot, const GArray *journal)
{
  double upper = gtk_adjustment_get_upper (self->steps);
  double last_x = NAN;
  GdkRectangle trough;
  GdkRGBA color;
  double left;
  double top;

  gtk_range_get_range_rect (self->scale, &trough);
  gtk_widget_translate_coordinates (GTK_WIDGET (self->scale), GTK_WIDGET (self), trough.x, trough.y,
                                    &left, &top);
  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (self)), &color);
  color.alpha *= 0.7F;

  for (guint i = 0; i < journal->len; i++)
    {
      double step = (double) g_array_index (journal, HolEvent, i).step;
      double x = round (left + trough.width * step / upper - MARK_WIDTH / 2.0);

      if (x != last_x)
        gtk_snapshot_append_color (
            snapshot, &color,
            &GRAPHENE_RECT_INIT (x, top - MARK_GAP - MARK_HEIGHT, MARK_WIDTH, MARK_HEIGHT));
      last_x = x;
    }
}

static void
hol_timeline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  HolTimeline *self = HOL_TIMELINE (widget);

  if (self->run != NULL && hol_run_get_recipe (self->run) != NULL)
    draw_marks (self, snapshot, hol_run_get_recipe (self->run)->journal);
  GTK_WIDGET_CLASS (hol_timeline_parent_class)->snapshot (widget, snapshot);
}

static void
hol_timeline_finalize (GObject *object)
{
  HolTimeline *self = HOL_TIMELINE (object);

  g_clear_object (&self->run);
  g_clear_object (&self->clock);
  g_clear_object (&self->link_action);

  G_OBJECT_CLASS (hol_timeline_parent_class)->finalize (object);
}

static void
hol_timeline_class_init (HolTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_timeline_finalize;
  widget_class->snapshot = hol_timeline_snapshot;

  gtk_widget_class_install_action (widget_class, "timeline.go", NULL, on_go);
  gtk_widget_class_set_css_name (widget_class, "timeline");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/run/hol-timeline.ui");
  gtk_widget_class_bind_template_child (widget_class, HolTimeline, link_button);
  gtk_widget_class_bind_template_child (widget_class, HolTimeline, go_button);
  gtk_widget_class_bind_template_child (widget_class, HolTimeline, scale);
  gtk_widget_class_bind_template_child (widget_class, HolTimeline, steps);
  gtk_widget_class_bind_template_child (widget_class, HolTimeline, popover);
  gtk_widget_class_bind_template_child (widget_class, HolTimeline, step_entry);
  gtk_widget_class_bind_template_callback (widget_class, on_change_value);
  gtk_widget_class_bind_template_callback (widget_class, on_popover_closed);
}

static void
hol_timeline_init (HolTimeline *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->link_action =
      g_simple_action_new_stateful ("link", G_VARIANT_TYPE_STRING, g_variant_new_string (""));
  g_signal_connect_object (self->link_action, "change-state", G_CALLBACK (on_link), self,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->link_action));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "clock", G_ACTION_GROUP (actions));
  gtk_menu_button_set_create_popup_func (self->link_button, list_groups, self, NULL);
  gtk_menu_button_set_create_popup_func (self->go_button, prepare_popover, self, NULL);
}
