/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <holling/host/hol-schema-host.h>

/* A parameter that an experiment varies: over a list of values, or over a range. */
typedef struct
{
  char *id;
  char *label;
  char *unit;    /* or NULL */
  GStrv options; /* the names of the values 0, 1 and so on; NULL for a number */

  double *values; /* NULL for a range */
  guint n_levels; /* the length of the list, or how many values span the range; 0 for all of it */
  double low;
  double high;
  gboolean is_log;
  gboolean is_whole;
} HolFactor;

/* With no values and no range yet. */
HolFactor *hol_factor_new (const HolSchema *schema, const HolParam *param);

/* Reads "NAME=A,B,C" or "NAME=LOW:HIGH[:COUNT][:log]", and checks it against its parameter. */
HolFactor *hol_factor_parse (const HolSchema *schema, const char *text, GError **error);
HolFactor *hol_factor_copy (const HolFactor *self);
void hol_factor_free (HolFactor *self);

/* Its label, with its group if that alone could mean something else, as "Wolves" could. */
char *hol_factor_name_param (const HolSchema *schema, const HolParam *param);

/* Has @n_levels values span a range, or fewer if it holds fewer whole numbers. */
void hol_factor_divide (HolFactor *self, guint n_levels);

double hol_factor_get_level (const HolFactor *self, guint level);

/* The value that an even draw of @share, from 0 to just under 1, stands for. */
double hol_factor_sample (const HolFactor *self, double share);

/* The reverse, for a range with no levels. A whole number has the middle of its shares. */
double hol_factor_find_share (const HolFactor *self, double value);

/* As `--set` reads it. */
char *hol_factor_format (const HolFactor *self, double value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolFactor, hol_factor_free)
