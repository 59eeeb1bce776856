/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-window.h"
#include "hol-messages.h"
#include "hol-rate-meter.h"

#include <app/widgets/hol-ask.h>
#include <glib/gi18n.h>

/* With less height than this, the pages and the charts under them do not both fit. */
#define LEAST_TALL 680

/* Beyond the least that the header bar takes. */
#define TITLE_WIDTH 70

struct _HolWindow
{
  AdwApplicationWindow parent_instance;

  HolStudy *study;
  GHashTable *item_actions; /* from each GSimpleAction to its HolItemAction */
  GSignalGroup *focus_signals;
  GPtrArray *wide_widgets;
  int wide_width; /* that the header bar needs with those in it */

  AdwHeaderBar *header_bar;
  GtkMenuButton *menu_button;
  AdwToastOverlay *toasts;
  GtkButton *play_button;
  HolRateMeter *rate_meter;
  GtkStack *stack;
  AdwBin *start_page;
  GtkWidget *workspace;
  HolNoteBar *note_bar;
  HolDock *dock;
};

G_DEFINE_FINAL_TYPE (HolWindow, hol_window, ADW_TYPE_APPLICATION_WINDOW)

HolStudy *
hol_window_get_study (gpointer self)
{
  return HOL_WINDOW (self)->study;
}

HolDock *
hol_window_get_dock (HolWindow *self)
{
  return self->dock;
}

HolNoteBar *
hol_window_get_note_bar (HolWindow *self)
{
  return self->note_bar;
}

AdwHeaderBar *
hol_window_get_header_bar (HolWindow *self)
{
  return self->header_bar;
}

void
hol_window_set_menu (HolWindow *self, GMenuModel *menu)
{
  gtk_menu_button_set_menu_model (self->menu_button, menu);
}

void
hol_window_set_start_page (HolWindow *self, GtkWidget *page)
{
  adw_bin_set_child (self->start_page, page);
}

void
hol_window_show_panel (HolWindow *self, const char *id)
{
  hol_dock_show_panel (self->dock, hol_dock_get_panel (self->dock, id));
}

void
hol_window_add_toast (HolWindow *self, AdwToast *toast)
{
  adw_toast_overlay_add_toast (self->toasts, toast);
}

const char *
hol_window_get_study_name (HolWindow *self)
{
  const char *name = hol_study_get_name (self->study);

  return name != NULL ? name : _ ("Untitled Study");
}

static void
show_title (HolWindow *self)
{
  gboolean is_modified = hol_study_is_modified (self->study);
  g_autofree char *title =
      g_strconcat (is_modified ? "• " : "", hol_window_get_study_name (self), NULL);

  gtk_window_set_title (GTK_WINDOW (self), is_modified || hol_study_get_name (self->study) != NULL
                                               ? title
                                               : g_get_application_name ());
}

static void
enable_item_action (gpointer action, gpointer data, gpointer item)
{
  const HolItemAction *entry = data;

  g_simple_action_set_enabled (action,
                               item != NULL && (entry->suits == NULL || entry->suits (item)));
}

static void
on_item_changed (HolWindow *self, HolItem *item)
{
  if (item == hol_study_get_selected (self->study))
    g_hash_table_foreach (self->item_actions, enable_item_action, item);
}

static void
on_selected (HolWindow *self)
{
  HolItem *item = hol_study_get_selected (self->study);

  hol_rate_meter_set_run (self->rate_meter,
                          item != NULL ? hol_item_get_plot_data (item).run : NULL);
  on_item_changed (self, item);
}

static void
on_item_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HolWindow *self = data;
  const HolItemAction *entry = g_hash_table_lookup (self->item_actions, action);

  entry->activate (self, hol_study_get_selected (self->study), parameter);
}

void
hol_window_add_item_actions (HolWindow *self, const HolItemAction *actions, guint n_actions)
{
  for (const HolItemAction *entry = actions; entry < actions + n_actions; entry++)
    {
      GSimpleAction *action =
          g_simple_action_new (entry->name, (const GVariantType *) entry->parameter_type);

      g_signal_connect (action, "activate", G_CALLBACK (on_item_action), self);
      g_hash_table_insert (self->item_actions, action, (gpointer) entry);
      g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
    }
  on_selected (self);
}

