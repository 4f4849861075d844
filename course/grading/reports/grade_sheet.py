"""The table of grades, with a row for each student and week."""

from collections.abc import Iterable
from pathlib import Path

from course.grading.results import Result
from course.grading.tables import as_csv, as_text, find_table

NAME = "grades.csv"
# A new column goes last, since a spreadsheet may know the others by their place.
_COLUMNS = (
    *("week", "student", "score", "out_of", "note"),
    *("code_score", "code_out_of", "unmarked", "status", "handed_in"),
)


def render(results: Iterable[Result]) -> bytes:
    body = ([as_text(x.get(name, "")) for name in _COLUMNS] for x in map(row, results))
    return as_csv([_COLUMNS, *body])


def row(result: Result) -> dict[str, str]:
    totals = {}
    if marks := result.marks:
        totals = {
            "score": marks.score,
            "out_of": marks.out_of,
            "code_score": marks.for_code().score,
            "code_out_of": marks.for_code().out_of,
            "unmarked": marks.unmarked,
        }
    texts = "week", "student", "note", "status", "handed_in"
    about = {name: getattr(result, name) for name in texts}
    return about | {column: f"{total:g}" for column, total in totals.items()}


def scores_in(path: Path) -> dict[tuple[str, str], str]:
    """What an earlier run wrote, by week and student."""
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    table = find_table(path.name, text, lambda header: "score" in header)
    return {(week, student): score for week, student, score, *_ in table[1:]}
