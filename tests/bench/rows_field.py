# SPDX-License-Identifier: GPL-3.0-or-later
"""The rows on grids. The peers start from Holling's own state, and must end at its own."""

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import peer_field
import peer_waves
from measure import Bench, Line, Report, divide, format_median, require

RATE = " M cells/s"
N_UNTIMED = 8
BYTES_MOVED = 32  # for each cell, by a step that reads four floats and writes four
N_PROCESSORS = len(os.sched_getaffinity(0))

# The peers round differently, and the waves grow that. A rate that is 1% off is well past this.
TOLERANCE = 2e-4


class Race:
    """Holling and its peers on one grid. Each call adds a round to the rates of one side."""

    def __init__(self, bench: Bench, side: int) -> None:
        self.bench = bench
        self.side = side
        self.rates: dict[str, list[float]] = defaultdict(list)
        self.paths = [bench.scratch / "first", bench.scratch / "last"]
        self.ends: dict[int, peer_field.Grids] = {}

    def note(self, name: str, n_steps: int, seconds: float) -> None:
        self.rates[name].append(self.side**2 * n_steps / seconds / 1e6)

    def run(self, n_steps: int, model: object = "field", compiling: str = "always",
            **options: object) -> Report:
        return self.bench.run(model, {"width": self.side, "height": self.side}, n_steps,
                              n_untimed=N_UNTIMED, HOLLING_COMPILE=compiling, **options)

    def holling(self, name: str, n_steps: int, **options: object) -> Report:
        report = self.run(n_steps, **options)
        self.note(name, n_steps, report["seconds"])
        return report

    def prepare(self, *step_counts: int) -> None:
        for n_steps in step_counts:
            self.run(n_steps, grids=self.paths, n_threads=N_PROCESSORS)
            self.start, self.ends[n_steps] = (
                np.fromfile(path, np.float32).reshape(4, self.side, self.side)
                for path in self.paths)

    def peer(self, name: str, n_steps: int, advance: peer_field.Stepper) -> None:
        """The first step is not timed, since it touches memory and may compile."""
        advance(1)
        seconds, end = self.bench.time(lambda: advance(n_steps - 1))
        gap = max(np.abs(ours - theirs).max() for ours, theirs in zip(self.ends[n_steps], end))
        require(gap < TOLERANCE, f"a cell of {name} is {gap} from Holling's")
        self.note(name, n_steps - 1, seconds)

    def numba(self, name: str, n_steps: int, n_threads: int = 1) -> None:
        self.peer(name, n_steps, peer_field.with_numba(self.start, n_threads))

    def numpy(self, n_steps: int) -> None:
        self.peer("NumPy", n_steps, peer_field.with_numpy(self.start))

    def compare(self, work: str, ours: str, theirs: str, target: float | None = None) -> Line:
        return Line(work, format_median(self.rates[ours], RATE),
                    f"{theirs}, {format_median(self.rates[theirs], RATE)}",
                    divide(self.rates[ours], self.rates[theirs]), at_least=target)


def large(bench: Bench) -> Iterator[Line]:
    race = Race(bench, 4096)
    bandwidths, sizes = [], []

    race.prepare(16, 4)
    for _ in range(3):
        sizes.append(race.holling("Holling", 48)["bytes"] / race.side**2)
        race.numba("Numba", 16)
        race.numpy(4)
        race.holling("interpreter", 8, compiling="never")
        stream = bench.drive("stream", 1)
        bandwidths.append(stream["bytes"] / stream["seconds"] / 1e9)

    moved = [rate * BYTES_MOVED / 1e3 for rate in race.rates["Holling"]]
    yield race.compare("`field` at 4096²", "Holling", "Numba", 1.8)
    yield race.compare("`field` at 4096²", "Holling", "NumPy", 20)
    yield race.compare("The interpreter at 4096²", "interpreter", "NumPy", 3)
    yield Line("`field` at 4096², as a share of memory bandwidth", format_median(moved, " GB/s"),
               f"streaming, {format_median(bandwidths, ' GB/s')}",
               [100 * share for share in divide(moved, bandwidths)], "%")
    yield Line("Memory of `field` at 4096², for each cell", "", "", sizes, " B", at_most=40)


