/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-divergence-panel.h"

#include <app/study/hol-plot-source.h>
#include <app/study/items/hol-run-item.h>
#include <engine/compare/hol-divergence.h>
#include <engine/compare/hol-recipe-differences.h>
#include <glib/gi18n.h>
#include <render/hol-species.h>

#define MAX_NAME_CHARS 16

struct _HolDivergencePanel
{
  HolChartPanel parent_instance;

  HolComparison *comparison;
  GPtrArray *relatives; /* the HolItems that the chooser lists */
  HolItem *chosen;      /* only ever compared with those */
  gboolean is_listed;   /* the chooser is up to date */
  HolDivergence *divergence;

  GtkDropDown *chooser;
};

G_DEFINE_FINAL_TYPE (HolDivergencePanel, hol_divergence_panel, HOL_TYPE_CHART_PANEL)

/* The second run less the first. */
typedef struct
{
  HolDivergence *divergence;
  HolPlotSource *sources[2];
  char *names[2];
  HolTimes times;
  double cursor;
  gboolean is_log;
} Pair;

static void
pair_free (Pair *pair)
{
  g_clear_pointer (&pair->divergence, hol_divergence_unref);
  for (guint i = 0; i < 2; i++)
    {
      g_clear_pointer (&pair->sources[i], hol_plot_source_free);
      g_free (pair->names[i]);
    }
  g_free (pair);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Pair, pair_free)

/* The finding comes first, since a long title is cut off. */
static char *
tell_parting (const Pair *pair, const HolParting *parting)
{
  if (parting->has_parted)
    /* Translators: the names of two runs, of which the second is subtracted from the first. */
    return g_strdup_printf (_ ("They part at step %lu: %s − %s"), (gulong) parting->step,
                            pair->names[1], pair->names[0]);

  return g_strdup_printf (_ ("The same up to step %lu: %s − %s"), (gulong) parting->last_step,
                          pair->names[1], pair->names[0]);
}

/* What was done to both runs cannot have parted them. */
static void
add_marks (HolChart *chart, const Pair *pair, HolTimes focus)
{
  const HolRecipe *recipes[] = { pair->sources[0]->branch->recipe,
                                 pair->sources[1]->branch->recipe };
  guint n_shared = hol_recipes_count_shared_events (recipes, 2);

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (GArray) marks =
          hol_plot_source_list_marks (pair->sources[i], n_shared, pair->times, focus);

      hol_chart_add_marks (chart, marks, pair->names[i], HOL_INK_NEUTRAL);
    }
}

static HolChart *
make_chart (gconstpointer data, HolTimes focus, GCancellable *cancellable, GError **error)
{
  const Pair *pair = data;
  HolDownsamplerRequest request = { 0, pair->times, hol_times_bring_within (focus, pair->times),
                                    HOL_KEEP_EXTREMES };
  g_autoptr (HolExcerpt) excerpt = NULL;
  g_autofree char *title = NULL;
  HolParting parting;
  HolChart *chart;

  if (!hol_divergence_update (pair->divergence, pair->sources[0]->branch, pair->sources[1]->branch,
                              &parting, cancellable, error))
    return NULL;

  request.n_rows = parting.n_rows;
  excerpt = hol_downsampler_read (hol_divergence_get_downsampler (pair->divergence), &request,
                                  cancellable, error);
  if (excerpt == NULL)
    return NULL;

  title = tell_parting (pair, &parting);
  chart = hol_chart_new_differences (pair->sources[0]->schema, excerpt->series, pair->is_log);
  hol_chart_apply_palette (chart, pair->sources[0]->palette);
  hol_chart_set_title (chart, title);
  hol_chart_set_log (chart, FALSE, pair->is_log);
  hol_chart_set_cursor (chart, pair->cursor);
  hol_chart_include_x (chart, pair->times.from, pair->times.to);
  if (parting.has_parted)
    hol_chart_add_span (chart, _ ("Identical"), pair->sources[0]->times.from, parting.time);
  add_marks (chart, pair, focus);
  return chart;
}

/* The run that was opened later comes second, whichever of them is selected. */
static Pair *
take_pair (HolDivergencePanel *self, HolItem *item, HolItem *relative)
{
  GPtrArray *members = hol_comparison_get_members (self->comparison);
  g_autoptr (Pair) pair = g_new0 (Pair, 1);
  guint n_found = 0;

  pair->is_log = hol_chart_panel_get_log (HOL_CHART_PANEL (self));
  for (guint i = 0; i < members->len && n_found < 2; i++)
    {
      HolItem *member = g_ptr_array_index (members, i);
      HolPlotData data = hol_item_get_plot_data (member);
      HolPlotSource *source = NULL;

      if (member == item || member == relative)
        source = hol_plot_source_new (member, &data);
      if (source == NULL)
        continue;

      pair->sources[n_found] = source;
      pair->names[n_found++] = g_strdup (hol_item_get_name (member));
      if (member != item)
        continue;

      pair->cursor = source->cursor;
      pair->times =
          hol_chart_panel_get_whole (HOL_CHART_PANEL (self)) ? HOL_ALL_TIMES : source->recent;
    }
  return n_found == 2 ? g_steal_pointer (&pair) : NULL;
}

static gboolean
are_relatives (HolItem *a, HolItem *b)
{
  return a != b && HOL_IS_RUN_ITEM (a) && HOL_IS_RUN_ITEM (b)
         && hol_recipes_share_model (hol_run_get_wanted (hol_item_get_run (a)),
                                     hol_run_get_wanted (hol_item_get_run (b)));
}

