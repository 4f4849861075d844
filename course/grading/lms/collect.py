"""Add an LMS's download to the record. Which upload counts is decided elsewhere."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from booktools.errors import UserError
from course.grading.lms.archive import Download, Unpacked, open_download
from course.grading.lms.layouts import CANVAS, folder_name
from course.grading.notebooks.key import Key
from course.grading.notebooks.versions import find_versions
from course.grading.outputs import Outputs
from course.grading.record import filed_by_hand
from course.grading.record.uploads import Origin, Receipt, Store

_OLDER = "older than what is here"


@dataclass(frozen=True)
class Collected:
    students: Counter[str] = field(default_factory=Counter)  # by what became of them
    remarks: list[str] = field(default_factory=list)
    ids: set[str] = field(default_factory=set)  # of those whose work is up to date

    def __str__(self) -> str:
        counts = ", ".join(f"{count} {what}" for what, count in self.students.items())
        total = f"Collected the work of {self.students.total()}: {counts}."
        return "\n  ".join([total, *self.remarks])


def collect(
    zip_file: Path, outputs: Outputs, week: str, keys: Sequence[Key]
) -> Collected:
    folder, done = outputs.folder, Collected()
    store = Store.of(folder, week)
    with open_download(zip_file) as download:
        _refuse_the_wrong_download(download, zip_file, week, keys)
        known = _known_students(folder, week, keys)
        for upload in download.uploads():
            label = upload.label
            student = known.get((label.lms, label.id))
            student = student or folder_name(label.name, label.id)
            filed_by_hand.take_in(folder / "submitted" / student / week, store, outputs)
            outcome = _add(upload, download.dated, student, store)
            done.students[outcome] += 1
            if outcome == _OLDER:
                done.remarks.append(
                    f"{student}: this upload is an earlier one, so the later one "
                    "stays. To change that, use --choose."
                )
            else:
                done.ids.add(label.id)
    reason = "has no student's id in its name, as Canvas or Moodle would write it"
    done.remarks.extend(f"{path} {reason}" for path in download.strays)
    return done


def _refuse_the_wrong_download(
    download: Download, zip_file: Path, week: str, keys: Sequence[Key]
) -> None:
    if not download.students:
        raise UserError(
            f"No name in {zip_file} is as Canvas or Moodle would write it, with a "
            "student's id. Give --collect the zip of all submissions, as it came."
        )
    votes: Counter[str] = Counter({week: 0})
    for upload in download.uploads():
        found = find_versions(upload.files.items(), week, keys)
        votes.update([week] if found.versions else found.other_weeks)
    ((likeliest, _),) = votes.most_common(1)
    if likeliest != week:
        raise UserError(
            f"Most notebooks in {zip_file} are those of {likeliest}, not of {week}, so "
            f"nothing was collected. Give --week {likeliest}, or another zip."
        )


def _known_students(
    folder: Path, week: str, keys: Sequence[Key]
) -> dict[tuple[str, str], str]:
    """A student keeps their folder if their name changes."""
    weeks = [*sorted({key.week for key in keys} - {week}), week]
    return {
        (upload.receipt.lms, upload.receipt.id): student
        for store in (Store.of(folder, name) for name in weeks)
        for student in store.students()
        for upload in store.uploads(student)
    }


def _add(upload: Unpacked, dated: str, student: str, store: Store) -> str:
    labels = [label for label, _ in upload.origins.values()] or [upload.label]
    new = Receipt(
        lms=upload.label.lms,
        id=upload.label.id,
        name=upload.label.name,
        is_late=any(label.is_late for label in labels),
        digest=_digest(upload),
        dated=dated,
        unread=upload.reasons,
    )
    earlier = [x for x in store.uploads(student) if x.receipt.lms]
    same = [x for x in earlier if x.receipt.digest == new.digest]
    newest = max((x.receipt.dated for x in earlier), default="")
    if new.lms == CANVAS:  # its numbers give the order, whatever the dates
        last = max((x.receipt.last_number for x in earlier), default=0)
        is_older = 0 < max(label.upload for label in labels) < last
        is_known = bool(same)
    else:
        # The same files again may be an old download, or a student who went back.
        is_older = dated < newest and same[-1:] != earlier[-1:]
        is_repeat = any(x.receipt.dated >= dated for x in same)
        is_known = bool(same) and (same[-1] == earlier[-1] or (is_older and is_repeat))
        new.is_out_of_order = is_older or bool(same and not newest)
    if not is_known:
        origins = {
            path: Origin(path=path, entry=PurePosixPath(entry).name, number=x.upload)
            for path, (x, entry) in upload.origins.items()
        }
        store.add(student, new, upload.files, origins)
    elif dated >= same[-1].receipt.dated:  # the lateness may have been excused since
        store.amend(student, same[-1], is_late=new.is_late, name=new.name, dated=dated)
    if is_older and (is_known or new.lms == CANVAS):
        return _OLDER
    return "unchanged" if is_known else "handed in again" if earlier else "new"


def _digest(upload: Unpacked) -> str:
    digest = hashlib.sha256(repr(sorted(upload.reasons)).encode())
    for path, content in sorted(upload.files.items()):
        digest.update(repr((path, upload.origins[path][0].upload)).encode())
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()
