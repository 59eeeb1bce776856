/* SPDX-License-Identifier: GPL-3.0-or-later */

layout (location = 0) in vec4 agent; /* the position and the heading */
layout (location = 1) in vec3 own;   /* its share of the size, in x */

uniform bool is_sprite; /* one point, and not the corner of a quad */
uniform float guard;    /* by which the viewport overhangs the view on each side */
uniform bool has_heading;
uniform bool has_sizes;
uniform float least_size;
uniform float growth; /* for each unit of height */
uniform float extent; /* of the shape however it is turned, in radii, as is the next */
uniform float field_reach;

flat out vec2 centre;
flat out vec2 forward; /* scaled from pixels to the field */
flat out float radius;
flat out float outline_width;

/* A mark always faces the viewer, and turns to where a step forward would take it in the view. */
vec2
get_forward (vec4 clip)
{
  vec4 move = camera * vec4 (cos (agent.w), sin (agent.w), 0.0, 0.0);

  return normalize ((move.xy * clip.w - clip.xy * move.w) * half_view);
}

void
main ()
{
  vec4 clip = camera * vec4 (agent.xyz, 1.0);
  float width = has_sizes ? size * own.x : size;

  centre = to_pixels (clip) + half_view;
  radius = max (width * scale / clip.w, least_size * density) * (1.0 + growth * agent.z) / 2.0;
  forward = (has_heading ? get_forward (clip) : vec2 (0.0, 1.0)) / (2.0 * radius * field_reach);

  /* A speck has no room for an outline. */
  outline_width = density * clamp ((radius / density - 1.5) * 0.4, 0.0, 0.9) + radius * 0.03;

  float reach = extent * radius + 0.5 + outline_width / 2.0;
  vec2 corner = is_sprite ? vec2 (0.0) : get_corner (gl_VertexID) * reach;

  gl_PointSize = 2.0 * reach;
  gl_Position = from_pixels ((to_pixels (clip) + corner) * half_view / (half_view + guard), clip.w);
}
