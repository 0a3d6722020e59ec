import pytest

from linreg_core.errors import LinregError
from linreg_core.support.storage import write_atomically


def test_a_failed_write_leaves_the_old_file_and_nothing_else(write):
    path = write("old")

    def pieces():
        yield b"new"
        raise OSError(28, "No space left on device")

    with pytest.raises(LinregError, match="no space left"):
        write_atomically(path, pieces())
    assert [(each.name, each.read_text()) for each in path.parent.iterdir()] == [(path.name, "old")]
