/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <holling/holling.h>

/* The model's parameters. rules.c says what each one means. */

#define MAX_PATCHES 20000
#define MAX_DISTANCE 1e9
#define MIN_AREA 1e-9
#define MAX_AREA 1e12

/* The options of the parameters coordinates and areas, which are the units of a table. */
typedef enum
{
  ANY_COORDINATES,
  KILOMETRES,
  METRES,
  DEGREES,
} Coordinates;

typedef enum
{
  ANY_AREAS,
  HECTARES,
  SQUARE_METRES,
  SQUARE_KILOMETRES,
} Areas;

typedef struct
{
  double initial_share;
  double colonization;
  double extinction;
  double decay;
} SpeciesRules;

typedef struct
{
  int n_patches;
  double patch_area;
  double area_spread;
  double width;
  double height;
  double dt;
  SpeciesRules prey;
  SpeciesRules predators;
} Rules;

void declare_rules (HolSchema *schema);
