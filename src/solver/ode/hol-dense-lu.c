/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The matrix is cut into bands of eight rows. A band lies column after column, and each such strip
 * has its real parts and then any imaginary ones. The diagonal is left holding the inverses of the
 * pivots. Every function that takes @is_complex is inlined with it constant. */

#include "hol-dense-lu.h"

#include <equation/hol-quad.h>

#define BAND ((gsize) 8)
#define MOST_COLUMNS 4

struct _HolDenseLu
{
  gsize size;
  gsize n_bands; /* the rest of the last is that of an identity */
  gboolean is_complex;
  double *cells;
  double *vector; /* a strip for each band */
};

static inline gsize
get_width (gboolean is_complex)
{
  return is_complex ? 2 * BAND : BAND;
}

static inline double *
get_strip (const HolDenseLu *self, gsize band, gsize column, gboolean is_complex)
{
  return &self->cells[(band * self->n_bands * BAND + column) * get_width (is_complex)];
}

static inline HolComplex
get_item (const double *strip, gsize row, gboolean is_complex)
{
  return (HolComplex){ strip[row], is_complex ? strip[BAND + row] : 0 };
}

static inline void
set_item (double *strip, gsize row, HolComplex value, gboolean is_complex)
{
  strip[row] = value.re;
  if (is_complex)
    strip[BAND + row] = value.im;
}

static inline HolComplex
multiply (HolComplex a, HolComplex b, gboolean is_complex)
{
  return is_complex ? hol_complex_multiply (a, b) : (HolComplex){ a.re * b.re };
}

HolDenseLu *
hol_dense_lu_new (gsize size, gboolean is_complex)
{
  HolDenseLu *self = g_new (HolDenseLu, 1);
  gsize n_bands = (size + BAND - 1) / BAND, strip_size = get_width (is_complex) * sizeof (double);

  *self = (HolDenseLu){ size, n_bands, is_complex,
                        g_aligned_alloc0 (n_bands * n_bands * BAND, strip_size, 64),
                        g_aligned_alloc0 (n_bands, strip_size, 64) };
  return self;
}

void
hol_dense_lu_free (HolDenseLu *self)
{
  g_aligned_free (self->vector);
  g_aligned_free (self->cells);
  g_free (self);
}

void
hol_dense_lu_take_row (HolDenseLu *self, gsize row, HolComplex *values, const guint *places)
{
  gboolean is_complex = self->is_complex;
  gsize width = get_width (is_complex);
  double *strip = get_strip (self, row / BAND, 0, is_complex);

  for (gsize column = 0; column < self->size; column++, strip += width)
    {
      set_item (strip, row % BAND, values[places[column]], is_complex);
      values[places[column]] = (HolComplex){ 0 };
    }
  for (gsize column = self->size; column < self->n_bands * BAND; column++, strip += width)
    set_item (strip, row % BAND, (HolComplex){ 0 }, is_complex);
}

/* Takes the products of a band's columns, from @first up to @end, and the same rows of @n_columns
 * others from @targets, which are strips of that band. Those others start at @factors, and their
 * bands are @stride apart. */
G_ALWAYS_INLINE static inline void
subtract_products (double *targets,
                   gsize n_columns,
                   const double *band,
                   gsize first,
                   gsize end,
                   const double *factors,
                   gsize stride,
                   gboolean is_complex)
{
  gsize width = get_width (is_complex);
  HolQuad tile[MOST_COLUMNS][4];

  for (gsize j = 0; j < n_columns; j++)
    for (gsize i = 0; i < width / 4; i++)
      tile[j][i] = HOL_QUAD (&targets[j * width + 4 * i]);

  for (gsize other = first / BAND; other < end / BAND; other++)
#pragma GCC unroll 1
    for (gsize k = 0; k < BAND; k++)
      for (gsize j = 0; j < n_columns; j++)
        {
          const double *strip = &band[(other * BAND + k) * width];
          HolComplex factor = get_item (&factors[other * stride + j * width], k, is_complex);

          for (gsize i = 0; i < 2; i++)
            if (is_complex)
              {
                HolQuad re = HOL_QUAD (&strip[4 * i]), im = HOL_QUAD (&strip[BAND + 4 * i]);

                tile[j][i] -= re * factor.re - im * factor.im;
                tile[j][2 + i] -= re * factor.im + im * factor.re;
              }
            else
              tile[j][i] -= HOL_QUAD (&strip[4 * i]) * factor.re;
        }

  for (gsize j = 0; j < n_columns; j++)
    for (gsize i = 0; i < width / 4; i++)
      HOL_QUAD (&targets[j * width + 4 * i]) = tile[j][i];
}

/* For the rows of two strips from @first up to @end. */
G_ALWAYS_INLINE static inline void
subtract_multiple (double *restrict target,
                   const double *restrict strip,
                   HolComplex factor,
                   gsize first,
                   gsize end,
                   gboolean is_complex)
{
  for (gsize row = first; row < end; row++)
    {
      HolComplex product = multiply (get_item (strip, row, is_complex), factor, is_complex);

      target[row] -= product.re;
      if (is_complex)
        target[BAND + row] -= product.im;
    }
}

/* Solves for a strip with the first @n_columns of the lower triangle of a square on the diagonal.
 */
