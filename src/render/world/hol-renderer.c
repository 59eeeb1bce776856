/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-renderer.h"

#include "hol-ground.h"
#include "hol-shaders.h"
#include "hol-shape.h"
#include "hol-specks.h"

#include <math.h>
#include <render/hol-color.h>
#include <solver/hol-gl.h>

#define LIGHT_GROUND 0xf6f5f1
#define DARK_GROUND 0x2c2e33

/* A mark is at least this many pixels wide, or as near to it as leaves a crowd room. */
#define LEAST_MARK 7.0
#define LEAST_CROWDED_MARK 0.5

/* Marks shrink sooner than cover more than this share of the world, so that a crowd has a shape. */
#define MAX_COVER 0.7

/* Software GL draws a point several times faster than a quad. But a driver need not draw a wide
 * one, and may drop any whose centre is outside the viewport. Both are in the device's pixels. */
#define MAX_SPRITE_MARK 24
#define SPRITE_GUARD 32

/* So many marks that are so few pixels wide are drawn as specks. */
#define MIN_SPECKS 4000
#define MAX_SPECK 3.5

/* Seen from above, a mark at the ceiling is this much wider than one on the ground. */
#define GROWTH_WITH_HEIGHT 0.4

struct _HolRenderer
{
  GLuint ground_program;
  GLuint speck_program;
  GLuint batch_programs[HOL_N_BATCH_KINDS];
  GLuint quad_array; /* with no attributes */
  GLuint batch_array;
  GLuint layer_buffer;
  GLuint overlay_buffer;
  GLuint ground_texture;
  GLuint speck_texture;
  GLuint shape_textures[HOL_N_SHAPES]; /* each 0 until it is needed */

  /* What has been uploaded. */
  HolSnapshot *snapshot;
  HolDisplay *display;
  gboolean is_dark;
  HolSketch *layers;
  HolGroundPatch patch;
};

static char *
read_shader (const char *name, const char *stage)
{
  g_autofree char *path = g_strdup_printf ("/org/holling/shaders/%s.%s", name, stage);
  GResource *resource = hol_shaders_get_resource ();
  g_autoptr (GBytes) common =
      g_resource_lookup_data (resource, "/org/holling/shaders/common.glsl", 0, NULL);
  g_autoptr (GBytes) text = g_resource_lookup_data (resource, path, 0, NULL);

  return g_strconcat ("#version 330 core\n", g_bytes_get_data (common, NULL),
                      g_bytes_get_data (text, NULL), NULL);
}

static gboolean
build_program (GLuint *program, const char *name, GError **error)
{
  g_autofree char *vertex = read_shader (name, "vert");
  g_autofree char *fragment = read_shader (name, "frag");

  *program = hol_gl_build_program (vertex, fragment, error);
  return *program != 0;
}

