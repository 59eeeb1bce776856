/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>
#include <holling/holling.h>
#include <math.h>

#define MAX_WALKERS 10000000

/* A block's scratch arrays stay in the first-level cache. */
#define BLOCK 256
#define WALKERS_PER_PART ((gsize) 64 * BLOCK)
#define FLOATS_PER_CACHE_LINE 16

typedef enum
{
  BOUNDARY_REVERSE,
  BOUNDARY_TORUS,
  BOUNDARY_NONE,
} Boundary;

typedef struct
{
  int initial_count;
  double size;
  double start_spread;
  double turn;
  double speed;
  double contact_radius;
  int per_click;
} Rules;

typedef struct
{
  HolWorld *world;
  Rules rules;
  Boundary boundary;
  HolStream turns;
  HolTable *table;
  float *x;
  float *y;
  float *heading;
  float *start_x;
  float *start_y;
  double *expected_msd;
  double *expected_lead;
} Walkers;

static Walkers
walkers_open (HolWorld *world)
{
  HolTable *table = hol_world_get_table (world, "walkers");
  Walkers walkers = {
    .world = world,
    .boundary = hol_world_get_int (world, "boundary"),
    .turns = hol_world_get_stream (world, "turn"),
    .table = table,
    .x = hol_table_get_f32 (table, "x"),
    .y = hol_table_get_f32 (table, "y"),
    .heading = hol_table_get_f32 (table, "heading"),
    .start_x = hol_table_get_f32 (table, "start_x"),
    .start_y = hol_table_get_f32 (table, "start_y"),
    .expected_msd = hol_world_get_scalar (world, "expected_msd"),
    .expected_lead = hol_world_get_scalar (world, "expected_lead"),
  };

  hol_world_read_params (world, &walkers.rules);
  return walkers;
}

static void
release (Walkers *walkers, HolRandom *random, HolPoint at)
{
  HolRow row = hol_table_add (walkers->table);

  hol_table_move (walkers->table, row, hol_world_confine (walkers->world, at));
  walkers->start_x[row] = walkers->x[row];
  walkers->start_y[row] = walkers->y[row];
  walkers->heading[row] = hol_random_uniform (random, -G_PI, G_PI);
}

HOL_VECTORIZED static void
turn (float *restrict heading, const float *restrict draws, gsize n_walkers, float largest)
{
  const float pi = G_PI;

  for (gsize i = 0; i < n_walkers; i++)
    {
      float turned = heading[i] + (2 * draws[i] - 1) * largest;

      /* An angle that was left to grow would lose its precision. */
      heading[i] = turned + (turned < -pi ? 2 * pi : 0) - (turned > pi ? 2 * pi : 0);
    }
}

HOL_VECTORIZED static void
advance (float *restrict position, const float *restrict direction, gsize n_walkers, float speed)
{
  for (gsize i = 0; i < n_walkers; i++)
    position[i] += speed * direction[i];
}

HOL_VECTORIZED static void
advance_or_reverse (float *restrict x,
                    float *restrict y,
                    float *restrict heading,
                    const float *restrict cosines,
                    const float *restrict sines,
                    gsize n_walkers,
                    const Rules *rules)
{
  const float pi = G_PI;
  float speed = rules->speed;
  float size = rules->size;

  for (gsize i = 0; i < n_walkers; i++)
    {
      float to_x = x[i] + speed * cosines[i];
      float to_y = y[i] + speed * sines[i];
      float reversed = heading[i] + (heading[i] < 0 ? pi : -pi);
      gboolean stays_inside = (to_x >= 0) & (to_x < size) & (to_y >= 0) & (to_y < size);

      x[i] = stays_inside ? to_x : x[i];
      y[i] = stays_inside ? to_y : y[i];
      heading[i] = stays_inside ? heading[i] : reversed;
    }
}

/* The start moves with the walker, so that displacement is measured on the unrolled plane. */
static void
wrap (float *position, float *start, gsize n_walkers, float size)
{
  for (gsize i = 0; i < n_walkers; i++)
    if (G_UNLIKELY (position[i] < 0 || position[i] >= size))
      {
        double shift = floor ((double) position[i] / size) * size;

        position[i] = MIN (position[i] - shift, nextafterf (size, 0));
        start[i] -= shift;
      }
}

