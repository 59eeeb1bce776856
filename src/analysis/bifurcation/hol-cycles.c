/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where the branches of an ODE's cycles start: at Hopf points, in the range or beside it, and on
 * whatever cycles runs settle on. */

#include "hol-cycle-track.h"
#include "hol-fate.h"
#include "hol-spectrum.h"

#define N_FIRST_INTERVALS 12
/* The stretch beside the range that is searched for Hopf points is this many times as long. */
#define MARGIN 2
#define N_MARGIN_SEARCHES 3
/* Times the scale of a state. */
#define FAR 6
#define N_FAR_STARTS 2

/* What is absent but could not be so alone stays among the unknowns, at 0. */
static HolLoop *
new_loop (HolExplorer *explorer, const double *state, const double *phases, guint n_intervals)
{
  HolFamily *family = explorer->family;
  HolStateSet zeros = hol_family_find_absent (family, state) & family->populations;

  return hol_loop_new (family, explorer->axis, zeros & family->per_head, zeros & ~family->per_head,
                       phases, n_intervals);
}

typedef struct
{
  const HolSpectrum *spectrum;
  const double *centre;
  double complex vector[HOL_DIAGRAM_MAX_STATES];
} Ellipse;

static void
trace_ellipse (double phase, double *state, double *direction, gpointer user_data)
{
  const Ellipse *self = user_data;

  for (guint i = 0; i < self->spectrum->n; i++)
    {
      state[i] = self->centre[i];
      direction[i] =
          creal (self->vector[i] * cexp (2 * G_PI * I * phase)) * self->spectrum->units[i];
    }
}

static gboolean
has_branch_at (const HolExplorer *explorer, const HolBifurcation *point)
{
  for (guint i = 0; i < 2 * explorer->diagram->branches->len; i++)
    {
      const HolDiagramBranch *branch = explorer->diagram->branches->pdata[i / 2];
      const HolSolution *end =
          hol_diagram_branch_get (branch, i % 2 * (branch->solutions->len - 1));

      if (branch->is_cycle && end->at[explorer->axis] == point->solution.at[explorer->axis]
          && end->period == point->birth_period)
        return TRUE;
    }
  return FALSE;
}

static void
start_at_hopf (HolCycleStarts *starts, const HolBifurcation *hopf)
{
  HolExplorer *explorer = starts->explorer;
  const double *state = hopf->solution.state;
  double phases[N_FIRST_INTERVALS + 1];
  g_autoptr (HolTrackPoint) junction = NULL;
  g_autoptr (HolLoop) loop = NULL;
  HolSpectrum spectrum;
  Ellipse ellipse = { &spectrum, state };

  hol_family_move_to (explorer->family, hopf->solution.at);
  if (!hol_spectrum_find (&spectrum, explorer->family, state, 1, 0)
      || !hol_dense_find_eigenvector (spectrum.matrix, spectrum.n,
                                      2 * G_PI * I / hopf->birth_period, FALSE, ellipse.vector))
    return;

  for (guint k = 0; k <= N_FIRST_INTERVALS; k++)
    phases[k] = (double) k / N_FIRST_INTERVALS;
  loop = new_loop (explorer, state, phases, N_FIRST_INTERVALS);
  junction = hol_loop_new_point (loop, hopf->birth_period, trace_ellipse, &ellipse);
  hol_cycle_starts_add_hopf (starts, loop, junction);
}

typedef struct
{
  const HolFate *fate;
  const HolFamily *family;
} Run;

static void
trace_run (double phase, double *state, double *direction, gpointer user_data)
{
  hol_fate_get_state (((Run *) user_data)->fate, ((Run *) user_data)->family, phase, state);
}

/* Chaos has countless windows of long cycles, which wind around a short one that has doubled. */
static gboolean
is_in_window (const HolFate *fate, const GArray *sections)
{
  for (guint i = 0; i < sections->len; i++)
    {
      const HolSolution *known = &g_array_index (sections, HolSection, i).solution;

      if (known->period > 0 && known->period < fate->period / 1.2 && known->n_eigenvalues > 0
          && known->eigenvalues[0].real < -1)
        return TRUE;
    }
  return FALSE;
}

/* Returns how many times the run's last period goes round. */
static guint
start_on_run (HolCycleStarts *starts, const HolFate *fate)
{
  g_autoptr (GArray) phases = hol_fate_list_phases (fate);
  g_autoptr (HolLoop) loop =
      new_loop (starts->explorer, fate->state, (double *) phases->data, phases->len - 1);
  g_autoptr (HolTrackPoint) point =
      hol_loop_new_point (loop, fate->period, trace_run, &(Run){ fate, starts->explorer->family });

  return phases->len > 4 ? hol_cycle_starts_add_guess (starts, loop, point) : 1;
}

/* The last step of a branch to its homoclinic end may be too long to compare a cycle with. */
static gboolean
is_by_an_end (const GArray *sections)
{
  for (guint i = 0; i < sections->len; i++)
    if (isinf (g_array_index (sections, HolSection, i).solution.period))
      return TRUE;
  return FALSE;
}

