# Writes basis_cases.json: R's answers for poly, ns, scale, mean, sd and nesting. Run it in this folder.
library(splines)
formulas <- list(
  cars = c("dist ~ poly(speed, 3)", "dist ~ poly(speed, 1)", "dist ~ poly(speed)", "dist ~ poly(speed, degree = 10)",
    "dist ~ 0 + poly(speed, 2)", "dist ~ poly(speed, 4, raw = TRUE)", "dist ~ poly(log(speed), 1, raw = T)",
    "dist ~ poly(speed - 3, raw = TRUE, 2) - 1", "log(dist) ~ poly(log(speed), 2)", "dist ~ speed + poly(speed, 2)",
    "dist ~ ns(speed)", "dist ~ ns(speed, 2)", "dist ~ ns(speed, df = 3)", "dist ~ 0 + ns(speed, df = 5)",
    "dist ~ ns(speed, knots = 15)", "dist ~ ns(speed, knots = c(20, 10, 10))", "dist ~ ns(speed, 3) + speed",
    "dist ~ ns(speed, df = 3, Boundary.knots = c(8, 22))", "dist ~ scale(speed, FALSE)", "dist ~ scale(speed, scale = F)",
    "dist ~ scale(speed, center = 10)", "dist ~ scale(speed, -2, 5)", "dist ~ poly(scale(speed), 2)"),
  faithful = c("eruptions ~ ns(waiting, df = 4)", "eruptions ~ ns(waiting, df = 25)"),
  mammals = c("log(brain) ~ poly(body, 3)", "log(brain) ~ ns(body, 4)", "log(brain) ~ ns(log(body), 6)"),
  mtcars = c("scale(mpg) ~ scale(wt) + I(hp - mean(hp))", "I(mpg/sd(mpg)) ~ I((wt - mean(wt))^2) + I(hp > mean(hp))",
    "mpg ~ poly(wt, 2) * factor(am)", "mpg ~ factor(cyl):poly(wt, 2)", "mpg ~ 0 + poly(wt, 2):factor(am) + factor(vs)",
    "mpg ~ poly(wt, 2) * ns(hp, 3)", "mpg ~ ns(hp, 2):poly(wt, 2, raw = TRUE) + poly(wt, 2, raw = TRUE)",
    "mpg ~ scale(wt) * scale(hp) + I(scale(wt)^2)", "mpg ~ wt + poly(hp, 2) - poly(hp, 2)", "mpg ~ I(wt - mean(log(hp)))",
    "mpg ~ poly(hp/wt, 2)", "mpg ~ factor(cyl)/wt", "mpg ~ factor(cyl)/wt - 1", "mpg ~ factor(am)/factor(vs)/wt",
    "mpg ~ (factor(am) + hp)/(wt + qsec)", "mpg ~ factor(am)/poly(wt, 2)", "mpg ~ hp * factor(am)/wt", "mpg ~ cyl/wt",
    "mpg ~ factor(am) + (wt + hp) %in% factor(am)", "mpg ~ wt %in% (factor(am) + hp)"),
  penguins = c("body_mass_g ~ sex + ns(bill_length_mm, 3)", "scale(body_mass_g) ~ sex * scale(bill_depth_mm)",
    "body_mass_g ~ sex + poly(year, 2)", "body_mass_g ~ species/sex", "body_mass_g ~ island/species",
    "body_mass_g ~ sex + I(bill_depth_mm - mean(bill_depth_mm, na.rm = TRUE))",
    "body_mass_g ~ sex + poly(bill_depth_mm, 2, raw = TRUE)"))
far <- c("mpg ~ poly(hp + 1.7e+09, 5)", "mpg ~ ns(hp + 1.7e+09, 4) * factor(am)", "mpg ~ scale(hp + 1.7e+09) * wt",
  "mpg ~ poly(hp * 1e-12, 3)", "mpg ~ ns(hp * 1e+12, 3)")
formulas$mtcars <- c(formulas$mtcars, far)
filtered <- list(mtcars = c("cyl > 4", "scale(mpg) ~ poly(wt, 3) + ns(hp, 2)"),
  penguins = c('species == "Gentoo"', "body_mass_g ~ sex + ns(bill_length_mm, 3) + scale(bill_depth_mm)"))

case <- function(sample, formula, where = "") {
  data <- read.csv(sprintf("../../linreg_core/data/samples/%s.csv", sample))
  if (nzchar(where)) data <- subset(data, eval(str2lang(where)))
  model <- lm(as.formula(formula), data)
  a <- anova(model)
  # New points reach beyond the data. R fits a mean or a nested scale again on them, and fails on
  # unnamed arguments of scale, so there it is no reference.
  at <- head(na.omit(data), 3)[intersect(names(data), all.vars(formula(model)[[3]]))]
  for (name in setdiff(names(Filter(is.numeric, at)), c("am", "vs", "cyl"))) {
    at[[name]] <- c(min(data[[name]], na.rm = TRUE) * 0.5, at[[name]][2] + 0.25, max(data[[name]], na.rm = TRUE) * 1.25)
  }
  predicts <- !grepl("mean\\(|\\(scale|scale\\(speed, [-F]", formula) && !anyNA(coef(model))
  list(sample = jsonlite::unbox(sample), formula = jsonlite::unbox(formula), where = jsonlite::unbox(where),
    terms = names(coef(model)), estimate = unname(coef(model)), std_error = unname(sqrt(diag(vcov(model)))),
    anova_terms = rownames(a), df = a$Df, sum_sq = a$`Sum Sq`, at = as.list(at),
    predicted = if (predicts) unname(predict(model, at, interval = "prediction")) else list())
}
cases <- list()
for (sample in names(formulas)) for (formula in formulas[[sample]]) cases[[length(cases) + 1]] <- case(sample, formula)
for (sample in names(filtered)) cases[[length(cases) + 1]] <- case(sample, filtered[[sample]][2], filtered[[sample]][1])
writeLines(c("[", paste(sapply(cases, jsonlite::toJSON, digits = 12, na = "null"), collapse = ",\n"), "]"), "basis_cases.json")
