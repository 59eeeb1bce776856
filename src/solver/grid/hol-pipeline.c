/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A large grid is limited by the speed of memory, so each box of cells takes several steps while it
 * is in the cache. Rows pass down a pipeline, in which each step reads the last three rows that the
 * one before gave it. Each step loses a cell on every side, so a box starts with a margin.
 *
 * Beyond a wall, the margin is the grid's mirror image. The stencil is symmetric to the bit, so the
 * image stays one, and the compiled code needs no case for any edge. */

#include "hol-pipeline.h"

#define MARGIN ((gssize) HOL_LINE_MARGIN)
#define N_STENCIL_ROWS 3

/* Of the grids in one row of a box, such that all the rows fit in the second-level cache. A pass of
 * one or two steps keeps few rows and waits for memory, which gives long rows faster. */
#define SHALLOW_DEPTH 2
#define SHALLOW_ROW_BYTES 65536
#define ROW_BYTES 16384
#define BLENDED_ROW_BYTES 8192

#define MIN_BOX_WIDTH 128
#define MIN_BOX_HEIGHT 32
#define BOXES_PER_THREAD 4
#define ALIGNMENT 64

G_STATIC_ASSERT (HOL_N_EULER_STEPS <= MARGIN && HOL_PIPELINE_MAX_STEPS <= HOL_N_EULER_STEPS);

typedef struct
{
  const HolKernel *kernel;
  const HolPass *pass;
  HolRowStepFunc step_row;
  HolApplyFunc apply;
  const HolBlendFuncs *blend_funcs;

  gssize width;
  gssize height;
  gboolean is_torus;
  gssize cell_bytes;
  gssize line_bytes;
  gssize depth;
  char *uniforms;  /* for each step */
  guint8 *is_read; /* for each grid */
  GArray *boxes;

  GMutex mutex; /* for the next, and the errors of a blend */
  guint bad_outputs;
} Pipeline;

/* The last few rows that have passed one place. A row has a line of each of some grids. */
typedef struct
{
  char *rows;
  gssize n_rows;
  gssize row_bytes;
  gssize newest;
} Ring;

/* The rings start with the states after each number of steps. */
enum
{
  RING_RESTART = HOL_N_EULER_STEPS + 1,
  RING_INPUTS, /* the grids that are only read */
  N_RINGS,
};

typedef struct
{
  const Pipeline *owner;
  HolCellBox box;
  gssize margins[2][HOL_N_EULER_STEPS]; /* the columns before and after it, going outward */
  Ring rings[N_RINGS];
  HolAlarm alarms[HOL_MAX_GRID_STATES];
  HolErrors errors[HOL_MAX_GRID_STATES];
} Flow;

static gssize
get_box_width (const HolEvaluator *evaluator, guint depth)
{
  const HolKernel *kernel = evaluator->kernel;
  gssize row_bytes = evaluator->may_blend    ? BLENDED_ROW_BYTES
                     : depth > SHALLOW_DEPTH ? ROW_BYTES
                                             : SHALLOW_ROW_BYTES;
  gssize n_cells = row_bytes / (gssize) hol_type_get_size (evaluator->type) / kernel->n_grids;

  return MAX (n_cells, MIN_BOX_WIDTH) / MARGIN * MARGIN;
}

gsize
hol_pipeline_get_line_cells (const HolEvaluator *evaluator)
{
  gssize length = get_box_width (evaluator, HOL_PIPELINE_MAX_STEPS);

  /* Grids of about one size share their code. */
  while (length < get_box_width (evaluator, 1) && length < (gssize) evaluator->world->size[0])
    length *= 2;
  return length + 2 * MARGIN;
}

static gssize
fold (gssize i, gssize length, gboolean is_torus)
{
  gssize period = is_torus ? length : 2 * length;

  while (i < 0)
    i += period;
  while (i >= period)
    i -= period;
  return i < length ? i : period - 1 - i;
}

