/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-stored-study.h"

#define KIND "kind"

static void
item_free (HolStoredItem *item)
{
  g_free (item->name);
  g_hash_table_unref (item->settings);
  g_clear_pointer (&item->run, hol_stored_run_unref);
  g_clear_pointer (&item->table, hol_series_unref);
  g_clear_pointer (&item->sweep, hol_stored_sweep_unref);
  g_clear_pointer (&item->band, hol_envelope_unref);
  g_ptr_array_unref (item->fits);
  g_free (item);
}

HolStoredStudy *
hol_stored_study_new (void)
{
  HolStoredStudy *self = g_new0 (HolStoredStudy, 1);

  self->items = g_ptr_array_new_with_free_func ((GDestroyNotify) item_free);
  self->properties = hol_dict_new ();
  return self;
}

void
hol_stored_study_free (HolStoredStudy *self)
{
  g_ptr_array_unref (self->items);
  g_hash_table_unref (self->properties);
  g_free (self->damage);
  g_free (self);
}

static HolStoredItem *
add_item (HolStoredStudy *self, const char *name)
{
  HolStoredItem *item = g_new0 (HolStoredItem, 1);

  item->name = g_strdup (name);
  item->settings = hol_dict_new ();
  item->fits = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_stored_fit_unref);
  g_ptr_array_add (self->items, item);
  return item;
}

HolStoredItem *
hol_stored_study_add_run (HolStoredStudy *self, const char *name, HolStoredRun *run)
{
  HolStoredItem *item = add_item (self, name);

  item->run = hol_stored_run_ref (run);
  return item;
}

HolStoredItem *
hol_stored_study_add_table (HolStoredStudy *self, const char *name, HolSeries *table)
{
  HolStoredItem *item = add_item (self, name);

  item->table = hol_series_ref (table);
  return item;
}

HolStoredItem *
hol_stored_study_add_sweep (HolStoredStudy *self, const char *name, HolStoredSweep *sweep)
{
  HolStoredItem *item = add_item (self, name);

  item->sweep = sweep != NULL ? hol_stored_sweep_ref (sweep) : NULL;
  return item;
}

HolStoredItem *
hol_stored_study_add_other (HolStoredStudy *self,
                            const char *name,
                            const char *kind,
                            HolSeries *table)
{
  HolStoredItem *item = add_item (self, name);

  item->table = table != NULL ? hol_series_ref (table) : NULL;
  hol_dict_set (item->settings, "", KIND, kind);
  return item;
}

const char *
hol_stored_item_get_kind (const HolStoredItem *self)
{
  return hol_dict_get (self->settings, "", KIND);
}

gboolean
hol_study_has_ending (const char *path)
{
  const char *ending = strrchr (path, '.');

  return ending != NULL && g_ascii_strcasecmp (ending, HOL_STUDY_ENDING) == 0;
}
