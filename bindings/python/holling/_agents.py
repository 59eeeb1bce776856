# SPDX-License-Identifier: GPL-3.0-or-later
"""Tables of agents, with an array for each column."""

import ctypes
import math
import operator
from typing import Literal, cast, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._c import TYPES, GError, _, c
from ._declaration import (Array, Holder, Measure, Part, Point, Role, Summary, Value, get_index,
                           get_type, list_declarations, require)
from ._random import Random
from ._space import Space, find_space, require_space

Metric = Literal["euclidean", "planar", "chebyshev", "manhattan"]
Rows = NDArray[np.int64]
ID_TYPE = get_type(np.uint64)


def take_message(error: "ctypes._Pointer[GError]") -> str:
    message = bytes.decode(error.contents.message)
    c.g_error_free(error)
    return message


class Table(Part):
    @property
    def _table(self) -> int:
        return int(c.hol_world_get_table(self._call.open("read"), self._id))

    @property
    def _n_rows(self) -> int:
        return int(c.hol_table_get_n_rows(self._table))

    def _get_column(self, name: str, kind: int) -> Array:
        address = c.hol_table_get_column(self._table, name, kind)
        return self._call.lend(f"{self._id}.{name}", address, (self._n_rows,), TYPES[kind])

    @property
    def alive(self) -> NDArray[np.bool_]:
        """A mask that is False for those removed in this function."""
        alive = np.empty(self._n_rows, np.bool_)
        c.bridge_get_alive(self._table, alive)
        return alive

    def _get_living_rows(self, which: ArrayLike) -> Rows:
        """A mask may be short, since there may have been births after it was made."""
        chosen = np.atleast_1d(which)
        if chosen.dtype == np.bool_:
            require(chosen.ndim == 1 and chosen.size <= self._n_rows,
                    _("the mask has more values than {name} has rows").format(name=self._id))
            chosen = np.flatnonzero(chosen)
        require(chosen.size == 0 or (chosen.dtype.kind in "iu" and chosen.min() >= 0),
                _("choose agents by a mask of True and False, or by their rows from 0"))
        rows = chosen.astype(np.int64).ravel()
        return cast(Rows, rows[self.alive[rows]])

    @property
    def count(self) -> int:
        """How many are alive."""
        return int(c.hol_table_count(self._table))

    def reserve(self, count: int) -> None:
        """Makes room for births beyond 7 for each row, plus 65,536. Call it before all else."""
        require(operator.index(count) >= 0, _("the number of births cannot be negative"))
        self._call.open("write")
        error = ctypes.POINTER(GError)()
        if not c.hol_table_reserve(self._table, min(count, 2**63), ctypes.byref(error)):
            raise MemoryError(
                take_message(error).replace("hol_table_reserve", f"{self._id}.reserve"))

    def remove(self, which: ArrayLike) -> None:
        """Kills those in a mask or a list of rows. Their rows stay until the function returns."""
        self._call.open("write")
        rows = self._get_living_rows(which)
        c.bridge_remove(self._table, rows, rows.size)


class Column(Value[Array]):
    """A value for every agent, 0 at first. A column of uint64 holds the ids of other agents.

    With record, its "sum" or "mean" is an observable, named like rabbits_energy.
    """

    def __init__(self, dtype: DTypeLike = np.float32, *, label: str | None = None,
                 unit: str | None = None, record: Summary | None = None) -> None:
        super().__init__(label)
        self._type = get_type(dtype)
        self._measure = Measure(None, unit, record)

    def _declare_in(self, schema: int, agents: "Agents") -> None:
        path = f"{agents._id}.{self._id}"
        c.hol_schema_add_column(schema, agents._id, self._id, self._type)
        c.hol_schema_set_state_label(schema, path, self._label)
        self._measure.declare(schema, path.replace(".", "_"), f"{agents._label}: {self._label}",
                              path)

    def _read(self, holder: Holder) -> Array:
        return cast(Table, holder)._get_column(self._id, self._type)

    def __set__(self, holder: Holder, value: ArrayLike) -> None:
        self._read(holder)[...] = value


class Axis(Column):
    def _read(self, holder: Holder) -> Array:
        agents = cast(Agents, holder)
        call = agents._call
        require(self._id in agents._space._axes, _("the space has no depth"))
        if call.may_change:
            call.before_return[agents] = agents._settle
        return agents._get_column(self._id, agents._position_type)


