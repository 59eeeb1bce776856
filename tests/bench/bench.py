# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs Holling and its peers on the same work, and prints the table of docs/performance.md."""

import argparse
import json
import os
import platform
import re
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path

import numpy as np

import peer_fit
import rows_agents
import rows_commands
import rows_chance
import rows_field
import rows_packages
import rows_systems
from measure import Bench, Disagreement, Line, divide, format_median, require


def fit(bench: Bench) -> Iterator[Line]:
    """The starts are near enough to the best fit that a descent finds it from each."""
    defaults = np.array([0.55, 0.028, 0.8, 0.024, 30, 4])
    starts = defaults * np.random.default_rng(1).lognormal(0, 0.1, (20, len(defaults)))
    ours, theirs = [], []

    for _ in range(5):
        report = bench.drive("fit", *starts.ravel())
        seconds, sums = bench.time(lambda: [peer_fit.fit(start) for start in starts])
        require(np.allclose(report["sums"], sums, rtol=1e-5),
                f"the sums of squares are {report['sums']} and {sums}")
        ours.append(1e3 * report["seconds"] / len(starts))
        theirs.append(1e3 * seconds / len(starts))

    yield Line("The lynx and hare fit, for each start", format_median(ours, " ms"),
               f"SciPy, {format_median(theirs, ' ms')}", divide(theirs, ours), at_least=20)


def bifurcation(bench: Bench) -> Iterator[Line]:
    words = ["bifurcate", "rosenzweig-macarthur", "--vary=K=0.3:10", "--set=handling=0.5",
             "--set=efficiency=0.5", "--set=mortality=0.3", "--json"]
    times, outputs = zip(*(rows_commands.time_command(bench, words) for _ in range(7)))

    diagram = json.loads(outputs[0])
    places = [point["parameters"]["K"] for point in diagram["points"]]
    require(len(places) == 2 and np.allclose(places, [6 / 7, 26 / 7], rtol=1e-7, atol=0),
            f"the points are at {places}")
    n_cycles = sum(len(branch["points"]) for branch in diagram["branches"]
                   if branch["kind"] == "cycles")
    yield Line("Rosenzweig-MacArthur's bifurcation diagram", f"{n_cycles} cycles", "", times, " ms",
               at_most=300)


def window(bench: Bench) -> Iterator[Line]:
    command = [Path(__file__).parents[1] / "with-display", bench.programs / "frames"]
    scenes = [
        ("Four default models in the window", 30, ["field", "boom-bust", "wolf-sheep", "mixing"]),
        ("100,000 walkers in the window", 10, ["random-walk walkers=100000"]),
    ]

    for work, target, items in scenes:
        reports = bench.call(command + items, GSK_RENDERER="cairo", GTK_A11Y="none",
                             GSETTINGS_BACKEND="memory", LIBGL_ALWAYS_SOFTWARE="1")
        costs = [report["cpu_ms"] / max(report["frames"], 1) for report in reports]
        rates = [1e6 * report["frames"] / report["microseconds"] for report in reports]
        yield Line(work, format_median(costs, " ms of CPU a frame"), "", rates, " frames/s",
                   at_least=target)


ROWS = {
    "field-4096": rows_field.large,
    "field-threads": rows_field.threaded,
    "field-512": rows_field.small,
    "ode-file": rows_field.typed,
    "split-steps": rows_field.split,
    "invasion": rows_field.invasion,
    "wolf-sheep": partial(rows_agents.wolf_sheep, factor=1, n_steps=100),
    "wolf-sheep-large": partial(rows_agents.wolf_sheep, factor=10, n_steps=10),
    "epidemic": rows_agents.epidemic,
    "random-walk": rows_agents.walk,
    "individuals": rows_chance.individuals,
    "flows": rows_chance.flows,
    "lattice": rows_chance.lattice,
    "particles": rows_chance.particles,
    "dense": rows_systems.dense,
    "chain": rows_systems.chain,
    "equilibria": rows_systems.equilibria,
    "large-fits": rows_systems.large_fits,
    "fit": fit,
    "bifurcation": bifurcation,
    "start": rows_commands.start,
    "sweep": rows_commands.sweep,
    "python": rows_packages.python,
    "r": rows_packages.r,
    "scaling": rows_agents.scaling,
    "crowding": rows_agents.crowding,
    "window": window,
}


def describe_machine(clock: str) -> str:
    found = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    peers = ", ".join(f"{name} {version(name)}" for name in ("NumPy", "Numba", "SciPy", "Mesa"))
    return (f"{found[1] if found else platform.machine()}, {rows_field.N_PROCESSORS} processors;"
            f" {'wall' if clock == 'wall' else 'CPU'} time, with a load average of"
            f" {os.getloadavg()[0]:.1f} at the start.\n{peers}.")


def main() -> int:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("--programs", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--clock", choices=("wall", "cpu"), default="wall",
                        help="CPU time is steadier on a busy machine")
    parser.add_argument("rows", nargs="*", metavar="ROW", help="of " + ", ".join(ROWS))
    args = parser.parse_args()
    status = 0

    for name in set(args.rows) - set(ROWS):
        parser.error(f"there is no row {name}; choose from {', '.join(ROWS)}")

    print(describe_machine(args.clock), "", Line.HEADER, sep="\n", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.programs, Path(scratch), args.clock)
        for name in args.rows or ROWS:
            try:
                for line in ROWS[name](bench):
                    print(line, flush=True)
            except Disagreement as fault:
                print(f"{name}: {fault}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
