analysis_sources += files(
  'hol-adjustment.c',
  'hol-calibration.c',
  'hol-census.c',
  'hol-cloud.c',
  'hol-consistency.c',
  'hol-marginal.c',
  'hol-odds.c',
  'hol-ridge.c',
  'hol-summaries.c',
  'hol-trials.c',
)
