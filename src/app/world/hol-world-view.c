/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-world-view-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <render/hol-color.h>
#include <render/world/hol-scale-bar.h>

#define MARGIN 8
#define LEAST_SIDE 64
#define ZOOM_STEP 1.5
#define CROSSHAIR_GAP 4
#define CROSSHAIR_ARM 8
#define SCALE_BAR_PADDING 8

enum
{
  PROP_FOLLOWING = 1,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (HolWorldView, hol_world_view, GTK_TYPE_WIDGET)

static const HolDisplay *
choose_display (HolWorldView *self, HolSchema *model)
{
  if (self->display != NULL && self->display->model == model)
    return self->display;

  if (self->defaults == NULL || self->defaults->model != model)
    {
      g_clear_pointer (&self->defaults, hol_display_free);
      self->defaults = hol_display_new (model);
    }

  return self->defaults;
}

static gboolean
has_crosshair (HolWorldView *self)
{
  return self->is_keyed ? gtk_widget_is_focus (GTK_WIDGET (self))
                        : !self->has_pointer && gtk_widget_has_visible_focus (GTK_WIDGET (self));
}

/* The brush is at the crosshair for someone who is using the keyboard, or else under the pointer.
 */
static gboolean
locate_brush (HolWorldView *self, HolPoint *at)
{
  const HolCamera *camera = &self->scene.camera;
  double x = has_crosshair (self) ? camera->width / 2 : self->pointer.x;
  double y = has_crosshair (self) ? camera->height / 2 : self->pointer.y;

  return (self->has_pointer || has_crosshair (self)) && hol_camera_to_ground (camera, x, y, at)
         && hol_world_contains (self->scene.snapshot->world, *at);
}

gboolean
hol_world_view_update_scene (HolWorldView *self)
{
  HolScene *scene = &self->scene;
  HolWorld *world;
  HolPoint at;

  if (scene->snapshot == NULL)
    return FALSE;

  world = scene->snapshot->world;
  scene->display = choose_display (self, world->schema);
  scene->is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  scene->camera.width = MAX (gtk_widget_get_width (GTK_WIDGET (self)), LEAST_SIDE);
  scene->camera.height = MAX (gtk_widget_get_height (GTK_WIDGET (self)), LEAST_SIDE);
  hol_camera_set_world (&scene->camera, world, hol_display_is_3d (scene->display));

  if (self->is_following && hol_pick_locate (&scene->highlight, world, &at))
    hol_camera_look_at (&scene->camera, at);

  scene->has_brush = self->has_brush && locate_brush (self, &scene->brush);
  return TRUE;
}

static void
queue_render (HolWorldView *self)
{
  gtk_widget_queue_draw (self->area);
}

static void
show_failure (HolWorldView *self, const GError *error)
{
  g_autofree char *description = g_markup_printf_escaped (
      "%s\n\n<small>%s</small>",
      _ ("This view needs OpenGL 3.3. The model still runs, and its charts still work."),
      error->message);

  adw_status_page_set_description (ADW_STATUS_PAGE (self->status), description);
  gtk_widget_set_visible (self->status, TRUE);

  /* This hides its own message. It cannot be hidden itself while it is being mapped. */
  gtk_widget_set_opacity (self->area, 0);
}

static void
on_realize (HolWorldView *self, GtkGLArea *area)
{
  g_autoptr (GError) error = NULL;

  if (gtk_gl_area_get_error (area) != NULL)
    {
      show_failure (self, gtk_gl_area_get_error (area));
      return;
    }

  gtk_gl_area_make_current (area);
  self->renderer = hol_renderer_new (&error);
  if (self->renderer == NULL)
    show_failure (self, error);
}

static void
on_unrealize (HolWorldView *self, GtkGLArea *area)
{
  if (self->renderer == NULL)
    return;

  gtk_gl_area_make_current (area);
  g_clear_pointer (&self->renderer, hol_renderer_free);
}

static gboolean
on_render (HolWorldView *self)
{
  if (self->renderer != NULL && hol_world_view_update_scene (self))
    hol_renderer_draw (self->renderer, &self->scene, gtk_widget_get_scale_factor (self->area));
  else
    hol_renderer_clear ();

  return GDK_EVENT_STOP;
}

static void
draw_cross (GtkSnapshot *snapshot, const GdkRGBA *color, float border)
{
  const float thickness = 2 + 2 * border;
  const float length = CROSSHAIR_ARM + 2 * border;

  for (int arm = 0; arm < 4; arm++)
    {
      gtk_snapshot_append_color (
          snapshot, color,
          &GRAPHENE_RECT_INIT (CROSSHAIR_GAP - border, -thickness / 2, length, thickness));
      gtk_snapshot_rotate (snapshot, 90);
    }
}

/* On a plate, since a map that is zoomed in lies under it. */
static void
draw_scale_bar (HolWorldView *self, GtkSnapshot *snapshot)
{
  const HolScene *scene = &self->scene;
  const HolWorld *world = scene->snapshot->world;
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  double width = hol_scale_bar_draw (world, &scene->camera, layout, NULL) + 2 * SCALE_BAR_PADDING;
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (
      MARGIN, scene->camera.height - MARGIN - HOL_SCALE_BAR_HEIGHT, width, HOL_SCALE_BAR_HEIGHT);
  GskRoundedRect plate;
  cairo_t *cr;

  gtk_snapshot_push_rounded_clip (snapshot, gsk_rounded_rect_init_from_rect (&plate, &bounds, 5));
  cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  hol_color_set_source (cr, scene->is_dark ? 0x1e1e1e : 0xffffff, 0.85);
  cairo_paint (cr);
  hol_color_set_source (cr, scene->is_dark ? 0xf2f2f2 : 0x242424, 1);
  cairo_translate (cr, bounds.origin.x + SCALE_BAR_PADDING, bounds.origin.y);
  hol_scale_bar_draw (world, &scene->camera, layout, cr);
  cairo_destroy (cr);
  gtk_snapshot_pop (snapshot);
}

/* The crosshair is white on black, to show on any ground. */
static void
hol_world_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  HolWorldView *self = HOL_WORLD_VIEW (widget);

