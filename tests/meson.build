# Each folder adds to this list: [suite, name, sources, dependencies].
test_programs = []

test_env = {
  'G_DEBUG': 'fatal-warnings,gc-friendly',
  'G_SLICE': 'always-malloc',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'GSK_RENDERER': 'cairo',
  'GTK_A11Y': 'none',
  # Python models run in the system's Python, unless a test chooses another.
  'CONDA_PREFIX': '',
  'HOLLING_PYTHON': '',
  'VIRTUAL_ENV': '',
  # LeakSanitizer guesses the size of a loaded library's thread-local storage, and can crash on Mesa's.
  'ASAN_OPTIONS': 'intercept_tls_get_addr=0',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
  'TSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / 'tsan.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}
test_timeout = 900

subdir('support')

foreach suite : [
  'holling', 'equation', 'ode', 'solver', 'table', 'analysis', 'fit', 'render', 'engine', 'forms', 'models', 'cli',
  'calibration', 'bifurcation', 'fuzz',
]
  subdir(suite)
endforeach
if get_option('workbench')
  subdir('app')
endif
subdir('bindings')
subdir('compat')
subdir('docs')
subdir('bench')

foreach program : test_programs
  suite = program[0]
  exe = executable('test-@0@-@1@'.format(suite, program[1]), program[2], dependencies: program[3])
  needs_display = suite == 'app'

  test(
    program[1],
    needs_display ? find_program('with-display') : exe,
    args: needs_display ? [exe] : [],
    depends: [product_targets, test_modules],
    env: test_env,
    suite: suite,
    protocol: 'tap',
    timeout: test_timeout,
  )
endforeach
