# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads the values that Holling sends, as src/cli/serve/hol-packet.h lays them out."""

import struct
from typing import Any

import numpy as np

from ._results import Rows

NULL, BOOLEAN, INTEGER, REAL, TEXT, ARRAY, OBJECT, TABLE, GRID, TEXTS, FIRST_NUMBERS = range(11)
NUMBER_TYPES = [np.uint8, np.int32, np.int64, np.float32, np.float64]


class Packet:
    def __init__(self, body: bytearray, n_tags: int, n_numbers: int) -> None:
        self._tags = iter(struct.unpack_from(f"{n_tags}i", body))
        self._numbers = np.frombuffer(body, np.float64, n_numbers, 4 * n_tags)
        self._texts = iter(body[4 * n_tags + 8 * n_numbers:].decode().split("\0"))

    def _take(self, count: int) -> Any:
        taken, self._numbers = self._numbers[:count], self._numbers[count:]
        return taken

    def read(self) -> Any:
        tag, count = next(self._tags), next(self._tags)
        if tag >= FIRST_NUMBERS:
            return self._take(count).astype(NUMBER_TYPES[tag - FIRST_NUMBERS])
        if tag in (OBJECT, TABLE):
            members = {next(self._texts): self.read() for _ in range(count)}
            return Rows(members) if tag == TABLE else members
        if tag == REAL:
            return float(self._take(1)[0])
        if tag == TEXT:
            return next(self._texts)
        if tag == INTEGER:
            return int(next(self._texts))
        if tag == BOOLEAN:
            return bool(count)
        if tag == ARRAY:
            return [self.read() for _ in range(count)]
        if tag == GRID:
            return self.read().reshape(count, -1)
        if tag == TEXTS:
            return np.array([next(self._texts) for _ in range(count)], str)
        return None
