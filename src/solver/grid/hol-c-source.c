/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-c-source.h"
#include "hol-ranges.h"

static const char single_types[] = "typedef float Real;\ntypedef int Bits;\n#define PACKED \"ps\"\n"
                                   "#define FRACTION_BITS 23\n#define BIAS 127.f\n";
static const char double_types[] =
    "typedef double Real;\ntypedef __INT64_TYPE__ Bits;\n#define PACKED \"pd\"\n"
    "#define FRACTION_BITS 52\n#define BIAS 1023.\n";

/* The vector types of GCC and Clang leave nothing to an optimiser's whim. Neither turns a choice
 * into x86's minimum or maximum, which mean exactly that, and immintrin.h takes longer to compile
 * than the rest. An alarm is 0 times every value, so it stays 0 while they are finite. */
static const char preamble[] =
    "#if defined __AVX512F__\n"
    "#define BYTES 64\n"
    "#elif defined __AVX2__\n"
    "#define BYTES 32\n"
    "#else\n"
    "#define BYTES 16\n"
    "#endif\n"
    "#define LANES (BYTES / (int) sizeof (Real))\n"
    "#define ALARM_STRIDE (64 / BYTES)\n"
    "#define INLINE static inline __attribute__ ((always_inline))\n"
    "typedef Real V __attribute__ ((vector_size (BYTES), aligned (4), may_alias));\n"
    "typedef Bits M __attribute__ ((vector_size (BYTES)));\n"
    "typedef __PTRDIFF_TYPE__ Index;\n"
    "typedef void Apply (unsigned, unsigned, V *, V *, V *, V *, __SIZE_TYPE__);\n"
    "#define ALL(a) ((a) - (V) { 0 })\n"
    "#define AT(row, line, dx) (*(V *) &row[(line) * LINE + x + (dx)])\n"
    "#define CELL(part, line) AT (part##_row, line, 0)\n"
    "#define STENCIL(part, line) ((AT (part##_row, line, -1) + AT (part##_row, line, 1)) \\\n"
    "  + (AT (part##_above, line, 0) + AT (part##_below, line, 0)) - 4.f * CELL (part, line))\n"
    "INLINE V choose (M is, V yes, V no) { return (V) ((is & (M) yes) | (~is & (M) no)); }\n"
    "INLINE V truth (M is) { return (V) (is & (M) ALL (1.f)); }\n"
    "INLINE V absolute (V a) { return (V) ((M) a & ~(M) ALL (-0.f)); }\n"
    "INLINE V quotient (V a, V b) { return (V) ((M) (a / b) & ((V) ((M) a | (M) b) != 0.f)); }\n"
    "#if defined __AVX2__\n"
    "#define PICK(name, is, a, b) __asm__ (\"v\" name \" %2, %1, %0\" : \"=v\" (a) : \"v\" (a), \"v\" (b))\n"
    "#elif defined __x86_64__\n"
    "#define PICK(name, is, a, b) __asm__ (name \" %1, %0\" : \"+x\" (a) : \"x\" (b))\n"
    "#else\n"
    "#define PICK(name, is, a, b) a = choose (a is b, a, b)\n"
    "#endif\n"
    "INLINE V at_least (V low, V a) { PICK (\"max\" PACKED, >, low, a); return low; }\n"
    "INLINE V at_most (V high, V a) { PICK (\"min\" PACKED, <, high, a); return high; }\n"
    "#define RULER ALL ((Real) ((Bits) 1 << FRACTION_BITS))\n"
    "INLINE V exponent (V a) {\n"
    "  return at_most (ALL (BIAS - 1), (V) ((M) absolute (a) >> FRACTION_BITS | (M) RULER) - (RULER + BIAS));\n"
    "}\n"
    "INLINE V power_of_two (V a) {\n"
    "  return (V) ((M) (at_most (ALL (BIAS + 1), at_least (ALL (-BIAS), a)) + (RULER + BIAS)) << FRACTION_BITS);\n"
    "}\n"
    "INLINE V bound_free (V a, V low, V high, V least) {\n"
    "  return (V) ((M) a & ~(absolute (a) < least));\n"
    "}\n"
    "INLINE V bound_population (V a, V low, V high, V least) {\n"
    "  return (V) ((M) a & ~(a < least));\n"
    "}\n"
    "INLINE V bound_density (V a, V low, V high, V least) {\n"
    "  return (V) ((M) at_most (high, a) & ~(a < least));\n"
    "}\n"
    "INLINE V bound_any (V a, V low, V high, V least) {\n"
    "  return bound_free (at_most (high, at_least (low, a)), low, high, least);\n"
    "}\n"
    "INLINE V watch (V a, V *alarm, int is_checked) {\n"
    "  if (is_checked) *alarm *= a;\n"
    "  return a;\n"
    "}\n"
    "INLINE V vanish (V a, int is_checked) { if (!is_checked) a = ALL (-0.f); return a; }\n"
    "INLINE V call (Apply *apply, unsigned op, V a, V b) {\n"
    "  apply (op, 0, &a, &a, &b, &b, LANES);\n"
    "  return a;\n"
    "}\n"
    "#define PARAMS void *const *next, void *const *rows, const Real *const *soon, const Real *u, \\\n"
    "  Index width, Index reach, V *alarms, Apply *apply\n"
    "#define ARGS next, rows, soon, u, width, reach, alarms, apply\n"
    "INLINE void step (PARAMS, int is_first, int is_checked) {\n"
    "  const Index begin = MARGIN - reach, last = MARGIN + width + reach - LANES;\n"
    "  const Real *state_above = rows[0], *state_row = rows[1], *state_below = rows[2];\n"
    "  const Real *input_above = rows[3], *input_row = rows[4], *input_below = rows[5];\n"
    "  Real *ahead = rows[6];\n";

