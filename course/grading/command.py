"""The grade command. It adds to the record, and derives all else from that."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from booktools.errors import UserError
from course.grading import files
from course.grading.grade_week import WeekGrader
from course.grading.marking import formgrader, pages
from course.grading.notebooks.key import read_keys
from course.grading.options import Options, record_options
from course.grading.outputs import Outputs
from course.grading.record import filed_by_hand
from course.grading.record.decisions import read_decisions, save_decisions
from course.grading.record.migrate import migrate
from course.grading.reports import grade_sheet
from course.grading.results import Result
from course.grading.runs import Runner
from course.grading.settings import read_settings
from course.grading.tables import as_text
from course.grading.weeks import Week, read_weeks
from course.grading.write_week import Written, write_week


class Grading:
    """One run, on a folder that it has locked."""

    def __init__(self, folder: Path, options: Options) -> None:
        self.folder, self.options = folder, options
        self.weeks, self.keys = read_weeks(folder), read_keys(folder)
        self.chosen = options.chosen_weeks(self.weeks)
        self.settings, self.outputs = read_settings(folder), Outputs(folder)
        self.gradebook = self.settings.gradebook(folder)
        unboxed = [week.name for week in self.chosen if options.no_sandbox]
        self.runner = Runner(folder, self.settings, options.jobs, unboxed)
        self.decisions = {x.name: read_decisions(folder, x.name) for x in self.weeks}

    def take_in(self) -> None:
        """Bring the record up to date: first with what was done between runs."""
        if self.settings.unused:
            _say(
                "These settings in nbgrader_config.py have no effect on the marks or "
                f"the feedback: {', '.join(self.settings.unused)}. Those that do are "
                "under 'Other settings' in book/grading.md."
            )
        names = [week.name for week in self.weeks]
        self.outputs.refuse_edited()
        if migrate(self.outputs, names, self.gradebook):
            self.decisions = {x: read_decisions(self.folder, x) for x in names}
            _say(
                "This course now has a record, from which its work is graded again. "
                f"Its old sheets are in {self.folder / 'record' / '_before'}."
            )
        filed_by_hand.take_in_edits(self.outputs, names)
        self._take_in_formgrader()
        _say(
            *record_options(
                self.options,
                self.chosen,
                self.keys,
                self.decisions,
                self.outputs,
                self.runner,
            )
        )
        self._save()

    def derive(self) -> dict[Week, Written]:
        # If this run is stopped, nothing that is out of date is left to upload.
        self.outputs.withdraw(lambda name: name.startswith("return/"))
        written = {}
        for week in self.weeks:
            decisions = self.decisions[week.name]
            grader = WeekGrader(
                self.folder, week.name, self.keys, decisions, self.settings
            )
            graded = grader.grade(self.runner)
            if self.options.markers and week in self.chosen and graded.results:
                markers = pages.marker_names(self.options.markers)
                pages.deal(markers, graded.results, self.keys, decisions)
                self._save()
            written[week] = write_week(self.outputs, week, graded, self.keys, decisions)
            written[week].said[:0] = graded.remarks
        if results := _results(written.values()):
            self.outputs.write(grade_sheet.NAME, grade_sheet.render(results))
        self.outputs.finish()
        return written

    def open_formgrader(self, python: str, results: Sequence[Result]) -> None:
        self._take_in_formgrader()  # it may have been open all along
        formgrader.show(
            python, self.gradebook, self.folder, results, self.keys, self.decisions
        )
        self._save()

    def _take_in_formgrader(self) -> None:
        for week, decisions in self.decisions.items():
            formgrader.take_in(self.gradebook, self.folder, week, decisions)
        self._save()

    def _save(self) -> None:
        for week, decisions in self.decisions.items():
            save_decisions(self.folder, week, decisions)


def main(options: Options) -> None:
    folder = Path(options.folder) / "instructor"
    with files.only_run_in(folder):
        run = Grading(folder, options)
        run.take_in()
        before = grade_sheet.scores_in(folder / grade_sheet.NAME)
        written = run.derive()
        for week, each in written.items():
            _report(each, before, in_full=week in run.chosen)
        if not _results(written[week] for week in run.chosen):
            example = folder / "submitted" / "STUDENT" / "WEEK"
            raise UserError(
                "There is nothing to grade. Give the LMS's zip as --collect, or put "
                f"each student's notebooks in a folder such as {example}."
            )
        _say(
            f"\nThe grades are in {folder / grade_sheet.NAME}. Beside it, 'questions' "
            "has the points for each question, and 'feedback' a page for each notebook."
        )
        if options.formgrader:
            run.open_formgrader(options.formgrader, _results(written.values()))
        elif faults := [written[x].fault for x in run.chosen if written[x].fault]:
            raise UserError("\n".join(faults))


def _results(written: Iterable[Written]) -> list[Result]:
    return [result for each in written for result in each.results]


def _report(
    written: Written, before: Mapping[tuple[str, str], str], *, in_full: bool
) -> None:
    """Of a week that was not asked for, only the scores that have changed."""
    lines = []
    for row in map(grade_sheet.row, written.results):
        old = before.get((row["week"], as_text(row["student"])), "")
        score = f"{row['score']} of {row['out_of']}" if "score" in row else ""
        was = f"(was {old}) " if old not in ("", row.get("score")) else ""
        if in_full or was:
            line = f"{row['week']:8} {row['student']:24} {score:12} {was}{row['note']}"
            lines.append(line.rstrip())
    if lines:
        _say("", *lines)
    if in_full and written.said:
        _say("", *written.said)
    elif written.fault:
        _say(written.fault)


def _say(*lines: str) -> None:
    """A student chose some of these words, so they may not steer the terminal."""
    for line in lines:
        shown = (c if c.isprintable() or c == "\n" else " " for c in line)
        print("".join(shown), flush=True)


if __name__ == "__main__":
    try:
        main(Options(**json.loads(sys.argv[1])))
    except (UserError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to go on from here.", file=sys.stderr)
        sys.exit(130)
