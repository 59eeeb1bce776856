/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-world-image.h"

#include "hol-legend-entry.h"
#include "hol-renderer.h"
#include "hol-scale-bar.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-draft.h>
#include <holling/host/hol-text.h>
#include <math.h>
#include <pango/pangocairo.h>
#include <render/chart/hol-figure-private.h>
#include <render/hol-color.h>
#include <solver/hol-gl.h>

/* A wider image is the same picture in finer detail: its text and lines grow with it. The lengths
 * that follow are at this width. */
#define NATURAL_WIDTH 640.0
#define MARGIN 12.0
#define FONT_SIZE 13
#define LINE_HEIGHT 22.0
#define WORD_GAP 5.0
#define ENTRY_GAP 18.0
#define TIME_DIGITS 6

/* The height of a 3D view, and the limits for a flat one, as shares of the width. */
#define ASPECT_3D 0.56
#define MIN_ASPECT 0.1
#define MAX_ASPECT 2.0

struct _HolPainter
{
  HolGlContext *context; /* NULL until the first image */
  HolRenderer *renderer;
};

typedef struct
{
  GPtrArray *entries;
  PangoLayout *layout;
  double width;
  guint32 ink;
} Legend;

/* Each of these returns the width that it takes, and only measures if @cr is NULL. */

static double
put_text (const Legend *legend, cairo_t *cr, const char *text, double x, double y)
{
  PangoRectangle extents;

  pango_layout_set_text (legend->layout, text, -1);
  pango_layout_get_pixel_extents (legend->layout, NULL, &extents);
  if (cr != NULL)
    {
      hol_color_set_source (cr, legend->ink, 1);
      cairo_move_to (cr, x, y + (LINE_HEIGHT - extents.height) / 2);
      pango_cairo_show_layout (cr, legend->layout);
    }

  return extents.width;
}

static double
put_entry (const Legend *legend, cairo_t *cr, guint index, double x, double y)
{
  const HolLegendEntry *entry = g_ptr_array_index (legend->entries, index);
  double width = entry->before != NULL ? put_text (legend, cr, entry->before, x, y) + WORD_GAP : 0;

  if (cr != NULL)
    {
      cairo_save (cr);
      cairo_translate (cr, x + width, y + (LINE_HEIGHT - HOL_SWATCH_HEIGHT) / 2);
      hol_legend_entry_draw_swatch (entry, cr);
      cairo_restore (cr);
    }

  width += hol_legend_entry_get_swatch_width (entry) + WORD_GAP;
  return width + put_text (legend, cr, entry->after, x + width, y);
}

/* Sets the entries in centred lines from @top down, and returns their height. */
static double
put_legend (const Legend *legend, cairo_t *cr, double top)
{
  double y = top;

  for (guint first = 0, end; first < legend->entries->len; first = end)
    {
      double width = put_entry (legend, NULL, first, 0, 0);
      double x;

      for (end = first + 1; end < legend->entries->len; end++)
        {
          double wider = width + ENTRY_GAP + put_entry (legend, NULL, end, 0, 0);

          if (wider > legend->width - 2 * MARGIN)
            break;
          width = wider;
        }

      x = floor (MAX (legend->width - width, 0) / 2);
      for (guint i = first; i < end; i++)
        x += put_entry (legend, cr, i, x, y) + ENTRY_GAP;
      y += LINE_HEIGHT;
    }

  return y > top ? y - top + MARGIN / 2 : 0;
}

/* At the left, where it stays still as it grows. */
static void
put_clock (const Legend *legend, cairo_t *cr, const HolWorld *world, double top)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, _ ("Step %lu"), (gulong) world->step);
  if (world->schema->time_step_param != NULL)
    g_string_append_printf (text, _ (" · time %s"),
                            hol_format_rounded (world->time, TIME_DIGITS).text);
  put_text (legend, cr, text->str, MARGIN, top);
}

/* At the right, clear of the clock. */
static void
put_scale_bar (const Legend *legend, cairo_t *cr, const HolScene *scene, double top)
{
  const HolWorld *world = scene->snapshot->world;
  double width = hol_scale_bar_draw (world, &scene->camera, legend->layout, NULL);

  hol_color_set_source (cr, legend->ink, 1);
  cairo_translate (cr, floor (legend->width - MARGIN - width), floor (top));
  hol_scale_bar_draw (world, &scene->camera, legend->layout, cr);
}

