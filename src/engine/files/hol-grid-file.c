/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "hol-grid-file.h"
#include "hol-netcdf-place.h"
#include "hol-tiff-file.h"

#include <engine/input/hol-landscape.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-values.h>
#include <netcdf.h>

#define CLOSED (-1)

struct _HolGridFile
{
  char *name;
  HolDraft *draft;
  GBytes *inside;    /* see hol_recipe_find_inside() */
  HolTiffFile *tiff; /* NULL for NetCDF, which the rest is for */

  int id;
  int status; /* of the first call that failed */
  int time_variable;
  int step_variable;
  int *grid_variables;
  size_t n_records;
};

static void
note (HolGridFile *self, int status)
{
  if (self->status == NC_NOERR)
    self->status = status;
}

static gboolean
check (HolGridFile *self, GError **error)
{
  if (self->status != NC_NOERR)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("cannot write %s: %s"), self->name,
                 nc_strerror (self->status));
  return self->status == NC_NOERR;
}

static void
put_text (HolGridFile *self, int variable, const char *name, const char *text)
{
  if (text != NULL)
    note (self, nc_put_att_text (self->id, variable, name, strlen (text), text));
}

/* As KEY=VALUE. */
static GStrv
describe_recipe (const HolRecipe *recipe)
{
  const HolSchema *schema = recipe->model->schema;
  GPtrArray *notes = g_ptr_array_new ();
  g_autoptr (GString) values = g_string_new (NULL);

  for (guint i = 0; i < hol_list_length (&schema->params); i++)
    {
      const HolParam *param = hol_list_get (&schema->params, i);
      const HolInput *input = hol_input_list_find (recipe->inputs, param->name.id);
      g_autofree char *value =
          input != NULL ? g_strdup (input->source) : hol_param_format (param, recipe->values[i]);

      g_string_append_printf (values, "%s%s=%s", i > 0 ? " " : "", param->name.id, value);
    }
  for (guint i = 0; i < recipe->inputs->len; i++)
    {
      const HolInput *input = g_ptr_array_index (recipe->inputs, i);

      if (hol_list_find (&schema->inputs, input->id) != NULL)
        g_string_append_printf (values, " %s=%s", input->id, input->source);
    }

  g_ptr_array_add (notes, g_strdup ("source=Holling " HOL_VERSION));
  g_ptr_array_add (notes, g_strconcat ("model=", schema->id, NULL));
  g_ptr_array_add (notes, g_strconcat ("revision=", recipe->model->revision, NULL));
  g_ptr_array_add (notes, g_strdup_printf ("seed=%" G_GUINT64_FORMAT, recipe->seed));
  g_ptr_array_add (notes, g_strconcat ("parameters=", values->str, NULL));
  g_ptr_array_add (notes, NULL);
  return (GStrv) g_ptr_array_free (notes, FALSE);
}

static void
put_notes (HolGridFile *self, GStrv notes)
{
  for (; *notes != NULL; notes++)
    {
      g_auto (GStrv) sides = g_strsplit (*notes, "=", 2);

      put_text (self, NC_GLOBAL, sides[0], sides[1]);
    }
}

char *
hol_grid_file_name_variable (const HolSchema *schema, const HolState *grid)
{
  static const char *const taken[] = { "x", "y", "time", "step", NULL };
  GString *name = g_string_new (grid->name.id);

  if (g_strv_contains (taken, name->str))
    while (name->len == strlen (grid->name.id) || hol_list_find (&schema->grids, name->str) != NULL)
      g_string_append_c (name, '_');
  return g_string_free (name, FALSE);
}

