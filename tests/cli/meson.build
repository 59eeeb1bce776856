pelts_dep = declare_dependency(
  compile_args: '-DHOL_TEST_PELTS="@0@"'.format(meson.project_source_root() / 'data/examples/lynx-hare.csv'),
)
test_programs += [['cli', 'fit', files('test-fit.c'), [test_dep, json_dep, pelts_dep]]]
failing_close = shared_module('failing-close', 'failing-close.c')
product_targets += failing_close
close_dep = declare_dependency(
  compile_args: '-DHOL_TEST_FAILING_CLOSE="@0@"'.format(failing_close.full_path()),
)
test_programs += [['cli', 'limits', files('test-limits.c'), [test_dep]]]
test_programs += [['cli', 'outputs', files('test-outputs.c'), [test_dep, close_dep]]]
test_programs += [['cli', 'rasters', files('test-rasters.c'), [test_dep, dependency('hdf5', include_type: 'system'), netcdf_dep]]]
test_programs += [['cli', 'run', files('test-run.c'), [test_dep, json_dep, netcdf_dep]]]
test_programs += [['cli', 'study', files('test-study.c'), [test_dep]]]

test(
  'json',
  find_program('test-json.py'),
  args: holling_exe,
  depends: product_targets,
  env: test_env,
  suite: 'cli',
  protocol: 'tap',
  timeout: test_timeout,
)

test(
  'report',
  find_program('test-report.py'),
  args: [holling_exe, files('../../data/examples/lynx-hare.csv')],
  depends: product_targets,
  env: test_env,
  suite: 'cli',
  protocol: 'tap',
  timeout: test_timeout,
)

subdir('faulty')
test_programs += [['cli', 'check', files('test-check.c'), [test_dep, faulty_dep]]]

subdir('fragile')
test_programs += [['cli', 'sweep', files('test-sweep.c'), [test_dep, fragile_dep]]]

slurm_dep = declare_dependency(
  compile_args: '-DHOL_TEST_WITH_SLURM="@0@"'.format(meson.project_source_root() / 'tests/with-slurm'),
)
test_programs += [['cli', 'slurm', files('test-slurm.c'), [test_dep, slurm_dep]]]

test_programs += [['cli', 'new', files('test-new.c'), [test_dep]]]

po_dep = declare_dependency(
  compile_args: '-DHOL_TEST_PO_DIR="@0@"'.format(meson.project_source_root() / 'po'),
)
test_programs += [['cli', 'translations', files('test-translations.c'), [test_dep, json_dep, pelts_dep, po_dep]]]

# So that the template is held to the project's own warnings, and to clang-tidy.
shared_module('my-model', '../../data/templates/c/my-model.c', dependencies: holling_dep)
