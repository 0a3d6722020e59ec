"""Saved work: a workspace as versioned JSON."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import msgspec

from linreg_core.data.source import Source
from linreg_core.errors import LinregError
from linreg_core.model.cloud import Window
from linreg_core.model.frame import WhatIf
from linreg_core.model.sampling import MAX_DRAWS
from linreg_core.workspace import edits
from linreg_core.workspace.analysis import Analysis, Library
from linreg_core.workspace.session import Session, fits
from linreg_core.workspace.state import Question, Workspace

VERSION = 1
SUFFIX = ".linreg"
MAX_BYTES = 32 << 20


@dataclass(frozen=True)
class _Envelope:
    format: Literal["linreg-work"]
    version: int


@dataclass(frozen=True)
class Saved(_Envelope):
    fingerprint: str
    workspace: Workspace


def with_source(workspace: Workspace, source: Source) -> Workspace:
    return replace(workspace, work=replace(workspace.work, question=replace(workspace.work.question, source=source)))


def encode(session: Session, folder: Path | None = None) -> bytes:
    """The data's path is stored relative to `folder`, so that the two can be moved together."""
    source = session.work.question.source
    if source.path and not os.path.isfile(source.path) and folder:
        raise LinregError(
            f"The data came from {source.name}, which cannot be opened again.", "Save it as a file first."
        )
    if source.path and folder:
        source = replace(source, path=os.path.relpath(os.path.realpath(source.path), os.path.realpath(folder)))
    saved = Saved("linreg-work", VERSION, session.analysis.fingerprint, with_source(session.workspace, source))
    return msgspec.json.encode(saved)


def decode(data: bytes, name: str) -> Saved:
    try:
        if (version := msgspec.json.decode(data, type=_Envelope).version) > VERSION:
            raise LinregError(f"{name} has format {version}, and this linreg reads up to {VERSION}.", "Upgrade linreg.")
        saved = msgspec.json.decode(data, type=Saved)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise LinregError(f"{name} is not saved work, or is damaged: {error}.") from None
    if not _in_range(saved.workspace):
        raise LinregError(f"{name} is damaged: a value in it is out of range.")
    return saved


def _in_range(workspace: Workspace) -> bool:
    look, work, what_if = workspace.look, workspace.work, workspace.work.question.what_if
    rows = [*what_if.aside, *(row for row, _, _ in what_if.cells), look.selected or 0, workspace.progress.step]
    counts = [look.coefficient, look.partner, look.first_row, look.scroll, look.panel, look.seed, work.step, *rows]
    letters = [pin.letter for pin in work.pins]
    return (
        all(0 <= count < 2**31 for count in counts)
        and 0 <= what_if.added <= len(what_if.cells) <= len(rows) <= edits.MAX_WHAT_IFS + 2
        and 0 <= look.draws <= MAX_DRAWS
        and 0 < look.level < 1
        and max(abs(look.notches), abs(look.surface_zoom)) <= 30
        and (look.window is None or Window(*look.window).is_drawable)
        and len(letters) == len(set(letters) & set(edits.PIN_LETTERS))
        and len(work.trail) <= edits.TRAIL_LENGTH
    )


def restore(saved: Saved, library: Library) -> tuple[Session, str]:
    """The session, and a warning if the data is not what it was."""
    workspace = saved.workspace
    question = workspace.work.question
    warning = ""
    analysis = _as_saved(question, saved.fingerprint, library)
    if analysis.fingerprint != saved.fingerprint:
        warning = (
            f"{analysis.dataset.name} has changed since this work was saved, or is now read otherwise: "
            "every figure is from the data as it is now."
        )
        if question.what_if != WhatIf():
            analysis = library.analyse(replace(question, what_if=WhatIf()))
            warning += " Its what-if changes are not applied, since they go by row number."
    work = replace(workspace.work, question=analysis.question)
    if not fits(work, analysis):
        work, warning = edits.begin(analysis), f"{warning} The saved lines do not fit this model.".strip()
    return Session(library, analysis, replace(workspace, work=work)), warning


def _as_saved(question: Question, fingerprint: str, library: Library) -> Analysis:
    """Migrates work saved by linreg 0.1, which drew a table's edges otherwise: see docs/changelog.md."""
    source, today = question.source, None
    with suppress(LinregError):
        today = library.analyse(question)
    is_settled = today and (today.fingerprint == fingerprint or today.dataset.total_labels is None)
    if (source.path or source.text) and not is_settled:
        for footer in (source.options.footer, 0, 1):
            earlier = replace(source, options=replace(source.options, keep_subtotals=True, footer=footer))
            with suppress(LinregError):
                if (found := library.analyse(replace(question, source=earlier))).fingerprint == fingerprint:
                    return found
    return today or library.analyse(question)  # which raises its error again


def load(path: Path, library: Library) -> tuple[Session, str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LinregError(f"Cannot read {path.name}: {(error.strerror or '').lower()}.") from None
    if len(data) > MAX_BYTES:
        raise LinregError(f"{path.name} is over {MAX_BYTES >> 20} MB, so it is not saved work.")
    saved = decode(data, path.name)
    source = saved.workspace.work.question.source
    if source.path:
        source = replace(source, path=os.path.normpath(path.resolve().parent / source.path))
        if not os.path.isfile(source.path):
            raise LinregError(
                f"{path.name} needs its data, {source.name}.", f"Put it back in {Path(source.path).parent}."
            )
        library.forget(source)
    return restore(replace(saved, workspace=with_source(saved.workspace, source)), library)
