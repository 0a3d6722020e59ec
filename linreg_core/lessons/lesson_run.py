"""Runs a lesson for one learner: sets up each step, and knows their own data and order of choices."""

import hashlib
import time
from dataclasses import dataclass, field, replace
from functools import partial

from linreg_core.errors import LinregError
from linreg_core.lessons import goals
from linreg_core.lessons.format import Change, Lock, Setup, Step
from linreg_core.lessons.reading import LessonFile
from linreg_core.lessons.stage import Stage, analysis_at, data_row
from linreg_core.lessons.values.calls import named
from linreg_core.lessons.values.step_values import StepValues
from linreg_core.lines.line import Line, flat_line
from linreg_core.lines.typed_line import parse_line
from linreg_core.solvers.descent import Run, Settings
from linreg_core.workspace import edits
from linreg_core.workspace.analysis import Analysis, AnalysisCache
from linreg_core.workspace.progress import Progress, Response
from linreg_core.workspace.session import Session
from linreg_core.workspace.state import OPEN_UNDER_LOCK, Pin, Work


@dataclass(frozen=True)
class LessonRun:
    file: LessonFile
    seed: int  # of the learner's own sample, and of the order of their choices
    notice: str = field(default="", compare=False)  # on resuming, if the data has changed
    _stages: dict[int, Stage] = field(default_factory=dict, compare=False, repr=False)

    @property
    def steps(self) -> list[Step]:
        return self.file.lesson.step

    def position(self, progress: Progress) -> int:
        return min(progress.step, len(self.steps) - 1)

    def step(self, progress: Progress) -> Step:
        return self.steps[self.position(progress)]

    def response(self, progress: Progress) -> Response:
        return progress.on(self.position(progress))

    def locks(self, progress: Progress) -> frozenset[Lock]:
        return frozenset(self.step(progress).lock)

    def is_finished(self, progress: Progress) -> bool:
        return progress.steps_done == len(self.steps) == self.position(progress) + 1

    def choice_order(self, step: Step) -> list[int]:
        """The author's numbers of the choices, in the order that this learner sees them."""
        numbers = list(range(1, len(step.goal.choices or ()) + 1))
        if not self.file.lesson.shuffles(step.goal):
            return numbers
        return sorted(
            numbers, key=lambda at: hashlib.sha256(f"{self.seed} {at} {step.id or step.text}".encode()).digest()
        )

    def analysis(self, position: int, analyses: AnalysisCache) -> Analysis:
        return analysis_at(self.file, self.seed, position, analyses)

    def stage(self, analyses: AnalysisCache, position: int) -> Stage:
        if position not in self._stages:
            self._stages[position] = Stage.of(self.file, self.seed, position, analyses)
        return self._stages[position]

    def values_at(self, position: int, session: Session, line: Line | None = None) -> StepValues:
        return StepValues(self.file.lesson, position, partial(self.stage, session.analyses), session.progress, line)

    def values(self, session: Session) -> StepValues:
        position = self.position(session.progress)
        analysis = self.stage(session.analyses, position).analysis
        line = session.work.line if edits.same_variables(analysis, session.analysis) else flat_line(analysis.fit)
        return self.values_at(position, session, line)

    def begin(self, analyses: AnalysisCache) -> Session:
        session = Session(analyses, self.analysis(0, analyses))
        session.show(seed=self.seed % 10_000)
        session.record(outline=self.file.outline, seed=self.seed)
        self.enter(session, 0)
        return session

    def enter(self, session: Session, position: int) -> None:
        """A set-up that fails part of the way leaves the learner's step and work as they were."""
        entered = session.frozen()
        self._enter(entered, position)
        session.analysis, session.workspace = entered.analysis, entered.workspace
        session.forget_history()  # undo must not lead back past a lock

    def _enter(self, session: Session, position: int) -> None:
        self._stages.clear()  # each holds a fit
        step, analysis = self.steps[position], self.stage(session.analyses, position).analysis
        if not _same_model_and_rows(analysis, session.analysis):
            session.ask(analysis)
        if "snap" in step.lock:
            hide_optimum(session)
        session.edit(_set_up(session, step.setup, self.values_at(position, session, session.work.line)))
        self._show_step(session, position)
        session.record(step=position)

    def _show_step(self, session: Session, position: int) -> None:
        step, progress, changes = self.steps[position], session.progress, self.file.lesson.changes_on_data(position)
        # After a jump or a skipped goal, replay the display settings of every step up to this one.
        is_next = position == progress.step + 1 and not progress.on(progress.step).worked
        if not is_next:
            session.show(residuals="segments", about_mean=True)
        for change in [step.setup] if is_next else changes:
            _show(session, change)
        view = next((change.view for change in reversed(changes) if change.view), "fit")
        view = step.only_view or ("fit" if "snap" in step.lock and view not in OPEN_UNDER_LOCK else view)
        setup, look = step.setup, session.look
        panel = look.panel if view == look.view else 0
        session.show(view=view, panel=panel if setup.panel is None else setup.panel, mode="line", scroll=0)
        if setup.select is not None:
            session.show(selected=data_row(setup.select, session.work.question, session.analyses))
        elif self.step(progress).setup.select is not None:
            session.show(selected=None)
        if setup.coefficient:
            indices = {name: at for at, name in enumerate(session.fit.names)}
            session.show(coefficient=named(indices, setup.coefficient, "coefficient"))
        if "snap" in step.lock:
            session.show(bands=False)
        elif setup.predict is not None:
            session.show(predict_at=self.values_at(position, session).text(setup.predict))

    def record(self, session: Session, response: Response) -> None:
        session.workspace = replace(session.workspace, progress=session.progress.with_response(response))

    def finish(self, session: Session) -> None:
        self.record(session, self.response(session.progress).finished(time.time()))

    def is_reached(self, session: Session, run: Run | None) -> bool:
        """Whether the step's `reach` or `sse_within` goal is met. Other goals are answered."""
        goal = self.step(session.progress).goal
        if goal.reach:
            return goals.unmet(self.values(session).reach(), session, run) is None
        if goal.sse_within is None or goals.share_above_least(session.fit, session.work.line) > goal.sse_within:
            return False
        stage = self.stage(session.analyses, self.position(session.progress))
        return _same_model_and_rows(stage.analysis, session.analysis)


