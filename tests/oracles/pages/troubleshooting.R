score <- function(y, predicted) 1 - sum((y - predicted)^2) / sum((y - mean(y))^2)
r2 <- function(fit) summary(fit)$r.squared
adjusted <- function(fit) summary(fit)$adj.r.squared
slope_p <- function(fit) coef(summary(fit))[-1, 4]
held_out <- function(formula, data, test) predict(lm(formula, data[-test, ]), data[test, ])
check <- function(python, value, shown = "%.3f", ...) expect(python, value, shown, ...)

# The five points
x <- 1:5
y <- c(11, 13, 12, 15, 14)
usual <- lm(y ~ x)
origin <- lm(y ~ 0 + x)
ones <- rep(1, 5)
weighted <- lm(y ~ x, weights = c(1, 2, 3, 2, 1))
check("[forced, free]", c(score(y, fitted(origin)), r2(usual)))
check("[usual.rsquared, origin.rsquared]", c(r2(usual), r2(origin)))
check("[usual.ssr, origin.ssr]", c(deviance(usual), deviance(origin)), "%.1f")
check("[noticed.rsquared, ignored.rsquared]", c(r2(usual), r2(lm(y ~ 0 + ones + x))))
check("[all_pairs, matched]", c(1 - sum(outer(y, y, "-")^2) / (4 * var(y)), score(y, y)))
check("dropped", r2(lm(c(NA, y[-1]) ~ x)))
check("saturated", r2(lm(y ~ numpy_stream(0)$normal_matrix(5, 4))))
check("[right, swapped]", c(r2(usual), score(fitted(usual), y)), "%.4f")
check("[biased, biased_r2]", c(score(y, y + 1), cor(y, y + 1)^2))
check("[weighted, plain]", c(r2(weighted), score(y, fitted(weighted))))
check("[sums.ess, sums.ssr]", anova(usual)$`Sum Sq`, "%.1f")
hc3 <- sum(((x - mean(x)) * resid(usual) / (1 - hatvalues(usual)))^2) / (4 * var(x))^2
check("[classical.fvalue, robust.fvalue]", c(anova(usual)[1, 4], coef(usual)[2]^2 / hc3), "%.2f")
check("[r, r**2]", cor(x, c(5, 3, 4, 1, 2))^(1:2))
weak <- lm(c(12, 15, 11, 13, 14) ~ x)
check("[weak.rsquared, weak.rsquared_adj]", c(r2(weak), adjusted(weak)))

# Predictions made elsewhere
check("[backwards, backwards_r2]", c(score(1:3, 3:1), cor(1:3, 3:1)^2))
check("[spread, earned]", c(var(c(0.5, 2, 3.5)) / var(1:3), score(1:3, c(0.5, 2, 3.5))))
y <- c(1, 2, 3, 7, 8, 9)
p <- c(2, 1, 4, 6, 9, 8)
check("[averaged, overall]", c(mean(c(score(y[1:3], p[1:3]), score(y[4:6], p[4:6]))), score(y, p)))

# The exponential trend
x <- 0:4
y <- c(5, 2, 6, 20, 55)
logged <- lm(log(y) ~ x)
curve <- fitted(nls(y ~ a * exp(b * x), start = c(a = 1, b = 1), control = list(tol = 1e-7)))
ss <- sums_of_squares(y, curve)
check("[on_log, on_y]", c(r2(logged), score(y, exp(fitted(logged)))))
check("[curve_r2, curve_ratio]", c(score(y, curve), ss["ssr"] / ss["sst"]), rtol = 1e-5)
check("curve_errors.sum()", sum(y - curve), "%.2f", rtol = 1e-5)

# New rows
d <- data.frame(x = 1:7, y = c(1, 3, 4, 6, 6, 7, 6))
check("[seen, unseen]", c(r2(lm(y ~ x, d[1:4, ])), score(d$y[5:7], held_out(y ~ x, d, 5:7))))
d <- data.frame(x = 1:8, z = c(0, 1, 0, 1, 0, 1, 1, 0), y = c(1, 3, 2, 5, 5, 5, 7, 9))
check("tested", sapply(c(y ~ x, y ~ x + z), function(f) score(d$y[6:8], held_out(f, d, 6:8))))
d <- data.frame(x = 1:6, y = c(1, 2.4, 2.5, 4.6, 5.4, 5.5))
fit <- lm(y ~ x, d)
tests <- matrix(1:6, 2)
predicted <- apply(tests, 2, function(test) held_out(y ~ x, d, test))
check("folds", sapply(1:3, function(j) score(d$y[tests[, j]], predicted[, j])), "%.2f")
check("[trained, pooled]", c(r2(fit), score(d$y, c(predicted))))
check("press_r2", score(d$y, d$y - rstandard(fit, type = "predictive")))

# A second column
d <- data.frame(y = c(2, 1, 4, 3, 12), x = c(1, 2, 3, 4, 9), z = c(0, 1, 0, 0, NA))
check(
  "[before.rsquared, after.rsquared, fair.rsquared]",
  c(r2(lm(y ~ x, d)), r2(lm(y ~ x + z, d)), r2(lm(y ~ x, na.omit(d))))
)
d <- data.frame(y = c(1, 3, 2, 5, 6, 5), x = 1:6, z = c(0, 1, 0, 0, 1, 0))
big <- lm(y ~ x + z, d)
check("[small.rsquared_adj, big.rsquared_adj]", c(adjusted(lm(y ~ x, d)), adjusted(big)))
check("[big.tvalues[2], big.pvalues[2]]", coef(summary(big))[3, 3:4], c("%.2f", "%.3f"))

# F and t
d <- data.frame(y = c(1, 3, 3, 5, 5, 6), x1 = 1:6, x2 = c(1, 2, 3, 4, 6, 6))
twins <- lm(y ~ x1 + x2, d)
check("[twins.fvalue, twins.f_pvalue]", unlist(anova(lm(y ~ 1, d), twins)[2, 5:6]), c("%.2f", "%.3f"))
check("twins.pvalues[1:]", slope_p(twins))
check("likeness", cor(d$x1, d$x2))
check("[first, last]", c(anova(twins)["x1", 5], drop1(twins, test = "F")["x1", 6]))
rng <- numpy_stream(1)
X <- rng$normal_matrix(30, 10)
y <- 0.6 * X[, 1] + rng$normal(0, 1, 30)
check("[wide.f_pvalue, wide.pvalues[1]]", c(anova(lm(y ~ X))[1, 5], slope_p(lm(y ~ X))[1]))
