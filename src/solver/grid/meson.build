# None changes a result: they let the loops over cells use vectors, several at a turn.
loop_args = ['-fopenmp-simd', '-fno-trapping-math', '-funroll-loops']

block_libs = []
foreach name, args : vector_args
  block_libs += static_library(
    'block-single-' + name,
    'hol-block.c',
    c_args: [args, loop_args],
    dependencies: equation_dep,
  )
  block_libs += static_library(
    'block-double-' + name,
    'hol-blend.c',
    'hol-block.c',
    c_args: [args, loop_args, '-DHOL_REAL_IS_DOUBLE'],
    dependencies: equation_dep,
  )
endforeach

solver_sources += files(
  'hol-c-source.c',
  'hol-cell-paths.c',
  'hol-compiled-evaluator.c',
  'hol-compiler.c',
  'hol-diagnosis.c',
  'hol-euler.c',
  'hol-gl-evaluator.c',
  'hol-glsl.c',
  'hol-grid-judge.c',
  'hol-grid-peaks.c',
  'hol-grid-solver.c',
  'hol-grid-windows.c',
  'hol-interpreter.c',
  'hol-occupancy.c',
  'hol-pipeline.c',
  'hol-ranges.c',
  'hol-region.c',
  'hol-runge-kutta.c',
  'hol-splitter.c',
)
