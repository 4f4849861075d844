"""From the LMS's exported sheet to a copy that it will import."""

import csv
import io

import pytest

from booktools.errors import UserError
from course.grading.lms.fill import fill
from course.grading.lms.layouts import CANVAS, MOODLE
from course.grading.lms.rows import match_rows
from course.grading.lms.sheet import read_sheet
from course.grading.lms.target import find_target
from course.grading.record.decisions import Decisions
from course.grading.record.uploads import Receipt
from course.grading.results import Mark, Marks, Result
from course.grading.tables import read_text
from course.grading.weeks import Week
from tests.course.grading.exports import Student, marks_in, sheet_text

STUDENTS = [Student(1042, "Zoë O'Müller"), Student(7, "Zoë O'Müller")]
EITHER = pytest.mark.parametrize("lms", [CANVAS, MOODLE])


def result(lms, id=1042, points=7.5, name="Zoe OMuller", notes=(), **mark):
    marks = Marks({("a.ipynb", "a"): Mark(points, 10, **mark)})
    return Result(
        "week-1",
        f"zoe-{id}",
        marks,
        list(notes),
        Receipt(lms=lms, id=str(id), name=name),
    )


@pytest.fixture
def filled(tmp_path):
    def filled(text, *results, column=None, rescale=False, title="Rates"):
        path = tmp_path / "sheet.csv"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        sheet = read_sheet(path.name, read_text(path, ""), column)
        week = Week(1, "week-1", title)
        target = find_target(sheet, week, 10, column=column, rescale=rescale)
        return fill(sheet, target, match_rows(sheet, results, Decisions()), {})

    return filled


def resaved(text, **dialect):
    again = io.StringIO()
    csv.writer(again, **dialect).writerows(csv.reader(io.StringIO(text)))
    return again.getvalue()


@EITHER
def test_only_the_final_marks_of_this_week_are_in_the_sheet(lms, filled):
    text = sheet_text(lms, STUDENTS)
    done, given = filled(text, result(lms)), list(csv.reader(io.StringIO(text)))
    if lms == CANVAS:
        given = [[row[0].strip(), *row[1:5], row[6]] for row in given]
    given[-2][-1 if lms == CANVAS else 4] = "7.5"
    assert done.table == given[:-1]
    assert done.remarks[0].endswith("(7) is not filled in: no work was collected")


def test_a_very_long_cell_is_no_obstacle(filled):
    text = sheet_text(MOODLE, STUDENTS).replace(",-,", ",-," + "a" * 200_000)
    assert filled(text, result(MOODLE)).table[1][4::5] == ["7.5", "a" * 200_000]


def test_a_comma_in_a_title_does_not_hide_the_semicolons(filled):
    text = resaved(sheet_text(CANVAS, STUDENTS), delimiter=";")
    assert (
        filled(text.replace("Quiz", "A, b, c, d, e, f, g, h"), result(CANVAS)).count
        == 1
    )


@EITHER
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: resaved(text, quoting=csv.QUOTE_ALL),
        lambda text: resaved(text, delimiter=";").replace("10.00", "10,00"),
        lambda text: "sep=;\n" + resaved(text, delimiter=";"),
        lambda text: resaved(text, delimiter="\t", lineterminator="\r"),
        lambda text: "Marks for spring\n\n" + text + ",,,\n\n",
        lambda text: text.replace("\n", ",,\n"),
        lambda text: text.replace("Student,ID", "student , id").replace(
            "Grade,", "GRADE,"
        ),
    ],
)
def test_a_sheet_as_a_spreadsheet_saves_it(lms, save, filled):
    text = sheet_text(lms, STUDENTS)
    clean, saved = filled(text, result(lms)), filled(save(text), result(lms))
    assert saved.table[0] == clean.table[0]
    assert marks_in(saved.table, lms) == marks_in(clean.table, lms)


