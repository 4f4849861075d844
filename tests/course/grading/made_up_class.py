"""Thirty made-up students, each with a mishap, and the mark that each should get.

The code is worth 2 + 3 + 2. The written answer is given 2 of its 3 by hand. So a right
notebook gets 9. None is a mark that must be left blank in the LMS's sheet.
"""

from dataclasses import dataclass

from nbformat import v4

from course.grading.lms.layouts import CANVAS
from tests.course.grading.assignment import CURVES, NAME, RIGHT, Draft, worked
from tests.course.grading.exports import Student, zip_of

# These sleep, so that waiting for them costs no processor time.
LOOP = "import time\nwhile True:\n    time.sleep(0.1)"
LOOPING_RECALL = "def recall(tp, fn):\n    " + LOOP.replace("\n", "\n    ")
WRONG_PRECISION = "def precision(tp, fp):\n    return 0"


@dataclass
class Case:
    student: Student
    mark: float | None
    note: str = ""


def _cut_short(draft, at):
    whole = bytes(draft)
    return whole[: whole.index(at)]


def first_download(lms):
    right = Draft()
    blank = Draft(recall=None, precision=None, double=None, why=None)
    inner = {"work/final.ipynb": Draft(recall="from mine import recall")}
    inner |= {"work/mine.py": RIGHT["recall"].encode(), "__MACOSX/._final.ipynb": b"x"}
    inner |= {"work/.ipynb_checkpoints/final-checkpoint.ipynb": blank}
    inner |= {"../../../escaped.py": b"", "work/timestamp.txt": b"2001-01-01"}
    split = Draft(recall="one = 1").copy("recall", RIGHT["recall"] + " * one")
    versions = {NAME: Draft(precision=WRONG_PRECISION), "rates-1.ipynb": right}
    is_canvas = lms == CANVAS
    table = [
        ("Zoë Müller", right, 9, ""),
        ("Left Blank", blank, 0, ""),
        ("Same Name", Draft(recall="def recall(tp, fn):\n    return 0.5"), 7, ""),
        ("Same Name", Draft(double="double = lambda x: 0"), 7, ""),
        ("=1+1 Formula", Draft(double="double = lambda x: 2"), 8, ""),
        ("李 测试", {"Copy of 作业 (2).ipynb.txt": right}, 9, ""),
        ("Handed Late", right, 9, "late"),
        ("Zip Inside", {"work.zip": zip_of(inner)}, 9, "escaped.py has a name that"),
        (
            "Copied Answer",
            Draft(precision=WRONG_PRECISION).copy("precision", RIGHT["precision"]),
            9,
            "'precision' is in 2 cells",
        ),
        ("Split Answer", split, 9, "'recall' is in 2 cells"),
        ("Lost Labels", Draft().strip(ids=False), 9, "lost their labels"),
        (
            "Used Colab",
            Draft(precision=WRONG_PRECISION).as_colab_saves(),
            6,
            "lost their labels",
        ),
        (
            "Endless Loop",
            Draft(precision=LOOP),
            6,
            "cell 7 (the answer 'precision') timed out",
        ),
        (
            "Endless Function",
            Draft(recall=LOOPING_RECALL),
            7,
            "cell 5 (the check 'recall-check') timed out",
        ),
        (
            "Skipped Check",
            Draft(precision=WRONG_PRECISION).tag("precision-check", "skip-execution"),
            6,
            "tagged to be skipped",
        ),
        (
            "Edited Check",
            Draft(precision=WRONG_PRECISION).change("precision-check", source="pass"),
            6,
            "differed from the course's",
        ),
        (
            "Deleted Both",
            Draft().delete("recall", "recall-check"),
            7,
            "the answer 'recall' is missing",
        ),
        (
            "Killed Last",
            Draft().add("why", "import os\nos._exit(1)"),
            9,
            "cell 14 killed the kernel",
        ),
        (
            "Killed Early",
            Draft().add("precision", "exit()"),
            9,
            "cell 8 killed the kernel",
        ),
        (
            "Printed Much",
            Draft().add("recall", "print('x' * 3_000_000)"),
            9,
            "cell 5 showed too much output",
        ),
        ("Wrote Script", Draft(why="<script>alert(1)</script>"), 9, ""),
        (
            "Answered Below",
            Draft(why=None).add(
                "why", "It ignores false alarms.", v4.new_markdown_cell
            ),
            9,
            "'why' is in 2 cells",
        ),
        (
            "Cut Short",
            {NAME: _cut_short(right, b"Write `double`")},
            5,
            "the file is damaged",
        ),
        ("Empty File", {NAME: b""}, None, "rates.ipynb is empty"),
        ("Only Pdf", {"rates.pdf": b"%PDF-1.7"}, None, "rates.pdf is not a notebook"),
        ("Wrong Week", {NAME: worked(CURVES)}, None, "is curves.ipynb of week-2"),
        # Only Canvas says which of two files came later.
        ("Two Versions", versions, 9 if is_canvas else None, "version"),
        ("Mends Code", Draft(precision=WRONG_PRECISION), 9, ""),
        ("Rewrites Answer", right, None, "has answers to mark by hand"),
        ("Never Came", {}, None, ""),
    ]
    cases = {}
    for id, (name, work, mark, note) in enumerate(table, 101):
        files = work if isinstance(work, dict) else {NAME: work}
        cases[id] = Case(Student(id, name, files, name == "Handed Late"), mark, note)
    return cases


def second_download(lms):
    """After the marking by hand, two students hand in again."""
    cases = first_download(lms)
    again = {"Mends Code": Draft(), "Rewrites Answer": Draft(why="On second thoughts.")}
    for student in (case.student for case in cases.values()):
        if student.name in again:
            student.files, student.attempt = {"rates-1.ipynb": again[student.name]}, 2
    return cases
