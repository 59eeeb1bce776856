# SPDX-License-Identifier: GPL-3.0-or-later
"""The ground that grids cover and agents move on."""

import ctypes

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._c import _, c
from ._declaration import Array, Part, Point, list_declarations, require
from ._params import Choice, Integer, Real
from ._random import Random, number_items


class Space(Part):
    """A space whose sides are parameters. It is square unless given a height.

    It has walls unless torus is True, or is a Choice that is set to "torus".
    """

    def __init__(self, width: Integer | Real, height: Integer | Real | None = None,
                 depth: Integer | Real | None = None, *, torus: bool | Choice = False) -> None:
        super().__init__(None)
        self._sides = [width, width if height is None else height]
        if depth is not None:
            self._sides.append(depth)
        require(all(isinstance(side, (Integer, Real)) for side in self._sides),
                _("the sides of a Space are parameters, as in: size = Integer(50, 1, 1000)"))
        self._axes = "xyz"[:len(self._sides)]
        self._torus = torus
        self._has_map = False  # Only a model that declares one can have cells outside it.

    def _declare(self, schema: int, owner: type) -> None:
        torus = self._torus
        c.hol_schema_set_space(schema, *[*(side._id for side in self._sides), None][:3])
        if torus:
            c.hol_schema_set_torus(schema, torus._id if isinstance(torus, Choice) else None)

    @property
    def size(self) -> Point:
        """The width, height and depth."""
        return Point(*(side._read(self) for side in self._sides))

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of a grid, which is indexed as grid[y, x]."""
        size = self.size
        return int(size.y), int(size.x)

    @property
    def is_torus(self) -> bool:
        torus = self._torus
        return torus._read(self) == "torus" if isinstance(torus, Choice) else bool(torus)

    @property
    def mask(self) -> NDArray[np.bool_]:
        """False in the cells where a map has no data, which are outside the world."""
        def copy() -> NDArray[np.bool_]:
            height, width = self.shape
            address = c.hol_world_get_mask(self._call.open("read"))
            cells = np.array((ctypes.c_bool * (height * width)).from_address(address))
            cells.flags.writeable = False
            return cells.reshape(height, width)

        return self._call.keep("mask", copy)

    @property
    def cell_size(self) -> float:
        """The side of a cell in kilometres: the parameter dx, or else what a map says, or 1."""
        return float(c.hol_world_get_cell_size(self._call.open("read")))

    def random(self, name: str) -> Random:
        """Draws for each cell, from the stream with this name."""
        shape = self.shape
        return Random(self._call, self._id, name, lambda: number_items(shape))

    def disc(self, at: Point, radius: float) -> NDArray[np.bool_]:
        """A mask of the cell that holds a point, and the cells within a radius of that cell."""
        rows, columns = np.indices(self.shape, sparse=True)
        dx = self._shorten(columns - np.floor(at[0]), 0)
        dy = self._shorten(rows - np.floor(at[1]), 1)
        return np.asarray((dx**2 + dy**2 <= radius**2) & (self.mask if self._has_map else True))

    def laplacian(self, grid: ArrayLike) -> Array:
        """The sum of each cell's four neighbours, less four times the cell.

        Nothing flows through a wall, or to a cell that is outside the world.
        """
        cells = np.asarray(grid, np.result_type(np.asarray(grid), np.float32))
        if not self._has_map:
            return np.asarray(self._add_neighbours(cells) - 4 * cells)

        inside = np.where(self.mask, cells, 0)
        n_open = self._add_neighbours(self.mask.astype(cells.dtype))
        return np.asarray((self._add_neighbours(inside) - n_open * inside) * self.mask)

    def _add_neighbours(self, cells: Array) -> Array:
        wider = np.pad(cells, 1, "wrap") if self.is_torus else np.pad(cells, 1, "edge")
        return np.asarray(wider[1:-1, :-2] + wider[1:-1, 2:] + wider[:-2, 1:-1] + wider[2:, 1:-1])

    def _find_cells(self, x: Array, y: Array) -> tuple[Array, ...]:
        cells = (np.floor(y).astype(np.int64), np.floor(x).astype(np.int64))
        return tuple(index % side if self.is_torus else index.clip(0, side - 1)
                     for index, side in zip(cells, self.shape))

    def _shorten(self, offset: Array, axis: int) -> Array:
        side = self.size[axis]
        if self.is_torus and side > 0:
            return np.asarray(offset - side * np.rint(offset / side))
        return offset


def find_space(model: type) -> Space | None:
    spaces = [item for item in list_declarations(model) if isinstance(item, Space)]
    require(len(spaces) <= 1, _("a model has at most one Space"))
    return spaces[0] if spaces else None


def require_space(model: type) -> Space:
    space = find_space(model)
    if space is None:
        raise ValueError(_("this needs the model to have a space, as in: space = Space(size)"))
    return space
