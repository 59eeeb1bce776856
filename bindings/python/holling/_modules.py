# SPDX-License-Identifier: GPL-3.0-or-later
"""Keeps a process that reads many models from running old copies of the modules they import."""

import os
import sys
import time

STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep

fresh_since = time.time()


def is_users_own(name: str, path: object) -> bool:
    return (isinstance(path, str) and path.endswith(".py") and "-packages" not in path
            and not path.startswith(STANDARD_LIBRARY) and name != "__main__"
            and name.partition(".")[0] not in ("holling", "holling_python")
            and not name.startswith("holling_model_"))


def has_changed(path: str) -> bool:
    try:
        return os.stat(path).st_ctime > fresh_since
    except OSError:
        return True


def forget_if_edited() -> None:
    """Forgets all of the user's own if any has changed, since they may import each other."""
    global fresh_since

    paths = {name: getattr(module, "__dict__", {}).get("__file__")
             for name, module in list(sys.modules.items())}
    own = {name: str(path) for name, path in paths.items() if is_users_own(name, path)}
    if any(map(has_changed, own.values())):
        fresh_since = time.time()
        for name in own:
            del sys.modules[name]
