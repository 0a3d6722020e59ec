# Writes term_changes.json. Run it from the project's root.
samples <- function(name) read.csv(file.path("linreg_core/data/samples", paste0(name, ".csv")), na.strings = c("", "NA"))
loo <- function(fit) sqrt(mean((resid(fit) / (1 - hatvalues(fit)))^2))
change <- function(name, formula, term, sign) {
  data <- samples(name)
  other <- update(as.formula(formula), paste(". ~ .", sign, term))
  data <- na.omit(data[union(all.vars(as.formula(formula)), all.vars(other))])
  a <- lm(formula, data); b <- lm(other, data); test <- anova(a, b)
  sprintf(paste0('{"data": "%s", "formula": "%s", "term": "%s", "n": %d, "df": %d, "statistic": %.15g, ',
                 '"p_value": %.15g, "aic": %.15g, "adj_r_squared": %.15g, "loo_rmse": %.15g}'),
          name, formula, term, nrow(data), abs(test$Df[2]), test$F[2], test$`Pr(>F)`[2], AIC(b) - AIC(a),
          summary(b)$adj.r.squared - summary(a)$adj.r.squared, loo(b) - loo(a))
}
changes <- function(name, formula, out, into) {
  c(sapply(out, change, name = name, formula = formula, sign = "-"),
    sapply(into, change, name = name, formula = formula, sign = "+"))
}
lines <- c(
  changes("mtcars", "mpg ~ wt + log(hp) + factor(cyl)", c("wt", "log(hp)", "factor(cyl)"), c("disp", "am")),
  changes("mtcars", "log(mpg) ~ wt * hp", c("wt", "wt:hp"), "qsec"),
  changes("mtcars", "mpg ~ wt + hp - 1", "hp", "qsec"),
  changes("mtcars", "mpg ~ wt", "wt", "hp"),
  changes("penguins", "body_mass_g ~ flipper_length_mm + species", "species", c("island", "sex", "year")),
  changes("penguins", "body_mass_g ~ sex * species", "sex:species", c("island", "bill_depth_mm")),
  changes("penguins", "body_mass_g ~ sex + year", "sex", "species")
)
writeLines(c("[", paste(lines, collapse = ",\n"), "]"), "tests/reference/term_changes.json")
