# SPDX-License-Identifier: GPL-3.0-or-later
"""Stops a model's function that goes on after its run was cancelled."""

import ctypes
import threading
import time
from collections.abc import Callable

from ._c import c

PERIOD = 0.25

# A function that ends in this time leaves a whole step behind it, so it is left alone.
GRACE_PERIODS = 4


class Interrupted(BaseException):
    """Not an Exception, so that a model's "except Exception" lets it pass."""


class Watch:
    def __init__(self, cancellable: int) -> None:
        self.cancellable = cancellable
        self.n_periods_late = 0


lock = threading.Lock()
condition = threading.Condition(lock)
watches: dict[int, Watch] = {}


def raise_in_thread(thread: int, kind: type[BaseException] | None) -> None:
    """With None, withdraws an exception that has not been raised yet."""
    exception = None if kind is None else ctypes.py_object(kind)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), exception)


def patrol() -> None:
    while True:
        with lock:
            condition.wait_for(lambda: watches)
            for thread, watch in watches.items():
                watch.n_periods_late += c.g_cancellable_is_cancelled(watch.cancellable)
                if watch.n_periods_late > GRACE_PERIODS:
                    raise_in_thread(thread, Interrupted)
        time.sleep(PERIOD)


def start() -> None:
    threading.Thread(target=patrol, name="watchdog", daemon=True).start()


def release(thread: int) -> None:
    with lock:
        # Python 3.11 goes on looking for an exception that was withdrawn. That slows it, and hangs
        # a profiler or debugger, so only one that was raised is withdrawn.
        watch = watches.pop(thread, None)
        if watch is not None and watch.n_periods_late > GRACE_PERIODS:
            raise_in_thread(thread, None)


def run(function: Callable[[], None]) -> None:
    """Calls a function, which is interrupted if the thread's current GCancellable is cancelled."""
    thread = threading.get_ident()
    try:
        with lock:
            watches[thread] = Watch(c.g_cancellable_get_current())
            condition.notify()
        function()
    finally:
        try:
            release(thread)
        except Interrupted:
            release(thread)
