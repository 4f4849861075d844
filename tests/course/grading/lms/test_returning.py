"""What goes back to the LMS, over several runs."""

import csv
import io

import pytest

from booktools.errors import UserError
from course.grading.lms.layouts import CANVAS, MOODLE
from tests.course.grading.assignment import NAME, Draft
from tests.course.grading.exports import ENGLISH, GERMAN, Student, sheet_text
from tests.course.grading.lecturer import BLANK, GOOD, WORSE

EITHER = pytest.mark.parametrize("lms", [CANVAS, MOODLE])
SUBMITTED = "Zur Bewertung abgegeben"


def give(lecturer, lms, students, in_sheet=None, language=ENGLISH, **options):
    text = sheet_text(lms, in_sheet or students, language=language)
    download = lecturer.download(lms, *students)
    return lecturer.grade(collect=download, gradebook=lecturer.export(text), **options)


def as_exported(table):
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue()


@EITHER
def test_the_sheet_follows_the_marks_without_being_given_again(lms, lecturer):
    give(lecturer, lms, [Student(7, "Made Up", {NAME: GOOD})])
    assert lecturer.marks(lms) == {7: "7"}
    lecturer.collect(lms, WORSE)
    assert lecturer.marks(lms) == {7: "4"}
    lecturer.collect(lms, Draft())
    assert lecturer.returned(lms) is None


def test_how_to_return_is_remembered_until_the_next_sheet(lecturer):
    students = [Student(7, "Made Up", {NAME: Draft()})]
    flags = {"code_only": True, "rescale": True, "show_hidden_tests": True}
    give(lecturer, MOODLE, students, **flags)
    said = lecturer.grade()
    assert "--no-code-only" in said and "--no-show-hidden-tests" in said
    assert lecturer.marks() == {7: "10"}
    assert "a hidden message" in str(lecturer.feedback())
    give(lecturer, MOODLE, students)
    assert lecturer.marks() == {}
    assert "a hidden message" not in str(lecturer.feedback())


def test_a_sheet_that_no_longer_fits_is_withdrawn(lecturer):
    give(lecturer, MOODLE, [Student(7, "Made Up", {NAME: GOOD})])
    source = lecturer.folder / "source" / "week-1" / NAME
    source.write_text(source.read_text().replace('"points": 3.0', '"points": 4.0'))
    with pytest.raises(UserError, match="Add --rescale"):
        lecturer.grade()
    assert (lecturer.row["score"], lecturer.returned()) == ("8", None)


def test_moodle_is_given_the_marks_first_and_the_zeros_are_listed(lecturer):
    students = [
        Student(7, "Made Up", {NAME: GOOD}),
        Student(8, "No One", {NAME: BLANK}),
    ]
    said = give(lecturer, MOODLE, students)
    assert said.index("moodle-marks.csv") < said.index("feedback.zip")
    assert "'Allow updating records that have been modified more recently" in said
    assert "'Feedback files'" in said
    assert "enter any that is missing: No-One-8." in said


@EITHER
@pytest.mark.parametrize(
    "name",
    ["Ravi s/o Kumar", "A&B <C> D|E:F\\G", "Zoë O'Müller_Li", "李 测试", "Sukarno"],
)
def test_a_name_that_the_download_changes_still_gets_its_mark(lms, name, lecturer):
    give(lecturer, lms, [Student(7, name, {NAME: GOOD})])
    assert lecturer.marks(lms) == {7: "7"}


@pytest.mark.parametrize(
    ("lms", "language", "group", "student"),
    [
        (MOODLE, GERMAN, "Gruppe A", "Made Up"),
        (MOODLE, ENGLISH, "Anna", "Anna Made"),
        (MOODLE, ENGLISH, "Made Up", ""),
        (MOODLE, ENGLISH, "...", "Made Up"),
        (CANVAS, ENGLISH, "Team A", "Made Up"),
    ],
)
def test_an_id_alone_gets_no_mark_and_no_feedback(
    lms, language, group, student, lecturer
):
    column = "Bewertung" if language == GERMAN else None
    work, row = Student(7, group, {NAME: GOOD}), Student(7, student)
    said = give(lecturer, lms, [work], [row], language, column=column)
    assert (lecturer.returned(lms), lecturer.feedback()) == (None, {})
    assert "gives their id to" in said or "no name to check" in said


