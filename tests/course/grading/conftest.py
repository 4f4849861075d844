import pytest

from tests.course.grading.lecturer import Lecturer


@pytest.fixture
def lecturer(tmp_path):
    return Lecturer(tmp_path / "out")
