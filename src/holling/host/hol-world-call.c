/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-world-host.h"

#include <glib/gi18n-lib.h>
#include <holling/hol-vectors-private.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>

#define MIN_COMPRESSED 256

/* For each set of four rows' lives, the places of the living. */
static const gint32 survivors[16][4] = {
  { 0 }, { 0 },    { 1 },    { 0, 1 },    { 2 },    { 0, 2 },    { 1, 2 },    { 0, 1, 2 },
  { 3 }, { 0, 3 }, { 1, 3 }, { 0, 1, 3 }, { 2, 3 }, { 0, 2, 3 }, { 1, 2, 3 }, { 0, 1, 2, 3 },
};

__attribute__ ((target ("avx2"))) static inline void
move_four (guint8 *to, const guint8 *from, guint lives, gsize size)
{
  __m128i places = _mm_loadu_si128 ((const __m128i *) survivors[lives]);
  __m256i low_halves = _mm256_cvtepi32_epi64 (_mm_slli_epi32 (places, 1));
  __m256i halves = low_halves | (low_halves + 1) << 32;

  if (size == 4)
    _mm_storeu_ps ((float *) to, _mm_permutevar_ps (_mm_loadu_ps ((const float *) from), places));
  else
    _mm256_storeu_ps ((float *) to,
                      _mm256_permutevar8x32_ps (_mm256_loadu_ps ((const float *) from), halves));
}

/* Takes whole vectors of rows from @row on, and returns the next row. */
__attribute__ ((target ("avx2"))) static gsize
compress (guint8 *array, const guint8 *dead, gsize row, gsize n_rows, gsize size, gsize *n_kept)
{
  guint8 *to = array + *n_kept * size;

  for (; row + sizeof (__m128i) <= n_rows; row += sizeof (__m128i))
    {
      __m128i flags = _mm_loadu_si128 ((const __m128i *) &dead[row]);
      guint lives = _mm_movemask_epi8 (_mm_cmpeq_epi8 (flags, _mm_setzero_si128 ()));

      for (gsize i = 0; i < sizeof (__m128i); i += 4, lives >>= 4)
        {
          move_four (to, array + (row + i) * size, lives & 0xf, size);
          to += __builtin_popcount (lives & 0xf) * size;
        }
    }
  *n_kept = (to - array) / size;
  return row;
}

#endif

/* Inlined with a constant @size, this has no branch for the processor to guess. */
static inline void
close_gaps (guint8 *array, const guint8 *dead, HolRow first, HolRow n_rows, gsize size)
{
  gsize n_kept = first;
  gsize row = first;

#ifdef __x86_64__
  if (size > 1 && n_rows - first >= MIN_COMPRESSED && hol_detect_vectors () >= HOL_VECTORS_AVX2)
    row = compress (array, dead, row, n_rows, size, &n_kept);
#endif

  for (; row < n_rows; row++)
    {
      memmove (array + n_kept * size, array + row * size, size);
      n_kept += !dead[row];
    }
}

static void
take_out_dead (HolTable *table)
{
  HolRow first = (const guint8 *) memchr (table->dead, TRUE, table->n_rows) - table->dead;

  if (table->ids != NULL)
    close_gaps ((guint8 *) table->ids, table->dead, first, table->n_rows, sizeof (HolId));

  for (guint i = 0; i < hol_list_length (&table->spec->columns); i++)
    switch (hol_table_get_cell_size (table, i))
      {
      case 1:
        close_gaps (table->columns[i], table->dead, first, table->n_rows, 1);
        break;
      case 4:
        close_gaps (table->columns[i], table->dead, first, table->n_rows, 4);
        break;
      default:
        close_gaps (table->columns[i], table->dead, first, table->n_rows, 8);
      }

  memset (table->dead, FALSE, table->n_rows);
  table->n_rows -= table->n_dead;
  table->n_dead = 0;
}

void
hol_world_begin_call (HolWorld *self, guint32 phase)
{
  self->phase = phase;
}

gboolean
hol_world_end_call (HolWorld *self, GError **error)
{
  for (guint i = 0; self->tables != NULL && i < hol_list_length (&self->schema->tables); i++)
    {
      HolTable *table = &self->tables[i];

      if (table->n_dead > 0)
        take_out_dead (table);
      table->is_lent = FALSE;
      table->row_limit = 0;
      table->index.is_built = FALSE;
      table->index.has_occupancy = FALSE;
      table->index.is_tracked = FALSE;
    }

  if (self->failure == NULL)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&self->failure));
  return FALSE;
}

/* What the host noticed comes first, since the model's own error may only follow from it. */
static gboolean
conclude (HolWorld *self, gboolean succeeded, GError *model_error, GError **error)
{
  if (!hol_world_end_call (self, error))
    return FALSE;

  if (!succeeded && model_error != NULL)
    g_propagate_error (error, g_error_copy (model_error));
  else if (!succeeded)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("the model failed, and did not say why"));
  return succeeded;
}

gboolean
hol_world_call (HolWorld *self, guint32 phase, const HolCallback *callback, GError **error)
{
  g_autoptr (GError) model_error = NULL;
  gboolean succeeded;

  if (callback->func == NULL)
    return TRUE;

  hol_world_begin_call (self, phase);
  succeeded = ((HolWorldFunc) callback->func) (self, callback->user_data, &model_error);
  return conclude (self, succeeded, model_error, error);
}

gboolean
hol_world_call_tool (
    HolWorld *self, const HolTool *tool, HolPoint at, double radius, GError **error)
{
  const HolCallback *callback = &self->schema->apply_tool;
  HolPoint inside = hol_world_confine (self, at);
  g_autoptr (GError) model_error = NULL;
  gboolean succeeded;

  self->is_finished = FALSE;
  hol_world_begin_call (self, HOL_PHASE_FIRST_TOOL + self->n_strokes++);
  succeeded = ((HolToolFunc) callback->func) (self, tool->name.id, &inside, radius,
                                              callback->user_data, &model_error);
  return conclude (self, succeeded, model_error, error);
}
