"""The workbench as a scene: a key runs a command, and the view in front draws what follows."""

from contextlib import suppress

from linreg_core.data.source import Source
from linreg_core.errors import LinregError
from linreg_core.lessons.course import conceal
from linreg_core.workspace.state import OPEN_UNDER_LOCK
from tui.commands import descent, files, general, lessons, rows
from tui.commands.registry import COMMANDS, run, scopes
from tui.context import Context
from tui.dialogs.dialog import Dialog
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink, Paper
from tui.drawing.wrap import centre_paragraph, wrapped
from tui.panes import bars
from tui.panes.frame import or_explain
from tui.scene import Pointer
from tui.views import fit, view_named

GLIDE_SECONDS_A_FRAME = 1 / 45


class Workbench(Context):
    _was_locked = False
    _autosave_was_failing = False
    _paused_dialog: Dialog | None = None  # with whatever had been typed in it

    def on_key(self, key: str) -> None:
        self.glide = []
        self.forget_cancelled()
        command = COMMANDS.bound_to(key, scopes(self))
        if self.host.news.is_paused and not (command and command.run is general.quit_app):
            return
        if command is None:
            raise general.unbound(key)
        run(self, command)

    def on_paste(self, text: str) -> None:
        if len(text.strip().splitlines()) < 2:
            raise LinregError("Only cells can be pasted here: two rows or more.")
        files.open_source(self, Source(text=text))

    def point(self, pointer: Pointer) -> None:
        self.glide = []
        if not self.host.news.is_paused:
            super().point(pointer)

    @property
    def is_animating(self) -> bool:
        return bool(self.glide) or self.is_playing

    @property
    def tick_seconds(self) -> float | None:
        if self.is_animating:
            return GLIDE_SECONDS_A_FRAME if self.glide else descent.seconds_a_frame(self)
        return super().tick_seconds or self.host.poll_seconds

    def tick(self) -> None:
        is_idle, before = not (self.is_animating or self.jobs.slots), self.host.news
        if self.glide:
            self.glide.pop(0)
        elif self.is_playing:
            descent.advance(self)
        step = self.host.poll()
        self.is_unchanged = is_idle and step is None and self.host.news == before
        if self.host.news.is_paused:
            self._paused_dialog, self.dialog, self.is_playing = self._paused_dialog or self.dialog, None, False
        elif self._paused_dialog:
            self._paused_dialog, self.dialog = None, self._paused_dialog
        if step is not None:
            self._paused_dialog, self.dialog, self.is_playing = None, None, False
        if step is not None and self.course:
            lessons.go_to(self, min(step, len(self.course.steps) - 1))

    def settle(self) -> None:
        if (
            self.hides_answer
            and not self._was_locked
            and (self.work.revealed or self.look.view not in OPEN_UNDER_LOCK or self.session.done)
        ):
            conceal(self.session)
            self.glide, self.is_playing, self.dialog, self._paused_dialog = [], False, None, None
        self._was_locked = self.hides_answer
        rows.keep_a_row_selected(self)
        lessons.notice_goal(self)
        self._keep_unsaved()
        self.host.store(self.session, self.course, at_once=False)

    def _keep_unsaved(self) -> None:
        autosave, session = self.host.autosave, self.own_session if self.course else self.session
        if autosave and session:
            autosave.follow(session, is_saved=session.work == self.saved_work)
            if (failure := autosave.failure) and not self._autosave_was_failing:
                self.say(f"{failure} S saves it elsewhere.", Ink.BAD)
            self._autosave_was_failing = failure is not None

    def close(self) -> None:
        with suppress(LinregError):  # the learner was told when it first failed
            lessons.store(self)
        if self.host.autosave:
            self.host.autosave.close()
        super().close()  # last, since it waits for jobs

    def draw(self, canvas: Canvas) -> None:
        header, rest = canvas.split_top(1)
        rest, footer = rest.split_top(-1)
        bars.draw_header(self, header)
        bars.draw_footer(self, footer)
        if banner := wrapped(self.host.news.banner, rest.width - 2)[:4]:
            strip, rest = rest.split_top(len(banner))
            strip.fill(Paper.HIGHLIGHT)
            for row, line in enumerate(banner):
                strip.text(1, row, line, Ink.TITLE)
        if self.host.news.is_paused:
            centre_paragraph(rest, "The instructor has paused the class. Your work is safe.", Ink.TEXT)
            return
        view = view_named(self.look.view)
        status: list[Span] = []
        with suppress(LinregError):  # the view itself says what is wrong
            status = view.status(self)
        lines = bars.status_lines(self, rest, status)
        body = rest.split_top(-len(lines))[0]
        with or_explain(body):
            view.draw(self, body)
        aside = (
            [(self.host.news.standing, Ink.KEY)]
            if self.host.news.standing
            else fit.steps(self) * (self.look.view in ("fit", "surface"))
        )
        bars.draw_status(self, rest, lines, aside)
