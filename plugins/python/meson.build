python = import('python').find_installation(get_option('python'), required: false)
if not python.found()
  subdir_done()
endif

python_dir = plugin_dir / 'python'

configure_file(
  input: 'python.plugin.in',
  output: 'python.plugin',
  configuration: {
    'PROGRAM': python.full_path(),
    'HOME': python.get_variable('prefix'),
    'LIBRARY': python.get_variable('INSTSONAME'),
  },
  install_dir: python_dir,
)

product_targets += shared_module(
  'bridge',
  files('bridge-agents.c', 'bridge-plugin.c', 'bridge-random.c'),
  kwargs: plugin_options,
  install_dir: python_dir,
)
product_targets += fs.copyfile('holling_python.py', install: true, install_dir: python_dir)
product_targets += fs.copyfile('holling_worker.py', install: true, install_dir: python_dir)

subdir('holling')
