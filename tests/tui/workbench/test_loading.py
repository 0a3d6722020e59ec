from queue import SimpleQueue
from threading import Event

import pytest

from linreg_core.errors import LinregError
from linreg_core.support.progress import report
from tests.tui.support import Driver
from tui.workbench.loading import Loading


def loading(ending):
    has_reported, may_end, posted = Event(), Event(), SimpleQueue()

    def work():
        report("Reading big.csv", 0.4)
        has_reported.set()
        may_end.wait()
        report("Reading big.csv", 1.0)
        return ending()

    driver = Driver(Loading(work, "big.csv", "dark", ascii_only=False))
    driver.scene.jobs.post = posted.put
    assert "Reading big.csv ░░░░░░░░░░░░░░░░░░░░ 0%" in driver.text
    driver.scene.tick()
    has_reported.wait()
    return driver, posted, may_end


def fail():
    raise LinregError("No rows.")


@pytest.mark.parametrize("is_read", [True, False])
def test_progress_is_shown_until_the_workbench_or_an_error_takes_over(is_read):
    workbench = Driver.open().scene
    driver, posted, may_end = loading((lambda: workbench) if is_read else fail)
    driver.scene.tick()
    assert "Reading big.csv ████████░░░░░░░░░░░░ 40%" in driver.text
    assert not (driver.scene.successor or driver.scene.finished)
    may_end.set()
    posted.get()()
    assert driver.scene.successor is (workbench if is_read else None)
    assert str(driver.scene.failure) == ("None" if is_read else "No rows.")


def test_escape_stops_the_reading():
    endings = []
    driver, _, may_end = loading(lambda: endings.append(1))
    assert driver.press("escape").scene.finished
    driver.scene.jobs.cancel_all()
    may_end.set()
    driver.scene.close()
    assert endings == []
