/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

/* These add a member to the object being built. A NULL text is null. */
void hol_json_add_text (JsonBuilder *builder, const char *name, const char *text);
void hol_json_add_number (JsonBuilder *builder, const char *name, double value);
void hol_json_add_int (JsonBuilder *builder, const char *name, gint64 value);

/* These add one and go into it. */
void hol_json_begin_object (JsonBuilder *builder, const char *name);
void hol_json_begin_array (JsonBuilder *builder, const char *name);

/* What has been built, as indented lines. A number reads back exactly, or is null if not finite. */
GString *hol_json_format (JsonBuilder *builder);