  GTK_WIDGET_CLASS (hol_world_view_parent_class)->snapshot (widget, snapshot);
  if (self->renderer == NULL)
    return;

  if (hol_world_view_update_scene (self)
      && hol_scale_bar_get_length (self->scene.snapshot->world, &self->scene.camera) > 0)
    draw_scale_bar (self, snapshot);
  if (!has_crosshair (self))
    return;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT (floor (gtk_widget_get_width (widget) / 2.0),
                                                floor (gtk_widget_get_height (widget) / 2.0)));
  draw_cross (snapshot, &(GdkRGBA){ 0, 0, 0, 1 }, 1);
  draw_cross (snapshot, &(GdkRGBA){ 1, 1, 1, 1 }, 0);
  gtk_snapshot_restore (snapshot);
}

static void
hol_world_view_dispose (GObject *object)
{
  HolWorldView *self = HOL_WORLD_VIEW (object);

  g_signal_handlers_disconnect_by_data (adw_style_manager_get_default (), self);
  g_signal_handlers_disconnect_by_func (self, queue_render, NULL);
  g_clear_pointer (&self->area, gtk_widget_unparent);
  g_clear_pointer (&self->status, gtk_widget_unparent);
  g_clear_pointer (&self->scene.snapshot, hol_snapshot_unref);
  g_clear_pointer (&self->display, hol_display_free);
  g_clear_pointer (&self->defaults, hol_display_free);

  G_OBJECT_CLASS (hol_world_view_parent_class)->dispose (object);
}

static void
hol_world_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_FOLLOWING)
    g_value_set_boolean (value, HOL_WORLD_VIEW (object)->is_following);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
}

