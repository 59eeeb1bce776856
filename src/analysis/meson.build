analysis_sources = files('hol-date.c', 'hol-mark.c', 'hol-populations.c', 'hol-regression.c', 'hol-series.c')
analysis_deps = [gsl_dep, host_dep]
subdir('bifurcation')
subdir('calibration')
subdir('experiment')
subdir('fit')
subdir('gdal')
subdir('phase')
subdir('statistics')
subdir('table')

analysis_lib = static_library('analysis', analysis_sources, dependencies: analysis_deps)
analysis_dep = declare_dependency(link_with: analysis_lib, dependencies: analysis_deps)
