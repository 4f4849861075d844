"""Without a sandbox nothing runs. In one, the lack of a network costs no mark."""

from unittest.mock import Mock

import pytest

from booktools.errors import UserError
from course.grading import files
from course.grading.lms.layouts import MOODLE
from course.grading.running import sandbox
from tests.course.grading.assignment import CURVES, NAME, RIGHT, worked
from tests.course.grading.exports import Student
from tests.course.grading.lecturer import GOOD, code_only

DOWNLOAD = "if not ONLINE: raise ConnectionError"


@pytest.fixture
def no_bubblewrap(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sandbox, "list_fonts", Mock())


@pytest.fixture
def boxed(monkeypatch):
    monkeypatch.setattr(sandbox, "list_fonts", Mock())
    monkeypatch.setattr(sandbox, "find_sandbox", Mock())


@pytest.mark.parametrize("is_collected", [True, False])
def test_no_code_runs_until_the_lecturer_says_so(is_collected, lecturer, no_bubblewrap):
    trace = lecturer.out / "it-ran"
    work, options = code_only(recall=f"open({str(trace)!r}, 'w').close()"), {}
    if is_collected:
        options["collect"] = lecturer.download(MOODLE, Student(7, "A", {NAME: work}))
    else:
        files.write_whole(lecturer.folder / "submitted/a/week-1" / NAME, work)
    with pytest.raises(UserError, match=r"(?s)install bubblewrap.*--no-sandbox"):
        lecturer.grade(**options, no_sandbox=False)
    assert not trace.exists()
    assert not list(lecturer.folder.glob("record/*/uploads"))
    assert "runs with your permissions" in lecturer.grade(**options)
    assert trace.exists()
    assert "Running" not in lecturer.grade(no_sandbox=False)


def test_no_sandbox_for_one_week_leaves_it_to_the_others(lecturer, boxed):
    files.write_whole(lecturer.folder / "submitted/a/week-1" / NAME, GOOD)
    files.write_whole(lecturer.folder / "submitted/a/week-2/c.ipynb", worked(CURVES))
    said = lecturer.grade()
    assert "no sandbox for week-1" in said and "no sandbox for week-2" not in said


def test_work_that_needs_the_network_waits(lecturer, boxed):
    work = code_only(recall=f"{DOWNLOAD}\n{RIGHT['recall']}")
    files.write_whole(lecturer.folder / "submitted/a/week-1" / NAME, work)
    assert "with --week week-1 --no-sandbox" in lecturer.grade(no_sandbox=False)
    assert "cell 4 (the answer 'recall') needed the network" in lecturer.row["note"]
    assert lecturer.row["unmarked"] == "2"
    lecturer.grade()
    assert [lecturer.row[x] for x in ("score", "unmarked", "note")] == ["7", "0", ""]
