"""From an LMS's zip to the files that count for each student."""

import pytest

from booktools.errors import UserError
from course.grading.counted import count
from course.grading.lms import archive
from course.grading.lms import collect as collecting
from course.grading.lms.layouts import CANVAS, MOODLE, Label, read_label
from course.grading.notebooks.key import make_key
from course.grading.outputs import Outputs
from course.grading.record.uploads import Store
from tests.course.grading import assignment
from tests.course.grading.assignment import COSTS, CURVES, NAME, Draft, worked
from tests.course.grading.exports import Student, download, zip_of

KEYS = [*assignment.KEYS, make_key("week-1", "costs.ipynb", COSTS)]
RIGHT, OTHER = bytes(Draft()), bytes(Draft(why="Another reason."))
BLANK = bytes(Draft(recall=None, precision=None, double=None, why=None))
EITHER = pytest.mark.parametrize("lms", [CANVAS, MOODLE])


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "instructor").mkdir()
    return tmp_path / "instructor"


def collect(folder, lms, files, name="Made Up", **details):
    path = download(folder.parent / "a.zip", lms, [Student(7, name, files, **details)])
    collecting.collect(path, Outputs(folder), "week-1", KEYS)
    return counted(folder)


def counted(folder):
    store = Store.of(folder, "week-1")
    (student,) = store.students()
    return count("week-1", student, store.uploads(student), [], KEYS)


def placed(folder):
    work = counted(folder)
    paths = {name: x.upload.files[x.version.path] for name, x in work.notebooks.items()}
    return {place: path.read_bytes() for place, path in (paths | work.data).items()}


@pytest.mark.parametrize(
    ("path", "label"),
    [
        (
            "doejo_42_55_a_1_2_b.ipynb",
            (CANVAS, "42", "doejo", "a_1_2_b.ipynb", False, 55),
        ),
        ("doejo_LATE_42_55_a-1.zip", (CANVAS, "42", "doejo", "a-1.zip", True, 55)),
        ("all/de_la_o_late_42_55_a", (CANVAS, "42", "de_la_o", "a", True, 55)),
        ("2027_42_55_a.ipynb", (CANVAS, "42", "2027", "a.ipynb", False, 55)),
        ("hw_2_2027_all/doejo_42_55_a", (CANVAS, "42", "doejo", "a", False, 55)),
        ("doejo_42_text.html", (CANVAS, "42", "doejo", "text.html")),
        ("LATE_anon_aB3xZ_55_a", (CANVAS, "anon_aB3xZ", "", "a", True, 55)),
        ("anon_12345_55_a", (CANVAS, "anon_12345", "", "a", False, 55)),
        (
            "x_1_2_Jo_3_assignsubmission_file_a",
            (CANVAS, "1", "x", "Jo_3_assignsubmission_file_a", False, 2),
        ),
        (
            "Jo Doe_42_assignsubmission_file/w/a_1_2_b",
            (MOODLE, "42", "Jo Doe", "w/a_1_2_b"),
        ),
        ("Jo Doe_42_assignsubmission_file_/a", (MOODLE, "42", "Jo Doe", "a")),
        ("all/Jo Doe_42_assignsubmission_file_a", (MOODLE, "42", "Jo Doe", "a")),
        ("Jo_42_assignsubmission_onlinetext/t.html", (MOODLE, "42", "Jo", "t.html")),
        ("week_1.ipynb", None),
        ("Jo Doe/rates.ipynb", None),
    ],
)
def test_a_name_in_the_download_gives_its_student(path, label):
    assert read_label(path) == (label and Label(*label))


@EITHER
def test_notebooks_are_known_by_their_cells_even_with_their_names_swapped(lms, folder):
    done = collect(folder, lms, {"costs.ipynb": RIGHT, NAME: worked(COSTS)})
    assert placed(folder) == {NAME: RIGHT, "costs.ipynb": worked(COSTS)}
    assert done.notes == []


@EITHER
def test_the_untouched_download_never_displaces_the_work(lms, folder):
    done = collect(
        folder, lms, {"mine.ipynb": RIGHT, "again.ipynb": RIGHT, NAME: BLANK}
    )
    assert placed(folder)[NAME] == RIGHT
    assert len(done.not_placed) == 2


@EITHER
def test_nor_does_a_download_that_has_been_reworded_since(lms, folder):
    earlier = BLANK.replace(b"Write `recall`.", b"Wirte `recall`.")
    collect(folder, lms, {"mine.ipynb": RIGHT, NAME: earlier})
    assert placed(folder)[NAME] == RIGHT


def test_between_two_versions_nothing_is_guessed(folder):
    done = collect(folder, MOODLE, {NAME: RIGHT, "final.ipynb": OTHER})
    assert (placed(folder), list(done.undecided)) == ({}, [NAME])
    assert {path.read_bytes() for path in done.not_placed.values()} == {RIGHT, OTHER}


def test_a_module_loses_canvass_suffix_only_if_the_notebook_needs_that(folder):
    work = bytes(Draft(recall="import mine\nopen('data-1.csv')"))
    collect(
        folder, CANVAS, {"rates-2.ipynb": work, "mine-2.py": b"", "data-1.csv": b""}
    )
    assert set(placed(folder)) == {NAME, "mine.py", "data-1.csv"}


