# SPDX-License-Identifier: GPL-3.0-or-later
"""Has each model import the user's own modules afresh, as it would in a process of its own.

An old copy may have been edited since, hold data from a file that has, or keep the state of a run.
"""

import contextlib
import importlib.util
import os
import sys
import time

STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep

fresh_since = time.time()


def get_package(name: str) -> str:
    return name.partition(".")[0]


def is_users_own(name: str, path: object) -> bool:
    return (isinstance(path, str) and "-packages" not in path
            and not path.startswith(STANDARD_LIBRARY) and name != "__main__"
            and get_package(name) not in ("holling", "holling_python")
            and not name.startswith("holling_model_"))


def has_changed(path: str) -> bool:
    try:
        return os.stat(path).st_ctime > fresh_since
    except OSError:
        return True


def remove_old_bytecode(path: str) -> None:
    """Python itself misses an edit that keeps the size, within one second."""
    cached = importlib.util.cache_from_source(path)
    with contextlib.suppress(OSError):
        if os.stat(cached).st_mtime_ns <= os.stat(path).st_mtime_ns:
            os.remove(cached)


def forget_users_own() -> None:
    global fresh_since

    paths = {name: getattr(module, "__dict__", {}).get("__file__")
             for name, module in list(sys.modules.items())}
    own = {name: str(path) for name, path in paths.items() if is_users_own(name, path)}

    # A package with compiled parts may not bear a second import, so only an edit is worth the risk.
    compiled = {get_package(name) for name, path in own.items() if not path.endswith(".py")}
    edited = {get_package(name) for name, path in own.items() if has_changed(path)}
    fresh_since = time.time()
    for name, path in own.items():
        if path.endswith(".py") and get_package(name) not in compiled - edited:
            remove_old_bytecode(path)
            del sys.modules[name]
