problem_sources = files('hol-test-problems.c')

foreach name : ['chance', 'delays', 'events', 'integrator', 'large', 'properties', 'solutions', 'tables']
  test_programs += [['ode', name, files('test-@0@.c'.format(name)) + problem_sources, [test_dep]]]
endforeach
