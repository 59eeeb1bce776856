/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run-actions.h"

#include <app/study/items/hol-run-item.h>
#include <app/widgets/hol-ask.h>
#include <engine/sweep/hol-replicates.h>
#include <glib/gi18n.h>

#define MAX_REPLICATES 9999

static guint64
get_step (gpointer item)
{
  return hol_run_get_snapshot (hol_item_get_run (item))->world->step;
}

static guint64
get_reach (gpointer item)
{
  return hol_run_get_status (hol_item_get_run (item))->reach;
}

static gboolean
is_past_start (HolItem *item)
{
  return hol_item_is_started_run (item) && get_step (item) > 0;
}

static gboolean
is_rewound (HolItem *item)
{
  return hol_item_is_started_run (item) && get_step (item) < get_reach (item);
}

static void
fork_run (HolWindow *window, gpointer item, GVariant *parameter)
{
  hol_run_item_fork (item);
}

static void
duplicate (HolWindow *window, gpointer item, GVariant *parameter)
{
  hol_run_item_duplicate (item);
}

static void
run_as (HolWindow *window, gpointer item, GVariant *form)
{
  /* The menu would give the focus back to the old page, and so select that. */
  if (hol_run_item_run_as (item, g_variant_get_string (form, NULL)) != NULL)
    g_action_group_activate_action (G_ACTION_GROUP (window), "focus-page", NULL);
}

/* Of n + 1 runs, any one is as likely as another to be the least, or the greatest. */
static void
explain_band (GtkSpinButton *count, AdwMessageDialog *dialog)
{
  int n = gtk_spin_button_get_value_as_int (count);

  adw_message_dialog_format_body (
      dialog,
      _ ("It runs again with other seeds, as far as it has gone. At any one time, the range of %d replicates holds %.3g%% of runs."),
      n, 100.0 * (n - 1) / (n + 1));
}

static void
on_count_given (AdwMessageDialog *dialog, const char *response, HolRunItem *item)
{
  GtkSpinButton *count = GTK_SPIN_BUTTON (adw_message_dialog_get_extra_child (dialog));

  gtk_spin_button_update (count);
  if (hol_item_is_open (item))
    hol_run_item_replicate (item, gtk_spin_button_get_value_as_int (count));
}

static void
replicate (HolWindow *window, gpointer item, GVariant *parameter)
{
  AdwMessageDialog *dialog = hol_ask (window, _ ("How Many Replicates?"), NULL, "close",
                                      _ ("_Cancel"), "run", _ ("_Run"), NULL);
  GtkWidget *count = gtk_spin_button_new_with_range (2, MAX_REPLICATES, 1);

  gtk_accessible_update_property (GTK_ACCESSIBLE (count), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Replicates"), -1);
  g_object_set (gtk_editable_get_delegate (GTK_EDITABLE (count)), "activates-default", TRUE, NULL);
  g_signal_connect_object (count, "value-changed", G_CALLBACK (explain_band), dialog, 0);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (count), HOL_N_REPLICATES);
  adw_message_dialog_set_extra_child (dialog, count);
  g_signal_connect_object (dialog, "response::run", G_CALLBACK (on_count_given), item, 0);
  gtk_widget_grab_focus (count);
}

static void
seek (gpointer item, guint64 step)
{
  hol_clock_seek (hol_study_get_clock (hol_item_get_study (item)), hol_item_get_run (item), step);
}

static void
rewind_run (HolWindow *window, gpointer item, GVariant *parameter)
{
  seek (item, 0);
}

static void
step_back (HolWindow *window, gpointer item, GVariant *parameter)
{
  seek (item, get_step (item) - 1);
}

static void
go_to_end (HolWindow *window, gpointer item, GVariant *parameter)
{
  seek (item, get_reach (item));
}

void
hol_run_actions_set_up (HolWindow *window)
{
  static const HolItemAction actions[] = {
    { "fork", fork_run, hol_item_is_started_run },
    { "duplicate", duplicate, hol_item_is_started_run },
    { "run-as", run_as, hol_item_has_forms, "s" },
    { "replicates", replicate, hol_item_is_started_run },
    { "rewind", rewind_run, is_past_start },
    { "step-back", step_back, is_past_start },
    { "go-to-end", go_to_end, is_rewound },
  };

  hol_window_add_item_actions (window, actions, G_N_ELEMENTS (actions));
}
