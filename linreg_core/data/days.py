"""Dates as numbers: days since 1970-01-01."""

from datetime import datetime, timedelta

EPOCH = datetime(1970, 1, 1)
MICROSECONDS_A_DAY = 86_400e6
FIRST_DAY, LAST_DAY = -719_000, 2_932_000  # within years 1 to 9999


def to_moment(days: float) -> datetime:
    return EPOCH + timedelta(seconds=round(min(max(days, FIRST_DAY), LAST_DAY) * 86_400))


def to_days(moment: datetime) -> float:
    return (moment - EPOCH) / timedelta(days=1)


def show_day(days: float) -> str:
    return to_moment(days).isoformat(" ").removesuffix(":00").removesuffix(" 00:00")


def parse_day(text: str) -> float | None:
    """Days for a date typed year first, or None."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        return None
    return to_days(moment.replace(tzinfo=None) - (moment.utcoffset() or timedelta()))
