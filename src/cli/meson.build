cli_sources = files(
  'hol-arguments.c',
  'hol-calibrate-options.c',
  'hol-calibrate-report.c',
  'hol-command-calibrate.c',
  'hol-command-check.c',
  'hol-command-compare.c',
  'hol-command-describe.c',
  'hol-command-diversity.c',
  'hol-command-equilibria.c',
  'hol-command-fit.c',
  'hol-command-list.c',
  'hol-command-merge.c',
  'hol-command-new.c',
  'hol-command-replay.c',
  'hol-command-run.c',
  'hol-command-stats.c',
  'hol-command-sweep.c',
  'hol-command.c',
  'hol-compare-report.c',
  'hol-compare-study.c',
  'hol-fit-report.c',
  'hol-json.c',
  'hol-output.c',
  'hol-paths.c',
  'hol-plan-options.c',
  'hol-recipe-options.c',
  'hol-run-options.c',
  'hol-run-outputs.c',
  'hol-sweep-options.c',
  'hol-sweep-report.c',
  'hol-table-options.c',
  'hol-work-options.c',
  'hol-work.c',
  'main.c',
)

holling_exe = executable(
  'holling',
  cli_sources,
  template_resources,
  dependencies: [engine_dep, gio_unix_dep, json_dep, render_dep],
  install: true,
  install_rpath: bin_rpath,
)
product_targets += holling_exe

# `holling` looks for the window's program beside itself, as it is once installed.
run_command(
  'ln', '-sfn', '../app/holling-workbench', meson.current_build_dir() / 'holling-workbench',
  check: true,
)
