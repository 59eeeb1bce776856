/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-theory-panel.h"

#include <app/study/items/hol-run-item.h>
#include <app/widgets/hol-number-entry.h>
#include <app/widgets/hol-param-list.h>
#include <app/widgets/hol-text-grid.h>
#include <glib/gi18n.h>

#define UPDATE_INTERVAL_MS 250
#define N_DIGITS 3

struct _HolTheoryPanel
{
  HolPanel parent_instance;

  gboolean is_showing; /* so that the controls' own signals are not taken for the user's */

  AdwComboRow *mode_row;
  AdwComboRow *prey_row;
  AdwComboRow *predator_row;
  GtkWidget *window_row;
  HolNumberEntry *from_entry;
  HolNumberEntry *to_entry;
  AdwBin *sliders;
  GtkLabel *verdict;
  HolTextGrid *predictions;
  GtkLabel *explanation;
  HolTextGrid *rates;
};

G_DEFINE_FINAL_TYPE (HolTheoryPanel, hol_theory_panel, HOL_TYPE_PANEL)

static HolLiveOverlay *
get_overlay (HolTheoryPanel *self)
{
  gpointer item = hol_panel_get_item (self);

  return HOL_IS_RUN_ITEM (item) ? hol_run_item_get_overlay (item) : NULL;
}

static const HolSchema *
get_schema (HolTheoryPanel *self)
{
  return hol_item_get_plot_data (hol_panel_get_item (self)).schema;
}

static gboolean
is_rate (const HolParam *param, gpointer system)
{
  return hol_system_uses_param (system, param);
}

static void
show_controls (HolTheoryPanel *self)
{
  HolLiveOverlay *overlay = get_overlay (self);
  const HolOverlaySettings *settings = hol_live_overlay_get_settings (overlay);
  const HolModel *model = hol_live_overlay_get_model (overlay);
  gboolean is_by_hand = settings->is_on && settings->mode == HOL_OVERLAY_BY_HAND && model != NULL;
  gboolean has_choice = settings->is_on && settings->mode != HOL_OVERLAY_PREDICTED;
  GtkWidget *sliders =
      is_by_hand ? hol_param_list_new (model->schema, is_rate, model->system) : NULL;

  if (sliders != NULL)
    {
      hol_param_list_set_values (HOL_PARAM_LIST (sliders), hol_live_overlay_get_values (overlay));
      g_signal_connect_swapped (sliders, "edited", G_CALLBACK (hol_live_overlay_set_value),
                                overlay);
    }
  adw_bin_set_child (self->sliders, sliders);
  gtk_widget_set_visible (GTK_WIDGET (self->sliders), is_by_hand);
  gtk_widget_set_visible (GTK_WIDGET (self->prey_row), has_choice);
  gtk_widget_set_visible (GTK_WIDGET (self->predator_row), has_choice);
  gtk_widget_set_visible (self->window_row, settings->is_on);
}

static const char *
get_observable_id (const HolSchema *schema, guint index)
{
  return index < hol_list_length (&schema->observables)
             ? ((const HolNamed *) hol_list_get (&schema->observables, index))->id
             : NULL;
}

/* The first mode in the list is none, and the last predator is none. */
static void
on_edited (HolTheoryPanel *self)
{
  guint mode = adw_combo_row_get_selected (self->mode_row);
  HolOverlaySettings settings = { mode > 0, mode > 0 ? mode - 1 : 0 };
  const HolSchema *schema;

  if (self->is_showing || get_overlay (self) == NULL)
    return;

  schema = get_schema (self);
  settings.columns[0] = get_observable_id (schema, adw_combo_row_get_selected (self->prey_row));
  settings.columns[1] = get_observable_id (schema, adw_combo_row_get_selected (self->predator_row));
  settings.from = hol_number_entry_get_value (self->from_entry);
  settings.to = hol_number_entry_get_value (self->to_entry);
  if (settings.mode == HOL_OVERLAY_PREDICTED)
    memcpy (settings.columns, hol_overlay_choose (schema).columns, sizeof settings.columns);

  hol_live_overlay_set_settings (get_overlay (self), &settings);
  show_controls (self);
}

/* @none is the label of an entry after the observables, or NULL. */
static void
list_observables (AdwComboRow *row, const HolSchema *schema, const char *selected, const char *none)
{
  const HolNamed *found = hol_list_find (&schema->observables, selected);
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  for (guint i = 0; i < hol_list_length (&schema->observables); i++)
    gtk_string_list_append (labels,
                            ((const HolNamed *) hol_list_get (&schema->observables, i))->label);
  if (none != NULL)
    gtk_string_list_append (labels, none);

  adw_combo_row_set_model (row, G_LIST_MODEL (labels));
  adw_combo_row_set_selected (row, found != NULL  ? found->index
                                   : none != NULL ? hol_list_length (&schema->observables)
                                                  : 0);
}

