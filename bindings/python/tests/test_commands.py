# SPDX-License-Identifier: GPL-3.0-or-later
import datetime
import math
import pickle
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import holling
from support import PELTS, ROOT, assert_same, call, json_of, print_of

MODELS = [model["id"] for model in json_of("list")]
MAP = {"prey": "Hare", "predator": "Lynx"}
MAP_WORDS = "--map", "prey=Hare", "--map", "predator=Lynx"


def read_pelts():
    return pd.read_csv(PELTS, comment="#", float_precision="round_trip")


@pytest.mark.parametrize("model", MODELS)
def test_each_model_and_form_gives_the_command_lines_numbers_or_its_refusal(model):
    for form in "", "@noise", "@individuals", "@field", "@lattice":
        size = {"width": 8, "height": 6} if form in ("@field", "@lattice") else {}
        peer = call("run", model + form, "--steps=3", "--seed=7",
                    *(f"--set={name}={value}" for name, value in size.items()))
        if peer.returncode == 0:
            assert_same(holling.run(model + form, steps=3, seed=7, set=size), peer.stdout)
            continue

        assert form
        with pytest.raises(holling.Error) as caught:
            holling.run(model + form, steps=3, seed=7, set=size)
        assert peer.stderr.endswith(f"holling: {caught.value}\n")


def test_logistic_growth_follows_its_closed_form():
    rows = holling.run("logistic", set={"r": np.float32(0.5), "K": np.int64(200)}, until=10)
    exact = 200 / (1 + 19 * np.exp(-0.5 * rows["time"]))
    np.testing.assert_allclose(rows["population"], exact, rtol=1e-7)
    assert rows.to_pandas().dtypes.tolist() == [np.int64, np.float64, np.float64]


@pytest.mark.parametrize("value", [0.1 + 0.2, math.pi * 1e-200, math.nextafter(1, 2)])
def test_a_value_crosses_both_ways_to_the_bit(value):
    assert holling.run("logistic", set={"population": value}, steps=0)["population"][0] == value


@pytest.mark.parametrize("at", [["3:r=0.2", "5:population=7"], {"3:r": 0.2, "5:population": 7},
                                {3: {"r": 0.2}, 5: {"population": 7}}])
def test_events_can_be_written_in_three_ways(at):
    assert_same(holling.run("logistic", at=at, steps=9, every=2, seed=2**64 - 1),
                print_of("run", "logistic", "--at=3:r=0.2", "--at=5:population=7", "--steps=9",
                         "--every=2"))


def test_a_run_writes_its_files_and_returns_its_rows_too():
    rows = holling.run("logistic", output=Path("a b.csv"), save="é.holling", note="-x", seed=5)
    assert_same(rows, Path("a b.csv").read_text())

    holling.report("é.holling", "é.md")
    with open("é.md", encoding="utf-8") as report:
        assert report.readline() == "# é\n"
    study = holling.read_study("é.holling")
    assert (study["note"], study["items"][0]["seed"]) == ("-x", 5)
    assert_same(study["items"][0]["rows"], Path("a b.csv").read_text())


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/compat/*/**/*.holling")),
                         ids=lambda path: path.name)
def test_an_old_study_gives_its_saved_rows(path):
    runs = [item for item in holling.read_study(path)["items"] if item["kind"] == "run"]
    assert_same(runs[0]["rows"], print_of("replay", path, "--saved", "--run", runs[0]["name"]))


def test_frames_and_arrays_serve_as_inputs():
    Path("r.csv").write_text("time,r\n0,0.1\n5,0.7\n10,0.2\n")
    series = pd.Series([0.1, 0.7, 0.2], pd.Index([0, 5, 10], name="time"), name="r")
    assert_same(holling.run("logistic", input={"r": series}, until=10),
                print_of("run", "logistic", "--input=r=r.csv", "--until=10"))

    cells = np.random.default_rng(1).random((6, 8))
    world = holling.Simulation("logistic@field", set={"width": 8, "height": 6},
                               start_grid={"population": cells})
    np.testing.assert_array_equal(world.grid("population"), cells)


def test_analyses_are_their_json():
    model = "rosenzweig-macarthur"
    assert holling.models() == json_of("list")
    assert holling.describe(model) == json_of("describe", model)
    assert holling.equilibria(model, set={"K": 3}) == json_of("equilibria", model, "--set=K=3")
    assert holling.lyapunov("ricker") == json_of("lyapunov", "ricker")

    diagram = holling.bifurcate(model, vary={"K": (0.1, 3)})
    assert diagram == json_of("bifurcate", model, "--vary=K=0.1:3")
    assert diagram._repr_png_().startswith(b"\x89PNG")


