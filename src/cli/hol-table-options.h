/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/table/hol-selection.h>

/* The options of every command that reads a table. Start it as `g_auto (HolTableOptions) x = { 0
 * }`.
 */
typedef struct
{
  char *time;
  GStrv filters;
  char *long_form;
  char *encoding;
  char *decimal;
  GStrv included;
  GStrv excluded;
  GStrv missing;
  char *sheet;
  char *dates;
  char *header;
  gboolean transpose;
  const char *groups; /* as in a HolSelection; a command that takes groups sets it */
} HolTableOptions;

/* Returns @entries followed by --time, --where and the rest. Use g_free(). */
GOptionEntry *hol_table_options_add_entries (HolTableOptions *self, const GOptionEntry *entries);

/* The same without --time. */
GOptionEntry *hol_table_options_add_timeless_entries (HolTableOptions *self,
                                                      const GOptionEntry *entries);

void hol_table_options_clear (HolTableOptions *self);

/* "-" is standard input. */
HolSheet *hol_table_options_open (const HolTableOptions *self, const char *path, GError **error);

/* @selection borrows from @self and @sheet. */
gboolean hol_table_options_get_selection (const HolTableOptions *self,
                                          const HolSheet *sheet,
                                          HolSelection *selection,
                                          GError **error);

HolProposal *
hol_table_options_propose (const HolTableOptions *self, const HolSheet *sheet, GError **error);

/* As hol_selection_apply(), and warns of what was left out. @populations may be NULL, for all. */
HolSeries *hol_table_options_select (const HolTableOptions *self,
                                     const HolSheet *sheet,
                                     const char *const *populations,
                                     GError **error);

void hol_table_print_notes (const HolSheet *sheet, const char *const *notes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolTableOptions, hol_table_options_clear)