static void
on_start_page (GSimpleAction *action, GVariant *is_wanted, gpointer data)
{
  HolWindow *self = data;
  gboolean is_shown =
      g_variant_get_boolean (is_wanted) || hol_study_get_selected (self->study) == NULL;

  gtk_stack_set_visible_child (self->stack,
                               is_shown ? GTK_WIDGET (self->start_page) : self->workspace);
  g_simple_action_set_state (action, g_variant_new_boolean (is_shown));
}

static void
on_items_changed (HolWindow *self)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self), "start-page",
                                      g_variant_new_boolean (FALSE));
}

static void
on_playing_changed (HolWindow *self)
{
  gboolean is_playing = hol_clock_is_playing (hol_study_get_clock (self->study));

  gtk_button_set_icon_name (self->play_button, is_playing ? "media-playback-pause-symbolic"
                                                          : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->play_button),
                               is_playing ? _ ("Pause") : _ ("Play"));
  hol_rate_meter_set_playing (self->rate_meter, is_playing);
}

static void
on_step (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hol_clock_step (hol_study_get_clock (HOL_WINDOW (self)->study));
}

static void
on_reset (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hol_clock_reset (hol_study_get_clock (HOL_WINDOW (self)->study));
}

static void
on_undo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hol_study_undo (HOL_WINDOW (self)->study);
}

static void
on_redo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hol_study_redo (HOL_WINDOW (self)->study);
}

static void
close_item (HolWindow *self, gpointer item, GVariant *parameter)
{
  hol_study_close (self->study, item);
}

static void
on_name_given (AdwMessageDialog *dialog, const char *response, HolItem *item)
{
  GtkWidget *entry = adw_message_dialog_get_extra_child (dialog);
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));

  if (*name != '\0')
    hol_study_rename (hol_item_get_study (item), item, name);
}

static void
rename_item (HolWindow *self, gpointer item, GVariant *parameter)
{
  AdwMessageDialog *dialog =
      hol_ask (self, _ ("Rename"), NULL, "close", _ ("_Cancel"), "rename", _ ("_Rename"), NULL);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", hol_item_get_name (item),
                                   "activates-default", TRUE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Name"),
                                  -1);
  adw_message_dialog_set_extra_child (dialog, entry);
  g_signal_connect_object (dialog, "response::rename", G_CALLBACK (on_name_given), item, 0);
  gtk_widget_grab_focus (entry);
}

static void
add_actions (HolWindow *self)
{
  static const GActionEntry actions[] = {
    { "step", on_step },
    { "reset", on_reset },
    { "undo", on_undo },
    { "redo", on_redo },
    { "start-page", NULL, NULL, "false", on_start_page },
  };
  static const HolItemAction item_actions[] = {
    { "close-page", close_item },
    { "rename", rename_item },
  };
  static const char *const clock_properties[] = { "playing", "speed" };
  GActionMap *map = G_ACTION_MAP (self);

  g_action_map_add_action_entries (map, actions, G_N_ELEMENTS (actions), self);
  hol_window_add_item_actions (self, item_actions, G_N_ELEMENTS (item_actions));
  g_object_bind_property (self->study, "can-undo", g_action_map_lookup_action (map, "undo"),
                          "enabled", G_BINDING_SYNC_CREATE);
  g_object_bind_property (self->study, "can-redo", g_action_map_lookup_action (map, "redo"),
                          "enabled", G_BINDING_SYNC_CREATE);
  for (guint i = 0; i < G_N_ELEMENTS (clock_properties); i++)
    {
      g_autoptr (GPropertyAction) action = g_property_action_new (
          clock_properties[i], hol_study_get_clock (self->study), clock_properties[i]);

      g_action_map_add_action (map, G_ACTION (action));
    }
}

HolWindow *
hol_window_new (GtkApplication *application, HolCatalog *catalog)
{
  HolWindow *self = g_object_new (HOL_TYPE_WINDOW, NULL);
  HolStudy *study = self->study = hol_study_new (catalog);

  add_actions (self);
  hol_dock_set_up (self->dock, study, G_ACTION_MAP (self));
  hol_note_bar_set_up (self->note_bar, study, G_ACTION_MAP (self));
  hol_messages_set_up (self);
  g_signal_connect_swapped (study, "items-changed", G_CALLBACK (on_items_changed), self);
  g_signal_connect_swapped (study, "item-changed", G_CALLBACK (on_item_changed), self);
  g_signal_connect_swapped (study, "notify::selected", G_CALLBACK (on_selected), self);
  g_signal_connect_swapped (study, "notify::modified", G_CALLBACK (show_title), self);
  g_signal_connect_swapped (study, "notify::name", G_CALLBACK (show_title), self);
  g_signal_connect_object (hol_study_get_clock (study), "notify::playing",
                           G_CALLBACK (on_playing_changed), self, G_CONNECT_SWAPPED);
  hol_clock_set_playing (hol_study_get_clock (study), TRUE);
  on_items_changed (self);

  gtk_window_set_application (GTK_WINDOW (self), application);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->play_button));
  return self;
}

