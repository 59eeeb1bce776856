/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-catalog.h"
#include "hol-model-file.h"

#include <holling/hol-registry-private.h>

struct _HolCatalog
{
  HolRegistry registry;
  GPtrArray *models;
  GPtrArray *file_types;
  GPtrArray *found; /* every HolLoadedPlugin, even if it did not load */
  GPtrArray *plugins;
  GPtrArray *problems;
  gboolean is_partial; /* some built-in models were left out */

  HolLoadedPlugin *loading; /* NULL once it is made */
};

const HolFileType *hol_catalog_find_file_type (HolCatalog *self, const char *path);