/* The first and last vectors overlap their neighbours, so that those between are aligned. */
static const char loop_start[] =
    "  const Index starts[] = { begin, (begin + LANES) & -LANES, last };\n"
    "  const Index stops[] = { begin + 1, last, last + 1 };\n"
    "  for (int part = 0; part < 3; part++)\n"
    "  for (Index x = starts[part]; x < stops[part]; x += LANES) {\n"
    "    Index inside = x < MARGIN ? MARGIN : x > last - reach ? last - reach : x;\n"
    "    if (!is_first) __builtin_prefetch (&soon0[x - begin], 0, 2);\n";

static const char entry[] = "void step_row (PARAMS, int is_bounded) {\n"
                            "  if (!rows[6]) step (ARGS, 0, !STAYS_FINITE);\n"
                            "  else if (STAYS_FINITE && is_bounded) step (ARGS, 1, 0);\n"
                            "  else step (ARGS, 1, 1);\n"
                            "}\n";

/* The other operations are calls to the interpreter's own code. */
static const char *const formulas[] = {
  [HOL_OP_NEGATE] = "-$",
  [HOL_OP_ABS] = "absolute ($)",
  [HOL_OP_ADD] = "$ + $",
  [HOL_OP_SUBTRACT] = "$ - $",
  [HOL_OP_DIVIDE] = "quotient ($, $)",
  [HOL_OP_LESS] = "truth ($ < $)",
  [HOL_OP_LESS_EQUAL] = "truth ($ <= $)",
  [HOL_OP_EQUAL] = "truth ($ == $)",
  [HOL_OP_NOT_EQUAL] = "truth ($ != $)",
  [HOL_OP_IF] = "choose ($ != 0.f, $, $)",
  [HOL_OP_EXPONENT] = "exponent ($)",
  [HOL_OP_POWER_OF_TWO] = "power_of_two ($)",
};

static void
append_read (GString *code, const HolKernel *kernel, const char *macro, guint grid)
{
  if (grid < kernel->n_outputs)
    g_string_append_printf (code, "%s (state, %u)", macro, grid);
  else
    g_string_append_printf (code, "%s (input, %u)", macro, grid - kernel->n_outputs);
}

static gboolean
is_always (const HolKernel *kernel, guint operation, double value)
{
  const HolOperation *read = &kernel->operations[operation];

  return read->op == HOL_OP_PARAM && !kernel->varies_with_time && read->args[0] != kernel->dt
         && kernel->uniforms[read->args[0]] == value;
}

static gboolean
is_polynomial (const HolKernel *kernel)
{
  for (guint i = 0; i < kernel->n_operations; i++)
    {
      HolOp op = kernel->operations[i].op;

      if (op != HOL_OP_PARAM && op != HOL_OP_STATE && op != HOL_OP_STENCIL && op != HOL_OP_NEGATE
          && op != HOL_OP_ADD && op != HOL_OP_SUBTRACT && op != HOL_OP_MULTIPLY)
        return FALSE;
    }
  return TRUE;
}

/* In a finite polynomial, such as that of a state which does not move, a product with 0 can be -0,
 * which the compiler leaves out of a sum. Only the signs of zeros change, and the floor ends those.
 */
static void
append_product (GString *code, const HolKernel *kernel, const HolOperation *operation)
{
  const guint *args = operation->args;

  if (is_always (kernel, args[0], 1) || is_always (kernel, args[1], 1))
    g_string_append_printf (code, "v%u", args[is_always (kernel, args[0], 1)]);
  else if ((is_always (kernel, args[0], 0) || is_always (kernel, args[1], 0))
           && is_polynomial (kernel))
    hol_operation_spell (operation, "vanish ($ * $, is_checked)", code);
  else
    hol_operation_spell (operation, "$ * $", code);
}

