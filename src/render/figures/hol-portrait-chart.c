/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-portrait-chart.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>
#include <render/chart/hol-chart-private.h>

#define SLICE_DIGITS 3
#define MAX_NAMED_IN_SLICE 2

/* Those that cannot be mistaken for a nullcline's. */
#define FIRST_ORBIT_INK HOL_INK_OTHER
#define CURRENT_INK (HOL_INK_OTHER + 1)

typedef struct
{
  HolChart *chart;
  const HolPortrait *portrait;
  const HolSystem *system;
  const HolSchema *schema;
} Drawing;

const char *
hol_chart_name_state (const HolSystem *system, const HolSchema *schema, guint state)
{
  const HolObservable *observable = hol_system_find_observable (system, schema, state);

  return observable != NULL ? observable->name.label
                            : hol_system_get_state (system, state)->name.id;
}

HolTraceStyle
hol_chart_choose_symbol (HolEquilibriumKind kind)
{
  switch (kind)
    {
    case HOL_EQUILIBRIUM_STABLE_NODE:
    case HOL_EQUILIBRIUM_STABLE_FOCUS:
    case HOL_EQUILIBRIUM_HELD:
      return HOL_TRACE_STABLE;
    case HOL_EQUILIBRIUM_UNSTABLE_NODE:
    case HOL_EQUILIBRIUM_UNSTABLE_FOCUS:
    case HOL_EQUILIBRIUM_UNSTABLE:
      return HOL_TRACE_UNSTABLE;
    case HOL_EQUILIBRIUM_SADDLE:
    case HOL_EQUILIBRIUM_SADDLE_FOCUS:
      return HOL_TRACE_SADDLE;
    default:
      return HOL_TRACE_NEUTRAL;
    }
}

static const char *
get_name (const Drawing *drawing, guint axis)
{
  return hol_chart_name_state (drawing->system, drawing->schema, drawing->portrait->axes[axis]);
}

static const HolObservable *
get_observable (const Drawing *drawing, guint axis)
{
  return hol_system_find_observable (drawing->system, drawing->schema,
                                     drawing->portrait->axes[axis]);
}

static const char *
get_unit (const Drawing *drawing, guint axis)
{
  return get_observable (drawing, axis) != NULL ? get_observable (drawing, axis)->unit : NULL;
}

/* A state has the colour of its role, as in the other charts, if the roles tell the two apart. */
static HolInk
get_ink (const Drawing *drawing, guint axis)
{
  const HolObservable *own = get_observable (drawing, axis);
  const HolObservable *other = get_observable (drawing, 1 - axis);

  if (own != NULL && other != NULL && own->role != HOL_ROLE_NONE && other->role != HOL_ROLE_NONE
      && own->role != other->role)
    return (HolInk) own->role;
  return axis == 0 ? HOL_INK_PREY : HOL_INK_PREDATOR;
}

static void
add_path (HolChart *chart, const char *label, HolTraceStyle style, HolInk ink, const HolPath *path)
{
  hol_chart_add_trace (chart, label, style, ink, &g_array_index (path->x, double, 0),
                       &g_array_index (path->y, double, 0), path->x->len);
}

static void
name_slice (const Drawing *drawing)
{
  const HolPortrait *portrait = drawing->portrait;
  g_autoptr (GString) held = g_string_new (NULL);
  g_autofree char *title = NULL;
  guint n_held = 0;

  for (guint i = 0; i < portrait->n_states; i++)
    if (i != portrait->axes[0] && i != portrait->axes[1] && n_held++ < MAX_NAMED_IN_SLICE)
      g_string_append_printf (held, "%s%s = %s", held->len > 0 ? ", " : "",
                              hol_chart_name_state (drawing->system, drawing->schema, i),
                              hol_format_rounded (portrait->slice[i], SLICE_DIGITS).text);

  title =
      g_strdup_printf (_ ("Slice at %s%s"), held->str, n_held > MAX_NAMED_IN_SLICE ? ", …" : "");
  if (n_held > 0)
    hol_chart_set_title (drawing->chart, title);
}

static void
add_nullclines (const Drawing *drawing)
{
  name_slice (drawing);
  for (guint axis = 0; axis < 2; axis++)
    {
      g_autofree char *label = g_strdup_printf (_ ("%s nullcline"), get_name (drawing, axis));

      if (drawing->portrait->nullclines[axis]->x->len == 0)
        continue;
      add_path (drawing->chart, label, HOL_TRACE_BOLD, get_ink (drawing, axis),
                drawing->portrait->nullclines[axis]);
      hol_chart_get_last_trace (drawing->chart)->species = g_strdup (get_name (drawing, axis));
    }
}

