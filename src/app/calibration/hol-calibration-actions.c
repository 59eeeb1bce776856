/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-calibration-actions.h"

#include <app/study/items/hol-calibration-item.h>
#include <app/study/items/hol-run-item.h>
#include <app/study/items/hol-table-item.h>
#include <glib/gi18n.h>

static gboolean
is_table (HolItem *item)
{
  return HOL_IS_TABLE_ITEM (item);
}

/* The model is at first that of the last run, which is likely the one in hand. */
static void
add_calibration (HolWindow *window, gpointer table, GVariant *parameter)
{
  HolStudy *study = hol_window_get_study (window);
  GPtrArray *items = hol_study_get_items (study);
  const HolFitProblem *problem = hol_table_item_get_problem (table);
  HolCalibrationItem *item;
  HolRun *run = NULL;

  if (problem != NULL && hol_fit_problem_get_n_levels (problem) > 1)
    {
      hol_study_show_error (
          study, _ ("Could Not Calibrate"),
          _ ("A calibration takes one series, and this table has several experiments. Import one of them with a filter, or turn off Separate experiments to pool them."));
      return;
    }

  item = hol_calibration_item_new (hol_table_item_get_populations (table));
  for (guint i = items->len; i-- > 0 && run == NULL;)
    run = hol_item_get_run (items->pdata[i]);
  if (run != NULL)
    hol_calibration_item_set_base (item, HOL_SIDE_MODEL, hol_run_get_wanted (run));
  hol_study_add (study, item);
  hol_window_show_panel (window, "parameters");
}

void
hol_calibration_actions_set_up (HolWindow *window)
{
  static const HolItemAction calibrate = { "calibrate", add_calibration, is_table };

  hol_window_add_item_actions (window, &calibrate, 1);
}
