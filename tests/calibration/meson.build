test_programs += [['calibration', 'command', files('test-command.c'), [test_dep, json_dep, slurm_dep]]]
test_programs += [['calibration', 'coverage', files('test-coverage.c'), [test_dep]]]
