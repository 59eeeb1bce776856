holling_headers = files(
  'holling.h',
  'hol-cells.h',
  'hol-inputs.h',
  'hol-math.h',
  'hol-neighbours.h',
  'hol-observable.h',
  'hol-param.h',
  'hol-plugin.h',
  'hol-random.h',
  'hol-schema.h',
  'hol-space.h',
  'hol-table.h',
  'hol-types.h',
  'hol-view.h',
  'hol-walkers.h',
  'hol-world.h',
)
install_headers(holling_headers, subdir: api_name / 'holling')

# See hol-vectors-private.h.
vector_args = {'baseline': ['-DHOL_VECTORS_NAME=baseline']}
if host_machine.cpu_family() == 'x86_64'
  vector_args += {
    'avx2': ['-DHOL_VECTORS_NAME=avx2', '-mavx2'],
    'avx512': ['-DHOL_VECTORS_NAME=avx512', '-mavx512f'],
  }
endif

bulk_libs = []
foreach name, args : vector_args
  bulk_libs += static_library(
    'bulk-' + name,
    'hol-bulk.c',
    c_args: args,
    dependencies: [gio_dep, sleef_dep],
    gnu_symbol_visibility: 'hidden',
  )
endforeach

holling_lib = shared_library(
  api_name,
  'hol-cell-index.c',
  'hol-cells.c',
  'hol-contacts.c',
  'hol-crowd.c',
  'hol-distributions.c',
  'hol-inputs.c',
  'hol-machine.c',
  'hol-math.c',
  'hol-neighbours.c',
  'hol-observable.c',
  'hol-parallel.c',
  'hol-param.c',
  'hol-plugin.c',
  'hol-random.c',
  'hol-schema.c',
  'hol-space.c',
  'hol-table.c',
  'hol-view.c',
  'hol-walkers.c',
  'hol-world.c',
  c_args: '-fno-semantic-interposition',
  dependencies: [gio_dep, math_dep, peas_dep, sleef_dep],
  link_args: '-Wl,-Bsymbolic-functions',
  link_with: bulk_libs,
  gnu_symbol_visibility: 'hidden',
  soversion: 0,
  install: true,
)

holling_dep = declare_dependency(
  link_with: holling_lib,
  include_directories: src_inc,
  dependencies: [gio_dep, math_dep],
)

pkgconfig.generate(
  holling_lib,
  name: 'Holling',
  description: 'Write ecosystem models as plugins for Holling',
  filebase: api_name,
  subdirs: api_name,
  requires: 'gobject-2.0',
  libraries: '-lm',
  extra_cflags: repeatable_args,
  variables: ['plugindir=${libdir}' / api_name / 'plugins'],
)

# Plugins and settings are found beside the library, so the build folder mirrors the installed layout.
run_command('mkdir', '-p', meson.current_build_dir() / api_name, check: true)
run_command(
  'ln', '-sfn', '../../../plugins', meson.current_build_dir() / api_name / 'plugins',
  check: true,
)
run_command(
  'ln', '-sfn', '../../../data', meson.current_build_dir() / api_name / 'schemas',
  check: true,
)

host_lib = static_library(
  'host',
  'hol-machine.c',
  'host/hol-draft.c',
  'host/hol-grid-memory.c',
  'host/hol-schema-check.c',
  'host/hol-schema-host.c',
  'host/hol-schema-variant.c',
  'host/hol-snapshot.c',
  'host/hol-text.c',
  'host/hol-values.c',
  'host/hol-world-bytes.c',
  'host/hol-world-call.c',
  'host/hol-world-host.c',
  dependencies: holling_dep,
)

host_dep = declare_dependency(
  link_with: host_lib,
  include_directories: config_inc,
  dependencies: holling_dep,
)
