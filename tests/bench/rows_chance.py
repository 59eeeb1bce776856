# SPDX-License-Identifier: GPL-3.0-or-later
"""The rows with chance in them. The two sides have other draws, so they must agree in law."""

import math
import resource
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.special import logsumexp

import peer_chance
from measure import Bench, Line, divide, format_median, require

EVENTS = " M events/s"
N_ROUNDS = 7
N_ERRORS = 4.5
TIME_STEP = 0.05


def require_no_gap(gaps: np.ndarray, what: str) -> None:
    errors = gaps.mean() / (gaps.std(ddof=1) / math.sqrt(gaps.size))
    require(abs(errors) < N_ERRORS, f"{what} differs by {errors:.1f} standard errors")


def require_same_law(ours: np.ndarray, theirs: np.ndarray, what: str) -> None:
    centre = (ours.mean() + theirs.mean()) / 2
    require_no_gap(ours - theirs, f"the mean of {what}")
    require_no_gap((ours - centre)**2 - (theirs - centre)**2, f"the variance of {what}")


def time_xppaut(bench: Bench, size: float, n_events: int) -> tuple[float, np.ndarray]:
    def read_clock() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter() if bench.clock == "wall" else usage.ru_utime + usage.ru_stime

    start = read_clock()
    end = peer_chance.run_xppaut(size, n_events, bench.scratch)
    return read_clock() - start, end


def individuals(bench: Bench) -> Iterator[Line]:
    """Holling does not count its events. So many are the same for both sides, to a thousandth."""
    model, size, n_steps, n_xppaut = "lotka-volterra@individuals", 1e4, 200, 1_500_000
    random = peer_chance.new_generator(1)
    ours, numba, xppaut = [], [], []

    ends = np.array(bench.drive("seeds", model, "system_size=10", 40, 4000, "prey")["values"])
    expected = [peer_chance.run_mixed(10.0, 40 * TIME_STEP, math.inf, random)[0] for _ in ends]
    require_same_law(ends, np.array(expected), "the prey")
    usual = np.array([peer_chance.run_mixed(size, math.inf, float(n_xppaut), random)[:3]
                      for _ in range(20)])

    for seed in range(N_ROUNDS):
        report = bench.run(model, {"system_size": size}, n_steps, seed=seed, every=1)
        seconds, (*_, n_events) = bench.time(
            lambda: peer_chance.run_mixed(size, n_steps * TIME_STEP, math.inf, random))
        ours.append(n_events / report["seconds"] / 1e6)
        numba.append(n_events / seconds / 1e6)

        seconds, end = time_xppaut(bench, size, n_xppaut)
        require(bool(np.all(abs(end - usual.mean(0)) < 6 * usual.std(0))), f"XPPAUT ends at {end}")
        xppaut.append(n_xppaut / (seconds - time_xppaut(bench, size, 1)[0]) / 1e6)

    for name, theirs, target in ("Numba", numba, 0.6), ("XPPAUT", xppaut, 3):
        yield Line(f"`{model}`", format_median(ours, EVENTS),
                   f"{name}, {format_median(theirs, EVENTS)}", divide(ours, theirs),
                   at_least=target)


def write_community(path: Path, n_species: int) -> Path:
    """All compete with all. Each rests at 1, where it is born and dies at the rate 1.5."""
    lines = []
    for i in range(n_species):
        others = " + ".join(f"{0.5 / (n_species - 1)}*x{j}" for j in range(n_species) if j != i)
        lines += [f"x{i}' = x{i}*(1.5 - x{i} - ({others}))", f"init x{i}=1"]
    path.write_text("\n".join(lines + ["@ dt=1"]))
    return path


def flows(bench: Bench) -> Iterator[Line]:
    def find_rate(n_species: int) -> float:
        size, n_steps = 1000, 2000 // n_species
        path = write_community(bench.scratch / "community.ode", n_species)
        report = bench.run(f"{path}@individuals", {"system_size": size}, n_steps, n_untimed=1)
        require(abs(report["x0"] - 1) < 0.25, f"a species is at {report['x0']}, and not near 1")
        return float(3 * size * n_species * n_steps / report["seconds"] / 1e6)

    few, many = zip(*((find_rate(10), find_rate(32)) for _ in range(N_ROUNDS)))
    yield Line("The cost of an event among 1,056 flows", format_median(many, EVENTS),
               f"110 flows, {format_median(few, EVENTS)}", divide(few, many), at_most=1.5)


def lattice(bench: Bench) -> Iterator[Line]:
    """Numba starts from Holling's cells. The first of its runs compiles, and is not timed."""
    side, size, diffusion, n_steps = 512, 10.0, 0.1, 4
    paths = [bench.scratch / "first", bench.scratch / "last"]
    random = peer_chance.new_generator(1)
    ours, theirs = [], []

    peer_chance.step_lattice(np.ones((2, 8, 8)), size, diffusion, TIME_STEP, random)
    for seed in range(N_ROUNDS):
        report = bench.run("lotka-volterra@lattice", {"width": side, "height": side}, n_steps,
                           seed=seed, grids=paths)
        grids, last = (np.round(size * np.fromfile(path)).reshape(2, side, side) for path in paths)
        seconds, _ = bench.time(
            lambda: [peer_chance.step_lattice(grids, size, diffusion, TIME_STEP, random)
                     for _ in range(n_steps)])
        for name, our_cells, their_cells in zip(("prey", "predators"), last, grids):
            require_same_law(our_cells, their_cells, f"a cell's {name}")
        ours.append(1e3 * report["seconds"] / n_steps)
        theirs.append(1e3 * seconds / n_steps)

    yield Line("`lotka-volterra@lattice` at 512², for each step", format_median(ours, " ms"),
               f"Numba, {format_median(theirs, ' ms')}", divide(theirs, ours), at_least=1)


def particles(bench: Bench) -> Iterator[Line]:
    """The counts are of a chaotic Ricker map, with good and bad years."""
    model = r, phi, sigma, start = math.exp(3.8), 10, 0.3, 1
    n_particles, n_filters, n_rows = 10_000, 8, 100
    random = np.random.default_rng(1)
    levels: list[float] = [start]
    ours, theirs = [], []

    for _ in range(n_rows):
        levels.append(r * levels[-1] * math.exp(random.normal(0, sigma) - levels[-1]))
    counts = random.poisson(phi * np.array(levels))

    for _ in range(N_ROUNDS):
        report = bench.drive("particles", Path(__file__).with_name("ricker.ode"), *model,
                             n_particles, *counts)
        (peer,) = bench.call([bench.programs / "peer-particles", *model, n_particles, n_filters,
                              *counts])
        found = np.array(peer["log_likelihoods"])
        expected = logsumexp(found) - math.log(n_filters)
        error = math.hypot(report["se"], found.std(ddof=1) / math.sqrt(n_filters))
        require(abs(report["log_likelihood"] - expected) < N_ERRORS * error,
                f"the log-likelihoods are {report['log_likelihood']} and {expected}")
        ours.append(n_particles * n_filters * n_rows / report["seconds"] / 1e6)
        theirs.append(n_particles * n_filters * n_rows / peer[bench.clock] / 1e6)

    unit = " M particle-steps/s"
    yield Line("The particle filter, on a Ricker map", format_median(ours, unit),
               f"plain C, {format_median(theirs, unit)}", divide(ours, theirs), at_least=0.5)
