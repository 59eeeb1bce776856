# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes arguments as the words of src/cli/serve/hol-keywords.h, with data in scratch files."""

import csv
import datetime
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

SEPARATOR = "\x1f"
TRUE, FALSE = "\x1etrue", "\x1efalse"


class Scratch:
    """A temporary folder, which is made only if it is used."""

    def __init__(self) -> None:
        self._folder: str | None = None

    def __enter__(self) -> "Scratch":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._folder is not None:
            shutil.rmtree(self._folder, ignore_errors=True)

    def name(self, file: str) -> str:
        self._folder = self._folder or tempfile.mkdtemp(prefix="holling-")
        return os.path.join(self._folder, file)

    def hide(self, message: str) -> str:
        return message.replace(self._folder + os.sep, "") if self._folder else message


def format_cell(value: Any) -> str:
    if isinstance(value, np.datetime64):
        value = value.astype("datetime64[us]").item()
    if value is None or str(value) in ("nan", "NaT", "<NA>") or value is np.ma.masked:
        return "NA"
    if isinstance(value, (bool, np.bool_)):
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return format_item(value)


def format_item(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, (bool, np.bool_)):
        return TRUE if value else FALSE
    if isinstance(value, (float, np.floating)):
        return repr(float(value)).removesuffix(".0")
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    return "" if value is None else str(value)


def is_table(value: Any) -> bool:
    return (isinstance(value, Mapping) or hasattr(value, "columns") or hasattr(value, "to_frame")
            or isinstance(value, np.ndarray) and value.dtype.names is not None)


def list_columns(table: Any) -> list[tuple[Any, Any]]:
    if isinstance(table, np.ndarray):
        return [(name, table[name]) for name in table.dtype.names or ()]
    if hasattr(table, "to_frame"):
        table = table.to_frame()

    # The index of a pandas frame is data, unless it only numbers the rows.
    if hasattr(table, "reset_index") and (any(table.index.names)
                                          or table.index.dtype.kind not in "iu"):
        table = table.reset_index()
    if hasattr(table, "items"):
        return list(table.items())
    return [(name, table[name]) for name in table.columns]


def write_csv(path: str, rows: Iterable[Iterable[Any]]) -> str:
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(map(format_cell, row) for row in rows)
    return path


def place_table(table: Any, name: str, scratch: Scratch) -> str:
    """Gives the path of a table, after writing it if it is data."""
    if isinstance(table, (str, os.PathLike)):
        return os.fsdecode(table)
    if not is_table(table):
        raise TypeError(f"a table is a path, a data frame or a dict of columns, "
                        f"not {type(table).__name__}")

    names, columns = zip(*list_columns(table) or [("", ())])
    if len(set(map(len, columns))) > 1:
        raise ValueError("the columns of a table must be of one length")
    return write_csv(scratch.name(f"{name}.csv"), [names, *zip(*columns)])


def list_items(value: Any, name: str, scratch: Scratch) -> list[str]:
    if isinstance(value, (str, int, float)) or getattr(value, "ndim", None) == 0:
        return [format_item(value[()] if isinstance(value, np.ndarray) else value)]
    if is_table(value):
        return [place_table(value, name, scratch)]
    if getattr(value, "ndim", None) == 2:
        return [write_csv(scratch.name(f"{name}.csv"), np.asanyarray(value))]
    return [format_item(item) for item in (value if isinstance(value, Iterable) else [value])]


def spell(keywords: Mapping[str, Any], scratch: Scratch) -> Iterator[str]:
    for keyword, value in keywords.items():
        name = keyword.rstrip("_")
        if value is None:
            continue

        # Numbers by name may also come as a pandas Series, such as a row of a frame.
        is_named = isinstance(value, Mapping) or hasattr(value, "to_frame") and (
            value.index.dtype.kind == "O")
        if not is_named or name == "points":
            yield SEPARATOR.join([name, "", *list_items(value, name, scratch)])
            continue

        for place, (key, item) in enumerate(value.items()):
            if name == "at" and isinstance(item, Mapping):
                yield from spell({name: {f"{key}:{target}": item[target] for target in item}},
                                 scratch)
                continue

            items = list_items(item, f"{name}-{place + 1}", scratch)
            if not items:
                raise ValueError(f"{keyword} has no value for {key}")
            yield SEPARATOR.join([name, str(key), *items])
