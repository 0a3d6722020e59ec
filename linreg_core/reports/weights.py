"""Words for a model's weights. Each is empty where there are none."""

from linreg_core.model.frame import Frame


def weighted_by(frame: Frame) -> str:
    """To follow a formula."""
    return f", weighted by {frame.weights.expression}" if frame.weights else ""


def weights_note(frame: Frame) -> list[str]:
    return [f"Rows are weighted by {frame.weights.expression}."] if frame.weights else []


def weights_field(frame: Frame) -> dict[str, str | None]:
    """For JSON."""
    return {"weights": str(frame.weights.expression) if frame.weights else None}
