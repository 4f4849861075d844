"""The whole command, run in this process, with a stand-in for the kernel.

A kernel takes a second to start. The stand-in runs our made-up cells with ``exec``.
"""

import ast
import contextlib
import io
import zipfile
from functools import partial

import pytest
from nbformat import v4

from course.grading import runs
from course.grading.command import Options, main
from course.grading.lms.layouts import MOODLE
from course.grading.running.execute import execute
from course.grading.running.guards import Observed
from course.grading.running.session import Reply
from tests.course.grading import assignment, exports, graded
from tests.course.grading.assignment import NAME, Draft

WRONG = "def precision(tp, fp):\n    return 0"


def code_only(**answers):
    """It leaves the written answer blank, so its mark is final: 7 if all is right."""
    return bytes(Draft(why=None, **answers))


GOOD, WORSE = code_only(), code_only(precision=WRONG)
BLANK = code_only(recall=None, precision=None, double=None)


class Kernel(contextlib.nullcontext):
    def __init__(self, given, setup):
        super().__init__(self)
        self.names = {"ONLINE": setup.sandbox is None}

    def run(self, source, seconds, room, guard):
        try:
            *lines, last = ast.parse(source).body
            is_value = isinstance(last, ast.Expr) and not source.endswith(";")
            lines += [last] * (not is_value)
            exec(compile(ast.Module(lines, []), "cell", "exec"), self.names)
            value = eval(ast.unparse(last), self.names) if is_value else None
        except Exception as error:
            about = {"ename": type(error).__name__, "evalue": str(error)}
            return Reply([v4.new_output("error", traceback=[], **about)])
        value = value if value is None else float(value)
        return Reply(failed=False, observed=Observed(value=value))


class Lecturer:
    def __init__(self, out, folder=None):
        self.out, self.folder = out, folder or assignment.build(out)
        self.day = 0

    def grade(self, **options):
        """Gives what the command printed."""
        options = {"week": "1", "jobs": 1, "no_sandbox": True} | options
        with (
            pytest.MonkeyPatch.context() as patch,
            contextlib.redirect_stdout(io.StringIO()) as said,
        ):
            patch.setattr(runs, "execute", partial(execute, start=Kernel))
            main(Options(str(self.out), **options))
        return said.getvalue()

    def download(self, lms, *students, day=None):
        self.day += 1
        path = self.out / f"{self.day}.zip"
        return str(exports.download(path, lms, students, day=day or self.day))

    def collect(self, lms, files, name="Made Up", day=None, **details):
        """One student's upload. Each download is a day later, unless it has a day."""
        files = files if isinstance(files, dict) else {NAME: files}
        details.setdefault("attempt", self.day + 1)
        student = exports.Student(7, name, files, **details)
        return self.grade(collect=self.download(lms, student, day=day))

    def export(self, text):
        path = self.out / "sheet.csv"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return str(path)

    @property
    def rows(self):
        return {student: row for (_, student), row in graded.sheet(self.out).items()}

    @property
    def row(self):
        (row,) = self.rows.values()
        return row

    def returned(self, lms=MOODLE):
        path = self.folder / "return" / "week-1" / f"{lms.lower()}-marks.csv"
        return graded.table(path) if path.exists() else None

    def marks(self, lms=MOODLE):
        return exports.marks_in(self.returned(lms), lms) if self.returned(lms) else {}

    def feedback(self):
        path = self.folder / "return" / "week-1" / "feedback.zip"
        if not path.exists():
            return {}
        with zipfile.ZipFile(path) as packed:
            return {name: packed.read(name).decode() for name in packed.namelist()}
