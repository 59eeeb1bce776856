/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <analysis/gdal/hol-raster.h>
#include <hdf5.h>
#include <netcdf.h>

#define NORTH                                                                                      \
  "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 50\ncellsize 2\nNODATA_value 255\n200 201 202\n10 255 12\n"

static const double north[] = { 200, 201, 202, 10, NAN, 12 };

static void
shell (const char *command, int status, const char *message)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  g_test_message ("%s\n%s", command, result->err);
  g_assert_cmpint (result->status, ==, status);
  hol_assert_contains (result->err, message);
}

static HolRaster *
try_read (const char *text, GError **error)
{
  HolRasterRequest request = { .names = (const char *[]){ "u", NULL } };
  g_autofree char *path = hol_split_part (text, &request.part);

  return hol_raster_read (path, &request, NULL, error);
}

static HolRaster *
read_six (const char *text, const double *expected)
{
  g_autoptr (GError) error = NULL;
  HolRaster *raster = try_read (text, &error);
  const double *cells;

  g_test_message ("%s", text);
  g_assert_no_error (error);
  g_assert_cmpuint (raster->width, ==, 3);
  g_assert_cmpuint (raster->height, ==, 2);
  cells = g_bytes_get_data (raster->cells, NULL);
  for (guint i = 0; i < 6; i++)
    g_assert_true (isnan (expected[i]) ? isnan (cells[i]) : cells[i] == expected[i]);
  return raster;
}

static void
assert_refused (const char *text, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_test_message ("%s", text);
  g_assert_null (try_read (text, &error));
  hol_assert_contains (error->message, message);
}

static void
test_formats (void)
{
  static const char *const ways[] = {
    "-of GTiff -ot Float32",
    "-of GTiff -ot Byte -co COMPRESS=LZW -co TILED=YES",
    "-of AAIGrid",
    "-of netCDF -ot Float32",
    "-of netCDF -ot Byte",
    "-of netCDF -ot Int16 -co FORMAT=NC4",
    "-of netCDF -co WRITE_BOTTOMUP=NO",
  };

  hol_test_write_file ("north.asc", NORTH);
  for (guint i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autofree char *name = g_strdup_printf ("a \"b\":#%u.map", i);
      g_autofree char *command = g_strdup_printf (
          "gdal_translate -q -a_srs EPSG:32631 %s north.asc made.nc && mv made.nc '%s' && "
          "if [ -e made.prj ]; then mv made.prj 'a \"b\":#%u.prj'; fi",
          ways[i], name, i);
      g_autoptr (HolRaster) raster = NULL;

      shell (command, 0, "");
      raster = read_six (name, north);
      g_assert_cmpfloat (raster->place.west, ==, 10);
      g_assert_cmpfloat (raster->place.north, ==, 54);
      g_assert_cmpfloat (raster->place.cell_width, ==, 2);
      g_assert_cmpfloat (raster->place.cell_height, ==, 2);
      hol_assert_contains (raster->place.crs, "UTM zone 31N");
    }
}

#define ASCII_HEAD "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n"

static void
test_ascii_words (void)
{
  hol_test_write_file (
      "odd.asc",
      "NCOLS 3\r\nNROWS 2\r\nXLLCENTER 0\r\nYLLCENTER 0\r\nCELLSIZE 1\r\nNODATA_VALUE -3.4028235e+38\r\n"
      "nan\t1,5 -.25\r\n\r\n+2E3\r\n-3.40282346639e+38 0\r\n\x1a");
  hol_raster_free (read_six ("odd.asc", (double[]){ NAN, 1.5, -0.25, 2000, NAN, 0 }));

  hol_test_write_file ("word.asc", ASCII_HEAD "1 2 3\n4 five 6\n");
  assert_refused ("word.asc", "\"five\" is no number");
  hol_test_write_file ("long.asc", ASCII_HEAD "1 2 3 4\n5 6 7 8\n");
  assert_refused ("long.asc", "comes after all the cells");
}

