/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-schema-menus.h"

#include <analysis/experiment/hol-factor.h>
#include <glib/gi18n.h>

GMenuItem *
hol_menu_item_new_plain (const char *label)
{
  g_autoptr (GString) literal = g_string_new (label);

  /* A menu takes a lone underscore for a mnemonic. */
  g_string_replace (literal, "_", "__", 0);
  return g_menu_item_new (literal->str, NULL);
}

static void
append (GMenu *menu, const char *label, const char *action, const char *id)
{
  g_autoptr (GMenuItem) item = hol_menu_item_new_plain (label);

  g_menu_item_set_action_and_target (item, action, "s", id);
  g_menu_append_item (menu, item);
}

GMenuModel *
hol_preset_menu_new (const HolSchema *schema, const char *action)
{
  GMenu *menu = g_menu_new ();

  append (menu, _ ("Defaults"), action, "");
  for (guint i = 0; i < hol_list_length (&schema->presets); i++)
    {
      const HolPreset *preset = hol_list_get (&schema->presets, i);

      append (menu, preset->name.label, action, preset->name.id);
    }
  return G_MENU_MODEL (menu);
}

/* @submenus holds those that @menu has so far, by title. */
static GMenu *
get_submenu (GMenu *menu, GHashTable *submenus, const char *title)
{
  GMenu *submenu = g_hash_table_lookup (submenus, title);

  if (submenu == NULL)
    {
      g_autoptr (GMenuItem) item = hol_menu_item_new_plain (title);

      submenu = g_menu_new ();
      g_menu_item_set_submenu (item, G_MENU_MODEL (submenu));
      g_menu_append_item (menu, item);
      g_hash_table_insert (submenus, (gpointer) title, submenu);
    }
  return submenu;
}

GMenuModel *
hol_param_menu_new (const HolSchema *schema, const char *action)
{
  g_autoptr (GHashTable) submenus =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);
  g_autoptr (GMenu) advanced = g_menu_new ();
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < hol_list_length (&schema->params); i++)
    {
      const HolParam *param = hol_list_get (&schema->params, i);
      const char *group = param->group != NULL ? param->group : _ ("Other");
      g_autofree char *name = hol_factor_name_param (schema, param);

      append (param->flags & HOL_PARAM_ADVANCED ? get_submenu (advanced, submenus, group) : menu,
              name, action, param->name.id);
    }
  if (g_hash_table_size (submenus) > 0)
    g_menu_append_section (menu, _ ("Advanced"), G_MENU_MODEL (advanced));
  return G_MENU_MODEL (menu);
}
