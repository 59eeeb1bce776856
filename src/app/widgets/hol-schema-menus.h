/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>
#include <holling/hol-schema-private.h>

/* An item whose label is shown as it is, with no mnemonic. */
GMenuItem *hol_menu_item_new_plain (const char *label);

/* Each item activates @action with a preset's id, or with "" for the defaults. */
GMenuModel *hol_preset_menu_new (const HolSchema *schema, const char *action);

/* The same for the parameters, with the advanced ones in a submenu for each group. */
GMenuModel *hol_param_menu_new (const HolSchema *schema, const char *action);
