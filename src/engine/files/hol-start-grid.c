/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-start-grid.h"
#include "hol-grid-file.h"

#include <analysis/gdal/hol-raster.h>
#include <analysis/table/hol-cell.h>
#include <analysis/table/hol-missing.h>
#include <analysis/table/hol-sheet.h>
#include <engine/input/hol-landscape.h>
#include <float.h>
#include <glib/gi18n-lib.h>

typedef struct
{
  const HolState *grid;
  char *name;     /* of the file */
  char *variable; /* that --grids gives the grid */
  GBytes *inside; /* see hol_recipe_find_inside() */
  gsize width;
  gsize height;
  gpointer cells;
  HolPlace place;
} Reader;

static void
reader_clear (Reader *self)
{
  g_free (self->name);
  g_free (self->variable);
  g_clear_pointer (&self->inside, g_bytes_unref);
  g_free (self->cells);
  g_free (self->place.crs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static gsize
count_bytes (const Reader *self)
{
  return self->width * self->height * hol_type_get_size (self->grid->type);
}

static gboolean
allocate (Reader *self, gsize width, gsize height, GError **error)
{
  self->width = width;
  self->height = height;
  if (MIN (width, height) > 0 && MAX (width, height) <= HOL_MAX_SIDE)
    self->cells = g_try_malloc (count_bytes (self));

  if (self->cells == NULL)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("%s has %lu × %lu cells; a grid has 1 to %d a side, and must fit in memory"),
                 self->name, (gulong) width, (gulong) height, HOL_MAX_SIDE);
  return self->cells != NULL;
}

/* Returns what is wrong with @value, to follow the name of its cell, or NULL. */
static const char *
put_cell (Reader *self, gsize x, gsize y, double value)
{
  HolType type = self->grid->type;

  if (isnan (value))
    return _ ("is missing, and every cell of a grid needs a value");
  if (type == HOL_TYPE_U8 && (value != floor (value) || value < 0 || value > G_MAXUINT8))
    return _ ("is not a whole number from 0 to 255, as this grid needs");
  if (type == HOL_TYPE_I32 && (value != floor (value) || fabs (value) > G_MAXINT32))
    return _ ("is not a whole number of 32 bits, as this grid needs");
  if (fabs (value) > (type == HOL_TYPE_F32 ? FLT_MAX : DBL_MAX))
    return _ ("is too large for this grid");

  hol_type_write (type, self->cells, y * self->width + x, value);
  return NULL;
}

/* Tables */

/* One bad cell can make the first row of numbers pass for a header. */
static gboolean
check_header (const Reader *self, const HolSheet *sheet, GError **error)
{
  for (guint i = 0; !hol_sheet_has_row_names (sheet) && i < hol_sheet_get_n_columns (sheet); i++)
    if (hol_cell_is_value (hol_sheet_get_column_label (sheet, i)))
      {
        g_set_error (error, HOL_ERROR, HOL_ERROR_FILE,
                     _ ("%s: the first row has a cell that is not a number"), self->name);
        return FALSE;
      }
  return TRUE;
}

/* A first row that rises like years is still one of cells. */
static HolSheet *
open_table (const char *path, const char *part, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  HolSheetFormat format = { .sheet = part, .missing = (const char *const[]){ "none", NULL } };
  g_autoptr (HolSheet) sheet = hol_sheet_open (file, &format, cancellable, error);

  for (guint i = 0; sheet != NULL && i < hol_sheet_get_n_columns (sheet); i++)
    if (!hol_cell_is_number (hol_sheet_get_column_label (sheet, i)))
      return g_steal_pointer (&sheet);
  format.header = HOL_HEADER_ABSENT;
  return sheet != NULL ? hol_sheet_open (file, &format, cancellable, error) : NULL;
}

/* The columns of a grid all hold one quantity, so -99 is judged against them all. */
static GArray *
find_codes (const HolSheet *sheet, guint first)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  GArray *codes = g_array_new (FALSE, FALSE, sizeof (double));
  g_auto (HolMissing) missing = { 0 };
  double value;

  for (guint y = 0; y < hol_sheet_get_n_rows (sheet); y++)
    for (guint x = first; x < hol_sheet_get_n_columns (sheet); x++)
      if (hol_sheet_get_number (sheet, y, x, &value, NULL) && !isnan (value))
        g_array_append_val (values, value);
  hol_missing_init (&missing, NULL);
  hol_missing_find_codes (&missing, values, codes);
  return codes;
}

