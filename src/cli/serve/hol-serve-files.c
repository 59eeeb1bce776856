/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads what a command has written, which R cannot do exactly or without other packages. */

#include "hol-client.h"
#include "hol-serve.h"

#include <cairo.h>
#include <csv.h>

#define MAX_EXACT_WHOLE 0x1p53

typedef struct
{
  GStringChunk *texts;
  GPtrArray *cells; /* row by row, with the header */
  guint width;
} Sheet;

static void
take_cell (void *text, size_t length, void *data)
{
  Sheet *sheet = data;

  g_ptr_array_add (sheet->cells,
                   g_string_chunk_insert_len (sheet->texts, length > 0 ? text : "", length));
}

static void
end_row (int last, void *data)
{
  Sheet *sheet = data;

  if (sheet->width == 0)
    sheet->width = sheet->cells->len;
}

static gboolean
parse_cell (const char *text, double *value)
{
  char *end;

  *value = g_ascii_strtod (g_str_equal (text, "NA") ? "nan" : text, &end);
  return *text != '\0' && *end == '\0';
}

static HolTag
choose_tag (const Sheet *sheet, guint column)
{
  HolTag tag = HOL_TAG_LONGS;

  for (guint i = sheet->width + column; i < sheet->cells->len; i += sheet->width)
    {
      const char *text = sheet->cells->pdata[i];
      double value;

      if (!parse_cell (text, &value))
        return HOL_TAG_TEXTS;
      if (text[strspn (text, "0123456789")] != '\0' || value >= MAX_EXACT_WHOLE)
        tag = HOL_TAG_DOUBLES;
    }
  return tag;
}

static void
add_column (HolPacket *packet, const Sheet *sheet, guint column)
{
  char **cells = (char **) sheet->cells->pdata + column;
  guint n_rows = sheet->cells->len / sheet->width - 1;
  HolTag tag = choose_tag (sheet, column);
  double *values = NULL;

  if (tag == HOL_TAG_TEXTS)
    hol_packet_add (packet, cells[0], tag, n_rows);
  else
    values = hol_packet_add_column (packet, cells[0], tag, n_rows);

  for (gsize row = 0; row < n_rows; row++)
    if (tag == HOL_TAG_TEXTS)
      hol_packet_put_text (packet, cells[(row + 1) * sheet->width]);
    else
      parse_cell (cells[(row + 1) * sheet->width], &values[row]);
}

gboolean
hol_packet_add_csv (HolPacket *self, const char *name, const char *path, GError **error)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (4096);
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  Sheet sheet = { texts, cells };
  g_autofree char *bytes = NULL;
  struct csv_parser parser;
  gsize size;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    {
      hol_packet_add (self, name, HOL_TAG_NULL, 0);
      return TRUE;
    }
  if (!g_file_get_contents (path, &bytes, &size, error))
    return FALSE;

  csv_init (&parser, 0);
  csv_parse (&parser, bytes, size, take_cell, end_row, &sheet);
  csv_fini (&parser, take_cell, end_row, &sheet);
  csv_free (&parser);

  hol_packet_add (self, name, HOL_TAG_TABLE, sheet.width);
  for (guint i = 0; i < sheet.width; i++)
    add_column (self, &sheet, i);
  return TRUE;
}

static GStrv
parse_path (int argc, char **argv, GError **error)
{
  const HolUsage usage = { "FILE", 1, 1, "", "" };

  return hol_command_parse (&usage, (const GOptionEntry[]){ G_OPTION_ENTRY_NULL }, argc, argv,
                            error);
}

gboolean
hol_serve_table (int argc, char **argv, GError **error)
{
  g_auto (GStrv) operands = parse_path (argc, argv, error);
  g_autoptr (HolPacket) packet = hol_packet_new ();

  if (operands == NULL || !hol_packet_add_csv (packet, NULL, operands[0], error))
    return FALSE;

  hol_client_send (HOL_MESSAGE_RESULT, packet);
  return TRUE;
}

/* A grid of 0xRRGGBB. Figures are opaque. */
static void
send_pixels (cairo_surface_t *image)
{
  g_autoptr (HolPacket) packet = hol_packet_new ();
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (image);
  guint height = cairo_image_surface_get_height (image);
  guint n_pixels = cairo_image_surface_get_width (image) * height;
  double *colors;

  hol_packet_add (packet, NULL, HOL_TAG_GRID, height);
  colors = hol_packet_add_column (packet, NULL, HOL_TAG_INTS, n_pixels);
  for (guint i = 0; i < n_pixels; i++)
    colors[i] = pixels[i] & 0xffffff;
  hol_client_send (HOL_MESSAGE_RESULT, packet);
}

gboolean
hol_serve_pixels (int argc, char **argv, GError **error)
{
  g_auto (GStrv) operands = parse_path (argc, argv, error);
  cairo_surface_t *image;
  cairo_status_t status;

  if (operands == NULL)
    return FALSE;

  image = cairo_image_surface_create_from_png (operands[0]);
  status = cairo_surface_status (image);
  if (status == CAIRO_STATUS_SUCCESS)
    send_pixels (image);
  else
    g_set_error_literal (error, HOL_ERROR, HOL_ERROR_FILE, cairo_status_to_string (status));
  cairo_surface_destroy (image);
  return status == CAIRO_STATUS_SUCCESS;
}
