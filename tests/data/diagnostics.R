# Writes diagnostics.csv. Run it in this folder with Rscript.
models <- list(plain = lm(mpg ~ wt, mtcars), logged = lm(log(mpg) ~ log(wt), mtcars))
rows <- lapply(names(models), function(name) {
  m <- models[[name]]
  mean <- predict(m, mtcars, interval = "confidence")
  new <- predict(m, mtcars, interval = "prediction")
  data.frame(
    model = name, leverage = hatvalues(m), standardized = rstandard(m), cooks = cooks.distance(m),
    mean_low = mean[, 2], mean_high = mean[, 3], new_low = new[, 2], new_high = new[, 3],
    slope_without = coef(m)[2] - dfbeta(m)[, 2], score = sort(qqnorm(resid(m), plot.it = FALSE)$x)
  )
})
write.csv(do.call(rbind, rows), "diagnostics.csv", row.names = FALSE, quote = FALSE)
