/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-diagram-actions.h"

#include <app/study/items/hol-diagram-item.h>

static void
add_diagram (HolWindow *window, gpointer run, GVariant *parameter)
{
  hol_study_add_beside (hol_window_get_study (window), hol_diagram_item_new (run), run);
  hol_window_show_panel (window, "parameters");
}

void
hol_diagram_actions_set_up (HolWindow *window)
{
  static const HolItemAction bifurcate = { "bifurcate", add_diagram, hol_item_can_have_diagram };

  hol_window_add_item_actions (window, &bifurcate, 1);
}
