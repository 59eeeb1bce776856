/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-schema-private.h"

#include <glib/gi18n-lib.h>

GQuark
hol_error_quark (void)
{
  return g_quark_from_static_string ("hol-error-quark");
}

void
hol_set_string (char **field, const char *value)
{
  char *copy = g_strdup (value);

  g_free (*field);
  *field = copy;
}

void
hol_callback_set (HolCallback *self, GCallback func, gpointer data, GDestroyNotify destroy)
{
  if (self->destroy != NULL)
    self->destroy (self->user_data);
  *self = (HolCallback){ func, data, destroy };
}

void
hol_schema_note_mistake (HolSchema *self, const char *format, ...)
{
  va_list args;

  if (self->mistake != NULL)
    return;

  va_start (args, format);
  self->mistake = g_strdup_vprintf (format, args);
  va_end (args);
}

gpointer
hol_schema_add_named (HolSchema *self, HolList *list, gsize size, const char *id, const char *label)
{
  gboolean allows_hyphen = list == &self->presets || list == &self->tools;
  HolNamed *item = g_malloc0 (size);

  if (list->items == NULL)
    {
      list->items = g_ptr_array_new ();
      list->by_id = g_hash_table_new (g_str_hash, g_str_equal);
    }

  item->id = g_strdup (id);
  item->label = g_strdup (label != NULL ? label : id);
  item->index = list->items->len;
  g_ptr_array_add (list->items, item);

  if (!g_hash_table_insert (list->by_id, item->id, item))
    hol_schema_note_mistake (self, _ ("\"%s\" is declared twice"), id);

  if (*id == '\0')
    hol_schema_note_mistake (self, _ ("an id is empty"));
  for (const char *c = id; *c != '\0'; c++)
    if (!g_ascii_isalnum (*c) && *c != '_' && !(*c == '-' && allows_hyphen))
      hol_schema_note_mistake (self, _ ("\"%s\" is not an id: use letters, digits and _"), id);

  return item;
}

void
hol_schema_set_name (HolSchema *self, const char *name, const char *summary)
{
  g_return_if_fail (self != NULL && name != NULL && summary != NULL);

  hol_set_string (&self->name, name);
  hol_set_string (&self->summary, summary);
}

void
hol_schema_set_description (HolSchema *self, const char *description)
{
  g_return_if_fail (self != NULL);

  hol_set_string (&self->description, description);
}

void
hol_schema_add_rule (HolSchema *self, const char *rule)
{
  g_return_if_fail (self != NULL && rule != NULL);

  g_ptr_array_add (self->rules, g_strdup (rule));
}

void
hol_schema_add_citation (HolSchema *self, const char *citation)
{
  g_return_if_fail (self != NULL && citation != NULL);

  g_ptr_array_add (self->citations, g_strdup (citation));
}

void
hol_schema_set_revision (HolSchema *self, guint revision)
{
  g_return_if_fail (self != NULL);

  self->revision = revision;
}

void
hol_schema_set_time (HolSchema *self, const char *unit, double duration)
{
  g_return_if_fail (self != NULL && duration >= 0);

  hol_set_string (&self->time_unit, unit);
  self->duration = duration;
}

void
hol_schema_set_time_step (HolSchema *self, const char *param)
{
  g_return_if_fail (self != NULL);

  hol_set_string (&self->time_step_param, param);
}

void
hol_schema_set_ending (HolSchema *self, const char *finished, const char *unfinished)
{
  g_return_if_fail (self != NULL && finished != NULL && unfinished != NULL);

  hol_set_string (&self->finished_message, finished);
  hol_set_string (&self->unfinished_message, unfinished);
}

/* Scalars, grids and tables share one set of ids, so that an observable or a layer can name any. */
static HolState *
add_state (HolSchema *self, HolList *list, const char *id, HolStateKind kind)
{
  HolState *state;

  if (hol_schema_find_state (self, id) != NULL)
    hol_schema_note_mistake (self, _ ("\"%s\" is declared twice"), id);

  state = hol_schema_add_named (self, list, sizeof *state, id, NULL);
  state->kind = kind;
  return state;
}

void
hol_schema_add_grid (HolSchema *self, const char *id, HolType type)
{
  g_return_if_fail (self != NULL && id != NULL && type < HOL_TYPE_ID);

  add_state (self, &self->grids, id, HOL_STATE_GRID)->type = type;
}

void
hol_schema_add_table (HolSchema *self, const char *id)
{
  g_return_if_fail (self != NULL && id != NULL);

  add_state (self, &self->tables, id, HOL_STATE_TABLE);
}

void
hol_schema_add_column (HolSchema *self, const char *table, const char *id, HolType type)
{
  HolState *owner;
  HolState *column;

  g_return_if_fail (self != NULL && table != NULL && id != NULL && type <= HOL_TYPE_ID);

  owner = hol_list_find (&self->tables, table);
  if (owner == NULL)
    {
      hol_schema_note_mistake (self, _ ("column \"%s\" comes before its table \"%s\""), id, table);
      return;
    }

  column = hol_schema_add_named (self, &owner->columns, sizeof *column, id, NULL);
  column->kind = HOL_STATE_COLUMN;
  column->type = type;
  column->table = owner->name.index;
}

void
hol_schema_add_pairs (HolSchema *self, const char *id)
{
  g_return_if_fail (self != NULL && id != NULL);

  add_state (self, &self->tables, id, HOL_STATE_PAIRS);
  hol_schema_add_column (self, id, "from", HOL_TYPE_ID);
  hol_schema_add_column (self, id, "to", HOL_TYPE_ID);
}

void
hol_schema_add_scalar (HolSchema *self, const char *id)
{
  g_return_if_fail (self != NULL && id != NULL);

  add_state (self, &self->scalars, id, HOL_STATE_SCALAR)->type = HOL_TYPE_F64;
}

void
hol_schema_set_state_label (HolSchema *self, const char *state, const char *label)
{
  HolState *found;

  g_return_if_fail (self != NULL && state != NULL && label != NULL);

  found = hol_schema_find_state (self, state);
  if (found != NULL)
    hol_set_string (&found->name.label, label);
  else
    hol_schema_note_mistake (self, _ ("\"%s\" is labelled before it is declared"), state);
}

void
hol_schema_set_equations (HolSchema *self, const char *text, const char *origin)
{
  g_return_if_fail (self != NULL && text != NULL && origin != NULL);

  hol_set_string (&self->equations, text);
  hol_set_string (&self->equations_origin, origin);
}

void
hol_schema_set_init_func (HolSchema *self,
                          HolWorldFunc func,
                          gpointer user_data,
                          GDestroyNotify destroy)
{
  g_return_if_fail (self != NULL);

  hol_callback_set (&self->init, G_CALLBACK (func), user_data, destroy);
}

void
hol_schema_set_step_func (HolSchema *self,
                          HolWorldFunc func,
                          gpointer user_data,
                          GDestroyNotify destroy)
{
  g_return_if_fail (self != NULL);

  hol_callback_set (&self->step, G_CALLBACK (func), user_data, destroy);
}

void
hol_schema_set_validate_func (HolSchema *self,
                              HolWorldFunc func,
                              gpointer user_data,
                              GDestroyNotify destroy)
{
  g_return_if_fail (self != NULL);

  hol_callback_set (&self->validate, G_CALLBACK (func), user_data, destroy);
}

void
hol_schema_set_observe_func (HolSchema *self,
                             HolWorldFunc func,
                             gpointer user_data,
                             GDestroyNotify destroy)
{
  g_return_if_fail (self != NULL);

  hol_callback_set (&self->observe, G_CALLBACK (func), user_data, destroy);
}
