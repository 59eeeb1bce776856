/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* A Markdown text to read, which scrolls.
 *
 * Signals:
 *   link-activated (const char *target)
 */
#define HOL_TYPE_MARKDOWN_VIEW (hol_markdown_view_get_type ())
G_DECLARE_FINAL_TYPE (HolMarkdownView, hol_markdown_view, HOL, MARKDOWN_VIEW, AdwBin)

/* Pictures are found from @folder. It starts at the heading with @anchor. Both may be NULL. */
void hol_markdown_view_show (HolMarkdownView *self,
                             const char *text,
                             const char *folder,
                             const char *anchor);
