/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The user's own Python, in which a worker runs a Python model: that of $HOLLING_PYTHON, or of the
 * active virtualenv or conda environment. NULL if there is none, or if @path is no Python model;
 * the system's Python is then embedded, as any plugin is loaded. */
char *hol_python_find_for (const char *path);
