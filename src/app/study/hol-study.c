/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-study-private.h"

enum
{
  PROP_SELECTED = 1,
  PROP_NOTE,
  PROP_CATALOG,
  PROP_MODIFIED,
  PROP_NAME,
  PROP_CAN_UNDO,
  PROP_CAN_REDO,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static void hol_study_list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (HolStudy,
                               hol_study,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, hol_study_list_model_init))

HolStudy *
hol_study_new (HolCatalog *catalog)
{
  HolStudy *self = g_object_new (HOL_TYPE_STUDY, NULL);

  self->catalog = hol_catalog_ref (catalog);
  self->plugin_watch = hol_plugin_watch_new (self);
  hol_study_start_autosaving (self);
  return self;
}

void
hol_study_shut (HolStudy *self)
{
  g_cancellable_cancel (self->shutting);
  g_clear_pointer (&self->plugin_watch, hol_plugin_watch_free);
  g_clear_handle_id (&self->autosave_source, g_source_remove);
  hol_clock_set_playing (self->clock, FALSE);
  hol_study_clear (self);
}

GCancellable *
hol_study_get_shutting (HolStudy *self)
{
  return self->shutting;
}

HolCatalog *
hol_study_get_catalog (HolStudy *self)
{
  return self->catalog;
}

void
hol_study_set_catalog (HolStudy *self, HolCatalog *catalog)
{
  hol_catalog_ref (catalog);
  hol_catalog_unref (self->catalog);
  self->catalog = catalog;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CATALOG]);
}

HolClock *
hol_study_get_clock (HolStudy *self)
{
  return self->clock;
}

HolComparison *
hol_study_get_comparison (HolStudy *self)
{
  return self->comparison;
}

GHashTable *
hol_study_get_settings (HolStudy *self)
{
  return self->settings;
}

const char *
hol_study_get_note (HolStudy *self)
{
  const char *note = hol_dict_get (self->settings, "", "note");

  return note != NULL ? note : "";
}

void
hol_study_set_note (HolStudy *self, const char *note)
{
  if (g_str_equal (note, hol_study_get_note (self)))
    return;

  hol_dict_set (self->settings, "", "note", *note != '\0' ? note : NULL);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_NOTE]);
  hol_study_note_change (self, HOL_CHANGE_WORK);
}

void
hol_study_notify (HolStudy *self, const char *message)
{
  g_signal_emit_by_name (self, "notice", message);
}

void
hol_study_show_error (HolStudy *self, const char *heading, const char *message)
{
  g_signal_emit_by_name (self, "failed", heading, message);
}

gboolean
hol_study_check (HolStudy *self, const char *heading, const GError *error)
{
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    hol_study_show_error (self, heading, error->message);
  return error == NULL;
}

void
hol_study_update_modified (HolStudy *self)
{
  gboolean is_empty = self->items->len == 0 && *hol_study_get_note (self) == '\0';
  gboolean is_modified =
      self->path != NULL ? self->n_changes != self->n_saved_changes : self->has_work && !is_empty;

  if (is_modified == self->is_modified)
    return;

  self->is_modified = is_modified;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_MODIFIED]);
}

void
hol_study_note_change (HolStudy *self, HolChange change)
{
  self->n_changes++;
  self->has_work |= change != HOL_CHANGE_MINOR;
  hol_study_update_modified (self);
}

GPtrArray *
hol_study_get_items (HolStudy *self)
{
  return self->items;
}

/* Observers see only items that are open, and a selection that is among them. */
void
hol_study_splice (HolStudy *self, guint position, HolItem *removed, HolItem *added)
{
  HolItem *selected = self->selected;

  if (removed != NULL)
    g_ptr_array_remove_index (self->items, position);
  if (added != NULL)
    {
      hol_item_open (added, self);
      g_ptr_array_insert (self->items, (int) position, g_object_ref (added));
    }

  if (self->items->len == 0)
    self->selected = NULL;
  else if (removed == NULL || removed == selected)
    self->selected = self->items->pdata[MIN (position, self->items->len - 1)];

  hol_comparison_update (self->comparison);
  g_list_model_items_changed (G_LIST_MODEL (self), position, removed != NULL, added != NULL);
  if (self->selected != selected)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SELECTED]);

  if (removed != NULL)
    {
      hol_item_close (removed);
      g_object_unref (removed);
    }
  hol_study_note_change (self, HOL_CHANGE_MINOR);
}

gpointer
hol_study_add (HolStudy *self, gpointer item)
{
  hol_study_splice (self, self->items->len, NULL, item);
  g_object_unref (item);
  return item;
}

gpointer
hol_study_add_beside (HolStudy *self, gpointer item, gpointer neighbour)
{
  self->neighbour = neighbour;
  hol_study_add (self, item);
  self->neighbour = NULL;
  return item;
}

HolItem *
hol_study_get_neighbour (HolStudy *self)
{
  return self->neighbour;
}

void
hol_study_replace (HolStudy *self, gpointer item, gpointer fresh)
{
  g_autoptr (HolItem) taken = fresh;
  guint position;

  if (!g_ptr_array_find (self->items, item, &position))
    g_return_if_reached ();

  hol_study_forget (self, item);
  hol_study_splice (self, position, item, taken);
}

