"""All that a person has decided about a week, and its latest sheet from the LMS."""

import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from booktools.errors import UserError
from course.grading import files
from course.grading.record.uploads import RECORD

_NAME = "decisions.json"


class HandMark(BaseModel):
    student: str
    notebook: str
    label: str
    answer: str  # a digest of what was marked, since a mark is for that answer only
    by: str = ""
    points: float | None = None  # none leaves the check's own points
    extra: float = 0
    comment: str = ""

    @property
    def subject(self) -> tuple[str, str, str, str]:
        return self.student, self.notebook, self.label, self.answer


class Choice(BaseModel):
    upload: int
    file: str = ""  # none chooses the whole upload
    latest: int  # the student's last upload when this was chosen


class Returning(BaseModel):
    """How the week goes back to the LMS. Each is an option of the command."""

    column: str | None = None
    rescale: bool = False
    code_only: bool = False
    show_hidden_tests: bool = False


class Export(BaseModel):
    name: str
    text: str
    times: dict[str, str] = {}  # of handing in, by id
    collected: list[str] = []  # the ids of those whose work was collected after it came
    # The ids of those who, by the sheet, have handed in since their work was collected.
    uncollected: list[str] = []


class Decisions(BaseModel):
    format: Literal[1] = 1
    marks: list[HandMark] = []  # in the order in which they were given
    choices: dict[str, list[Choice]] = {}  # by student
    returning: Returning = Returning()
    accepted: list[str] = []  # more words of the sheet that let a row be filled
    markers: list[str] = []
    dealt: dict[str, str] = {}  # the marker of each answer, by the answer's code
    export: Export | None = None
    # Formgrader's: the due date, each extension in seconds, and its last known marks.
    due: datetime.datetime | None = None
    extensions: dict[str, float] = {}
    in_formgrader: list[HandMark] = []
    # From before the record: each check's points, and the notes that Moodle was sent.
    earlier_scores: list[HandMark] = []
    earlier_notes: dict[str, str] = {}

    def mark_for(self, subject: tuple[str, str, str, str]) -> HandMark | None:
        return next((x for x in reversed(self.marks) if x.subject == subject), None)


def read_decisions(folder: Path, week: str, record: str = RECORD) -> Decisions:
    path = folder / record / week / _NAME
    if not path.exists():
        return Decisions()
    try:
        return Decisions.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise UserError(
            f"{path} is damaged, or is from a later version of the book "
            f"({error.errors()[0]['msg']}). Restore it, or update your copy."
        ) from None


def save_decisions(
    folder: Path, week: str, decisions: Decisions, record: str = RECORD
) -> None:
    if decisions != read_decisions(folder, week, record):
        content = decisions.model_dump_json(indent=1).encode()
        files.write_whole(folder / record / week / _NAME, content)
