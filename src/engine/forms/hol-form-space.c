/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the two forms on a grid share: their space, start, layers, brushes and outputs. */

#include "hol-form-private.h"

#include <equation/hol-system-grids.h>
#include <equation/hol-system-maps.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>

#define DEFAULT_SIDE 64
#define DEFAULT_DIFFUSION 0.1
#define START_NOISE 0.5
#define BRUSH_RADIUS 4
#define CLEAR_TOOL "clear-all"

/* Above the highest that a state gets in the ODE. */
#define HEADROOM 1.6

typedef enum
{
  START_NOISY,
  START_UNIFORM,
  START_CENTRE,
} Start;

static HolParam *
add_choice (HolSchema *schema, const char *id, const char *label)
{
  g_autofree char *chosen = hol_form_choose_id (schema, id);

  return hol_schema_add_choice (schema, chosen, label);
}

static const char *
add_side (HolSchema *schema, const char *id, const char *label)
{
  g_autofree char *chosen = hol_form_choose_id (schema, id);
  HolParam *param = hol_schema_add_int (schema, chosen, label, DEFAULT_SIDE, 1, HOL_MAX_SIDE);

  hol_param_set_unit (param, _ ("cells"));
  hol_param_set_slider_range (param, 16, 512);
  return param->name.id;
}

static void
declare_params (HolFormData *self, HolSchema *schema)
{
  const char *width;
  HolParam *param;

  hol_schema_begin_group (schema, _ ("Diffusion"), HOL_PARAM_DEFAULT);
  self->diffusions = hol_form_add_for_states (self, schema, "diffusion", DEFAULT_DIFFUSION,
                                              _ ("How fast it spreads, in area per time."));

  hol_schema_begin_group (schema, _ ("Space"), HOL_PARAM_ON_RESET);
  width = add_side (schema, "width", _ ("Width"));
  hol_schema_set_space (schema, width, add_side (schema, "height", _ ("Height")), NULL);

  param = add_choice (schema, "boundary", _ ("Edges"));
  hol_param_add_option (param, "torus", _ ("Wrap Round"));
  hol_param_add_option (param, "walls", _ ("Walls"));
  hol_schema_set_torus (schema, param->name.id);

  param = add_choice (schema, "start", _ ("Start"));
  hol_param_add_option (param, "noisy", _ ("Noisy"));
  hol_param_add_option (param, "uniform", _ ("Uniform"));
  hol_param_add_option (param, "centre", _ ("Middle Cell"));
  hol_param_set_help (
      param,
      _ ("Whether the initial values vary by half from cell to cell, are the same in all, or are only in the middle one."));
  self->start = param->name.index;

  hol_schema_begin_group (schema, _ ("Space"), HOL_PARAM_ADVANCED);
  self->dx = hol_form_add_real (schema, "dx", _ ("Size of a cell"), 1, 1e-12)->name.index;
}

void
hol_form_start_grids (const HolFormData *self, HolWorld *world)
{
  g_autofree double *state = hol_system_dup_initial_state (self->ode->system, world->values);
  Start start = (Start) world->values[self->start];
  gsize width = (gsize) world->size[0];
  gsize middle = (gsize) world->size[1] / 2 * width + width / 2;

  for (guint i = 0; i < self->n_states; i++)
    {
      HolRandom random = hol_random_open (hol_world_get_stream (world, "start"), i);
      double *cells = world->grids[i];

      for (gsize cell = 0; cell < world->n_cells; cell++)
        {
          if (start == START_NOISY)
            cells[cell] = state[i] * hol_random_uniform (&random, 1 - START_NOISE, 1 + START_NOISE);
          else if (start == START_UNIFORM || cell == middle)
            cells[cell] = state[i];
        }
    }
}

static double
round_end (double value)
{
  return g_ascii_strtod (hol_format_rounded (CLAMP (HEADROOM * value, -1e300, 1e300), 2).text,
                         NULL);
}

