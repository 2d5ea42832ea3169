five <- lm(y ~ x, data.frame(x = 1:5, y = c(11, 13, 12, 15, 14)))
parts <- anova(five)$`Sum Sq`

expect("[b0, b1]", coef(five), shown = "%.1f")
expect("fitted5", fitted(five), shown = "%.1f")
expect("residual", resid(five), shown = "%.1f")
expect("[ssr5, sse5, sst5]", c(parts, sum(parts)), shown = "%.1f")
expect("1 - sse5 / sst5", summary(five)$r.squared, shown = "%.2f")

rng <- numpy_stream(42)
x <- rng$uniform(0, 10, 100)
y <- 2 + 3 * x + rng$normal(0, 3, 100)
fit <- lm(y ~ x)

expect("[ssr, sse]", anova(fit)$`Sum Sq`)
expect("[sst, y.var(ddof=1)]", c(deviance(lm(y ~ 1)), var(y)), shown = "%.1f")
expect("[ssr / sst, fit.rsquared]", rep(summary(fit)$r.squared, 2), shown = "%.4f")
expect("r**2", cor(x, y)^2, shown = "%.4f")
expect("backwards.rsquared", summary(lm(x ~ y))$r.squared, shown = "%.4f")
