/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ecosystem.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define BARE_GROUND 0x3d352a

static gboolean
init (HolWorld *world, gpointer user_data, GError **error)
{
  g_autoptr (Ecosystem) ecosystem = NULL;
  Rules rules = { 0 };
  gsize n_animals = 0;

  hol_world_read_params (world, &rules);
  for (guint i = 0; i < MAX_SPECIES; i++)
    n_animals += rules.species[i].start;
  if (!hol_table_reserve (hol_world_get_table (world, "animals"), n_animals, error))
    return FALSE;

  ecosystem = ecosystem_open (world, user_data);
  sow_plants (ecosystem);
  scatter_animals (ecosystem);
  return TRUE;
}

static gboolean
step (HolWorld *world, gpointer user_data, GError **error)
{
  g_autoptr (Ecosystem) ecosystem = ecosystem_open (world, user_data);

  regrow_plants (ecosystem);
  step_animals (ecosystem);
  return TRUE;
}

static gboolean
observe (HolWorld *world, gpointer user_data, GError **error)
{
  const Web *web = user_data;
  HolPoint size = hol_world_get_size (world);
  int n_cells = size.x * size.y;
  HolTable *animals = hol_world_get_table (world, "animals");
  HolRow n_animals = hol_table_get_n_rows (animals);
  const guint8 *species = hol_table_get_u8 (animals, "species");
  const guint8 *plant = hol_world_get_u8 (world, "plant");
  const guint8 *grown = hol_world_get_u8 (world, "grown");
  int counts[MAX_SPECIES] = { 0 };

  for (int cell = 0; cell < n_cells; cell++)
    counts[plant[cell]] += grown[cell];
  for (HolRow row = 0; row < n_animals; row++)
    counts[species[row]]++;

  for (guint i = 0; i < web->n_species; i++)
    hol_world_report (world, web->species[i].id, counts[i]);
  return TRUE;
}

typedef struct
{
  const guint8 *species;
  guint wanted;
} Cull;

static gboolean
is_wanted (HolRow row, gpointer user_data)
{
  const Cull *cull = user_data;

  return cull->species[row] == cull->wanted;
}

/* A tool's id is "introduce-" or "cull-", and then an animal's. */
static gboolean
apply_tool (HolWorld *world,
            const char *tool,
            const HolPoint *at,
            double radius,
            gpointer user_data,
            GError **error)
{
  const Web *web = user_data;
  g_autoptr (Ecosystem) ecosystem = ecosystem_open (world, web);
  HolRandom random = hol_random_open (hol_world_get_stream (world, tool), 0);
  guint animal = web->n_plants;

  while (!g_str_equal (web->species[animal].id, strchr (tool, '-') + 1))
    animal++;

  if (g_str_has_prefix (tool, "cull-"))
    hol_table_remove_in_disc (ecosystem->animals, *at, radius, is_wanted,
                              &(Cull){ ecosystem->species, animal });
  else
    for (int i = 0; i < ecosystem->rules.per_click; i++)
      introduce_animal (ecosystem, animal, &random,
                        hol_world_pick_point (world, &random, *at, radius));
  return TRUE;
}

static void
declare_processes (HolSchema *schema)
{
  hol_schema_add_rule (
      schema,
      _ ("Each eaten plant may grow back, with a chance that follows the rainfall, the warming and the season."));
  hol_schema_add_rule (
      schema,
      _ ("In random order each animal pays its cost of living, and follows the next three rules. A cell holds at most one animal."));
  hol_schema_add_rule (
      schema,
      _ ("If it has too little energy to breed, it tries for food in one of the eight cells around it. Otherwise, or if it fails, it moves to an empty one."));
  hol_schema_add_rule (
      schema,
      _ ("It dies if its energy is gone, or by chance, or if it is a carnivore by being hunted."));
  hol_schema_add_rule (
      schema,
      _ ("With enough energy, an empty cell beside it and no rival in its territory, it breeds, and gives half its energy to the young."));
}

static void
declare_head (HolSchema *schema, WebSection *head, const char *origin)
{
  g_autofree char *file_name = g_path_get_basename (origin);
  g_autofree char *name = web_section_get_prose (head, "label", file_name);
  g_autofree char *summary = web_section_get_prose (head, "summary", _ ("A food web."));
  g_autofree char *description = web_section_get_prose (head, "description", NULL);
  g_autofree char *citation = web_section_get_text (head, "citation", NULL);
  HolParamEntry duration = { .type = HOL_TYPE_I32, .value = 2000, .range = { 1, 1e9 } };

  web_section_read_entry (head, "duration", &duration);
  hol_schema_set_name (schema, name, summary);
  hol_schema_set_description (schema, description);
  declare_processes (schema);
  if (citation != NULL)
    hol_schema_add_citation (schema, citation);
  hol_schema_set_time (schema, _ ("ticks"), duration.value);
}

