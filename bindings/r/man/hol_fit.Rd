\name{hol_fit}
\alias{hol_fit}
\alias{hol_calibrate}
\alias{hol_stats}
\title{Describe a Table, and Fit Models to It}
\description{
  \code{hol_fit} fits an ODE by maximum likelihood. \code{hol_calibrate} estimates any model's
  parameters by running it many times. \code{hol_stats} gives the trends, cycles and lags of the
  populations in a table.
}
\usage{
hol_fit(model, table, ...)
hol_calibrate(model, table, ...)
hol_stats(table, ...)
}
\arguments{
  \item{model}{An id from \code{\link{hol_models}}, or the path of a model file. Either may end in
    a form, as in \code{"logistic@individuals"}.}
  \item{table}{A data frame, a time series, or the path of a file. Row names serve as the time if
    they are years or dates, or if there is a single column.}
  \item{\dots}{The options of the command: see \link{holling-package}.}
}
\value{
  A list with the members of the command's \code{--json}. A fit and a calibration can be
  \link[=plot.hol_result]{plotted}. A calibration has a data frame in its attribute \code{posterior}.
}
\examples{
if (nzchar(Sys.which("holling"))) {
  hol_stats(datasets::lynx)$columns$population$period

  counts <- data.frame(day = 0:7, n = c(11, 24, 62, 118, 245, 360, 447, 470))
  fit <- hol_fit("logistic", counts, map = list(population = "n"))
  fit$parameters$r$value
  plot(fit)
}
}
