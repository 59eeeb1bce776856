/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-dict.h"
#include "hol-stored-model.h"

#include <engine/hol-recipe.h>

/* The words for the members of HolBackend and of a grid's HolType. */
#define HOL_BACKEND_WORDS ((const char *const[]){ "cpu", "gl", NULL })
#define HOL_TYPE_WORDS ((const char *const[]){ "u8", "i32", "f32", "f64", NULL })

/* A HolEvent, with ids for its pointers. */
typedef struct
{
  guint64 step;
  char *param; /* or a state; NULL for a tool */
  char *value;
  char *tool;
  HolPoint at;
  double radius; /* NaN for the tool's own */
} HolStoredEvent;

typedef struct
{
  char *grid;
  HolType type;
  guint width;
  guint height;
  GBytes *cells;
  HolPlace place;
} HolStoredGrid;

/* A HolRecipe by ids. It needs no model, so it can be stored, sent, and read where the model is
 * missing. */
typedef struct
{
  HolStoredModel model;
  guint64 seed;
  HolBackend backend;
  GHashTable *values;  /* a dict, at step 0; what it lacks has its default */
  GArray *journal;     /* HolStoredEvent */
  GArray *start_grids; /* HolStoredGrid */
  GPtrArray *inputs;   /* HolInput */
  GArray *stops;       /* double */
} HolStoredRecipe;

/* With seed 1, the CPU and nothing else, for a reader to fill in. */
HolStoredRecipe *hol_stored_recipe_new (void);

/* It is quick, since it shares the start grids and the inputs. */
HolStoredRecipe *hol_recipe_store (const HolRecipe *recipe);
void hol_stored_recipe_free (HolStoredRecipe *self);

/* For any revision of the model that has its ids. It calls none of the model's code, and so leaves
 * the values' agreement with each other to hol_recipe_check(). */
HolRecipe *hol_stored_recipe_restore (const HolStoredRecipe *self, HolModel *model, GError **error);

/* Whether its cells are as many as it says. */
gboolean hol_stored_grid_is_whole (const HolStoredGrid *self);

/* An event as `--at` takes it: STEP:NAME=VALUE or STEP:TOOL@X,Y[,RADIUS[,Z]]. */
char *hol_stored_event_format (const HolStoredEvent *self);
gboolean hol_stored_event_parse (HolStoredEvent *self, const char *text, GError **error);
void hol_stored_event_clear (HolStoredEvent *self);

/* Adds an event in that form to the journal. */
gboolean hol_recipe_parse_event (HolRecipe *recipe, const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolStoredRecipe, hol_stored_recipe_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolStoredEvent, hol_stored_event_clear)
