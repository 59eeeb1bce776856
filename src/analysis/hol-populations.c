/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-populations.h"

static gboolean
has_roles (const HolSeries *self)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (hol_series_get_column (self, i)->role != HOL_ROLE_NONE)
      return TRUE;
  return FALSE;
}

GPtrArray *
hol_series_list_populations (const HolSeries *self, const char *const *pair)
{
  static const HolRole order[] = { HOL_ROLE_PRODUCER, HOL_ROLE_PREY, HOL_ROLE_PREDATOR,
                                   HOL_ROLE_NONE };
  GPtrArray *populations = g_ptr_array_new ();
  gboolean takes_all = !has_roles (self);
  guint room = HOL_MAX_POPULATIONS - (pair[0] != NULL) - (pair[1] != NULL);

  for (guint level = 0; level < G_N_ELEMENTS (order); level++)
    for (guint i = 0; i < self->columns->len; i++)
      {
        HolSeriesColumn *column = hol_series_get_column (self, i);
        gboolean is_paired =
            g_strcmp0 (column->id, pair[0]) == 0 || g_strcmp0 (column->id, pair[1]) == 0;
        gboolean is_wanted = column->levels == NULL && (takes_all || column->role != HOL_ROLE_NONE);

        if (column->role == order[level] && (is_paired || (is_wanted && room > 0)))
          {
            g_ptr_array_add (populations, column);
            room -= !is_paired;
          }
      }
  return populations;
}
