# SPDX-License-Identifier: GPL-3.0-or-later
"""A function for each command. Its keywords are the command's options, with _ for -."""

import os
from pathlib import Path
from typing import Any, TypeVar, cast

from ._engine import ask
from ._keywords import Scratch, place_operand
from ._results import Calibration, Equilibria, Result, Rows, Sweep

T = TypeVar("T", Result, Equilibria)
Name = str | os.PathLike[str]

# With any of these, a sweep or a calibration has no results yet.
DEFERRING = "dry_run", "shard", "slurm"


def ask_json(command: str, operands: list[str], options: dict[str, Any], scratch: Scratch) -> Any:
    return ask(command, operands, {**options, "json": True}, scratch)[0]


def read_table(path: Name, scratch: Scratch) -> Rows | None:
    return cast(Rows | None, ask("table", [os.fspath(path)], {}, scratch)[0])


def choose_plot(options: dict[str, Any], scratch: Scratch, by_default: bool = True) -> Path | None:
    plot = options.pop("plot", by_default)
    if plot:
        options["plot"] = Path(scratch.name("figure.png") if plot is True else plot)
    return options.get("plot")


def analyse(kind: type[T], command: str, model: Name | None, table: Any, options: dict[str, Any],
            draws: bool = False) -> T:
    with Scratch() as scratch:
        operands = [] if model is None else [os.fspath(model)]
        if command in ("fit", "stats"):
            operands.append(place_operand(table, options, scratch))
        plot = choose_plot(options, scratch, draws)
        result = kind(ask_json(command, operands, options, scratch))
        result.figure = plot.read_bytes() if plot else None
        return result


def choose_folder(options: dict[str, Any], scratch: Scratch) -> Path:
    if options.get("output") is None:
        if options.get("shard") or options.get("slurm"):
            raise ValueError("shard and slurm need a folder for the results: add output=")
        options["output"] = scratch.name("runs")
    return Path(options["output"])


def defer(command: str, operands: list[str], options: dict[str, Any], scratch: Scratch) -> bool:
    """Prints what the command does, if it is to compute no results here."""
    if not any(options.get(name) for name in DEFERRING):
        return False
    if options.get("plot") is False:
        del options["plot"]
    print(*ask(command, operands, options, scratch), sep="", end="")
    return True


def models() -> list[dict[str, Any]]:
    """Lists the models, as `holling list --json` does."""
    return list(ask_json("list", [], {}, Scratch()))


def describe(model: Name, **options: Any) -> Result:
    """Gives a model's parameters, presets, observables, state, tools and flows."""
    return analyse(Result, "describe", model, None, options)


def run(model: Name, **options: Any) -> Rows:
    """Runs a model, and returns step, time and each observable.

        holling.run("lotka-volterra", set={"alpha": 0.6}, until=50)["prey"]
    """
    with Scratch() as scratch:
        return cast(Rows, ask("run", [os.fspath(model)], options, scratch)[0])


def fit(model: Name, table: Any, **options: Any) -> Result:
    """Fits an ODE to a table, which is a path, a data frame or a dict of columns."""
    return analyse(Result, "fit", model, table, options, draws=True)


def stats(table: Any, **options: Any) -> Result:
    """Describes the populations in a table: their trends, cycles and lags."""
    return analyse(Result, "stats", None, table, options)


def equilibria(model: Name, **options: Any) -> Equilibria:
    """Finds an ODE's equilibria and their stability. With plot=True it draws the phase portrait."""
    return analyse(Equilibria, "equilibria", model, None, options)


def bifurcate(model: Name, **options: Any) -> Result:
    """Follows equilibria and cycles over a range, such as vary={"K": (0.1, 6)}."""
    return analyse(Result, "bifurcate", model, None, options, draws=True)


def lyapunov(model: Name, **options: Any) -> Result:
    """Finds the Lyapunov exponents of an ODE or a map."""
    return analyse(Result, "lyapunov", model, None, options)


def sweep(model: Name | None = None, **options: Any) -> Sweep:
    """Runs a model over seeds and parameters, such as vary={"K": [1, 2, 3]} or {"K": "1:4:31"}.

    With output=FOLDER the results are kept there, and the same call again resumes.
    """
    with Scratch() as scratch:
        operands = [] if model is None else [os.fspath(model)]
        folder = choose_folder(options, scratch)
        if defer("sweep", operands, options, scratch):
            return Sweep()

        plot = choose_plot(options, scratch)
        ask("sweep", operands, options, scratch)
        result = Sweep(read_table(folder / "runs.csv", scratch) or {})
        result.summary = read_table(folder / "summary.csv", scratch)
        result.sensitivity = read_table(folder / "sensitivity.csv", scratch)
        result.figure = plot.read_bytes() if plot else None
        if options.get("series"):
            paths = {int(path.stem): path for path in folder.glob("series/[0-9]*.csv")}
            result.series = {number: read_table(paths[number], scratch) or Rows()
                             for number in sorted(paths)}
        return result


def calibrate(model: Name, table: Any, **options: Any) -> Calibration:
    """Estimates any model's parameters from a table, within ranges such as vary={"r": (0.1, 2)}.

    With output=FOLDER the runs are kept there, and serve later calls.
    """
    with Scratch() as scratch:
        operands = [os.fspath(model), place_operand(table, options, scratch)]
        folder = choose_folder(options, scratch)
        if defer("calibrate", operands, options, scratch):
            return Calibration()

        plot = choose_plot(options, scratch)
        result = Calibration(ask_json("calibrate", operands, options, scratch))
        result.posterior = read_table(folder / "posterior.csv", scratch)
        result.figure = plot.read_bytes() if plot else None
        return result


def report(study: Name, output: Name, **options: Any) -> None:
    """Writes a study up as HTML or Markdown, by the ending of output."""
    with Scratch() as scratch:
        ask("report", [os.fspath(study)], {**options, "output": Path(output)}, scratch)


def read_study(path: Name) -> dict[str, Any]:
    """Gives a study's "note" and "items", with their saved rows. It needs and runs no model."""
    with Scratch() as scratch:
        return dict(ask("study", [os.fspath(path), scratch.name("")], {}, scratch)[0])
