/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-equilibria.h"
#include "hol-orbit.h"
#include "hol-root-finder.h"
#include "hol-stability.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-values.h>
#include <math.h>

/* A face is a choice of which states are absent. Past this many states, faces are drawn by lot. */
#define MAX_STATES_FOR_ALL_FACES 10

/* The guesses with every state present, and as many again on the other faces. Their number falls
 * with the cube of the number of states, from MAX_GUESSES to MIN_GUESSES. */
#define MAX_GUESSES 200
#define MIN_GUESSES 4
#define GUESS_BUDGET 1e7
#define MIN_GUESSES_ON_FACE 3

/* Half the guesses spread over this many powers of ten on each side of a state's scale. */
#define GUESS_DECADES 4

/* A few more go this far, in case the scales are no guide. */
#define FURTHEST_DECADES 12

#define ORBIT_POINTS 50
#define SETTLING_DURATIONS 10
#define MAX_SETTLING_STEPS 200000

/* Each run is four times the last. Absent states start at this share of their scales. */
#define N_SURVIVAL_RUNS 7
#define MAX_SURVIVAL_STEPS 2000
#define INVADERS 1e-3

/* Relative to a state. */
#define SAME_ROOT 1e-6
#define PROBE_DISTANCE 1e-2
#define PROBE_RETURN 1e-4
#define N_PROBES 4

typedef struct
{
  HolSystem *system;
  HolOde *ode;
  HolRootFinder *finder;
  GCancellable *cancellable;
  GRand *random;
  guint n_states;
  const double *initial;
  double *scales;
  GPtrArray *found;
  double euler_step;
} Search;

static void
equilibrium_free (HolEquilibrium *self)
{
  g_array_unref (self->eigenvalues);
  g_free (self->state);
  g_free (self);
}

static double *
copy_state (const Search *search, const double *state)
{
  return g_memdup2 (state, search->n_states * sizeof *state);
}

static gboolean
are_near (const Search *search, const double *a, const double *b, double tolerance)
{
  for (guint i = 0; i < search->n_states; i++)
    if (fabs (a[i] - b[i]) > tolerance * (fabs (a[i]) + tolerance * search->scales[i]))
      return FALSE;
  return TRUE;
}

