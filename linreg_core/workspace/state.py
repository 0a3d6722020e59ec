"""Everything that the screen shows, as small frozen values. Saved work and class records store exactly these."""

from dataclasses import dataclass, field, replace
from typing import Literal

from linreg_core.data.options import ReadOptions
from linreg_core.data.source import Source
from linreg_core.inference.resampling import Method
from linreg_core.lines.line import Line
from linreg_core.model.specification import Specification
from linreg_core.solvers.descent import Settings

View = Literal["fit", "surface", "methods", "summary", "checks", "sampling"]
OPEN_UNDER_LOCK: tuple[View, ...] = ("fit", "surface")  # the others give the best line away
Mode = Literal["line", "rows", "pan", "point"]  # what the arrows move
Residuals = Literal["segments", "squares", "off"]


@dataclass(frozen=True)
class FitRequest(Specification):
    """A model and its data. Changing it takes work that grows with the rows; changing anything else does not."""

    source: Source

    def with_options(self, options: ReadOptions) -> "FitRequest":
        return replace(self, source=replace(self.source, options=options))


@dataclass(frozen=True)
class Pin:
    letter: str
    line: Line


@dataclass(frozen=True)
class Work:
    """What undo restores."""

    question: FitRequest  # named as the stored formats name it
    line: Line
    best: Line  # so far
    trail: tuple[Line, ...] = ()  # the lines before this one, oldest first
    pins: tuple[Pin, ...] = ()
    revealed: bool = False
    descent: Settings = field(default_factory=Settings)  # with a start once a run has begun
    step: int = 0  # of that run


@dataclass(frozen=True)
class ViewState:
    """How the work is shown. Undo leaves it alone."""

    view: View = "fit"
    mode: Mode = "line"
    theme: Literal["dark", "light"] = "dark"
    residuals: Residuals = "segments"
    about_mean: bool = True
    notches: int = 0  # of step size
    coefficient: int = 0  # the one that left and right move; never the intercept while there is a slope
    partner: int = 0  # the surface's other coefficient
    selected: int | None = None  # a row of the dataset
    sort: str = "row"
    descending: bool = False
    first_row: int = 0  # in the data pane
    scroll: int = 0  # of a view's text
    panel: int = 0  # the method or the check in front
    window: tuple[float, float, float, float] | None = None  # when zoomed
    surface_zoom: int = 0
    colour_by: str = ""
    absolute: bool = False  # whether to show mean absolute error
    bands: bool = False
    predict_at: str = ""
    level: float = 0.95
    sampling: Method = "bootstrap"
    seed: int = 1
    draws: int = 0


@dataclass(frozen=True)
class Prompt:
    """What one step of a lesson asks, by which it is known again after the lesson is edited."""

    text: str
    kind: str
    goal: str  # a checksum
    data: str  # a checksum of the data, model and rows that it starts from
    choices: tuple[str, ...] = ()


Outline = tuple[Prompt, ...]


@dataclass(frozen=True)
class Response:
    """A learner's record on one step of a lesson."""

    step: int
    done: bool = False
    tries: int = 0
    text: str = ""
    hinted: bool = False
    wording: str | None = None  # of the step when it was answered, if that differs now; empty if it is not known


@dataclass(frozen=True)
class Edition:
    """Responses to a lesson as it was before an edit."""

    outline: Outline
    responses: tuple[Response, ...]


@dataclass(frozen=True)
class Best:
    """The best line that a learner found for a model by their own moves, before any snap."""

    model: str
    above_least: float  # as a share
    sse: float | None  # None if a float cannot hold it


@dataclass(frozen=True)
class Progress:
    """What undo and going back a step never take away."""

    step: int = 0
    responses: tuple[Response, ...] = ()
    bests: tuple[Best, ...] = ()  # the latest last
    has_snapped: bool = False
    outline: Outline = ()  # the steps that `step` and `responses` count by
    earlier: tuple[Edition, ...] = ()  # responses whose question has changed or gone, the latest first

    def best_on(self, model: str) -> Best | None:
        return next((best for best in self.bests if best.model == model), None)

    def on(self, step: int) -> Response:
        return next((response for response in self.responses if response.step == step), Response(step))

    def with_response(self, response: Response) -> "Progress":
        others = [other for other in self.responses if other.step != response.step]
        return replace(self, responses=tuple(sorted([*others, response], key=lambda each: each.step)))


@dataclass(frozen=True)
class Workspace:
    work: Work
    look: ViewState = field(default_factory=ViewState)
    progress: Progress = field(default_factory=Progress)
