"""Downloads and sheets as Canvas and Moodle write them. Everyone is made up."""

import csv
import io
import re
import zipfile
from dataclasses import dataclass, field

from course.grading.lms.layouts import CANVAS

# The headings of Moodle's worksheet, and its words for the participant, yes and no.
ENGLISH = (
    (
        "Identifier,Full name,Email address,Status,Grade,Maximum grade,"
        "Grade can be changed,Last modified (submission),Last modified (grade),"
        "Feedback comments"
    ),
    ("Participant ", "Yes", "No"),
)
GERMAN = (
    (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,"
        "Bewertung kann geändert werden,Zuletzt geändert (Abgabe),"
        "Zuletzt geändert (Bewertung),Feedback als Kommentar"
    ),
    ("Teilnehmer/in", "Ja", "Nein"),
)


@dataclass
class Student:
    id: int
    name: str
    files: dict = field(default_factory=dict)
    is_late: bool = False
    attempt: int = 1
    status: str = "Submitted for grading"
    is_locked: bool = False


def zip_of(files, day=1):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name, (2027, 3, day, 9, 0, 0))
            archive.writestr(info, bytes(content), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def sortable(name):
    first, _, last = name.rpartition(" ")
    return f"{last}, {first}" if first and not name.startswith("=") else name


def entries(lms, student):
    for n, (file, content) in enumerate(student.files.items()):
        if lms == CANVAS:
            name = re.sub(r"\W", "", sortable(student.name).lower())
            name += "_LATE" * student.is_late
            yield (
                f"{name}_{student.id}_{student.attempt}{student.id}{n}_{file}",
                content,
            )
        else:
            name = re.sub(r"""[&<>"`|':\\/]""", "", student.name.replace("_", " "))
            yield f"{name}_{student.id}_assignsubmission_file/{file}", content


def download(path, lms, students, strays=(), day=1):
    """Moodle dates every file by the day of the download, and zips drafts too."""
    files = dict(entry for student in students for entry in entries(lms, student))
    path.write_bytes(zip_of(files | dict(strays), day))
    return path


def sheet_text(lms, students, maximum="10.00", language=ENGLISH):
    if lms == CANVAS:
        about = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        rows = [
            [*about, "Quiz (11)", "Rates (12)", "Current Score"],
            ["", "", "", "", "", "", "Manual Posting", ""],
            ["    Points Possible", "", "", "", "", "5.00", maximum, "(read only)"],
        ]
        for s in students:
            who = [sortable(s.name), s.id, f"00{s.id}", f"u{s.id}", "A"]
            rows.append([*who, "4.50", "", "90.00"])
    else:
        header, (participant, yes, no) = language
        rows = [header.split(",")]
        for s in students:
            status = s.status + " - 2 hours 5 mins late" * s.is_late
            who = [f"{participant}{s.id}", s.name, f"u{s.id}@example.org", status]
            when = f"Monday, 8 February 2027, 9:{s.attempt:02} AM"
            rows.append([*who, "", maximum, no if s.is_locked else yes, when, "-", ""])
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def marks_in(table, lms):
    """A filled sheet's marks, by id."""
    header, *rows = table
    who, mark = (1, -1) if lms == CANVAS else (0, 4)
    assert header[mark] in ("Rates (12)", "Grade", "Bewertung")
    return {int(re.sub(r"\D", "", row[who])): row[mark] for row in rows if row[who]}
