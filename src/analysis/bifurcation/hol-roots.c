/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where branches start: the equilibria at one place in a diagram. A search here is much lighter
 * than that of hol_equilibria_find(), which gives it its bearings, and also serves maps. */

#include "hol-explorer.h"

#include <glib/gi18n-lib.h>

#define MAX_ITERATIONS 40
#define TOLERANCE 1e-10
/* Of a logarithm. */
#define MAX_STEP 2
#define SAME_ROOT 1e-6
#define NEGLIGIBLE 1e-12
/* Of the unit of an axis. */
#define NUDGE 1e-6
#define N_GUESSES 8
#define GUESS_DECADES 3
#define N_ITERATES 48
#define N_LANDMARK_PLACES 3
#define MAX_LANDMARKS 40

static gboolean
is_logarithm (const HolFamily *family, guint state)
{
  return hol_state_set_has (family->populations, state);
}

/* Populations are solved for by their logarithms and their growth per head, for which extinction is
 * not a root that draws every guess to it. Also gives the @drift of that step with a parameter. */
static gboolean
find_newton_step (
    HolFamily *family, guint n_steps, guint axis, const double *state, double *step, double *drift)
{
  double matrix[HOL_DIAGRAM_MAX_STATES * (HOL_DIAGRAM_MAX_STATES + 2)];
  gsize n = family->n;
  HolSlopes change;

  if (!hol_family_find_change (family, state, n_steps, &change))
    return FALSE;

  for (gsize i = 0; i < n; i++)
    {
      double *row = matrix + i * (n + 2);
      double ratio = change.value[i] / state[i];

      for (gsize j = 0; j < n; j++)
        row[j] = change.by_state[i * n + j]
                 * (is_logarithm (family, j) ? state[j] : fabs (state[j]) + family->scales[j]);
      row[n] = -change.value[i];
      row[n + 1] = -change.by_param[axis][i];
      if (!is_logarithm (family, i))
        continue;

      row[i] -= change.value[i];
      if (family->is_map && ratio > -1)
        row[n] = -log1p (ratio) * (state[i] + change.value[i]);
      for (gsize j = 0; j < n + 2 && state[i] == 0; j++)
        row[j] = j == i;
    }

  if (!hol_dense_solve (matrix, n, 2))
    return FALSE;
  for (gsize i = 0; i < n; i++)
    {
      step[i] = matrix[i * (n + 2) + n];
      drift[i] = matrix[i * (n + 2) + n + 1];
    }
  return TRUE;
}

/* Returns the share of @step that was safe to take, and gives its whole @size. */
static double
take_step (const HolFamily *family, const double *step, double *state, double *size)
{
  double share;

  *size = 0;
  for (guint i = 0; i < family->n; i++)
    *size = fmax (*size, fabs (step[i]));
  share = *size > MAX_STEP ? MAX_STEP / *size : 1;
  for (guint i = 0; i < family->n; i++)
    state[i] += is_logarithm (family, i) ? state[i] * expm1 (share * step[i])
                                         : share * step[i] * (fabs (state[i]) + family->scales[i]);
  return share;
}

static gboolean
keeps_zeros (HolFamily *family, double *state)
{
  HolStateSet absent;

  for (guint i = 0; i < family->n; i++)
    if (!is_logarithm (family, i) && fabs (state[i]) < NEGLIGIBLE * family->scales[i])
      state[i] = 0;

  absent = hol_family_find_absent (family, state);
  for (guint i = 0; i < family->n; i++)
    if (state[i] == 0 && is_logarithm (family, i) && !hol_state_set_has (absent, i))
      return FALSE;
  return TRUE;
}

gboolean
hol_find_root (HolFamily *family, guint n_steps, double *state)
{
  HolStateVector step = { 0 };
  HolStateVector drift;
  double size;

  for (guint count = 0;
       count < MAX_ITERATIONS && find_newton_step (family, n_steps, 0, state, step, drift); count++)
    {
      take_step (family, step, state, &size);
      if (size < TOLERANCE)
        return keeps_zeros (family, state);
    }
  return FALSE;
}

/* Takes the shortest steps that Newton's method allows when the parameter may move too, by @unit
 * for each 1 of a logarithm. They lead to a curve even from a value at which it has no point. */
static gboolean
slide_to_curve (HolFamily *family, guint axis, double unit, double *state)
{
  const HolDiagramAxis *range = &family->axes[axis];
  HolStateVector step = { 0 };
  HolStateVector drift = { 0 };

  for (guint count = 0;
       count < MAX_ITERATIONS && find_newton_step (family, 1, axis, state, step, drift); count++)
    {
      double along = 0;
      double length = 1;
      double shift;
      double size;
      double value;

      for (guint i = 0; i < family->n; i++)
        {
          along += step[i] * drift[i] * unit;
          length += drift[i] * unit * drift[i] * unit;
        }
      shift = CLAMP (-along / length, -MAX_STEP, MAX_STEP);
      for (guint i = 0; i < family->n; i++)
        step[i] += shift * unit * drift[i];

      value = family->at[axis] + shift * unit * take_step (family, step, state, &size);
      if (!(value > range->low && value < range->high))
        return FALSE;
      hol_family_move (family, axis, value);
      if (fmax (size, fabs (shift)) < SAME_ROOT)
        return TRUE;
    }
  return FALSE;
}

