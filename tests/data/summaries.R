# Writes summaries.txt: seeded data of many sizes and scales, each with R's printed summary.
options(useFancyQuotes = FALSE)
set.seed(23)
sink("summaries.txt")
for (case in 1:80) {
  n <- sample(c(3:9, 12, 20, 40), 1)
  x <- signif((rnorm(n) + sample(c(0, 3, 50), 1)) * 10^sample(-4:5, 1), 6)
  y <- sample(c(0, 0.3, 1, 30), 1) * sample(c(-1, 1), 1) * x / sd(x) + sample(c(0, 2, 400), 1) + rnorm(n)
  y <- signif(y * 10^sample(-5:6, 1), 7)
  if (n > 5 && case %% 7 == 0) y[sample(n, case %% 2 + 1)] <- NA
  d <- data.frame(x, y)
  cat("==== case\n")
  write.csv(d, row.names = FALSE, quote = FALSE)
  cat("==== summary\n")
  print(summary(lm(y ~ x, data = d)))
  cat("==== brief\n")
  print(lm(y ~ x, data = d))
}
sink()
