# SPDX-License-Identifier: GPL-3.0-or-later
"""Whole commands, with their starting up and their workers."""

import csv
import os
import resource
import subprocess
import time
from collections.abc import Iterator
from ctypes.util import find_library

from measure import Bench, Line, divide, format_median, require

ON_DEMAND = ["cairo", "epoxy", "netcdf", "pangocairo-1.0", "sqlite3"]
N_STARTS = 20
N_REPLICATES = 20


def time_command(bench: Bench, words: list[str], n_times: int = 1,
                 **variables: str) -> tuple[float, str]:
    """The mean time of `holling` with these words, in milliseconds, and what it printed."""
    command = [str(bench.programs.parents[1] / "src/cli/holling"), *words]

    def read_clock() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter() if bench.clock == "wall" else usage.ru_utime + usage.ru_stime

    start = read_clock()
    for _ in range(n_times):
        output = subprocess.check_output(command, env=os.environ | variables, text=True,
                                         stderr=subprocess.DEVNULL)
    return 1e3 * (read_clock() - start) / n_times, output


def start(bench: Bench) -> Iterator[Line]:
    """Against the same program, made to load the libraries that it otherwise loads on demand."""
    words = ["run", "logistic", "--steps=1"]
    preloaded = " ".join(str(find_library(name)) for name in ON_DEMAND)
    ours, theirs = [], []

    for _ in range(7):
        lean, lean_output = time_command(bench, words, N_STARTS)
        full, full_output = time_command(bench, words, N_STARTS, LD_PRELOAD=preloaded)
        require(lean_output == full_output, f"the rows are {lean_output} and {full_output}")
        ours.append(lean)
        theirs.append(full)

    yield Line("`holling run logistic --steps 1`", format_median(ours, " ms"),
               f"with every library loaded, {format_median(theirs, ' ms')}", divide(theirs, ours),
               at_least=3)


def sweep(bench: Bench) -> Iterator[Line]:
    """Observing every step also means searching each observable's series for a period."""
    words = ["sweep", "boom-bust", "--steps=300", f"--replicates={N_REPLICATES}", "--jobs=1"]
    times: dict[int, list[float]] = {1: [], 300: []}

    for seed in range(5):
        finals = []
        for every, sample in times.items():
            folder = bench.scratch / f"sweep-{seed}-{every}"
            more = [f"--seed={seed}", f"--every={every}", f"--output={folder}"]
            sample.append(time_command(bench, words + more)[0] / N_REPLICATES)
            with open(folder / "runs.csv", encoding="utf-8") as file:
                finals.append([[text for name, text in run.items() if name.endswith("_final")]
                               for run in csv.DictReader(file) if run["status"] == "ok"])
        require(finals[0] == finals[1] and len(finals[0]) == N_REPLICATES and all(finals[0]),
                "the runs end differently")

    yield Line("A sweep of `boom-bust` at `--every 1`, for each run",
               format_median(times[1], " ms"), f"`--every 300`, {format_median(times[300], ' ms')}",
               divide(times[1], times[300]), at_most=1.3)
