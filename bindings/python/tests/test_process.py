# SPDX-License-Identifier: GPL-3.0-or-later
import concurrent.futures
import io
import multiprocessing
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import holling
from holling import _engine
from support import PROGRAM, ROOT

ENDLESS = 10**12


def get_process():
    return _engine.get_engine()._process


def interrupt_soon(seconds=0.3):
    threading.Timer(seconds, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()


def count_sheep(seed):
    return holling.run("boom-bust", seed=seed, steps=20)["sheep"].tolist()


def go_on(world):
    return world.step(20)["sheep"].tolist()


def test_importing_changes_nothing():
    code = ("import os, signal, sys, threading, numpy\n"
            "def look(): return (sys.stdout, sys.path[:], dict(os.environ),"
            " signal.getsignal(signal.SIGINT), threading.active_count())\n"
            "before = look()\n"
            "import holling\n"
            "holling.run('logistic')\n"
            "class Empty(holling.Model): rate = holling.Real(1)\n"
            "assert look() == before\n")
    result = subprocess.run([sys.executable, "-X", "dev", "-c", code], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_it_says_what_to_do_without_its_program(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(holling.Error, match="not on PATH; install Holling"):
        holling.models()

    Path("holling").write_text('#!/bin/sh\n[ "$1" = --version ] && echo holling 0.0.9\n')
    Path("holling").chmod(0o755)
    with pytest.raises(holling.Error, match="is holling 0.0.9; install both"):
        holling.models()


def test_ctrl_c_interrupts_and_the_next_call_works():
    world = holling.Simulation("boom-bust")
    world.step(5)
    expected = go_on(world.fork())
    process = get_process()

    for call in (lambda: holling.run("boom-bust", steps=ENDLESS, every=1000),
                 lambda: holling.sweep("boom-bust", steps=10**7, replicates=2, jobs=1),
                 lambda: world.step(ENDLESS, every=1000)):
        interrupt_soon()
        with pytest.raises(KeyboardInterrupt):
            call()
    assert go_on(world) == expected
    assert get_process() is process


def test_long_work_shows_progress_on_a_terminal(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def flush(self):
            if self.getvalue().count("%") == 1 and not self.getvalue().endswith("\r"):
                raise KeyboardInterrupt

    monkeypatch.setattr(sys, "stderr", Terminal())
    with pytest.raises(KeyboardInterrupt):
        holling.run("boom-bust", steps=ENDLESS, every=1000)
    assert re.fullmatch(r"\rholling: 0% +\r +\r", sys.stderr.getvalue())


def test_a_crash_costs_one_call():
    world = holling.Simulation("boom-bust")
    world.step(5)
    expected = go_on(world.fork())

    threading.Timer(0.2, get_process().kill).start()
    with pytest.raises(holling.Error, match="crashed with signal SIGKILL"):
        holling.run("boom-bust", steps=ENDLESS, every=1000)
    assert go_on(world) == expected


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_it_works_under_multiprocessing(method):
    world = holling.Simulation("boom-bust")
    world.step(5)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(count_sheep, range(4)) == list(map(count_sheep, range(4)))
        assert pool.map(go_on, [world] * 2, 1) == [go_on(world)] * 2


def test_it_works_in_threads():
    with concurrent.futures.ThreadPoolExecutor(3) as pool:
        assert list(pool.map(count_sheep, range(9))) == list(map(count_sheep, range(9)))


def test_an_edited_model_in_a_plugins_folder_is_seen(monkeypatch, tmp_path):
    shutil.copytree(Path(PROGRAM).parents[2] / "plugins/equations", "plugins/equations",
                    ignore=shutil.ignore_patterns("*.p"))
    monkeypatch.setenv("HOLLING_PLUGIN_PATH", str(tmp_path / "plugins"))
    for start in 1, 2:
        Path("plugins/equations/mine.ode").write_text(f"x'=0\ninit x={start}\n")
        assert holling.run("mine", steps=0)["x"] == start


def measure_memory(pid):
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE")


def test_memory_is_flat():
    world = holling.Simulation("logistic")

    def work():
        for _ in range(1000):
            holling.run("logistic", steps=2, set={"r": 0.5})
            world.fork().step()
            world.step()
        return measure_memory(os.getpid()), measure_memory(get_process().pid)

    for before, after in zip(work(), work()):
        assert after - before < 100_000


def test_the_manuals_code_runs():
    page = (ROOT / "docs/python.md").read_text("utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
    Path("data").symlink_to(ROOT / "data")
    Path("page.py").write_text("".join(blocks))
    printed = subprocess.check_output([sys.executable, "page.py"], text=True)
    assert printed.splitlines() == re.findall(r"^print\(.*  # (.*)", "".join(blocks), re.MULTILINE)


def test_a_model_sees_a_changed_variable(monkeypatch, tmp_path):
    (tmp_path / "set.py").write_text(
        "import os, holling\n"
        "class Set(holling.Model):\n"
        "    x = holling.Scalar()\n"
        "    def init(self): self.x = float(os.environ['LEVEL'])\n"
        "    def step(self): pass\n")
    for level in 1, 5:
        monkeypatch.setenv("LEVEL", str(level))
        assert holling.run("set.py", steps=1)["x"][0] == level


def test_a_module_of_the_users_keeps_nothing_between_calls(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    (tmp_path / "survey.py").write_text("counts = iter(open('counts').read().split())\n")
    (tmp_path / "first.py").write_text(
        "import holling, survey\n"
        "class First(holling.Model):\n"
        "    x = holling.Scalar()\n"
        "    def init(self): self.x = float(next(survey.counts))\n"
        "    def step(self): pass\n")
    for count in 1, 1, 5:
        (tmp_path / "counts").write_text(f"{count} 9 9")
        assert holling.run("first.py", steps=1)["x"][0] == count
    for count in range(4):
        (tmp_path / "survey.py").write_text(f"counts = iter([{count}])\n")
        assert holling.run("first.py", steps=1)["x"][0] == count
