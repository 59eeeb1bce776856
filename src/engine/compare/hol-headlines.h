/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-compared-item.h"

/* What a comparison found, as a sentence about one of its items. */
typedef struct
{
  guint item;
  char *text;
} HolHeadline;

/* The HolHeadlines of items that have been analysed, the gravest first: extinctions; then how each
 * run differs from the first of its model; or else how the items cycle. */
GArray *hol_compared_items_list_headlines (const HolComparedItem *items, guint n_items);

/* The first few, with @separator between them. */
char *hol_headlines_join (const GArray *headlines, const char *separator);
