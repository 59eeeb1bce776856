# A plugin sees only the installed API, as one built outside the tree does.
plugin_options = {
  'dependencies': holling_dep,
  'gnu_symbol_visibility': 'hidden',
  'install': true,
}

subdir('equations')
subdir('field')
subdir('boom-bust')
subdir('wolf-sheep')
subdir('mixing')
subdir('random-walk')
subdir('pursuit')
subdir('food-web')
subdir('landscape')
subdir('metapopulation')
subdir('python')
