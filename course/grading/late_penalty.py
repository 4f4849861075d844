"""nbgrader's late penalty, from Formgrader's due date and a student's timestamp.txt."""

import datetime
from collections import defaultdict
from pathlib import Path

import dateutil.parser

from booktools.errors import UserError
from course.grading.record.decisions import Decisions
from course.grading.record.filed_by_hand import TIMESTAMP
from course.grading.results import Marks
from course.grading.settings import Settings


def late_penalty(
    work: Path, marks: Marks, decisions: Decisions, settings: Settings
) -> float:
    if not (decisions.due and (work / TIMESTAMP).exists()):
        return 0
    student = work.parent.name
    late = (_time_in(work / TIMESTAMP) - decisions.due).total_seconds()
    late -= decisions.extensions.get(student, 0)
    if late <= 0:
        return 0
    scores: dict[str, float] = defaultdict(float)
    for (notebook, _), mark in marks.cells.items():
        scores[notebook] += mark.points
    asked = ((settings.penalty(student, x, late) or 0, x) for x in scores.values())
    return sum(min(max(penalty, 0), score) for penalty, score in asked)


def _time_in(path: Path) -> datetime.datetime:
    """In UTC, as Formgrader keeps the due date."""
    try:
        time = dateutil.parser.parse(path.read_text(encoding="utf-8-sig"))
    except (ValueError, OverflowError):
        raise UserError(
            f"{path} is not a time. Write it as 2027-02-14 23:59:00 UTC, or delete it."
        ) from None
    return (time - (time.utcoffset() or datetime.timedelta())).replace(tzinfo=None)