def threaded(bench: Bench) -> Iterator[Line]:
    race = Race(bench, 4096)

    race.prepare(16)
    for _ in range(3):
        race.holling("Holling", 48, n_threads=N_PROCESSORS)
        race.numba("Numba", 16, N_PROCESSORS)
    yield race.compare(f"`field` at 4096² on {N_PROCESSORS} threads", "Holling", "Numba", 1.8)


def small(bench: Bench) -> Iterator[Line]:
    race = Race(bench, 512)

    race.prepare(200, 40)
    for _ in range(7):
        compiled = race.holling("Holling", 200)
        race.numba("Numba", 200)
        observed = race.holling("observed", 200, every=1)
        interpreted = race.holling("interpreter", 200, compiling="never")
        race.numpy(40)
        require(compiled["plants"] == observed["plants"] == interpreted["plants"],
                "the evaluators differ")

    yield race.compare("`field` at 512²", "Holling", "Numba", 1)
    yield race.compare("`field` at 512², also taking its means at every step", "observed",
                       "Numba", 1)
    yield race.compare("The interpreter at 512²", "interpreter", "NumPy", 3)


def typed(bench: Bench) -> Iterator[Line]:
    """An equation file cannot start from patches, so both start uniform."""
    race = Race(bench, 512)
    settings = {"width": race.side, "height": race.side}
    n_steps = 600

    for _ in range(7):
        built_in = bench.run("field", settings | {"start": "uniform"}, n_steps,
                             n_untimed=N_UNTIMED, HOLLING_COMPILE="always")
        race.note("`field`", n_steps, built_in["seconds"])
        from_file = race.holling("file", n_steps, model=Path(__file__).with_name("field.ode"))
        require(from_file["r"] == built_in["carnivores"], "field.ode differs from field")
    yield race.compare("The same equations and scheme in an `.ode` file, at 512²",
                       "file", "`field`", 0.9)


def split(bench: Bench) -> Iterator[Line]:
    race = Race(bench, 512)
    n_steps = 30
    peers = {"Numba": True, "Numba with no estimate": False}

    for _ in range(7):
        race.holling("Holling", n_steps, model="rosenzweig-macarthur@field", grids=race.paths)
        first, last = (np.fromfile(path).reshape(2, race.side, race.side) for path in race.paths)

        for name, estimates in peers.items():
            advance = peer_waves.with_numba(first, estimates)
            advance(1)
            seconds, end = bench.time(lambda: advance(n_steps - 1))
            require(np.allclose(end, last, rtol=0, atol=1e-9), f"the cells of {name} differ")
            race.note(name, n_steps - 1, seconds)

    for name in peers:
        yield race.compare("`rosenzweig-macarthur@field` at 512²", "Holling", name, 1)


def invasion(bench: Bench) -> Iterator[Line]:
    """Against a map that is full, and so has nothing to skip."""
    side = 4096

    def run(model: str, share: float, n_steps: int, skipping: str = "") -> Report:
        (report,) = bench.call([bench.programs / "invade", model, side, share, n_steps],
                               HOLLING_COMPILE="always", HOLLING_SKIP=skipping)
        return report | {"rate": side**2 * n_steps / report[bench.clock] / 1e6}

    for model, n_steps in ("logistic@field", 4), ("field", 12):
        tenths, fulls = zip(*((run(model, 0.1, n_steps), run(model, 2, n_steps))
                              for _ in range(3)))
        unskipped = run(model, 0.1, n_steps, "never")
        require(all(unskipped[key] == tenths[0][key] for key in ("hash", "mean")),
                f"skipping changes {model}")
        require(0.09 < tenths[0]["mean"] / fulls[0]["mean"] < 0.11, "the patch is not a tenth")

        ours, theirs = ([report["rate"] for report in reports] for reports in (tenths, fulls))
        yield Line(f"`{model}` on a tenth of a 4096² map", format_median(ours, RATE),
                   f"the full map, {format_median(theirs, RATE)}", divide(ours, theirs), at_least=4)
