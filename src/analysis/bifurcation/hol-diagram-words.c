/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-diagram-words.h"

#include <analysis/phase/hol-portrait.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

#define LEAST_DIGITS 3
#define MOST_DIGITS 8
#define MAX_CYCLE_SENTENCES 5
#define MAX_NAMED_STRETCHES 3

static const struct
{
  const char *id;
  const char *name;
} kinds[] = {
  [HOL_BIFURCATION_FOLD] = { "fold", N_ ("Fold") },
  [HOL_BIFURCATION_TRANSCRITICAL] = { "transcritical", N_ ("Transcritical") },
  [HOL_BIFURCATION_PITCHFORK] = { "pitchfork", N_ ("Pitchfork") },
  [HOL_BIFURCATION_HOPF] = { "hopf", N_ ("Hopf") },
  [HOL_BIFURCATION_PERIOD_DOUBLING] = { "period-doubling", N_ ("Period doubling") },
  [HOL_BIFURCATION_CYCLE_FOLD] = { "cycle-fold", N_ ("Fold of cycles") },
  [HOL_BIFURCATION_TORUS] = { "torus", N_ ("Torus") },
  [HOL_BIFURCATION_HOMOCLINIC] = { "homoclinic", N_ ("Homoclinic") },
  [HOL_BIFURCATION_CUSP] = { "cusp", N_ ("Cusp") },
  [HOL_BIFURCATION_BOGDANOV_TAKENS] = { "bogdanov-takens", N_ ("Bogdanov-Takens") },
  [HOL_BIFURCATION_GENERALIZED_HOPF] = { "generalized-hopf", N_ ("Generalized Hopf") },
};

static const struct
{
  const char *id;
  const char *name;
  const char *sentence;
} regimes[] = {
  [HOL_REGIME_UNKNOWN] = { "unknown", N_ ("Unknown"), N_ ("Nothing stable was found %s.") },
  [HOL_REGIME_EXTINCT] = { "extinct", N_ ("Extinct"), N_ ("Everything dies out %s.") },
  [HOL_REGIME_STEADY] = { "steady", N_ ("Steady"), N_ ("Runs settle to one steady state %s.") },
  [HOL_REGIME_CYCLING] = { "cycling", N_ ("Cycling"), N_ ("Runs settle on one cycle %s.") },
  [HOL_REGIME_IRREGULAR] = { "irregular", N_ ("Complex cycles or chaos"),
                             N_ ("There are more complex cycles, or chaos, %s.") },
  [HOL_REGIME_NEUTRAL] = { "neutral", N_ ("Neutral"),
                           N_ ("A disturbance neither grows nor dies away %s.") },
  [HOL_REGIME_FALLING] = { "falling", N_ ("Falling below 0"),
                           N_ ("Runs fall below 0, and keep falling, %s.") },
  [HOL_REGIME_UNBOUNDED] = { "unbounded", N_ ("Unbounded"), N_ ("Runs grow without bound %s.") },
  [HOL_REGIME_TWO_STATES] = { "two-stable-states", N_ ("Two stable states"),
                              N_ ("There are two stable states %s, and the start decides between them.") },
  [HOL_REGIME_MANY_STATES] = { "many-stable-states", N_ ("Three or more stable states"),
                               N_ ("There are three or more stable states %s.") },
};

const char *
hol_bifurcation_kind_get_id (HolBifurcationKind kind)
{
  return kinds[kind].id;
}

const char *
hol_bifurcation_kind_get_name (HolBifurcationKind kind)
{
  return _ (kinds[kind].name);
}

const char *
hol_stability_get_id (HolStability stability)
{
  return (const char *[]){ "neutral", "unstable", "stable" }[stability];
}

const char *
hol_branch_end_get_id (HolBranchEnd end)
{
  return (const char *[]){ "none",      "edge",       "closed",  "joins", "zero",
                           "unbounded", "homoclinic", "sampled", "lost" }[end];
}

const char *
hol_regime_kind_get_id (HolRegimeKind kind)
{
  return regimes[kind].id;
}

const char *
hol_bifurcation_get_criticality (const HolBifurcation *self)
{
  return self->lyapunov_coefficient < 0   ? "supercritical"
         : self->lyapunov_coefficient > 0 ? "subcritical"
                                          : "degenerate";
}

