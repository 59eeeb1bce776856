/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "hol-gdal.h"

#include "hol-gdal-status.h"

#include <dlfcn.h>
#include <glib/gi18n-lib.h>
#include <holling/holling.h>

#define MAX_REASON_LENGTH 300

/* Beside the plugins, wherever libholling is. */
static char *
find_program (void)
{
  Dl_info library = { .dli_fname = "" };
  g_autofree char *folder = NULL;

  dladdr ((gpointer) hol_plugin_get_type, &library);
  folder = g_path_get_dirname (library.dli_fname);
  return g_build_filename (folder, HOL_API_NAME, "holling-gdal", NULL);
}

GSubprocess *
hol_gdal_start (const char *job,
                const char *driver,
                GFile *file,
                gsize limit,
                const char *part,
                const char *name,
                GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autofree char *program = find_program ();
  g_autofree char *most = g_strdup_printf ("%" G_GSIZE_FORMAT, limit);
  g_autoptr (GError) failure = NULL;
  GSubprocess *process;

  g_return_val_if_fail (g_file_peek_path (file) != NULL, NULL);

  /* GDAL may link OpenBLAS, which sets memory aside for every core as it loads. */
  g_subprocess_launcher_setenv (launcher, "OPENBLAS_NUM_THREADS", "1", TRUE);
  process = g_subprocess_launcher_spawn (launcher, &failure, program, job, driver,
                                         g_file_peek_path (file), most, part, NULL);
  if (process == NULL)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("%s: GDAL could not be started: %s"), name,
                 failure->message);
  return process;
}

void
hol_gdal_refuse_reference (const char *name, GError **error)
{
  g_set_error (
      error, HOL_ERROR, HOL_ERROR_FILE,
      _ ("%s refers to other files or to an address, which Holling does not follow; save it as one GeoTIFF"),
      name);
}

gboolean
hol_gdal_finish (
    GSubprocess *process, gsize limit, const char *name, GCancellable *cancellable, GError **error)
{
  char said[MAX_REASON_LENGTH + 1] = "";
  g_autofree char *reason = NULL;
  int status;

  if (!g_subprocess_wait (process, cancellable, error))
    return FALSE;
  g_input_stream_read (g_subprocess_get_stderr_pipe (process), said, MAX_REASON_LENGTH, NULL, NULL);
  reason = g_utf8_make_valid (said, strcspn (said, "\n"));
  status = g_subprocess_get_if_exited (process) ? g_subprocess_get_exit_status (process) : -1;

  if (status == HOL_GDAL_NOT_OF_THAT_KIND)
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_FILE,
        _ ("%s: the file is damaged, has a password, or is not of the kind that its ending says; save it again, or rename it"),
        name);
  else if (status == HOL_GDAL_TOO_LARGE)
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_LIMIT,
        _ ("%s: unpacked, the file is larger than the limit of %u MiB; split it or thin it"), name,
        (guint) (limit >> 20));
  else if (status == HOL_GDAL_CUT_SHORT)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FILE,
                 _ ("%s: the file is cut short; copy or download it again"), name);
  else if (status == HOL_GDAL_REFERS_ELSEWHERE)
    hol_gdal_refuse_reference (name, error);
  else if (status == HOL_GDAL_TOO_MANY_CELLS)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("%s has %s cells, and a raster may have 1 to %u a side; crop it or coarsen it"),
                 name, reason, (guint) limit);
  else if (status == HOL_GDAL_NO_SUCH_PART && *reason == '\0')
    g_set_error (error, HOL_ERROR, HOL_ERROR_FILE, _ ("%s holds no grid of numbers"), name);
  else if (status == HOL_GDAL_NO_SUCH_PART)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("%s: choose one of its grids with FILE#PART; it has %s"), name, reason);
  else if (status == HOL_GDAL_NOT_A_GRID)
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_FILE,
        _ ("%s: its cells do not lie in even rows from west to east; resample it with gdalwarp"),
        name);
  else if (status == HOL_GDAL_TOO_WIDE)
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_LIMIT,
        _ ("%s covers too much of the Earth for a flat grid of squares; crop it to %u degrees each way"),
        name, HOL_GDAL_MAX_DEGREES);
  else if (status == HOL_GDAL_NOT_WRITTEN)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("cannot write %s: %s"), name, reason);
  else if (status == HOL_GDAL_STRAY_WORD)
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_FILE,
        _ ("%s: \"%.40s\" is no number, or comes after all the cells that the header counts"), name,
        reason);
  else if (status == -1)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("%s: the file is damaged, or takes too much memory to read"), name);
  else if (status != HOL_GDAL_DONE)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FILE, _ ("%s: GDAL cannot read all of the file: %s"),
                 name, reason);
  return status == HOL_GDAL_DONE;
}
