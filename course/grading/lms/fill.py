"""Make the sheet to import, with only the final marks of one week.

An import sets every cell that a sheet has. The export may be days old by then, so any
other row or assignment would undo what was entered in the LMS since.
"""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from course.grading.lms.layouts import CANVAS, MOODLE
from course.grading.lms.rows import Match
from course.grading.lms.sheet import COMMENTS, Sheet
from course.grading.lms.target import ASSIGNMENT, Target
from course.grading.tables import as_number, as_text

_WAITS = "answers wait to be marked by hand"
# By its brackets our note is known in the next export, with or without its tags.
_NOTE = "<p>[From the grader: {}]</p>"
_OUR_NOTE = re.compile(r"(<p[^>]*>)?\[From\sthe\sgrader:[^]]*\](</p>)?")


@dataclass
class Filled:
    table: list[list[str]]  # with its header
    count: int = 0
    remarks: list[str] = field(default_factory=list)  # on each student who needs a look
    zeros: list[str] = field(default_factory=list)


def fill(
    sheet: Sheet,
    target: Target,
    matches: Sequence[Match],
    earlier_notes: Mapping[str, str],
) -> Filled:
    filled, rows, waiting = Filled([]), {}, []
    for match in matches:
        student = match.result.student
        row = [] if match.row is None else list(sheet.rows[match.row])
        old = row[target.column].strip().strip("-") if row else ""
        if why := _why_not(match, old):
            kept = f". {sheet.lms} still has {old} there" if as_number(old) else ""
            if why == _WAITS and not kept:  # it may be the whole class
                waiting.append(student)
            else:
                filled.remarks.append(f"{student} is not filled in: {why}{kept}")
            continue
        mark = _enter_mark(match, row, sheet, target, filled.remarks)
        _enter_note(match.result.note, row, sheet, earlier_notes.get(student, ""))
        filled.zeros += [student] * (mark == 0)
        rows[match.row] = row
    filled.count = len(rows)
    if waiting:
        filled.remarks.append(f"Not filled in, since {_WAITS}: {', '.join(waiting)}")
    matched = {match.row for match in matches}
    table = [sheet.header]
    for n, row in enumerate(sheet.rows):
        if n in rows or (sheet.lms == CANVAS and not sheet.id(row)):
            table.append(_to_import(rows.get(n, list(row)), sheet))
        elif sheet.id(row) and n not in matched:
            who = f"{sheet.student(row)} ({sheet.id(row)})".strip()
            filled.remarks.append(f"{who} is not filled in: no work was collected")
    columns = _columns_to_import(sheet, target)
    filled.table = [[row[n] for n in columns] for row in table]
    return filled


def _why_not(match: Match, old: str) -> str:
    result = match.result
    if match.doubt or match.lock:
        return match.doubt or match.lock
    if old.upper() in ("EX", "N/A"):
        return f"the sheet has {old}"
    if result.is_undecided:
        return "you have to choose between versions of a notebook"
    if not result.marks:
        return "their work could not be graded"
    if result.marks.unmarked:
        return _WAITS
    return ""


def _enter_mark(
    match: Match, row: list[str], sheet: Sheet, target: Target, remarks: list[str]
) -> float:
    assert match.result.marks
    who, mark = match.result.student, round(match.result.marks.score * target.factor, 2)
    if sheet.lms == MOODLE and mark > target.maximum:
        most = target.maximum
        remarks.append(f"{who} has {mark:g}, but Moodle takes at most {most:g}")
        mark = most
    old = row[target.column].strip()
    if old not in ("", "-") and as_number(old) != mark:
        remarks.append(f"{who} had {old} in the sheet, and now has {mark:g}")
    row[target.column] = f"{mark:g}"
    return mark


def _enter_note(note: str, row: list[str], sheet: Sheet, earlier: str) -> None:
    """It replaces our last one, and gives way to a comment of the instructor's."""
    text = html.escape(note.replace("[", "(").replace("]", ")"), quote=False)
    for n in sheet.columns(COMMENTS):
        row[n] = _OUR_NOTE.sub("", row[n])
        words = html.unescape(re.sub(r"</?p\b[^>]*>", "", row[n])).strip()
        if words in ("", earlier):
            row[n] = _NOTE.format(text) if note else ""  # Moodle shows it as HTML


def _to_import(row: list[str], sheet: Sheet) -> list[str]:
    """Guard what students typed. What the LMS would import must stay as it is."""
    if sheet.lms == MOODLE:
        guarded = set(range(len(row))) - set(sheet.columns(COMMENTS))
    else:
        guarded = set(sheet.columns("Student", "LastName", "FirstName"))
        row[sheet.columns("ID")[0]] = sheet.id(row)  # Canvas reads "1,042" as user 1
    return [as_text(cell) if n in guarded else cell for n, cell in enumerate(row)]


def _columns_to_import(sheet: Sheet, target: Target) -> list[int]:
    if sheet.lms == MOODLE:
        return list(range(len(sheet.header)))
    # Those that say who a student is end with the section.
    ends = [n + 1 for n in sheet.columns("Section")]
    ends += [n for n, x in enumerate(sheet.header) if ASSIGNMENT.fullmatch(x)]
    return list(dict.fromkeys([*range(ends[0]), target.column]))