static void
hol_world_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id == PROP_FOLLOWING)
    hol_world_view_set_following (HOL_WORLD_VIEW (object), g_value_get_boolean (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
}

static void
hol_world_view_class_init (HolWorldViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = hol_world_view_dispose;
  object_class->get_property = hol_world_view_get_property;
  object_class->set_property = hol_world_view_set_property;
  widget_class->snapshot = hol_world_view_snapshot;

  properties[PROP_FOLLOWING] =
      g_param_spec_boolean ("following", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  g_signal_new ("painted", HOL_TYPE_WORLD_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new ("picked", HOL_TYPE_WORLD_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_POINTER);

  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_css_name (widget_class, "worldview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
hol_world_view_init (HolWorldView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->scene.camera.margin = MARGIN;

  self->area = gtk_gl_area_new ();
  gtk_gl_area_set_required_version (GTK_GL_AREA (self->area), 3, 3);
  gtk_widget_set_size_request (self->area, LEAST_SIDE, LEAST_SIDE);
  g_signal_connect_swapped (self->area, "realize", G_CALLBACK (on_realize), self);
  g_signal_connect_swapped (self->area, "unrealize", G_CALLBACK (on_unrealize), self);
  g_signal_connect_swapped (self->area, "render", G_CALLBACK (on_render), self);
  gtk_widget_set_parent (self->area, widget);

  self->status = g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", "video-display-symbolic", "title",
                               _ ("Cannot Draw the World"), "visible", FALSE, NULL);
  gtk_widget_add_css_class (self->status, "compact");
  gtk_widget_set_parent (self->status, widget);

  g_signal_connect_swapped (adw_style_manager_get_default (), "notify::dark",
                            G_CALLBACK (queue_render), self);
  g_signal_connect (self, "state-flags-changed", G_CALLBACK (queue_render), NULL);

  gtk_widget_set_focusable (widget, TRUE);
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("World"),
      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
      _ ("Arrow keys move the view, plus and minus zoom, and Enter picks or paints at the centre."),
      -1);
  hol_world_view_add_controllers (self);
}

GtkWidget *
hol_world_view_new (void)
{
  return g_object_new (HOL_TYPE_WORLD_VIEW, NULL);
}

void
hol_world_view_set_snapshot (HolWorldView *self, HolSnapshot *snapshot)
{
  g_return_if_fail (HOL_IS_WORLD_VIEW (self));
  g_return_if_fail (hol_schema_has_view (snapshot->world->schema));

  if (snapshot == self->scene.snapshot)
    return;

  g_clear_pointer (&self->scene.snapshot, hol_snapshot_unref);
  self->scene.snapshot = hol_snapshot_ref (snapshot);
  queue_render (self);
}

void
hol_world_view_set_display (HolWorldView *self, const HolDisplay *display)
{
  g_return_if_fail (HOL_IS_WORLD_VIEW (self));

  g_clear_pointer (&self->display, hol_display_free);
  self->display = hol_display_copy (display);
  queue_render (self);
}

void
hol_world_view_zoom_at (HolWorldView *self, double factor, double x, double y)
{
  if (hol_world_view_update_scene (self))
    hol_camera_zoom (&self->scene.camera, factor, x, y);
  queue_render (self);
}

static void
zoom_at_centre (HolWorldView *self, double factor)
{
  const HolCamera *camera = hol_world_view_get_camera (self);

  hol_world_view_zoom_at (self, factor, camera->width / 2, camera->height / 2);
}

void
hol_world_view_zoom_in (HolWorldView *self)
{
  g_return_if_fail (HOL_IS_WORLD_VIEW (self));

  zoom_at_centre (self, ZOOM_STEP);
}

void
hol_world_view_zoom_out (HolWorldView *self)
{
  g_return_if_fail (HOL_IS_WORLD_VIEW (self));

  zoom_at_centre (self, 1 / ZOOM_STEP);
}

void
hol_world_view_zoom_to_fit (HolWorldView *self)
{
  g_return_if_fail (HOL_IS_WORLD_VIEW (self));

  hol_world_view_set_following (self, FALSE);
  hol_camera_fit (&self->scene.camera);
  queue_render (self);
}

const HolCamera *
hol_world_view_get_camera (HolWorldView *self)
{
  g_return_val_if_fail (HOL_IS_WORLD_VIEW (self), NULL);

  hol_world_view_update_scene (self);
  return &self->scene.camera;
}

void
hol_world_view_set_brush (HolWorldView *self, double radius, gboolean is_continuous)
{
  g_return_if_fail (HOL_IS_WORLD_VIEW (self));

  self->has_brush = TRUE;
  self->is_continuous = is_continuous;
  self->scene.brush_radius = radius;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
  queue_render (self);
}

void
hol_world_view_unset_brush (HolWorldView *self)
{
  g_return_if_fail (HOL_IS_WORLD_VIEW (self));

  self->has_brush = FALSE;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  queue_render (self);
}

void
hol_world_view_set_highlight (HolWorldView *self, const HolPick *pick)
{
  g_return_if_fail (HOL_IS_WORLD_VIEW (self));

  self->scene.highlight = pick != NULL ? *pick : (HolPick){ .kind = HOL_PICK_NOTHING };
  if (self->scene.highlight.kind != HOL_PICK_AGENT)
    hol_world_view_set_following (self, FALSE);
  queue_render (self);
}

void
hol_world_view_set_following (HolWorldView *self, gboolean is_following)
{
  g_return_if_fail (HOL_IS_WORLD_VIEW (self));

  if (self->is_following == !!is_following)
    return;

  self->is_following = !!is_following;
  queue_render (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FOLLOWING]);
}
