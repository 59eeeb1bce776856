# SPDX-License-Identifier: GPL-3.0-or-later
"""Makes the user's Python one of Holling's workers, so that a model has all its packages.

The arguments are the worker's program, and then that program's. This file must parse in old
versions of Python, to be able to say that they are too old.
"""

import ctypes
import importlib
import os
import sys


def find_lack() -> str:
    if sys.version_info < (3, 10):
        return "is older than Python 3.10"
    try:
        importlib.import_module("numpy")
    except ImportError as error:
        return "cannot import NumPy ({})".format(error)
    return ""


def give_way(lack: str) -> None:
    """An environment may be active for other reasons than this model, as conda's base is."""
    if os.environ.get("HOLLING_PYTHON"):
        sys.exit("holling: {} {}, so it cannot run a model".format(sys.executable, lack))

    # A sweep's many workers, which do not translate, have nothing to add.
    if "--translate" in sys.argv:
        print("holling: {} {}, so the model runs in the system's Python".format(
            sys.executable, lack), file=sys.stderr, flush=True)
    os.execv(sys.argv[1], sys.argv[1:])


def serve() -> int:
    words = [os.fsencode(word) for word in sys.argv[1:]]
    library = ctypes.CDLL(os.path.realpath(sys.argv[1] + ".so"))
    del sys.argv[1:]

    from holling import _host

    # Standard output carries results, which a model's print() must not spoil.
    sys.stdout = sys.stderr
    _host.register_plugin()
    return int(library.hol_service_run(len(words), (ctypes.c_char_p * len(words))(*words),
                                       _host.READ))


if __name__ == "__main__":
    lack = find_lack()
    if lack:
        give_way(lack)
    sys.exit(serve())
