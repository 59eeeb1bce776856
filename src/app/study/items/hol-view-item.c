/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-view-item.h"

struct _HolViewItem
{
  HolItem parent_instance;
};

G_DEFINE_FINAL_TYPE (HolViewItem, hol_view_item, HOL_TYPE_ITEM)

static const char *
get (gpointer item, const char *key)
{
  return hol_dict_get (hol_item_get_settings (item), "", key);
}

const char *
hol_view_item_get_view (HolViewItem *self)
{
  return get (self, "view");
}

static HolItem *
hol_view_item_get_subject (HolItem *self)
{
  GPtrArray *items = hol_study_get_items (hol_item_get_study (self));

  for (guint i = 0; i < items->len && get (self, "subject") != NULL; i++)
    if (g_strcmp0 (get (items->pdata[i], HOL_VIEWED_KEY), get (self, "subject")) == 0)
      return items->pdata[i];
  return NULL;
}

void
hol_view_item_show (HolItem *subject, const char *view, const char *name)
{
  HolStudy *study = hol_item_get_study (subject);
  GPtrArray *items = hol_study_get_items (study);
  g_autofree char *link = get (subject, HOL_VIEWED_KEY) != NULL
                              ? g_strdup (get (subject, HOL_VIEWED_KEY))
                              : g_uuid_string_random ();
  HolViewItem *self;

  for (guint i = 0; i < items->len; i++)
    if (HOL_IS_VIEW_ITEM (items->pdata[i]) && hol_item_get_subject (items->pdata[i]) == subject
        && g_strcmp0 (get (items->pdata[i], "view"), view) == 0)
      {
        hol_study_select (study, items->pdata[i]);
        return;
      }

  self = g_object_new (HOL_TYPE_VIEW_ITEM, "name", name, NULL);
  hol_dict_set (hol_item_get_settings (subject), "", HOL_VIEWED_KEY, link);
  hol_dict_set (hol_item_get_settings (self), "", "subject", link);
  hol_dict_set (hol_item_get_settings (self), "", "view", view);
  hol_study_add_view (study, self, subject);
}

static HolStoredItem *
hol_view_item_store (HolItem *self, HolStoredStudy *stored)
{
  return hol_stored_study_add_other (stored, hol_item_get_name (self), HOL_VIEW_KIND, NULL);
}

static void
hol_view_item_class_init (HolViewItemClass *klass)
{
  HOL_ITEM_CLASS (klass)->store = hol_view_item_store;
  HOL_ITEM_CLASS (klass)->get_subject = hol_view_item_get_subject;
}

static void
hol_view_item_init (HolViewItem *self)
{
}
