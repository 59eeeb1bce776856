#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""list-functions.py OBJDUMP PREFIX:LIBRARY…

Prints a line for hol-stubs.S for each function of a library whose name has the prefix.
"""

import re
import subprocess
import sys
from pathlib import Path

SONAME = re.compile(r"^\s*SONAME\s+(\S+)", re.MULTILINE)
FUNCTION = re.compile(r" g +DF \.text\s.* (\w+)$", re.MULTILINE)
# libepoxy has a variable for each function of OpenGL, which points to it.
POINTER = re.compile(r" g +DO \.data\s.* (epoxy_e?gl\w+)$", re.MULTILINE)


def main() -> None:
    objdump, *libraries = sys.argv[1:]

    for prefix, library in (text.split(":", 1) for text in libraries):
        if not Path(library).is_file():
            continue
        listing = subprocess.check_output([objdump, "-p", "-T", library], text=True)
        for soname in SONAME.findall(listing):
            for macro, pattern in ("function", FUNCTION), ("pointer", POINTER):
                for name in sorted(set(pattern.findall(listing))):
                    if name.startswith(prefix):
                        print(f'{macro} {name}, "{soname}"')


if __name__ == "__main__":
    main()
