#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Prints each name that a script or a Python model may rely on, one to a line."""

import inspect
import json
import re
import subprocess
from collections.abc import Iterator

import holling

MODEL_PARTS = ["parameters", "presets", "observables", "grids", "tables", "tools", "display"]


def ask(*arguments: str) -> str:
    return subprocess.check_output(["holling", *arguments], encoding="utf-8")


def list_options() -> Iterator[str]:
    for command in re.findall(r"^  (?!holling)([a-z]+) ", ask("--help"), re.MULTILINE):
        for options in re.findall(r"^  (?:(-.), )?(--[a-z-]+)", ask(command, "-h"), re.MULTILINE):
            yield from (f"holling {command} {option}" for option in options if option)


def list_ids() -> Iterator[str]:
    for model in (entry["id"] for entry in json.loads(ask("list", "--json"))):
        description = json.loads(ask("describe", model, "--json"))
        for part in MODEL_PARTS:
            for item in description[part]:
                for name in [f"={option}" for option in item.get("options", [])] or [""]:
                    yield f"{model} {part} {item['id']}{name}"


def list_python(path: str, thing: object) -> Iterator[str]:
    yield path
    if inspect.isfunction(thing):
        for place, parameter in enumerate(inspect.signature(thing).parameters.values()):
            by_place = parameter.kind == parameter.POSITIONAL_OR_KEYWORD
            yield f"{path} {parameter.name}" + (f" at {place}" if by_place else "")
    elif inspect.isclass(thing) and thing.__module__.startswith("holling"):
        for name, member in inspect.getmembers(thing):
            member = getattr(member, "__func__", member)
            is_constructor = name in ("__init__", "__init_subclass__")
            is_own = inspect.isfunction(member) and member.__module__.startswith("holling")
            if is_own if is_constructor else not name.startswith("_"):
                yield from list_python(f"{path}.{name}", member)


print(*list_options(), *list_ids(), sep="\n")
for public in holling.__all__:
    print(*list_python(f"holling.{public}", getattr(holling, public)), sep="\n")
