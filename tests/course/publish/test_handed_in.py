"""A new build never parts handed-in work from its week."""

import pytest

from booktools.errors import UserError
from course.publish.editions import keep_issued
from course.publish.handed_in import refuse_to_detach
from course.publish.instructor_folder import write_instructor
from course.spec.plan import make_plan
from course.spec.validate_course_file import load_course
from tests.booktools.samples import code, save, text
from tests.course.samples import ISSUED, unpack_issued

FIRST, SECOND = "pages: [a/work.ipynb]", "pages: [b/work.ipynb]"


def plan_of(folder, *weeks):
    lines = "".join(f"- {{title: W, {week}}}\n" for week in weeks)
    file = folder / "course.yml"
    file.write_text(f"format: 2\ntitle: T\nweeks:\n{lines}", encoding="utf-8")
    return make_plan(load_course(file))


@pytest.fixture
def course(tmp_path):
    """Two weeks with notebooks of one name. A student has handed in the second."""
    for name in "ab":
        (tmp_path / name).mkdir()
        cells = text(f"Task {name}"), code("x = 1", "solution"), code(name, "check")
        save(tmp_path / name / "work.ipynb", *cells)
    write_instructor(plan_of(tmp_path, FIRST, SECOND), tmp_path / "instructor")
    (work := tmp_path / "instructor/submitted/student/week-2").mkdir(parents=True)
    (work / "work.ipynb").touch()
    return tmp_path


@pytest.mark.parametrize(
    ("weeks", "cure"),
    [
        (["id: new", FIRST, SECOND], "now in week 3.*'id: week-2'"),
        ([SECOND, FIRST], "now in week 1.*'id: week-2'"),
        ([FIRST, f"id: other, {SECOND}"], "now in week 2.*'id: week-2'"),
        (["id: empty"], "no longer in the course"),
    ],
)
def test_a_week_that_would_lose_its_notebook_stops_the_build(weeks, cure, course):
    with pytest.raises(UserError, match=f"handed in week-2.*{cure}"):
        refuse_to_detach(plan_of(course, *weeks), course)


def test_a_week_cannot_gain_a_notebook_with_points(course):
    save(course / "more.ipynb", code("x", "check"))
    with pytest.raises(UserError, match=r"more\.ipynb is new there"):
        refuse_to_detach(
            plan_of(course, FIRST, "pages: [b/work.ipynb, more.ipynb]"), course
        )


def test_a_folder_that_waits_for_work_stops_nothing(course):
    (course / "instructor/submitted/student/week-2/work.ipynb").unlink()
    refuse_to_detach(plan_of(course, SECOND, FIRST), course)


def test_an_id_lets_a_week_move(course):
    moved = plan_of(course, "id: new", f"id: first, {FIRST}", f"id: week-2, {SECOND}")
    refuse_to_detach(moved, course)
    assert moved.units[2].name == "week-2"


def test_a_notebook_may_be_reworded_but_not_lose_an_exercise(course):
    cells = text("In new words"), code("x = 2", "solution"), code("c", "check")
    save(course / "b" / "work.ipynb", *cells[:2], code("b", "check", "points-5"))
    refuse_to_detach(plan_of(course, FIRST, SECOND), course)
    save(course / "b" / "work.ipynb", text("Task b"), cells[1])
    with pytest.raises(UserError, match="lost the exercise 'check-1'"):
        refuse_to_detach(plan_of(course, FIRST, SECOND), course)


def test_a_week_can_be_put_into_a_course_of_the_first_release(tmp_path):
    out = unpack_issued(tmp_path / "out")
    first = f"chapters: [2], pages: ['{ISSUED / 'homework.ipynb'}']"
    stranded = plan_of(tmp_path, first, "chapters: [4]", "chapters: [3]")
    with pytest.raises(UserError, match=r"03-confusion-matrix.ipynb is now in week 3"):
        refuse_to_detach(keep_issued(stranded, out), out)
    named = "id: new, chapters: [4]", "id: week-2, chapters: [3]"
    plan = keep_issued(plan_of(tmp_path, first, *named), out)
    refuse_to_detach(plan, out)
    assert list(plan.units[2].issued) == ["03-confusion-matrix.ipynb"]