G_ALWAYS_INLINE static inline void
substitute_forward (double *strip, const double *square, gsize n_columns, gboolean is_complex)
{
#pragma GCC unroll 8
  for (gsize k = 0; k < n_columns; k++)
    subtract_multiple (strip, &square[k * get_width (is_complex)], get_item (strip, k, is_complex),
                       k + 1, BAND, is_complex);
}

G_ALWAYS_INLINE static inline void
scale_rows (double *strip, HolComplex factor, gsize first, gboolean is_complex)
{
  for (gsize row = first; row < BAND; row++)
    set_item (strip, row, multiply (get_item (strip, row, is_complex), factor, is_complex),
              is_complex);
}

/* Finishes a square that has lost the products of all the bands and columns before its own. */
G_ALWAYS_INLINE static inline void
finish_square (HolDenseLu *self, gsize band, gsize across, gboolean is_complex)
{
  gsize width = get_width (is_complex), pivots = MIN (band, across);
  const double *diagonal = get_strip (self, pivots, pivots * BAND, is_complex);
  double *square = get_strip (self, band, across * BAND, is_complex);

  for (gsize j = 0; j < BAND; j++)
    {
      double *strip = &square[j * width];

      if (band < across)
        substitute_forward (strip, diagonal, BAND, is_complex);
      else if (band == across)
        {
          substitute_forward (strip, diagonal, j, is_complex);
          set_item (strip, j, hol_complex_invert (get_item (strip, j, is_complex)), is_complex);
          scale_rows (strip, get_item (strip, j, is_complex), j + 1, is_complex);
        }
      else
        {
          for (gsize k = 0; k < j; k++)
            subtract_multiple (strip, &square[k * width],
                               get_item (&diagonal[j * width], k, is_complex), 0, BAND, is_complex);
          scale_rows (strip, get_item (&diagonal[j * width], j, is_complex), 0, is_complex);
        }
    }
}

G_ALWAYS_INLINE static inline void
factor_as (HolDenseLu *self, gboolean is_complex)
{
  gsize n_columns = is_complex ? MOST_COLUMNS / 2 : MOST_COLUMNS;
  gsize side = self->n_bands * BAND;

  for (gsize row = self->size; row < side; row++)
    for (gsize column = 0; column < side; column++)
      set_item (get_strip (self, row / BAND, column, is_complex), row % BAND,
                (HolComplex){ row == column }, is_complex);

  for (gsize across = 0; across < self->n_bands; across++)
    for (gsize band = 0; band < self->n_bands; band++)
      {
        for (gsize column = across * BAND; column < (across + 1) * BAND; column += n_columns)
          subtract_products (get_strip (self, band, column, is_complex), n_columns,
                             get_strip (self, band, 0, is_complex), 0, MIN (band, across) * BAND,
                             get_strip (self, 0, column, is_complex), side * get_width (is_complex),
                             is_complex);
        finish_square (self, band, across, is_complex);
      }
}

HOL_VECTORIZED static void
factor (HolDenseLu *self)
{
  if (self->is_complex)
    factor_as (self, TRUE);
  else
    factor_as (self, FALSE);
}

void
hol_dense_lu_factor (HolDenseLu *self)
{
  factor (self);
}

G_ALWAYS_INLINE static inline void
solve_as (HolDenseLu *self, gboolean is_complex)
{
  gsize width = get_width (is_complex);

  for (gsize band = 0; band < self->n_bands; band++)
    {
      double *strip = &self->vector[band * width];

      subtract_products (strip, 1, get_strip (self, band, 0, is_complex), 0, band * BAND,
                         self->vector, width, is_complex);
      substitute_forward (strip, get_strip (self, band, band * BAND, is_complex), BAND, is_complex);
    }

  for (gsize band = self->n_bands; band-- > 0;)
    {
      const double *square = get_strip (self, band, band * BAND, is_complex);
      double *strip = &self->vector[band * width];

      subtract_products (strip, 1, get_strip (self, band, 0, is_complex), (band + 1) * BAND,
                         self->n_bands * BAND, self->vector, width, is_complex);
#pragma GCC unroll 8
      for (gsize k = BAND; k-- > 0;)
        {
          HolComplex value = multiply (get_item (strip, k, is_complex),
                                       get_item (&square[k * width], k, is_complex), is_complex);

          set_item (strip, k, value, is_complex);
          subtract_multiple (strip, &square[k * width], value, 0, k, is_complex);
        }
    }
}

HOL_VECTORIZED static void
solve (HolDenseLu *self)
{
  if (self->is_complex)
    solve_as (self, TRUE);
  else
    solve_as (self, FALSE);
}

void
hol_dense_lu_solve (HolDenseLu *self, double *re, double *im, const guint *places, gsize stride)
{
  gboolean is_complex = self->is_complex;
  gsize width = get_width (is_complex);

  memset (&self->vector[(self->n_bands - 1) * width], 0, width * sizeof (double));
  for (gsize i = 0; i < self->size; i++)
    set_item (&self->vector[i / BAND * width], i % BAND,
              (HolComplex){ re[places[i] * stride], is_complex ? im[places[i] * stride] : 0 },
              is_complex);

  solve (self);
  for (gsize i = 0; i < self->size; i++)
    {
      HolComplex value = get_item (&self->vector[i / BAND * width], i % BAND, is_complex);

      re[places[i] * stride] = value.re;
      if (is_complex)
        im[places[i] * stride] = value.im;
    }
}
