/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-view-page.h"

#include "hol-about-panel.h"

#include <app/compare/hol-compared-chart.h>
#include <app/compare/hol-divergence-panel.h>
#include <app/study/items/hol-run-item.h>
#include <app/study/items/hol-view-item.h>
#include <glib/gi18n.h>

struct _HolViewPage
{
  HolPage parent_instance;

  HolPanel *panel; /* NULL for a view that this version does not know */
};

G_DEFINE_FINAL_TYPE (HolViewPage, hol_view_page, HOL_TYPE_PAGE)

typedef struct
{
  const char *id;
  const char *title;
  HolPanel *(*make) (HolStudy *study, int kind);
  int kind;
} View;

static HolPanel *
make_item_chart (HolStudy *study, int kind)
{
  return HOL_PANEL (hol_chart_panel_new (kind));
}

static HolPanel *
make_compared_chart (HolStudy *study, int kind)
{
  return HOL_PANEL (hol_compared_chart_new (study, kind));
}

static HolPanel *
make_divergence (HolStudy *study, int kind)
{
  return HOL_PANEL (hol_divergence_panel_new (study));
}

static HolPanel *
make_about (HolStudy *study, int kind)
{
  return g_object_new (HOL_TYPE_ABOUT_PANEL, NULL);
}

static const View views[] = {
  { "about", N_ ("About This Model"), make_about },
  { "populations", N_ ("Populations"), make_item_chart, HOL_ITEM_CHART_POPULATIONS },
  { "diversity", N_ ("Diversity"), make_item_chart, HOL_ITEM_CHART_DIVERSITY },
  { "deaths", N_ ("Deaths by Cause"), make_item_chart, HOL_ITEM_CHART_DEATHS },
  { "pyramid", N_ ("Trophic Pyramid"), make_item_chart, HOL_ITEM_CHART_PYRAMID },
  { "phase-plane", N_ ("Phase Plane"), make_item_chart, HOL_ITEM_CHART_PHASE_PLANE },
  { "comparison", N_ ("Comparison"), make_compared_chart, HOL_CHART_SERIES },
  { "compared-planes", N_ ("Compared Phase Planes"), make_compared_chart, HOL_CHART_PLANE },
  { "divergence", N_ ("Divergence"), make_divergence },
};

static const View *
find_view (const char *id)
{
  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    if (g_strcmp0 (views[i].id, id) == 0)
      return &views[i];
  return NULL;
}

HolPanel *
hol_view_new_panel (const char *id, HolStudy *study)
{
  const View *view = find_view (id);
  HolPanel *panel = view != NULL ? view->make (study, view->kind) : NULL;

  if (panel != NULL)
    g_object_set (panel, "id", id, "title", _ (view->title), NULL);
  return panel;
}

static void
open_view (HolWindow *window, gpointer item, GVariant *id)
{
  const View *view = find_view (g_variant_get_string (id, NULL));

  if (view != NULL)
    hol_view_item_show (hol_item_get_subject (item), view->id, _ (view->title));
}

static gboolean
has_subject (HolItem *item)
{
  return !HOL_IS_VIEW_ITEM (hol_item_get_subject (item));
}

static void
open_about (HolWindow *window, gpointer item, GVariant *unused)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), "open-view",
                                  g_variant_new_string ("about"));
}

static gboolean
is_of_run (HolItem *item)
{
  return HOL_IS_RUN_ITEM (hol_item_get_subject (item));
}

void
hol_views_set_up (HolWindow *window)
{
  static const HolItemAction actions[] = {
    { "open-view", open_view, has_subject, "s" },
    { "about-model", open_about, is_of_run },
  };

  hol_window_add_item_actions (window, actions, G_N_ELEMENTS (actions));
}

/* The subject has another page whenever it is opened again, or its equations are edited. */
static void
follow_subject (HolViewPage *self)
{
  GtkWidget *dock = gtk_widget_get_ancestor (GTK_WIDGET (self), HOL_TYPE_DOCK);
  HolItem *item = hol_page_get_item (self);
  HolPage *page;

  if (dock == NULL || item == NULL || !hol_item_is_open (item))
    return;

  if (HOL_PANEL_GET_CLASS (self->panel)->is_of_all_pages)
    page = HOL_PAGE (self);
  else
    page = has_subject (item) ? hol_dock_get_page (HOL_DOCK (dock), hol_item_get_subject (item))
                              : NULL;
  if (page == NULL || page != hol_panel_get_page (self->panel))
    hol_panel_set_page (self->panel, page);
  if (page == NULL)
    hol_panel_set_note (self->panel, _ ("What this page showed has been closed"));
}

static void
store_button (HolViewPage *self, GParamSpec *pspec)
{
  gboolean is_on;

  g_object_get (self->panel, pspec->name, &is_on, NULL);
  hol_dict_set_number (hol_item_get_settings (hol_page_get_item (self)), "", pspec->name, is_on);
  hol_item_note_change (hol_page_get_item (self), HOL_CHANGE_MINOR);
}

static void
keep_button (HolViewPage *self, const char *property)
{
  g_autofree char *signal = g_strconcat ("notify::", property, NULL);
  double was_on =
      hol_dict_get_number (hol_item_get_settings (hol_page_get_item (self)), "", property, NAN);

  if (!isnan (was_on))
    g_object_set (self->panel, property, was_on != 0, NULL);
  g_signal_connect_object (self->panel, signal, G_CALLBACK (store_button), self, G_CONNECT_SWAPPED);
}

static GtkWidget *
hol_view_page_create_controls (HolPage *page)
{
  return adw_bin_new ();
}

static void
hol_view_page_constructed (GObject *object)
{
  HolViewPage *self = HOL_VIEW_PAGE (object);
  HolViewItem *item = hol_page_get_item (self);
  HolStudy *study = hol_item_get_study (item);

  G_OBJECT_CLASS (hol_view_page_parent_class)->constructed (object);

  self->panel = hol_view_new_panel (hol_view_item_get_view (item), study);
  if (self->panel == NULL)
    {
      panel_widget_set_child (PANEL_WIDGET (self),
                              gtk_label_new (_ ("This version cannot show it")));
      return;
    }

  /* Those of a comparison are the study's own. */
  if (HOL_IS_CHART_PANEL (self->panel) && !HOL_IS_COMPARED_CHART (self->panel))
    {
      keep_button (self, "whole");
      keep_button (self, "log");
    }
  panel_widget_set_child (PANEL_WIDGET (self), GTK_WIDGET (self->panel));
  g_signal_connect_object (study, "items-changed", G_CALLBACK (follow_subject), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect (self, "map", G_CALLBACK (follow_subject), NULL);
}

static void
hol_view_page_class_init (HolViewPageClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = hol_view_page_constructed;
  HOL_PAGE_CLASS (klass)->create_controls = hol_view_page_create_controls;
}

static void
hol_view_page_init (HolViewPage *self)
{
  panel_widget_set_icon_name (PANEL_WIDGET (self), "hol-populations-symbolic");
  gtk_widget_set_size_request (GTK_WIDGET (self), 270, -1);
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
}
