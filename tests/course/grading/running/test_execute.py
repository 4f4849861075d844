"""Going round cells that stop a kernel. A stand-in does what each cell's text says."""

import contextlib

from booktools.exercises import role
from course.grading.notebooks.repair import repair
from course.grading.running.execute import execute
from course.grading.running.limits import Limits
from course.grading.running.session import Reply, Setup
from tests.course.grading.assignment import KEY, RIGHT, Draft


class Kernel(contextlib.nullcontext):
    def __enter__(self):
        self.ran = []
        return self

    def run(self, source, seconds, room, guard):
        self.ran.append(source)
        stopped = source if source in ("died", "memory", "interrupted") else ""
        return Reply(failed=bool(stopped) or "fails quietly" in source, stopped=stopped)


def run(draft):
    kernels = []

    def start(given, setup):
        kernels.append(Kernel())
        return kernels[-1]

    repaired = repair(draft.read(), KEY)
    done = execute(repaired, {}, None, Setup(Limits(), None), start)
    cells = enumerate(repaired.notebook.cells)
    checks = [n for n, x in cells if x.cell_type == "code" and role(x, "grade")]
    return kernels, done.notes, [done.error_in(n) for n in checks], done


def test_a_new_kernel_runs_the_earlier_cells_but_not_the_culprits():
    kernels, notes, errors, _ = run(
        Draft().add("setup", "interrupted").add("precision", "memory")
    )
    assert notes == [
        "cell 3 timed out (the limit is 300 seconds)",
        "cell 9 ran out of memory (the limit is 2,000 MB)",
    ]
    assert kernels[1].ran[:2] == ["import numpy as np", RIGHT["recall"]]
    assert not {"interrupted", "memory"} & set(kernels[1].ran)
    assert errors == ["", "", ""]


def test_no_kernel_is_started_again_for_cells_that_earn_nothing():
    kernels, notes, _, _ = run(Draft().add("why", "print()").add("why", "died"))
    assert (len(kernels), notes) == (1, ["cell 14 killed the kernel"])


def test_a_check_that_was_never_reached_has_failed():
    draft = Draft()
    for _ in range(10):
        draft.add("precision", "died")
    kernels, notes, errors, _ = run(draft)
    assert len(kernels) == 6
    assert notes[-1].endswith("too often, so nothing was run from cell 14 on")
    assert errors == ["", "NotRun", "NotRun"]


def test_a_failure_with_its_traceback_turned_off_is_still_a_failure():
    *_, done = run(Draft(recall="fails quietly"))
    assert done.error_in(3) == "Error"
