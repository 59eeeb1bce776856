product_targets += shared_module(
  'landscape',
  files('landscape.c', 'deer.c', 'fractal.c', 'land.c', 'migration.c', 'rules.c', 'wolves.c'),
  kwargs: plugin_options,
  install_dir: plugin_dir / 'landscape',
)
product_targets += fs.copyfile(
  'landscape.plugin',
  install: true,
  install_dir: plugin_dir / 'landscape',
)