static void
walk_block (const Walkers *walkers, gsize first, gsize n_walkers)
{
  const Rules *rules = &walkers->rules;
  float *x = &walkers->x[first];
  float *y = &walkers->y[first];
  float *heading = &walkers->heading[first];
  float draws[BLOCK];
  float sines[BLOCK];
  float cosines[BLOCK];

  /* The next block comes from memory while this one is computed. */
  for (gsize i = 0; i < n_walkers; i += FLOATS_PER_CACHE_LINE)
    {
      __builtin_prefetch (&heading[BLOCK + i], 0, 2);
      __builtin_prefetch (&x[BLOCK + i], 0, 2);
      __builtin_prefetch (&y[BLOCK + i], 0, 2);
    }

  /* Nobody dies, so a row names a walker as well as its id does. */
  hol_random_fill_sequence (walkers->turns, first / BLOCK, draws, n_walkers);
  turn (heading, draws, n_walkers, rules->turn * G_PI / 180);
  hol_sincos_array (heading, sines, cosines, n_walkers);

  if (walkers->boundary == BOUNDARY_REVERSE)
    {
      advance_or_reverse (x, y, heading, cosines, sines, n_walkers, rules);
      return;
    }

  advance (x, cosines, n_walkers, rules->speed);
  advance (y, sines, n_walkers, rules->speed);
  if (walkers->boundary == BOUNDARY_TORUS)
    {
      wrap (x, &walkers->start_x[first], n_walkers, rules->size);
      wrap (y, &walkers->start_y[first], n_walkers, rules->size);
    }
}

static double
walk (gsize begin, gsize end, gpointer user_data)
{
  for (gsize first = begin; first < end; first += BLOCK)
    walk_block (user_data, first, MIN (BLOCK, end - first));
  return 0;
}

/* A turn shrinks the expected displacement along the heading, the lead, by the turn's mean cosine.
 * Stepping this sums to the closed form, and stays true when the turn or the speed is changed. */
static void
advance_theory (Walkers *walkers)
{
  double largest = walkers->rules.turn * G_PI / 180;
  double speed = walkers->rules.speed;
  double lead = *walkers->expected_lead * (largest > 0 ? hol_sin (largest) / largest : 1);

  *walkers->expected_msd += speed * (speed + 2 * lead);
  *walkers->expected_lead = lead + speed;
}

static gboolean
is_later (HolRow row, HolRow other, gpointer user_data)
{
  return other > row;
}

static void
find_contacts (Walkers *walkers)
{
  HolTable *contacts = hol_world_get_table (walkers->world, "contacts");

  hol_table_clear (contacts);
  if (walkers->rules.contact_radius > 0)
    hol_table_add_pairs_within (contacts, walkers->table, walkers->table, HOL_METRIC_EUCLIDEAN,
                                walkers->rules.contact_radius, is_later, NULL);
}

static gboolean
init (HolWorld *world, gpointer user_data, GError **error)
{
  HolStream stream = hol_world_get_stream (world, "start");
  Walkers walkers;
  double low;
  double high;

  if (!hol_table_reserve (hol_world_get_table (world, "walkers"),
                          hol_world_get_int (world, "walkers"), error))
    return FALSE;

  walkers = walkers_open (world);
  low = walkers.rules.size * (1 - walkers.rules.start_spread) / 2;
  high = walkers.rules.size - low;
  for (int i = 0; i < walkers.rules.initial_count; i++)
    {
      HolRandom random = hol_random_open (stream, i);
      double x = hol_random_uniform (&random, low, high);
      double y = hol_random_uniform (&random, low, high);

      release (&walkers, &random, (HolPoint){ x, y });
    }
  find_contacts (&walkers);
  return TRUE;
}

static gboolean
step (HolWorld *world, gpointer user_data, GError **error)
{
  Walkers walkers = walkers_open (world);

  hol_world_parallel_for (world, hol_table_count (walkers.table), WALKERS_PER_PART, walk, &walkers);
  advance_theory (&walkers);
  find_contacts (&walkers);
  return TRUE;
}

static double
sum_squared_displacements (gsize begin, gsize end, gpointer user_data)
{
  const Walkers *walkers = user_data;
  double sum = 0;

  for (gsize i = begin; i < end; i++)
    {
      double dx = (double) walkers->x[i] - walkers->start_x[i];
      double dy = (double) walkers->y[i] - walkers->start_y[i];

      sum += dx * dx + dy * dy;
    }
  return sum;
}

