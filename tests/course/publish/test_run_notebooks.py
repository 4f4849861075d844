import pytest

from booktools.errors import UserError
from booktools.lessons import read_lesson
from course.publish.run_notebooks import run
from tests.booktools.samples import code, save, text


@pytest.mark.parametrize(
    ("cell", "cure"),
    [
        (code("open('unlinked.csv')"), "(?s)FileNotFoundError.*link to that file"),
        (code("3 / 4", "check", "points-2"), "earns 0.75 of its 2 points"),
        (code("assert 0", "check", "raises-exception"), "fails or is skipped"),
    ],
)
def test_a_solved_notebook_that_would_lose_marks_is_refused(cell, cure, tmp_path):
    (tmp_path / "unlinked.csv").touch()
    lesson = read_lesson(save(tmp_path / "a.ipynb", text("# Title"), cell))
    with pytest.raises(UserError, match=cure) as caught:
        run(lesson, {})
    assert "a.ipynb, cell 2:" in str(caught.value)


def test_a_check_may_warn_and_may_end_in_all_its_points(tmp_path):
    check = code("import warnings; warnings.warn('x'); 1 + 1", "check", "points-2")
    lesson = read_lesson(save(tmp_path / "a.ipynb", check))
    run(lesson, {})
    assert lesson.notebook.cells[0].outputs[-1].data["text/plain"] == "2"