static char *
get_cell (const Pipeline *self, gpointer grid, gssize x, gssize y)
{
  return (char *) grid + (y * self->width + x) * self->cell_bytes;
}

/* Rings */

static char *
get_row (const Ring *ring, gssize age)
{
  gssize place = ring->newest - age;

  return ring->rows + (place < 0 ? place + ring->n_rows : place) * ring->row_bytes;
}

static char *
get_oldest_row (const Ring *ring)
{
  return get_row (ring, ring->n_rows - 1);
}

static char *
add_row (Ring *ring)
{
  ring->newest = ring->newest + 1 < ring->n_rows ? ring->newest + 1 : 0;
  return get_row (ring, 0);
}

static gssize
count_kept_rows (const Pipeline *self, gssize ring)
{
  if (ring == RING_INPUTS)
    return self->depth + 2;
  if (ring == 0) /* with the row that is being read */
    return (self->pass->blend != NULL ? self->depth + 2 : N_STENCIL_ROWS) + 1;
  if (self->pass->blend == NULL)
    return ring < self->depth ? N_STENCIL_ROWS : 0;

  for (HolStage stage = 0; stage < HOL_N_STAGES; stage++)
    if (ring == hol_stage_count_steps (stage))
      return MAX (self->depth + 1 - ring, N_STENCIL_ROWS);
  return N_STENCIL_ROWS;
}

/* Returns the memory of them all. */
static gpointer
make_rings (Flow *flow)
{
  const Pipeline *self = flow->owner;
  const HolKernel *kernel = self->kernel;
  gssize n_bytes = 0;
  char *memory;

  for (gssize i = 0; i < N_RINGS; i++)
    {
      gssize n_lines = i == RING_INPUTS ? kernel->n_grids - kernel->n_outputs : kernel->n_outputs;

      flow->rings[i] = (Ring){ NULL, count_kept_rows (self, i), n_lines * self->line_bytes };
      n_bytes += flow->rings[i].n_rows * flow->rings[i].row_bytes;
    }

  flow->rings[0].rows = memory = g_aligned_alloc (1, n_bytes, ALIGNMENT);
  for (Ring *ring = flow->rings; ring < &flow->rings[N_RINGS - 1]; ring++)
    ring[1].rows = ring->rows + ring->n_rows * ring->row_bytes;
  return memory;
}

/* Rows */

/* With a constant for @size, each cell of the margins is one move. */
G_ALWAYS_INLINE static inline void
read_margins (const Flow *flow, char *line, const char *cells, gssize size)
{
  gssize depth = flow->owner->depth;

  /* They lie in other boxes, where nothing else fetches those of the next row. */
  for (guint side = 0; side < 2; side++)
    __builtin_prefetch (cells + (flow->owner->width + flow->margins[side][depth - 1]) * size);

  for (gssize j = 0; j < depth; j++)
    {
      memcpy (line - (1 + j) * size, cells + flow->margins[0][j] * size, size);
      memcpy (line + (flow->box.width + j) * size, cells + flow->margins[1][j] * size, size);
    }
}

/* Once there are steps, the first has already copied the middle of each state. */
static void
read_row (Flow *flow, gssize y, gboolean has_states)
{
  const Pipeline *self = flow->owner;
  guint n_outputs = self->kernel->n_outputs;
  gssize y_inside = fold (y, self->height, self->is_torus);
  char *states = add_row (&flow->rings[0]);
  char *inputs = add_row (&flow->rings[RING_INPUTS]);

  for (guint i = 0; i < self->kernel->n_grids; i++)
    {
      const char *cells = get_cell (self, self->pass->from[i], 0, y_inside);
      char *line = i < n_outputs ? states + i * self->line_bytes
                                 : inputs + (i - n_outputs) * self->line_bytes;

      if (!self->is_read[i])
        continue;

      line += MARGIN * self->cell_bytes;
      if (i >= n_outputs || !has_states)
        memcpy (line, cells + flow->box.left * self->cell_bytes,
                flow->box.width * self->cell_bytes);
      if (self->cell_bytes == sizeof (double))
        read_margins (flow, line, cells, sizeof (double));
      else
        read_margins (flow, line, cells, sizeof (float));
    }
}

