# SPDX-License-Identifier: GPL-3.0-or-later
"""What a small run costs from Python and from R, against starting a process for it."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from measure import Bench, Line, Report, format_median, require

HERE = Path(__file__).resolve().parent
BINDINGS = HERE.parents[1] / "bindings"
N_CALLS = 100_000
N_ROUNDS = 10


def measure(bench: Bench, language: str, command: list[object], target: float,
            **variables: str) -> Iterator[Line]:
    """The work is in another process, so these are always by the wall clock."""
    folder = bench.programs.resolve().parents[1] / "src/cli"
    words = [folder / "holling", "run", "lotka-volterra", "--set=alpha=0.6", "--until=10"]
    by_process = []
    for _ in range(N_ROUNDS):
        start = time.perf_counter()
        printed = subprocess.check_output(words, text=True)
        by_process.append(1e3 * (time.perf_counter() - start))

    rounds: list[Report] = bench.call([*command, N_ROUNDS, N_CALLS // N_ROUNDS],
                                      PATH=f"{folder}:{os.environ['PATH']}", **variables)
    require(rounds[-1]["prey"] == float(printed.split(",")[-2]), "the last rows differ")

    costs = [1e3 * report["seconds"] for report in rounds]
    yield Line(f"`lotka-volterra` to time 10, from {language}", format_median(costs, " ms"),
               f"a process, {format_median(by_process, ' ms')}", costs, " ms", at_most=target)

    sizes = [report["pages"] * os.sysconf("SC_PAGE_SIZE") / 1e6 for report in rounds]
    yield Line(f"Growth of memory from 10,000 such calls to {N_CALLS:,}, in both processes",
               format_median(sizes, " MB"), "", [sizes[-1] - sizes[0]], " MB", at_most=1)


def python(bench: Bench) -> Iterator[Line]:
    return measure(bench, "Python", [sys.executable, "-B", HERE / "small_runs.py"], 1,
                   PYTHONPATH=str(BINDINGS / "python"))


def r(bench: Bench) -> Iterator[Line]:
    subprocess.run(["R", "CMD", "INSTALL", f"--library={bench.scratch}", BINDINGS / "r"],
                   check=True, capture_output=True)
    return measure(bench, "R", ["Rscript", HERE / "small_runs.R"], 3, R_LIBS=str(bench.scratch))
