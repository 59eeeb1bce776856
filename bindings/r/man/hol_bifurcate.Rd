\name{hol_bifurcate}
\alias{hol_bifurcate}
\alias{hol_equilibria}
\alias{hol_lyapunov}
\title{Equilibria, Bifurcations and Chaos}
\description{
  \code{hol_equilibria} finds the equilibria of an ODE and their stability. \code{hol_bifurcate}
  follows them, and cycles, as a parameter changes. \code{hol_lyapunov} finds Lyapunov exponents.
}
\usage{
hol_bifurcate(model, ...)
hol_equilibria(model, ...)
hol_lyapunov(model, ...)
}
\arguments{
  \item{model}{An id from \code{\link{hol_models}}, or the path of a model file. Either may end in
    a form, as in \code{"logistic@individuals"}.}
  \item{\dots}{The options of the command: see \link{holling-package}.}
}
\value{
  A list with the members of the command's \code{--json}. A diagram can be
  \link[=plot.hol_result]{plotted}, and so can equilibria that were found with \code{plot = TRUE}.
}
\examples{
if (nzchar(Sys.which("holling"))) {
  plot(hol_bifurcate("rosenzweig-macarthur", vary = list(K = c(0.1, 3))))
}
}
