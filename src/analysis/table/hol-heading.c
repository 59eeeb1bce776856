/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-heading.h"

#include "hol-names.h"

#include <analysis/hol-date.h>
#include <string.h>

/* The lists hold words between spaces, in lower case and without accents. Those that give a rating
 * go from the plainest word to the least plain. */

static const char time_words[] =
    "time date datetime timestamp year years yr day days week weeks month months hour hours minute "
    "minutes zeit datum jahr tag temps annee jour tiempo fecha ano dia generation generations step "
    "steps tick ticks t";

static const char *const part_words[HOL_N_PARTS] = {
  [HOL_PART_DATE] = "date datetime timestamp datum fecha yyyymm yyyymmdd yearmonth",
  [HOL_PART_YEAR] = "year yr yyyy yy jahr annee ano anno anio jaar vuosi rok год 年",
  [HOL_PART_SEASON] = "season saison jahreszeit temporada stagione seizoen",
  [HOL_PART_QUARTER] = "quarter qtr quartal trimestre",
  [HOL_PART_MONTH] = "month mon mo mm monat mois mes mese maand manad maned месяц 月",
  [HOL_PART_WEEK] = "week wk weekofyear woche kw semaine semana settimana vecka uke uge",
  [HOL_PART_DAY_OF_YEAR] = "doy yday jday julian julianday juliandate dayofyear yearday ordinalday",
  [HOL_PART_DAY] = "day dd dayofmonth tag jour dia giorno dag день 日",
  [HOL_PART_CLOCK] = "time timeofday hhmm zeit uhrzeit temps tiempo tempo tijd tid",
  [HOL_PART_HOUR] = "hour hr hh hourofday stunde heure hora ora uur",
  [HOL_PART_MINUTE] = "minute minuto minuut",
  [HOL_PART_SECOND] = "second sekunde seconde segundo",
};

static const char time_qualifiers[] =
    "of the census survey sample sampling sampled event obs observation observed start collection "
    "collected calendar study breeding harvest capture count visit record local utc iso no num "
    "number elapsed experiment de del du";

static const char unit_words[] =
    "s sec seconds min minutes h hr hours d days weeks months yr years mg g kg ml count counts "
    "number ind individuals cells pelts animals n hundreds millions thousands unit units -";

static const char physical_units[] =
    "c °c degc f °f ° deg degrees m cm mm km ft masl ha km2 m2 psu ppt ppm ‰ ntu lux hpa mbar m/s "
    "km/h μs/cm us/cm ms/cm h hr hours min minutes s days nights";

/* The animals of the classic records, as well as the roles themselves. */
static const char prey_words[] =
    "prey preys hare hares rabbit rabbits moose sheep vole voles lemming lemmings paramecium algae";
static const char predator_words[] =
    "predator predators pred lynx fox foxes wolf wolves weasel weasels didinium rotifer rotifers";

static const char taxon_words[] =
    "species genusspecies binomial scientific sciname validname acceptedname taxon taxa latin spp sp "
    "spec otu asv aou morphospecies common vernacular art artname arten espece especes especie especies specie soort "
    "laji gatunek вид";

static const char count_words[] =
    "individuals abundance abund count counts individualcount density cover number num n quantity "
    "qty catch cpue speciestotal hlnoatlngt anzahl abundanz effectif nombre abondance abundancia cantidad conteo individuos "
    "aantal antal antall biomass value";

static const char count_qualifiers[] =
    "of total raw sum all allrawdata organism observation animals birds percent pct m ha no";

static const char site_words[] =
    "site sites plot subplot sample station quadrat transect location locality replicate rep label "
    "block stratum route statenum countrynum visit period session occasion event trap haul tow releve jar standort probe flache parcelle placette echantillon sitio "
    "parcela muestra estacion localidad sito stazione locatie lokal";

static const char experiment_words[] =
    "experiment treatment trial run series group replicate rep culture bottle jar flask tank "
    "chemostat microcosm mesocosm enclosure site plot location locality region island lake pond "
    "versuch behandlung standort experience traitement experimento tratamiento sitio";

