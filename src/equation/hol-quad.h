/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <holling/holling.h>

/* Four doubles at any address, for loops in a HOL_VECTORIZED function that the compiler would not
 * keep in registers by itself. Each is rounded alone, so the processor changes no bit. */
typedef double HolQuad __attribute__ ((vector_size (32), aligned (8), may_alias));

#define HOL_QUAD(address) (*(HolQuad *) (address))

/* Before a loop, says that none of its turns reads what another writes. */
#ifdef __clang__
#define HOL_INDEPENDENT
#else
#define HOL_INDEPENDENT _Pragma ("GCC ivdep")
#endif
