# SPDX-License-Identifier: GPL-3.0-or-later
"""The command line, which is the peer of every test here."""

import csv
import io
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[3]
PELTS = ROOT / "data/examples/lynx-hare.csv"
PROGRAM = shutil.which("holling")


def call(*words, **more):
    return subprocess.run([PROGRAM, *map(str, words)], capture_output=True, text=True, **more)


def print_of(*words, **more):
    result = call(*words, **more)
    assert result.returncode == 0, result.stderr
    return result.stdout


def json_of(*words):
    return json.loads(print_of(*words, "--json"))


def assert_same(rows, text):
    """Every bit of every column, in order."""
    header, *lines = csv.reader(io.StringIO(text))
    assert list(rows) == header
    for name, cells in zip(header, zip(*lines), strict=True):
        numbers = [cell.replace("NA", "nan") for cell in cells]
        expected = np.array(cells if rows[name].dtype.kind == "U" else numbers)
        np.testing.assert_array_equal(rows[name], expected.astype(rows[name].dtype), name)
        assert rows[name].shape == expected.shape
