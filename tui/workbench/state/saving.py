"""Whether the work is saved, and autosaving it while it is not."""

from dataclasses import dataclass

from linreg_core.data.dataset import Dataset
from linreg_core.errors import LinregError
from linreg_core.workspace.saving.autosave import Autosave
from linreg_core.workspace.session import Session
from linreg_core.workspace.state import Work


@dataclass
class Saving:
    autosave: Autosave | None
    saved_work: Work | None = None  # as last saved or opened, if it ever was
    _warning: tuple[Dataset, str] | None = None
    _was_failing: bool = False

    def mark_reopened(self, session: Session, warning: str) -> None:
        """`warning` says how the data has changed since the work was saved."""
        self.saved_work, self._warning = session.work, (session.analysis.dataset, warning)

    def warning_about(self, dataset: Dataset) -> str:
        return self._warning[1] if self._warning and self._warning[0] is dataset else ""

    def has_changed_since_saved(self, work: Work) -> bool:
        return self.saved_work not in (None, work)

    def start_afresh(self) -> None:
        """Called when other data is opened: the work so far keeps its autosave file, and a new one begins."""
        if self.autosave:
            self.autosave.start_afresh()

    def follow(self, session: Session | None) -> LinregError | None:
        """Hands the session to the autosave. Returns its failure, the first time only."""
        if not (self.autosave and session):
            return None
        self.autosave.follow(session, is_saved=session.work == self.saved_work)
        failure, was_failing = self.autosave.failure, self._was_failing
        self._was_failing = failure is not None
        return None if was_failing else failure

    def close(self) -> None:
        if self.autosave:
            self.autosave.close()
