# SPDX-License-Identifier: GPL-3.0-or-later
# A function for each command. Its arguments are the command's options, with _ for -.

ask_json <- function(command, operands, options, scratch) {
  options[["json"]] <- TRUE
  ask(command, operands, options, scratch)[[1L]]
}

read_table <- function(folder, name, scratch) {
  ask("table", file.path(folder, name), list(), scratch)[[1L]]
}

analyse <- function(command, model, table, options, draws = FALSE) {
  scratch <- new_scratch()
  on.exit(clear_scratch(scratch))

  operands <- if (!is.null(model)) path.expand(model)
  if (!is.null(table)) operands <- c(operands, place_table(table, "table", scratch))
  options <- suit_options(options, table)
  options[["plot"]] <- choose_plot(options[["plot"]], scratch, draws)
  result <- ask_json(command, operands, options, scratch)
  structure(result, figure = read_figure(options[["plot"]]), class = "hol_result")
}

choose_folder <- function(options, scratch) {
  if (!is.null(options[["output"]])) {
    return(path.expand(options[["output"]]))
  }
  if (!is.null(options[["shard"]]) || !is.null(options[["slurm"]])) {
    stop("shard and slurm need a folder for the results: add output =", call. = FALSE)
  }
  scratch_file(scratch, "runs")
}

# Prints what the command does, if it is to compute no results here.
defer <- function(command, operands, options, scratch) {
  is_deferred <- isTRUE(options[["dry_run"]]) || length(options[["shard"]]) > 0L ||
    length(options[["slurm"]]) > 0L
  if (is_deferred) {
    options[["plot"]] <- choose_plot(options[["plot"]], scratch, FALSE)
    cat(unlist(ask(command, operands, options, scratch)), sep = "")
  }
  is_deferred
}

read_series <- function(folder, scratch) {
  runs <- sort(as.integer(sub(".csv", "", list.files(folder, "^[0-9]+[.]csv$"), fixed = TRUE)))
  stats::setNames(lapply(paste0(runs, ".csv"), read_table, folder = folder, scratch), runs)
}

hol_models <- function() {
  models <- ask_json("list", NULL, list(), new_scratch())
  keys <- unique(unlist(lapply(models, names)))
  as_frame(sapply(keys, function(key) simplify(lapply(models, `[[`, key)), simplify = FALSE))
}

hol_describe <- function(model, ...) {
  analyse("describe", model, NULL, list(...))
}

hol_run <- function(model, ...) {
  scratch <- new_scratch()
  on.exit(clear_scratch(scratch))
  ask("run", path.expand(model), list(...), scratch)[[1L]]
}

hol_fit <- function(model, table, ...) {
  analyse("fit", model, table, list(...), draws = TRUE)
}

hol_stats <- function(table, ...) {
  analyse("stats", NULL, table, list(...))
}

hol_equilibria <- function(model, ...) {
  analyse("equilibria", model, NULL, list(...))
}

hol_bifurcate <- function(model, ...) {
  analyse("bifurcate", model, NULL, list(...), draws = TRUE)
}

hol_lyapunov <- function(model, ...) {
  analyse("lyapunov", model, NULL, list(...))
}

hol_sweep <- function(model = NULL, ...) {
  scratch <- new_scratch()
  on.exit(clear_scratch(scratch))

  operands <- if (!is.null(model)) path.expand(model)
  options <- list(...)
  folder <- options[["output"]] <- choose_folder(options, scratch)
  if (defer("sweep", operands, options, scratch)) {
    return(invisible(NULL))
  }

  options[["plot"]] <- choose_plot(options[["plot"]], scratch, TRUE)
  ask("sweep", operands, options, scratch)
  runs <- read_table(folder, "runs.csv", scratch)
  attr(runs, "summary") <- read_table(folder, "summary.csv", scratch)
  attr(runs, "sensitivity") <- read_table(folder, "sensitivity.csv", scratch)
  attr(runs, "figure") <- read_figure(options[["plot"]])
  if (isTRUE(options[["series"]])) {
    attr(runs, "series") <- read_series(file.path(folder, "series"), scratch)
  }
  class(runs) <- c("hol_sweep", class(runs))
  runs
}

hol_calibrate <- function(model, table, ...) {
  scratch <- new_scratch()
  on.exit(clear_scratch(scratch))

  operands <- c(path.expand(model), place_table(table, "table", scratch))
  options <- suit_options(list(...), table)
  folder <- options[["output"]] <- choose_folder(options, scratch)
  if (defer("calibrate", operands, options, scratch)) {
    return(invisible(NULL))
  }

  options[["plot"]] <- choose_plot(options[["plot"]], scratch, TRUE)
  result <- ask_json("calibrate", operands, options, scratch)
  attr(result, "posterior") <- read_table(folder, "posterior.csv", scratch)
  structure(result, figure = read_figure(options[["plot"]]), class = "hol_result")
}

hol_report <- function(study, output, ...) {
  scratch <- new_scratch()
  on.exit(clear_scratch(scratch))
  ask("report", path.expand(study), list(output = path.expand(output), ...), scratch)
  invisible(output)
}

hol_read_study <- function(path) {
  scratch <- new_scratch()
  on.exit(clear_scratch(scratch))
  ask("study", c(path.expand(path), scratch_file(scratch, "")), list(), scratch)[[1L]]
}
