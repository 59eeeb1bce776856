/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "hol-client.h"
#include "hol-serve.h"

#include <engine/worker/hol-remote-model.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

static const struct
{
  const char *name;
  HolCommandFunc func;
} requests[] = {
  { "simulation", hol_serve_simulation },
  { "study", hol_serve_study },
  { "table", hol_serve_table },
  { "pixels", hol_serve_pixels },
};

static guint64
stamp_file (guint64 stamp, const char *path)
{
  GStatBuf status = { 0 };

  if (path != NULL)
    g_stat (path, &status);
  return 31 * stamp + status.st_ino + status.st_mtim.tv_nsec
         + (guint64) status.st_mtim.tv_sec * 1000000000;
}

/* Changes when a user's plugin or a listed model's file does, which this process cannot load again.
 */
static guint64
stamp_catalog (HolCatalog *catalog)
{
  g_auto (GStrv) binaries = hol_catalog_list_binaries (catalog);
  GPtrArray *models = hol_catalog_get_models (catalog);
  guint64 stamp = 0;

  for (GStrv binary = binaries; *binary != NULL; binary++)
    stamp = stamp_file (stamp, *binary);
  for (guint i = 0; i < models->len; i++)
    stamp = stamp_file (stamp, ((HolModel *) models->pdata[i])->path);
  return stamp;
}

static gboolean
perform (HolCommandFunc dispatch, GStrv words, GError **error)
{
  int n_words = (int) g_strv_length (words);

  if (n_words < 2 || g_chdir (words[0]) != 0)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("cannot work in %s: %s"), words[0],
                   g_strerror (errno));
      return FALSE;
    }

  for (guint i = 0; i < G_N_ELEMENTS (requests); i++)
    if (g_str_equal (words[1], requests[i].name))
      return requests[i].func (n_words - 1, words + 1, error);
  return dispatch (n_words, words, error);
}

static void
answer (HolCommandFunc dispatch, GStrv words, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  gboolean succeeded;

  hol_command_set_interrupt (cancellable);
  succeeded = perform (dispatch, words, &error);
  hol_command_allow_exit ();
  hol_command_set_interrupt (NULL);

  if (succeeded)
    hol_client_send_text (HOL_MESSAGE_DONE, NULL);
  else
    hol_client_send_text (error->domain == HOL_LOST_ERROR     ? HOL_MESSAGE_LOST
                          : hol_command_is_wrong_call (error) ? HOL_MESSAGE_WRONG_CALL
                                                              : HOL_MESSAGE_FAILED,
                          error->message);
}

void
hol_serve (HolCommandFunc dispatch)
{
  g_autoptr (HolCatalog) catalog = NULL;
  guint64 stamp;

  hol_client_connect ();
  hol_client_send_text (HOL_MESSAGE_DONE, HOL_VERSION);

  catalog = hol_command_load_catalog ();
  hol_command_keep_catalog (catalog);
  hol_remote_keep_spare (TRUE);
  stamp = stamp_catalog (catalog);

  for (;;)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_auto (GStrv) words = hol_client_receive (cancellable);

      if (words == NULL)
        break;

      /* A simulation that has begun goes on with the model that it has. */
      if (!hol_serve_continues_simulation (words) && stamp != stamp_catalog (catalog))
        hol_client_send_text (HOL_MESSAGE_STALE, NULL);
      else
        answer (dispatch, words, cancellable);
    }

  hol_serve_free_simulations ();
  hol_remote_keep_spare (FALSE);
  hol_command_keep_catalog (NULL);
}