static PangoLayout *
make_layout (void)
{
  PangoContext *context = hol_figure_create_text_context ();
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  PangoLayout *layout = pango_layout_new (context);

  pango_font_description_set_absolute_size (font, FONT_SIZE * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  g_object_unref (context);
  return layout;
}

HolPainter *
hol_painter_new (void)
{
  return g_new0 (HolPainter, 1);
}

void
hol_painter_free (HolPainter *self)
{
  if (self->context != NULL)
    hol_gl_context_make_current (self->context);
  g_clear_pointer (&self->renderer, hol_renderer_free);
  g_clear_pointer (&self->context, hol_gl_context_free);
  g_free (self);
}

static gboolean
make_ready (HolPainter *self, GError **error)
{
  if (self->context == NULL)
    self->context = hol_gl_context_new (error);
  if (self->context == NULL)
    return FALSE;

  hol_gl_context_make_current (self->context);
  if (self->renderer == NULL)
    self->renderer = hol_renderer_new (error);
  return self->renderer != NULL;
}

/* Draws the scene at the origin of @cr, which is not scaled. */
static gboolean
paint_scene (HolPainter *self, cairo_t *cr, const HolScene *scene, double density, GError **error)
{
  int width = lround (scene->camera.width * density);
  int height = lround (scene->camera.height * density);
  g_autofree guint32 *pixels = NULL;
  cairo_surface_t *surface;
  GLuint framebuffer, renderbuffer;

  if (!make_ready (self, error))
    return FALSE;

  glGenRenderbuffers (1, &renderbuffer);
  glBindRenderbuffer (GL_RENDERBUFFER, renderbuffer);
  glRenderbufferStorage (GL_RENDERBUFFER, GL_RGBA8, width, height);
  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);

  hol_renderer_draw (self->renderer, scene, density);
  pixels = g_new (guint32, (gsize) width * height);
  glReadPixels (0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
  glDeleteFramebuffers (1, &framebuffer);
  glDeleteRenderbuffers (1, &renderbuffer);
  if (!hol_gl_check (error))
    return FALSE;

  /* GL's rows run from the bottom up. */
  surface = cairo_image_surface_create_for_data ((guchar *) pixels, CAIRO_FORMAT_ARGB32, width,
                                                 height, 4 * width);
  cairo_save (cr);
  cairo_translate (cr, 0, height);
  cairo_scale (cr, 1, -1);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (surface);
  return TRUE;
}

static double
choose_view_height (const HolCamera *camera)
{
  double aspect = camera->is_3d ? ASPECT_3D : camera->size.y / camera->size.x;

  return MAX (camera->width - 2 * camera->margin, 1) * CLAMP (aspect, MIN_ASPECT, MAX_ASPECT)
         + 2 * camera->margin;
}

/* With a little to spare, which hides the boundary. */
static void
zoom_to_cover (HolCamera *camera)
{
  double scale = MAX ((camera->width + 2) / camera->size.x, (camera->height + 2) / camera->size.y);

  if (!camera->is_3d)
    camera->zoom *= scale / hol_camera_get_scale (camera);
}

static gboolean
check_request (const HolSchema *model, int width, int height, GError **error)
{
  if (!hol_schema_has_view (model))
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("%s has no space to draw; chart its observables instead"), model->id);
  else if (width < 1 || height < 0 || MAX (width, height) > HOL_MAX_IMAGE_SIDE)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("an image must be from 1 to %d pixels a side"), HOL_MAX_IMAGE_SIDE);
  else
    return TRUE;

  return FALSE;
}

