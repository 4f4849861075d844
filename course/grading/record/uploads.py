"""Each upload of each student, kept as it came, in record/WEEK/uploads/STUDENT/N."""

import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pydantic import BaseModel

from course.grading import files

RECORD = "record"
_RECEIPT = "receipt.json"


class Origin(BaseModel):
    path: str  # as the student named it
    entry: str = ""  # the name in the LMS's zip of the file that held it
    number: int = 0  # Canvas numbers files as they are uploaded


class Receipt(BaseModel):
    lms: str = ""  # none for files that the instructor put in the student's folder
    id: str = ""
    name: str = ""
    is_late: bool = False
    digest: str = ""
    dated: str = ""  # the time of the newest file in the download that brought it
    is_out_of_order: bool = False  # it may be older than the upload before it
    is_arranged: bool = False  # its files already have the names to grade them under
    origins: dict[str, Origin] = {}  # by the names under which they are stored
    unread: dict[str, str] = {}  # the reason, for each file that could not be unpacked

    @property
    def last_number(self) -> int:
        return max((origin.number for origin in self.origins.values()), default=0)


@dataclass(frozen=True)
class Upload:
    number: int
    receipt: Receipt
    files: dict[str, Path]  # by the paths that the student gave them

    def origin(self, path: str) -> Origin:
        found = (x for x in self.receipt.origins.values() if x.path == path)
        return next(found, Origin(path=path))


@dataclass(frozen=True)
class Store:
    """One week's uploads."""

    folder: Path

    @classmethod
    def of(cls, instructor: Path, week: str, record: str = RECORD) -> "Store":
        return cls(instructor / record / week / "uploads")

    def students(self) -> list[str]:
        receipts = self.folder.glob(f"*/[0-9]*/{_RECEIPT}")
        return sorted({path.parts[-3] for path in receipts})

    def uploads(self, student: str) -> list[Upload]:
        """In the order in which they were collected."""
        found = []
        for path in (self.folder / student).glob(f"[0-9]*/{_RECEIPT}"):
            receipt = Receipt.model_validate_json(path.read_bytes())
            stored = {x.path: path.with_name(n) for n, x in receipt.origins.items()}
            present = {name: x for name, x in stored.items() if x.is_file()}
            found.append(Upload(int(path.parent.name), receipt, present))
        return sorted(found, key=lambda upload: upload.number)

    def add(
        self,
        student: str,
        receipt: Receipt,
        contents: Mapping[str, bytes],
        origins: Mapping[str, Origin] | None = None,
    ) -> None:
        number = 1 + max((x.number for x in self.uploads(student)), default=0)
        incoming = self.folder / student / ".incoming"
        shutil.rmtree(incoming, ignore_errors=True)
        incoming.mkdir(parents=True)
        stored = {}
        for n, (path, content) in enumerate(contents.items(), 1):
            name = storable_name(n, path)
            (incoming / name).write_bytes(content)
            stored[name] = (origins or {}).get(path, Origin(path=path))
        _write(incoming, receipt.model_copy(update={"origins": stored}))
        incoming.rename(incoming.with_name(str(number)))

    def amend(self, student: str, upload: Upload, **changes: object) -> None:
        folder = self.folder / student / str(upload.number)
        _write(folder, upload.receipt.model_copy(update=changes))


def storable_name(n: int, path: str) -> str:
    """One that every system allows, and that cannot lead out of its folder."""
    name = re.sub(r"[^\w.-]+", "-", PurePosixPath(path).name)[-50:].strip(".")
    return f"{n}-{name}"


def _write(folder: Path, receipt: Receipt) -> None:
    files.write_whole(folder / _RECEIPT, receipt.model_dump_json(indent=1).encode())
