/* SPDX-License-Identifier: GPL-3.0-or-later */

/* json-glib builds the tree, but its own text is not always JSON: 1.6 writes 1e-08 as "1e-08.0",
 * and lets through infinities, a control character and bytes that are not UTF-8. */

#include "hol-json.h"

#include <holling/host/hol-text.h>
#include <math.h>

#define INDENT 2

void
hol_json_begin_object (JsonBuilder *builder, const char *name)
{
  json_builder_begin_object (json_builder_set_member_name (builder, name));
}

void
hol_json_begin_array (JsonBuilder *builder, const char *name)
{
  json_builder_begin_array (json_builder_set_member_name (builder, name));
}

void
hol_json_add_text (JsonBuilder *builder, const char *name, const char *text)
{
  json_builder_set_member_name (builder, name);
  if (text != NULL)
    json_builder_add_string_value (builder, text);
  else
    json_builder_add_null_value (builder);
}

void
hol_json_add_number (JsonBuilder *builder, const char *name, double value)
{
  json_builder_set_member_name (builder, name);
  json_builder_add_double_value (builder, value);
}

void
hol_json_add_int (JsonBuilder *builder, const char *name, gint64 value)
{
  json_builder_set_member_name (builder, name);
  json_builder_add_int_value (builder, value);
}

static void
append_string (GString *text, const char *string)
{
  g_autofree char *valid = g_utf8_make_valid (string, -1);

  g_string_append_c (text, '"');
  for (const char *c = valid; *c != '\0'; c++)
    if (*c == '"' || *c == '\\')
      g_string_append_printf (text, "\\%c", *c);
    else if (*c == '\n')
      g_string_append (text, "\\n");
    else if (g_ascii_iscntrl (*c))
      g_string_append_printf (text, "\\u%04x", *c);
    else
      g_string_append_c (text, *c);
  g_string_append_c (text, '"');
}

/* A whole number keeps its point, so that a member has one type in Python whatever its value. */
static void
append_double (GString *text, double value)
{
  HolNumberText number = hol_format_number (value);

  if (isfinite (value))
    g_string_append_printf (text, "%s%s", number.text, strpbrk (number.text, ".e") ? "" : ".0");
  else
    g_string_append (text, "null");
}

static void
start_line (GString *text, gboolean has_comma, int depth)
{
  g_string_append_printf (text, "%s\n%*s", has_comma ? "," : "", depth * INDENT, "");
}

static void append_node (GString *text, JsonNode *node, int depth);

static void
append_array (GString *text, JsonArray *array, int depth)
{
  g_string_append_c (text, '[');
  for (guint i = 0; i < json_array_get_length (array); i++)
    {
      start_line (text, i > 0, depth + 1);
      append_node (text, json_array_get_element (array, i), depth + 1);
    }
  if (json_array_get_length (array) > 0)
    start_line (text, FALSE, depth);
  g_string_append_c (text, ']');
}

static void
append_object (GString *text, JsonObject *object, int depth)
{
  g_autoptr (GList) names = json_object_get_members (object);

  g_string_append_c (text, '{');
  for (const GList *name = names; name != NULL; name = name->next)
    {
      start_line (text, name != names, depth + 1);
      append_string (text, name->data);
      g_string_append (text, " : ");
      append_node (text, json_object_get_member (object, name->data), depth + 1);
    }
  if (names != NULL)
    start_line (text, FALSE, depth);
  g_string_append_c (text, '}');
}

static void
append_node (GString *text, JsonNode *node, int depth)
{
  GType type = json_node_get_value_type (node);

  if (JSON_NODE_HOLDS_OBJECT (node))
    append_object (text, json_node_get_object (node), depth);
  else if (JSON_NODE_HOLDS_ARRAY (node))
    append_array (text, json_node_get_array (node), depth);
  else if (type == G_TYPE_STRING)
    append_string (text, json_node_get_string (node));
  else if (type == G_TYPE_DOUBLE)
    append_double (text, json_node_get_double (node));
  else if (type == G_TYPE_INT64)
    g_string_append_printf (text, "%" G_GINT64_FORMAT, json_node_get_int (node));
  else if (type == G_TYPE_BOOLEAN)
    g_string_append (text, json_node_get_boolean (node) ? "true" : "false");
  else
    g_string_append (text, "null");
}

GString *
hol_json_format (JsonBuilder *builder)
{
  g_autoptr (JsonNode) root = json_builder_get_root (builder);
  GString *text = g_string_new (NULL);

  append_node (text, root, 0);
  return g_string_append_c (text, '\n');
}
