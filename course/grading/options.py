"""The command's options, and what each of them adds to the record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from booktools.errors import UserError
from course.grading import choosing
from course.grading.lms import returning
from course.grading.lms.collect import collect
from course.grading.marking import marks_file, pages
from course.grading.notebooks.key import Key
from course.grading.outputs import Outputs
from course.grading.record import filed_by_hand
from course.grading.record.decisions import Decisions, Returning
from course.grading.runs import Runner
from course.grading.tables import read_text
from course.grading.weeks import Week, find_week


@dataclass(frozen=True)
class Options:
    """As tasks.py describes them. None is for one that was not given."""

    folder: str
    week: str | None = None
    collect: str | None = None
    gradebook: str | None = None
    column: str | None = None
    rescale: bool | None = None
    code_only: bool | None = None
    show_hidden_tests: bool | None = None
    accept: Sequence[str] = ()
    choose: Sequence[tuple[str, str]] = ()
    markers: Sequence[str] = ()
    marks: Sequence[str] = ()
    jobs: int | None = None
    no_sandbox: bool = False
    formgrader: str | None = None  # with --by-hand, the Python that has nbgrader

    def chosen_weeks(self, weeks: list[Week]) -> list[Week]:
        if self.jobs is not None and self.jobs < 1:
            raise UserError("--jobs must be 1 or more.")
        if self.markers:
            pages.marker_names(self.markers)
        if self.week is not None:
            return [find_week(weeks, self.week)]
        about_sheet = self.gradebook or self.column or self.rescale is not None
        if (self.collect or self.choose or about_sheet) and len(weeks) != 1:
            raise UserError("Say which week this is, as in --week 2.")
        return weeks


def record_options(
    options: Options,
    chosen: Sequence[Week],
    keys: Sequence[Key],
    decisions: Mapping[str, Decisions],
    outputs: Outputs,
    runner: Runner,
) -> list[str]:
    """Change ``decisions``, and collect. What can be refused is refused first."""
    folder, said = outputs.folder, []
    marks = marks_file.read_marks(list(map(Path, options.marks)), folder, keys)
    for week in chosen:
        # With no --week, a choice is not made for weeks that are still to come.
        if len(chosen) == 1 or filed_by_hand.students_of(folder, week.name):
            decided = decisions[week.name]
            said += _record_week(options, week, keys, decided, outputs, runner)
    if options.marks:
        said += marks_file.add_marks(marks, decisions)
    return said


def _record_week(
    options: Options,
    week: Week,
    keys: Sequence[Key],
    decided: Decisions,
    outputs: Outputs,
    runner: Runner,
) -> list[str]:
    said, old = [], decided.export
    given = {name: getattr(options, name) for name in Returning.model_fields}
    given = {name: value for name, value in given.items() if value is not None}
    if (options.column or options.rescale) and not (options.gradebook or old):
        raise UserError("--column and --rescale are about the sheet of --gradebook.")
    # A command with a sheet means the same whatever was run before it.
    start = Returning() if options.gradebook else decided.returning
    decided.returning = start.model_copy(update=given)
    decided.accepted = list(dict.fromkeys([*decided.accepted, *options.accept]))
    if options.gradebook:
        path = Path(options.gradebook)
        text = read_text(path, "Give --gradebook the LMS's sheet.")
        decided.export = returning.new_export(path.name, text, options.column, old)
    if options.gradebook or given.keys() - {"show_hidden_tests"}:
        returning.destination(decided, week, keys)
    if options.collect or options.choose:
        runner.setup_for(week.name)  # with no sandbox, stop while nothing has changed
    if options.collect:
        done = collect(Path(options.collect), outputs, week.name, keys)
        said.append(str(done))
        if export := decided.export:
            export.uncollected = sorted(set(export.uncollected) - done.ids)
            if not options.gradebook:
                export.collected = sorted({*export.collected, *done.ids})
    for typed in options.choose:
        choosing.choose(outputs.folder, week.name, keys, decided, typed)
    return said
