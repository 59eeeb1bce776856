/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* Presents a question in plain text. The rest are pairs of a response and its label: Escape gives
 * the first and Enter the last, and "discard" and "replace" are marked as destructive. */
AdwMessageDialog *
hol_ask (gpointer parent, const char *heading, const char *body, ...) G_GNUC_NULL_TERMINATED;

/* For a dialog that hol_ask() did not make. libadwaita 1.7 lets a dialog be narrower than its
 * heading, which it does not wrap. */
void hol_wrap_heading (AdwMessageDialog *dialog);
