/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "rules.h"

#include <glib/gi18n-lib.h>

#define MAX_HOPS 20000

static void
declare_start (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "habitat_cover", HOL_MEMBER (Rules, habitat_cover),
      _("Habitat cover"), NULL, 0.5, { 0, 1 }, { 0, 1 },
      _("The share of the land that is habitat, if no map is given.") },
    { "fragmentation", HOL_MEMBER (Rules, fragmentation),
      _("Fragmentation"), NULL, 0.3, { 0, 1 }, { 0, 1 },
      _("How broken up that habitat is: 1 less its Hurst exponent.") },
    { "deer_density", HOL_MEMBER (Rules, deer.initial_density),
      _("Deer"), _("per km²"), 0.36, { 0, 1e6 }, { 0, 1.2 },
      _("How many deer there are at the start, for each km² of the best habitat.") },
    { "wolf_density", HOL_MEMBER (Rules, wolves.initial_density),
      _("Wolves"), _("per km²"), 0.012, { 0, 1e6 }, { 0, 0.08 },
      _("The same, for wolves.") },
  };
  const HolParamEntry advanced[] = {
    { "initial_infected", HOL_MEMBER (Rules, initial_infected),
      _("Infected deer"), NULL, 10, { 0, MAX_ANIMALS }, { 0, 100 },
      _("How many of the deer start infected, if there is any transmission.") },
    { "initial_migrants", HOL_MEMBER (Rules, initial_migrants),
      _("Migrants"), NULL, 0.5, { 0, 1 }, { 0, 1 },
      _("The share of the deer that migrate at the start. A fawn does as its mother does.") },
    { "matrix_quality", HOL_MEMBER (Rules, matrix_quality),
      _("Quality between habitat"), NULL, 0.05, { 0, 1 }, { 0, 1 },
      _("The quality of cleared land, and of what lies between the habitat.") },
    { "width", HOL_MEMBER (Rules, width),
      _("Width"), _("cells"), 100, { 1, HOL_MAX_SIDE }, { 20, 300 },
      _("From west to east, if no map is given.") },
    { "height", HOL_MEMBER (Rules, height),
      _("Height"), _("cells"), 80, { 1, HOL_MAX_SIDE }, { 20, 300 },
      _("From north to south, if no map is given.") },
    { "dx", HOL_MEMBER (Rules, dx),
      _("Side of a cell"), _("km"), 1, { 0.001, 100 }, { 0.2, 3 },
      _("A map sets this, if it has a reference system.") },
    { "dt", HOL_MEMBER (Rules, dt),
      _("Time step"), _("years"), 0.02, { 0.001, 0.1 }, { 0.005, 0.1 },
      _("About a week, unless changed.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Start"), HOL_PARAM_ON_RESET);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
  hol_schema_begin_group (schema, _ ("Start"), HOL_PARAM_ON_RESET | HOL_PARAM_ADVANCED);
  hol_schema_add_params (schema, advanced, G_N_ELEMENTS (advanced));
}

static void
declare_land (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "seasonality", HOL_MEMBER (Rules, seasonality),
      _("Seasons"), NULL, 0.6, { 0, 1 }, { 0, 1 },
      _("How far forage rises in summer and falls in winter, in the far north.") },
    { "hard_winters", HOL_MEMBER (Rules, hard_winters),
      _("Hard winters"), _("per year"), 0.3, { 0, 100 }, { 0, 3 },
      _("The death rate of a deer with no fat, in the depth of an average winter.") },
    { "fires", HOL_MEMBER (Rules, fires),
      _("Fires"), _("per 1,000 km² a year"), 0.1, { 0, 100 }, { 0, 2 },
      _("How often a fire starts. Most start in summer.") },
  };
  const HolParamEntry advanced[] = {
    { "regrowth", HOL_MEMBER (Rules, regrowth),
      _("Regrowth"), _("per year"), 4, { 0, 1000 }, { 0, 12 },
      _("How fast forage nears what the habitat and the season allow.") },
    { "season_span", HOL_MEMBER (Rules, season_span),
      _("Span of the seasons"), _("km"), 80, { 0, 20000 }, { 0, 1000 },
      _("The least distance, north to south, over which the seasons fade to nothing.") },
    { "fire_radius", HOL_MEMBER (Rules, fire_radius),
      _("Radius of a fire"), _("km"), 5, { 0, 100 }, { 0, 20 },
      _("How far a fire burns.") },
    { "fire_mortality", HOL_MEMBER (Rules, fire_mortality),
      _("Deaths in a fire"), NULL, 0.2, { 0, 1 }, { 0, 1 },
      _("The chance that a deer dies in a fire that reaches it.") },
    { "fire_recovery", HOL_MEMBER (Rules, fire_recovery),
      _("Recovery from fire"), _("years"), 3, { 0.01, 1000 }, { 0.5, 20 },
      _("The time that burnt habitat takes to make good two thirds of its loss.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Land and weather"), HOL_PARAM_DEFAULT);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
  hol_schema_begin_group (schema, _ ("Land and weather"), HOL_PARAM_ADVANCED);
  hol_schema_add_params (schema, advanced, G_N_ELEMENTS (advanced));
}

