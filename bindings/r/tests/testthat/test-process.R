# SPDX-License-Identifier: GPL-3.0-or-later
test_that("it says what to do without its program", {
  folder <- tempfile()
  dir.create(folder)
  for (tool in Sys.which(c("sh", "which"))) file.symlink(tool, folder)
  before <- Sys.getenv("PATH")
  on.exit(Sys.setenv(PATH = before))

  Sys.setenv(PATH = folder)
  expect_error(hol_models(), "not on PATH; install Holling", class = "hol_error")

  program <- file.path(folder, "holling")
  writeLines(c("#!/bin/sh", "[ \"$1\" = --version ] && echo holling 0.0.9"), program)
  Sys.chmod(program)
  expect_error(hol_models(), "is holling 0.0.9; install both", class = "hol_error")
})

test_that("Ctrl-C interrupts, and the next call works", {
  world <- hol_simulation("boom-bust")
  hol_step(world, 5)
  expected <- hol_step(hol_fork(world), 20)
  pid <- session$engine$pid

  outcome <- tryCatch({
    signal_soon("INT", Sys.getpid())
    hol_step(world, 1e12, every = 1000)
  }, interrupt = function(condition) "interrupted")
  expect_identical(outcome, "interrupted")
  expect_identical(hol_step(world, 20), expected)
  expect_identical(session$engine$pid, pid)
})

test_that("a crash costs one call, or none if it was idle", {
  world <- hol_simulation("boom-bust")
  expected <- hol_step(hol_fork(world), 20)

  signal_soon("KILL", session$engine$pid)
  expect_error(hol_run("boom-bust", steps = 1e12, every = 1000), "crashed with signal 9")
  hol_models()

  tools::pskill(session$engine$pid, tools::SIGKILL)
  Sys.sleep(0.5)
  expect_identical(hol_step(world, 20), expected)
})

test_that("it works under mclapply, with the parent's simulations too", {
  world <- hol_simulation("boom-bust")
  hol_step(world, 5)
  work <- function(seed) {
    list(hol_run("boom-bust", seed = seed, steps = 20), hol_step(hol_fork(world), seed))
  }
  expect_identical(parallel::mclapply(1:4, work, mc.cores = 2), lapply(1:4, work))
})

test_that("a model sees a changed variable", {
  path <- tempfile(fileext = ".py")
  writeLines(c(
    "import os, holling",
    "class Set(holling.Model):",
    "    x = holling.Scalar()",
    "    def init(self): self.x = float(os.environ['LEVEL'])",
    "    def step(self): pass"
  ), path)
  on.exit(Sys.unsetenv("LEVEL"))
  for (level in c(1, 5)) {
    Sys.setenv(LEVEL = level)
    expect_identical(hol_run(path, steps = 1)$x[1L], level)
  }
})