const char *
hol_diagram_get_branch_id (const HolDiagram *self, const HolDiagramBranch *branch)
{
  return self->n_axes == 2 ? kinds[branch->kind].id : branch->is_cycle ? "cycles" : "equilibria";
}

const char *
hol_diagram_name_state (const HolDiagram *self, guint state)
{
  const HolObservable *observable =
      hol_system_find_observable (self->system, hol_system_get_schema (self->system), state);

  return observable != NULL ? observable->name.label
                            : hol_system_get_state (self->system, state)->name.id;
}

/* With its id, by which the sentences call it. */
char *
hol_diagram_name_axis (const HolDiagram *self, guint axis)
{
  const HolNamed *name = &self->axes[axis].param->name;

  return g_ascii_strcasecmp (name->label, name->id) == 0
             ? g_strdup (name->id)
             : g_strconcat (name->label, ", ", name->id, NULL);
}

static char *
list_states (const HolDiagram *self, HolStateSet states)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->n_states; i++)
    if (hol_state_set_has (states, i))
      g_string_append_printf (text, "%s%s",
                              text->len == 0    ? ""
                              : states >> i > 1 ? ", "
                                                : _ (" and "),
                              hol_diagram_name_state (self, i));
  return g_string_free (text, FALSE);
}

char *
hol_diagram_name_regime (const HolDiagram *self, HolRegime regime)
{
  g_autofree char *extinct = list_states (self, regime.extinct);

  if (regime.extinct == 0 || regime.kind == HOL_REGIME_EXTINCT)
    return g_strdup (_ (regimes[regime.kind].name));
  if (regime.kind == HOL_REGIME_STEADY)
    return g_strdup_printf (_ ("%s extinct"), extinct);
  return g_strdup_printf (_ ("%s, %s extinct"), _ (regimes[regime.kind].name), extinct);
}

double *
hol_regions_measure (const HolRegions *self)
{
  double *shares = g_new0 (double, self->regimes->len);

  for (guint i = 0; i < self->size * self->size; i++)
    shares[self->cells[i]]++;
  for (guint i = 0; i < self->regimes->len; i++)
    shares[i] /= self->size * self->size;
  return shares;
}

static int
tell_apart (const HolDiagram *self, double a, double b, int digits)
{
  while (digits < MOST_DIGITS
         && fabs (a - b) > 1e-6 * fmin (fabs (a), self->axes[0].high - self->axes[0].low)
         && g_str_equal (hol_format_rounded (a, digits).text, hol_format_rounded (b, digits).text))
    digits++;
  return digits;
}

/* Enough to tell each point from the next, and the ends of each stretch from each other. */
static int
choose_digits (const HolDiagram *self)
{
  double before = self->axes[0].low;
  int digits = LEAST_DIGITS;

  for (guint i = 0; i < self->points->len; i++)
    {
      const HolBifurcation *point = &g_array_index (self->points, HolBifurcation, i);

      if (!point->is_attracting)
        continue;
      digits = tell_apart (self, before, point->solution.at[0], digits);
      before = point->solution.at[0];
    }
  for (guint i = 0; i < self->stretches->len; i++)
    digits = tell_apart (self, g_array_index (self->stretches, HolStretch, i).from,
                         g_array_index (self->stretches, HolStretch, i).to, digits);
  return digits;
}

/* Like "K = 3.71". */
static char *
name_place (const HolDiagram *self, const double *at)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->n_axes; i++)
    g_string_append_printf (text, "%s%s = %s", i > 0 ? ", " : "", self->axes[i].param->name.id,
                            hol_format_rounded (at[i], choose_digits (self)).text);
  return g_string_free (text, FALSE);
}

/* Whether no stable state has the invaders just where they cannot invade. */
static gboolean
is_their_limit (const HolDiagram *self, const HolBifurcation *point)
{
  for (guint i = 0; i < self->stretches->len; i++)
    {
      const HolStretch *stretch = &g_array_index (self->stretches, HolStretch, i);
      double border = point->side > 0 ? stretch->to : stretch->from;

      if (fabs (border - point->solution.at[0]) < 1e-3 * (stretch->to - stretch->from))
        return (point->invaders & ~stretch->regime.extinct) == 0;
    }
  return FALSE;
}

