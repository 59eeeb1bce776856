\name{hol_run}
\alias{hol_run}
\alias{hol_models}
\alias{hol_describe}
\title{List, Describe and Run Models}
\description{
  \code{hol_run} runs a model, \code{hol_models} lists those that are installed, and
  \code{hol_describe} gives one's parameters, presets, observables, state and tools.
}
\usage{
hol_run(model, ...)
hol_models()
hol_describe(model, ...)
}
\arguments{
  \item{model}{An id from \code{\link{hol_models}}, or the path of a model file. Either may end in
    a form, as in \code{"logistic@individuals"}.}
  \item{\dots}{The options of the command: see \link{holling-package}.}
}
\value{
  \code{hol_run} returns a data frame with \code{step}, \code{time} and each observable, and
  \code{hol_models} one with a row for each model. \code{hol_describe} returns a list.
}
\examples{
if (nzchar(Sys.which("holling"))) {
  rows <- hol_run("logistic", set = list(r = 0.5), until = 10)
  plot(population ~ time, rows, type = "l")
}
}
