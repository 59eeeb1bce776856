# SPDX-License-Identifier: GPL-3.0-or-later
import os
import signal
import subprocess
import sys
import textwrap
import threading
from pathlib import Path

import numpy as np
import pytest

import holling
from support import ROOT, assert_same, call, json_of, print_of

GROWTH = '''
    r = hol.Real(0.5, 0, 5)
    rates = hol.Equations("""
        fish' = r * fish * (1 - fish / 100)
        init fish=10
    """)
'''


def write_model(body, keywords="", name="model.py"):
    Path(name).write_text(f"import os, sys, numpy, holling as hol\n"
                          f"class Test(hol.Model, {keywords}):\n"
                          + textwrap.indent(textwrap.dedent(body).lstrip("\n"), "    "))
    return name


def write_probe(formula):
    return write_model(f"x = hol.Scalar()\ndef init(self): self.x = {formula}\n")


def activate(variable, prefix):
    return {**os.environ, "HOLLING_PYTHON": "", "VIRTUAL_ENV": "", variable: str(prefix)}


def make_environment(name):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", name], check=True)
    return Path(name).resolve()


def test_a_model_has_the_scripts_python_and_packages():
    model = write_probe(f"__import__('scipy.special').special.gamma(5) * (sys.executable, "
                        f"numpy.__version__).count({sys.executable!r})")
    assert holling.run(model, steps=0)["x"] == 24
    assert holling.sweep(model, steps=1, replicates=2, plot=False)["x_final"].tolist() == [24, 24]


@pytest.mark.parametrize("variable", ["VIRTUAL_ENV", "CONDA_PREFIX"])
def test_the_command_line_uses_the_active_environment(variable):
    prefix = make_environment("my env")
    packages = next(prefix.glob("lib/*/site-packages"))
    (packages / "outer.pth").write_text(str(Path(np.__file__).parents[1]))

    model = write_probe(f"print('hello') or sys.prefix == {str(prefix)!r}")
    result = call("run", model, "--steps=0", env=activate(variable, prefix))
    assert (result.stdout, result.stderr) == ("step,time,x\n0,0,1\n", "hello\n")


def test_an_environment_without_numpy_is_not_ignored_without_a_word():
    prefix = make_environment("bare")
    result = call("run", write_probe(7), "--steps=0", env=activate("VIRTUAL_ENV", prefix))
    assert result.stdout == "step,time,x\n0,0,7\n"
    assert result.stderr.count("bare/bin/python cannot import NumPy") == 1

    result = call("run", write_probe(7), env=activate("HOLLING_PYTHON", prefix / "bin/python"))
    assert result.returncode == 1 and "cannot import NumPy" in result.stderr


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/compat/0.1/**/*.py")),
                         ids=lambda path: path.name)
def test_a_model_written_for_0_1_gives_the_numbers_of_the_systems_python(path):
    peer = print_of("run", path, "--steps=30", "--seed=2", env=activate("CONDA_PREFIX", ""))
    assert_same(holling.run(path, steps=30, seed=2), peer)


def test_edits_to_a_model_and_its_modules_are_seen_in_one_process():
    model = write_probe("sys.path.insert(0, '.') or os.getpid() + __import__('mine').VALUE")
    Path("mine.py").write_text("VALUE = 0")
    pid = holling.run(model, steps=0)["x"][0]

    Path("mine.py").write_text("VALUE = 0.5")
    assert holling.run(model, steps=0)["x"] == pid + 0.5
    assert holling.run(write_probe("-os.getpid()"), steps=0)["x"] == -pid


def test_a_model_follows_the_script_into_another_folder():
    model = os.path.abspath(write_probe("len(os.listdir())"))
    assert holling.run(model, steps=0)["x"] == 1
    os.mkdir("empty")
    os.chdir("empty")
    assert holling.run(model, steps=0)["x"] == 0


def test_simulations_of_a_python_model_fork():
    world = holling.Simulation(write_model(
        "x = hol.Scalar()\ndef step(self): self.x += self.random('walk').normal(0, 1)\n"))
    world.step(5)
    twins = [world.fork() for _ in range(3)]
    expected = world.step(5)
    for twin in twins:
        np.testing.assert_equal(twin.step(5), expected)


@pytest.mark.parametrize("statement, message", [("1 / 0", "model.py:3: ZeroDivisionError"),
                                                ("os.kill(os.getpid(), 9)", "SIGKILL")])
def test_a_fault_in_a_model_is_an_error(statement, message):
    with pytest.raises(holling.Error, match=message):
        holling.run(write_model(f"def step(self): {statement}\n"))
    assert holling.run(write_probe(3), steps=0)["x"] == 3


def test_ctrl_c_ends_an_endless_step():
    world = holling.Simulation(write_model("def step(self):\n  while self.steps == 2: pass\n"))
    threading.Timer(0.3, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        world.step(5)
    assert world.step()["step"] == 1


def test_equations_alone_are_an_ode():
    model = write_model(GROWTH, "duration=8")
    rows = holling.run(model)
    assert rows["time"][-1] == 8
    np.testing.assert_allclose(rows["fish"], 100 / (1 + 9 * np.exp(-0.5 * rows["time"])), 1e-7)

    Path("peer.ode").write_text("par r=0.5\nfish'=r*fish*(1-fish/100)\ninit fish=10\n@ total=8\n")
    assert holling.equilibria(model) == json_of("equilibria", "peer.ode")
    assert_same(holling.run(model + "@individuals"), print_of("run", "peer.ode@individuals"))


def test_equations_follow_each_step_on_a_grid():
    model = write_model('''
        dt = hol.Real(0.25, 0.01, 1)
        size = hol.Integer(4, 1, 9)
        space = hol.Space(size, size)
        grass = hol.Grid("float64")
        rates = hol.Equations("grass' = 2")
        def step(self): self.grass *= 0.5
    ''', 'time_step="dt"')
    np.testing.assert_allclose(holling.run(model, steps=3)["grass"], [0, 0.5, 0.75, 0.875], 1e-14)


def test_a_fault_in_the_equations_names_its_line_of_the_file():
    with pytest.raises(holling.Error, match=r'model.py:5:\d+: .*"fsh"'):
        holling.run(write_model(GROWTH.replace("- fish", "- fsh")))
