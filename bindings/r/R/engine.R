# SPDX-License-Identifier: GPL-3.0-or-later
# The process that does the work, as src/cli/serve/hol-client.h describes it.

messages <- c("progress", "note", "result", "done", "failed", "wrong_call", "lost", "stale")
error_classes <- list(wrong_call = "hol_usage_error", lost = "hol_lost", stale = "hol_stale")

seconds_before_progress <- 0.5
seconds_to_stop <- 3

session <- new.env(parent = emptyenv())

fail <- function(text, class = NULL, result = NULL) {
  stop(errorCondition(text, result = result, class = c(class, "hol_error")))
}

# Any variable may bear on which Holling is found, or on what a model does. R cannot list them if
# one is not valid text.
read_variables <- function() {
  tryCatch(Sys.getenv(), warning = function(condition) Sys.getenv("PATH"))
}

read_bytes <- function(engine, size) {
  bytes <- readBin(engine$answers, "raw", size)
  while (length(bytes) < size) {
    more <- readBin(engine$answers, "raw", size - length(bytes))
    if (length(more) == 0L) {
      return(NULL)
    }
    bytes <- c(bytes, more)
  }
  bytes
}

# NULL if the process has ended.
receive <- function(engine) {
  header <- read_bytes(engine, 16L)
  if (is.null(header)) {
    return(NULL)
  }

  sizes <- readBin(header, "integer", 4L)
  reply <- list(kind = messages[sizes[1L] + 1L], value = NULL)
  if (sizes[2L] > 0L) {
    tags <- readBin(engine$answers, "integer", sizes[2L])
    numbers <- readBin(engine$answers, "double", sizes[3L])
    bytes <- read_bytes(engine, sizes[4L])
    if (is.null(bytes) || length(tags) < sizes[2L] || length(numbers) < sizes[3L]) {
      return(NULL)
    }

    texts <- readBin(bytes, "character", sum(bytes == as.raw(0L)))
    Encoding(texts) <- "UTF-8"
    reply["value"] <- list(read_packet(tags, numbers, texts))
  }
  engine$is_busy <- sizes[1L] < 3L
  reply
}

# FALSE if the process has ended.
send <- function(engine, size, body = raw()) {
  tryCatch({
    writeBin(c(writeBin(size, raw()), body), engine$requests)
    flush(engine$requests)
    TRUE
  }, error = function(condition) FALSE, warning = function(condition) FALSE)
}

# Returns how the process ended, as wait() gives it.
dismiss <- function(engine) {
  force(engine)
  session$engine <- NULL
  if (engine$is_busy) tools::pskill(engine$pid, tools::SIGKILL) else send(engine, -1L)
  engine$is_busy <- FALSE
  try(suppressWarnings(close(engine$requests)), silent = TRUE)
  close(engine$answers)
}

connect <- function(program) {
  path <- tempfile("holling-", tempdir(check = TRUE))
  close(fifo(path, "w+"))
  on.exit(unlink(path))

  engine <- new.env(parent = emptyenv())
  engine$answers <- pipe(
    paste("printf %10d $$; exec", shQuote(program), "--serve <", shQuote(path)), "rb"
  )
  engine$requests <- file(path, "wb", raw = TRUE)
  engine$pid <- as.integer(rawToChar(read_bytes(engine, 10L)))
  engine$token <- sprintf("%d %.6f", engine$pid, as.double(Sys.time()))
  engine$owner <- Sys.getpid()
  engine$variables <- read_variables()
  engine$is_busy <- TRUE
  engine
}

start_engine <- function() {
  version <- getNamespaceVersion("holling")[[1L]]
  program <- Sys.which("holling")[[1L]]
  if (!nzchar(program)) {
    fail(paste0(
      "the program \"holling\" is not on PATH; install Holling ", version,
      ", or add its folder to PATH"
    ))
  }

  engine <- connect(program)
  if (!identical(receive(engine)$value, version)) {
    dismiss(engine)
    found <- c(suppressWarnings(system2(program, "--version", stdout = TRUE)), "not working")[1L]
    fail(paste0(
      "this package is for Holling ", version, ", but ", program, " is ", found,
      "; install both from one release"
    ))
  }
  session$engine <- engine
}

