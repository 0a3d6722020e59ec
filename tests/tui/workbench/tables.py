"""Tables that are awkward to fit or to draw."""

from tests.support import table_text

TABLES = {
    "ordinary": table_text(
        x=range(20), y=[k * k % 13 + k for k in range(20)], z=[k % 7 for k in range(20)], g="abcd" * 5
    ),
    "two points": table_text(x=[1, 3], y=[2, 7], z=[1, 1], g="ab"),
    "constant y": table_text(x=[1, 2, 4], y=[0.1] * 3, z=[0, 0, 0], g="aab"),
    "perfect": table_text(x=[1, 2, 3, 4], y=[0.1, 0.2, 0.3, 0.4], z=[2, 4, 6, 8], g="abab"),
    "huge and tiny": table_text(
        x=[1e-150, 2e-150, 4e-150, 5e-150], y=[1e120, -3e120, 2e120, 0], z=[1e200, 2e200, 0, 1e200], g="aabb"
    ),
    "timestamps": table_text(
        x=[1_700_000_000 + k for k in range(6)],
        y=[1, 3, 4, 8, "NA", 9],
        z=[f"2020-01-0{k}" for k in range(1, 7)],
        g="一二一二一二",
    ),
    "one lever": table_text(x=[8] * 5 + [19], y=[6, 5, 7, 8, 7, 12], z=[1, "inf", 2, "?", 3, 1], g="aaaaab"),
    "crowded": table_text(
        x=[k % 53 for k in range(1500)], y=[k * k % 101 for k in range(1500)], z=range(1500), g="abc" * 500
    ),
}
