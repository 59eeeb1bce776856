/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/bifurcation/hol-diagram-words.h>
#include <hol-test.h>
#include <math.h>

#define ENRICHMENT                                                                                 \
  "x'=r*x*(1-x/K)-a*x*y/(1+a*h*x)\ny'=e*a*x*y/(1+a*h*x)-m*y\n"                                     \
  "par K=0.5, r=1, a=1, h=0.5, e=0.5, m=0.3\ninit x=0.5, y=0.1\n"
#define LOGISTIC_MAP "x(t+1)=r*x*(1-x)\npar r=3\ninit x=0.5\n"

/* A diagram, with the recipe that keeps its model alive. */
typedef struct
{
  HolRecipe *recipe;
  HolDiagram *diagram;
} HolTestDiagram;

/* @model is an id, or else the text of an equation file. */
HolRecipe *hol_test_read_recipe (const char *model, const char *settings);

/* @ranges are like "r=0:1 q=2:3", with "orbits" last to ask for those. */
HolTestDiagram hol_test_bifurcate (const char *model, const char *settings, const char *ranges);
void hol_test_diagram_clear (HolTestDiagram *self);

/* Asserts that its points are of just these @kinds, such as "fold hopf", and that no branch is
 * lost. */
void hol_assert_kinds (const HolDiagram *diagram, const char *kinds);

/* The same for its stretches, as in "steady cycling". */
void hol_assert_regimes (const HolDiagram *diagram, const char *kinds);

static inline const HolBifurcation *
hol_test_get_point (const HolDiagram *diagram, guint index)
{
  g_assert_cmpuint (index, <, diagram->points->len);
  return &g_array_index (diagram->points, HolBifurcation, index);
}

#define hol_assert_close(value, expected, tolerance)                                               \
  g_assert_cmpfloat_with_epsilon ((value) / (expected), 1, tolerance)

#define hol_assert_point_at(diagram, index, expected, tolerance)                                   \
  hol_assert_close (hol_test_get_point (diagram, index)->solution.at[0], expected, tolerance)

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolTestDiagram, hol_test_diagram_clear)
