"""Large data, with real threads: keys answer while work goes on."""

import tracemalloc
from queue import Queue
from threading import Event

import pytest

from tests.support import table_text
from tests.tui.support import Driver


class Threaded(Driver):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.results = Queue()
        self.scene.jobs.post = self.results.put

    def finish(self):
        self.scene.render(self.size)
        while self.scene.jobs.slots:
            self.scene.attempt(self.results.get(timeout=30))
            self.scene.render(self.size)
        return self


@pytest.fixture
def driver(write):
    rows = range(30_000)
    return Threaded.open(write(table_text(x=rows, y=[k * k % 1009 for k in rows], z=[k % 77 for k in rows])), "y ~ x")


def test_a_nudge_starts_no_job(driver):
    assert driver.press("left up + r e 1,2 enter").scene.jobs.slots == []


def test_the_plot_stays_up_while_it_is_made_again_for_a_pin_or_a_zoom(driver):
    assert "▓" in driver.press("p z").text
    assert driver.scene.jobs.slots


def test_keys_work_while_a_new_model_is_fitted(driver):
    start = driver.line
    assert driver.press("f 'y ~ z' enter up").line != start
    assert driver.finish().scene.fit.names[1] == "z"


def test_escape_cancels_and_nothing_changes(driver):
    assert "Cancelled" in driver.press("f 'y ~ z' enter esc").finish().text
    assert driver.scene.fit.names[1] == "x"


def test_a_cancelled_view_waits_to_be_asked_again(driver):
    assert "Working" in driver.press("5").text
    assert driver.press("esc").scene.jobs.slots == []
    assert "Normal Q-Q" in driver.press("5").finish().text


def test_leaving_a_view_stops_its_work(driver):
    assert driver.press("6 G 1").scene.jobs.slots == []


def test_sorting_by_residual_follows_the_latest_line(driver):
    driver.press("tab left esc e 0,1 enter e 0,-1 enter e 30000,-1 enter").finish()
    assert driver.lines[3].split()[1] == "1"


def test_every_press_on_a_point_counts_though_the_fit_lags(driver):
    before = driver.scene.fit.frame.y[0]
    once = driver.press("tab m up").finish().scene.fit.frame.y[0] - before
    assert driver.press("up up up").finish().scene.fit.frame.y[0] == before + 4 * once


def test_quitting_waits_for_a_file_to_be_written(driver, tmp_path):
    assert not driver.press(f"S {tmp_path}/work enter q").scene.finished
    assert driver.finish().press("q").scene.finished
    assert (tmp_path / "work.linreg").exists()


def test_a_key_allocates_nothing_that_grows_with_the_rows(write):
    rows = range(300_000)
    path = write(table_text(x=["NA", *rows[1:]], y=[k * k % 1009 for k in rows]))
    driver = Driver.open(path).press("'#' 5 enter left")
    tracemalloc.start()
    driver.press("left up")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(rows)  # a byte a row


def test_a_slow_fit_of_a_small_table_does_not_hold_the_key(monkeypatch):
    driver, may_go_on = Threaded.open("mtcars"), Event()
    analyse = driver.scene.session.analyses.analyse
    monkeypatch.setattr(driver.scene.session.analyses, "analyse", lambda asked: may_go_on.wait(30) and analyse(asked))
    assert driver.press("f 'mpg ~ hp' enter").scene.jobs.slots == ["fit"]
    may_go_on.set()
    assert driver.finish().scene.fit.names[1] == "hp"


def test_a_quick_mistake_keeps_its_dialog_open(monkeypatch):
    monkeypatch.setattr("tui.workbench.state.fitting.PATIENCE_SECONDS", 30)
    driver = Threaded.open("mtcars").press("f 'mpg ~ log(model)' enter")
    assert "is text" in driver.scene.dialog.error
    driver.scene.attempt(driver.results.get())  # the job's own report, which comes late, changes nothing
    assert driver.scene.message is None
