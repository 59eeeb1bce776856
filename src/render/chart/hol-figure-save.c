/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-figure-private.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <holling/host/hol-draft.h>
#include <holling/host/hol-text.h>
#include <unistd.h>
#include <zlib.h>

#define FONT_FAMILY "Helvetica, Arial, sans-serif"
#define PIXELS_PER_POINT (300 / 72.0)
#define PREVIEW_PIXELS 1000

/* In ems. */
#define TITLE_MARGIN 0.5
#define TITLE_LINE_HEIGHT 1.35

/* The signature, and the chunk that must come first. */
#define PNG_HEADER_BYTES 33

/* Lengths are in points. */
typedef struct
{
  const HolFigure *figure;
  double em;
  double width;
  double height;
  GPtrArray *title_lines;
  double title_height;
  double pixels_per_point;
  GString *bytes;
} Export;

typedef cairo_status_t (*ExportFunc) (Export *export);

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_string_append_len (bytes, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

PangoContext *
hol_figure_create_text_context (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  PangoFontDescription *font = pango_font_description_from_string (FONT_FAMILY);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  pango_context_set_font_description (context, font);

  cairo_font_options_destroy (options);
  pango_font_description_free (font);
  return context;
}

static GPtrArray *
wrap_title (const char *title, double width, double em)
{
  PangoContext *context = hol_figure_create_text_context ();
  g_autoptr (PangoLayout) layout = pango_layout_new (context);
  PangoFontDescription *font = pango_font_description_from_string ("Bold");
  g_autofree char *text = g_strstrip (g_utf8_make_valid (title != NULL ? title : "", -1));
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);

  pango_font_description_set_absolute_size (font, em * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_width (layout, (int) (width * PANGO_SCALE));
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_text (layout, text, -1);
  for (int i = 0; *text != '\0' && i < pango_layout_get_line_count (layout); i++)
    {
      const PangoLayoutLine *line = pango_layout_get_line_readonly (layout, i);

      g_ptr_array_add (lines, g_strchomp (g_strndup (text + line->start_index, line->length)));
    }

  pango_font_description_free (font);
  g_object_unref (context);
  return lines;
}

static void
draw_title (const Export *export, HolChartCanvas *canvas)
{
  for (guint i = 0; i < export->title_lines->len; i++)
    hol_chart_canvas_write (canvas, export->title_lines->pdata[i], export->width / 2,
                            (TITLE_MARGIN + (i + 0.5) * TITLE_LINE_HEIGHT) * export->em,
                            (HolTextStyle){ canvas->colors->text, .align = 0.5, .is_bold = TRUE });
}

static cairo_status_t
draw (const Export *export, cairo_surface_t *surface, GString *svg_text)
{
  PangoContext *context = hol_figure_create_text_context ();
  cairo_t *cr = cairo_create (surface);
  HolChartCanvas *canvas =
      hol_chart_canvas_new (cr, context, HOL_THEME_PAPER, export->em, export->pixels_per_point);
  cairo_status_t status;

  canvas->svg_text = svg_text;
  g_ptr_array_unref (hol_figure_draw_below (export->figure, canvas, export->title_height,
                                            export->width, export->height));
  draw_title (export, canvas);
  status = cairo_status (cr);

  hol_chart_canvas_free (canvas);
  cairo_destroy (cr);
  g_object_unref (context);
  return status;
}

static cairo_status_t
export_svg (Export *export)
{
  cairo_surface_t *surface = cairo_svg_surface_create_for_stream (append_bytes, export->bytes,
                                                                  export->width, export->height);
  g_autoptr (GString) text = g_string_new (NULL);
  cairo_status_t status;

  g_string_printf (text, "<g font-family=\"" FONT_FAMILY "\" font-size=\"%s\">\n",
                   hol_format_number (export->em).text);
  cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PT);
  status = draw (export, surface, text);
  cairo_surface_destroy (surface);

  g_string_append (text, "</g>\n</svg>");
  g_string_replace (export->bytes, "</svg>", text->str, 1);
  return status;
}

static cairo_status_t
export_pdf (Export *export)
{
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream (append_bytes, export->bytes,
                                                                  export->width, export->height);
  cairo_status_t status = draw (export, surface, NULL);

  cairo_surface_destroy (surface);
  return status;
}

/* Cairo writes no resolution, without which a word processor would place it three times too wide.
 */