static void
declare_state (HolSchema *schema)
{
  hol_schema_set_space (schema, "width", "height", NULL);
  hol_schema_set_torus (schema, NULL);
  hol_schema_add_grid (schema, "plant", HOL_TYPE_U8);
  hol_schema_set_state_label (schema, "plant", _ ("Kind of plant"));
  hol_schema_add_grid (schema, "grown", HOL_TYPE_U8);
  hol_schema_set_state_label (schema, "grown", _ ("Grown"));

  hol_schema_add_table (schema, "animals");
  hol_schema_set_state_label (schema, "animals", _ ("Animals"));
  hol_schema_add_column (schema, "animals", "x", HOL_TYPE_I32);
  hol_schema_add_column (schema, "animals", "y", HOL_TYPE_I32);
  hol_schema_add_column (schema, "animals", "species", HOL_TYPE_U8);
  hol_schema_set_state_label (schema, "animals.species", _ ("Species"));
  hol_schema_add_column (schema, "animals", "energy", HOL_TYPE_F32);
  hol_schema_set_state_label (schema, "animals.energy", _ ("Energy"));
}

static void
declare_plant (HolSchema *schema, const Species *plant, guint index)
{
  HolLayer *layer =
      hol_schema_add_ramp_layer (schema, "grown", plant->label, BARE_GROUND, plant->color);

  hol_layer_set_filter (layer, "plant", index);
  hol_layer_set_end_labels (layer, _ ("Eaten"), _ ("Grown"));
  hol_schema_add_observable (schema, plant->id, plant->label, HOL_ROLE_PRODUCER);
}

static void
declare_animal (HolSchema *schema, const Species *animal, guint index)
{
  HolLayer *layer =
      hol_schema_add_agent_layer (schema, "animals", animal->label, animal->color, animal->shape);
  HolRole role = animal->is_carnivore ? HOL_ROLE_PREDATOR : HOL_ROLE_PREY;
  g_autofree char *introduce = g_strconcat ("introduce-", animal->id, NULL);
  g_autofree char *introduce_label = g_strdup_printf (_ ("Introduce: %s"), animal->label);
  g_autofree char *cull = g_strconcat ("cull-", animal->id, NULL);
  g_autofree char *cull_label = g_strdup_printf (_ ("Cull: %s"), animal->label);

  hol_layer_set_filter (layer, "species", index);
  hol_layer_set_size (layer, animal->is_carnivore ? 1.8 : 1.1);
  hol_observable_mark_species (hol_schema_add_observable (schema, animal->id, animal->label, role));
  hol_schema_add_tool (schema, introduce, introduce_label, 10);
  hol_tool_mark_continuous (hol_schema_add_tool (schema, cull, cull_label, 20));
}

static void
declare_totals (HolSchema *schema, const Web *web)
{
  const char *causes[N_DEATHS] = { _ ("Starvation"), _ ("Predation"), _ ("People"),
                                   _ ("Other causes") };

  for (guint level = 1; level <= web->n_levels; level++)
    {
      g_autofree char *label = g_strdup_printf (_ ("Energy taken in at level %u"), level);

      hol_observable_mark_intake (hol_schema_add_total (schema, web->intake_ids[level], label),
                                  level);
    }

  for (guint i = web->n_plants; i < web->n_species; i++)
    for (Death death = 0; death < N_DEATHS; death++)
      {
        const Species *animal = &web->species[i];
        g_autofree char *label = g_strdup_printf (_ ("%s: %s"), animal->label, causes[death]);

        if (animal->death_ids[death] != NULL)
          hol_observable_mark_deaths (
              hol_schema_add_total (schema, animal->death_ids[death], label), animal->id,
              causes[death]);
      }
}

static gboolean
read_web (
    HolSchema *schema, const char *text, const char *origin, gpointer user_data, GError **error)
{
  g_autoptr (WebFile) file = web_file_new (text, origin);
  Outline outline = { 0 };
  g_autoptr (Web) web = web_read (file, &outline);

  if (!web_file_is_good (file, error))
    return FALSE;

  declare_head (schema, outline.head, origin);
  declare_rules (schema, web, &outline);
  web_file_check_keys (file);
  if (!web_file_is_good (file, error))
    return FALSE;

  declare_state (schema);
  for (guint i = 0; i < web->n_plants; i++)
    declare_plant (schema, &web->species[i], i);
  for (guint i = web->n_plants; i < web->n_species; i++)
    declare_animal (schema, &web->species[i], i);
  hol_schema_add_diversity (schema);
  declare_totals (schema, web);

  hol_schema_set_validate_func (schema, check_rules, web, NULL);
  hol_schema_set_init_func (schema, init, web, NULL);
  hol_schema_set_observe_func (schema, observe, web, NULL);
  hol_schema_set_tool_func (schema, apply_tool, web, NULL);
  hol_schema_set_step_func (schema, step, g_steal_pointer (&web), (GDestroyNotify) web_free);
  return TRUE;
}

static void
add_file_type (HolRegistry *registry)
{
  hol_registry_add_file_type (registry, ".web", read_web, NULL, NULL);
}

HOL_DEFINE_PLUGIN (add_file_type)
