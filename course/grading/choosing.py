"""--choose: the instructor says which of a student's uploads or files counts."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from booktools.errors import UserError
from course.grading.counted import Counted, versions_in
from course.grading.notebooks.key import Key
from course.grading.record import filed_by_hand
from course.grading.record.decisions import Choice, Decisions

_UNDO = "latest"


def choose(
    folder: Path,
    week: str,
    keys: Sequence[Key],
    decisions: Decisions,
    typed: tuple[str, str],
) -> None:
    student = _find_student(filed_by_hand.students_of(folder, week), typed[0], week)
    if typed[1] == _UNDO:
        decisions.choices.pop(student, None)
        return
    uploads = filed_by_hand.uploads_of(folder, week, student)
    number, _, file = typed[1].partition("/")
    there = [
        (upload.number, version.path)
        for upload in uploads
        for version in versions_in(upload, week, keys).versions
    ]
    fitting = [(n, path) for n, path in there if str(n) == number]
    if file:
        by_name = [x for x in fitting if PurePosixPath(x[1]).name == file]
        fitting = [x for x in fitting if x[1] == file] or by_name
    if not fitting or (file and len(fitting) > 1):
        listed = "".join(f"\n  {n}/{path}" for n, path in there) or " none."
        raise UserError(
            f"{student} has no one notebook in {typed[1]!r}. Give an upload's number, "
            f"one of its files, or '{_UNDO}'. In {week}, they have{listed}"
        )
    upload, path = fitting[0]
    choice = Choice(upload=upload, file=path if file else "", latest=uploads[-1].number)
    kept = decisions.choices.get(student, []) if file else []
    decisions.choices[student] = [*(x for x in kept if x != choice), choice]


def advice(counted: Counted, decisions: Decisions) -> list[str]:
    """What there is to choose from, or what was chosen."""
    student, week = counted.student, counted.week
    said = [
        f"To say which {name} of {student} counts, add --week {week} and one of:"
        + "".join(
            f"\n  --choose {student} {x.address}  ({x.upload.files[x.version.path]})"
            for x in rivals
        )
        for name, rivals in counted.undecided.items()
    ]
    used = " and ".join(x.address for x in counted.notebooks.values())
    if used and student in decisions.choices:
        said.append(f"{student} is graded on {used}, as you chose.")
    elif used and len(counted.uploads) > 1:
        numbers = ", ".join(str(upload.number) for upload in counted.uploads)
        said.append(f"{student} has the uploads {numbers}, and is graded on {used}.")
    return said


def _find_student(students: list[str], typed: str, week: str) -> str:
    found = [x for x in students if x == typed] or [
        x for x in students if typed.casefold() in (x.casefold(), x.rpartition("-")[2])
    ]
    if len(found) != 1:
        raise UserError(
            f"{week} has no one student {typed!r}. Give --choose their name as it is "
            "in grades.csv, or their id in the LMS."
        )
    return found[0]
