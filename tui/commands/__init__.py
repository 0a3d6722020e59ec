"""Everything that a key can do. A new key is one decorated function in one of these modules."""

from tui.commands import (
    descent,
    files,
    general,
    lessons,
    line,
    model,
    plot,
    rows,
    sampling,
    saving,
    undo,
    views,
    what_if,
)

__all__ = [
    "descent",
    "files",
    "general",
    "lessons",
    "line",
    "model",
    "plot",
    "rows",
    "sampling",
    "saving",
    "undo",
    "views",
    "what_if",
]
