\name{hol_read_study}
\alias{hol_read_study}
\title{Read a Study}
\description{Reads what a study holds. It needs no model, and runs none.}
\usage{
hol_read_study(path)
}
\arguments{
  \item{path}{A \file{.holling} file.}
}
\value{
  A list of the study's \code{note} and \code{items}. Each item has its \code{name}, \code{kind} and
  \code{settings}, and any data frame of \code{rows}. A run also has its \code{model},
  \code{revision}, \code{seed}, \code{set}, \code{at} and any \code{failure}; a table its
  \code{fits}; and an experiment its \code{summary} and \code{sensitivity}.
}
\examples{
if (nzchar(Sys.which("holling"))) {
  path <- tempfile(fileext = ".holling")
  hol_run("logistic", steps = 3, save = path)
  hol_read_study(path)$items[[1]]$rows
}
}
