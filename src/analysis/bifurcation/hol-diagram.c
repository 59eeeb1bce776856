/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-explorer.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>

#define N_SEARCHES 41
#define N_TRIALS 9
#define ROUNDING_ERROR 1e-7

HolDiagramBranch *
hol_diagram_branch_new (guint n_steps, HolStateSet absent)
{
  HolDiagramBranch *self = g_new0 (HolDiagramBranch, 1);

  self->solutions = g_array_new (FALSE, FALSE, sizeof (HolSolution));
  self->is_cycle = n_steps > 1;
  self->n_steps = n_steps;
  self->absent = absent;
  return self;
}

void
hol_diagram_branch_free (HolDiagramBranch *self)
{
  g_clear_pointer (&self->visits, g_array_unref);
  g_array_unref (self->solutions);
  g_free (self);
}

void
hol_diagram_branch_reverse (HolDiagramBranch *self)
{
  HolBranchEnd first = self->ends[0];

  self->ends[0] = self->ends[1];
  self->ends[1] = first;
  for (guint i = 0, j = self->solutions->len - 1; i < j; i++, j--)
    {
      HolSolution solution = *hol_diagram_branch_get (self, i);

      *hol_diagram_branch_get (self, i) = *hol_diagram_branch_get (self, j);
      *hol_diagram_branch_get (self, j) = solution;
    }
}

HolStability
hol_diagram_branch_get_stability (const HolDiagramBranch *self, guint index)
{
  const HolSolution *from = hol_diagram_branch_get (self, index);

  return MAX (from[0].stability, from[1].stability);
}

double
hol_diagram_axis_get_value (const HolDiagramAxis *self, double share)
{
  return self->is_log ? self->low * pow (self->high / self->low, share)
                      : self->low + share * (self->high - self->low);
}

double
hol_diagram_axis_get_share (const HolDiagramAxis *self, double value)
{
  return self->is_log ? log (value / self->low) / log (self->high / self->low)
                      : (value - self->low) / (self->high - self->low);
}

HolDiagram *
hol_diagram_new (const HolDiagramRequest *request)
{
  HolDiagram *self = g_atomic_rc_box_new0 (HolDiagram);

  self->system = hol_system_ref (request->system);
  self->n_states = hol_system_get_n_states (self->system);
  self->n_axes = request->n_axes;
  memcpy (self->axes, request->axes, sizeof self->axes);
  self->points = g_array_new (FALSE, FALSE, sizeof (HolBifurcation));
  self->branches = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_diagram_branch_free);
  self->stretches = g_array_new (FALSE, FALSE, sizeof (HolStretch));
  self->notes = g_ptr_array_new_with_free_func (g_free);
  return self;
}

HolDiagram *
hol_diagram_ref (HolDiagram *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HolDiagram *self = data;

  if (self->regions != NULL)
    {
      g_array_unref (self->regions->regimes);
      g_free (self->regions->cells);
    }
  g_free (self->regions);
  g_clear_pointer (&self->orbits, g_array_unref);
  g_ptr_array_unref (self->notes);
  g_array_unref (self->stretches);
  g_ptr_array_unref (self->branches);
  g_array_unref (self->points);
  hol_system_unref (self->system);
}

void
hol_diagram_unref (HolDiagram *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

void
hol_diagram_add_note (HolDiagram *self, const char *note)
{
  if (!g_ptr_array_find_with_equal_func (self->notes, note, g_str_equal, NULL))
    g_ptr_array_add (self->notes, g_strdup (note));
}

static gboolean
require_branches (const HolSystem *system, GError **error)
{
  if (!hol_system_require (
          system, (HOL_SYSTEM_PLAIN_ODE & ~HOL_SYSTEM_CONTINUOUS) | HOL_SYSTEM_AUTONOMOUS, error))
    return FALSE;
  if (hol_system_get_pieces (system)->n_switches == 0)
    return TRUE;

  g_set_error_literal (
      error, HOL_ERROR, HOL_ERROR_INVALID,
      _ ("its formulas have a jump or a corner, as if, min, max, abs and heav make"));
  return FALSE;
}

gboolean
hol_diagram_check_system (const HolSystem *system, gboolean has_orbits, GError **error)
{
  g_autoptr (GError) reason = NULL;

  if (!hol_system_require (
          system, HOL_SYSTEM_WELL_MIXED | HOL_SYSTEM_WHOLLY_DECLARED | HOL_SYSTEM_DETERMINISTIC,
          error))
    g_prefix_error (error, _ ("it has no bifurcation diagram: "));
  else if (hol_system_get_n_states (system) > HOL_DIAGRAM_MAX_STATES)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("a bifurcation diagram can have at most %d states"), HOL_DIAGRAM_MAX_STATES);
  else if (!has_orbits && !require_branches (system, &reason))
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("its branches cannot be followed: %s; --orbits shows where its runs go"),
                 reason->message);
  else
    return TRUE;
  return FALSE;
}

gboolean
hol_diagram_can_vary (const HolSystem *system, const HolParam *param)
{
  for (guint i = 0; i < hol_system_get_n_states (system); i++)
    if (hol_system_get_initial_param (system, i) == param)
      return FALSE;
  return param->kind == HOL_KIND_REAL && hol_system_uses_param (system, param);
}