static const char naming_words[] =
    "id no nr num number name names code desc description key study sampling survey";

static const char measure_qualifiers[] =
    "mean avg average min max minimum maximum annual daily monthly total sum water air soil sea "
    "surface bottom start end mid decimal dec dd deg degrees utm wgs gps coord coords coordinate "
    "site plot station sample sampling trap tow haul shoot net body of per no n num number speed "
    "direction level index pct percent c f m cm mm km ft ha g kg mg l s e w h hr min ppt psu ppm "
    "us ntu asl dissolved content cover closure openness winter summer spring autumn";

/* A plain word settles a heading wherever it stands. A short one might be part of a species' name
 * or code, so it counts only among qualifiers. */
static const struct
{
  HolTopic topic;
  const char *plain;
  const char *brief;
} topics[] = {
  { HOL_TOPIC_COORDINATE,
    "latitude longitude utm easting northing coordinate coordinates latitud longitud latitudine "
    "longitudine breitengrad langengrad rechtswert hochwert",
    "lat lon long lng utmx utmy xcoord ycoord coord breite" },
  { HOL_TOPIC_EFFORT, "effort distance duration observers trapnights aufwand esfuerzo dauer duree",
    "area volume vol traps nets hooks nights hauls tows visits samples observer dist dur soak" },
  { HOL_TOPIC_CONDITION,
    "depth elevation altitude temperature salinity precipitation rainfall snowfall humidity "
    "moisture conductivity turbidity oxygen chlorophyll nitrate nitrite ammonium phosphate nitrogen "
    "phosphorus alkalinity pressure secchi discharge velocity windspeed radiation visibility "
    "treatment habitat weather substrate tiefe hohe temperatur niederschlag salzgehalt profondeur "
    "salinite profundidad altitud temperatura salinidad precipitacion humedad profondita "
    "profundidade diepte hoogte temperatuur",
    "temp tmp tmin tmax tmean tavg sst sss alt elev ph sal precip prcp ppt rain snow wind cloud "
    "clouds cloudcover canopy slope aspect flow tide light par do chl chla cond ec tds toc doc tn "
    "tp sand silt clay mud gravel carbon organic nao enso pdo ndvi moon manure grazing watertemp "
    "airtemp zone o2 co2 no2 no3 nh4 po4 so4 sio2 srp" },
  { HOL_TOPIC_TRAIT,
    "weight length height width diameter dbh hindfoot sex gewicht poids longueur peso kingdom "
    "phylum family genus guild notes remarks comments",
    "mass wgt wt lngt instar lifestage hfl svl size age stage wing tarsus class order group note comment" },
  { HOL_TOPIC_SUMMARY, "richness shannon simpson evenness diversity", "" },
};

/* The place of @word from the end of @list, counted from 1, or 0. */
static guint
rate (const char *word, const char *list)
{
  gsize length = strlen (word);
  const char *at = length > 0 && strchr (word, ' ') == NULL ? strstr (list, word) : NULL;
  guint rating = 1;

  while (at != NULL && ((at > list && at[-1] != ' ') || (at[length] != ' ' && at[length] != '\0')))
    at = strstr (at + 1, word);
  if (at == NULL)
    return 0;
  for (; *at != '\0'; at++)
    rating += *at == ' ';
  return rating;
}

/* Without the unit, case or accents. A word ends at a mark, a digit, or a capital after two small
 * letters, which leaves "pH" whole. */
