/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "holling.h"

/* The layout of a schema. libholling fills it in, and the host reads it directly, so that the
 * library exports the plugin API and nothing else. A finished schema never changes.
 * Whatever a plugin can declare must also be visited in host/hol-schema-variant.c. */

/* Things with ids, in the order declared. Each item starts with a HolNamed. */
typedef struct
{
  GPtrArray *items;
  GHashTable *by_id;
} HolList;

typedef struct
{
  char *id;
  char *label;
  guint index; /* in its list, and in the matching array of a world */
} HolNamed;

typedef enum
{
  HOL_KIND_REAL,
  HOL_KIND_INT,
  HOL_KIND_BOOLEAN,
  HOL_KIND_CHOICE,
  HOL_KIND_COLOR, /* display settings only */
} HolKind;

typedef enum
{
  HOL_INPUT_SERIES,
  HOL_INPUT_MAP,
  HOL_INPUT_TABLE,
} HolInputKind;

/* Every value is a double: a choice is the number of its option, and a colour is 0xRRGGBB. */
struct _HolParam
{
  HolNamed name;
  HolKind kind;
  HolParamFlags flags;
  char *group;
  char *unit;
  char *help;
  double default_value;
  double min;
  double max;
  double slider_min;
  double slider_max;
  GPtrArray *option_ids;
  GPtrArray *option_labels;
  gboolean is_member; /* of the struct that hol_world_read_params() fills */
  gsize member_offset;

  /* An input that the model declares has no place among the values, and only a file can set it. */
  gboolean is_input;
  HolInputKind input_kind;
  gboolean has_lines; /* of a zone */
  HolSchema *schema;  /* that a table belongs to, while it is being declared */
  HolList columns;    /* of a table: HolParam, whose default is NaN if the file must have it */
};

typedef struct
{
  HolNamed name;
  char *help;
  char *values;
} HolPreset;

typedef enum
{
  HOL_STATE_SCALAR,
  HOL_STATE_GRID,
  HOL_STATE_TABLE,
  HOL_STATE_PAIRS,
  HOL_STATE_COLUMN,
} HolStateKind;

typedef struct
{
  HolNamed name;
  HolStateKind kind;
  HolType type;    /* of a grid or column */
  HolList columns; /* of a table: HolState */
  guint table;     /* of a column: its table's index */
} HolState;

typedef enum
{
  HOL_INDEX_NONE,
  HOL_INDEX_RICHNESS,
  HOL_INDEX_SHANNON,
  HOL_INDEX_SIMPSON,
  HOL_INDEX_EVENNESS,
} HolDiversityIndex;

struct _HolObservable
{
  HolNamed name;
  HolRole role;
  char *unit;
  char *source_id;
  const HolState *source; /* once the schema is finished; NULL if the model reports it */
  HolSummary summary;
  HolDiversityIndex diversity_index;
  gboolean is_species;
  char *deaths_of;
  char *cause;
  guint intake_level; /* or 0 */
  char *theory_of;
};

typedef enum
{
  HOL_LAYER_RAMP,
  HOL_LAYER_CHANNEL,
  HOL_LAYER_AGENTS,
  HOL_LAYER_RANGE,
  HOL_LAYER_LINKS,
} HolLayerKind;

struct _HolLayer
{
  HolLayerKind kind;
  char *state; /* a grid or table */
  char *label;
  guint32 color;
  guint32 low_color;
  char *low_label;
  char *high_label;
  double low;
  double high;
  char *filter;
  int filter_value;
  HolShape shape;
  double size;
  char *size_column;
  char *heading;
  guint trail_steps;
  char *radius_param;
};

struct _HolTool
{
  HolNamed name;
  double radius;
  gboolean is_continuous;
};

typedef struct
{
  GCallback func;
  gpointer user_data;
  GDestroyNotify destroy;
} HolCallback;

struct _HolSchema
{
  char *id;
  char *name;
  char *summary;
  char *description;
  GPtrArray *rules;
  GPtrArray *citations;
  guint revision;

  char *time_unit;
  double start_time;
  double duration;
  const HolParam *start_time_param; /* these two, if there are any, override those */
  const HolParam *duration_param;
  char *time_step_param;
  char *finished_message; /* NULL unless runs are meant to end */
  char *unfinished_message;

  char *size_params[3]; /* NULL where there is no such axis */
  gboolean may_be_torus;
  char *torus_param;

  HolList params;      /* HolParam */
  HolList inputs;      /* HolParam */
  HolList presets;     /* HolPreset */
  HolList scalars;     /* HolState */
  HolList grids;       /* HolState */
  HolList tables;      /* HolState */
  HolList observables; /* HolObservable */
  HolList tools;       /* HolTool */
  GPtrArray *layers;   /* HolLayer */

  char *overlay_prey;
  char *overlay_predator;
  char *no_overlay_reason;
  char *mean_field;

  char *equations;
  char *equations_origin;
  gsize solver_bytes; /* for each cell, beside the grids */

  HolCallback init;
  HolCallback step;
  HolCallback validate;
  HolCallback observe;
  HolCallback apply_tool;
  HolCallback remote; /* only its data: a HolRemoteModel, if those five are in another process */

  char *group; /* that new parameters join */
  HolParamFlags group_flags;
  char *mistake; /* the first in the declaration */
};

static inline guint
hol_list_length (const HolList *list)
{
  return list->items != NULL ? list->items->len : 0;
}

static inline gpointer
hol_list_get (const HolList *list, guint index)
{
  return g_ptr_array_index (list->items, index);
}

/* Returns NULL if @id is NULL or unknown. */
static inline gpointer
hol_list_find (const HolList *list, const char *id)
{
  return list->by_id != NULL && id != NULL ? g_hash_table_lookup (list->by_id, id) : NULL;
}

/* Finds a scalar, grid or table by id, or a column by "table.column". */
static inline HolState *
hol_schema_find_state (const HolSchema *self, const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", 2);
  HolState *state = hol_list_find (&self->tables, parts[0]);

  if (state != NULL)
    return parts[1] != NULL ? hol_list_find (&state->columns, parts[1]) : state;

  state = hol_list_find (&self->grids, path);
  return state != NULL ? state : hol_list_find (&self->scalars, path);
}

/* What a file can be given for: a declared input or a parameter. */
static inline HolParam *
hol_schema_find_input (const HolSchema *self, const char *id)
{
  HolParam *input = hol_list_find (&self->inputs, id);

  return input != NULL ? input : hol_list_find (&self->params, id);
}

/* Whether it is a map of 0 and 1, from hol_schema_add_zone(). */
static inline gboolean
hol_param_is_zone (const HolParam *self)
{
  return self->is_input && self->kind == HOL_KIND_BOOLEAN;
}

/* Inside libholling only. */
HolParam *hol_schema_add_param (HolSchema *self,
                                HolList *list,
                                const char *id,
                                const char *label,
                                double value,
                                double min,
                                double max);
gpointer hol_schema_add_named (
    HolSchema *self, HolList *list, gsize size, const char *id, const char *label);
void hol_schema_note_mistake (HolSchema *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void hol_callback_set (HolCallback *self, GCallback func, gpointer data, GDestroyNotify destroy);
void hol_set_string (char **field, const char *value);
