# SPDX-License-Identifier: GPL-3.0-or-later
# Writes arguments as the words of src/cli/serve/hol-keywords.h, with data in scratch files.

# A temporary folder, which is made only if it is used.
new_scratch <- function() {
  new.env(parent = emptyenv())
}

scratch_file <- function(scratch, name) {
  if (is.null(scratch$folder)) {
    scratch$folder <- tempfile("holling-", tempdir(check = TRUE))
    dir.create(scratch$folder)
  }
  file.path(scratch$folder, name)
}

clear_scratch <- function(scratch) {
  if (!is.null(scratch$folder)) unlink(scratch$folder, recursive = TRUE)
}

hide_scratch <- function(scratch, text) {
  if (is.null(scratch$folder)) text else gsub(paste0(scratch$folder, "/"), "", text, fixed = TRUE)
}

# As it was typed if it is short, and otherwise with all its digits.
format_numbers <- function(x) {
  write <- function(form, numbers) chartr(",", ".", sprintf(form, numbers))
  x <- as.double(x)
  text <- write("%.12g", x)
  is_long <- is.finite(x)
  is_long[is_long] <- as.numeric(text[is_long]) != x[is_long]
  text[is_long] <- write("%.17g", x[is_long])

  # R may have rounded these, so they must not pass for an exact seed.
  is_huge <- is_long & abs(x) >= 2^53
  replace(text, is_huge, write("%.16e", x[is_huge]))
}

has_time_of_day <- function(x) {
  inherits(x, "POSIXt") && any(format(x, "%H%M%S") != "000000", na.rm = TRUE)
}

# With its offset, since the clocks may change between two rows.
format_instants <- function(x) {
  text <- chartr(",", ".", format(as.POSIXct(x), "%Y-%m-%d %H:%M:%OS6%z"))
  sub("(..)$", ":\\1", sub(".000000", "", text, fixed = TRUE))
}

format_items <- function(x) {
  if (is.list(x) && !inherits(x, "POSIXlt")) {
    return(unlist(lapply(x, format_items), use.names = FALSE))
  }
  if (is.null(x)) {
    return("")
  }

  text <- if (is.numeric(x) || inherits(x, "difftime")) {
    format_numbers(x)
  } else if (is.logical(x)) {
    ifelse(x, "\036true", "\036false")
  } else if (inherits(x, "POSIXt")) {
    if (has_time_of_day(x)) format_instants(x) else format(x, "%Y-%m-%d")
  } else {
    as.character(x)
  }
  text[is.na(x)] <- ""
  is_home <- startsWith(text, "~/")
  if (any(is_home)) replace(text, is_home, path.expand(text[is_home])) else text
}

format_cells <- function(x) {
  text <- format_items(if (is.logical(x)) as.integer(x) else x)
  needs_quotes <- grepl("^#|[\",;\t\r\n]", text)
  text[needs_quotes] <- paste0("\"", gsub("\"", "\"\"", text[needs_quotes], fixed = TRUE), "\"")
  replace(text, is.na(x), "NA")
}

write_csv <- function(columns, header, name, scratch) {
  path <- scratch_file(scratch, paste0(name, ".csv"))
  lines <- do.call(paste, c(unname(lapply(columns, format_cells)), sep = ","))
  if (header) lines <- c(paste(format_cells(names(columns)), collapse = ","), lines)
  writeLines(enc2utf8(lines), path, useBytes = TRUE)
  path
}

# One with a value for each row. A matrix or a frame in a column, as aggregate() makes, gives
# several, and a list that holds more than single values, such as a geometry, gives none.
flatten_column <- function(column, name) {
  if (length(dim(column)) == 2L) {
    parts <- as.data.frame(column)
    names(parts) <- if (ncol(parts) == 1L) name else paste(name, names(parts), sep = ".")
    return(flatten_columns(parts))
  }
  is_nested <- is.list(column) && !inherits(column, "POSIXlt")
  if (!is_nested || all(vapply(column, is.atomic, NA), lengths(column) == 1L)) {
    stats::setNames(list(column), name)
  }
}