static gboolean
check_axis (const HolSystem *system, const HolDiagramAxis *axis, GError **error)
{
  const char *problem = NULL;

  if (!hol_param_check (axis->param, axis->low, error)
      || !hol_param_check (axis->param, axis->high, error))
    return FALSE;

  if (!hol_diagram_can_vary (system, axis->param))
    problem = _ ("%s cannot be varied: it is not a real number that the rates depend on");
  else if (!(axis->high - axis->low > 1e-7 * fmax (fabs (axis->low), fabs (axis->high)))
           || !isfinite (axis->high - axis->low))
    problem = _ ("the range of %s must rise, by at least a ten-millionth");
  else if (axis->is_log && axis->low <= 0)
    problem = _ ("the range of %s must be above 0 for a logarithmic axis");

  if (problem != NULL)
    {
      g_autofree char *message = hol_fill_in_name (problem, axis->param->name.id);

      g_set_error_literal (error, HOL_ERROR, HOL_ERROR_INVALID, message);
    }
  return problem == NULL;
}

gboolean
hol_diagram_check_request (const HolDiagramRequest *request, GError **error)
{
  const char *problem = NULL;

  if (!hol_diagram_check_system (request->system, request->has_orbits, error))
    return FALSE;
  for (guint i = 0; i < request->n_axes; i++)
    if (!check_axis (request->system, &request->axes[i], error))
      return FALSE;

  if (request->n_axes == 2 && request->axes[0].param == request->axes[1].param)
    problem = _ ("the two parameters must differ");
  else if (request->n_axes == 2 && request->has_orbits)
    problem = _ ("orbits are drawn against one parameter, and not two");

  if (problem != NULL)
    g_set_error_literal (error, HOL_ERROR, HOL_ERROR_INVALID, problem);
  return problem == NULL;
}

static int
compare_points (gconstpointer a, gconstpointer b)
{
  double lead =
      ((const HolBifurcation *) a)->solution.at[0] - ((const HolBifurcation *) b)->solution.at[0];

  return (lead > 0) - (lead < 0);
}

/* A point at 0 is located with some rounding error, which would be all of its digits. */
static void
round_to_zero (const HolFamily *family, HolSolution *solution)
{
  for (guint axis = 0; axis < family->n_axes; axis++)
    if (fabs (solution->at[axis]) < ROUNDING_ERROR * family->axis_floors[axis])
      solution->at[axis] = 0;
}

static void
explore (HolDiagram *self, const HolDiagramRequest *request, const HolDiagramProgress *progress)
{
  g_autoptr (HolFamily) family = hol_family_new (request);
  g_autoptr (GArray) landmarks = g_array_new (FALSE, FALSE, sizeof (HolStateVector));
  HolExplorer explorer = { family,   self, progress->cancellable, landmarks, 0, N_SEARCHES,
                           N_TRIALS, TRUE };

  self->populations = family->populations;
  hol_explorer_find_landmarks (&explorer);
  for (guint axis = 0; axis < request->n_axes; axis++)
    {
      HolExplorer scout = explorer;

      scout.axis = axis;
      for (guint other = 0; other < request->n_axes; other++)
        hol_family_move (family, other, hol_diagram_axis_get_value (&family->axes[other], G_LN2));
      hol_explorer_measure_axis (&scout);
    }
  if (request->n_axes == 2)
    hol_explorer_map_plane (&explorer, progress);
  else
    hol_explorer_run (&explorer);

  for (guint i = 0; i < self->points->len; i++)
    round_to_zero (family, &g_array_index (self->points, HolBifurcation, i).solution);
  for (guint i = 0; i < self->branches->len; i++)
    {
      const HolDiagramBranch *branch = self->branches->pdata[i];

      for (guint j = 0; j < branch->solutions->len; j++)
        round_to_zero (family, hol_diagram_branch_get (branch, j));
    }
  g_array_sort (self->points, compare_points);

  if (family->conservations->len > 0)
    hol_diagram_add_note (self,
                          _ ("The model conserves a total, which is held at its initial value."));
  if (!hol_explorer_is_thorough (&explorer))
    hol_diagram_add_note (self,
                          _ ("With this many populations, a branch on which some are absent is "
                             "shown only if part of it is stable."));
}

HolDiagram *
hol_diagram_compute (const HolDiagramRequest *request,
                     const HolDiagramProgress *progress,
                     GError **error)
{
  static const HolDiagramProgress none = { NULL };
  g_autoptr (HolDiagram) self = NULL;
  g_autoptr (GError) reason = NULL;

  if (!hol_diagram_check_request (request, error))
    return NULL;

  progress = progress != NULL ? progress : &none;
  self = hol_diagram_new (request);
  self->is_map = hol_system_get_method (request->system, request->values) != HOL_METHOD_ADAPTIVE;
  if (require_branches (request->system, &reason))
    explore (self, request, progress);
  else
    g_ptr_array_add (self->notes,
                     g_strdup_printf (_ ("Only runs are shown, since %s."), reason->message));

  if (request->has_orbits)
    self->orbits = hol_find_orbits (request, progress);
  hol_diagram_progress_report (progress, 1);
  return g_cancellable_set_error_if_cancelled (progress->cancellable, error)
             ? NULL
             : g_steal_pointer (&self);
}
