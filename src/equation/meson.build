equation_deps = [host_dep, gsl_dep, sleef_dep]
equation_sources = files(
  'hol-cell-rates.c',
  'hol-derivative.c',
  'hol-empty-cells.c',
  'hol-enclosure.c',
  'hol-jacobian.c',
  'hol-kernel.c',
  'hol-links.c',
  'hol-op.c',
  'hol-overshoot.c',
  'hol-peaks.c',
  'hol-pieces.c',
  'hol-sums.c',
  'hol-system-builder.c',
  'hol-system-chance.c',
  'hol-system-delays.c',
  'hol-system-field.c',
  'hol-system-grids.c',
  'hol-system-maps.c',
  'hol-system-init.c',
  'hol-system.c',
  'hol-tape-inspect.c',
  'hol-tape-layout.c',
  'hol-tape-wide.c',
  'hol-tape.c',
  'hol-thresholds.c',
  'hol-tree-import.c',
  'hol-tree-rewrite.c',
  'hol-tree.c',
  'hol-vanishing.c',
  'hol-wide-rates.c',
  'hol-wide.c',
  'hol-windows.c',
)
subdir('flows')
subdir('xpp')

op_array_libs = []
foreach name, args : vector_args
  op_array_libs += static_library(
    'op-arrays-' + name,
    'hol-op-arrays.c',
    c_args: args,
    dependencies: equation_deps,
  )
endforeach

equation_lib = static_library(
  'equation',
  equation_sources,
  dependencies: equation_deps,
  link_with: op_array_libs,
)
equation_dep = declare_dependency(link_with: equation_lib, dependencies: equation_deps)
