"""What the autosave has left in the user's state folder."""

from linreg_core.workspace.saving.unsaved import UnsavedWork


def kept_pieces():
    """The data, model, number of pins and rows set aside of each piece."""
    works = [piece.work for piece in UnsavedWork.of_user().pieces()]
    return sorted((w.question.source.name, w.question.formula, len(w.pins), w.question.what_if.aside) for w in works)
