/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"

#include "hol-arguments.h"
#include "serve/hol-client.h"
#include "serve/hol-keywords.h"

#include <engine/study/hol-stored-study.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define PROGRESS_WIDTH 40
#define PROGRESS_DELAY (G_USEC_PER_SEC / 4)

/* This process's id while a command is at work. A child that a model forks has another. */
static pid_t busy_process;

/* A model that called exit (0) would otherwise pass half a run off as a whole one. */
static void
refuse_early_exit (void)
{
  if (getpid () != busy_process)
    return;

  fflush (NULL);
  hol_command_warn ("%s", _ ("a model called exit(), so the results are incomplete"));
  _exit (EXIT_FAILURE);
}

void
hol_command_allow_exit (void)
{
  busy_process = 0;
}

static void
forbid_exit (void)
{
  static gboolean is_watching;

  busy_process = getpid ();
  if (!is_watching)
    atexit (refuse_early_exit);
  is_watching = TRUE;
}

gboolean
hol_command_is_wrong_call (const GError *error)
{
  return error->domain == G_OPTION_ERROR
         || (error->domain == HOL_ERROR
             && (error->code == HOL_ERROR_INVALID || error->code == HOL_ERROR_UNKNOWN
                 || error->code == HOL_ERROR_LIMIT));
}

GStrv
hol_command_parse (
    const HolUsage *usage, const GOptionEntry *entries, int argc, char **argv, GError **error)
{
  g_autofree char *name = g_strconcat ("holling ", argv[0], NULL);
  g_autofree char *example = g_strdup_printf (_ ("Example:\n  %s\n"), usage->example);
  g_autoptr (GOptionContext) context = g_option_context_new (usage->operands);
  g_auto (GStrv) spelled =
      hol_client_is_connected () ? hol_keywords_to_arguments (entries, argv) : NULL;
  g_auto (GStrv) words = hol_arguments_prepare (entries, spelled != NULL ? spelled : argv, error);
  g_auto (GStrv) operands = NULL;
  const GOptionEntry rest[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands }, G_OPTION_ENTRY_NULL
  };
  guint n_operands;

  if (words == NULL)
    return NULL;
  g_set_prgname (name);
  g_option_context_set_summary (context, usage->summary);
  g_option_context_set_description (context, example);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, rest, NULL);
  if (!g_option_context_parse_strv (context, &words, error))
    {
      g_autofree char *cause = g_steal_pointer (&(*error)->message);

      (*error)->message = g_strdup_printf (_ ("%s; see \"%s --help\""), cause, name);
      return NULL;
    }

  /* Not before, since --help exits too. */
  forbid_exit ();

  n_operands = operands != NULL ? g_strv_length (operands) : 0;
  if (n_operands < usage->min_operands)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("%s needs %s, as in: %s"),
                 argv[0], usage->operands, usage->example);
  else if (operands != NULL && n_operands > usage->max_operands)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                 _ ("unexpected \"%s\"; see \"%s --help\""), operands[usage->max_operands], name);
  else
    return operands != NULL ? g_steal_pointer (&operands) : g_new0 (char *, 1);
  return NULL;
}

gboolean
hol_option_parse_number (
    const char *option, const char *text, double min, double *value, GError **error)
{
  if (text == NULL || (hol_parse_number (text, value) && *value >= min))
    return TRUE;

  if (isfinite (min))
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("%s takes a number of %s or more, not \"%s\""), option,
                 hol_format_number (min).text, text);
  else
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("%s takes a number, not \"%s\""), option, text);
  return FALSE;
}

gboolean
hol_option_parse_count (
    const char *option, const char *text, guint64 min, guint64 *value, GError **error)
{
  if (text == NULL || (hol_parse_count (text, value) && *value >= min))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s takes a whole number of %lu or more, not \"%s\""), option, (gulong) min,
               text);
  return FALSE;
}

gboolean
hol_option_refuse_form (const char *text, const char *form, GError **error)
{
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("\"%s\" is not of the form %s"),
               text, form);
  return FALSE;
}

gpointer
hol_option_parse_name (const char *text,
                       const HolList *list,
                       const char *unknown,
                       const char *form,
                       const char **rest,
                       GError **error)
{
  const char *equals = strchr (text, '=');
  g_autofree char *id = NULL;

  if (equals == NULL)
    {
      hol_option_refuse_form (text, form, error);
      return NULL;
    }

  id = g_strndup (text, equals - text);
  *rest = equals + 1;
  return hol_list_require (list, g_strstrip (id), unknown, error);
}

gboolean
hol_option_check_study (const char *path, GError **error)
{
  if (path == NULL || hol_study_has_ending (path))
    return TRUE;

  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
               _ ("--save writes a study, so %s must end in .holling"), path);
  return FALSE;
}

gboolean
hol_option_parse_length (const HolRecipe *recipe,
                         const char *steps,
                         const char *until,
                         guint64 *n_steps,
                         double *end,
                         GError **error)
{
  const HolSchema *schema = recipe->model->schema;

  if (steps != NULL && until != NULL)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("give --steps or --until, not both"));
      return FALSE;
    }

  *n_steps = G_MAXUINT64;
  *end = steps != NULL ? INFINITY : hol_values_get_end_time (schema, recipe->values);
  return hol_option_parse_count ("--steps", steps, 0, n_steps, error)
         && hol_option_parse_number (
             "--until", until, hol_values_get_start_time (schema, recipe->values), end, error);
}

static HolCatalog *kept_catalog;

void
hol_command_keep_catalog (HolCatalog *catalog)
{
  kept_catalog = catalog;
}

