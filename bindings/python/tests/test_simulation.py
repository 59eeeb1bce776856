# SPDX-License-Identifier: GPL-3.0-or-later
import pickle
from pathlib import Path

import numpy as np
import pytest

import holling
from support import assert_same, print_of


def test_steps_and_changes_are_a_run_with_events():
    world = holling.Simulation("boom-bust", seed=3)
    tool = holling.describe("boom-bust")["tools"][0]["id"]
    world.step(20)
    world.set(kill_chance=0.1)
    world.use(tool, 10, 12, 4)
    rows = world.step(30)

    lines = print_of("run", "boom-bust", "--seed=3", "--steps=50", "--at=20:kill_chance=0.1",
                     f"--at=20:{tool}@10,12,4", "--table=sheep=sheep.csv").splitlines()
    assert_same(rows, "\n".join(lines[:1] + lines[22:]))
    assert_same(world.table("sheep"), Path("sheep.csv").read_text())
    assert (world.steps, world["sheep"]) == (50, rows["sheep"][-1])


@pytest.mark.parametrize("model", ["boom-bust", "hutchinson", "lotka-volterra@individuals"])
def test_a_fork_and_a_pickle_go_on_as_the_original_does(model):
    world = holling.Simulation(model, seed=3)
    for _ in range(30):
        world.step()
    copies = world.fork(), pickle.loads(pickle.dumps(world))
    expected = world.step(40)
    for copy in copies:
        assert copy.steps == 30
        np.testing.assert_equal(copy.step(40), expected)


def test_a_change_to_a_fork_leaves_the_original_alone():
    world = holling.Simulation("logistic")
    twin = world.fork()
    twin.set({"population": 0})
    assert twin.step(until=1.01)["time"][-1] == 1.01
    assert (twin["population"], world["population"]) == (0, 10)


def test_a_grid_is_indexed_by_row_and_column():
    world = holling.Simulation("logistic@field", set={"width": 5, "height": 3, "start": "centre"})
    assert np.argwhere(world.grid("population")).tolist() == [[1, 2]]


@pytest.mark.parametrize("steps", [1, 50])
def test_a_call_that_fails_leaves_it_as_it_was(steps):
    Path("burst.ode").write_text("x'=a*x*x\npar a=1\ninit x=1\n@ dt=0.75\n")
    world = holling.Simulation("burst.ode")
    world.step()
    with pytest.raises(holling.Error):
        world.step(steps)
    with pytest.raises(holling.UsageError, match='no parameter "b"'):
        world.set(a=-1, b=2)

    world.set(a=0)
    assert world.step()["step"].tolist() == [2]
    assert world["x"] == pytest.approx(4)


def test_it_is_not_computed_again_with_another_model():
    Path("m.ode").write_text("x'=1\n")
    saved = pickle.dumps(holling.Simulation("m.ode"))
    Path("m.ode").write_text("x'=2\n")
    world = pickle.loads(saved)
    for _ in range(2):
        with pytest.raises(holling.Error, match="came out differently"):
            world.step()


def test_a_copy_finds_its_files_from_another_folder(monkeypatch, tmp_path):
    (tmp_path / "line.ode").write_text("x'=2\n")
    world = holling.Simulation("line.ode")
    monkeypatch.chdir(tmp_path.parent)
    assert pickle.loads(pickle.dumps(world)).step(until=3)["x"][-1] == pytest.approx(6)
