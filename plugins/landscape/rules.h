/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <holling/holling.h>

/* The model's parameters, in kilometres and years. rules.c says what each one means. */

#define MAX_ANIMALS 1000000

typedef struct
{
  double initial_density;
  double range;
  double selectivity;
  double mortality;
  double hunting;
} SpeciesRules;

typedef struct
{
  int width;
  int height;
  double dx;
  double dt;
  double habitat_cover;
  double fragmentation;
  double matrix_quality;
  int initial_infected;
  double initial_migrants;

  double regrowth;
  double seasonality;
  double season_span;
  double hard_winters;
  double fires;
  double fire_radius;
  double fire_mortality;
  double fire_recovery;

  double bare_appeal;
  double migration;
  double foresight;
  double travel_cost;
  double permeability;

  SpeciesRules deer;
  double grazing;
  double fat_time;
  double deer_fertility;
  double hunger;
  double starvation;
  double max_vigilance;
  double vigilance_cost;
  double mutation;

  SpeciesRules wolves;
  double search;
  double handling;
  double endurance;
  double conversion;

  double transmission;
  double recovery;
  double virulence;
  double sick_risk;
} Rules;

void declare_rules (HolSchema *schema);
gboolean check_rules (HolWorld *world, gpointer user_data, GError **error);

/* How many hops a step holds on average, for an animal to wander as far in a year on any map. */
double count_hops (const Rules *rules, const SpeciesRules *species);
