"""Each student's points for each question, and how well each question works."""

import statistics
from collections.abc import Sequence

from course.grading.results import Exercise, Mark, Result
from course.grading.tables import as_csv, as_text


def render(results: Sequence[Result]) -> bytes:
    """A mark that waits is blank, and so are its question's mean and correlation."""
    graded = {x.student: x.marks.cells for x in results if x.marks}
    columns: dict[Exercise, list[Mark]] = {}
    for cells in graded.values():
        for question, mark in cells.items():
            columns.setdefault(question, []).append(mark)
    final = {
        question: [mark.points for mark in marks]
        for question, marks in columns.items()
        if not any(mark.is_unmarked for mark in marks)
    }
    totals = [sum(points) for points in zip(*final.values(), strict=True)]

    def correlation(question: Exercise) -> str:
        """With the sum of the other questions, since a total would flatter it."""
        own = final[question]
        rest = [round(total - x, 9) for total, x in zip(totals, own, strict=True)]
        if len(set(own)) < 2 or len(set(rest)) < 2:
            return ""
        return f"{statistics.correlation(own, rest):z.2f}"

    rows = [["student", *(f"{name}: {label}" for name, label in columns)]]
    for student, cells in graded.items():
        marks = [cells[question] for question in columns]
        rows.append(
            [student, *("" if x.is_unmarked else f"{x.points:g}" for x in marks)]
        )
    means = {x: f"{statistics.fmean(points):.2f}" for x, points in final.items()}
    rows += [
        ["(out of)", *(f"{marks[0].out_of:g}" for marks in columns.values())],
        ["(unmarked)", *(str(sum(m.is_unmarked for m in x)) for x in columns.values())],
        ["(mean)", *(means.get(question, "") for question in columns)],
        [
            "(correlation with the rest)",
            *(correlation(x) if x in final else "" for x in columns),
        ],
    ]
    return as_csv([list(map(as_text, row)) for row in rows])
