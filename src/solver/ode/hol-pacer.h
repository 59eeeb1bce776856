/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Chooses the length of each step, and its method. Equations count as stiff wherever the implicit
 * method can take steps that are long enough to repay their cost, and that is found by trying. */
typedef struct
{
  double length; /* the most for the next step */
  gboolean is_stiff;
  gboolean is_priced; /* or else the cost ratio is a guess */

  /*< private >*/
  double cost_ratio;
  double most_patience;
  double patience; /* the explicit steps before the next trial */
  double n_waited;
  double explicit_length;
  double last_length; /* of a stiff step, if another like it would be cheaper; or else 0 */
  double n_stiff_steps;
  gboolean is_trial;
  gboolean has_failed;
} HolPacer;

/* @cost_ratio is that of an implicit step to an explicit one. */
void hol_pacer_init (HolPacer *self, double cost_ratio, guint max_steps);

/* Calls off a trial that has not begun, and waits for as long as the true @cost_ratio deserves. */
void hol_pacer_reprice (HolPacer *self, double cost_ratio, guint max_steps);

/* The doubles that a pacer is saved as. */
#define HOL_PACER_LENGTH 12

void hol_pacer_save (const HolPacer *self, GArray *memory);

/* Fails, and changes nothing, if it is time to find out afresh whether the equations are stiff. */
gboolean hol_pacer_restore (HolPacer *self, const double *memory);

/* Says that steps of @length have become cheaper than others, or with 0, that none have. */
void hol_pacer_favour (HolPacer *self, double length);

/* The length of the next step, with @rest to go. */
double hol_pacer_plan (const HolPacer *self, double rest);

/* Takes in a step of @length, whose @error was a share of what is allowed, and after which there is
 * @rest to go. */
void hol_pacer_update (HolPacer *self, double length, double error, double rest);
