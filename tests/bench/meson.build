bench_targets = [
  executable(
    'drive',
    'drive.c',
    '../fit/hol-test-fit.c',
    include_directories: '../fit',
    dependencies: test_dep,
  ),
  executable('peer-particles', 'peer-particles.c', dependencies: [gio_dep, gsl_dep]),
]
bench_targets += executable('invade', 'invade.c', dependencies: test_dep)
if get_option('workbench')
  bench_targets += executable(
    'frames',
    'frames.c',
    include_directories: '../app',
    dependencies: app_test_dep,
  )
endif

# What tests/bench/run builds.
alias_target('bench', product_targets, bench_targets)