HolCatalog *
hol_command_load_catalog (void)
{
  return hol_command_load_catalog_to_open (NULL);
}

HolCatalog *
hol_command_load_catalog_to_open (const char *name)
{
  HolCatalog *catalog;
  GPtrArray *problems;

  if (kept_catalog != NULL)
    return hol_catalog_ref (kept_catalog);

  catalog = name != NULL ? hol_catalog_new_to_open (name) : hol_catalog_new ();
  problems = hol_catalog_get_problems (catalog);
  for (guint i = 0; i < problems->len; i++)
    hol_command_warn ("%s", (const char *) g_ptr_array_index (problems, i));
  return catalog;
}

HolModel *
hol_command_open_model (const char *name, GError **error)
{
  g_autoptr (HolCatalog) catalog = hol_command_load_catalog_to_open (name);

  return hol_catalog_open (catalog, name, error);
}

GPtrArray *
hol_command_open_models (HolCatalog *catalog, GStrv names, HolPaths *paths, GError **error)
{
  g_autoptr (GPtrArray) models = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_model_unref);

  for (; names != NULL && *names != NULL; names++)
    {
      HolModel *model = hol_catalog_open (catalog, *names, error);

      if (model == NULL)
        return NULL;
      g_ptr_array_add (models, model);
      hol_paths_add_input (paths, model->path);
    }
  return g_steal_pointer (&models);
}

static GCancellable *interrupt;
static int interrupting_signal = SIGINT;

/* Once its source is gone, GLib gives the signal its default action back. A terminal that closes
 * may hang up twice, which is no call for haste. */
static gboolean
on_interrupt (gpointer signal_number)
{
  g_atomic_int_set (&interrupting_signal, GPOINTER_TO_INT (signal_number));
  g_cancellable_cancel (interrupt);
  return GPOINTER_TO_INT (signal_number) == SIGHUP ? G_SOURCE_CONTINUE : G_SOURCE_REMOVE;
}

static gpointer
await_interrupt (gpointer cancellable)
{
  while (!g_cancellable_is_cancelled (cancellable))
    g_main_context_iteration (NULL, TRUE);
  return NULL;
}

GCancellable *
hol_command_get_interrupt (void)
{
  if (interrupt == NULL)
    {
      struct sigaction hangup;

      interrupt = g_cancellable_new ();
      g_cancellable_push_current (interrupt);
      g_unix_signal_add (SIGINT, on_interrupt, GINT_TO_POINTER (SIGINT));
      g_unix_signal_add (SIGTERM, on_interrupt, GINT_TO_POINTER (SIGTERM));

      /* Under nohup the work goes on. */
      if (sigaction (SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        g_unix_signal_add (SIGHUP, on_interrupt, GINT_TO_POINTER (SIGHUP));
      g_thread_unref (g_thread_new ("interrupt", await_interrupt, interrupt));
    }
  return interrupt;
}

void
hol_command_set_interrupt (GCancellable *cancellable)
{
  if (interrupt != NULL)
    g_cancellable_pop_current (interrupt);
  interrupt = cancellable;
  if (interrupt != NULL)
    g_cancellable_push_current (interrupt);
}

void
hol_command_end_by_signal (void)
{
  int signal_number = g_atomic_int_get (&interrupting_signal);

  signal (signal_number, SIG_DFL);
  raise (signal_number);
}

void
hol_command_warn (const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);

  if (hol_client_is_connected ())
    hol_client_send_text (HOL_MESSAGE_NOTE, message);
  else
    fprintf (stderr, "holling: %s\n", message);
}

void
hol_command_note_method (const HolModel *model, const double *values)
{
  g_autofree double *defaults = hol_values_new (model->schema);

  values = values != NULL ? values : defaults;
  if (model->system != NULL && hol_system_get_method (model->system, values) == HOL_METHOD_EULER)
    hol_command_warn (
        _ ("%s: taking Euler steps of %s, as meth=euler asks, so the results depend on dt"),
        model->schema->id,
        hol_format_number (hol_system_get_time_step (model->system, values)).text);

  for (guint i = 0; model->system != NULL && i < hol_system_get_remarks (model->system)->len; i++)
    hol_command_warn ("%s: %s", model->schema->id,
                      (const char *) hol_system_get_remarks (model->system)->pdata[i]);
}

void
hol_command_show_progress (double fraction)
{
  hol_command_show_progress_with_note (fraction, "");
}

void
hol_command_show_progress_with_note (double fraction, const char *note)
{
  static gint64 last_time;
  static gboolean is_shown;
  gint64 now = g_get_monotonic_time ();
  char bar[PROGRESS_WIDTH + 1] = "";

  if (hol_client_is_connected ())
    {
      hol_client_set_progress (fraction, note);
      return;
    }

  if (fraction >= 1)
    {
      if (is_shown)
        fputs ("\r\033[K", stderr);
      is_shown = FALSE;
      return;
    }

  /* Quick work shows no bar at all. */
  if (last_time == 0)
    last_time = now;
  if (now - last_time < PROGRESS_DELAY)
    return;

  last_time = now;
  is_shown = isatty (STDERR_FILENO);
  memset (bar, '#', (gsize) (MAX (fraction, 0) * PROGRESS_WIDTH));
  if (is_shown)
    fprintf (stderr, "\r[%-*s] %d%% %s\033[K", PROGRESS_WIDTH, bar, (int) (fraction * 100), note);
}

static void
on_progress (double fraction, gpointer unused)
{
  hol_command_show_progress (fraction);
}

const HolProgress *
hol_command_get_progress (void)
{
  static HolProgress progress = { .func = on_progress };

  progress.cancellable = hol_command_get_interrupt ();
  return &progress;
}
