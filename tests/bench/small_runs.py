# SPDX-License-Identifier: GPL-3.0-or-later
"""small_runs.py ROUNDS CALLS prints, for each round, the time of a call and the memory in use."""

import json
import os
import sys
import time
from pathlib import Path

import holling
from holling._engine import get_engine

n_rounds, n_calls = map(int, sys.argv[1:])
pids = os.getpid(), get_engine()._process.pid

for _ in range(n_rounds):
    start = time.perf_counter()
    for _ in range(n_calls):
        rows = holling.run("lotka-volterra", set={"alpha": 0.6}, until=10)
    seconds = (time.perf_counter() - start) / n_calls
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids)
    print(json.dumps({"seconds": seconds, "pages": pages, "prey": rows["prey"][-1]}))
