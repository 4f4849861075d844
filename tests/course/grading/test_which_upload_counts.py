"""A mark follows from what was handed in, whatever came before and after it."""

import shutil

import pytest

from booktools.errors import UserError
from course.grading.lms.layouts import CANVAS, MOODLE
from tests.course.grading.assignment import NAME
from tests.course.grading.lecturer import BLANK, GOOD, WORSE, code_only

EITHER = pytest.mark.parametrize("lms", [CANVAS, MOODLE])
STUDENT = "7"


def cut(whole, at):
    return whole[: whole.index(at)]


@EITHER
@pytest.mark.parametrize("day", [None, 1], ids=["dated", "one date"])
def test_a_student_who_goes_back_to_an_earlier_file_gets_its_mark(lms, day, lecturer):
    scores = []
    for upload in GOOD, WORSE, GOOD:
        lecturer.collect(lms, upload, day=day)
        scores.append(lecturer.row["score"])
    assert (scores, lecturer.row["note"]) == (["7", "4", "7"], "")


@EITHER
def test_an_old_download_again_undoes_nothing(lms, lecturer):
    lecturer.collect(lms, WORSE, day=1, attempt=1)
    lecturer.collect(lms, WORSE, day=2, attempt=1)
    lecturer.collect(lms, GOOD, day=3, attempt=2)
    assert "the later one stays" in lecturer.collect(lms, WORSE, day=1, attempt=1)
    assert "1 unchanged" in lecturer.collect(lms, GOOD, day=3, attempt=2)
    assert lecturer.row["score"] == "7"
    assert len(list(lecturer.folder.glob("record/week-1/uploads/*/*"))) == 2


@pytest.mark.parametrize(("lms", "score"), [(CANVAS, "7"), (MOODLE, "")])
def test_downloads_out_of_order_are_sorted_or_wait_for_a_choice(lms, score, lecturer):
    lecturer.collect(lms, GOOD, day=2, attempt=2)
    lecturer.collect(lms, WORSE, day=1, attempt=1)
    assert lecturer.row["score"] == score


@EITHER
@pytest.mark.parametrize("name", [NAME, "final.ipynb"])
@pytest.mark.parametrize(
    "spoilt",
    [cut(GOOD, b"Write `recall`"), cut(GOOD, b"(tp + fp)"), b"", b"\0\0", BLANK],
    ids=["cut early", "cut late", "empty", "unreadable", "blank"],
)
def test_a_spoilt_file_never_displaces_a_whole_one(lms, name, spoilt, lecturer):
    lecturer.collect(lms, GOOD)
    lecturer.collect(lms, {name: spoilt}, is_late=True)
    assert lecturer.row["score"] == "7"
    assert name in lecturer.row["note"]
    assert "is from an earlier submission" in lecturer.row["note"]
    assert "handed in late" not in lecturer.row["note"]
    (page,) = lecturer.feedback().values()
    assert "week-1: 7 of 10" in page


@pytest.mark.parametrize("name", [NAME, "final.ipynb"])
def test_a_cut_file_is_graded_if_it_is_all_there_is(name, lecturer):
    lecturer.collect(MOODLE, {name: cut(GOOD, b"Write `precision`")})
    assert lecturer.row["score"] == "2"
    assert "the file is damaged" in lecturer.row["note"]


def test_a_cut_file_with_new_answers_is_for_a_person_to_judge(lecturer):
    lecturer.collect(MOODLE, WORSE)
    said = lecturer.collect(MOODLE, cut(GOOD, b"Write `double`"))
    assert lecturer.row["score"] == ""
    assert "--choose Made-Up-7 2/rates.ipynb" in said
    lecturer.grade(choose=[(STUDENT, "2")])
    assert lecturer.row["score"] == "5"


def test_damage_after_the_last_cell_costs_nothing(lecturer):
    lecturer.collect(MOODLE, WORSE)
    whole = b'{"cells"' + GOOD.partition(b'"cells"')[2].rstrip(b"}\n")
    lecturer.collect(MOODLE, whole + b', "metadata": {"kernelspec": {"na')
    assert (lecturer.row["score"], lecturer.row["note"]) == ("7", "")


