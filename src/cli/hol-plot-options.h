/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <render/chart/hol-figure.h>

/* --plot and the options for its look, as they were typed. */
typedef struct
{
  char *path; /* or NULL */
  char *width;
  char *font_size;
  char *title;
  char *panels;
} HolPlotOptions;

/* clang-format off */
#define HOL_PLOT_ENTRIES(plot, help)                                                               \
  { "plot", 0, 0, G_OPTION_ARG_FILENAME, &(plot)->path, (help), "FILE.svg|pdf|png" },              \
  { "plot-width", 0, 0, G_OPTION_ARG_STRING, &(plot)->width,                                       \
    N_ ("The figure's width in millimetres"), "MM" },                                              \
  { "plot-font-size", 0, 0, G_OPTION_ARG_STRING, &(plot)->font_size,                               \
    N_ ("The size of its type in points (default 8)"), "PT" },                                     \
  { "plot-title", 0, 0, G_OPTION_ARG_FILENAME, &(plot)->title, N_ ("A title above it"), "TEXT" },  \
  { "plot-panels", 0, 0, G_OPTION_ARG_FILENAME, &(plot)->panels,                                   \
    N_ ("Draw only these panels, by letter or by name"), "A,B" }
/* clang-format on */

/* Refuses now what saving would refuse after the work, but for a panel that the figure lacks. */
gboolean hol_plot_options_check (const HolPlotOptions *self, GError **error);
gboolean
hol_plot_options_save (const HolPlotOptions *self, const HolFigure *figure, GError **error);

/* Adds the options that ask another process for the same. */
void hol_plot_options_add_arguments (const HolPlotOptions *self, GStrvBuilder *arguments);

void hol_plot_options_clear (HolPlotOptions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolPlotOptions, hol_plot_options_clear)
