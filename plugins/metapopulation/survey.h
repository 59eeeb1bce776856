/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rules.h"

/* A user's table of patches, brought to kilometres and hectares. */
typedef struct
{
  guint n_patches;
  double *east;
  double *north;
  double *area;
  HolPoint low; /* the south-west corner of the box around them */
  HolPoint high;
} Survey;

/* Fails if the units are not set, and the table leaves them in doubt. */
gboolean survey_read (Survey *self, HolWorld *world, GError **error);
void survey_clear (Survey *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Survey, survey_clear)
