test_programs += [['models', 'odes', files('test-odes.c'), [test_dep]]]
test_programs += [['models', 'boom-bust', files('test-boom-bust.c'), [test_dep]]]
test_programs += [['models', 'wolf-sheep', files('test-wolf-sheep.c'), [test_dep]]]
test_programs += [['models', 'mixing', files('test-mixing.c'), [test_dep]]]
test_programs += [['models', 'random-walk', files('test-random-walk.c'), [test_dep]]]
test_programs += [['models', 'pursuit', files('test-pursuit.c'), [test_dep]]]
test_programs += [['models', 'landscape', files('test-landscape.c'), [test_dep]]]
test_programs += [['models', 'metapopulation', files('test-metapopulation.c'), [test_dep]]]
test_programs += [['models', 'food-web', files('test-food-web.c'), [test_dep]]]
test_programs += [['models', 'web-files', files('test-web-files.c'), [test_dep]]]
test_programs += [['models', 'extremes', files('test-extremes.c'), [test_dep]]]
test_programs += [['models', 'field', files('test-field.c'), [test_dep]]]

python_dep = declare_dependency(
  compile_args: [
    '-DHOL_TEST_PYTHON="@0@"'.format(get_option('python')),
    '-DHOL_TEST_PYTHON_DIR="@0@"'.format(meson.current_source_dir() / 'python'),
  ],
)
test_programs += [['models', 'python', files('test-python.c'), [test_dep, python_dep]]]
