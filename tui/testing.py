"""Screens as tests: press keys in the real app, with no terminal and no clock, and get what it shows."""

import asyncio
import os
import re
from collections.abc import Sequence
from typing import Literal
from unittest import mock

from textual import events
from textual.geometry import Size

from linreg_core.errors import LinregError
from tui.app import LinregApp
from tui.cli.arguments import add_scene_arguments
from tui.cli.opening import scene_from
from tui.drawing.svg import self_contained
from tui.host import Host
from tui.keys import key_for, split_keys
from tui.read_options import Parser
from tui.scene import Pointer, Scene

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


def _event(word: str, scene: Scene) -> events.Event:
    key = key_for(word, scene)
    return events.Key(key, key if len(key) == 1 else None) if key else events.Paste(word.removeprefix("type:"))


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
                for pointer in (Pointer("down", x, y), Pointer("drag", to_x, to_y), Pointer("up", to_x, to_y)):
                    await app.point(pointer)
            else:
                await app.on_event(_event(word, app.scene))
            if app.scene.dialog and app.scene.dialog.page:
                await pilot.pause()  # a page cannot scroll until it is laid out
        await pilot.pause()
        return self_contained(app.export_screenshot()) if output == "svg" else app.screen_text()
