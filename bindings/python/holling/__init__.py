# SPDX-License-Identifier: GPL-3.0-or-later
"""Run, fit and analyse models with Holling, or write one: a file with one subclass of Model."""

from ._agents import Agents, CellAgents, Column, Metric, Pairs
from ._commands import (bifurcate, calibrate, describe, equilibria, fit, lyapunov, models,
                        read_study, report, run, stats, sweep)
from ._declaration import Array, Point, Role
from ._engine import VERSION, Error, Note, UsageError, restart
from ._equations import Equations
from ._inputs import InputTable, Map, Series, Zone
from ._model import Model, Refusal
from ._params import Boolean, Choice, Integer, Preset, Real
from ._random import Random
from ._results import Calibration, Equilibria, Result, Rows, Sweep
from ._simulation import Simulation
from ._space import Space
from ._state import Grid, Scalar, Total, observable
from ._view import Channel, Layer, Links, Marks, Ramp, Rings, Shape, tool

__version__ = VERSION

__all__ = [
    # For writing models
    "Agents", "Array", "Boolean", "CellAgents", "Channel", "Choice", "Column", "Equations", "Grid",
    "InputTable", "Integer", "Layer", "Links", "Map", "Marks", "Metric", "Model", "Pairs", "Point",
    "Preset", "Ramp", "Random", "Real", "Refusal", "Rings", "Role", "Scalar", "Series", "Shape",
    "Space", "Total", "Zone", "observable", "tool",

    # For driving them
    "Calibration", "Equilibria", "Error", "Note", "Result", "Rows", "Simulation", "Sweep",
    "UsageError", "bifurcate", "calibrate", "describe", "equilibria", "fit", "lyapunov", "models",
    "read_study", "report", "restart", "run", "stats", "sweep",
]
