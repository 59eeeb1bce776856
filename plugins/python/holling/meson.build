# Models always get this copy of the package, which matches the bridge.
foreach file : [
  '__init__.py',
  '_agents.py',
  '_c.py',
  '_call.py',
  '_commands.py',
  '_declaration.py',
  '_engine.py',
  '_equations.py',
  '_host.py',
  '_inputs.py',
  '_keywords.py',
  '_model.py',
  '_modules.py',
  '_packet.py',
  '_params.py',
  '_random.py',
  '_results.py',
  '_simulation.py',
  '_space.py',
  '_state.py',
  '_view.py',
  '_watchdog.py',
  'py.typed',
]
  product_targets += fs.copyfile(
    meson.project_source_root() / 'bindings/python/holling' / file,
    install: true,
    install_dir: python_dir / 'holling',
  )
endforeach
