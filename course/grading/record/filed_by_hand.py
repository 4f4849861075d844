"""Read what the instructor has put in submitted/STUDENT/WEEK.

For a student with no upload, that folder is the record, and is never written to. For
the others it shows the files that count, so a file that differs is a new upload.
"""

from pathlib import Path

from booktools.errors import UserError
from course.grading import files
from course.grading.outputs import Outputs
from course.grading.record.uploads import Receipt, Store, Upload

TIMESTAMP = "timestamp.txt"  # the instructor's, for a late penalty


def work_folders(folder: Path, weeks: list[str]) -> list[Path]:
    found = []
    for path in sorted(folder.glob("submitted/[!.]*")):
        for work in sorted(path.glob("[!.]*")) if path.is_dir() else [path]:
            if not work.is_dir() or work.name not in weeks:
                raise UserError(
                    f"{work} is not a week's folder. Put each student's notebooks in "
                    f"submitted/STUDENT/WEEK, where WEEK is one of {', '.join(weeks)}."
                )
            found.append(work)
    return found


def take_in_edits(outputs: Outputs, weeks: list[str]) -> None:
    for work in work_folders(outputs.folder, weeks):
        store = Store.of(outputs.folder, work.name)
        if store.uploads(work.parent.name):
            take_in(work, store, outputs)
        else:
            outputs.disown(work)


def take_in(work: Path, store: Store, outputs: Outputs) -> None:
    """Store the files that no run wrote, and only then let a run replace them."""
    theirs = {n: x for n, x in own_files(work).items() if not outputs.is_ours(x)}
    contents = {name: path.read_bytes() for name, path in theirs.items()}
    digest = files.digest({name: files.hash_of(x) for name, x in contents.items()})
    last = store.uploads(work.parent.name)[-1:]
    if theirs and [x.receipt.digest for x in last] != [digest]:
        store.add(work.parent.name, Receipt(digest=digest, is_arranged=True), contents)
    outputs.adopt(theirs.values())


def uploads_of(folder: Path, week: str, student: str) -> list[Upload]:
    work = folder / "submitted" / student / week
    return Store.of(folder, week).uploads(student) or [
        Upload(0, Receipt(is_arranged=True), own_files(work))
    ]


def students_of(folder: Path, week: str) -> list[str]:
    by_hand = (path.parent.name for path in folder.glob(f"submitted/[!.]*/{week}"))
    return sorted({*by_hand, *Store.of(folder, week).students()})


def own_files(work: Path) -> dict[str, Path]:
    # A link could bring any of the instructor's files into the sandbox.
    return {
        name: path
        for name, path in files.visible_files(work).items()
        if name != TIMESTAMP
        and (name.endswith(".ipynb") or path.resolve().is_relative_to(work.resolve()))
    }
