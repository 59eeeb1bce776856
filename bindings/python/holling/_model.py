# SPDX-License-Identifier: GPL-3.0-or-later
"""The class that a model file subclasses."""

import inspect
from collections.abc import Mapping, Sequence
from typing import ClassVar

from ._c import _, c
from ._declaration import Holder, list_declarations, require
from ._equations import Equations
from ._random import Random, number_items
from ._view import Layer


class Refusal(Exception):
    """What validate() raises. The window offers a suggested value, such as {"dt": 0.1}."""

    def __init__(self, message: str, suggest: Mapping[str, float] | None = None) -> None:
        super().__init__(message)
        self.suggest = dict(suggest or {})


class Model(Holder):
    """A model: its attributes declare parameters and state, and its methods are the rules.

    Holling owns all the state, and gives each call a new self through which to reach it.
    """

    layers: ClassVar[Sequence[Layer]] = ()

    def __init_subclass__(cls, *, name: str | None = None, duration: float | None = None,
                          time_unit: str | None = None, time_step: str | None = None,
                          citations: Sequence[str] = (), ending: tuple[str, str] | None = None,
                          mean_field: str | None = None, diversity: bool = False,
                          rules: Sequence[str] = ()) -> None:
        """The class's docstring gives the summary and, after a blank line, the description."""
        require(duration is None or duration >= 0, _("the duration cannot be negative"))
        require("__init__" not in vars(cls), _("a Model sets its start in init(), not __init__()"))

        def describe(schema: int) -> None:
            summary, _blank, description = inspect.cleandoc(cls.__doc__ or "").partition("\n\n")
            c.hol_schema_set_name(schema, name or cls.__name__, " ".join(summary.split()))
            c.hol_schema_set_description(schema, " ".join(description.split()) or None)
            has_equations = any(isinstance(item, Equations) for item in list_declarations(cls))
            c.hol_schema_set_time(schema, time_unit or (None if has_equations else "steps"),
                                  100 if duration is None else duration)
            c.hol_schema_set_time_step(schema, time_step)
            for rule in [rules] if isinstance(rules, str) else rules:
                c.hol_schema_add_rule(schema, rule)
            for citation in [citations] if isinstance(citations, str) else citations:
                c.hol_schema_add_citation(schema, citation)
            if ending is not None:
                c.hol_schema_set_ending(schema, *ending)
            if mean_field is not None:
                c.hol_schema_set_mean_field(schema, mean_field)
            for declaration in list_declarations(cls):
                declaration._declare(schema, cls)
            if diversity:
                c.hol_schema_add_diversity(schema)
            for layer in cls.layers:
                layer._declare(schema)

        setattr(cls, "_given_duration", duration)
        setattr(cls, "_describe", staticmethod(describe))

    @staticmethod
    def _describe(schema: int) -> None:
        raise NotImplementedError

    def validate(self) -> None:
        """Checks the parameters against each other, and raises Refusal if they will not do."""

    def init(self) -> None:
        """Makes the state at step 0."""

    def step(self) -> None:
        """Advances the state by one step."""

    @property
    def steps(self) -> int:
        """The number of steps completed, which is 0 all through the first."""
        return int(c.hol_world_get_step(self._call.open()))

    @property
    def time(self) -> float:
        """The model time after the steps completed."""
        return float(c.hol_world_get_time(self._call.open()))

    def has_input(self, name: str) -> bool:
        """Whether a file was given for the Map, Zone, Series or InputTable with this name."""
        return bool(c.hol_world_has_input(self._call.open("read"), str(name)))

    def series_at(self, name: str, time: float) -> float:
        """The value of a Series at another time. Its first and last rows hold beyond its ends."""
        return float(c.hol_world_get_series(self._call.open("read"), str(name), time))

    def random(self, name: str, shape: int | tuple[int, ...] = ()) -> Random:
        """Draws one number, or an array of some shape, from the stream with this name."""
        return Random(self._call, "", name, lambda: number_items(shape))

    def finish(self) -> None:
        """Ends the run when this function returns."""
        c.hol_world_finish(self._call.open("write"))
