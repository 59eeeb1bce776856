#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads what each command prints for --json with a stricter parser than json-glib has."""

import json
import math
import os
import random
import re
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

HOLLING = os.path.abspath(sys.argv[1])
RANDOM = random.Random(1)


def refuse(constant):
    raise ValueError(f"{constant} is not JSON")


def call(*arguments):
    return subprocess.run([HOLLING, *arguments], stdout=subprocess.PIPE, check=True).stdout


def read(*arguments):
    return json.loads(call(*arguments, "--json").decode("utf-8"), parse_constant=refuse)


def draw(reach):
    """Half are round, since those are the ones that print with no point."""
    digits = RANDOM.choice([RANDOM.randint(1, 9), RANDOM.uniform(1, 10)])
    return float(f"{digits}e{RANDOM.randint(-reach, reach)}")


def write_table(path, columns):
    rows = [[time, *row] for time, row in enumerate(zip(*columns.values()))]
    lines = [",".join(map(str, row)) for row in [["time", *columns], *rows]]
    Path(path).write_text("\n".join(lines) + "\n")


def test_describe():
    values = [1e-8, 1e22, 1e15, 2.0**63, 5e-324, sys.float_info.max, 0.0, 3.0]
    values += [RANDOM.choice([-1, 1]) * draw(300) for _ in range(300)]
    lines = [f"par p{i}={value!r}\n" for i, value in enumerate(values)]
    Path("many.ode").write_text("x'=-x\n" + "".join(lines))

    found = {item["id"]: item["default"] for item in read("describe", "many.ode")["parameters"]}
    assert [found[f"p{i}"] for i in range(len(values))] == values


def test_list():
    models = read("list")
    assert len(models) > 5
    for model in models:
        assert read("describe", model["id"])["id"] == model["id"]


def test_stats():
    columns = {f"n{i}": sorted(draw(300) for _ in range(4)) for i in range(100)}
    write_table("wide.csv", columns)

    found = read("stats", "wide.csv")["columns"]
    for name, values in columns.items():
        assert (found[name]["min"], found[name]["max"]) == (values[0], values[-1])


def test_equilibria():
    for rate in [1e-8] + [draw(12) for _ in range(10)]:
        Path("rest.ode").write_text(f"x'={rate!r}*(1-x)\ninit x=2\n")
        (found,) = read("equilibria", "rest.ode")
        assert math.isclose(found["eigenvalues"][0][0], -rate, rel_tol=1e-6)


def test_fit_and_compare():
    for size in [1e-8] + [draw(12) for _ in range(5)]:
        write_table("grown.csv", {"x": [size * math.exp(time / 10) for time in range(12)]})
        Path("grow.ode").write_text(f"x'=r*x\npar r=0.2\ninit x={size!r}\n")

        fit = read("fit", "grow.ode", "grown.csv", "--fix", f"x={size!r}")
        assert fit["initial"]["x"]["value"] == size
        (item,) = read("compare", "grown.csv", "--time-scale", f"grown.csv={size!r}")
        assert item["time_scale"] == size


def test_calibrate():
    write_table("tiny.csv", {"x": [1e-8 * math.exp(time / 10) for time in range(12)]})
    Path("tiny.ode").write_text("x'=r*x\npar r=0.2\ninit x=1e-8\n@ dt=1\n")

    found = read("calibrate", "tiny.ode", "tiny.csv", "--vary=x=1e-9:1e-7:log", "--set=r=0.1",
                 "--samples=500", "-o", "tiny")
    assert found["parameters"]["x"]["low"] < 1e-8 < found["parameters"]["x"]["high"]


def test_texts():
    name = 'a"\\\t\x1f\x7fé'
    write_table(name + "\udcff.csv", {"x": [1, 2, 4, 8]})
    (item,) = read("compare", name + "\udcff.csv")
    assert item["item"] == name + "\ufffd.csv"


def test_bifurcations():
    for size in [1e-8] + [draw(12) for _ in range(5)]:
        Path("edge.ode").write_text(f"x'=x*(p-{size!r}-x)\npar p=0\ninit x={size!r}\n")
        (found,) = read("bifurcate", "edge.ode", f"--vary=p=0:{3 * size!r}")["points"]
        assert math.isclose(found["parameters"]["p"], size, rel_tol=1e-7)

    Path("flat.ode").write_text("x(t+1)=1\ninit x=2\n")
    assert read("lyapunov", "flat.ode", "--until=100")["exponents"] == [None]


def test_every_command_is_here():
    commands = re.findall(r"^  ([a-z]+) +[A-Z]", call("--help").decode(), re.M)
    with_json = {name for name in commands if re.search(b"^  --json", call(name, "--help"), re.M)}
    assert with_json == set(re.findall(r'read\("(\w+)"', Path(__file__).read_text()))


TESTS = {
    "parameters-of-any-size-read-back-exactly": test_describe,
    "every-shipped-model-is-described": test_list,
    "statistics-of-any-size-read-back-exactly": test_stats,
    "eigenvalues-of-any-size-are-numbers": test_equilibria,
    "fits-and-comparisons-of-any-size-read-back-exactly": test_fit_and_compare,
    "bifurcations-of-any-size-are-numbers": test_bifurcations,
    "any-file-name-is-a-string": test_texts,
    "every-command-that-prints-it-is-tried-here": test_every_command_is_here,
}


def main():
    print(f"1..{len(TESTS)}")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(XDG_DATA_HOME=scratch, XDG_CACHE_HOME=scratch, LC_ALL="C.UTF-8")
        os.chdir(scratch)
        for number, (name, test) in enumerate(TESTS.items(), 1):
            try:
                test()
                print(f"ok {number} /json/{name}")
            except Exception:
                traceback.print_exc()
                print(f"not ok {number} /json/{name}")


if __name__ == "__main__":
    main()
