"""The grade command's options and settings."""

import pytest

from booktools.errors import UserError
from course.grading import files
from course.grading.command import Options, main
from course.grading.lms.layouts import MOODLE
from course.grading.record.decisions import Decisions, save_decisions
from course.grading.weeks import find_week, read_weeks
from tests.course.grading import assignment
from tests.course.grading.exports import Student, sheet_text
from tests.course.grading.lecturer import GOOD
from tests.course.samples import unpack_issued


@pytest.fixture
def folder(tmp_path):
    return assignment.build(tmp_path / "out")


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        ({}, "nothing to grade"),
        ({"week": "3"}, r"This course has 1 \(week-1\), 2 \(week-2\)"),
        ({"collect": "a.zip"}, "Say which week"),
        ({"week": "1", "collect": "a.zip", "no_sandbox": True}, "There is no file"),
        ({"week": "1", "gradebook": "a.csv"}, "There is no file"),
        ({"jobs": 0}, "1 or more"),
        ({"week": "1", "rescale": True}, "--gradebook"),
        ({"markers": ["Ann", "ann"]}, "different names"),
        ({"marks": ["a.csv"]}, "There is no file"),
    ],
)
def test_a_mistake_in_the_options_is_named(options, cure, folder):
    with pytest.raises(UserError, match=cure):
        main(Options(str(folder.parent), **options))


def test_work_in_a_place_that_will_not_do_is_refused(folder):
    files.write_whole(folder / "submitted/a/rates.ipynb", b"")
    with pytest.raises(UserError, match="STUDENT/WEEK, where WEEK is one of week-1"):
        main(Options(str(folder.parent)))


def test_only_formgrader_minds_a_name_that_reads_as_a_pattern(lecturer):
    files.write_whole(lecturer.folder / "submitted/Cy [7]/week-1/a.ipynb", GOOD)
    with pytest.raises(UserError, match=r"\[7\]. Rename it"):
        lecturer.grade(formgrader="python")
    assert lecturer.row["score"] == "7"


@pytest.mark.parametrize(
    ("setting", "score"),
    [
        ("LateSubmissionPlugin.penalty_method = 'zero'", "0"),
        ("AssignLatePenalties.plugin_class = 'my_penalty.ByTheHour'", "4"),
    ],
)
def test_a_late_penalty_is_the_same_everywhere(setting, score, lecturer):
    (lecturer.folder / "my_penalty.py").write_text(
        "from traitlets.config import Configurable\n"
        "class ByTheHour(Configurable):\n"
        "    def late_submission_penalty(self, student, score, seconds):\n"
        "        return seconds / 3600"
    )
    with (lecturer.folder / "nbgrader_config.py").open("a") as settings:
        settings.write(f"c.{setting}")
    lecturer.collect(MOODLE, GOOD)
    decided = Decisions(due="2027-02-08 00:00", extensions={"Made-Up-7": 3600})
    save_decisions(lecturer.folder, "week-1", decided)
    stamp = lecturer.folder / "submitted/Made-Up-7/week-1/timestamp.txt"
    stamp.write_text("2027-02-08 05:00:00+01:00")
    text = sheet_text(MOODLE, [Student(7, "Made Up")])
    lecturer.grade(gradebook=lecturer.export(text))
    assert (lecturer.row["score"], lecturer.marks()) == (score, {7: score})
    assert f"week-1: {score} of 10" in str(lecturer.feedback())
    stamp.unlink()
    lecturer.grade()
    assert lecturer.row["score"] == "7"


def test_new_settings_or_a_new_check_run_the_work_again_and_nothing_else(lecturer):
    lecturer.collect(MOODLE, GOOD)
    assert "Running" not in lecturer.collect(MOODLE, assignment.Draft())
    with (lecturer.folder / "nbgrader_config.py").open("a") as settings:
        settings.write("c.Execute.timeout = 60")
    assert "Running 1 of 1 notebooks" in lecturer.grade()
    source = lecturer.folder / "source" / "week-1" / assignment.NAME
    source.write_text(source.read_text().replace("(1, 3) == 0.25", "(1, 3) == 9"))
    assert "'precision-check' fails with AssertionError" in lecturer.grade()
    assert lecturer.row["unmarked"] == "6"


@pytest.mark.parametrize("line", ["c.Execute.timeout = 'long'", "c.Execute.timeout ="])
def test_faulty_settings_are_named(line, folder):
    (folder / "nbgrader_config.py").write_text(line)
    with pytest.raises(UserError, match=r"nbgrader_config\.py"):
        main(Options(str(folder.parent)))


@pytest.mark.parametrize(
    ("line", "is_named"),
    [
        ("c.Autograde.post_convert_hook = print", True),
        ("c.Autograde.autograde_preprocessors = []", True),
        ("c.ExecutePreprocessor.timeout = 60", True),
        ("c.Execute.execute_retries = 2", True),
        ("c.GenerateFeedback.preprocessors = []", True),
        ("c.CourseDirectory.ignore = ['*.csv']", True),
        ("c.OverwriteCells.add_missing_cells = False", True),
        ("c.Sandbox.memory = 4000", True),
        ("c.Execute.timeout = 60", False),
        ("c.AssignLatePenalties.plugin_class = 'late.Mine'; c.Mine.rate = 1", False),
    ],
)
def test_a_setting_that_has_no_effect_is_named(line, is_named, folder, capsys):
    plugin = "class Mine(dict):\n    late_submission_penalty = print"
    (folder / "late.py").write_text(plugin)
    with (folder / "nbgrader_config.py").open("a") as settings:
        settings.write(line)
    with pytest.raises(UserError, match="nothing to grade"):
        main(Options(str(folder.parent)))
    said = capsys.readouterr().out
    assert f": {line.split()[0]}. " in said if is_named else not said


def test_two_runs_cannot_share_a_folder(folder):
    with files.only_run_in(folder), pytest.raises(UserError, match="Another run"):
        main(Options(str(folder.parent)))


def test_a_week_is_found_by_its_place_or_its_id(tmp_path):
    last = "title: W, id: roc, pages: roc.ipynb"
    (tmp_path / "roc.ipynb").write_bytes(assignment.worked(assignment.COSTS))
    weeks = read_weeks(assignment.build(tmp_path, "title: Reading", last))
    assert find_week(weeks, "4") == find_week(weeks, "roc") == weeks[2]
    first_release = read_weeks(unpack_issued(tmp_path / "old") / "instructor")
    assert find_week(first_release, "2").name == "week-2"
