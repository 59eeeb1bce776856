#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads figures and reports as other programs do, and runs the commands that a report gives."""

import base64
import io
import os
import re
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import numpy as np
from markdown_it import MarkdownIt
from PIL import Image

HOLLING, PELTS = map(os.path.abspath, sys.argv[1:3])
os.environ["PATH"] = os.path.dirname(HOLLING) + os.pathsep + os.environ["PATH"]
AWKWARD = "<script>a</script> *b* _c_ [d](e) `f` | $(touch g) &amp; 'h' \\ #"
POND = """#: cite Nobody (2000). Ponds.
n' = r*n*(1 - n/K)
par r=0.5, K=100
init n=10
@ total=10, dt=1
#: par r label="Growth" unit="per year"
#: state n label="Newts" role=prey
"""


def call(*arguments, status=0):
    done = subprocess.run([HOLLING, *arguments], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout if status == 0 else done.stderr


def report(study, *options):
    """The HTML, once it is known to say the same as the Markdown does."""
    call("report", study, "-o", "r.html", *options)
    call("report", study, "-o", "r.md", *options)
    page = ElementTree.parse("r.html").find("body")
    rendered = MarkdownIt("commonmark").enable("table").render(Path("r.md").read_text())
    other = ElementTree.fromstring(f"<body>{rendered}</body>")

    assert "".join(text(page).split()) == "".join(text(other).split())
    assert len(page.findall(".//img")) == len(other.findall(".//img"))
    for image in other.iter("img"):
        Image.open(io.BytesIO(base64.b64decode(image.get("src").split(",")[1]))).verify()
    return page


def text(element):
    return "".join(element.itertext())


def find_row(page, first):
    return next(row for row in ([text(cell) for cell in row] for row in page.iter("tr"))
                if row[0] == first)


def follow(page, *inputs):
    """What its commands print, in a folder that has only the study and the files that it lists."""
    folder = Path(tempfile.mkdtemp(dir="."))
    for path in [*Path().glob("*.holling"), *map(Path, inputs)]:
        (folder / path).write_bytes(path.read_bytes())
    blocks = [(text(before), text(block)) for before, block in zip(page, page[1:])
              if block.tag == "pre"]
    for name, listing in blocks:
        if re.fullmatch(r".*\.(ode|tab|py)", name):
            (folder / name).write_text(listing + "\n")
    script = "\n".join(lines for lead, lines in blocks if lead.startswith("To "))
    return folder, subprocess.run(["sh", "-ec", script], cwd=folder, check=True, text=True,
                                  stdout=subprocess.PIPE).stdout


def list_texts(path):
    return [text(label) for label in ElementTree.parse(path).iterfind(".//{*}text")]


def test_a_figure_has_the_size_and_the_title_that_were_asked_for():
    title = f"{AWKWARD} " * 3
    look = ["--plot-width=84", "--plot-font-size=6.5", f"--plot-title={title}"]
    call("run", "lotka-volterra", "--plot=a.svg", *look)
    call("run", "lotka-volterra", "--plot=a.png", *look)
    svg = ElementTree.parse("a.svg").getroot()
    png = Image.open("a.png")

    assert abs(float(svg.get("width").removesuffix("pt")) - 84 / 25.4 * 72) < 0.01
    assert svg.find("{*}g[@font-size]").get("font-size") == "6.5"
    assert "".join(title.split()) in "".join("".join(list_texts("a.svg")).split())
    assert abs(png.width / png.info["dpi"][0] * 25.4 - 84) < 0.1


def test_panels_are_chosen_by_letter_or_by_name():
    call("run", "boom-bust", "--steps=20", "--plot=a.svg", "--plot-panels=deaths by cause,C")
    titles = {"Diversity", "Phase plane", "Deaths by cause", "Trophic pyramid"}
    call("run", "boom-bust", "--steps=20", "--plot=all.svg")
    every = list_texts("all.svg")
    third = next(label for label in every[every.index("c"):] if label in titles)

    assert [label for label in list_texts("a.svg") if label in titles] == ["Deaths by cause", third]
    assert "b (Phase plane)" in call("run", "lotka-volterra", "--plot=a.svg", "--plot-panels=z",
                                     status=1)


def test_a_look_that_cannot_be_drawn_is_refused_before_the_work():
    for look in (["--plot-width=0"], ["--plot-width=1e9"], ["--plot-font-size=nan"],
                 ["--plot-width=40", "--plot-font-size=20"], ["--plot-panels="]):
        call("sweep", "logistic", "-o", "never", "--plot=a.svg", *look, status=2)
    assert "need --plot" in call("run", "logistic", "--plot-title=x", status=2)
    assert not Path("never").exists()


def test_a_run_of_a_users_model_is_written_up_and_repeats():
    Path("it's a pond.ode").write_text(POND)
    rows = call("run", "it's a pond.ode", "--set=r=0.75", "--save=-a b.holling", "--name", AWKWARD,
                "--note", f"1. {AWKWARD}\n- x\n\n    ```")
    page = report("./-a b.holling")
    exact = 100 / (1 + 9 * np.exp(-0.75 * np.arange(11)))

    assert [text(heading) for heading in page.iter("h3")].count(AWKWARD) == 1
    assert page.find(".//script") is None
    assert "n' = r*n*(1 - n/K)" in text(page) and "Nobody (2000). Ponds." in text(page)
    assert find_row(page, "r") == ["r", "0.5", "per year", "Growth"]
    assert find_row(page, "Growth (r)")[1] == "0.75"
    assert np.allclose(list(map(float, find_row(page, "Newts")[1:])),
                       [10, exact[-1], exact.mean(), 10, exact[-1]], rtol=5e-4)
    assert (follow(page)[0] / "run-1.csv").read_text() == rows


def test_agents_get_an_outline_and_an_extinction_its_time():
    rows = call("run", "boom-bust", "--steps=9", "--seed=7", "--at=4:cull@35,35,200",
                "--save=s.holling")
    page = report("s.holling")

    assert "Processes, in the order of each step" in text(page) and "seed 7" in text(page)
    assert find_row(page, "4")[1].startswith("Cull at (35, 35)")
    assert [row for row in page.iter("tr") if text(row[0]) == "Wolves"][0][-1].text == "5"
    assert (follow(page)[0] / "run-1.csv").read_text() == rows


def test_a_run_with_an_input_is_repeated_from_the_study():
    Path("pond.ode").write_text(POND)
    Path("rain.csv").write_text("time,r\n0,0.1\n5,0.9\n10,0.2\n")
    rows = call("run", "pond.ode@individuals", "--input=r=rain.csv", "--save=s.holling")
    page = report("s.holling")

    assert "rain.csv" in text(page) and "Gillespie" in text(page)
    assert (follow(page)[0] / "run-1.csv").read_text() == rows


def test_a_fit_is_written_up_and_repeats():
    printed = call("fit", "lotka-volterra", PELTS, "--noise=observation", "--zeros=drop",
                   "--fix=gamma=0.8", "--bounds=alpha=0.1:", "--to=1918", "--forecast=1922",
                   "--save=s.holling")
    page = report("s.holling")
    estimate = [[text(cell) for cell in row] for row in page.iter("tr") if text(row[0]) == "beta"]

    assert re.search(rf"beta +{estimate[0][1]} ", printed)
    assert follow(page)[1].splitlines()[1:] == printed.splitlines()[1:]


def test_a_fit_to_dates_says_what_time_is():
    Path("counts.csv").write_text("date,N\n2001-03-01,10\n2001-03-11,17\n2001-03-21,30\n"
                                  "2001-03-31,46\n2001-04-10,61\n2001-04-20,77\n")
    call("fit", "logistic", "counts.csv", "--noise=observation", "--save=s.holling")

    assert find_row(report("s.holling"), "Time since 2001-03-01")[1:] == [
        "days", "6", "", "0", "50"]


def test_the_method_of_a_fit_is_the_one_that_was_used():
    Path("herd.csv").write_text("time,n\n0,10\n1,19\n2,27\n3,48\n4,61\n5,88\n6,90\n7,104\n")
    Path("yearly.ode").write_text("n(t+1) = n*exp(r*(1 - n/100))\npar r=0.5\ninit n=10\n")
    call("fit", "yearly.ode", "herd.csv", "--noise=process", "--save=s.holling")
    words = text(report("s.holling"))

    assert "Each step of the map" in words and "dW" not in words and "τ" not in words


def test_sweeps_of_each_design_repeat():
    Path("points.txt").write_text("r,K\n0.1,50\n0.2,70\n")
    for number, design in enumerate([
            ["--vary=r=0.1:1:3:log", "--vary=K=10,20", "--replicates=2"],
            ["--vary=r=0.1:1", "--design=sobol", "--samples=4", "--burn-in=1", "--seed=9"],
            ["--points=points.txt", "--extinct-below=12", "--set=system_size=2"]]):
        call("sweep", "logistic@individuals", "--steps=4", "-o", f"sweep-{number}",
             "--save=s.holling", *design)

        assert ((follow(report("s.holling"))[0] / "experiment-1/runs.csv").read_text()
                == Path(f"sweep-{number}/runs.csv").read_text())


def test_several_studies_make_one_report():
    Path("pond.ode").write_text(POND)
    Path("map.asc").write_text("ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 5\n1 2\n3 4\n")
    Path("counts.csv").write_text("Year,Newts\n1990,10\n1991,17\n1993,30\n1994,46\n")
    diagram = call("bifurcate", "rosenzweig-macarthur", "--vary=K=0.5:4:log", "--set=mortality=0.3",
                   "--save=a.holling")
    call("calibrate", "pond.ode", "counts.csv", "--vary=r=0.1:1", "--samples=200", "--seed=5",
         "--save=b.holling", "-o", "runs")
    call("sweep", "pond.ode@field", "--input=K=map.asc", "--vary=r=0.1,0.2", "--save=c.holling",
         "-o", "fields")
    page = report("a.holling", "b.holling", "c.holling")
    folder, printed = follow(page, "map.asc")

    assert "Cycles begin gently at K = 3," in text(page) and diagram in printed
    assert find_row(page, "K") == ["K", "map.asc", "2 × 2 cells"]
    assert (folder / "calibration-2/posterior.csv").read_text() == Path(
        "runs/posterior.csv").read_text()
    assert (folder / "experiment-3/runs.csv").read_text() == Path("fields/runs.csv").read_text()


# Python frees little of what it has at exit.
@mock.patch.dict(os.environ, ASAN_OPTIONS="detect_leaks=0")
def test_a_python_model_is_not_run_unless_it_is_given():
    call("new", "meadow", "--lang=python")
    (model,) = map(str, Path("meadow").glob("*.py"))
    rows = call("run", model, "--steps=3", "--save=s.holling")

    assert "never runs code" in text(report("s.holling"))
    page = report("s.holling", "--model", model)
    assert "Processes, in the order of each step" in text(page)
    assert (follow(page)[0] / "run-1.csv").read_text() == rows


def test_a_report_replaces_no_study():
    call("run", "logistic", "--steps=1", "--save=s.holling")
    os.link("s.holling", "s.md")

    assert ".html or .md" in call("report", "s.holling", "-o", "s.pdf", status=2)
    call("report", "s.holling", "-o", "s.md", status=2)


def main():
    tests = [test for name, test in globals().items() if name.startswith("test_")]
    print(f"1..{len(tests)}")
    for number, test in enumerate(tests, 1):
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(XDG_DATA_HOME=folder, XDG_CACHE_HOME=folder, LC_ALL="C.UTF-8")
            os.chdir(folder)
            try:
                test()
                print(f"ok {number} {test.__name__}", flush=True)
            except Exception:
                traceback.print_exc()
                print(f"not ok {number} {test.__name__}", flush=True)
            os.chdir("/")


if __name__ == "__main__":
    main()
