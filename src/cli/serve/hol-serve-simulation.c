/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Simulations that a script steps by hand. A request is: simulation VERB ID CHANGES OPERAND.
 *
 * CHANGES is how many changes the client has made to it. The client keeps those, and makes them
 * again wherever the simulation is missing: in a forked child, or after a crash. */

#include "../hol-recipe-options.h"
#include "hol-client.h"
#include "hol-serve.h"

#include <engine/hol-course.h>
#include <engine/recipe/hol-stored-recipe.h>
#include <engine/worker/hol-remote-simulation.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>

typedef struct
{
  HolSimulation *simulation; /* NULL once it is lost */
  guint64 n_changes;
} Held;

typedef struct
{
  HolRecipeOptions recipe;
  char *seed;
  char *threads;
  char *every;
  GStrv unwanted;
  const char *operand;
} Request;

static GHashTable *all_held;

/* A model that runs in a worker has one for the simulation in use, and not for each. */
static Held *active;

static void
request_clear (Request *self)
{
  hol_recipe_options_clear (&self->recipe);
  g_free (self->seed);
  g_free (self->threads);
  g_free (self->every);
  g_strfreev (self->unwanted);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static void
held_free (gpointer data)
{
  Held *self = data;

  if (active == self)
    active = NULL;
  g_clear_pointer (&self->simulation, hol_simulation_free);
  g_free (self);
}

static Held *
hold (const char *id, HolSimulation *simulation, guint64 n_changes)
{
  Held *self = g_new (Held, 1);

  *self = (Held){ simulation, n_changes };
  g_hash_table_insert (all_held, g_strdup (id), self);
  return self;
}

static void
activate (Held *self)
{
  if (active != NULL && active != self && active->simulation != NULL)
    hol_remote_simulation_rest (active->simulation);
  active = self;
}

static HolWorld *
get_world (Held *self)
{
  return hol_simulation_get_world (self->simulation);
}

/* Its fingerprint tells the client whether changes made again had the same effect. */
static gboolean
send_state (Held *self, GError **error)
{
  const HolWorld *world = get_world (self);
  g_autoptr (HolSeries) columns = hol_series_new_for_schema (world->schema);
  g_autoptr (HolPacket) packet = hol_packet_new ();
  gsize width = HOL_ROW_VALUES + columns->columns->len;
  g_autofree double *row = g_new (double, width);
  const char *revision = hol_simulation_get_recipe (self->simulation)->model->revision;
  g_autofree char *fingerprint = NULL;

  row[HOL_ROW_STEP] = (double) world->step;
  row[HOL_ROW_TIME] = world->time;
  if (!hol_simulation_observe (self->simulation, row + HOL_ROW_VALUES, error))
    return FALSE;

  fingerprint =
      g_compute_hmac_for_data (G_CHECKSUM_MD5, (const guchar *) revision, strlen (revision),
                               (const guchar *) row, width * sizeof (double));
  hol_packet_add (packet, NULL, HOL_TAG_OBJECT, 3);
  hol_packet_add_rows (packet, "row", columns, row, 1);
  hol_packet_add (packet, "finished", HOL_TAG_BOOLEAN, world->is_finished != FALSE);
  hol_packet_add_text (packet, "fingerprint", fingerprint);
  hol_client_send (HOL_MESSAGE_RESULT, packet);
  return TRUE;
}

static gboolean
finish_change (Held *self, GError **error)
{
  self->n_changes++;
  return send_state (self, error);
}

static gboolean
start (const char *id, const Request *request, GError **error)
{
  g_autoptr (HolModel) model = hol_command_open_model (request->operand, error);
  g_autoptr (HolPaths) paths = hol_paths_new ();
  g_autoptr (HolRecipe) recipe = NULL;
  HolSimulation *simulation;
  guint64 n_threads = 0;
  guint64 n_steps;
  double end;

  if (model != NULL)
    recipe = hol_recipe_options_apply (&request->recipe, model, paths, &n_steps, &end, error);
  if (recipe == NULL || !hol_option_parse_count ("--seed", request->seed, 0, &recipe->seed, error)
      || !hol_option_parse_count ("--threads", request->threads, 1, &n_threads, error))
    return FALSE;

  activate (NULL);
  simulation = hol_simulation_new (recipe, MIN (n_threads, G_MAXUINT), error);
  if (simulation == NULL)
    return FALSE;

  hol_command_note_method (model, recipe->values);
  activate (hold (id, simulation, 0));
  if (finish_change (active, error))
    return TRUE;

  g_hash_table_remove (all_held, id);
  return FALSE;
}

typedef struct
{
  const HolSchema *schema;
  GArray *rows;
} RowSink;

static gboolean
keep_row (gpointer data, const double *row, GError **error)
{
  return hol_client_keep_row (((RowSink *) data)->rows, ((RowSink *) data)->schema, row, error);
}

/* Steps that fail, or are interrupted, leave the simulation as it was. A single one is not worth a
 * copy of the world, since the client can make it again. */
static gboolean
follow_or_return (Held *self, const HolCourse *course, GError **error)
{
  const HolWorld *world = get_world (self);
  gboolean is_long = course->last_step > world->step + 1;
  g_autoptr (HolWorld) before = is_long ? hol_world_copy (world) : NULL;
  g_autoptr (HolRecipe) recipe =
      is_long ? hol_recipe_copy (hol_simulation_get_recipe (self->simulation)) : NULL;
  guint n_applied = hol_simulation_count_applied (self->simulation);
  guint n_threads = world->n_threads;

  if (hol_simulation_follow (self->simulation, course, hol_command_get_progress (), error))
    return TRUE;

  g_clear_pointer (&self->simulation, hol_simulation_free);
  if (is_long)
    self->simulation =
        hol_simulation_resume (recipe, g_steal_pointer (&before), n_applied, n_threads, NULL);
  return FALSE;
}

static gboolean
step (Held *self, const Request *request, GError **error)
{
  const HolWorld *world = get_world (self);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (double));
  RowSink sink = { world->schema, rows };
  HolCourse course = {
    .every = 1, .flags = HOL_COURSE_LAST_ROW, .take_row = keep_row, .user_data = &sink
  };
  guint64 n_steps;

  if (!hol_option_parse_length (hol_simulation_get_recipe (self->simulation), request->recipe.steps,
                                request->recipe.until, &n_steps, &course.end, error)
      || !hol_option_parse_count ("--every", request->every, 1, &course.every, error))
    return FALSE;

  course.last_step = world->step + MIN (n_steps, G_MAXUINT64 - world->step);
  if (!follow_or_return (self, &course, error))
    return FALSE;

  hol_client_send_rows (rows, sink.schema);
  return finish_change (self, error);
}

