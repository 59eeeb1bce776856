# SPDX-License-Identifier: GPL-3.0-or-later
"""What the commands return."""

import importlib
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Rows(dict[str, NDArray[Any]]):
    """A table: a dict with an array for each column. A missing number is nan."""

    def to_pandas(self) -> Any:
        """The same as a pandas DataFrame."""
        return importlib.import_module("pandas").DataFrame(dict(self))

    def __repr__(self) -> str:
        n_rows = len(next(iter(self.values()), ()))
        width = max(map(len, self), default=0)
        lines = [f"{name:{width}}  {np.array2string(column, 200, threshold=6)}"
                 for name, column in self.items()]
        return "\n".join([f"<holling.{type(self).__name__} of {n_rows} rows>", *lines])


class Illustrated:
    """Shows its figure in a notebook."""

    figure: bytes | None = None
    """The figure as a PNG file, or as SVG or PDF if `plot` named such a file."""

    def _repr_png_(self) -> bytes | None:
        return self.figure if self.figure and self.figure.startswith(b"\x89PNG") else None

    def _repr_svg_(self) -> str | None:
        return self.figure.decode() if self.figure and self.figure.startswith(b"<") else None


class Result(Illustrated, dict[str, Any]):
    """A dict with the members of the command's --json."""


class Equilibria(Illustrated, list[dict[str, Any]]):
    """A list with the items of `holling equilibria --json`."""


class Calibration(Result):
    """The members of `holling calibrate --json`, and the sample of the posterior."""

    posterior: Rows | None = None


class Sweep(Illustrated, Rows):
    """The columns of a sweep's runs.csv, and its other tables."""

    summary: Rows | None = None
    sensitivity: Rows | None = None

    series: dict[int, Rows] | None = None
    """With series=True, the rows of each run that succeeded, by its number."""
