/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-pieces.h"

/* Fills in the links, junctions and slopes. */
void hol_pieces_find_links (HolPieces *pieces, HolTree *tree);