static GStrv
split_words (const char *heading)
{
  g_autofree char *bare = hol_name_split_unit (heading, NULL);
  g_autofree char *valid = g_utf8_make_valid (bare, -1);
  g_autofree char *apart = g_utf8_normalize (valid, -1, G_NORMALIZE_NFKD);
  g_autoptr (GString) words = g_string_new (NULL);
  gunichar before = ' ';
  guint n_letters = 0;

  for (const char *at = apart; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (g_unichar_ismark (c))
        continue;
      if (g_unichar_isalnum (c))
        {
          if (!g_unichar_isalnum (before) || g_unichar_isdigit (c) != g_unichar_isdigit (before)
              || (g_unichar_isupper (c) && g_unichar_islower (before) && n_letters > 1))
            {
              g_string_append (words, words->len > 0 ? " " : "");
              n_letters = 0;
            }
          g_string_append_unichar (words, g_unichar_tolower (c));
          n_letters++;
        }
      before = c;
    }
  return g_strsplit (words->str, " ", -1);
}

static guint
rate_joined (GStrv words, const char *list)
{
  g_autofree char *joined = g_strjoinv ("", words);

  return rate (joined, list);
}

static guint
rate_best (GStrv words, const char *list)
{
  guint best = 0;

  for (guint i = 0; words[i] != NULL; i++)
    best = MAX (best, rate (words[i], list));
  return best;
}

/* The rating of the best word, if all the others are in @list too or among the @qualifiers. */
static guint
rate_phrase (GStrv words, const char *list, const char *qualifiers, gboolean allows_numbers)
{
  guint joined = rate_joined (words, list);

  for (guint i = 0; joined == 0 && words[i] != NULL; i++)
    if (!rate (words[i], list) && !rate (words[i], qualifiers)
        && !(allows_numbers && g_ascii_isdigit (*words[i])))
      return 0;
  return joined > 0 ? joined : rate_best (words, list);
}

/* The same, where the heading may also run the two together: "siteid". */
static guint
rate_naming (GStrv words, const char *list)
{
  guint rating = rate_phrase (words, list, naming_words, FALSE);

  for (gsize n = 3; rating == 0 && g_strv_length (words) == 1 && n < MIN (strlen (*words), 16); n++)
    {
      g_autofree char *stem = g_strndup (*words, n);

      rating = rate (*words + n, naming_words) ? rate (stem, list) : 0;
    }
  return rating;
}

static gboolean
is_one_of (const char *heading, const char *list)
{
  g_auto (GStrv) words = split_words (heading);

  return rate_joined (words, list) > 0;
}

guint
hol_heading_rate_as_time (const char *heading)
{
  g_auto (GStrv) words = split_words (heading);

  if (g_strv_length (words) == 2 && g_str_equal (words[0], "time") && rate (words[1], unit_words))
    return rate ("time", time_words) + 1;
  return g_strv_length (words) == 1 || rate_joined (words, "datetime timestamp")
             ? rate_joined (words, time_words)
             : 0;
}

HolTimePart
hol_heading_get_time_part (const char *heading)
{
  g_auto (GStrv) words = split_words (heading);

  for (HolTimePart part = HOL_PART_DATE; part < HOL_N_PARTS; part++)
    if (rate_phrase (words, part_words[part], time_qualifiers, FALSE))
      return part;
  return HOL_PART_NONE;
}

gboolean
hol_heading_is_plainly_a_part (const char *heading)
{
  return strlen (heading) > 2 && hol_heading_get_time_part (heading) != HOL_PART_NONE;
}

HolTimePart
hol_heading_get_counted_part (const char *heading)
{
  g_autofree char *singular = g_strdup (heading);

  if (g_str_has_suffix (singular, "s"))
    singular[strlen (singular) - 1] = '\0';
  return hol_heading_get_time_part (singular);
}

gboolean
hol_heading_may_count_time (const char *heading)
{
  return is_one_of (heading, "sample index obs rownames point visit period session occasion");
}

gboolean
hol_heading_mentions_duration (const char *heading)
{
  g_auto (GStrv) words = split_words (heading);

  return rate_best (words, "years months weeks days hours minutes elapsed")
         && !rate_best (words, "per");
}

gboolean
hol_heading_mentions_year (const char *heading)
{
  g_auto (GStrv) words = split_words (heading);

  return (rate_best (words, part_words[HOL_PART_YEAR]) && !rate_best (words, "per young"))
         || rate_joined (words, "season saison winter ar an censusyear surveyyear sampleyear");
}

