/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-compiler.h"
#include "hol-pipeline.h"
#include "hol-ranges.h"

/* The interpreter does about this many operations on cells while the compiler runs. */
#define COST_OF_COMPILING 2e9
#define MAX_OPERATIONS 1000

typedef struct
{
  HolEvaluator parent;
  HolEvaluator *interpreter;
  gboolean is_interpreter_loaded;
  HolVectors vectors;
  gboolean is_eager;

  char *source;
  HolProgram *program; /* NULL if the kernel does not suit */
  HolRowStepFunc step_row;
} Compiled;

static gboolean
interpret (Compiled *self, const HolPass *pass, guint *bad_outputs, GError **error)
{
  HolEvaluator *interpreter = self->interpreter;

  interpreter->world = self->parent.world;
  interpreter->kernel = self->parent.kernel;
  interpreter->type = self->parent.type;
  if (!self->is_interpreter_loaded && !interpreter->load (interpreter, error))
    return FALSE;

  self->is_interpreter_loaded = TRUE;
  return interpreter->compute (interpreter, pass, bad_outputs, error);
}

static void
request_code (Compiled *self, double worth)
{
  if (self->program != NULL && self->step_row == NULL)
    self->step_row = hol_program_request (self->program, worth);
  self->parent.max_steps = self->step_row != NULL ? HOL_PIPELINE_MAX_STEPS : 1;
  self->parent.blends = self->step_row != NULL && self->parent.may_blend;
}

static gboolean
compute (HolEvaluator *evaluator, const HolPass *pass, guint *bad_outputs, GError **error)
{
  Compiled *self = (Compiled *) evaluator;
  gsize n_cells =
      pass->region != NULL ? hol_region_count_cells (pass->region) : evaluator->world->n_cells;
  double n_operations = (double) n_cells * evaluator->kernel->n_operations;

  request_code (self, self->is_eager ? 1 : n_operations / COST_OF_COMPILING);
  if (self->step_row == NULL)
    return interpret (self, pass, bad_outputs, error);

  *bad_outputs = hol_pipeline_run (evaluator, self->step_row, self->vectors, pass);
  return TRUE;
}

static char *
generate (const HolEvaluator *self)
{
  HolCSourceFlags flags = self->may_blend ? HOL_C_SOURCE_STARTS_BOUNDED : 0;

  if (hol_kernel_stays_finite (self->kernel, self->type, hol_world_get_time_step (self->world)))
    flags |= HOL_C_SOURCE_STAYS_FINITE;
  return hol_c_source_generate (self->kernel, self->type, hol_pipeline_get_line_cells (self),
                                flags);
}

static gboolean
load (HolEvaluator *evaluator, GError **error)
{
  Compiled *self = (Compiled *) evaluator;
  const HolKernel *kernel = evaluator->kernel;
  const double *size = evaluator->world->size;
  g_autofree char *source = NULL;

  self->is_interpreter_loaded = FALSE;
  if (size[0] >= HOL_MAX_LANES && size[1] >= HOL_PIPELINE_MAX_STEPS
      && kernel->n_operations <= MAX_OPERATIONS)
    source = generate (evaluator);

  if (g_strcmp0 (source, self->source) != 0)
    {
      self->program = source != NULL ? hol_program_get (source, "step_row", self->vectors) : NULL;
      self->step_row = NULL;
      g_free (self->source);
      self->source = g_steal_pointer (&source);
    }

  request_code (self, self->is_eager);
  return TRUE;
}

static void
free_compiled (HolEvaluator *evaluator)
{
  Compiled *self = (Compiled *) evaluator;

  self->interpreter->free (self->interpreter);
  g_free (self->source);
  g_free (self);
}

HolEvaluator *
hol_compiled_evaluator_new (void)
{
  const char *policy = g_getenv ("HOLLING_COMPILE");
  Compiled *self;

  if (g_strcmp0 (policy, "never") == 0)
    return hol_interpreter_new ();

  self = g_new0 (Compiled, 1);
  self->parent = (HolEvaluator){ load, compute, free_compiled, 1, TRUE };
  self->interpreter = hol_interpreter_new ();
  self->vectors = hol_detect_vectors ();
  self->is_eager = g_strcmp0 (policy, "always") == 0;
  return &self->parent;
}
