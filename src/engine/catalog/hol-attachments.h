/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The files that a model file reads, such as tables. So that whatever stores or sends a model holds
 * them too, they can follow its text, which then stands alone. */
typedef struct _HolAttachments HolAttachments;

/* For the model at @path, whose @text may have some attached. If it has none, they are read from
 * beside it. */
HolAttachments *hol_attachments_new (const char *path, const char *text);
void hol_attachments_free (HolAttachments *self);

/* The text of a file, which lives as long as the attachments that @data is. */
const char *hol_attachments_read (const char *name, gpointer data, GError **error);

/* The model's own text, followed by every file that has been read. */
char *hol_attachments_join (const HolAttachments *self, const char *own_text);

char *hol_attachments_dup_own_text (const char *text);

/* The name and then the text of each file that is attached to @text. */
GStrv hol_attachments_list (const char *text);

/* Where the files that are attached to @text lie, beside the model at @path. Sets @are_stale if any
 * of them now holds something else. */
GStrv hol_attachments_locate (const char *path, const char *text, gboolean *are_stale);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolAttachments, hol_attachments_free)
