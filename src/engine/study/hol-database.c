/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-database.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <holling/holling.h>

/* Files are replaced and never changed, so they need no locks, which some file servers lack. */
#define VFS_WITHOUT_LOCKS "unix-none"

void
hol_database_fail_damaged (HolDatabase *self, const char *detail)
{
  if (self->error != NULL)
    return;

  g_set_error (&self->error, HOL_ERROR, HOL_ERROR_FILE, _ ("%s is damaged (%s)"), self->name,
               detail);
  self->is_damaged = TRUE;
}

GError *
hol_database_steal_damage (HolDatabase *self)
{
  GError *damage = self->is_damaged ? g_steal_pointer (&self->error) : NULL;

  self->is_damaged = FALSE;
  return damage;
}

static void
check (HolDatabase *self, int status)
{
  int code = errno;
  gboolean is_system = status == SQLITE_CANTOPEN
                       || (status == SQLITE_IOERR
                           && sqlite3_extended_errcode (self->handle) != SQLITE_IOERR_SHORT_READ);
  const char *cause;

  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE || self->error != NULL)
    return;

  if (sqlite3_system_errno (self->handle) != 0)
    code = sqlite3_system_errno (self->handle);
  cause = status == SQLITE_FULL    ? g_strerror (ENOSPC)
          : is_system && code != 0 ? g_strerror (code)
                                   : sqlite3_errmsg (self->handle);

  if (self->is_writing)
    g_set_error (&self->error, HOL_ERROR, HOL_ERROR_FAILED, _ ("cannot write %s: %s"), self->name,
                 cause);
  else if (is_system)
    g_set_error (&self->error, HOL_ERROR, HOL_ERROR_FILE, _ ("cannot read %s: %s"), self->name,
                 cause);
  else
    hol_database_fail_damaged (self, cause);
}

void
hol_database_open (HolDatabase *self, const char *path, const char *name, gboolean is_writing)
{
  /* As immutable, a file that was put in WAL mode is read with no log beside it. */
  g_autofree char *escaped = g_uri_escape_string (path, "/", FALSE);
  g_autofree char *uri = g_strconcat ("file://", escaped, is_writing ? "" : "?immutable=1", NULL);

  *self = (HolDatabase){ .name = g_strdup (name), .is_writing = is_writing };
  check (self, sqlite3_open_v2 (uri, &self->handle,
                                SQLITE_OPEN_URI
                                    | (is_writing ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY),
                                VFS_WITHOUT_LOCKS));
  if (self->error != NULL || is_writing)
    return;

  sqlite3_db_config (self->handle, SQLITE_DBCONFIG_ENABLE_VIEW, FALSE, NULL);
  sqlite3_db_config (self->handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, FALSE, NULL);
  sqlite3_db_config (self->handle, SQLITE_DBCONFIG_DQS_DML, FALSE, NULL);
  sqlite3_drop_modules (self->handle, NULL);
  hol_database_run_script (self, "PRAGMA cell_size_check = ON");

  /* It stays read-only, but SQLite then reads what is left of a file that is cut short. */
  sqlite3_db_config (self->handle, SQLITE_DBCONFIG_WRITABLE_SCHEMA, TRUE, NULL);
}

gboolean
hol_database_close (HolDatabase *self, GError **error)
{
  sqlite3_close (self->handle);
  g_free (self->name);
  if (self->error == NULL)
    return TRUE;

  g_propagate_error (error, self->error);
  return FALSE;
}

void
hol_database_run_script (HolDatabase *self, const char *sql)
{
  if (self->error == NULL)
    check (self, sqlite3_exec (self->handle, sql, NULL, NULL, NULL));
}

static int
bind (sqlite3_stmt *statement, int number, char type, va_list *args)
{
  gconstpointer bytes;

  switch (type)
    {
    case 'i':
      return sqlite3_bind_int64 (statement, number, va_arg (*args, gint64));
    case 'd':
      return sqlite3_bind_double (statement, number, va_arg (*args, double));
    case 's':
      return sqlite3_bind_text (statement, number, va_arg (*args, const char *), -1, SQLITE_STATIC);
    default:
      bytes = va_arg (*args, gconstpointer);
      return sqlite3_bind_blob64 (statement, number, bytes, va_arg (*args, gsize), SQLITE_STATIC);
    }
}

static sqlite3_stmt *
prepare (HolDatabase *self, const char *sql, const char *types, va_list *args)
{
  sqlite3_stmt *statement = NULL;

  if (self->error == NULL)
    check (self, sqlite3_prepare_v2 (self->handle, sql, -1, &statement, NULL));
  for (int i = 0; self->error == NULL && types[i] != '\0'; i++)
    check (self, bind (statement, i + 1, types[i], args));
  return statement;
}

sqlite3_stmt *
hol_database_query (HolDatabase *self, const char *sql, const char *types, ...)
{
  sqlite3_stmt *statement;
  va_list args;

  va_start (args, types);
  statement = prepare (self, sql, types, &args);
  va_end (args);
  return statement;
}

void
hol_database_run (HolDatabase *self, const char *sql, const char *types, ...)
{
  g_autoptr (sqlite3_stmt) statement = NULL;
  va_list args;

  va_start (args, types);
  statement = prepare (self, sql, types, &args);
  va_end (args);
  hol_database_next (self, statement);
}

gboolean
hol_database_next (HolDatabase *self, sqlite3_stmt *query)
{
  int status = self->error == NULL ? sqlite3_step (query) : SQLITE_DONE;

  check (self, status);
  return status == SQLITE_ROW;
}
