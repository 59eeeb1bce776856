custom_target(
  output: 'holling.1',
  command: [find_program('manual-page.py'), holling_exe],
  capture: true,
  depends: product_targets,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

doc_dir = get_option('datadir') / 'doc' / meson.project_name()
install_data('../README.md', '../CITATION.cff', '../COPYING', install_dir: doc_dir)
install_data('../data/examples/lynx-hare.csv', install_dir: doc_dir / 'data/examples')
install_subdir(
  meson.current_source_dir(),
  install_dir: doc_dir,
  exclude_directories: 'reference',
  exclude_files: ['manual-page.py', 'meson.build'],
)

# The window's Help finds the manual beside the library, in the build folder too.
own_dir = get_option('libdir') / api_name
install_symlink(
  'manual',
  install_dir: own_dir,
  pointing_to: run_command(
    'realpath', '--canonicalize-missing', '--no-symlinks',
    '--relative-to', get_option('prefix') / own_dir,
    get_option('prefix') / doc_dir / 'docs',
    check: true,
  ).stdout().strip(),
)
run_command(
  'ln', '-sfn', meson.current_source_dir(), meson.project_build_root() / 'src/holling' / api_name / 'manual',
  check: true,
)

if get_option('reference')
  subdir('reference')
endif
