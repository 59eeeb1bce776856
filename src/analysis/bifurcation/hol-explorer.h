/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-family.h"

G_BEGIN_DECLS

/* Fills in a diagram along one axis, with any other held where the family has it. */
typedef struct
{
  HolFamily *family;
  HolDiagram *diagram;
  GCancellable *cancellable;
  GArray *landmarks; /* HolStateVector: equilibria from anywhere in the diagram, as guesses */
  guint axis;
  guint n_searches; /* the values at which it looks for equilibria */
  guint n_trials;   /* and at which it runs the model, to find cycles that no branch leads to */
  gboolean follows_doublings; /* of cycles */
} HolExplorer;

/* A branch of equilibria has a solution without eigenvalues where one of them is infinite. */
static inline gboolean
hol_solution_is_pole (const HolSolution *self)
{
  return self->period == 0 && self->n_eigenvalues == 0;
}

/* hol-diagram.c */
HolDiagram *hol_diagram_new (const HolDiagramRequest *request);
HolDiagramBranch *hol_diagram_branch_new (guint n_steps, HolStateSet absent);
void hol_diagram_branch_free (HolDiagramBranch *self);
void hol_diagram_branch_reverse (HolDiagramBranch *self);
void hol_diagram_add_note (HolDiagram *self, const char *note);

/* hol-explorer.c */

/* Finds the branches, their points and the stretches between. */
void hol_explorer_run (HolExplorer *self);

/* Lowers the family's floor for this axis if something happens near it, or nearer to 0. */
void hol_explorer_measure_axis (const HolExplorer *self);

/* Says that a branch which begins at this value is missing. */
void hol_explorer_note_lost_start (HolExplorer *self, double value);

/* Says that a cascade of doublings goes on. */
void hol_explorer_note_cascade (HolExplorer *self);

/* With many populations, only the combinations of them that matter are followed. */
gboolean hol_explorer_is_thorough (const HolExplorer *self);

/* The value for search @index of @n. It is never a round number, at which a model might be
 * degenerate. */
double hol_explorer_get_place (const HolExplorer *self, guint index, guint n);

/* Unless the diagram has it already. */
void hol_explorer_add_point (HolExplorer *self, const HolBifurcation *point);

/* The point of the diagram that is at @solution to within @tolerance, or NULL. */
const HolBifurcation *
hol_explorer_find_point (const HolExplorer *self, const HolSolution *solution, double tolerance);

/* Has each branch that joins another end at the very point. */
void hol_explorer_join_ends (HolExplorer *self);

/* Where a branch crosses a value of the parameter. */
typedef struct
{
  const HolDiagramBranch *branch;
  HolSolution solution; /* interpolated, or for an equilibrium solved for */
} HolSection;

GArray *hol_explorer_cut (HolExplorer *self, double value);

/* hol-roots.c */

/* Takes a guess to an equilibrium, or a cycle of a map, with the same populations absent. */
gboolean hol_find_root (HolFamily *family, guint n_steps, double *state);

/* The different ones that many guesses lead to, as HolStateVectors. */
GArray *hol_explorer_find_roots (HolExplorer *self, guint n_steps);

/* An equilibrium from one guess, at this value of the parameter or another, to which it moves. */
gboolean hol_explorer_find_root_nearby (HolExplorer *self, GRand *random, double *state);

/* Finds the landmarks, and from them the sizes of the family's states. */
void hol_explorer_find_landmarks (HolExplorer *self);

/* hol-steady.c: the equilibria, and the cycles of a map. */
void hol_explorer_follow_equilibria (HolExplorer *self);

/* hol-cycles.c */
void hol_explorer_follow_cycles (HolExplorer *self);

/* hol-stretches.c */

/* The values at which anything is known to change, in order, and with the ends of the range. */
GArray *hol_explorer_list_cuts (const HolExplorer *self);

/* Near the middle of two of those, but at no round number. */
static inline double
hol_get_inner_place (const double *ends)
{
  return ends[0] + (ends[1] - ends[0]) * 0.35 * G_SQRT2;
}

void hol_explorer_find_stretches (HolExplorer *self);

/* hol-boundaries.c: follows a point of a line of the plane as a curve, if it is of a kind that can
 * be. */
gboolean hol_explorer_follow_boundary (HolExplorer *self, const HolBifurcation *point);

/* hol-loose-points.c: adds curves through HolBifurcations, with no link longer than a share of the
 * plane. */
void hol_diagram_link_points (HolDiagram *self, const GArray *points, double longest);

/* hol-plane.c: all of a diagram of two parameters. */
void hol_explorer_map_plane (HolExplorer *self, const HolDiagramProgress *progress);

/* hol-orbits.c: HolVisits, from runs at many values of the parameter. */
GArray *hol_find_orbits (const HolDiagramRequest *request, const HolDiagramProgress *progress);

static inline void
hol_diagram_progress_report (const HolDiagramProgress *self, double fraction)
{
  if (self->func != NULL)
    self->func (fraction, self->user_data);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolDiagramBranch, hol_diagram_branch_free)

G_END_DECLS
