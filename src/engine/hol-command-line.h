/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/experiment/hol-factor.h>
#include <engine/run/hol-branch.h>

/* Appends @option and a word, which is quoted if a POSIX shell would do anything with it. */
void hol_line_append (GString *line, const char *option, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Whether @param starts from a number other than its default, and from no file. */
gboolean hol_recipe_sets_value (const HolRecipe *self, const HolParam *param);

/* The options for what @recipe starts from: values, back end, and the files of its inputs. It does
 * not know those of its start grids, which are called after the grids. */
void hol_line_append_start (GString *line, const HolRecipe *recipe);

void hol_line_append_events (GString *line, const HolRecipe *recipe, guint n_events);

/* As --vary takes it. */
char *hol_factor_to_text (const HolFactor *factor);
void hol_line_append_factor (GString *line, const HolFactor *factor);

/* A line for a POSIX shell, in which `holling run` computes @branch again. @model is the id or path
 * to give it. Fails, with a clause that says why, for a run that no options describe. */
char *hol_branch_format_command (const HolBranch *branch, const char *model, GError **error);

/* The same for a run in a study, counted from 1. */
char *hol_format_replay_command (const char *study_path, guint run);
