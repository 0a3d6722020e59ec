# Writes weighted_cases.json and weighted_terms.json, from lm, sandwich, lmtest and car. Run it in this folder.
suppressMessages({library(sandwich); library(lmtest); library(car); library(splines)})

case <- function(sample, formula, weights, se = NULL, cluster = NULL, lags = NULL) {
  data <- read.csv(sprintf("../../linreg_core/data/samples/%s.csv", sample), na.strings = c("", "NA"))
  data$.w <- as.numeric(eval(str2lang(weights), data))
  data$.w[data$.w == 0] <- NA  # as a zero in lm(), but sandwich would count the row
  model <- lm(as.formula(formula), data, weights = .w)
  used <- data[names(residuals(model)), ]
  v <- if (!is.null(cluster)) vcovCL(model, used[[cluster]], type = "HC1")
       else if (is.null(se)) vcov(model)
       else if (se == "hac") NeweyWest(model, lag = lags, prewhite = FALSE, adjust = TRUE)
       else vcovHC(model, toupper(se))
  df <- if (is.null(cluster)) model$df.residual else length(unique(used[[cluster]])) - 1
  terms <- head(if (is.null(c(se, cluster))) Anova(model) else Anova(model, vcov. = v), -1)
  e <- weighted.residuals(model); s <- summary(model); first <- function(x) I(unname(head(x, 4)))
  auxiliary <- lm(e^2 ~ model.matrix(model))
  expect <- list(
    coefficients = list(estimate = I(unname(coef(model))), std_error = I(unname(sqrt(diag(v)))),
      conf_low = I(unname(coef(model) - qt(0.975, df) * sqrt(diag(v))))),
    statistics = list(n = nobs(model), sse = deviance(model), sigma = s$sigma, r_squared = s$r.squared,
      adj_r_squared = s$adj.r.squared, aic = AIC(model), bic = BIC(model)),
    rows = list(fitted = first(fitted(model)), residual = first(residuals(model)), leverage = first(hatvalues(model)),
      std_residual = first(rstandard(model)), cooks_d = first(cooks.distance(model))),
    quantiles = unname(quantile(e)), term_statistics = I(terms[[grep("^F", names(terms))]]),
    sequential = I(anova(model)[["Sum Sq"]]),
    loo_rmse = sqrt(weighted.mean((residuals(model) / (1 - hatvalues(model)))^2, used$.w)),
    breusch_pagan = nobs(model) * summary(auxiliary)$r.squared, durbin_watson = sum(diff(e)^2) / sum(e^2))
  if (is.null(c(se, cluster))) {
    new <- used[1:3, ]
    expect$prediction <- list(rows = as.integer(rownames(new)) - 1,
      pred_low = first(predict(model, new, interval = "prediction", weights = new$.w)[, "lwr"]))
  }
  options <- Filter(Negate(is.null), list(weights = weights, se = se, cluster = cluster, lags = lags))
  list(sample = sample, formula = formula, options = options, expect = expect)
}

jsonlite::write_json(list(
  case("simulated", "y ~ x", "1/x^2"),
  case("simulated", "y ~ 0 + x", "1e-5/x"),
  case("simulated", "y ~ poly(x, 3)", "(x > 3) * x"),
  case("simulated", "y ~ ns(x, df = 3)", "1e30/y^2"),
  case("simulated", "y ~ x + I(x^2)", "10^(-2 * x)"),
  case("engel", "foodexp ~ income", "1/income", se = "hc2"),
  case("engel", "log(foodexp) ~ log(income)", "income", se = "hac"),
  case("mtcars", "mpg ~ wt * factor(cyl) + hp", "carb"),
  case("mtcars", "mpg ~ 0 + factor(cyl) + wt", "carb - 1", se = "hc3"),
  case("mtcars", "mpg ~ wt + hp", "1/disp", cluster = "carb"),
  case("mtcars", "mpg ~ wt", "hp > 100", se = "hc1"),
  case("mammals", "brain ~ body", "1/body^2"),
  case("longley", "TOTEMP ~ GNP + UNEMP + YEAR", "POP", se = "hac", lags = 2),
  case("penguins", "body_mass_g ~ species + sex", "bill_depth_mm", se = "hc0")
), "weighted_cases.json", auto_unbox = TRUE, digits = NA, pretty = TRUE)

# For each term put in or taken out: its F, and the changes in AIC and leave-one-out RMSE.
cars <- subset(mtcars, carb > 1)
base <- lm(mpg ~ wt + hp, cars, weights = carb - 1)
loo <- function(model) sqrt(weighted.mean((residuals(model) / (1 - hatvalues(model)))^2, weights(model)))
jsonlite::write_json(lapply(c(wt = "- wt", hp = "- hp", qsec = "+ qsec", drat = "+ drat"), function(change) {
  other <- update(base, paste(". ~ .", change))
  c(anova(base, other)$F[2], AIC(other) - AIC(base), loo(other) - loo(base))
}), "weighted_terms.json", digits = NA, pretty = TRUE)
