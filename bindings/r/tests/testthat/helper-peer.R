# SPDX-License-Identifier: GPL-3.0-or-later
# The command line is the peer of every test here.

call_holling <- function(...) {
  said <- tempfile()
  words <- shQuote(c(...))
  printed <- suppressWarnings(system2("holling", words, stdout = TRUE, stderr = said))
  list(printed = printed, said = readLines(said), has_failed = !is.null(attr(printed, "status")))
}

# R may misread the last bit of a decimal, so this asks whether so many digits give that decimal.
is_printed_as <- function(values, texts) {
  digits <- function(text) gsub("^0+|0+$", "", gsub("e.*|[^0-9]", "", text))
  is_missing <- texts == "NA"
  if (!identical(is.na(values), is_missing)) {
    return(FALSE)
  }

  values <- values[!is_missing]
  texts <- texts[!is_missing]
  printed <- sprintf("%.*e", pmax(nchar(digits(texts)) - 1L, 0L), values)
  all(digits(printed) == digits(texts), abs(values - as.numeric(texts)) <= 3e-16 * abs(values))
}

expect_same <- function(rows, lines) {
  peer <- read.csv(text = lines, colClasses = "character", na.strings = NULL, check.names = FALSE)
  expect_identical(names(rows), names(peer))
  is_same <- mapply(function(ours, theirs) {
    if (is.character(ours)) identical(ours, theirs) else is_printed_as(ours, theirs)
  }, rows, peer)
  expect_identical(names(rows)[!is_same], character())
}

quietly <- function(expression) {
  suppressWarnings(expression, classes = "hol_note")
}

write_model <- function(...) {
  path <- tempfile(fileext = ".ode")
  writeLines(c(...), path)
  path
}

signal_soon <- function(signal, pid) {
  system(sprintf("(sleep 0.4; kill -%s %d)", signal, pid), wait = FALSE)
}
