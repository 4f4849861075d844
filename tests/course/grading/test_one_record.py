"""Any history ends in the same files as one clean run on its final record."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path

import nbformat
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from booktools.errors import UserError
from course.grading.lms.layouts import CANVAS, MOODLE
from course.grading.outputs import Outputs
from tests.course.grading import exports, graded
from tests.course.grading.assignment import NAME, Draft
from tests.course.grading.lecturer import BLANK, GOOD, WORSE, Lecturer

UPLOADS = [
    {NAME: bytes(Draft())},
    {NAME: bytes(Draft(why="Another reason.")), "mine.py": b"x = 1"},
    {NAME: GOOD},
    {"final.ipynb": WORSE, "notes.pdf": b"%PDF"},
    {"a.ipynb": GOOD, "b.ipynb": WORSE},
    {NAME: GOOD[:1500]},
    {NAME: BLANK},
    {NAME: b""},
]
IDS = st.sampled_from([1, 2])
FLAGS = st.sampled_from(["code_only", "show_hidden_tests"])
ACTIONS = st.one_of(
    st.tuples(st.just("upload"), IDS, st.integers(0, len(UPLOADS) - 1)),
    st.tuples(st.just("collect_again"), st.integers(0, 5)),
    st.tuples(st.just("give_sheet")),
    st.tuples(st.just("mark"), st.sampled_from([0, 1.5, 3])),
    st.tuples(st.just("choose"), IDS, st.sampled_from(["1", "2", "latest"])),
    st.tuples(st.just("mend"), IDS),
    st.tuples(st.just("rebuild"), st.sampled_from([1, 3])),
    st.tuples(st.just("set_flag"), FLAGS, st.booleans()),
)
STEPS = st.lists(st.tuples(ACTIONS, st.none() | st.integers(0, 25)), max_size=6)


class Killed(BaseException):
    pass


@contextlib.contextmanager
def killed_after(count):
    """Stop at a change to the disk. No later change is made, as by a clean-up."""
    left = [count]

    def limited(change):
        def attempt(*arguments, **keywords):
            if "instructor" in str(arguments[0]) or isinstance(arguments[0], Outputs):
                left[0] -= 1
                if left[0] < 0:
                    raise Killed
            return change(*arguments, **keywords)

        return attempt

    with pytest.MonkeyPatch.context() as patch, contextlib.suppress(Killed):
        for name in ("replace", "rename", "unlink", "rmdir") * (count is not None):
            patch.setattr(Path, name, limited(getattr(Path, name)))
        if count is not None:
            patch.setattr(Outputs, "_note", limited(Outputs._note))
        yield


class Term(Lecturer):
    """Each method is something that happens, and gives the options of the next run."""

    def __init__(self, out, lms):
        super().__init__(out)
        self.lms, self.zips = lms, []
        self.students = {n: exports.Student(n, f"Made Up{'x' * n}") for n in (1, 2)}
        self.upload(1, 0)
        self.grade(**self.upload(2, 3), **self.give_sheet(), markers=["Ann", "Bo"])

    def upload(self, id, which):
        self.students[id].files = UPLOADS[which]
        self.students[id].attempt += 1
        self.zips.append(self.download(self.lms, *self.students.values()))
        return {"collect": self.zips[-1]}

    def collect_again(self, which):
        return {"collect": self.zips[which % len(self.zips)]}

    def give_sheet(self):
        text = exports.sheet_text(self.lms, self.students.values())
        return {"gradebook": self.export(text), "rescale": True}

    def mark(self, points):
        return {"marks": [graded.mark_on_pages(self.out, points, f"For {points}.")]}

    def choose(self, id, upload):
        return {"choose": [(str(id), upload)]}

    def mend(self, id):
        for work in self.folder.glob(f"submitted/*-{id}/week-1"):
            (work / NAME).write_bytes(bytes(Draft(double=None)))
        return {}

    def rebuild(self, points):
        path = self.folder / "source" / "week-1" / NAME
        solved = nbformat.read(path, 4)
        solved.cells[7].metadata.nbgrader.points = points
        solved.cells[7].source += f"\nassert precision({points}, 0) == 1"
        nbformat.write(solved, path)
        return {}

    def set_flag(self, name, value):
        return {name: value}


def contents(folder):
    """All but the runs, which only save time."""
    paths = (Path(top, name) for top, _, names in os.walk(folder) for name in names)
    found = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return {name: x for name, x in found.items() if not name.startswith(".runs/")}


def clean_run_on(term, out):
    (folder := out / "instructor").mkdir(parents=True)
    for name in "record", "source":
        shutil.copytree(term.folder / name, folder / name)
    for name in "nbgrader_config.py", "weeks.json":
        shutil.copy(term.folder / name, folder)
    for path in term.folder.glob("*.md"):
        shutil.copy(path, folder)
    Lecturer(out, folder).grade()
    return folder


@settings(max_examples=15)
@given(st.sampled_from([CANVAS, MOODLE]), STEPS)
@example(MOODLE, [(("mark", 3), None), (("upload", 1, 4), 9), (("mend", 1), 2)])
def test_no_history_shows_in_the_files(lms, steps):
    with tempfile.TemporaryDirectory() as temporary:
        term = Term(Path(temporary, "term"), lms)
        for (action, *details), kill in steps:
            options = getattr(term, action)(*details)
            try:
                with killed_after(kill):
                    term.grade(**options)
            except UserError as error:
                assert "has no one notebook" in str(error)
        term.grade()
        assert contents(term.folder) == contents(clean_run_on(term, Path(temporary)))
        check_that_the_files_agree(term)


def check_that_the_files_agree(term):
    pages = term.feedback()
    is_code_only = "count only the code" in term.grade()
    score, out_of = (
        ("code_score", "code_out_of") if is_code_only else ("score", "out_of")
    )
    for student, row in term.rows.items():
        id = int(student[-1])
        for page in (x for name, x in pages.items() if f"_{id}_" in name):
            wanted = f"{row[score]} of {row[out_of]}" if row[score] else "no mark yet"
            assert f"<h1>week-1: {wanted}</h1>" in page
        if mark := term.marks(term.lms).get(id):
            assert float(mark) == round(10 * float(row[score]) / float(row[out_of]), 2)
            assert is_code_only or row["unmarked"] == "0"


@pytest.mark.parametrize("lms", [CANVAS, MOODLE])
def test_a_command_that_is_killed_at_any_point_can_be_run_again(lms, tmp_path):
    term = Term(tmp_path / "term", lms)
    term.mend(1)
    options = term.upload(2, 1) | term.mark(3) | term.give_sheet()

    def outcome(kill):
        out = shutil.copytree(term.out, tmp_path / f"killed-at-{kill}")
        copy, ended = Lecturer(out, out / "instructor"), False
        with killed_after(kill):
            ended = bool(copy.grade(**options))
        copy.grade(**options)
        return ended, contents(copy.folder)

    _, whole = outcome(None)
    for kill in range(0 if lms == CANVAS else 1, 100, 2):
        ended, found = outcome(kill)
        assert found == whole, kill
        if ended:
            break
    assert 10 < kill < 98


@pytest.mark.parametrize(
    "name", ["grades.csv", "questions/week-1.csv", "return/week-1/moodle-marks.csv"]
)
def test_an_output_that_was_edited_is_never_overwritten(name, tmp_path):
    term = Term(tmp_path, MOODLE)
    (term.folder / name).write_text("my own marks")
    with pytest.raises(UserError, match="has been edited"):
        term.grade()
    (term.folder / name).rename(mine := (term.folder / name).with_name("mine.csv"))
    term.grade()
    assert mine.read_text() == "my own marks"
    assert (term.folder / name).exists()
