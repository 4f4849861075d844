"""Decide where a student's modules and data go, beside their notebooks."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from course.grading.lms.layouts import CANVAS
from course.grading.record.filed_by_hand import TIMESTAMP
from course.grading.record.uploads import Upload

NOT_PLACED = "not-placed"  # the folder for files that are kept, but not graded
# A name that every system can store, and that cannot lead out of its folder.
_SAFE_PART = re.compile(
    r'(?!\.|(con|prn|aux|nul|com\d|lpt\d)(\.|$))[^\0-\x1f<>:"|?*]+(?<![. ])'
)
_DATA = (".py", ".csv", ".tsv", ".json", ".npy", ".npz", ".parquet")


def place_data(
    upload: Upload, paths: Sequence[str], notebooks: Sequence[str], code: str
) -> tuple[dict[str, str], dict[str, str]]:
    """The place of each file that may be used, and the reason for each other."""
    places: dict[str, str] = {}
    reasons = {}
    is_arranged = upload.receipt.is_arranged
    for path in paths:
        place = path if is_arranged else _place(path, notebooks, code, upload)
        if place.startswith(f"{NOT_PLACED}/") and is_arranged:
            reasons[path] = "was not graded"
        elif not _is_free(place, places):
            reasons[path] = "has a name that cannot be used here"
        elif not (is_arranged or _may_be_used(place, code)):
            reasons[path] = "is not a notebook, and no notebook names it"
        else:
            places[path] = place
    return places, reasons


def _place(path: str, notebooks: Sequence[str], code: str, upload: Upload) -> str:
    """A data file or a module keeps its place beside the notebook that reads it."""
    folders = (notebook.rpartition("/")[0] + "/" for notebook in notebooks)
    beside = max((x for x in folders if path.startswith(x)), key=len, default="")
    place = path.removeprefix(beside) if beside else path.rpartition(".zip/")[2]
    # Canvas adds "-1" to a name that the student has uploaded before.
    found = re.fullmatch(r"([^/]+)-\d+(\.\w+)", place)
    is_canvas = upload.receipt.lms == CANVAS
    if is_canvas and found and found[1] in code and place not in code:
        return found[1] + found[2]
    return place


def _may_be_used(place: str, code: str) -> bool:
    """Code and data go beside the notebooks, as does any file that a notebook names."""
    is_data = PurePosixPath(place).suffix.lower() in _DATA
    return bool(code) and (is_data or PurePosixPath(place).name in code)


def _is_free(place: str, places: dict[str, str]) -> bool:
    parts = place.casefold().split("/")
    is_ours = parts[0] in (TIMESTAMP, NOT_PLACED) or parts[0].endswith(".ipynb")
    is_safe = all(map(_SAFE_PART.fullmatch, parts)) and len(place.encode()) <= 150
    taken = (other.casefold().split("/") for other in places.values())
    clashes = any(x[: len(parts)] == parts[: len(x)] for x in taken)
    return is_safe and not (is_ours or clashes)
