full <- lm(mpg ~ disp + hp + drat + wt, mtcars)
reduced <- lm(mpg ~ hp + drat + wt, mtcars)
fit <- summary(full)
terms <- coef(fit)
overall <- anova(lm(mpg ~ 1, mtcars), full)

expect("np.c_[mpg, disp, hp, drat, wt]", as.matrix(mtcars[c("mpg", "disp", "hp", "drat", "wt")]))
expect("b", terms[, 1], shown = c("%.3f", "%.4f", "%.4f", "%.3f", "%.3f"))
expect("se", terms[, 2])
expect("t", terms[, 3], shown = "%.2f")
expect("p[1:]", terms[-1, 4], shown = "%.3f")
expect("[sst, sse]", overall$RSS, shown = "%.2f")
expect("[ssr, msr]", overall$`Sum of Sq`[2] / c(1, 4), shown = "%.2f")
expect("mse", fit$sigma^2, shown = "%.2f")
expect("F", overall$F[2], shown = "%.2f")
expect("F_p", overall$`Pr(>F)`[2], shown = "%.2e")
expect("[full.rsquared, full.rsquared_adj]", c(fit$r.squared, fit$adj.r.squared), shown = "%.3f")
expect("[full.rsquared, full.rsquared_adj]", c(fit$r.squared, fit$adj.r.squared), shown = "%.4f")
expect(
  "[reduced.rsquared, reduced.rsquared_adj]",
  c(summary(reduced)$r.squared, summary(reduced)$adj.r.squared),
  shown = "%.4f"
)
expect("f_from_r2(reported)", 27 / 4 * 0.8376 / (1 - 0.8376), shown = "%.2f")
expect("given_F", (918.72 / 4) / (182.84 / 27), shown = "%.1f")