static void
insert_resolution (const Export *export)
{
  guint32 per_metre = GUINT32_TO_BE (lround (1000 * HOL_POINTS_PER_MM * export->pixels_per_point));
  guint8 chunk[21] = { 0, 0, 0, 9, 'p', 'H', 'Y', 's', [16] = 1 };
  guint32 checksum;

  memcpy (chunk + 8, &per_metre, sizeof per_metre);
  memcpy (chunk + 12, &per_metre, sizeof per_metre);
  checksum = GUINT32_TO_BE (crc32 (0, chunk + 4, 13));
  memcpy (chunk + 17, &checksum, sizeof checksum);
  g_string_insert_len (export->bytes, PNG_HEADER_BYTES, (const char *) chunk, sizeof chunk);
}

static cairo_status_t
export_png (Export *export)
{
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, lround (export->width * export->pixels_per_point),
      lround (export->height * export->pixels_per_point));
  cairo_status_t status;

  cairo_surface_set_device_scale (surface, export->pixels_per_point, export->pixels_per_point);
  status = draw (export, surface, NULL);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, export->bytes);
  if (status == CAIRO_STATUS_SUCCESS)
    insert_resolution (export);

  cairo_surface_destroy (surface);
  return status;
}

static ExportFunc
find_format (const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  if (g_str_has_suffix (lower, ".svg"))
    return export_svg;
  if (g_str_has_suffix (lower, ".pdf"))
    return export_pdf;
  return g_str_has_suffix (lower, ".png") ? export_png : NULL;
}

static gboolean
refuse (const char *path, HolError code, const char *cause, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, HOL_ERROR, code, _ ("%s: cannot save the figure: %s"), name, cause);
  return FALSE;
}

gboolean
hol_figure_check_path (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (find_format (path) == NULL)
    return refuse (path, HOL_ERROR_INVALID, _ ("the name must end in .svg, .pdf or .png"), error);
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return refuse (path, HOL_ERROR_FAILED, g_strerror (EISDIR), error);
  if (g_access (path, W_OK) != 0 && g_access (folder, W_OK | X_OK) != 0)
    return refuse (path, HOL_ERROR_FAILED, g_strerror (errno), error);
  return TRUE;
}

/* With @max_pixels, neither side has more; otherwise it is 0. */
static GString *
export_as (ExportFunc format,
           const HolFigure *self,
           const HolFigureStyle *style,
           double max_pixels,
           GError **error)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (HolFigure) figure =
      hol_figure_style_check (style, error) ? hol_figure_arrange (self, style, error) : NULL;
  Export export = { figure, hol_figure_style_get_em (style), .bytes = bytes };
  cairo_status_t status;

  if (figure == NULL)
    return NULL;

  export.width = hol_figure_style_get_width (style, figure);
  export.title_lines =
      wrap_title (style->title, export.width - 2 * TITLE_MARGIN * export.em, export.em);
  if (export.title_lines->len > 0)
    export.title_height = (TITLE_MARGIN + export.title_lines->len * TITLE_LINE_HEIGHT) * export.em;
  export.height =
      ceil (export.title_height + hol_figure_measure_height (figure, export.width, export.em));
  export.pixels_per_point =
      max_pixels > 0 ? max_pixels / fmax (export.width, export.height) : PIXELS_PER_POINT;

  status = format (&export);
  g_ptr_array_unref (export.title_lines);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_steal_pointer (&bytes);

  g_set_error_literal (error, HOL_ERROR, HOL_ERROR_FAILED, cairo_status_to_string (status));
  return NULL;
}

GString *
hol_figure_export (const HolFigure *self,
                   const char *name,
                   const HolFigureStyle *style,
                   GError **error)
{
  g_autoptr (GError) cause = NULL;
  GString *bytes;

  g_return_val_if_fail (find_format (name) != NULL, NULL);

  bytes = export_as (find_format (name), self, style != NULL ? style : &(HolFigureStyle){ 0 }, 0,
                     &cause);
  if (bytes == NULL)
    refuse (name, cause->code, cause->message, error);
  return bytes;
}

GString *
hol_figure_export_preview (const HolFigure *self, const HolFigureStyle *style, GError **error)
{
  return export_as (export_png, self, style, PREVIEW_PIXELS, error);
}

gboolean
hol_figure_save (const HolFigure *self,
                 const char *path,
                 const HolFigureStyle *style,
                 GError **error)
{
  g_autoptr (GString) bytes =
      hol_figure_check_path (path, error) ? hol_figure_export (self, path, style, error) : NULL;

  return bytes != NULL && hol_draft_save (path, bytes, error);
}