static void
define_variables (HolGridFile *self, const HolWorld *world)
{
  /* The classic format, which every reader knows, has no unsigned byte. */
  static const nc_type types[] = { NC_SHORT, NC_INT, NC_FLOAT, NC_DOUBLE };
  const HolList *grids = &world->schema->grids;
  int dimensions[3] = { 0 };
  int old_mode;

  note (self, nc_set_fill (self->id, NC_NOFILL, &old_mode));
  note (self, nc_def_dim (self->id, "time", NC_UNLIMITED, &dimensions[0]));
  note (self, nc_def_dim (self->id, "y", world->size[1], &dimensions[1]));
  note (self, nc_def_dim (self->id, "x", world->size[0], &dimensions[2]));
  note (self, nc_def_var (self->id, "time", NC_DOUBLE, 1, dimensions, &self->time_variable));
  note (self, nc_def_var (self->id, "step", NC_DOUBLE, 1, dimensions, &self->step_variable));
  put_text (self, self->time_variable, "model_unit", world->schema->time_unit);

  for (guint i = 0; i < hol_list_length (grids); i++)
    {
      const HolState *grid = hol_list_get (grids, i);
      g_autofree char *name = hol_grid_file_name_variable (world->schema, grid);

      /* Whole numbers have no NaN for the cells outside. */
      nc_type type =
          self->inside != NULL && grid->type != HOL_TYPE_F32 ? NC_DOUBLE : types[grid->type];

      note (self, nc_def_var (self->id, name, type, 3, dimensions, &self->grid_variables[i]));
      put_text (self, self->grid_variables[i], "long_name", grid->name.label);
      if (self->inside != NULL)
        note (self, nc_put_att_double (self->id, self->grid_variables[i], "_FillValue", type, 1,
                                       &(double){ NAN }));
    }
}

static const char *
name_length (double metres)
{
  if (fabs (metres - 0.3048) < 1e-5)
    return metres > 0.3048 + 1e-7 ? "US_survey_foot" : "ft";
  return metres == 1 ? "m" : metres == 1000 ? "km" : NULL;
}

static int
define_axis (HolGridFile *self, guint axis, const HolPlace *place)
{
  static const struct
  {
    const char *name, *letter, *projected, *angle, *degrees;
  } axes[] = {
    { "x", "X", "projection_x_coordinate", "longitude", "degrees_east" },
    { "y", "Y", "projection_y_coordinate", "latitude", "degrees_north" },
  };
  gboolean is_angle = place->crs != NULL && place->metres == 0;
  int dimension = 0, variable = 0;

  note (self, nc_inq_dimid (self->id, axes[axis].name, &dimension));
  note (self, nc_def_var (self->id, axes[axis].name, NC_DOUBLE, 1, &dimension, &variable));
  put_text (self, variable, "axis", axes[axis].letter);
  put_text (self, variable, "standard_name", is_angle ? axes[axis].angle : axes[axis].projected);
  put_text (self, variable, "units", is_angle ? axes[axis].degrees : name_length (place->metres));
  return variable;
}

static gboolean
define_crs (HolGridFile *self, const HolSchema *schema, const HolPlace *place, GError **error)
{
  g_autoptr (GString) name = g_string_new ("crs");
  int variable = 0;

  while (hol_list_find (&schema->grids, name->str) != NULL)
    g_string_append_c (name, '_');
  note (self, nc_def_var (self->id, name->str, NC_INT, 0, NULL, &variable));
  put_text (self, variable, "crs_wkt", place->crs);
  put_text (self, variable, "spatial_ref", place->crs);
  for (guint i = 0; i < hol_list_length (&schema->grids); i++)
    put_text (self, self->grid_variables[i], "grid_mapping", name->str);
  return check (self, error)
         && hol_netcdf_put_grid_mapping (self->id, variable, place, self->name, error);
}

static void
put_centres (HolGridFile *self, int variable, gsize n_cells, double edge, double step)
{
  g_autofree double *centres = g_new (double, n_cells);

  for (gsize i = 0; i < n_cells; i++)
    centres[i] = edge + ((double) i + 0.5) * step;
  note (self, nc_put_var_double (self->id, variable, centres));
}

