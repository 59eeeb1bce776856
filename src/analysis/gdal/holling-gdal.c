/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The only code that links GDAL; see hol-gdal.h.
 *
 *   holling-gdal sheet DRIVER PATH MAX_BYTES [SHEET]
 *
 * prints a line with the names of a workbook's sheets, a line with the index of the one wanted (or
 * one past the last), and then a line for each of its rows. Cells are between tabs, and quoted as
 * in CSV.
 *
 *   holling-gdal raster DRIVER PATH MAX_SIDE REQUEST
 *
 * prints a key file that describes one band, a zero byte, and the cells as doubles. The request is
 * a key file too: see hol-raster.c.
 *
 *   holling-gdal write GTiff PATH 0 REQUEST
 *
 * writes the bands that hol-tiff-file.c has spooled.
 *
 *   holling-gdal write netCDF PATH 0 REQUEST
 *
 * writes one cell in a place, from which to learn how CF describes that. */

#include "holling-gdal.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <gdal.h>
#include <glib.h>
#include <ogr_api.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

/* GDAL holds a whole sheet in memory. An honest one takes less than this for each unpacked byte,
 * but a few bytes can ask for any number of repeated cells. */
#define MEMORY_PER_BYTE 8
#define MEMORY_TO_SPARE ((guint64) 320 << 20)

#define DAYS_FROM_1900_TO_1904 1462
#define STYLES "xl/styles.xml"
#define MENDED_COPY "/vsimem/mended.xlsx"

void
hol_refuse (HolGdalStatus status, const char *detail)
{
  fprintf (stderr, "%.300s\n", detail);
  _exit (status);
}

/* GDAL goes on after an error, with part of the sheet. Rows that lack their numbers do no harm. */
static void CPL_STDCALL
stop_on_error (CPLErr severity, CPLErrorNum number, const char *message)
{
  if (severity < CE_Warning || g_str_has_prefix (message, "Invalid row"))
    return;
  if (number == CPLE_OutOfMemory)
    abort ();
  hol_refuse (HOL_GDAL_FAILED, message);
}

static guint64
measure_unpacked (const char *path)
{
  g_autofree char *archive = g_strconcat ("/vsizip/", path, NULL);
  char **members = VSIReadDirRecursive (archive);
  VSIStatBufL status;
  guint64 size = VSIStatL (path, &status) == 0 ? status.st_size : 0;

  for (guint i = 0; members != NULL && members[i] != NULL; i++)
    {
      g_autofree char *member = g_build_filename (archive, members[i], NULL);

      if (VSIStatL (member, &status) == 0)
        size += MIN ((guint64) status.st_size, G_MAXUINT32);
    }
  CSLDestroy (members);
  return size;
}

void
hol_limit_memory (guint64 more)
{
  g_autofree char *status = NULL;
  const char *used;
  struct rlimit limit;

  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
  if (!g_file_get_contents ("/proc/self/status", &status, NULL, NULL)
      || (used = strstr (status, "VmData:")) == NULL || getrlimit (RLIMIT_DATA, &limit) != 0)
    return;
  more += 1024 * g_ascii_strtoull (used + strlen ("VmData:"), NULL, 10);
  limit.rlim_cur = MIN (limit.rlim_cur, more);
  setrlimit (RLIMIT_DATA, &limit);
}

static GString *
read_member (const char *path, const char *name)
{
  g_autofree char *member = g_strconcat ("/vsizip/", path, "/", name, NULL);
  GByte *bytes = NULL;
  vsi_l_offset length = 0;
  GString *text;

  CPLPushErrorHandler (CPLQuietErrorHandler);
  if (!VSIIngestFile (NULL, member, &bytes, &length, -1))
    length = 0;
  CPLPopErrorHandler ();
  text = g_string_new_len ((char *) bytes, (gssize) length);
  VSIFree (bytes);
  return text;
}

/* Excel for the Mac counted days from 1904, which GDAL does not heed. */
static gboolean
counts_from_1904 (const char *path)
{
  g_autoptr (GString) xml = read_member (path, "xl/workbook.xml");

  return g_regex_match_simple ("date1904=[\"'](1|true)", xml->str, G_REGEX_RAW, 0);
}

/* GDAL knows a date only by "dd" or "yy" in its format, and a time of day by "hh". Of hours that
 * run on past 24, it drops the days, so those stay numbers. */
