project(
  'holling', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: [
    'c_std=gnu11',
    'warning_level=2',
    'optimization=3',
    'debug=true',
    'pkgconfig.relocatable=true',
  ],
)

fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')
pkgconfig = import('pkgconfig')
cc = meson.get_compiler('c')

app_id = 'org.holling.Holling'
api_name = 'holling-1'
plugin_dir = get_option('libdir') / api_name / 'plugins'
bin_rpath = '$ORIGIN/..' / get_option('libdir')
lib_to_locale_dir = run_command(
  'realpath', '--canonicalize-missing', '--no-symlinks',
  '--relative-to', get_option('prefix') / get_option('libdir'),
  get_option('prefix') / get_option('localedir'),
  check: true,
).stdout().strip()

# A fused multiply-add rounds differently, so results would depend on the processor.
repeatable_args = ['-ffp-contract=off']

add_project_arguments(
  repeatable_args,
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DG_LOG_DOMAIN="Holling"',
  '-DGETTEXT_PACKAGE="holling"',
  cc.get_supported_arguments(
    '-fno-math-errno',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

if get_option('fuzzers')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

cairo_dep = dependency('cairo')
csv_dep = cc.find_library('csv', has_headers: 'csv.h')
epoxy_dep = dependency('epoxy')
gdal_dep = dependency('gdal', version: '>= 3.6', include_type: 'system')
gio_dep = dependency('gio-2.0', version: '>= 2.74')
gio_unix_dep = dependency('gio-unix-2.0')
gmodule_dep = dependency('gmodule-no-export-2.0')
gsl_dep = dependency('gsl', version: '>= 2.7')
json_dep = dependency('json-glib-1.0')
math_dep = cc.find_library('m')
netcdf_dep = dependency('netcdf')
pango_dep = dependency('pangocairo')
peas_dep = dependency('libpeas-1.0', version: '>= 1.34')
sleef_dep = dependency('sleef')
sqlite_dep = dependency('sqlite3', version: '>= 3.31')
zlib_dep = dependency('zlib')
cc.has_header('Random123/philox.h', required: true)

config = configuration_data()
config.set_quoted('HOL_APP_ID', app_id)
config.set_quoted('HOL_API_NAME', api_name)
config.set_quoted('HOL_VERSION', meson.project_version())
config.set_quoted('HOL_LIB_TO_LOCALE_DIR', lib_to_locale_dir)
configure_file(output: 'config.h', configuration: config)
config_inc = include_directories('.')

# What users run, as opposed to the tests.
product_targets = []

subdir('shaders')
subdir('data')
subdir('src')
subdir('plugins')
subdir('po')
subdir('docs')
if get_option('tests')
  subdir('tests')
endif

# What build-aux/run builds.
alias_target('product', product_targets)
