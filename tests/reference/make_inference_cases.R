# Writes inference_cases.json: robust errors and tests, from sandwich, lmtest and car. Run it in this folder.
suppressMessages({library(sandwich); library(lmtest); library(car)})

case <- function(sample, formula, se = NULL, cluster = NULL, lags = NULL, test = NULL) {
  data <- read.csv(sprintf("../../linreg_core/data/samples/%s.csv", sample))
  data <- na.omit(data[unique(c(all.vars(as.formula(formula)), cluster))])
  model <- lm(as.formula(formula), data)
  df <- if (is.null(cluster)) model$df.residual else length(unique(data[[cluster]])) - 1
  v <- if (!is.null(cluster)) vcovCL(model, data[[cluster]], type = "HC1")
       else if (is.null(se)) vcov(model)
       else if (se == "hac") NeweyWest(model, lag = lags, prewhite = FALSE, adjust = TRUE)
       else vcovHC(model, toupper(se))
  wald <- function(restrictions) {
    f <- linearHypothesis(model, restrictions, vcov. = v)$F[2]
    list(df = length(restrictions), df_residual = df, statistic = f,
         p_value = pf(f, length(restrictions), df, lower.tail = FALSE))
  }
  b <- coef(model); error <- sqrt(diag(v))
  terms <- head(if (is.null(c(se, cluster))) Anova(model) else Anova(model, vcov. = v), -1)
  slopes <- diag(length(b))[names(b) != "(Intercept)", , drop = FALSE]
  expect <- list(n = nobs(model), std_error = I(unname(error)), p_value = I(unname(2 * pt(-abs(b / error), df))),
    conf_low = I(unname(b - qt(0.975, df) * error)), f_statistic = linearHypothesis(model, slopes, vcov. = v)$F[2],
    term_statistics = I(terms[[grep("^F", names(terms))]]), durbin_watson = unname(dwtest(model)$statistic))
  # bptest adds no constant of its own, so it is given one.
  bp <- bptest(model, update(as.formula(formula), NULL ~ . + 1), data = data)
  expect$breusch_pagan <- list(statistic = unname(bp$statistic), df = unname(bp$parameter), p_value = unname(bp$p.value))
  if (!is.null(test)) expect$test <- wald(test)
  options <- Filter(Negate(is.null), list(se = se, cluster = cluster, lags = lags))
  list(sample = sample, formula = formula, options = c(options, list(level = 0.95)),
       test = paste(test, collapse = ", "), expect = expect)
}

jsonlite::write_json(list(
  case("mtcars", "mpg ~ wt + hp + disp + qsec", test = c("hp = disp", "qsec = 0.5")),
  case("mtcars", "mpg ~ wt * factor(am) + hp"),
  case("mtcars", "mpg ~ wt * hp * factor(am)", se = "hc0"),
  case("mtcars", "mpg ~ factor(cyl) * wt", se = "hc3", test = "factor(cyl)6 = factor(cyl)8"),
  case("mtcars", "mpg ~ wt + hp", cluster = "carb", test = "2*wt - hp = -8"),
  case("mtcars", "mpg ~ 0 + wt + hp", se = "hc1"),
  case("mtcars", "mpg ~ 0 + factor(cyl) + wt", se = "hc2"),
  case("mtcars", "mpg ~ wt + I(wt^2)", se = "hac", lags = 0),
  case("simulated", "y ~ x", se = "hc3", test = c("(Intercept) = 3", "x = 4")),
  case("engel", "foodexp ~ income", se = "hc1"),
  case("engel", "log(foodexp) ~ log(income)", se = "hac", test = "log(income) = 1"),
  case("longley", "TOTEMP ~ GNP", se = "hac", lags = 2),
  case("longley", "TOTEMP ~ GNP + UNEMP", se = "hac"),
  case("faithful", "eruptions ~ waiting", se = "hac"),
  case("faithful", "eruptions ~ 0 + waiting", se = "hac", lags = 40),
  case("penguins", "body_mass_g ~ flipper_length_mm", cluster = "sex"),
  case("penguins", "body_mass_g ~ species * sex + bill_depth_mm", cluster = "flipper_length_mm")
), "inference_cases.json", auto_unbox = TRUE, digits = NA, pretty = TRUE)
