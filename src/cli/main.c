/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "hol-command.h"
#include "hol-output.h"
#include "serve/hol-serve.h"

#include <engine/catalog/hol-installation.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define EXIT_WRONG_CALL 2

static const struct
{
  const char *name;
  HolCommandFunc func;
  const char *summary;
} commands[] = {
  { "list", hol_command_list, N_ ("List the models") },
  { "describe", hol_command_describe,
    N_ ("Show a model's parameters, presets, observables and tools") },
  { "run", hol_command_run, N_ ("Run a model, and print its observables as CSV") },
  { "replay", hol_command_replay, N_ ("Compute a saved run again, and check it") },
  { "report", hol_command_report, N_ ("Write a study up as HTML or Markdown") },
  { "compare", hol_command_compare, N_ ("Set models, tables and studies side by side") },
  { "fit", hol_command_fit, N_ ("Fit an ODE model to a table") },
  { "calibrate", hol_command_calibrate, N_ ("Estimate any model's parameters from a table") },
  { "stats", hol_command_stats, N_ ("Describe the populations in a table") },
  { "diversity", hol_command_diversity, N_ ("Print the diversity of each site in a table") },
  { "equilibria", hol_command_equilibria, N_ ("Find the equilibria of an ODE model") },
  { "bifurcate", hol_command_bifurcate, N_ ("Find the tipping points of an ODE or a map") },
  { "lyapunov", hol_command_lyapunov, N_ ("Find the Lyapunov exponents of an ODE or a map") },
  { "sweep", hol_command_sweep, N_ ("Run a model many times, over seeds and parameters") },
  { "merge", hol_command_merge, N_ ("Gather a sweep's results into its tables") },
  { "new", hol_command_new, N_ ("Start a model of your own from a template") },
  { "check", hol_command_check, N_ ("Test that a model's runs are exactly repeatable") },
};

static gboolean
print_help (GError **error)
{
  g_autoptr (GString) text = g_string_new (_ (
      "Usage:\n  holling [COMMAND] [OPTION…]\n\n"
      "A workbench for predator-prey and ecosystem models. With no command, it opens its window.\n\n"
      "Commands:\n"));

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (text, "  %-10s %s\n", commands[i].name, _ (commands[i].summary));

  g_string_append (
      text,
      _ ("\nExample:\n  holling run lotka-volterra --until 50 --plot cycles.svg\n\n"
         "\"holling COMMAND --help\" gives a command's options, and \"holling --version\" the version.\n"));
  return hol_output_text (NULL, text, error);
}

static gboolean
print_version (GError **error)
{
  g_autoptr (GString) text = g_string_new ("holling " HOL_VERSION "\n");

  return hol_output_text (NULL, text, error);
}

/* The window is a program of its own, so that this one needs no GTK. */
static gboolean
open_workbench (GError **error)
{
  g_autofree char *self = g_file_read_link ("/proc/self/exe", error);
  g_autofree char *folder = NULL;
  g_autofree char *workbench = NULL;

  if (self == NULL)
    return FALSE;

  folder = g_path_get_dirname (self);
  workbench = g_build_filename (folder, "holling-workbench", NULL);
  execl (workbench, workbench, NULL);

  g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
               _ ("cannot start %s: %s; \"holling --help\" lists what works without it"), workbench,
               g_strerror (errno));
  return FALSE;
}

static gboolean
dispatch (int argc, char **argv, GError **error)
{
  const char *names[G_N_ELEMENTS (commands) + 1] = { NULL };

  if (argc < 2)
    return open_workbench (error);
  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, argv[1]))
    return print_help (error);
  if (g_str_equal (argv[1], "--version"))
    return print_version (error);

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      if (g_str_equal (argv[1], commands[i].name))
        return commands[i].func (argc - 1, argv + 1, error);
      names[i] = commands[i].name;
    }

  hol_set_unknown_error (error, argv[1], names, _ ("no command \"%s\""), argv[1]);
  return FALSE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  gboolean succeeded;

  hol_installation_set_language ();

  /* These become errors of the write, so that the other files are still closed properly. */
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);

  if (argc == 2 && g_str_equal (argv[1], "--serve"))
    {
      hol_serve (dispatch);
      return EXIT_SUCCESS;
    }

  succeeded = dispatch (argc, argv, &error);
  hol_command_allow_exit ();

  /* A reader that closes the pipe, as head does, has had all that it wants. */
  if (succeeded || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    return EXIT_SUCCESS;

  hol_command_show_progress (1);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    hol_command_end_by_signal ();

  hol_command_warn ("%s", error->message);
  return hol_command_is_wrong_call (error) ? EXIT_WRONG_CALL : EXIT_FAILURE;
}