def _set_up(session: Session, setup: Setup, values: StepValues) -> Work:
    fit, work = session.fit, session.work

    def line_of(written: str) -> Line:
        try:
            return flat_line(fit) if written == "flat" else parse_line(fit, values.text(written))
        except LinregError:
            if "answer(" not in written:
                raise
            return flat_line(fit)  # the instructor has moved the learner past that question

    if setup.line == "best":
        work = edits.fitted(work, fit)
    elif setup.line is not None:
        line = line_of(setup.line)
        work = replace(
            edits.with_line(work, fit, line), trail=(), best=line, descent=replace(work.descent, start=None), step=0
        )
    if setup.pins is not None:
        work = replace(work, pins=tuple(map(Pin, edits.PIN_LETTERS, map(line_of, setup.pins))))
    if setup.kept is not None:
        work = replace(work, kept_models=tuple(goals.formula_of(session, text).source for text in setup.kept))
    if (setup.rate, setup.steps, setup.standardise) != (None, None, None):
        work = replace(work, descent=Settings(None, setup.rate, setup.steps, setup.standardise), step=0)
    return work


def _show(session: Session, change: Change) -> None:
    look = session.look
    session.show(
        residuals=change.residuals or look.residuals,
        about_mean=change.pivot == "mean" if change.pivot else look.about_mean,
        sampling=change.sampling or look.sampling,
        draws=change.draws or (0 if change.sampling else look.draws),
        bands=look.bands if change.bands is None else change.bands,
    )
    if change.colour_by is not None:
        session.show(colour_by=change.colour_by and session.analysis.dataset.resolve(change.colour_by))


def _same_model_and_rows(a: Analysis, b: Analysis) -> bool:
    same_options = (a.request.errors, a.request.weights) == (b.request.errors, b.request.weights)
    return a is b or (same_options and edits.same_variables(a, b) and a.fingerprint == b.fingerprint)


def hide_optimum(session: Session) -> None:
    """Removes any line, pin or view that reveals the least-squares line, when a step locks `snap`."""
    work = session.work
    lines = [work.line, work.best, *(pin.line for pin in work.pins)]
    if work.revealed or work.descent.start or any(goals.share_above_least(session.fit, line) < 1e-9 for line in lines):
        pins = tuple(pin for pin in work.pins if goals.share_above_least(session.fit, pin.line) > 1e-3)
        session.edit(replace(edits.begin(session.analysis), pins=pins))
    session.forget_history()
    view = session.look.view
    session.show(view=view if view in OPEN_UNDER_LOCK else "fit", bands=False, predict_at="")
