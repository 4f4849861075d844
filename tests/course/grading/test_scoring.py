"""What a check earns, from its value and the solution's."""

import pytest

from booktools import exercises
from course.grading.notebooks.key import make_key
from course.grading.notebooks.repair import repair
from course.grading.running.execute import Run
from course.grading.running.guards import Observed
from course.grading.scoring import (
    Solution,
    as_handed_in,
    score_notebook,
    what_was_marked,
)
from tests.booktools.samples import code, notebook
from tests.course.grading.assignment import KEY, Draft

ERROR = object()


def ending_in(value):
    if value is ERROR:
        return Run(outputs={0: [{"output_type": "error", "ename": "AssertionError"}]})
    return Run(observed={0: Observed(value=value)})


def score(student, solution):
    key = make_key("w", "a", exercises.marked(notebook(code("...", "points-2"))))
    solved = as_handed_in(key, key)
    right = Solution(key, solved, ending_in(solution))
    return score_notebook(solved, ending_in(student), right)["check-1"]


@pytest.mark.parametrize(
    ("student", "solution", "points"),
    [
        *((x, 2.0, x) for x in (0.0, 0.5, 2.0)),
        (2.0000000000000004, 1.9999999999999998, 2),
        (True, 2.0, 2),
        (False, 2.0, 0),
        (True, True, 2),
        (False, True, 0),
        (True, False, 0),
        (False, False, 2),
        (None, None, 2),
        ("'Correct'", "'Correct'", 2),
        (100.0, 100.0, 2),
        (ERROR, 2.0, 0),
    ],
)
def test_a_check_is_held_to_what_the_solution_gave(student, solution, points):
    assert score(student, solution).points == points


@pytest.mark.parametrize(
    ("student", "solution"),
    [
        *((x, 2.0) for x in (3.0, -1.0, "nan", "[False, False]", "'0'", None)),
        (1.0, 100.0),
        (1.0, None),
        (0.75, 0.75),
        (ERROR, ERROR),
    ],
)
def test_anything_else_waits_for_a_marker(student, solution):
    assert score(student, solution).points is None
    assert "a marker decides" in score(student, solution).note


def pictured(data):
    return Draft().change("why", attachments={"image.png": {"image/png": data}})


@pytest.mark.parametrize(
    ("before", "after", "changed"),
    [
        (Draft(), Draft().strip(), []),
        (Draft(), Draft(precision="precision = None"), ["precision-check"]),
        (Draft(), Draft(why="Another reason."), ["why"]),
        (pictured("AAAA"), pictured("BBBB"), ["why"]),
    ],
)
def test_a_mark_by_hand_is_asked_for_again_if_its_answer_changed(
    before, after, changed
):
    old, new = (repair(x.read(), KEY).notebook for x in (before, after))
    marked = (label for label, cell in KEY.labelled.items() if cell.points)
    differing = [
        x for x in marked if what_was_marked(old, x, 0) != what_was_marked(new, x, 0)
    ]
    assert differing == changed
