# SPDX-License-Identifier: GPL-3.0-or-later
"""A run that a script steps by hand."""

import copy
import itertools
import os
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from numpy.typing import NDArray

from ._commands import Name
from ._engine import Engine, Error, Lost, Stale, get_engine, restart
from ._keywords import Scratch, format_item
from ._results import Rows

ids = itertools.count()


class Change(NamedTuple):
    verb: str
    operand: str
    keywords: dict[str, Any]


class Simulation:
    """A model at step 0, with the keywords of run() that say how it starts.

    world["prey"] is an observable's value now. A call that fails or is interrupted leaves it as it
    was. It can be pickled, and used in another process, which first computes it again.
    """

    _engine: Engine | None = None

    def __init__(self, model: Name, **options: Any) -> None:
        self._id = str(next(ids))
        self._history: list[tuple[Change, int]] = []  # with how often each was repeated
        self._n_changes = 0
        self._folder = os.getcwd()  # where its files are, whenever it is computed again
        self._state: dict[str, Any] = {}

        change = Change("start", os.fspath(model), copy.deepcopy(options))
        self._state = self._start(change)
        self._remember(change)

    def _send(self, change: Change, n_changes: int) -> list[Any]:
        assert self._engine
        unwanted = self._engine.unwanted
        with self._engine.lock, Scratch() as scratch:
            keywords = {**change.keywords, "unwanted": [unwanted.pop() for _ in unwanted[:]]}
            operands = [change.verb, self._id, str(n_changes), change.operand]
            folder = self._folder if os.path.isdir(self._folder) else None
            return self._engine.ask("simulation", operands, keywords, scratch, folder)

    def _start(self, change: Change) -> Any:
        self._engine = get_engine()
        try:
            return self._send(change, 0)[-1]
        except Stale:
            restart()
        self._engine = get_engine()
        return self._send(change, 0)[-1]

    def _replay(self) -> None:
        state = self._start(self._history[0][0])
        changes = (change for change, count in self._history[1:] for _ in range(count))
        for n_changes, change in enumerate(changes, 1):
            state = self._send(change, n_changes)[-1]
        if state["fingerprint"] != self._state["fingerprint"]:
            self._release()
            raise Error("this simulation had to be computed again, and came out differently; "
                        "its model or inputs have changed, or the model is not repeatable")

    def _ask(self, change: Change) -> list[Any]:
        try:
            if self._engine is not None and self._engine.is_usable:
                return self._send(change, self._n_changes)
        except Lost:
            pass
        self._replay()
        return self._send(change, self._n_changes)

    def _remember(self, change: Change) -> None:
        if change.verb == "step" and self._history[-1][0] == change:
            self._history[-1] = change, self._history[-1][1] + 1
        else:
            self._history.append((change, 1))
        self._n_changes += 1

    def _change(self, verb: str, **keywords: Any) -> Any:
        change = Change(verb, "", keywords)
        results = self._ask(change)
        self._remember(change)
        self._state = results[-1]
        return results[0]

    def _release(self) -> None:
        if self._engine is not None:
            self._engine.unwanted.append(self._id)
        self._engine = None
        self._id = str(next(ids))

    def step(self, steps: int | None = None, *, until: float | None = None,
             every: int | None = None) -> Rows:
        """Takes one step, or so many, or goes to a time, and returns the new rows."""
        if steps is None and until is None:
            steps = 1
        texts = {name: format_item(value) for name, value
                 in (("steps", steps), ("until", until), ("every", every)) if value is not None}
        return cast(Rows, self._change("step", **texts))

    def set(self, values: Mapping[str, Any] | None = None, /, **more: Any) -> None:
        """Changes live parameters, or the states of a model's equations, all at once."""
        self._change("apply", set=copy.deepcopy({**(values or {}), **more}))

    def use(self, tool: str, x: float, y: float, radius: float | None = None) -> None:
        """Uses one of the model's tools there, as a click in the window does."""
        place = ",".join(format_item(number) for number in (x, y, radius) if number is not None)
        self._change("apply", set=f"{tool}@{place}")

    def fork(self) -> "Simulation":
        """A copy, which goes on as this one would until either is changed."""
        twin = Simulation.__new__(Simulation)
        twin.__setstate__(self.__getstate__())
        self._ask(Change("fork", twin._id, {}))
        twin._engine = self._engine
        return twin

    def grid(self, name: str) -> NDArray[Any]:
        """A copy of a grid, indexed as [y, x], with nan outside the world."""
        return cast(NDArray[Any], self._ask(Change("grid", name, {}))[0])

    def table(self, name: str) -> Rows:
        """A copy of a table of agents."""
        return cast(Rows, self._ask(Change("table", name, {}))[0])

    @property
    def observables(self) -> dict[str, float]:
        """The step, the time and each observable, now."""
        return {name: column.item() for name, column in self._state["row"].items()}

    @property
    def steps(self) -> int:
        """The number of steps completed."""
        return int(self["step"])

    @property
    def time(self) -> float:
        """The model time."""
        return self["time"]

    @property
    def finished(self) -> bool:
        """Whether the model has ended the run, after which steps do nothing."""
        return bool(self._state["finished"])

    def __getitem__(self, name: str) -> float:
        return self.observables[name]

    def __repr__(self) -> str:
        return f"<holling.Simulation of {self._history[0][0].operand} at step {self.steps}>"

    def __getstate__(self) -> dict[str, Any]:
        return {"_history": list(self._history), "_n_changes": self._n_changes,
                "_state": self._state, "_folder": self._folder}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _id=str(next(ids)))

    def __del__(self) -> None:
        if self._engine is not None:
            self._engine.unwanted.append(self._id)
