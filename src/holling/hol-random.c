/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-bulk-private.h"
#include "hol-world-private.h"

#include <Random123/philox.h>

static inline philox4x32_ctr_t
philox (guint64 key, guint64 counter, guint64 block)
{
  philox4x32_ctr_t words = { { counter, counter >> 32, block, block >> 32 } };

  return philox4x32 (words, ((philox4x32_key_t){ { key, key >> 32 } }));
}

static guint64
derive_key (guint64 key, guint64 a, guint64 b)
{
  philox4x32_ctr_t words = philox (key, a, b);

  return (guint64) words.v[1] << 32 | words.v[0];
}

/* FNV-1a. Results depend on it, so it cannot be a hash that GLib is free to change. */
static guint64
hash_name (const char *name)
{
  guint64 hash = 0xcbf29ce484222325;

  for (const guint8 *c = (const guint8 *) name; *c != '\0'; c++)
    hash = (hash ^ *c) * 0x100000001b3;
  return hash;
}

HolStream
hol_world_get_stream (HolWorld *self, const char *name)
{
  g_return_val_if_fail (name != NULL, 0);

  return derive_key (derive_key (self->seed, hash_name (name), 0), self->step, self->phase);
}

HolRandom
hol_random_open (HolStream stream, guint64 counter)
{
  return (HolRandom){ stream, counter };
}

HolRandom
hol_table_open_random (HolTable *self, HolRow row, const char *name)
{
  g_return_val_if_fail (self->ids != NULL && row <= self->capacity, (HolRandom){ 0 });

  return hol_random_open (hol_world_get_stream (self->world, name), self->ids[row]);
}

static inline guint32
draw (HolRandom *self)
{
  if (self->n_drawn % 4 == 0)
    {
      philox4x32_ctr_t words = philox (self->stream, self->counter, self->n_drawn / 4);

      memcpy (self->block, words.v, sizeof self->block);
    }
  return self->block[self->n_drawn++ % 4];
}

double
hol_random_uniform (HolRandom *self, double low, double high)
{
  return low + (high - low) * (draw (self) * 0x1p-32);
}

/* Lemire's method takes the high half of a draw times the range, but draws again for the few
 * products that would bias it. */
static inline gboolean
is_biased (guint64 product, guint64 range)
{
  return G_UNLIKELY ((guint32) product < range) && (guint32) product < ((guint64) 1 << 32) % range;
}

int
hol_random_int (HolRandom *self, int low, int high)
{
  guint64 range = (gint64) high - low + 1;
  guint64 product;

  g_return_val_if_fail (low <= high, low);

  do
    product = draw (self) * range;
  while (is_biased (product, range));

  return (int) (low + (gint64) (product >> 32));
}

gboolean
hol_random_chance (HolRandom *self, double probability)
{
  return draw (self) * 0x1p-32 < probability;
}

int
hol_random_choose (HolRandom *self, const double *weights, int n_weights)
{
  double total = 0, reached = 0, target;
  int chosen = -1;

  for (int i = 0; i < n_weights; i++)
    total += weights[i] > 0 ? weights[i] : 0;

  target = hol_random_uniform (self, 0, total);
  for (int i = 0; i < n_weights && reached <= target; i++)
    if (weights[i] > 0)
      {
        reached += weights[i];
        chosen = i;
      }
  return chosen;
}

void
hol_random_fill (HolStream stream, const guint64 *counters, float *values, gsize n_values)
{
  gsize n_done = hol_get_bulk_funcs ()->draw_first (stream, counters, values, n_values);

  for (gsize i = n_done; i < n_values; i++)
    values[i] = (gint32) (philox (stream, counters[i], 0).v[0] >> 8) * 0x1p-24F;
}

HOL_VECTORIZED static void
to_fractions (const guint32 *draws, float *values, gsize n_values)
{
  for (gsize i = 0; i < n_values; i++)
    values[i] = (gint32) (draws[i] >> 8) * 0x1p-24F;
}

void
hol_random_fill_sequence (HolStream stream, guint64 counter, float *values, gsize n_values)
{
  guint32 draws[HOL_BULK_DRAWS];

  for (gsize i = 0; i < n_values; i += HOL_BULK_DRAWS)
    {
      hol_get_bulk_funcs ()->draw_more (stream, counter, i, draws);
      to_fractions (draws, values + i, MIN (HOL_BULK_DRAWS, n_values - i));
    }
}

/* Fisher and Yates's shuffle, by the draws that hol_random_int() would make. No agent has this
 * counter, so a model may use the same stream for the agents' own draws. */
void
hol_random_shuffle_rows (HolStream stream, HolRow *rows, guint n_rows)
{
  guint32 draws[HOL_BULK_DRAWS];
  guint64 n_drawn = 0;

  for (guint64 n_done = 0; n_done < n_rows; n_drawn++)
    {
      guint64 product;

      if (n_drawn % HOL_BULK_DRAWS == 0)
        hol_get_bulk_funcs ()->draw_more (stream, HOL_NO_ID, n_drawn, draws);

      product = draws[n_drawn % HOL_BULK_DRAWS] * (n_done + 1);
      if (!is_biased (product, n_done + 1))
        {
          HolRow row = rows[n_done];

          rows[n_done++] = rows[product >> 32];
          rows[product >> 32] = row;
        }
    }
}
