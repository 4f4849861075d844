"""Stop a build that would part handed-in work from the week that it answers."""

from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from booktools import exercises
from booktools.errors import UserError
from booktools.lessons import read_lesson
from course.spec.plan import Plan, Unit


def weeks_with_work(out: Path) -> dict[str, Path]:
    """Each week that a student has handed in, with one folder that shows it."""
    folders = (
        path
        for stage in ("autograded", "submitted")
        for path in sorted(out.glob(f"instructor/{stage}/[!.]*/[!.]*"), reverse=True)
    )
    uploads = sorted(out.glob("instructor/record/*/uploads/*/[0-9]*"), reverse=True)
    # An instructor may make the folders before any work comes in.
    filed = {path.name: path for path in folders if any(path.glob("[!.]*"))}
    return {path.parts[-4]: path.parent for path in uploads} | filed


def refuse_to_detach(plan: Plan, out: Path) -> None:
    for week, work in weeks_with_work(out).items():
        for fault in _faults(plan, week, out / "instructor" / "source" / week):
            raise UserError(
                f"Students have handed in {week}, as in {work}, and this build would "
                f"detach their work: {fault}\nFor a new class, build into a new folder."
            )


def _faults(plan: Plan, week: str, source: Path) -> Iterator[str]:
    yield from _faults_of_issued(plan, week, source)
    for lesson in (
        x for unit in plan.units if unit.name == week for x in unit.notebooks
    ):
        is_new = source.exists() and not (source / lesson.name).exists()
        if is_new and any(exercises.points(lesson.notebook).values()):
            yield (
                f"{lesson.name} is new there, so they would lose its points. Give it "
                "a week of its own."
            )


def _faults_of_issued(plan: Plan, week: str, source: Path) -> Iterator[str]:
    for path in sorted(source.glob("*.ipynb")):
        issued = read_lesson(path).notebook
        # Two weeks may each have a "homework.ipynb", so the cells decide.
        holders = [
            (_cells_in_common(issued, x.notebook), unit.name == week, unit, x.notebook)
            for unit in plan.units
            for x in unit.notebooks
            if x.name == path.name
        ]
        if not holders:
            yield f"{path.name} is no longer in the course. Put it back in that week."
            continue
        _, is_in_place, unit, notebook = max(holders, key=lambda holder: holder[:2])
        if not is_in_place:
            yield _moved(path.name, week, unit, plan)
        elif changed := exercises.points(issued).keys() ^ exercises.points(notebook):
            yield (
                f"{path.name} has gained or lost the exercise {min(changed)!r}. Give "
                "it the exercises that it had. To stop one from counting, tag its "
                "check 'points-0'."
            )


def _moved(name: str, week: str, unit: Unit, plan: Plan) -> str:
    title = f"week {plan.units.index(unit) + 1}, {unit.week.title!r}"
    return (
        f"{name} is now in {title}. If that is the same week, give it the line "
        f"'id: {week}', and give any new week an id of its own. If not, move the "
        "notebook back."
    )


def _cells_in_common(one: NotebookNode, other: NotebookNode) -> int:
    first, second = ({cell.source for cell in x.cells} for x in (one, other))
    return len(first & second)
