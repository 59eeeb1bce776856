# SPDX-License-Identifier: GPL-3.0-or-later
if (nzchar(Sys.which("holling"))) {
  reporters <- list(testthat::TapReporter$new(), testthat::CheckReporter$new())
  testthat::test_check("holling", reporter = testthat::MultiReporter$new(reporters))
}
