/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-chart-canvas.h"

#include <holling/host/hol-text.h>
#include <math.h>
#include <render/hol-color.h>

#define N_INKS 13

/* The lightness within which a line shows on white, and on a dark ground. */
#define MOST_LIGHT 0.66
#define LEAST_LIGHT 0.38

/* After the neutral come six colours of Okabe and Ito's palette for colour-blind readers, and then
 * some of Paul Tol's. Those for a dark ground are lighter. */
static const guint32 light_inks[N_INKS] = {
  0x55555c, 0x009e73, 0x0072b2, 0xd55e00, 0xcc79a7, 0xe69f00, 0x56b4e9,
  0x332288, 0x999933, 0x882255, 0x222222, 0x8c6239, 0x999999,
};
static const guint32 dark_inks[N_INKS] = {
  0xb8b8c0, 0x1fbf92, 0x3d9be0, 0xf57c33, 0xe08fbd, 0xf2c230, 0xa5dcfa,
  0x9382f0, 0xa8a845, 0xd1507f, 0xf2f2f2, 0xc49a6c, 0x8a8a8a,
};

static const HolChartColors themes[] = {
  [HOL_THEME_LIGHT] = { 0xffffff, 0x2e2e32, 0x68686e, 0xb4b4ba, 0xececee, 0xf1f3f7, 0xfafafa,
                        light_inks },
  [HOL_THEME_DARK] = { 0x1e1e1e, 0xeeeeee, 0xaaaaae, 0x5e5e62, 0x323234, 0x292b30, 0x383838,
                       dark_inks },
  [HOL_THEME_PAPER] = { 0xffffff, 0x000000, 0x222222, 0x222222, 0xffffff, 0xeeeeee, 0xffffff,
                        light_inks },
};

const HolChartColors *
hol_theme_get_colors (HolTheme theme)
{
  return &themes[theme];
}

HolChartCanvas *
hol_chart_canvas_new (
    cairo_t *cr, PangoContext *context, HolTheme theme, double em, double n_pixels)
{
  HolChartCanvas *self = g_new0 (HolChartCanvas, 1);
  PangoFontDescription *font = pango_font_description_new ();

  self->cr = cairo_reference (cr);
  self->layout = pango_layout_new (context);
  self->colors = &themes[theme];
  self->theme = theme;
  self->em = em;
  self->line_height = ceil (1.3 * em);
  self->pixel = 1 / n_pixels;

  pango_font_description_set_absolute_size (font, em * PANGO_SCALE);
  pango_layout_set_font_description (self->layout, font);
  pango_font_description_free (font);
  pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_single_paragraph_mode (self->layout, TRUE);
  pango_layout_set_auto_dir (self->layout, FALSE);
  return self;
}

void
hol_chart_canvas_free (HolChartCanvas *self)
{
  cairo_destroy (self->cr);
  g_object_unref (self->layout);
  g_free (self);
}

static guint32
shade (guint32 color, HolTheme theme)
{
  double lightness = hol_color_get_lightness (color);

  if (theme != HOL_THEME_DARK && lightness > MOST_LIGHT)
    return hol_color_mix (0x000000, color, MOST_LIGHT / lightness);
  if (theme == HOL_THEME_DARK && lightness < LEAST_LIGHT)
    return hol_color_mix (color, 0xffffff, (LEAST_LIGHT - lightness) / (1 - lightness));
  return color;
}

guint32
hol_theme_get_ink (HolTheme theme, HolInk ink)
{
  if (ink >= HOL_INK_RGB)
    return shade (ink - HOL_INK_RGB, theme);
  if (ink >= N_INKS)
    ink = HOL_INK_OTHER + (ink - HOL_INK_OTHER) % (N_INKS - HOL_INK_OTHER);
  return themes[theme].inks[ink];
}

guint32
hol_chart_canvas_get_ink (const HolChartCanvas *self, HolInk ink)
{
  return hol_theme_get_ink (self->theme, ink);
}