static void
declare_management (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "hunting", HOL_MEMBER (Rules, deer.hunting),
      _("Hunting of deer"), _("per year"), 0, { 0, 100 }, { 0, 1 },
      _("The rate at which a deer outside the reserve is shot.") },
    { "wolf_hunting", HOL_MEMBER (Rules, wolves.hunting),
      _("Hunting of wolves"), _("per year"), 0, { 0, 100 }, { 0, 1 },
      _("The rate at which a wolf outside the reserve is shot.") },
    { "permeability", HOL_MEMBER (Rules, permeability),
      _("Crossing of barriers"), NULL, 0, { 0, 1 }, { 0, 1 },
      _("The chance that an animal steps onto a barrier as if it were not there.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Management"), HOL_PARAM_DEFAULT);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
}

static void
declare_deer (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "migration", HOL_MEMBER (Rules, migration),
      _("Migration"), _("km a year"), 800, { 0, 5000 }, { 0, 1500 },
      _("A migrant’s speed, in the strongest seasons, if all the forage is to one side.") },
    { "max_vigilance", HOL_MEMBER (Rules, max_vigilance),
      _("Greatest vigilance"), NULL, 0.6, { 0, 1 }, { 0, 1 },
      _("The greatest share of attacks that a deer can evolve to escape.") },
  };
  const HolParamEntry advanced[] = {
    { "deer_range", HOL_MEMBER (Rules, deer.range),
      _("Wandering of deer"), _("km"), 8, { 0, 200 }, { 0, 30 },
      _("How far a deer gets in a year on even ground, as a root mean square.") },
    { "foresight", HOL_MEMBER (Rules, foresight),
      _("Foresight"), _("km"), 20, { 0.001, 1000 }, { 1, 50 },
      _("The mean distance of the forage by which a deer judges a migration.") },
    { "travel_cost", HOL_MEMBER (Rules, travel_cost),
      _("Cost of travel"), _("per km"), 0.0001, { 0, 1 }, { 0, 0.002 },
      _("The fat that a migrant spends on its way.") },
    { "deer_selectivity", HOL_MEMBER (Rules, deer.selectivity),
      _("Choosiness of deer"), NULL, 1, { 0, 3 }, { 0, 3 },
      _("The power of a cell’s forage by which it draws deer.") },
    { "bare_appeal", HOL_MEMBER (Rules, bare_appeal),
      _("Appeal of bare ground"), NULL, 0.05, { 0.01, 10 }, { 0.01, 1 },
      _("What is added to a cell’s forage in that choice.") },
    { "grazing", HOL_MEMBER (Rules, grazing),
      _("Grazing"), _("km² a year"), 12, { 0, 1000 }, { 0, 40 },
      _("The area whose forage a deer eats.") },
    { "fat_time", HOL_MEMBER (Rules, fat_time),
      _("Memory of fat"), _("years"), 0.25, { 0.01, 10 }, { 0.05, 1 },
      _("A deer’s fat follows the forage that it has eaten over about this long.") },
    { "deer_fertility", HOL_MEMBER (Rules, deer_fertility),
      _("Fertility"), _("per year"), 1.3, { 0, 20 }, { 0, 3 },
      _("The birth rate of a deer with the most fat that there can be.") },
    { "deer_mortality", HOL_MEMBER (Rules, deer.mortality),
      _("Other deaths of deer"), _("per year"), 0.1, { 0, 100 }, { 0, 1 },
      _("The death rate from age and accidents.") },
    { "hunger", HOL_MEMBER (Rules, hunger),
      _("Fat at which hunger starts"), NULL, 0.25, { 0.001, 1 }, { 0.05, 1 },
      _("A deer with less fat than this may starve.") },
    { "starvation", HOL_MEMBER (Rules, starvation),
      _("Starvation"), _("per year"), 2, { 0, 100 }, { 0, 10 },
      _("The rate at which a deer with no fat starves.") },
    { "vigilance_cost", HOL_MEMBER (Rules, vigilance_cost),
      _("Cost of vigilance"), NULL, 0.4, { 0, 1 }, { 0, 1 },
      _("The share of its feeding that a wholly vigilant deer gives up.") },
    { "mutation", HOL_MEMBER (Rules, mutation),
      _("Mutation"), NULL, 0.03, { 0, 1 }, { 0, 0.2 },
      _("The standard deviation of a fawn’s vigilance about its mother’s.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Deer"), HOL_PARAM_DEFAULT);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
  hol_schema_begin_group (schema, _ ("Deer"), HOL_PARAM_ADVANCED);
  hol_schema_add_params (schema, advanced, G_N_ELEMENTS (advanced));
}

