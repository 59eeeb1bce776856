/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-plot-options.h"
#include "hol-table-options.h"

#include <analysis/fit/hol-fit-problem.h>
#include <engine/catalog/hol-model.h>

/* The options of `holling fit`, as they were typed. */
typedef struct
{
  HolTableOptions table;
  GStrv maps;
  GStrv inputs;
  GStrv separates;
  GStrv fixes;
  GStrv starts;
  GStrv bounds;
  GStrv rivals;
  char *noise;
  char *counts;
  char *residuals;
  char *zeros;
  char *group;
  char *from;
  char *to;
  char *origin;
  char *forecast;
  char *holdout;
  char *particles;
  char *seed;
  char *threads;
  char *curves;
  char *study;
  HolPlotOptions plot;
  gboolean json;
} HolFitOptions;

void hol_fit_options_clear (HolFitOptions *self);

/* hol-fit-columns.c. Reads the table and the inputs, and says which column is what. */
HolFitProblem *
hol_fit_options_read (HolFitOptions *self, const HolModel *model, const char *path, GError **error);

/* Gives that problem the rules and the settings. */
gboolean hol_fit_options_apply (const HolFitOptions *self, HolFitProblem *problem, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolFitOptions, hol_fit_options_clear)
