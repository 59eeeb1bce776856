/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Turns a client's keywords into options, so that no package need know how each one is written.
 *
 * @argv has the command, then keywords, "--" and operands. A keyword's fields are parted by the
 * byte 0x1f: its name, the key in a dictionary or else nothing, and its items. An item that starts
 * with 0x1e is "true" or "false", and not text. */
GStrv hol_keywords_to_arguments (const GOptionEntry *entries, char **argv);