static char *
describe_invasion (const HolDiagram *self, const HolBifurcation *point, const char *where)
{
  g_autofree char *names = list_states (self, point->invaders);
  gboolean is_plural = (point->invaders & (point->invaders - 1)) != 0
                       || (strlen (names) > 1 && g_str_has_suffix (names, "s"));

  if (!point->is_gentle || !is_their_limit (self, point))
    return g_strdup_printf (_ ("%s can invade when rare %s."), names, where);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s persists %s.", "%s persist %s.", 1 + is_plural), names,
      where);
}

static char *
describe_onset (const HolBifurcation *point, double period, const char *place, const char *where)
{
  HolNumberText length = hol_format_rounded (period, LEAST_DIGITS);

  if (point->kind == HOL_BIFURCATION_TORUS
      || (point->kind == HOL_BIFURCATION_HOPF && point->lyapunov_coefficient == 0))
    return g_strdup_printf (_ ("The steady state gives way to swings %s, with a period near %s."),
                            where, length.text);
  if (!point->is_gentle)
    return g_strdup_printf (
        _ ("The steady state gives way abruptly %s, in swings of period %s that keep growing."),
        where, length.text);
  if (point->side > 0)
    return g_strdup_printf (_ ("Cycles begin gently at %s, with period %s."), place, length.text);
  return g_strdup_printf (_ ("Cycles end gently at %s, with period %s."), place, length.text);
}

static char *
describe_point (const HolDiagram *self, const HolBifurcation *point)
{
  g_autofree char *place = name_place (self, point->solution.at);
  g_autofree char *where =
      hol_fill_in_name (point->side > 0 ? _ ("above %s") : _ ("below %s"), place);
  double period = point->solution.period;

  if (point->invaders != 0)
    return describe_invasion (self, point, where);
  if (point->birth_period > 0 && period == 0)
    return describe_onset (point, point->birth_period, place, where);

  switch (point->kind)
    {
    case HOL_BIFURCATION_FOLD:
      return g_strdup_printf (_ ("A steady state vanishes %s: a tipping point."), where);
    case HOL_BIFURCATION_CYCLE_FOLD:
      return g_strdup_printf (_ ("A cycle of period %s vanishes %s."),
                              hol_format_rounded (period, LEAST_DIGITS).text, where);
    case HOL_BIFURCATION_PERIOD_DOUBLING:
      if (!point->is_gentle)
        return g_strdup_printf (_ ("A cycle of period %s gives way abruptly %s."),
                                hol_format_rounded (period, LEAST_DIGITS).text, where);
      return g_strdup_printf (_ ("The period doubles %s, to %s."), where,
                              hol_format_rounded (2 * period, LEAST_DIGITS).text);
    case HOL_BIFURCATION_TORUS:
      return g_strdup_printf (_ ("The cycle gains a second rhythm %s."), where);
    case HOL_BIFURCATION_HOMOCLINIC:
      return g_strdup_printf (_ ("Cycles grow ever longer, and are gone %s."), where);
    case HOL_BIFURCATION_PITCHFORK:
      if (point->is_gentle)
        return g_strdup_printf (_ ("A stable state splits in two %s."), where);
      return g_strdup_printf (_ ("A stable state gives way abruptly %s, to one side or the other."),
                              where);
    case HOL_BIFURCATION_CUSP:
      return g_strdup_printf (_ ("Two tipping points meet and cancel at %s."), place);
    case HOL_BIFURCATION_BOGDANOV_TAKENS:
      return g_strdup_printf (_ ("The onset of cycles meets a tipping point at %s."), place);
    case HOL_BIFURCATION_GENERALIZED_HOPF:
      return g_strdup_printf (_ ("The onset of cycles turns from gentle to abrupt at %s."), place);
    default:
      return g_strdup_printf (_ ("Two states cross and exchange their stability at %s."), place);
    }
}

static char *
describe_regions (const HolDiagram *self)
{
  g_autofree double *shares = hol_regions_measure (self->regions);
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < self->regions->regimes->len; i++)
    {
      g_autofree char *name =
          hol_diagram_name_regime (self, g_array_index (self->regions->regimes, HolRegime, i));

      g_string_append_printf (list, "%s%s (%s%%)", i > 0 ? "; " : "", name,
                              hol_format_rounded (100 * shares[i], 2).text);
    }
  return g_strdup_printf (_ ("The regions, with their shares of the plane: %s."), list->str);
}

