# SPDX-License-Identifier: GPL-3.0-or-later
# Data as scripts really hold it. The counts rise by 2 in each unit of time.

times <- c(0, 1, 3, 7, 8)
counts <- 10 + 2 * times
census <- data.frame(year = 1990 + times, n = counts)

# Returns the names of the populations.
expect_whole <- function(table, ..., trend = 2) {
  columns <- suppressWarnings(hol_stats(table, ...), classes = "hol_note")$columns
  expect_gt(length(columns), 0L)
  for (column in columns) expect_equal(c(column$n, column$trend), c(5, trend))
  names(columns)
}

test_that("row names are the time only if they look it", {
  expect_whole(data.frame(m = counts, n = counts, row.names = 1990 + times))
  expect_whole(matrix(counts, dimnames = list(times, "n")))
  expect_whole(data.frame(x = times, n = counts, row.names = c(2L, 30L, 31L, 50L, 90L)))
  expect_whole(table(year = rep(census$year, counts)))
})

test_that("nested and short columns never repeat rows", {
  ranges <- aggregate(n ~ year, census, function(n) c(low = n - 1, high = n + 1))
  expect_identical(expect_whole(ranges), c("n.low", "n.high"))
  census$place <- rep(list(c(1, 2)), 5L)
  expect_identical(expect_whole(census), "n")
  expect_error(hol_stats(list(year = 1:6, n = 1:3)), "one length")
})

test_that("names may be numbers, or look like a comment", {
  expect_identical(expect_whole(stats::setNames(census, 1:2)), "2")
  expect_identical(expect_whole(stats::setNames(census[2:1], c("#n", "year"))), "#n")
})

test_that("a change of the clocks adds no hour", {
  date <- as.POSIXct("2024-03-30 23:00", tz = "Europe/Berlin") + 3600 * times
  expect_whole(data.frame(date, n = counts), trend = 48)
})

test_that("a window may end at midnight", {
  midnight <- as.POSIXct("2024-06-02", tz = "Europe/Berlin")
  hourly <- data.frame(date = midnight + 3600 * (-6:5), n = 10 + (1:12)^1.5)
  fit <- function(table, ...) {
    suppressWarnings(hol_fit("logistic", table, noise = "observation", plot = FALSE, ...))
  }
  expect_identical(fit(hourly, to = midnight)$parameters, fit(hourly[1:7, ])$parameters)
})

test_that("rows are chosen by a logical column", {
  both <- rbind(cbind(census, is_wet = TRUE), data.frame(census[1L], n = 1, is_wet = FALSE))
  expect_whole(both, where = list(is_wet = TRUE), columns = "n")
})

test_that("a seed that R has rounded is refused", {
  expect_error(hol_run("logistic", seed = 12345678901234567), class = "hol_usage_error")
})
