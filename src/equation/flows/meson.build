equation_sources += files(
  'hol-flows-balance.c',
  'hol-flows-cells.c',
  'hol-flows-derive.c',
  'hol-flows-net.c',
  'hol-flows-signs.c',
  'hol-flows-totals.c',
  'hol-flows.c',
  'hol-term-text.c',
  'hol-terms.c',
)
