# SPDX-License-Identifier: GPL-3.0-or-later
test_that("steps and changes are a run with events", {
  tool <- hol_describe("boom-bust")$tools[[1]]$id
  world <- hol_simulation("boom-bust", seed = 3)
  hol_step(world, 20)
  hol_set(world, kill_chance = 0.1)
  hol_use(world, tool, 10, 12, 4)
  rows <- hol_step(world, 30)

  peer <- call_holling("run", "boom-bust", "--seed=3", "--steps=50", "--at=20:kill_chance=0.1",
                       paste0("--at=20:", tool, "@10,12,4"))
  expect_same(rows, peer$printed[-(2:22)])
  expect_equal(nrow(hol_table(world, "sheep")), hol_observables(world)$sheep)
})

test_that("a grid keeps its rows and columns", {
  cells <- matrix(sqrt(1:48), 6, 8)
  world <- hol_simulation("logistic@field", set = list(width = 8, height = 6),
                          start_grid = list(population = cells))
  expect_identical(hol_grid(world, "population"), cells)
})

test_that("a fork and a saved copy go on as the original does", {
  world <- hol_simulation("boom-bust", seed = 3)
  for (i in 1:10) hol_step(world)
  copies <- list(hol_fork(world), unserialize(serialize(world, NULL)))
  expected <- hol_step(world, 20)
  for (copy in copies) expect_identical(hol_step(copy, 20), expected)
})

test_that("it is not computed again with another model", {
  path <- write_model("x'=1")
  world <- hol_simulation(path)
  writeLines("x'=2", path)
  hol_restart()
  expect_error(hol_step(world), "came out differently", class = "hol_error")
})

test_that("a simulation finds its files from another folder", {
  path <- write_model("x'=2")
  before <- setwd(dirname(path))
  world <- hol_simulation(basename(path))
  setwd(before)
  hol_restart()
  expect_equal(tail(hol_step(hol_fork(world), until = 3)$x, 1L), 6)
})
