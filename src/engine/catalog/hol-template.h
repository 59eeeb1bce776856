/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* Models to start from. A program that makes them links their resources. */

/* "c", "python", "ode" and "web". */
extern const char *const hol_template_languages[];

gboolean hol_template_check_name (const char *name, GError **error);

/* Makes @folder, which must not exist, with a model that is named after it. It waits for the disk.
 */
gboolean hol_template_create (const char *language, const char *folder, GError **error);
