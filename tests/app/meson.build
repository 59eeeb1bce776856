app_test_dep = declare_dependency(
  link_with: static_library('app-test', 'hol-app-test.c', dependencies: [app_deps, test_dep]),
  dependencies: [app_dep, test_dep],
)

foreach name : [
  'access',
  'analysis-panels',
  'calibration',
  'charts',
  'comparing',
  'diagram',
  'dock',
  'editor',
  'examples',
  'experiment',
  'import', 'inputs',
  'paper',
  'portrait',
  'pages',
  'random-use',
  'study',
  'timeline',
  'tour',
  
  'window',
  'world-view',
]
  test_programs += [['app', name, files('test-@0@.c'.format(name)), [app_test_dep, stage_dep, workbooks_dep]]]
endforeach

workbench_dep = declare_dependency(
  compile_args: '-DHOL_TEST_WORKBENCH="@0@"'.format(meson.project_build_root() / 'src/app/holling-workbench'),
)
test_programs += [['app', 'fragile', files('test-fragile.c'), [app_test_dep, workbench_dep]]]

executable('bench-zoom', 'bench-zoom.c', dependencies: app_test_dep, build_by_default: false)

# A suite of its own, which gets no display and links no GTK.
test_programs += [['study', 'working-day', files('test-working-day.c'), [study_dep, test_dep]]]
test_programs += [['study', 'forms', files('test-forms.c'), [study_dep, test_dep]]]