/* Whether a guess near an equilibrium lands on another one, instead of coming back. */
static gboolean
has_neighbours (Search *search, const HolEquilibrium *equilibrium)
{
  g_autofree double *probe = g_new (double, search->n_states);

  for (guint attempt = 0; attempt < N_PROBES; attempt++)
    {
      gboolean is_apart = FALSE;
      gboolean is_close = TRUE;

      for (guint i = 0; i < search->n_states; i++)
        {
          double step = PROBE_DISTANCE * g_rand_double_range (search->random, 0.1, 1);

          /* Every other probe keeps to the boundary, along which a line may run. */
          if (equilibrium->state[i] != 0)
            probe[i] = equilibrium->state[i] * (1 + step);
          else
            probe[i] = attempt % 2 == 0 ? 0 : search->scales[i] * step;
        }
      if (!hol_root_finder_solve (search->finder, probe))
        continue;

      for (guint i = 0; i < search->n_states; i++)
        {
          double size = equilibrium->state[i] != 0 ? equilibrium->state[i] : search->scales[i];
          double distance = fabs ((probe[i] - equilibrium->state[i]) / size);

          is_apart |= distance > PROBE_RETURN;
          is_close &= distance < 10 * PROBE_DISTANCE;
        }
      if (is_apart && is_close)
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_zero_eigenvalue (const HolEquilibrium *self)
{
  for (guint i = 0; i < self->eigenvalues->len; i++)
    if (g_array_index (self->eigenvalues, HolEigenvalue, i).real == 0
        && g_array_index (self->eigenvalues, HolEigenvalue, i).imaginary == 0)
      return TRUE;
  return FALSE;
}

/* A curved continuum is known by which states are present, and a flat one by its points between. */
static gboolean
is_on_continuum (Search *search, const HolEquilibrium *known, const HolEquilibrium *other)
{
  g_autofree double *between = g_new (double, search->n_states);
  gboolean has_same_face = TRUE;

  if (known->kind != HOL_EQUILIBRIUM_CONTINUUM || !has_zero_eigenvalue (other))
    return FALSE;

  for (guint i = 0; i < search->n_states; i++)
    {
      between[i] = known->state[i] + (other->state[i] - known->state[i]) / G_E;
      has_same_face &= (known->state[i] == 0) == (other->state[i] == 0);
    }
  return has_same_face || hol_root_finder_is_root (search->finder, between);
}

/* Far enough out, exp(-x) and 1 - tanh(x) are rounded to 0, with no slope. */
static gboolean
has_faded_rate (Search *search, const double *state)
{
  gsize n = search->n_states;
  g_autofree double *jacobian = g_new (double, n *n);
  g_autofree double *rates = g_new (double, n);
  gboolean is_far = FALSE;

  for (gsize i = 0; i < n; i++)
    {
      if (state[i] == 0)
        return FALSE;
      is_far |= fabs (state[i]) > search->scales[i];
    }

  hol_ode_get_jacobian (search->ode, 0, state, jacobian);
  hol_ode_get_rates (search->ode, 0, search->scales, rates);
  for (gsize i = 0; i < n && is_far; i++)
    {
      gboolean is_flat = rates[i] != 0;

      for (gsize j = 0; j < n; j++)
        is_flat &= !isnormal (jacobian[i * n + j]);
      if (is_flat)
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_wanted (Search *search, const double *state)
{
  for (guint i = 0; i < search->n_states; i++)
    if (state[i] < 0 && hol_system_is_non_negative (search->system, i))
      return FALSE;
  for (guint i = 0; i < search->found->len; i++)
    if (are_near (search, ((HolEquilibrium *) search->found->pdata[i])->state, state, SAME_ROOT))
      return FALSE;
  return TRUE;
}

static void
keep_root (Search *search, const double *state)
{
  HolEquilibrium *root;
  gboolean is_new = TRUE;

  if (!is_wanted (search, state))
    return;

  root = g_new0 (HolEquilibrium, 1);
  root->n_states = search->n_states;
  root->state = copy_state (search, state);
  hol_equilibrium_classify (root, search->ode, search->euler_step);

  for (guint i = 0; i < search->found->len && is_new; i++)
    is_new = !is_on_continuum (search, g_ptr_array_index (search->found, i), root);
  if (is_new && has_zero_eigenvalue (root) && has_neighbours (search, root))
    {
      root->kind = HOL_EQUILIBRIUM_CONTINUUM;
      is_new = !has_faded_rate (search, state);
    }

  if (is_new)
    g_ptr_array_add (search->found, root);
  else
    equilibrium_free (root);
}

static void
try_guess (Search *search, const double *guess)
{
  g_autofree double *per_head = copy_state (search, guess);
  g_autofree double *plain = copy_state (search, guess);

  if (g_cancellable_is_cancelled (search->cancellable))
    return;
  if (hol_root_finder_solve (search->finder, plain))
    keep_root (search, plain);
  if (hol_root_finder_solve_per_head (search->finder, per_head))
    keep_root (search, per_head);
}

/* @face is 0 for each state that is absent. */
static void
search_face (Search *search, const double *face, guint n_guesses)
{
  g_autofree double *guess = g_new (double, search->n_states);

  for (guint count = 0; count < n_guesses; count++)
    {
      for (guint i = 0; i < search->n_states; i++)
        {
          double draw = g_rand_double_range (search->random, -1, 1);
          double factor = count % 2 == 0 ? 1 + draw : pow (10, GUESS_DECADES * draw);

          if (!hol_system_is_non_negative (search->system, i) && g_rand_boolean (search->random))
            factor = -factor;
          guess[i] = face[i] != 0 ? search->scales[i] * (count > 0 ? factor : 1) : 0;
        }
      try_guess (search, guess);
    }
}

static void
search_boundaries (Search *search, guint n_guesses)
{
  guint n = search->n_states;
  g_autofree double *face = g_new0 (double, n);

  if (hol_equilibria_tries_every_boundary (search->system))
    for (guint bits = (1U << n) - 2; bits > 0; bits--)
      {
        for (guint i = 0; i < n; i++)
          face[i] = bits >> i & 1;
        search_face (search, face, MAX (n_guesses >> n, MIN_GUESSES_ON_FACE));
      }
  else
    for (guint count = 0; count < n_guesses + n; count++)
      {
        for (guint i = 0; i < n; i++)
          face[i] = count < n_guesses ? g_rand_boolean (search->random) : i == count - n_guesses;
        search_face (search, face, 1);
      }

  memset (face, 0, n * sizeof *face);
  try_guess (search, face);
}

/* The larger of a state's initial value and the middle of its slider. */
static void
choose_scales (Search *search)
{
  for (guint i = 0; i < search->n_states; i++)
    {
      const HolParam *initial = hol_system_get_initial_param (search->system, i);
      double scale =
          fmax (fabs (search->initial[i]), initial != NULL ? initial->slider_max / 2 : 0);

      search->scales[i] = isnormal (scale) ? scale : 1;
    }
}

static guint
count_present (const HolEquilibrium *self)
{
  guint count = 0;

  for (guint i = 0; i < self->n_states; i++)
    count += self->state[i] != 0;
  return count;
}

static int
compare_equilibria (gconstpointer a, gconstpointer b)
{
  const HolEquilibrium *first = *(HolEquilibrium *const *) a;
  const HolEquilibrium *second = *(HolEquilibrium *const *) b;

  if (count_present (first) != count_present (second))
    return count_present (first) > count_present (second) ? -1 : 1;
  for (guint i = 0; i < first->n_states; i++)
    if ((first->state[i] == 0) != (second->state[i] == 0))
      return first->state[i] != 0 ? -1 : 1;
  for (guint i = 0; i < first->n_states; i++)
    if (first->state[i] != second->state[i])
      return first->state[i] < second->state[i] ? -1 : 1;
  return 0;
}

gboolean
hol_equilibria_tries_every_boundary (const HolSystem *system)
{
  return hol_system_get_n_states (system) <= MAX_STATES_FOR_ALL_FACES;
}

gboolean
hol_equilibria_check_system (const HolSystem *system, GError **error)
{
  if (!hol_system_require (
          system, (HOL_SYSTEM_PLAIN_ODE & ~HOL_SYSTEM_CLOSED_FORM) | HOL_SYSTEM_AUTONOMOUS, error))
    g_prefix_error (error, _ ("its equilibria cannot be found: "));
  else if (hol_system_get_n_states (system) > HOL_EQUILIBRIA_MAX_STATES)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("equilibria are found for at most %d states"), HOL_EQUILIBRIA_MAX_STATES);
  else
    return TRUE;
  return FALSE;
}

/* Where a rate jumps there may be no root, but a run can still come to rest. */
static void
try_settling (Search *search, double duration, double *state)
{
  g_autofree double *before = NULL;
  HolEquilibrium *rest;

  hol_ode_set_effort (search->ode, 1e-10, MAX_SETTLING_STEPS);
  if (g_cancellable_is_cancelled (search->cancellable)
      || !hol_ode_advance (search->ode, 0, SETTLING_DURATIONS * duration, state, NULL))
    return;

  before = copy_state (search, state);
  if (!hol_ode_advance (search->ode, 0, duration, state, NULL)
      || !hol_ode_is_held (search->ode, state) || !are_near (search, before, state, SAME_ROOT)
      || !is_wanted (search, state))
    return;

  rest = g_new (HolEquilibrium, 1);
  *rest = (HolEquilibrium){ HOL_EQUILIBRIUM_HELD, search->n_states, copy_state (search, state),
                            g_array_new (FALSE, FALSE, sizeof (HolEigenvalue)) };
  g_ptr_array_add (search->found, rest);
}

static gboolean
has_found_stable (const Search *search)
{
  for (guint i = 0; i < search->found->len; i++)
    {
      HolEquilibriumKind kind = ((HolEquilibrium *) search->found->pdata[i])->kind;

      if (kind == HOL_EQUILIBRIUM_STABLE_NODE || kind == HOL_EQUILIBRIUM_STABLE_FOCUS)
        return TRUE;
    }
  return FALSE;
}

/* Faces drawn by lot almost never hold the community that lasts. A run with every state present
 * finds it, though the last species may take far longer to come or go than the model's own run. */
static void
search_for_survivors (Search *search, double duration)
{
  g_autofree double *state = copy_state (search, search->initial);
  gboolean goes_on = TRUE;

  for (guint i = 0; i < search->n_states; i++)
    if (state[i] == 0)
      state[i] = INVADERS * search->scales[i];

  hol_ode_set_effort (search->ode, 1e-6, MAX_SURVIVAL_STEPS);
  for (guint i = 0; i < N_SURVIVAL_RUNS && goes_on && !has_found_stable (search); i++)
    {
      duration *= 4;
      goes_on = !g_cancellable_is_cancelled (search->cancellable)
                && hol_ode_advance (search->ode, 0, duration, state, NULL);
      try_guess (search, state);
    }
}

static void
search_far_and_near (Search *search, double duration)
{
  g_autofree double *guess = g_new (double, search->n_states);
  gboolean may_be_held = search->euler_step == 0 && !hol_ode_is_smooth (search->ode);

  for (int decades = -FURTHEST_DECADES; decades <= FURTHEST_DECADES; decades += 2)
    {
      for (guint i = 0; i < search->n_states; i++)
        guess[i] = (decades == 0 ? search->initial[i] : search->scales[i]) * pow (10, decades);
      if (abs (decades) > GUESS_DECADES)
        try_guess (search, guess);
      else if (may_be_held && abs (decades) <= 2)
        try_settling (search, duration, guess);
    }
}

static void
search_everywhere (Search *search, const HolSchema *schema, const double *values)
{
  guint n = search->n_states;
  guint n_guesses = (guint) CLAMP (GUESS_BUDGET / pow (n, 3), MIN_GUESSES, MAX_GUESSES);
  g_autoptr (GArray) orbit = hol_orbit_trace (search->ode, schema, values, search->initial, n,
                                              ORBIT_POINTS, search->cancellable);

  choose_scales (search);

  /* The end of the run comes first, so that it is the point that stands for a continuum. */
  try_guess (search, &g_array_index (orbit, double, orbit->len - n));
  try_guess (search, search->initial);
  search_face (search, search->scales, n_guesses);
  search_boundaries (search, n_guesses);
  search_far_and_near (search, hol_values_get_duration (schema, values));
  if (!hol_equilibria_tries_every_boundary (search->system))
    search_for_survivors (search, hol_values_get_duration (schema, values));
}

GPtrArray *
hol_equilibria_find (HolSystem *system,
                     const HolSchema *schema,
                     const double *values,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func ((GDestroyNotify) equilibrium_free);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *initial = NULL;
  g_autofree double *scales = NULL;
  g_autoptr (HolRootFinder) finder = NULL;
  g_autoptr (HolOde) ode = NULL;
  Search search = { system, .cancellable = cancellable, .random = random, .found = found };

  if (!hol_equilibria_check_system (system, error))
    return NULL;

  search.n_states = hol_system_get_n_states (system);
  search.initial = initial = hol_system_dup_initial_state (system, values);
  search.scales = scales = g_new (double, search.n_states);
  search.ode = ode = hol_ode_new (system);
  search.finder = finder = hol_root_finder_new (ode, search.n_states, scales);
  if (hol_system_get_method (system, values) == HOL_METHOD_EULER)
    search.euler_step = hol_system_get_time_step (system, values);

  hol_ode_set_values (ode, values);
  search_everywhere (&search, schema, values);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  g_ptr_array_sort (found, compare_equilibria);
  return g_steal_pointer (&found);
}
