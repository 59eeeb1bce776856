/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the model does in the long run, between one bifurcation and the next. */

#include "hol-explorer.h"
#include "hol-fate.h"
#include "hol-spectrum.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_sort_double.h>

/* A stretch narrower than this lies between two ways of computing one point. */
#define NARROWEST 1e-5
/* What only runs can tell is sampled from this share of a stretch to as near its other end, and a
 * change between two samples is placed by halving. */
#define MARGIN 4e-3
#define N_HALVINGS 12
#define N_HALVINGS_IN_PLANE 4

typedef struct
{
  guint n_attractors;
  gboolean has_cycle;
  HolRegime last;
} Census;

static HolStateSet
find_extinct (const HolFamily *family, const double *highs)
{
  HolStateSet extinct = 0;

  for (guint i = 0; i < family->n; i++)
    extinct |= (HolStateSet) (highs[i] == 0) << i;
  return extinct & family->populations;
}

static void
count (Census *self, const HolFamily *family, HolRegimeKind kind, const double *highs)
{
  self->n_attractors++;
  self->has_cycle |= kind != HOL_REGIME_STEADY;
  self->last = (HolRegime){ kind, find_extinct (family, highs) };
  if (self->last.extinct == (1U << family->n) - 1)
    self->last.kind = HOL_REGIME_EXTINCT;
}

/* Whether a solution has lost its stability to something that moves around it, as after a doubling
 * that was not followed. */
static gboolean
has_satellite (const HolFamily *family, const HolSection *section)
{
  const HolEigenvalue *leading = section->solution.eigenvalues;

  return (family->is_map || section->branch->is_cycle) && section->solution.n_eigenvalues > 0
         && section->solution.stability == HOL_STABILITY_UNSTABLE
         && (leading->imaginary != 0 || leading->real < 0);
}

/* With every population present, if only just. */
static HolFate
run_from (HolExplorer *self, const double *state)
{
  HolFamily *family = self->family;
  HolStateVector start;

  for (guint i = 0; i < family->n; i++)
    start[i] = (state[i] != 0 ? state[i] * (1 + 1e-2 * cos (1 + 2 * i)) : 1e-3 * family->scales[i]);
  return hol_fate_find (family, start, self->cancellable);
}

/* Whether a run has ended where no branch can be: with a population held at 0 against its rate, or
 * where the rates have no slope. */
static gboolean
is_off_every_branch (HolFamily *family, const HolFate *fate)
{
  HolSlopes change;

  if (fate->kind != HOL_FATE_STEADY || find_extinct (family, fate->state) == 0)
    return FALSE;
  if (!hol_family_find_change (family, fate->state, 1, &change))
    return TRUE;
  for (guint i = 0; i < family->n; i++)
    if (fate->state[i] == 0 && change.value[i] < 0)
      return TRUE;
  return FALSE;
}

/* The runs start with everything rare, and each state in turn less so. */
static void
count_collapse (HolExplorer *self, Census *census)
{
  HolFamily *family = self->family;
  HolFate origin = { HOL_FATE_STEADY };

  for (guint i = 0; i < family->n && is_off_every_branch (family, &origin); i++)
    {
      g_auto (HolFate) fate = { 0 };
      HolStateVector state;

      for (guint j = 0; j < family->n; j++)
        state[j] = family->scales[j] * (j == i ? 1e-3 : 1e-6);
      fate = run_from (self, state);
      if (is_off_every_branch (family, &fate))
        {
          count (census, family, HOL_REGIME_STEADY, fate.state);
          return;
        }
    }
}

/* A run can also come to rest on a line of equilibria, or by rounding on a saddle. */
static HolRegime
judge_rest (HolExplorer *self, const HolFate *fate)
{
  HolFamily *family = self->family;
  Census census = { 0 };
  HolSpectrum spectrum;
  HolStateVector root;

  count (&census, family, HOL_REGIME_STEADY, fate->state);
  if (is_off_every_branch (family, fate)
      || !hol_spectrum_find (&spectrum, family, fate->state, 1, 0))
    return census.last;

  switch (hol_stability_from_growth (spectrum.growth, spectrum.n))
    {
    case HOL_STABILITY_NEUTRAL:
      return (HolRegime){ HOL_REGIME_NEUTRAL };
    case HOL_STABILITY_UNSTABLE:
      return (HolRegime){ HOL_REGIME_UNKNOWN };
    default:
      /* Or it has stalled at the edge of where the formulas have a value. */
      memcpy (root, fate->state, sizeof root);
      if (!hol_find_root (family, 1, root))
        return (HolRegime){ HOL_REGIME_UNKNOWN };
      hol_diagram_add_note (self->diagram,
                            _ ("Runs settle on a steady state that could not be followed."));
      return census.last;
    }
}