static gboolean
mend_format (const GMatchInfo *match, GString *styles, gpointer unused)
{
  g_autoptr (GRegex) literal = g_regex_new (
      "&quot;.*?&quot;|[\\\\_*].|\\[(?![hms]+]).*?]|&\\w+;|general", G_REGEX_RAW, 0, NULL);
  g_autofree char *format = g_match_info_fetch (match, 0);
  g_autofree char *lower = g_ascii_strdown (format, -1);
  g_autofree char *bare = g_regex_replace_literal (literal, lower, -1, 0, "", 0, NULL);
  gboolean has_day = strpbrk (bare, "dy") != NULL, has_hour = strchr (bare, 'h') != NULL;

  if (strchr (bare, '[') != NULL || (!has_day && !has_hour))
    g_string_append (styles,
                     g_regex_match_simple ("dd|yy|hh", lower, G_REGEX_RAW, 0) ? "General" : format);
  else if (has_day)
    g_string_append (styles, has_hour ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd");
  else
    g_string_append (styles, "hh:mm:ss");
  return FALSE;
}

/* Returns the path of a copy in memory whose formats GDAL understands, or @path if none is needed.
 */
static const char *
mend_formats (const char *path)
{
  g_autoptr (GRegex) format = g_regex_new ("(?<=formatCode=\")[^\"]+", G_REGEX_RAW, 0, NULL);
  g_autoptr (GString) styles = read_member (path, STYLES);
  g_autofree char *mended =
      g_regex_replace_eval (format, styles->str, -1, 0, 0, mend_format, NULL, NULL);
  g_autofree char *archive = g_strconcat ("/vsizip/", path, NULL);
  char **members;
  void *copy;

  if (mended == NULL || g_str_equal (mended, styles->str))
    return path;
  members = VSIReadDirRecursive (archive);
  copy = CPLCreateZip (MENDED_COPY, NULL);
  for (guint i = 0; members[i] != NULL; i++)
    if (g_str_has_suffix (members[i], ".xml") || g_str_has_suffix (members[i], ".rels"))
      {
        g_autoptr (GString) text = g_str_equal (members[i], STYLES)
                                       ? g_string_new (mended)
                                       : read_member (path, members[i]);

        CPLCreateFileInZip (copy, members[i], (char *[]){ "COMPRESSED=NO", NULL });
        CPLWriteFileInZip (copy, text->str, (int) text->len);
        CPLCloseFileInZip (copy);
      }
  CPLCloseZip (copy);
  CSLDestroy (members);
  return MENDED_COPY;
}

/* Prints a date as GDAL gives it, 2024/03/13, as 2024-03-13. Returns what follows it. */
static const char *
print_date (const char *text, guint days_late)
{
  GDate date = { 0 };
  int year, month, day;

  if (strspn (text, "0123456789/") != 10 || text[4] != '/' || text[7] != '/')
    return text;
  year = atoi (text);
  month = atoi (text + 5);
  day = atoi (text + 8);
  if (month > 12 || !g_date_valid_dmy (day, month, year))
    return text;
  g_date_set_dmy (&date, day, month, year);
  g_date_add_days (&date, days_late);
  printf ("%04d-%02d-%02d", g_date_get_year (&date), g_date_get_month (&date),
          g_date_get_day (&date));
  return text + 10;
}

/* OpenDocument keeps a time of day as PT13H30M00S. */
static const char *
print_clock (const char *text)
{
  char hours[8], minutes[3], seconds[16];
  int length = 0;

  if (*text != 'P'
      || sscanf (text, "PT%7[0-9]H%2[0-9]M%15[0-9.]S%n", hours, minutes, seconds, &length) != 3
      || length == 0)
    return text;
  printf ("%s:%s:%s", hours, minutes, seconds);
  return text + length;
}

static void
print_text (const char *text, gboolean is_quoted)
{
  for (; *text != '\0'; text++)
    {
      putchar_unlocked (g_ascii_iscntrl (*text) ? ' ' : *text);
      if (*text == '"' && is_quoted)
        putchar_unlocked ('"');
    }
}

static void
print_rows (OGRLayerH layer, guint days_late)
{
  for (OGRFeatureH row; (row = OGR_L_GetNextFeature (layer)) != NULL; OGR_F_Destroy (row))
    {
      for (int i = 0; i < OGR_F_GetFieldCount (row); i++)
        {
          const char *text = OGR_F_GetFieldAsString (row, i);
          const char *quote = strchr (text, '"') != NULL ? "\"" : "";

          fputs (i > 0 ? "\t" : "", stdout);
          fputs (quote, stdout);
          print_text (print_clock (print_date (text, days_late)), TRUE);
          fputs (quote, stdout);
        }
      putchar ('\n');
    }
}

/* By its name, in any letter case, or else by its number. */
static int
find_sheet (GDALDatasetH book, const char *wanted)
{
  int n_sheets = GDALDatasetGetLayerCount (book);
  g_autofree char *folded = g_utf8_casefold (wanted, -1);
  guint64 number;

  for (int i = 0; i < n_sheets; i++)
    {
      g_autofree char *name = g_utf8_make_valid (OGR_L_GetName (GDALDatasetGetLayer (book, i)), -1);
      g_autofree char *other = g_utf8_casefold (g_strstrip (name), -1);

      if (g_str_equal (folded, other))
        return i;
    }
  return g_ascii_string_to_unsigned (wanted, 10, 1, MAX (n_sheets, 1), &number, NULL)
             ? (int) number - 1
             : n_sheets;
}

static HolGdalStatus
print_sheet (const char *driver, const char *path, const char *wanted)
{
  g_autofree char *headers = g_strdup_printf ("OGR_%s_HEADERS", driver);
  g_autofree char *types = g_strdup_printf ("OGR_%s_FIELD_TYPES", driver);
  g_autofree char *name = g_utf8_make_valid (wanted != NULL ? wanted : "", -1);
  gboolean is_xlsx = g_str_equal (driver, "XLSX");
  GDALDatasetH book;
  int sheet;

  /* Holling finds the header and the kinds of the columns itself, as it does in text. */
  CPLSetConfigOption (headers, "DISABLE");
  CPLSetConfigOption (types, "STRING");
  book = GDALOpenEx (is_xlsx ? mend_formats (path) : path, GDAL_OF_VECTOR,
                     (const char *[]){ driver, NULL }, NULL, (const char *[]){ NULL });
  if (book == NULL)
    return HOL_GDAL_NOT_OF_THAT_KIND;

  for (int i = 0; i < GDALDatasetGetLayerCount (book); i++)
    {
      fputs (i > 0 ? "\t" : "", stdout);
      print_text (OGR_L_GetName (GDALDatasetGetLayer (book, i)), FALSE);
    }
  sheet = wanted != NULL ? find_sheet (book, g_strstrip (name)) : 0;
  printf ("\n%d\n", sheet);
  if (sheet < GDALDatasetGetLayerCount (book))
    print_rows (GDALDatasetGetLayer (book, sheet),
                is_xlsx && counts_from_1904 (path) ? DAYS_FROM_1900_TO_1904 : 0);
  return fflush (stdout) == 0 ? HOL_GDAL_DONE : HOL_GDAL_FAILED;
}

int
main (int argc, char **argv)
{
  guint64 size;

  /* GDAL takes names that start with /vsi for archives and addresses. */
  if (argc < 5 || g_str_has_prefix (argv[3], "/vsi"))
    return HOL_GDAL_NOT_OF_THAT_KIND;

  CPLSetErrorHandler (CPLQuietErrorHandler);
  CPLSetConfigOption ("CPL_DEBUG", "OFF");
  GDALAllRegister ();
  if (g_str_equal (argv[1], "write") && argc > 5)
    _exit ((g_str_equal (argv[2], "netCDF") ? hol_write_netcdf_sample : hol_write_tiff) (argv[3],
                                                                                         argv[5]));
  if (g_str_equal (argv[1], "raster") && argc > 5)
    _exit (hol_print_raster (argv[2], argv[3], g_ascii_strtoull (argv[4], NULL, 10), argv[5]));

  size = measure_unpacked (argv[3]);
  if (size > g_ascii_strtoull (argv[4], NULL, 10))
    return HOL_GDAL_TOO_LARGE;
  hol_limit_memory (MEMORY_TO_SPARE + MEMORY_PER_BYTE * size);

  CPLSetErrorHandler (stop_on_error);
  _exit (print_sheet (argv[2], argv[3], argv[5]));
}
