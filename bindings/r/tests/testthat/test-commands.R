# SPDX-License-Identifier: GPL-3.0-or-later
test_that("each model and form gives the command line's numbers, or its refusal", {
  for (id in hol_models()$id) {
    for (form in c("", "@noise", "@individuals", "@field", "@lattice")) {
      model <- paste0(id, form)
      size <- if (form %in% c("@field", "@lattice")) c(width = 8, height = 6)
      sets <- sprintf("--set=%s=%g", names(size), size)
      peer <- call_holling("run", model, "--steps=3", "--seed=7", sets)
      ours <- tryCatch(
        quietly(hol_run(model, steps = 3, seed = 7, set = size)),
        hol_error = function(error) paste("holling:", conditionMessage(error))
      )
      if (peer$has_failed) {
        expect_identical(ours, paste(peer$said, collapse = "\n"))
      } else {
        expect_same(ours, peer$printed)
      }
    }
  }
})

test_that("a value crosses both ways to the bit", {
  for (value in c(0.1 + 0.2, pi * 1e-200, 1 + 2^-52, 1e5)) {
    rows <- hol_run("logistic", set = list(population = value), steps = c(unmeant = 0))
    expect_identical(rows$population, value)
  }
})

test_that("events can be lists or text", {
  peer <- call_holling("run", "logistic", "--at=3:r=0.2", "--at=5:population=7", "--steps=9")
  events <- list("3" = list(r = 0.2), "5" = c(population = 7))
  expect_same(hol_run("logistic", steps = 9, at = events), peer$printed)
  expect_same(hol_run("logistic", steps = 9, at = c("3:r=0.2", "5:population=7")), peer$printed)
})

test_that("a fit from a frame finds the curve that made it, and can be plotted", {
  counts <- data.frame(day = 0:11, `n, "all"` = 500 / (1 + 49 * exp(-0.8 * 0:11)),
                       check.names = FALSE)
  counts[[2]] <- replace(counts[[2]] * (1 + c(1e-3, -1e-3)), 4, NA)
  fit <- quietly(hol_fit("logistic", counts, map = c(population = "n, \"all\""),
                         bounds = list(r = c(0.1, Inf), K = c(NA, 900))))
  expect_equal(c(fit$parameters$r$value, fit$parameters$K$value), c(0.8, 500), tolerance = 5e-3)
  expect_output(print(fit), "parameters")

  path <- tempfile(fileext = ".pdf")
  pdf(path)
  plot(fit)
  dev.off()
  expect_gt(file.size(path), 20000)
})

test_that("a time series and dates are tables", {
  expect_equal(quietly(hol_stats(lynx))$columns$population$mean, mean(lynx))
  days <- data.frame(date = as.Date("2020-01-01") + 0:3, n = c(1L, 3L, 5L, 7L))
  expect_equal(quietly(hol_stats(days, transpose = FALSE))$columns$n$mean, 4)
})

test_that("the paradox of enrichment begins where theory says", {
  diagram <- hol_bifurcate("rosenzweig-macarthur", vary = list(K = c(0.1, 3)))
  hopf <- Filter(function(point) point$kind == "hopf", diagram$points)[[1]]
  expect_equal(hopf$parameters$K, 2, tolerance = 1e-8)
  expect_identical(lengths(hopf$eigenvalues), c(2L, 2L))
  expect_error(plot(hol_equilibria("logistic")), "no figure")
  expect_equal(hol_lyapunov(write_model("x'=-2*x", "init x=1"))$exponents, -2, tolerance = 1e-3)
  expect_identical(hol_describe("logistic")$id, "logistic")
})

test_that("a sweep gives its tables", {
  folder <- tempfile()
  call_holling("sweep", "logistic", "--vary=r=0.5,1", "--vary=K=10:20:2", "--series", "-o", folder)
  runs <- hol_sweep("logistic", vary = list(r = c(0.5, 1), K = "10:20:2"), series = TRUE)
  expect_same(runs, readLines(file.path(folder, "runs.csv")))
  expect_same(attr(runs, "summary"), readLines(file.path(folder, "summary.csv")))
  expect_same(attr(runs, "series")[["3"]], readLines(file.path(folder, "series/3.csv")))
  expect_identical(runs[runs$r == 1, c("r", "K")], as.data.frame(c(runs))[runs$r == 1, c("r", "K")])
  expect_identical(class(runs["K"]), "data.frame")

  points <- hol_sweep("logistic", points = data.frame(r = 1:2, K = 5:6), plot = FALSE)
  expect_identical(points$K, c(5, 6))
  expect_output(hol_sweep("logistic", replicates = 3, dry_run = TRUE), "^3 runs")
})

test_that("a calibration covers the rate that made its data", {
  counts <- data.frame(time = 0:11, population = 1000 / (1 + 99 * exp(-0.6 * 0:11)))
  found <- quietly(hol_calibrate("logistic", counts, vary = list(r = c(0.2, 1)), samples = 300))
  expect_lt(found$parameters$r$low, 0.6)
  expect_gt(found$parameters$r$high, 0.6)
  expect_s3_class(attr(found, "posterior"), "data.frame")
})

test_that("a study gives its saved rows", {
  path <- tempfile("a b", fileext = ".holling")
  rows <- hol_run("logistic", save = path, seed = "18446744073709551615", set = c(r = 0.25))
  item <- hol_read_study(path)$items[[1]]
  expect_identical(item$rows, rows)
  expect_identical(list(item$seed, item$set$r), list("18446744073709551615", 0.25))
})

test_that("errors and notes are conditions with the command line's messages", {
  error <- expect_error(hol_run("logistic", set = list(rr = 1)), class = "hol_usage_error")
  peer <- call_holling("run", "logistic", "--set=rr=1")
  expect_identical(paste("holling:", conditionMessage(error)), peer$said)
  expect_warning(hol_run("logistic", steps = 2, at = "5:r=1"), "no effect", class = "hol_note")
  expect_error(hol_run("logistic", 10), "needs its name")

  burst <- write_model("x'=x*x", "init x=1", "@ total=2, dt=0.125")
  error <- expect_error(hol_run(burst), class = "hol_error")
  expect_same(error$result, call_holling("run", burst)$printed)
})
