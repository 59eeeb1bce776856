/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-workbench.h"
#include "hol-open.h"
#include "hol-plugins-dialog.h"
#include "hol-shortcuts.h"

#include <app/bifurcation/hol-diagram-actions.h>
#include <app/bifurcation/hol-diagram-page.h>
#include <app/calibration/hol-calibration-actions.h>
#include <app/calibration/hol-calibration-page.h>
#include <app/charts/hol-statistics-panel.h>
#include <app/charts/hol-theory-panel.h>
#include <app/compare/hol-compare-panel.h>

#include <app/dock/hol-parameters-panel.h>
#include <app/editor/hol-editor-panel.h>
#include <app/experiment/hol-experiment-actions.h>
#include <app/experiment/hol-experiment-page.h>
#include <app/export/hol-export.h>
#include <app/files/hol-files.h>
#include <app/files/hol-recent.h>
#include <app/files/hol-unsaved.h>
#include <app/help/hol-manual.h>
#include <app/run/hol-archived-page.h>
#include <app/run/hol-display-panel.h>
#include <app/run/hol-form-rows.h>
#include <app/run/hol-inspector-panel.h>
#include <app/run/hol-run-actions.h>
#include <app/run/hol-run-page.h>
#include <app/study/items/hol-diagram-item.h>
#include <app/study/items/hol-view-item.h>
#include <app/table/hol-table-page.h>
#include <app/views/hol-view-page.h>
#include <app/welcome/hol-example-actions.h>
#include <app/welcome/hol-gallery.h>
#include <app/welcome/hol-new-model.h>
#include <app/welcome/hol-welcome.h>
#include <glib/gi18n.h>

#define PHASE_PLANE_WIDTH 380

typedef struct
{
  const char *id; /* in layouts, and as the name of its action */
  const char *title;

  gpointer widget;
} Panel;

static void
add_pages (HolDock *dock)
{
  hol_dock_add_page_type (dock, HOL_TYPE_RUN_ITEM, HOL_TYPE_RUN_PAGE);
  hol_dock_add_page_type (dock, HOL_TYPE_ARCHIVED_ITEM, HOL_TYPE_ARCHIVED_PAGE);
  hol_dock_add_page_type (dock, HOL_TYPE_TABLE_ITEM, HOL_TYPE_TABLE_PAGE);
  hol_dock_add_page_type (dock, HOL_TYPE_EXPERIMENT_ITEM, HOL_TYPE_EXPERIMENT_PAGE);
  hol_dock_add_page_type (dock, HOL_TYPE_CALIBRATION_ITEM, HOL_TYPE_CALIBRATION_PAGE);
  hol_dock_add_page_type (dock, HOL_TYPE_DIAGRAM_ITEM, HOL_TYPE_DIAGRAM_PAGE);
  hol_dock_add_page_type (dock, HOL_TYPE_VIEW_ITEM, HOL_TYPE_VIEW_PAGE);
}

static void
add_panel (HolDock *dock, GMenu *menu, PanelArea edge, HolPanel *panel)
{
  g_autofree char *action = g_strconcat ("win.", panel_widget_get_id (PANEL_WIDGET (panel)), NULL);

  hol_dock_add_panel (dock, panel, edge);
  g_menu_append (menu, panel_widget_get_title (PANEL_WIDGET (panel)), action);
}

/* @panels ends with a NULL id. */
static void
fill_frame (HolDock *dock, GMenu *menu, PanelArea edge, const Panel *panels)
{
  for (const Panel *panel = panels; panel->id != NULL; panel++)
    {
      g_object_set (panel->widget, "id", panel->id, "title", panel->title, NULL);
      add_panel (dock, menu, edge, panel->widget);
    }
}

static void
add_charts (HolDock *dock, GMenu *menu, HolStudy *study, const char *const *ids)
{
  for (; *ids != NULL; ids++)
    {
      HolPanel *chart = hol_view_new_panel (*ids, study);

      hol_panel_add_suffix (
          chart, g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-new-symbolic", "has-frame",
                               FALSE, "tooltip-text", _ ("Open as a Page"), "action-target",
                               g_variant_new_string (*ids), "action-name", "win.open-view", NULL));
      add_panel (dock, menu, PANEL_AREA_BOTTOM, chart);
    }
}

