product_targets += shared_module(
  'metapopulation',
  files('chances.c', 'metapopulation.c', 'rules.c', 'survey.c', 'turnover.c'),
  kwargs: plugin_options,
  install_dir: plugin_dir / 'metapopulation',
)
product_targets += fs.copyfile(
  'metapopulation.plugin',
  install: true,
  install_dir: plugin_dir / 'metapopulation',
)
