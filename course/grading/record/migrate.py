"""Make the record of a course that was graded before there was one.

Such a course has each student's work in ``submitted`` and ``earlier``, and its marks in
nbgrader's gradebook. The record appears in one step, so a killed run starts again.
"""

import csv
import json
import shutil
from pathlib import Path

from booktools.errors import UserError
from course.grading import files
from course.grading.marking import formgrader
from course.grading.outputs import Outputs
from course.grading.record.decisions import Decisions, save_decisions
from course.grading.record.filed_by_hand import own_files
from course.grading.record.uploads import RECORD, Origin, Receipt, Store

_UNFINISHED = ".record-partial"
_RECEIPT = ".collected.json"
# Each sheet, with the file that has its hash as it was written.
_STAMPS = {
    "grades.csv": ".grades-written",
    "canvas-marks.csv": ".canvas-marks-written",
    "moodle-marks.csv": ".moodle-marks-written",
}


def migrate(outputs: Outputs, weeks: list[str], gradebook: Path) -> bool:
    """Say whether there were marks to bring over."""
    folder = outputs.folder
    if (folder / RECORD).exists():
        return False
    sheets = [*folder.glob("grades.csv"), *folder.glob("return/*/*-marks.csv")]
    sheets = [sheet for sheet in sheets if sheet.name in _STAMPS]
    for sheet in sheets:
        _refuse_if_edited(sheet, outputs)
    shutil.rmtree(folder / _UNFINISHED, ignore_errors=True)
    (folder / _UNFINISHED).mkdir()
    for week in weeks:
        _store_uploads(outputs, week)
        decisions = Decisions(
            earlier_scores=formgrader.automatic_scores(gradebook, folder, week),
            earlier_notes=_notes(folder / "grades.csv", week),
        )
        save_decisions(folder, week, decisions, _UNFINISHED)
    for sheet in sheets:
        copy = folder / _UNFINISHED / "_before" / sheet.relative_to(folder)
        files.write_whole(copy, sheet.read_bytes())
    stamps = (sheet.with_name(_STAMPS[sheet.name]) for sheet in sheets)
    outputs.adopt([*sheets, *filter(Path.exists, stamps)])
    outputs.adopt(folder.glob("return/*/feedback.zip"))
    outputs.adopt(folder.glob("autograded/*/*/.graded-from"))
    for page in folder.glob("feedback/*/*/*.html"):
        if (folder / "source" / page.parent.name / f"{page.stem}.ipynb").exists():
            outputs.adopt([page])
    (folder / _UNFINISHED).rename(folder / RECORD)
    return bool(sheets)


def _refuse_if_edited(sheet: Path, outputs: Outputs) -> None:
    stamp = sheet.with_name(_STAMPS[sheet.name])
    written = stamp.read_text(encoding="utf-8").split() if stamp.exists() else []
    if files.hash_of(sheet.read_bytes()) not in written and not outputs.is_ours(sheet):
        raise UserError(
            f"{sheet} has been edited, and grading would overwrite it. Rename or "
            "delete it, and run this again."
        )


def _store_uploads(outputs: Outputs, week: str) -> None:
    folder = outputs.folder
    store = Store.of(folder, week, _UNFINISHED)
    receipts = folder.glob(f"*/*/{week}/{_RECEIPT}")  # in submitted, or in .incoming
    for student in sorted({path.parts[-3] for path in receipts}):
        earlier = (folder / "earlier" / student / week).glob("[0-9]*")
        works = sorted(earlier, key=lambda path: (len(path.name), path.name))
        works += [folder / x / student / week for x in ("submitted", ".incoming")]
        for work in filter(Path.is_dir, works):
            _store_upload(work, student, store, outputs)


def _store_upload(work: Path, student: str, store: Store, outputs: Outputs) -> None:
    receipts = list(work.glob(_RECEIPT))
    old = json.loads(receipts[0].read_bytes()) if receipts else {}
    kept = {
        name: old[name] for name in ("lms", "id", "name", "is_late", "digest") if old
    }
    paths = own_files(work)
    about = {"entry": old.get("entry", ""), "number": old.get("last_upload", 0)}
    store.add(
        student,
        Receipt(**kept, is_arranged=True),
        {name: path.read_bytes() for name, path in paths.items()},
        {name: Origin(path=name, **about) for name in paths},
    )
    outputs.adopt([*paths.values(), *receipts])


def _notes(sheet: Path, week: str) -> dict[str, str]:
    if not sheet.exists():
        return {}
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["week"] == week]
    # Only a final mark went to Moodle, so its note never had this ending.
    notes = (
        (x["student"], x["note"].removesuffix("has answers to mark by hand"))
        for x in rows
    )
    return {student: note.removesuffix("; ") for student, note in notes if note}