static gboolean
are_same (const HolFamily *family, const double *a, const double *b)
{
  for (guint i = 0; i < family->n; i++)
    if (fabs (a[i] - b[i])
        > SAME_ROOT * (fabs (a[i]) + (is_logarithm (family, i) ? 0 : family->floors[i])))
      return FALSE;
  return TRUE;
}

static gboolean
contains (const HolFamily *family, const GArray *roots, const double *state)
{
  for (guint i = 0; i < roots->len; i++)
    if (are_same (family, g_array_index (roots, HolStateVector, i), state))
      return TRUE;
  return FALSE;
}

static void
try_guess (HolFamily *family, guint n_steps, const double *guess, HolStateSet zeros, GArray *roots)
{
  HolStateVector state = { 0 };
  HolSlopes next;

  for (guint i = 0; i < family->n; i++)
    if (!hol_state_set_has (zeros, i))
      state[i] = is_logarithm (family, i) && !(guess[i] > 0) ? family->scales[i] : guess[i];
  if (!hol_find_root (family, n_steps, state) || contains (family, roots, state))
    return;

  memcpy (next.value, state, sizeof state);
  for (guint step = 1; step < n_steps; step++)
    if (!hol_family_evaluate (family, next.value, &next) || are_same (family, next.value, state)
        || contains (family, roots, next.value))
      return;
  g_array_append_vals (roots, state, 1);
}

static HolStateSet
find_zeros (const HolFamily *family, const double *state)
{
  HolStateSet zeros = 0;

  for (guint i = 0; i < family->n; i++)
    zeros |= (HolStateSet) (state[i] == 0) << i;
  return zeros & family->populations;
}

static void
draw_guess (const HolFamily *family, GRand *random, double decades, double *guess)
{
  for (guint i = 0; i < family->n; i++)
    {
      double draw = decades > 0 ? g_rand_double_range (random, -1, 1) : 0;

      guess[i] = family->scales[i] * pow (10, decades * draw);
      if (!is_logarithm (family, i) && g_rand_boolean (random))
        guess[i] *= -1;
    }
}

static void
search_face (HolFamily *family, guint n_steps, HolStateSet zeros, GRand *random, GArray *roots)
{
  guint n_present = family->n - __builtin_popcount (zeros);

  for (guint count = 0; count <= N_GUESSES * MIN (n_present, 3); count++)
    {
      HolStateVector guess;

      draw_guess (family, random, count == 0 ? 0 : count % 2 == 0 ? GUESS_DECADES : 1, guess);
      try_guess (family, n_steps, guess, zeros, roots);
    }
}

/* Some states can only be absent together, as the stages of an infection are. */
static void
search_lone_states (HolFamily *family, guint n_steps, GRand *random, GArray *roots)
{
  for (guint lone = 0; lone < family->n && family->populations != family->per_head; lone++)
    {
      HolStateVector state = { 0 };
      HolStateSet zeros;

      for (guint i = 0; i < family->n; i++)
        state[i] = i == lone || !is_logarithm (family, i);
      zeros = hol_family_find_absent (family, state);
      if ((zeros & ~family->per_head) != 0)
        search_face (family, n_steps, zeros, random, roots);
    }
}

/* A map visits the neighbourhood of its cycles, even of those that are unstable. */
static void
search_orbit (HolFamily *family, guint n_steps, GArray *roots)
{
  HolSlopes next;

  memcpy (next.value, family->start, sizeof next.value);
  for (guint count = 0; count < N_ITERATES && hol_family_evaluate (family, next.value, &next);
       count++)
    if (n_steps > 1 || count % 8 == 7)
      try_guess (family, n_steps, next.value, find_zeros (family, next.value), roots);
}

GArray *
hol_explorer_find_roots (HolExplorer *self, guint n_steps)
{
  HolFamily *family = self->family;
  GArray *roots = g_array_new (FALSE, FALSE, sizeof (HolStateVector));
  g_autoptr (GRand) random =
      g_rand_new_with_seed_array ((const guint32 *) family->at, sizeof family->at / 4);

  search_face (family, n_steps, 0, random, roots);
  if (hol_explorer_is_thorough (self))
    for (HolStateSet zeros = family->per_head; zeros != 0; zeros = (zeros - 1) & family->per_head)
      search_face (family, n_steps, zeros, random, roots);
  search_lone_states (family, n_steps, random, roots);
  try_guess (family, n_steps, family->scales, family->populations, roots);

  for (guint i = 0; i < self->landmarks->len; i++)
    {
      const double *landmark = g_array_index (self->landmarks, HolStateVector, i);

      try_guess (family, n_steps, landmark, find_zeros (family, landmark), roots);
    }
  if (family->is_map)
    search_orbit (family, n_steps, roots);
  return roots;
}

