"""Files that R itself writes, checked against its own lm()."""

import shutil
import subprocess

import pytest

import linreg_core
from linreg_core.data.ambiguity import Ambiguity
from tests.support import fit_of

pytestmark = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
SCRIPT = """
d <- data.frame(x = c(2, 3, 5, 7, 8, 11), y = c(4.1, 5.7, 9.4, 11.2, 14.9, 18.3), g = factor(rep(c("b", "a", "c"), 2)))
d$day <- as.Date("2020-01-01") + c(0, 3, NA, 9, 20, 21)
d$moment <- as.POSIXct("2020-01-01", tz = "UTC") + 3600 * d$x
d$flag <- c(TRUE, FALSE, NA, TRUE, FALSE, TRUE)
d$count <- c(1L, NA, 4L, 2L, 9L, 5L)
d$word <- c("NA", "EU", NA, "EU", "NA", "EU")
d$scaled <- scale(d$x)
d$series <- ts(d$x, start = 1990, frequency = 4)
d$sequence <- 1:6
d$ranged <- structure(c(1, 98, 3, 99, 7, 8), na_range = c(90, 99), class = c("haven_labelled_spss", "double"))
d$summed <- d$plain <- d$g
contrasts(d$summed) <- contr.sum(3)
contrasts(d$plain) <- contr.treatment(3)
d$nested <- I(as.list(1:6))
d$wide <- matrix(1:12, 6)
d$imaginary <- complex(real = 1:6, imaginary = 1)
rownames(d) <- letters[1:6]
saveRDS(d, "d.rds")
other <- data.frame(u = 1:3, v = c(2, 1, 5))
double <- function(x) 2 * x
model <- lm(y ~ x, d)
save(other, double, model, d, file = "all.rda")
d$ranged <- ifelse(unclass(d$ranged) >= 90, NA, unclass(d$ranged))
d$moment <- as.numeric(d$moment) / 86400
for (name in commandArgs(TRUE)) cat(sprintf("%.17g", coef(lm(d$y ~ d[[name]]))), "\\n")
"""
COLUMNS = ["x", "g", "day", "moment", "flag", "count", "word", "scaled", "series", "sequence", "ranged", "plain"]


@pytest.fixture(scope="module")
def from_r(tmp_path_factory):
    folder = tmp_path_factory.mktemp("r")
    (folder / "make.R").write_text(SCRIPT)
    printed = subprocess.run(["Rscript", "make.R", *COLUMNS], cwd=folder, capture_output=True, text=True, check=True)
    lines = printed.stdout.splitlines()
    return folder, {name: list(map(float, line.split())) for name, line in zip(COLUMNS, lines, strict=True)}


@pytest.mark.parametrize("name", COLUMNS)
def test_each_kind_of_column(name, from_r):
    folder, expected = from_r
    assert list(fit_of(folder / "d.rds", f"y ~ {name}").coefficients) == pytest.approx(expected[name], rel=1e-7)


def test_stored_contrasts_are_never_ignored_in_silence(from_r):
    folder, expected = from_r
    with pytest.raises(Ambiguity, match="contrasts"):
        fit_of(folder / "d.rds", "y ~ summed")
    assert list(fit_of(folder / "d.rds", "y ~ factor(summed)").coefficients) == pytest.approx(expected["g"])
    assert list(fit_of(folder / "d.rds", "y ~ summed", factor="summed").coefficients) == pytest.approx(expected["g"])


def test_a_workspace_opens_though_it_holds_a_function_and_a_model(from_r):
    folder, expected = from_r
    assert list(linreg_core.fit(folder / "all.rda", "y ~ x").coefficients["estimate"]) == pytest.approx(expected["x"])