static GLuint
make_texture (void)
{
  GLuint texture;

  glGenTextures (1, &texture);
  glBindTexture (GL_TEXTURE_2D, texture);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

HolRenderer *
hol_renderer_new (GError **error)
{
  g_autoptr (HolRenderer) self = g_new0 (HolRenderer, 1);

  if (!build_program (&self->ground_program, "ground", error)
      || !build_program (&self->speck_program, "specks", error)
      || !build_program (&self->batch_programs[HOL_BATCH_LINES], "line", error)
      || !build_program (&self->batch_programs[HOL_BATCH_CIRCLES], "circle", error)
      || !build_program (&self->batch_programs[HOL_BATCH_MARKS], "mark", error))
    return NULL;

  self->ground_texture = make_texture ();
  self->speck_texture = make_texture ();
  glGenBuffers (1, &self->layer_buffer);
  glGenBuffers (1, &self->overlay_buffer);
  glGenVertexArrays (1, &self->quad_array);
  glGenVertexArrays (1, &self->batch_array);

  glBindVertexArray (self->batch_array);
  for (GLuint attribute = 0; attribute < 2; attribute++)
    {
      glEnableVertexAttribArray (attribute);
      glVertexAttribDivisor (attribute, 1);
    }

  return g_steal_pointer (&self);
}

static void
forget_scene (HolRenderer *self)
{
  g_clear_pointer (&self->snapshot, hol_snapshot_unref);
  g_clear_pointer (&self->display, hol_display_free);
  g_clear_pointer (&self->layers, hol_sketch_free);
  self->patch = (HolGroundPatch){ 0 };
}

void
hol_renderer_free (HolRenderer *self)
{
  forget_scene (self);
  glDeleteTextures (HOL_N_SHAPES, self->shape_textures);
  glDeleteTextures (1, &self->speck_texture);
  glDeleteTextures (1, &self->ground_texture);
  glDeleteBuffers (1, &self->overlay_buffer);
  glDeleteBuffers (1, &self->layer_buffer);
  glDeleteVertexArrays (1, &self->batch_array);
  glDeleteVertexArrays (1, &self->quad_array);
  for (int kind = 0; kind < HOL_N_BATCH_KINDS; kind++)
    glDeleteProgram (self->batch_programs[kind]);
  glDeleteProgram (self->speck_program);
  glDeleteProgram (self->ground_program);
  g_free (self);
}

static void
upload_sketch (GLuint buffer, const HolSketch *sketch)
{
  glBindBuffer (GL_ARRAY_BUFFER, buffer);
  glBufferData (GL_ARRAY_BUFFER, sketch->instances->len * sizeof (HolInstance),
                sketch->instances->data, GL_STREAM_DRAW);
}

static void
update_layers (HolRenderer *self, const HolScene *scene)
{
  if (self->snapshot == scene->snapshot && self->is_dark == scene->is_dark
      && hol_display_equal (self->display, scene->display))
    return;

  forget_scene (self);
  self->snapshot = hol_snapshot_ref (scene->snapshot);
  self->display = hol_display_copy (scene->display);
  self->is_dark = scene->is_dark;
  self->layers = hol_sketch_new_for_layers (scene);
  upload_sketch (self->layer_buffer, self->layers);
}

static void
set_float (GLuint program, const char *name, double value)
{
  glUniform1f (glGetUniformLocation (program, name), value);
}

static void
set_vec2 (GLuint program, const char *name, double x, double y)
{
  glUniform2f (glGetUniformLocation (program, name), x, y);
}

static void
set_color (GLuint program, const char *name, guint32 color, double opacity)
{
  HolRgb rgb = hol_rgb_from_color (color) * (float) opacity;

  glUniform4f (glGetUniformLocation (program, name), rgb[0], rgb[1], rgb[2], opacity);
}

static void
use_program (GLuint program, const HolCamera *camera, double density)
{
  float matrix[16];

  hol_camera_get_matrix (camera, matrix);
  glUseProgram (program);
  glUniformMatrix4fv (glGetUniformLocation (program, "camera"), 1, GL_TRUE, matrix);
  set_vec2 (program, "half_view", camera->width * density / 2, camera->height * density / 2);
  set_vec2 (program, "world_size", camera->size.x, camera->size.y);
  set_float (program, "scale", hol_camera_get_scale (camera) * density);
  set_float (program, "density", density);
}

static void
upload_texels (int width, int height, const guint32 *texels)
{
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                texels);
}

static void
draw_ground (HolRenderer *self, const HolScene *scene, double density)
{
  const HolWorld *world = scene->snapshot->world;
  guint32 bare = scene->is_dark ? DARK_GROUND : LIGHT_GROUND;
  GLuint program = self->ground_program;

  glBindTexture (GL_TEXTURE_2D, self->ground_texture);
  use_program (program, &scene->camera, density);

  if (hol_ground_is_shown (scene->display) || world->mask != NULL)
    {
      HolGroundPatch patch = hol_ground_plan (world, &scene->camera, density, scene->is_exact);

      if (patch.n_columns == 0 || patch.n_rows == 0)
        return;

      if (memcmp (&patch, &self->patch, sizeof patch) != 0)
        {
          g_autofree guint32 *texels = hol_ground_paint (&patch, world, scene->display, bare);

          upload_texels (patch.n_columns, patch.n_rows, texels);
          self->patch = patch;
        }

      set_vec2 (program, "origin", patch.x, patch.y);
      set_float (program, "cells_per_texel", patch.cells_per_texel);
    }
  else
    {
      upload_texels (1, 1, &(guint32){ 0xff000000 | bare });
      set_vec2 (program, "origin", 0, 0);
      set_float (program, "cells_per_texel", MAX (world->size[0], world->size[1]));
    }

  glBindVertexArray (self->quad_array);
  glDrawArrays (GL_TRIANGLE_STRIP, 0, 4);
}

static void
bind_shape (HolRenderer *self, HolShape shape)
{
  if (self->shape_textures[shape] == 0)
    {
      g_autofree float *field = hol_shape_make_distance_field (shape);

      self->shape_textures[shape] = make_texture ();
      glTexImage2D (GL_TEXTURE_2D, 0, GL_R32F, HOL_SHAPE_FIELD_SIDE, HOL_SHAPE_FIELD_SIDE, 0,
                    GL_RED, GL_FLOAT, field);
    }

  glBindTexture (GL_TEXTURE_2D, self->shape_textures[shape]);
}

/* The viewport may overhang the view by @guard pixels on each side. */
static void
set_viewport (const HolCamera *camera, double density, int guard)
{
  glViewport (-guard, -guard, lround (camera->width * density) + 2 * guard,
              lround (camera->height * density) + 2 * guard);
}

