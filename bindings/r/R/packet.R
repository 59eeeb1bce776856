# SPDX-License-Identifier: GPL-3.0-or-later
# Reads the values that Holling sends, as src/cli/serve/hol-packet.h lays them out.

as_frame <- function(columns) {
  n_rows <- if (length(columns) > 0L) length(columns[[1L]]) else 0L
  attr(columns, "row.names") <- .set_row_names(n_rows) # nolint: object_name_linter.
  class(columns) <- "data.frame"
  columns
}

# An array of plain values of one type becomes a vector, with NA for null.
simplify <- function(items) {
  types <- vapply(items, typeof, "")
  is_null <- types == "NULL"
  type <- unique(types[!is_null])
  if (length(type) != 1L || type == "list" || any(lengths(items) > 1L)) {
    return(items)
  }
  items[is_null] <- NA
  unlist(items)
}

# A seed that a double cannot hold stays text.
read_integer <- function(text) {
  number <- as.numeric(text)
  if (abs(number) < 2^53) number else text
}

read_packet <- function(tags, numbers, texts) {
  n_tags <- 0L
  n_numbers <- 0
  n_texts <- 0L

  take_numbers <- function(count) {
    n_numbers <<- n_numbers + count
    taken <- numbers[n_numbers - count + seq_len(count)]
    if (anyNA(taken)) replace(taken, is.na(taken), NA) else taken
  }
  take_texts <- function(count) {
    n_texts <<- n_texts + count
    texts[n_texts - count + seq_len(count)]
  }
  read_members <- function(count) {
    members <- vector("list", count)
    keys <- character(count)
    for (i in seq_len(count)) {
      keys[i] <- take_texts(1L)
      members[i] <- list(read_node())
    }
    names(members) <- keys
    members
  }
  read_array <- function(count) {
    is_nested <- count > 0L && tags[n_tags + 1L] == tags[n_tags - 1L]
    items <- lapply(seq_len(count), function(i) read_node())
    if (is_nested) items else simplify(items)
  }
  read_node <- function() {
    n_tags <<- n_tags + 2L
    count <- tags[n_tags]
    switch(min(tags[n_tags - 1L], 10L) + 1L,
      null = NULL,
      boolean = count != 0L,
      integer = read_integer(take_texts(1L)),
      real = take_numbers(1L),
      text = take_texts(1L),
      array = read_array(count),
      object = read_members(count),
      table = as_frame(read_members(count)),
      grid = matrix(read_node(), nrow = count, byrow = TRUE),
      texts = take_texts(count),
      numbers = take_numbers(count)
    )
  }
  read_node()
}
