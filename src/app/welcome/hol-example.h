/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/hol-series.h>
#include <engine/catalog/hol-catalog.h>
#include <engine/hol-recipe.h>

/* An example study, as data/examples/README.md describes it. Its texts are in the user's language.
 */

typedef struct
{
  char *name;        /* or NULL */
  HolSeries *table;  /* NULL for a run */
  HolRecipe *recipe; /* NULL for a table */
  char *family;      /* or NULL: see hol_run_item_set_family() */
  GStrv theory;      /* the ids of a prey and a predator, or NULL */
  gboolean is_apart; /* it is not linked to the others */
  double time_scale;
  guint64 head_start;
  guint64 picture_step;
} HolExamplePage;

typedef struct
{
  char *id;
  char *title;
  char *summary; /* or NULL */
  char *note;
  char *panel; /* or NULL */
  char *next;  /* or NULL */
  int order;
  GPtrArray *pages;
} HolExample;

/* Fails if a plugin that it needs is missing. */
HolExample *hol_example_load (const char *id, HolCatalog *catalog, GError **error);
void hol_example_free (HolExample *self);

/* Those for the welcome page that can be loaded, in order. */
GPtrArray *hol_example_load_all (HolCatalog *catalog);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolExample, hol_example_free)
