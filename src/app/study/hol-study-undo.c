/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Adding an item that holds work is not on the stack, so that one undo too many never takes a run
 * away. */

#include "hol-study-private.h"

typedef enum
{
  STEP_EDIT,
  STEP_CLOSE,
  STEP_OPEN,
  STEP_RENAME,
  STEP_SETTING,
  STEP_SWAP,
} StepKind;

typedef struct
{
  StepKind kind;
  HolItem *item;
  guint position; /* where it was closed */
  char *name;     /* or text of a setting: the one that it does not have now */
  GQuark bond;
  HolItem *spare; /* the closed one that it is swapped for */
  char *key;      /* of a setting */
} Step;

static void
step_free (Step *step)
{
  g_object_unref (step->item);
  g_clear_object (&step->spare);
  g_free (step->name);
  g_free (step->key);
  g_free (step);
}

static void
notify_stacks (HolStudy *self)
{
  g_object_notify (G_OBJECT (self), "can-undo");
  g_object_notify (G_OBJECT (self), "can-redo");
}

static void
drop_steps (GPtrArray *stack, HolItem *item)
{
  for (guint i = stack->len; i-- > 0;)
    if (item == NULL || ((Step *) stack->pdata[i])->item == item)
      step_free (g_ptr_array_steal_index (stack, i));
}

void
hol_study_forget (HolStudy *self, HolItem *item)
{
  drop_steps (self->done, item);
  drop_steps (self->undone, item);
  notify_stacks (self);
}

static void
swap_setting (Step *step)
{
  GHashTable *settings = hol_item_get_settings (step->item);
  g_autofree char *text = step->name;

  step->name = g_strdup (hol_dict_get (settings, "", step->key));
  hol_dict_set (settings, "", step->key, text);
  HOL_ITEM_GET_CLASS (step->item)->setting_changed (step->item, step->key);
  hol_item_note_change (step->item, HOL_CHANGE_WORK);
}

/* Returns whether it did anything. An item may have lost an edit since, as by a restart. */
static gboolean
take_step (HolStudy *self, Step *step, gboolean is_undo)
{
  HolItemClass *klass = HOL_ITEM_GET_CLASS (step->item);

  if (step->kind == (is_undo ? STEP_CLOSE : STEP_OPEN) && !hol_item_is_open (step->item))
    {
      hol_study_splice (self, MIN (step->position, self->items->len), NULL, step->item);
      g_signal_emit_by_name (self, "item-reopened", step->item);
    }
  else if (!g_ptr_array_find (self->items, step->item, &step->position))
    return FALSE;
  else if (step->kind == STEP_OPEN)
    hol_study_splice (self, step->position, step->item, NULL);
  else if (step->kind == STEP_SETTING)
    swap_setting (step);
  else if (step->kind == STEP_CLOSE)
    {
      g_signal_emit_by_name (self, "item-closing", step->item);
      hol_study_splice (self, step->position, step->item, NULL);
    }
  else if (step->kind == STEP_SWAP)
    {
      HolItem *open = step->item;

      hol_study_splice (self, step->position, open, step->spare);
      step->item = step->spare;
      step->spare = open;
    }
  else if (step->kind == STEP_RENAME)
    {
      g_autofree char *name = step->name;

      step->name = g_strdup (hol_item_get_name (step->item));
      hol_item_set_name (step->item, name);
    }
  else
    return (is_undo ? klass->undo : klass->redo) (step->item);
  return TRUE;
}

static Step *
push (HolStudy *self, Step step)
{
  g_object_ref (step.item);
  drop_steps (self->undone, NULL);
  g_ptr_array_add (self->done, g_memdup2 (&step, sizeof step));
  notify_stacks (self);
  return self->done->pdata[self->done->len - 1];
}

void
hol_study_push_edit (HolStudy *self, HolItem *item, GQuark bond)
{
  push (self, (Step){ STEP_EDIT, item, .bond = bond });
}