static void
list_relatives (HolDivergencePanel *self)
{
  GPtrArray *members = hol_comparison_get_members (self->comparison);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint index = 0;

  g_ptr_array_set_size (self->relatives, 0);
  for (guint i = 0; i < members->len; i++)
    {
      HolItem *member = g_ptr_array_index (members, i);

      if (!are_relatives (hol_panel_get_item (self), member))
        continue;
      g_ptr_array_add (self->relatives, member);
      gtk_string_list_append (names, hol_item_get_name (member));
    }

  g_ptr_array_find (self->relatives, self->chosen, &index);
  gtk_drop_down_set_model (self->chooser, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->chooser, index);
  self->is_listed = TRUE;
  gtk_widget_set_visible (GTK_WIDGET (self->chooser), self->relatives->len > 1);
}

static void
hol_divergence_panel_update (HolPanel *panel, HolItem *item)
{
  HolDivergencePanel *self = HOL_DIVERGENCE_PANEL (panel);
  HolChartFeed *feed = hol_chart_panel_get_feed (HOL_CHART_PANEL (self));
  guint index;
  const HolBranch *base;
  const HolBranch *other;
  Pair *pair = NULL;

  if (!self->is_listed)
    list_relatives (self);
  index = gtk_drop_down_get_selected (self->chooser);
  if (index < self->relatives->len)
    pair = take_pair (self, item, g_ptr_array_index (self->relatives, index));
  if (pair == NULL)
    {
      g_clear_pointer (&self->divergence, hol_divergence_unref);
      hol_chart_feed_refuse (feed, self->relatives->len > 0
                                       ? NULL
                                       : _ ("Fork or duplicate a run to see where the two part"));
      return;
    }

  base = pair->sources[0]->branch;
  other = pair->sources[1]->branch;
  if (self->divergence == NULL
      || !hol_divergence_is_of (self->divergence, base, other, pair->is_log))
    {
      g_clear_pointer (&self->divergence, hol_divergence_unref);
      self->divergence = hol_divergence_new (base, other, pair->is_log);
    }

  pair->divergence = hol_divergence_ref (self->divergence);
  hol_chart_feed_offer (feed, make_chart, pair, (GDestroyNotify) pair_free);
}

static void
hol_divergence_panel_page_changed (HolPanel *panel)
{
  HolDivergencePanel *self = HOL_DIVERGENCE_PANEL (panel);

  HOL_PANEL_CLASS (hol_divergence_panel_parent_class)->page_changed (panel);
  if (hol_panel_get_page (panel) == NULL)
    g_clear_pointer (&self->divergence, hol_divergence_unref);
  self->is_listed = FALSE;
}

static void
on_members_changed (HolDivergencePanel *self)
{
  self->is_listed = FALSE;
}

static void
on_chosen (HolDivergencePanel *self)
{
  guint index = gtk_drop_down_get_selected (self->chooser);

  if (self->is_listed && index < self->relatives->len)
    self->chosen = g_ptr_array_index (self->relatives, index);
  hol_panel_queue_update (HOL_PANEL (self));
}

HolDivergencePanel *
hol_divergence_panel_new (HolStudy *study)
{
  HolDivergencePanel *self = g_object_new (HOL_TYPE_DIVERGENCE_PANEL, NULL);
  HolComparison *comparison = hol_study_get_comparison (study);

  self->comparison = comparison;
  g_signal_connect_object (comparison, "members-changed", G_CALLBACK (on_members_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (comparison, "changed", G_CALLBACK (hol_panel_queue_update), self,
                           G_CONNECT_SWAPPED);
  return self;
}

/* A long name must not widen the panel. */
static void
set_up_name (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                   "max-width-chars", MAX_NAME_CHARS, "xalign", 0.0, NULL);

  gtk_list_item_set_child (item, label);
}

static void
bind_name (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void
hol_divergence_panel_finalize (GObject *object)
{
  HolDivergencePanel *self = HOL_DIVERGENCE_PANEL (object);

  g_ptr_array_unref (self->relatives);
  g_clear_pointer (&self->divergence, hol_divergence_unref);

  G_OBJECT_CLASS (hol_divergence_panel_parent_class)->finalize (object);
}

static gboolean
hol_divergence_panel_suits (HolPanel *panel, HolItem *item)
{
  GPtrArray *members = hol_comparison_get_members (HOL_DIVERGENCE_PANEL (panel)->comparison);

  for (guint i = 0; i < members->len; i++)
    if (are_relatives (item, members->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
hol_divergence_panel_class_init (HolDivergencePanelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hol_divergence_panel_finalize;
  HOL_PANEL_CLASS (klass)->suits = hol_divergence_panel_suits;
  HOL_PANEL_CLASS (klass)->page_changed = hol_divergence_panel_page_changed;
  HOL_PANEL_CLASS (klass)->update = hol_divergence_panel_update;
}

static void
hol_divergence_panel_init (HolDivergencePanel *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  const char *purpose = _ ("The run to compare with");

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_name), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_name), NULL);

  self->relatives = g_ptr_array_new ();
  self->chooser =
      g_object_new (GTK_TYPE_DROP_DOWN, "factory", factory, "tooltip-text", purpose, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->chooser), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  purpose, -1);
  g_signal_connect_swapped (self->chooser, "notify::selected", G_CALLBACK (on_chosen), self);
  hol_chart_panel_add_tool (HOL_CHART_PANEL (self), GTK_WIDGET (self->chooser));
  g_object_set (self, "whole", TRUE, NULL);
}
