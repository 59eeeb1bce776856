#include <holling/holling.h>

static gboolean
init (HolWorld *world, gpointer user_data, GError **error)
{
  HolTable *rabbits = hol_world_get_table (world, "rabbits");

  return hol_table_scatter (rabbits, hol_world_get_int (world, "initial_rabbits"), error);
}

static gboolean
step (HolWorld *world, gpointer user_data, GError **error)
{
  double regrowth = hol_world_get_real (world, "regrowth");
  double cost = hol_world_get_real (world, "cost");
  double threshold = hol_world_get_real (world, "threshold");
  float *grass = hol_world_get_f32 (world, "grass");
  HolTable *rabbits = hol_world_get_table (world, "rabbits");
  float *energy = hol_table_get_f32 (rabbits, "energy");
  guint n_rabbits;
  const HolRow *order = hol_table_shuffle (rabbits, hol_world_get_stream (world, "go"), &n_rabbits);

  for (gsize cell = 0; cell < hol_world_get_n_cells (world); cell++)
    grass[cell] += regrowth * (1 - grass[cell]);

  for (const HolRow *row = order; row < order + n_rabbits; row++)
    {
      HolRandom random = hol_table_open_random (rabbits, *row, "wander");
      gsize cell = hol_table_hop (rabbits, *row, &random, HOL_METRIC_CHEBYSHEV, grass);

      energy[*row] += grass[cell] - cost;
      grass[cell] = 0;
      if (energy[*row] < 0)
        hol_table_remove (rabbits, *row);
      else if (energy[*row] > threshold)
        {
          energy[*row] /= 2;
          hol_table_add_copy (rabbits, *row);
        }
    }
  return TRUE;
}

static void
describe (HolSchema *schema)
{
  hol_schema_set_name (schema, "my-model", "Rabbits seek grass, and breed when they are fat.");
  hol_schema_add_rule (schema, "Grass grows back.");
  hol_schema_add_rule (schema, "Each rabbit moves and grazes, and then starves or breeds.");
  hol_schema_set_time (schema, "steps", 300);
  hol_schema_add_real (schema, "regrowth", "Regrowth", 0.02, 0, 0.2);
  hol_schema_add_real (schema, "cost", "Cost of living", 0.2, 0, 1);
  hol_schema_add_real (schema, "threshold", "Energy to breed", 6, 1, 20);
  hol_schema_add_preset (schema, "drought", "Drought", NULL, "regrowth=0.01");
  hol_schema_begin_group (schema, "Start", HOL_PARAM_ON_RESET);
  hol_schema_add_int (schema, "width", "Width", 60, 1, 5000);
  hol_schema_add_int (schema, "height", "Height", 60, 1, 5000);
  hol_schema_add_int (schema, "initial_rabbits", "Rabbits", 200, 0, 10000);

  hol_schema_set_space (schema, "width", "height", NULL);
  hol_schema_add_map (schema, "grass", "Grass", 1, 0, 1); /* or --input grass=FILE */
  hol_schema_add_observable (schema, "grass", "Grass", HOL_ROLE_PRODUCER);
  hol_schema_add_agents (schema, "rabbits", "Rabbits", HOL_TYPE_I32, HOL_ROLE_PREY);
  hol_schema_add_column (schema, "rabbits", "energy", HOL_TYPE_F32);
  hol_schema_add_ramp_layer (schema, "grass", "Grass", 0x4a3f30, 0x4f8f3f);
  hol_schema_add_agent_layer (schema, "rabbits", "Rabbits", 0xf6f5f0, HOL_SHAPE_CIRCLE);

  hol_schema_set_init_func (schema, init, NULL, NULL);
  hol_schema_set_step_func (schema, step, NULL, NULL);
}

HOL_DEFINE_MODEL ("my-model", describe)
