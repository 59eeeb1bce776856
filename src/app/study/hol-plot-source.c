/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-plot-source.h"

#include <engine/hol-journal-marks.h>

HolPlotSource *
hol_plot_source_new (HolItem *item, const HolPlotData *data)
{
  HolBranch *branch = data->run != NULL ? hol_run_copy_branch (data->run) : NULL;
  guint n_rows = hol_series_get_n_rows (data->series);
  HolPlotSource *self;

  if (n_rows == 0 || (data->run != NULL && branch == NULL))
    {
      g_clear_pointer (&branch, hol_branch_free);
      return NULL;
    }

  self = g_new (HolPlotSource, 1);
  *self = (HolPlotSource){
    .branch = branch,
    .schema = data->schema,
    .downsampler = hol_downsampler_ref (hol_item_get_downsampler (item, branch)),
    .n_rows = n_rows,
    .times = { hol_series_get_times (data->series)[0],
               hol_series_get_times (data->series)[n_rows - 1] },
    .recent = { data->recent_from, data->recent_to },
    .cursor = NAN,
    .style = data->style,
    .pair = { g_strdup (data->pair[0]), g_strdup (data->pair[1]) },
    .curve = data->curve != NULL ? hol_series_ref ((HolSeries *) data->curve) : NULL,
    .curve_label = g_strdup (data->curve_label),
    .envelope = data->envelope != NULL ? hol_envelope_ref (data->envelope) : NULL,
    .fitted = { data->fitted_from, data->fitted_to },
    .palette = data->palette != NULL ? g_hash_table_ref (data->palette) : NULL,
  };

  if (branch != NULL)
    {
      const HolWorld *shown = hol_run_get_snapshot (data->run)->world;

      self->n_rows = branch->n_rows;
      self->times.to = branch->last->world->time;
      self->cursor = shown->step < branch->last->world->step ? shown->time : NAN;
    }
  return self;
}

void
hol_plot_source_free (HolPlotSource *self)
{
  g_clear_pointer (&self->branch, hol_branch_free);
  hol_downsampler_unref (self->downsampler);
  g_free (self->pair[0]);
  g_free (self->pair[1]);
  g_clear_pointer (&self->curve, hol_series_unref);
  g_clear_pointer (&self->envelope, hol_envelope_unref);
  g_clear_pointer (&self->palette, g_hash_table_unref);
  g_free (self->curve_label);
  g_free (self);
}

HolTimes
hol_times_bring_within (HolTimes focus, HolTimes times)
{
  double length = focus.to - focus.from;

  if (!(length < times.to - times.from))
    return times;
  if (focus.from < times.from)
    return (HolTimes){ times.from, times.from + length };
  return focus.to > times.to ? (HolTimes){ times.to - length, times.to } : focus;
}

HolExcerpt *
hol_plot_source_read (const HolPlotSource *self,
                      HolTimes times,
                      HolTimes focus,
                      HolKeep keep,
                      GCancellable *cancellable,
                      GError **error)
{
  HolDownsamplerRequest request = { self->n_rows, times, hol_times_bring_within (focus, times),
                                    keep };

  return hol_downsampler_read (self->downsampler, &request, cancellable, error);
}

GArray *
hol_plot_source_list_marks (const HolPlotSource *self, guint first, HolTimes times, HolTimes focus)
{
  HolTimes shown = hol_times_bring_within (focus, times);
  double span = shown.to - shown.from;
  GArray *marks;

  if (self->branch == NULL)
    return hol_marks_new ();

  span = isfinite (span) ? span : self->times.to - self->times.from;
  marks = hol_recipe_list_marks (self->branch->recipe, first, span);
  hol_marks_add_firings (marks, self->branch->recipe->model->system, self->branch->last->world,
                         span);
  return marks;
}