gboolean
hol_heading_read_time (const char *heading, HolHeadingTime *time)
{
  gsize n_before = strcspn (heading, G_CSET_DIGITS);
  const char *digits = heading + n_before;
  g_autofree char *before = NULL;
  HolDate date;
  int year;
  char *end;

  *time = (HolHeadingTime){ .n_before = n_before };
  if (*digits == '\0')
    return FALSE;
  if (hol_date_parse_winter (digits, &year) && year >= 100)
    {
      time->value = year;
      return time->is_winter = TRUE;
    }
  if (hol_date_parse_alone (heading + (*heading == 'X'), &date))
    {
      time->value = hol_date_get_seconds (&date);
      time->n_before = 0;
      return time->is_date = TRUE;
    }
  before = g_strndup (heading, n_before);
  time->value = g_ascii_strtod (digits, &end);
  return *end == '\0' && !g_str_equal (before, "-")
         && ((end == digits + 4 && strspn (digits, G_CSET_DIGITS) == 4
              && hol_date_is_year (time->value))
             || (n_before > 0 && hol_heading_rate_as_time (before) > 0));
}

/* "No. of species" is how many there are, and "Species no." is which. */
static gboolean
counts_species (GStrv words)
{
  static const char leads[] = "total no nr num number n anzahl";

  return words[0] != NULL && rate (words[0], leads) && rate_best (words, "species taxa spp arten")
         && rate_phrase (words, leads, "of species taxa spp arten", FALSE);
}

guint
hol_heading_rate_as_taxon (const char *heading)
{
  g_auto (GStrv) words = split_words (heading);
  guint rating = rate_naming (words, taxon_words);

  /* "Common" alone is as likely a place, and a name is better than its number. */
  if (rating == 0 || rate_joined (words, "common latin scientific vernacular")
      || counts_species (words))
    return 0;
  return rating + (rate_best (words, "id no nr num number key") ? 0 : sizeof taxon_words);
}

guint
hol_heading_rate_as_count (const char *heading)
{
  g_auto (GStrv) words = split_words (heading);
  g_autoptr (GPtrArray) what = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  /* Any effort may follow "per". */
  for (guint i = 0; words[i] != NULL && !g_str_equal (words[i], "per"); i++)
    g_ptr_array_add (what, words[i]);
  return rate_phrase ((GStrv) what->pdata, count_words, count_qualifiers, FALSE);
}

guint
hol_heading_rate_as_role (const char *heading, HolRole role)
{
  g_auto (GStrv) words = split_words (heading);
  guint rating = 0;

  for (guint i = 0; words[i] != NULL; i++)
    if (rate (words[i], role == HOL_ROLE_PREY ? prey_words : predator_words))
      rating = MAX (rating, 1U + (words[1] == NULL) + 2 * g_str_has_prefix (words[i], "pre"));
  return rating;
}

static gboolean
is_id (GStrv words)
{
  guint n = g_strv_length (words);

  return (n > 0 && rate (words[n - 1], "id uid key")) || (n > 1 && g_str_equal (words[0], "id"))
         || rate_joined (
             words,
             "no nr lfdnr code rownames index obs fid rpid objectid gbifid rowid recordid serial unnamed0")
         || rate_phrase (words, "record row ring band stake", naming_words, FALSE);
}

HolTopic
hol_heading_get_topic (const char *heading)
{
  g_auto (GStrv) words = split_words (heading);

  if (hol_heading_rate_as_time (heading) > 1 || hol_heading_is_plainly_a_part (heading))
    return HOL_TOPIC_TIME;
  if (rate_naming (words, site_words))
    return HOL_TOPIC_SITE;
  if (hol_heading_rate_as_taxon (heading))
    return HOL_TOPIC_TAXON;
  if (is_id (words))
    return HOL_TOPIC_ID;
  for (guint i = 0; i < G_N_ELEMENTS (topics); i++)
    if (rate_best (words, topics[i].plain)
        || rate_phrase (words, topics[i].brief, measure_qualifiers, TRUE))
      return topics[i].topic;
  if (rate_phrase (words, "days hours minutes", "trap net search survey person of no n", FALSE))
    return HOL_TOPIC_EFFORT;
  if (hol_heading_is_summary (heading) || counts_species (words))
    return HOL_TOPIC_SUMMARY;
  return hol_heading_rate_as_count (heading) ? HOL_TOPIC_COUNT : HOL_TOPIC_NONE;
}

