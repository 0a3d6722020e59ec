# Writes formula_cases.json: what R gives for many kinds of formula. Run it from this folder with Rscript.
formulas <- list(
  mtcars = c("mpg ~ 1", "mpg ~ 0 + wt", "mpg ~ -1 + wt + hp", "mpg ~ wt - 1 + 1", "mpg ~ hp:wt + wt", "mpg ~ . - model",
    "mpg ~ wt * hp * qsec", "mpg ~ (wt + hp + qsec)^2", "mpg ~ wt * hp - wt", "mpg ~ (wt + hp):(qsec + drat)",
    "mpg ~ 0 + factor(cyl)", "mpg ~ 0 + wt + factor(cyl) + factor(am)", "mpg ~ factor(cyl):wt", "mpg ~ factor(cyl) + factor(cyl):wt",
    "mpg ~ factor(cyl):factor(am)", "mpg ~ 0 + factor(cyl):factor(am)", "mpg ~ factor(cyl) * factor(gear)",
    "mpg ~ wt:factor(am) + factor(cyl)", "mpg ~ 0 + wt:factor(am) + hp:factor(vs)", "mpg ~ wt:hp + wt:factor(am)",
    "mpg ~ factor(am) * factor(vs) * wt", "log(mpg) ~ log10(wt) + log2(hp) + sqrt(disp) + exp(drat)",
    "I(1/mpg) ~ I(wt*hp/1000) + I((qsec-18)^2)", "mpg ~ I(-wt^2) + I(hp^-1) + I(2^drat) + I(disp*1e-3 + 100000)",
    "mpg ~ wt + I(2*wt) + hp", "mpg ~ log(wt - 3)", "mpg ~ sqrt(hp - 100) + factor(carb)", "mpg ~ factor(drat)",
    "log(mpg) ~ . - model - cyl", "mpg ~ wt + wt + hp:wt + wt:hp",
    "mpg ~ wt * I(hp > 120)", "mpg ~ 0 + I(gear %in% 4:5) + wt:I(cyl == 6 | !(am == 1))", "mpg ~ wt + I((wt - 3) * (wt > 3))",
    "mpg ~ sin(2 * pi * qsec/12) + cos(qsec) + tan(wt/10) + log1p(carb)", "I(mpg > 20) ~ wt + as.factor(cyl)",
    "mpg ~ wt * relevel(factor(cyl), ref = '6')"),
  penguins = c("body_mass_g ~ .", "body_mass_g ~ . - sex", "body_mass_g ~ species * sex", "body_mass_g ~ species * island",
    "bill_depth_mm ~ sex:species + bill_length_mm", "bill_depth_mm ~ 0 + sex * bill_length_mm", "body_mass_g ~ factor(year) + factor(species)",
    "body_mass_g ~ I(sex == 'male') + relevel(factor(species), 'Gentoo')"),
  longley = c("TOTEMP ~ . - Obs"))
cases <- list()
for (sample in names(formulas)) for (formula in formulas[[sample]]) {
  data <- read.csv(sprintf("../../linreg_core/data/samples/%s.csv", sample))
  model <- suppressWarnings(lm(as.formula(formula), data))
  s <- summary(model)
  a <- anova(model)
  cases[[length(cases) + 1]] <- list(
    sample = jsonlite::unbox(sample), formula = jsonlite::unbox(formula), terms = names(coef(model)),
    estimate = unname(coef(model)), std_error = unname(sqrt(diag(vcov(model)))),
    model = c(nobs(model), s$sigma, s$r.squared, s$adj.r.squared, AIC(model)),
    anova_terms = rownames(a), df = a$Df, sum_sq = a$`Sum Sq`, p_value = a$`Pr(>F)`,
    first_cooks_d = unname(head(cooks.distance(model), 3)))
}
writeLines(c("[", paste(sapply(cases, jsonlite::toJSON, digits = 12, na = "null"), collapse = ",\n"), "]"), "formula_cases.json")
