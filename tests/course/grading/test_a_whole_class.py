"""A made-up class, from the LMS's zip to its filled sheet, through the real command.

Each kernel costs a second or so. So the class is graded once, from Canvas's layout.
Set MLMETRICS_LMS=Moodle for Moodle's.
"""

import contextlib
import os
import re
import subprocess
import time
import zipfile
from types import SimpleNamespace

import psutil
import pytest

from course.grading.lms.layouts import CANVAS
from course.grading.running import sandbox
from tests.course.grading import assignment, exports, made_up_class
from tests.course.grading.graded import (
    grade_command,
    mark_on_pages,
    run_grade,
    sheet,
    table,
)

LMS = os.environ.get("MLMETRICS_LMS", CANVAS)
CASES = made_up_class.second_download(LMS)
STRAY = {"README.txt": b"Not a student's."}


def download(path, cases, day):
    students = [case.student for case in cases.values()]
    return exports.download(path, LMS, students, STRAY, day)


def sandbox_options(out):
    try:
        sandbox.find_sandbox(out)
    except sandbox.NoSandbox:
        return [] if os.environ.get("MLMETRICS_REQUIRE_SANDBOX") else ["--no-sandbox"]
    return []


def stamps(out):
    paths = out.glob("instructor/.runs/week-1/students/*/[!.]*")
    return {path.parts[-2]: path.stat().st_mtime_ns for path in paths}


def kill_after_some_students(command, out):
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while len(stamps(out)) < 3:
        assert process.poll() is None
        time.sleep(0.1)
    for child in [process, *process.children(recursive=True)]:
        with contextlib.suppress(psutil.NoSuchProcess):
            child.kill()
    process.wait()


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out = tmp_path_factory.mktemp("class")
    folder = assignment.build(out)
    with (folder / "nbgrader_config.py").open("a") as settings:
        settings.write("c.Execute.timeout = 8\n")
    students = [case.student for case in CASES.values()]
    (out / "sheet.csv").write_text(exports.sheet_text(LMS, students), encoding="utf-8")
    options = "--week", "1", "--jobs", "3", *sandbox_options(out), "--collect"

    first = download(out / "first.zip", made_up_class.first_download(LMS), 1)
    kill_after_some_students(grade_command(out, *options, first), out)
    when_killed = stamps(out)
    gradebook = "--gradebook", out / "sheet.csv"
    more = "--code-only", "--rescale", "--markers", "2"
    resumed = run_grade(out, *options, first, *gradebook, *more)
    assert resumed.returncode == 0, resumed.stdout + resumed.stderr
    unmarked, when_resumed = sheet(out), stamps(out)
    filled = folder / "return" / "week-1" / f"{LMS.lower()}-marks.csv"
    for_code = exports.marks_in(table(filled), LMS)

    second = download(out / "second.zip", CASES, 2)
    marks = "--marks", mark_on_pages(out, 2)
    last = run_grade(out, *options, second, *gradebook, *marks)
    assert last.returncode == 0, last.stdout + last.stderr
    return SimpleNamespace(**locals())


def by_id(rows):
    return {int(student.split("-")[-1]): row for (_, student), row in rows.items()}


def test_each_mark_in_the_filled_sheet_is_the_one_expected(run):
    filled = table(run.filled)
    expected = {id: str(c.mark) for id, c in CASES.items() if c.mark is not None}
    assert len(CASES) == 30
    assert exports.marks_in(filled, LMS) == expected
    names = {row[0 if LMS == CANVAS else 1] for row in filled}
    assert "'=1+1 Formula" in names


@pytest.mark.parametrize("id", list(CASES)[:-1], ids=lambda x: CASES[x].student.name)
def test_each_note_says_what_happened(id, run):
    note = by_id(sheet(run.out))[id]["note"]
    assert CASES[id].note in note if CASES[id].note else note == ""


def test_everyone_with_no_mark_and_every_stray_file_is_listed(run):
    listed = re.findall(r"(\d+)\)? is not filled in", run.last.stdout)
    listed += re.findall(r"wait to be marked by hand: \D+(\d+)\n", run.last.stdout)
    assert {*map(int, listed)} == {id for id, c in CASES.items() if c.mark is None}
    assert "README.txt has no student's id" in run.last.stdout
    assert not list(run.out.parent.rglob("escaped.py"))
    assert run.resumed.stderr == run.last.stderr == ""


def test_only_written_answers_wait_for_a_marker(run):
    rows = by_id(run.unmarked)
    columns = "score", "out_of", "code_score", "code_out_of", "unmarked"
    assert [rows[101][column] for column in columns] == ["7", "10", "7", "7", "3"]
    assert [rows[102][column] for column in columns] == ["0", "10", "0", "7", "0"]


def test_the_code_alone_can_be_returned_before_any_marking(run):
    # 7, 0 and 5 of the code's 7, in a sheet that is out of 10
    assert [run.for_code[id] for id in (101, 102, 103)] == ["10", "0", "7.14"]


def test_a_killed_run_resumes_and_only_new_work_is_graded_again(run):
    assert 3 <= len(run.when_killed) < len(run.when_resumed)
    assert run.when_killed.items() <= run.when_resumed.items()
    again = dict(stamps(run.out).items() - run.when_resumed.items())
    assert sorted(student[-3:] for student in again) == ["128"]
    assert len(list(run.folder.glob("record/week-1/uploads/*/2"))) == 2


def test_feedback_has_the_same_mark_and_neither_hidden_tests_nor_scripts(run):
    for (_, student), row in sheet(run.out).items():
        page = run.folder / "feedback" / student / "week-1" / "rates.html"
        assert page.exists() == bool(row["score"])
        if row["score"]:
            text = page.read_text(encoding="utf-8")
            assert f"<h1>week-1: {row['score']} of 10</h1>" in text
            assert not re.search(r"hidden message|recall\(3, 1\)|<script", text)
    for path in run.folder.glob("marking/*/*.html"):
        assert path.read_bytes().count(b"<script") == 1  # its own


def test_feedback_is_packed_under_names_that_the_lms_knows(run):
    with zipfile.ZipFile(run.folder / "return" / "week-1" / "feedback.zip") as packed:
        names = set(packed.namelist())
    assert len(names) == len(sheet(run.out)) - (LMS == CANVAS)  # not for a PDF
    if LMS == CANVAS:
        with zipfile.ZipFile(run.second) as downloaded:
            assert names <= set(downloaded.namelist())
    else:
        assert "Zoë Müller_101_assignsubmission_file_/feedback.html" in names
