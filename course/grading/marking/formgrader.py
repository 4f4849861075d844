"""Show the results in nbgrader's Formgrader, and read back what is entered there.

Formgrader works on a copy: ``autograded`` and ``gradebook.db``, as of the last
--by-hand. A mark that differs from that copy's is for the answer that the copy shows.
"""

import contextlib
import copy
import datetime
import json
import os
import sqlite3
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from booktools.errors import UserError
from course.grading import files
from course.grading.notebooks import harmless
from course.grading.notebooks.key import Key
from course.grading.record.decisions import Decisions, HandMark
from course.grading.results import Result
from course.grading.scoring import labelled_cells, what_was_marked

_BY = "Formgrader"
_FILLER = Path(__file__).with_name("fill_gradebook.py")
_REPLACED = "replaced"  # for an answer, when it changed after it was marked
_EPOCH = datetime.datetime(1970, 1, 1)  # SQLAlchemy stores a length of time from this
_CELLS = """
SELECT s.student_id AS student, n.name || '.ipynb' AS notebook, c.name AS label, t.*
FROM {} t JOIN base_cell c ON c.id = t.cell_id
JOIN submitted_notebook sn ON sn.id = t.notebook_id
JOIN notebook n ON n.id = sn.notebook_id
JOIN submitted_assignment s ON s.id = sn.assignment_id
JOIN assignment a ON a.id = s.assignment_id WHERE a.name = ? ORDER BY 1, 2, 3"""
_DATES = """
SELECT duedate, student_id, extension FROM assignment a
LEFT JOIN submitted_assignment s ON a.id = s.assignment_id WHERE a.name = ?"""


def take_in(gradebook: Path, folder: Path, week: str, decisions: Decisions) -> None:
    if not (dates := _select(gradebook, _DATES, week)):
        return
    due = dates[0]["duedate"]
    decisions.due = datetime.datetime.fromisoformat(due) if due else None
    decisions.extensions = {
        x["student_id"]: (
            datetime.datetime.fromisoformat(time) - _EPOCH
        ).total_seconds()
        for x in dates
        if (time := x["extension"])
    }
    before = {mark.subject[:3]: mark for mark in decisions.in_formgrader}
    entered = _entered(gradebook, folder, week, decisions)
    for mark in entered:
        old = before.get(mark.subject[:3], _blank(mark))
        if (old.answer == _REPLACED) != (mark.answer == _REPLACED):
            old = _blank(mark)
        # Only what was edited, since a marker's file may have given the rest meanwhile.
        edits = {
            name: getattr(mark, name)
            for name in ("points", "extra", "comment")
            if getattr(mark, name) != getattr(old, name)
        }
        current = decisions.mark_for(mark.subject) or _blank(mark)
        if current.model_copy(update=edits) != current:
            decisions.marks.append(current.model_copy(update=edits | {"by": _BY}))
    decisions.in_formgrader = [mark for mark in entered if mark != _blank(mark)]


def automatic_scores(gradebook: Path, folder: Path, week: str) -> list[HandMark]:
    rows = _select(gradebook, _CELLS.format("grade"), week)
    return [
        mark.model_copy(update={"points": row["auto_score"]})
        for row, mark in _with_answers(rows, folder, week)
        if row["auto_score"] is not None
    ]


def show(
    python: str,
    gradebook: Path,
    folder: Path,
    results: Sequence[Result],
    keys: Sequence[Key],
    decisions: Mapping[str, Decisions],
) -> None:
    """``python`` is that of the environment which has nbgrader."""
    results = [result for result in results if result.marks]
    for path in folder, *(folder / "submitted" / x.student for x in results):
        if set(str(path)) & set("[*?"):
            raise UserError(
                "nbgrader takes [, * and ? for wildcards, so Formgrader cannot find "
                f"{path}. Rename it without them, or mark with --markers."
            )
    given = {cell.given.source for key in keys for cell in key.cells}
    for path in folder.glob("autograded/*/*/*.ipynb"):
        files.remove(path)
    weeks: dict[str, Any] = {}
    for result in results:
        for name, notebook in result.notebooks.items():
            path = folder / "autograded" / result.student / result.week / name
            files.write_whole(
                path, nbformat.writes(_harmless(notebook, given)).encode()
            )
        decided = decisions[result.week]
        due = decided.due and decided.due.isoformat()
        week = weeks.setdefault(result.week, {"due": due, "students": {}})
        week["students"][result.student] = {
            "extension": decided.extensions.get(result.student),
            "cells": list(_cells(result, decided)),
        }
    # nbgrader starts another program of its environment.
    programs = os.pathsep.join([str(Path(python).parent), os.environ.get("PATH", "")])
    done = subprocess.run(
        [python, "-P", _FILLER],
        cwd=folder,
        input=json.dumps(weeks).encode(),
        env=os.environ | {"PATH": programs},
    )
    if done.returncode:
        raise UserError("Formgrader could not be prepared. The lines above say why.")
    for name, decided in decisions.items():
        decided.in_formgrader = _entered(gradebook, folder, name, decided)


