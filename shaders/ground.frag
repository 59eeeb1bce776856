/* SPDX-License-Identifier: GPL-3.0-or-later */

uniform sampler2D ground;
uniform float cells_per_texel;

in vec2 texel;
flat in vec2 texel_size;
out vec4 fragment;

/* Cells are blended only in the one pixel where they meet, which keeps them crisp and of even
 * size at any zoom. Averages of many cells have no edges of their own to keep. */
void
main ()
{
  vec2 blur = cells_per_texel > 1.0 ? vec2 (1.0) : clamp (fwidth (texel), 1e-4, 1.0);
  vec2 edge = floor (texel + 0.5);
  vec2 sharpened = edge + clamp ((texel - edge) / blur, -0.5, 0.5);

  fragment = texture (ground, sharpened * texel_size);
}
