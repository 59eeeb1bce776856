/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-packet.h"

#include <engine/hol-row.h>
#include <math.h>

HolPacket *
hol_packet_new (void)
{
  HolPacket *self = g_new (HolPacket, 1);

  self->tags = g_array_new (FALSE, FALSE, sizeof (gint32));
  self->numbers = g_array_new (FALSE, FALSE, sizeof (double));
  self->texts = g_string_new (NULL);
  return self;
}

void
hol_packet_free (HolPacket *self)
{
  g_string_free (self->texts, TRUE);
  g_array_unref (self->numbers);
  g_array_unref (self->tags);
  g_free (self);
}

void
hol_packet_put_text (HolPacket *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  g_string_append_len (self->texts, valid, (gssize) strlen (valid) + 1);
}

static double *
put_numbers (HolPacket *self, guint count)
{
  g_array_set_size (self->numbers, self->numbers->len + count);
  return count > 0 ? &g_array_index (self->numbers, double, self->numbers->len - count) : NULL;
}

void
hol_packet_add (HolPacket *self, const char *name, HolTag tag, guint count)
{
  const gint32 pair[] = { tag, (gint32) count };

  if (name != NULL)
    hol_packet_put_text (self, name);
  g_array_append_vals (self->tags, pair, G_N_ELEMENTS (pair));
}

void
hol_packet_add_text (HolPacket *self, const char *name, const char *text)
{
  hol_packet_add (self, name, text != NULL ? HOL_TAG_TEXT : HOL_TAG_NULL, 0);
  if (text != NULL)
    hol_packet_put_text (self, text);
}

void
hol_packet_add_real (HolPacket *self, const char *name, double value)
{
  hol_packet_add (self, name, isfinite (value) ? HOL_TAG_REAL : HOL_TAG_NULL, 0);
  if (isfinite (value))
    *put_numbers (self, 1) = value;
}

void
hol_packet_add_integer (HolPacket *self, const char *name, guint64 size, gboolean is_negative)
{
  g_autofree char *text = g_strdup_printf ("%s%" G_GUINT64_FORMAT, is_negative ? "-" : "", size);

  hol_packet_add (self, name, HOL_TAG_INTEGER, 0);
  hol_packet_put_text (self, text);
}

double *
hol_packet_add_column (HolPacket *self, const char *name, HolTag tag, guint count)
{
  hol_packet_add (self, name, tag, count);
  return put_numbers (self, count);
}

static void
add_member (JsonObject *object, const char *name, JsonNode *node, gpointer self)
{
  hol_packet_add_json (self, name, node);
}

static void
add_element (JsonArray *array, guint index, JsonNode *node, gpointer self)
{
  hol_packet_add_json (self, NULL, node);
}

void
hol_packet_add_json (HolPacket *self, const char *name, JsonNode *node)
{
  GType type = json_node_get_value_type (node);

  if (JSON_NODE_HOLDS_OBJECT (node))
    {
      hol_packet_add (self, name, HOL_TAG_OBJECT,
                      json_object_get_size (json_node_get_object (node)));
      json_object_foreach_member (json_node_get_object (node), add_member, self);
    }
  else if (JSON_NODE_HOLDS_ARRAY (node))
    {
      hol_packet_add (self, name, HOL_TAG_ARRAY,
                      json_array_get_length (json_node_get_array (node)));
      json_array_foreach_element (json_node_get_array (node), add_element, self);
    }
  else if (type == G_TYPE_DOUBLE)
    hol_packet_add_real (self, name, json_node_get_double (node));
  else if (type == G_TYPE_INT64)
    hol_packet_add_integer (self, name, ABS (json_node_get_int (node)),
                            json_node_get_int (node) < 0);
  else if (type == G_TYPE_BOOLEAN)
    hol_packet_add (self, name, HOL_TAG_BOOLEAN, json_node_get_boolean (node));
  else
    hol_packet_add_text (self, name, type == G_TYPE_STRING ? json_node_get_string (node) : NULL);
}

void
hol_packet_add_rows (
    HolPacket *self, const char *name, const HolSeries *columns, const double *rows, guint n_rows)
{
  guint width = HOL_ROW_VALUES + columns->columns->len;

  hol_packet_add (self, name, HOL_TAG_TABLE, width);
  for (guint i = 0; i < width; i++)
    {
      const char *id = i == HOL_ROW_STEP ? "step"
                       : i == HOL_ROW_TIME
                           ? "time"
                           : hol_series_get_column (columns, i - HOL_ROW_VALUES)->id;
      double *column = hol_packet_add_column (
          self, id, i == HOL_ROW_STEP ? HOL_TAG_LONGS : HOL_TAG_DOUBLES, n_rows);

      for (gsize row = 0; row < n_rows; row++)
        column[row] = rows[row * width + i];
    }
}
