\name{holling-package}
\alias{holling-package}
\alias{holling}
\alias{hol_restart}
\title{Run and Fit Predator-Prey and Ecosystem Models}
\description{
  Each function does what the command of the program \command{holling} with the same name does, and
  gives the same numbers. The program must be on the \env{PATH}, and of the same version.

  The first call starts it, and later calls reuse it. \code{hol_restart} ends it, so that the next
  call sees a plugin that has since been installed.
}
\usage{
hol_restart()
}
\section{Options}{
  A function's \code{...} are the command's options, with \code{_} for \code{-}.
  \command{holling COMMAND --help} lists them.
  \tabular{ll}{
    \code{--burn-in 100 --series} \tab \code{burn_in = 100, series = TRUE} \cr
    \code{--set r=0.5 --set K=200} \tab \code{set = list(r = 0.5, K = 200)} \cr
    \code{--columns a,b} \tab \code{columns = c("a", "b")} \cr
    \code{--bounds r=0:2} \tab \code{bounds = list(r = c(0, 2))} \cr
    \code{--at 100:r=0.2} \tab \code{at = list("100" = list(r = 0.2))} \cr
    \code{--input r=rain.csv} \tab \code{input = list(r = frame)}
  }
}
\section{Conditions}{
  A failure is an error of class \code{hol_error}, and a wrong call also of class
  \code{hol_usage_error}. The rows of a run that broke off are in its element \code{result}. What the
  program would say on standard error is a warning of class \code{hol_note}.
}
\value{\code{hol_restart} returns \code{NULL} invisibly.}
\seealso{\code{\link{hol_run}}, \code{\link{hol_fit}}, \code{\link{hol_sweep}},
  \code{\link{hol_bifurcate}}, \code{\link{hol_simulation}}, \code{\link{hol_read_study}}}