static char *
describe_end (const HolDiagram *self, const HolDiagramBranch *branch, guint end)
{
  const HolSolution *last = hol_diagram_branch_get (branch, end * (branch->solutions->len - 1));
  g_autofree char *place = name_place (self, last->at);

  if (branch->ends[end] == HOL_END_LOST)
    return hol_fill_in_name (
        self->n_axes == 2
            ? _ ("A curve could not be followed past %s, so it is drawn as ending there.")
        : branch->is_cycle
            ? _ (
                "A branch of cycles could not be followed past %s, so it is drawn as ending there.")
            : _ (
                "A branch of equilibria could not be followed past %s, so it is drawn as ending there."),
        place);
  if (self->n_axes == 1 && last->stability == HOL_STABILITY_STABLE
      && branch->ends[end] == HOL_END_ZERO)
    return g_strdup_printf (_ ("A population is driven to 0 at %s."), place);
  return NULL;
}

static void
add_sentence (GPtrArray *sentences, char *sentence)
{
  if (sentence != NULL
      && !g_ptr_array_find_with_equal_func (sentences, sentence, g_str_equal, NULL))
    g_ptr_array_add (sentences, sentence);
  else
    g_free (sentence);
}

/* In chaos, cycles change too often to tell of each time. */
static void
describe_points (const HolDiagram *self, GPtrArray *sentences)
{
  guint n_of_cycles = 0;

  for (guint i = 0; i < self->points->len; i++)
    {
      const HolBifurcation *point = &g_array_index (self->points, HolBifurcation, i);
      gboolean is_minor = point->solution.period > 0 && point->invaders == 0
                          && point->kind != HOL_BIFURCATION_HOMOCLINIC;

      if (point->is_attracting && !(is_minor && n_of_cycles++ >= MAX_CYCLE_SENTENCES))
        add_sentence (sentences, describe_point (self, point));
    }
  if (n_of_cycles > MAX_CYCLE_SENTENCES)
    add_sentence (sentences,
                  g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Cycles change at %u more point.",
                                                "Cycles change at %u more points.",
                                                n_of_cycles - MAX_CYCLE_SENTENCES),
                                   n_of_cycles - MAX_CYCLE_SENTENCES));
}

/* Stretches of one kind share a sentence. */
static char *
describe_stretches (const HolDiagram *self, HolRegimeKind kind)
{
  g_autoptr (GString) ranges = g_string_new (NULL);
  guint n_found = 0;

  for (guint i = 0; i < self->stretches->len; i++)
    {
      const HolStretch *stretch = &g_array_index (self->stretches, HolStretch, i);
      g_autofree char *from = name_place (self, &stretch->from);

      if (stretch->regime.kind != kind || n_found++ >= MAX_NAMED_STRETCHES)
        continue;
      g_string_append (ranges, ranges->len > 0 ? _ (", and ") : "");
      g_string_append_printf (ranges, _ ("from %s to %s"), from,
                              hol_format_rounded (stretch->to, choose_digits (self)).text);
    }
  if (n_found > MAX_NAMED_STRETCHES)
    g_string_append (ranges, _ (", among other places"));
  return ranges->len > 0 ? hol_fill_in_name (_ (regimes[kind].sentence), ranges->str) : NULL;
}

GStrv
hol_diagram_summarize (const HolDiagram *self)
{
  GPtrArray *sentences = g_ptr_array_new ();
  gboolean has_points;

  if (self->regions != NULL)
    add_sentence (sentences, describe_regions (self));
  describe_points (self, sentences);

  has_points = sentences->len > 0;
  for (HolRegimeKind kind = 0; kind < G_N_ELEMENTS (regimes); kind++)
    if (!has_points || (kind != HOL_REGIME_STEADY && kind != HOL_REGIME_CYCLING))
      add_sentence (sentences, describe_stretches (self, kind));

  for (guint i = 0; i < 2 * self->branches->len; i++)
    add_sentence (sentences, describe_end (self, self->branches->pdata[i / 2], i % 2));
  for (guint i = 0; i < self->notes->len; i++)
    add_sentence (sentences, g_strdup (self->notes->pdata[i]));
  g_ptr_array_add (sentences, NULL);
  return (GStrv) g_ptr_array_free (sentences, FALSE);
}
