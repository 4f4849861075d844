"""Keep the LMS's latest sheet, and write what goes back to the LMS."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from booktools.errors import UserError
from course.grading.lms import feedback_zip
from course.grading.lms.fill import fill
from course.grading.lms.layouts import CANVAS, MOODLE
from course.grading.lms.rows import Match
from course.grading.lms.sheet import HANDED_IN, Sheet, read_sheet
from course.grading.lms.target import Target, find_target
from course.grading.notebooks.key import Key
from course.grading.outputs import Outputs
from course.grading.record.decisions import Decisions, Export
from course.grading.results import Result
from course.grading.tables import as_csv
from course.grading.weeks import Week

_TICK_BOX = (
    "'Allow updating records that have been modified more recently in Moodle than in "
    "the spreadsheet'"
)


@dataclass(frozen=True)
class Destination:
    sheet: Sheet
    target: Target


def destination(
    decisions: Decisions, week: Week, keys: Sequence[Key]
) -> Destination | None:
    if not decisions.export:
        return None
    how = decisions.returning
    sheet = read_sheet(decisions.export.name, decisions.export.text, how.column)
    if not set(map(sheet.id, sheet.rows)) - {""}:
        raise UserError(f"{sheet.name} has no students. Export it again.")
    out_of = sum(
        cell.points or 0
        for key in keys
        for cell in key.cells
        if key.week == week.name and (cell.is_code_mark or not how.code_only)
    )
    target = find_target(sheet, week, out_of, column=how.column, rescale=how.rescale)
    return Destination(sheet, target)


def new_export(name: str, text: str, column: str | None, old: Export | None) -> Export:
    """Moodle's sheet has the times of handing in, which show work that we lack."""
    sheet = read_sheet(name, text, column)
    times = {sheet.id(row): sheet.cell(row, HANDED_IN) for row in sheet.rows}
    export = Export(name=name, text=text, times=times)
    if old:
        changed = {x for x in times if old.times.get(x, "") not in ("", times[x])}
        export.uncollected = sorted(set(old.uncollected) | changed - set(old.collected))
    return export


def write_marks(
    outputs: Outputs,
    week: str,
    to: Destination,
    matches: Sequence[Match],
    decisions: Decisions,
) -> list[str]:
    sheet, filled = (
        to.sheet,
        fill(to.sheet, to.target, matches, decisions.earlier_notes),
    )
    if not filled.count:
        return [*filled.remarks, f"No mark of {week} is ready for {sheet.lms}."]
    name = f"return/{week}/{sheet.lms.lower()}-marks.csv"
    path = outputs.write(name, as_csv(filled.table, start=sheet.start))
    said = [
        *filled.remarks,
        f"The marks of {filled.count} of the {len(matches)} who handed in are under "
        f"{sheet.header[to.target.column]!r} in {path}.",
    ]
    if sheet.lms == CANVAS:
        return [*said, "Import that into Canvas's gradebook."]
    when = "If any has had a mark or feedback since your export, export again or"
    if sheet.is_translated:  # Moodle cannot read its own dates then
        when = "Since the sheet is not in English,"
    said.append(
        f"First give that to Moodle's 'Upload grading worksheet'. {when} tick "
        f"{_TICK_BOX}. Otherwise Moodle will skip marks."
    )
    if filled.zeros:
        said.append(
            "Some versions of Moodle skip a mark of 0. Look at these afterwards, and "
            f"enter any that is missing: {', '.join(filled.zeros)}."
        )
    return said


def write_feedback(
    outputs: Outputs, week: str, results: Sequence[Result], pages: Mapping[str, str]
) -> list[str]:
    entries, said = [], []
    for result in (x for x in results if x.receipt and x.student in pages):
        assert result.receipt
        if result.receipt.lms == MOODLE or result.entry:
            page = pages[result.student]
            entries.append(feedback_zip.entry(result.receipt, result.entry, page))
        else:
            said.append(
                f"{result.student} gets no feedback through Canvas, which can return "
                "it only for a notebook or a zip."
            )
    if not entries:
        return said
    path = outputs.write(f"return/{week}/feedback.zip", feedback_zip.zipped(entries))
    if any(x.receipt and x.receipt.lms == MOODLE for x in results):
        return [
            *said,
            f"Only after the marks, give {path} to 'Upload multiple feedback files in "
            "a zip'. That needs 'Feedback files' among the assignment's feedback "
            "types.",
        ]
    return [
        *said,
        f"To hand back the feedback, give {path} to 'Re-Upload Submissions'.",
    ]
