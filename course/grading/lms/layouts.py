"""How Canvas and Moodle name the files in a bulk download.

Canvas, from lib/content_zipper.rb in its source:
    doejane_1042_5567_work.ipynb          name, user's id, file's id, file's name
    doejane_LATE_1042_5568_work-1.ipynb
    anon_aB3xZ_5567_work.ipynb            while grading is anonymous
    doejane_1042_text.html                a text entry; "link" for a web address

Moodle, from mod/assign/classes/downloader.php and feedback/file/importziplib.php:
    Jane Doe_7731_assignsubmission_file/work.ipynb      name, participant's id
    Jane Doe_7731_assignsubmission_file_/work.ipynb     before Moodle 4.1
    Jane Doe_7731_assignsubmission_file_work.ipynb      when not "in folders"
"""

import re
import unicodedata
from dataclasses import dataclass

CANVAS, MOODLE = "Canvas", "Moodle"
# What Moodle deletes from a file's name (clean_param), and the curled apostrophe.
_DELETED = "&<>\"`|':\\/\u2019"

_MOODLE = re.compile(
    r"(?:^|/)(?P<name>[^/_]*)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)"
)
_CANVAS = re.compile(
    r"(?:^|/)(?:(?=(?:LATE_)?anon_\w{5}_\d)|(?P<name>[^/]*?)_)(?P<late>LATE_|late_)?"
    r"(?P<id>\d+|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<upload>\d+)_(?P<file>.+)|(?P<page>(?:text|link)\.html))$"
)


@dataclass(frozen=True)
class Label:
    """What a name in the download says about its file."""

    lms: str
    id: str
    name: str
    file: str
    is_late: bool = False
    upload: int = 0


def read_label(path: str) -> Label | None:
    if found := _MOODLE.search(path):
        return Label(MOODLE, found["id"], found["name"], found["file"])
    # Canvas writes no folders, and one such as "hw_2_2027_all" names no student.
    if found := _CANVAS.search(path.rpartition("/")[2]) or _CANVAS.search(path):
        name, is_late = found["name"] or "", bool(found["late"])
        file, upload = found["file"] or found["page"], int(found["upload"] or 0)
        return Label(CANVAS, found["id"], name, file, is_late, upload)
    return None


def folder_name(name: str, id: str) -> str:
    """The id keeps apart two students of one name."""
    return "-".join([*_words(name)[:5], id])[-70:].lstrip("-")


def is_named_in_download(name: str, given: str, lms: str) -> bool:
    """Whether ``given`` is what a download makes of the name in a sheet."""
    words, theirs = _bare_words(name), _bare_words(given)
    if lms == CANVAS:  # it runs the words together, and once dropped all but ASCII
        spellings = words | _bare_words(name.encode("ascii", "ignore").decode())
        parts = (word for word in spellings if len(word) > 1 or not word.isascii())
        return any(part in word for part in parts for word in theirs)
    # One may add a middle name or a login, but one word in common is not enough.
    fewer, more = sorted((words, theirs), key=len)
    return fewer <= more and len(fewer) >= min(2, len(more)) and bool(fewer)


def _bare_words(name: str) -> set[str]:
    apart = unicodedata.normalize("NFKD", name.casefold())
    kept = (c for c in apart if not unicodedata.combining(c) and c not in _DELETED)
    return set(_words("".join(kept)))


def _words(name: str) -> list[str]:
    name = unicodedata.normalize("NFC", name)
    return "".join(
        c if unicodedata.category(c)[0] in "LMN" else " " for c in name
    ).split()
