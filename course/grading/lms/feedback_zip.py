"""Pack each student's feedback under the name by which their LMS will take it back."""

import io
import zipfile
from collections.abc import Iterable

import nbformat
from nbformat import v4

from course.grading.lms.layouts import MOODLE
from course.grading.record.uploads import Receipt

_PAGE = "feedback.html"


def entry(receipt: Receipt, name: str, page: str) -> tuple[str, bytes]:
    content = page.encode(errors="replace")
    if receipt.lms == MOODLE:
        return f"{receipt.name}_{receipt.id}_assignsubmission_file_/{_PAGE}", content
    # Canvas names the feedback after the student's file, so it must be of that type.
    if name.lower().endswith(".zip"):
        return name, zipped([(_PAGE, content)])
    shown = v4.new_output("display_data", {"text/html": content.decode()})
    cell = v4.new_code_cell("# Your feedback is below.", id="feedback", outputs=[shown])
    return name, nbformat.writes(v4.new_notebook(cells=[cell])).encode()


def zipped(entries: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in entries:
            # With no date of its own, the zip changes only when a page does.
            info = zipfile.ZipInfo(name)
            info.external_attr = 0o100644 << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