static void
hol_theory_panel_page_changed (HolPanel *panel)
{
  HolTheoryPanel *self = HOL_THEORY_PANEL (panel);
  g_autoptr (GtkStringList) modes = gtk_string_list_new (
      (const char *[]){ C_ ("overlay", "None"), C_ ("overlay", "Fitted"), _ ("By hand"), NULL });
  const HolOverlaySettings *settings;
  const HolSchema *schema;

  if (get_overlay (self) == NULL)
    {
      adw_bin_set_child (self->sliders, NULL);
      hol_panel_set_note (panel, _ ("Select a model. A table is fitted on its own page."));
      return;
    }

  schema = get_schema (self);
  settings = hol_live_overlay_get_settings (get_overlay (self));
  if (schema->mean_field != NULL)
    gtk_string_list_append (modes, _ ("Predicted"));

  self->is_showing = TRUE;
  adw_combo_row_set_model (self->mode_row, G_LIST_MODEL (modes));
  adw_combo_row_set_selected (self->mode_row, settings->is_on ? settings->mode + 1 : 0);
  list_observables (self->prey_row, schema, settings->columns[0], NULL);
  list_observables (self->predator_row, schema, settings->columns[1], _ ("None (logistic)"));
  hol_number_entry_set_value (self->from_entry, settings->from);
  hol_number_entry_set_value (self->to_entry, settings->to);
  self->is_showing = FALSE;
  show_controls (self);
}

static void
add_predictions (HolTheoryPanel *self, const HolOverlay *result)
{
  g_autofree char *explanation =
      result->mode == HOL_OVERLAY_FITTED
          ? g_strdup_printf (_ ("Fitted from time %s to %s, and set against the run after that."),
                             hol_format_cell (result->from, 6).text,
                             hol_format_cell (result->to, 6).text)
          : g_strdup_printf (_ ("Started from the run at time %s, with nothing fitted."),
                             hol_format_cell (result->from, 6).text);
  g_autofree char *text = g_strjoin (" ", explanation, result->gap, NULL);

  gtk_label_set_text (self->explanation, text);
  if (result->n_predictions > 0)
    hol_text_grid_add_heading (self->predictions, "", _ ("Theory"), _ ("Run"));
  for (const HolPrediction *row = result->predictions;
       row < result->predictions + result->n_predictions; row++)
    hol_text_grid_add_row (self->predictions, row->label,
                           hol_format_cell (row->theory, N_DIGITS).text,
                           hol_format_cell (row->observed, N_DIGITS).text);
}

static void
add_rates (HolTheoryPanel *self, const HolOverlay *result, const HolModel *model)
{
  for (guint i = 0; i < hol_list_length (&result->schema->params); i++)
    {
      const HolParam *param = hol_list_get (&result->schema->params, i);

      if (is_rate (param, model->system))
        hol_text_grid_add_row (self->rates, param->name.label,
                               hol_format_cell (result->values[i], N_DIGITS).text);
    }
}

static void
hol_theory_panel_update (HolPanel *panel, HolItem *item)
{
  HolTheoryPanel *self = HOL_THEORY_PANEL (panel);
  HolLiveOverlay *overlay = get_overlay (self);
  const HolOverlay *result = overlay != NULL ? hol_live_overlay_get_result (overlay) : NULL;
  const char *verdict;

  if (overlay == NULL)
    return;

  verdict = result != NULL ? result->verdict : hol_live_overlay_get_problem (overlay);
  gtk_label_set_text (self->verdict, verdict != NULL ? verdict : "");
  gtk_widget_set_visible (GTK_WIDGET (self->explanation), result != NULL);

  hol_text_grid_begin (self->predictions);
  hol_text_grid_begin (self->rates);
  if (result != NULL)
    add_predictions (self, result);
  if (result != NULL && result->mode != HOL_OVERLAY_BY_HAND)
    add_rates (self, result, hol_live_overlay_get_model (overlay));
  hol_text_grid_end (self->predictions);
  hol_text_grid_end (self->rates);
}

static gboolean
hol_theory_panel_suits (HolPanel *panel, HolItem *item)
{
  return HOL_IS_RUN_ITEM (item);
}

static void
hol_theory_panel_class_init (HolTheoryPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HolPanelClass *panel_class = HOL_PANEL_CLASS (klass);

  panel_class->page_changed = hol_theory_panel_page_changed;
  panel_class->suits = hol_theory_panel_suits;
  panel_class->update = hol_theory_panel_update;
  panel_class->update_interval = UPDATE_INTERVAL_MS;

  g_type_ensure (HOL_TYPE_NUMBER_ENTRY);
  g_type_ensure (HOL_TYPE_TEXT_GRID);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/charts/hol-theory-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HolTheoryPanel, mode_row);
  gtk_widget_class_bind_template_child (widget_class, HolTheoryPanel, prey_row);
  gtk_widget_class_bind_template_child (widget_class, HolTheoryPanel, predator_row);
  gtk_widget_class_bind_template_child (widget_class, HolTheoryPanel, window_row);
  gtk_widget_class_bind_template_child (widget_class, HolTheoryPanel, from_entry);
  gtk_widget_class_bind_template_child (widget_class, HolTheoryPanel, to_entry);
  gtk_widget_class_bind_template_child (widget_class, HolTheoryPanel, sliders);
  gtk_widget_class_bind_template_child (widget_class, HolTheoryPanel, verdict);
  gtk_widget_class_bind_template_child (widget_class, HolTheoryPanel, predictions);
  gtk_widget_class_bind_template_child (widget_class, HolTheoryPanel, explanation);
  gtk_widget_class_bind_template_child (widget_class, HolTheoryPanel, rates);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
}

static void
hol_theory_panel_init (HolTheoryPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