/* The first three lie on or beside the middle between two doubles. */
static void
test_ascii_digits (void)
{
  g_autoptr (GString) text =
      g_string_new ("9007199254740993 9007199254740993.0000000001 0.5000000000000000555111512");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (HolRaster) raster = NULL;
  g_auto (GStrv) words = NULL;

  for (guint i = 3; i < 40000; i++)
    g_string_append_printf (
        text, " %.*f", g_rand_int_range (random, 0, 27),
        ldexp (g_rand_double_range (random, -1, 1), g_rand_int_range (random, -40, 70)));
  words = g_strsplit (text->str, " ", -1);
  hol_test_write_file (
      "digits.asc",
      g_string_prepend (text, "ncols 200\nnrows 200\nxllcorner 0\nyllcorner 0\ncellsize 1\n")->str);

  raster = try_read ("digits.asc", NULL);
  for (guint i = 0; words[i] != NULL; i++)
    g_assert_cmpfloat (((const double *) g_bytes_get_data (raster->cells, NULL))[i], ==,
                       g_ascii_strtod (words[i], NULL));
}

static void
test_bands (void)
{
  hol_test_write_file ("north.asc", NORTH);
  shell ("gdal_translate -q -b 1 -b 1 -scale_2 0 1 0 2 north.asc two.tif && "
         "gdal_translate -q -a_scale 0.5 -a_offset 1 -a_ullr 10 50 16 54 north.asc south.tif",
         0, "");
  hol_raster_free (read_six ("two.tif#2", (double[]){ 400, 402, 404, 20, NAN, 24 }));
  hol_raster_free (read_six ("south.tif", (double[]){ 6, NAN, 7, 101, 101.5, 102 }));
  assert_refused ("two.tif", "it has 1, 2");
  assert_refused ("two.tif#3", "it has 1, 2");
}

static int
add_variable (int file, const char *name, nc_type type, int rank, const int *dimensions)
{
  int id;

  g_assert_cmpint (nc_def_var (file, name, type, rank, dimensions, &id), ==, NC_NOERR);
  return id;
}

static void
write_netcdf (const char *path, int format)
{
  static const double stack[] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 };
  int file, time, y, x, turned, packed, ranged, times;

  g_assert_cmpint (nc_create (path, format, &file), ==, NC_NOERR);
  nc_def_dim (file, "time", NC_UNLIMITED, &time);
  nc_def_dim (file, "y", 2, &y);
  nc_def_dim (file, "x", 3, &x);
  add_variable (file, "lat_bnds", NC_FLOAT, 2, (int[]){ y, x });
  turned = add_variable (file, "turned", NC_FLOAT, 2, (int[]){ x, y });
  packed = add_variable (file, "packed", NC_SHORT, 2, (int[]){ y, x });
  ranged = add_variable (file, "ranged", NC_FLOAT, 2, (int[]){ y, x });
  times = add_variable (file, "times", NC_SHORT, 3, (int[]){ time, y, x });
  nc_put_att_double (file, packed, "scale_factor", NC_DOUBLE, 1, &(double){ 0.5 });
  nc_put_att_double (file, ranged, "valid_range", NC_FLOAT, 2, (double[]){ 2, 5 });
  nc_enddef (file);
  nc_put_var_double (file, turned, stack);
  nc_put_var_double (file, packed, (double[]){ NC_FILL_SHORT, 2, 4, 6, 8, 10 });
  nc_put_var_double (file, ranged, stack);
  nc_put_vara_double (file, times, (size_t[]){ 0, 0, 0 }, (size_t[]){ 2, 2, 3 }, stack);
  g_assert_cmpint (nc_close (file), ==, NC_NOERR);
}

static void
test_netcdf (void)
{
  static const int formats[] = { NC_CLOBBER, NC_64BIT_OFFSET, NC_64BIT_DATA, NC_NETCDF4 };

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      write_netcdf ("m.nc", formats[i]);
      hol_raster_free (read_six ("m.nc#turned", (double[]){ 1, 3, 5, 2, 4, 6 }));
      hol_raster_free (read_six ("m.nc#packed", (double[]){ NAN, 1, 2, 3, 4, 5 }));
      hol_raster_free (read_six ("m.nc#ranged", (double[]){ NAN, 2, 3, 4, 5, NAN }));
      hol_raster_free (read_six ("m.nc#times", (double[]){ 7, 8, 9, 10, 11, 12 }));
      hol_raster_free (read_six ("m.nc#times:1", (double[]){ 1, 2, 3, 4, 5, 6 }));
      assert_refused ("m.nc", "it has turned, packed, ranged, times");
      shell ("head -c -1 m.nc > cut.nc", 0, "");
      assert_refused ("cut.nc#times", "cut short");
    }
}

