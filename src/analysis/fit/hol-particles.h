/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fitter.h"

/* Refuses a problem that asks for particles and cannot have them, before any search. */
gboolean hol_fitter_check_particles (const HolFitter *self, GError **error);

/* Sets the fit's exact log-likelihood and its standard error, from several particle filters. */
gboolean hol_fit_run_particles (HolFit *self, GError **error);
