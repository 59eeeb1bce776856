/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-block.h"
#include "hol-evaluator.h"

/* A block is long enough to hide the cost of choosing an operation. Those of a huge model are
 * shorter, to fit in memory. */
#define BLOCK_CELLS 1024
#define SMALL_BLOCK_CELLS 16
#define MAX_OPERATIONS_FOR_BLOCKS 5000

#define CELLS_PER_PART 16384
#define ALIGNMENT 64

/* Arguments are places: first the grids, then a block for each uniform, then scratch blocks. */
typedef struct
{
  HolOp op;
  HolOuter outer;
  guint n_args;
  guint args[3];
  guint result; /* a scratch block */
} Instruction;

typedef struct
{
  HolEvaluator parent;
  const HolBlockFuncs *funcs;
  HolGridShape shape;

  GArray *instructions;
  guint *places; /* of each operation's result */
  guint n_scratch;
  gsize block_cells;
  gsize block_bytes;
  char *uniforms; /* a block of each */
  double *spread; /* the value that each of those holds */

  const HolPass *pass;
  guint bad_outputs; /* set atomically */
} Interpreter;

static gboolean
is_arithmetic (HolOp op)
{
  return op == HOL_OP_ADD || op == HOL_OP_SUBTRACT || op == HOL_OP_MULTIPLY;
}

/* Takes into @self an argument that nothing else uses, which saves storing and loading it. */
static void
fuse (Instruction *self, Instruction *program, guint *n_uses)
{
  for (guint i = 0; i < 2 && is_arithmetic (self->op); i++)
    {
      const Instruction *inner = &program[self->args[i]];
      HolOuter outer = self->op == HOL_OP_ADD ? HOL_OUTER_PLUS_C : HOL_OUTER_TIMES_C;

      if (!is_arithmetic (inner->op) || inner->outer != HOL_OUTER_NONE
          || n_uses[self->args[i]] != 1)
        continue;
      if (self->op == HOL_OP_SUBTRACT)
        outer = i == 0 ? HOL_OUTER_MINUS_C : HOL_OUTER_C_MINUS;

      n_uses[self->args[i]] = 0;
      *self = (Instruction){
        inner->op, outer, 3, { inner->args[0], inner->args[1], self->args[1 - i] }
      };
      return;
    }
}

/* Returns an instruction for each operation, whose arguments are still operations. */
static Instruction *
select_instructions (const HolKernel *kernel, guint *n_uses)
{
  Instruction *program = g_new0 (Instruction, kernel->n_operations);

  for (guint i = 0; i < kernel->n_operations; i++)
    {
      const HolOperation *operation = &kernel->operations[i];

      program[i].op = operation->op;
      program[i].n_args = hol_op_get_arity (operation->op);
      memcpy (program[i].args, operation->args, sizeof operation->args);
      for (guint j = 0; j < program[i].n_args; j++)
        n_uses[operation->args[j]]++;
    }

  for (guint i = 0; i < kernel->n_outputs; i++)
    {
      n_uses[kernel->updates[i].now]++;
      n_uses[kernel->updates[i].rate]++;
    }
  for (guint i = 0; i < kernel->n_operations; i++)
    fuse (&program[i], program, n_uses);
  return program;
}

static void
compile (Interpreter *self)
{
  const HolKernel *kernel = self->parent.kernel;
  guint first_scratch = kernel->n_grids + kernel->n_uniforms;
  g_autofree guint *n_uses = g_new0 (guint, kernel->n_operations);
  guint *places = self->places = g_renew (guint, self->places, kernel->n_operations);
  g_autofree guint *free_blocks = g_new0 (guint, kernel->n_operations);
  g_autofree Instruction *program = select_instructions (kernel, n_uses);
  guint n_free = 0;

  g_array_set_size (self->instructions, 0);
  self->n_scratch = 0;

  for (guint i = 0; i < kernel->n_operations; i++)
    {
      Instruction next = program[i];

      if (next.op == HOL_OP_STATE || next.op == HOL_OP_PARAM)
        places[i] = next.args[0] + (next.op == HOL_OP_PARAM ? kernel->n_grids : 0);
      else if (n_uses[i] > 0)
        {
          for (guint j = 0; j < next.n_args; j++)
            {
              guint arg = next.args[j];

              next.args[j] = places[arg];
              if (--n_uses[arg] == 0 && places[arg] >= first_scratch)
                free_blocks[n_free++] = places[arg] - first_scratch;
            }
          next.result = n_free > 0 ? free_blocks[--n_free] : self->n_scratch++;
          places[i] = first_scratch + next.result;
          g_array_append_val (self->instructions, next);
        }
    }
}

static void
spread_uniforms (Interpreter *self)
{
  const HolKernel *kernel = self->parent.kernel;

  for (guint i = 0; i < kernel->n_uniforms; i++)
    if (self->spread[i] != kernel->uniforms[i]
        || signbit (self->spread[i]) != signbit (kernel->uniforms[i]))
      {
        self->spread[i] = kernel->uniforms[i];
        self->funcs->fill (self->uniforms + i * self->block_bytes, self->spread[i],
                           self->block_cells);
      }
}

