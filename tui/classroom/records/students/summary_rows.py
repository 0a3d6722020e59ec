"""Telling a label such as Total or Class Average from a student's name."""

import re

from linreg_core.data.cleaning.total_labels import Claim, claim_of

_STATISTICS = (Claim.SUM, Claim.MEAN, Claim.MEDIAN, Claim.MIN, Claim.MAX, Claim.SD)
# Words for a statistic that people are also called. By themselves they make a label only in _PHRASES.
_ALSO_NAMES = {"max", "min", "sum", "suma", "somme", "mean", "means", "media", "all", "overall", "sd"}
_QUALIFIERS = {"class", "course", "section", "group", "grand", "sub", "dev", "of", "students"}
_QUALIFIERS |= {"points", "possible", "score", "scores", "grade", "grades", "marks"}
_PHRASES = re.compile(
    r"(class )?(sum|mean|overall|count)|class (max|min)|all students|number of students|st(d|andard)? ?dev(iation)?"
    r"|points possible|possible points|(max|min|mean|overall) (points|score|grade)"
)


def is_summary(name: str) -> bool:
    """Stricter than the labels of a data file, where Max and Wing Sum would be statistics."""
    words = re.findall(r"\w+", re.sub(r"\([^()]*\)", "", name).casefold())
    if _PHRASES.fullmatch(" ".join(words)):
        return True
    telling = {word for word in words if len(word) > 1 and not word.isdecimal()} - _QUALIFIERS
    return not telling <= _ALSO_NAMES and all(claim_of(word) in _STATISTICS for word in telling)