def _cells(result: Result, decisions: Decisions) -> Iterator[dict[str, Any]]:
    assert result.marks
    for at in result.marks.cells.keys() | result.answers.keys():
        mark = result.marks.cells.get(at)
        hand = decisions.mark_for((result.student, *at, result.answers.get(at, "")))
        yield {
            "notebook": at[0].removesuffix(".ipynb"),
            "label": at[1],
            "comment": (hand and hand.comment) or None,
            "grade": {
                "auto_score": mark and mark.automatic,
                "manual_score": hand and hand.points,
                "extra_credit": (hand and hand.extra) or None,
                "needs_manual_grade": bool(mark and mark.is_unmarked),
            },
        }


def _harmless(notebook: NotebookNode, given: set[str]) -> NotebookNode:
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        if cell.cell_type != "code" and cell.source not in given:
            cell.source = harmless.text(cell.source)
    return notebook


def _entered(
    gradebook: Path, folder: Path, week: str, decisions: Decisions
) -> list[HandMark]:
    """Each cell that has a mark or a comment, or had one when it was last read."""
    before = {mark.subject[:3]: mark for mark in decisions.in_formgrader}
    cells: dict[tuple[str, ...], dict[str, Any]] = {}
    for table in "grade", "comment":
        for row in _select(gradebook, _CELLS.format(table), week):
            at = row["student"], row["notebook"], row["label"]
            cells[at] = cells.get(at, {}) | row
    rows = [
        row
        for at, row in cells.items()
        if at in before
        or row.get("manual_score") is not None
        or row.get("extra_credit")
        or row.get("manual_comment")
    ]
    found = []
    for row, mark in _with_answers(rows, folder, week):
        mark.points, mark.extra = row.get("manual_score"), row.get("extra_credit") or 0
        mark.comment = row.get("manual_comment") or ""
        if mark.answer == _REPLACED and (old := before.get(mark.subject[:3])):
            mark.answer = old.answer  # only the copy of the notebook is gone
        if row.get("needs_manual_grade") and mark.points is not None:
            mark.answer = _REPLACED
        found.append(mark)
    return found


def _with_answers(
    rows: list[dict[str, Any]], folder: Path, week: str
) -> Iterator[tuple[dict[str, Any], HandMark]]:
    @cache
    def shown(student: str, name: str) -> NotebookNode:
        path = folder / "autograded" / student / week / name
        return nbformat.read(path, 4) if path.exists() else nbformat.v4.new_notebook()

    for row in rows:
        about = {name: row[name] for name in ("student", "notebook", "label")}
        notebook, answer = shown(row["student"], row["notebook"]), _REPLACED
        if row["label"] in labelled_cells(notebook):
            answer = what_was_marked(notebook, row["label"], row.get("auto_score"))
        yield row, HandMark(**about, answer=answer)


def _blank(mark: HandMark) -> HandMark:
    return mark.model_copy(update={"points": None, "extra": 0, "comment": ""})


def _select(gradebook: Path, query: str, week: str) -> list[dict[str, Any]]:
    if not gradebook.exists():
        return []
    try:
        with contextlib.closing(sqlite3.connect(gradebook, timeout=30)) as database:
            database.row_factory = sqlite3.Row
            tables = {
                x["name"] for x in database.execute("SELECT * FROM sqlite_master")
            }
            if not {"grade", "comment"} <= tables:  # it was stopped while being made
                return []
            return list(map(dict, database.execute(query, [week])))
    except sqlite3.Error as error:
        raise UserError(
            f"{gradebook} cannot be read ({error}). Restore it. Or delete it, which "
            "loses only what was entered in Formgrader since the last run."
        ) from None