static void
add_orbits (const Drawing *drawing)
{
  for (guint i = 0; i < drawing->portrait->orbits->len; i++)
    {
      const HolPath *path = g_ptr_array_index (drawing->portrait->orbits, i);

      add_path (drawing->chart, NULL, HOL_TRACE_SOLID, FIRST_ORBIT_INK, path);
      hol_chart_add_trace (drawing->chart, NULL, HOL_TRACE_CURRENT, FIRST_ORBIT_INK,
                           &g_array_index (path->x, double, 0), &g_array_index (path->y, double, 0),
                           1);
    }
}

static void
add_equilibria (const Drawing *drawing)
{
  const HolPortrait *portrait = drawing->portrait;

  for (guint i = 0; i < portrait->equilibria->len; i++)
    {
      const HolEquilibrium *equilibrium = g_ptr_array_index (portrait->equilibria, i);
      double y = portrait->n_states > 1 ? equilibrium->state[portrait->axes[1]] : 0;

      hol_chart_add_trace (drawing->chart, hol_equilibrium_kind_get_name (equilibrium->kind),
                           hol_chart_choose_symbol (equilibrium->kind), HOL_INK_NEUTRAL,
                           &equilibrium->state[portrait->axes[0]], &y, 1);
    }
}

/* The rate of a phase line at @x, between the two nearest of its evenly spaced points. */
static double
read_rate (const HolPortrait *portrait, double x)
{
  const GArray *rates = portrait->nullclines[0]->y;
  double place = (rates->len - 1) * (x - portrait->view[0].low)
                 / (portrait->view[0].high - portrait->view[0].low);
  const double *before;

  if (!(place >= 0 && place < rates->len - 1))
    return NAN;

  before = &g_array_index (rates, double, (guint) place);
  return before[0] + (before[1] - before[0]) * (place - (guint) place);
}

static void
add_phase_line (const Drawing *drawing)
{
  const HolPortrait *portrait = drawing->portrait;

  hol_chart_add_y_axis (drawing->chart, _ ("Rate of change"), NULL);
  hol_chart_add_trace (drawing->chart, NULL, HOL_TRACE_SOLID, HOL_INK_NEUTRAL,
                       (double[]){ portrait->view[0].low, portrait->view[0].high },
                       (double[]){ 0, 0 }, 2);
  if (portrait->nullclines[0] != NULL)
    add_path (drawing->chart, NULL, HOL_TRACE_BOLD, HOL_INK_PREY, portrait->nullclines[0]);
}

HolChart *
hol_chart_new_portrait (const HolPortrait *portrait,
                        const HolSystem *system,
                        const HolSchema *schema,
                        const HolTrajectory *run)
{
  HolChart *chart = hol_chart_new (HOL_CHART_PLANE);
  Drawing drawing = { chart, portrait, system, schema };
  const HolRange *view = portrait->view;

  hol_chart_set_x_axis (chart, get_name (&drawing, 0), get_unit (&drawing, 0));
  hol_chart_set_view (chart, view[0].low, view[0].high, view[1].low, view[1].high);
  if (portrait->field != NULL)
    hol_chart_set_field (chart, portrait->field, HOL_PORTRAIT_FIELD_SIZE);

  if (portrait->n_states == 1)
    add_phase_line (&drawing);
  else
    {
      hol_chart_add_y_axis (chart, get_name (&drawing, 1), get_unit (&drawing, 1));
      if (portrait->field != NULL)
        add_nullclines (&drawing);
      add_orbits (&drawing);
      hol_chart_add_trace (chart, _ ("Run"), run->is_thinned ? HOL_TRACE_POINTS : HOL_TRACE_SOLID,
                           HOL_INK_NEUTRAL, run->x, run->y, run->n_points);
    }
  add_equilibria (&drawing);

  if (run->now != NULL && (portrait->n_states > 1 || portrait->field != NULL))
    {
      double height = portrait->n_states > 1 ? run->now[1] : read_rate (portrait, run->now[0]);

      hol_chart_add_trace (chart, NULL, HOL_TRACE_CURRENT, CURRENT_INK, run->now, &height, 1);
    }
  return chart;
}
