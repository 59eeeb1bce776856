foreach name : ['machine', 'neighbours', 'random', 'schema', 'shortcuts', 'table', 'walkers']
  test_programs += [['holling', name, files('test-@0@.c'.format(name)), [test_dep]]]
endforeach