static gboolean
read_table (
    Reader *self, const char *path, const char *part, GCancellable *cancellable, GError **error)
{
  g_autoptr (HolSheet) sheet = open_table (path, part, cancellable, error);
  g_autoptr (GArray) codes = NULL;
  guint first = sheet != NULL && hol_sheet_has_row_names (sheet);

  if (sheet == NULL || !check_header (self, sheet, error)
      || !allocate (self, hol_sheet_get_n_columns (sheet) - first, hol_sheet_get_n_rows (sheet),
                    error))
    return FALSE;

  codes = find_codes (sheet, first);
  for (guint y = 0; y < self->height; y++)
    for (guint x = 0; x < self->width; x++)
      {
        const char *problem;
        double value;

        if (!hol_sheet_get_number (sheet, y, first + x, &value, error))
          return FALSE;

        problem = put_cell (self, x, y, hol_missing_has_code (codes, value) ? NAN : value);
        if (problem != NULL)
          {
            hol_sheet_set_cell_error (sheet, y, first + x, problem, error);
            return FALSE;
          }
      }
  return TRUE;
}

/* Rasters */

static gboolean
is_outside (const Reader *self, gsize cell)
{
  return self->inside != NULL && cell < g_bytes_get_size (self->inside) / sizeof (double)
         && ((const double *) g_bytes_get_data (self->inside, NULL))[cell] == 0;
}

static gboolean
read_raster (
    Reader *self, const char *path, const char *part, GCancellable *cancellable, GError **error)
{
  HolRasterRequest request = { part,
                               (const char *[]){ self->variable, self->grid->name.id, NULL } };
  g_autoptr (HolRaster) raster = hol_raster_read (path, &request, cancellable, error);
  const double *cells;

  if (raster == NULL || !allocate (self, raster->width, raster->height, error))
    return FALSE;

  self->place = raster->place;
  raster->place.crs = NULL;
  cells = g_bytes_get_data (raster->cells, NULL);
  for (gsize y = 0; y < self->height; y++)
    for (gsize x = 0; x < self->width; x++)
      {
        double value = is_outside (self, y * self->width + x) ? 0 : cells[y * self->width + x];
        const char *problem =
            isnan (value) ? _ (
                "has no data; to leave such cells out of the world, give the raster to --input")
                          : put_cell (self, x, y, value);

        if (problem != NULL)
          {
            g_set_error (error, HOL_ERROR, HOL_ERROR_FILE, _ ("%s: the cell at x %lu, y %lu %s"),
                         self->name, (gulong) x, (gulong) y, problem);
            return FALSE;
          }
      }
  return TRUE;
}

gboolean
hol_recipe_read_start_grid (HolRecipe *self,
                            const HolState *grid,
                            const char *path,
                            const char *part,
                            GCancellable *cancellable,
                            GError **error)
{
  g_auto (Reader) reader = { grid, g_filename_display_name (path),
                             hol_grid_file_name_variable (self->model->schema, grid),
                             hol_recipe_find_inside (self) };
  g_autoptr (GBytes) cells = NULL;

  if (hol_file_is_raster (path) ? !read_raster (&reader, path, part, cancellable, error)
                                : !read_table (&reader, path, part, cancellable, error))
    return FALSE;

  cells = g_bytes_new_take (g_steal_pointer (&reader.cells), count_bytes (&reader));
  hol_recipe_set_start_grid (
      self, &(HolStartGrid){ grid, reader.width, reader.height, cells, reader.place });
  return TRUE;
}
