"""Whatever a student did, their cells run with the instructor's checks."""

import json

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat import v4

from booktools import contents, exercises
from booktools.lessons import read_lesson
from course.grading.notebooks import harmless
from course.grading.notebooks.key import make_key
from course.grading.notebooks.reading import NotANotebook, read_work
from course.grading.notebooks.repair import repair
from course.grading.scoring import labelled_cells
from tests.booktools.samples import code, notebook, sources, text
from tests.course.grading.assignment import HIDDEN, KEY, RIGHT, Draft

TIDY = sources(repair(Draft().read(), KEY).notebook)
ANOTHER = "def recall(tp, fn):\n    return 0.5"


def renumbered(draft):
    ids = [cell.id for cell in draft.cells]
    draft.add("title", "").strip()
    for cell, id in zip(draft.cells, ids, strict=False):
        cell.id = id
    return draft


def repaired(draft):
    result = repair(draft.read(), KEY)
    return [source for source in sources(result.notebook) if source], result


def test_a_tidy_notebook_gains_the_hidden_tests_and_no_note():
    shown, result = repaired(Draft())
    assert HIDDEN in shown[4]
    assert result.notes == []


@pytest.mark.parametrize(
    ("draft", "note"),
    [
        (Draft().strip(ids=False), "lost their labels"),
        (Draft().strip(), "lost their labels"),
        (Draft().as_colab_saves(), "lost their labels"),
        (renumbered(Draft()), "lost their labels"),
        (Draft().copy("recall-check"), "duplicated"),
        (Draft().delete("recall-check"), "was put back"),
        (Draft().delete("recall-check").strip(), "was put back"),
        (Draft().change("recall-check", source="pass"), ""),
        (Draft().change("recall", cell_type="markdown"), "was run as code"),
        (Draft().change("why", cell_type="code"), "was read as text"),
        (Draft().copy("recall", exercises.CODE_STUB), "in 2 cells"),
        (Draft().copy("why"), "in 2 cells"),
        (Draft(recall=None).add("recall", RIGHT["recall"]), "in 2 cells"),
        (Draft().add("recall", RIGHT["recall"]).delete("recall"), "lost their labels"),
        (Draft().copy("recall-check", below="task-1").delete("recall-check"), ""),
    ],
)
def test_a_mishap_is_graded_as_the_tidy_notebook_is(draft, note):
    shown, result = repaired(draft)
    assert shown == TIDY
    assert note in " ".join(result.notes)
    labelled = labelled_cells(result.notebook)
    assert {name: labelled[name].source for name in RIGHT} == RIGHT


def test_copies_of_an_answer_run_in_the_students_order():
    shown, _ = repaired(Draft().copy("recall", ANOTHER))
    assert shown == [*TIDY[:4], ANOTHER, *TIDY[4:]]
    shown, _ = repaired(Draft().copy("recall", ANOTHER, below="recall-check"))
    assert shown == [*TIDY[:5], ANOTHER, *TIDY[5:]]


def test_a_split_written_answer_is_one_answer():
    _, result = repaired(Draft(why="First.").copy("why", "Second."))
    assert labelled_cells(result.notebook)["why"].source == "First.\n\nSecond."


def test_only_a_students_own_cell_can_be_skipped():
    draft = Draft().tag("setup", "skip-execution").tag("recall-check", "skip-execution")
    cells = repaired(draft)[1].notebook.cells
    assert [n for n, cell in enumerate(cells) if cell.metadata.get("tags")] == [1]


def test_a_label_from_elsewhere_is_reported():
    draft = Draft()
    draft["recall"].metadata.nbgrader.grade_id = "of-another-edition"
    shown, result = repaired(draft)
    assert shown == TIDY
    assert "may be another edition" in result.notes[0]


def test_a_download_from_before_unnamed_exercises_were_swapped_is_matched():
    blocks = [
        [text(f"Task {n}"), code(f"x = {n}", "solution"), code(f"x == {n}", "check")]
        for n in (1, 2)
    ]
    issued = exercises.marked(notebook(*blocks[0], *blocks[1]))
    swapped = make_key("w", "a", exercises.marked(notebook(*blocks[1], *blocks[0])))
    result = repair(read_work(json.dumps(issued).encode()), swapped).notebook
    assert sources(result) == sources(issued)
    assert labelled_cells(result)["answer-1"].source == "x = 2"


