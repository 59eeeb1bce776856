/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/gdal/hol-place.h>
#include <engine/catalog/hol-model.h>
#include <solver/hol-solver.h>

/* Something done to a run between two steps: a change of a live parameter, a use of a tool, or a
 * new value for a state of its equations. */
typedef struct
{
  guint64 step;          /* the number of steps before it */
  const HolParam *param; /* NULL for a tool or a state */
  double value;
  const HolTool *tool;
  HolPoint at;
  double radius;
  guint gesture; /* shared by events that are undone together, and not stored; 0 if unknown */
  const HolState *state; /* the scalar that takes the value */
} HolEvent;

/* Cells that replace those which the model's init function gave a grid. */
typedef struct
{
  const HolState *grid;
  guint width;
  guint height;
  GBytes *cells; /* of the grid's type, row by row */
  HolPlace place;
} HolStartGrid;

/* Everything that decides a run's results. */
typedef struct
{
  HolModel *model;
  double *values; /* at step 0 */
  guint64 seed;
  HolBackend backend;
  GArray *journal; /* HolEvent, in order of step */

  GArray *start_grids; /* HolStartGrid */
  GPtrArray *inputs;   /* see hol-recipe-inputs.h */

  /* The times, rising, at which an ODE's step is cut short because a run was once ended there. */
  GArray *stops;
} HolRecipe;

/* With the default values, seed 1 and the CPU. */
HolRecipe *hol_recipe_new (HolModel *model);

/* For a new version of the model of @old: with its seed, the inputs for parameters that it still
 * has, and those of its values that are not defaults and that @model accepts. @kept is set to their
 * ids. */
HolRecipe *hol_recipe_new_like (HolModel *model, const HolRecipe *old, GStrv *kept);

HolRecipe *hol_recipe_copy (const HolRecipe *self);
void hol_recipe_free (HolRecipe *self);

/* Adds @event to the journal, after any others at its step. */
void hol_recipe_add_event (HolRecipe *self, const HolEvent *event);

/* Takes a reference to the cells, copies the place, and replaces any that the grid had. */
void hol_recipe_set_start_grid (HolRecipe *self, const HolStartGrid *start);

/* Checks the values at the start and after each step's changes, without running anything.
 * @suggestion may be NULL. */
gboolean hol_recipe_check (const HolRecipe *self, HolSuggestion *suggestion, GError **error);

/* How many of the journal's events, from number @first on, are at @step. */
guint hol_recipe_count_events_at (const HolRecipe *self, guint first, guint64 step);

/* Makes the changes that @events hold to @values, and checks the result. */
gboolean hol_events_check (const HolEvent *events,
                           guint n_events,
                           HolSchema *schema,
                           double *values,
                           HolSuggestion *suggestion,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolRecipe, hol_recipe_free)
