/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-camera.h"
#include "hol-display.h"

typedef enum
{
  HOL_PICK_NOTHING,
  HOL_PICK_AGENT,
  HOL_PICK_CELL,
} HolPickKind;

/* An agent or a cell. It stays meaningful from one snapshot to the next. */
typedef struct
{
  HolPickKind kind;
  HolId id; /* of an agent */
  int x;    /* of a cell */
  int y;
} HolPick;

/* The agent that is shown at or near a pixel, or else the cell there if the world has grids. If
 * @last is among them, it gives the next: each that is further off or lower down, the cell, and
 * round again. @last may be NULL. */
HolPick hol_pick_at (const HolWorld *world,
                     const HolDisplay *display,
                     const HolCamera *camera,
                     double x,
                     double y,
                     const HolPick *last);

/* Where its centre is drawn. Fails for an agent that has died, or that has no position. */
gboolean hol_pick_locate (const HolPick *self, const HolWorld *world, HolPoint *point);

/* Whether @point is over the ground, at any height. */
gboolean hol_world_contains (const HolWorld *world, HolPoint point);

/* The table that holds the agent, or NULL if it has died. */
const HolTable *hol_world_find_agent (const HolWorld *world, HolId id, HolRow *row);

/* Where the agent is drawn, which for one that lives on cells is the centre of its cell. */
HolPoint hol_table_locate (const HolTable *self, HolRow row);

/* The agents of a layer, among the rows of its table. */
typedef struct
{
  const HolTable *table;
  const HolState *column; /* of the filter, or NULL */
  int value;
  double size;
  const HolState *sizes; /* the column that multiplies it, or NULL */
} HolLayerRows;

HolLayerRows hol_layer_get_rows (const HolLayer *self, const HolWorld *world);

static inline gboolean
hol_layer_rows_contain (const HolLayerRows *self, HolRow row)
{
  return self->column == NULL
         || hol_type_read (self->column->type, self->table->columns[self->column->name.index], row)
                == self->value;
}

/* The width of an agent's mark, in cells. */
static inline double
hol_layer_rows_get_size (const HolLayerRows *self, HolRow row)
{
  return self->sizes == NULL
             ? self->size
             : self->size
                   * fabs (hol_type_read (self->sizes->type,
                                          self->table->columns[self->sizes->name.index], row));
}
