/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-source.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>

#define MAX_BYTES ((gsize) 1024 * 1024)

/* How many characters of a long line are quoted on each side of a fault. */
#define CONTEXT 60

typedef struct
{
  char *text;
  gsize size;
  guint32 offsets[]; /* where each byte is in the text of the source */
} MadeLine;

struct _HolSource
{
  char *origin;
  char *text;
  gsize n_read;

  char *lines;
  guint32 *offsets; /* where each byte of the lines is in the text */
  gsize n_written;
  gsize size;

  GPtrArray *made_lines;
};

static void
free_made_line (gpointer line)
{
  g_free (((MadeLine *) line)->text);
  g_free (line);
}

HolSource *
hol_source_new (const char *text, const char *origin, GError **error)
{
  gsize length = strlen (text);
  HolSource *self;

  if (length > MAX_BYTES)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   _ ("%s: the equations are longer than the limit of 1 MiB"), origin);
      return NULL;
    }

  self = g_new0 (HolSource, 1);
  self->origin = g_strdup (origin);
  self->text = g_utf8_make_valid (text, -1);
  length = strlen (self->text);
  self->lines = g_new0 (char, length + 1);
  self->offsets = g_new0 (guint32, length + 1);
  self->size = length + 1;
  self->made_lines = g_ptr_array_new_with_free_func (free_made_line);
  return self;
}

void
hol_source_free (HolSource *self)
{
  g_ptr_array_unref (self->made_lines);
  g_free (self->origin);
  g_free (self->text);
  g_free (self->lines);
  g_free (self->offsets);
  g_free (self);
}

char *
hol_source_next_line (HolSource *self)
{
  char *line = self->lines + self->n_written;
  const char *next = self->text + self->n_read;

  if (*next == '\0')
    return NULL;

  for (;; next++)
    {
      while (*next == '\\')
        {
          const char *end = next + 1 + strspn (next + 1, " \t\r");

          if (*end != '\n')
            break;
          next = end + 1;
        }

      self->offsets[self->n_written++] = next - self->text;
      if (*next == '\n' || *next == '\0')
        break;

      /* Text pasted from a paper or a web page brings spaces that only look like the usual one. */
      self->lines[self->n_written - 1] = *next;
      if (strncmp (next, "\u00a0", 2) == 0)
        {
          self->lines[self->n_written - 1] = ' ';
          next++;
        }
    }

  self->n_read = next - self->text + (*next == '\n');
  return line;
}

char *
hol_source_add_line (HolSource *self, const char *text, const char *const *places)
{
  gsize size = strlen (text) + 1;
  MadeLine *line = g_malloc (sizeof *line + size * sizeof *line->offsets);

  line->text = g_strdup (text);
  line->size = size;
  for (gsize i = 0; i < size; i++)
    line->offsets[i] = self->offsets[places[i] - self->lines];
  g_ptr_array_add (self->made_lines, line);
  return line->text;
}

static const char *
locate (const HolSource *self, const char *at)
{
  for (guint i = 0; (guintptr) at - (guintptr) self->lines >= self->size; i++)
    {
      const MadeLine *line = g_ptr_array_index (self->made_lines, i);

      if ((guintptr) at - (guintptr) line->text < line->size)
        return self->text + line->offsets[at - line->text];
    }
  return self->text + self->offsets[at - self->lines];
}

guint
hol_source_get_line_number (const HolSource *self, const char *at)
{
  const char *end = locate (self, at);
  guint number = 1;

  for (const char *c = self->text; c < end; c++)
    number += *c == '\n';
  return number;
}

static void
append_excerpt (GString *message, const char *line, glong column)
{
  glong n_skipped = MAX (column - CONTEXT, 0);
  const char *next = g_utf8_offset_to_pointer (line, n_skipped);
  const char *lead = n_skipped > 0 ? "…" : "";
  int indent = (int) (column - n_skipped) + (n_skipped > 0);

  g_string_append_printf (message, "\n  %s", lead);
  for (glong i = n_skipped; *next != '\n' && *next != '\0'; i++, next = g_utf8_next_char (next))
    {
      gunichar c = g_utf8_get_char (next);

      if (i == column + CONTEXT)
        {
          g_string_append (message, "…");
          break;
        }
      g_string_append_unichar (message, g_unichar_isprint (c) ? c : ' ');
    }
  g_string_append_printf (message, "\n  %*s^", indent, "");
}