static gboolean
observe (HolWorld *world, gpointer user_data, GError **error)
{
  Walkers walkers = walkers_open (world);
  guint n_walkers = hol_table_count (walkers.table);
  double sum = hol_world_parallel_for (world, n_walkers, WALKERS_PER_PART,
                                       sum_squared_displacements, &walkers);

  hol_world_report (world, "msd", n_walkers > 0 ? sum / n_walkers : NAN);
  hol_world_report (world, "msd_theory", n_walkers > 0 ? *walkers.expected_msd : NAN);
  return TRUE;
}

static gboolean
apply_tool (HolWorld *world,
            const char *tool,
            const HolPoint *at,
            double radius,
            gpointer user_data,
            GError **error)
{
  Walkers walkers = walkers_open (world);
  HolRandom random = hol_random_open (hol_world_get_stream (world, tool), 0);
  double n_before = hol_table_count (walkers.table);
  double share_before = n_before / (n_before + walkers.rules.per_click);

  for (int i = 0; i < walkers.rules.per_click; i++)
    release (&walkers, &random, hol_world_pick_point (world, &random, *at, radius));

  /* The expectations are means over the walkers, and the new ones have gone nowhere yet. */
  *walkers.expected_msd *= share_before;
  *walkers.expected_lead *= share_before;
  find_contacts (&walkers);
  return TRUE;
}

static void
declare_walk (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "turn", HOL_MEMBER (Rules, turn),
      _("Largest turn"), _("degrees"), 23, { 0, 180 }, { 0, 180 },
      _("At each step a walker turns by up to this much, either way.") },
    { "speed", HOL_MEMBER (Rules, speed),
      _("Speed"), _("per step"), 1, { 0, 1000 }, { 0, 5 },
      _("How far a walker moves in a step.") },
    { "contact_radius", HOL_MEMBER (Rules, contact_radius),
      _("Contact radius"), NULL, 0, { 0, 1e6 }, { 0, 20 },
      _("Walkers this near each other are linked and counted; 0 turns it off.") },
  };
  const HolParamEntry advanced[] = {
    { "walkers_per_click", HOL_MEMBER (Rules, per_click),
      _("Walkers released by a click"), NULL, 10, { 1, 10000 }, { 1, 100 },
      _("How many walkers the tool adds.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Walk"), HOL_PARAM_DEFAULT);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
  hol_schema_begin_group (schema, _ ("Walk"), HOL_PARAM_ADVANCED);
  hol_schema_add_params (schema, advanced, G_N_ELEMENTS (advanced));

  hol_schema_add_preset (schema, "straight", _ ("Straight"), _ ("Walkers that hardly turn."),
                         "turn=2");
  hol_schema_add_preset (schema, "winding", _ ("Winding"),
                         _ ("Walkers that soon forget their heading."), "turn=50");
}

static void
declare_start (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "walkers", HOL_MEMBER (Rules, initial_count),
      _("Walkers"), NULL, 50, { 0, MAX_WALKERS }, { 1, 1000 },
      _("How many walkers there are at the start.") },
  };
  const HolParamEntry advanced[] = {
    { "size", HOL_MEMBER (Rules, size),
      _("Size"), NULL, 100, { 1, 1e5 }, { 10, 1000 },
      _("The side of the square world.") },
    { "start_spread", HOL_MEMBER (Rules, start_spread),
      _("Starting area"), NULL, 0.4, { 0, 1 }, { 0, 1 },
      _("The side of the central square that walkers start in, as a share of the world’s.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Start"), HOL_PARAM_ON_RESET);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
  hol_schema_begin_group (schema, _ ("Start"), HOL_PARAM_ON_RESET | HOL_PARAM_ADVANCED);
  hol_schema_add_params (schema, advanced, G_N_ELEMENTS (advanced));
}

static void
declare_space (HolSchema *schema)
{
  HolParam *boundary;

  hol_schema_begin_group (schema, _ ("Start"), HOL_PARAM_ON_RESET);
  boundary = hol_schema_add_choice (schema, "boundary", _ ("Boundary"));
  hol_param_set_help (boundary, _ ("What happens to a walker at the edge of the square."));
  hol_param_add_option (boundary, "reverse", _ ("Turn back"));
  hol_param_add_option (boundary, "torus", _ ("Wrap round"));
  hol_param_add_option (boundary, "none", _ ("Walk on"));

  hol_schema_set_space (schema, "size", "size", NULL);
  hol_schema_set_torus (schema, "boundary");
}

