"""Find the column of an LMS's sheet that a week's marks go in, and its maximum."""

import re
from dataclasses import dataclass

from booktools.errors import UserError
from course.grading.lms.layouts import CANVAS
from course.grading.lms.sheet import Sheet
from course.grading.tables import as_number, plain
from course.grading.weeks import Week

ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")


@dataclass(frozen=True)
class Target:
    column: int
    maximum: float
    factor: float  # from the week's points to the LMS's


def find_target(
    sheet: Sheet, week: Week, out_of: float, *, column: str | None, rescale: bool
) -> Target:
    if sheet.lms == CANVAS:
        place = _canvas_column(sheet, week, column)
        rows = [
            row for row in sheet.rows if plain(sheet.student(row)) == "points possible"
        ]
        typed = {row[place] for row in rows}
    else:
        named = "Grade" if sheet.is_translated else column or "Grade"
        place = _one_of(sheet, sheet.columns(named), named)
        at = next(iter(sheet.columns("Maximum grade")), place + 1)
        typed = {"".join(row[at : at + 1]) for row in sheet.rows if sheet.id(row)}
    heading, maximums = sheet.header[place], set(map(as_number, typed))
    if len(maximums) != 1 or not (maximum := maximums.pop()):
        found = " and ".join(map(repr, sorted(typed)[:3])) or "nothing"
        raise UserError(
            f"In {sheet.name}, {heading!r} must be out of one number of points, and "
            f"the sheet gives {found}. In {sheet.lms}, grade the assignment by "
            "points, and export the sheet again."
        )
    if not out_of:
        raise UserError(f"{week.name} has no points to put in {sheet.name}.")
    if abs(maximum - out_of) > 0.005 and not rescale:
        raise UserError(
            f"In {sheet.name}, {heading!r} is out of {maximum:g}, and {week.name} is "
            f"out of {out_of:g}. Add --rescale to convert the marks, or change the "
            f"points in {sheet.lms} and export the sheet again."
        )
    return Target(place, maximum, maximum / out_of if rescale else 1)


def _canvas_column(sheet: Sheet, week: Week, column: str | None) -> int:
    names = {
        n: {plain(heading), plain(found[1]), found[2]}
        for n, heading in enumerate(sheet.header)
        if (found := ASSIGNMENT.fullmatch(heading))
        and not re.search(r"(Current|Final|Override) (Score|Points|Grade)", heading)
    }
    # A lone assignment that has marks already may well be another week's.
    marks = (row[n].strip() for n in names for row in sheet.rows if sheet.id(row))
    if len(names) == 1 and not column and not any(marks):
        return min(names)
    wanted = {plain(column)} if column else {plain(week.title), week.name}
    found_at = [n for n in names if names[n] & wanted]
    if len(found_at) != 1:
        choices = "".join(f"\n  {sheet.header[n]}" for n in names) or " none."
        raise UserError(
            f"Say with --column which assignment in {sheet.name} is {week.name}, by "
            f"its title or its number. The sheet has{choices}"
        )
    return found_at[0]


def _one_of(sheet: Sheet, places: list[int], heading: str) -> int:
    if len(places) != 1:
        raise UserError(f"{sheet.name} must have exactly one column {heading!r}.")
    return places[0]
