"""Read an LMS's zip, a student at a time. Nothing here writes to the disk."""

import contextlib
import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from booktools.errors import UserError
from course.grading.lms.layouts import Label, read_label

MOST_BYTES, MOST_FILES = 4_000_000_000, 50_000  # in the download, once unpacked
STUDENT_BYTES, STUDENT_FILES = 200_000_000, 1_000
_OVER_THE_LIMIT = (
    f"is past the limit for one student, {STUDENT_BYTES // 10**6} MB or "
    f"{STUDENT_FILES:,} files"
)
_MOST_ZIPS_DEEP = 3
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)
_LITTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


class Unreadable(Exception):
    """Its message completes the sentence "This file ..."."""


@dataclass(frozen=True)
class Entry:
    archive: zipfile.ZipFile
    info: zipfile.ZipInfo
    path: str

    def read(self) -> bytes:
        # Only with these two does zipfile stop unpacking at the size that it is given.
        if self.info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("is compressed in a way that cannot be read")
        if self.info.flag_bits & 1:
            raise Unreadable("is locked with a password")
        try:
            with self.archive.open(self.info) as file:
                return file.read(self.info.file_size + 1)
        except _UNREADABLE:
            raise Unreadable("is damaged in the zip") from None


@dataclass
class Unpacked:
    """All of one student's files, by their paths, with the zips among them opened."""

    label: Label
    files: dict[str, bytes] = field(default_factory=dict)
    origins: dict[str, tuple[Label, str]] = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)  # for what could not be read
    room: int = STUDENT_BYTES
    opened: int = 0


@dataclass(frozen=True)
class Download:
    students: dict[tuple[str, str], list[tuple[Label, Entry]]]
    strays: list[str]  # the paths that name no student

    @property
    def dated(self) -> str:
        """The time of its newest file, in a form that sorts."""
        entries = (entry for each in self.students.values() for _, entry in each)
        newest = max(entry.info.date_time for entry in entries)
        return "{:04}-{:02}-{:02} {:02}:{:02}:{:02}".format(*newest)

    def uploads(self) -> Iterator[Unpacked]:
        for entries in self.students.values():
            upload = Unpacked(entries[0][0])
            # The smallest first, so that one huge file leaves room for the notebooks.
            for label, entry in sorted(
                entries, key=lambda pair: pair[1].info.file_size
            ):
                _add(upload, entry, label.file, (label, entry.path), depth=1)
            yield upload


@contextlib.contextmanager
def open_download(path: Path) -> Iterator[Download]:
    if not path.is_file():
        raise UserError(f"There is no file {path}. Give --collect the LMS's zip.")
    with contextlib.ExitStack() as stack:
        entries = _entries(stack.enter_context(_open(path, path)))
        only = entries[0].path if len(entries) == 1 else ""
        if only.lower().endswith(".zip") and not read_label(
            only
        ):  # it was zipped again
            with contextlib.suppress(Unreadable):
                inner = _open(io.BytesIO(entries[0].read()), path)
                entries = _entries(stack.enter_context(inner))
        download = Download({}, [])
        for entry in entries:
            if label := read_label(entry.path):
                student = download.students.setdefault((label.lms, label.id), [])
                student.append((label, entry))
            else:
                download.strays.append(entry.path)
        yield download


def _open(file: Path | IO[bytes], path: Path) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(file)
    except _UNREADABLE:
        raise UserError(
            f"{path} is not a zip, or is cut short. Download it from the LMS again."
        ) from None
    infos = archive.infolist()
    if len(infos) > MOST_FILES or sum(x.file_size for x in infos) > MOST_BYTES:
        archive.close()
        raise UserError(
            f"{path} holds more than {MOST_BYTES // 10**9} GB or {MOST_FILES:,} files. "
            "Download the class in parts, and collect each."
        )
    return archive


def _entries(archive: zipfile.ZipFile) -> list[Entry]:
    found = (Entry(archive, info, _path(info)) for info in archive.infolist())
    return [x for x in found if not (x.path.endswith("/") or _is_litter(x.path))]


def _path(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & 0x800:  # many programs write UTF-8, and do not say so
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _is_litter(path: str) -> bool:
    """What a system or an editor adds, such as .DS_Store, checkpoints and .venv."""
    if any(x in _LITTER for x in path.split("/")):
        return True
    # A student's name may start with a dot, and so may their notebook's.
    *folders, name = (label.file if (label := read_label(path)) else path).split("/")
    is_notebook = name.endswith(".ipynb") and not name.startswith("._")
    parts = folders if is_notebook else [*folders, name]
    return any(x in _LITTER or (x.startswith(".") and x.strip(".")) for x in parts)


def _add(
    upload: Unpacked, entry: Entry, path: str, origin: tuple[Label, str], depth: int
) -> None:
    while path in upload.origins or path in upload.reasons:
        folder, slash, name = path.rpartition("/")
        path = f"{folder}{slash}another {name}"
    try:
        if entry.info.file_size > upload.room or upload.opened >= STUDENT_FILES:
            raise Unreadable(_OVER_THE_LIMIT)
        upload.room -= entry.info.file_size
        upload.opened += 1
        content = entry.read()
        if not path.lower().endswith(".zip"):
            upload.files[path], upload.origins[path] = content, origin
            return
        for inner in _inner_entries(content, depth):
            _add(upload, inner, f"{path}/{inner.path}", origin, depth + 1)
    except Unreadable as fault:
        upload.reasons[path] = str(fault)


def _inner_entries(content: bytes, depth: int) -> list[Entry]:
    if depth > _MOST_ZIPS_DEEP:
        raise Unreadable(f"is inside {_MOST_ZIPS_DEEP} other zips")
    try:
        entries = _entries(zipfile.ZipFile(io.BytesIO(content)))
    except _UNREADABLE:
        raise Unreadable("cannot be opened as a zip") from None
    if not entries:
        raise Unreadable("is empty")
    if len(entries) > STUDENT_FILES:
        raise Unreadable(_OVER_THE_LIMIT)
    return sorted(entries, key=lambda entry: entry.info.file_size)