@pytest.mark.parametrize("id", ["1042.0", '"1,042"', " 1042 ", "001042"])
def test_an_id_that_was_shown_as_a_number_is_put_back(id, filled):
    text = sheet_text(CANVAS, STUDENTS).replace(",1042,", f",{id},")
    assert filled(text, result(CANVAS)).table[3][1::4] == ["1042", "7.5"]


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        (sheet_text(CANVAS, STUDENTS).encode("cp1252"), "'CSV UTF-8'"),
        (sheet_text(CANVAS, STUDENTS).encode("utf-16"), "'CSV UTF-8'"),
        (
            sheet_text(CANVAS, STUDENTS).replace(",1042,", ",1.04E+03,"),
            "no whole number",
        ),
        (sheet_text(CANVAS, STUDENTS).replace(",A,", ",A,B,"), "more cells than"),
        (
            sheet_text(CANVAS, STUDENTS).replace("Rates", "Essay"),
            r"(?s)--column.*Essay",
        ),
        (sheet_text(CANVAS, STUDENTS, "20"), "Add --rescale"),
        (sheet_text(MOODLE, STUDENTS, "Pass\nFail"), "grade the assignment by points"),
        (
            "First name,Last name,ID number,Assignment: Rates (Real)",
            "grading worksheet",
        ),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_a_sheet_that_leaves_a_doubt_is_refused(text, cure, filled):
    with pytest.raises(UserError, match=cure):
        filled(text, result(CANVAS))


@pytest.mark.parametrize("column", ["Rates", "rates (12)", "12"])
def test_canvass_column_can_be_named(column, filled):
    done = filled(
        sheet_text(CANVAS, STUDENTS), result(CANVAS), column=column, title="W"
    )
    assert marks_in(done.table, CANVAS)[1042] == "7.5"


def test_a_lone_assignment_is_taken_only_while_it_is_empty(filled):
    text = "Student,ID,Section,Essay (3)\nPoints Possible,,,10\nZoë,1042,A,"
    assert filled(text, result(CANVAS)).count == 1
    with pytest.raises(UserError, match="--column"):
        filled(text + "6", result(CANVAS))


def test_a_worksheet_in_another_language_needs_its_column(filled):
    text = (
        'ID,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in1042,Zoë OMüller,,,"10,00"'
    )
    assert filled(text, result(MOODLE), column="Bewertung").table[1][3] == "7.5"


@EITHER
def test_marks_are_rescaled_when_asked(lms, filled):
    done = filled(sheet_text(lms, STUDENTS, "15"), result(lms), rescale=True)
    assert marks_in(done.table, lms)[1042] == "11.25"


@pytest.mark.parametrize(
    ("lms", "change", "given", "why"),
    [
        (CANVAS, ("", ""), [result(CANVAS, id=9)], "no row has their id"),
        (CANVAS, ("", ""), [result(MOODLE)], "no row has their id"),
        (CANVAS, (",7,", ",1042,"), [result(CANVAS)], "2 rows have their id"),
        (CANVAS, ("", ""), [result(CANVAS)] * 2, "other work"),
        (CANVAS, ("4.50,", "4.50,EX"), [result(CANVAS)], "the sheet has EX"),
        (CANVAS, ("", ""), [result(CANVAS, is_unmarked=True)], "marked by hand"),
        (MOODLE, ("Yes", "No"), [result(MOODLE)], "locked"),
        (MOODLE, ("", ""), [result(MOODLE, name="Group A")], "gives their id to"),
    ],
)
def test_a_doubtful_mark_is_left_out_with_its_reason(lms, change, given, why, filled):
    done = filled(sheet_text(lms, STUDENTS).replace(*change), *given)
    assert done.count == 0
    assert why in done.remarks[0]


@pytest.mark.parametrize(
    ("folder", "count"),
    [("U1042", 1), ("Zoe-OMuller-1042", 1), ("Zoë O'Müller", 0), ("1042", 0)],
)
def test_work_filed_by_hand_is_matched_by_a_login_or_by_both_name_and_id(
    folder, count, filled
):
    by_hand = Result("week-1", folder, result(CANVAS).marks)
    assert filled(sheet_text(CANVAS, STUDENTS[:1]), by_hand).count == count


def test_a_changed_or_capped_mark_is_reported(filled):
    text = sheet_text(MOODLE, STUDENTS[:1]).replace("grading,", "grading,6.00")
    assert filled(text, result(MOODLE, points=10.5)).remarks == [
        "zoe-1042 has 10.5, but Moodle takes at most 10",
        "zoe-1042 had 6.00 in the sheet, and now has 10",
    ]
