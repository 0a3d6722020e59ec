"""What commands and panes work with: the session, and the services around it."""

from abc import ABC
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from linreg_core.data.ambiguity import Ambiguity, Reading
from linreg_core.data.dataset import Dataset
from linreg_core.errors import LinregError
from linreg_core.lessons.course import Course
from linreg_core.lessons.format import Lock
from linreg_core.model.fit import Fit
from linreg_core.model.line import Line
from linreg_core.reports.sentences import reading_notes
from linreg_core.text import shorten
from linreg_core.workspace import edits
from linreg_core.workspace.analysis import Analysis
from linreg_core.workspace.session import Session
from linreg_core.workspace.state import Look, Question, Work
from tui.dialogs.readings import reading_dialog
from tui.drawing.palette import Ink
from tui.host import Host
from tui.jobs import Job
from tui.scene import Scene

T = TypeVar("T")
LIGHT_CELLS = 40_000  # rows × coefficients that can be worked through between two keys
PATIENCE_SECONDS = 0.03  # that a key waits for a new fit, so that a mistake can keep its dialog open
LONGEST_WARNING = 240  # that the status lines are sure to hold
CANCELLED = LinregError("Cancelled.", "Any other key tries again.")
_LOCKED = {
    "snap": "That is locked for now: it would give the best line away.",
    "model": "The model is locked for this step.",
    "data": "The data is locked for this step.",
    "typing": "Typing a line is locked for this step: use the arrows.",
}


