"""Work that was filed by hand, in a real chapter and a real assignment."""

import copy

import nbformat
import pytest

from booktools import exercises
from tests.booktools.samples import sources
from tests.course.grading import assignment
from tests.course.grading.graded import run_grade, sheet
from tests.course.samples import EXAMPLES

CHAPTER, ASSIGNMENT = "02-accuracy.ipynb", "retention-calls.ipynb"
IGNORES_TIES = "def threshold_for_calls(s, calls):\n    return np.sort(s)[-calls]"


def cells(notebook, role):
    return [cell for cell in notebook.cells if exercises.role(cell, role)]


def hand_in(folder, student, week, files):
    (work := folder / "submitted" / student / week).mkdir(parents=True)
    for name, content in files.items():
        (work / name).write_bytes(content)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    page = EXAMPLES / "five-weeks" / ASSIGNMENT
    week = f"title: W, id: real, chapters: 2, pages: '{page}'"
    folder = assignment.build(tmp_path_factory.mktemp("out"), week)
    solved = {x.name: nbformat.read(x, 4) for x in folder.glob("source/real/*.ipynb")}
    download = {name: exercises.for_students(x) for name, x in solved.items()}
    work = {name: copy.deepcopy(download) for name in ("full", "part")}
    for name in download:
        key = cells(solved[name], "solution")
        for student, how_many in (("full", len(key)), ("part", 1)):
            answers = cells(work[student][name], "solution")
            for answer, right in zip(answers[:how_many], key, strict=False):
                answer.source = right.source
    # Neither an answer that passes only the visible check, nor an edited check, pays.
    cells(work["part"][ASSIGNMENT], "solution")[1].source = IGNORES_TIES
    cells(work["part"][ASSIGNMENT], "grade")[2].source = "pass"
    cells(work["full"][ASSIGNMENT], "solution")[-1].source += "<script>"
    for student, notebooks in work.items():
        saved = {name: nbformat.writes(x).encode() for name, x in notebooks.items()}
        hand_in(folder, student, "real", saved)
    done = run_grade(folder.parent, "--no-sandbox", "--by-hand", "--version")
    assert (done.returncode, done.stderr) == (0, "")
    return folder


def grades(folder):
    return {student: row for (_, student), row in sheet(folder.parent).items()}


def chapters_points(folder, cell_type):
    graded = cells(nbformat.read(folder / "source" / "real" / CHAPTER, 4), "grade")
    return sum(c.metadata.nbgrader.points for c in graded if c.cell_type == cell_type)


def test_solved_and_barely_begun_get_full_and_part_marks(folder):
    # The assignment has 8 points for its checks, and 2 for a written answer.
    checks = chapters_points(folder, "code") + 8
    written = chapters_points(folder, "markdown") + 2
    rows = grades(folder)
    marks = {name: rows[name]["score"] for name in ("full", "part")}
    assert marks == {"full": f"{checks:g}", "part": str(1 + 2)}
    assert {rows[name]["out_of"] for name in marks} == {f"{checks + written:g}"}
    assert {name: rows[name]["code_score"] for name in marks} == marks
    assert {rows[name]["code_out_of"] for name in marks} == {f"{checks:g}"}
    assert [rows[name]["unmarked"] for name in marks] == [f"{written:g}", "0"]
    assert rows["full"]["note"] == "has answers to mark by hand"


def test_formgrader_is_shown_no_script(folder):
    shown = (folder / "autograded/full/real" / ASSIGNMENT).read_bytes()
    assert b"< script>" in shown and b"<script" not in shown


def test_each_notebook_gets_feedback(folder):
    pages = {path.name for path in folder.glob("feedback/part/real/*.html")}
    assert pages == {"02-accuracy.html", "retention-calls.html"}


@pytest.mark.parametrize("name", [CHAPTER, ASSIGNMENT])
def test_the_download_is_what_nbgrader_would_release(name, folder):
    solved, released = (
        nbformat.read(folder / stage / "real" / name, 4)
        for stage in ("source", "release")
    )
    assert sources(exercises.for_students(solved)) == sources(released)
