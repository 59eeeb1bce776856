foreach name : ['fit', 'large', 'likelihood', 'coverage', 'one-path', 'recovery', 'overlay', 'particles']
  test_programs += [['fit', name, files('test-@0@.c'.format(name), 'hol-test-fit.c'), [test_dep]]]
endforeach
