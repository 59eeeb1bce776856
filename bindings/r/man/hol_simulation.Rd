\name{hol_simulation}
\alias{hol_simulation}
\alias{hol_step}
\alias{hol_set}
\alias{hol_use}
\alias{hol_fork}
\alias{hol_observables}
\alias{hol_grid}
\alias{hol_table}
\alias{print.hol_simulation}
\title{Step a Simulation by Hand}
\description{
  A simulation starts at step 0, and changes in place. \code{hol_fork} makes a copy, which goes on
  exactly as the original would until one is changed. A call that fails or is interrupted leaves it
  as it was. In another process it is first computed again from its start.
}
\usage{
hol_simulation(model, ...)
hol_step(simulation, steps = NULL, until = NULL, every = NULL)
hol_set(.simulation, ...)
hol_use(simulation, tool, x, y, radius = NULL)
hol_fork(simulation)
hol_observables(simulation)
hol_grid(simulation, name)
hol_table(simulation, name)
}
\arguments{
  \item{model}{An id from \code{\link{hol_models}}, or the path of a model file. Either may end in
    a form, as in \code{"logistic@individuals"}.}
  \item{\dots}{For \code{hol_simulation}, the options of \code{\link{hol_run}} that say how it
    starts. For \code{hol_set}, new values of live parameters or of the states of equations, by name
    or as one list.}
  \item{simulation, .simulation}{A simulation.}
  \item{steps, until}{How many steps to take, by default one; or the model time to go to.}
  \item{every}{The interval between the rows that are returned.}
  \item{tool, x, y, radius}{One of the model's tools, and where to use it.}
  \item{name}{The id of a grid, or of a table of agents.}
}
\value{
  \code{hol_step} returns the new rows invisibly. \code{hol_observables} returns the present row,
  whose attribute \code{finished} tells whether the model has ended the run. \code{hol_grid} returns
  a matrix whose first row is the top of the view, and \code{hol_table} a data frame. The others
  return a simulation.
}
\examples{
if (nzchar(Sys.which("holling"))) {
  world <- hol_simulation("boom-bust", seed = 3)
  hol_step(world, 200)
  twin <- hol_fork(world)
  hol_set(twin, kill_chance = 0.1)
  hol_step(twin, 50)
  image(hol_grid(twin, "grass"))
}
}
