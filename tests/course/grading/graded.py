"""Run the grade command, and read what it wrote."""

import csv
import sqlite3
import subprocess
import sys
from contextlib import closing

from bs4 import BeautifulSoup

import tasks


def grade_command(out, *options):
    return [sys.executable, tasks.ROOT / "tasks.py", "grade", out, *options]


def run_grade(out, *options):
    command = grade_command(out, *options)
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def sheet(out):
    header, *rows = table(out / "instructor" / "grades.csv")
    return {(row[0], row[1]): dict(zip(header, row, strict=True)) for row in rows}


def in_gradebook(out, statement):
    database = sqlite3.connect(out / "instructor" / "gradebook.db")
    with closing(database), database:
        return database.execute(statement).fetchall()


def mark_on_pages(out, points, comment=""):
    """Give each waiting answer these points, as a marker's page saves them."""
    rows = [["answer", "question", "points", "comment", "marker"]]
    for path in sorted(out.glob("instructor/marking/*/*.html")):
        page = BeautifulSoup(path.read_bytes(), "html.parser")
        marker = page.form["data-marker"]
        waiting = (x for x in page.select("article") if not x.input["value"])
        rows += [[x["data-answer"], "", points, comment, marker] for x in waiting]
    with (out / "marks.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return str(out / "marks.csv")