def test_a_choice_between_versions_leaves_nothing_stale(lecturer):
    lecturer.collect(MOODLE, GOOD)
    lecturer.collect(MOODLE, {NAME: WORSE, "my final.ipynb": code_only(double=None)})
    assert "a marker must choose" in lecturer.row["note"]
    assert not list(lecturer.folder.glob("feedback/*"))
    assert ["no mark yet" in page for page in lecturer.feedback().values()] == [True]

    lecturer.grade(choose=[("made-up-7", "2/my final.ipynb")])
    lecturer.grade()
    assert lecturer.row["score"] == "5"
    assert "choose" not in lecturer.row["note"] + str(lecturer.feedback())


@EITHER
def test_a_choice_stands_until_it_is_undone_or_new_work_comes(lms, lecturer):
    lecturer.collect(lms, WORSE)
    lecturer.collect(lms, GOOD, is_late=True, attempt=2)
    lecturer.grade(choose=[(STUDENT, "1")])
    lecturer.collect(lms, GOOD, is_late=True, attempt=2)
    assert lecturer.row["score"] == "4"
    assert "handed in late" not in lecturer.row["note"]
    lecturer.collect(lms, code_only(double=None))
    assert lecturer.row["score"] == ""
    lecturer.grade(choose=[(STUDENT, "latest")])
    assert lecturer.row["score"] == "5"


@pytest.mark.parametrize(
    ("typed", "cure"),
    [(("8", "1"), "no one student '8'"), (("7", "2"), "they have\n  1/rates.ipynb")],
)
def test_a_choice_of_what_is_not_there_is_refused(typed, cure, lecturer):
    lecturer.collect(MOODLE, GOOD)
    with pytest.raises(UserError, match=cure):
        lecturer.grade(choose=[typed])


def test_a_file_that_the_lecturer_puts_in_place_counts_until_new_work_comes(lecturer):
    lecturer.collect(MOODLE, {"a.ipynb": GOOD, "b.ipynb": WORSE})
    work = lecturer.folder / "submitted" / "Made-Up-7" / "week-1"
    shutil.copy(next(work.glob("not-placed/*b.ipynb")), work / NAME)
    lecturer.collect(MOODLE, {"a.ipynb": GOOD, "b.ipynb": WORSE})
    assert (lecturer.row["score"], lecturer.row["note"]) == ("4", "")
    (work / NAME).write_bytes(mended := code_only(double=None))
    lecturer.collect(MOODLE, GOOD)
    assert (lecturer.row["score"], (work / NAME).read_bytes()) == ("7", GOOD)
    kept = lecturer.folder.glob("record/week-1/uploads/*/*/*.ipynb")
    assert mended in [path.read_bytes() for path in kept]


def test_a_file_may_take_the_name_of_an_earlier_folder(lecturer):
    lecturer.collect(MOODLE, {NAME: GOOD, "a.py/b.py": b""})
    lecturer.collect(MOODLE, {NAME: GOOD, "a.py": b"new"})
    assert (lecturer.folder / "submitted/Made-Up-7/week-1/a.py").read_bytes() == b"new"


def test_work_filed_by_hand_is_read_where_it_is(lecturer):
    (work := lecturer.folder / "submitted" / "ann" / "week-1").mkdir(parents=True)
    (work / "Copy é.ipynb").write_bytes(GOOD)
    lecturer.grade()
    assert lecturer.row["note"] == "Copy é.ipynb was graded as rates.ipynb"
    work.parent.rename(work.parent.with_name("u7"))
    lecturer.grade()
    assert list(lecturer.rows) == ["u7"]
    assert [x.name for x in lecturer.folder.glob("feedback/*")] == ["u7"]
    assert [x.name for x in lecturer.folder.glob("submitted/*/*/*")] == ["Copy é.ipynb"]


def test_losing_the_record_does_not_lose_the_work_too(lecturer):
    lecturer.collect(MOODLE, GOOD)
    shutil.rmtree(lecturer.folder / "record")
    lecturer.grade()
    lecturer.grade()
    assert lecturer.row["score"] == "7"


def test_canvass_feedback_goes_back_for_an_empty_file_too(lecturer):
    lecturer.collect(CANVAS, b"")
    ((name, page),) = lecturer.feedback().items()
    assert name == "upmade_7_170_rates.ipynb"
    assert "rates.ipynb is empty" in page