static void
declare_views (const HolFormData *self, HolSchema *schema)
{
  static const guint32 colors[] = { 0x3584e4, 0xff7800, 0x2ec27e, 0xc061cb, 0xf6d32d, 0xe01b24 };
  HolEnclosure ranges[HOL_MAX_GRID_STATES] = { 0 };

  /* A state that starts rare would otherwise soon fill its scale. */
  hol_form_find_ranges (self, ranges);
  for (guint i = 0; i < self->n_states; i++)
    {
      const HolNamed *state = &hol_system_get_state (self->ode->system, i)->name;
      g_autofree char *label = g_strdup_printf (_ ("Paint %s"), state->label);
      HolLayer *layer = hol_schema_add_channel_layer (schema, state->id, state->label,
                                                      colors[i % G_N_ELEMENTS (colors)]);

      hol_layer_set_range (layer, round_end (ranges[i].low),
                           ranges[i].high > 0 ? round_end (ranges[i].high) : 1);
      hol_tool_mark_continuous (hol_schema_add_tool (schema, state->id, label, BRUSH_RADIUS));
    }
  hol_tool_mark_continuous (hol_schema_add_tool (schema, CLEAR_TOOL, _ ("Clear"), BRUSH_RADIUS));
}

/* A brush paints the top of its layer's scale. */
static gboolean
paint (HolWorld *world,
       const char *tool,
       const HolPoint *at,
       double radius,
       gpointer user_data,
       GError **error)
{
  const HolFormData *self = user_data;

  for (guint i = 0; i < self->n_states; i++)
    {
      const HolLayer *layer = g_ptr_array_index (world->schema->layers, i);
      double value = layer->high;

      if (self->flows != NULL)
        value = fmax (round (value * world->values[self->system_size]), 1)
                / world->values[self->system_size];
      if (g_str_equal (tool, layer->state))
        hol_world_fill_disc (world, layer->state, *at, radius, value);
      else if (g_str_equal (tool, CLEAR_TOOL))
        hol_world_fill_disc (world, layer->state, *at, radius, 0);
    }
  return TRUE;
}

/* An output is its mean over the cells where it has a value. */
static gboolean
observe (HolWorld *world, gpointer user_data, GError **error)
{
  const HolFormData *self = user_data;
  GPtrArray *outputs = hol_system_get_outputs (self->ode->system);
  g_autoptr (HolTape) tape = hol_system_new_outputs_tape (self->ode->system);
  g_autofree double *results = g_new (double, outputs->len);
  g_autofree double *sums = g_new0 (double, outputs->len);
  g_autofree double *counts = g_new0 (double, outputs->len);
  g_autofree double *values = hol_values_copy (world->schema, world->values);
  double state[HOL_MAX_GRID_STATES];

  hol_tape_set_values (tape, 0, world->values, NULL);
  for (gsize cell = 0; cell < world->n_cells; cell++)
    {
      if (!hol_world_holds_cell (world, cell))
        continue;

      if (hol_world_read_param_maps (world, cell, values))
        hol_tape_set_values (tape, 0, values, NULL);
      for (guint i = 0; i < self->n_states; i++)
        state[i] = ((const double *) world->grids[i])[cell];

      hol_tape_run (tape, world->time, state, results);
      for (guint i = 0; i < outputs->len; i++)
        if (isfinite (results[i]))
          {
            sums[i] += results[i];
            counts[i]++;
          }
    }

  for (guint i = 0; i < outputs->len; i++)
    hol_world_report (world, ((const HolObservable *) outputs->pdata[i])->name.id,
                      counts[i] > 0 && isfinite (sums[i]) ? sums[i] / counts[i] : NAN);
  return TRUE;
}

gboolean
hol_form_declare_space (HolFormData *self, HolSchema *schema, GError **error)
{
  if (self->n_states > HOL_MAX_GRID_STATES)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   _ ("it has %u states, and a grid may have at most %u"), self->n_states,
                   HOL_MAX_GRID_STATES);
      return FALSE;
    }

  declare_params (self, schema);
  declare_views (self, schema);
  hol_schema_set_tool_func (schema, paint, HOL_WITH_FORM_DATA (self));
  if (hol_system_get_outputs (self->ode->system)->len > 0)
    hol_schema_set_observe_func (schema, observe, HOL_WITH_FORM_DATA (self));
  return TRUE;
}
