"""Make a notebook to grade: the student's cells, with the instructor's checks.

The student's cells keep their order, so the marks are for what the notebook computes
from top to bottom. Each answer and check is labelled exactly once, as nbgrader needs.
"""

import copy
from dataclasses import dataclass, replace

from nbformat import NotebookNode, v4

from course.grading.notebooks import harmless, migrate
from course.grading.notebooks.key import Key, KeyCell
from course.grading.notebooks.match import Places, gap, match
from course.grading.notebooks.reading import Cell, Work

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


@dataclass(frozen=True)
class Repaired:
    notebook: NotebookNode
    notes: list[str]
    cell_names: list[str]  # what a note calls each cell of the notebook
    # The labels of checks that the student edited, or the instructor has mended since.
    differing: list[str]


def repair(work: Work, key: Key) -> Repaired:
    cells, places = work.cells, match(work.cells, key)
    # By a key to sort on: the cell, and the key's cell that it stands for.
    chosen: dict[tuple[int, int], tuple[Cell, KeyCell | None]] = {
        (place, 0): (cell, None) for place, cell in enumerate(cells)
    }
    notes = _notes_on_the_whole(work, key, places)
    last_answer = (-1, 0)
    for k, wanted in enumerate(key.cells):
        if not wanted.grade_id:
            continue
        copies = {(p, 0): chosen.pop((p, 0))[0] for p in places[k]}
        notes += _notes_on(wanted, list(copies.values()))
        # A lost cell goes after the student's own cells, and before the next given one.
        spare = (gap(places, k, len(cells)).stop - 1, k + 1)
        if wanted.is_answer:
            parts = _answer(wanted, copies) or {spare: replace(wanted.given, source="")}
            chosen |= {at: (cell, None) for at, cell in parts.items()}
            chosen[max(parts)] = parts[max(parts)], wanted
            last_answer = min(parts)
        else:
            at = max(copies, default=spare)
            source = wanted.solved.source if wanted.is_check else wanted.given.source
            whole = replace(wanted.given, source=source, is_skipped=False)
            chosen[max(at, (last_answer[0], k + 1))] = whole, wanted

    order = sorted(chosen)
    notebook = v4.new_notebook(metadata={"kernelspec": _KERNEL})
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    notebook.cells = [_node(*chosen[at], n) for n, at in enumerate(order)]
    differing = [
        wanted.grade_id
        for wanted, found in zip(key.cells, places, strict=True)
        if wanted.is_check and any(cells[p].words != wanted.given.words for p in found)
    ]
    names = [_name(chosen[at][1], at) for at in order]
    return Repaired(notebook, notes, names, differing)


def _answer(
    wanted: KeyCell, copies: dict[tuple[int, int], Cell]
) -> dict[tuple[int, int], Cell]:
    """The copies of an answer that count. A stub never undoes the work beside it."""
    worked = {at: c for at, c in copies.items() if not wanted.is_untouched(c.source)}
    parts = worked or dict(list(copies.items())[:1])
    if wanted.given.is_code or not parts:
        return {
            at: replace(c, is_code=True, is_skipped=False) for at, c in parts.items()
        }
    source = "\n\n".join(dict.fromkeys(cell.source for cell in parts.values()))
    pictures = {n: x for cell in parts.values() for n, x in cell.attachments.items()}
    return {min(parts): Cell(False, source, attachments=pictures)}


def _node(cell: Cell, wanted: KeyCell | None, n: int) -> NotebookNode:
    # Not through v4.new_code_cell, whose validation would take most of a run's time.
    node = NotebookNode(id=f"cell-{n}", source=cell.source, metadata=NotebookNode())
    if cell.is_code:
        node.update(cell_type="code", outputs=[], execution_count=None)
        node.source = migrate.for_this_package(cell.source)
        node.metadata.tags = ["skip-execution"] * cell.is_skipped
    else:
        node.cell_type = "markdown"
        if pictures := harmless.attachments(cell.attachments):
            node.attachments = pictures
    if wanted:
        node.metadata.nbgrader = copy.deepcopy(wanted.solved.metadata.nbgrader)
    return node


def _name(wanted: KeyCell | None, at: tuple[int, int]) -> str:
    """Cells are counted from the top of the student's own file."""
    if at[1]:
        return describe(wanted) if wanted else "a cell"
    return f"cell {at[0] + 1}" + (f" ({describe(wanted)})" if wanted else "")


def describe(cell: KeyCell) -> str:
    kind = "answer" if cell.is_answer else "check" if cell.is_check else "cell"
    return f"the {kind} '{cell.grade_id}'"


def _notes_on_the_whole(work: Work, key: Key, places: Places) -> list[str]:
    notes = []
    if work.is_damaged:
        notes.append(
            f"the file is damaged, and only its first {len(work.cells)} cells could be "
            "read"
        )
    labels = {cell.grade_id for cell in work.cells} - {""}
    if labels - key.labelled.keys():
        notes.append(
            "it has other exercises than this week's download, so it may be another "
            "edition"
        )
    found = zip(key.cells, places, strict=True)
    if any(at and x.grade_id and x.grade_id not in labels for x, at in found):
        notes.append(
            "some cells had lost their labels, and were found by their content"
        )
    return notes


def _notes_on(wanted: KeyCell, copies: list[Cell]) -> list[str]:
    name = describe(wanted)
    if not wanted.is_answer:
        if not copies:
            return [f"{name} was missing, and was put back"]
        if any(cell.is_skipped for cell in copies):
            return [f"{name} was tagged to be skipped, and was run all the same"]
        return [f"{name} was duplicated, and the last one counts"] * (len(copies) > 1)
    if not copies:
        return [f"{name} is missing"]
    notes = []
    if any(cell.is_code != wanted.given.is_code for cell in copies):
        kind = "run as code" if wanted.given.is_code else "read as text"
        notes.append(f"{name} was in the wrong type of cell, and was {kind}")
    if len(copies) > 1:
        how = "run in order" if wanted.given.is_code else "read as one"
        notes.append(f"{name} is in {len(copies)} cells, which were {how}")
    return notes
