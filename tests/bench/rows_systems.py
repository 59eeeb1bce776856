# SPDX-License-Identifier: GPL-3.0-or-later
"""Large systems of equations: solving them, finding their equilibria, and fitting them."""

import json
from collections.abc import Iterator

import numpy as np

from measure import Bench, Line, Report, divide, format_median, require
from peer_systems import Chain, Community, Survey
from rows_commands import time_command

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


def equilibria(bench: Bench) -> Iterator[Line]:
    system = Community.draw(100)
    path = bench.scratch / "system.ode"
    path.write_text(system.write(END))
    runs = [time_command(bench, ["equilibria", str(path), "--json"]) for _ in range(3)]
    found = json.loads(runs[0][1])

    for point in found:
        state = np.array([point["state"][f"x{i}"] for i in range(100)])
        present = state != 0
        require(np.allclose(state[present], np.linalg.solve(
            system.interactions[present][:, present], -system.growth[present]), rtol=1e-8),
            "a point is no equilibrium")
        jacobian = (state[:, None] * system.interactions
                    + np.diag(system.growth + system.interactions @ state))
        require(np.allclose(sorted(value[0] for value in point["eigenvalues"]),
                            np.sort(np.linalg.eigvals(jacobian).real), atol=1e-7),
                "the eigenvalues differ")
    require(all(found[0]["state"].values()), "the equilibrium of all the species is missing")
    yield Line("`equilibria` of 100 species", f"{len(found)} found", "",
               [milliseconds / 1e3 for milliseconds, _ in runs], " s", at_most=10)


def fit(bench: Bench, survey: Survey, logs: np.ndarray, noise: str) -> tuple[float, Report]:
    model, table = bench.scratch / "survey.ode", bench.scratch / "survey.csv"
    model.write_text(survey.model)
    np.savetxt(table, np.column_stack([survey.gap * np.arange(survey.n_rows), np.exp(logs)]),
               fmt="%.12g", delimiter=",", comments="",
               header=",".join(["time", *(f"x{i}" for i in range(logs.shape[1]))]))
    milliseconds, output = time_command(
        bench, ["fit", str(model), str(table), f"--noise={noise}", "--json"])
    report: Report = json.loads(output)
    require(all(estimate["low"] is not None and estimate["high"] is not None
                for estimate in report["parameters"].values()), "an interval is missing")
    return milliseconds / 1e3, report


def check_likelihood(survey: Survey, logs: np.ndarray, report: Report, sigma: float,
                     tau: float) -> None:
    size = logs.shape[1]
    values = {name: estimate["value"]
              for name, estimate in (report["parameters"] | report["initial"]).items()}
    sigmas, taus = (np.array([report["noise"][f"x{i}"][name]["value"] for i in range(size)])
                    for name in ("sigma", "tau"))
    theirs = survey.weigh(logs, values, sigmas, taus)
    require(abs(report["log_likelihood"] - theirs) < 1e-3,
            f"the log-likelihoods are {report['log_likelihood']} and {theirs}")
    require(theirs > survey.weigh(logs, survey.truth, np.full(size, sigma), np.full(size, tau)),
            "the truth is more likely than the estimates")


def large_fits(bench: Bench) -> Iterator[Line]:
    """Each is a whole command: the search from no guess, and every profile interval."""
    for work, survey in (("20 species grown apart", Survey.apart(20)),
                         ("7 species that all interact", Survey.together(7))):
        logs = survey.observe(0, 0.05)
        seconds, report = fit(bench, survey, logs, "observation")
        theirs = survey.find_least_squares(logs)
        require(abs(report["sse"] / theirs - 1) < 1e-5,
                f"the sums of squares are {report['sse']} and {theirs}")
        yield Line(f"A fit of {work}, with `--noise observation`",
                   f"{report['n_estimated']} estimates", "", [seconds], " s", at_most=10)

        logs = survey.observe(0.1, 0.05)
        seconds, report = fit(bench, survey, logs, "both")
        check_likelihood(survey, logs, report, 0.1, 0.05)
        yield Line("The same with both noises, as by default", f"{report['n_estimated']} estimates",
                   "", [seconds], " s", at_most=10)