static void
append_operation (GString *code,
                  const HolKernel *kernel,
                  const HolOperation *operation,
                  const HolSign *signs)
{
  const guint *args = operation->args;

  if (operation->op == HOL_OP_PARAM)
    g_string_append_printf (code, "u%u", args[0]);
  else if (operation->op == HOL_OP_STATE)
    append_read (code, kernel, "CELL", args[0]);
  else if (operation->op == HOL_OP_STENCIL)
    append_read (code, kernel, "STENCIL", kernel->operations[args[0]].args[0]);
  else if (operation->op == HOL_OP_MULTIPLY)
    append_product (code, kernel, operation);
  else if (operation->op == HOL_OP_DIVIDE && signs[args[1]] == HOL_SIGN_POSITIVE)
    hol_operation_spell (operation, "$ / $", code);
  else if (operation->op < G_N_ELEMENTS (formulas) && formulas[operation->op] != NULL)
    hol_operation_spell (operation, formulas[operation->op], code);
  else
    g_string_append_printf (code, "call (apply, %u, v%u, v%u)", operation->op, args[0],
                            args[hol_op_get_arity (operation->op) - 1]);
}

/* The usual bounds take fewer instructions. */
static const char *
classify_bounds (const HolKernel *kernel, const HolUpdate *update)
{
  double low = kernel->uniforms[update->low];
  double high = kernel->uniforms[update->high];
  double least = kernel->uniforms[update->floor];

  if (low == -INFINITY && high == INFINITY)
    return "free";
  if (low >= 0 && low < least && least <= high)
    return high == INFINITY ? "population" : "density";
  return "any";
}

static void
append_cell (GString *code, const HolKernel *kernel, HolCSourceFlags flags)
{
  g_autofree HolSign *signs = hol_kernel_find_signs (kernel, flags & HOL_C_SOURCE_STARTS_BOUNDED);

  /* Grids often lie alike in their pages, and a load waits for a store that looks like it. */
  for (guint i = 0; i < kernel->n_outputs; i++)
    g_string_append_printf (
        code,
        "    if (is_first) *(V *) &ahead[%u * LINE + inside] = *(V *) &soon%u[inside - MARGIN];\n",
        i, i);

  for (guint i = 0; i < kernel->n_operations; i++)
    {
      g_string_append_printf (code, "    V v%u = ", i);
      append_operation (code, kernel, &kernel->operations[i], signs);
      g_string_append (code, ";\n");
    }

  for (guint i = 0; i < kernel->n_outputs; i++)
    {
      const HolUpdate *update = &kernel->updates[i];

      g_string_append_printf (
          code,
          "    V n%u = bound_%s (watch (v%u + u%u * v%u, &alarm%u, is_checked), u%u, u%u, u%u);\n",
          i, classify_bounds (kernel, update), update->now, kernel->dt, update->rate, i,
          update->low, update->high, update->floor);
    }

  for (guint i = 0; i < kernel->n_outputs; i++)
    g_string_append_printf (code, "    *(V *) &next%u[x - begin] = n%u;\n", i, i);
}

char *
hol_c_source_generate (const HolKernel *kernel,
                       HolType type,
                       gsize line_cells,
                       HolCSourceFlags flags)
{
  GString *code = g_string_new (NULL);

  g_string_append_printf (code,
                          "#define LINE %zu\n#define MARGIN %d\n#define STAYS_FINITE %d\n%s%s",
                          line_cells, HOL_LINE_MARGIN, (flags & HOL_C_SOURCE_STAYS_FINITE) != 0,
                          type == HOL_TYPE_F64 ? double_types : single_types, preamble);
  for (guint i = 0; i < kernel->n_uniforms; i++)
    g_string_append_printf (code, "  V u%u = ALL (u[%u]);\n", i, i);
  for (guint i = 0; i < kernel->n_outputs; i++)
    g_string_append_printf (
        code,
        "  Real *next%u = next[%u];\n  const Real *soon%u = soon[is_first ? %u : 0];\n  V alarm%u = alarms[%u * ALARM_STRIDE];\n",
        i, i, i, i, i, i);

  g_string_append (code, loop_start);
  append_cell (code, kernel, flags);
  g_string_append (code, "  }\n");

  for (guint i = 0; i < kernel->n_outputs; i++)
    g_string_append_printf (code, "  if (is_checked) alarms[%u * ALARM_STRIDE] = alarm%u;\n", i, i);
  g_string_append_printf (code, "}\n%s", entry);
  return g_string_free (code, FALSE);
}
