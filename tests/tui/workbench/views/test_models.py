from tests.tui.support import Driver, cli
from tui.workbench.state.host import ClassStatus, Host


def terms(driver):
    return {":".join(term) for term in driver.scene.fit.frame.formula.terms}


def test_stepping_ends_where_r_does():
    driver = Driver.open("mtcars", "mpg ~ . - model").press("7" + " n space" * 7)
    assert terms(driver) == {"wt", "qsec", "am"}
    assert "No step from here lowers AIC" in driver.text


def test_a_term_that_is_taken_out_can_be_put_back():
    driver = Driver.open("mtcars", "mpg ~ log(wt) * hp").press("7 down*20 space")
    assert terms(driver) == {"log(wt)", "hp"}
    assert terms(driver.press("space")) == {"log(wt)", "hp", "log(wt):hp"}


def test_kept_models_are_saved_and_exported(tmp_path):
    driver = Driver.open("mtcars").press(f"7 p f '. ~ . + hp' enter p tab S {tmp_path}/work enter")
    assert "12.381" in driver.text  # R's F
    assert Driver.open(tmp_path / "work.linreg").scene.work.kept_models == ("mpg ~ wt", "mpg ~ wt + hp")
    assert "12.381" in cli("compare", tmp_path / "work.linreg").out
    driver.press(f"E latex enter {tmp_path}/table enter")
    assert "12.381" in (tmp_path / "table.tex").read_text()
    assert terms(driver.press("g enter")) == {"wt"}
    assert driver.press("P enter").scene.work.kept_models == ("mpg ~ wt + hp",)


def test_locks_and_hosts_without_files():
    class Locked(Host):
        def locks(self, by_lesson):
            return frozenset(["model"])

    assert terms(Driver.open("mtcars", host=Locked()).press("7 space")) == {"wt"}
    assert Driver.open("mtcars", host=Host(has_files=False)).press("7 E").scene.dialog is None
    host = Host()
    host.status = ClassStatus(snap="locked")
    assert Driver.open("mtcars", host=host).press("7").scene.look.view == "fit"
