# SPDX-License-Identifier: GPL-3.0-or-later
"""The rows on agents. The peers draw other random numbers, so they must agree as samples do."""

import math
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import peer_epidemic
import peer_walk
import peer_wolf_sheep
from measure import Bench, Line, Report, divide, format_median, require

N_SEEDS = 12  # of Holling, for each of Mesa
MAX_DEVIATIONS = 5

MEADOW = {"width": 100, "height": 100, "initial_sheep": 1000, "initial_wolves": 500}
MEADOW_RATES = {"grass_regrowth_time": 10, "sheep_reproduce": 0.4, "wolf_reproduce": 0.2,
                "sheep_gain_from_food": 5, "wolf_gain_from_food": 13}

EPIDEMIC = {"size": 100, "population": 5000, "first_cases": 500, "speed": 0.5, "reach": 1.5,
            "transmission": 0.02, "recovery": 0.03}

# For each model: the settings that grow with its size, the others, and the steps to take.
SCALED = {
    "wolf-sheep": (MEADOW, MEADOW_RATES, 100),
    "boom-bust": ({"width": 200, "height": 200, "initial_sheep": 1280, "initial_wolves": 256},
                  {}, 50),
    "grassland": ({"width": 240, "height": 240, "rabbit_start": 2700, "fox_start": 360,
                   "hawk_start": 225}, {}, 30),
    "pursuit": ({"width": 1000, "height": 700, "den_size": 700, "initial_birds": 10000,
                 "initial_cats": 800, "initial_snakes": 800}, {}, 4),
    "mixing": ({"width": 256, "height": 256}, {}, 4),
    "random-walk": ({"walkers": 100000}, {}, 100),
}
# For each model: the numbers of animals, which grow while the world stays as it is, and as above.
CROWDED = {
    "wolf-sheep": ({"initial_sheep": 10000, "initial_wolves": 1000}, {"width": 3, "height": 3}, 3),
    "boom-bust": ({"initial_sheep": 4000, "initial_wolves": 800}, {"width": 20, "height": 20}, 3),
}
LENGTHS = {"width", "height", "den_size"}


def enlarge(settings: dict[str, float], factor: int) -> dict[str, float]:
    """As many times the area and the agents, at the same density."""
    return {name: round(value * (math.sqrt(factor) if name in LENGTHS else factor))
            for name, value in settings.items()}


def require_alike(reports: list[Report], counts: list[dict[str, int]], peer: str) -> None:
    for name in counts[0]:
        sample = [report[name] for report in reports]
        error = statistics.stdev(sample) * math.sqrt(1 / len(counts) + 1 / len(sample))
        gap = statistics.mean(count[name] for count in counts) - statistics.mean(sample)
        require(abs(gap) <= MAX_DEVIATIONS * error, f"{peer} ends with {gap:+.0f} {name}")


def wolf_sheep(bench: Bench, factor: int, n_steps: int) -> Iterator[Line]:
    settings = enlarge(MEADOW, factor) | MEADOW_RATES
    ours, theirs, reports, counts = [], [], [], []

    for turn in range(3):
        new = [bench.run("wolf-sheep", settings, n_steps, seed=turn * N_SEEDS + i, every=1)
               for i in range(N_SEEDS)]
        ours.append(1e3 * statistics.mean(report["seconds"] for report in new))
        reports += new

        meadow = peer_wolf_sheep.Meadow(settings, turn)
        theirs.append(1e3 * bench.time(partial(meadow.advance, n_steps))[0])
        counts.append(meadow.count())

    require_alike(reports, counts, "Mesa")
    yield Line(f"`wolf-sheep` at {settings['width']}², {n_steps} steps", format_median(ours, " ms"),
               f"Mesa, {format_median(theirs, ' ms')}", divide(theirs, ours), at_least=500)


def epidemic(bench: Bench) -> Iterator[Line]:
    """A model in the system's Python, whose NumPy may be older than the peer's."""
    n_steps, unit = 60, " ms a step"
    ours, theirs, reports, counts = [], [], [], []

    for seed in range(9):
        reports.append(bench.run(Path(__file__).with_name("epidemic.py"), EPIDEMIC, n_steps,
                                 seed=seed, every=1, HOLLING_PYTHON="", CONDA_PREFIX="",
                                 VIRTUAL_ENV="", OPENBLAS_NUM_THREADS="1"))
        ours.append(1e3 * reports[-1]["seconds"] / n_steps)

        peer = peer_epidemic.Epidemic(EPIDEMIC, seed)
        theirs.append(1e3 * bench.time(partial(peer.advance, n_steps))[0] / n_steps)
        counts.append(peer.counts)

    require_alike(reports, counts, "NumPy")
    yield Line("A Python model of 5,000 agents with a contact search", format_median(ours, unit),
               f"NumPy with `cKDTree`, {format_median(theirs, unit)}", divide(theirs, ours),
               at_least=1.5)


def walk(bench: Bench) -> Iterator[Line]:
    n_walkers, n_steps, unit = 1_000_000, 60, " M steps/s"
    ours, theirs = [], []

    for seed in range(5):
        report = bench.run("random-walk", {"walkers": n_walkers}, n_steps, seed=seed)
        ours.append(n_walkers * n_steps / report["seconds"] / 1e6)

        walkers = peer_walk.Walkers(n_walkers, seed)
        theirs.append(n_walkers * n_steps / bench.time(partial(walkers.advance, n_steps))[0] / 1e6)

        squares = walkers.get_squared_displacements()
        require(abs(squares.mean() - report["msd"])
                <= MAX_DEVIATIONS * squares.std() * math.sqrt(2 / n_walkers),
                f"the mean squared displacements are {report['msd']} and {squares.mean()}")

    yield Line("`random-walk`, a million walkers", format_median(ours, unit),
               f"NumPy, {format_median(theirs, unit)}", divide(ours, theirs), at_least=2)


def scaling(bench: Bench) -> Iterator[Line]:
    for model, (sizes, rates, n_steps) in SCALED.items():
        rounds = [[bench.run(model, enlarge(sizes, factor) | rates, n_steps, seed=seed, every=1)
                   for factor in (1, 10)] for seed in range(5)]
        require(all(report["step"] == n_steps for pair in rounds for report in pair),
                f"{model} finished early")

        for name, key, scale, unit, limit in (("Time", "seconds", 1e3, " ms", 13),
                                              ("Memory", "bytes", 1e-6, " MB", 11)):
            small, large = ([pair[i][key] * scale for pair in rounds] for i in range(2))
            yield Line(f"{name} of `{model}` at ten times the size", format_median(large, unit),
                       format_median(small, unit), divide(large, small), at_most=limit)


def crowding(bench: Bench) -> Iterator[Line]:
    for model, (numbers, others, n_steps) in CROWDED.items():
        rounds = [[bench.run(model, enlarge(numbers, factor) | others, n_steps, seed=seed, every=1)
                   for factor in (1, 10)] for seed in range(7)]

        # Ten times the work was done only if ten times the animals are left.
        for name in "sheep", "wolves":
            few, many = (sum(pair[i][name] for pair in rounds) for i in range(2))
            require(9 * few < many < 11 * few, f"{model} ends with {few} and {many} {name}")

        small, large = ([1e3 * pair[i]["seconds"] for pair in rounds] for i in range(2))
        yield Line(f"Time of `{model}` with ten times the animals on"
                   f" {others['width'] * others['height']} cells", format_median(large, " ms"),
                   format_median(small, " ms"), divide(large, small), at_most=15)
