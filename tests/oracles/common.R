# What every page's oracle script uses. Base R only.

# numpy.random.RandomState(seed), rebuilt on R's own Mersenne Twister, so that the data
# recipes are checked as well as the fits.
numpy_stream <- function(seed) {
  xor32 <- function(a, b) bitwXor(a %/% 65536, b %/% 65536) * 65536 + bitwXor(a %% 65536, b %% 65536)
  times32 <- function(a, b) (((a %/% 65536) * b) %% 65536 * 65536 + (a %% 65536) * b) %% 2^32
  words <- numeric(624)
  words[1] <- seed
  for (i in 2:624) {
    words[i] <- (times32(1812433253, xor32(words[i - 1], words[i - 1] %/% 2^30)) + i - 1) %% 2^32
  }
  state <- c(10403L, 624L, as.integer(words - 2^32 * (words >= 2^31)))
  doubles <- function(n) {
    assign(".Random.seed", state, envir = globalenv())
    bits <- matrix(floor(runif(2 * n) * 2^32), 2)
    state <<- get(".Random.seed", envir = globalenv())
    (bits[1, ] %/% 32 * 2^26 + bits[2, ] %/% 64) / 2^53
  }
  spare <- numeric(0)
  normal <- function(mean, sd, n) {
    # Marsaglia's polar method. Drawing only as many pairs as are lacking keeps the stream in step.
    while (length(spare) < n) {
      pairs <- matrix(2 * doubles(2 * ceiling((n - length(spare)) / 2)) - 1, 2)
      radius <- colSums(pairs^2)
      keep <- radius < 1 & radius > 0
      scale <- sqrt(-2 * log(radius[keep]) / radius[keep])
      spare <<- c(spare, rbind(pairs[2, keep] * scale, pairs[1, keep] * scale))
    }
    drawn <- spare[seq_len(n)]
    spare <<- spare[-seq_len(n)]
    mean + sd * drawn
  }
  list(
    uniform = function(low, high, n) low + (high - low) * doubles(n),
    normal = normal,
    normal_matrix = function(rows, columns) matrix(normal(0, 1, rows * columns), rows, byrow = TRUE)
  )
}

sums_of_squares <- function(y, fitted) {
  c(sst = sum((y - mean(y))^2), ssr = sum((fitted - mean(y))^2), sse = sum((y - fitted)^2))
}

expected <- character(0)

# `python` is an expression in the page's own variables, and `value` is what R makes it.
# With `shown`, a sprintf format for each number, the page must also print it that way.
expect <- function(python, value, shown = NULL, rtol = 1e-9, atol = 0) {
  if (is.matrix(value)) value <- t(value)
  value <- as.numeric(value)
  stopifnot(length(value) > 0, is.finite(value))
  quoted <- function(text) paste(encodeString(text, quote = '"'), collapse = ", ")
  expected <<- c(expected, sprintf(
    '  {"python": %s, "r": [%s], "shown": [%s], "rtol": %g, "atol": %g}',
    quoted(python), paste(sprintf("%.15g", value), collapse = ", "),
    if (is.null(shown)) "" else quoted(sprintf(shown, value)), rtol, atol
  ))
}
