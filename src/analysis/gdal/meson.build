analysis_sources += files('hol-gdal.c', 'hol-place.c', 'hol-raster.c')

# It caps its own memory, which a sanitizer could not live with.
product_targets += executable(
  'holling-gdal',
  'hol-place.c',
  'holling-gdal-ascii.c',
  'holling-gdal-netcdf-checks.c',
  'holling-gdal-netcdf.c',
  'holling-gdal-raster.c',
  'holling-gdal-warp.c',
  'holling-gdal-write.c',
  'holling-gdal.c',
  dependencies: [gdal_dep, dependency('glib-2.0'), dependency('hdf5', include_type: 'system'), netcdf_dep, meson.get_compiler('c').find_library('m')],
  override_options: ['b_sanitize=none'],
  install: true,
  install_dir: get_option('libdir') / api_name,
)

# The build folder mirrors the installed layout.
run_command(
  'ln', '-sfn', '../../analysis/gdal/holling-gdal',
  meson.project_build_root() / 'src/holling' / api_name / 'holling-gdal',
  check: true,
)
