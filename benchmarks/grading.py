"""Time "tasks.py grade" against nbgrader's own autograde, for book/grading.md.

Both grade the five-week example's assignment. Ours also collects the class from a zip,
runs it in the sandbox and writes the feedback, and nbgrader's does none of those.
"""

import argparse
import csv
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import nbformat

import tasks
from booktools import exercises
from course.grading.lms.feedback_zip import zipped
from course.publish.instructor_folder import write_instructor
from course.spec.plan import make_plan
from course.spec.validate_course_file import load_course

from . import tables

ASSIGNMENT = tasks.ROOT / "course" / "examples" / "five-weeks" / "retention-calls.ipynb"
PAGE = tables.BOOK / "grading.md"


def make_class(out: Path, students: int) -> Path:
    """Build a course, and give Canvas's download of a class that did more or less."""
    out.mkdir()
    course = f"format: 2\ntitle: T\nweeks:\n- {{title: W, pages: '{ASSIGNMENT}'}}"
    (out / "course.yml").write_text(course, encoding="utf-8")
    write_instructor(make_plan(load_course(out / "course.yml")), out / "instructor")
    solved = nbformat.read(out / "instructor/source/week-1" / ASSIGNMENT.name, 4)
    answers = [n for n, x in enumerate(solved.cells) if exercises.role(x, "solution")]
    entries = []
    for id in range(1, students + 1):
        work = exercises.for_students(solved)
        for n in answers[: 1 + id % len(answers)]:
            work.cells[n].source = solved.cells[n].source
        work.cells[answers[0]].source += f"\n# Student {id}"  # no two are the same
        name = f"student_{id}_{id}_{ASSIGNMENT.name}"
        entries.append((name, nbformat.writes(work).encode()))
    (out / "class.zip").write_bytes(zipped(entries))
    return out / "class.zip"


def time_ours(out: Path, download: Path) -> tuple[float, dict[str, float]]:
    command = [sys.executable, tasks.__file__, "grade", out, "--collect", download]
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)
    seconds = time.perf_counter() - start
    with (out / "instructor" / "grades.csv").open(encoding="utf-8-sig") as file:
        return seconds, {x["student"]: float(x["score"]) for x in csv.DictReader(file)}


def time_nbgrader(folder: Path) -> tuple[float, dict[str, float]]:
    def nbgrader(action: str) -> None:
        arguments = "nbgrader", action, "week-1", "--log-level=ERROR"
        tasks.run(*arguments, venv=tasks.GRADING[0], cwd=folder)

    nbgrader("generate_assignment")
    start = time.perf_counter()
    nbgrader("autograde")
    seconds = time.perf_counter() - start
    totals = """SELECT student_id, TOTAL(auto_score) FROM grade
        JOIN submitted_notebook n ON n.id = grade.notebook_id
        JOIN submitted_assignment a ON a.id = n.assignment_id GROUP BY student_id"""
    with closing(sqlite3.connect(folder / "gradebook.db")) as database:
        return seconds, dict(database.execute(totals))


def measure(students: int) -> tables.Rows:
    tasks.set_up()
    tasks.set_up(*tasks.GRADING)
    with tempfile.TemporaryDirectory() as temporary:
        ours, theirs = (Path(temporary) / name for name in ("ours", "theirs"))
        download = make_class(ours, students)
        shutil.copytree(ours / "instructor", theirs)
        our_time, our_marks = time_ours(ours, download)
        shutil.copytree(ours / "instructor" / "submitted", theirs / "submitted")
        their_time, their_marks = time_nbgrader(theirs)
    if our_marks != their_marks:
        raise SystemExit(f"The marks differ:\n{our_marks}\n{their_marks}")
    times = f"{our_time:.0f} s", f"{their_time:.0f} s", f"{their_time / our_time:.1f}x"
    return [
        ["Students", "Cores", "`tasks.py grade`", "`nbgrader autograde`", "Ratio"],
        [students, os.cpu_count(), *times],
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--write", action="store_true", help="update the page too")
    options = parser.parse_args()
    print(table := tables.as_markdown(measure(options.students)))
    if options.write:
        text = tables.with_table(PAGE.read_text(encoding="utf-8"), "grading", table)
        PAGE.write_text(text, encoding="utf-8", newline="\n")
