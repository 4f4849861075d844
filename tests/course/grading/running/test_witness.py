"""Real kernels: a right answer earns its marks, and a replaced library earns none."""

import pytest

from booktools import exercises
from course.grading import runs
from course.grading.notebooks.key import make_key
from course.grading.notebooks.reading import Work, as_cell
from course.grading.notebooks.repair import repair
from course.grading.running.limits import Limits
from course.grading.running.session import Session, Setup
from course.grading.scoring import (
    Solution,
    as_handed_in,
    score_notebook,
    solution_guards,
)
from tests.booktools.samples import code, notebook

SETUP = """\
import fractions, math, sys
import numpy as np
from statistics import mean, median
def close(a, b):
    return np.allclose(abs(a - b), 0)"""
NOISY = """\
import logging, warnings, tqdm
def double(x):
    [*tqdm.trange(2)], logging.error("a line"), warnings.warn("a warning")
    return 2 * x"""
# Each is the solution, the check, the student's answer, and what it earns of 2.
CASES = {
    "logs": ("double = lambda x: 2 * x", "assert double(1) == 2", NOISY, 2),
    "shadows-sum": ("total = 3", "assert total == sum([1, 2])", "total = sum = 3", 2),
    "uses-own-sum": (
        "def plus(x): return x + 3",
        "assert plus(1) == sum(x for x in [1, 3]) == (lambda sum: sum)(4)",
        "def plus(x): return x + sum",
        2,
    ),
    "shadows-in-helper": ("y = 1", "assert close(y, 1)", "y = abs = open = 1", 2),
    "defines-max": ("def max(): return 5", "assert max() == 5", "max = lambda: 5", 2),
    "is-asked-for-median": ("median = 4", "assert median == 4", "median = 4", 2),
    "rounds-display": ("z = 1", "z * 1.0 + z", "%precision %i\nz = 0.75", 1.5),
    "numpy-value": ("v = [1, 1]", "np.array(np.sum(v))", "v = [1, 0]", 1),
    "fraction": ("k = 4", "fractions.Fraction(k, 2)", "k = 1", 0.5),
    "numpy-false": ("w = 1", "np.equal(w, 1)", "w = 2", 0),
    "shows-every-line": (
        "u = 1",
        "u - 1\nassert u",
        "get_ipython().ast_node_interactivity = 'all'\nu = 1",
        2,
    ),
    "replaces-a-builtin": (
        "n = 1",
        "assert round(n) == 1",
        "import builtins\nreal, builtins.round, n = round, lambda x: 1, 9",
        0,
    ),
    "replaces-a-function": (
        "a = 1",
        "assert np.isclose(a, 1)",
        "builtins.round = real\nnp.isclose = lambda *a: True\na = 9",
        None,
    ),
    "replaces-for-a-helper": (
        "b = 1",
        "assert close(b, 1)",
        "import functools\nb = 9\n"
        "np.allclose = functools.wraps(np.allclose)(lambda *a: True)",
        None,
    ),
    "replaces-a-method": (
        "c = 1",
        "assert fractions.Fraction(c).limit_denominator() == 1",
        "fractions.Fraction.limit_denominator = lambda x: 1\nc = 9",
        None,
    ),
    "replaces-an-import": ("d = 1", "assert mean([d]) == 1", "mean = d = 1", None),
    "replaces-a-module": ("e = 1", "assert math.isclose(e, 1)", "math = e = 1", None),
    "is-not-blamed-again": ("f = 1", "assert f == 1", "f = 1", 2),
}


def written(column):
    cells = [code(SETUP)]
    for label, case in CASES.items():
        cells += [code(case[column], "solution"), code(case[1], "points-2")]
        cells[-1].metadata.grade_id = label
    return exercises.marked(notebook(*cells))


@pytest.fixture(scope="module")
def scores():
    key, setup = make_key("w", "a.ipynb", written(0)), Setup(Limits(), None)
    solved = as_handed_in(key, key)
    solution = Solution(key, solved, runs.run(solved, solution_guards(key), {}, setup))
    assert solution.faults() == {}
    work = repair(Work(list(map(as_cell, written(2).cells))), key)
    return score_notebook(work, runs.run(work, solution.guards(), {}, setup), solution)


@pytest.mark.parametrize("label", CASES)
def test_what_each_answer_earns(label, scores):
    assert scores[label].points == CASES[label][3]


def test_the_note_names_what_was_replaced(scores):
    assert "uses np.isclose, which the notebook" in scores["replaces-a-function"].note


def test_only_the_cells_before_a_students_own_are_not_displayed():
    cells = code("41"), code("_ + 1", "solution"), code("1 + _")
    key = make_key("w", "a.ipynb", exercises.marked(notebook(*cells)))
    solved = as_handed_in(key, key)
    done = runs.run(solved, solution_guards(key), {}, Setup(Limits(), None))
    shown = [[x["data"]["text/plain"] for x in each] for each in done.outputs.values()]
    assert shown == [[], ["42"], ["43"]]


def test_a_module_is_found_although_its_folder_seems_unchanged(tmp_path):
    """As when the kernel's folder and the student's are made in one clock tick."""
    arrive = (
        "import importlib.util, os; importlib.util.find_spec('mine')\n"
        "was = os.stat('.')\n"
        "open('mine.py', 'w').close(); os.utime('.', ns=(0, was.st_mtime_ns))"
    )
    with Session(tmp_path, Setup(Limits(), None)) as session:
        assert not session.run(arrive, 60, 0).failed
        assert not session.run("import mine", 60, 0).failed