class Context(Scene, ABC):
    def __init__(self, session: Session, host: Host, course: Course | None = None, ascii_only: bool = False) -> None:
        super().__init__(ascii_only)
        self.session, self.host, self.course = session, host, course
        self.own_session: Session | None = None  # put by while a lesson is taken
        self.glide: list[Line] = []  # the frames still to show on the way to the line
        self.is_playing = False  # the descent
        self.feedback: tuple[str, Ink] | None = None  # on the learner's last answer
        self.class_lines: list[Line] | None = None  # on the projector, in place of one's own
        self.line_name = "yours"
        self.saved_work: Work | None = None  # as last saved or opened, if it ever was
        self.reopening_warning: tuple[Dataset, str] | None = None  # how that data had changed
        self.page_rows = 10  # that the data pane last showed
        self.most_scroll = 0  # of the text last shown

    @property
    def theme(self) -> str:
        return self.look.theme

    @property
    def fit(self) -> Fit:
        return self.session.fit

    @property
    def work(self) -> Work:
        return self.session.work

    @property
    def look(self) -> Look:
        return self.session.look

    @property
    def shown_line(self) -> Line:
        return self.glide[0] if self.glide else self.work.line

    @property
    def locks(self) -> frozenset[Lock]:
        return self.host.locks(self.course.locks(self.session) if self.course else frozenset())

    @property
    def hides_answer(self) -> bool:
        return "snap" in self.locks

    @property
    def shows_optimum(self) -> bool:
        return self.work.revealed and not self.hides_answer

    @property
    def is_large(self) -> bool:
        return self.fit.n * self.fit.rank > LIGHT_CELLS

    def require_open(self, lock: Lock | None) -> None:
        if lock and lock in self.locks:
            raise LinregError(_LOCKED[lock])

    def mark_reopened(self, warning: str) -> None:
        """The session has just come from saved work."""
        self.saved_work = self.work
        self.reopening_warning = (self.session.analysis.dataset, warning) if warning else None
        if len(warning) > LONGEST_WARNING:
            self.say(f"{shorten(warning, LONGEST_WARNING)} i shows the rest.", Ink.BAD)
        elif warning:
            self.say(warning, Ink.BAD)

    def move_line(self, line: Line, run: str = "") -> None:
        self.is_playing = False
        self.session.edit(edits.with_line(self.work, self.fit, line), run)

    def run_job(
        self,
        slot: str,
        work: Callable[[], T],
        then: Callable[[T], None],
        is_heavy: bool,
        key: object = None,
        patience: float = 0.0,
        choose: Callable[[Reading], None] | None = None,
    ) -> None:
        """`choose` is given the user's answer if the data can be read in more than one way."""

        def finish(result: T | LinregError) -> None:
            if isinstance(result, Ambiguity) and choose and not (self.course or self.host.is_class):
                self.dialog = reading_dialog(result, choose)
            elif isinstance(result, LinregError):
                raise result
            else:
                then(result)

        self.jobs.start(slot, Job(key, work, finish), is_heavy, patience)

    @property
    def question(self) -> Question:
        """The latest asked, though it may not be answered yet."""
        job = self.jobs.pending("question")
        return job.key if job and isinstance(job.key, Question) else self.work.question

    def analyse(self, question: Question, then: Callable[[Analysis], None]) -> None:
        library = self.session.library
        # Even a small table may need a library to be imported, so only a known answer is sure to be quick.
        patience = 0.0 if self.is_large else PATIENCE_SECONDS

        def finish(analysis: Analysis) -> None:
            self.glide, self.is_playing = [], False
            then(analysis)

        def choose(reading: Reading) -> None:
            self.analyse(question.with_options(reading.added_to(question.source.options)), then)

        work = partial(library.analyse, question)
        self.run_job("question", work, finish, not library.known(question), question, patience, choose)

    def ask(self, question: Question, run: str = "", then: Callable[[], None] | None = None) -> None:
        """Moves to another question. If it has no answer, nothing changes."""

        def adopt(analysis: Analysis) -> None:
            before, had_pins = reading_notes(self.fit.frame), bool(self.work.pins)
            self.session.ask(analysis, run)
            news = [note for note in reading_notes(self.fit.frame) if note not in before]
            news += ["The pins belong to the last model: u goes back to it."] * (had_pins and not self.work.pins)
            if news:
                self.say(" ".join(news))
            if then:
                then()

        self.analyse(question, adopt)

    def derive(
        self, slot: str, key: object, compute: Callable[[], T], is_heavy: bool | None = None, stale: bool = False
    ) -> T | None:
        """What follows from the analysis and `key`. While a job works on it: None, or if `stale` the last value."""
        memo = self.session.analysis.memo
        if slot not in memo or memo[slot][0] != key:
            ticket = (id(memo), key)
            if (job := self.jobs.pending(slot)) is None or job.key != ticket:
                job = Job(ticket, compute, lambda result: memo.__setitem__(slot, (key, result)))
                self.jobs.start(slot, job, self.is_large if is_heavy is None else is_heavy)
        else:
            self.jobs.cancel(slot)
        held, value = memo.get(slot, (None, None))
        if held == key and isinstance(value, LinregError):
            raise LinregError(value.message, value.hint)
        return value if (held == key or stale) and not isinstance(value, LinregError) else None

    def derive_if_possible(
        self, slot: str, key: object, compute: Callable[[], T], is_heavy: bool | None = None, stale: bool = False
    ) -> T | None:
        """For what a pane can do without: None also if it failed, or was cancelled."""
        try:
            return self.derive(slot, key, compute, is_heavy, stale)
        except LinregError:
            return None

    def cancel_jobs(self, sparing: tuple[str, ...] = ()) -> bool:
        slots, memo = [slot for slot in self.jobs.slots if slot not in sparing], self.session.analysis.memo
        for slot in slots:
            job = self.jobs.pending(slot)
            if job and not sparing and isinstance(job.key, tuple) and job.key[0] == id(memo):
                memo[slot] = (job.key[1], CANCELLED)  # or the next redraw would start it again
            self.jobs.cancel(slot)
        return bool(slots)

    def forget_cancelled(self) -> None:
        memo = self.session.analysis.memo
        for slot in [slot for slot, (_, value) in memo.items() if value is CANCELLED]:
            del memo[slot]
