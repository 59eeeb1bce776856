\name{hol_report}
\alias{hol_report}
\title{Write a Study Up}
\description{Writes one file with a study's models, methods, results and figures, and the commands
that repeat them.}
\usage{
hol_report(study, output, ...)
}
\arguments{
  \item{study}{A \file{.holling} file.}
  \item{output}{A path that ends in \file{.html} or \file{.md}.}
  \item{...}{Further options of \command{holling report}.}
}
\value{\code{output}, invisibly.}
\examples{
if (nzchar(Sys.which("holling"))) {
  path <- tempfile(fileext = ".holling")
  hol_run("logistic", steps = 3, save = path)
  stopifnot(file.exists(hol_report(path, tempfile(fileext = ".html"))))
}
}
