# SPDX-License-Identifier: GPL-3.0-or-later
"""Equations, which Holling solves without calling Python."""

import sys

from ._c import _, c
from ._declaration import Declaration, list_declarations, require


class Equations(Declaration):
    """Equations in the syntax of an .ode file, which advance the state after step().

    They may use the model's parameters, grids and scalars, and what they declare is added to it.
    """

    def __init__(self, text: str) -> None:
        super().__init__(None)
        caller = sys._getframe(1)
        self._origin = caller.f_code.co_filename

        # So that a fault is reported at its line of the file.
        self._text = "\n" * (caller.f_lineno - 1) + text

    def _declare(self, schema: int, owner: type) -> None:
        require(sum(isinstance(item, Equations) for item in list_declarations(owner)) == 1,
                _("a model has one Equations, which holds all of them"))
        length = getattr(owner, "_given_duration")
        options = "" if length is None else f"@ total={float(length)!r}"
        c.hol_schema_set_equations(schema, options + self._text, self._origin)
