/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-family.h"

G_BEGIN_DECLS

/* What becomes of a run, at the family's place. */

typedef enum
{
  HOL_FATE_UNKNOWN,
  HOL_FATE_STEADY,
  HOL_FATE_PERIODIC, /* or so nearly that it may be */
  HOL_FATE_IRREGULAR,
  HOL_FATE_UNBOUNDED,
} HolFateKind;

typedef struct
{
  HolFateKind kind;
  HolStateVector state; /* at the end, with 0 for what has died out */
  guint n_steps;        /* after which a steady state, or the cycle of a map, repeats; or 0 */
  double period;

  /*< private >*/
  GArray *path;
} HolFate;

HolFate hol_fate_find (HolFamily *family, const double *start, GCancellable *cancellable);
void hol_fate_clear (HolFate *self);

/* For the cycle of an ODE: the state at a @phase from 0 to 1, and some phases from the one to the
 * other that are close together where the path bends. */
void hol_fate_get_state (const HolFate *self, const HolFamily *family, double phase, double *state);
GArray *hol_fate_list_phases (const HolFate *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolFate, hol_fate_clear)

G_END_DECLS
