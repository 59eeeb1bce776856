/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-tree.h"

/* hol_op_apply() for @n values, with the same bits. Exponentials, logarithms and powers go in
 * vectors. @op takes one argument, and then @b may be NULL, or two. @results may be either. */
void hol_op_apply_to_arrays (HolOp op, double *results, const double *a, const double *b, gsize n);