static void
declare_wolves (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "search", HOL_MEMBER (Rules, search),
      _("Search"), _("km² a year"), 40, { 0, 10000 }, { 0, 100 },
      _("The area in which a hungry wolf attacks every deer.") },
  };
  const HolParamEntry advanced[] = {
    { "wolf_range", HOL_MEMBER (Rules, wolves.range),
      _("Wandering of wolves"), _("km"), 20, { 0, 200 }, { 0, 60 },
      _("How far a wolf gets in a year on even ground, as a root mean square.") },
    { "wolf_selectivity", HOL_MEMBER (Rules, wolves.selectivity),
      _("Choosiness of wolves"), NULL, 0.3, { 0, 3 }, { 0, 3 },
      _("The power of a cell’s forage by which it draws wolves.") },
    { "handling", HOL_MEMBER (Rules, handling),
      _("Time for a meal"), _("years"), 0.03, { 0, 10 }, { 0, 0.2 },
      _("How long a wolf goes without hunting after a kill.") },
    { "endurance", HOL_MEMBER (Rules, endurance),
      _("Endurance"), _("years"), 0.75, { 0, 1000 }, { 0.1, 2 },
      _("A wolf starves after this long without a kill.") },
    { "conversion", HOL_MEMBER (Rules, conversion),
      _("Pups from a kill"), NULL, 0.06, { 0, 1 }, { 0, 0.2 },
      _("The chance that a kill leads to a new wolf.") },
    { "wolf_mortality", HOL_MEMBER (Rules, wolves.mortality),
      _("Other deaths of wolves"), _("per year"), 0.25, { 0, 100 }, { 0, 1 },
      _("The death rate from age and accidents.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Wolves"), HOL_PARAM_DEFAULT);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
  hol_schema_begin_group (schema, _ ("Wolves"), HOL_PARAM_ADVANCED);
  hol_schema_add_params (schema, advanced, G_N_ELEMENTS (advanced));
}

static void
declare_disease (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "transmission", HOL_MEMBER (Rules, transmission),
      _("Transmission"), _("km² a year"), 10, { 0, 1000 }, { 0, 40 },
      _("The area in which a sick deer infects every susceptible one.") },
  };
  const HolParamEntry advanced[] = {
    { "recovery", HOL_MEMBER (Rules, recovery),
      _("Recovery"), _("per year"), 1.5, { 0, 1000 }, { 0, 10 },
      _("The rate at which a sick deer becomes immune for life.") },
    { "virulence", HOL_MEMBER (Rules, virulence),
      _("Virulence"), _("per year"), 0.2, { 0, 100 }, { 0, 3 },
      _("The rate at which a sick deer dies of it.") },
    { "sick_risk", HOL_MEMBER (Rules, sick_risk),
      _("Extra risk of the sick"), NULL, 1, { 0, 100 }, { 0, 5 },
      _("At 1, wolves catch the sick twice as easily as the healthy.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Disease"), HOL_PARAM_DEFAULT);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
  hol_schema_begin_group (schema, _ ("Disease"), HOL_PARAM_ADVANCED);
  hol_schema_add_params (schema, advanced, G_N_ELEMENTS (advanced));
}

void
declare_rules (HolSchema *schema)
{
  declare_start (schema);
  declare_land (schema);
  declare_management (schema);
  declare_deer (schema);
  declare_wolves (schema);
  declare_disease (schema);

  hol_schema_add_preset (schema, "plain", _ ("Plain"), _ ("Deer and wolves, and nothing else."),
                         "seasonality=0 hard_winters=0 fires=0 max_vigilance=0 transmission=0");
  hol_schema_add_preset (schema, "no-wolves", _ ("No wolves"),
                         _ ("Hunger and disease limit the deer, and their vigilance fades."),
                         "wolf_density=0");
  hol_schema_add_preset (schema, "remnants", _ ("Remnants"),
                         _ ("Too little habitat is left for wolves."),
                         "habitat_cover=0.12 fragmentation=0.7");
  hol_schema_add_preset (
      schema, "small-animals", _ ("Small animals"),
      _ ("For a map of a few km²: every distance is a 25th, as for voles and weasels."),
      "dx=0.04 deer_density=225 wolf_density=7.5 deer_range=0.32 wolf_range=0.8 grazing=0.0192 "
      "search=0.064 transmission=0.016 fires=62.5 fire_radius=0.2 initial_migrants=0");
}

/* A hop to any of nine cells has a mean square of 4/3 of a cell. */
double
count_hops (const Rules *rules, const SpeciesRules *species)
{
  double cells = species->range / rules->dx;

  return 0.75 * cells * cells * rules->dt;
}

gboolean
check_rules (HolWorld *world, gpointer user_data, GError **error)
{
  Rules rules;

  hol_world_read_params (world, &rules);
  if (MAX (count_hops (&rules, &rules.deer), count_hops (&rules, &rules.wolves)) > MAX_HOPS)
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_INVALID,
        _ ("with cells of %g km an animal would hop over %d times in a step; use a coarser map or a smaller dt"),
        rules.dx, MAX_HOPS);
  else if (rules.recovery * rules.dt > 1)
    {
      hol_world_suggest (world, "recovery", 1 / rules.dt);
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("a sickness lasts at least one step, so recovery × dt must be at most 1"));
    }
  else
    return TRUE;
  return FALSE;
}