static gboolean
end_header (HolGridFile *self, const HolWorld *world, const HolPlace *place, GError **error)
{
  int x, y;

  if (!hol_place_is_known (place))
    {
      note (self, nc_enddef (self->id));
      return check (self, error);
    }

  put_text (self, NC_GLOBAL, "Conventions", "CF-1.8");
  x = define_axis (self, 0, place);
  y = define_axis (self, 1, place);
  if (place->crs != NULL && !define_crs (self, world->schema, place, error))
    return FALSE;

  note (self, nc_enddef (self->id));
  put_centres (self, x, world->size[0], place->west, place->cell_width);
  put_centres (self, y, world->size[1], place->north, -place->cell_height);
  return check (self, error);
}

HolGridFile *
hol_grid_file_create (const char *path,
                      HolDraftFlags flags,
                      const HolRecipe *recipe,
                      const HolWorld *world,
                      GError **error)
{
  g_autoptr (HolGridFile) self = g_new0 (HolGridFile, 1);
  const HolPlace *place = hol_recipe_get_place (recipe);
  g_auto (GStrv) notes = describe_recipe (recipe);
  gboolean is_tiff = g_regex_match_simple ("\\.tiff?$", path, G_REGEX_RAW | G_REGEX_CASELESS, 0);

  self->name = g_filename_display_name (path);
  self->id = CLOSED;
  self->inside = hol_recipe_find_inside (recipe);
  self->grid_variables = g_new0 (int, hol_list_length (&world->schema->grids));

  self->draft = hol_draft_new (
      path, (is_tiff ? flags & ~HOL_DRAFT_GROWS : flags) | HOL_DRAFT_NEEDS_FILE, error);
  if (self->draft == NULL)
    return NULL;

  if (is_tiff)
    {
      self->tiff = hol_tiff_file_new (self->name, world, place, (const char *const *) notes, error);
      return self->tiff != NULL ? g_steal_pointer (&self) : NULL;
    }

  note (self, nc_create (hol_draft_get_path (self->draft), NC_64BIT_OFFSET, &self->id));
  if (!check (self, error))
    return NULL;

  put_notes (self, notes);
  define_variables (self, world);
  return end_header (self, world, place, error) ? g_steal_pointer (&self) : NULL;
}

gboolean
hol_grid_file_append (HolGridFile *self, const HolWorld *world, GError **error)
{
  const size_t start[] = { self->n_records++, 0, 0 };
  const size_t count[] = { 1, world->size[1], world->size[0] };
  double step = world->step;

  if (self->tiff != NULL)
    return hol_tiff_file_append (self->tiff, world, self->inside, error);

  note (self, nc_put_var1_double (self->id, self->time_variable, start, &world->time));
  note (self, nc_put_var1_double (self->id, self->step_variable, start, &step));

  for (guint i = 0; i < hol_list_length (&world->schema->grids); i++)
    if (self->inside != NULL)
      {
        g_autofree double *cells =
            hol_world_dup_cells (world, hol_list_get (&world->schema->grids, i), self->inside);

        note (self, nc_put_vara_double (self->id, self->grid_variables[i], start, count, cells));
      }
    else if (((const HolState *) hol_list_get (&world->schema->grids, i))->type == HOL_TYPE_U8)
      note (self,
            nc_put_vara_uchar (self->id, self->grid_variables[i], start, count, world->grids[i]));
    else
      note (self, nc_put_vara (self->id, self->grid_variables[i], start, count, world->grids[i]));

  /* So that a run that is killed leaves a file with every whole record. */
  note (self, nc_sync (self->id));
  return check (self, error);
}

gboolean
hol_grid_file_close (HolGridFile *self, GError **error)
{
  if (self->tiff != NULL)
    return hol_tiff_file_write (self->tiff, hol_draft_get_path (self->draft), error)
           && hol_draft_commit (self->draft, error);

  note (self, nc_close (self->id));
  self->id = CLOSED;
  return check (self, error) && hol_draft_commit (self->draft, error);
}

void
hol_grid_file_free (HolGridFile *self)
{
  if (self->id != CLOSED)
    nc_close (self->id);
  g_clear_pointer (&self->draft, hol_draft_free);
  g_clear_pointer (&self->tiff, hol_tiff_file_free);
  g_clear_pointer (&self->inside, g_bytes_unref);
  g_free (self->grid_variables);
  g_free (self->name);
  g_free (self);
}
