test_modules = []
foreach growth : ['1', '2']
  test_modules += shared_module(
    'fragile-' + growth,
    'fragile.c',
    c_args: '-DGROWTH=' + growth,
    dependencies: holling_dep,
  )
endforeach

test_lib = static_library(
  'test-support',
  'hol-leaks.c',
  'hol-test.c',
  c_args: [
    '-DHOL_TEST_PATH="@0@:@1@"'.format(meson.project_build_root() / 'src' / 'cli', meson.current_source_dir()),
    '-DHOL_TEST_BUILD="@0@"'.format(meson.project_build_root()),
  ],
  dependencies: engine_dep,
)

# Whole, because only the sanitizer calls its hooks.
test_dep = declare_dependency(
  link_whole: test_lib,
  include_directories: '.',
  dependencies: engine_dep,
)

races_lib = shared_module(
  'races',
  'hol-races.c',
  dependencies: gio_dep,
  override_options: 'b_sanitize=none',
)
if get_option('b_sanitize') == 'thread'
  test_env += {'LD_PRELOAD': races_lib.full_path()}
  test_modules += races_lib
endif