void
hol_study_clear (HolStudy *self)
{
  /* The selection stays put until the last, so that the panels turn to no other item. */
  hol_study_select (self, self->items->len > 0 ? self->items->pdata[0] : NULL);
  while (self->items->len > 0)
    hol_study_splice (self, self->items->len - 1, self->items->pdata[self->items->len - 1], NULL);

  hol_study_forget (self, NULL);
  hol_study_set_note (self, "");
  g_hash_table_remove_all (self->settings);
  hol_comparison_update (self->comparison);
  hol_study_discard_recovery (self);
  hol_study_begin (self, NULL);
}

HolItem *
hol_study_get_selected (HolStudy *self)
{
  return self->selected;
}

void
hol_study_select (HolStudy *self, gpointer item)
{
  if (item == self->selected || !g_ptr_array_find (self->items, item, NULL))
    return;

  self->selected = item;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SELECTED]);
}

static GType
hol_study_get_item_type (GListModel *model)
{
  return HOL_TYPE_ITEM;
}

static guint
hol_study_get_n_items (GListModel *model)
{
  return HOL_STUDY (model)->items->len;
}

static gpointer
hol_study_get_item (GListModel *model, guint position)
{
  GPtrArray *items = HOL_STUDY (model)->items;

  return position < items->len ? g_object_ref (items->pdata[position]) : NULL;
}

static void
hol_study_list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = hol_study_get_item_type;
  iface->get_n_items = hol_study_get_n_items;
  iface->get_item = hol_study_get_item;
}

static void
hol_study_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  HolStudy *self = HOL_STUDY (object);

  if (id == PROP_SELECTED)
    g_value_set_object (value, self->selected);
  else if (id == PROP_NOTE || id == PROP_NAME)
    g_value_set_string (value, id == PROP_NOTE ? hol_study_get_note (self) : self->name);
  else if (id == PROP_CATALOG)
    g_value_set_pointer (value, self->catalog);
  else if (id == PROP_MODIFIED)
    g_value_set_boolean (value, self->is_modified);
  else
    g_value_set_boolean (value, (id == PROP_CAN_UNDO ? self->done : self->undone)->len > 0);
}

static void
hol_study_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_SELECTED)
    hol_study_select (HOL_STUDY (object), g_value_get_object (value));
  else
    hol_study_set_note (HOL_STUDY (object), g_value_get_string (value));
}

static void
hol_study_finalize (GObject *object)
{
  HolStudy *self = HOL_STUDY (object);

  g_warn_if_fail (g_cancellable_is_cancelled (self->shutting));

  g_free (self->next_path);
  g_ptr_array_unref (self->undone);
  g_ptr_array_unref (self->done);
  g_ptr_array_unref (self->items);
  g_hash_table_unref (self->settings);
  g_object_unref (self->shutting);
  g_object_unref (self->comparison);
  g_object_unref (self->clock);
  hol_catalog_unref (self->catalog);

  G_OBJECT_CLASS (hol_study_parent_class)->finalize (object);
}

static void
add_signal (const char *name, GType first, GType second)
{
  g_signal_new (name, HOL_TYPE_STUDY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                (first != G_TYPE_NONE) + (second != G_TYPE_NONE), first, second);
}

static void
hol_study_class_init (HolStudyClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags writable = readable | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;

  object_class->get_property = hol_study_get_property;
  object_class->set_property = hol_study_set_property;
  object_class->finalize = hol_study_finalize;

  properties[PROP_SELECTED] = g_param_spec_object ("selected", NULL, NULL, HOL_TYPE_ITEM, writable);
  properties[PROP_NOTE] = g_param_spec_string ("note", NULL, NULL, "", writable);
  properties[PROP_CATALOG] = g_param_spec_pointer ("catalog", NULL, NULL, readable);
  properties[PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, readable);
  properties[PROP_NAME] = g_param_spec_string ("name", NULL, NULL, NULL, readable);
  properties[PROP_CAN_UNDO] = g_param_spec_boolean ("can-undo", NULL, NULL, FALSE, readable);
  properties[PROP_CAN_REDO] = g_param_spec_boolean ("can-redo", NULL, NULL, FALSE, readable);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  add_signal ("item-changed", HOL_TYPE_ITEM, G_TYPE_NONE);
  add_signal ("item-closing", HOL_TYPE_ITEM, G_TYPE_NONE);
  add_signal ("item-reopened", HOL_TYPE_ITEM, G_TYPE_NONE);
  add_signal ("notice", G_TYPE_STRING, G_TYPE_NONE);
  add_signal ("failed", G_TYPE_STRING, G_TYPE_STRING);
  add_signal ("job-is-slow", G_TYPE_OBJECT, G_TYPE_NONE);
  add_signal ("storing", G_TYPE_NONE, G_TYPE_NONE);
  add_signal ("restored", G_TYPE_NONE, G_TYPE_NONE);
  add_signal ("save-ended", G_TYPE_STRING, G_TYPE_POINTER);
}

static void
hol_study_init (HolStudy *self)
{
  self->shutting = g_cancellable_new ();
  self->settings = hol_dict_new ();
  self->items = g_ptr_array_new ();
  self->done = g_ptr_array_new ();
  self->undone = g_ptr_array_new ();
  self->clock = hol_clock_new ();
  self->comparison = hol_comparison_new (self);
}
