"""Words for a model's weights. Each is empty where there are none."""

import numpy as np

from linreg_core.inference.prediction import Intervals
from linreg_core.model.frame import Frame


def weighted_by(frame: Frame) -> str:
    """To follow a formula."""
    return f", weighted by {frame.weights.expression}" if frame.weights else ""


def weights_note(frame: Frame) -> list[str]:
    return [f"Rows are weighted by {frame.weights.expression}."] if frame.weights else []


def unknown_weight_note(frame: Frame, intervals: Intervals) -> list[str]:
    """Why a point has an interval for the mean, but none for a new case."""
    is_unknown = frame.weights and (np.isnan(intervals.pred_low) & np.isfinite(intervals.conf_low)).any()
    return [why_no_case_interval(frame)] if is_unknown else []


def why_no_case_interval(frame: Frame) -> str:
    assert frame.weights is not None
    others = [name for name in frame.weight_columns if name not in frame.formula.predictor_columns]
    remedy = f" Give {', '.join(others)} with the point." if others else ""
    weight = frame.weights.expression
    return f"A new case has no interval where its weight, {weight}, is unknown or not positive.{remedy}"


def weights_field(frame: Frame) -> dict[str, str | None]:
    """For JSON."""
    return {"weights": str(frame.weights.expression) if frame.weights else None}
