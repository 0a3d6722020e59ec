from tests.tui.support import Driver


def test_a_run_of_nudges_is_one_undo_and_every_edit_can_be_undone_and_redone():
    driver = Driver.open()
    states = [driver.scene.work]
    for keys in (
        "left left up",
        "p",
        "down right",
        "s",
        "x hp enter",
        "L",
        "/ 'cyl > 4' enter",
        "tab a esc",
        "o cars enter",
    ):
        states.append(driver.press(keys).scene.work)
    assert len(set(states)) == len(states)
    assert [driver.press("u").scene.work for _ in states[1:]] == states[-2::-1]
    assert [driver.press("U").scene.work for _ in states[1:]] == states[1:]