def test_anonymous_marking_in_moodle_has_one_name_on_both_sides(lecturer):
    give(lecturer, MOODLE, [Student(7, "Participant", {NAME: GOOD})], [Student(7, "")])
    assert lecturer.marks() == {7: "7"}


@pytest.mark.parametrize(
    ("language", "submitted", "draft"),
    [
        (ENGLISH, "Submitted for grading", "Draft (not submitted)"),
        (GERMAN, SUBMITTED, "Entwurf (nicht abgegeben)"),
    ],
    ids=["English", "German"],
)
def test_drafts_locks_and_comments_in_any_language(
    language, submitted, draft, lecturer
):
    students = [
        Student(1, "Has Note", {NAME: GOOD, "a.pdf": b"%"}, status=submitted),
        Student(2, "Has Draft", {NAME: GOOD}, status=draft),
        Student(3, "Is Locked", {NAME: GOOD}, status=submitted, is_locked=True),
    ]
    column = language[0].split(",")[4]
    said = give(lecturer, MOODLE, students, language=language, column=column)
    assert lecturer.marks() == {1: "7"}
    assert lecturer.returned()[0] == language[0].split(",")
    assert "a.pdf is not a notebook" in lecturer.returned()[1][-1]
    assert f"Has-Draft-2 is not filled in: their status is {draft!r}" in said
    assert "locked" in said.partition("Is-Locked-3 is not filled in")[2].split("\n")[0]
    assert ("Since the sheet is not in English, tick" in said) == (language == GERMAN)
    assert not [name for name in lecturer.feedback() if "Draft" in name]
    lecturer.grade(accept=[draft])
    assert lecturer.marks() == {1: "7", 2: "7"}


def test_the_time_of_handing_in_is_shown_and_reveals_work_that_we_lack(lecturer):
    first = Student(7, "Made Up", {NAME: WORSE}, is_late=True)
    give(lecturer, MOODLE, [first])
    assert lecturer.row["note"] == "handed in 2 hours 5 mins late"
    assert lecturer.row["handed_in"] == "Monday, 8 February 2027, 9:01 AM"
    again = Student(7, "Made Up", {NAME: GOOD}, attempt=2)
    said = lecturer.grade(gradebook=lecturer.export(sheet_text(MOODLE, [again])))
    assert "after their work was collected" in said
    assert lecturer.marks() == {}
    lecturer.collect(MOODLE, GOOD)
    assert lecturer.marks() == {7: "7"}


@pytest.mark.parametrize(
    ("change", "left"),
    [
        (lambda ours: ours, ""),
        (lambda ours: ours.removeprefix("<p>").removesuffix("</p>"), ""),
        (lambda ours: f"{ours}<p>See me.</p>", "<p>See me.</p>"),
        (lambda ours: "- Good", "- Good"),
    ],
)
def test_our_old_comment_is_not_taken_for_the_lecturers(change, left, lecturer):
    give(lecturer, MOODLE, [Student(7, "Made Up", {NAME: WORSE, "<b>[1].pdf": b"%"})])
    header, row = lecturer.returned()
    assert row[-1].startswith("<p>[From the grader: &lt;b&gt;(1).pdf has a")
    lecturer.collect(MOODLE, GOOD)
    row[-1] = change(row[-1])
    said = lecturer.grade(gradebook=lecturer.export(as_exported([header, row])))
    assert lecturer.returned()[1][4::5] == ["7", left]
    assert "had 4 in the sheet, and now has 7" in said


@pytest.mark.parametrize("start", ["", "\ufeff"])
def test_a_byte_order_mark_is_written_only_if_the_export_had_one(start, lecturer):
    text = (
        "LastName,FirstName,ID,Section,Rates (12)\nPoints Possible,,,,10\nUp,Made,7,A,"
    )
    lecturer.collect(CANVAS, GOOD)
    lecturer.grade(gradebook=lecturer.export(start + text))
    written = (lecturer.folder / "return/week-1/canvas-marks.csv").read_bytes()
    assert written.startswith(f"{start}LastName,".encode())


def test_another_weeks_sheet_is_an_error(lecturer):
    with pytest.raises(UserError, match="that it is the sheet for that week"):
        give(lecturer, MOODLE, [Student(7, "A B", {NAME: GOOD})], [Student(8, "A B")])
