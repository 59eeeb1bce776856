/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-paths.h"

#include <engine/catalog/hol-catalog.h>
#include <engine/hol-progress.h>
#include <engine/hol-recipe.h>
#include <gio/gio.h>
#include <json-glib/json-glib.h>

/* A command returns FALSE with an error, which main() prints. The exit status is then 2 for a wrong
 * call (G_OPTION_ERROR, HOL_ERROR_INVALID, HOL_ERROR_UNKNOWN or HOL_ERROR_LIMIT), and otherwise 1.
 */
typedef gboolean (*HolCommandFunc) (int argc, char **argv, GError **error);

gboolean hol_command_list (int argc, char **argv, GError **error);
gboolean hol_command_describe (int argc, char **argv, GError **error);
gboolean hol_command_run (int argc, char **argv, GError **error);
gboolean hol_command_replay (int argc, char **argv, GError **error);
gboolean hol_command_compare (int argc, char **argv, GError **error);
gboolean hol_command_report (int argc, char **argv, GError **error);
gboolean hol_command_fit (int argc, char **argv, GError **error);
gboolean hol_command_calibrate (int argc, char **argv, GError **error);
gboolean hol_command_stats (int argc, char **argv, GError **error);
gboolean hol_command_diversity (int argc, char **argv, GError **error);
gboolean hol_command_equilibria (int argc, char **argv, GError **error);
gboolean hol_command_bifurcate (int argc, char **argv, GError **error);
gboolean hol_command_lyapunov (int argc, char **argv, GError **error);
gboolean hol_command_sweep (int argc, char **argv, GError **error);
gboolean hol_command_merge (int argc, char **argv, GError **error);
gboolean hol_command_new (int argc, char **argv, GError **error);
gboolean hol_command_check (int argc, char **argv, GError **error);

/* Whether the exit status for @error is 2. */
gboolean hol_command_is_wrong_call (const GError *error);

typedef struct
{
  const char *operands; /* such as "MODEL TABLE" */
  guint min_operands;
  guint max_operands;
  const char *summary;
  const char *example;
} HolUsage;

/* Reads the options, serves --help, and returns the operands. @argv starts with the command. */
GStrv hol_command_parse (
    const HolUsage *usage, const GOptionEntry *entries, int argc, char **argv, GError **error);

/* Reads the text of an option such as "--until", and leaves @value alone if @text is NULL. */
gboolean hol_option_parse_number (
    const char *option, const char *text, double min, double *value, GError **error);
gboolean hol_option_parse_count (
    const char *option, const char *text, guint64 min, guint64 *value, GError **error);

/* Reads "NAME=REST", and returns the item of @list with that id. @unknown is as for
 * hol_list_require(), and @rest points into @text. */
gpointer hol_option_parse_name (const char *text,
                                const HolList *list,
                                const char *unknown,
                                const char *form,
                                const char **rest,
                                GError **error);

/* Says that @text is not of the @form, such as "NAME=FILE", and returns FALSE. */
gboolean hol_option_refuse_form (const char *text, const char *form, GError **error);

#define HOL_SAVE_ENTRY(path)                                                                       \
  {                                                                                                \
    "save", 0, 0, G_OPTION_ARG_FILENAME, (path), N_ ("Save the results as a study"),               \
        "FILE.holling"                                                                             \
  }

/* Checks the name given to --save, which may be NULL. */
gboolean hol_option_check_study (const char *path, GError **error);

/* Reads --steps and --until, of which either may be NULL. A run ends at @n_steps or at @end. */
gboolean hol_option_parse_length (const HolRecipe *recipe,
                                  const char *steps,
                                  const char *until,
                                  guint64 *n_steps,
                                  double *end,
                                  GError **error);

/* These load the plugins, and warn of any that are broken. */
HolCatalog *hol_command_load_catalog (void);

/* The same, by hol_catalog_new_to_open(). */
HolCatalog *hol_command_load_catalog_to_open (const char *name);
HolModel *hol_command_open_model (const char *name, GError **error);

/* The models of --model, whose files become inputs among @paths. @names may be NULL. */
GPtrArray *
hol_command_open_models (HolCatalog *catalog, GStrv names, HolPaths *paths, GError **error);

/* Has those use @catalog, which the caller keeps, until this is called with NULL. */
void hol_command_keep_catalog (HolCatalog *catalog);

/* Cancelled by the first Ctrl-C or SIGTERM. A second one ends the process. It becomes the current
 * cancellable of the first thread to ask, which stops a model that is stuck there. */
GCancellable *hol_command_get_interrupt (void);

/* Puts @cancellable, which the caller keeps, in the place of the signals. */
void hol_command_set_interrupt (GCancellable *cancellable);

/* From the parsing of a command until this, exit() counts as a model's failure. */
void hol_command_allow_exit (void);

/* Ends the process by the signal that interrupted it, which tells a shell to stop its loop too. */
void hol_command_end_by_signal (void);

/* Prints "holling: " and a line on standard error, or tells the client. */
void hol_command_warn (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Says so if @model, with @values or else its defaults, asks for Euler steps. */
void hol_command_note_method (const HolModel *model, const double *values);

/* Shows how far long work has got, on a terminal only. Call it with 1 to clear the line. */
void hol_command_show_progress (double fraction);
void hol_command_show_progress_with_note (double fraction, const char *note);

/* Shows progress in that way, and is cancelled by the interrupt. */
const HolProgress *hol_command_get_progress (void);
