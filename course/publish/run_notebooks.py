"""Run an instructor's solved notebooks, to check them and to get their outputs."""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

from booktools import contents, exercises
from booktools.errors import UserError
from booktools.lessons import Lesson
from course.grading.running.guards import LOAD_WITNESS, Observed, observed_in
from course.grading.scoring import shortfall
from course.spec.linked_files import copy_files

CELL_SECONDS = 300


def needs_running(lesson: Lesson) -> bool:
    """A chapter's outputs are tested. An own notebook's may be absent or wrong."""
    code = [cell for cell in lesson.notebook.cells if cell.cell_type == "code"]
    is_graded = any(exercises.role(cell, "grade") for cell in code)
    has_outputs = any(cell.outputs for cell in code)
    is_own = not contents.is_page(lesson.source)
    return is_own and bool(code) and (is_graded or not has_outputs)


def run(lesson: Lesson, files: dict[Path, str]) -> None:
    """Run a solved notebook with only the files that students get, keeping outputs."""
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError

    cells = lesson.notebook.cells
    started: list[int] = []
    passed: dict[int, Observed | None] = {}

    def note(cell: object, cell_index: int, execute_reply: dict[str, Any]) -> None:
        if execute_reply["content"]["status"] == "ok":
            passed[cell_index + 1] = observed_in(execute_reply["content"]["payload"])

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy_files(files, Path(folder))
        client = NotebookClient(
            lesson.notebook,
            timeout=CELL_SECONDS,
            record_timing=False,
            store_widget_state=False,
            extra_arguments=[LOAD_WITNESS],
            on_cell_executed=note,
            on_cell_start=lambda cell, cell_index: started.append(cell_index + 1),
        )
        try:
            client.execute(cwd=folder, stderr=subprocess.DEVNULL)
        except CellExecutionError as error:
            raise UserError(
                f"{lesson.source}, cell {started[-1]}: it fails with {error.ename}: "
                f"{error.evalue}\nMend it. If it reads a file, link to that file from "
                "a Markdown cell, so that students get it too."
            ) from None
        except CellTimeoutError:
            raise UserError(
                f"{lesson.source}, cell {started[-1]}: it runs for more than "
                f"{CELL_SECONDS} seconds. Make it do less."
            ) from None
    for number, cell in enumerate(cells, 1):
        is_check = exercises.role(cell, "grade") and cell.cell_type == "code"
        if is_check and cell.source.strip() and not exercises.role(cell, "solution"):
            _refuse_less_than_full(lesson, number, passed.get(number))


def _refuse_less_than_full(lesson: Lesson, number: int, seen: Observed | None) -> None:
    where = f"{lesson.source}, cell {number}: with your own solution, this check"
    if seen is None:
        raise UserError(f"{where} fails or is skipped. Mend it, or remove its tag.")
    most = lesson.notebook.cells[number - 1].metadata.nbgrader.points
    if fault := shortfall(seen.value, most):
        raise UserError(
            f"{where} {fault}. If that number is not meant as its points, print it, or "
            "end the line with a semicolon."
        )