void
hol_study_close (HolStudy *self, gpointer item)
{
  if (hol_item_is_open (item))
    take_step (self, push (self, (Step){ STEP_CLOSE, item }), FALSE);
}

void
hol_study_supersede (HolStudy *self, gpointer item, gpointer fresh)
{
  g_autoptr (HolItem) taken = fresh;
  guint position;

  if (!g_ptr_array_find (self->items, item, &position))
    g_return_if_reached ();

  push (self, (Step){ STEP_CLOSE, item, position });
  g_signal_emit_by_name (self, "item-closing", item);
  hol_study_splice (self, position, item, taken);
}

void
hol_study_swap (HolStudy *self, gpointer item, gpointer fresh)
{
  take_step (self, push (self, (Step){ STEP_SWAP, item, .spare = fresh }), FALSE);
}

void
hol_study_rename (HolStudy *self, gpointer item, const char *name)
{
  if (hol_item_is_open (item) && !g_str_equal (name, hol_item_get_name (item)))
    take_step (self, push (self, (Step){ STEP_RENAME, item, .name = g_strdup (name) }), FALSE);
}

void
hol_study_set_setting (
    HolStudy *self, gpointer item, const char *key, const char *text, GQuark bond)
{
  if (g_strcmp0 (text, hol_dict_get (hol_item_get_settings (item), "", key)) != 0)
    take_step (self,
               push (self, (Step){ STEP_SETTING, item, .name = g_strdup (text), .bond = bond,
                                   .key = g_strdup (key) }),
               FALSE);
}

gpointer
hol_study_add_view (HolStudy *self, gpointer item, gpointer neighbour)
{
  push (self, (Step){ STEP_OPEN, item });
  return hol_study_add_beside (self, item, neighbour);
}

void
hol_study_reopen (HolStudy *self, gpointer item)
{
  for (guint i = 0; i < self->done->len; i++)
    {
      Step *step = self->done->pdata[i];

      if (step->kind == STEP_CLOSE && step->item == item)
        {
          g_ptr_array_remove_index (self->done, i);
          take_step (self, step, TRUE);
          step_free (step);
          notify_stacks (self);
          return;
        }
    }
}

GPtrArray *
hol_study_list_all_items (HolStudy *self)
{
  GPtrArray *items = g_ptr_array_copy (self->items, NULL, NULL);

  for (guint i = 0; i < self->done->len; i++)
    if (((Step *) self->done->pdata[i])->kind == STEP_CLOSE)
      g_ptr_array_add (items, ((Step *) self->done->pdata[i])->item);
  return items;
}

/* Takes the steps that go with @first, one for each other item. Returns whether there were any. */
static gboolean
move_bonded_steps (HolStudy *self, const Step *first, GPtrArray *from, GPtrArray *to)
{
  g_autoptr (GHashTable) items = g_hash_table_new (NULL, NULL);

  g_hash_table_add (items, first->item);
  while (first->bond != 0 && from->len > 0)
    {
      Step *step = from->pdata[from->len - 1];

      if (step->bond != first->bond || !g_hash_table_add (items, step->item))
        break;

      g_ptr_array_add (to, g_ptr_array_steal_index (from, from->len - 1));
      take_step (self, step, from == self->done);
    }
  return g_hash_table_size (items) > 1;
}

static void
move_step (HolStudy *self, GPtrArray *from, GPtrArray *to)
{
  while (from->len > 0)
    {
      Step *step = g_ptr_array_steal_index (from, from->len - 1);

      if (take_step (self, step, from == self->done))
        {
          g_ptr_array_add (to, step);
          if (!move_bonded_steps (self, step, from, to))
            hol_study_select (self, step->item);
          break;
        }
      step_free (step);
    }
  notify_stacks (self);
}

void
hol_study_undo (HolStudy *self)
{
  move_step (self, self->done, self->undone);
}

void
hol_study_redo (HolStudy *self)
{
  move_step (self, self->undone, self->done);
}
