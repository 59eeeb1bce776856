#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes what xgettext needs: POTFILES, and data.pot with the texts of files that it cannot read.

With --check, it writes nothing, and fails if either is out of date.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MARKED = re.compile(r'\b(?:N?C?_|g_d[np]gettext2?|ngettext) ?\(|translatable="yes"')
ODE_TEXT = re.compile(r'\b(?:name|summary|time_unit|label|unit|help|group)=(?:"([^"]*)"|(\S+))')


def find(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern))


def read_ode(path: Path) -> Iterator[str]:
    description = []
    for topic, rest in re.findall(r"^#: (\w+) (.*)", path.read_text("utf-8"), re.MULTILINE):
        if topic == "description":
            description.append(rest.strip())
        elif topic != "cite":
            yield from (quoted or bare for quoted, bare in ODE_TEXT.findall(rest))
    yield " ".join(description)


def read_keys(path: Path, keys: str) -> list[str]:
    return re.findall(rf"^(?:{keys})=(.*)", path.read_text("utf-8"), re.MULTILINE)


def read_data() -> Iterator[tuple[Path, str, list[str]]]:
    """Each file, the context in which its texts are looked up, and the texts."""
    for path in find("plugins/*/*.ode"):
        yield path, "model", list(read_ode(path))
    for path in find("plugins/*/*.web"):
        yield path, "model", read_keys(path, "label|summary|description")
    for path in find("plugins/*/*.plugin", "plugins/*/*.plugin.in"):
        yield path, "model", read_keys(path, "Name")
    for path in find("data/examples/*.ini"):
        yield path, "example", read_keys(path, "title|summary|note|name")


def make_template() -> str:
    places: dict[tuple[str, str], dict[str, None]] = {}
    for path, context, texts in read_data():
        for text in filter(None, texts):
            places.setdefault((context, text), {})[str(path.relative_to(ROOT))] = None

    entries = ['msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n']
    for (context, text), paths in places.items():
        escaped = text.replace('"', '\\"')
        entries.append(f'#: {" ".join(paths)}\nmsgctxt "{context}"\nmsgid "{escaped}"\nmsgstr ""\n')
    return "\n".join(entries)


def make_list() -> str:
    sources = find(*(f"{top}/**/*.{end}" for top in ("src", "plugins", "bindings")
                     for end in ("c", "h", "ui", "py")))
    marked = [path for path in sources if MARKED.search(path.read_text("utf-8"))]
    marked += find("data/desktop/*.in")
    return "".join(f"{path.relative_to(ROOT)}\n" for path in marked) + "po/data.pot\n"


def main() -> None:
    for name, text in (("POTFILES", make_list()), ("data.pot", make_template())):
        path = ROOT / "po" / name
        if sys.argv[1:] != ["--check"]:
            path.write_text(text, "utf-8")
        elif path.read_text("utf-8") != text:
            sys.exit(f"po/{name} is out of date; run po/scan.py")


if __name__ == "__main__":
    main()