/* Each step but the first fetches one of the lines that the next row down the pipeline will read or
 * write. */
static gconstpointer
choose_fetch (const Flow *flow, gssize step, gssize y)
{
  const Pipeline *self = flow->owner;
  const HolCellBox *box = &flow->box;
  gssize n_outputs = self->kernel->n_outputs;
  gssize y_next = y + step + 2;

  if (step <= n_outputs)
    return get_cell (self, self->pass->from[step - 1], box->left,
                     fold (y_next + 1, self->height, self->is_torus));
  if (step <= 2 * n_outputs)
    return get_cell (self, self->pass->to[step - 1 - n_outputs], box->left,
                     CLAMP (y_next - self->depth, box->top, box->top + box->height - 1));
  return get_row (&flow->rings[step], 0);
}

static void
step_row (Flow *flow, gssize step, gssize y)
{
  const Pipeline *self = flow->owner;
  const HolKernel *kernel = self->kernel;
  gboolean blends = self->pass->blend != NULL;
  gssize reach = self->depth - 1 - step;
  const Ring *from =
      &flow->rings[blends && step == hol_stage_count_steps (HOL_AFTER_5) ? RING_RESTART : step];
  char *to = reach > 0 || blends ? add_row (&flow->rings[step + 1]) : NULL;
  gpointer rows[2 * N_STENCIL_ROWS + 1] = { get_row (from, 2), get_row (from, 1),
                                            get_row (from, 0) };
  gpointer next[HOL_MAX_GRID_STATES];
  gconstpointer soon[HOL_MAX_GRID_STATES];

  for (gssize i = 0; kernel->n_grids > kernel->n_outputs && i < N_STENCIL_ROWS; i++)
    rows[N_STENCIL_ROWS + i] = get_row (&flow->rings[RING_INPUTS], step + 2 - i);
  for (guint i = 0; i < kernel->n_outputs; i++)
    next[i] = to != NULL ? to + i * self->line_bytes + (MARGIN - reach) * self->cell_bytes
                         : get_cell (self, self->pass->to[i], flow->box.left, y);

  if (step > 0)
    soon[0] = choose_fetch (flow, step, y);
  else
    {
      rows[G_N_ELEMENTS (rows) - 1] = get_oldest_row (from);
      for (guint i = 0; i < kernel->n_outputs; i++)
        soon[i] = get_cell (self, self->pass->from[i], flow->box.left,
                            fold (y + 2, self->height, self->is_torus));
    }

  self->step_row (next, rows, soon, self->uniforms + step * kernel->n_uniforms * self->cell_bytes,
                  flow->box.width, reach, flow->alarms, self->apply, self->pass->continues);
}

/* Blends */

/* Where the box starts in a state's line. */
static double *
get_line (const Flow *flow, gssize ring, gssize age, guint state)
{
  return (double *) (get_row (&flow->rings[ring], age) + state * flow->owner->line_bytes) + MARGIN;
}

static void
restart_row (Flow *flow)
{
  const Pipeline *self = flow->owner;
  gssize n_steps = hol_stage_count_steps (HOL_AFTER_5);
  gssize reach = self->depth - n_steps;

  add_row (&flow->rings[RING_RESTART]);
  for (guint i = 0; i < self->kernel->n_outputs; i++)
    self->blend_funcs->restart (
        get_line (flow, RING_RESTART, 0, i) - reach, get_line (flow, 0, n_steps, i) - reach,
        get_line (flow, n_steps, 0, i) - reach, flow->box.width + 2 * reach);
}

