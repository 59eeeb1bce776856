analysis_sources += files(
  'hol-cycle.c',
  'hol-diversity.c',
  'hol-harmonics.c',
  'hol-period.c',
  'hol-profile.c',
  'hol-repeat.c',
  'hol-samples.c',
  'hol-statistics.c',
  'hol-survey.c',
  'hol-wave.c',
)