static gboolean
load (HolEvaluator *evaluator, GError **error)
{
  Interpreter *self = (Interpreter *) evaluator;
  const HolKernel *kernel = evaluator->kernel;
  const HolWorld *world = evaluator->world;
  gsize longest =
      kernel->n_operations <= MAX_OPERATIONS_FOR_BLOCKS ? BLOCK_CELLS : SMALL_BLOCK_CELLS;

  self->funcs = hol_block_get_funcs (evaluator->type, hol_detect_vectors ());
  self->shape = hol_get_grid_shape (world);
  compile (self);

  self->block_cells = MIN (longest, (world->n_cells / SMALL_BLOCK_CELLS + 1) * SMALL_BLOCK_CELLS);
  self->block_bytes = self->block_cells * hol_type_get_size (evaluator->type);
  g_aligned_free (self->uniforms);
  g_free (self->spread);
  self->uniforms = g_aligned_alloc0 (kernel->n_uniforms, self->block_bytes, ALIGNMENT);
  self->spread = g_new0 (double, kernel->n_uniforms);
  return TRUE;
}

static void
step_block (Interpreter *self, const char **places, char *scratch, gsize first, gsize n)
{
  const HolKernel *kernel = self->parent.kernel;
  const HolPass *pass = self->pass;
  gsize offset = first * hol_type_get_size (self->parent.type);

  for (guint i = 0; i < kernel->n_grids; i++)
    places[i] = (const char *) pass->from[i] + offset;

  for (guint i = 0; i < self->instructions->len; i++)
    {
      const Instruction *next = &g_array_index (self->instructions, Instruction, i);
      char *result = scratch + next->result * self->block_bytes;

      if (next->op == HOL_OP_STENCIL)
        self->funcs->stencil (result, places[next->args[0]] - offset, &self->shape, first, n);
      else
        self->funcs->apply (next->op, next->outer, result, places[next->args[0]],
                            places[next->args[1]], places[next->args[2]], n);
    }

  for (guint i = 0; i < kernel->n_outputs; i++)
    {
      const HolUpdate *update = &kernel->updates[i];
      const double *uniforms = kernel->uniforms;
      HolStepRule rule = { uniforms[kernel->dt], uniforms[update->low], uniforms[update->high],
                           uniforms[update->floor] };

      if (!self->funcs->update ((char *) pass->to[i] + offset, places[self->places[update->now]],
                                places[self->places[update->rate]], &rule, n))
        g_atomic_int_or (&self->bad_outputs, 1U << i);
    }
}

static double
step_part (gsize begin, gsize end, gpointer user_data)
{
  Interpreter *self = user_data;
  const HolKernel *kernel = self->parent.kernel;
  guint first_scratch = kernel->n_grids + kernel->n_uniforms;
  g_autofree const char **places = g_new (const char *, first_scratch + self->n_scratch);
  g_autofree char *room = g_malloc (self->n_scratch * self->block_bytes + ALIGNMENT);
  char *scratch = room + -GPOINTER_TO_SIZE (room) % ALIGNMENT;

  for (guint i = 0; i < kernel->n_uniforms; i++)
    places[kernel->n_grids + i] = self->uniforms + i * self->block_bytes;
  for (guint i = 0; i < self->n_scratch; i++)
    places[first_scratch + i] = scratch + i * self->block_bytes;

  for (HolCellRun run = { .end = begin }; hol_region_next_run (self->pass->region, &run, end);)
    for (gsize first = run.begin; first < run.end; first += self->block_cells)
      step_block (self, places, scratch, first, MIN (self->block_cells, run.end - first));
  return 0;
}

static gboolean
compute (HolEvaluator *evaluator, const HolPass *pass, guint *bad_outputs, GError **error)
{
  Interpreter *self = (Interpreter *) evaluator;
  HolWorld *world = evaluator->world;

  hol_kernel_set_step (evaluator->kernel, pass->times[0], pass->length);
  spread_uniforms (self);

  self->pass = pass;
  self->bad_outputs = 0;
  hol_world_parallel_for (world, world->n_cells, CELLS_PER_PART, step_part, self);
  *bad_outputs = self->bad_outputs;
  return TRUE;
}

static void
free_interpreter (HolEvaluator *evaluator)
{
  Interpreter *self = (Interpreter *) evaluator;

  g_aligned_free (self->uniforms);
  g_free (self->spread);
  g_free (self->places);
  g_array_unref (self->instructions);
  g_free (self);
}

HolEvaluator *
hol_interpreter_new (void)
{
  Interpreter *self = g_new0 (Interpreter, 1);

  self->parent = (HolEvaluator){ load, compute, free_interpreter, 1 };
  self->instructions = g_array_new (FALSE, FALSE, sizeof (Instruction));
  return &self->parent;
}
