/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "../hol-command.h"
#include "hol-packet.h"

/* Answers the Python or R package until it goes: see hol-client.h. A request's words are the
 * client's folder, and then those of hol-keywords.h. @dispatch runs the ordinary commands. */
void hol_serve (HolCommandFunc dispatch);

/* The requests that only the packages make. */
gboolean hol_serve_simulation (int argc, char **argv, GError **error);
gboolean hol_serve_study (int argc, char **argv, GError **error);
gboolean hol_serve_table (int argc, char **argv, GError **error);
gboolean hol_serve_pixels (int argc, char **argv, GError **error);

/* Whether a request, with its folder, is about a simulation that has been started. */
gboolean hol_serve_continues_simulation (GStrv words);
void hol_serve_free_simulations (void);

/* Adds a CSV file that Holling wrote as a table, or as a null if there is no such file. */
gboolean hol_packet_add_csv (HolPacket *self, const char *name, const char *path, GError **error);

/* The simulation that a request names is not here, or not as the client last saw it. */
#define HOL_LOST_ERROR (g_quark_from_static_string ("hol-lost-error"))
