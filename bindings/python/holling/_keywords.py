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

YEARS = range(1500, 2200)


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
    if isinstance(value, datetime.timedelta):
        return format_item(value / datetime.timedelta(days=1))
    if isinstance(value, np.timedelta64):
        return format_item(value / np.timedelta64(1, "D"))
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


def is_data(frame: Any) -> bool:
    """Whether the unnamed index of a pandas frame does more than number its rows."""
    index = frame.index
    if index.dtype.kind not in "iu":
        return True
    if len(frame.columns) == 1 and not np.array_equal(index, range(len(index))):
        return True
    return all(int(label) in YEARS for label in index)


def list_columns(table: Any, has_labels: bool) -> list[tuple[Any, Any]]:
    if isinstance(table, np.ndarray):
        return [(name, table[name]) for name in table.dtype.names or ()]
    if isinstance(table, Mapping):
        indexes = [column.index for column in table.values() if hasattr(column, "reset_index")]
        if not all(index.equals(indexes[0]) for index in indexes):
            raise ValueError("these Series differ in their index; join them in a data frame")
        return list(table.items())
    if hasattr(table, "to_frame"):
        table = table.to_frame()
    if not hasattr(table, "reset_index"):
        return [(name, table[name]) for name in table.columns]

    index = table.index
    has_index = any(index.names) or has_labels and is_data(table)
    levels = [(name or "", index.get_level_values(level)) for level, name in enumerate(index.names)
              if has_index and name not in list(table.columns)]
    return [*levels, *table.items()]


def write_csv(path: str, rows: Iterable[Iterable[Any]], names: Iterable[Any] = ()) -> str:
    with open(path, "w", encoding="utf-8", newline="") as file:
        # In quotes, a name that starts with # is no comment.
        if names:
            csv.writer(file, quoting=csv.QUOTE_ALL).writerow(map(format_cell, names))
        csv.writer(file).writerows(map(format_cell, row) for row in rows)
    return path


def place_table(table: Any, name: str, scratch: Scratch) -> str:
    """Gives the path of a table, after writing it if it is data."""
    if isinstance(table, (str, os.PathLike)):
        return os.fsdecode(table)
    if not is_table(table):
        raise TypeError(f"a table is a path, a data frame or a dict of columns, "
                        f"not {type(table).__name__}")

    names, columns = zip(*list_columns(table, name != "points") or [("", ())])
    if len(set(map(len, columns))) > 1:
        raise ValueError("the columns of a table must be of one length")

    # Only a command's own table can be said to have a header of numbers.
    has_header = name == "table" or any(isinstance(label, str) and label for label in names)
    return write_csv(scratch.name(f"{name}.csv"), zip(*columns), names if has_header else ())


def place_operand(table: Any, options: dict[str, Any], scratch: Scratch) -> str:
    """Places a command's own table, and has the options agree with how data is written."""
    if is_table(table):
        options.setdefault("header", True)
        if isinstance(options.get("where"), Mapping):
            options["where"] = {name: [format_cell(item) for item in np.array(value, object).flat]
                                for name, value in options["where"].items()}
    return place_table(table, "table", scratch)


def list_items(value: Any, name: str, scratch: Scratch) -> list[str]:
    if isinstance(value, (str, int, float)) or getattr(value, "ndim", None) == 0:
        return [format_item(value[()] if isinstance(value, np.ndarray) else value)]
    is_list = getattr(value, "ndim", None) == 1 and not name.startswith(("input", "points"))
    if is_table(value) and not is_list:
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
        is_named = isinstance(value, Mapping) or hasattr(value, "reset_index") and (
            value.ndim == 1 and value.index.dtype.kind == "O")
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
