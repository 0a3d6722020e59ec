# Writes inverse_cases.json. Run it in this folder, with the samples' folder as its argument.
samples <- commandArgs(TRUE)[1]
fit <- function(data, formula) lm(as.formula(formula), read.csv(file.path(samples, paste0(data, ".csv"))))

# Each range holds one x at which the fit reaches y. An edge of the band that does not reach y there is unbounded.
invert <- function(data, formula, y, x, ranges, forward = identity, held = list(), level = 0.95) {
  model <- fit(data, formula)
  gap <- function(v, edge) predict(model, c(setNames(list(v), x), held), interval = "prediction", level = level)[, edge] - forward(y)
  rows <- lapply(ranges, function(range) {
    root <- function(edge) if (gap(range[1], edge) * gap(range[2], edge) < 0) uniroot(gap, range, edge = edge, tol = 1e-13)$root
    centre <- root("fit"); ends <- c(root("lwr"), root("upr"))
    list(x = centre, x_low = max(-Inf, ends[ends < centre]), x_high = min(Inf, ends[ends > centre]))
  })
  list(data = data, formula = formula, y = y, held = if (length(held)) held, level = level, expect = rows)
}

back <- function(data, formula, at, inverse) {
  model <- fit(data, formula)
  mean <- inverse(predict(model, at, interval = "confidence")); new <- inverse(predict(model, at, interval = "prediction"))
  list(data = data, formula = formula, at = at,
       expect = list(fit = mean[1], conf_low = min(mean), conf_high = max(mean), pred_low = min(new), pred_high = max(new)))
}

jsonlite::write_json(list(
  invert = list(
    invert("simulated", "y ~ x", 25, "x", list(c(1, 20))),
    invert("mtcars", "mpg ~ wt", 5, "wt", list(c(0, 20)), level = 0.8),
    invert("mtcars", "mpg ~ wt - 1", 20, "wt", list(c(-20, 40))),
    invert("mtcars", "qsec ~ drat", 25, "drat", list(c(0, 1e6))),
    invert("mtcars", "mpg ~ I(1/hp)", 20, "hp", list(c(10, 1e4))),
    invert("mtcars", "I(1/mpg) ~ wt", 20, "wt", list(c(0, 10)), function(v) 1 / v),
    invert("mtcars", "mpg ~ hp + I(hp^2)", 25, "hp", list(c(0, 250), c(250, 900))),
    invert("mtcars", "mpg ~ wt * hp", 20, "wt", list(c(0, 10)), held = list(hp = 100)),
    invert("mtcars", "log(mpg) ~ wt + factor(cyl)", 20, "wt", list(c(-5, 10)), log, list(cyl = 6)),
    invert("mammals", "log(brain) ~ log(body)", 1000, "body", list(c(1, 1e5)), log),
    invert("mammals", "log10(brain) ~ log2(body)", 0.2, "body", list(c(1e-6, 10)), log10),
    invert("cars", "sqrt(dist) ~ speed", 50, "speed", list(c(0, 50)), sqrt),
    invert("cars", "dist ~ log(speed - 3)", 2, "speed", list(c(3 + 1e-9, 50))),
    invert("penguins", "body_mass_g ~ flipper_length_mm * species", 3400, "flipper_length_mm", list(c(100, 300)), held = list(species = "Adelie"))
  ),
  original = list(
    back("mammals", "log(brain) ~ log(body)", list(body = 60), exp),
    back("mammals", "log10(brain) ~ log10(body)", list(body = 60), function(v) 10^v),
    back("cars", "log2(dist + 1) ~ speed", list(speed = 21), function(v) 2^v - 1),
    back("cars", "log1p(dist) ~ speed", list(speed = 21), expm1),
    back("cars", "sqrt(dist) ~ speed", list(speed = 21), function(v) v^2),
    back("cars", "I((dist^0.4 - 1) / 0.4) ~ speed", list(speed = 21), function(v) (0.4 * v + 1)^2.5),
    back("mtcars", "I(100/mpg) ~ wt + hp", list(wt = 3, hp = 100), function(v) 100 / v),
    back("mtcars", "log(40 - mpg) ~ wt", list(wt = 3), function(v) 40 - exp(v))
  )
), "inverse_cases.json", auto_unbox = TRUE, digits = NA, pretty = TRUE, null = "null", na = "string")
