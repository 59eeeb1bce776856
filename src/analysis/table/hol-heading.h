/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <holling/holling.h>

/* What a column's heading says about it. Every word that the reader knows is here. A heading is
 * taken word by word, so "water_temp" and "WaterTemp" are a temperature, and "Water vole" is not.
 */

typedef enum
{
  HOL_TOPIC_NONE, /* so perhaps a species */
  HOL_TOPIC_TIME,
  HOL_TOPIC_SITE,
  HOL_TOPIC_TAXON,
  HOL_TOPIC_ID,
  HOL_TOPIC_COORDINATE,
  HOL_TOPIC_CONDITION, /* depth, weather, soil, water, treatment */
  HOL_TOPIC_EFFORT,
  HOL_TOPIC_TRAIT, /* of an animal or a species: weight, sex, family */
  HOL_TOPIC_SUMMARY,
  HOL_TOPIC_COUNT,
} HolTopic;

HolTopic hol_heading_get_topic (const char *heading);

/* From the coarsest to the finest. */
typedef enum
{
  HOL_PART_NONE,
  HOL_PART_DATE,
  HOL_PART_YEAR,
  HOL_PART_SEASON,
  HOL_PART_QUARTER,
  HOL_PART_MONTH,
  HOL_PART_WEEK,
  HOL_PART_DAY_OF_YEAR,
  HOL_PART_DAY,
  HOL_PART_CLOCK, /* "time", which may be that of the day */
  HOL_PART_HOUR,
  HOL_PART_MINUTE,
  HOL_PART_SECOND,
  HOL_N_PARTS,
} HolTimePart;

/* Plurals name none, since "days" and "hours" are as often an effort. */
HolTimePart hol_heading_get_time_part (const char *heading);

/* Whether it names a part by more than two letters: "mm" and "dd" may be rain and degree days. */
gboolean hol_heading_is_plainly_a_part (const char *heading);

/* The part that a plural names. */
HolTimePart hol_heading_get_counted_part (const char *heading);

/* Whether numbers under it, though they are ids, often go by the time: "sample", "index". */
gboolean hol_heading_may_count_time (const char *heading);

/* Whether any word is "year", "winter" or the like. */
gboolean hol_heading_mentions_year (const char *heading);

/* Whether any is "days", "elapsed" or the like. */
gboolean hol_heading_mentions_duration (const char *heading);

typedef struct
{
  double value; /* for a date, in seconds as hol-date.h counts them */
  gboolean is_date;
  gboolean is_winter;
  gsize n_before; /* bytes before the number */
} HolHeadingTime;

/* Reads a heading that is itself a time: 1970, X1970, count_1970, 1970/71, 1970-03-13, "day 3". */
gboolean hol_heading_read_time (const char *heading, HolHeadingTime *time);

/* These give 0 for a heading that says nothing of the kind, and more the more plainly it does. A
 * lone T, which may well be a temperature, rates 1 as a time. */
guint hol_heading_rate_as_time (const char *heading);
guint hol_heading_rate_as_taxon (const char *heading);
guint hol_heading_rate_as_count (const char *heading);
guint hol_heading_rate_as_role (const char *heading, HolRole role);

/* For names in long form that need not be species: 2 for "name" or "variable", and 1 for
 * "population", under which they may be replicates. A genus or a family rates more. */
guint hol_heading_rate_as_names (const char *heading);

gboolean hol_heading_is_genus (const char *heading);

/* Whether it is "taxon", which may head species or larger groups. */
gboolean hol_heading_is_any_rank (const char *heading);

/* Whether it parts a population, as sex, stage and length class do. */
gboolean hol_heading_is_class (const char *heading);

/* Whether its values would be separate populations, as those of "culture" and "site" are. */
gboolean hol_heading_is_experiment (const char *heading);

/* Whether its column says if the species was found, as Darwin Core's occurrenceStatus does. */
gboolean hol_heading_is_presence (const char *heading);

/* Whether it is "pond" or the like, which may head the numbers of ponds or the count in one. */
gboolean hol_heading_is_place (const char *heading);

/* Whether it is one site's: "Plot 3", "site_A". */
gboolean hol_heading_is_one_site (const char *heading);

/* Whether it reads like "Poa annua", "Carex sp." or "OTU_7". */
gboolean hol_heading_is_one_species (const char *heading);

/* Whether a cell above the rows is more likely a unit than a name. */
gboolean hol_heading_is_unit (const char *heading);

/* Whether a unit, such as °C or mm, is never that of an abundance. */
gboolean hol_heading_is_physical_unit (const char *unit);

/* Whether it labels a row or column that sums up the others; and whether it may, like "SD", which
 * could as well be a site or a species. */
gboolean hol_heading_is_summary (const char *heading);
gboolean hol_heading_may_be_summary (const char *heading);

/* Whether it labels a row like "North Total" or "Total individuals". Quick enough for every row. */
gboolean hol_heading_is_subtotal (const char *label);