class Agents(Table):
    """Agents that move freely. Subclass it to give them Columns.

    Their number is recorded, and is a species in the diversity indices unless species is False.
    """

    _position_type = get_type(np.float32)
    x = Axis()
    y = Axis()
    z = Axis()

    def __init__(self, *, label: str | None = None, role: Role | None = None,
                 species: bool = True) -> None:
        super().__init__(label)
        self._measure = Measure(role, None)
        self._is_species = species

    def _declare(self, schema: int, owner: type) -> None:
        self._model = owner
        space = find_space(owner)
        c.hol_schema_add_table(schema, self._id)
        c.hol_schema_set_state_label(schema, self._id, self._label)
        for axis in space._axes if space else "":
            c.hol_schema_add_column(schema, self._id, axis, self._position_type)

        observable = self._measure.declare(schema, self._id, self._label, self._id)
        if self._is_species:
            c.hol_observable_mark_species(observable)
        for column in list_declarations(type(self)):
            require(isinstance(column, Column), _("Agents can declare only Columns"))
            if not isinstance(column, Axis):
                require(not hasattr(Agents, column._id),
                        _("all Agents have {name!r} already; rename the Column")
                        .format(name=column._id))
                cast(Column, column)._declare_in(schema, self)

    @property
    def _space(self) -> Space:
        return self._call.keep("space", lambda: require_space(self._model)._bind(self._call))

    def _settle(self) -> None:
        """Positions that have been lent may have been written at any time since."""
        if self in self._call.before_return:
            c.hol_table_settle(self._table)

    @property
    def ids(self) -> NDArray[np.uint64]:
        """Each agent's id, which is its own for ever."""
        address = c.hol_table_get_ids(self._table)
        return self._call.lend(f"{self._id}.ids", address, (self._n_rows,), TYPES[ID_TYPE], False)

    @property
    def cells(self) -> tuple[Rows, Rows]:
        """An index of the cell under each agent, as in grass[rabbits.cells]."""
        self._settle()
        height, width = self._space.shape
        return (self.y.astype(np.int64).clip(0, height - 1),
                self.x.astype(np.int64).clip(0, width - 1))

    def random(self, name: str) -> Random:
        """Draws for each agent, from the stream with this name."""
        return Random(self._call, self._id, name, lambda: self.ids)

    def shuffled(self, name: str) -> Rows:
        """The rows of the living, in a random order from the stream with this name."""
        n_rows = ctypes.c_uint()
        stream = c.hol_world_get_stream(self._call.open(), str(name))
        address = c.hol_table_shuffle(self._table, stream, ctypes.byref(n_rows))
        return np.array((ctypes.c_uint32 * n_rows.value).from_address(address), np.int64)

    def add(self, count: int = 1, at: Point | None = None, radius: float = 0,
            **columns: ArrayLike) -> Rows:
        """Adds agents anywhere, or within a radius of a point, and returns their rows."""
        first = self._n_rows
        self.reserve(count)
        c.bridge_add(self._table, int(count))
        if at is not None or find_space(self._model):
            centre = None if at is None else (ctypes.c_double * 3)(*at)
            c.bridge_scatter(self._space._call.open(), self._table, first, centre, radius)
        return self._fill_from(first, columns)

    def reproduce(self, which: ArrayLike, **columns: ArrayLike) -> Rows:
        """Adds a copy of each living agent in a mask or a list of rows, and returns their rows."""
        first = self._n_rows
        parents = self._get_living_rows(which)
        self.reserve(parents.size)
        c.bridge_add_copies(self._table, parents, parents.size)
        return self._fill_from(first, columns)

    def _fill_from(self, first: int, columns: dict[str, ArrayLike]) -> Rows:
        for name, value in columns.items():
            require(isinstance(getattr(type(self), name, None), Column),
                    _("{table} has no column {name!r}").format(table=self._id, name=name))
            getattr(self, name)[first:] = value
        return np.arange(first, self._n_rows)

    def move(self, dx: ArrayLike, dy: ArrayLike, dz: ArrayLike | None = None) -> None:
        """Moves every agent, round a torus or as far as the walls, but to no cell without data."""
        x, y = self.x + np.asarray(dx), self.y + np.asarray(dy)
        if self._space._has_map:
            is_open = self._space.mask[self._space._find_cells(x, y)]
            x, y = np.where(is_open, x, self.x), np.where(is_open, y, self.y)
        self.x, self.y = x, y
        if dz is not None:
            self.z = self.z + np.asarray(dz)
        self._settle()

    def hop(self, name: str, weights: ArrayLike = 1, metric: Metric = "chebyshev") -> None:
        """Moves each to its own cell or a neighbour, by a grid of weights and this stream.

        A weight of 0 closes a cell. "chebyshev" has 8 neighbours, and any other metric has 4.
        """
        self._call.open("write")
        grid = np.ascontiguousarray(np.broadcast_to(weights, self._space.shape), np.float32)
        require(np.isfinite(grid).all(), _("the weights must be finite numbers"))
        self._settle()
        c.bridge_hop(self._table, self.random(name)._draws.open(self.ids),
                     get_index(metric, get_args(Metric)), grid)

    def find(self, ids: ArrayLike) -> tuple[Rows, Rows]:
        """The places in a list of ids that name living agents, and the rows of those agents."""
        wanted = np.atleast_1d(np.asarray(ids, np.uint64))
        places = np.flatnonzero(np.isin(wanted, self.ids[self.alive]))
        return places, np.searchsorted(self.ids, wanted[places])

    def in_disc(self, at: Point, radius: float) -> NDArray[np.bool_]:
        """A mask of the living within a distance of a point, on the ground."""
        self._settle()
        dx = self._space._shorten(self.x - self._snap(at[0]), 0)
        dy = self._space._shorten(self.y - self._snap(at[1]), 1)
        return np.asarray(self.alive & (dx**2 + dy**2 <= radius**2))

    def _snap(self, value: float) -> float:
        return value

    def _start_search(self, others: "Agents", within: float,
                      metric: Metric) -> tuple[int, int, int, float]:
        """Gives the first arguments of a search in C."""
        require(isinstance(others, Agents) and self._space._call is others._call,
                _("search among the model's own Agents, such as self.rabbits"))
        require(within >= 0, _("the distance must be 0 or more"))
        self._settle()
        if others is not self:
            others._settle()
        return self._table, others._table, get_index(metric, get_args(Metric)), within

    def nearest(self, others: "Agents", within: float = math.inf,
                metric: Metric = "euclidean") -> tuple[Rows, Rows]:
        """The rows of those that have one of the others in reach, and the rows of their nearest."""
        found = np.empty(self._n_rows, np.int64)
        c.bridge_find_nearest(*self._start_search(others, within, metric), found)
        rows = np.flatnonzero(found >= 0)
        return rows, found[rows]

    def count_near(self, others: "Agents", within: float, metric: Metric = "euclidean") -> Rows:
        """How many of the others are in reach of each agent."""
        counts = np.empty(self._n_rows, np.uint32)
        c.hol_table_count_contacts(*self._start_search(others, within, metric), counts)
        return counts.astype(np.int64)

    def pairs_near(self, others: "Agents", within: float,
                   metric: Metric = "euclidean") -> tuple[Rows, Rows]:
        """The row of an agent and the row of one of the others, for every pair in reach."""
        address, n_pairs, error = ctypes.c_void_p(), ctypes.c_size_t(), ctypes.POINTER(GError)()
        if not c.hol_table_list_contacts(*self._start_search(others, within, metric),
                                         *map(ctypes.byref, (address, n_pairs, error))):
            raise MemoryError(take_message(error))
        try:
            pairs = np.empty((n_pairs.value, 2), np.uint32)
            ctypes.memmove(pairs.ctypes.data, address, pairs.nbytes)
        finally:
            c.g_free(address)
        return pairs[:, 0].astype(np.int64), pairs[:, 1].astype(np.int64)

    def offsets(self, rows: ArrayLike, others: "Agents", their_rows: ArrayLike) -> list[Array]:
        """The shortest move from each of some agents to one of the others: dx, dy and maybe dz."""
        self._settle()
        others._settle()
        return [self._space._shorten(getattr(others, name)[their_rows] - getattr(self, name)[rows],
                                     axis)
                for axis, name in enumerate(self._space._axes)]


class CellAgents(Agents):
    """Agents that live on cells, so that their positions are whole numbers."""

    _position_type = get_type(np.int32)

    def _snap(self, value: float) -> float:
        return math.floor(value)


class Pairs(Table):
    """A relation between agents of any tables, such as who infected whom, by their ids."""

    def __init__(self, *, label: str | None = None) -> None:
        super().__init__(label)

    def _declare(self, schema: int, owner: type) -> None:
        c.hol_schema_add_pairs(schema, self._id)
        c.hol_schema_set_state_label(schema, self._id, self._label)

    @property
    def from_ids(self) -> NDArray[np.uint64]:
        return self._get_column("from", ID_TYPE)

    @property
    def to_ids(self) -> NDArray[np.uint64]:
        return self._get_column("to", ID_TYPE)

    def add(self, from_ids: ArrayLike, to_ids: ArrayLike) -> None:
        firsts, seconds = (np.ascontiguousarray(ids, np.uint64)
                           for ids in np.broadcast_arrays(from_ids, to_ids))
        self.reserve(firsts.size)
        c.bridge_add_pairs(self._table, firsts, seconds, firsts.size)

    def clear(self) -> None:
        self.remove(np.arange(self._n_rows))