flatten_columns <- function(table) {
  do.call(c, unname(Map(flatten_column, table, names(table))))
}

# Most row names only number the rows, or are left over from rbind().
has_times_as_row_names <- function(table) {
  labels <- row.names(table)
  .row_names_info(table) > 0L &&
    (length(table) == 1L || all(grepl("^(1[5-9]|2[01])[0-9]{2}($|[-/])", labels)))
}

as_table <- function(table) {
  if (stats::is.ts(table)) {
    values <- if (is.matrix(table)) unclass(table) else list(population = as.vector(table))
    return(data.frame(time = as.vector(stats::time(table)), values, check.names = FALSE))
  }
  if (is.table(table)) {
    return(as.data.frame(table, responseName = "count"))
  }
  if (!is.list(table) && is.null(colnames(table))) {
    stop("a table is a path, a data frame or a time series", call. = FALSE)
  }
  if (is.list(table) && length(unique(vapply(table, NROW, 0))) > 1L) {
    stop("the columns of a table must be of one length", call. = FALSE)
  }
  as.data.frame(table, optional = TRUE)
}

is_path <- function(table) {
  is.character(table) && length(table) == 1L
}

# Gives the path of a table, after writing it if it is data.
place_table <- function(table, name, scratch) {
  if (is_path(table)) {
    return(path.expand(table))
  }

  table <- as_table(table)
  labels <- if (name != "points" && has_times_as_row_names(table)) list(row.names(table))
  write_csv(c(labels, flatten_columns(table)), TRUE, name, scratch)
}

# Has a command's options agree with how its table is written.
suit_options <- function(options, table) {
  if (!is.null(table) && !is_path(table)) {
    if (is.null(options[["header"]])) options[["header"]] <- TRUE
    if (!is.null(names(options[["where"]]))) {
      options[["where"]] <- lapply(options[["where"]], function(x) if (is.logical(x)) +x else x)
    }

    # Among times of day, midnight does not stand for its whole day.
    if (is.list(table) && any(vapply(table, has_time_of_day, NA))) {
      is_time <- vapply(options, inherits, NA, "POSIXt")
      options[is_time] <- lapply(options[is_time], format_instants)
    }
  }
  options
}

list_items <- function(value, name, scratch) {
  if (is.data.frame(value) || inherits(value, "ts")) {
    place_table(value, name, scratch)
  } else if (is.matrix(value) && length(value) > 1L) {
    write_csv(as.data.frame(value), FALSE, name, scratch)
  } else {
    format_items(value)
  }
}

spell_named <- function(name, value, scratch) {
  keys <- names(value)
  vapply(seq_along(value), function(i) {
    items <- list_items(value[[i]], paste0(name, "-", i), scratch)
    if (length(items) == 0L) stop(name, " has no value for ", keys[i], call. = FALSE)
    paste(c(name, keys[i], items), collapse = "\037")
  }, "")
}

# A list of changes for each step, such as list("10" = list(r = 0.5)), becomes one list.
flatten_events <- function(events) {
  do.call(c, lapply(seq_along(events), function(i) {
    changes <- events[[i]]
    if (is.null(names(changes))) {
      return(events[i])
    }
    stats::setNames(as.list(changes), paste0(names(events)[i], ":", names(changes)))
  }))
}

spell_keyword <- function(name, value, scratch) {
  if (length(value) == 0L) {
    NULL
  } else if (name == "points") {
    paste(name, "", place_table(value, name, scratch), sep = "\037")
  } else if (is.null(names(value))) {
    paste(c(name, "", list_items(value, name, scratch)), collapse = "\037")
  } else {
    spell_named(name, if (name == "at") flatten_events(as.list(value)) else value, scratch)
  }
}

spell <- function(keywords, scratch) {
  keys <- names(keywords)
  if (length(keys) < length(keywords) || any(keys == "")) {
    stop("each option needs its name, as in until = 10", call. = FALSE)
  }

  words <- character()
  for (i in seq_along(keywords)) {
    words <- c(words, spell_keyword(keys[i], keywords[[i]], scratch))
  }
  words
}
