rng <- numpy_stream(123)
x <- rng$uniform(1, 10, 50)
noise <- rng$normal(0, 2, 50)
y <- 5 + 2 * x + noise
expect("np.c_[x, y]", cbind(x, y))

# Without an intercept, R's own summary gives the uncentred value.
three_values <- function(y) {
  forced <- lm(y ~ 0 + x)
  centred <- 1 - deviance(forced) / deviance(lm(y ~ 1))
  c(summary(lm(y ~ x))$r.squared, centred, summary(forced)$r.squared)
}
far <- three_values(45 + 2 * x + noise)
expect("[centred(y, free), centred(y, forced), uncentred(y, forced)]", three_values(y), shown = "%.3f")
expect(
  "[centred(y_far, free_far), centred(y_far, forced_far), uncentred(y_far, forced_far)]",
  far,
  shown = "%.3f"
)
expect("[with_ones.rsquared, without.rsquared]", far[-2], shown = "%.3f")
expect("uncentred(45 + noise, both_fits(45 + noise)[1])", three_values(45 + noise)[3], shown = "%.3f")

free <- lm(y ~ x)
forced <- lm(y ~ 0 + x)
expect("without.params[0]", coef(lm(y + 40 ~ 0 + x)), shown = "%.1f")
sums <- sums_of_squares(y, fitted(forced))
expect("[sst, ssr, sse]", sums)
expect("[e.sum(), sst - ssr - sse]", c(sum(resid(forced)), sums %*% c(1, -1, -1)), shown = "%.2f")
expect("uncentred(y, free)", summary(lm(y ~ 0 + cbind(1, x)))$r.squared, shown = "%.3f")

cases <- list(
  cbind(y, fitted(free)),
  cbind(y, mean(y) + coef(free)[2] / 2 * (x - mean(x))),
  cbind(y, fitted(forced)),
  cbind(y, exp(fitted(lm(log(y) ~ x)))),
  cbind(y, predict(lm(y ~ x, subset = 1:5), data.frame(x)))[-(1:5), ]
)
score <- function(case) 1 - sum((case[, 1] - case[, 2])^2) / deviance(lm(case[, 1] ~ 1))
expect("r2", sapply(cases, score), shown = "%.3f")
expect("corr2", sapply(cases, function(case) cor(case)[1, 2]^2), shown = "%.3f")