void
hol_window_show_only_if_wide (HolWindow *self, GtkWidget *widget)
{
  g_ptr_array_add (self->wide_widgets, widget);
}

static void
fit_size (HolWindow *self)
{
  gboolean was_wide =
      self->wide_widgets->len == 0 || gtk_widget_get_visible (self->wide_widgets->pdata[0]);

  if (gtk_widget_get_width (GTK_WIDGET (self)) == 0)
    return;
  if (was_wide)
    gtk_widget_measure (GTK_WIDGET (self->header_bar), GTK_ORIENTATION_HORIZONTAL, -1,
                        &self->wide_width, NULL, NULL, NULL);
  for (guint i = 0; i < self->wide_widgets->len; i++)
    gtk_widget_set_visible (self->wide_widgets->pdata[i], gtk_widget_get_width (GTK_WIDGET (self))
                                                              >= self->wide_width + TITLE_WIDTH);
  hol_dock_set_low (self->dock, gtk_widget_get_height (GTK_WIDGET (self)) < LEAST_TALL);
}

static void
hol_window_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hol_window_parent_class)->realize (widget);
  g_signal_connect_object (gtk_native_get_surface (GTK_NATIVE (widget)), "layout",
                           G_CALLBACK (fit_size), widget, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
hol_window_dispose (GObject *object)
{
  HolWindow *self = HOL_WINDOW (object);

  if (!g_cancellable_is_cancelled (hol_study_get_shutting (self->study)))
    {
      g_signal_handlers_disconnect_by_data (self->study, self);
      hol_study_shut (self->study);
      hol_dock_shut (self->dock);
    }

  G_OBJECT_CLASS (hol_window_parent_class)->dispose (object);
}

static void
hol_window_finalize (GObject *object)
{
  HolWindow *self = HOL_WINDOW (object);

  g_object_unref (self->focus_signals);
  g_ptr_array_unref (self->wide_widgets);
  g_hash_table_unref (self->item_actions);
  g_object_unref (self->study);

  G_OBJECT_CLASS (hol_window_parent_class)->finalize (object);
}

static void
hol_window_class_init (HolWindowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = hol_window_dispose;
  object_class->finalize = hol_window_finalize;
  widget_class->realize = hol_window_realize;

  g_type_ensure (HOL_TYPE_DOCK);
  g_type_ensure (HOL_TYPE_NOTE_BAR);
  g_type_ensure (HOL_TYPE_RATE_METER);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/window/hol-window.ui");
  gtk_widget_class_bind_template_child (widget_class, HolWindow, header_bar);
  gtk_widget_class_bind_template_child (widget_class, HolWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, HolWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, HolWindow, play_button);
  gtk_widget_class_bind_template_child (widget_class, HolWindow, rate_meter);
  gtk_widget_class_bind_template_child (widget_class, HolWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, HolWindow, start_page);
  gtk_widget_class_bind_template_child (widget_class, HolWindow, workspace);
  gtk_widget_class_bind_template_child (widget_class, HolWindow, note_bar);
  gtk_widget_class_bind_template_child (widget_class, HolWindow, dock);
}

/* GTK 4.8 holds a widget that is hidden or removed from around the focus until the next frame, when
 * it moves the focus on. If the focus is still there to be taken a second time, the first widget is
 * never freed, and nor is the run that it shows. */
static void
on_focus_unmapped (HolWindow *self)
{
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
}

static void
hol_window_init (HolWindow *self)
{
  self->item_actions = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  self->wide_widgets = g_ptr_array_new ();
  self->focus_signals = g_signal_group_new (GTK_TYPE_WIDGET);
  g_signal_group_connect_swapped (self->focus_signals, "unmap", G_CALLBACK (on_focus_unmapped),
                                  self);
  g_object_bind_property (self, "focus-widget", self->focus_signals, "target", G_BINDING_DEFAULT);
  gtk_widget_init_template (GTK_WIDGET (self));
}
