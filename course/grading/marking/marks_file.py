"""Read the file that a marker's page saves, and add its marks to the record."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from booktools.errors import UserError
from course.grading.marking.pages import code_of
from course.grading.notebooks.key import Key
from course.grading.record.decisions import Decisions, HandMark
from course.grading.record.filed_by_hand import students_of
from course.grading.tables import as_number, find_table, plain, read_text

_COLUMNS = {"answer", "points", "comment", "marker"}


def read_marks(
    paths: Sequence[Path], folder: Path, keys: Sequence[Key]
) -> list[tuple[str, HandMark]]:
    """Each mark with its week. One fault refuses them all."""
    known = {
        code_of(key.week, student, key.name, label): (student, key, label)
        for key in (keys if paths else ())
        for student in students_of(folder, key.week)
        for label in key.labelled
    }
    found: dict[str, tuple[str, HandMark]] = {}
    for path in paths:
        for row in _rows(path):
            if not (row["points"] or row["comment"]):
                continue
            code, _, answer = row["answer"].lower().partition("-")
            if code not in known or not re.fullmatch("[0-9a-f]{12}", answer):
                raise UserError(
                    f"In {path}, {row['answer']!r} is no answer of this course, so no "
                    "mark was read. Is it another course's file, or was that changed?"
                )
            student, key, label = known[code]
            mark = HandMark(
                student=student,
                notebook=key.name,
                label=label,
                answer=answer,
                by=row["marker"],
                points=_points(row, path, key.labelled[label].points or 0),
                comment=row["comment"],
            )
            _, other = found.setdefault(f"{code}-{answer}", (key.week, mark))
            if (other.points, other.comment) != (mark.points, mark.comment):
                raise UserError(
                    f"The answer {row['answer']} has two different marks, the second "
                    f"in {path}, so no mark was read. Give only the file that counts."
                )
    return list(found.values())


def add_marks(
    marks: Sequence[tuple[str, HandMark]], decisions: Mapping[str, Decisions]
) -> list[str]:
    """A marker who sends their file again does not undo what was corrected since."""
    said, new = [], 0
    for week, mark in marks:
        history = [x for x in decisions[week].marks if x.subject == mark.subject]
        theirs = [x for x in history if x.by == mark.by]
        about = f"{mark.student}, {mark.label} in {week}"
        if history and _says(history[-1]) == _says(mark):
            continue
        if theirs and _says(theirs[-1]) == _says(mark):
            said.append(f"{about} stays as {history[-1].by} has marked it since.")
            continue
        if history and (old := history[-1].points) not in (None, mark.points):
            now = "none" if mark.points is None else f"{mark.points:g}"
            said.append(
                f"{about} had {old:g} from {history[-1].by}, and now has {now}."
            )
        extra = history[-1].extra if history else 0
        decisions[week].marks.append(mark.model_copy(update={"extra": extra}))
        new += 1
    return [f"Read {len(marks)} marks, of which {new} are new.", *said]


def _says(mark: HandMark) -> tuple[float | None, list[str]]:
    return mark.points, mark.comment.split()


def _rows(path: Path) -> list[dict[str, str]]:
    text = read_text(path, "Give --marks the file that a marker's page saved.")
    table = find_table(str(path), text, lambda row: set(map(plain, row)) >= _COLUMNS)
    if not table:
        raise UserError(
            f"{path} lacks the columns answer, points, comment and marker. Give "
            "--marks the file that 'Save marks' makes on a marker's page."
        )
    header = list(map(plain, table[0]))
    # The page puts an apostrophe before anything that would be taken for a formula.
    bare = ([re.sub(r"^'(?=\s*[-+=@'])", "", x).strip() for x in y] for y in table[1:])
    return [dict(zip(header, row, strict=True)) for row in bare]


def _points(row: dict[str, str], path: Path, most: float) -> float | None:
    typed = row["points"]
    # No question is out of thousands, so 1.125 has only one reading here.
    points = as_number(f"{typed}0" if re.fullmatch(r"\d[.,]\d{3}", typed) else typed)
    if typed and (points is None or not 0 <= points <= most):
        raise UserError(
            f"In {path}, the answer {row['answer']} has {typed!r} points, so no mark "
            f"was read. It must be a number from 0 to {most:g}."
        )
    return points
