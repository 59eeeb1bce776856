/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-world-view-private.h"

#include <math.h>

/* In pixels. A press that strays no further is a click. */
#define CLICK_SLOP 4.0
#define KEY_STEP 32.0
#define FINE_KEY_STEP 4.0

#define RADIANS_PER_PIXEL 0.008
#define WHEEL_ZOOM 1.25
#define PIXELS_PER_NOTCH 30.0

static void
pan (HolWorldView *self, double dx, double dy)
{
  hol_world_view_set_following (self, FALSE);
  hol_camera_pan (&self->scene.camera, dx, dy);
  gtk_widget_queue_draw (self->area);
}

/* The near side of the ground goes with the hand. */
static void
orbit (HolWorldView *self, double dx, double dy)
{
  hol_camera_orbit (&self->scene.camera, dx * RADIANS_PER_PIXEL, dy * RADIANS_PER_PIXEL);
  gtk_widget_queue_draw (self->area);
}

static void
announce_pick (HolWorldView *self, HolPick pick)
{
  hol_world_view_set_highlight (self, &pick);
  g_signal_emit_by_name (self, "picked", &pick);
}

static void
pick_at (HolWorldView *self, double x, double y)
{
  const HolScene *scene = &self->scene;
  gboolean is_again = hypot (x - self->last_pick.x, y - self->last_pick.y) <= CLICK_SLOP;

  self->last_pick = GRAPHENE_POINT_INIT (x, y);
  announce_pick (self, hol_pick_at (scene->snapshot->world, scene->display, &scene->camera, x, y,
                                    is_again ? &scene->highlight : NULL));
}

static void
dab (HolWorldView *self, HolPoint at)
{
  self->has_dab = TRUE;
  self->last_dab = at;
  if (hol_world_contains (self->scene.snapshot->world, at))
    g_signal_emit_by_name (self, "painted", at.x, at.y);
}

static void
begin_stroke (HolWorldView *self, double x, double y)
{
  HolPoint at;

  self->has_dab = FALSE;
  if (hol_camera_to_ground (&self->scene.camera, x, y, &at))
    dab (self, at);
}

/* Dabs overlap by the same amount however fast the pointer moves. */
static void
continue_stroke (HolWorldView *self, double x, double y)
{
  const HolCamera *camera = &self->scene.camera;
  double longest = MAX (camera->size.x, camera->size.y);
  double spacing = MAX (self->scene.brush_radius / 2, MIN (1, longest / 50));
  HolPoint from = self->last_dab;
  HolPoint to;
  double length;

  if (!hol_camera_to_ground (camera, x, y, &to))
    return;

  /* Near the horizon, one pixel can be any distance. */
  length = hypot (to.x - from.x, to.y - from.y);
  if (!self->has_dab || length > 4 * longest)
    {
      dab (self, to);
      return;
    }

  for (int i = 1; i * spacing <= length; i++)
    {
      double share = i * spacing / length;

      dab (self, (HolPoint){ from.x + share * (to.x - from.x), from.y + share * (to.y - from.y) });
    }
}

static gboolean
has_modifier (gpointer controller, GdkModifierType modifier)
{
  return (gtk_event_controller_get_current_event_state (controller) & modifier) != 0;
}

static gboolean
is_primary (GtkGestureDrag *gesture)
{
  return gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) == GDK_BUTTON_PRIMARY;
}

/* The primary button does the first that it can of painting, orbiting and panning, and the
 * secondary does the next. The middle button, or Shift, always pans. */
static HolDragKind
choose_drag (HolWorldView *self, GtkGestureDrag *gesture)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  guint orbit_button = self->has_brush ? GDK_BUTTON_SECONDARY : GDK_BUTTON_PRIMARY;

  if (has_modifier (gesture, GDK_SHIFT_MASK))
    return HOL_DRAG_PAN;
  if (self->has_brush && button == GDK_BUTTON_PRIMARY)
    return HOL_DRAG_PAINT;
  return self->scene.camera.is_3d && button == orbit_button ? HOL_DRAG_ORBIT : HOL_DRAG_PAN;
}

static void
on_drag_begin (HolWorldView *self, double x, double y, GtkGestureDrag *gesture)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));

  self->drag = self->renderer != NULL && hol_world_view_update_scene (self)
                   ? choose_drag (self, gesture)
                   : HOL_DRAG_NONE;
  self->has_dragged = FALSE;
  self->drag_offset = GRAPHENE_POINT_INIT_ZERO;
  if (self->drag == HOL_DRAG_PAINT)
    begin_stroke (self, x, y);
}