gboolean
hol_source_fail (const HolSource *self, const char *at, GError **error, const char *format, ...)
{
  g_autoptr (GString) message = g_string_new (self->origin);
  const char *line = NULL;
  glong column = 0;
  va_list args;

  if (at != NULL)
    {
      for (line = locate (self, at); line > self->text && line[-1] != '\n';)
        line--;
      column = g_utf8_pointer_to_offset (line, locate (self, at));
      g_string_append_printf (message, ":%u:%ld", hol_source_get_line_number (self, at),
                              column + 1);
    }

  g_string_append (message, ": ");
  va_start (args, format);
  g_string_append_vprintf (message, format, args);
  va_end (args);

  if (line != NULL)
    append_excerpt (message, line, column);
  g_set_error_literal (error, HOL_ERROR, HOL_ERROR_FILE, message->str);
  return FALSE;
}

gboolean
hol_source_fail_expecting (const HolSource *self, const char *at, const char *what, GError **error)
{
  gunichar found = g_utf8_get_char (hol_scan_spaces (&at));

  if (found == 0)
    /* Translators: here and in the next two, the first %s is a thing such as "a name". */
    return hol_source_fail (self, at, error, _ ("expected %s, but the line ends"), what);
  if (found < 128 && g_ascii_isprint (found))
    return hol_source_fail (self, at, error, _ ("expected %s, but found \"%c\""), what, *at);
  return hol_source_fail (
      self, at, error, _ ("expected %s, but found the character U+%04X; equations are plain ASCII"),
      what, found);
}

gboolean
hol_source_expect (const HolSource *self, const char **cursor, const char *text, GError **error)
{
  g_autofree char *quoted = NULL;

  if (hol_scan_text (cursor, text))
    return TRUE;

  quoted = g_strdup_printf ("\"%s\"", text);
  return hol_source_fail_expecting (self, *cursor, quoted, error);
}

gboolean
hol_source_expect_end (const HolSource *self, const char *cursor, GError **error)
{
  return *hol_scan_spaces (&cursor) == '\0'
         || hol_source_fail_expecting (self, cursor, _ ("the end of the line"), error);
}

gboolean
hol_source_read_count (const HolSource *self,
                       const char **cursor,
                       guint least,
                       guint most,
                       guint *count,
                       GError **error)
{
  const char *at = hol_scan_spaces (cursor);
  double value;

  if (!hol_scan_number (cursor, &value))
    return hol_source_fail_expecting (self, at, _ ("a whole number"), error);
  if (value < least || value > most || value != floor (value))
    return hol_source_fail (self, at, error, _ ("this must be a whole number from %u to %u"), least,
                            most);

  *count = (guint) value;
  return TRUE;
}

gboolean
hol_source_refuse (const HolSource *self, const char *at, const char *refusal, GError **error)
{
  return hol_source_fail (self, at, error, "%s", refusal);
}

gboolean
hol_source_fail_long_name (const HolSource *self, const char *at, GError **error)
{
  return hol_source_fail (self, at, error, _ ("this name passes the limit of %d characters"),
                          HOL_MAX_NAME_LENGTH);
}

gboolean
hol_source_fail_unknown (const HolSource *self,
                         const char *at,
                         const char *unknown,
                         const char *wrong,
                         const char *const *names,
                         GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *message = NULL;

  if (strlen (wrong) > HOL_MAX_NAME_LENGTH)
    return hol_source_fail_long_name (self, at, error);

  message = hol_fill_in_name (unknown, wrong);
  hol_set_unknown_error (&cause, wrong, names, "%s", message);
  return hol_source_fail (self, at, error, "%s", cause->message);
}

const char *
hol_scan_spaces (const char **cursor)
{
  while (!g_ascii_isgraph (**cursor) && g_unichar_isspace (g_utf8_get_char (*cursor)))
    *cursor = g_utf8_next_char (*cursor);
  return *cursor;
}

gboolean
hol_scan_text (const char **cursor, const char *text)
{
  /* Most calls ask for an operator that is not there. */
  if ((*hol_scan_spaces (cursor) != *text && g_ascii_ispunct (*text))
      || g_ascii_strncasecmp (*cursor, text, strlen (text)) != 0)
    return FALSE;

  *cursor += strlen (text);
  return TRUE;
}

gboolean
hol_scan_number (const char **cursor, double *value)
{
  const char *digits = hol_scan_spaces (cursor);
  char *end;

  /* strtod() would also take "nan", "inf" and hexadecimal. */
  digits += *digits == '-' || *digits == '+';
  if (!g_ascii_isdigit (digits[*digits == '.']) || g_ascii_strncasecmp (digits, "0x", 2) == 0)
    return FALSE;

  *value = g_ascii_strtod (*cursor, &end);
  if (!isfinite (*value))
    return FALSE;

  *cursor = end;
  return TRUE;
}

char *
hol_scan_name (const char **cursor)
{
  const char *start = hol_scan_spaces (cursor);

  if (!g_ascii_isalpha (*start) && *start != '_')
    return NULL;

  while (g_ascii_isalnum (**cursor) || **cursor == '_')
    (*cursor)++;
  return g_strndup (start, *cursor - start);
}