def test_wholly_hidden_checks_stay_between_answers_that_share_a_name():
    hidden = "### BEGIN HIDDEN TESTS\nassert x == {}\n### END HIDDEN TESTS"
    cells = [[code(f"x = {n}", "solution"), code(hidden.format(n))] for n in (1, 2)]
    solved = exercises.marked(notebook(*cells[0], *cells[1]))
    work = notebook(code("x = 1"), code(""), code("x = 2"), code(""))
    result = repair(read_work(json.dumps(work).encode()), make_key("w", "a", solved))
    assert [source for source in sources(result.notebook) if source] == sources(solved)


@pytest.mark.parametrize("number", [2, 8])
def test_every_answer_of_a_chapter_is_found_without_labels_or_ids(number):
    solved = read_lesson(contents.chapters()[number]).notebook
    key, cells = make_key("w", "a", solved), []
    for cell in key.cells:
        source = f"# {cell.grade_id}" if cell.is_answer else cell.given.source
        cells.append({"cell_type": cell.solved.cell_type, "source": source})
    result = repair(read_work(json.dumps({"cells": cells}).encode()), key)
    for label, cell in labelled_cells(result.notebook).items():
        wanted = key.labelled[label]
        assert cell.source == (
            f"# {label}" if wanted.is_answer else wanted.solved.source
        )


@given(
    st.lists(st.tuples(st.integers(0, 12), st.booleans(), st.booleans()), max_size=20)
)
def test_any_shuffle_has_each_check_once_and_keeps_every_answer(picks):
    whole, cells = Draft().cells, []
    for n, keeps_label, keeps_id in picks:
        lost = ["metadata"] * (not keeps_label) + ["id"] * (not keeps_id)
        cells.append({name: x for name, x in whole[n].items() if name not in lost})
    result = repair(read_work(json.dumps({"cells": cells}).encode()), KEY).notebook
    nbformat.validate(result)
    labels = [
        c.metadata.nbgrader.grade_id for c in result.cells if "nbgrader" in c.metadata
    ]
    assert sorted(labels) == sorted(KEY.labelled)
    for label, cell in labelled_cells(result).items():
        if KEY.labelled[label].is_check:
            assert cell.source == KEY.labelled[label].solved.source
    answers = {cell["source"] for cell in cells} & set(RIGHT.values())
    assert all(answer in "\n".join(sources(result)) for answer in answers)


def test_a_students_markup_and_pictures_cannot_hold_a_script():
    pasted = {"a": {"image/png": ["AA\n", "AA"]}, "b": {"image/svg+xml": "AAAA"}}
    pasted["c"] = {"image/png": '" onerror="x()'}
    draft = Draft(why="<img src=x onerror=x()> as $a<b$").change(
        "why", attachments=pasted
    )
    draft.add("title", "<script>x()</script>", v4.new_raw_cell)
    shown, result = repaired(draft)
    assert harmless.text(shown[1]) == "< script>x()< /script>"
    assert harmless.text(shown[-1]) == "< img src=x onerror=x()> as $a< b$"
    assert result.notebook.cells[-1].attachments == {"a": {"image/png": "AAAA"}}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_is_read_as_an_editor_saved_it(encoding):
    saved = bytes(Draft()).decode().replace("\\n", "\\r\\n").replace("\n", "\r\n")
    assert read_work(saved.encode(encoding)) == Draft().read()


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"%PDF",
        b"[]",
        b'{"cells": 1}',
        b'{"cells": [{"a',
        b"[" * 5000,
        b"\xff\xfe\0",
    ],
    ids=lambda content: repr(content[:12]),
)
def test_what_is_no_notebook_is_said_to_be_none(content):
    with pytest.raises(NotANotebook):
        read_work(content)


def test_cells_of_any_shape_are_read():
    cells = [None, {"source": 3, "metadata": []}, {"source": ["a", 1, "\ud800"]}]
    work = read_work(json.dumps({"cells": cells}).encode())
    assert [cell.source for cell in work.cells] == ["", "", "a?"]


def test_a_call_from_the_first_edition_still_runs():
    theirs = "table = confusion_matrix(y, model.predict(X), labels=order)"
    ours = "counts = mm.multiclass_confusion(y, model.predict(X), {}=order)"
    shown, _ = repaired(Draft().add("title", f"{ours.format('labels')}\n{theirs}"))
    assert f"{ours.format('classes')}\n{theirs}" in shown
