"""`linreg teach` as a scene."""

from functools import partial

from linreg_core.errors import LinregError
from linreg_core.text import clean
from linreg_core.workspace import edits
from linreg_core.workspace.state import Look, Workspace
from tui.classroom import pages, projector
from tui.classroom.actions import ACTIONS, open_page
from tui.classroom.activity import open_work
from tui.classroom.desk import PAGES, Desk
from tui.classroom.roll import Entry
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink
from tui.host import Host, News
from tui.panes import bars, scatter
from tui.panes.frame import or_explain
from tui.workbench import Workbench

CLASS_WIDTH = 39


class Dashboard(Desk):
    @property
    def tick_seconds(self) -> float:
        return super().tick_seconds or 1.0

    def tick(self) -> None:
        self.is_unchanged = not self.jobs.slots  # unless `settle`, which follows, finds news

    def settle(self) -> None:
        before = (self.activity, self.roll)
        self.refresh()
        self.is_unchanged &= (self.activity, self.roll) == before

    def on_key(self, key: str) -> None:
        self.follow_server()
        if (found := ACTIONS.bound_to(key, [self.page])) is None:
            raise LinregError("That key does nothing here.", "? lists the keys.")
        found.run(self)

    def _bench(self, entry: Entry | None) -> Workbench:
        """A student's workbench, to draw with."""
        record, seed = (entry.record, entry.student.seed) if entry else (None, 1)

        def reopen() -> Workbench:
            bench = Workbench(open_work(self.activity, self.lesson, record, seed, self.library)[1], Host())
            bench.jobs, bench.layers, bench.line_name = self.jobs, self.layers, "theirs"
            return bench

        bench = self.layer(f"bench {self.page}", record, reopen)
        bench.forget_hotspots()
        return bench

    def _for_the_room(self, entry: Entry | None) -> Workbench:
        """With nothing of that student's but their model."""
        bench = self._bench(entry)
        bench.session.workspace = Workspace(edits.begin(bench.session.analysis), Look(view="surface"))
        bench.host.news = News(snap="released" if self.is_revealed else "locked")
        return bench

    def draw(self, canvas: Canvas) -> None:
        header, rest = canvas.split_top(1)
        rest, footer = rest.split_top(-1)
        room = bars.draw_tabs(self, header, PAGES, self.page, partial(open_page, desk=self))
        room.text(1, 0, clean(self.title), Ink.TITLE)
        bars.draw_keys(self, footer, ACTIONS.for_footer(self.page), lambda chosen: chosen.run(self))
        status = bars.status_lines(self, rest, self._status())
        body = rest.split_top(-len(status))[0]
        with or_explain(body):
            if self.page == "class":
                self._draw_class(body)
            elif self.page == "answers":
                pages.draw_answers(self, body)
            else:
                entries = projector.on_commonest_model(self)
                bench = self._for_the_room(entries[0] if entries else None)
                if self.page == "projector":
                    projector.draw_lines_of_class(self, body, bench, entries)
                else:
                    projector.draw_intervals(self, body, bench)
        bars.draw_status(self, rest, status)

    def _draw_class(self, canvas: Canvas) -> None:
        names, plot = canvas.split_left(CLASS_WIDTH)
        pages.draw_class(self, names)
        with or_explain(plot):
            entry = self.chosen if self.roll.entries else None
            if entry is None or entry.record is None:
                raise LinregError("The chosen student's line will show here.")
            bench = self._bench(entry)
            bench.session.show(view="fit", mode="line")
            scatter.draw(bench, plot)

    def _status(self) -> list[Span]:
        roll, controls = self.roll, self.roll.controls
        parts: list[Span] = [
            (f"{roll.count('here', 'idle', 'help')} of {len(roll.entries)} here", Ink.TEXT)
            if roll.is_served
            else ("The server is not running", Ink.BAD),
            (f"{roll.count('help')} asking for help" * bool(roll.count("help")), Ink.BAD),
            ("paused" * controls.is_paused, Ink.YOURS),
            (f"snap {controls.snap}" * (controls.snap != "as the lesson says"), Ink.YOURS),
            (f"“{controls.message}”" * bool(controls.message), Ink.DIM),
        ]
        return [span for part in parts if part[0] for span in ((" · ", Ink.DIM), part)][1:]
