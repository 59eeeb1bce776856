# SPDX-License-Identifier: GPL-3.0-or-later
"""How a model is drawn, and the tools that act on the drawing."""

import re
from collections.abc import Callable
from typing import Any, Literal, get_args

from ._agents import Agents, Pairs
from ._c import _, c
from ._declaration import Declaration, Point, get_index, require
from ._params import Integer, Real
from ._state import Grid

Shape = Literal["circle", "triangle", "square", "diamond", "cross", "star", "hexagon", "arrow"]
Where = tuple[str, int]
ToolFunction = Callable[[Any, Point, float], None]


def parse_color(color: str) -> int:
    require(re.fullmatch("#[0-9a-fA-F]{6}", color),
            _("{color!r} is not a colour; write one as '#4f8f3f'").format(color=color))
    return int(color[1:], 16)


class Layer:
    """Draws some state. With where=("sick", 1), only what has that value in that column or grid."""

    def __init__(self, state: Declaration, color: str, label: str | None, where: Where | None):
        require(isinstance(state, Declaration), _("a layer draws a Grid, Agents or Pairs"))
        self._state = state
        self._color = parse_color(color)
        self._label = label
        self._where = where

    def _add(self, schema: int, state: str, label: str) -> object:
        raise NotImplementedError

    def _declare(self, schema: int) -> None:
        layer = self._add(schema, self._state._id, self._label or self._state._label)
        if self._where is not None:
            c.hol_layer_set_filter(layer, str(self._where[0]), self._where[1])


class GridLayer(Layer):
    def __init__(self, grid: Grid, color: str, *, range: tuple[float, float] = (0, 1),
                 label: str | None = None, where: Where | None = None) -> None:
        super().__init__(grid, color, label, where)
        require(range[0] < range[1], _("a range is (low, high)"))
        self._range = range


class Channel(GridLayer):
    """Adds light of one colour for a grid, so that several grids show at once."""

    def _add(self, schema: int, state: str, label: str) -> object:
        layer = c.hol_schema_add_channel_layer(schema, state, label, self._color)
        c.hol_layer_set_range(layer, *self._range)
        return layer


class Ramp(GridLayer):
    """Paints the ground by a grid, from one colour to another. ends names the two in the legend."""

    def __init__(self, grid: Grid, low: str, high: str, *, range: tuple[float, float] = (0, 1),
                 ends: tuple[str, str] | None = None, label: str | None = None,
                 where: Where | None = None) -> None:
        super().__init__(grid, high, range=range, label=label, where=where)
        self._low = parse_color(low)
        self._ends = ends

    def _add(self, schema: int, state: str, label: str) -> object:
        layer = c.hol_schema_add_ramp_layer(schema, state, label, self._low, self._color)
        c.hol_layer_set_range(layer, *self._range)
        if self._ends is not None:
            c.hol_layer_set_end_labels(layer, *self._ends)
        return layer


class Marks(Layer):
    """A mark for each agent. heading names a column of radians, and trail is a number of steps.

    size_by names a column by which each mark's size is multiplied.
    """

    def __init__(self, agents: Agents, color: str, shape: Shape = "circle", *, size: float = 1,
                 heading: str | None = None, trail: int = 0, label: str | None = None,
                 where: Where | None = None, size_by: str | None = None) -> None:
        super().__init__(agents, color, label, where)
        require(size > 0 and trail >= 0, _("size must be more than 0, and trail 0 or more"))
        self._shape = get_index(shape, get_args(Shape))
        self._size = size
        self._size_by = size_by
        self._heading = heading
        self._trail = trail

    def _add(self, schema: int, state: str, label: str) -> object:
        layer = c.hol_schema_add_agent_layer(schema, state, label, self._color, self._shape)
        c.hol_layer_set_size(layer, self._size)
        c.hol_layer_set_size_column(layer, self._size_by)
        c.hol_layer_set_heading(layer, self._heading)
        c.hol_layer_set_trail(layer, self._trail)
        return layer


class Rings(Layer):
    """A circle around each agent, whose radius is a parameter."""

    def __init__(self, agents: Agents, color: str, radius: Real | Integer, *,
                 label: str | None = None, where: Where | None = None) -> None:
        super().__init__(agents, color, label, where)
        require(isinstance(radius, (Real, Integer)), _("the radius of Rings is a parameter"))
        self._radius = radius

    def _add(self, schema: int, state: str, label: str) -> object:
        return c.hol_schema_add_range_layer(schema, state, label, self._color, self._radius._id)


class Links(Layer):
    """A line for each pair."""

    def __init__(self, pairs: Pairs, color: str, *, label: str | None = None) -> None:
        super().__init__(pairs, color, label, None)

    def _add(self, schema: int, state: str, label: str) -> object:
        return c.hol_schema_add_link_layer(schema, state, label, self._color)


class Tool(Declaration):
    def __init__(self, function: ToolFunction, label: str | None, radius: float, continuous: bool):
        super().__init__(label)
        self.apply = function
        self._radius = radius
        self._is_continuous = continuous

    def _declare(self, schema: int, owner: type) -> None:
        handle = c.hol_schema_add_tool(schema, self._id, self._label, self._radius)
        if self._is_continuous:
            c.hol_tool_mark_continuous(handle)


def tool(*, label: str | None = None, radius: float = 0,
         continuous: bool = False) -> Callable[[ToolFunction], Tool]:
    """Makes a method (self, at, radius) a tool. A continuous one acts all along a drag."""
    require(radius >= 0, _("the distance must be 0 or more"))
    return lambda function: Tool(function, label, radius, continuous)
