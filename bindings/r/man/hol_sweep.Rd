\name{hol_sweep}
\alias{hol_sweep}
\title{Run a Model Over Seeds and Parameters}
\description{
  Runs an experiment. In \code{vary}, a vector is a list of values, and a range is text such as
  \code{"1:4:31"}. With \code{output}, the runs are kept in that folder, and the same call resumes.
}
\usage{
hol_sweep(model = NULL, ...)
}
\arguments{
  \item{model}{An id from \code{\link{hol_models}}, or the path of a model file. Either may end in
    a form, as in \code{"logistic@individuals"}.}
  \item{\dots}{The options of the command: see \link{holling-package}.}
}
\value{
  A data frame with a row for each run, which can be \link[=plot.hol_result]{plotted}. Its attributes
  are the data frames \code{summary} and, for a Sobol design, \code{sensitivity}; and with
  \code{series = TRUE}, a list \code{series} with the rows of each run. With \code{dry_run},
  \code{shard} or \code{slurm} there are no results yet, and it returns \code{NULL}.
}
\examples{
if (nzchar(Sys.which("holling"))) {
  runs <- hol_sweep("logistic", vary = list(r = c(0.1, 0.2, 0.4)), jobs = 1)
  runs[c("r", "population_final")]
}
}
