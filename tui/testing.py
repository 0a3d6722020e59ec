"""Screens as tests: press keys in the real app, with no terminal and no clock, and get what it shows."""

import asyncio
import os
import re
import shlex
from collections.abc import Sequence
from typing import Literal
from unittest import mock

from textual import events
from textual.geometry import Size
from textual.keys import key_to_character

from linreg_core.errors import LinregError
from tui.app import LinregApp
from tui.cli.arguments import add_scene_arguments
from tui.cli.opening import scene_from
from tui.drawing.svg import self_contained
from tui.host import Host
from tui.read_options import Parser
from tui.scene import Pointer, Scene

NAMED_KEYS = {
    *("left", "right", "up", "down", "home", "end", "pageup", "pagedown", "f1"),
    *("enter", "escape", "tab", "shift+tab", "backspace", "delete"),
}
MAX_KEYS = 20_000
LARGEST = Size(500, 200)


def screen(
    data: str | None = None,
    model: str | None = None,
    *,
    keys: str | Sequence[str] = (),
    size: tuple[int, int] = (100, 30),
    options: Sequence[str] = (),
    output: Literal["text", "svg"] = "text",
) -> str:
    """What `linreg screen` prints. `options` are its other words, such as ["--lesson", "lab.toml"]."""
    parser = Parser(add_help=False)
    add_scene_arguments(parser)
    arguments = parser.parse_args(options)
    arguments.data, arguments.model = data, model
    return capture(scene_from(arguments, Host()), keys, size, output)


def capture(scene: Scene, keys: str | Sequence[str], size: tuple[int, int], output: str = "text") -> str:
    _check_size(*size)
    with mock.patch.dict(os.environ):
        os.environ.pop("NO_COLOR", None)
        app = LinregApp(scene, has_clock=False)
    return asyncio.run(_drive(app, split_keys(keys), size, output))


def _check_size(width: int, height: int) -> None:
    if not (1 <= width <= LARGEST.width and 1 <= height <= LARGEST.height):
        raise LinregError(f"The size must be from 1x1 to {LARGEST.width}x{LARGEST.height}.")


def split_keys(keys: str | Sequence[str]) -> list[str]:
    if isinstance(keys, str):
        lexer = shlex.shlex(keys, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        try:
            keys = list(lexer)
        except ValueError:
            raise LinregError("A quotation mark in the keys is never closed.") from None
    words: list[str] = []
    for word in keys:
        repeated = re.fullmatch(r"([a-z]+)\*([0-9]{1,5})", word)
        words += [repeated[1]] * int(repeated[2]) if repeated and repeated[1] in NAMED_KEYS else [word]
        if len(words) > MAX_KEYS:
            raise LinregError(f"The limit is {MAX_KEYS:,} keys.")
    return words


def key_named(word: str) -> str | None:
    """The key that a word stands for, or None if it is text to type."""
    word = {"esc": "escape", "space": " ", "pgup": "pageup", "pgdn": "pagedown"}.get(word, word)
    if len(word) == 1 or word in NAMED_KEYS or re.fullmatch(r"ctrl\+[a-z]", word):
        return word
    character = key_to_character(word)  # Textual's names for signs, such as question_mark
    return character if character and character.isascii() and not character.isalnum() else None


def _event(word: str, scene: Scene) -> events.Event:
    key = key_named(word)
    # In a text box, a word such as "comma" is more likely a column's name than a key's.
    is_text = (
        scene.dialog
        and scene.dialog.text is not None
        and key
        and len(key) == 1 < len(word)
        and word != "space"
    )
    if key and not is_text:
        return events.Key(key, key if len(key) == 1 else None)
    if scene.dialog or word.startswith("type:"):
        return events.Paste(word.removeprefix("type:"))
    named = ", ".join(sorted(NAMED_KEYS))
    raise LinregError(
        f"“{word[:40]}” is not a key, and no dialog is open to type it in.",
        f"Keys are single characters and {named}.",
    )


async def _drive(app: LinregApp, words: list[str], size: tuple[int, int], output: str) -> str:
    async with app.run_test(size=size) as pilot:
        await pilot.pause(0)
        for word in words:
            if app.scene.finished:
                break
            if resize := re.fullmatch(r"resize:([0-9]{1,4})x([0-9]{1,4})", word):
                _check_size(int(resize[1]), int(resize[2]))
                await pilot.resize_terminal(int(resize[1]), int(resize[2]))
            elif re.fullmatch(r"(click:[0-9]{1,4},[0-9]{1,4}|drag:[0-9]{1,4}(,[0-9]{1,4}){3})", word):
                x, y, *end = map(int, re.findall("[0-9]+", word))
                to_x, to_y = end or (x, y)
                for pointer in (
                    Pointer("down", x, y),
                    Pointer("drag", to_x, to_y),
                    Pointer("up", to_x, to_y),
                ):
                    await app.point(pointer)
            else:
                await app.on_event(_event(word, app.scene))
            if app.scene.dialog and app.scene.dialog.page:
                await pilot.pause()  # a page cannot scroll until it is laid out
        await pilot.pause()
        return self_contained(app.export_screenshot()) if output == "svg" else app.screen_text()
