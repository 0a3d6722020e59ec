import os
import shutil

from linreg_core.workspace import edits
from linreg_core.workspace.saving.autosave import Autosave
from linreg_core.workspace.saving.unsaved import MAX_PIECES, UnsavedWork
from tests.core.workspace.saving.pieces import kept_pieces
from tests.support import REFERENCE, session_of


def following(*lines):
    """An autosave that has been handed work with these lines pinned."""
    session, keeper = session_of("mtcars"), Autosave(UnsavedWork.of_user())
    for line in lines:
        session.edit(edits.pinned(edits.with_line(session.work, session.fit, line)))
        keeper.follow(session, is_saved=False)
    return keeper


def test_two_apps_keep_their_own():
    for keeper in [following((40, -5)), following((40, -5), (33, -4))]:
        keeper.close()
    assert kept_pieces() == [("mtcars", "mpg ~ wt", 1, ()), ("mtcars", "mpg ~ wt", 2, ())]


def test_the_oldest_pieces_make_room_and_work_from_0_2_stays():
    store = UnsavedWork.of_user()
    store.folder.mkdir(parents=True)
    for age in range(MAX_PIECES):
        os.utime(shutil.copy(REFERENCE / "version-2.linreg", store.folder / f"{age}.linreg"), (99 - age, 99 - age))
    os.utime(shutil.copy(REFERENCE / "version-1" / "last.linreg", store.state_folder), (0, 0))
    os.utime(shutil.copy(REFERENCE / "version-2.linreg", store.folder / ".linreg-abandoned.part"), (0, 0))
    following((40, -5)).close()
    assert [piece.path.stem for piece in store.pieces()][1:] == [*map(str, range(MAX_PIECES - 1)), "last"]
    assert len(os.listdir(store.folder)) == MAX_PIECES
