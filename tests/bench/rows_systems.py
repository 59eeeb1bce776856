# SPDX-License-Identifier: GPL-3.0-or-later
"""Large systems of equations: solving them, and finding their equilibria."""

from collections.abc import Iterator

from measure import Bench, Line, divide, format_median, require
from peer_systems import Chain, Community

END = 100
N_ROUNDS = 5


def race(bench: Bench, system: Community | Chain) -> tuple[list[float], list[float]]:
    """Milliseconds on each side, after loading, with an output at every unit of time."""
    path = bench.scratch / "system.ode"
    path.write_text(system.write(END))
    ours, theirs = [], []

    for _ in range(N_ROUNDS):
        report = bench.run(path, {}, END, every=1)
        ours.append(1e3 * report["seconds"])
        seconds, solution = bench.time(lambda: system.solve(END))
        theirs.append(1e3 * seconds)

    # By the end it has settled, so the way there is checked too.
    for step, found in (END, report), (2, bench.run(path, {}, 2)):
        error = max(abs(found[f"x{i}"] / value - 1) for i, value in enumerate(solution[step]))
        require(error < 1e-8, f"at time {step} the solutions differ by {error:.1g}")
    return ours, theirs


def dense(bench: Bench) -> Iterator[Line]:
    for work, fastest in ("200 species with dense interactions", 1), ("The same, stiff", 1e4):
        ours, theirs = race(bench, Community.draw(200, fastest))
        yield Line(work, format_median(ours, " ms"), f"`odeint`, {format_median(theirs, ' ms')}",
                   divide(theirs, ours), at_least=0.5)


def chain(bench: Bench) -> Iterator[Line]:
    short, _ = race(bench, Chain.draw(200))
    ours, theirs = race(bench, Chain.draw(2000))
    yield Line("A stiff chain of 2,000 patches, in no order", format_median(ours, " ms"),
               f"`odeint`, told of the band, {format_median(theirs, ' ms')}", divide(theirs, ours))
    yield Line("Its time over that of 200", format_median(ours, " ms"), format_median(short, " ms"),
               divide(ours, short), at_most=15)