# NULL unless this process has started one.
find_engine <- function() {
  engine <- session$engine
  if (!is.null(engine) && engine$owner != Sys.getpid()) {
    # It is the parent's. Keeping it stops R from closing its connections with a warning.
    session$inherited <- c(session$inherited, engine)
    session$engine <- NULL
  }
  session$engine
}

get_engine <- function() {
  engine <- find_engine()
  if (!is.null(engine) && identical(engine$variables, read_variables())) {
    return(engine)
  }
  hol_restart()
  suspendInterrupts(start_engine())
}

hol_restart <- function() {
  if (!is.null(find_engine())) dismiss(session$engine)
  invisible(NULL)
}

.onUnload <- function(libpath) { # nolint: object_name_linter.
  hol_restart()
}

# Lets the work end in good order, so that files are whole and simulations are kept.
abandon <- function(engine) {
  on.exit(if (engine$is_busy) dismiss(engine))
  deadline <- Sys.time() + seconds_to_stop
  is_there <- send(engine, 0L)
  while (is_there && engine$is_busy && Sys.time() < deadline) {
    is_there <- !is.null(suspendInterrupts(receive(engine)))
  }
}

# Returns the width of the line.
show_progress <- function(text, start, width) {
  is_due <- nzchar(text) && proc.time()[[3L]] - start > seconds_before_progress
  if (is_due && (interactive() || isatty(stderr()))) {
    width <- max(width, nchar(text) + nchar("holling: "))
    cat("\r", formatC(paste("holling:", text), width = -width), sep = "", file = stderr())
  }
  Sys.sleep(0) # which looks for Ctrl-C
  width
}

explain_end <- function(status) {
  if (status %% 128L != 0L) {
    paste("Holling crashed with signal", status %% 128L)
  } else {
    paste("Holling exited with status", status %/% 256L)
  }
}

# Returns the notes, the results and the message that ends them.
exchange <- function(engine, body) {
  start <- proc.time()[[3L]]
  width <- 0L
  on.exit({
    if (engine$is_busy) abandon(engine)
    if (width > 0L) cat("\r", strrep(" ", width), "\r", sep = "", file = stderr())
  })

  answer <- list(notes = character(), results = list())
  suspendInterrupts({
    engine$is_busy <- TRUE
    is_sent <- send(engine, length(body), body)
  })

  # One that ended while it was idle has no part in this call.
  if (!is_sent) {
    dismiss(engine)
    return(c(answer, kind = "stale", value = "Holling has ended"))
  }

  while (engine$is_busy) {
    reply <- suspendInterrupts(receive(engine))
    if (is.null(reply)) reply <- list(kind = "failed", value = explain_end(dismiss(engine)))
    switch(reply$kind,
      progress = width <- show_progress(reply$value, start, width),
      note = answer$notes <- c(answer$notes, reply$value),
      result = answer$results <- c(answer$results, list(reply$value))
    )
  }
  c(answer, reply)
}

ask_engine <- function(command, operands, keywords, scratch, folder) {
  words <- c(folder, command, spell(keywords, scratch), "--", operands)
  engine <- get_engine()
  answer <- exchange(engine, writeBin(enc2native(words), raw()))
  for (note in answer$notes) {
    warning(warningCondition(hide_scratch(scratch, note), class = "hol_note"))
  }

  if (answer$kind == "stale") hol_restart()
  if (answer$kind != "done") {
    result <- if (length(answer$results) > 0L) answer$results[[1L]]
    fail(hide_scratch(scratch, toString(answer$value)), error_classes[[answer$kind]], result)
  }
  answer$results
}

ask <- function(command, operands, keywords, scratch, folder = getwd()) {
  tryCatch(
    ask_engine(command, operands, keywords, scratch, folder),
    hol_stale = function(condition) ask_engine(command, operands, keywords, scratch, folder)
  )
}
