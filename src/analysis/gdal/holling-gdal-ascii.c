/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The cells of an ESRI ASCII grid. GDAL reads a word that is no number as 0, and takes over 3
 * seconds for 4,000 × 4,000, so it is asked only for the header. */

#include "holling-gdal.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#define MAX_WORD 500

/* These keep the arithmetic of parse_plain() within 128 and 64 bits. */
#define MAX_DIGITS 27

/* As exact as strtod(), and several times as fast on the 20 digits that GDAL writes. */
static gboolean
parse_plain (const char *word, double *value)
{
#ifdef __SIZEOF_INT128__
  __extension__ unsigned __int128 digits = 0, quotient;
  guint64 divisor = 1;
  int n_digits = 0, n_decimals = 0, shift;
  const char *next = word + (*word == '-');

  for (; g_ascii_isdigit (*next); next++, n_digits++)
    digits = 10 * digits + (guint) (*next - '0');
  for (next += *next == '.'; g_ascii_isdigit (*next); next++, n_decimals++, divisor *= 5)
    digits = 10 * digits + (guint) (*next - '0');
  if (*next != '\0' || n_digits == 0 || n_digits + n_decimals > MAX_DIGITS)
    return FALSE;

  /* A remainder sets the last bit, so that the quotient is rounded only once. */
  shift = digits >> 64 != 0 ? __builtin_clzll (digits >> 64)
                            : 64 + __builtin_clzll ((guint64) digits | 1);
  quotient = (digits << shift) / divisor;
  quotient |= quotient * divisor != digits << shift;
  *value = ldexp (*word == '-' ? -(double) quotient : (double) quotient, -shift - n_decimals);
  return TRUE;
#else
  return FALSE;
#endif
}

static double
parse (const char *word)
{
  double value;
  char *end;

  if (parse_plain (word, &value))
    return value;
  if (g_ascii_strcasecmp (word, "null") == 0 || g_str_equal (word, "NA"))
    return NAN;

  value = g_ascii_strtod (word, &end);
  if (*end != '\0')
    hol_refuse (HOL_GDAL_STRAY_WORD, word);
  return value;
}

/* Returns FALSE at the end of the file, which DOS marked with a control character. */
static gboolean
read_word (FILE *file, char *word)
{
  gsize length = 0;

  for (int next; length < MAX_WORD && (next = getc_unlocked (file)) != EOF;)
    if (next > ' ')
      word[length++] = (char) (next == ',' ? '.' : next);
    else if (length > 0)
      break;
  word[length] = '\0';
  return length > 0;
}

void
hol_source_read_ascii_cells (HolSource *self, double no_data)
{
  g_autoptr (GRegex) key =
      g_regex_new ("^(n(cols|rows)|[xy]ll(corner|center)|cellsize|d[xy]|nodata_value)$",
                   G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
  FILE *file = fopen (self->path, "rb");
  char word[MAX_WORD + 1] = "";

  if (file == NULL)
    hol_refuse (HOL_GDAL_FAILED, g_strerror (errno));
  while (read_word (file, word) && g_regex_match (key, word, 0, NULL))
    read_word (file, word);

  for (gsize i = 0; i < (gsize) self->width * self->height; i++, read_word (file, word))
    {
      if (*word == '\0')
        hol_refuse (HOL_GDAL_CUT_SHORT, "");

      /* The code is often a float that the header has rounded another way. */
      self->cells[i] = parse (word);
      if (self->cells[i] == no_data
          || fabs (self->cells[i] - no_data) < 2 * FLT_EPSILON * fabs (no_data))
        self->cells[i] = NAN;
    }

  if (*word != '\0')
    hol_refuse (HOL_GDAL_STRAY_WORD, word);
  fclose (file);
}