static cairo_surface_t *
compose (
    HolPainter *self, HolScene *scene, int width, int height, HolImageFlags flags, GError **error)
{
  double density = MAX ((height > 0 ? MIN (width, 2 * height) : width) / NATURAL_WIDTH, 1);
  g_autoptr (GPtrArray) entries =
      flags & HOL_IMAGE_LEGEND ? hol_display_list_legend (scene->display) : g_ptr_array_new ();
  gboolean has_scale_bar = (flags & HOL_IMAGE_LEGEND) && scene->snapshot->world->map_cell_size > 0
                           && !scene->camera.is_3d;
  gboolean has_footer = has_scale_bar || (flags & HOL_IMAGE_CLOCK);
  g_autoptr (PangoLayout) layout = entries->len > 0 || has_footer ? make_layout () : NULL;
  Legend legend = { entries, layout, width / density, scene->is_dark ? 0xf2f2f2 : 0x242424 };
  double footer_height = has_footer ? LINE_HEIGHT + MARGIN / 2 : 0;
  int legend_height = (int) ceil ((put_legend (&legend, NULL, 0) + footer_height) * density);
  HolCamera *camera = &scene->camera;
  cairo_surface_t *image;
  cairo_t *cr;

  camera->width = width / density;
  camera->margin = MIN (MARGIN, camera->width / 20);
  if (height == 0)
    height =
        MIN (lround (choose_view_height (camera) * density) + legend_height, HOL_MAX_IMAGE_SIDE);
  if (height <= legend_height)
    {
      g_set_error (
          error, HOL_ERROR, HOL_ERROR_INVALID,
          _ ("the legend leaves no room for the world in %d × %d pixels; ask for a larger image"),
          width, height);
      return NULL;
    }

  camera->height = (height - legend_height) / density;
  if (flags & HOL_IMAGE_FILL)
    zoom_to_cover (camera);

  image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  cr = cairo_create (image);
  hol_color_set_source (cr, scene->is_dark ? 0x1e1e1e : 0xffffff, 1);
  cairo_paint (cr);
  if (!paint_scene (self, cr, scene, density, error))
    g_clear_pointer (&image, cairo_surface_destroy);

  cairo_scale (cr, density, density);
  put_legend (&legend, cr, camera->height);
  if (flags & HOL_IMAGE_CLOCK)
    put_clock (&legend, cr, scene->snapshot->world, height / density - footer_height);
  if (has_scale_bar)
    put_scale_bar (&legend, cr, scene, height / density - footer_height);
  cairo_destroy (cr);
  return image;
}

cairo_surface_t *
hol_painter_render (HolPainter *self,
                    HolSnapshot *snapshot,
                    const HolDisplay *display,
                    const HolCamera *camera,
                    int width,
                    int height,
                    HolImageFlags flags,
                    GError **error)
{
  HolSchema *model = snapshot->world->schema;
  g_autoptr (HolDisplay) defaults = display == NULL ? hol_display_new (model) : NULL;
  HolScene scene = {
    .snapshot = snapshot,
    .display = display != NULL ? display : defaults,
    .is_dark = (flags & HOL_IMAGE_DARK) != 0,
    .is_exact = TRUE,
  };

  g_return_val_if_fail (scene.display->model == model, NULL);

  if (!check_request (model, width, height, error))
    return NULL;

  if (camera != NULL)
    scene.camera = *camera;
  hol_camera_set_world (&scene.camera, snapshot->world, hol_display_is_3d (scene.display));
  return compose (self, &scene, width, height, flags, error);
}

cairo_surface_t *
hol_world_image_render (HolSnapshot *snapshot,
                        const HolDisplay *display,
                        const HolCamera *camera,
                        int width,
                        int height,
                        HolImageFlags flags,
                        GError **error)
{
  g_autoptr (HolPainter) painter = hol_painter_new ();

  return hol_painter_render (painter, snapshot, display, camera, width, height, flags, error);
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_string_append_len (bytes, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

gboolean
hol_world_image_save (HolSnapshot *snapshot,
                      const HolDisplay *display,
                      const HolCamera *camera,
                      int width,
                      int height,
                      const char *path,
                      GError **error)
{
  cairo_surface_t *image =
      hol_world_image_render (snapshot, display, camera, width, height, HOL_IMAGE_LEGEND, error);
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GString) bytes = g_string_new (NULL);
  cairo_status_t status;

  if (image == NULL)
    return FALSE;

  status = cairo_surface_write_to_png_stream (image, append_bytes, bytes);
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("cannot write %s: %s"), name,
                 cairo_status_to_string (status));
  cairo_surface_destroy (image);
  return status == CAIRO_STATUS_SUCCESS && hol_draft_save (path, bytes, error);
}
