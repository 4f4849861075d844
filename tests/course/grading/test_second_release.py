"""A course that was graded from an LMS before there was a record opens whole."""

import json
import shutil
import sys

import pytest

from booktools.errors import UserError
from course.grading.lms.layouts import MOODLE
from tests.course.grading.assignment import NAME
from tests.course.grading.graded import in_gradebook, run_grade, sheet
from tests.course.grading.lecturer import Kernel, Lecturer
from tests.course.grading.test_one_record import contents, killed_after
from tests.course.samples import ISSUED_2, unpack_issued

TOTALS = "score", "out_of", "code_score", "code_out_of", "unmarked"


def totals(out):
    return {key: [row[x] for x in TOTALS] for key, row in sheet(out).items()}


@pytest.fixture(scope="module")
def before(tmp_path_factory):
    return unpack_issued(tmp_path_factory.mktemp("before"), ISSUED_2)


@pytest.fixture(scope="module")
def after(tmp_path_factory):
    out = unpack_issued(tmp_path_factory.mktemp("after"), ISSUED_2)
    done = run_grade(out, "--no-sandbox", "--by-hand", "--version")
    assert done.returncode == 0, done.stdout + done.stderr
    return out


def copy_of(out, tmp_path):
    copy = shutil.copytree(out, tmp_path / "out")
    return Lecturer(copy, copy / "instructor")


def test_every_mark_comment_and_file_is_kept(before, after):
    assert len(totals(before)) == 6
    assert totals(after) == totals(before)
    page = after / "instructor/feedback/Again-Once-1/week-1/rates.html"
    assert "Give an example too." in page.read_text(encoding="utf-8")
    old, kept = contents(before / "instructor"), contents(after / "instructor").values()
    work = [x for x in old if x.startswith(("submitted", "earlier")) and "/." not in x]
    assert all(old[name] in kept for name in [*work, "grades.csv"])
    assert "choose" not in sheet(after)["week-1", "Was-Chosen-2"]["note"]
    assert not (after / "instructor/return/week-1/moodle-marks.csv").exists()


def test_formgrader_shows_the_record_and_adds_to_it(after, tmp_path):
    lecturer = copy_of(after, tmp_path)
    by_hand = "SELECT manual_score, extra_credit FROM grade WHERE manual_score"
    assert set(in_gradebook(lecturer.out, by_hand)) == {(2, 0.25), (2, None)}
    change = "manual_score = 0.5, needs_manual_grade = 0"
    in_gradebook(lecturer.out, f"UPDATE grade SET {change} WHERE needs_manual_grade")
    lecturer.grade()
    row = lecturer.rows["Wrote-Again-3"]
    assert (row["score"], row["unmarked"]) == ("7.5", "0")
    (lecturer.folder / "gradebook.db").unlink()
    lecturer.grade()
    assert totals(lecturer.out)["week-1", "Wrote-Again-3"][0] == "7.5"
    assert lecturer.rows["by-hand"]["note"] == "the late penalty took 1 points"


def test_a_mark_in_formgrader_is_for_the_answer_that_it_showed(after, tmp_path):
    lecturer = copy_of(after, tmp_path)
    work = lecturer.folder / "submitted/Wrote-Again-3/week-1" / NAME
    work.write_bytes(work.read_bytes().replace(b"second thoughts", b"third thoughts"))
    lecturer.grade()
    change = "manual_score = 3, needs_manual_grade = 0"
    in_gradebook(lecturer.out, f"UPDATE grade SET {change} WHERE needs_manual_grade")
    lecturer.grade()
    assert lecturer.rows["Wrote-Again-3"]["unmarked"] == "3"


def test_a_formgrader_that_was_half_prepared_gives_no_mark(after, tmp_path):
    lecturer = copy_of(after, tmp_path)
    work, shown = (
        lecturer.folder / stage / "Was-Chosen-2" / "week-1" / NAME
        for stage in ("submitted", "autograded")
    )
    work.write_bytes(work.read_bytes().replace(b"Flagging", b"Missing"))
    shown.unlink()
    lecturer.grade()
    with pytest.raises(UserError, match="could not be prepared"):
        lecturer.grade(formgrader=sys.executable)  # which has no nbgrader
    lecturer.grade()
    assert lecturer.rows["Was-Chosen-2"]["unmarked"] == "3"


def test_the_old_notes_in_moodle_are_known_for_ours(before, tmp_path):
    lecturer = copy_of(before, tmp_path)
    old = (before / "instructor/return/week-1/moodle-marks.csv").read_bytes()
    lecturer.grade(gradebook=lecturer.export(old))
    assert lecturer.marks(MOODLE)[2] == "6"
    assert "must choose" not in json.dumps(lecturer.returned())


def test_the_marks_stand_if_the_notebook_no_longer_runs(before, tmp_path, monkeypatch):
    run = Kernel.run
    monkeypatch.setattr(Kernel, "run", lambda self, _, *rest: run(self, "1 / 0", *rest))
    lecturer = copy_of(before, tmp_path)
    assert "fails with ZeroDivisionError" in lecturer.grade()
    assert totals(lecturer.out) == totals(before)


def test_a_migration_that_is_killed_starts_again(before, tmp_path):
    def outcome(kill):
        lecturer = copy_of(before, tmp_path / str(kill))
        with killed_after(kill):
            lecturer.grade()
        lecturer.grade()
        return contents(lecturer.folder)

    whole = outcome(None)
    for kill in range(3, 140, 17):
        assert outcome(kill) == whole, kill


def test_an_edited_sheet_of_grades_is_kept(before, tmp_path):
    lecturer = copy_of(before, tmp_path)
    (lecturer.folder / "grades.csv").write_text("my own marks")
    with pytest.raises(UserError, match="has been edited"):
        lecturer.grade()