static void
finish_row (Flow *flow, gssize y)
{
  const Pipeline *self = flow->owner;
  const HolBlend *blend = self->pass->blend;
  const HolCellBox *box = &flow->box;

  for (guint i = 0; i < self->kernel->n_outputs; i++)
    {
      const double *start[N_STENCIL_ROWS];
      const double *stages[HOL_N_STAGES];

      for (gssize j = 0; j < N_STENCIL_ROWS; j++)
        start[j] = get_line (flow, 0, self->depth + 1 - j, i);
      for (HolStage stage = 0; stage < HOL_N_STAGES; stage++)
        stages[stage] = get_line (flow, hol_stage_count_steps (stage),
                                  self->depth - hol_stage_count_steps (stage), i);

      self->blend_funcs->finish_row ((double *) get_cell (self, self->pass->to[i], box->left, y),
                                     start, stages, box->width, &blend->yardsticks[i],
                                     &flow->errors[i]);
      if (blend->after_2 != NULL)
        memcpy (get_cell (self, blend->after_2[i], box->left, y), stages[HOL_AFTER_2],
                box->width * sizeof (double));
    }
}

/* Boxes */

static void
pass_row (Flow *flow, gssize y)
{
  const Pipeline *self = flow->owner;
  gssize n_read = y - (flow->box.top - self->depth);
  gssize n_steps = MIN (self->depth, n_read / 2);

  read_row (flow, y, n_read >= N_STENCIL_ROWS);
  for (gssize step = 0; step < n_steps; step++)
    {
      step_row (flow, step, y - 1 - step);
      if (self->pass->blend != NULL && step + 1 == hol_stage_count_steps (HOL_AFTER_5))
        restart_row (flow);
    }
  if (self->pass->blend != NULL && n_steps == self->depth)
    finish_row (flow, y - self->depth);
}

static gboolean
has_rung (const Pipeline *self, const HolAlarm *alarm)
{
  for (gsize i = 0; i < sizeof *alarm / self->cell_bytes; i++)
    if (self->cell_bytes == sizeof (double) ? isnan (alarm->doubles[i]) : isnan (alarm->floats[i]))
      return TRUE;
  return FALSE;
}

static double
pass_box (gsize index, gsize end, gpointer user_data)
{
  Pipeline *self = user_data;
  const HolBlend *blend = self->pass->blend;
  HolCellBox box = g_array_index (self->boxes, HolCellBox, index);
  Flow flow = { self, box };
  gpointer memory = make_rings (&flow);

  for (gssize j = 0; j < self->depth; j++)
    {
      flow.margins[0][j] = fold (box.left - 1 - j, self->width, self->is_torus);
      flow.margins[1][j] = fold (box.left + box.width + j, self->width, self->is_torus);
    }

  /* The more errors are known, the fewer cells need a close look. */
  g_mutex_lock (&self->mutex);
  for (guint i = 0; blend != NULL && i < self->kernel->n_outputs; i++)
    flow.errors[i] = blend->errors[i];
  g_mutex_unlock (&self->mutex);

  for (gssize y = box.top - self->depth; y < box.top + box.height + self->depth; y++)
    pass_row (&flow, y);
  g_aligned_free (memory);

  g_mutex_lock (&self->mutex);
  for (guint i = 0; i < self->kernel->n_outputs; i++)
    self->bad_outputs |= (guint) has_rung (self, &flow.alarms[i]) << i;
  for (guint i = 0; blend != NULL && i < self->kernel->n_outputs; i++)
    hol_errors_take_in (&blend->errors[i], &flow.errors[i]);
  g_mutex_unlock (&self->mutex);
  return 0;
}

