foreach name : ['reference', 'chaos', 'properties', 'awkward', 'commands']
  test_programs += [['bifurcation', name, files(f'test-@name@.c', 'hol-test-diagram.c'), [test_dep, json_dep]]]
endforeach