static gboolean
is_falling (const HolFamily *family, const double *state)
{
  double furthest = 0;

  for (guint i = 0; i < family->n; i++)
    if (fabs (state[i] / family->scales[i]) > fabs (furthest))
      furthest = state[i] / family->scales[i];
  return furthest < 0;
}

static HolRegime
judge_by_running (HolExplorer *self, gboolean is_neutral)
{
  HolFamily *family = self->family;
  g_auto (HolFate) fate = run_from (self, family->start);
  Census census = { 0 };

  if (fate.kind == HOL_FATE_UNBOUNDED)
    return (HolRegime){ is_falling (family, fate.state) ? HOL_REGIME_FALLING
                                                        : HOL_REGIME_UNBOUNDED };
  if (is_neutral)
    return (HolRegime){ HOL_REGIME_NEUTRAL };
  if (fate.kind == HOL_FATE_STEADY)
    return judge_rest (self, &fate);

  /* A flow in a plane has nothing more complex than a cycle. */
  if (fate.kind != HOL_FATE_UNKNOWN && (family->is_map || family->n > 2))
    count (&census, family, HOL_REGIME_IRREGULAR, fate.state);
  else if (fate.kind == HOL_FATE_PERIODIC)
    {
      count (&census, family, HOL_REGIME_CYCLING, fate.state);
      hol_diagram_add_note (self->diagram,
                            _ ("Runs settle on a cycle that could not be followed."));
    }
  return census.last;
}

/* Also says whether it took a run, in which case the verdict may change at no bifurcation. */
static HolRegime
judge (HolExplorer *self, double place, gboolean *took_run)
{
  HolFamily *family = self->family;
  g_autoptr (GArray) found = hol_explorer_cut (self, place);
  const HolSection *sections = (const HolSection *) found->data;
  gboolean is_neutral = FALSE;
  Census census = { 0 };
  guint n_runs = 0;

  for (guint i = 0; i < found->len; i++)
    {
      is_neutral |= sections[i].solution.stability == HOL_STABILITY_NEUTRAL;
      if (sections[i].solution.stability == HOL_STABILITY_STABLE)
        count (&census, family,
               sections[i].branch->is_cycle ? HOL_REGIME_CYCLING : HOL_REGIME_STEADY,
               sections[i].solution.high);
    }

  for (guint i = 0; i < found->len && !census.has_cycle && n_runs < 3; i++)
    if (has_satellite (family, &sections[i]))
      {
        g_auto (HolFate) fate = run_from (self, sections[i].solution.state);

        n_runs++;
        if (fate.kind == HOL_FATE_IRREGULAR || fate.kind == HOL_FATE_PERIODIC)
          count (&census, family, HOL_REGIME_IRREGULAR, fate.state);
      }
  count_collapse (self, &census);

  *took_run = n_runs > 0 || census.n_attractors == 0
              || is_off_every_branch (family, &(HolFate){ HOL_FATE_STEADY });
  if (census.n_attractors == 0)
    return judge_by_running (self, is_neutral);
  if (census.n_attractors > 1)
    return (HolRegime){ census.n_attractors == 2 ? HOL_REGIME_TWO_STATES : HOL_REGIME_MANY_STATES };
  return census.last;
}

static void
add_poles (const HolExplorer *self, const HolDiagramBranch *branch, GArray *cuts)
{
  for (guint i = 1; i + 1 < branch->solutions->len; i++)
    if (hol_solution_is_pole (hol_diagram_branch_get (branch, i)))
      g_array_append_val (cuts, hol_diagram_branch_get (branch, i)->at[self->axis]);
}