/* Each of the request's sets is an event of --at, less its step. */
static gboolean
apply (Held *self, const Request *request, GError **error)
{
  HolModel *model = hol_simulation_get_recipe (self->simulation)->model;
  g_autoptr (HolRecipe) events = hol_recipe_new (model);

  for (GStrv text = request->recipe.sets; text != NULL && *text != NULL; text++)
    {
      g_autofree char *event = g_strconcat ("0:", *text, NULL);

      if (!hol_recipe_parse_event (events, event, error))
        {
          g_prefix_error (error, "%s: ", model->schema->id);
          return FALSE;
        }
    }

  if (hol_simulation_apply (self->simulation, (const HolEvent *) events->journal->data,
                            events->journal->len, error))
    return finish_change (self, error);

  if (!hol_simulation_is_whole (self->simulation))
    g_clear_pointer (&self->simulation, hol_simulation_free);
  return FALSE;
}

static gboolean
branch (Held *self, const Request *request, GError **error)
{
  const HolWorld *world = get_world (self);
  HolSimulation *twin = hol_simulation_resume (
      hol_simulation_get_recipe (self->simulation), hol_world_copy (world),
      hol_simulation_count_applied (self->simulation), world->n_threads, error);

  if (twin != NULL)
    hold (request->operand, twin, self->n_changes);
  return twin != NULL;
}

static HolTag
get_tag (HolType type)
{
  switch (type)
    {
    case HOL_TYPE_U8:
      return HOL_TAG_BYTES;
    case HOL_TYPE_I32:
      return HOL_TAG_INTS;
    case HOL_TYPE_F32:
      return HOL_TAG_FLOATS;
    default:
      return HOL_TAG_DOUBLES;
    }
}

/* A cell outside the world is NaN, which makes a grid of whole numbers one of doubles. */
static gboolean
send_grid (Held *self, const Request *request, GError **error)
{
  const HolWorld *world = get_world (self);
  const HolState *grid =
      hol_list_require (&world->schema->grids, request->operand, _ ("no grid \"%s\""), error);
  g_autoptr (HolPacket) packet = hol_packet_new ();
  gboolean needs_doubles;
  double *cells;

  if (grid == NULL)
    return FALSE;

  needs_doubles = world->mask != NULL && grid->type != HOL_TYPE_F32;
  hol_packet_add (packet, NULL, HOL_TAG_GRID, world->n_cells / (gsize) world->size[0]);
  cells = hol_packet_add_column (
      packet, NULL, needs_doubles ? HOL_TAG_DOUBLES : get_tag (grid->type), world->n_cells);
  for (gsize i = 0; i < world->n_cells; i++)
    cells[i] = hol_world_holds_cell (world, i)
                   ? hol_type_read (grid->type, world->grids[grid->name.index], i)
                   : NAN;
  hol_client_send (HOL_MESSAGE_RESULT, packet);
  return TRUE;
}

