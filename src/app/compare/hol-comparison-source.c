/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-comparison-source.h"

#include <app/study/items/hol-run-item.h>
#include <glib/gi18n.h>

static void
member_clear (gpointer data)
{
  HolMemberSource *member = data;

  hol_plot_source_free (member->plot);
  g_free (member->name);
  g_free (member->pair[0]);
  g_free (member->pair[1]);
  g_clear_pointer (&member->ode, hol_model_unref);
}

static const HolMemberSource *
get_member (const HolComparisonSource *self, guint index)
{
  return &g_array_index (self->members, HolMemberSource, index);
}

/* A run's pair is that of its Theory panel. Without one it is still drawn, and not fitted. */
static void
choose_pair (HolMemberSource *member, HolItem *item, const HolPlotData *data, HolCatalog *catalog)
{
  HolOverlayChoice choice = data->run != NULL ? hol_overlay_choose (data->schema)
                                              : hol_overlay_choose_for_series (data->series);
  const char *pair[] = { choice.columns[0], choice.columns[1] };

  if (data->pair[0] != NULL)
    memcpy (pair, data->pair, sizeof pair);
  if (pair[0] == NULL)
    hol_chart_choose_pair (data->schema, data->series, &pair[0], &pair[1]);
  member->pair[0] = g_strdup (pair[0]);
  member->pair[1] = g_strdup (pair[1]);

  if (catalog == NULL || choice.model == NULL)
    return;

  if (data->run != NULL)
    {
      HolLiveOverlay *overlay = hol_run_item_get_overlay (HOL_RUN_ITEM (item));
      HolModel *ode = hol_live_overlay_get_model (overlay);

      member->ode = ode != NULL ? hol_model_ref (ode) : NULL;
      member->is_predicted = hol_live_overlay_get_settings (overlay)->mode == HOL_OVERLAY_PREDICTED
                             && member->plot->branch->recipe->journal->len == 0
                             && member->plot->branch->recipe->inputs->len == 0;
    }
  else
    member->ode = hol_catalog_open (catalog, choice.model, NULL);
}

/* As long as the longest of the runs' own recent parts, and ending with the latest. */
static HolTimes
find_recent_times (const HolComparisonSource *self)
{
  double end = NAN;
  double length = 0;

  for (guint i = 0; i < self->members->len; i++)
    {
      const HolMemberSource *member = get_member (self, i);
      HolTimes recent = member->plot->recent;

      if (!isfinite (recent.to))
        continue;
      end = fmax (end, recent.to * member->scale);
      length = fmax (length, (recent.to - recent.from) * member->scale);
    }
  return isnan (end) ? HOL_ALL_TIMES : (HolTimes){ end - length, end };
}

HolComparisonSource *
hol_comparison_source_new (HolComparison *comparison, HolCatalog *catalog)
{
  GPtrArray *members = hol_comparison_get_members (comparison);
  HolComparisonSource *self = g_new0 (HolComparisonSource, 1);
  gboolean whole, is_log, is_normalized;

  self->members = g_array_new (FALSE, FALSE, sizeof (HolMemberSource));
  g_array_set_clear_func (self->members, member_clear);
  for (guint i = 0; i < members->len; i++)
    {
      HolItem *item = g_ptr_array_index (members, i);
      HolPlotData data = hol_item_get_plot_data (item);
      HolMemberSource member = { hol_member_is_included (item) ? hol_plot_source_new (item, &data)
                                                               : NULL };

      if (member.plot == NULL)
        continue;

      member.name = g_strdup (hol_item_get_name (item));
      member.ink = hol_member_get_ink (item);
      member.scale = hol_member_get_scale (item);
      member.offset = hol_member_get_offset (item);
      choose_pair (&member, item, &data, catalog);
      g_array_append_val (self->members, member);
    }

  g_object_get (comparison, "whole", &whole, "log", &is_log, "normalized", &is_normalized, NULL);
  self->times = whole ? HOL_ALL_TIMES : find_recent_times (self);
  self->focus = hol_times_bring_within (hol_comparison_get_focus (comparison), self->times);
  self->flags = (is_log ? HOL_COMPARE_LOG : 0) | (is_normalized ? HOL_COMPARE_NORMALIZED : 0);
  return self;
}

void
hol_comparison_source_free (HolComparisonSource *self)
{
  g_array_unref (self->members);
  g_free (self);
}

static double
to_shared_time (const HolMemberSource *member, double time)
{
  return time * member->scale + member->offset;
}

static HolTimes
to_own_times (const HolMemberSource *member, HolTimes times)
{
  return (HolTimes){ (times.from - member->offset) / member->scale,
                     (times.to - member->offset) / member->scale };
}

/* All on the shared clock. */
static HolExcerpt *
read_member (const HolMemberSource *member,
             HolTimes times,
             HolTimes focus,
             HolKeep keep,
             GCancellable *cancellable,
             GError **error)
{
  HolExcerpt *excerpt =
      hol_plot_source_read (member->plot, to_own_times (member, times),
                            to_own_times (member, focus), keep, cancellable, error);

  if (excerpt != NULL)
    hol_series_move_times (excerpt->series, member->scale, member->offset);
  return excerpt;
}