static void
declare_state (HolSchema *schema)
{
  hol_schema_add_table (schema, "walkers");
  hol_schema_set_state_label (schema, "walkers", _ ("Walkers"));
  hol_schema_add_column (schema, "walkers", "x", HOL_TYPE_F32);
  hol_schema_add_column (schema, "walkers", "y", HOL_TYPE_F32);
  hol_schema_add_column (schema, "walkers", "heading", HOL_TYPE_F32);
  hol_schema_set_state_label (schema, "walkers.heading", _ ("Heading, in radians"));
  hol_schema_add_column (schema, "walkers", "start_x", HOL_TYPE_F32);
  hol_schema_set_state_label (schema, "walkers.start_x", _ ("Start x"));
  hol_schema_add_column (schema, "walkers", "start_y", HOL_TYPE_F32);
  hol_schema_set_state_label (schema, "walkers.start_y", _ ("Start y"));
  hol_schema_add_pairs (schema, "contacts");
  hol_schema_set_state_label (schema, "contacts", _ ("In contact with"));
  hol_schema_add_scalar (schema, "expected_msd");
  hol_schema_set_state_label (schema, "expected_msd", _ ("Expected squared displacement"));
  hol_schema_add_scalar (schema, "expected_lead");
  hol_schema_set_state_label (schema, "expected_lead",
                              _ ("Expected displacement along the heading"));
}

static void
declare_observables (HolSchema *schema)
{
  HolObservable *msd =
      hol_schema_add_observable (schema, "msd", _ ("Mean squared displacement"), HOL_ROLE_NONE);
  HolObservable *theory = hol_schema_add_observable (schema, "msd_theory",
                                                     _ ("Theory, with no boundary"), HOL_ROLE_NONE);

  hol_observable_set_unit (msd, _ ("length²"));
  hol_observable_set_unit (theory, _ ("length²"));
  hol_observable_mark_theory (theory, "msd");
  hol_schema_add_observable (schema, "contacts", _ ("Contacts"), HOL_ROLE_NONE);
  hol_schema_set_no_overlay (
      schema, _ ("Walkers neither eat nor breed, so there is no predator and no prey."));
}

static void
declare_view (HolSchema *schema)
{
  HolLayer *layer;

  hol_schema_add_link_layer (schema, "contacts", _ ("Contacts"), 0xf5a623);
  layer = hol_schema_add_agent_layer (schema, "walkers", _ ("Walkers"), 0x3fa7f5, HOL_SHAPE_ARROW);
  hol_layer_set_size (layer, 2.5);
  hol_layer_set_heading (layer, "heading");
  hol_layer_set_trail (layer, 40);
  hol_schema_add_tool (schema, "release", _ ("Release walkers"), 5);
}

static void
declare_processes (HolSchema *schema)
{
  hol_schema_add_rule (schema, _ ("Each walker turns by a random angle, and moves forward."));
  hol_schema_add_rule (schema, _ ("Pairs of walkers within the contact radius are listed."));
}

static void
describe (HolSchema *schema)
{
  hol_schema_set_name (schema, _ ("Random walk"),
                       _ ("Walkers that turn a little at each step spread as theory predicts."));
  hol_schema_set_description (
      schema, _ ("Each walker turns by a random angle and then moves forward, whatever the others "
                 "do. At first they travel straight, and later they diffuse. Their mean squared "
                 "displacement is shown beside its exact expectation."));
  declare_processes (schema);
  hol_schema_add_citation (schema, "Simile, the example model move1.");
  hol_schema_set_time (schema, _ ("steps"), 200);

  declare_walk (schema);
  declare_start (schema);
  declare_space (schema);
  declare_state (schema);
  declare_observables (schema);
  declare_view (schema);

  hol_schema_set_init_func (schema, init, NULL, NULL);
  hol_schema_set_step_func (schema, step, NULL, NULL);
  hol_schema_set_observe_func (schema, observe, NULL, NULL);
  hol_schema_set_tool_func (schema, apply_tool, NULL, NULL);
}

HOL_DEFINE_MODEL ("random-walk", describe)