gboolean
hol_heading_is_genus (const char *heading)
{
  return is_one_of (heading, "genus genusname gattung genre genero");
}

gboolean
hol_heading_is_any_rank (const char *heading)
{
  return is_one_of (heading, "taxon taxa");
}

gboolean
hol_heading_is_class (const char *heading)
{
  g_auto (GStrv) words = split_words (heading);

  return rate_phrase (words, "sex stage lifestage instar age class", "life size length lngt group",
                      FALSE);
}

gboolean
hol_heading_is_experiment (const char *heading)
{
  g_auto (GStrv) words = split_words (heading);

  return rate_naming (words, experiment_words) > 0;
}

gboolean
hol_heading_is_presence (const char *heading)
{
  return is_one_of (heading,
                    "occurrencestatus occurrence presence presenceabsence present detected");
}

guint
hol_heading_rate_as_names (const char *heading)
{
  g_auto (GStrv) words = split_words (heading);
  guint rank = rate_joined (words, "genus gattung family familie");

  if (rank > 0)
    return 2 + rank;
  return is_one_of (heading, "organism name variable series")
             ? 2
             : is_one_of (heading, "population animal");
}

gboolean
hol_heading_is_place (const char *heading)
{
  g_auto (GStrv) words = split_words (heading);

  return rate_naming (words, "lake pond pool stream river island reef stand point core tank cage")
         > 0;
}

gboolean
hol_heading_is_one_site (const char *heading)
{
  g_auto (GStrv) words = split_words (heading);

  return g_strv_length (words) >= 2 && rate (words[0], site_words)
         && (g_ascii_isdigit (*words[1]) || strlen (words[1]) == 1);
}

gboolean
hol_heading_is_one_species (const char *heading)
{
  return g_regex_match_simple (
      "^[A-Z][a-z]{2,}[ _.]([a-z]{2,}(a|us|um|is|[ae]ns|i|ae|es|[ae]x|or)|spp?)\\b|^(?i:otu|asv|sp|species)[ _.]?\\d+$",
      heading, 0, 0);
}

gboolean
hol_heading_is_unit (const char *heading)
{
  g_autofree char *bare = hol_name_split_unit (heading, NULL);
  g_autofree char *folded = hol_name_fold (bare);

  return *heading == '(' || *heading == '[' || strpbrk (bare, "/%^") != NULL
         || rate (folded, unit_words);
}

gboolean
hol_heading_is_physical_unit (const char *unit)
{
  g_autofree char *folded = hol_name_fold (unit);

  /* "Mallard (M)" and "Mallard (F)" are the sexes. */
  return rate (folded, physical_units) && !(g_ascii_isupper (*unit) && unit[1] == '\0');
}

gboolean
hol_heading_is_summary (const char *heading)
{
  return is_one_of (heading, "total totals grandtotal sum mean average summe gesamt totaal totale");
}

gboolean
hol_heading_is_subtotal (const char *label)
{
  g_auto (GStrv) words = NULL;

  if (strstr (label, "otal") == NULL && strstr (label, "OTAL") == NULL)
    return FALSE;
  words = split_words (label);
  return rate (words[g_strv_length (words) - 1], "total totals subtotal")
         || (rate (words[0], "total subtotal")
             && (hol_heading_rate_as_count (label) || counts_species (words)));
}

gboolean
hol_heading_may_be_summary (const char *heading)
{
  return is_one_of (heading, "median sd se min max") || hol_heading_is_summary (heading);
}
