/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-accounts.h"

#include <glib/gi18n-lib.h>

static void
add_estimates (HolArticle *self, const HolPosterior *posterior)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, _ ("Parameter"), _ ("Median"), _ ("95% interval"), _ ("Range"), "");
  for (guint i = 0; i < posterior->marginals->len; i++)
    {
      const HolMarginal *marginal = posterior->marginals->pdata[i];
      g_auto (GStrv) cells = hol_marginal_to_cells (marginal);

      hol_rows_add (rows, marginal->prior->id, cells[1], cells[2], cells[3], cells[0]);
    }
  hol_article_add_table (self, rows, "lrrrl");
}

static void
add_odds (HolArticle *self, const HolCalibration *calibration)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();
  g_autofree char *odds = hol_calibration_describe_odds (calibration);

  hol_rows_add (rows, _ ("Model"), _ ("Estimated"), _ ("Probability"), _ ("Makes such data"));
  for (guint i = 0; i < calibration->posteriors->len; i++)
    g_ptr_array_add (rows, hol_posterior_to_cells (hol_calibration_get_posterior (calibration, i)));
  hol_article_add_table (self, rows, "lrrl");
  hol_article_add_text (self, odds);
}

void
hol_article_add_calibration (HolArticle *self, const HolCalibration *calibration)
{
  g_autofree char *heading = hol_calibration_describe (calibration);
  g_autofree char *check = hol_calibration_describe_check (calibration);
  g_auto (GStrv) warnings = hol_calibration_list_warnings (calibration);

  hol_article_add_text (self, heading);
  add_estimates (self, hol_calibration_get_posterior (calibration, 0));
  hol_article_add_text (self, check);
  hol_article_add_list (self, HOL_BLOCK_LIST, warnings, g_strv_length (warnings));
  if (calibration->posteriors->len > 1)
    add_odds (self, calibration);
}
