"""Find, among the files of one upload, each version of each of a week's notebooks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from course.grading.notebooks.key import Key
from course.grading.notebooks.reading import NotANotebook, Work, read_work
from course.grading.notebooks.recognise import answers_in, differs, recognise


@dataclass(frozen=True)
class Version:
    path: str
    key: Key
    work: Work
    answers: dict[str, str]

    @property
    def effort(self) -> int:
        """2 with answers, 1 with other changes, and 0 for the untouched download."""
        return 2 if self.answers else int(differs(self.work, self.key))

    @property
    def content(self) -> list[object]:
        """Equal for two copies, whatever their outputs."""
        return [(cell.source, cell.attachments) for cell in self.work.cells]

    def adds_to(self, other: "Version") -> bool:
        """Whether it has an answer that ``other`` lacks. The last may be cut short."""
        return any(
            not other.answers.get(label, "").startswith(words)
            for label, words in self.answers.items()
        )


@dataclass(frozen=True)
class Found:
    versions: list[Version] = field(default_factory=list)
    # Why each other notebook is none of the week's. It completes "This file ...".
    reasons: dict[str, str] = field(default_factory=dict)
    other_weeks: set[str] = field(default_factory=set)


def find_versions(
    files: Iterable[tuple[str, bytes]], week: str, keys: Sequence[Key]
) -> Found:
    found = Found()
    for path, content in files:
        try:
            work = read_work(content)
        except NotANotebook as fault:
            if ".ipynb" in path.lower():
                found.reasons[path] = str(fault)
            continue
        key = recognise(work, path, week, keys)
        if key is None:
            found.reasons[path] = "is not one of the course's notebooks"
        elif key.week != week:
            found.reasons[path] = f"is {key.name} of {key.week}"
            found.other_weeks.add(key.week)
        else:
            found.versions.append(Version(path, key, work, answers_in(work, key)))
    return found
