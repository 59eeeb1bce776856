# SPDX-License-Identifier: GPL-3.0-or-later
"""The process that does the work, as src/cli/serve/hol-client.h describes it."""

import contextlib
import os
import select
import shutil
import signal
import struct
import subprocess
import sys
import threading
import time
import warnings
import weakref
from collections.abc import Mapping, Sequence
from typing import Any

from ._keywords import Scratch, spell
from ._packet import Packet

VERSION = "0.1.0"

PROGRESS, NOTE, RESULT, DONE, FAILED, WRONG_CALL, LOST, STALE = range(8)
HEADER = struct.Struct("4i")
CANCEL, GOODBYE = struct.pack("i", 0), struct.pack("i", -1)

SECONDS_BEFORE_PROGRESS = 0.5
SECONDS_TO_STOP = 3


class Error(Exception):
    """Holling failed. `result` is what had been computed, such as a run's first rows, or None."""

    __module__ = "holling"
    result: Any = None


class UsageError(Error, ValueError):
    """A wrong call: an unknown name, a value out of range, or a size past a limit."""

    __module__ = "holling"


class Note(UserWarning):
    """What the command line would say on standard error."""


class Lost(Error):
    pass


class Stale(Error):
    pass


FAILURES = {FAILED: Error, WRONG_CALL: UsageError, LOST: Lost, STALE: Stale}


class ProgressLine:
    def __init__(self) -> None:
        self._start = time.monotonic()
        self._width = 0

    def show(self, text: str) -> None:
        is_watched = "ipykernel" in sys.modules or sys.stderr is not None and sys.stderr.isatty()
        if text and is_watched and time.monotonic() - self._start > SECONDS_BEFORE_PROGRESS:
            self._width = max(self._width, len(text))
            print(f"\rholling: {text:{self._width}}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':{len('holling: ') + self._width}}\r", end="", file=sys.stderr, flush=True)


def warn(note: str) -> None:
    """Blames the caller's own line."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(note, Note, level)


def dismiss(process: "subprocess.Popen[bytes]", owner: int) -> None:
    assert process.stdin and process.stdout
    if os.getpid() == owner:
        with contextlib.suppress(BrokenPipeError):
            process.stdin.write(GOODBYE)
    process.stdin.close()
    process.stdout.close()

    # In a forked child this returns at once, since the process is not its own.
    try:
        process.wait(SECONDS_TO_STOP)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Engine:
    """Answers one request at a time, and ends when nothing refers to it."""

    def __init__(self) -> None:
        program = shutil.which("holling")
        if program is None:
            raise Error(f"the program \"holling\" is not on PATH; install Holling {VERSION}, "
                        "or add its folder to PATH")

        python = os.environ.get("HOLLING_PYTHON") or sys.executable
        self.lock = threading.RLock()
        self.unwanted: list[str] = []
        self.variables = dict(os.environb)
        self._owner = os.getpid()
        self._is_in_message = False
        self._process = subprocess.Popen(
            [program, "--serve"], bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            env={**os.environ, "HOLLING_PYTHON": python}, start_new_session=True)
        assert self._process.stdin and self._process.stdout
        self._requests = self._process.stdin.fileno()
        self._answers = self._process.stdout.fileno()
        self._poll = select.poll()
        self._poll.register(self._answers, select.POLLIN)
        weakref.finalize(self, dismiss, self._process, self._owner)

        try:
            version = self._receive()[1]
        except EOFError:
            version = None
        if version != VERSION:
            found = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
            raise Error(f"this package is for Holling {VERSION}, but {program} is "
                        f"{found.strip() or 'not working'}; install both from one release")

    @property
    def is_usable(self) -> bool:
        return self._owner == os.getpid() and self._process.poll() is None

    def _read(self, size: int) -> bytearray:
        whole = bytearray(size)
        rest = memoryview(whole)
        while rest:
            n_read = os.readv(self._answers, [rest])
            if n_read == 0:
                raise EOFError
            rest = rest[n_read:]
        return whole

    def _receive(self) -> tuple[int, Any]:
        self._poll.poll()
        self._is_in_message = True
        message, n_tags, n_numbers, n_bytes = HEADER.unpack(self._read(HEADER.size))
        body = self._read(4 * n_tags + 8 * n_numbers + n_bytes)
        self._is_in_message = message >= DONE
        return message, Packet(body, n_tags, n_numbers).read() if n_tags else None

    def _send(self, request: bytes) -> None:
        self._is_in_message = True
        while request:
            request = request[os.write(self._requests, request):]
        self._is_in_message = False

    def _kill(self) -> None:
        if self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _abandon(self) -> None:
        """Lets the work end in good order, so that files are whole and simulations are kept."""
        deadline = time.monotonic() + SECONDS_TO_STOP
        has_ended = False
        try:
            if not self._is_in_message:
                self._send(CANCEL)
                while not has_ended and time.monotonic() < deadline:
                    has_ended = bool(self._poll.poll(100)) and self._receive()[0] >= DONE
        except (EOFError, BrokenPipeError):
            pass
        finally:
            if not has_ended:
                self._kill()

    def _explain_end(self) -> str:
        status = self._process.wait()
        return (f"Holling crashed with signal {signal.Signals(-status).name}" if status < 0
                else f"Holling exited with status {status}")

    def _exchange(self, request: bytes, results: list[Any], notes: list[str]) -> tuple[int, Any]:
        progress = ProgressLine()
        try:
            self._send(request)
            while True:
                message, value = self._receive()
                if message >= DONE:
                    return message, value
                if message == PROGRESS:
                    progress.show(value)
                else:
                    (notes if message == NOTE else results).append(value)
        except (EOFError, BrokenPipeError):
            return FAILED, self._explain_end()
        except BaseException:
            self._abandon()
            raise
        finally:
            progress.clear()

    def ask(self, command: str, operands: Sequence[str], keywords: Mapping[str, Any],
            scratch: Scratch, folder: str | None = None) -> list[Any]:
        words = [folder or os.getcwd(), command, *spell(keywords, scratch), "--", *operands]
        body = os.fsencode("\0".join(words) + "\0")
        if body.count(0) > len(words):
            raise ValueError("embedded null byte")

        results: list[Any] = []
        notes: list[str] = []
        with self.lock:
            ending, text = self._exchange(struct.pack("i", len(body)) + body, results, notes)
        for note in notes:
            warn(scratch.hide(note))
        if ending == DONE:
            return results

        error = FAILURES[ending](scratch.hide(text or ""))
        error.result = results[0] if results else None
        raise error


# Each thread has its own, so that threads work in parallel.
current = threading.local()


def get_engine() -> Engine:
    engine: Engine | None = getattr(current, "engine", None)

    # Any variable may bear on which Holling is found, or on what a model does.
    if engine is None or not engine.is_usable or engine.variables != dict(os.environb):
        engine = current.engine = Engine()
    return engine


def restart() -> None:
    """Has the next call start Holling afresh, to see a new plugin or package, or free memory."""
    current.engine = None


def ask(command: str, operands: Sequence[str], keywords: Mapping[str, Any],
        scratch: Scratch) -> list[Any]:
    try:
        return get_engine().ask(command, operands, keywords, scratch)
    except Stale:
        restart()
    return get_engine().ask(command, operands, keywords, scratch)
