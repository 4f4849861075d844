"""Written answers go out to markers without names, and their marks come back."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup

from booktools.errors import UserError
from course.grading.lms.layouts import MOODLE
from course.grading.reports import questions
from course.grading.results import Mark, Marks, Result
from course.grading.tables import as_text
from tests.course.grading.assignment import NAME, RIGHT, Draft
from tests.course.grading.exports import Student, sheet_text
from tests.course.grading.graded import mark_on_pages, table


def student(id, why, **details):
    return Student(id, f"Hidden Name{id}", {NAME: Draft(why=why)}, **details)


def shares(lecturer):
    pages = lecturer.folder.glob("marking/week-1/*.html")
    read = {x.stem: BeautifulSoup(x.read_bytes(), "html.parser") for x in pages}
    return {
        marker: {x.select_one(".source").text.strip() for x in page.select("article")}
        for marker, page in read.items()
    }


@pytest.fixture
def dealt(lecturer):
    students = [student(n, f"Reason {n}.") for n in range(1, 5)] + [student(5, None)]
    sheet = lecturer.export(sheet_text(MOODLE, students))
    download = lecturer.download(MOODLE, *students)
    lecturer.grade(collect=download, gradebook=sheet, markers=["Ann", "Bo B"])
    return lecturer


def test_each_answer_goes_to_one_marker_with_its_scheme_and_no_name(dealt):
    found = shares(dealt)
    assert [len(found[marker]) for marker in ("Ann", "Bo-B")] == [2, 2]
    assert set.union(*found.values()) == {f"Reason {n}." for n in range(1, 5)}
    page = (dealt.folder / "marking/week-1/Ann.html").read_text(encoding="utf-8")
    assert "Why is recall alone not enough?" in page and RIGHT["why"] in page
    assert not re.search("Hidden|Name|https?:", page)


def test_late_work_and_marks_move_no_answer_to_another_marker(dealt):
    before = shares(dealt)
    marks = mark_on_pages(dealt.out, 2)
    late = dealt.download(MOODLE, student(6, "Late."))
    dealt.grade(collect=late, marks=[marks], markers=["Ann", "Bo B"])
    after = shares(dealt)
    assert {marker: x - {"Late."} for marker, x in after.items()} == before
    assert sum("Late." in x for x in after.values()) == 1


def test_marks_and_comments_reach_every_file(dealt):
    marks = mark_on_pages(dealt.out, "1,5", "'=Say **why**: $a<b$")
    assert "4 are new" in dealt.grade(marks=[marks], week=None)
    assert "0 are new" in dealt.grade(marks=[marks])
    assert dealt.marks() == {1: "8.5", 2: "8.5", 3: "8.5", 4: "8.5", 5: "7"}
    page = dealt.feedback()["Hidden Name1_1_assignsubmission_file_/feedback.html"]
    assert "<p>=Say <strong>why</strong>: <math" in page
    rows = table(dealt.folder / "questions" / "week-1.csv")
    assert rows[1] == ["Hidden-Name1-1", "2", "3", "2", "1.5"]
    assert rows[-2] == ["(mean)", "2.00", "3.00", "2.00", "1.20"]


def test_a_mark_is_for_the_answer_that_the_marker_saw(dealt):
    marks = mark_on_pages(dealt.out, 3, "Well put.")
    dealt.grade(collect=dealt.download(MOODLE, student(1, "No idea.")), marks=[marks])
    assert 1 not in dealt.marks()
    assert dealt.rows["Hidden-Name1-1"]["unmarked"] == "3"
    assert "Well put" not in next(x for n, x in dealt.feedback().items() if "_1_" in n)
    dealt.grade(collect=dealt.download(MOODLE, student(1, "Reason 1.")))
    assert dealt.marks()[1] == "10"


def rewritten(marks, name, **changes):
    """With the semicolons of a European spreadsheet."""
    header, *rows = table(Path(marks))
    rows = [(dict(zip(header, x, strict=True)) | changes).values() for x in rows]
    with Path(marks).with_stem(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows([header, *rows])
    return file.name


def test_a_markers_file_again_does_not_undo_a_correction(dealt):
    marks = mark_on_pages(dealt.out, 1)
    dealt.grade(marks=[marks])
    said = dealt.grade(marks=[rewritten(marks, "mine", points=3, marker="Me")])
    assert "had 1 from Ann, and now has 3" in said
    assert "stays as Me has marked it since" in dealt.grade(marks=[marks])
    assert dealt.marks()[1] == "10"


@pytest.mark.parametrize(
    ("changes", "cure"),
    [
        *(({"points": x}, "from 0 to 3") for x in ("4", "-1", "two", "nan", "2/3")),
        ({"answer": "a123-456"}, "no answer of this course"),
        ({"points": 2}, "two different marks"),
    ],
)
def test_a_faulty_file_of_marks_changes_nothing(changes, cure, dealt):
    marks = mark_on_pages(dealt.out, 1)
    with pytest.raises(UserError, match=cure):
        dealt.grade(marks=[marks, rewritten(marks, "bad", **changes)])
    dealt.grade()
    assert dealt.marks() == {5: "7"}


def test_a_question_is_correlated_with_the_rest_and_not_with_the_total():
    points = np.random.default_rng(0).integers(0, 4, (120, 3)).cumsum(axis=1)
    results = []
    for n, row in enumerate(points.tolist()):
        cells = {("a", str(k)): Mark(x, 9) for k, x in enumerate(row)}
        cells |= {("a", "same"): Mark(1, 1), ("a", "w"): Mark(n, 200, False, n == 0)}
        results.append(Result("w", f"={n}+1", Marks(cells)))
    rows = list(csv.reader(questions.render(results).decode().splitlines()))
    rest = points.sum(axis=1, keepdims=True) - points
    wanted = [f"{np.corrcoef(points[:, k], rest[:, k])[0, 1]:.2f}" for k in range(3)]
    assert rows[-1][1:] == [*wanted, "", ""]
    assert rows[-2][1:] == [*(f"{x:.2f}" for x in points.mean(axis=0)), "1.00", ""]
    assert (rows[1][0], rows[1][-1]) == ("'=0+1", "")


@pytest.mark.parametrize("formula", ["=1+1", "+a", "-a", "@a", " =a", '="a"&b&"c"'])
def test_a_formula_stays_text(formula):
    assert as_text(formula) == f"'{formula}"


@pytest.mark.parametrize("plain", ["Zoë", "-1.5", "-", "", '="=a"', "a=b"])
def test_anything_else_stays_as_it_is(plain):
    assert as_text(plain) == plain
