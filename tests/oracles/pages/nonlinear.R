x <- seq(0.5, 5, length.out = 60)
y <- 10 * exp(-0.8 * x) + numpy_stream(42)$normal(0, 0.5, 60)
sst <- sum((y - mean(y))^2)
r2 <- function(fit) 1 - deviance(fit) / sst
gap <- function(fit) sum(sums_of_squares(y, fitted(fit)) * c(1, -1, -1))
terms <- function(fit) c(2 * sum(fitted(fit) * resid(fit)), -2 * mean(y) * sum(resid(fit)))

expect("np.c_[x, y]", cbind(x, y))
expect("sst", sst, shown = "%.2f")
linear <- list(lm(y ~ poly(x, 2)), lm(y ~ log(x)), lm(y ~ splines::bs(x, knots = 2, degree = 1)))
expect("[r2(fit) for fit in curves.values()]", sapply(linear, r2), shown = "%.3f")

rates <- seq(0, 3, by = 0.01)
on_grid <- sapply(rates, function(rate) deviance(lm(y ~ 0 + exp(-rate * x))))
expect(
  "[best_rate, sse(best_curve(best_rate))]", c(rates[which.min(on_grid)], min(on_grid)),
  shown = "%.2f"
)

# Two optimisers stop at slightly different points, so these agree to fewer digits.
expect_near <- function(...) expect(..., rtol = 1e-5)
tight <- nls.control(tol = 1e-7, maxiter = 500)
decay <- nls(y ~ a * exp(-b * x), start = list(a = 10, b = 1), control = tight)
shifted <- nls(y ~ a * exp(-b * x) + c, start = list(a = 10, b = 1, c = 0), control = tight)
bare <- nls(y ~ exp(-b * x), start = list(b = 1), control = tight)
sums <- sums_of_squares(y, fitted(decay))

expect_near("[a, b]", coef(decay), shown = "%.2f")
expect_near("[ssr(fitted), sse(fitted)]", sums[c("ssr", "sse")], shown = "%.2f")
expect_near("ssr(fitted) + sse(fitted)", sums["ssr"] + sums["sse"], shown = "%.2f")
expect_near("gap(fitted)", gap(decay), shown = "%.2f")
expect_near(
  "[r2(fitted), ssr(fitted) / sst, np.corrcoef(y, fitted)[0, 1] ** 2]",
  c(r2(decay), sums["ssr"] / sst, cor(y, fitted(decay))^2),
  shown = "%.4f"
)
expect_near("terms(fitted)", c(0, gap(decay)), atol = 1e-4)
expect_near("[*terms(shifted), gap(shifted)]", c(0, 0, 0), atol = 1e-4)
expect_near("r2(shifted)", r2(shifted))
expect_near("[*terms(bare), gap(bare)]", c(terms(bare), gap(bare)), shown = "%.0f")
expect_near("r2(bare)", r2(bare), shown = "%.3f")