static void
test_refusals (void)
{
  hol_test_write_file ("north.asc", NORTH);
  hol_test_write_file ("words.tif", "These are words.");
  shell ("gdal_translate -q -outsize 300 200 north.asc big.tif && head -c -9 big.tif > cut.tif && "
         "head -c 100 big.tif > stub.tif && head -n 7 north.asc > cut.asc && "
         "gdal_create -q -outsize 90000 90000 -co SPARSE_OK=YES -co TILED=YES huge.tif",
         0, "");
  assert_refused ("cut.tif", "cut short");
  assert_refused ("stub.tif", "cut short");
  assert_refused ("cut.asc", "cut short");
  assert_refused ("huge.tif", "90000 × 90000");
  assert_refused ("words.tif", "is not a GeoTIFF");
  assert_refused ("absent.tif", "No such file");
}

static void
write_linked_netcdf (void)
{
  hid_t file = H5Fcreate ("linked.nc", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);

  write_netcdf ("other.nc", NC_NETCDF4);
  H5Lcreate_external ("other.nc", "ranged", file, "u", H5P_DEFAULT, H5P_DEFAULT);
  H5Fclose (file);
}

static void
test_references (void)
{
  g_autoptr (GSocket) socket = g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = NULL;
  g_autofree char *url = NULL;
  g_autofree char *command = NULL;
  g_autofree char *virtual = NULL;

  g_assert_true (g_socket_bind (socket, any_port, TRUE, NULL) && g_socket_listen (socket, NULL));
  bound = g_socket_get_local_address (socket, NULL);
  url = g_strdup_printf ("http://127.0.0.1:%u/a.tif",
                         g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));
  virtual = g_strconcat ("/vsicurl/", url, NULL);
  command = g_strdup_printf ("gdal_translate -q -of VRT north.asc local.vrt && "
                             "sed 's|north.asc|%s|' local.vrt > remote.tif",
                             virtual);

  hol_test_write_file ("north.asc", NORTH);
  shell (command, 0, "");
  write_linked_netcdf ();
  assert_refused ("local.vrt", "refers to other files");
  assert_refused ("remote.tif", "refers to other files");
  assert_refused ("linked.nc", "refers to other files");
  assert_refused (url, "No such file");
  assert_refused (virtual, "No such file");
  g_assert_cmpint (g_socket_condition_check (socket, G_IO_IN), ==, 0);
}

static void
test_start_grid (void)
{
  hol_test_write_file ("north.asc", NORTH);
  hol_test_write_file ("g.ode", "u' = 0*laplacian(u)\n#: grid width=3 height=2\n");
  shell ("holling run g.ode --start-grid u=north.asc", 1, "x 1, y 1 has no data");
  shell ("gdal_translate -q -a_nodata none north.asc whole.nc && "
         "holling run g.ode --steps 0 --start-grid u=whole.nc#Band1 --grids out.nc",
         0, "");
  hol_raster_free (read_six ("out.nc", (double[]){ 200, 201, 202, 10, 255, 12 }));

  shell ("LD_DEBUG=files LD_DEBUG_OUTPUT=plain holling run g.ode --steps 1 --grids out.nc && "
         "grep -q libnetcdf plain.* && ! grep -q libgdal plain.*",
         0, "");
  shell (
      "LD_DEBUG=files LD_DEBUG_OUTPUT=loaded holling run g.ode --steps 1 --start-grid u=out.nc && "
      "grep -q libgdal loaded.*",
      0, "");
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/rasters/every-format-is-north-up-and-keeps-its-place", test_formats);
  g_test_add_func ("/rasters/bands-are-chosen-scaled-and-turned", test_bands);
  g_test_add_func ("/rasters/netcdf-follows-the-conventions-in-each-format", test_netcdf);
  g_test_add_func ("/rasters/bad-files-are-refused-with-the-cause", test_refusals);
  g_test_add_func ("/rasters/nothing-else-is-read-or-fetched", test_references);
  g_test_add_func ("/rasters/only-a-start-from-one-loads-gdal", test_start_grid);
  g_test_add_func ("/rasters/an-ascii-grid-has-only-numbers-and-no-more-than-it-says",
                   test_ascii_words);
  g_test_add_func ("/rasters/an-ascii-grid-keeps-every-digit", test_ascii_digits);
  return g_test_run ();
}