static void
add_panels (HolDock *dock, HolStudy *study, GMenu *menu)
{
  const Panel left[] = {
    { "editor", _ ("Editor"), g_object_new (HOL_TYPE_EDITOR_PANEL, NULL) },
    { NULL },
  };
  const Panel right[] = {
    { "parameters", _ ("Parameters"), g_object_new (HOL_TYPE_PARAMETERS_PANEL, NULL) },
    { "theory", _ ("Theory"), g_object_new (HOL_TYPE_THEORY_PANEL, NULL) },
    { "statistics", _ ("Statistics"), g_object_new (HOL_TYPE_STATISTICS_PANEL, NULL) },
    { "compared-pages", _ ("Compare"), hol_compare_panel_new (study) },
    { "inspector", _ ("Inspector"), g_object_new (HOL_TYPE_INSPECTOR_PANEL, NULL) },
    { "display", _ ("Display"), g_object_new (HOL_TYPE_DISPLAY_PANEL, NULL) },
    { NULL },
  };
  const char *const series[] = { "populations", "diversity",  "deaths", "pyramid",
                                 "comparison",  "divergence", NULL };
  const char *const planes[] = { "phase-plane", "compared-planes", NULL };

  fill_frame (dock, menu, PANEL_AREA_START, left);
  fill_frame (dock, menu, PANEL_AREA_END, right);
  add_charts (dock, menu, study, series);
  hol_dock_split_edge (dock, PANEL_AREA_BOTTOM, PHASE_PLANE_WIDTH);
  add_charts (dock, menu, study, planes);
  hol_dock_close_panel (dock, left[0].widget);
  hol_dock_keep_first_layout (dock);
}

static void
on_compare (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  hol_window_show_panel (window, "compared-planes");
  hol_window_show_panel (window, "comparison");
  hol_window_show_panel (window, "compared-pages");
}

static gpointer
find (GtkBuilder *builder, const char *id)
{
  return gtk_builder_get_object (builder, id);
}

void
hol_workbench_assemble (HolWindow *window)
{
  g_autoptr (GtkBuilder) ui =
      gtk_builder_new_from_resource ("/org/holling/Holling/hol-workbench.ui");
  g_autoptr (GMenuModel) forms = hol_forms_menu_new ();
  HolStudy *study = hol_window_get_study (window);

  add_pages (hol_window_get_dock (window));
  add_panels (hol_window_get_dock (window), study, find (ui, "panels_menu"));
  hol_window_set_start_page (window, hol_welcome_new (hol_study_get_catalog (study)));

  g_action_map_add_action_entries (G_ACTION_MAP (window), &(GActionEntry){ "compare", on_compare },
                                   1, window);
  hol_calibration_actions_set_up (window);
  hol_diagram_actions_set_up (window);
  hol_example_actions_set_up (window);
  hol_experiment_actions_set_up (window);
  hol_export_set_up (window, find (ui, "agents_menu"));
  hol_files_set_up (window);
  hol_gallery_set_up (window);
  hol_manual_set_up (window);
  hol_new_model_set_up (window);
  hol_open_set_up (window);
  hol_plugins_set_up (window);
  hol_run_actions_set_up (window);
  hol_shortcuts_set_up (GTK_APPLICATION_WINDOW (window));
  hol_unsaved_guard_window (window);
  hol_views_set_up (window);

  g_menu_prepend_section (find (ui, "recent_menu"), NULL, hol_recent_get_menu ());
  g_menu_append_section (find (ui, "forms_menu"), NULL, forms);
  hol_window_set_menu (window, find (ui, "main_menu"));
  hol_window_show_only_if_wide (window, find (ui, "add_label"));
  hol_window_show_only_if_wide (window, find (ui, "open_label"));
  hol_window_show_only_if_wide (window, find (ui, "examples_button"));
  adw_header_bar_pack_start (hol_window_get_header_bar (window), find (ui, "start_buttons"));
  adw_header_bar_pack_end (hol_window_get_header_bar (window), find (ui, "compare_button"));
}
