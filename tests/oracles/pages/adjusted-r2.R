stream <- numpy_stream(42)
x <- stream$normal(0, 1, 100)
y <- 3 + 2 * x + stream$normal(0, 1, 100)
noise <- stream$normal_matrix(100, 20)
fits <- lapply(1:21, function(k) summary(lm(y ~ cbind(x, noise)[, 1:k])))
r2 <- sapply(fits, `[[`, "r.squared")
adjusted <- sapply(fits, `[[`, "adj.r.squared")

expect("r2", r2)
expect("adjusted", adjusted)
expect("[from_sums, library]", rep(adjusted[21], 2), shown = "%.3f")
expect("adjusted[::10]", adjusted[c(1, 11, 21)], shown = "%.3f")
expect("(r2 - adjusted)[::10]", (r2 - adjusted)[c(1, 11, 21)], shown = "%.3f")
expect("sse / (n - k - 1)", fits[[21]]$sigma^2, shown = "%.2f")
expect("[rises, adjusted.argmax()]", c(sum(diff(adjusted) > 0), which.max(adjusted) - 1))

useless <- summary(lm(y ~ noise[, 1:5]))
expect(
  "[useless, adjust(useless, n, few)]", c(useless$r.squared, useless$adj.r.squared),
  shown = "%.3f"
)

# numpy fills a stack of tables one table after another.
table_of <- function(stack, run, n) stack[(run - 1) * n + 1:n, ]
stream <- numpy_stream(7)
columns <- stream$normal_matrix(1000 * 100, 21)
errors <- stream$normal_matrix(1000, 100)
sse <- sapply(1:1000, function(run) {
  X <- cbind(1, table_of(columns, run, 100))
  y <- 3 + 2 * X[, 2] + errors[run, ]
  sapply(1:22, function(width) sum(lm.fit(X[, 1:width, drop = FALSE], y)$residuals^2))
})
explained <- function(left) 1 - sweep(left[-1, ], 2, left[1, ], "/")
many_adjusted <- explained(sse / (99:78))
expect("mean_r2", rowMeans(explained(sse)))
expect("mean_adjusted", rowMeans(many_adjusted))
expect("100 * raised", 100 * mean(diff(many_adjusted) > 0), shown = "%.0f")
expect("100 * chance", 100 * mean(pf(1, 1, 97:78, lower.tail = FALSE)), shown = "%.0f")

rho2 <- c(0, 0.5, 0.9)
stream <- numpy_stream(8)
predictors <- stream$normal_matrix(10000 * 10, 3)
errors <- stream$normal_matrix(10000, 10)
means <- rowMeans(sapply(1:10000, function(run) {
  X <- table_of(predictors, run, 10)
  ys <- outer(X[, 1], sqrt(rho2)) + outer(errors[run, ], sqrt(1 - rho2))
  left <- colSums(lm.fit(cbind(1, X), ys)$residuals^2) / apply(ys, 2, var)
  c(1 - left / 9, 1 - left / 6)
}))
expect("[*simulated_r2, *simulated]", means)

# For jointly normal data R² is a negative binomial mixture of Beta(k/2 + j, (n - k - 1)/2).
j <- 0:5000
exact_r2 <- sapply(rho2, function(value) sum(dnbinom(j, 9 / 2, 1 - value) * (1.5 + j) / (4.5 + j)))
expect("exact", 1 - (1 - exact_r2) * 9 / 6, atol = 1e-12)

one_predictor <- sum(dnbinom(j, 9 / 2, 1 - 0.5) * (0.5 + j) / (4.5 + j))
expect(
  "[(exact_r2(small_k) - rho2)[2], (exact_r2(1) - rho2)[1]]", c(exact_r2[3] - 0.9, one_predictor - 0.5),
  shown = "%.3f"
)
expect("np.argmin(n * np.log((1 - r2) * sst) + 2 * sizes)", which.min(sapply(1:21, function(k) {
  AIC(lm(y ~ cbind(x, noise)[, 1:k]))
})) - 1, atol = 1e-12)
