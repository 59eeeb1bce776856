# SPDX-License-Identifier: GPL-3.0-or-later
"""The tests need `holling` on PATH. They work in a folder of their own."""

import signal

import pytest

# A shell has a job in the background ignore it, and tests that interrupt would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def work_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pytest_terminal_summary(terminalreporter):
    """Lists the cases as TAP, which is how the project counts them."""
    forms = {"passed": "ok {} {}", "skipped": "ok {} {} # SKIP", "failed": "not ok {} {}"}
    cases = [(form, report) for outcome, form in forms.items()
             for report in terminalreporter.stats.get(outcome, ())]
    for number, (form, report) in enumerate(cases, 1):
        terminalreporter.write_line(form.format(number, report.nodeid))