static void
cut_box (GArray *boxes, HolCellBox box, gssize max_width, gssize n_wanted)
{
  gssize n_across = (box.width + max_width - 1) / max_width;
  gssize n_down = MAX (MIN (n_wanted / n_across, box.height / MIN_BOX_HEIGHT), 1);

  for (gssize down = 0; down < n_down; down++)
    for (gssize across = 0; across < n_across; across++)
      {
        gssize x = box.width * across / n_across, y = box.height * down / n_down;
        HolCellBox part = { box.left + x, box.top + y, box.width * (across + 1) / n_across - x,
                            box.height * (down + 1) / n_down - y };

        g_array_append_val (boxes, part);
      }
}

/* No cell's bits depend on the boxes, so they may follow the number of threads. */
static GArray *
list_boxes (const HolEvaluator *evaluator, const HolPass *pass)
{
  const HolRegion *region = pass->region;
  const HolWorld *world = evaluator->world;
  gssize max_width = get_box_width (evaluator, pass->n_steps);
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (HolCellBox));

  if (region == NULL)
    cut_box (boxes, (HolCellBox){ 0, 0, (gssize) world->size[0], (gssize) world->size[1] },
             max_width, world->n_threads > 1 ? world->n_threads * BOXES_PER_THREAD : 1);

  for (gsize down = 0; region != NULL && down < region->n_down; down++)
    {
      HolCellBox box = hol_region_get_tile (region, down * region->n_across);
      gsize first = box.top * region->width;

      for (HolCellRun run = { .end = first };
           hol_region_next_run (region, &run, first + region->width);)
        {
          box.left = (gssize) (run.begin - first);
          box.width = (gssize) (run.end - run.begin);
          cut_box (boxes, box, max_width, 1);
        }
    }
  return boxes;
}

static char *
list_uniforms (const HolEvaluator *evaluator, const HolPass *pass)
{
  HolKernel *kernel = evaluator->kernel;
  char *uniforms =
      g_malloc_n ((gsize) pass->n_steps * kernel->n_uniforms, hol_type_get_size (evaluator->type));

  for (guint i = 0; i < pass->n_steps; i++)
    {
      hol_kernel_set_step (kernel, pass->times[i], pass->length);
      for (guint j = 0; j < kernel->n_uniforms; j++)
        hol_type_write (evaluator->type, uniforms, (gsize) i * kernel->n_uniforms + j,
                        kernel->uniforms[j]);
    }
  return uniforms;
}

static guint8 *
find_read_grids (const HolKernel *kernel)
{
  guint8 *is_read = g_new0 (guint8, kernel->n_grids);

  for (guint i = 0; i < kernel->n_operations; i++)
    if (kernel->operations[i].op == HOL_OP_STATE)
      is_read[kernel->operations[i].args[0]] = TRUE;
  return is_read;
}

guint
hol_pipeline_run (const HolEvaluator *evaluator,
                  HolRowStepFunc func,
                  HolVectors vectors,
                  const HolPass *pass)
{
  HolWorld *world = evaluator->world;
  gsize cell_bytes = hol_type_get_size (evaluator->type);
  Pipeline self = {
    .kernel = evaluator->kernel,
    .pass = pass,
    .step_row = func,
    .apply = hol_block_get_funcs (evaluator->type, vectors)->apply,
    .blend_funcs = HOL_PICK_VECTORS (hol_blend_funcs, vectors),
    .width = (gssize) world->size[0],
    .height = (gssize) world->size[1],
    .is_torus = world->is_torus,
    .cell_bytes = (gssize) cell_bytes,
    .line_bytes = (gssize) (hol_pipeline_get_line_cells (evaluator) * cell_bytes),
    .depth = pass->n_steps,
    .uniforms = list_uniforms (evaluator, pass),
    .is_read = find_read_grids (evaluator->kernel),
    .boxes = list_boxes (evaluator, pass),
  };

  g_mutex_init (&self.mutex);
  hol_world_parallel_for (world, self.boxes->len, 1, pass_box, &self);
  g_mutex_clear (&self.mutex);

  g_array_unref (self.boxes);
  g_free (self.is_read);
  g_free (self.uniforms);
  return self.bad_outputs;
}
