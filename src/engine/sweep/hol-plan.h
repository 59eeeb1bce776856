/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/experiment/hol-design.h>
#include <analysis/experiment/hol-measure.h>
#include <engine/recipe/hol-stored-recipe.h>

/* Of the times of a protocol, multiplied by the observables. */
#define HOL_MAX_KEPT_VALUES 250000

/* How each run of a sweep is carried out. */
typedef struct
{
  guint64 n_steps; /* it ends at this step or at the time end, whichever is first */
  double end;
  guint64 every;   /* steps from one observation to the next */
  guint64 burn_in; /* steps that the measures leave out */
  gboolean keeps_series;
  double extinct_below; /* or 0 for a population that must stay at 0 */

  /* NULL, or rising doubles up to the end. A run is then observed only at these model times, or at
   * the nearest steps, and its result keeps what was observed. A plan owns its own. */
  GArray *times;
} HolProtocol;

/* Everything that decides a sweep's results, and all that it takes to read them without the model.
 * A plan never changes, so threads share it. */
typedef struct
{
  HolDesign *design;
  HolProtocol protocol;

  /* HolOutcome: each measure of each observable, the time at the end, and any lag of predators. */
  GArray *outcomes;
  guint n_observables;

  HolStoredRecipe *base; /* what its runs share */
  char *model_name;
  double model_error; /* as hol_measure_get_resolution() takes it */
  guint solver;       /* the revision that it began with; 0 if its results are known to need none */

  GKeyFile *file;
  char *text;  /* of the file */
  guint64 key; /* with which its results are signed */
} HolPlan;

/* The runs are @base, but for their seeds and what @design varies. Refuses a plan in which the
 * model would refuse every run. */
HolPlan *hol_plan_new (const HolRecipe *base,
                       HolDesign *design,
                       const HolProtocol *protocol,
                       GError **error);

HolPlan *hol_plan_parse (const char *text, gsize length, GError **error);
HolPlan *hol_plan_ref (HolPlan *self);
void hol_plan_unref (HolPlan *self);

/* Says what first differs that bears on the results, or returns NULL. */
char *hol_plan_find_difference (const HolPlan *stored, const HolPlan *wanted);

/* A plan's text may be no longer. */
#define HOL_MAX_PLAN_BYTES (512 << 20)

/* Such as "run 7 (r=0.5, seed 12345)". */
char *hol_plan_name_run (const HolPlan *self, guint run);

/* Its design, in a few lines for people. */
char *hol_plan_describe (const HolPlan *self);

/* Finds the column @id among the outcomes. */
gboolean hol_plan_find_outcome (const HolPlan *self, const char *id, guint *index, GError **error);

/* Whether hol_plan_open_model() would run a program that the plan holds. */
gboolean hol_plan_holds_code (const HolPlan *self);

gboolean hol_plan_is_for_model (const HolPlan *self, const HolModel *model);

/* The catalog's model if it is the same, or else the one that the plan holds the text of. */
HolModel *hol_plan_open_model (const HolPlan *self, HolCatalog *catalog, GError **error);

/* The recipe of a run. hol_plan_aim() cheaply turns it into that of another. */
HolRecipe *hol_plan_new_recipe (const HolPlan *self, HolModel *model, guint run, GError **error);
void hol_plan_aim (const HolPlan *self, HolRecipe *recipe, guint run);

/* Of the time at the end, among the outcomes. */
static inline guint
hol_plan_get_end_index (const HolPlan *self)
{
  return self->n_observables * HOL_N_MEASURES;
}

/* How many numbers a result has: the outcomes, and then each observable at each of the times. */
static inline gsize
hol_plan_count_values (const HolPlan *self)
{
  const GArray *times = self->protocol.times;

  return self->outcomes->len + (times != NULL ? (gsize) times->len * self->n_observables : 0);
}

static inline const HolOutcome *
hol_plan_get_outcome (const HolPlan *self, guint index)
{
  return &g_array_index (self->outcomes, HolOutcome, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolPlan, hol_plan_unref)
