/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-shortcuts.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define YIELDS TRUE

static const HolShortcut shortcuts[] = {
  { N_ ("Study") },
  { N_ ("New study"), "<Control><Shift>n", "win.new-study" },
  { N_ ("Open"), "<Control>o", "win.open" },
  { N_ ("Save"), "<Control>s", "win.save" },
  { N_ ("Save as"), "<Control><Shift>s", "win.save-as" },
  { N_ ("Undo"), "<Control>z", "win.undo", YIELDS },
  { N_ ("Redo"), "<Control><Shift>z", "win.redo", YIELDS },
  { N_ ("Add a model"), "<Control>n", "win.add-model" },
  { N_ ("Compare"), "<Control>k", "win.compare" },
  { N_ ("Experiment"), "<Control><Shift>e", "win.experiment" },

  { N_ ("General") },
  { N_ ("Help"), "F1", "win.help" },
  { N_ ("Welcome page"), "<Shift>F1", "win.start-page" },
  { N_ ("Main menu"), "F10" },
  { N_ ("Keyboard shortcuts"), "<Control>question", "win.shortcuts" },
  { N_ ("Quit"), "<Control>q", "app.quit" },

  { N_ ("Playing") },
  { N_ ("Play or pause"), "<Control>space", "win.playing" },
  { N_ ("One step"), "<Control>period", "win.step" },
  { N_ ("One step back"), "<Control>comma", "win.step-back" },
  { N_ ("Rewind to the start"), "<Alt>Home", "win.rewind" },
  { N_ ("Go to the newest step"), "<Alt>End", "win.go-to-end" },
  { N_ ("Reset every run"), "<Control>r", "win.reset" },
  { N_ ("Half speed"), "<Control>1", "win.speed::0.5" },
  { N_ ("Normal speed"), "<Control>2", "win.speed::1" },
  { N_ ("Double speed"), "<Control>3", "win.speed::2" },
  { N_ ("Full speed"), "<Control>4", "win.speed::max" },

  { N_ ("The Selected Page") },
  { N_ ("Fork"), "<Control>b", "win.fork" },
  { N_ ("Duplicate"), "<Control>d", "win.duplicate" },
  { N_ ("Rename"), "F2", "win.rename" },
  { N_ ("Maximize or restore"), "<Shift>F11", "win.maximize-page" },
  { N_ ("Move left"), "<Control><Shift>Left", "win.move-page::left", YIELDS },
  { N_ ("Move right"), "<Control><Shift>Right", "win.move-page::right", YIELDS },
  { N_ ("Move up"), "<Control><Shift>Up", "win.move-page::up", YIELDS },
  { N_ ("Move down"), "<Control><Shift>Down", "win.move-page::down", YIELDS },
  { N_ ("Close"), "<Control>w", "win.close-page" },

  { N_ ("Getting About") },
  { N_ ("Next page"), "<Control>Page_Down", "win.cycle-pages(1)" },
  { N_ ("Previous page"), "<Control>Page_Up", "win.cycle-pages(-1)" },
  { N_ ("Next panel"), "F6", "win.cycle-panels(1)" },
  { N_ ("Previous panel"), "<Shift>F6", "win.cycle-panels(-1)" },
  { N_ ("Back to the selected page"), "<Control>F6", "win.focus-page" },
  { N_ ("Panels on the right"), "F9", "win.reveal-end" },
  { N_ ("Panels at the bottom"), "<Control>F9", "win.reveal-bottom" },

  { N_ ("Editor") },
  { N_ ("Show or close the editor"), "<Control>e", "win.editor" },
  { N_ ("Apply"), "<Control>Return" },
  { N_ ("Save the model"), "<Control>s" },

  { N_ ("A World") },
  { N_ ("Pan, or orbit in 3D"), "Left Right" },
  { N_ ("Pan a little"), "<Shift>Left <Shift>Right" },
  { N_ ("Inspect or paint at the crosshair"), "Return" },
  { N_ ("Zoom"), "plus minus" },
  { N_ ("Show the whole world"), "0" },

  { N_ ("A Chart") },
  { N_ ("Pan"), "Left Right" },
  { N_ ("Read values"), "<Shift>Left <Shift>Right" },
  { N_ ("Zoom"), "plus minus" },
  { N_ ("Show everything"), "0" },
  { N_ ("Hide or show the first line, and so on"), "1" },

  { NULL },
};

const HolShortcut *
hol_shortcuts_get_all (void)
{
  return shortcuts;
}

static GtkWidget *
make_row (const HolShortcut *shortcut)
{
  g_autofree char *title = g_markup_escape_text (_ (shortcut->title), -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, NULL);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             g_object_new (GTK_TYPE_SHORTCUT_LABEL, "accelerator", shortcut->keys,
                                           "valign", GTK_ALIGN_CENTER, NULL));
  return row;
}

/* Not a GtkShortcutsWindow, which in GTK 4.8 logs warnings once it has a second page. */
static void
on_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  AdwPreferencesWindow *list =
      g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "title", _ ("Keyboard shortcuts"), "transient-for",
                    window, "destroy-with-parent", TRUE, NULL);
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE (adw_preferences_page_new ());
  AdwPreferencesGroup *group = NULL;

  for (const HolShortcut *row = shortcuts; row->title != NULL; row++)
    if (row->keys == NULL)
      {
        g_autofree char *title = g_markup_escape_text (_ (row->title), -1);

        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
        adw_preferences_page_add (page, group);
      }
    else
      adw_preferences_group_add (group, make_row (row));

  adw_preferences_window_add (list, page);
  gtk_window_present (GTK_WINDOW (list));
}

static void
add_controller (GtkWidget *window, gboolean yields)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (controller,
                                              yields ? GTK_PHASE_BUBBLE : GTK_PHASE_CAPTURE);
  for (const HolShortcut *row = shortcuts; row->title != NULL; row++)
    if (row->action != NULL && row->yields == yields)
      {
        g_autofree char *name = NULL;
        g_autoptr (GVariant) target = NULL;
        GtkShortcut *shortcut;

        g_action_parse_detailed_name (row->action, &name, &target, NULL);
        shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (row->keys),
                                     gtk_named_action_new (name));
        gtk_shortcut_set_arguments (shortcut, target);
        gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
      }
  gtk_widget_add_controller (window, controller);
}

void
hol_shortcuts_set_up (GtkApplicationWindow *window)
{
  static const GActionEntry actions[] = { { "shortcuts", on_shortcuts } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  add_controller (GTK_WIDGET (window), FALSE);
  add_controller (GTK_WIDGET (window), YIELDS);
}