def test_a_fit_from_a_frame_is_the_fit_from_its_file():
    fit = holling.fit("lotka-volterra", read_pelts(), map=MAP, from_=1901,
                      bounds={"alpha": (0.1, math.inf), "beta": (None, 1)})
    assert fit == json_of("fit", "lotka-volterra", PELTS, *MAP_WORDS, "--from=1901",
                          "--bounds=alpha=0.1:", "--bounds=beta=:1")
    assert pickle.loads(pickle.dumps(fit))._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("reshape", [lambda frame: frame.set_index("Year"),
                                     lambda frame: frame.set_index(frame.index * 3 + 1),
                                     lambda frame: frame.to_dict("list"),
                                     lambda frame: frame.to_records(index=False)])
def test_any_kind_of_table_reads_like_its_file(reshape):
    assert (holling.stats(reshape(read_pelts()), columns=["Lynx", "Hare"], transpose=False)
            == json_of("stats", PELTS, "--columns=Lynx,Hare"))


def test_dates_gaps_and_awkward_names_survive():
    Path("t.csv").write_text('date,"a, ""b"""\n2020-01-01,1\n2020-01-02,NA\n2020-01-03,5\n')
    days = [datetime.date(2020, 1, day) for day in (1, 2, 3)]
    for dates in days, np.array(days, "datetime64[ns]"), pd.to_datetime(days):
        for values in [1, None, 5], np.array([1, np.nan, 5]), pd.array([1, None, 5], "Int64"):
            assert holling.stats({"date": dates, 'a, "b"': values}) == json_of("stats", "t.csv")


def test_a_sweep_gives_its_tables():
    print_of("sweep", "logistic", "--vary=r=0.5,1", "--vary=K=10:20:2", "--series", "-o", "peer")
    runs = holling.sweep("logistic", vary={"r": np.array([0.5, 1]), "K": "10:20:2"}, series=True)
    assert_same(runs, Path("peer/runs.csv").read_text())
    assert_same(runs.summary, Path("peer/summary.csv").read_text())
    assert_same(runs.series[3], Path("peer/series/3.csv").read_text())
    assert runs.sensitivity is None and runs._repr_png_().startswith(b"\x89PNG")

    points = holling.sweep("logistic", points=pd.DataFrame({"r": [1, 2], "K": [5, 6]}), plot=False)
    assert points["K"].tolist() == [5, 6] and points.figure is None


def test_a_study_gives_its_experiment_without_the_folder():
    runs = holling.sweep("logistic", vary={"r": "0.1:1", "K": "10:20"}, design="sobol", samples=16,
                         until=1, output="runs", save="s.holling")
    shutil.rmtree("runs")

    (item,) = holling.read_study("s.holling")["items"]
    assert item["kind"] == "experiment" and len(runs.sensitivity) > 0
    np.testing.assert_equal([item["rows"], item["summary"], item["sensitivity"]],
                            [runs, runs.summary, runs.sensitivity])


def test_a_dry_run_prints_its_estimate(capsys):
    assert holling.sweep("logistic", replicates=3, dry_run=True) == {}
    assert capsys.readouterr().out.startswith("3 runs")


def test_a_calibration_gives_its_json_and_posterior():
    peer = json_of("calibrate", "lotka-volterra", PELTS, *MAP_WORDS, "--vary=alpha=0.2:1",
                   "--samples=200", "-o", "peer")
    found = holling.calibrate("lotka-volterra", read_pelts(), map=MAP, vary={"alpha": (0.2, 1)},
                              samples=200)
    assert found == {**peer, "table": "table.csv"} and found.figure
    assert_same(found.posterior, Path("peer/posterior.csv").read_text())


@pytest.mark.parametrize("options, words", [({"set": {"rr": 1}}, ["--set=rr=1"]),
                                            ({"until": -1.5}, ["--until=-1.5"]),
                                            ({"no_such": 1}, ["--no-such=1"])])
def test_a_wrong_call_has_the_command_lines_message(options, words):
    with pytest.raises(holling.UsageError) as caught:
        holling.run("logistic", **options)
    assert f"holling: {caught.value}\n" == call("run", "logistic", *words).stderr


def test_a_run_that_breaks_off_keeps_its_rows():
    Path("burst.ode").write_text("x'=x*x\ninit x=1\n@ total=2, dt=0.125\n")
    with pytest.raises(holling.Error) as caught:
        holling.run("burst.ode")
    assert not isinstance(caught.value, holling.UsageError)
    assert_same(caught.value.result, call("run", "burst.ode").stdout)


def test_a_note_is_a_warning_at_the_callers_line():
    with pytest.warns(holling.Note, match="had no effect") as notes:
        holling.run("logistic", steps=2, at="5:r=1")
    assert notes[0].filename == __file__