static void
start_by_running (HolCycleStarts *starts, const double *state, const GArray *sections)
{
  g_auto (HolFate) fate =
      hol_fate_find (starts->explorer->family, state, starts->explorer->cancellable);
  guint n_turns;

  if (fate.kind != HOL_FATE_PERIODIC || is_in_window (&fate, sections) || is_by_an_end (sections))
    return;

  n_turns = start_on_run (starts, &fate);
  fate.period /= n_turns;
  if (n_turns > 1)
    start_on_run (starts, &fate);
}

/* A run from beside an equilibrium that spirals outwards finds the cycle around it. */
static gboolean
find_place_beside (const HolFamily *family, const HolSection *section, double *state)
{
  const HolSolution *solution = &section->solution;
  gboolean spirals = FALSE;

  for (guint i = 0; i < solution->n_eigenvalues; i++)
    spirals |= solution->eigenvalues[i].real > 0
               && (solution->eigenvalues[i].imaginary != 0
                   || (i > 0 && family->n - __builtin_popcount (section->branch->absent) > 1));
  for (guint i = 0; i < family->n; i++)
    state[i] = solution->state[i]
               + 0.05 * cos (1 + 2 * i)
                     * (hol_state_set_has (family->populations, i) ? solution->state[i]
                                                                   : family->scales[i]);
  return spirals && !section->branch->is_cycle;
}

static void
search_by_running (HolCycleStarts *starts, double place)
{
  HolExplorer *self = starts->explorer;
  g_autoptr (GArray) sections = hol_explorer_cut (self, place);

  for (guint i = 0; i <= sections->len + N_FAR_STARTS; i++)
    {
      HolStateVector state;

      /* The last runs start from the initial values, and from ever further outside. */
      for (guint j = 0; j < self->family->n; j++)
        state[j] = i == sections->len
                       ? self->family->start[j]
                       : pow (FAR, i - sections->len)
                             * fmax (self->family->scales[j], fabs (self->family->start[j]));
      if (i < sections->len
          && !find_place_beside (self->family, &g_array_index (sections, HolSection, i), state))
        continue;
      hol_family_move (self->family, self->axis, place);
      start_by_running (starts, state, sections);
      hol_cycle_starts_follow (starts);
    }
}

static void
follow_from_hopf_points (HolCycleStarts *starts)
{
  HolExplorer *explorer = starts->explorer;

  for (guint i = 0; i < explorer->diagram->points->len; i++)
    {
      HolBifurcation point = g_array_index (explorer->diagram->points, HolBifurcation, i);

      if (point.kind == HOL_BIFURCATION_HOPF && !has_branch_at (explorer, &point)
          && (point.is_attracting || hol_explorer_is_thorough (explorer)))
        start_at_hopf (starts, &point);
      hol_cycle_starts_follow (starts);
    }
}

/* No run finds an unstable cycle, so one that is born outside the range has to be followed in. */
static void
search_margin (HolCycleStarts *starts, gboolean is_above)
{
  HolExplorer explorer = *starts->explorer;
  HolDiagramAxis *axis = &explorer.family->axes[explorer.axis];
  HolDiagramAxis range = *axis;
  double floor = explorer.family->axis_floors[explorer.axis];
  HolCycleStarts outside = { &explorer, G_QUEUE_INIT, starts, is_above ? range.high : range.low };
  double far = outside.border + (is_above ? MARGIN : -MARGIN) * (range.high - range.low);
  g_autoptr (HolDiagram) diagram =
      hol_diagram_new (&(HolDiagramRequest){ explorer.family->system });

  /* The rates of populations are positive, whether or not the file says so. */
  if (range.low >= 0 && far <= 0 && explorer.family->populations == (1U << explorer.family->n) - 1)
    far = range.low / 20;
  far = CLAMP (far, range.param->min, range.param->max);
  if (is_above ? far <= range.high : far >= range.low)
    return;

  hol_family_set_range (
      explorer.family, explorer.axis,
      &(HolDiagramAxis){ range.param, MIN (far, outside.border), MAX (far, outside.border) });
  explorer.diagram = diagram;
  explorer.n_searches = N_MARGIN_SEARCHES;
  explorer.n_trials = 0;
  hol_explorer_follow_equilibria (&explorer);
  follow_from_hopf_points (&outside);

  *axis = range;
  explorer.family->axis_floors[explorer.axis] = floor;
  hol_cycle_starts_follow (starts);
}

void
hol_explorer_follow_cycles (HolExplorer *self)
{
  g_autoptr (GArray) cuts = hol_explorer_list_cuts (self);
  HolCycleStarts starts = { self, G_QUEUE_INIT };

  if (self->family->is_map || self->family->n < 2)
    return;

  follow_from_hopf_points (&starts);
  search_margin (&starts, FALSE);
  search_margin (&starts, TRUE);
  for (guint index = 0; index < self->n_trials; index++)
    search_by_running (&starts, hol_explorer_get_place (self, index, self->n_trials));
  for (guint i = 1; i < cuts->len; i++)
    search_by_running (&starts, hol_get_inner_place (&g_array_index (cuts, double, i - 1)));
}
