# SPDX-License-Identifier: GPL-3.0-or-later
# small_runs.R ROUNDS CALLS prints, for each round, the time of a call and the memory in use.

library(holling)

counts <- as.integer(commandArgs(trailingOnly = TRUE))
statm <- sprintf("/proc/%d/statm", c(Sys.getpid(), holling:::get_engine()$pid))

for (round in seq_len(counts[1])) {
  seconds <- system.time(for (i in seq_len(counts[2])) {
    rows <- hol_run("lotka-volterra", set = list(alpha = 0.6), until = 10)
  })[["elapsed"]] / counts[2]
  pages <- sum(vapply(statm, function(path) scan(path, quiet = TRUE)[2], 0))
  cat(sprintf('{"seconds": %g, "pages": %d, "prey": %.17g}\n', seconds, pages, tail(rows$prey, 1)))
}