void
hol_chart_canvas_set_color (HolChartCanvas *self, guint32 color, double alpha)
{
  cairo_set_source_rgba (self->cr, (color >> 16) / 255.0, (color >> 8 & 0xff) / 255.0,
                         (color & 0xff) / 255.0, alpha);
}

void
hol_chart_canvas_set_pen (HolChartCanvas *self, HolTraceStyle style, HolInk ink)
{
  const double dashes[] = { 0.45 * self->em, 0.28 * self->em };
  gboolean is_dashed = style == HOL_TRACE_DASHED || style == HOL_TRACE_FAINT;

  hol_chart_canvas_set_color (self, hol_chart_canvas_get_ink (self, ink),
                              style == HOL_TRACE_FAINT ? 0.5 : 1);
  cairo_set_line_width (self->cr, (style == HOL_TRACE_BOLD ? 0.17 : 0.125) * self->em);
  cairo_set_line_join (self->cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_set_line_cap (self->cr, is_dashed ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
  cairo_set_dash (self->cr, dashes, is_dashed ? G_N_ELEMENTS (dashes) : 0, 0);
}

void
hol_chart_canvas_draw_marker (HolChartCanvas *self, HolInk ink, double x, double y)
{
  /* The radii give the shapes about the same weight. */
  static const struct
  {
    int n_corners;
    double radius;
    double turn;
  } shapes[] = {
    { 4, 0.32, 0 }, { 4, 0.3, 0.5 }, { 0, 0.24, 0 }, { 3, 0.34, 0 }, { 3, 0.34, 0.5 }
  };
  guint shape = ink == HOL_INK_NEUTRAL ? HOL_INK_PREY : ink % G_N_ELEMENTS (shapes);
  double radius = shapes[shape].radius * self->em;

  if (shapes[shape].n_corners == 0)
    cairo_arc (self->cr, x, y, radius, 0, 2 * G_PI);
  for (int i = 0; i < shapes[shape].n_corners; i++)
    {
      double angle = 2 * G_PI * (i + shapes[shape].turn) / shapes[shape].n_corners;

      cairo_line_to (self->cr, x + radius * sin (angle), y - radius * cos (angle));
    }
  cairo_fill (self->cr);
}

void
hol_chart_canvas_draw_dot (HolChartCanvas *self, HolInk ink, double x, double y)
{
  hol_chart_canvas_set_color (self, self->colors->background, 1);
  cairo_arc (self->cr, x, y, 0.44 * self->em, 0, 2 * G_PI);
  cairo_fill (self->cr);
  hol_chart_canvas_set_color (self, hol_chart_canvas_get_ink (self, ink), 1);
  cairo_arc (self->cr, x, y, 0.32 * self->em, 0, 2 * G_PI);
  cairo_fill (self->cr);
}

/* As in textbooks: full if stable, empty if unstable, and half full for a saddle. */
void
hol_chart_canvas_draw_symbol (HolChartCanvas *self, HolTraceStyle style, double x, double y)
{
  double radius = 0.38 * self->em;

  hol_chart_canvas_set_pen (self, HOL_TRACE_SOLID, HOL_INK_NEUTRAL);
  hol_chart_canvas_set_color (self, self->colors->background, 1);
  cairo_arc (self->cr, x, y, 1.45 * radius, 0, 2 * G_PI);
  cairo_fill (self->cr);

  hol_chart_canvas_set_color (self, self->colors->text, 1);
  cairo_arc (self->cr, x, y, radius, 0, 2 * G_PI);
  cairo_stroke (self->cr);
  if (style != HOL_TRACE_UNSTABLE)
    cairo_arc (self->cr, x, y, style == HOL_TRACE_NEUTRAL ? 0.35 * radius : radius, G_PI / 2,
               (style == HOL_TRACE_SADDLE ? 1.5 : 2.5) * G_PI);
  cairo_fill (self->cr);
}

void
hol_chart_canvas_fill_box (HolChartCanvas *self, guint32 color, HolBox box)
{
  if (self->theme != HOL_THEME_PAPER)
    box = (HolBox){ round (box.left), round (box.top), round (box.right), round (box.bottom) };

  hol_chart_canvas_set_color (self, color, 1);
  cairo_rectangle (self->cr, box.left, box.top, box.right - box.left, box.bottom - box.top);
  cairo_fill (self->cr);
}

void
hol_chart_canvas_draw_rule (HolChartCanvas *self, guint32 color, HolBox ends)
{
  hol_chart_canvas_fill_box (self, color,
                             hol_box_grow (ends, self->theme == HOL_THEME_PAPER ? 0.25 : 0.5));
}

static void
set_text (HolChartCanvas *self, const char *text, gboolean is_bold, double max_width)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  if (is_bold)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes (self->layout, attributes);
  pango_layout_set_width (self->layout,
                          max_width != 0 ? ceil (fmax (max_width, 1) * PANGO_SCALE) : -1);
  pango_layout_set_text (self->layout, text, -1);
}

static double
get_text_width (HolChartCanvas *self)
{
  int width;

  pango_layout_get_size (self->layout, &width, NULL);
  return pango_units_to_double (width);
}

double
hol_chart_canvas_measure (HolChartCanvas *self, const char *text, gboolean is_bold)
{
  if (text == NULL)
    return 0;

  set_text (self, text, is_bold, 0);
  return get_text_width (self);
}

/* The text of the layout, as far as it fits. */
static char *
dup_shown_text (HolChartCanvas *self)
{
  const char *text = pango_layout_get_text (self->layout);

  for (GSList *l = pango_layout_get_line_readonly (self->layout, 0)->runs; l != NULL; l = l->next)
    {
      const PangoItem *item = ((PangoLayoutRun *) l->data)->item;

      if (item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
        return g_strdup_printf ("%.*s…", item->offset, text);
    }
  return g_strdup (text);
}

/* Cairo would write outlines, which nobody can search, edit or have read aloud. */
static void
append_svg_text (HolChartCanvas *self, double x, double y, HolTextStyle style)
{
  static const char *const anchors[] = { "start", "middle", "end" };
  g_autofree char *shown = dup_shown_text (self);
  g_autofree char *escaped = g_markup_escape_text (shown, -1);

  g_string_append_printf (
      self->svg_text,
      "<text transform=\"translate(%s %s)%s\" text-anchor=\"%s\" fill=\"#%06x\"%s>%s</text>\n",
      hol_format_rounded (x, 6).text, hol_format_rounded (y, 6).text,
      style.is_upward ? " rotate(-90)" : "", anchors[lround (2 * style.align)], style.color,
      style.is_bold ? " font-weight=\"bold\"" : "", escaped);
}

void
hol_chart_canvas_write (
    HolChartCanvas *self, const char *text, double x, double y, HolTextStyle style)
{
  /* From the middle of a digit to the baseline. */
  double drop = 0.36 * self->em;
  double lead;

  if (text == NULL)
    return;

  set_text (self, text, style.is_bold, style.max_width);
  x += style.is_upward ? drop : 0;
  y += style.is_upward ? 0 : drop;
  if (self->svg_text != NULL)
    {
      append_svg_text (self, x, y, style);
      return;
    }

  lead = style.align * get_text_width (self);
  x -= style.is_upward ? 0 : lead;
  y += style.is_upward ? lead : 0;

  cairo_save (self->cr);
  cairo_translate (self->cr, round (x / self->pixel) * self->pixel,
                   round (y / self->pixel) * self->pixel);
  if (style.is_upward)
    cairo_transform (self->cr, &(cairo_matrix_t){ .yx = -1, .xy = 1 });
  hol_chart_canvas_set_color (self, style.color, 1);
  cairo_move_to (self->cr, 0, 0);
  pango_cairo_show_layout_line (self->cr, pango_layout_get_line_readonly (self->layout, 0));
  cairo_new_path (self->cr);
  cairo_restore (self->cr);
}
