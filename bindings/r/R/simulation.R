# SPDX-License-Identifier: GPL-3.0-or-later
# A run that a script steps by hand. It keeps the changes that were made to it, and makes them again
# in any process that lacks it.

take_id <- function(simulation) {
  session$n_ids <- sum(session$n_ids, 1)
  simulation$id <- sprintf("%.0f", session$n_ids)
}

is_here <- function(simulation) {
  !is.null(simulation$token) && identical(simulation$token, find_engine()$token)
}

release <- function(simulation) {
  if (is_here(simulation)) session$unwanted <- c(session$unwanted, simulation$id)
  simulation$token <- NULL
}

new_simulation <- function(...) {
  simulation <- list2env(list(...), parent = emptyenv())
  take_id(simulation)
  reg.finalizer(simulation, release)
  structure(simulation, class = "hol_simulation")
}

new_change <- function(verb, operand = "", keywords = list()) {
  list(verb = verb, operand = operand, keywords = keywords)
}

send_change <- function(simulation, change, n_changes) {
  scratch <- new_scratch()
  on.exit(clear_scratch(scratch))

  keywords <- c(change$keywords, list(unwanted = session$unwanted))
  session$unwanted <- NULL
  operands <- c(change$verb, simulation$id, sprintf("%.0f", n_changes), change$operand)

  # Its files are where it began, whenever it is computed again.
  folder <- if (dir.exists(simulation$folder)) simulation$folder else getwd()
  ask("simulation", operands, keywords, scratch, folder)
}

last <- function(items) {
  items[[length(items)]]
}

# Returns the state after all its changes.
compute <- function(simulation) {
  release(simulation)
  take_id(simulation)
  n_changes <- 0
  for (i in seq_along(simulation$changes)) {
    for (repetition in seq_len(simulation$counts[i])) {
      state <- last(send_change(simulation, simulation$changes[[i]], n_changes))
      simulation$token <- session$engine$token
      n_changes <- n_changes + 1
    }
  }
  state
}

ask_simulation <- function(simulation, change) {
  stopifnot(inherits(simulation, "hol_simulation"))
  results <- if (is_here(simulation)) {
    tryCatch(send_change(simulation, change, simulation$n_changes), hol_lost = function(lost) NULL)
  }
  if (!is.null(results)) {
    return(results)
  }

  if (compute(simulation)$fingerprint != simulation$state$fingerprint) {
    release(simulation)
    fail(paste(
      "this simulation had to be computed again, and came out differently;",
      "its model or inputs have changed, or the model is not repeatable"
    ))
  }
  send_change(simulation, change, simulation$n_changes)
}

make_change <- function(simulation, verb, keywords) {
  change <- new_change(verb, keywords = keywords)
  results <- ask_simulation(simulation, change)
  suspendInterrupts({
    place <- length(simulation$changes)
    if (!identical(change, simulation$changes[[place]])) {
      place <- place + 1L
      simulation$changes[[place]] <- change
      simulation$counts[place] <- 0
    }
    simulation$counts[place] <- simulation$counts[place] + 1
    simulation$n_changes <- simulation$n_changes + 1
    simulation$state <- last(results)
  })
  results[[1L]]
}

hol_simulation <- function(model, ...) {
  start <- new_change("start", path.expand(model), list(...))
  simulation <- new_simulation(changes = list(start), counts = 1, n_changes = 1, folder = getwd())
  simulation$state <- compute(simulation)
  simulation
}

hol_step <- function(simulation, steps = NULL, until = NULL, every = NULL) {
  if (is.null(steps) && is.null(until)) steps <- 1
  invisible(make_change(simulation, "step", list(steps = steps, until = until, every = every)))
}

hol_set <- function(.simulation, ...) {
  values <- list(...)
  if (length(values) == 1L && is.null(names(values))) values <- as.list(values[[1L]])
  make_change(.simulation, "apply", list(set = values))
  invisible(.simulation)
}

hol_use <- function(simulation, tool, x, y, radius = NULL) {
  place <- paste(format_numbers(c(x, y, radius)), collapse = ",")
  make_change(simulation, "apply", list(set = paste0(tool, "@", place)))
  invisible(simulation)
}

hol_fork <- function(simulation) {
  shared <- c("changes", "counts", "n_changes", "state", "folder")
  twin <- do.call(new_simulation, mget(shared, simulation))
  ask_simulation(simulation, new_change("fork", twin$id))
  twin$token <- simulation$token
  twin
}

hol_grid <- function(simulation, name) {
  ask_simulation(simulation, new_change("grid", name))[[1L]]
}

hol_table <- function(simulation, name) {
  ask_simulation(simulation, new_change("table", name))[[1L]]
}

hol_observables <- function(simulation) {
  structure(simulation$state$row, finished = simulation$state$finished)
}

print.hol_simulation <- function(x, ...) {
  cat("A simulation of ", x$changes[[1L]]$operand, "\n", sep = "")
  print(x$state$row, row.names = FALSE)
  invisible(x)
}