@EITHER
def test_a_new_name_or_an_excuse_makes_no_new_upload(lms, folder):
    collect(folder, lms, {NAME: RIGHT}, is_late=True)
    done = collect(folder, lms, {NAME: RIGHT}, name="Newname")
    assert (len(done.uploads), done.is_late) == (1, False)
    assert done.receipt.name.lower() == "newname"


@EITHER
def test_what_a_resubmission_leaves_out_is_carried_over(lms, folder):
    first = {NAME: RIGHT, "costs.ipynb": worked(COSTS), "Mine.py": b"1", "b.py": b"1"}
    collect(folder, lms, first)
    done = collect(folder, lms, {"rates-1.ipynb": OTHER, "mine.py": b"2"}, attempt=2)
    del first["Mine.py"]
    assert placed(folder) == first | {NAME: OTHER, "mine.py": b"2"}
    assert done.notes == ["costs.ipynb is from an earlier submission"]


@EITHER
def test_a_module_counts_alone_but_not_beside_a_notebook_that_does_not(lms, folder):
    collect(folder, lms, {NAME: RIGHT, "mine.py": b"1"})
    collect(folder, lms, {NAME: b"", "mine.py": b"2"}, attempt=2)
    assert placed(folder)["mine.py"] == b"1"
    collect(folder, lms, {"mine.py": b"3"}, attempt=3)
    assert placed(folder)["mine.py"] == b"3"


@pytest.mark.parametrize(
    "path",
    [
        "../../../out.py",
        "/out.py",
        "..\\..\\out.py",
        "C:/out.py",
        "nul.py",
        "a" * 300 + ".py",
        "RATES.ipynb/out.py",
        "timestamp.txt",
    ],
    ids=lambda path: path[:20],
)
def test_no_file_leaves_its_folder_or_takes_anothers_place(path, folder):
    done = collect(folder, MOODLE, {"a.zip": zip_of({NAME: RIGHT, path: b"theirs"})})
    ((place, kept),) = done.not_placed.items()
    assert place.startswith("not-placed/1-") and kept.read_bytes() == b"theirs"
    assert placed(folder) == {NAME: RIGHT}
    written = {p.parent for p in folder.parent.rglob("*") if p.is_file()}
    assert written == {folder.parent, folder / "record/week-1/uploads/Made-Up-7/1"}


def test_a_students_name_cannot_choose_their_folder(folder):
    done = collect(folder, MOODLE, {".a.ipynb": RIGHT}, name="..[=Zoë*]..")
    assert (done.student, list(done.notebooks)) == ("Zoë-7", [NAME])


def nested(depth):
    return zip_of({"a.zip": nested(depth - 1)} if depth else {"a.py": b""})


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"PK", "cannot be opened as a zip"),
        (nested(4), "inside 3 other zips"),
        (zip_of({f"{n}.py": b"" for n in range(1001)}), "past the limit"),
    ],
    ids=["damaged", "nested", "many"],
)
def test_a_bad_zip_costs_only_itself(content, reason, folder):
    done = collect(folder, CANVAS, {"a.zip": content, NAME: RIGHT})
    assert reason in done.notes[-1]
    assert placed(folder) == {NAME: RIGHT}


def test_a_file_that_claims_to_be_huge_is_never_unpacked(folder):
    small = bytearray(zip_of({"data.csv": b"0"}))
    size = small.rindex(b"PK\1\2") + 24
    small[size : size + 4] = (archive.STUDENT_BYTES + 1).to_bytes(4, "little")
    done = collect(folder, CANVAS, {"a.zip": small, NAME: RIGHT})
    assert "data.csv is past the limit" in done.notes[-1]


def test_a_download_that_was_zipped_again_is_opened(folder):
    inner = download(folder.parent / "in.zip", CANVAS, [Student(7, "A", {NAME: RIGHT})])
    (outer := folder.parent / "out.zip").write_bytes(
        zip_of({"in.zip": inner.read_bytes()})
    )
    collecting.collect(outer, Outputs(folder), "week-1", KEYS)
    assert placed(folder) == {NAME: RIGHT}


@pytest.mark.parametrize(
    ("content", "cure"),
    [
        (zip_of({"a_1_2_a": RIGHT})[:-30], "cut short"),
        (zip_of({NAME: RIGHT}), "as Canvas or Moodle would write it"),
        (zip_of({"a_1_2_a": worked(CURVES)}), "Give --week week-2"),
        (zip_of({"a_1_2_a": b"0" * 100_001}), "Download the class in parts"),
    ],
    ids=["cut", "unnamed", "week", "large"],
)
def test_the_wrong_download_is_refused_and_nothing_written(
    content, cure, folder, monkeypatch
):
    monkeypatch.setattr(archive, "MOST_BYTES", 100_000)
    (folder.parent / "a.zip").write_bytes(content)
    with pytest.raises(UserError, match=cure):
        collecting.collect(folder.parent / "a.zip", Outputs(folder), "week-1", KEYS)
    assert not list(folder.iterdir())
