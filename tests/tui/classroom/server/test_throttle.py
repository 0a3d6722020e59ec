from tui.classroom.server.throttle import Throttle


def test_wrong_codes_delay_but_never_lock_out():
    throttle = Throttle()
    for guess in range(20):
        throttle.fail("room", f"name {guess}")
    assert throttle.delay("room", "honest") == 0
    for _ in range(1000):
        throttle.fail("room", "victim")
    assert [throttle.delay(*who) for who in (("room", "honest"), ("room", "victim"), ("elsewhere", "honest"))] == [
        3,
        8,
        0,
    ]
