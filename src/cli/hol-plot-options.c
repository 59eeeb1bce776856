/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-plot-options.h"
#include "hol-command.h"

#include <glib/gi18n.h>
#include <render/chart/hol-figure-style.h>

static gboolean
parse_style (const HolPlotOptions *self, HolFigureStyle *style, GError **error)
{
  style->title = g_strdup (self->title);
  if (self->panels != NULL)
    style->panels = g_strsplit (self->panels, ",", -1);

  return hol_option_parse_number ("--plot-width", self->width, HOL_FIGURE_MIN_WIDTH, &style->width,
                                  error)
         && hol_option_parse_number ("--plot-font-size", self->font_size, HOL_FIGURE_MIN_FONT_SIZE,
                                     &style->font_size, error)
         && hol_figure_style_check (style, error);
}

gboolean
hol_plot_options_check (const HolPlotOptions *self, GError **error)
{
  g_auto (HolFigureStyle) style = { 0 };

  if (self->path != NULL)
    return parse_style (self, &style, error) && hol_figure_check_path (self->path, error);
  if (self->width == NULL && self->font_size == NULL && self->title == NULL && self->panels == NULL)
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               _ ("the options for a figure need --plot FILE"));
  return FALSE;
}

gboolean
hol_plot_options_save (const HolPlotOptions *self, const HolFigure *figure, GError **error)
{
  g_auto (HolFigureStyle) style = { 0 };

  return parse_style (self, &style, error) && hol_figure_save (figure, self->path, &style, error);
}

void
hol_plot_options_add_arguments (const HolPlotOptions *self, GStrvBuilder *arguments)
{
  const GOptionEntry entries[] = { HOL_PLOT_ENTRIES ((HolPlotOptions *) self, NULL) };

  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    {
      const char *value = *(char **) entries[i].arg_data;
      g_autofree char *word = g_strconcat ("--", entries[i].long_name, "=", value, NULL);

      if (value != NULL)
        g_strv_builder_add (arguments, word);
    }
}

void
hol_plot_options_clear (HolPlotOptions *self)
{
  g_free (self->path);
  g_free (self->width);
  g_free (self->font_size);
  g_free (self->title);
  g_free (self->panels);
}
