# SPDX-License-Identifier: GPL-3.0-or-later
# A result keeps the figure that Holling drew for it, as the bytes of a PNG file.

choose_plot <- function(plot, scratch, by_default) {
  if (is.null(plot)) plot <- by_default
  if (isTRUE(plot)) scratch_file(scratch, "figure.png") else if (!isFALSE(plot)) path.expand(plot)
}

read_figure <- function(path) {
  if (!is.null(path) && file.exists(path) && tolower(tools::file_ext(path)) == "png") {
    readBin(path, "raw", file.size(path))
  }
}

read_pixels <- function(figure) {
  scratch <- new_scratch()
  on.exit(clear_scratch(scratch))

  path <- scratch_file(scratch, "figure.png")
  writeBin(figure, path)
  pixels <- ask("pixels", path, list(), scratch)[[1L]]
  palette <- unique(as.vector(pixels))
  colors <- sprintf("#%06X", as.integer(palette))[match(pixels, palette)]
  grDevices::as.raster(matrix(colors, nrow(pixels)))
}

plot.hol_result <- function(x, ...) {
  if (is.null(attr(x, "figure"))) {
    stop("this result has no figure; ask for one with plot = TRUE", call. = FALSE)
  }

  image <- read_pixels(attr(x, "figure"))
  before <- graphics::par(mar = rep(0, 4L))
  on.exit(graphics::par(before))
  graphics::plot.new()
  graphics::plot.window(c(0, ncol(image)), c(0, nrow(image)), asp = 1, xaxs = "i", yaxs = "i")
  graphics::rasterImage(image, 0, 0, ncol(image), nrow(image))
  invisible(x)
}

# With a formula or other arguments, it is plotted as the data frame that it is.
plot.hol_sweep <- function(x, ...) {
  if (...length() > 0L || is.null(attr(x, "figure"))) NextMethod() else plot.hol_result(x)
}

# A part of a sweep is a plain data frame, since its figure and summaries are of the whole.
`[.hol_sweep` <- function(x, ...) {
  x <- as_frame(c(x))
  x[...]
}

print.hol_result <- function(x, ...) {
  utils::str(c(unclass(x)), max.level = 3L, list.len = 20L, no.list = TRUE)
  invisible(x)
}
