# SPDX-License-Identifier: GPL-3.0-or-later
"""Write a model for Holling in Python: one file, with one subclass of Model."""

from ._agents import Agents, CellAgents, Column, Metric, Pairs
from ._declaration import Array, Point, Role
from ._inputs import InputTable, Map, Series, Zone
from ._model import Model, Refusal
from ._params import Boolean, Choice, Integer, Preset, Real
from ._random import Random
from ._space import Space
from ._state import Grid, Scalar, Total, observable
from ._view import Channel, Layer, Links, Marks, Ramp, Rings, Shape, tool

__all__ = [
    "Agents", "Array", "Boolean", "CellAgents", "Channel", "Choice", "Column", "Grid",
    "InputTable", "Integer", "Layer", "Links", "Map", "Marks", "Metric", "Model", "Pairs", "Point",
    "Preset", "Ramp", "Random", "Real", "Refusal", "Rings", "Role", "Scalar", "Series", "Shape",
    "Space", "Total", "Zone", "observable", "tool",
]
