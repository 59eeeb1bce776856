solver_sources += files(
  'hol-dice.c',
  'hol-excerpt.c',
  'hol-hops.c',
  'hol-lanes.c',
  'hol-lattice.c',
  'hol-leap.c',
  'hol-reactor.c',
  'hol-sum-tree.c',
  'hol-thinner.c',
  'hol-weather.c',
)