GArray *
hol_explorer_list_cuts (const HolExplorer *self)
{
  const HolDiagram *diagram = self->diagram;
  GArray *cuts = g_array_new (FALSE, FALSE, sizeof (double));

  g_array_append_val (cuts, diagram->axes[self->axis].low);
  g_array_append_val (cuts, diagram->axes[self->axis].high);
  for (guint i = 0; i < diagram->points->len; i++)
    g_array_append_val (cuts,
                        g_array_index (diagram->points, HolBifurcation, i).solution.at[self->axis]);
  for (guint i = 0; i < 2 * diagram->branches->len; i++)
    {
      const HolDiagramBranch *branch = diagram->branches->pdata[i / 2];
      double end =
          hol_diagram_branch_get (branch, i % 2 * (branch->solutions->len - 1))->at[self->axis];

      /* These stop just short of a point, or of a range's end at 0. */
      if (branch->ends[i % 2] != HOL_END_HOMOCLINIC
          && !(branch->is_cycle && branch->ends[i % 2] == HOL_END_UNBOUNDED
               && fabs (end) < self->family->axis_floors[self->axis]))
        g_array_append_val (cuts, end);
    }
  for (guint i = 0; i < diagram->branches->len; i++)
    add_poles (self, diagram->branches->pdata[i], cuts);
  for (guint i = 2; i < cuts->len; i++)
    if (fabs (g_array_index (cuts, double, i))
        < 4 * NARROWEST * self->family->axis_floors[self->axis])
      g_array_index (cuts, double, i) = 0;
  gsl_sort ((double *) cuts->data, 1, cuts->len);

  for (guint i = cuts->len - 1; i > 0; i--)
    {
      const double *cut = &g_array_index (cuts, double, i);

      if (cut[0] - cut[-1] < NARROWEST * hol_family_get_axis_unit (self->family, self->axis, *cut))
        g_array_remove_index (cuts, i - (i + 1 == cuts->len));
    }
  return cuts;
}

static gboolean
are_same (HolRegime a, HolRegime b)
{
  return a.kind == b.kind && a.extinct == b.extinct;
}

static void
add_stretch (GArray *stretches, HolStretch next)
{
  HolStretch *last =
      stretches->len > 0 ? &g_array_index (stretches, HolStretch, stretches->len - 1) : NULL;

  if (last != NULL && are_same (last->regime, next.regime))
    last->to = next.to;
  else
    g_array_append_val (stretches, next);
}

typedef struct
{
  double place;
  HolRegime regime;
} Sample;

/* Has the stretches run on from one sample to the next. */
static void
join_samples (HolExplorer *self, Sample a, Sample b, guint n_halvings)
{
  Sample middle = { (a.place + b.place) / 2 };
  gboolean took_run;

  if (n_halvings == 0 || are_same (a.regime, b.regime)
      || g_cancellable_is_cancelled (self->cancellable))
    {
      add_stretch (self->diagram->stretches, (HolStretch){ a.place, middle.place, a.regime });
      add_stretch (self->diagram->stretches, (HolStretch){ middle.place, b.place, b.regime });
      return;
    }

  /* A run that is slow to make up its mind is near the border. */
  middle.regime = judge (self, middle.place, &took_run);
  if (middle.regime.kind == HOL_REGIME_UNKNOWN)
    middle.regime = a.regime;
  join_samples (self, a, middle, n_halvings - 1);
  join_samples (self, middle, b, n_halvings - 1);
}

/* Chaos may end, or a collapse begin, where no branch shows it. */
static void
judge_stretch (HolExplorer *self, const double *ends)
{
  guint n_halvings = self->family->n_axes == 1 ? N_HALVINGS : N_HALVINGS_IN_PLANE;
  Sample inner = { hol_get_inner_place (ends) };
  Sample outer[2];
  gboolean took_run;

  inner.regime = judge (self, inner.place, &took_run);
  for (guint side = 0; side < 2; side++)
    {
      gboolean unused;

      outer[side] = (Sample){ ends[side], inner.regime };
      if (took_run && inner.regime.kind != HOL_REGIME_UNKNOWN)
        outer[side].regime =
            judge (self, ends[side] + MARGIN * (ends[1 - side] - ends[side]), &unused);
      if (outer[side].regime.kind == HOL_REGIME_UNKNOWN)
        outer[side].regime = inner.regime;
    }
  join_samples (self, outer[0], inner, n_halvings);
  join_samples (self, inner, outer[1], n_halvings);
}

void
hol_explorer_find_stretches (HolExplorer *self)
{
  g_autoptr (GArray) cuts = hol_explorer_list_cuts (self);

  for (guint i = 1; i < cuts->len && !g_cancellable_is_cancelled (self->cancellable); i++)
    judge_stretch (self, &g_array_index (cuts, double, i - 1));
}
