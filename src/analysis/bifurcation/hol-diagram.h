/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <equation/hol-system.h>
#include <gio/gio.h>

#include <analysis/phase/hol-equilibria.h>

G_BEGIN_DECLS

/* A bifurcation diagram: what a model settles to over a range of one parameter, or of two. */

#define HOL_DIAGRAM_MAX_STATES 24

/* A set of states, with a bit for each. */
typedef guint32 HolStateSet;

typedef struct
{
  const HolParam *param;
  double low;
  double high;
  gboolean is_log; /* as it is drawn */
} HolDiagramAxis;

typedef struct
{
  HolSystem *system;
  const double *values;
  guint n_axes;
  HolDiagramAxis axes[2];
  gboolean has_orbits;
} HolDiagramRequest;

typedef enum
{
  HOL_BIFURCATION_FOLD,
  HOL_BIFURCATION_TRANSCRITICAL,
  HOL_BIFURCATION_PITCHFORK,
  HOL_BIFURCATION_HOPF,
  HOL_BIFURCATION_PERIOD_DOUBLING,
  HOL_BIFURCATION_CYCLE_FOLD,
  HOL_BIFURCATION_TORUS,
  HOL_BIFURCATION_HOMOCLINIC,
  HOL_BIFURCATION_CUSP,
  HOL_BIFURCATION_BOGDANOV_TAKENS,
  HOL_BIFURCATION_GENERALIZED_HOPF,
} HolBifurcationKind;

typedef enum
{
  HOL_STABILITY_NEUTRAL, /* as at a bifurcation */
  HOL_STABILITY_UNSTABLE,
  HOL_STABILITY_STABLE,
} HolStability;

/* An equilibrium or a cycle, at one place in the diagram. */
typedef struct
{
  double at[2];
  double period; /* 0 for an equilibrium */
  HolStability stability;
  double state[HOL_DIAGRAM_MAX_STATES]; /* on a cycle, one of its points */
  double low[HOL_DIAGRAM_MAX_STATES];
  double high[HOL_DIAGRAM_MAX_STATES];

  /* Eigenvalues; or for a cycle or a map, multipliers, without the 1 along a cycle. */
  guint n_eigenvalues;
  HolEigenvalue eigenvalues[HOL_DIAGRAM_MAX_STATES];
} HolSolution;

typedef struct
{
  HolBifurcationKind kind;
  HolSolution solution;
  guint n_steps;               /* in the cycle of a map; otherwise 1 */
  gboolean is_attracting;      /* the solution is stable on one side of it */
  int side;                    /* 1 if it is less stable, or gone, above the point; -1 if below */
  HolStateSet invaders;        /* the absent states that can grow on that side */
  gboolean is_gentle;          /* what branches off lies on that side, and so takes over */
  gboolean is_on_curve;        /* a homoclinic orbit is that of a fold or an invasion */
  double birth_period;         /* of the swings that begin at an equilibrium */
  double lyapunov_coefficient; /* the first, at a Hopf point; 0 if it is lost in rounding */
} HolBifurcation;

typedef enum
{
  HOL_END_NONE,
  HOL_END_EDGE,   /* of the range */
  HOL_END_CLOSED, /* it came round to where it began */
  HOL_END_JOINS,  /* another branch */
  HOL_END_ZERO,   /* a population would turn negative */
  HOL_END_UNBOUNDED,
  HOL_END_HOMOCLINIC,
  HOL_END_SAMPLED, /* of a curve that is known only where rows of the plane cross it */
  HOL_END_LOST,    /* it could not be followed */
} HolBranchEnd;

/* With one parameter, equilibria or cycles. With two, a curve of bifurcations of one @kind. */
typedef struct
{
  GArray *solutions; /* HolSolution */
  HolBifurcationKind kind;
  gboolean is_cycle;
  guint n_steps;
  GArray *visits; /* for the cycle of a map, the n_steps states of each solution; or NULL */
  HolStateSet absent;
  HolBranchEnd ends[2];
} HolDiagramBranch;

typedef enum
{
  HOL_REGIME_UNKNOWN,
  HOL_REGIME_EXTINCT,
  HOL_REGIME_STEADY,
  HOL_REGIME_CYCLING,
  HOL_REGIME_IRREGULAR, /* it keeps moving, on no cycle that was followed */
  HOL_REGIME_NEUTRAL,
  HOL_REGIME_FALLING,
  HOL_REGIME_UNBOUNDED,
  HOL_REGIME_TWO_STATES,
  HOL_REGIME_MANY_STATES,
} HolRegimeKind;

/* What the model does in the long run. */
typedef struct
{
  HolRegimeKind kind;
  HolStateSet extinct;
} HolRegime;

typedef struct
{
  double from;
  double to;
  HolRegime regime;
} HolStretch;

/* The plane of two parameters, cut evenly into @size by @size cells. */
typedef struct
{
  guint size;
  GArray *regimes; /* HolRegime */
  guint8 *cells;   /* the index of each one's regime, row by row from the bottom left */
} HolRegions;

/* A value that a state keeps coming back to: in a map any, and otherwise a peak or a trough. */
typedef struct
{
  double at;
  double value;
  guint state;
} HolVisit;

typedef struct
{
  HolSystem *system;
  guint n_states;
  guint n_axes;
  HolDiagramAxis axes[2];
  gboolean is_map;
  HolStateSet populations; /* the states that are never negative */

  GArray *points;      /* HolBifurcation, in order along the first axis */
  GPtrArray *branches; /* HolDiagramBranch */
  GArray *stretches;   /* HolStretch, for one parameter */
  HolRegions *regions; /* for two; or NULL */
  GArray *orbits;      /* HolVisit; or NULL */
  GPtrArray *notes;    /* sentences on what the diagram leaves out */
} HolDiagram;

typedef struct
{
  GCancellable *cancellable;                          /* or NULL */
  void (*func) (double fraction, gpointer user_data); /* or NULL */
  gpointer user_data;
} HolDiagramProgress;

/* Refuses a system that has no branches to follow, with the reason. @system may be NULL. */
gboolean hol_diagram_check_system (const HolSystem *system, gboolean has_orbits, GError **error);
gboolean hol_diagram_can_vary (const HolSystem *system, const HolParam *param);
gboolean hol_diagram_check_request (const HolDiagramRequest *request, GError **error);

/* Once made it never changes, so threads share it. The system's schema must outlive it. */
HolDiagram *hol_diagram_compute (const HolDiagramRequest *request,
                                 const HolDiagramProgress *progress,
                                 GError **error);
HolDiagram *hol_diagram_ref (HolDiagram *self);
void hol_diagram_unref (HolDiagram *self);

/* To and from the share of the way along an axis, as it is drawn. */
double hol_diagram_axis_get_value (const HolDiagramAxis *self, double share);
double hol_diagram_axis_get_share (const HolDiagramAxis *self, double value);

/* That of the part of a branch from solution @index to the next. */
HolStability hol_diagram_branch_get_stability (const HolDiagramBranch *self, guint index);

static inline HolSolution *
hol_diagram_branch_get (const HolDiagramBranch *self, guint index)
{
  return &g_array_index (self->solutions, HolSolution, index);
}

static inline gboolean
hol_state_set_has (HolStateSet self, guint state)
{
  return self >> state & 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolDiagram, hol_diagram_unref)

G_END_DECLS
