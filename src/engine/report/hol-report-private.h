/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-outline.h"
#include "hol-report.h"

#include <engine/hol-command-line.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>

/* What the files that write up each kind of item share. */

#define HOL_REPORT_PART_LEVEL 4
#define HOL_REPORT_DIGITS 4

typedef struct
{
  HolArticle *article;
  HolCatalog *catalog;
  GPtrArray *given_models;
  GPtrArray *models; /* those that the items have used */

  const HolProgress *outer_progress;
  HolProgress progress; /* through the present item */
  guint n_items;
  guint item;

  /* Of the present study. */
  const char *path;
  const char *file_name; /* for commands */
  guint run;             /* how many there have been, with the present one */
  guint table;           /* likewise */
} HolReport;

/* The report keeps the model, and describes it. If it is missing or revised, the article says so,
 * and this returns NULL. */
HolModel *hol_report_use_model (HolReport *self, const HolStoredModel *stored);

/* The same for a recipe, and for one that is encoded in a setting, whose @text may be NULL. */
HolRecipe *hol_report_use_recipe (HolReport *self, const HolStoredRecipe *stored);
HolRecipe *hol_report_use_setting (HolReport *self, const char *text);

/* As a command takes it: by its id, or else by the name of its file. */
char *hol_report_name_model (HolReport *self, const HolModel *model);

/* "holling COMMAND MODEL". */
GString *hol_report_begin_command (HolReport *self, const char *command, const HolModel *model);

/* Starts the lines that write the present item's table to a file, and then "holling COMMAND MODEL
 * FILE" with the options that read it as it is. */
GString *
hol_report_begin_table_command (HolReport *self, const char *command, const HolModel *model);

/* Takes over @lines. */
void hol_report_add_commands (HolReport *self, GString *lines);

/* Says how @recipe differs from its model's defaults: its values, inputs and journal. */
void hol_report_add_recipe (HolReport *self, const HolRecipe *recipe);

/* Gives a parameter that is varied its default, so that it is not also said to be fixed. */
void hol_recipe_forget_value (HolRecipe *self, const char *id);

/* A table of each population's mean, least and greatest value. */
void hol_report_add_columns (HolReport *self, const HolSeries *table);

/* These fail only if they are cancelled, or the disk does. */
gboolean hol_report_add_run (HolReport *self, const HolStoredItem *item, GError **error);
gboolean hol_report_add_table (HolReport *self, const HolStoredItem *item, GError **error);
gboolean hol_report_add_sweep (HolReport *self, const HolStoredItem *item, GError **error);
gboolean hol_report_add_calibration (HolReport *self, const HolStoredItem *item, GError **error);
gboolean hol_report_add_diagram (HolReport *self, const HolStoredItem *item, GError **error);

static inline HolNumberText
hol_report_format (double value)
{
  return isnan (value) ? (HolNumberText){ "" } : hol_format_rounded (value, HOL_REPORT_DIGITS);
}
