/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/hol-series.h>
#include <json-glib/json-glib.h>

#define HOL_PACKET_MAX_NUMBERS (1U << 28)

/* A value on its way to Python or R: what JSON can hold, and tables and grids of numbers. R cannot
 * read decimals exactly, so numbers cross as doubles.
 *
 * It is a tree, written parent first into three lists. Each node has a tag and a count. What it
 * holds is next in the list of numbers, or in that of texts, each of which ends with a zero byte.
 */
typedef struct
{
  GArray *tags;    /* pairs of gint32 */
  GArray *numbers; /* double */
  GString *texts;
} HolPacket;

/* Both packages have these in the same order. */
typedef enum
{
  HOL_TAG_NULL,
  HOL_TAG_BOOLEAN, /* its count is its value */
  HOL_TAG_INTEGER, /* a text, since a seed may not fit in a double */
  HOL_TAG_REAL,
  HOL_TAG_TEXT,
  HOL_TAG_ARRAY,  /* so many nodes */
  HOL_TAG_OBJECT, /* so many nodes, each after a text with its name */
  HOL_TAG_TABLE,  /* the same, and all are columns */
  HOL_TAG_GRID,   /* so many rows, and then one column with the cells */

  /* Columns of so many items. The tags of numbers tell what type holds them. */
  HOL_TAG_TEXTS,
  HOL_TAG_BYTES,
  HOL_TAG_INTS,
  HOL_TAG_LONGS,
  HOL_TAG_FLOATS,
  HOL_TAG_DOUBLES,
} HolTag;

HolPacket *hol_packet_new (void);
void hol_packet_free (HolPacket *self);

/* Adds an item of a column of texts. */
void hol_packet_put_text (HolPacket *self, const char *text);

/* Each of these adds a node, after its @name unless that is NULL. A NULL @text is a null. */
void hol_packet_add (HolPacket *self, const char *name, HolTag tag, guint count);
void hol_packet_add_text (HolPacket *self, const char *name, const char *text);
void hol_packet_add_real (HolPacket *self, const char *name, double value);
void hol_packet_add_integer (HolPacket *self, const char *name, guint64 size, gboolean is_negative);
void hol_packet_add_json (HolPacket *self, const char *name, JsonNode *node);

/* For the caller to fill, before it adds anything else. */
double *hol_packet_add_column (HolPacket *self, const char *name, HolTag tag, guint count);

/* A table of a run's rows. @columns names its observables. */
void hol_packet_add_rows (
    HolPacket *self, const char *name, const HolSeries *columns, const double *rows, guint n_rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolPacket, hol_packet_free)
