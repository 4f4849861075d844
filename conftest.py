import matplotlib
import pytest
from hypothesis import settings

import mlmetrics

pytest_plugins = ["tests.book.nbval_trials"]

matplotlib.use("Agg")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _docstring_examples_know_mm(doctest_namespace):
    doctest_namespace["mm"] = mlmetrics


# These run notebooks, build sites, draw figures or simulate.
SLOW = (
    "notebooks/",
    "tests/browser/",
    "tests/course/",
    "tests/booktools/exam/",
    "tests/booktools/problems/test_bank.py",
    "tests/booktools/test_new_chapter.py",
    "tests/package/explore/",
    "tests/package/plots/",
)


@pytest.hookimpl(tryfirst=True)  # before -m picks by the marks
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)