static void
add_cells (
    HolPacket *packet, const char *id, HolTag tag, HolType type, gconstpointer cells, guint n_rows)
{
  double *values = hol_packet_add_column (packet, id, tag, n_rows);

  for (HolRow row = 0; row < n_rows; row++)
    {
      values[row] = hol_type_read (type, cells, row);
      if (type == HOL_TYPE_ID && values[row] == HOL_NO_ID)
        values[row] = NAN;
    }
}

static gboolean
send_table (Held *self, const Request *request, GError **error)
{
  const HolWorld *world = get_world (self);
  const HolState *spec =
      hol_list_require (&world->schema->tables, request->operand, _ ("no table \"%s\""), error);
  g_autoptr (HolPacket) packet = hol_packet_new ();
  const HolTable *table;

  if (spec == NULL)
    return FALSE;

  table = &world->tables[spec->name.index];
  hol_packet_add (packet, NULL, HOL_TAG_TABLE,
                  (table->ids != NULL) + hol_list_length (&spec->columns));
  if (table->ids != NULL)
    add_cells (packet, "id", HOL_TAG_LONGS, HOL_TYPE_ID, table->ids, table->n_rows);
  for (guint i = 0; i < hol_list_length (&spec->columns); i++)
    {
      const HolState *column = hol_list_get (&spec->columns, i);

      add_cells (packet, column->name.id, get_tag (column->type), column->type, table->columns[i],
                 table->n_rows);
    }
  hol_client_send (HOL_MESSAGE_RESULT, packet);
  return TRUE;
}

static const struct
{
  const char *name;
  gboolean (*func) (Held *self, const Request *request, GError **error);
} verbs[] = {
  { "step", step },      { "apply", apply },      { "fork", branch },
  { "grid", send_grid }, { "table", send_table },
};

static gboolean
go_on (GStrv operands, const Request *request, GError **error)
{
  Held *self = g_hash_table_lookup (all_held, operands[1]);
  guint64 n_changes;

  if (self != NULL && self->simulation != NULL && hol_parse_count (operands[2], &n_changes)
      && n_changes == self->n_changes)
    for (guint i = 0; i < G_N_ELEMENTS (verbs); i++)
      if (g_str_equal (operands[0], verbs[i].name))
        {
          activate (self);
          return verbs[i].func (self, request, error);
        }

  g_set_error_literal (error, HOL_LOST_ERROR, 0, operands[1]);
  return FALSE;
}

gboolean
hol_serve_simulation (int argc, char **argv, GError **error)
{
  g_auto (Request) request = { 0 };
  const GOptionEntry entries[] = {
    HOL_RECIPE_ENTRIES (&request.recipe),
    { "seed", 0, 0, G_OPTION_ARG_STRING, &request.seed },
    { "threads", 0, 0, G_OPTION_ARG_STRING, &request.threads },
    { "every", 0, 0, G_OPTION_ARG_STRING, &request.every },
    { "unwanted", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.unwanted },
    G_OPTION_ENTRY_NULL,
  };
  const HolUsage usage = { "VERB ID CHANGES OPERAND", 4, 4, "", "" };
  g_auto (GStrv) operands = NULL;

  /* Whoever gives a wrong option is sent to the help of the command that has the right ones. */
  memcpy (argv[0], "run", sizeof "run");
  operands = hol_command_parse (&usage, entries, argc, argv, error);
  if (operands == NULL)
    return FALSE;

  if (all_held == NULL)
    all_held = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, held_free);
  for (GStrv id = request.unwanted; id != NULL && *id != NULL; id++)
    g_hash_table_remove (all_held, *id);

  request.operand = operands[3];
  if (!g_str_equal (operands[0], "start"))
    return go_on (operands, &request, error);
  if (request.recipe.steps == NULL && request.recipe.until == NULL && request.every == NULL)
    return start (operands[1], &request, error);

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               _ ("a simulation starts at step 0; give steps, until and every when you step it"));
  return FALSE;
}

gboolean
hol_serve_continues_simulation (GStrv words)
{
  if (g_strv_length (words) < 2 || !g_str_equal (words[1], "simulation"))
    return FALSE;

  while (*words != NULL && !g_str_equal (*words, "--"))
    words++;
  return *words != NULL && g_strcmp0 (words[1], "start") != 0;
}

void
hol_serve_free_simulations (void)
{
  g_clear_pointer (&all_held, g_hash_table_unref);
}
