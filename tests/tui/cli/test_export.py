import pytest

from linreg_core.exports import EXPORTS, export
from tests.support import session_of
from tests.tui.support import cli


@pytest.mark.parametrize("kind", EXPORTS)
def test_export_chooses_by_the_ending_of_the_name(kind, tmp_path):
    path = tmp_path / f"out{EXPORTS[kind].suffix}"
    assert cli("export", "mtcars", "mpg ~ hp", "--where", "cyl > 4", "--to", path).status == 0
    assert path.read_bytes() == b"".join(export(kind, session_of("mtcars", "mpg ~ hp", "cyl > 4")))
