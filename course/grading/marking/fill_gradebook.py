"""The script that makes nbgrader's gradebook match the results on its input.

It runs in the instructor's folder, in the environment that has nbgrader. Rows are
changed in place where possible, since an open Formgrader knows them by their ids.
"""

import datetime
import json
import sys
import warnings
from typing import Any

from nbgrader.apps.api import NbGraderAPI
from traitlets.config import PyFileConfigLoader


def prepare(api: NbGraderAPI, week: str) -> None:
    """Tell the gradebook the week's exercises and their points."""
    result = api.generate_assignment(week)
    if "there are submissions associated" in result.get("log", ""):
        with api.gradebook as book:  # the record has all that this removes
            book.remove_assignment(week)
        result = api.generate_assignment(week)
    if not result["success"]:
        sys.exit(result.get("log") or result.get("error"))


def fill(book: Any, week: str, due: str | None, students: dict[str, Any]) -> None:
    book.find_assignment(week).duedate = due and datetime.datetime.fromisoformat(due)
    for student, given in students.items():
        book.update_or_create_student(student)
        entry = book.update_or_create_submission(week, student)
        seconds = given["extension"]
        entry.extension = seconds and datetime.timedelta(seconds=seconds)
        cells = {(cell["notebook"], cell["label"]): cell for cell in given["cells"]}
        for notebook in entry.notebooks:
            for grade in notebook.grades:
                for name, value in cells[notebook.name, grade.name]["grade"].items():
                    setattr(grade, name, value)
            for comment in notebook.comments:
                cell = cells.get((notebook.name, comment.name), {})
                comment.manual_comment = cell.get("comment")
    book.db.commit()


if __name__ == "__main__":
    # SQLAlchemy says this of each submission, just before nbgrader does add it.
    warnings.filterwarnings("ignore", "Object of type <Submitted.*> not in session")
    sys.path.append("")  # the settings may import the instructor's own modules
    api = NbGraderAPI(
        config=PyFileConfigLoader("nbgrader_config.py", ".").load_config()
    )
    for week, results in json.load(sys.stdin).items():
        prepare(api, week)
        with api.gradebook as book:
            fill(book, week, **results)
