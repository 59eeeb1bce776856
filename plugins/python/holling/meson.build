foreach file : [
  '__init__.py',
  '_agents.py',
  '_c.py',
  '_call.py',
  '_declaration.py',
  '_host.py',
  '_inputs.py',
  '_model.py',
  '_params.py',
  '_random.py',
  '_space.py',
  '_state.py',
  '_view.py',
  '_watchdog.py',
  'py.typed',
]
  product_targets += fs.copyfile(file, install: true, install_dir: python_dir / 'holling')
endforeach