gboolean
hol_explorer_find_root_nearby (HolExplorer *self, GRand *random, double *state)
{
  HolFamily *family = self->family;
  guint axis = self->axis;
  double unit = hol_family_get_axis_unit (family, axis, family->at[axis]);
  HolStateSet zeros = g_rand_int (random) & family->per_head;
  double value;

  zeros = g_rand_boolean (random) && hol_explorer_is_thorough (self) ? zeros : 0;
  draw_guess (family, random, g_rand_boolean (random) ? 1 : 2, state);
  for (guint i = 0; i < family->n; i++)
    state[i] = hol_state_set_has (zeros, i) ? 0 : state[i];
  if (!slide_to_curve (family, axis, unit * pow (10, g_rand_double_range (random, -3.5, -1)),
                       state))
    return FALSE;

  /* It may have slid to a value, such as a rate of 0, at which every state is at rest. */
  value = family->at[axis] + unit * g_rand_double_range (random, -NUDGE, NUDGE);
  if (fabs (value) < 10 * NUDGE * unit || value <= family->axes[axis].low
      || value >= family->axes[axis].high)
    return FALSE;
  hol_family_move (family, axis, value);
  return hol_find_root (family, 1, state);
}

static void
add_landmark (HolExplorer *self, const double *state)
{
  HolStateVector landmark = { 0 };

  for (guint i = 0; i < self->family->n; i++)
    if ((landmark[i] = state[i]) < 0 && is_logarithm (self->family, i))
      return;
  if (!contains (self->family, self->landmarks, landmark))
    g_array_append_vals (self->landmarks, landmark, 1);
}

static void
add_landmarks_here (HolExplorer *self)
{
  HolFamily *family = self->family;
  g_autoptr (GArray) roots = hol_explorer_find_roots (self, 1);
  g_autoptr (GPtrArray) equilibria =
      hol_equilibria_find (family->system, hol_system_get_schema (family->system), family->values,
                           self->cancellable, NULL);
  guint limit = self->landmarks->len + MAX_LANDMARKS;

  for (guint i = 0; i < roots->len; i++)
    add_landmark (self, g_array_index (roots, HolStateVector, i));

  /* The stable ones come first, since there may be thousands of others. */
  for (guint i = 0; equilibria != NULL && i < 2 * equilibria->len; i++)
    {
      const HolEquilibrium *found = equilibria->pdata[i % equilibria->len];
      gboolean is_stable = found->kind <= HOL_EQUILIBRIUM_STABLE_FOCUS;
      HolStateVector state = { 0 };

      /* Those of another total are only guesses, whose nearly absent states would pass for sizes.
       */
      memcpy (state, found->state, family->n * sizeof *state);
      if ((i < equilibria->len ? is_stable : self->landmarks->len < limit)
          && (family->conservations->len == 0 || hol_find_root (family, 1, state)))
        add_landmark (self, state);
      if (found->kind == HOL_EQUILIBRIUM_CONTINUUM && family->conservations->len == 0)
        hol_diagram_add_note (
            self->diagram,
            _ ("Some equilibria form a line, so that where a run ends depends on where it began. "
               "They are not in the diagram."));
    }
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
measure_state (HolFamily *family, const GArray *landmarks, guint state)
{
  g_autoptr (GArray) sizes = g_array_new (FALSE, FALSE, sizeof (double));
  double least = is_logarithm (family, state) ? 0 : 1e-9 * family->scales[state];
  double *scale = &family->scales[state];

  for (guint i = 0; i < landmarks->len; i++)
    {
      double size = fabs (g_array_index (landmarks, HolStateVector, i)[state]);

      if (size > least)
        g_array_append_val (sizes, size);
    }
  g_array_sort (sizes, compare_numbers);

  if (sizes->len > 0)
    *scale = g_array_index (sizes, double, sizes->len / 2);
  family->floors[state] = 0.1 * *scale;
  if (sizes->len > 0 && is_logarithm (family, state))
    family->floors[state] = CLAMP (g_array_index (sizes, double, 0), 1e-6 * *scale, 0.1 * *scale);
}

void
hol_explorer_find_landmarks (HolExplorer *self)
{
  HolFamily *family = self->family;

  for (guint place = 0; place < N_LANDMARK_PLACES * family->n_axes; place++)
    {
      for (guint axis = 0; axis < family->n_axes; axis++)
        {
          guint index = (place + axis * (1 + place / N_LANDMARK_PLACES)) % N_LANDMARK_PLACES;

          hol_family_move (
              family, axis,
              hol_diagram_axis_get_value (&family->axes[axis], 0.0731 + 0.4313 * index));
        }
      add_landmarks_here (self);
    }
  for (guint i = 0; i < family->n; i++)
    measure_state (family, self->landmarks, i);
}
