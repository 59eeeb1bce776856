# SPDX-License-Identifier: GPL-3.0-or-later
"""The module that libpeas imports when the first Python model is opened."""

import os
import site
import sys

from gi.repository import GObject  # type: ignore[import]


def use_virtualenv() -> None:
    """One without NumPy cannot run a model, but can lend its packages to the same version."""
    if os.environ.get("VIRTUAL_ENV"):
        version = f"python{sys.version_info.major}.{sys.version_info.minor}"
        n_before = len(sys.path)
        site.addsitedir(os.path.join(os.environ["VIRTUAL_ENV"], "lib", version, "site-packages"))
        sys.path[:] = sys.path[n_before:] + sys.path[:n_before]


def register() -> object:
    from holling import _host

    _host.register_plugin()
    return GObject.type_from_name("HolPythonPlugin")


# Standard output carries results, which a model's print() must not spoil.
sys.stdout = sys.stderr
use_virtualenv()


class Plugin:
    """Tells libpeas which type to make."""

    __gtype__ = register()
