"""Runs a scene in the real app with no terminal and no clock, so that every run draws the same."""

import asyncio
import os
import re
from collections.abc import Sequence

from textual import events
from textual.geometry import Size

from linreg_core.errors import LinregError
from tui.drawing.svg import self_contained
from tui.framework.key_script import key_for, split_keys
from tui.framework.scene import Pointer, Scene
from tui.terminal.app import LinregApp

LARGEST = Size(500, 200)


def capture(scene: Scene, keys: str | Sequence[str], size: tuple[int, int], output: str = "text") -> str:
    _check_size(*size)
    no_colour = os.environ.pop("NO_COLOR", None)  # which Textual reads as the app is made
    try:
        app = LinregApp(scene, has_clock=False)
    finally:
        if no_colour is not None:
            os.environ["NO_COLOR"] = no_colour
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
