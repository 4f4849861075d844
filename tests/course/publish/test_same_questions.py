"""Once work is in, a build does not change what it is checked against."""

from functools import partial

import pytest

from booktools.errors import UserError
from course.grading import files, runs
from course.grading.running.execute import execute
from course.publish.instructor_folder import write_instructor
from course.publish.same_questions import refuse_changes
from tests.booktools.samples import code, save, text
from tests.course.grading.lecturer import Kernel
from tests.course.publish.test_handed_in import plan_of


def cells():
    return [
        code("cut = 0.5  # for cases.csv"),
        text("Write `recall`, for [these cases](cases.csv)."),
        code("def recall(tp, fn):\n    return tp / (tp + fn)", "solution"),
        code("assert recall(1, 1) == cut", "check"),
        text("Write `double`."),
        code("def double(x):\n    return 2 * x", "solution"),
        code("assert double(1) == 2", "check"),
        text("Why is recall alone not enough?"),
        text("Flagging every case gives a recall of 1.", "solution"),
        text("When does accuracy mislead?"),
        text("If one class is rare.", "solution"),
    ]


@pytest.fixture
def rebuild(tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "execute", partial(execute, start=Kernel))

    def build(name, made, data="1"):
        (tmp_path / name).mkdir()
        (tmp_path / "cases.csv").write_text(data)
        save(tmp_path / "work.ipynb", *made)
        plan = plan_of(tmp_path, "pages: work.ipynb")
        write_instructor(plan, tmp_path / name / "instructor")
        return plan

    def rebuild(made, regrade=(), **changes):
        plan = build("built", made, **changes)
        refuse_changes(plan, tmp_path / "out", tmp_path / "built", regrade)
        return True

    build("out", cells())
    files.write_whole(tmp_path / "out/instructor/submitted/a/week-1/work.ipynb", b"")
    return rebuild


def edited(*pairs):
    made = cells()
    for cell in made:
        for old, new in pairs:
            cell.source = cell.source.replace(old, new)
    return made


CODE_SWAPPED = [0, 4, 5, 6, 1, 2, 3, 7, 8, 9, 10]


@pytest.mark.parametrize("order", [CODE_SWAPPED, [*range(7), 9, 10, 7, 8]])
def test_questions_with_no_names_cannot_be_swapped(order, rebuild):
    with pytest.raises(UserError, match=r"is now 'answer-.*grade_id"):
        rebuild([cells()[n] for n in order], regrade=[1])


def test_they_can_once_they_have_the_names_that_they_had(rebuild):
    made = cells()
    for n, name in {2: "answer-1", 3: "check-1", 5: "answer-2", 6: "check-2"}.items():
        made[n].metadata.grade_id = name
    assert rebuild([made[n] for n in CODE_SWAPPED])


@pytest.mark.parametrize(
    ("made", "fault"),
    [
        (edited(("double", "twice")), "does not pass the check 'check-2'"),
        (edited(("cut", "half")), "does not pass the check 'check-1'"),
        (edited(("2 * x", "3 * x"), ("== 2", "== 3")), "does not pass the check"),
        (
            edited(
                ("When does accuracy mislead", "Define AUC"), ("If one class is", "")
            ),
            "'answer-4' asks something else",
        ),
    ],
)
@pytest.mark.parametrize("is_meant", [False, True])
def test_a_new_question_needs_the_lecturers_word(made, fault, is_meant, rebuild):
    if is_meant:
        assert rebuild(made, regrade=[1])
    else:
        with pytest.raises(UserError, match=f"{fault}.*--regrade 1"):
            rebuild(made)


def test_so_does_new_data(rebuild):
    with pytest.raises(UserError, match=r"the data of cases\.csv"):
        rebuild(cells(), data="2")


def test_rewording_a_better_solution_and_a_stricter_check_need_nothing(rebuild):
    stricter = "== 2", "== 2 and double(0) == 0"
    assert rebuild(edited(("Write", "Please define"), ("2 * x", "x + x"), stricter))
