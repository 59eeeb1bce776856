\name{plot.hol_result}
\alias{plot.hol_result}
\alias{plot.hol_sweep}
\alias{print.hol_result}
\title{Show a Result}
\description{
  \code{plot} shows the figure that Holling drew when it computed the result. There is none if that
  call had \code{plot = FALSE}, or named a PDF or SVG file to draw to.
}
\usage{
\method{plot}{hol_result}(x, ...)
\method{plot}{hol_sweep}(x, ...)
\method{print}{hol_result}(x, ...)
}
\arguments{
  \item{x}{A fit, a calibration, a diagram or a sweep.}
  \item{\dots}{With any of these, a sweep is plotted as a data frame. Otherwise they are not used.}
}
\value{\code{x}, invisibly.}