/* Each instance becomes a quad, or with @is_sprite a point. */
static void
draw_instances (const HolBatch *batch, gboolean is_sprite)
{
  gsize start = batch->first * sizeof (HolInstance);

  glVertexAttribPointer (0, 4, GL_FLOAT, GL_FALSE, sizeof (HolInstance), GSIZE_TO_POINTER (start));
  glVertexAttribPointer (1, 3, GL_FLOAT, GL_FALSE, sizeof (HolInstance),
                         GSIZE_TO_POINTER (start + offsetof (HolInstance, to)));
  glVertexAttribDivisor (0, !is_sprite);
  if (is_sprite)
    glDrawArrays (GL_POINTS, 0, batch->n_instances);
  else
    glDrawArraysInstanced (GL_TRIANGLE_STRIP, 0, 4, batch->n_instances);
}

static void
draw_specks (
    HolRenderer *self, const HolBatch *batch, const HolCamera *camera, double density, double side)
{
  int width = lround (camera->width * density);
  int height = lround (camera->height * density);
  const HolInstance *marks = &g_array_index (self->layers->instances, HolInstance, batch->first);
  g_autofree guint8 *cover =
      hol_specks_paint (marks, batch->n_instances, camera, width, height, side * density);

  glBindTexture (GL_TEXTURE_2D, self->speck_texture);
  glPixelStorei (GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, cover);
  glUseProgram (self->speck_program);
  set_color (self->speck_program, "color", batch->color, batch->opacity);
  glBindVertexArray (self->quad_array);
  glDrawArrays (GL_TRIANGLE_STRIP, 0, 4);
  glBindVertexArray (self->batch_array);
}

static void
draw_marks (HolRenderer *self, const HolBatch *batch, const HolCamera *camera, double density)
{
  GLuint program = self->batch_programs[HOL_BATCH_MARKS];
  double scale = hol_camera_get_scale (camera);
  double area = camera->size.x * camera->size.y;
  double size = batch->size * MIN (1, sqrt (MAX_COVER * area / self->layers->mark_area));
  double least =
      CLAMP (scale * sqrt (area / self->layers->n_marks) / 2, LEAST_CROWDED_MARK, LEAST_MARK);
  double n_pixels = MAX (size * scale, least);
  gboolean grows = camera->size.z > 0 && !camera->is_3d;
  gboolean is_sprite = !batch->has_sizes && n_pixels * density <= MAX_SPRITE_MARK;

  if (batch->n_instances >= MIN_SPECKS && n_pixels <= MAX_SPECK)
    {
      draw_specks (self, batch, camera, density, n_pixels * sqrt (G_PI_4));
      return;
    }

  bind_shape (self, batch->shape);
  set_color (program, "outline", batch->outline, batch->opacity);
  set_float (program, "size", size);
  set_float (program, "least_size", least);
  set_float (program, "growth", grows ? GROWTH_WITH_HEIGHT / camera->size.z : 0);
  set_float (program, "has_heading", batch->has_heading);
  set_float (program, "has_sizes", batch->has_sizes);
  set_float (program, "extent", hol_shape_get_extent (batch->shape));
  set_float (program, "field_reach", HOL_SHAPE_FIELD_REACH);
  set_float (program, "is_sprite", is_sprite);
  set_float (program, "guard", SPRITE_GUARD);

  set_viewport (camera, density, SPRITE_GUARD);
  draw_instances (batch, is_sprite);
  set_viewport (camera, density, 0);
}

static void
draw_sketch (HolRenderer *self,
             const HolSketch *sketch,
             GLuint buffer,
             const HolCamera *camera,
             double density)
{
  glBindVertexArray (self->batch_array);
  glBindBuffer (GL_ARRAY_BUFFER, buffer);

  for (guint i = 0; i < sketch->batches->len; i++)
    {
      const HolBatch *batch = &g_array_index (sketch->batches, HolBatch, i);
      GLuint program = self->batch_programs[batch->kind];

      use_program (program, camera, density);
      set_color (program, "color", batch->color, batch->opacity);
      set_float (program, "size", batch->size);
      set_float (program, "is_clipped", batch->is_clipped);
      if (batch->kind == HOL_BATCH_MARKS)
        draw_marks (self, batch, camera, density);
      else
        draw_instances (batch, FALSE);
    }
}

void
hol_renderer_clear (void)
{
  glClearColor (0, 0, 0, 0);
  glClear (GL_COLOR_BUFFER_BIT);
}

void
hol_renderer_draw (HolRenderer *self, const HolScene *scene, double density)
{
  const HolCamera *camera = &scene->camera;
  g_autoptr (HolSketch) overlay = NULL;

  g_return_if_fail (scene->display->model == scene->snapshot->world->schema);

  update_layers (self, scene);
  overlay = hol_sketch_new_for_overlay (scene);
  upload_sketch (self->overlay_buffer, overlay);

  set_viewport (camera, density, 0);
  hol_renderer_clear ();
  glDisable (GL_BLEND);
  draw_ground (self, scene, density);

  glEnable (GL_PROGRAM_POINT_SIZE);
  glEnable (GL_BLEND);
  glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  draw_sketch (self, self->layers, self->layer_buffer, camera, density);
  draw_sketch (self, overlay, self->overlay_buffer, camera, density);
}
