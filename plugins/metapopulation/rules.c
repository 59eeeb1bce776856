/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "rules.h"

#include <glib/gi18n-lib.h>

static void
declare_start (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "n_patches", HOL_MEMBER (Rules, n_patches),
      _("Patches"), NULL, 300, { 0, MAX_PATCHES }, { 10, 600 },
      _("How many patches there are, if no table is given.") },
    { "patch_area", HOL_MEMBER (Rules, patch_area),
      _("Area of a patch"), _("ha"), 1, { 0.001, 1000 }, { 0.1, 3 },
      _("The mean area of those, and the area of one that is added.") },
    { "initial_prey", HOL_MEMBER (Rules, prey.initial_share),
      _("Prey"), NULL, 0.6, { 0, 1 }, { 0, 1 },
      _("The share of the patches that hold prey at the start.") },
    { "initial_predators", HOL_MEMBER (Rules, predators.initial_share),
      _("Predators"), NULL, 0.05, { 0, 1 }, { 0, 1 },
      _("The share that hold predators too. It cannot be more than that.") },
  };
  const HolParamEntry advanced[] = {
    { "area_spread", HOL_MEMBER (Rules, area_spread),
      _("Spread of areas"), NULL, 0, { 0, 2 }, { 0, 1.5 },
      _("The standard deviation of the logarithm of the areas.") },
    { "width", HOL_MEMBER (Rules, width),
      _("Width"), _("km"), 24, { 0.01, 1e5 }, { 5, 60 },
      _("Of the region in which patches are scattered, or of the picture of a table’s.") },
    { "height", HOL_MEMBER (Rules, height),
      _("Height"), _("km"), 18, { 0.01, 1e5 }, { 5, 60 },
      _("The same, from north to south.") },
    { "dt", HOL_MEMBER (Rules, dt),
      _("Time step"), _("years"), 0.5, { 0.001, 10 }, { 0.1, 2 },
      _("How often the patches are counted. Events happen at their exact times.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Start"), HOL_PARAM_ON_RESET);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
  hol_schema_begin_group (schema, _ ("Start"), HOL_PARAM_ON_RESET | HOL_PARAM_ADVANCED);
  hol_schema_add_params (schema, advanced, G_N_ELEMENTS (advanced));
}

static void
declare_units (HolSchema *schema)
{
  HolParam *param;

  hol_schema_begin_group (schema, _ ("Units of the table"), HOL_PARAM_ON_RESET);
  param = hol_schema_add_choice (schema, "coordinates", _ ("Coordinates"));
  hol_param_add_option (param, "auto", _ ("Automatic"));
  hol_param_add_option (param, "km", _ ("Kilometres"));
  hol_param_add_option (param, "m", _ ("Metres"));
  hol_param_add_option (param, "degrees", _ ("Degrees"));
  hol_param_set_help (param,
                      _ ("The unit of x and y. A table that leaves it in doubt is refused."));

  param = hol_schema_add_choice (schema, "areas", _ ("Areas"));
  hol_param_add_option (param, "auto", _ ("Automatic"));
  hol_param_add_option (param, "ha", _ ("Hectares"));
  hol_param_add_option (param, "m2", _ ("Square Metres"));
  hol_param_add_option (param, "km2", _ ("Square Kilometres"));
  hol_param_set_help (param, _ ("The unit of area: hectares, unless the patches would not fit."));
}

static void
declare_prey (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "colonization", HOL_MEMBER (Rules, prey.colonization),
      _("Colonization"), _("per ha a year"), 0.05, { 0, 100 }, { 0, 0.3 },
      _("The rate at which 1 ha of prey colonizes a patch right beside it.") },
    { "extinction", HOL_MEMBER (Rules, prey.extinction),
      _("Extinction"), _("per year"), 0.02, { 0, 100 }, { 0, 0.3 },
      _("The rate at which prey die out in a patch of 1 ha.") },
    { "decay", HOL_MEMBER (Rules, prey.decay),
      _("Decay with distance"), _("per km"), 1, { 0, 1000 }, { 0, 3 },
      _("How fast colonization falls off. At 0, distance does not matter.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Prey"), HOL_PARAM_DEFAULT);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
}

static void
declare_predators (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "predator_colonization", HOL_MEMBER (Rules, predators.colonization),
      _("Colonization by predators"), _("per ha a year"), 0.5, { 0, 100 }, { 0, 2 },
      _("The rate at which 1 ha of predators colonizes prey right beside it.") },
    { "predator_extinction", HOL_MEMBER (Rules, predators.extinction),
      _("Extinction of predators"), _("per year"), 0.3, { 0, 100 }, { 0, 1 },
      _("The rate at which predators empty a patch of 1 ha, and die out.") },
    { "predator_decay", HOL_MEMBER (Rules, predators.decay),
      _("Decay for predators"), _("per km"), 1, { 0, 1000 }, { 0, 3 },
      _("How fast their colonization falls off with distance.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Predators"), HOL_PARAM_DEFAULT);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
}

void
declare_rules (HolSchema *schema)
{
  declare_start (schema);
  declare_units (schema);
  declare_prey (schema);
  declare_predators (schema);

  hol_schema_add_preset (
      schema, "levins", _ ("Levins"),
      _ ("No predators, and distance does not matter: three quarters of the patches hold prey."),
      "initial_predators=0 decay=0 n_patches=201 colonization=0.0004");
  hol_schema_add_preset (schema, "uneven", _ ("Uneven patches"),
                         _ ("Patches come in many sizes, as real ones do."), "area_spread=1");
}