static void
on_drag_update (HolWorldView *self, double offset_x, double offset_y, GtkGestureDrag *gesture)
{
  double dx = offset_x - self->drag_offset.x;
  double dy = offset_y - self->drag_offset.y;
  double x, y;

  self->has_dragged |= hypot (offset_x, offset_y) > CLICK_SLOP;
  if (!self->has_dragged || !hol_world_view_update_scene (self))
    return;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  self->drag_offset = GRAPHENE_POINT_INIT (offset_x, offset_y);

  if (self->drag == HOL_DRAG_PAN)
    pan (self, dx, dy);
  else if (self->drag == HOL_DRAG_ORBIT)
    orbit (self, dx, dy);
  else if (self->drag == HOL_DRAG_PAINT && self->has_brush && self->is_continuous)
    continue_stroke (self, x + offset_x, y + offset_y);
}

static void
on_drag_end (HolWorldView *self, double offset_x, double offset_y, GtkGestureDrag *gesture)
{
  double x, y;

  if (self->drag != HOL_DRAG_NONE && !self->has_dragged && !self->has_brush && is_primary (gesture)
      && gtk_gesture_drag_get_start_point (gesture, &x, &y) && hol_world_view_update_scene (self))
    pick_at (self, x, y);
  self->drag = HOL_DRAG_NONE;
}

static void
on_drag_cancel (HolWorldView *self)
{
  self->drag = HOL_DRAG_NONE;
}

static void
on_motion (HolWorldView *self, double x, double y)
{
  gboolean has_moved = !graphene_point_equal (&self->pointer, &GRAPHENE_POINT_INIT (x, y));

  if (self->has_brush || self->is_keyed)
    gtk_widget_queue_draw (self->area);
  self->is_keyed = self->is_keyed && !has_moved;
  self->has_pointer = TRUE;
  self->pointer = GRAPHENE_POINT_INIT (x, y);
}

static void
on_leave (HolWorldView *self)
{
  self->has_pointer = FALSE;
  if (self->has_brush && self->area != NULL)
    gtk_widget_queue_draw (self->area);
}

/* A wheel zooms. Two fingers pan, as they do on a map, or zoom with Ctrl. */
static gboolean
on_scroll (HolWorldView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  if (!hol_world_view_update_scene (self))
    return GDK_EVENT_PROPAGATE;

  if (is_wheel || has_modifier (controller, GDK_CONTROL_MASK))
    hol_world_view_zoom_at (self, pow (WHEEL_ZOOM, is_wheel ? -dy : -dy / PIXELS_PER_NOTCH),
                            self->pointer.x, self->pointer.y);
  else
    pan (self, -dx, -dy);

  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (HolWorldView *self)
{
  self->pinch_scale = 1;
  self->drag = HOL_DRAG_NONE;
}

static void
on_pinch (HolWorldView *self, double scale, GtkGesture *gesture)
{
  double x, y;

  if (scale > 0 && gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    {
      hol_world_view_zoom_at (self, scale / self->pinch_scale, x, y);
      self->pinch_scale = scale;
    }
}

static void
move_by_key (HolWorldView *self, int right, int down, GdkModifierType state)
{
  if (state & GDK_SHIFT_MASK)
    pan (self, -right * FINE_KEY_STEP, -down * FINE_KEY_STEP);
  else if (self->scene.camera.is_3d)
    orbit (self, -right * KEY_STEP / 2, -down * KEY_STEP / 2);
  else
    pan (self, -right * KEY_STEP, -down * KEY_STEP);
}

static void
act_at_centre (HolWorldView *self)
{
  double x = self->scene.camera.width / 2;
  double y = self->scene.camera.height / 2;

  if (self->has_brush)
    begin_stroke (self, x, y);
  else
    pick_at (self, x, y);
}

static gboolean
on_key (HolWorldView *self, guint key, guint code, GdkModifierType state)
{
  if ((state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) || !hol_world_view_update_scene (self))
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    move_by_key (self, key == GDK_KEY_Right ? 1 : -1, 0, state);
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    move_by_key (self, 0, key == GDK_KEY_Down ? 1 : -1, state);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    hol_world_view_zoom_in (self);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    hol_world_view_zoom_out (self);
  else if (key == GDK_KEY_0 || key == GDK_KEY_KP_0 || key == GDK_KEY_Home)
    hol_world_view_zoom_to_fit (self);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    act_at_centre (self);
  else if (key == GDK_KEY_Escape && self->scene.highlight.kind != HOL_PICK_NOTHING)
    announce_pick (self, (HolPick){ .kind = HOL_PICK_NOTHING });
  else
    return GDK_EVENT_PROPAGATE;

  self->is_keyed = TRUE;
  gtk_widget_queue_draw (self->area);
  return GDK_EVENT_STOP;
}

void
hol_world_view_add_controllers (HolWorldView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (on_drag_cancel), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);

  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (pinch));
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, scroll);
  gtk_widget_add_controller (widget, keys);
}
