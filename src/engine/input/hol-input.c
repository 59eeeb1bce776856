/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-input.h"

#include <holling/hol-world-private.h>

HolInput *
hol_input_new (const HolInput *fields)
{
  HolInput *self = g_atomic_rc_box_new (HolInput);

  *self = *fields;
  return self;
}

HolInput *
hol_input_ref (HolInput *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
input_clear (gpointer data)
{
  HolInput *self = data;

  g_free (self->id);
  g_free (self->source);
  g_free (self->place.crs);
  g_clear_pointer (&self->numbers, g_bytes_unref);
}

void
hol_input_unref (HolInput *self)
{
  g_atomic_rc_box_release_full (self, input_clear);
}

static gboolean
is_whole_series (const HolInput *self)
{
  for (guint row = 0; self->width == 2 && row < self->height; row++)
    if (!isfinite (hol_input_get_time (self, row)) || !isfinite (hol_input_get_value (self, row))
        || (row > 0 && hol_input_get_time (self, row) <= hol_input_get_time (self, row - 1)))
      return FALSE;
  return self->width == 2;
}

gboolean
hol_input_is_whole (const HolInput *self)
{
  return self->numbers != NULL && self->height > 0
         && g_bytes_get_size (self->numbers) == (gsize) self->width * self->height * sizeof (double)
         && (self->kind != HOL_INPUT_SERIES || is_whole_series (self));
}

double
hol_input_get_time (const HolInput *self, guint row)
{
  return hol_input_get_numbers (self)[2 * (gsize) row];
}

double
hol_input_get_value (const HolInput *self, guint row)
{
  return hol_input_get_numbers (self)[2 * (gsize) row + 1];
}

guint
hol_input_find_row (const HolInput *self, double time)
{
  return hol_find_series_row (hol_input_get_numbers (self), self->height, time);
}

GPtrArray *
hol_input_list_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) hol_input_unref);
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(HolInput *const *) a)->id, (*(HolInput *const *) b)->id);
}

void
hol_input_list_put (GPtrArray *list, HolInput *input)
{
  HolInput *old = hol_input_list_find (list, input->id);

  g_ptr_array_add (list, hol_input_ref (input));
  if (old != NULL)
    g_ptr_array_remove (list, old);
  g_ptr_array_sort (list, compare_ids);
}

void
hol_input_list_put_all (GPtrArray *list, const GPtrArray *others)
{
  for (guint i = 0; i < others->len; i++)
    hol_input_list_put (list, g_ptr_array_index (others, i));
}

HolInput *
hol_input_list_find (const GPtrArray *list, const char *id)
{
  for (guint i = 0; i < list->len; i++)
    if (g_strcmp0 (((HolInput *) g_ptr_array_index (list, i))->id, id) == 0)
      return g_ptr_array_index (list, i);
  return NULL;
}