static GArray *
list_marks (const HolMemberSource *member, HolTimes times, HolTimes focus)
{
  GArray *marks = hol_plot_source_list_marks (member->plot, 0, to_own_times (member, times),
                                              to_own_times (member, focus));

  for (guint i = 0; i < marks->len; i++)
    {
      HolMark *mark = &g_array_index (marks, HolMark, i);

      mark->from = to_shared_time (member, mark->from);
      mark->to = to_shared_time (member, mark->to);
    }
  return marks;
}

static HolChart *
make_chart (const HolComparisonSource *self,
            HolKeep keep,
            HolTimes times,
            HolTimes focus,
            GCancellable *cancellable,
            GError **error)
{
  guint n_items = self->members->len;
  g_autoptr (GPtrArray) excerpts =
      g_ptr_array_new_with_free_func ((GDestroyNotify) hol_excerpt_free);
  g_autoptr (GPtrArray) marks = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autofree HolChartItem *items = g_new (HolChartItem, n_items);
  HolChart *chart;

  for (guint i = 0; i < n_items; i++)
    {
      const HolMemberSource *member = get_member (self, i);
      HolExcerpt *excerpt = read_member (member, times, focus, keep, cancellable, error);

      if (excerpt == NULL)
        return NULL;

      g_ptr_array_add (excerpts, excerpt);
      g_ptr_array_add (marks, list_marks (member, times, focus));
      items[i] = (HolChartItem){
        .name = member->name,
        .ink = member->ink,
        .is_table = member->plot->branch == NULL,
        .series = excerpt->series,
        .pair = { member->pair[0], member->pair[1] },
        .means = excerpt->means,
        .is_sampled = excerpt->is_thinned,
        .marks = g_ptr_array_index (marks, i),
        .cursor = to_shared_time (member, member->plot->cursor),
        .envelope = member->plot->envelope,
        .time_scale = member->scale,
        .time_offset = member->offset,
      };

      /* A sample has the row of the step that is shown only if it ends there. */
      if (keep == HOL_KEEP_SAMPLE && excerpt->is_thinned && items[i].cursor < times.to)
        {
          HolTimes so_far = { times.from, items[i].cursor };

          excerpt = read_member (member, so_far, so_far, keep, cancellable, error);
          if (excerpt == NULL)
            return NULL;
          g_ptr_array_add (excerpts, excerpt);
          items[i].series = excerpt->series;
          items[i].is_sampled = excerpt->is_thinned;
        }
    }

  if (keep == HOL_KEEP_EXTREMES)
    return hol_chart_new_comparison (items, n_items, self->flags);

  chart = hol_chart_new_compared_planes (items, n_items, self->flags);
  if (chart == NULL)
    g_set_error_literal (error, HOL_ERROR, HOL_ERROR_FAILED,
                         _ ("A phase plane needs two populations"));
  return chart;
}

HolChart *
hol_comparison_source_chart_series (gconstpointer data,
                                    HolTimes focus,
                                    GCancellable *cancellable,
                                    GError **error)
{
  const HolComparisonSource *self = data;
  HolChart *chart = make_chart (self, HOL_KEEP_EXTREMES, self->times, focus, cancellable, error);

  if (chart != NULL)
    hol_chart_include_x (chart, self->times.from, self->times.to);
  return chart;
}

HolChart *
hol_comparison_source_chart_planes (gconstpointer data,
                                    HolTimes focus,
                                    GCancellable *cancellable,
                                    GError **error)
{
  const HolComparisonSource *self = data;

  return make_chart (self, HOL_KEEP_SAMPLE, self->focus, self->focus, cancellable, error);
}

GArray *
hol_comparison_source_measure (const HolComparisonSource *self,
                               gboolean is_thorough,
                               GCancellable *cancellable,
                               GError **error)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (HolComparedItem));

  g_array_set_clear_func (items, hol_compared_item_clear);
  for (guint i = 0; i < self->members->len; i++)
    {
      const HolMemberSource *member = get_member (self, i);
      const HolBranch *branch = member->plot->branch;
      g_autoptr (HolExcerpt) excerpt =
          read_member (member, self->focus, self->focus, HOL_KEEP_LATEST, cancellable, error);
      HolComparedItem item = { member->name, NULL, member->scale, member->offset };

      if (excerpt == NULL)
        return NULL;

      item.model = branch != NULL ? hol_model_ref (branch->recipe->model) : NULL;
      item.series = hol_series_ref (excerpt->series);
      item.choice.mode = HOL_OVERLAY_PREDICTED;
      item.choice.columns[0] = member->pair[0];
      item.choice.columns[1] = member->pair[1];
      hol_compared_item_analyze (&item, member->ode,
                                 branch != NULL && member->is_predicted ? branch->recipe->values
                                                                        : NULL,
                                 is_thorough, cancellable);
      g_array_append_val (items, item);
    }
  return g_steal_pointer (&items);
}
